//! Ctrl-C. The first asks the solver for the best that it has; a later one ends the process.

#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use signal_hook::consts::SIGINT;
use signal_hook::{SigId, low_level};
use tilewise::Cancel;

use crate::console::Status;

/// Launchers such as `timeout` pass one Ctrl-C on twice, which must not lose the answer.
const ECHO_MILLISECONDS: u64 = 500;

/// Turns Ctrl-C into a cancellation for as long as it lives.
pub(crate) struct Interrupt(Option<SigId>);

impl Interrupt {
    pub(crate) fn watch(cancel: Cancel) -> Self {
        let (start, first) = (Instant::now(), AtomicU64::new(u64::MAX));
        let handle = move || {
            cancel.cancel();
            let now = start.elapsed().as_millis() as u64;
            if now.saturating_sub(first.fetch_min(now, Ordering::Relaxed)) > ECHO_MILLISECONDS {
                low_level::exit(Status::Interrupted as i32);
            }
        };
        // SAFETY: the handler uses only atomics, the monotonic clock and `_exit`, all of which are
        // async-signal-safe. It neither allocates, locks nor panics.
        Self(unsafe { low_level::register(SIGINT, handle) }.ok())
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        if let Some(handler) = self.0 {
            low_level::unregister(handler);
        }
    }
}
