//! The states of a board of colours, and the moves between them.
//!
//! A state lists the cells of the pieces, colour by colour and blanks first. The cells of a colour
//! are in rising order, so alike tiles make one state. Free tiles fill the rest, and are not listed.

use std::ops::Range;

use super::colours::Colours;
use crate::slide::all::Run;
use crate::slide::tiles::WALL;
use crate::slide::{Direction, Metric, Step};

/// Cells are numbered in a byte, passing over walls.
pub(super) const MOST_CELLS: usize = NOWHERE as usize;
/// Beyond an edge or in a wall, and what fills a state up.
pub(super) const NOWHERE: u8 = u8::MAX;

/// The pieces of one colour.
#[derive(Clone)]
pub(super) struct Group {
    /// Their places in a state.
    pub(super) pieces: Range<usize>,
    pub(super) homes: Vec<u8>,
}

/// A move: so many tiles go one way, the first of them into `blank`.
#[derive(Clone, Copy)]
pub(super) struct Push {
    blank: u8,
    way: Direction,
    tiles: u8,
    /// Whether a listed tile moves.
    pub(super) is_listed: bool,
}

#[derive(Clone)]
pub(super) struct Space {
    pub(super) metric: Metric,
    pub(super) parity: Option<u64>,
    pub(super) is_mostly_open: bool,
    /// The most tiles that one move takes.
    pub(super) longest_run: usize,
    /// Each cell's number on the board.
    pub(super) cells: Vec<usize>,
    /// For each cell and direction, where a tile would come from.
    pub(super) sources: Vec<[u8; 4]>,
    /// The cells that the goal leaves open.
    open: Vec<u8>,
    /// The first is the blanks. A pattern may leave that one empty, and then needs no blank to move.
    pub(super) groups: Vec<Group>,
    /// For each piece, the places of its group.
    ranges: Vec<Range<usize>>,
    pub(super) start: Vec<u8>,
}

