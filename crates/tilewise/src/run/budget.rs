//! An [`Effort`] being spent on one piece of work: the clock, threads, memory and progress.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::base::Remedy;
use crate::run::memory::{self, Ledger, Reservation};
use crate::run::parallel::lock;
use crate::run::{Cancel, Effort, Progress, Stage, Stats, Unknown};

const PROGRESS_INTERVAL_MS: u64 = 100;

/// What the solves of one solver share.
#[derive(Debug, Default)]
pub(crate) struct Pool {
    ledger: Ledger,
    running: AtomicUsize,
}

impl Pool {
    /// Runs `work` on a clock of its own. It books its memory here, and leaves the threads to the
    /// solves that it starts.
    pub(crate) fn with_budget<T>(&self, effort: &Effort, work: impl FnOnce(&Budget) -> T) -> T {
        let pool = Self { ledger: self.ledger.clone(), running: 0.into() };
        work(&Job::start(effort, &pool).budget())
    }
}

/// One piece of work, from its start. Hands out [`Budget`]s and gathers the statistics.
pub(crate) struct Job<'a> {
    effort: &'a Effort,
    pool: &'a Pool,
    start: Instant,
    /// Nanoseconds that the batch has paid for, by which every deadline moves.
    granted: AtomicU64,
    nodes: AtomicU64,
    length: AtomicU64,
    lower_bound: AtomicU64,
    next_report_ms: AtomicU64,
    /// When a proof is forecast to end, in seconds from the start.
    forecast: Mutex<Option<f64>>,
    tables: Mutex<Vec<String>>,
}

impl<'a> Job<'a> {
    pub(crate) fn start(effort: &'a Effort, pool: &'a Pool) -> Self {
        pool.running.fetch_add(1, Relaxed);
        Self {
            effort,
            pool,
            start: Instant::now(),
            granted: AtomicU64::new(0),
            nodes: AtomicU64::new(0),
            length: AtomicU64::new(u64::MAX),
            lower_bound: AtomicU64::new(0),
            next_report_ms: AtomicU64::new(PROGRESS_INTERVAL_MS),
            forecast: Mutex::default(),
            tables: Mutex::default(),
        }
    }

    /// All that the effort allows.
    pub(crate) fn budget(&self) -> Budget<'_> {
        Budget { job: self, limit: self.effort.time_limit() }
    }

    pub(crate) fn stats(&self) -> Stats {
        Stats {
            nodes: self.nodes.load(Relaxed),
            seconds: self.start.elapsed().as_secs_f64(),
            tables: self.tables.lock().map(|names| names.clone()).unwrap_or_default(),
            seconds_left: self.seconds_left(),
        }
    }

    /// A forecast that time has overtaken says nothing.
    fn seconds_left(&self) -> Option<f64> {
        let end = (*lock(&self.forecast))?;
        Some(end - self.start.elapsed().as_secs_f64()).filter(|&left| left > 0.0)
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.pool.running.fetch_sub(1, Relaxed);
    }
}

/// What a method may spend. Cheap to copy, and shared by its threads.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    job: &'a Job<'a>,
    /// Counted from the job's start.
    limit: Option<Duration>,
}

