//! Single-tile moves: additive pattern databases, or Manhattan distance with linear conflicts.

mod automaton;
mod batched;
mod catalogue;
mod choice;
mod conflicts;
mod design;
mod expand;
mod frame;
mod heuristic;
mod node;
mod partition;
mod pattern;
mod sample;
mod scalar;
mod table_set;
#[cfg(test)]
mod tests;

use std::rc::Rc;
use std::sync::Arc;

pub(super) use design::Additive;

use super::iteration::{Outcome, Threshold};
use super::prover::{Prover, Search};
use super::supply::{Shape, Supply};
use crate::run::budget::Budget;
use crate::slide::board::undoing;
use crate::slide::position::{Position, Symmetry};
use crate::slide::proof::Remainder;
use crate::slide::{Direction, Metric};
use batched::Root;
use choice::Choice;
use conflicts::Board;
use node::Line;
use sample::Sample;
use table_set::TableSet;

/// The samples that forecasts are made from widen by this much a second, within these limits.
const FORECAST_WIDTHS: [f64; 3] = [200.0, 200.0, 4000.0];

/// Seeks the shortest way on from a solvable `start` after the legal moves of `prefix`. It may
/// pass over ways that another prefix of the same length matches or beats.
pub(super) fn prover<'a>(
    supply: &'a Supply,
    start: &'a Position,
    prefix: &[Direction],
) -> Prover<'a, Single<'a>> {
    let forwards = End::new(start, prefix);
    let shape = Shape { size: forwards.position.size, blank_home: forwards.position.blank_home() };
    let plain = Board::new(&forwards.position);
    let search = Single {
        start,
        ends: vec![forwards],
        backwards: false,
        plain,
        root: None,
        paused: None,
        anchor: Anchor::default(),
    };
    Prover::new(supply, supply.databases(shape), search)
}

/// Where a search starts: at the board, or at its goal.
struct End {
    /// Takes the caller's board to the one that is searched.
    symmetry: Symmetry,
    /// The blank's cell before the moves that led to `position`, and those moves.
    first_blank: usize,
    prefix: Vec<Direction>,
    position: Position,
}

impl End {
    fn new(start: &Position, prefix: &[Direction]) -> Self {
        let symmetry = Symmetry::canonical(start.size, start.blank_home());
        let start = symmetry.position(start);
        let prefix = Vec::from_iter(prefix.iter().map(|&way| symmetry.direction(way)));
        Self { symmetry, first_blank: start.blank, position: start.after(&prefix), prefix }
    }

    /// The automaton's.
    fn state(&self, tables: &TableSet) -> u32 {
        tables.automaton.follow(automaton::start_state(self.first_blank), &self.prefix)
    }

    fn restore(&self, mut moves: Vec<Direction>) -> Vec<Direction> {
        moves.iter_mut().for_each(|way| *way = self.symmetry.restore(*way));
        moves
    }
}

/// A root that some moves lead from. To look those up is far quicker than to place a board anew.
#[derive(Default)]
pub(super) struct Anchor(Option<(Rc<Root>, Vec<Direction>)>);

impl Anchor {
    pub(super) fn after(&self, way: Direction) -> Self {
        Self(self.0.as_ref().map(|(root, moves)| (Rc::clone(root), [moves, &[way][..]].concat())))
    }

    fn root(&self, end: &End, tables: &TableSet) -> Option<Root> {
        let (root, moves) =
            self.0.as_ref().filter(|(root, _)| Arc::ptr_eq(&root.heuristic, &tables.usual))?;
        let turned = Vec::from_iter(moves.iter().map(|&way| end.symmetry.direction(way)));
        let mut node = root.after(&turned, tables);
        let (head, _) = node::split(&mut node);
        (head.depth, head.trail, head.state) = (0, 0, end.state(tables));
        Some(Root { heuristic: Arc::clone(&root.heuristic), node })
    }
}

/// What is left of an iteration.
enum Paused {
    /// Nodes, which only the present root can go on from.
    Stack(Vec<Line>),
    Branches(Remainder),
}

pub(super) struct Single<'a> {
    start: &'a Position,
    /// The board, and then its goal once that has been considered.
    ends: Vec<End>,
    pub(super) backwards: bool,
    plain: Board,
    root: Option<Root>,
    /// With the moves that its threshold allows.
    paused: Option<(u32, Paused)>,
    /// Leads to the board.
    pub(super) anchor: Anchor,
}

