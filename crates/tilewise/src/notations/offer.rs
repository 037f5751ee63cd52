//! Asks the notations for their readings of one board's text.

use super::cells::{self, Cells};
use super::name::Notation;
use super::reading::Odds;
use super::reading::{Board, Content, Goal, Hints, Reading, Readings};
use super::role::Role;
use super::stream::Block;
use super::{buttons, drawing, grid, hex, id, labels, list, role, tatham, text, uneven};
use crate::base::ErrorKind::Syntax;
use crate::base::{Error, Message};
use crate::flip::Layout;
use crate::puzzle::Family;
use crate::slide;

/// Reads plain rows of `0` and `1` by the fast path, where nothing said stands against it.
fn binary(text: &str, hints: &Hints) -> Option<Readings<'static>> {
    let is_grid = matches!(hints.from, None | Some(Notation::Grid | Notation::Json));
    (is_grid
        && hints.family != Some(Family::Slide)
        && hints.first_state == 0
        && hints.layout != Layout::Hex)
        .then(|| grid::read_binary(text))?
        // A row of up to three digits may be one state.
        .filter(|grid| !hints.has_long_states() || grid.size().columns > 3)
        .map(|grid| vec![Ok(grid.into())])
}

/// The readings of a board that has no titles or comments to cut away; else its text.
pub(crate) fn of_board<'a>(board: &'a Board, hints: &Hints) -> Result<Readings<'a>, &'a str> {
    match board {
        Board::Text(text) => binary(text, hints).ok_or(text),
        Board::Rows(rows) => Ok(binary(rows, hints)
            .unwrap_or_else(|| uneven::read_rows(rows, &rows.lines().collect::<Vec<_>>(), hints))),
        Board::Uneven(rows) if hints.layout == Layout::Square => {
            let lengths = Vec::from_iter(rows.iter().map(Vec::len));
            let odd = lengths.iter().position(|&length| length != lengths[0]).unwrap_or(0);
            let error = cells::ragged(odd, lengths[odd], "row 1 has", lengths[0]);
            Ok(vec![Err(cells::with_hex_advice(error, &lengths))])
        }
        Board::Uneven(rows) => Ok(vec![uneven::filled(rows, hints.layout).map(Reading::from)]),
        Board::Cells { cells, is_flat: true, .. }
            if let Some(hexagon) = uneven::hexagon(cells, hints) =>
        {
            Ok(vec![Ok(hexagon.into())])
        }
        Board::Cells { size, cells, is_flat } => {
            let mut cells = Cells::new(*size, cells.clone());
            cells.is_flat = *is_flat;
            Ok(vec![Ok(cells.into())])
        }
    }
}

/// The readings of a block. Places in errors count from its first line.
pub(crate) fn of_block<'a>(block: &'a Block, hints: &Hints) -> Readings<'a> {
    let drawn = block.is_drawing.then(|| drawing::read(&block.text, &block.caption, hints));
    let mut readings = drawn
        .flatten()
        .or_else(|| side_by_side(block, hints))
        .unwrap_or_else(|| by_notation(block, hints));
    if let Some(size) = block.stated.size.filter(|_| hints.sizes.is_empty()) {
        for Reading { content, notes, .. } in readings.iter_mut().flatten() {
            if let Content::Cells(cells @ Cells { is_flat: true, .. }) = content
                && cells.reshape(size).is_ok()
            {
                notes.remarks.push(Message::new(format!("the title is read as the size, {size}")));
            }
        }
    }
    if let Some(goal) = &block.goal {
        let goal = Goal::named(goal).unwrap_or_else(|| Goal::Board(Board::Text(goal.clone())));
        for Reading { notes, .. } in readings.iter_mut().flatten() {
            notes.implied.goal = Some(goal.clone());
        }
    }
    readings
}

