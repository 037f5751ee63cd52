//! The full-screen game, in a real terminal.

mod boards;
mod pty;
mod times;

use std::fs;

use pty::Pty;
use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{self, Sandbox};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

/// Solved by tiles 4, 5 and 6: left, left, up.
const SLIDE: &str = "--board '1 2 3/0 4 5/7 8 6'";
/// Solved by the centre and the top left.
const FLIP: &str = "--board 100/011/010";

fn play_with(sandbox: &Sandbox, line: &str, colour: (&str, &str)) -> Pty {
    let mut command = sandbox.command(&format!("play --threads 1 {line}"));
    command.env("TERM", "xterm-256color").env(colour.0, colour.1);
    let mut pty = Pty::spawn(command);
    pty.shows("q quit");
    pty
}

fn play(sandbox: &Sandbox, line: &str) -> Pty {
    play_with(sandbox, line, ("COLORTERM", "truecolor"))
}

impl Pty {
    /// The line and column of each place from which the text is as sought, in reading order.
    fn places(&self, is_sought: impl Fn(&str) -> bool) -> Vec<(usize, usize)> {
        let mut places = Vec::new();
        for (line, row) in self.screen().rows(0, u16::MAX).enumerate() {
            let starts =
                row.char_indices().enumerate().filter(|(_, (at, _))| is_sought(&row[*at..]));
            places.extend(starts.map(|(column, _)| (line, column)));
        }
        places
    }

    fn click_at(&mut self, (line, column): (usize, usize), button: u8) -> &mut Self {
        let place = format!("\x1b[<{button};{};{}", column + 1, line + 1);
        self.send(&format!("{place}M{place}m"))
    }

    /// Clicks the leftmost `text` under the title line.
    #[track_caller]
    fn click(&mut self, text: &str) -> &mut Self {
        let place = self.until(text, |pty| {
            let places = pty.places(|rest| rest.starts_with(text)).into_iter();
            places.filter(|place| place.0 > 0).min_by_key(|place| place.1)
        });
        self.click_at(place, 0)
    }

    /// The lights of a two-state board, in reading order.
    fn lights(&self) -> Vec<(usize, usize)> {
        let board = 1..usize::from(self.screen().size().0.get()) - 2;
        let lights = self.places(|rest| rest.starts_with(['●', '·'])).into_iter();
        lights.filter(|place| board.contains(&place.0)).collect()
    }

    fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }
}

#[test]
fn keys_win_a_slide_game() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, SLIDE);
    game.shows("Par 3 ").send(UP).shows("Moves 1 ").send("u").shows("Moves 0 ");
    game.send("y").shows("Moves 1 ").send(&format!("{DOWN}{LEFT}hk")).shows("Solved in 5 moves");
    game.shows("2 over par").shows("1. tile 7 +2").shows("A new best");
    game.send("r").shows("Fewest moves 5 ");
    // With the other setting, the opposite arrows win; and the setting lasts.
    game.send("a").shows("move the gap").send("q").ends_restored();
    play(&sandbox, SLIDE).send(&format!("{RIGHT}lj")).shows("Solved in 3 moves").shows("at par");
}

#[test]
fn a_click_slides_a_whole_run() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, SLIDE);
    game.click(" 6 ").shows("not in the blank's row or column");
    game.click(" 5 ").shows("Moves 2 ").click("undo").shows("Moves 0 ").click("redo");
    game.shows("Moves 2 ").click(" 6 ").shows("Solved in 3 moves");
}

#[test]
fn keys_win_a_flip_game() {
    let sandbox = Sandbox::new();
    play(&sandbox, FLIP).shows("Par 2 ").send(&format!(" {UP}h\r")).shows("Solved in 2 moves");
}

#[test]
fn clicks_win_a_flip_game() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, FLIP);
    let lights = game.lights();
    assert_eq!(lights.len(), 9);
    game.click_at(lights[0], 0).click_at(lights[4], 0).shows("Solved in 2 moves").shows("at par");
}

#[test]
fn the_guide_finds_a_shorter_way_than_undoing_a_slip() {
    // The twelve boards of this size form a ring, and this one is five from the goal.
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, "--board '3 0/2 1'");
    game.send("g").shows("Next: tile 1 ↑ · 5 moves left");
    game.send(&format!("{RIGHT}{UP}")).shows("Next: tile 1 ← · 5 moves left");
    game.send("     ").shows("Solved in 7 moves").shows("hints");

    let mut game = play(&sandbox, FLIP);
    game.send("g").shows("Next: row 1, column 1 · 2 moves left");
    game.send("l ").shows("3 moves left").send("   ").shows("Solved in 4 moves");
}

