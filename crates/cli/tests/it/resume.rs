//! `solve --resume`.

use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;

use crate::sandbox::{HARD, Sandbox};

/// The 88th of Korf's hundred boards, which takes 65 moves, with so little memory that its proof is
/// long enough to be kept.
const LONG: &str = "solve --board '15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4' --goal blank-first \
    --memory 1M --threads 2 --format json --resume proof";

fn brief(board: &str, file: &str) -> String {
    format!("solve --board '{board}' --time-limit 0.05 --memory 8M --format json --resume {file}")
}

/// The only proof in the checkpoint.
fn kept(sandbox: &Sandbox) -> Option<Value> {
    let file: Value = serde_json::from_slice(&std::fs::read(sandbox.path("proof")).ok()?).unwrap();
    file["proofs"].as_object()?.values().next().cloned()
}

#[test]
fn a_killed_proof_goes_on_to_the_published_length_and_is_then_known() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(LONG).spawn().unwrap();
    while child.try_wait().unwrap().is_none() && kept(&sandbox).is_none_or(|proof| proof.is_null())
    {
        sleep(Duration::from_millis(20));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let bound = kept(&sandbox).unwrap()["lower_bound"].clone();
    let stopped = sandbox.run(&format!("{LONG} --time-limit 0"), "").answer();
    assert_eq!(stopped["lower_bound"], bound);

    let done = sandbox.run(LONG, "").exits(0);
    let notice = format!("tilewise: going on from proof, which proves at least {bound} moves\n");
    assert_eq!((done.answer()["length"].as_u64(), done.err.as_str()), (Some(65), &*notice));
    let again = sandbox.run(&format!("{LONG} --stats"), "").exits(0).answer();
    assert!(again["length"] == 65 && again["stats"]["nodes"] == 0, "{again}");
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.run(&brief(HARD, "proof"), "").exits(3).complains("run this again");
    let whole = sandbox.read("proof");
    let refuses = |text: &str, line: &str, cause: &str| {
        sandbox.write("other", text);
        assert_eq!(sandbox.run(line, "").exits(2).complains("other: ").complains(cause).out, "");
        assert_eq!(sandbox.read("other"), text);
    };
    let same = brief(HARD, "other");
    refuses(&whole[..whole.len() / 2], &same, "damaged");
    refuses(&whole.replace("\"lower_bound\":1", "\"lower_bound\":"), &same, "damaged");
    refuses(&whole.replace("checkpoint\":1", "checkpoint\":2"), &same, "later release");
    refuses(HARD, &same, "not a checkpoint");
    refuses(&whole, &brief("1 2/0 3", "other"), "another board");
    refuses(&whole, &format!("{same} --goal blank-first"), "another board");
    refuses(&whole, &format!("{same} --metric multi"), "another board");
    sandbox.run(&brief(HARD, "no/folder"), "").exits(2).complains("cannot be written");
    sandbox.run(&brief("10/01", "lights"), "").exits(2).complains("slide boards");
}

#[test]
fn one_checkpoint_serves_a_file_of_boards() {
    let sandbox = Sandbox::new();
    sandbox.write("boards", format!("1 2/0 3\n\n{HARD}\n\n2 1/3 0\n\n110/100/000\n"));
    let line = "solve boards --memory 8M --format json --resume proof --time-limit";
    let first =
        sandbox.run(&format!("{line} 0.3"), "").exits(3).complains("Flip boards start anew");
    let second = sandbox.run(&format!("{line} 0"), "").exits(3);
    assert_eq!(first.column("length")[1], second.column("length")[1]);
    assert_eq!(first.column("lower_bound")[1], second.column("lower_bound")[1]);
    // One board may be taken out of the file, and the others' proofs stay.
    sandbox.run(&brief("1 2/0 3", "proof"), "").exits(0);
    sandbox.run(&brief(HARD, "proof"), "").exits(3).complains("going on from proof");
    assert_eq!(first.column("status"), second.column("status"));
}
