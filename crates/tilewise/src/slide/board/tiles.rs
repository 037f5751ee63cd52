//! The checks that a slide board has the right tiles, and that its goal agrees.

use std::collections::HashMap;

use super::Goal;
use super::codes::label;
pub(crate) use super::codes::{ANY, FIRST_NAME, WALL};
use crate::base::{Error, ErrorKind, Remedy, Result, Size, limits};

/// What sets a board apart from one of the tiles from 1 up, one blank, and a whole goal.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct General {
    /// Sorted.
    pub(super) names: Vec<String>,
    pub(super) has_alike: bool,
    pub(super) has_walls: bool,
}

impl General {
    /// Checks a board against its goal, and gives the goal its walls where it leaves them open.
    pub(super) fn new(
        size: Size,
        tiles: &[u32],
        names: Vec<String>,
        goal: &mut Goal,
    ) -> Result<Self> {
        let faulty = |cause: String| Err(Error::of(ErrorKind::Tiles, cause));
        check_size(size, tiles)?;
        if size.rows.max(size.columns) > limits::GENERAL_SLIDE_SIDE {
            let most = limits::GENERAL_SLIDE_SIDE;
            let cause = format!("a {size} board of this kind is over the limit of {most} a side");
            return Err(Error::of(ErrorKind::Limit, cause));
        }
        let mut counts = HashMap::<u32, usize>::new();
        tiles.iter().for_each(|&tile| *counts.entry(tile).or_default() += 1);
        let is_known = |code: u32| code == WALL || code < FIRST_NAME + names.len() as u32;
        if let Some(&stray) = tiles.iter().find(|&&tile| !is_known(tile)) {
            return faulty(format!("{} cannot stand on a board", label(stray, &names)));
        } else if !counts.contains_key(&0) {
            return faulty("the board has no blank: write 0 or _ for it".to_owned());
        }
        let has_walls = counts.remove(&WALL).is_some();
        let has_alike = counts.iter().any(|(&tile, &count)| tile != 0 && count > 1);
        match goal {
            Goal::Board(goal) => {
                check_size(size, goal).map_err(in_goal)?;
                check_walls(size, tiles, goal)?;
                check_counts(&counts, goal, &names)?;
            }
            _ if !names.is_empty() => {
                let remedy = Remedy::give("goal").purpose("as a board");
                let cause = "tiles that have names have no usual order";
                return Err(Error::of(ErrorKind::Tiles, cause).with_remedy(remedy));
            }
            _ => {
                let open = Vec::from_iter(tiles.iter().copied().filter(|&tile| tile != WALL));
                let remedy = Remedy::give("goal").purpose("as a board, if the tiles are right");
                check_numbers(size, &open).map_err(|error| error.with_remedy(remedy))?;
            }
        }
        Ok(Self { names, has_alike, has_walls })
    }
}

fn check_walls(size: Size, tiles: &[u32], goal: &mut [u32]) -> Result<()> {
    for (cell, (&tile, wanted)) in tiles.iter().zip(goal).enumerate() {
        if (tile, *wanted) == (WALL, ANY) {
            *wanted = WALL;
        } else if (tile == WALL) != (*wanted == WALL) {
            let (row, column) = size.locate(cell);
            let [has, lacks] = if tile == WALL { ["board", "goal"] } else { ["goal", "board"] };
            let (row, column) = (row + 1, column + 1);
            let cause = format!(
                "the {has} has a wall at row {row}, column {column}, but the {lacks} has none"
            );
            return Err(Error::of(ErrorKind::Tiles, cause));
        }
    }
    Ok(())
}

/// Refuses a goal that has more of a tile than the board's `counts`.
fn check_counts(counts: &HashMap<u32, usize>, goal: &[u32], names: &[String]) -> Result<()> {
    let mut wanted = HashMap::<u32, usize>::new();
    let placed = || goal.iter().copied().filter(|&tile| tile != WALL && tile != ANY);
    placed().for_each(|tile| *wanted.entry(tile).or_default() += 1);
    let has = |tile| counts.get(&tile).copied().unwrap_or(0);
    let Some(lacking) = placed().find(|&tile| wanted[&tile] > has(tile)) else { return Ok(()) };
    let name = if lacking == 0 { "the blank".to_owned() } else { label(lacking, names) };
    let times = |count| match count {
        0 => "lacks it".to_owned(),
        1 => "has it once".to_owned(),
        2 => "has it twice".to_owned(),
        _ => format!("has it {count} times"),
    };
    let (goal, board) = (times(wanted[&lacking]).replace("it", &name), times(has(lacking)));
    Err(Error::of(ErrorKind::Tiles, format!("the goal {goal}, but the board {board}")))
}

pub(super) fn in_goal(error: Error) -> Error {
    error.reworded(|cause| format!("in the goal, {cause}"))
}

fn check_size(size: Size, tiles: &[u32]) -> Result<()> {
    size.check(limits::SLIDE_CELLS)?;
    if tiles.len() != size.cells() {
        let (cells, given) = (size.cells(), tiles.len());
        let cause = format!("a {size} board has {cells} cells, not {given}");
        return Err(Error::of(ErrorKind::Shape, cause));
    }
    Ok(())
}

/// Returns the blank's cell, if every number from 0 up appears once.
pub(super) fn check_tiles(size: Size, tiles: &[u32]) -> Result<usize> {
    check_size(size, tiles)?;
    check_numbers(size, tiles)
}

fn check_numbers(size: Size, tiles: &[u32]) -> Result<usize> {
    let mut counts = vec![0_u32; tiles.len()];
    for &tile in tiles {
        if let Some(count) = counts.get_mut(tile as usize) {
            *count += 1;
        }
    }
    let Some(missing) = counts.iter().position(|&count| count == 0) else {
        return Ok(tiles.iter().position(|&tile| tile == 0).unwrap_or_default());
    };
    let stray = tiles[misplaced_tile(tiles).unwrap_or_default()];
    let fault = match (stray, counts.get(stray as usize)) {
        (_, None) if tiles.len() < size.cells() => {
            format!("{stray} is too large beside these walls")
        }
        (_, None) => format!("{stray} is not a tile of a {size} board"),
        (0, Some(2)) => "there are two blanks".to_owned(),
        (0, Some(count)) => format!("there are {count} blanks"),
        (_, Some(2)) => format!("{stray} appears twice"),
        (_, Some(count)) => format!("{stray} appears {count} times"),
    };
    let missing = if missing == 0 { "the blank".to_owned() } else { missing.to_string() };
    Err(Error::of(ErrorKind::Tiles, format!("{fault}, and {missing} is missing")))
}

/// The first cell whose tile is too large or has been seen before: the place of the error that
/// [`Puzzle::new`](super::Puzzle::new) gives.
pub(crate) fn misplaced_tile(tiles: &[u32]) -> Option<usize> {
    let mut seen = vec![false; tiles.len()];
    let mut is_stray =
        |tile: u32| seen.get_mut(tile as usize).is_none_or(|s| std::mem::replace(s, true));
    tiles.iter().position(|&tile| is_stray(tile))
}
