//! Short texts that several screens use.

use std::time::Duration;

use ratatui::text::Span;
use tilewise::draw::counted;
use tilewise::game::{Average, Distance, Game};
use tilewise::slide::Direction;
use tilewise::{Family, Move, Puzzle, Unsolvable, flip, presets, slide};

use super::places;
use crate::console::output::FLAGS;
use crate::play::input::Place;

/// `twenty-four` as `Twenty Four`; a puzzle with no name goes by its family.
pub(in crate::play) fn title(name: Option<&str>, puzzle: &Puzzle) -> String {
    title_of(name.unwrap_or(Family::of(puzzle).name()))
}

pub(in crate::play) fn title_of(name: &str) -> String {
    let spelled = |word| match word {
        "ddo" => "DDO".to_owned(),
        "runescape" => "RuneScape".to_owned(),
        _ => capitalised(word),
    };
    let words: Vec<_> = name.split('-').map(spelled).collect();
    words.join(" ")
}

/// One of the library's messages as a sentence.
pub(in crate::play) fn sentence(message: &str) -> String {
    capitalised(message) + "."
}

/// What to check on an unsolvable board.
pub(in crate::play) fn advice(why: &Unsolvable) -> String {
    why.advice().worded(FLAGS) + "."
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The columns that `text` takes on the screen.
pub(super) fn width(text: &str) -> u16 {
    Span::raw(text).width() as u16
}

/// The number that the game of this name shows for state 0.
pub(in crate::play) fn first_state(name: Option<&str>) -> u32 {
    name.and_then(presets::find).map_or(0, |preset| preset.request().first_state())
}

/// The size, or what says more than that.
pub(in crate::play) fn shape(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let Puzzle::Flip(flip) = puzzle else { return size.to_string() };
    match (flip.layout(), flip.edges()) {
        (_, Some(edges)) => {
            let (cells, edges) = (size.cells() as u64, edges.len() as u64);
            format!("{}, {}", counted(cells, "cell"), counted(edges, "edge"))
        }
        (flip::Layout::Hex, _) => {
            counted((0..size.rows).map(|row| flip.row_length(row) as u64).sum(), "hexagon")
        }
        (flip::Layout::Cube, _) => format!("{0}x{0}x{0}", size.rows / 3),
        _ => size.to_string(),
    }
}

/// The size and the level, as in `4x4 · hard`.
pub(in crate::play) fn details(game: &Game) -> String {
    let level = game.level().map(|level| format!(" · {level}")).unwrap_or_default();
    let counts_runs =
        matches!(game.start(), Puzzle::Slide(start) if start.metric() == slide::Metric::Multi);
    format!(
        "{}{level}{}",
        shape(game.start()),
        if counts_runs { " · a run is one move" } else { "" }
    )
}

pub(in crate::play) fn clock(time: Duration) -> String {
    let seconds = time.as_secs();
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// A finished time, cut to a hundredth of a second.
pub(in crate::play) fn stopwatch(milliseconds: u64) -> String {
    format!("{}.{:02}", clock(Duration::from_millis(milliseconds)), milliseconds / 10 % 100)
}

pub(in crate::play) fn average(average: Average) -> String {
    average.milliseconds().map_or("DNF".to_owned(), stopwatch)
}

/// A length that is marked where it is only an upper bound.
pub(in crate::play) fn bound(distance: Option<Distance>) -> String {
    match distance {
        Some(known) if known.proved => known.length.to_string(),
        Some(known) => format!("≤ {}", known.length),
        None => "…".to_owned(),
    }
}

pub(in crate::play) fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Up => '↑',
        Direction::Down => '↓',
        Direction::Left => '←',
        Direction::Right => '→',
    }
}

/// A free button's letter, or else its number.
pub(super) fn button(puzzle: &flip::Puzzle, index: usize) -> String {
    presets::button_name(puzzle, index).map_or_else(|| (index + 1).to_string(), String::from)
}