/// The error for a block that is no board, if its header names a column of boards.
pub(crate) fn table_of_boards(block: &Block) -> Option<Error> {
    let is_boards = |name: &&str| ["board", "state", "puzzle"].contains(&&name.to_lowercase()[..]);
    let names = Some(&block.caption).filter(|caption| caption.contains(grid::is_separator))?;
    let name = grid::words(names).find(is_boards)?;
    let has_board = block.text.split(grid::is_separator).any(|field| text::trim(field).len() >= 8);
    let cause = format!("this table has a board in each row: give its column '{name}' alone");
    has_board.then(|| Error::of(Syntax, cause))
}

/// A board with its goal beside it, under two labels that say so.
fn side_by_side<'a>(block: &'a Block, hints: &Hints) -> Option<Readings<'a>> {
    let caption = block.caption.trim_matches(grid::is_padding);
    let is_pair = |(left, right)| {
        role::of(left) == Some(Role::Start)
            && role::of(right).is_some_and(|role| role != Role::Start)
    };
    let mut gaps =
        caption.match_indices(grid::is_padding).take(if caption.len() < 96 { 96 } else { 0 });
    gaps.find(|&(at, _)| is_pair(caption.split_at(at)))?;
    let (mut board, mut goal) = (Vec::new(), String::new());
    for row in block.text.lines().filter(|row| !grid::is_blank(row)) {
        let words: Vec<_> =
            grid::words(row).filter(|word| !matches!(*word, "->" | "=>" | "-->")).collect();
        let (left, right) =
            words.split_at(Some(words.len() / 2).filter(|half| half * 2 == words.len())?);
        let last = left.last()?;
        board.push(&row[text::offset(row, left[0])..text::offset(row, last) + last.len()]);
        goal += &(right.join(" ") + "\n");
    }
    let beside = |mut reading: Reading<'a>| {
        reading.notes.implied.goal = Some(Goal::Board(Board::Rows(goal.clone())));
        reading.assuming(Odds::Likely, "the right half is read as the goal")
    };
    Some(
        grid::read_rows(&block.text, &board, hints)
            .into_iter()
            .map(|reading| reading.map(beside))
            .collect(),
    )
}

fn by_notation<'a>(block: &'a Block, hints: &Hints) -> Readings<'a> {
    let (text, line) = (&block.text[..], text::trim(&block.text));
    if let Some(readings) = binary(text, hints) {
        return readings;
    }
    let from = hints.from.filter(|&from| from != Notation::Json).or(block.from);
    let refusal = |cause| vec![Err(Error::of(Syntax, cause))];
    let mut readings = match (from, list::start(text)) {
        (Some(Notation::Id), _) => vec![id::read(line)],
        (Some(Notation::Tatham), _) => vec![tatham::read(text, line)],
        (Some(Notation::Hex), _) => vec![hex::read(text, line)],
        (Some(Notation::Buttons), _) => vec![buttons::read(text, line)],
        (Some(Notation::Pbm), _) => refusal("a PBM image begins with P1 or P4"),
        (Some(Notation::List), None) => refusal("a list begins with a bracket"),
        (None | Some(Notation::List | Notation::Line), Some(list)) => list::read(text, list, hints),
        _ if hints.layout != Layout::Square => uneven::read_rows(text, &grid::lines(text), hints),
        _ => grid::read(text, hints, |rows| labels::read(text, rows, &block.caption, hints)),
    };
    for Reading { family, notes, .. } in readings.iter_mut().flatten() {
        notes.is_numbered = from == Some(Notation::Line);
        notes.has_zero_blank = family.is_some() || block.is_school_file;
        if matches!(from, Some(Notation::Princeton | Notation::FortyTwo | Notation::Slidysim)) {
            (*family, notes.has_zero_blank) = (Some(Family::Slide), true);
        }
        if from == Some(Notation::FortyTwo) {
            notes.implied.goal = Some(Goal::Slide(slide::Goal::Snail));
        }
    }
    readings
}
