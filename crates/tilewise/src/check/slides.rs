//! Reads and replays the moves of a slide board: tile numbers, or directions with counts.

use super::grade::Lengths;
use super::replay::{Replay, check_length};
use super::tokens::{self, Kind, Token};
use crate::base::{Error, ErrorKind, Message, Remedy, Result};
use crate::notations::moves::ARROWS;
use crate::notations::text::quoted;
use crate::notations::{Moves, MovesAs};
use crate::puzzle::moves::{name_moves, run_of};
use crate::slide::{Direction, Metric, Puzzle};

/// Each direction's word, and the side of the blank from which such a tile comes.
const NAMES: [(&str, &str); 4] =
    [("up", "below"), ("down", "above"), ("left", "right of"), ("right", "left of")];

type Run = (Direction, usize);

enum Written {
    Tiles(Vec<u32>),
    Runs(Vec<Run>),
}

pub(super) fn replay(puzzle: &Puzzle, moves: &Moves, moves_as: Option<MovesAs>) -> Result<Replay> {
    let written = match moves {
        Moves::Text(text) => read(text)?,
        Moves::Numbers(tiles) => Written::Tiles(tiles.clone()),
        Moves::Rows(_) => {
            return Err(Error::of(ErrorKind::Shape, "a slide solution is a flat list, not rows"));
        }
    };
    match written {
        Written::Tiles(tiles) => play_tiles(puzzle, &tiles),
        Written::Runs(_) if moves_as == Some(MovesAs::Tiles) => {
            let error = Error::of(ErrorKind::Setting, "the solution has directions, not tiles");
            Err(error.with_remedy(Remedy::give("moves_as").value("tile").value("blank")))
        }
        Written::Runs(runs) => {
            let of_blank = moves_as == Some(MovesAs::Blank);
            let mut replay = play_runs(puzzle, &runs, of_blank)?;
            if !replay.solves() && play_runs(puzzle, &runs, !of_blank).is_ok_and(|r| r.solves()) {
                let mover = if of_blank { "tile" } else { "blank" };
                let text = format!("Read as the way the {mover} goes, these moves solve the board");
                let remedy = Remedy::give("moves_as").value(mover);
                replay.remark = Some(Message::new(text).with_remedy(remedy));
            }
            Ok(replay)
        }
    }
}

fn read(text: &str) -> Result<Written> {
    let mut tokens = tokens::split(text)?;
    tokens.retain(|token| token.kind != Kind::Break);
    if tokens.iter().all(|token| token.kind == Kind::Digits) {
        return tokens.iter().map(Token::number).collect::<Result<_>>().map(Written::Tiles);
    }
    let mut runs: Vec<Run> = Vec::new();
    for token in &tokens {
        match (token.kind, runs.last_mut()) {
            (Kind::Word, _) => runs.extend(directions(token)?.into_iter().map(|way| (way, 1))),
            (_, Some(run)) if token.touches_letter() => match token.number()? {
                0 => return Err(token.error("a count is 0")),
                count => run.1 = count as usize,
            },
            _ => {
                let cause =
                    "a number stands among directions: a count follows its letter, as in R3";
                return Err(token.error(cause));
            }
        }
        check_length(runs.len())?;
    }
    Ok(Written::Runs(runs))
}

fn directions(word: &Token) -> Result<Vec<Direction>> {
    let named = |way: &Direction| NAMES[*way as usize].0.eq_ignore_ascii_case(word.text);
    if let Some(direction) = Direction::ALL.into_iter().find(named) {
        return Ok(vec![direction]);
    }
    let of_arrow = |c| Direction::ALL.into_iter().find(|&way| ARROWS[way as usize] == c);
    let direction = |c| {
        let unknown =
            || word.error(&format!("'{c}' in {} is none of U, D, L, R", quoted(word.text)));
        Direction::from_letter(c).or_else(|| of_arrow(c)).ok_or_else(unknown)
    };
    word.text.chars().map(direction).collect()
}

fn play_tiles(puzzle: &Puzzle, tiles: &[u32]) -> Result<Replay> {
    let mut board = puzzle.clone();
    let mut played = Vec::new();
    for (index, &tile) in tiles.iter().enumerate() {
        let why = match run_of(&board, tile) {
            Ok((_, 2..)) if puzzle.metric() == Metric::Single => {
                format!("tile {tile} is not beside the blank (the multi metric lets it push a run)")
            }
            Ok((direction, count)) => {
                played.extend((0..count).map_while(|_| board.slide(direction).map(|_| direction)));
                check_length(played.len())?;
                continue;
            }
            Err(error) => error.cause().to_owned(),
        };
        return Ok(finish(puzzle, board, &played, Some((index, why))));
    }
    Ok(finish(puzzle, board, &played, None))
}

fn play_runs(puzzle: &Puzzle, runs: &[Run], of_blank: bool) -> Result<Replay> {
    let mut board = puzzle.clone();
    let mut played = Vec::new();
    for written in runs.iter().flat_map(|&(way, count)| std::iter::repeat_n(way, count)) {
        let direction = if of_blank { written.opposite() } else { written };
        if board.slide(direction).is_none() {
            let (way, side) = NAMES[written as usize];
            let why = if of_blank {
                format!("the blank is at the edge and cannot go {way}")
            } else {
                format!("no tile stands {side} the blank, so none can go {way}")
            };
            return Ok(finish(puzzle, board, &played, Some((played.len(), why))));
        }
        played.push(direction);
        check_length(played.len())?;
    }
    Ok(finish(puzzle, board, &played, None))
}

fn finish(
    start: &Puzzle,
    end: Puzzle,
    played: &[Direction],
    illegal: Option<(usize, String)>,
) -> Replay {
    Replay {
        end: end.into(),
        moves: name_moves(start, played).collect(),
        lengths: Some(Lengths { single: played.len() as u64, multi: Metric::Multi.length(played) }),
        illegal,
        remark: None,
    }
}
