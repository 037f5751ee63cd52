//! Flip boards in text: numbered rows and columns, with brackets round the cells that matter.

use std::borrow::Cow;
use std::collections::HashSet;

use super::canvas::{Block, Canvas, Ink, Line, digits};
use super::words::referral;
use super::{Text, counted};
use crate::base::{Size, Wording, printable};
use crate::flip::{Goal, Grid, Layout, Puzzle, Shape, Solution, Unsolvable};
use crate::input::presets::button_name;
use crate::notations::text::joined;
use crate::puzzle::Move;

const MOST_ROWS: usize = 100;
const MOST_STEPS: u64 = 500;
const MOST_BUTTONS_LISTED: usize = 500;
/// A uniform goal has a proof for each state, and a few give the idea.
const MOST_PROOFS: usize = 4;
const DARK: char = '○';
const LIT: char = '●';

pub(super) fn solution(canvas: &mut Canvas, puzzle: &Puzzle, solution: &Solution) {
    let (text, presses) = (&canvas.style.to_owned(), solution.presses());
    let is_listed = puzzle.buttons().is_some() || is_vertices(puzzle) && !fits(text, puzzle);
    if is_listed && solution.length() > 0 {
        canvas.say(&button_list(puzzle, presses, text.wording));
    }
    if !fits(text, puzzle) {
        if !is_listed && solution.length() > 0 {
            let formats =
                if puzzle.states() == 2 { &["grid", "json", "pbm"][..] } else { &["grid", "json"] };
            canvas.refer("The board is too large to draw", formats);
        }
        return;
    }
    let plain = || board(text, puzzle, |_, _| false);
    let mut panels = match on_cells(puzzle, presses).filter(|_| solution.length() > 0) {
        None => vec![("Board", plain())],
        Some(presses) if puzzle.states() == 2 => {
            canvas.say(match puzzle.buttons() {
                Some(_) => "Their own cells are in brackets.",
                None => "Press each cell in brackets, in any order.",
            });
            vec![("Board", board(text, puzzle, |row, column| presses.get(row, column) != 0))]
        }
        Some(presses) => {
            if puzzle.buttons().is_none() {
                canvas.say("Press each cell as often as it shows under Presses, in any order.");
            }
            vec![("Board", plain()), ("Presses", numbers(puzzle, &presses))]
        }
    };
    panels.extend(goal(text, puzzle));
    show(canvas, puzzle, panels);
    if text.steps && solution.length() > MOST_STEPS {
        canvas.say("There are too many presses to show one by one.");
    } else if text.steps {
        canvas.picture(steps(text, puzzle, presses));
    }
}

/// Whether the board is a graph whose cells go by their numbers alone.
pub(super) fn is_vertices(puzzle: &Puzzle) -> bool {
    matches!(puzzle.shape(), Some(Shape::Graph(_))) && puzzle.size().rows == 1
}

/// Draws the board with its goal, and lists free buttons or edges; false if it does not fit.
pub(super) fn puzzle(text: &Text, canvas: &mut Canvas, puzzle: &Puzzle) -> bool {
    if !fits(text, puzzle) {
        return false;
    }
    let panels =
        [("Board", board(text, puzzle, |_, _| false))].into_iter().chain(goal(text, puzzle));
    show(canvas, puzzle, panels.collect());
    if let Some(buttons) = puzzle.buttons().filter(|buttons| buttons.len() <= MOST_BUTTONS_LISTED) {
        let list = |cells: &Vec<u32>| match cells.is_empty() {
            true => "-".to_owned(),
            false => joined(cells.iter().map(|cell| cell + 1), ","),
        };
        canvas.say(&format!("Buttons: {}", joined(buttons.iter().map(list), " ")));
    }
    if let Some(edges) =
        puzzle.edges().filter(|edges| (1..=MOST_BUTTONS_LISTED).contains(&edges.len()))
    {
        let edges = edges.iter().map(|[from, to]| format!("{},{}", from + 1, to + 1));
        canvas.say(&format!("Edges: {}", joined(edges, " ")));
    }
    true
}