pub(in crate::play) fn name_move(puzzle: &Puzzle, step: Move) -> String {
    match (step, puzzle) {
        (Move::Press { column, .. }, Puzzle::Flip(flip)) if places::has_keypad(puzzle) => {
            format!("button {}", button(flip, column))
        }
        (Move::Press { row, column }, _) if places::is_graph(puzzle) => {
            format!("cell {}", row * puzzle.size().columns + column + 1)
        }
        (_, Puzzle::Slide(slide)) if let Some((row, column, _)) = step.cell() => {
            let tile = slide.tiles()[row * slide.size().columns + column];
            let is_one_of_many = slide.tiles().iter().filter(|&&other| other == tile).count() > 1;
            let place =
                if is_one_of_many { format!(" {}", pair(row, column)) } else { String::new() };
            format!("tile {}{place}", slide.label(tile))
        }
        (Move::Tile(_), _) => step.to_string(),
        (Move::Press { .. }, _) => {
            let (row, column) = places::place_of(puzzle, step).unwrap_or_default();
            Move::Press { row, column }.to_string()
        }
    }
}

/// A move that was made on an earlier board, where another tile may have stood in its cell.
pub(in crate::play) fn name_past_move(puzzle: &Puzzle, step: Move) -> String {
    match step.cell() {
        Some((row, column, way)) => format!("tile {} {}", pair(row, column), arrow(way)),
        None => name_move(puzzle, step),
    }
}

fn pair(row: usize, column: usize) -> String {
    format!("({},{})", row + 1, column + 1)
}

/// The cells of a graph that a press at `place` changes, as they may lie anywhere.
pub(in crate::play) fn reach(puzzle: &Puzzle, (row, column): Place) -> String {
    const MOST_LISTED: usize = 12;
    let Puzzle::Flip(flip) = puzzle else { return String::new() };
    let number = |(row, column)| row * flip.size().columns + column + 1;
    let mut cells: Vec<_> = flip.reach(row, column).into_iter().map(number).collect();
    cells.sort_unstable();
    let listed: Vec<_> = cells.iter().take(MOST_LISTED).map(usize::to_string).collect();
    let changed = match cells.len() {
        0 => "nothing".to_owned(),
        1..=MOST_LISTED => listed.join(", "),
        all => format!("{} and {} more", listed.join(", "), all - MOST_LISTED),
    };
    format!("Cell {} changes {changed}.", number((row, column)))
}

/// What to do, in one sentence.
pub(in crate::play) fn task(puzzle: &Puzzle, name: Option<&str>) -> &'static str {
    match puzzle {
        Puzzle::Slide(puzzle) => match puzzle.goal() {
            slide::Goal::BlankLast => "Put the tiles in order, with the gap last.",
            slide::Goal::BlankFirst => "Put the tiles in order, with the gap first.",
            slide::Goal::Snail => "Wind the tiles clockwise from the top left.",
            slide::Goal::FirstRow => "Put the top row in order; the rest may stand anywhere.",
            slide::Goal::Fringe => "Put the top row and the left column in order.",
            _ => "Match the goal: press o to see it.",
        },
        Puzzle::Flip(puzzle) => match (puzzle.goal(), puzzle.states()) {
            (flip::Goal::Off, _) if first_state(name) == 1 => "Make every cell 1.",
            (flip::Goal::Off, 2) => "Turn every light off.",
            (flip::Goal::On, 2) => "Turn every light on.",
            (flip::Goal::Off, _) => "Make every cell dark.",
            (flip::Goal::Uniform, _) => "Make all the cells alike.",
            _ => "Match the goal: press o to see it.",
        },
    }
}

/// Breaks `text` between words; a word longer than a line is cut into pieces.
pub(in crate::play) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(width.max(1)) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() < width) {
                Some(line) => line.extend([' '].iter().chain(piece)),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}
