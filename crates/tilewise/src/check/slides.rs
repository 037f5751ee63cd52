//! Reads and replays the moves of a slide board: tiles, directions, or each tile with its direction.

use super::excerpt::Excerpt;
use super::grade::Lengths;
use super::replay::{Played, Replay, check_length, check_memory};
use super::tokens::{Kind, Source, Token, is_content};
use super::vocabulary::{Word, is_foreign};
use crate::base::{Error, ErrorKind, Message, Remedy, Result};
use crate::notations::MovesAs;
use crate::notations::text::quoted;
use crate::puzzle::Move;
use crate::puzzle::moves::run_of;
use crate::run::budget::Budget;
use crate::slide::{Direction, Metric, Puzzle};

/// For each direction, the side of the blank from which such a tile comes.
const SIDES: [&str; 4] = ["below", "above", "right of", "left of"];

/// More letters than this are moves, with a slip among them or not.
const LONGEST_WORD: usize = 20;

/// One of the lists may be empty. Else they are equally long.
#[derive(Default)]
struct Written {
    tiles: Vec<u32>,
    ways: Vec<Direction>,
    /// Whether the text says that the blank moves.
    of_blank: bool,
}

pub(super) fn replay_tiles(puzzle: &Puzzle, tiles: &[u32], budget: &Budget) -> Result<Replay> {
    check_length(tiles.len() as u64)?;
    play(puzzle, tiles, &[], false, budget)
}

pub(super) fn replay_text(
    puzzle: &Puzzle,
    excerpt: &Excerpt,
    moves_as: Option<MovesAs>,
    budget: &Budget,
) -> Result<Replay> {
    let longest_run = puzzle.size().rows.max(puzzle.size().columns);
    let Written { mut tiles, mut ways, of_blank } = read(&excerpt.source, longest_run, budget)?;
    // As in "swap 0 and 5".
    if ways.is_empty()
        && tiles.chunks(2).all(|pair| matches!(pair, [0, tile] | [tile, 0] if *tile > 0))
    {
        tiles.retain(|&tile| tile != 0);
    }
    if let Some(directions) = &excerpt.directions {
        ways = read(directions, longest_run, budget)?.ways;
        if ways.len() != tiles.len() {
            let cause = format!("the solution has {} tiles but {} moves", tiles.len(), ways.len());
            return Err(Error::of(ErrorKind::Shape, cause));
        }
    }
    let stated = excerpt.moves_as.or(of_blank.then_some(MovesAs::Blank));
    let moves_as = stated.or(moves_as);
    if moves_as == Some(MovesAs::Tiles) && tiles.is_empty() && !ways.is_empty() {
        let error = Error::of(ErrorKind::Setting, "the solution has directions, not tiles");
        return Err(error.with_remedy(Remedy::give("moves_as").value("tile").value("blank")));
    }
    let of_blank = moves_as == Some(MovesAs::Blank);
    let mut replay = play(puzzle, &tiles, &ways, of_blank, budget)?;
    if replay.illegal.is_some() && ways.is_empty() && is_cells(&excerpt.source.text, tiles.len()) {
        let cause =
            "the solution seems to list cells: give the tiles that move, or their directions";
        return Err(Error::of(ErrorKind::Ambiguous, cause));
    }
    let other_solves = || play(puzzle, &tiles, &ways, !of_blank, budget).is_ok_and(|r| r.solves());
    if !ways.is_empty() && replay.is_worth_rereading(budget) && other_solves() {
        let mover = if of_blank { "tile" } else { "blank" };
        let text = format!("Read as the way the {mover} goes, these moves solve the board");
        replay.remark = Some(match stated {
            None => Message::new(text).with_remedy(Remedy::give("moves_as").value(mover)),
            Some(_) => Message::new(text),
        });
    }
    Ok(replay)
}

/// Whether the `numbers` of `text` stand two by two in parentheses.
fn is_cells(text: &str, numbers: usize) -> bool {
    numbers > 2 && text.matches('(').count() * 2 == numbers
}

/// A count is cut to `longest_run`, where the move is illegal already.
fn read(source: &Source, longest_run: usize, budget: &Budget) -> Result<Written> {
    let arrows_join = arrows_join(source);
    let mut written = Written::default();
    for token in source.tokens() {
        let Token { kind, text, before } = token?;
        let Written { tiles, ways, of_blank } = &mut written;
        let is_count = kind == Kind::Times || before.trim_end_matches('*').ends_with(is_content);
        match (kind, ways.last().copied().filter(|_| tiles.is_empty())) {
            (Kind::Break, _) => {}
            (Kind::Arrow(Direction::Right), _) if arrows_join => {}
            (Kind::Arrow(way) | Kind::Word(Word::Direction(way)), _) => ways.push(way),
            (Kind::Word(Word::Blank), None) => *of_blank |= tiles.is_empty(),
            (Kind::Word(Word::Blank), _) if *of_blank => {}
            (Kind::Letters, _) if text.len() < LONGEST_WORD && is_foreign(text) => {
                return Err(source.unknown_word(text));
            }
            (Kind::Letters, _) => {
                check_length((ways.len() + text.len()) as u64)?;
                for letter in text.chars() {
                    let cause = || format!("'{letter}' in {} is none of U, D, L, R", quoted(text));
                    let way = Direction::from_letter(letter);
                    ways.push(way.ok_or_else(|| source.syntax(text, &cause()))?);
                }
            }
            (Kind::Number, None) => tiles.push(source.number(text)?),
            (Kind::Number | Kind::Times, Some(way)) if is_count => {
                ways.extend(std::iter::repeat_n(way, source.count(text)?.min(longest_run) - 1));
                check_memory(ways.len() as u64, budget)?;
            }
            (Kind::Number, _) => {
                let cause = "a number stands among directions: a count follows its letter, as in \
                             R3, and a tile comes before it, as in 3R";
                return Err(source.syntax(text, cause));
            }
            _ => return Err(source.syntax(text, &format!("{} has no place here", quoted(text)))),
        }
        check_length(tiles.len().max(ways.len()) as u64)?;
        let is_paired = (ways.len()..=ways.len() + 1).contains(&tiles.len());
        if !tiles.is_empty() && !ways.is_empty() && !is_paired {
            return Err(unpaired(source, text));
        }
    }
    match (written.tiles.len(), written.ways.len()) {
        (tiles @ 1.., ways @ 1..) if tiles != ways => Err(unpaired(source, "")),
        _ => Ok(written),
    }
}