/// Several solutions, each under its number.
pub(super) fn solutions<'a>(
    canvas: &mut Canvas,
    puzzle: &Puzzle,
    all: impl Iterator<Item = &'a Solution>,
) {
    let (text, all) = (&canvas.style.to_owned(), all.map(Solution::presses).zip(1..));
    if puzzle.buttons().is_some() || is_vertices(puzzle) && !fits(text, puzzle) {
        for (presses, number) in all {
            canvas.fact(&format!("{number}."), &button_list(puzzle, presses, text.wording));
        }
    } else if !fits(text, puzzle) {
        canvas.refer("The board is too large to draw", &["json"]);
    } else {
        canvas.say("Press each cell as often as one of the solutions shows, in any order.");
        let panels = [("Board", board(text, puzzle, |_, _| false))].into_iter();
        show(canvas, puzzle, panels.chain(goal(text, puzzle)).collect());
        canvas.picture(all.map(|(presses, number)| {
            numbers(puzzle, presses).titled(title(puzzle.size(), &format!("Solution {number}")))
        }));
    }
}

/// The advice for presses of which any will do, and the board with their cells marked.
pub(super) fn hints(text: &Text, puzzle: &Puzzle, presses: &[Move]) -> (Vec<String>, Vec<Block>) {
    let picture = fits(text, puzzle).then(|| board_with_presses(text, puzzle, presses));
    let names = || joined(presses.iter().map(|&press| name_press(puzzle, press)), "; ");
    let advice = match presses.len() {
        1 => format!("Press {}.", names()),
        _ if picture.is_some() && puzzle.buttons().is_none() => {
            "Press any cell in brackets.".into()
        }
        ..=MOST_BUTTONS_LISTED => format!("Press any of these: {}.", names()),
        _ => referral("They are too many to list", &["json"], text.wording),
    };
    (vec![advice], picture.into_iter().collect())
}

/// The board with the cells to check marked, and then the weights that prove it unsolvable.
pub(super) fn unsolvable(canvas: &mut Canvas, puzzle: &Puzzle, why: &Unsolvable) {
    let text = &canvas.style.to_owned();
    if !fits(text, puzzle) {
        canvas.fact("Proof:", why.reason());
        return canvas.refer("The board and the proof are too large to draw", &["json"]);
    }
    let suspects = why.suspects().unwrap_or_default().iter().map(|cell| (cell.row, cell.column));
    let suspects: HashSet<_> = suspects.collect();
    if !suspects.is_empty() {
        canvas.say("Each cell to check is in brackets.");
    }
    let marked = board(text, puzzle, |row, column| suspects.contains(&(row, column)));
    show(canvas, puzzle, [("Board", marked)].into_iter().chain(goal(text, puzzle)).collect());
    canvas.apart();
    canvas.fact("Proof:", why.reason());
    if let Some(sums) = sums(puzzle, why) {
        canvas.say(&sums);
    }
    let mut proofs: Vec<&Grid> = why.proofs().iter().collect();
    proofs.dedup();
    let proofs = if proofs.len() == 1 { &why.proofs()[..1] } else { why.proofs() };
    canvas.picture(proofs.iter().zip(0..MOST_PROOFS).map(|(proof, goal)| {
        let name =
            if proofs.len() == 1 { "Proof".to_owned() } else { format!("Proof, all {goal}") };
        numbers(puzzle, proof).titled(title(puzzle.size(), &name))
    }));
    if proofs.len() > MOST_PROOFS {
        canvas.refer("The other goals have proofs too", &["json"]);
    }
}

/// The proof's sum on this board, unless there are several goals.
fn sums(puzzle: &Puzzle, why: &Unsolvable) -> Option<String> {
    let (goal, weights, states) = (goal_values(puzzle)?, why.proofs().first()?, puzzle.states());
    if states == 2 {
        let changes = puzzle.board().values().zip(goal).map(|(value, goal)| value ^ goal);
        return Some(format!(
            "Those cells show a 1 below, and the board differs from the goal in {} of them.",
            weigh(weights, changes)
        ));
    }
    let own = weigh(weights, puzzle.board().values()) % u64::from(states);
    let wanted = weigh(weights, goal.into_iter()) % u64::from(states);
    Some(format!("Modulo {states}, the board's sum is {own} and the goal's {wanted}."))
}

/// The sum of each cell's value times its weight.
fn weigh(weights: &Grid, values: impl Iterator<Item = u8>) -> u64 {
    weights.values().zip(values).map(|(weight, value)| u64::from(weight) * u64::from(value)).sum()
}

/// The goal's values, row by row, unless there are several goals.
fn goal_values(puzzle: &Puzzle) -> Option<Vec<u8>> {
    match puzzle.goal() {
        Goal::Off => Some(vec![0; puzzle.size().cells()]),
        Goal::On => Some(vec![(puzzle.states() - 1) as u8; puzzle.size().cells()]),
        Goal::Board(goal) => Some(goal.values().collect()),
        Goal::Uniform => None,
    }
}

