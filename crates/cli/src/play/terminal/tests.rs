#[path = "../../../tests/it/play/pty.rs"]
#[expect(dead_code, reason = "the tests of the binary use the rest")]
mod pty;

use std::process::Command;

use pty::Pty;

const INSIDE: &str = "TILEWISE_TEST_INSIDE_TERMINAL";

/// Runs itself again inside a pseudo-terminal, where a background thread panics.
#[test]
fn a_panic_on_any_thread_restores_the_terminal() {
    if std::env::var_os(INSIDE).is_some() {
        let (sender, _messages) = std::sync::mpsc::channel();
        let _terminal = super::Terminal::open(sender).unwrap();
        let _ = std::thread::spawn(|| panic!("on purpose")).join();
        return;
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_on_any_thread_restores_the_terminal"]);
    command.env(INSIDE, "1").env("RUST_BACKTRACE", "0");
    let mut pty = Pty::spawn(command);
    assert_eq!(pty.ends_restored().code(), Some(super::PANICKED));
    pty.shows("on purpose");
}
