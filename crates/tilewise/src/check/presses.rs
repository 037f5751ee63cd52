//! Reads and replays the presses of a flip board: a grid of counts, cells, or button numbers.

use super::replay::{Replay, check_length};
use super::tokens::{self, Kind, Token};
use crate::base::{Error, ErrorKind, Message, Result, Size};
use crate::flip::Puzzle;
use crate::notations::Moves;
use crate::notations::text::quoted;
use crate::puzzle::Move;

enum Written {
    /// How often each button is pressed, in reading order.
    Counts(Vec<u32>),
    /// Rows and columns, as their author counts.
    Cells(Vec<(u32, u32)>),
    /// Numbers in reading order, as their author counts.
    Buttons(Vec<u32>),
}

pub(super) fn replay(puzzle: &Puzzle, moves: &Moves) -> Result<Replay> {
    let (written, first) = match moves {
        Moves::Text(text) => (read(puzzle, text)?, 1),
        Moves::Numbers(numbers) => (classify(puzzle, std::slice::from_ref(numbers), false)?, 0),
        Moves::Rows(rows) => (classify(puzzle, rows, rows.iter().all(|row| row.len() == 2))?, 0),
    };
    let mut replay = play(puzzle, &written, first)?;
    if !replay.solves() {
        replay.remark = other_convention(puzzle, &written, first).map(Message::new);
    }
    Ok(replay)
}

fn other_convention(puzzle: &Puzzle, written: &Written, first: u32) -> Option<String> {
    let solves = |written, first| play(puzzle, written, first).is_ok_and(|replay| replay.solves());
    if solves(written, 1 - first) {
        return Some(format!(
            "Counted from {}, these presses solve the board: text counts from 1, and a JSON list \
             from 0",
            1 - first
        ));
    }
    let Written::Cells(cells) = written else { return None };
    let turned = Written::Cells(cells.iter().map(|&(row, column)| (column, row)).collect());
    let remark = "Read column first, these presses solve the board: write the row first";
    solves(&turned, first).then(|| remark.to_owned())
}

fn read(puzzle: &Puzzle, text: &str) -> Result<Written> {
    let tokens = tokens::split(text)?;
    let is_label = |token: &Token| {
        let labels = ["r", "c", "row", "col", "column"];
        labels.iter().any(|label| label.eq_ignore_ascii_case(token.text))
    };
    let words = || tokens.iter().filter(|token| token.kind == Kind::Word);
    if let Some(word) = words().find(|word| !is_label(word)) {
        let cause = "is not a press: write cells as in '1,2 3,1', or a grid of counts";
        return Err(word.error(&format!("{} {cause}", quoted(word.text))));
    }
    let groups: Vec<Vec<&Token>> = tokens
        .split(|token| token.kind == Kind::Break)
        .map(|group| group.iter().filter(|token| token.kind == Kind::Digits).collect::<Vec<_>>())
        .filter(|group| !group.is_empty())
        .collect();
    if let Some(counts) = bare_digits(puzzle, &groups) {
        return Ok(Written::Counts(counts));
    }
    let numbers = |group: &Vec<&Token>| group.iter().map(|token| token.number()).collect();
    let rows = groups.iter().map(numbers).collect::<Result<Vec<Vec<u32>>>>()?;
    // The commas of `1,2 3,1` pair its numbers, and those of `1, 2, 3, 1` do not.
    let is_pair = |pair: &[&Token]| pair.len() == 2 && pair[1].follows_comma();
    let is_paired = |group: &Vec<&Token>| {
        group.chunks(2).all(is_pair) && group.iter().step_by(2).skip(1).all(|t| !t.follows_comma())
    };
    let is_button_list =
        puzzle.buttons().is_some() && rows.concat().len() == 2 && !text.contains('(');
    let paired = words().next().is_some() || (groups.iter().all(is_paired) && !is_button_list);
    classify(puzzle, &rows, paired)
}