/// Draws the panels, with titles if there are several, and says what the symbols stand for.
fn show(canvas: &mut Canvas, puzzle: &Puzzle, panels: Vec<(&str, Block)>) {
    let several = panels.len() > 1;
    let blocks = panels.into_iter().map(|(name, block)| match several {
        true => block.titled(title(puzzle.size(), name)),
        false => block,
    });
    match puzzle.layout() {
        // With no column numbers to part them, two side by side could not be read back.
        Layout::Hex => blocks.for_each(|block| canvas.picture([block])),
        _ => canvas.picture(blocks),
    }
    let legend = match canvas.style.marks.filter(|_| puzzle.states() == 2) {
        Some(&[DARK, LIT]) => return,
        Some(&[DARK, lit]) => format!("{LIT} stands for '{lit}'."),
        Some(&[dark, LIT]) => format!("{DARK} stands for '{dark}'."),
        Some(&[dark, lit]) => format!("{LIT} stands for '{lit}' and {DARK} for '{dark}'."),
        _ => return,
    };
    canvas.say(&printable(&legend));
}

pub(super) fn title(size: Size, name: &str) -> Line {
    Line::of(Ink::Faint, format!("{:1$}{name}", "", digits(size.rows) + 2))
}

fn goal(text: &Text, puzzle: &Puzzle) -> Option<(&'static str, Block)> {
    let Goal::Board(goal) = puzzle.goal() else { return None };
    Some(("Goal", states(text, puzzle, goal, |_, _| false)))
}

fn steps(text: &Text, puzzle: &Puzzle, presses: &Grid) -> Vec<Block> {
    let mut now = puzzle.clone();
    let mut pictures = Vec::new();
    for (cell, times) in presses.values().enumerate() {
        let (row, column) = presses.size().locate(cell);
        for _ in 0..times {
            let pressed = now.press(row, column);
            debug_assert!(pressed.is_ok(), "a solution has been replayed");
            let press = Move::Press { row, column };
            let caption = format!("{}. {}", pictures.len() + 1, name_press(puzzle, press));
            pictures.push(
                board_with_presses(text, &now, &[press]).titled(Line::of(Ink::Action, caption)),
            );
        }
    }
    pictures
}

pub(super) fn name_press(puzzle: &Puzzle, press: Move) -> String {
    match press {
        Move::Press { column, .. } if puzzle.buttons().is_some() => {
            let letter = button_name(puzzle, column).map(|name| format!(" ({name})"));
            format!("button {}{}", column + 1, letter.unwrap_or_default())
        }
        Move::Press { column, .. } if is_vertices(puzzle) => format!("cell {}", column + 1),
        _ => press.to_string(),
    }
}

fn board_with_presses(text: &Text, puzzle: &Puzzle, presses: &[Move]) -> Block {
    let cell = |&press: &Move| match press {
        Move::Press { row, column } if puzzle.buttons().is_none() => Some((row, column)),
        Move::Press { column, .. } if puzzle.has_seated_buttons() => {
            Some(puzzle.size().locate(column))
        }
        _ => None,
    };
    let cells: HashSet<_> = presses.iter().filter_map(cell).collect();
    board(text, puzzle, |row, column| cells.contains(&(row, column)))
}

/// The presses in the board's shape, unless the buttons stand apart from it.
pub(super) fn on_cells<'a>(puzzle: &Puzzle, presses: &'a Grid) -> Option<Cow<'a, Grid>> {
    if puzzle.has_seated_buttons() {
        return Grid::from_values(puzzle.size(), presses.values().collect()).ok().map(Cow::Owned);
    }
    puzzle.buttons().is_none().then_some(Cow::Borrowed(presses))
}

/// The presses of free buttons, as a sentence.
pub(super) fn button_list(puzzle: &Puzzle, presses: &Grid, wording: Wording) -> String {
    let pressed = || (1..).zip(presses.values()).filter(|&(_, times)| times > 0);
    if pressed().count() > MOST_BUTTONS_LISTED {
        return referral("There are too many buttons to list", &["grid", "json"], wording);
    }
    let describe = |(button, times): (usize, u8)| match times {
        1 => button.to_string(),
        _ => format!("{button} ({})", counted(times.into(), "time")),
    };
    let list = match &pressed().map(describe).collect::<Vec<_>>()[..] {
        [only] => format!("Press button {only}."),
        several => format!("Press buttons {}, in any order.", several.join(", ")),
    };
    let names: Option<Vec<_>> = pressed().map(|(at, _)| button_name(puzzle, at - 1)).collect();
    match names {
        Some(names) => format!("{list} By letter: {}.", joined(names, ", ")),
        None => list,
    }
}

