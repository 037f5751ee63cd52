//! Divides the time for a board of colours between proving, beam search and pattern databases.
//!
//! Each round searches every state within a limit, which is raised so that rounds grow severalfold.
//! A beam search of a part of that size comes first. It mostly finds a shortest solution, and the
//! last and largest round is then never run. Larger databases are built once the search has cost
//! about as much as they do.

use super::best::Best;
use super::heuristic::{Design, Heuristic};
use super::levels::{self, End, Outcome, Reach};
use super::space::Space;
use crate::base::Remedy;
use crate::run::Unknown;
use crate::run::budget::Budget;

/// Until there is a solution, so many nodes are searched whatever the time limit.
const UNTIMED_NODES: u64 = 200_000;
const NARROWEST: usize = 32;
/// A beam that has gone this many times as far as the lower bound is lost.
const DETOUR: u64 = 8;
/// The beam gets about one node for so many of the last round's.
const BEAM_SHARE: u64 = 3;
/// The limit rises faster if a round grew less than the first of these, and slower above the second.
const GROWTH: [u64; 2] = [3, 8];
/// A node takes about as long as building so many entries.
const ENTRIES_A_NODE: f64 = 20.0;
/// The first databases have up to so many entries in all, and none has more than the second.
const ENTRIES: [f64; 2] = [70_000.0, 300_000_000.0];
/// Unless a proof is asked for, the rest of the time is kept for the beam.
const PROVING_SHARE: f64 = 0.7;

/// Shortens `best` and raises its bound. Returns a proof if there is no solution, and fails if a
/// limit comes before either.
pub(super) fn run(
    space: &Space,
    best: &mut Best,
    budget: &Budget,
) -> Result<Option<&'static str>, Unknown> {
    const PATTERN: &str = "Some of the tiles cannot reach the goal even if all the others are \
                           taken for alike: every way to move them has been tried";
    const ALL: &str = "Every board that moves can reach has been tried, and none is the goal";
    let mut tables = Tables::new(space, budget).ok_or_else(|| budget.why_expired())?;
    let proving = budget.portion(if budget.effort().optimal() { 1.0 } else { PROVING_SHARE });
    let (mut nodes, mut last_nodes, mut stride, mut width) = (0, 0, 0, NARROWEST);
    let (mut can_prove, mut can_widen) = (true, true);
    while !best.is_proved() && (can_prove || can_widen) {
        if budget.cancelled() || budget.expired() && untimed_nodes(best, nodes) == 0 {
            break;
        } else if tables.upgrade(space, nodes + last_nodes * GROWTH[0], &proving) {
            (can_prove, last_nodes) = (true, last_nodes / GROWTH[1]);
        }
        let Some(start) = tables.heuristic.estimate::<256>(&space.first_state()) else {
            return Ok(Some(PATTERN));
        };
        best.raise(rounded(space, u64::from(start.bound).max(1)));

        let mut search = |best: &mut Best, limit: u64, width, budget: &Budget| {
            let shorter = best.length().saturating_sub(1 + u64::from(space.parity.is_some()));
            let reach = Reach {
                limit: limit.min(shorter),
                width,
                untimed_nodes: untimed_nodes(best, nodes),
            };
            let outcome = levels::search(space, &tables.heuristic, reach, budget);
            nodes += outcome.nodes;
            settle(space, best, &outcome);
            outcome
        };
        let (mut last, mut beam_nodes) = (None, 0);
        if can_widen && !best.is_proved() {
            let outcome =
                last.insert(search(best, DETOUR * (best.lower_bound() + DETOUR), width, budget));
            beam_nodes = outcome.nodes;
            can_widen = matches!(outcome.end, End::Found(_) | End::Beyond(_));
        }
        // A first solution comes before a better bound.
        let is_due = best.has_solution() || !can_widen || last_nodes <= beam_nodes;
        if can_prove && is_due && !best.is_proved() && !last.as_ref().is_some_and(is_exhausted) {
            let outcome = search(best, best.lower_bound() + stride, usize::MAX, &proving);
            can_prove = matches!(outcome.end, End::Beyond(_));
            stride = match outcome.nodes / last_nodes.max(1) {
                growth if growth < GROWTH[0] => 2 * stride + 1,
                growth if growth > GROWTH[1] => stride / 2,
                _ => stride,
            };
            (last_nodes, last) = (outcome.nodes, Some(outcome));
        }
        if !best.has_solution() && last.as_ref().is_some_and(is_exhausted) {
            return Ok(Some(ALL));
        }
        let earned =
            last_nodes * GROWTH[0] / BEAM_SHARE / best.length().min(2 * best.lower_bound());
        let least = if can_prove && best.has_solution() { width } else { width.saturating_mul(2) };
        width = least.max(earned as usize);
    }
    match best.has_solution() {
        true => Ok(None),
        false if budget.cancelled() => Err(Unknown::cancelled()),
        false => {
            let (limit, key) =
                if budget.expired() { ("time", "time_limit") } else { ("memory", "memory") };
            let reason = format!(
                "the {limit} ran out in the search, which is the only way to solve a board with \
                 walls or to prove that it has no solution"
            );
            Err(Unknown::new(reason).with_remedy(Remedy::give(key).purpose("to allow more")))
        }
    }
}

