//! The one place that chooses among the readings of a text.

use crate::base::ErrorKind::{Ambiguous, Missing};
use crate::base::{Error, Message, Remedy, Result, SharedSort, Size};
use crate::notations::reading::{Notes, Odds, Reading, Readings};

/// A reading that has proved to be a whole board.
pub(super) struct Whole<T> {
    pub(super) board: T,
    pub(super) size: Size,
    pub(super) notes: Notes,
}

/// Keeps the readings that `check` finds whole. One of a size that was asked for beats the others,
/// and then the likelier does. Two that are equal in both are an error, and so is none: that of
/// the nearest reading.
pub(super) fn choose<T: PartialEq>(
    mut readings: Readings<'_>,
    sizes: &[Size],
    mut check: impl FnMut(Reading<'_>) -> Result<Whole<T>>,
) -> Result<Whole<T>> {
    if let Some(only) = (readings.len() == 1).then(|| readings.pop()).flatten() {
        return check(only?);
    }
    let (mut wholes, mut faults) = (Vec::<(_, Whole<T>)>::new(), Vec::new());
    for reading in readings {
        // A reading that broke off is less near than a likely one that came to a rectangle.
        let odds = reading.as_ref().map_or(Odds::Likely, |reading| reading.odds);
        let nearness = (odds, reading.is_ok());
        match reading.and_then(&mut check) {
            Ok(whole) if wholes.iter().any(|(_, other)| other.board == whole.board) => {}
            Ok(whole) => wholes.push(((sizes.contains(&whole.size), odds), whole)),
            Err(error) => faults.push((nearness, error)),
        }
    }
    wholes.shared_sort_by_key(|&(rank, _)| std::cmp::Reverse(rank));
    let mut wholes = wholes.into_iter();
    let Some((rank, mut best)) = wholes.next() else {
        let nearest = faults.into_iter().rev().max_by_key(|&(nearness, _)| nearness);
        return Err(nearest.map_or_else(|| Error::of(Missing, "there is no board"), |(_, e)| e));
    };
    match wholes.next() {
        Some((next, other)) if next == rank => {
            let (first, second) = (best.size, other.size);
            let how = best.notes.remarks.first().map_or(String::new(), |how| format!(" ({how})"));
            let cause = format!("this may be a {first} board{how} or a {second} one");
            Err(Error::of(Ambiguous, cause)
                .with_remedy(Remedy::give("size").value(first).value(second)))
        }
        Some(((fits, odds), other))
            if odds > Odds::Remote && fits == rank.0 && rank.1 < Odds::Evident =>
        {
            let remark =
                format!("this is read as a {} board, but may be a {} one", best.size, other.size);
            let remedy = Remedy::give("size").value(other.size).purpose("if that is meant");
            best.notes.remarks.push(Message::new(remark).with_remedy(remedy));
            Ok(best)
        }
        _ => Ok(best),
    }
}
