//! Beam search: of all positions one move on, keep only those that look best.
//!
//! No position is stored. The kept ones are the leaves of a tree of moves, and one board is taken
//! on a tour of that tree, down each branch and back. Leaves are close kin, so the tour has only a
//! few moves a leaf, however large the board is. Where a leaf is dropped, the moves to it and back
//! become adjacent and cancel; and when the tour's first move is undone only by its last, all
//! leaves agree on that move, and it is made for good.

use super::field::Field;
use crate::run::budget::Budget;
use crate::slide::construct::append;
use crate::slide::{Direction, Metric};

/// The most tiles that one multi-tile move is tried with.
const LONGEST_RUN: u8 = 24;
/// Leaves between looks at the clock.
const CLOCK_INTERVAL: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    hash: u64,
    /// The model's opinion, relative to the other leaves.
    pub(super) score: i32,
    /// The distances from home of the tiles that the [`Aim`] counts.
    pub(super) owed: i32,
    /// How far into the tour the leaf is; until it is kept, how far its parent is.
    stop: u32,
    /// The last move, and how many tiles it took.
    direction: Direction,
    run: u8,
}

/// What a search wants beyond a good score.
pub(super) trait Aim {
    /// Whether the tile with this home is counted in [`Leaf::owed`].
    fn counts(&self, home: usize) -> bool;

    /// What a leaf owes for tiles that have come to be counted since the last level.
    fn newly_owed(&self, _field: &Field) -> i32 {
        0
    }

    /// What to add to the score of a position that owes `owed`, once the blank has gone to `from`.
    /// `None` rules it out.
    fn penalty(&self, field: &Field, from: usize, owed: i32) -> Option<i32>;
}

pub(super) struct Beam<'a> {
    /// At the root of the tree, between levels.
    field: Field<'a>,
    /// The moves from the start to the root.
    trunk: Vec<Direction>,
    tour: Vec<Direction>,
    spare_tour: Vec<Direction>,
    leaves: Vec<Leaf>,
    children: Vec<Leaf>,
    /// Score and penalty, for each child.
    ranks: Vec<i32>,
    spare_ranks: Vec<i32>,
    /// Hashes of positions met lately; a newer one takes an older one's place.
    seen: Vec<u32>,
    best: usize,
    lead: usize,
    /// Varies the hashes, and by them the ranks a little, so that two searches differ.
    salt: u64,
}

impl<'a> Beam<'a> {
    /// The most memory that a leaf takes, with its children.
    pub(super) fn bytes_per_leaf(metric: Metric, longest_side: usize) -> u64 {
        let (children, tour) = match metric {
            Metric::Single => (3, 16),
            Metric::Multi => (longest_side.min(2 * usize::from(LONGEST_RUN)), 64),
        };
        // Vectors may have grown to twice what they hold.
        2 * (size_of::<Leaf>() + children * (size_of::<Leaf>() + 8) + 2 * tour + 8 * 4) as u64
    }

    /// Starts from a position that owes `owed`, for levels about `width` wide.
    pub(super) fn new(field: Field<'a>, owed: i32, width: usize, salt: u64) -> Self {
        let mut beam = Self {
            field,
            trunk: Vec::new(),
            tour: Vec::new(),
            spare_tour: Vec::new(),
            leaves: Vec::new(),
            children: Vec::new(),
            ranks: Vec::new(),
            spare_ranks: Vec::new(),
            seen: vec![0; (8 * width).next_power_of_two().max(1 << 11)],
            best: 0,
            lead: 0,
            salt,
        };
        beam.replant(owed);
        beam
    }

    /// Leaves only the root, and forgets where the search has been.
    fn replant(&mut self, owed: i32) {
        self.salt = self.salt.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let root =
            Leaf { hash: self.salt, score: 0, owed, stop: 0, direction: Direction::Up, run: 0 };
        self.leaves.clear();
        self.leaves.push(root);
        self.tour.clear();
        self.best = 0;
    }

    pub(super) fn leaves(&self) -> &[Leaf] {
        &self.leaves
    }

    pub(super) fn best(&self) -> Leaf {
        self.leaves[self.best]
    }

    /// Where the blank was in the best leaf of the level before.
    pub(super) fn lead(&self) -> usize {
        self.lead
    }

