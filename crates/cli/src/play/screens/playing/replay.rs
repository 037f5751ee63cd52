//! The solution playing by itself, or a step at a time.

use std::time::{Duration, Instant};

use tilewise::game::Playback;
use tilewise::slide::Direction;

use crate::play::draw::{BoardView, places};
use crate::play::input::Input;

const PACE: Duration = Duration::from_millis(450);
const PACES: std::ops::RangeInclusive<Duration> =
    Duration::from_millis(28)..=Duration::from_millis(1800);

pub(super) struct Replay {
    pub(super) playback: Playback,
    /// When the next move is due, unless it is paused.
    due: Option<Instant>,
    pace: Duration,
}

impl Replay {
    pub(super) fn new(playback: Playback) -> Self {
        Self { playback, due: Some(Instant::now() + 2 * PACE), pace: PACE }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.due.is_none()
    }

    /// Makes the next move if it is due, and says how long it is until another.
    pub(super) fn run(&mut self, view: &mut BoardView) -> Option<Duration> {
        let now = Instant::now();
        if self.due? <= now {
            self.step(Playback::forward, view);
            self.due = (!self.playback.upcoming().is_empty()).then(|| now + self.pace);
        }
        Some(self.due? - now)
    }

    /// False if the replay is to end.
    pub(super) fn act(&mut self, input: Input, view: &mut BoardView) -> bool {
        match input {
            Input::Escape | Input::Char('s' | 'm') => return false,
            Input::Enter | Input::Char(' ') | Input::Cell(_) => {
                self.due = self.due.xor(Some(Instant::now()))
            }
            Input::Arrow(Direction::Right) => self.step(Playback::forward, view),
            Input::Arrow(Direction::Left) => self.step(Playback::back, view),
            Input::Arrow(Direction::Up) => self.pace = (self.pace / 2).max(*PACES.start()),
            Input::Arrow(Direction::Down) => self.pace = (self.pace * 2).min(*PACES.end()),
            _ => {}
        }
        true
    }

    fn step(&mut self, step: fn(&mut Playback) -> bool, view: &mut BoardView) {
        let gaps = places::gaps(self.playback.board());
        step(&mut self.playback);
        view.glide(&gaps, self.playback.board());
        self.due = None;
    }
}