/// The databases that a search of so many `nodes` pays for, in a quarter of the free memory.
pub(super) fn heuristic(space: &Space, nodes: u64, budget: &Budget) -> Result<Heuristic, Unknown> {
    let short = || budget.why_short();
    let mut tables = Tables::new(space, budget).ok_or_else(short)?;
    tables.upgrade(space, nodes.min(budget.free_memory() / 4 / ENTRIES_A_NODE as u64), budget);
    Ok(tables.heuristic)
}

fn untimed_nodes(best: &Best, spent: u64) -> u64 {
    if best.has_solution() { 0 } else { UNTIMED_NODES.saturating_sub(spent) }
}

fn is_exhausted(outcome: &Outcome) -> bool {
    outcome.is_whole && matches!(outcome.end, End::Beyond(None))
}

/// Takes what a search has found or proved.
fn settle(space: &Space, best: &mut Best, outcome: &Outcome) {
    let bound = match &outcome.end {
        End::Found(steps) => {
            best.offer(steps.iter().copied());
            best.length()
        }
        End::Beyond(least) => least.map_or(u64::MAX, |least| rounded(space, least)),
        End::OutOfTime | End::OutOfMemory => 0,
    };
    if outcome.is_whole && bound.min(best.length()) != u64::MAX {
        best.raise(bound.min(best.length()));
    }
}

/// The least length from `bound` on that has the parity of a solution.
fn rounded(space: &Space, bound: u64) -> u64 {
    bound + space.parity.map_or(0, |parity| (bound + parity) % 2)
}

/// The pattern databases in use, and the next larger ones.
struct Tables {
    heuristic: Heuristic,
    /// With the most entries that each of its patterns may have.
    next: Option<(Design, f64)>,
}

impl Tables {
    fn new(space: &Space, budget: &Budget) -> Option<Self> {
        let none = Design::default();
        let mut tables = Self { heuristic: Heuristic::new(space, &none, budget)?, next: None };
        tables.next = Self::after(space, &none, 1.0);
        tables.upgrade(space, 0, &budget.untimed());
        Some(tables)
    }

    fn after(space: &Space, design: &Design, mut most_entries: f64) -> Option<(Design, f64)> {
        loop {
            most_entries *= space.cells.len().max(4) as f64;
            (most_entries <= ENTRIES[1]).then_some(())?;
            let next = Design::new(space, most_entries);
            if next != *design {
                return Some((next, most_entries));
            }
        }
    }

    /// Builds the largest databases that so many `nodes` pay for. Returns whether there are new ones.
    fn upgrade(&mut self, space: &Space, nodes: u64, budget: &Budget) -> bool {
        let allowed = ENTRIES[0] + nodes as f64 * ENTRIES_A_NODE;
        let mut chosen = None;
        while let Some((design, most)) = self.next.take_if(|next| next.0.entries(space) <= allowed)
        {
            self.next = Self::after(space, &design, most);
            chosen = Some(design);
        }
        let Some(design) = chosen else { return false };
        match Heuristic::new(space, &design, budget) {
            Some(heuristic) => self.heuristic = heuristic,
            None => {
                self.next = None;
                return false;
            }
        }
        true
    }
}