    /// Looks at the position of a leaf.
    pub(super) fn visit<T>(&mut self, leaf: Leaf, look: impl FnOnce(&Field) -> T) -> T {
        let branch = self.branch(leaf);
        branch.iter().for_each(|&direction| self.field.slide(direction));
        let sight = look(&self.field);
        branch.iter().rev().for_each(|&direction| self.field.slide(direction.opposite()));
        sight
    }

    /// Goes on from `leaf` alone, and returns the moves to it that were not returned before.
    pub(super) fn settle(&mut self, leaf: Leaf) -> Vec<Direction> {
        for direction in self.branch(leaf) {
            self.field.slide(direction);
            append(&mut self.trunk, direction);
        }
        self.replant(leaf.owed);
        std::mem::take(&mut self.trunk)
    }

    /// Just after [`settle`](Self::settle), makes moves found elsewhere, after which nothing is owed.
    pub(super) fn skip(&mut self, moves: &[Direction]) {
        moves.iter().for_each(|&direction| self.field.slide(direction));
        self.replant(0);
    }

    fn branch(&self, leaf: Leaf) -> Vec<Direction> {
        let mut branch = Vec::with_capacity(64);
        self.tour[..leaf.stop as usize]
            .iter()
            .for_each(|&direction| append(&mut branch, direction));
        branch
    }

    /// Goes one move deeper. Returns false, and keeps the leaves, if time is up or no move is left.
    pub(super) fn advance(&mut self, aim: &impl Aim, width: usize, budget: &Budget) -> bool {
        let in_time = match self.field.model.metric {
            Metric::Single => self.expand::<1>(aim, budget),
            Metric::Multi => self.expand::<LONGEST_RUN>(aim, budget),
        };
        if !in_time || !self.select(width) {
            return false;
        }
        self.regrow();
        true
    }

    #[inline(never)]
    fn expand<const RUN: u8>(&mut self, aim: &impl Aim, budget: &Budget) -> bool {
        let Self { field, tour, leaves, children, ranks, .. } = self;
        children.clear();
        ranks.clear();
        let (mut toured, mut in_time) = (0, true);
        let least_score = leaves[self.best].score;
        for (index, leaf) in leaves.iter().enumerate() {
            if index % CLOCK_INTERVAL == CLOCK_INTERVAL - 1 && budget.expired() {
                in_time = false;
                break;
            }
            tour[toured..leaf.stop as usize].iter().for_each(|&direction| field.slide(direction));
            toured = leaf.stop as usize;
            if index == self.best {
                self.lead = field.blank();
            }
            let owed = leaf.owed + aim.newly_owed(field);
            let parent = Leaf { score: leaf.score - least_score, owed, ..*leaf };
            // Written out, so that each direction gets code of its own.
            push_children::<RUN>(field, aim, parent, Direction::Up, children, ranks);
            push_children::<RUN>(field, aim, parent, Direction::Down, children, ranks);
            push_children::<RUN>(field, aim, parent, Direction::Left, children, ranks);
            push_children::<RUN>(field, aim, parent, Direction::Right, children, ranks);
        }
        tour[toured..].iter().for_each(|&direction| field.slide(direction));
        in_time
    }

    /// Makes the best `width` new children the leaves, in the same order, if there are any.
    #[inline(never)]
    fn select(&mut self, width: usize) -> bool {
        let shift = 64 - self.seen.len().ilog2();
        for (child, rank) in self.children.iter().zip(&mut self.ranks) {
            let slot = &mut self.seen[(child.hash >> shift) as usize];
            let check = (child.hash >> 8) as u32;
            let jitter = (check >> 8) as i32 & JITTER;
            *rank = if std::mem::replace(slot, check) == check { i32::MAX } else { *rank + jitter };
        }
        let Some(least) = self.ranks.iter().copied().min().filter(|&rank| rank < i32::MAX) else {
            return false;
        };
        let mut cut = i32::MAX - 1;
        if self.ranks.len() > width {
            // A sample finds the cut of a wide beam well enough.
            let step = (width / 2048) | 1;
            self.spare_ranks.clear();
            self.spare_ranks.extend(self.ranks.iter().step_by(step));
            cut = cut.min(*self.spare_ranks.select_nth_unstable((width - 1) / step).1);
        }
        let mut kept = 0;
        for (index, &rank) in self.ranks.iter().enumerate() {
            self.children[kept] = self.children[index];
            if rank == least {
                self.best = kept;
            }
            kept += usize::from(rank <= cut);
        }
        self.leaves.clear();
        self.leaves.extend_from_slice(&self.children[..kept]);
        true
    }

