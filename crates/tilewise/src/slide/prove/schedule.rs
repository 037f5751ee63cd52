//! Divides a board's time between IDA*, which proves, and beam search, which only shortens.
//!
//! IDA* goes first, and most boards end there. If it has not ended after its share of the time,
//! the beam gets a short turn, which tells about how far the proof must go. IDA* then goes on while
//! its forecast fits the time left, and the beam gets the rest. All ends as soon as the best
//! solution meets the lower bound, whichever of the two found it.
//!
//! A long iteration pauses every few seconds, to tell how far it has come.

use std::time::Duration;

use super::prover::{Prover, Search};
use crate::run::budget::Budget;
use crate::slide::beam;
use crate::slide::incumbent::Incumbent;
use crate::slide::position::Position;
use crate::slide::proof::Proof;

/// With no time limit, the first two turns are shares of this.
const NOMINAL_LIMIT: Duration = Duration::from_secs(5);
/// The beam's short turn, and the first turn of IDA* on a board that is too large for tables.
const SHORT_SHARE: f64 = 0.03;
/// The beam's short turn may end this many iterations above the shortest.
const SHORT_TURN_SLACK: u64 = 2;
/// A board that the first turn left with a bound above this is far beyond proof.
const HOPELESS_BOUND: u64 = 400;
/// The rest of the time is kept for the beam, in case a forecast was wrong.
const PROVING_SHARE: f64 = 0.85;
/// A beam that has had no turn is left this long, unless that is over half of the time.
const USEFUL_TURN: Duration = Duration::from_millis(50);
/// For a listener, IDA* and then the beam first get so many seconds, to have a fair solution soon.
const PREVIEW_SECONDS: [f64; 2] = [0.003, 0.03];
/// The time between pauses is a tenth of the time so far, within these limits.
const BETWEEN_PAUSES: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(10)];
/// A quicker proof is not worth keeping, and the proof so far is kept no more often.
const WORTH_KEEPING: Duration = Duration::from_millis(500);
/// A forecast is only as good as the best solution. So during a long proof the beam gets further
/// turns, of at most these shares of the time spent and of the time to come, and these seconds.
const FURTHER_TURN: [f64; 3] = [0.125, 0.02, 30.0];

/// Who follows a search.
#[derive(Default)]
pub(in crate::slide) struct Watch<'a> {
    /// Whether somebody is waiting for a fair solution before the last one.
    pub(in crate::slide) has_listener: bool,
    /// The proof to go on from, and what takes the proof so far every few seconds.
    pub(in crate::slide) earlier: Option<Proof>,
    pub(in crate::slide) keep: Option<&'a dyn Fn(&Proof)>,
}

/// See [`solve`](super::solve).
pub(super) fn run<S: Search>(
    mut prover: Prover<S>,
    position: &Position,
    best: &mut Incumbent,
    watch: Watch,
    budget: &Budget,
) {
    let is_resumed = watch.earlier.is_some();
    if let Some(Proof { moves, lower_bound, nodes, remainder }) = watch.earlier {
        prover.resume(lower_bound, nodes, remainder);
        best.offer(Some(moves), lower_bound);
    }
    best.offer(None, prover.lower_bound);
    let keep_free = beam::least_memory(position.size) * budget.jobs() as u64;
    let keep_free = if keep_free <= budget.effort().memory() { keep_free } else { 0 };
    let mut turns = Turns {
        prover,
        position,
        best,
        keep_free,
        keep: watch.keep,
        kept_at: Duration::ZERO,
        beam_seconds: 0.0,
    };
    take_turns(&mut turns, watch.has_listener, budget);
    turns.forecast(budget);
    if is_resumed || !turns.best.is_proved() || budget.spent() >= WORTH_KEEPING {
        turns.keep_proof(budget);
    }
}

fn take_turns<S: Search>(turns: &mut Turns<S>, watched: bool, budget: &Budget) {
    let (left, must_prove) = (budget.remaining(), budget.effort().optimal());
    let (limit, small) = (left.unwrap_or(NOMINAL_LIMIT), turns.prover.can_have_tables());
    let short_turn = limit.mul_f64(SHORT_SHARE);

    // Without tables one iteration may never end, so the turn is cut off as well as forecast.
    let (share, first) = match (small, left) {
        (false, _) => (SHORT_SHARE, budget.limited_to(short_turn)),
        (true, None) => (S::FIRST_SHARE, *budget),
        (true, Some(left)) => {
            let proving = left.mul_f64(PROVING_SHARE).min(left - USEFUL_TURN.min(left / 2));
            (S::FIRST_SHARE, budget.limited_to(proving))
        }
    };
    if watched && small {
        turns.prove_until(PREVIEW_SECONDS[0], &first);
        turns.shorten(&first.limited_to(Duration::from_secs_f64(PREVIEW_SECONDS[1])));
    }
    turns.prove_until(share * limit.as_secs_f64(), &first);
    if turns.best.is_proved() {
        return;
    }

    if (must_prove || turns.best.lower_bound < HOPELESS_BOUND) && !(small && first.expired()) {
        turns.shorten(&budget.limited_to(short_turn));
        // With no time limit the answer no longer depends on the beam.
        turns.keep_free = left.map_or(0, |_| turns.keep_free);
        let slack = if turns.prover.found.is_some() { 0 } else { SHORT_TURN_SLACK };
        let last_threshold = turns.best.length.saturating_sub((1 + slack) * S::STEP);
        let proving = budget.portion(PROVING_SHARE);
        let fits = |prover: &Prover<S>| {
            let in_time = |left: Duration| prover.forecast(last_threshold) <= left.as_secs_f64();
            must_prove || proving.remaining().is_none_or(in_time)
        };
        while turns.iterate(&proving, fits) {}
    }
    turns.shorten(budget);
    while turns.iterate(budget, |_| true) {}
}

