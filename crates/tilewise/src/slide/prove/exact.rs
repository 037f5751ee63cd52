//! Tells which boards lie on a shortest solution, for a search that asks level by level.
//!
//! Each question is one iteration of IDA*. The solution that it finds answers for all the boards
//! along it, and the iterations that fail are, between them, one at the shortest length.

use std::collections::VecDeque;

use super::prover::{Prover, Search};
use super::single::Anchor;
use super::supply::Supply;
use super::{multi, single};
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::slide::position::Position;
use crate::slide::proof::Remainder;
use crate::slide::{Direction, Metric};

/// An iteration at the shortest length has about this many times the nodes of the proof.
const GROWTH: u64 = 3;
/// The search from a board on a solution is half as large after about so many moves more.
const HALVING_MOVES: u64 = 4;
/// A search of more nodes first runs the lower iterations, which fit it to its board.
const LARGE_NODES: u64 = 2_000_000;

pub(in crate::slide) struct Exact<'a> {
    supply: &'a Supply,
    metric: Metric,
    budget: &'a Budget<'a>,
    /// The shortest length, and the nodes that a search at it is likely to take.
    length: u64,
    nodes: u64,
    /// The next board of each solution that is being followed, and the moves from there.
    followed: Vec<(Position, Vec<Direction>)>,
    /// The boards on solutions whose neighbours are still to be asked about, in that order.
    anchors: VecDeque<(Position, Anchor)>,
}

impl<'a> Exact<'a> {
    /// Goes on from the proof that `budget` has paid for: `moves` are a shortest way from `start`.
    pub(in crate::slide) fn new(
        supply: &'a Supply,
        metric: Metric,
        (start, moves): (&Position, &[Direction]),
        budget: &'a Budget<'a>,
    ) -> Self {
        let (length, nodes) = (metric.length(moves), GROWTH * budget.nodes());
        let (followed, anchors) = (vec![(start.clone(), moves.to_vec())], VecDeque::new());
        let mut exact = Self { supply, metric, budget, length, nodes, followed, anchors };
        exact.follow(start, moves);
        exact
    }

    /// Whether `left` moves solve a board, given that fewer do not. Nor does any way that begins by
    /// taking back the `last` move.
    pub(in crate::slide) fn reaches(
        &mut self,
        position: Position,
        left: u64,
        last: Option<Direction>,
    ) -> Result<bool, Unknown> {
        let mut anchor = last.map(|way| self.anchor_before(&position, way)).unwrap_or_default();
        let known = self.followed.extract_if(.., |known| known.0 == position).next();
        let moves = match known {
            Some((_, moves)) => Some(moves),
            None if left == 0 => return Ok(position.is_solved()),
            None if self.metric == Metric::Multi => {
                self.search(&mut multi::prover(self.supply, &position), left, Vec::new())?
            }
            None => {
                let leads_on = |way: &Direction| {
                    Some(way.opposite()) != last
                        && way.source(position.size, position.blank).is_some()
                };
                let branches = Direction::ALL.into_iter().filter(leads_on).map(|way| vec![way]);
                let mut prover = single::prover(self.supply, &position, &[]);
                prover.search.anchor = anchor;
                let found = self.search(&mut prover, left, branches.collect())?;
                anchor = prover.search.into_anchor();
                if let (Some(way), Some((_, before))) = (last, self.anchors.front_mut()) {
                    *before = anchor.after(way.opposite());
                }
                found
            }
        };
        let Some(moves) = moves else { return Ok(false) };
        self.follow(&position, &moves);
        self.anchors.push_back((position, anchor));
        Ok(true)
    }

    fn follow(&mut self, position: &Position, moves: &[Direction]) {
        let (first, rest) = moves.split_at(self.metric.split(moves).next().map_or(0, <[_]>::len));
        let next = position.clone().after(first);
        if self.followed.iter().all(|known| known.0 != next) {
            self.followed.push((next, rest.to_vec()));
        }
    }

    /// Brings the board before a single move to the front, and returns its anchor after the move.
    fn anchor_before(&mut self, position: &Position, way: Direction) -> Anchor {
        let before = position.clone().after(&[way.opposite()]);
        while self.anchors.front().is_some_and(|front| front.0 != before) {
            self.anchors.pop_front();
        }
        if self.anchors.is_empty() {
            self.anchors.push_back((before, Anchor::default()));
        }
        self.anchors[0].1.after(way)
    }

    /// A solution of `length` moves that begins with one of the `branches`, if the search takes those.
    fn search<S: Search>(
        &self,
        prover: &mut Prover<S>,
        length: u64,
        branches: Vec<Vec<Direction>>,
    ) -> Result<Option<Vec<Direction>>, Unknown> {
        let nodes = self.nodes.unbounded_shr(((self.length - length) / HALVING_MOVES) as u32);
        prover.count_as_branch();
        prover.known_length = length + 1;
        if prover.lower_bound > length || !(length - prover.lower_bound).is_multiple_of(S::STEP) {
            return Ok(None);
        } else if nodes < LARGE_NODES {
            prover.resume(length, nodes, Some(Remainder { backwards: false, branches }));
        }
        while prover.found.is_none() && prover.lower_bound <= length {
            prover.upgrade(0, self.budget);
            if prover.lower_bound <= length
                && !prover.iterate(self.budget)
                && prover.found.is_none()
            {
                return Err(self.budget.why_short());
            }
        }
        Ok(prover.found.take())
    }
}
