//! A player's latest wins, with the averages that speedsolvers keep.
//!
//! A time is cut to hundredths, and an average is rounded to them. An average of five or of twelve
//! leaves out the best time and the worst. A win with help is no finish, and counts as the worst.

use std::time::Duration;

use serde::{Serialize, Serializer};

/// A win as it is saved: its milliseconds, its moves and its hints.
pub(super) type Saved = (u64, u64, u64);

/// An average of consecutive wins. In JSON it is milliseconds, or `"DNF"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Average {
    /// The mean of all times but the best and the worst.
    Milliseconds(u64),
    /// "Did not finish": more than one of the wins had help.
    Dnf,
}

impl Average {
    /// The time, unless there is none.
    pub fn milliseconds(self) -> Option<u64> {
        if let Self::Milliseconds(time) = self { Some(time) } else { None }
    }
}

impl Serialize for Average {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Milliseconds(time) => serializer.serialize_u64(time),
            Self::Dnf => serializer.serialize_str("DNF"),
        }
    }
}

/// One win of a [history](super::Profile::history).
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Win {
    /// Its place among all wins of its puzzle and level, from 1.
    pub number: u64,
    /// The time that it took.
    pub milliseconds: u64,
    /// The moves that it took.
    pub moves: u64,
    /// How many of them were shown to the player.
    pub hints: u64,
    /// Nothing for a win in under a hundredth of a second, as one of a single move is.
    pub moves_per_second: Option<f64>,
    /// The average of this win and the four before it, if there are as many.
    pub average_of_5: Option<Average>,
    /// The average of this win and the eleven before it.
    pub average_of_12: Option<Average>,
}

impl Win {
    /// The last of `wins`, which is the `number`th of all.
    pub(super) fn last(wins: &[Saved], number: u64) -> Self {
        let (milliseconds, moves, hints) = wins[wins.len() - 1];
        Self {
            number,
            milliseconds,
            moves,
            hints,
            moves_per_second: pace(moves, milliseconds),
            average_of_5: average(wins, 5),
            average_of_12: average(wins, 12),
        }
    }
}

pub(super) fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

pub(super) fn pace(moves: u64, milliseconds: u64) -> Option<f64> {
    let hundredths = milliseconds / 10;
    (hundredths > 0).then(|| moves as f64 * 100.0 / hundredths as f64)
}

/// Of the last `count` wins.
pub(super) fn average(wins: &[Saved], count: usize) -> Option<Average> {
    let last = &wins[wins.len().checked_sub(count)?..];
    let times = || last.iter().filter(|(.., hints)| *hints == 0).map(|(time, ..)| time / 10);
    let worst = match count - times().count() {
        0 => times().max()?,
        1 => 0,
        _ => return Some(Average::Dnf),
    };
    let sum = times().fold(0, u64::saturating_add) - times().min()? - worst;
    let counted = count as u64 - 2;
    Some(Average::Milliseconds((sum.saturating_add(counted / 2) / counted).saturating_mul(10)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A time of 0 stands for a win with help.
    fn of(times: &[u64]) -> Option<Average> {
        let wins = Vec::from_iter(times.iter().map(|&time| (time, 9, u64::from(time == 0))));
        average(&wins, if times.len() < 12 { 5 } else { 12 })
    }

    #[test]
    fn an_average_drops_the_best_and_the_worst_and_rounds_to_a_hundredth() {
        let time = |time| Some(Average::Milliseconds(time));
        assert_eq!(of(&[1000, 2000, 3000, 4000]), None);
        assert_eq!(of(&[99_000, 4000, 1000, 60_000, 2000, 3000]), time(3000));
        // Each time is cut first: these are 1.00, 1.00 and 1.01.
        assert_eq!(of(&[10, 1009, 1009, 1019, 5000]), time(1000));
        assert_eq!(of(&[10, 1000, 1010, 1010, 5000]), time(1010));
        assert_eq!(of(&[7000; 5]), time(7000));
        assert_eq!(of(&Vec::from_iter((1..=12).map(|n| n * n * 1000))), time(50_500));
        assert!(of(&[u64::MAX; 12]).is_some());
    }

    #[test]
    fn one_win_with_help_is_the_worst_and_two_spoil_the_average() {
        assert_eq!(of(&[1000, 0, 2000, 3000, 7000]), Some(Average::Milliseconds(4000)));
        assert_eq!(of(&[1000, 0, 2000, 0, 7000]), Some(Average::Dnf));
        assert_eq!(of(&[0; 12]), Some(Average::Dnf));
    }

    #[test]
    fn the_pace_goes_by_the_time_that_is_shown() {
        assert_eq!((pace(30, 2509), pace(1, 9)), (Some(12.0), None));
    }
}
