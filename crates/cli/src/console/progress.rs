//! One line on standard error that says what long work is doing, if that is a terminal.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tilewise::{Progress, draw};

use crate::console::output;

/// Quicker work shows nothing.
const DELAY: Duration = Duration::from_millis(400);
const INTERVAL: Duration = Duration::from_millis(100);

pub(crate) struct ProgressLine {
    start: Instant,
    /// Absent if standard error is not a terminal.
    width: Option<usize>,
    state: Mutex<State>,
}

struct State {
    /// The characters now on the screen.
    shown: usize,
    next_draw: Instant,
    boards_done: u64,
}

impl ProgressLine {
    pub(crate) fn new() -> Self {
        let start = Instant::now();
        let state = Mutex::new(State { shown: 0, next_draw: start + DELAY, boards_done: 0 });
        Self { start, width: output::error_width(), state }
    }

    pub(crate) fn is_visible(&self) -> bool {
        self.width.is_some()
    }

    pub(crate) fn show(&self, progress: &Progress) {
        self.draw(&mut self.lock(), Some(progress));
    }

    /// Counts finished boards. Where the answers scroll by on the screen, they show that themselves.
    pub(crate) fn count_boards(&self, boards: u64) {
        let mut state = self.lock();
        state.boards_done += boards;
        if self.is_visible() && !output::is_terminal() {
            self.draw(&mut state, None);
        }
    }

    /// Takes the line off the screen while `write` puts something else there.
    pub(crate) fn hidden<T>(&self, write: impl FnOnce() -> T) -> T {
        let mut state = self.lock();
        state.replace_line("");
        write()
    }

    fn draw(&self, state: &mut State, progress: Option<&Progress>) {
        let now = Instant::now();
        let Some(width) = self.width.filter(|_| now >= state.next_draw) else { return };
        state.next_draw = now + INTERVAL;
        let mut line = describe(now - self.start, state.boards_done, progress);
        line.truncate(width.saturating_sub(1));
        state.replace_line(line.trim_end_matches([' ', '|']));
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn replace_line(&mut self, line: &str) {
        if self.shown > 0 || !line.is_empty() {
            let _ = io::stderr().write_all(format!("\r{line:0$}\r", self.shown).as_bytes());
            self.shown = line.len();
        }
    }
}

/// In ASCII, so that bytes are columns.
fn describe(elapsed: Duration, boards_done: u64, progress: Option<&Progress>) -> String {
    let mut parts = vec![format!("{:.1} s", elapsed.as_secs_f64())];
    if boards_done > 0 {
        parts.push(format!("{boards_done} answered"));
    }
    if let Some(progress) = progress {
        parts.push(match progress.fraction {
            Some(fraction) => format!("{} {:.0}%", progress.stage, fraction * 100.0),
            None => progress.stage.to_string(),
        });
        if let Some(length) = progress.length {
            parts.push(format!("best {length}, at least {}", progress.lower_bound));
        }
        parts.extend(progress.seconds_left.map(draw::time_left));
        if progress.nodes >= 1_000_000 {
            parts.push(format!("{} M nodes", progress.nodes / 1_000_000));
        }
    }
    parts.join(" | ")
}
