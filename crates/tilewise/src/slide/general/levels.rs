//! Breadth-first heuristic search (Zhou and Hansen, 2006): a level at a time, leaving out every
//! state that cannot reach the goal within a limit.
//!
//! Each state is kept once, which matters here: with alike tiles, countless paths lead to it. The
//! first solution is the shortest, unless a level was cut to a width, as in a beam search.

use super::heuristic::Heuristic;
use super::space::Space;
use super::visited::Visited;
use crate::run::Stage;
use crate::run::budget::Budget;
use crate::slide::Step;

/// The clock is read after so many states.
const POLL_STATES: u64 = 1 << 10;

pub(super) enum End {
    Found(Vec<Step>),
    /// The least length that a state which was left out might lead to, if there was one.
    Beyond(Option<u64>),
    OutOfTime,
    OutOfMemory,
}

pub(super) struct Outcome {
    pub(super) end: End,
    /// Whether no level was cut, so that the end proves something.
    pub(super) is_whole: bool,
    pub(super) nodes: u64,
}

/// How far a search may go.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The most moves in a solution, and the most states in a level.
    pub(super) limit: u64,
    pub(super) width: usize,
    /// The time limit does not end it before so many nodes.
    pub(super) untimed_nodes: u64,
}

/// Seeks a solution from a start that is not the goal.
pub(super) fn search(
    space: &Space,
    heuristic: &Heuristic,
    reach: Reach,
    budget: &Budget,
) -> Outcome {
    let mut search = Search { space, heuristic, reach, budget, is_whole: true, nodes: 0 };
    let end = match space.start.len() {
        ..=16 => search.run::<16>(),
        17..=32 => search.run::<32>(),
        33..=64 => search.run::<64>(),
        _ => search.run::<256>(),
    };
    budget.count_nodes(search.nodes);
    Outcome { end, is_whole: search.is_whole, nodes: search.nodes }
}

struct Search<'a> {
    space: &'a Space,
    heuristic: &'a Heuristic,
    reach: Reach,
    budget: &'a Budget<'a>,
    is_whole: bool,
    nodes: u64,
}

impl Search<'_> {
    fn run<const N: usize>(&mut self) -> End {
        let Self { space, heuristic, reach: Reach { limit, width, untimed_nodes }, budget, .. } =
            *self;
        let most_moves = 4 * space.groups[0].pieces.len() * space.longest_run;
        let mut visited = Visited::<N>::new();
        if !visited.reserve(1, budget) {
            return End::OutOfMemory;
        }
        visited.insert(&space.first_state(), 0);
        // Each state's guess, and its number.
        let (mut level, mut next) = (vec![(0_u32, 0_u32)], Vec::new());
        let (mut beyond, mut depth, mut goal) = (u64::MAX, 0, None);
        while !level.is_empty() {
            depth += 1;
            for &(_, number) in &level {
                self.nodes += 1;
                if self.nodes.is_multiple_of(POLL_STATES) {
                    budget.report(Stage::Searching, None);
                    if budget.cancelled() || self.nodes > untimed_nodes && budget.expired() {
                        return End::OutOfTime;
                    }
                }
                if !visited.reserve(most_moves, budget) {
                    return End::OutOfMemory;
                }
                let [state, parent] =
                    [number, visited.parent(number)].map(|at| visited.states[at as usize]);
                space.moves(&state, |state, _| {
                    let estimate = (*state != parent).then(|| heuristic.estimate(state)).flatten();
                    let Some(estimate) = estimate else { return };
                    let least = depth + u64::from(estimate.bound);
                    if least > limit {
                        beyond = beyond.min(least);
                    } else if let Some(child) = visited.insert(state, number) {
                        next.push((estimate.guess, child));
                        if estimate.bound == 0 && space.is_goal(state) {
                            goal = Some(child);
                        }
                    }
                });
                if let Some(path) = goal.map(|goal| visited.path(goal)) {
                    let steps = path.windows(2).flat_map(|pair| space.steps(&pair[0], &pair[1]));
                    return End::Found(steps.collect());
                }
            }
            if next.len() > width {
                next.select_nth_unstable(width);
                next.truncate(width);
                self.is_whole = false;
            }
            std::mem::swap(&mut level, &mut next);
            next.clear();
        }
        End::Beyond(Some(beyond).filter(|&least| least != u64::MAX))
    }
}