fn unpaired(source: &Source, part: &str) -> Error {
    source.error(ErrorKind::Ambiguous, part, "give every tile one direction, as in 5U 8L, or none")
}

/// Whether `→` stands between the moves, as in `U → L` and `5 → 8`, and is none itself.
fn arrows_join(source: &Source) -> bool {
    if !source.text.contains(['→', '➡']) {
        return false;
    }
    let (mut has_letters, mut last) = (false, Kind::Break);
    for token in source.tokens().map_while(Result::ok).filter(|token| token.kind != Kind::Break) {
        last = token.kind;
        match last {
            Kind::Arrow(way) if way != Direction::Right => return false,
            Kind::Letters | Kind::Word(Word::Direction(_)) => has_letters = true,
            _ => {}
        }
    }
    has_letters || (last == Kind::Number && source.tokens().map_while(Result::ok).any(is_tile))
}

/// A number that is no count of the arrow before it.
fn is_tile(token: Token) -> bool {
    token.kind == Kind::Number && !token.before.ends_with(is_content)
}

fn play(
    puzzle: &Puzzle,
    tiles: &[u32],
    ways: &[Direction],
    of_blank: bool,
    budget: &Budget,
) -> Result<Replay> {
    let (mut board, mut played) = (puzzle.clone(), Played::new(budget));
    let (mut lengths, mut last, mut illegal) = (Lengths::default(), None, None);
    for index in 0..tiles.len().max(ways.len()) {
        let (tile, way) = (tiles.get(index).copied(), ways.get(index).copied());
        let (direction, count) = match run(&board, tile, way, of_blank) {
            Ok(run) => run,
            Err(why) => {
                illegal = Some((index as u64, why));
                break;
            }
        };
        let pushed = (0..count).filter_map(|_| {
            let step = board.step(direction)?;
            Some(Move::of_step(puzzle, step, board.slide(direction)?))
        });
        let pushed = pushed.last().unwrap_or(Move::Tile(0));
        let turns = last.replace(direction) != Some(direction);
        lengths.single += count as u64;
        lengths.multi += u64::from(turns);
        check_length(lengths.single)?;
        if turns || puzzle.metric() == Metric::Single {
            played.push(pushed, 1)?;
        } else {
            played.extend_last(pushed);
        }
    }
    let mover = if of_blank { MovesAs::Blank } else { MovesAs::Tile };
    let moves_as =
        if ways.is_empty() { tiles.first().map(|_| MovesAs::Tiles) } else { Some(mover) };
    Ok(Replay { lengths: Some(lengths), moves_as, ..Replay::new(board, played, illegal) })
}

/// The direction and the number of tiles that a written move pushes, or why it is illegal.
fn run(
    board: &Puzzle,
    tile: Option<u32>,
    written: Option<Direction>,
    of_blank: bool,
) -> Result<(Direction, usize), String> {
    let as_written = |way: Direction| if of_blank { way.opposite() } else { way };
    let name = Direction::word;
    let Some(tile) = tile else {
        let written = written.expect("a move has a tile or a direction");
        let (way, side) = (written.word(), SIDES[written as usize]);
        return match as_written(written).source(board.size(), board.blank()) {
            Some(cell) if board.tiles()[cell] == Puzzle::WALL => {
                Err("a wall is in the way".to_owned())
            }
            Some(_) => Ok((as_written(written), 1)),
            None if of_blank => Err(format!("the blank is at the edge and cannot go {way}")),
            None => Err(format!("no tile stands {side} the blank, so none can go {way}")),
        };
    };
    let (direction, count) = run_of(board, tile).map_err(|error| error.cause().to_owned())?;
    match written.filter(|&written| written != as_written(direction)).map(name) {
        _ if count > 1 && board.metric() == Metric::Single => Err(format!(
            "tile {tile} is not beside the blank (the multi metric lets it push a run)"
        )),
        Some(way) if of_blank => {
            Err(format!("the blank does not reach tile {tile} by going {way}"))
        }
        Some(way) => Err(format!("tile {tile} can go {}, but not {way}", name(direction))),
        None => Ok((direction, count)),
    }
}
