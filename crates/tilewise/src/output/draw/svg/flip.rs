//! Flip boards in SVG.

use super::image::{ALARM, CELL, INK, Image};
use crate::flip::{Goal, Grid, Puzzle, Shape, Solution, Suspect, Unsolvable};
use crate::output::draw::flip::{button_list, is_vertices, on_cells};

const DARK: &str = "#46506b";
/// A light that still shows when printed in grey.
const LIT_IN_PRINT: &str = "#f0a800";
const LIT: [&str; 5] = ["#ffd45e", "#f7a1c4", "#8fdcae", "#c7b3ff", "#ffb27d"];
const EDGE: &str = "#9aa5c4";
const PRESS: &str = "#0f9ed5";

/// Numbers to lay over the board, and their colour.
type Overlay<'a> = (&'a Grid, &'a str);

pub(super) fn solution(image: &mut Image, puzzle: &Puzzle, solution: &Solution) {
    image.describe(&solution.to_string());
    let is_wired = puzzle.buttons().is_some();
    let presses = on_cells(puzzle, solution.presses());
    board(image, puzzle, presses.as_deref().map(|presses| (presses, PRESS)));
    match puzzle.states() {
        _ if solution.length() == 0 => {}
        _ if is_wired => image.note(&button_list(puzzle, solution.presses(), image.wording), false),
        2 => image.note("Press each ringed cell, in any order.", false),
        _ => image.note("Press each cell as often as its badge says.", false),
    }
    goal(image, puzzle);
}

/// Draws the cells to check, and then the first proof.
pub(super) fn unsolvable(image: &mut Image, puzzle: &Puzzle, why: &Unsolvable) {
    let suspects = why.suspects().unwrap_or_default();
    cells(image, puzzle, puzzle.board(), None, suspects);
    if !suspects.is_empty() {
        image.note("Each cell to check is outlined.", false);
    }
    goal(image, puzzle);
    image.note("Proof", true);
    image.note(why.reason(), false);
    board(image, puzzle, why.proofs().first().map(|weights| (weights, ALARM)));
    let meaning = match puzzle.states() {
        2 => "The proof's cells are ringed.",
        _ => "The badges are the proof's weights.",
    };
    image.note(meaning, false);
    if why.proofs().windows(2).any(|pair| pair[0] != pair[1]) {
        image.note("This is the proof for the goal of all 0.", false);
    }
}

pub(super) fn board(image: &mut Image, puzzle: &Puzzle, overlay: Option<Overlay>) {
    cells(image, puzzle, puzzle.board(), overlay, &[]);
}

fn goal(image: &mut Image, puzzle: &Puzzle) {
    if let Goal::Board(goal) = puzzle.goal() {
        image.note("The goal", true);
        cells(image, puzzle, goal, None, &[]);
    }
}

pub(super) fn cells(
    image: &mut Image,
    puzzle: &Puzzle,
    grid: &Grid,
    overlay: Option<Overlay>,
    suspects: &[Suspect],
) {
    let corner = |row, column| {
        puzzle.centre(row, column).map(|at| ((at - 0.5) * CELL as f64).round() as usize)
    };
    image.tray(extent(puzzle), |image| {
        for edge in puzzle.edges().unwrap_or_default() {
            let ends = edge.map(|cell| grid.size().locate(cell as usize));
            if ends.iter().all(|&(row, column)| !puzzle.is_hole(row, column)) {
                let [[x1, y1], [x2, y2]] =
                    ends.map(|(row, column)| corner(row, column).map(|at| at + CELL / 2));
                image.add(format_args!(
                    r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{EDGE}" stroke-width="3"/>"#
                ));
            }
        }
        for (cell, value) in grid.values().enumerate() {
            let (row, column) = grid.size().locate(cell);
            if puzzle.is_hole(row, column) {
                continue;
            }
            let (fill, ink) = match usize::from(value).checked_sub(1) {
                None if image.is_print => ("#fff", INK),
                None => (DARK, "#fff"),
                Some(0) if image.is_print => (LIT_IN_PRINT, INK),
                Some(shade) => (LIT[shade % LIT.len()], INK),
            };
            let [x, y] = corner(row, column);
            face(image, puzzle, [x, y], fill);
            if puzzle.states() > 2 {
                image.label(x + CELL / 2, y + CELL / 2, 20, ink, value);
            }
            if is_vertices(puzzle) {
                let down = if puzzle.states() > 2 { CELL - 12 } else { CELL / 2 };
                image.label(x + CELL / 2, y + down, 10, ink, cell + 1);
            }
            match overlay.map(|(counts, colour)| (counts.get(row, column), colour)) {
                None | Some((0, _)) => {}
                Some((_, colour)) if puzzle.states() == 2 => ring(image, x, y, colour),
                Some((count, colour)) => badge(image, x, y, colour, count),
            }
        }
        for [x, y] in suspects.iter().map(|cell| corner(cell.row, cell.column)) {
            image.outline(x, y);
        }
    });
}

/// The width and the height of the board.
pub(super) fn extent(puzzle: &Puzzle) -> [usize; 2] {
    puzzle.extent().map(|side| (side * CELL as f64).round() as usize)
}

fn face(image: &mut Image, puzzle: &Puzzle, [x, y]: [usize; 2], fill: &str) {
    let (across, down, paint) = (x + CELL / 2, y + CELL / 2, image.paint(fill));
    match puzzle.shape() {
        Some(Shape::Hex(_)) => image.add(format_args!(
            r#"<path d="M{across} {down}m0-29 25 14.5v29l-25 14.5-25-14.5v-29z" {paint}/>"#
        )),
        Some(Shape::Graph(_)) => {
            image.add(format_args!(r#"<circle cx="{across}" cy="{down}" r="25" {paint}/>"#));
        }
        _ => image.face(x, y, fill),
    }
}

/// A white edge makes it stand out on lit and dark cells alike.
fn ring(image: &mut Image, x: usize, y: usize, colour: &str) {
    let (x, y) = (x + CELL / 2, y + CELL / 2);
    for (stroke, width) in [("#fff", 10), (colour, 6)] {
        image.add(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="13" fill="none" stroke="{stroke}" stroke-width="{width}"/>"#
        ));
    }
}

fn badge(image: &mut Image, x: usize, y: usize, colour: &str, count: u8) {
    let (x, y) = (x + CELL - 12, y + 12);
    image
        .add(format_args!(r##"<circle cx="{x}" cy="{y}" r="11" fill="{colour}" stroke="#fff"/>"##));
    image.label(x, y, if count < 100 { 13 } else { 10 }, "#fff", count);
}
