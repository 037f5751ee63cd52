//! Runs the commands that the README and the manual show, and follows the manual's links.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::sandbox::{Sandbox, finish};

/// Stands for `cargo run --release --` too, whose build would take longer than all the tests.
const PRELUDE: &str = r#"
tilewise() { "$TILEWISE" "$@"; }
cargo() { [ "$1 $2 $3" = "run --release --" ] && shift 3 && tilewise "$@"; }
"#;

/// Commands that do not end by themselves. The tests in `play` run the game in a terminal, those of
/// the page start its server, and the last is what runs this test.
const RUN_ELSEWHERE: [&str; 3] = ["tilewise play", "npm --prefix web start", "scripts/test"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let folders =
        ["docs", "docs/contributing"].map(|name| fs::read_dir(root().join(name)).unwrap());
    let docs = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.is_file()).chain([root().join("README.md")])
}

/// Each command of a page's `console` blocks, with the output that is shown for it. On the pages
/// that a newcomer starts from, `sh` blocks count too.
fn examples(page: &Path) -> Vec<(String, String)> {
    let is_start = page.ends_with("README.md") || page.ends_with("guides.md");
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in fs::read_to_string(page).unwrap().split("```").skip(1).step_by(2) {
        let (language, lines) = block.split_once('\n').unwrap();
        for line in lines.lines() {
            match (language, line.strip_prefix("$ ")) {
                ("sh", _) if is_start => examples.push((line.into(), "...".into())),
                ("console", Some(command)) => examples.push((command.into(), String::new())),
                ("console", None) => examples.last_mut().unwrap().1 += &format!("{line}\n"),
                _ => {}
            }
        }
    }
    examples
}

/// In `shown`, three dots stand for anything.
fn fits(output: &str, shown: &str) -> bool {
    let Some((start, rest)) = shown.split_once("...") else { return output == shown };
    let Some(output) = output.strip_prefix(start) else { return false };
    (0..=output.len()).filter_map(|at| output.get(at..)).any(|tail| fits(tail, rest))
}

#[test]
fn commands_print_what_the_manual_shows() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(root().join("examples"), sandbox.path("examples")).unwrap();
    let examples: Vec<_> = pages().flat_map(|page| examples(&page)).collect();
    assert!(examples.len() > 10);
    for (line, shown) in examples.iter().filter(|(line, _)| !RUN_ELSEWHERE.contains(&&**line)) {
        let status = line.rsplit_once("# exits with ").map_or(0, |(_, code)| code.parse().unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{PRELUDE}{line}")]).current_dir(sandbox.path(""));
        shell.env("TILEWISE", env!("CARGO_BIN_EXE_tilewise")).env_remove("CLICOLOR_FORCE");
        shell.env("TILEWISE_CACHE", sandbox.path("cache"));
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let run = finish(&mut shell, b"");
        let run = run.exits(status);
        let printed = if status == 2 { format!("{}{}", run.out, run.err) } else { run.out.clone() };
        assert!(fits(&printed, shown), "{line}\nprints\n{printed}\nnot\n{shown}");
    }
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).chain(text.split("src=\"").skip(1));
        for target in targets.filter_map(|rest| rest.split([')', '#', '"']).next()) {
            let found = target.contains("://") || page.with_file_name(target).exists();
            assert!(found, "{} links to {target}", page.display());
        }
    }
}
