//! Fills one side of a rectangle.
//!
//! A tile advances when the blank comes round to the cell ahead of it. The blank keeps to the ring
//! of eight cells about the tile; walls and placed tiles cut that ring in one place at most, so
//! there is always a way round. The exception is the end of the side, a dead end, so the last two
//! tiles go in together (see [`corner`]).

use super::Side;
use super::board::Board;
use super::corner::{self, Spot};

/// Clockwise about a tile, from the cell nearer the side.
const RING: [Spot; 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

/// The index in `RING` of each cell of the three by three about a tile.
const RING_INDEX: [[u32; 3]; 3] = [[7, 0, 1], [6, 0, 2], [5, 4, 3]];

pub(super) struct Line<'a> {
    board: &'a mut Board,
    side: Side,
    blank: Spot,
    /// How many cells of the side the blank must keep out of.
    placed: isize,
}

impl<'a> Line<'a> {
    pub(super) fn new(board: &'a mut Board, side: Side) -> Self {
        let mut line = Self { board, side, blank: (0, 0), placed: 0 };
        line.blank = line.spot(line.board.position.blank);
        line
    }

    pub(super) fn fill(mut self) {
        let last = self.side.length as isize - 1;
        for along in 0..last - 1 {
            self.carry(self.home(along), (0, along));
            self.placed += 1;
        }
        let homes = [self.home(last - 1), self.home(last)];
        if homes.iter().all(|&home| self.board.position.homes[home] as usize == home) {
            return;
        }
        let in_corner = |(depth, along): Spot| depth < 3 && along >= last - 1;
        if !(homes.iter().all(|&home| in_corner(self.find(home))) && in_corner(self.blank)) {
            self.carry(homes[1], (0, last - 1));
            self.placed += 1;
            let (depth, along) = self.find(homes[0]);
            self.carry(homes[0], (depth.min(2), along.max(last - 1)));
            if !in_corner(self.blank) {
                let tile = self.find(homes[0]);
                self.approach(tile);
                let inside =
                    ring_mask(|(down, across)| in_corner((tile.0 + down, tile.1 + across)));
                self.circle(tile, inside);
            }
        }
        let spots = [self.find(homes[0]), self.find(homes[1]), self.blank];
        for step in corner::steps(spots.map(|(depth, along)| (depth, along - (last - 1)))) {
            self.step(step);
        }
    }

    /// Brings the tile whose home is `home` to `target`, by whichever steps the blank is nearest.
    fn carry(&mut self, home: usize, target: Spot) {
        let mut tile = self.find(home);
        if tile != target {
            self.approach(tile);
        }
        while tile != target {
            let (nearer, onward, back) = (target.0 < tile.0, target.1 > tile.1, target.1 < tile.1);
            self.circle(tile, u8::from(nearer) | u8::from(onward) << 2 | u8::from(back) << 6);
            let ahead = self.blank;
            self.step((tile.0 - ahead.0, tile.1 - ahead.1));
            tile = ahead;
        }
    }

    /// Takes the blank to the ring about `tile`.
    fn approach(&mut self, tile: Spot) {
        if self.blank.0 == 0 && tile.1 < self.placed && self.blank.1 > tile.1 + 1 {
            self.step((1, 0));
        }
        while self.blank.1.abs_diff(tile.1) > 1 {
            self.step((0, (tile.1 - self.blank.1).signum()));
        }
        while self.blank.0.abs_diff(tile.0) > 1 {
            self.step(((tile.0 - self.blank.0).signum(), 0));
        }
    }

    /// Takes the blank round `tile` to the nearest free cell among `wanted`, a bit for each of `RING`.
    #[inline]
    fn circle(&mut self, tile: Spot, wanted: u8) {
        let (depth, length) = (self.side.depth as isize, self.side.length as isize);
        let in_the_open = (2..depth - 1).contains(&tile.0) && (1..length - 1).contains(&tile.1);
        let free = match in_the_open {
            true => u8::MAX,
            false => ring_mask(|(down, across)| self.is_free((tile.0 + down, tile.1 + across))),
        };
        let (down, across) = (self.blank.0 - tile.0, self.blank.1 - tile.1);
        let mut index = RING_INDEX[(down + 1) as usize][(across + 1) as usize];
        let (free, wanted) = (free.rotate_right(index), (wanted & free).rotate_right(index));
        let (forwards, backwards) = (wanted.trailing_zeros(), wanted.leading_zeros() + 1);
        let go_forwards = forwards < free.trailing_ones()
            && (forwards <= backwards || backwards > free.leading_ones());
        let (count, turn) = if go_forwards { (forwards, 1) } else { (backwards, 7) };
        for _ in 0..count {
            let from = RING[index as usize];
            index = (index + turn) % 8;
            let to = RING[index as usize];
            self.step((to.0 - from.0, to.1 - from.1));
        }
    }

    fn is_free(&self, (depth, along): Spot) -> bool {
        let first = if depth == 0 { self.placed } else { 0 };
        (0..self.side.depth as isize).contains(&depth)
            && (first..self.side.length as isize).contains(&along)
    }

    #[inline]
    fn step(&mut self, (down, across): Spot) {
        let axis = if down != 0 { self.side.inward } else { self.side.along };
        self.board.slide(if down + across > 0 { axis } else { axis.opposite() });
        self.blank = (self.blank.0 + down, self.blank.1 + across);
    }

    fn find(&self, home: usize) -> Spot {
        self.spot(self.board.cells[home] as usize)
    }

    fn spot(&self, cell: usize) -> Spot {
        let size = self.board.position.size;
        let (cell, origin) = (size.locate(cell), size.locate(self.side.origin));
        let (down, across) =
            (cell.0.abs_diff(origin.0) as isize, cell.1.abs_diff(origin.1) as isize);
        if self.side.inward.is_vertical() { (down, across) } else { (across, down) }
    }

    fn home(&self, along: isize) -> usize {
        self.side.cell(self.board.position.size, along as usize)
    }
}

fn ring_mask(holds: impl Fn(Spot) -> bool) -> u8 {
    RING.iter().rev().fold(0, |mask, &offset| mask << 1 | u8::from(holds(offset)))
}