    /// Rewrites the tour for the new leaves, and moves the root down as far as they agree.
    #[inline(never)]
    fn regrow(&mut self) {
        let old = std::mem::take(&mut self.tour);
        let runs: usize = self.leaves.iter().map(|leaf| usize::from(leaf.run)).sum();
        let mut tour = TourWriter::new(std::mem::take(&mut self.spare_tour), old.len() + 2 * runs);
        let mut copied = 0;
        for leaf in &mut self.leaves {
            old[copied..leaf.stop as usize].iter().for_each(|&direction| tour.append(direction));
            copied = leaf.stop as usize;
            (0..leaf.run).for_each(|_| tour.append(leaf.direction));
            leaf.stop = tour.stop() as u32;
            (0..leaf.run).for_each(|_| tour.append(leaf.direction.opposite()));
        }
        old[copied..].iter().for_each(|&direction| tour.append(direction));
        (self.tour, self.spare_tour) = (tour.finish(), old);

        let (first, last) = (self.leaves[0].stop, self.leaves[self.leaves.len() - 1].stop);
        let (out, back) = (&self.tour[..first as usize], &self.tour[last as usize..]);
        let agreed =
            out.iter().zip(back.iter().rev()).take_while(|(a, b)| a.opposite() == **b).count();
        if agreed > 0 {
            self.tour.truncate(self.tour.len() - agreed);
            for direction in self.tour.drain(..agreed) {
                self.field.slide(direction);
                append(&mut self.trunk, direction);
            }
            self.leaves.iter_mut().for_each(|leaf| leaf.stop -= agreed as u32);
        }
    }
}

/// Ranks are blurred by up to this much, a small part of what one move is worth.
const JITTER: i32 = 15;

/// Adds the children of the leaf where `field` stands that go in `direction`.
#[inline(always)]
fn push_children<const RUN: u8>(
    field: &mut Field,
    aim: &impl Aim,
    parent: Leaf,
    direction: Direction,
    children: &mut Vec<Leaf>,
    ranks: &mut Vec<i32>,
) {
    let wasted =
        direction == parent.direction.opposite() || RUN > 1 && direction == parent.direction;
    if wasted && parent.run > 0 {
        return;
    }
    let mut child = Leaf { direction, run: 0, ..parent };
    let mut made = 0;
    while let Some(from) = field.source(direction) {
        let change = field.change(direction, from);
        child.hash = child.hash.wrapping_add(change.hash);
        child.score += change.score;
        child.owed += if aim.counts(change.home) { change.distance } else { 0 };
        child.run += 1;
        if let Some(penalty) = aim.penalty(field, from, child.owed) {
            children.push(child);
            ranks.push(child.score + penalty);
        }
        if child.run == RUN {
            break;
        }
        field.slide(direction);
        made += 1;
    }
    (0..made).for_each(|_| field.slide(direction.opposite()));
}

/// Writes a tour in which a move and its undoing cancel, unless a leaf lies between them.
struct TourWriter {
    /// The first entry is spare, so that there is always a last one to compare with.
    moves: Vec<Direction>,
    length: usize,
    last_stop: usize,
}

impl TourWriter {
    fn new(mut moves: Vec<Direction>, most: usize) -> Self {
        moves.resize(most + 2, Direction::Up);
        Self { moves, length: 0, last_stop: 0 }
    }

    /// Has no branch, because whether a move cancels cannot be predicted.
    #[inline(always)]
    fn append(&mut self, direction: Direction) {
        let cancels =
            (self.length > self.last_stop) & (self.moves[self.length] == direction.opposite());
        self.moves[self.length + 1] = direction;
        self.length = self.length + 1 - 2 * usize::from(cancels);
    }

    fn stop(&mut self) -> usize {
        self.last_stop = self.length;
        self.length
    }

    fn finish(mut self) -> Vec<Direction> {
        self.moves.truncate(self.length + 1);
        self.moves.remove(0);
        self.moves
    }
}
