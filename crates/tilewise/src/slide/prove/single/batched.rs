//! Depth-first search with pattern databases, on a stack that threads share and that can pause.

use std::sync::Arc;

use super::expand::Expander;
use super::heuristic::Heuristic;
use super::node::{self, Head, Line, TRAIL_MOVES};
use super::table_set::TableSet;
use crate::base::SharedSort;
use crate::run::budget::Budget;
use crate::run::parallel;
use crate::slide::Direction;
use crate::slide::position::Position;
use crate::slide::prove::iteration::{Iteration, Outcome, Threshold};

/// Nodes between two looks at the clock and at the other threads.
const POLL_NODES: usize = 4096;

/// A position as a heuristic sees it.
pub(super) struct Root {
    pub(super) heuristic: Arc<Heuristic>,
    pub(super) node: Vec<Line>,
}

impl Root {
    /// The position must be solvable. `state` is the automaton's.
    pub(super) fn new(heuristic: Arc<Heuristic>, position: &Position, state: u32) -> Self {
        Self { node: node::root(&heuristic, position, state), heuristic }
    }

    /// No solution is shorter, and every solution has the same parity.
    pub(super) fn estimate(&self) -> u64 {
        Head::of(&self.node).estimate().into()
    }

    /// The node that legal `moves` lead to.
    pub(super) fn after(&self, moves: &[Direction], tables: &TableSet) -> Vec<Line> {
        node::after(&self.node, moves, &self.heuristic, tables)
    }

    /// Branches that hold all of a stack's subtrees, and little else.
    pub(super) fn branches(&self, stack: &[Line]) -> Vec<Vec<Direction>> {
        let nodes = stack.chunks(self.node.len());
        let mut branches = Vec::from_iter(nodes.map(|node| Head::of(node).first_moves()));
        branches.shared_sort();
        branches.dedup();
        branches
    }

    /// Searches below the nodes on `stack`, and leaves there what the budget had no time for.
    pub(super) fn iterate(
        &self,
        tables: &TableSet,
        stack: &mut Vec<Line>,
        threshold: Threshold,
        budget: &Budget,
    ) -> Outcome {
        let iteration = Iteration::new(threshold, budget);
        let heads = stack.chunks(self.node.len()).map(Head::of);
        for &goal in heads.filter(|head| head.estimates[0] == 0) {
            iteration.offer(goal.depth.into(), goal);
        }
        self.search(tables, stack, &iteration);
        let Outcome { found, finished, nodes } = iteration.end();
        let Some(goal) = found else { return Outcome { found: None, finished, nodes } };
        let (length, mut moves) = (u32::from(goal.depth), goal.first_moves());
        if length > TRAIL_MOVES {
            // The rest is found again, in the one small subtree that is known to hold it.
            let overshot = length > threshold.moves && threshold.overshoot_depth > TRAIL_MOVES;
            let threshold = if overshot { threshold } else { Threshold::exactly(length) };
            let branch = self.after(&moves, tables);
            let mut onward = Self { heuristic: Arc::clone(&self.heuristic), node: branch.clone() };
            let (head, _) = node::split(&mut onward.node);
            (head.depth, head.trail) = (0, 0);
            let (threshold, untimed) = (threshold.after(TRAIL_MOVES), budget.untimed());
            let rest = onward.iterate(tables, &mut onward.node.clone(), threshold, &untimed);
            let Some(rest) = rest.found else {
                // Whoever goes on from this stack must meet the solution again.
                stack.extend(branch);
                return Outcome { found: None, finished: false, nodes };
            };
            moves.extend(rest);
        }
        Outcome { found: Some(moves), finished, nodes }
    }

    /// Starts alone, and takes more threads when there are any to have: a busy one then gives half
    /// its stack to an idle one.
    fn search(&self, tables: &TableSet, stack: &mut Vec<Line>, iteration: &Iteration<Head>) {
        let is_due = |stack: &[Line]| !stack.is_empty() && !iteration.is_over();
        let explore = |expander: &mut Expander, stack: &mut Vec<Line>| {
            let mut nodes = 0;
            while nodes < POLL_NODES && is_due(stack) {
                nodes += expander.take(stack);
                if let Some(goal) = expander.expand(iteration.threshold(), stack) {
                    iteration.offer(goal.depth.into(), goal);
                }
            }
            iteration.spend(nodes as u64);
        };
        let expander = || Expander::new(&self.heuristic, tables);
        let mut own = expander();
        while iteration.threads(0) == 1 && is_due(stack) {
            explore(&mut own, stack);
        }
        if !is_due(stack) {
            return;
        }
        let lines = self.node.len();
        let workers = parallel::share(
            iteration.threads(0),
            [std::mem::take(stack)].into_iter(),
            || (expander(), Vec::new()),
            |(expander, left), mut stack, queue| {
                while is_due(&stack) {
                    explore(expander, &mut stack);
                    if queue.is_wanted() && stack.len() > lines {
                        // Every other node, so that each side gets subtrees of all sizes.
                        let half = |first| {
                            stack.chunks(lines).skip(first).step_by(2).flatten().copied().collect()
                        };
                        queue.give(half(1));
                        stack = half(0);
                    }
                }
                left.extend(stack);
            },
        );
        *stack =
            self.deepest_on_top(&Vec::from_iter(workers.into_iter().flat_map(|(_, left)| left)));
    }

    /// Orders nodes as a depth-first search has them, or its stack would grow with every pause.
    pub(super) fn deepest_on_top(&self, nodes: &[Line]) -> Vec<Line> {
        let mut nodes = Vec::from_iter(nodes.chunks(self.node.len()));
        nodes.shared_sort_by_key(|node| Head::of(node).depth);
        nodes.concat()
    }
}