#[test]
fn a_hint_shows_every_best_move_and_any_of_them_keeps_to_par() {
    let sandbox = Sandbox::new();
    // This board is half way round the ring of twelve.
    for way in [UP, LEFT] {
        let mut game = play(&sandbox, "--board '0 3/2 1'");
        game.send("g").shows("6 moves left · as good: tile ").send(way).shows("· 5 moves left");
        game.send("     ").shows("Solved in 6 moves").shows("at par").send("q").ends_restored();
    }
    let mut game = play(&sandbox, "--board 11111/11111/11111/11111/11111");
    game.send("i").shows("15 moves left").send("i").shows("as good: 24 marked");
}

#[test]
fn hints_win_a_board_that_is_too_large_to_prove() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, "slide --size 6x6 --seed 1");
    game.shows("Par ≤ ").send("i").shows("at most");
    game.send(&" i".repeat(900)).shows("Solved in");
}

#[test]
fn the_solution_plays_pauses_and_steps() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, SLIDE);
    game.send("s").shows("move 3 of 3").send("hh").shows("move 1 of 3").shows("Space play");
    game.send("l").shows("move 2 of 3").send(" ").shows("move 3 of 3");
    game.send("s").shows("Put the tiles in order").shows("Moves 0 ");
}

#[test]
fn a_killed_game_goes_on_where_it_was() {
    let sandbox = Sandbox::new();
    play(&sandbox, SLIDE).send("h").shows("Moves 1 ").signal(Signal::KILL);
    let mut game = play(&sandbox, "");
    game.shows("Continue").send("\r").shows("Moves 1 ").send("h").shows("Moves 2 ");
    drop(game);
    play(&sandbox, SLIDE).shows("where you left off").send("k").shows("Solved in 3 moves");
    assert!(!play(&sandbox, "").words().contains("Continue"));
}

#[test]
fn two_games_at_once_are_both_kept() {
    let sandbox = Sandbox::new();
    let (mut slide, mut flip) = (play(&sandbox, SLIDE), play(&sandbox, FLIP));
    slide.send("hh").shows("Moves 2 ");
    flip.send(" ").shows("Moves 1 ");
    drop((slide, flip));
    play(&sandbox, "").shows("Slide 2 moves").shows("Flip 1 move");
}

#[test]
fn a_newer_save_is_kept_aside_and_an_unusable_folder_stops_nothing() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("data/games")).unwrap();
    sandbox.write("data/games/one.json", r#"{"version":2}"#);
    play(&sandbox, "").shows("newer release");
    let files = fs::read_dir(sandbox.path("data/games")).unwrap();
    let kept: Vec<_> =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert_eq!(kept, [r#"{"version":2}"#]);

    let sandbox = Sandbox::new();
    sandbox.write("data", "a file where the folder should be");
    play(&sandbox, SLIDE).shows("cannot be saved").send("hhk").shows("at par");
}

#[test]
fn the_editor_leads_to_the_guide() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, "eight --edit");
    game.send("21").shows("Unsolvable").send("c123045786").shows("Solvable");
    game.send("g").shows("Next: tile 4 ← · 3 moves left");

    let mut game = play(&sandbox, "flip --size 3x3 --edit");
    let lights = game.lights();
    game.click_at(lights[4], 2)
        .click_at(lights[0], 0)
        .click_at(lights[1], 0)
        .click_at(lights[3], 0);
    game.until("hole", |game| (game.lights().len() == 8).then_some(()));
    game.send("g").shows("Next: row 1, column 1 · 1 move left");
}

#[test]
fn the_editor_marks_all_that_could_be_the_slip_and_keeps_the_proof_for_later() {
    let sandbox = Sandbox::new();
    let board = "--board 00000/00000/00000/00001/00010";
    let answer = sandbox.run(&format!("solve --format json {board}"), "").answer();
    let mut game = play(&sandbox, &format!("--edit {board}"));
    game.shows("Check these cells");
    let lights = game.lights();
    let is_marked = |&(line, column): &(usize, usize)| {
        let marks = game.places(|rest| rest.starts_with('?'));
        marks.iter().any(|mark| mark.0 == line && (column..column + 4).contains(&mark.1))
    };
    let marked: Vec<_> = (0..25).filter(|&cell| is_marked(&lights[cell])).collect();
    let cell =
        |place: &serde_json::Value| 5 * place[0].as_u64().unwrap() + place[1].as_u64().unwrap();
    let mut suspects: Vec<_> =
        answer["suspects"].as_array().unwrap().iter().map(|place| cell(place) as usize).collect();
    suspects.sort_unstable();
    assert_eq!((marked, suspects.len() > 1), (suspects, true));
    assert!(!game.words().contains("Why there is"));
    game.send("w").shows("Why there is no solution");

    play(&sandbox, "--edit --board '1 2 3/4 5 6/8 7 0'").shows("7 ?").shows("8 ?");
}