impl Single<'_> {
    /// The nearest anchor that is known for the board.
    pub(super) fn into_anchor(self) -> Anchor {
        let own = self.root.filter(|_| !self.backwards);
        own.map_or(self.anchor, |root| Anchor(Some((Rc::new(root), Vec::new()))))
    }

    fn end(&self) -> &End {
        &self.ends[usize::from(self.backwards)]
    }

    fn paused_at(&self, moves: u32) -> Option<&Paused> {
        self.paused.as_ref().filter(|paused| paused.0 == moves).map(|paused| &paused.1)
    }

    /// The nodes that an iteration has still to search.
    fn stack(&self, root: &Root, tables: &TableSet, threshold: Threshold) -> Vec<Line> {
        match self.paused_at(threshold.moves) {
            Some(Paused::Stack(stack)) => stack.clone(),
            Some(Paused::Branches(left)) if left.backwards == self.backwards => {
                let symmetry = self.end().symmetry;
                let node = |branch: &Vec<Direction>| {
                    let turned = Vec::from_iter(branch.iter().map(|&way| symmetry.direction(way)));
                    root.after(&turned, tables)
                };
                root.deepest_on_top(&Vec::from_iter(left.branches.iter().flat_map(node)))
            }
            _ => root.node.clone(),
        }
    }
}

impl Search for Single<'_> {
    type Design = Additive;
    const METRIC: Metric = Metric::Single;
    /// All solutions of a board have the same parity.
    const STEP: u64 = 2;
    const GROWTH: [f64; 3] = [1.5, 6.0, 10.0];
    const PLAIN_WEIGHT: u64 = 1;
    const FIRST_SHARE: f64 = 0.2;

    fn prepare(&mut self, tables: Option<&TableSet>) -> u64 {
        if let Some((moves, Paused::Stack(_))) = self.paused {
            self.paused = self.remainder(moves).map(|left| (moves, Paused::Branches(left)));
        }
        self.backwards = false;
        let end = self.end();
        self.root = tables.map(|tables| {
            let anew = || Root::new(Arc::clone(&tables.usual), &end.position, end.state(tables));
            self.anchor.root(end, tables).unwrap_or_else(anew)
        });
        self.root.as_ref().map_or(self.plain.estimate(), Root::estimate)
    }

    fn choose(
        &mut self,
        tables: &TableSet,
        threshold: Threshold,
        forecast: u64,
        budget: &Budget,
    ) -> Option<f64> {
        let blank_home = self.ends[0].position.blank_home();
        let width = choice::affordable_width(forecast, tables, blank_home);
        // An iteration that has begun must go on from the same end. A branch has only one.
        let (width, allowed) = match self.paused_at(threshold.moves) {
            Some(Paused::Stack(_)) => return None,
            Some(Paused::Branches(left)) if left.backwards => {
                (width.unwrap_or(choice::NARROWEST), 1..2)
            }
            None if self.ends[0].prefix.is_empty() => (width?, 0..2),
            _ => (width?, 0..1),
        };
        if allowed.end > self.ends.len() {
            self.ends.push(End::new(&self.start.inverse(), &[]));
        }
        let ends =
            allowed.clone().map(|end| (&self.ends[end].position, self.ends[end].state(tables)));
        let (nth, chosen) =
            choice::choose(&Vec::from_iter(ends), tables, threshold, width, budget)?;
        let present = self.root.take().filter(|_| allowed.contains(&self.backwards.into()));
        let present = present.map(|root| Choice::new(root, tables, threshold, width));
        let best = present.filter(|present| present.cost() <= chosen.cost()).unwrap_or_else(|| {
            self.backwards = allowed.start + nth == 1;
            chosen
        });
        self.root = Some(best.root);
        Some(best.nodes)
    }

    fn iterate(
        &mut self,
        tables: Option<&TableSet>,
        threshold: Threshold,
        forecast: u64,
        budget: &Budget,
    ) -> Outcome {
        let outcome = match tables.zip(self.root.as_ref()) {
            Some((tables, root)) => {
                let mut stack = self.stack(root, tables, threshold);
                let outcome = root.iterate(tables, &mut stack, threshold, budget);
                self.paused =
                    (!outcome.finished).then_some((threshold.moves, Paused::Stack(stack)));
                outcome
            }
            None => self.plain.iterate(threshold, forecast, budget),
        };
        let found = outcome.found.map(|moves| self.end().restore(moves));
        Outcome { found: if self.backwards { found.map(undoing) } else { found }, ..outcome }
    }

    fn can_pause(&self) -> bool {
        self.root.is_some()
    }

    fn nodes_left(&self, tables: &TableSet, threshold: Threshold, budget: &Budget) -> Option<f64> {
        let root = self.root.as_ref()?;
        let [growth, least, most] = FORECAST_WIDTHS;
        let width = (growth * budget.spent().as_secs_f64()).clamp(least, most) as usize;
        let _memory = budget.reserve(Sample::bytes(width, threshold))?;
        let stack = self.stack(root, tables, threshold);
        Some(Sample::new(root, tables, &stack, threshold, width).nodes)
    }

    fn remainder(&self, moves: u32) -> Option<Remainder> {
        match self.paused_at(moves)? {
            Paused::Branches(left) => Some(left.clone()),
            Paused::Stack(stack) => {
                let branches = self.root.as_ref()?.branches(stack).into_iter();
                let branches = branches.map(|branch| self.end().restore(branch)).collect();
                Some(Remainder { backwards: self.backwards, branches })
            }
        }
    }

    fn resume(&mut self, moves: u32, remainder: Remainder) {
        self.paused = Some((moves, Paused::Branches(remainder)));
    }
}
