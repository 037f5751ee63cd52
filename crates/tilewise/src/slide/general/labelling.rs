//! Ordinary boards whose solutions solve a board of colours: each piece gets a home of its own.
//!
//! Of several blanks, all but one count as tiles, whose moves then change nothing.

use super::colours::Colours;
use super::matching;
use crate::slide::position::Position;
use crate::slide::{Direction, Puzzle, Step};

/// With more labellings than this, it is cheaper to search the colours.
pub(super) const MOST_LABELLINGS: f64 = 50_000.0;

pub(super) struct Labelling {
    /// A step to make first.
    opening: Option<Step>,
    pub(super) position: Position,
}

impl Labelling {
    /// A solvable labelling with near homes, for a rectangle with no walls that has a solution.
    pub(super) fn near(puzzle: &Puzzle) -> Option<Self> {
        if puzzle.has_walls() || puzzle.size().is_line() {
            return None;
        }
        // Two blanks may both have the wrong parity, but not after one of them has moved.
        [None, puzzle.steps().next()].into_iter().find_map(|opening| {
            let mut board = puzzle.clone();
            opening.and_then(|step| board.make(step));
            Some(Self { opening, position: Self::with_parity(&Colours::new(&board))? })
        })
    }

    /// Near homes that have the right parity. Exchanging the homes of two tiles mends it, and
    /// exchanging a blank's may. If there is one blank and this finds none, there is none.
    pub(super) fn with_parity(colours: &Colours) -> Option<Position> {
        let (size, blanks) = (colours.size, &colours.all[0].cells);
        let mut homes = Vec::from_iter(0..size.cells() as u32);
        // Pairs of cells whose homes may be exchanged.
        let mut pairs = Vec::new();
        let mut send = |cells: &mut [usize], own: &mut [usize]| {
            matching::pair(size, cells, own);
            cells.iter().zip(own).for_each(|(&cell, home)| homes[cell] = *home as u32);
        };
        let mut spare = colours.free.cells.clone();
        for colour in colours.all.iter().rev() {
            let mut cells = colour.cells.clone();
            send(&mut cells, &mut colour.homes.clone());
            pairs.extend(cells.windows(2).map(|pair| [pair[0], pair[1]]));
            spare.extend(&cells[colour.homes.len()..]);
        }
        pairs.extend(spare.windows(2).map(|pair| [pair[0], pair[1]]));
        let mut open = colours.free.homes.clone();
        let mut blank = blanks[0];
        if colours.all[0].surplus() > 0 {
            // Sides are finished from the far side of the blank's home.
            let wanted = (0..size.cells()).filter(|&cell| colours.is_wanted(cell));
            let ends = [wanted.clone().next(), wanted.clone().next_back()];
            let way =
                |at: usize| ends.iter().flatten().map(|&end| size.distance(open[at], end)).min();
            let home = open.remove((0..open.len()).max_by_key(|&at| way(at))?);
            blank = spare.pop()?;
            send(&mut [blank], &mut [home]);
        }
        send(&mut spare, &mut open);

        let way = |cell: usize, to: usize| size.distance(cell, homes[to] as usize);
        let cost = |&[a, b]: &[usize; 2]| way(a, b) + way(b, a);
        let has_blank = |pair: &[usize; 2]| pair.iter().any(|at| blanks.binary_search(at).is_ok());
        let of_tiles = pairs.iter().copied().filter(|pair| !has_blank(pair)).min_by_key(cost);
        let of_blanks = pairs.iter().copied().filter(has_blank).take(2);
        let exchanges = [[0, 0]].into_iter().chain(of_tiles).chain(of_blanks);
        let movers = [blank, blanks[0], blanks[blanks.len() - 1]];
        let mut position = Position { size, homes, blank };
        for ([a, b], blank) in exchanges.flat_map(|pair| movers.map(|blank| (pair, blank))) {
            position.blank = blank;
            position.homes.swap(a, b);
            if position.is_solvable() {
                return Some(position);
            }
            position.homes.swap(a, b);
        }
        None
    }

    /// A solution of the position, as steps on the board.
    pub(super) fn steps(&self, ways: &[Direction]) -> impl Iterator<Item = Step> {
        self.opening.into_iter().chain(Step::of_blank(
            self.position.size,
            self.position.blank,
            ways,
        ))
    }
}

/// Every solvable labelling of a small board with one blank.
pub(super) fn all(colours: &Colours) -> Vec<Position> {
    let everywhere = Vec::from_iter(0..colours.size.cells());
    let named =
        colours.all.iter().flat_map(|it| it.homes.iter().map(|&home| (home, &it.cells[..])));
    let open = colours.free.homes.iter().map(|&home| (home, &everywhere[..]));
    let homes = vec![u32::MAX; everywhere.len()];
    let mut position = Position { size: colours.size, homes, blank: colours.all[0].cells[0] };
    let mut all = Vec::new();
    fill(&Vec::from_iter(named.chain(open)), &mut position, &mut all);
    all
}

/// Gives each of the `homes` in turn to each of its cells that has none yet.
fn fill(homes: &[(usize, &[usize])], position: &mut Position, all: &mut Vec<Position>) {
    let [(home, cells), rest @ ..] = homes else {
        return all.extend(position.is_solvable().then(|| position.clone()));
    };
    for &cell in *cells {
        if position.homes[cell] == u32::MAX {
            position.homes[cell] = *home as u32;
            fill(rest, position, all);
            position.homes[cell] = u32::MAX;
        }
    }
}