impl Space {
    /// `None` if the board is too large.
    pub(super) fn new(colours: &Colours) -> Option<Self> {
        let (size, metric) = (colours.size, colours.metric);
        let is_open = |&cell: &usize| colours.goal[cell] != WALL;
        let cells = Vec::from_iter((0..size.cells()).filter(is_open).take(MOST_CELLS + 1));
        (cells.len() <= MOST_CELLS).then_some(())?;
        let number = |cell: usize| cells.binary_search(&cell).map_or(NOWHERE, |at| at as u8);
        let numbers = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| number(cell)));
        let sources =
            |&cell| Direction::ALL.map(|way| way.source(size, cell).map_or(NOWHERE, number));
        let mut space = Self {
            metric,
            parity: colours.parity(),
            is_mostly_open: colours.is_mostly_open(),
            longest_run: if metric == Metric::Multi { size.rows.max(size.columns) - 1 } else { 1 },
            sources: cells.iter().map(sources).collect(),
            open: numbers(&colours.free.homes),
            cells: cells.clone(),
            groups: Vec::new(),
            ranges: Vec::new(),
            start: Vec::new(),
        };
        colours.all.iter().for_each(|it| space.add(&numbers(&it.cells), numbers(&it.homes)));
        Some(space)
    }

    fn add(&mut self, cells: &[u8], homes: Vec<u8>) {
        let pieces = self.start.len()..self.start.len() + cells.len();
        self.start.extend(cells);
        self.ranges.extend(cells.iter().map(|_| pieces.clone()));
        self.groups.push(Group { pieces, homes });
    }

    /// The space in which only these groups are listed, in rising order.
    pub(super) fn pattern(&self, groups: &[usize]) -> Self {
        let (ranges, start) = (Vec::new(), Vec::new());
        let mut pattern = Self { groups: Vec::new(), ranges, start, ..self.clone() };
        if groups[0] != 0 {
            pattern.add(&[], Vec::new());
        }
        for Group { pieces, homes } in groups.iter().map(|&group| &self.groups[group]) {
            pattern.add(&self.start[pieces.clone()], homes.clone());
        }
        pattern
    }

    pub(super) fn first_state<const N: usize>(&self) -> [u8; N] {
        std::array::from_fn(|piece| self.start.get(piece).copied().unwrap_or(NOWHERE))
    }

    /// The ways to place the pieces of a group, were they alone.
    pub(super) fn placements(&self, group: usize) -> f64 {
        binomial(self.cells.len(), self.groups[group].pieces.len())
    }

    /// The number of states, solvable or not.
    pub(super) fn states(&self) -> f64 {
        let ways =
            |Group { pieces, .. }: &Group| binomial(self.cells.len() - pieces.start, pieces.len());
        self.groups.iter().map(ways).product()
    }

    pub(super) fn is_goal(&self, state: &[u8]) -> bool {
        let is_home = |Group { pieces, homes }: &Group| {
            homes.iter().all(|home| state[pieces.clone()].contains(home))
        };
        self.groups.iter().all(is_home)
    }

    /// Calls `visit` with every state that is at the goal.
    pub(super) fn goals<const N: usize>(&self, mut visit: impl FnMut(&[u8; N])) {
        let (mut state, mut surplus) = ([NOWHERE; N], Vec::new());
        for Group { pieces, homes } in &self.groups {
            state[pieces.clone()][..homes.len()].copy_from_slice(homes);
            surplus.extend(pieces.clone().skip(homes.len()));
        }
        self.place(&surplus, 0, &mut state, &mut |state| {
            let mut state = *state;
            self.groups.iter().for_each(|group| state[group.pieces.clone()].sort_unstable());
            visit(&state);
        });
    }

    /// Puts `pieces` on the open cells in every way, the first of them on none before the `first`.
    fn place<const N: usize>(
        &self,
        pieces: &[usize],
        first: usize,
        state: &mut [u8; N],
        visit: &mut dyn FnMut(&[u8; N]),
    ) {
        let &[piece, ref rest @ ..] = pieces else { return visit(state) };
        let alike = rest.iter().take_while(|next| self.ranges[piece].contains(next)).count();
        for (at, &cell) in self.open[..self.open.len() - alike].iter().enumerate().skip(first) {
            if !state.contains(&cell) {
                state[piece] = cell;
                self.place(rest, if alike > 0 { at + 1 } else { 0 }, state, visit);
                state[piece] = NOWHERE;
            }
        }
    }

    /// Calls `visit` with each state that is one move away.
    #[inline(always)]
    pub(super) fn moves<const N: usize>(
        &self,
        state: &[u8; N],
        mut visit: impl FnMut(&[u8; N], Push),
    ) {
        let blanks = self.groups[0].pieces.end;
        // With no blanks listed, the tiles move as blanks do, and nothing takes their place.
        let movers = if blanks == 0 { self.start.len() } else { blanks };
        for mover in 0..movers {
            for way in Direction::ALL {
                let (mut next, mut cell) = (*state, state[mover]);
                let mut push = Push { blank: cell, way, tiles: 0, is_listed: blanks == 0 };
                while usize::from(push.tiles) < self.longest_run {
                    let from = self.sources[usize::from(cell)][way as usize];
                    match find(&next, from) {
                        _ if from == NOWHERE => break,
                        Some(piece) if piece < movers => break,
                        Some(piece) => {
                            self.shift(&mut next, piece, cell);
                            push.is_listed = true;
                        }
                        None => {}
                    }
                    self.shift(&mut next, mover, from);
                    (cell, push.tiles) = (from, push.tiles + 1);
                    visit(&next, push);
                }
            }
        }
    }

    /// Moves a piece, and keeps its group in order.
    #[inline(always)]
    fn shift(&self, state: &mut [u8], mut piece: usize, to: u8) {
        let Range { start, end } = self.ranges[piece];
        while piece + 1 < end && state[piece + 1] < to {
            (state[piece], piece) = (state[piece + 1], piece + 1);
        }
        while piece > start && state[piece - 1] > to {
            (state[piece], piece) = (state[piece - 1], piece - 1);
        }
        state[piece] = to;
    }

    /// A move as the board has it.
    pub(super) fn run(&self, Push { blank, way, tiles, .. }: Push) -> Run {
        Run { blank: self.cells[usize::from(blank)], way, tiles: tiles.into() }
    }

    /// The steps on the board that lead from one state to the next.
    pub(super) fn steps<const N: usize>(&self, from: &[u8; N], to: &[u8; N]) -> Vec<Step> {
        let mut steps = Vec::new();
        self.moves(from, |next, Push { mut blank, way, tiles, .. }| {
            for _ in 0..if next == to && steps.is_empty() { tiles } else { 0 } {
                let from = self.sources[usize::from(blank)][way as usize];
                steps.push(Step::new(self.cells[from as usize], self.cells[blank as usize], way));
                blank = from;
            }
        });
        steps
    }
}

/// The piece in `cell`. Looks at eight at a time.
#[inline(always)]
fn find<const N: usize>(state: &[u8; N], cell: u8) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    state.as_chunks().0.iter().enumerate().find_map(|(at, &word)| {
        let word = u64::from_le_bytes(word) ^ (ONES * u64::from(cell));
        let zeros = word.wrapping_sub(ONES) & !word & ONES << 7;
        (zeros != 0).then(|| 8 * at + zeros.trailing_zeros() as usize / 8)
    })
}

/// Exact while it is below 2^44.
pub(super) fn binomial(all: usize, chosen: usize) -> f64 {
    let Some(others) = all.checked_sub(chosen) else { return 0.0 };
    (1..=chosen.min(others)).fold(1.0, |ways, nth| ways * (all + 1 - nth) as f64 / nth as f64)
}
