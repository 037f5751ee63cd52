//! Named and alike tiles, gaps, walls and partial goals; hexagons, cubes and graphs.

use super::{DOWN, LEFT, Pty, RIGHT, Sandbox, UP, play, play_with};

/// The 7 can go left or right, and the 8 only up.
const GAPS: &str = "--board '0 7 0/9 # 8' --goal '7 0 8/9 # 0'";
const PATH: &str = "--edges '1,2 2,3 3,4'";

fn play_plain(sandbox: &Sandbox, line: &str) -> Pty {
    play_with(sandbox, line, ("NO_COLOR", "1"))
}

#[test]
fn the_guide_wins_every_kind_of_board() {
    let boards = [
        ("--board BAA/CD_ --goal ABA/CD_", 14),
        ("--board '1 2 3/4 # 5/6 0 7'", 1),
        (GAPS, 2),
        ("slide --size 3x3 --goal fringe --length 6 --seed 1", 6),
        ("arrows-hard --length 3 --seed 1", 3),
        ("lights-out-cube --length 3 --seed 1", 3),
        (PATH, 2),
    ];
    for (line, par) in boards {
        let sandbox = Sandbox::new();
        let mut game = play(&sandbox, line);
        game.shows(&format!("Par {par} ")).send("g").shows("Next: ");
        game.send(&" ".repeat(par)).shows(&format!("Solved in {par} move"));
        game.send("s").shows(&format!("of {par}.")).send("q").ends_restored();
    }
}

#[test]
fn arrows_move_tiles_into_the_chosen_gap() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, GAPS);
    game.shows("◆").shows("7 _ 8").send(&format!("\t{RIGHT}")).shows("Moves 1 ");
    game.send("u").shows("Moves 0 ").send(&format!("{UP}\t")).shows("Moves 1 ");
    drop(game);
    play(&sandbox, GAPS).shows("where you left off").send(LEFT).shows("Solved in 2 moves");
}

#[test]
fn a_tile_between_gaps_asks_which_way() {
    let sandbox = Sandbox::new();
    let mut game = play_plain(&sandbox, GAPS);
    game.click("#").shows("A wall does not move");
    let first_gap = game.places(|rest| rest.starts_with('◆'))[0];
    game.click(" 7 ").shows("Which way?").send(RIGHT).shows("Moves 1 ").send("u").shows("Moves 0 ");
    game.click(" 7 ").shows("Which way?").click_at(first_gap, 0).shows("Moves 1 ");
    game.click(" 8 ").shows("Solved in 2 moves");
}

#[test]
fn a_hint_tells_alike_tiles_apart_and_the_goal_shows_what_is_open() {
    let sandbox = Sandbox::new();
    let mut game = play_plain(&sandbox, "--board 'A 0 A/B sky C' --goal 'A A ?/? ? ?'");
    game.send("i").shows("Next: tile A (1,3) ←").send("o").shows("│ ? │ │ ? │ │ ? │");
}

#[test]
fn hexagons_stand_in_centred_rows() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, "--layout hex --board 11/011/00");
    game.shows("Par 1 ");
    let lights = game.lights();
    assert_eq!((lights.len(), 2 * lights[0].1), (7, lights[2].1 + lights[3].1));
    game.send(&format!("{UP}{RIGHT}{RIGHT} ")).shows("Solved in 1 move");
}

#[test]
fn a_press_on_a_cube_shows_its_reach_across_the_edges() {
    let sandbox = Sandbox::new();
    let mut game = play_plain(&sandbox, "--layout cube --board _1__/1101/_1__");
    // From the right face to the left one, which touches all but that.
    game.send("hh").shows("┃ [●] ┃ │ (●) │ │ · │ │ (●) │").send(" ").shows("Solved in 1 move");
}

#[test]
fn a_graph_names_the_cells_that_a_press_changes() {
    let sandbox = Sandbox::new();
    let mut game = play_plain(&sandbox, PATH);
    game.shows("4 cells, 3 edges").shows("Cell 1 changes 1, 2.").shows("(2 ●)");
    game.send(&format!(" {LEFT}")).shows("Cell 4 changes 3, 4.").click("4 ●").shows("Solved in 2");
    // Too many for a ring, the cells are folded into rows of six.
    play(&sandbox, "--edges '1,30 7,30'").send(DOWN).shows("Cell 7 changes 7, 30.");
}

#[test]
fn the_editor_moves_tiles_walls_lights_and_edges() {
    let sandbox = Sandbox::new();
    let mut game = play(&sandbox, "eight --edit");
    game.send("jlx").shows("4 # 5").send("c12345607").shows("Solvable");
    game.send("g").shows("Next: tile 7 ← · 1 move left");

    let mut game = play(&sandbox, "--edit --board ABA/CD_ --goal ABA/CD_");
    game.send("sls").shows("Solvable").send("p").shows("Par 14 ");

    let mut game = play(&sandbox, "arrows-hard --edit");
    game.send("0").shows("from 1 to 2").send("221122").shows("Solvable");
    game.send("g").shows("Next: row 1, column 1 · 1 move left");

    play(&sandbox, "lights-out-cube --edit").send("+").shows("4x4x4").send("[[").shows("2x2x2");
    play(&sandbox, &format!("--edit {PATH}")).send("shs").shows("4 cells, 4 edges");
}