#[test]
fn the_menu_starts_every_puzzle() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, "");
    // The presets, and a board of any size for each family.
    for steps in 0..tilewise::presets::all().len() + 2 {
        game.send(&"j".repeat(steps)).send("\r").shows("Moves 0 ");
        game.send("?").shows("restart this board").send("?m").shows("Enter play");
    }
    game.click("Lights Out Mini").shows("whose edges join").click("hard").click("Enter");
    game.shows("Lights Out Mini 4x4 · hard");
}

#[test]
fn a_seed_and_an_id_name_the_same_board_everywhere() {
    let sandbox = Sandbox::new();
    let id = sandbox.run("new eight --seed 5 --format id", "").out;
    let mut game = play(&sandbox, "eight --seed 5");
    game.shows(id.trim()).send("q").ends_restored();
    game.shows(&format!("tilewise play {}", id.trim()));
    let length = &sandbox.run("solve --format json", &id).answer()["length"];
    play(&sandbox, &id).shows(&format!("Par {length} "));
}

#[test]
fn files_hold_a_board_or_a_puzzle_of_ones_own() {
    let sandbox = Sandbox::new();
    sandbox.write("board.txt", "1 2 3\r\n0 4 5\r\n7 8 6\r\n");
    sandbox.write("request.json", r#"{"puzzle":"flip","board":"100/011/010"}"#);
    sandbox.write("dials.json", r#"{"puzzle":"flip","size":"1x3","buttons":[[0,1],[1,2]]}"#);
    play(&sandbox, "board.txt").shows("Par 3 ");
    play(&sandbox, "request.json").shows("Par 2 ");
    play(&sandbox, "dials.json --length 2").shows("Dials").send(" l ").shows("Solved in 2 moves");
    play(&sandbox, "--board '2 1/3 0'").shows("unsolvable");
    play(&sandbox, "--board '1 2 3/4 9 6/7 5 8'").shows("blank").shows("Par 2 ");
    play(&sandbox, "--board '1 2/b 3' --blank b").shows("Par 1 ");
}

#[test]
fn the_terminal_is_restored_however_the_game_ends() {
    let sandbox = Sandbox::new();
    let start = || {
        let game = play(&sandbox, SLIDE);
        assert!(game.screen().alternate_screen());
        game
    };
    assert_eq!(start().send("q").ends_restored().code(), Some(0));
    assert_eq!(start().send("\x03").ends_restored().code(), Some(130));
    assert_eq!(start().signal(Signal::INT).ends_restored().code(), Some(130));
    assert_eq!(start().signal(Signal::HUP).ends_restored().code(), Some(129));
    assert_eq!(start().signal(Signal::TERM).ends_restored().code(), Some(143));
}

#[test]
fn a_small_window_scrolls_or_says_so() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, "flip --size 40x40 --seed 1");
    game.shows("of 40").send(&"j".repeat(40)).shows("–40 of 40, columns");
    game.resize(6, 24).shows("too small").resize(50, 200).shows("q quit");
    game.until("whole board", |game| (game.lights().len() == 1600).then_some(()));
}

#[test]
fn states_differ_without_colour() {
    let sandbox = Sandbox::new();
    let mut game = play_with(&sandbox, "--board 012/000/000 --states 3", ("NO_COLOR", "1"));
    game.shows("│ 0 │ │ 1 │ │ 2 │");
    for (line, column) in (0..30).flat_map(|line| (0..100).map(move |column| (line, column))) {
        let cell = game.screen().cell(line, column).unwrap();
        assert_eq!([cell.fgcolor(), cell.bgcolor()], [vt100::Color::Default; 2]);
    }
}

#[test]
fn without_a_terminal_it_points_to_fifteen() {
    sandbox::run("play").exits(2).complains("tilewise fifteen");
}

#[test]
fn bad_arguments_are_refused_before_the_screen_is_taken() {
    let sandbox = Sandbox::new();
    let cases = [
        ("fiften", "no name from"),
        ("flip --size 200x200", "over the limit"),
        ("eight --length 32", "there are no"),
        ("--board '1 1/2 0'", "twice"),
    ];
    for (line, words) in cases {
        let mut command = sandbox.command(&format!("play {line}"));
        command.env("TERM", "xterm");
        assert_eq!(Pty::spawn(command).shows(words).ends_restored().code(), Some(2), "{line}");
    }
}
