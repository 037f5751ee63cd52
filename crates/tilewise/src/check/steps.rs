//! Reads and replays the moves of a slide board that is not ordinary. A move gives any of its
//! tile, its cell and its direction, as in `A`, `5U` or `A(2,3)↑`: as many as tell it from the others.

use super::grade::Lengths;
use super::replay::{Played, Replay, check_length};
use super::tokens::{Source, arrow};
use super::vocabulary::{Word, meaning};
use crate::base::{Error, ErrorKind, Result};
use crate::notations::text::quoted;
use crate::puzzle::Move;
use crate::run::budget::Budget;
use crate::slide::tiles::FIRST_NAME;
use crate::slide::{Direction, Metric, Puzzle, Step};

/// What is said of one move. Rows and columns count from 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Said {
    pub(super) tile: Option<u32>,
    pub(super) cell: Option<(usize, usize)>,
    pub(super) way: Option<Direction>,
}

/// A word that is both a tile's name and a direction is the name, unless `prefers_ways`.
pub(super) fn read(puzzle: &Puzzle, source: &Source, prefers_ways: bool) -> Result<Vec<Said>> {
    let tile = |word: &str| {
        let named = || puzzle.names().iter().position(|name| name == word);
        word.parse()
            .ok()
            .filter(|&tile| tile < FIRST_NAME)
            .or_else(|| Some(FIRST_NAME + named()? as u32))
    };
    let (mut moves, mut rest) = (Vec::<Said>::new(), &*source.text);
    while let Some(first) = rest.chars().next() {
        let is_letter = |c: char| {
            c.is_alphanumeric() || !c.is_ascii() && arrow(c).is_none() && !c.is_whitespace()
        };
        let (word, after) = match rest.find(|c| !is_letter(c)).unwrap_or(rest.len()) {
            0 if first == '(' => rest.split_at(rest.find(')').map_or(rest.len(), |end| end + 1)),
            0 => rest.split_at(first.len_utf8()),
            end => rest.split_at(end),
        };
        // Such a part belongs to the move before it, unless that has one or a later part.
        let mut add = |part: Said| match moves.last_mut() {
            Some(last)
                if part.tile.is_none()
                    && last.way.is_none()
                    && (part.cell.is_none() || last.cell.is_none()) =>
            {
                (last.cell, last.way) = (last.cell.or(part.cell), part.way);
            }
            _ => moves.push(part),
        };
        let ways = || word.chars().map(Direction::from_letter).collect::<Option<Vec<_>>>();
        let way = |way| Said { way: Some(way), ..Said::default() };
        let (stem, last) = word.split_at(word.floor_char_boundary(word.len() - 1));
        let is_attached = source.text[..source.text.len() - rest.len()].ends_with(')');
        let before = source.text[..source.text.len() - rest.len()].trim_end();
        match meaning(word) {
            _ if first == '(' && (before.ends_with("->") || before.ends_with(" to")) => {
                let cause = "give the cell that a tile leaves and its direction, as in (2,3)U";
                return Err(source.error(ErrorKind::Ambiguous, word, cause));
            }
            _ if first == '(' => add(Said { cell: Some(cell(source, word)?), ..Said::default() }),
            _ if let Some(direction) = arrow(first) => add(way(direction)),
            _ if !is_letter(first) => {}
            // The number of an item in a list.
            _ if first.is_ascii_digit()
                && after.starts_with(['.', ':'])
                && !after.trim_end().eq(".") => {}
            _ if let Some(ways) =
                ways().filter(|_| prefers_ways || is_attached || tile(word).is_none()) =>
            {
                ways.into_iter().for_each(|direction| add(way(direction)));
            }
            _ if let Some(tile) = tile(word) => add(Said { tile: Some(tile), ..Said::default() }),
            Some(Word::Direction(direction)) => add(way(direction)),
            Some(Word::Piece | Word::Label | Word::Filler | Word::Step) => {}
            _ if let Some(pair) =
                tile(stem).zip(last.chars().next().and_then(Direction::from_letter)) =>
            {
                add(Said { tile: Some(pair.0), cell: None, way: Some(pair.1) });
            }
            _ => return Err(source.unknown_word(word)),
        }
        check_length(moves.len() as u64)?;
        rest = after;
    }
    Ok(moves)
}

fn cell(source: &Source, word: &str) -> Result<(usize, usize)> {
    let place = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    let pair = word.trim_matches(['(', ')']).split_once(',');
    pair.and_then(|(row, column)| place(row).zip(place(column))).ok_or_else(|| {
        source.syntax(word, &format!("{} is not a cell: write (row,column), from 1", quoted(word)))
    })
}

/// Fails if a move could be either of two.
pub(super) fn play(
    puzzle: &Puzzle,
    moves: impl Iterator<Item = Said>,
    of_blank: bool,
    budget: &Budget,
) -> Result<Replay> {
    let (mut board, mut played) = (puzzle.clone(), Played::new(budget));
    let (mut lengths, mut last, mut illegal) = (Lengths::default(), None, None);
    for (Said { tile, cell, way }, index) in moves.zip(0..) {
        let way = way.map(|way| if of_blank { way.opposite() } else { way });
        let fits = |step: &Step| {
            tile.is_none_or(|tile| tile == board.tiles()[step.from as usize])
                && cell.is_none_or(|cell| cell == board.size().locate(step.from as usize))
                && way.is_none_or(|way| way == step.way)
        };
        let run = || {
            (board.metric() == Metric::Multi).then_some(())?;
            board.steps().flat_map(|first| board.run_behind(first)).find(|(step, _)| fits(step))
        };
        let fitting = Vec::from_iter(board.steps().filter(fits).take(2));
        let (step, count) = match fitting[..] {
            [step] => (step, 1),
            [] if let Some(run) = run() => run,
            [] => {
                illegal = Some((index, why_illegal(&board, Said { tile, cell, way })));
                break;
            }
            _ => {
                let cause = format!(
                    "move {} of the solution could be either of two: give the tile's cell and its \
                     direction, as in (2,3)U",
                    index + 1
                );
                return Err(Error::of(ErrorKind::Ambiguous, cause));
            }
        };
        let pushed = Move::of_step(&board, step, board.tiles()[step.from as usize]);
        if board.make(step).is_none() {
            (0..count).for_each(|_| _ = board.slide(step.way));
        }
        let turns = last.replace(step.way) != Some(step.way) || board.has_several_blanks();
        (lengths.single, lengths.multi) =
            (lengths.single + count as u64, lengths.multi + u64::from(turns));
        if turns || puzzle.metric() == Metric::Single {
            played.push(pushed, 1)?;
        } else {
            played.extend_last(pushed);
        }
    }
    Ok(Replay { lengths: Some(lengths), ..Replay::new(board, played, illegal) })
}

fn why_illegal(board: &Puzzle, Said { tile, cell, way }: Said) -> String {
    let tile = tile.map_or(String::new(), |tile| format!(" {}", board.label(tile)));
    let cell = cell.map_or(String::new(), |(row, column)| {
        format!(" at row {}, column {}", row.saturating_add(1), column.saturating_add(1))
    });
    format!("no tile{tile}{cell} can go {}", way.map_or("into a blank", Direction::word))
}