pub(super) fn fits(text: &Text, puzzle: &Puzzle) -> bool {
    let width = digits(usize::from(puzzle.states() - 1));
    fits_grid(text.width, puzzle.size(), width + usize::from(puzzle.layout() == Layout::Hex))
}

pub(super) fn fits_grid(width: usize, size: Size, cell_width: usize) -> bool {
    size.rows <= MOST_ROWS
        && size.columns < 100
        && digits(size.rows) + 1 + size.columns * (cell_width + 2) <= width
}

pub(super) fn board(text: &Text, puzzle: &Puzzle, marked: impl Fn(usize, usize) -> bool) -> Block {
    states(text, puzzle, puzzle.board(), marked)
}

fn states(
    text: &Text,
    puzzle: &Puzzle,
    grid: &Grid,
    marked: impl Fn(usize, usize) -> bool,
) -> Block {
    panel(grid.size(), puzzle.shape(), digits(usize::from(puzzle.states() - 1)), |row, column| {
        let value = grid.get(row, column);
        let ink = if value == 0 { Ink::Faint } else { Ink::State(value) };
        let cell = || Cell { text: symbol(text, puzzle, value), ink, marked: marked(row, column) };
        (!puzzle.is_hole(row, column)).then(cell)
    })
}

fn symbol(text: &Text, puzzle: &Puzzle, value: u8) -> String {
    // Other marks may be two columns wide, which would bend the grid.
    let is_narrow = |mark: &char| mark.is_ascii_graphic() || ('←'..='↓').contains(mark);
    let marks = text.marks.filter(|marks| marks.len() >= puzzle.states().into());
    match marks.filter(|marks| marks.iter().all(is_narrow)) {
        _ if puzzle.states() == 2 => if value == 0 { DARK } else { LIT }.to_string(),
        Some(marks) => marks[usize::from(value)].to_string(),
        None => value.to_string(),
    }
}

/// Presses or weights on the board's own cells.
fn numbers(puzzle: &Puzzle, grid: &Grid) -> Block {
    counts(grid, puzzle.shape(), |row, column| puzzle.is_hole(row, column))
}

/// A grid of numbers, with a dot for 0.
pub(super) fn counts(
    grid: &Grid,
    shape: Option<&Shape>,
    is_hole: impl Fn(usize, usize) -> bool,
) -> Block {
    panel(grid.size(), shape, digits(grid.values().max().unwrap_or(0).into()), |row, column| {
        let (text, ink) = match grid.get(row, column) {
            0 => ("·".to_owned(), Ink::Faint),
            count => (count.to_string(), Ink::Action),
        };
        (!is_hole(row, column)).then_some(Cell { text, ink, marked: false })
    })
}

struct Cell {
    text: String,
    ink: Ink,
    marked: bool,
}

/// Cells `width` wide under their column numbers, or in the centred rows of hexagons. A hole is `None`.
fn panel(
    size: Size,
    shape: Option<&Shape>,
    width: usize,
    cell: impl Fn(usize, usize) -> Option<Cell>,
) -> Block {
    let (margin, hex) =
        (digits(size.rows), if let Some(Shape::Hex(rows)) = shape { Some(rows) } else { None });
    let number = |column| format!("{column:>0$} ", width + 1);
    let heading: String = (1..=size.columns).map(number).collect();
    let heading = hex.is_none().then(|| Line::of(Ink::Faint, format!("{:margin$} {heading}", "")));
    let (mut lines, half) = (Vec::from_iter(heading), (width + 2).div_ceil(2));
    for row in 0..size.rows {
        let mut line = Line::of(Ink::Faint, format!("{:>margin$} ", row + 1));
        let length = hex.map_or(size.columns, |rows| rows[row]);
        for column in 0..length {
            if hex.is_some() {
                line.pad_to(margin + 1 + half * (size.columns - length + 2 * column));
            }
            let Some(Cell { text, ink, marked }) = cell(row, column) else {
                line.push(
                    Ink::Faint,
                    format!(" {:>width$} ", if hex.is_some() { '_' } else { ' ' }),
                );
                continue;
            };
            line.push(Ink::Action, if marked { "[" } else { " " });
            line.push(ink, format!("{text:>width$}"));
            line.push(Ink::Action, if marked { "]" } else { " " });
        }
        lines.push(line);
    }
    Block(lines)
}