struct Turns<'a, 'b, S: Search> {
    prover: Prover<'a, S>,
    position: &'a Position,
    best: &'a mut Incumbent<'b>,
    /// The memory that tables must leave to the beam searches of the boards being solved.
    keep_free: u64,
    /// Takes the proof so far, and when it last did.
    keep: Option<&'a dyn Fn(&Proof)>,
    kept_at: Duration,
    /// The beam's longest turn.
    beam_seconds: f64,
}

impl<S: Search> Turns<'_, '_, S> {
    /// Runs the iterations that are forecast to end within so many seconds of the start.
    fn prove_until(&mut self, seconds: f64, budget: &Budget) {
        while budget.spent().as_secs_f64() + self.prover.forecast(0) < seconds
            && self.iterate(budget, |_| true)
        {}
    }

    /// Runs one iteration, if there is need and time and it `fits`. Returns whether to go on.
    fn iterate(&mut self, budget: &Budget, fits: impl Fn(&Prover<S>) -> bool) -> bool {
        if self.best.is_proved() || budget.expired() {
            return false;
        }
        self.prover.known_length = self.best.length;
        self.prover.upgrade(self.keep_free, budget);
        self.best.offer(None, self.prover.lower_bound);
        if self.best.is_proved() || budget.expired() || !fits(&self.prover) {
            return false;
        }
        loop {
            if let Some(seconds_left) = self.forecast(budget) {
                let [spent, to_come, most] = FURTHER_TURN;
                let turn =
                    (spent * budget.spent().as_secs_f64()).min(to_come * seconds_left).min(most);
                let has_room = budget.free_memory() >= beam::least_memory(self.position.size);
                if turn > 3.0 * self.beam_seconds && has_room {
                    self.shorten(&budget.limited_to(Duration::from_secs_f64(turn)));
                    self.forecast(budget);
                }
            }
            let can_pause = self.prover.search.can_pause();
            let time = (budget.spent() / 10).clamp(BETWEEN_PAUSES[0], BETWEEN_PAUSES[1]);
            let stretch = if can_pause { budget.limited_to(time) } else { *budget };
            let finished = !self.best.is_proved() && self.prover.iterate(&stretch);
            self.best.offer(self.prover.found.clone(), self.prover.lower_bound);
            if self.keep.is_some() && budget.spent() >= self.kept_at + WORTH_KEEPING {
                self.keep_proof(budget);
            }
            if finished || !can_pause || self.best.is_proved() || budget.expired() {
                return finished && !self.best.is_proved();
            }
        }
    }

    /// Notes the seconds that a proof still needs, if one was asked for. Before the beam's first
    /// turn, the best solution says nothing about them.
    fn forecast(&mut self, budget: &Budget) -> Option<f64> {
        self.prover.known_length = self.best.length;
        let is_known = self.beam_seconds > 0.0 || self.prover.found.is_some();
        let is_wanted = budget.effort().optimal() && is_known && !self.best.is_proved();
        // While new tables are timed, the last forecast runs on.
        let seconds = if is_wanted { self.prover.seconds_left(budget)? } else { 0.0 };
        let seconds = (seconds > 0.0).then_some(seconds);
        budget.note_seconds_left(seconds);
        seconds
    }

    fn keep_proof(&mut self, budget: &Budget) {
        self.keep.inspect(|keep| keep(&self.prover.proof(self.best.moves.clone())));
        self.kept_at = budget.spent();
    }

    /// Runs the beam, unless IDA* has a solution, which is at most one iteration from a proof.
    fn shorten(&mut self, budget: &Budget) {
        if self.best.is_proved() || self.prover.found.is_some() || budget.expired() {
            return;
        }
        // Earlier boards, perhaps under a higher limit, may have filled the memory with tables.
        let is_short = || budget.free_memory() < beam::least_memory(self.position.size);
        if is_short() {
            self.prover.supply.drop_idle();
        }
        if is_short() && self.keep_free > 0 && budget.effort().time_limit().is_some() {
            self.prover.release_tables();
        }
        self.beam_seconds =
            budget.remaining().unwrap_or_default().as_secs_f64().max(self.beam_seconds);
        beam::shorten(self.position, self.best, budget);
    }
}