/// A grid of counts with no spaces, as in `011/101/000`.
fn bare_digits(puzzle: &Puzzle, groups: &[Vec<&Token>]) -> Option<Vec<u32>> {
    let size = puzzle.press_size();
    let rows = groups.concat();
    let width = if rows.len() == 1 { size.cells() } else { size.columns };
    let fits = rows.len() * width == size.cells() && rows.iter().all(|row| row.text.len() == width);
    let digits = rows.iter().flat_map(|row| row.text.bytes()).map(|digit| u32::from(digit - b'0'));
    (fits && width > 1).then(|| digits.collect())
}

/// Decides what rows of numbers mean; `paired` says that they were written two by two.
fn classify(puzzle: &Puzzle, rows: &[Vec<u32>], paired: bool) -> Result<Written> {
    let size = puzzle.press_size();
    let numbers = rows.concat();
    let has_shape = rows.len() == size.rows && rows.iter().all(|row| row.len() == size.columns);
    let is_flat = rows.len() == 1 && numbers.len() == size.cells() && !paired;
    let could_be_list = size.rows == 1 || size.columns == 2 || is_flat;
    let are_counts = numbers.iter().all(|&count| count < puzzle.states().into());
    if (has_shape || is_flat) && (are_counts || !could_be_list) {
        return Ok(Written::Counts(numbers));
    }
    let cells = |numbers: &[u32]| Written::Cells(numbers.chunks(2).map(|n| (n[0], n[1])).collect());
    let all_even = |rows: &[Vec<u32>]| rows.iter().all(|row| row.len().is_multiple_of(2));
    let all_pairs = |rows: &[Vec<u32>]| rows.iter().all(|row| row.len() == 2);
    match rows {
        _ if paired && all_even(rows) => Ok(cells(&numbers)),
        _ if size.rows == 1 || size.columns == 1 => Ok(Written::Buttons(numbers)),
        // A contest answer: the number of presses, then a line for each.
        [count, rest @ ..] if count[..] == [rest.len() as u32] && all_pairs(rest) => {
            Ok(cells(&numbers[1..]))
        }
        _ if all_pairs(rows) || (rows.len() == 1 && all_even(rows)) => Ok(cells(&numbers)),
        _ => Err(Error::of(
            ErrorKind::Shape,
            format!("the solution is neither a {size} grid of counts nor a list of cells"),
        )),
    }
}

/// Plays the presses of an author whose first row, column or button has the number `first`.
fn play(puzzle: &Puzzle, written: &Written, first: u32) -> Result<Replay> {
    let size = puzzle.press_size();
    let index = |number: u32, end: usize| {
        number.checked_sub(first).map(|n| n as usize).filter(|&n| n < end)
    };
    let presses: Box<dyn Iterator<Item = Result<Move, String>>> = match written {
        Written::Counts(counts) => {
            check_length(counts.iter().fold(0, |sum, &n| sum.saturating_add(n as usize)))?;
            let repeated = |(cell, &n)| std::iter::repeat_n(Ok(press(size, cell)), n as usize);
            Box::new(counts.iter().enumerate().flat_map(repeated))
        }
        Written::Cells(cells) => Box::new(cells.iter().map(|&(row, column)| {
            let place = index(row, size.rows).zip(index(column, size.columns));
            let place = place.map(|(row, column)| Move::Press { row, column });
            place.ok_or_else(|| format!("{row},{column} is outside the {size} grid of buttons"))
        })),
        Written::Buttons(buttons) => Box::new(buttons.iter().map(|&button| {
            let place = index(button, size.cells()).map(|cell| press(size, cell));
            place.ok_or_else(|| format!("there is no button {button}"))
        })),
    };
    let end = puzzle.clone().into();
    let mut replay = Replay { end, moves: Vec::new(), lengths: None, illegal: None, remark: None };
    for step in presses {
        let refused = |error: Error| error.cause().to_owned();
        match step.and_then(|step| replay.end.play(step).map(|()| step).map_err(refused)) {
            Ok(step) => replay.moves.push(step),
            Err(why) => {
                replay.illegal = Some((replay.moves.len(), why));
                break;
            }
        }
    }
    Ok(replay)
}

fn press(size: Size, cell: usize) -> Move {
    let (row, column) = size.locate(cell);
    Move::Press { row, column }
}
