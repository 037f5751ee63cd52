//! Signals, closed pipes, full disks and terminals.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout};
use std::thread::{self, sleep};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};
use serde_json::Value;

use crate::sandbox::{HARD, Sandbox, finish};

/// Sends an easy board before `more`. Its answer shows that the command is under way.
fn started(sandbox: &Sandbox, more: &str) -> (Child, BufReader<ChildStdout>) {
    let mut child = sandbox.command("solve --optimal --format json --threads 1").spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(format!("1 2/0 3\n{more}").as_bytes()).unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap());
    assert!(answers.read_line(&mut String::new()).unwrap() > 0);
    (child, answers)
}

/// Waits with the input still open, and returns the exit status.
fn interrupt(mut child: Child, times: usize) -> Option<i32> {
    let _input = child.stdin.take();
    for _ in 0..times {
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    }
    child.wait().unwrap().code()
}

#[test]
fn ctrl_c_prints_the_best_so_far_even_if_a_launcher_repeats_it() {
    // A busy machine may not have begun the hard board yet, and then gets longer.
    let attempt = |milliseconds| {
        let sandbox = Sandbox::new();
        let (child, answers) = started(&sandbox, &format!("{HARD}\n{HARD}\n"));
        sleep(Duration::from_millis(milliseconds));
        assert_eq!(interrupt(child, 2), Some(130));
        let rest: Vec<_> = answers.lines().map(Result::unwrap).collect();
        (!rest.is_empty()).then_some(rest)
    };
    let rest = [200, 2000, 20_000].into_iter().find_map(attempt).unwrap();
    assert_eq!(rest.len(), 1, "the board that was not begun gets no answer");
    let answer: Value = serde_json::from_str(&rest[0]).unwrap();
    assert!(answer["status"] == "solved" && answer["optimal"] == false, "{answer}");
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    let sandbox = Sandbox::new();
    let (child, _answers) = started(&sandbox, "");
    assert_eq!(interrupt(child, 1), Some(130));
}

#[test]
fn a_closed_pipe_ends_an_endless_batch_quietly() {
    let sandbox = Sandbox::new();
    let (mut child, answers) = started(&sandbox, "");
    drop(answers);
    let mut input = child.stdin.take().unwrap();
    while input.write_all(b"1 2/0 3\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn every_command_takes_a_closed_pipe_quietly() {
    for line in [
        "solve --board 1 --format pbm",
        "solve --board 1 --format svg",
        "new fifteen --count 10000",
        "analyze lights-out",
        "puzzles",
        "tables list",
        "fifteen 3",
        "judge poj1753",
        "completions bash",
        "manual",
        "--help",
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let run = finish(Sandbox::new().command(line).stdout(closed), b"bbbb bbbb bbbb bbbb");
        assert_eq!((run.status, &*run.err), (0, ""), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for line in
        ["solve --board 1", "solve --board 1 --format pbm", "new eight", "fifteen 3", "--help"]
    {
        let full = File::create("/dev/full").unwrap();
        finish(Sandbox::new().command(line).stdout(full), b"").exits(2).complains("cannot write");
    }
}

/// What `line` shows on a terminal that takes both of its outputs.
fn on_terminal(line: &str, variables: &[(&str, &str)]) -> String {
    let screen = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&screen).and_then(|()| pty::unlockpt(&screen)).unwrap();
    let name = pty::ptsname(&screen, Vec::new()).unwrap();
    let terminal = File::options().write(true).open(name.to_str().unwrap()).unwrap();
    tcsetwinsize(&terminal, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
    let shown = thread::spawn(move || {
        // Reading ends with an error once the other side has closed.
        let mut shown = Vec::new();
        let _ = File::from(screen).read_to_end(&mut shown);
        String::from_utf8(shown).unwrap()
    });
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(line);
    command.env("TERM", "xterm").env_remove("CLICOLOR").envs(variables.iter().copied());
    finish(command.stdout(terminal.try_clone().unwrap()).stderr(terminal), b"");
    drop(command);
    shown.join().unwrap()
}

#[test]
fn a_terminal_gets_colour_unless_it_is_unwanted() {
    assert!(on_terminal("solve --board 11/10", &[]).contains("\x1b[1;32m1 press"));
    assert!(!on_terminal("solve --board 11/10", &[("NO_COLOR", "1")]).contains('\x1b'));
    assert!(on_terminal("solve --board 11/10 --format pbm", &[]).contains("not for a terminal"));
}

#[test]
fn long_work_shows_progress_only_on_a_terminal_and_clears_it() {
    let line = format!("solve --board '{HARD}' --time-limit 1 --threads 1 --format json");
    let shown = on_terminal(&line, &[]);
    let (progress, _) = shown.split_once('{').unwrap();
    assert!(progress.contains("at least") && progress.ends_with(" \r"), "{shown:?}");
    assert_eq!(Sandbox::new().run(&line, "").err, "");
}
