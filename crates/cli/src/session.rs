//! What every command that solves needs: a solver, its limits, Ctrl-C and the progress line.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::Arc;

use tilewise::{Cancel, Effort, Solver, tables};

use crate::console::interrupt::Interrupt;
use crate::console::progress::ProgressLine;
use crate::console::{Status, output};

pub(crate) struct Session {
    pub(crate) solver: Solver,
    pub(crate) effort: Effort,
    pub(crate) progress: Arc<ProgressLine>,
    cancel: Cancel,
    _interrupt: Interrupt,
}

impl Session {
    /// From here on Ctrl-C only cancels, so the caller must not block on input.
    pub(crate) fn start(effort: Effort) -> Self {
        let cancel = Cancel::default();
        let progress = Arc::new(ProgressLine::new());
        let mut effort = effort.with_cancel(cancel.clone());
        if progress.is_visible() {
            let line = Arc::clone(&progress);
            effort = effort.with_progress(move |progress| line.show(progress));
        }
        let solver = Solver::with_cache(tables::default_folder());
        Self { solver, effort, progress, _interrupt: Interrupt::watch(cancel.clone()), cancel }
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// `status`, unless Ctrl-C was pressed.
    pub(crate) fn status(&self, status: Status) -> Status {
        if self.is_interrupted() { Status::Interrupted } else { status }
    }

    pub(crate) fn print(&self, bytes: impl AsRef<[u8]>) -> io::Result<()> {
        if output::is_terminal() {
            self.progress.hidden(|| output::print(bytes))
        } else {
            output::print(bytes)
        }
    }

    pub(crate) fn complain(&self, message: &str) {
        self.progress.hidden(|| output::complain(message));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.progress.hidden(|| {});
    }
}

/// A seed from the system's randomness, short enough to type again.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000_000
}
