//! How hard to try: limits go in, progress comes out.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::run::Progress;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
const MOST_DEFAULT_MEMORY: u64 = 2 << 30;
const MOST_THREADS: usize = 1024;

type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// Limits for solving one board.
///
/// The default seeks a proved shortest solution for ten seconds on all cores, and then settles
/// for the best one found.
#[derive(Clone, Default)]
pub struct Effort {
    time_limit: Option<Duration>,
    optimal: bool,
    threads: Option<usize>,
    memory: Option<u64>,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) listener: Option<Listener>,
}

impl Effort {
    /// Sets the time for each board. Zero gives the first solution found.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Asks for a proof above all. With no time limit set, solving goes on until it has one.
    #[must_use]
    pub fn with_optimal(mut self, optimal: bool) -> Self {
        self.optimal = optimal;
        self
    }

    /// Sets the number of threads, which solves that run at the same time share.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = Some(threads.clamp(1, MOST_THREADS));
        self
    }

    /// Caps the bytes of tables and search.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Lets another thread stop the work, which then returns the best that it has.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// Calls `listener` about ten times a second during long work, from any of its threads.
    #[must_use]
    pub fn with_progress(mut self, listener: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// The time for each board, if it is limited.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit.or((!self.optimal).then_some(DEFAULT_TIME_LIMIT))
    }

    /// Whether a proof was asked for.
    pub fn optimal(&self) -> bool {
        self.optimal
    }

    /// The number of threads; all cores by default.
    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        match self.threads {
            _ if cfg!(target_family = "wasm") => 1,
            Some(threads) => threads,
            None => *CORES.get_or_init(cores),
        }
    }

    /// The cap in bytes; by default a quarter of the machine's memory, at most 2 GiB.
    pub fn memory(&self) -> u64 {
        static DEFAULT: OnceLock<u64> = OnceLock::new();
        let default = || machine_memory().map_or(u64::MAX, |all| all / 4).min(MOST_DEFAULT_MEMORY);
        self.memory.unwrap_or_else(|| *DEFAULT.get_or_init(default))
    }
}

impl fmt::Debug for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Effort")
            .field("time_limit", &self.time_limit)
            .field("optimal", &self.optimal)
            .field("threads", &self.threads)
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// The machine's memory, or less if this process's control group or one of its parents has a limit,
/// as in a container or under Slurm or systemd.
#[cfg(not(target_family = "wasm"))]
fn machine_memory() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let all = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    let own =
        sysinfo::get_current_pid().ok().filter(|_| cfg!(target_os = "linux")).and_then(|pid| {
            let nothing = ProcessRefreshKind::nothing().without_tasks();
            system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
            system.process(pid)?.cgroup_limits()
        });
    Some(own.or_else(|| system.cgroup_limits()).map_or(all, |group| group.total_memory))
}

/// A browser does not say how much it has, so assume a small phone.
#[cfg(target_family = "wasm")]
fn machine_memory() -> Option<u64> {
    Some(512 << 20)
}

/// A switch that stops solving. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops all work that was given this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
