//! What users have from the first release, commit 5fbf4d6, still works.
//!
//! That release wrote `data/`, `ids.tsv` and the two transcripts, and read `files/` to do so. Never
//! record them again: a failure here is a broken promise.

mod program;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tilewise::game::{Game, Profile};
use tilewise::{Puzzle, Request, notation};

use crate::sandbox::{Sandbox, finish};

/// Sentences for people, which may be reworded.
const PROSE: [&str; 3] = ["reason", "remark", "error"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/first_release").join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

/// Whether `new` has every key and value of `old`.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            let is_prose = PROSE.contains(&key.as_str());
            new.get(key).is_some_and(|new| if is_prose { new.is_string() } else { keeps(new, old) })
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

/// JSON may gain keys. Any other text stays as it is.
#[track_caller]
fn assert_keeps(new: &str, old: &str) {
    let is_kept = match (serde_json::from_str(new), serde_json::from_str(old)) {
        (Ok(new), Ok(old @ Value::Object(_))) => keeps(&new, &old),
        _ => new == old,
    };
    assert!(is_kept, "the release wrote\n{old}\nand now it is\n{new}");
}

/// A transcript holds, for each command, `$ ARGUMENTS`, the output, and `exit STATUS`.
fn replay(transcript: &str) {
    let (sandbox, transcript) = (Sandbox::new(), read(transcript));
    for run in transcript.split("$ ").skip(1) {
        let (command, rest) = run.split_once('\n').unwrap();
        let (old, status) = rest.rsplit_once("exit ").unwrap();
        println!("tilewise {command}");
        let new = finish(sandbox.command(command).current_dir(fixture("files")), b"");
        let new = new.exits(status.trim().parse().unwrap()).out;
        assert_eq!(new.lines().count(), old.lines().count(), "{new}");
        new.lines().zip(old.lines()).for_each(|(new, old)| assert_keeps(new, old));
    }
}

#[test]
fn files_and_requests_get_the_same_answers() {
    replay("answers.txt");
}

#[test]
fn seeds_give_the_same_boards() {
    replay("seeds.txt");
}

#[test]
fn ids_and_links_name_the_same_puzzles() {
    for line in read("ids.tsv").lines() {
        let (id, json) = line.split_once('\t').unwrap();
        let request: Request = serde_json::from_str(json).unwrap();
        let puzzle = request.resolve(&Request::default()).unwrap();
        assert_eq!(notation::id(&puzzle), id);
        assert_keeps(&serde_json::to_string(&Request::from(&puzzle)).unwrap(), json);
        for text in [id, &format!("https://example.org/tilewise/#{id}")] {
            assert_eq!(text.parse::<Puzzle>().unwrap(), puzzle, "{text}");
        }
    }
}

/// `games.tsv` has what the release made of each save: the board, that after every redo, and
/// whether it is won.
#[test]
fn saved_games_open_whole() {
    for line in read("data/games.tsv").lines() {
        let (file, old) = line.split_once('\t').unwrap();
        let save = read(&format!("data/games/{file}"));
        let mut game = Game::load(&save).unwrap();
        let mut saved: Value = serde_json::from_str(&save).unwrap();
        // Loading may prove a better bound on the moves left, and did so in the release.
        if let Some(plan) = saved["plan"].as_object_mut() {
            plan.remove("lower_bound");
        }
        assert_keeps(&game.save(), &saved.to_string());
        let (board, is_won) = (notation::id(game.board()), game.is_won());
        while game.redo() {}
        assert_eq!(format!("{board}\t{}\t{is_won}", notation::id(game.board())), old);
    }
}

#[test]
fn scores_open_whole_and_are_found() {
    let save = read("data/profile.json");
    let profile = Profile::load(&save).unwrap();
    assert_keeps(&profile.save(), &save);
    assert!(profile.arrows_move_gap());
    let best = |board: &str, level| profile.best(&board.parse().unwrap(), level).unwrap();
    let own = best("1 2 3/0 4 5/7 8 6", None);
    assert_eq!((own.wins, own.moves, own.over_par), (1, Some(3), Some(0)));
    let guided = best("1 2 3/4 0 6/7 5 8", Some(tilewise::generate::Level::Length(3)));
    assert_eq!((guided.wins, guided.moves), (1, None));
}
