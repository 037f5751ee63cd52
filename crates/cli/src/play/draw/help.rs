//! The card that lists every key.

use tilewise::Puzzle;
use tilewise::game::Profile;

use super::{Ink, Page, below, places};
use crate::play::input::Input;

const KEY_WIDTH: usize = 13;

const MENU: [(&str, &str); 8] = [
    ("↑ ↓  k j", "choose a puzzle or a saved game"),
    ("← →  h l", "change the size"),
    ("d  Tab", "change the difficulty"),
    ("Enter", "play"),
    ("e", "enter a board of your own"),
    ("t", "your times and averages"),
    ("x", "forget the saved game"),
    ("q", "quit"),
];
const GAME: [(&str, &str); 10] = [
    ("u  y", "undo, redo"),
    ("r", "restart this board"),
    ("n", "new board"),
    ("i", "hint; again: all best presses"),
    ("g", "guide: the next few moves, kept up to date"),
    ("s", "watch the solution"),
    ("o  t", "look at the goal; at your times"),
    ("e", "edit the board"),
    ("m  Esc", "menu"),
    ("q", "quit; the game is saved"),
];
const PRESSING: [(&str, &str); 2] =
    [("arrows  hjkl", "move the cursor"), ("Space  click", "press")];
const EDITING_LIGHTS: [(&str, &str); 3] = [
    ("digits", "type the states in reading order"),
    ("Space  click", "change one cell"),
    ("_  x", "make or fill a hole; so does a right click"),
];
const EDITING_EDGES: [(&str, &str); 1] = [("s s", "join two cells, or part them")];
const EDITING_TILES: [(&str, &str); 4] = [
    ("digits Space", "type the tiles in reading order; 0 is the gap"),
    ("click click", "swap two cells; so does s on each"),
    ("#  x", "make or remove a wall; so does a right click"),
    ("o", "let any tile end in this cell, or not"),
];
const EDITING: [(&str, &str); 8] = [
    ("arrows  hjkl", "move the cursor"),
    ("- +  [ ]", "fewer or more rows, columns"),
    ("c", "clear the board"),
    ("w", "why the board is unsolvable; ? marks what to check"),
    ("g", "follow the guide from here"),
    ("p", "play it with no help"),
    ("m  Esc", "menu"),
    ("q", "quit"),
];

pub(in crate::play) enum Topic<'a> {
    Menu,
    Game(&'a Puzzle),
    Editor(&'a Puzzle),
}

pub(in crate::play) fn draw(page: &mut Page, topic: Topic, profile: &Profile) {
    let mover = if profile.arrows_move_gap() { "move the gap" } else { "move a tile into the gap" };
    let sliding = [
        ("arrows  hjkl", mover),
        ("a", "switch: arrows move the tile or the gap"),
        ("click", "slide a tile, or a whole run"),
        ("Space", "make the move that is shown"),
    ];
    let choosing = [
        ("Tab", "choose the gap that the arrows use; ◆ marks it"),
        ("click", "slide a tile, or choose a gap"),
    ];
    let keys = match topic {
        Topic::Menu => MENU.to_vec(),
        Topic::Game(Puzzle::Flip(_)) => [&PRESSING[..], &GAME].concat(),
        Topic::Game(board) if places::has_several_gaps(board) => {
            [&sliding[..2], &choosing, &sliding[3..], &GAME].concat()
        }
        Topic::Game(Puzzle::Slide(_)) => [&sliding[..], &GAME].concat(),
        Topic::Editor(board) if places::is_graph(board) => {
            [&EDITING_LIGHTS[..], &EDITING_EDGES, &EDITING].concat()
        }
        Topic::Editor(Puzzle::Flip(_)) => [&EDITING_LIGHTS[..], &EDITING].concat(),
        Topic::Editor(Puzzle::Slide(_)) => [&EDITING_TILES[..], &EDITING].concat(),
    };
    let width = KEY_WIDTH + 1 + keys.iter().map(|(_, text)| text.len()).max().unwrap_or(0);
    let card = page.card(width as u16, keys.len() as u16 + 4);
    let is_roomy = usize::from(card.height) >= keys.len() + 4;
    let mut rest =
        if is_roomy { below(page.line(card, &[(Ink::Accent, "Keys")]), 1) } else { card };
    for (key, text) in keys {
        rest = page.line(rest, &[(Ink::Strong, &format!("{key:KEY_WIDTH$} ")), (Ink::Plain, text)]);
    }
    page.line(
        below(rest, 1),
        &[(Ink::Faint, "Par is the shortest solution; ≤ marks one not proved so.")],
    );
    page.target(page.area(), Input::Escape);
}