impl Budget<'_> {
    /// Runs `work` under the limits of `effort`, with all its memory. Only for work that has no
    /// solver beside it: otherwise use `Solver::with_budget`, so that the two keep one cap.
    pub(crate) fn alone<T>(effort: &Effort, work: impl FnOnce(&Budget) -> T) -> T {
        Pool::default().with_budget(effort, work)
    }

    /// Runs `work` with the whole time limit again, under the same cap on memory.
    pub(crate) fn afresh<T>(&self, work: impl FnOnce(&Budget) -> T) -> T {
        self.job.pool.with_budget(self.job.effort, work)
    }

    /// Whether to stop now. Reads the clock: ask every few thousand steps.
    pub(crate) fn expired(&self) -> bool {
        self.cancelled() || self.remaining() == Some(Duration::ZERO)
    }

    /// Fails if it is time to stop work that has no partial result.
    pub(crate) fn check(&self) -> Result<(), Unknown> {
        if self.expired() { Err(self.why_expired()) } else { Ok(()) }
    }

    /// [`check`](Self::check), at about every millionth of a loop's steps. So short work ends
    /// however little time it has.
    #[inline]
    pub(crate) fn check_step(&self, step: usize) -> Result<(), Unknown> {
        if (step + 1).is_multiple_of(1 << 20) { self.check() } else { Ok(()) }
    }

    pub(crate) fn why_expired(&self) -> Unknown {
        let remedy = Remedy::give("time_limit").purpose("to allow more");
        if self.cancelled() {
            Unknown::cancelled()
        } else {
            Unknown::new("the time ran out").with_remedy(remedy)
        }
    }

    /// Why work gave up that would have gone on with more time or more memory.
    pub(crate) fn why_short(&self) -> Unknown {
        if self.expired() { self.why_expired() } else { Unknown::out_of_memory() }
    }

    /// The only reason to give up on a first solution, which the time limit does not cover.
    pub(crate) fn cancelled(&self) -> bool {
        self.job.effort.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }

    /// The time left, if it is limited.
    pub(crate) fn remaining(&self) -> Option<Duration> {
        self.limit.map(|limit| limit.saturating_sub(self.spent()))
    }

    /// The time used so far, less what the batch has paid for.
    pub(crate) fn spent(&self) -> Duration {
        let granted = Duration::from_nanos(self.job.granted.load(Relaxed));
        self.job.start.elapsed().saturating_sub(granted)
    }

    /// Moves this job's deadlines by time that the batch pays for.
    pub(crate) fn grant(&self, time: Duration) {
        self.job.granted.fetch_add(time.as_nanos() as u64, Relaxed);
    }

    /// The same budget, ending no later than `time` from now.
    pub(crate) fn limited_to(&self, time: Duration) -> Self {
        let end = self.spent().saturating_add(time);
        Self { limit: Some(self.limit.map_or(end, |limit| limit.min(end))), ..*self }
    }

    /// The same budget with a `share` of the time left; unlimited time stays unlimited.
    pub(crate) fn portion(&self, share: f64) -> Self {
        self.remaining().map_or(*self, |left| self.limited_to(left.mul_f64(share)))
    }

    /// The same budget with no deadline.
    pub(crate) fn untimed(&self) -> Self {
        Self { limit: None, ..*self }
    }

    pub(crate) fn effort(&self) -> &Effort {
        self.job.effort
    }

    /// The jobs that share the threads and the memory just now, with this one.
    pub(crate) fn jobs(&self) -> usize {
        self.job.pool.running.load(Relaxed).max(1)
    }

    /// This job's share of the threads just now: it grows as a batch runs dry.
    pub(crate) fn threads(&self) -> usize {
        (self.job.effort.threads() / self.jobs()).max(1)
    }

    /// The bytes under the cap that nothing holds.
    pub(crate) fn free_memory(&self) -> u64 {
        self.memory_cap().saturating_sub(self.job.pool.ledger.held())
    }

    fn memory_cap(&self) -> u64 {
        self.job.effort.memory().min(isize::MAX as u64)
    }

    /// Books memory that is useful but not needed, if there is room.
    pub(crate) fn reserve(&self, bytes: u64) -> Option<Reservation> {
        self.job.pool.ledger.reserve(bytes, self.memory_cap())
    }

    /// Books as much of `wanted` as this job's share of the free memory allows, perhaps nothing.
    pub(crate) fn reserve_up_to(&self, wanted: u64) -> Reservation {
        self.reserve_between(0, wanted)
    }

    /// The same, but goes beyond this job's share for the first `least` bytes, if they are free.
    pub(crate) fn reserve_between(&self, least: u64, wanted: u64) -> Reservation {
        loop {
            let free = self.free_memory();
            let share = (free / self.jobs() as u64).max(least.min(free));
            if let Some(reservation) = self.reserve(wanted.min(share)) {
                return reservation;
            }
        }
    }

    /// Books memory without which there is no answer. `what` needs it, as in "the solution".
    ///
    /// Only the cap refuses, never what other boards hold: a board's status must not depend on
    /// its neighbours in a batch.
    pub(crate) fn require(&self, bytes: u64, what: &str) -> Result<Reservation, Unknown> {
        let cap = self.memory_cap();
        let booked = (bytes <= cap).then(|| self.job.pool.ledger.reserve(bytes, u64::MAX));
        booked.flatten().ok_or_else(|| {
            let (need, cap) = (memory::describe(bytes), memory::describe(cap));
            Unknown::new(format!("{what} would need {need} of memory, and the limit is {cap}"))
                .with_remedy(Remedy::give("memory").value(need).purpose("or more"))
        })
    }

    pub(crate) fn count_nodes(&self, nodes: u64) {
        self.job.nodes.fetch_add(nodes, Relaxed);
    }

    /// The nodes that this job has searched so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.job.nodes.load(Relaxed)
    }

    /// Names a set of tables in the statistics.
    pub(crate) fn note_tables(&self, name: &str) {
        if let Ok(mut names) = self.job.tables.lock()
            && !names.iter().any(|known| known == name)
        {
            names.push(name.to_owned());
        }
    }

    /// Records a solution's length and a proved bound for later reports; the best of each stays.
    pub(crate) fn note_bounds(&self, length: u64, lower_bound: u64) {
        self.job.length.fetch_min(length, Relaxed);
        self.job.lower_bound.fetch_max(lower_bound, Relaxed);
    }

    /// Records how much longer a proof is forecast to take, for later reports.
    pub(crate) fn note_seconds_left(&self, seconds: Option<f64>) {
        let end = seconds.map(|seconds| self.job.start.elapsed().as_secs_f64() + seconds);
        *lock(&self.job.forecast) = end;
    }

    /// Tells the listener, unless it heard less than a tenth of a second ago.
    pub(crate) fn report(&self, stage: Stage, fraction: Option<f32>) {
        let job = self.job;
        let Some(listener) = &job.effort.listener else { return };
        let now = job.start.elapsed().as_millis() as u64;
        let postpone = |due| (now >= due).then_some(now + PROGRESS_INTERVAL_MS);
        if job.next_report_ms.fetch_update(Relaxed, Relaxed, postpone).is_ok() {
            listener(&Progress {
                stage,
                fraction,
                length: Some(job.length.load(Relaxed)).filter(|&length| length != u64::MAX),
                lower_bound: job.lower_bound.load(Relaxed),
                nodes: job.nodes.load(Relaxed),
                seconds_left: job.seconds_left(),
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_beside_a_solver_shares_its_memory_but_not_its_threads() {
        let (pool, effort) = (Pool::default(), Effort::default().with_memory(100).with_threads(4));
        let _tables = Job::start(&effort, &pool).budget().reserve(60).unwrap();
        pool.with_budget(&effort, |budget| {
            let _own = budget.reserve(30).unwrap();
            assert_eq!(budget.afresh(|inner| inner.free_memory()), 10);
            let solve = Job::start(&effort, &pool);
            assert_eq!((solve.budget().free_memory(), solve.budget().threads()), (10, 4));
        });
    }
}
