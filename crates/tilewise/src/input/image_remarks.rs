//! What the reading of an image assumes and doubts, in words.

use super::keys::Request;
use super::merge::unused;
use crate::base::{Message, Remedy};
use crate::notations::text::joined;
use crate::picture::found::{Caveat, Cells};
use crate::picture::{Hints, Reading};
use crate::puzzle::Move;

/// A remark names no more doubtful cells than this.
const MOST_NAMED: usize = 5;

pub(super) fn remarks(reading: &Reading, hints: &Hints) -> Vec<Message> {
    let invert = hints.invert;
    let give = |key, purpose| Remedy::give(key).purpose(purpose);
    let mut remarks = Vec::new();
    match reading.cells {
        Cells::Lights { states, .. }
            if !invert && !matches!(reading.caveat, Some(Caveat::OneColour | Caveat::Polarity)) =>
        {
            let order = match states {
                2 => "lit is taken to be the brighter colour, or a 1",
                _ => "the colours are numbered from the darkest to the brightest",
            };
            remarks
                .push(Message::new(order).with_remedy(give("invert", "for the other way round")));
        }
        Cells::Tiles { .. } if invert => {
            remarks.push(unused("invert", "this is a slide board", "for flip boards"))
        }
        _ => {}
    }
    remarks.extend(reading.caveat.map(|caveat| {
        let remark = Message::new(format!("the reading is unsure, as {}", caveat.why()));
        remark.with_remedy(match caveat {
            Caveat::Faint => give("crop", "round it, with its size"),
            Caveat::Cut => give("size", "if the board is whole"),
            Caveat::SeveralBoards => give("crop", "round the one that is meant"),
            Caveat::ManyColours if hints.states.is_none() => {
                give("states", "to say how many it has")
            }
            Caveat::ManyColours => give("board", "to type it, if its states are not as drawn here"),
            Caveat::OneColour | Caveat::Polarity => give("invert", "for the other way round"),
        })
    }));
    let doubts = &reading.assessment().doubts;
    if !doubts.is_empty() {
        let named = doubts
            .iter()
            .take(MOST_NAMED)
            .map(|&[row, column]| Move::Press { row, column }.to_string());
        let more = doubts.len().saturating_sub(MOST_NAMED);
        let cells = joined(named.chain((more > 0).then(|| format!("and {more} more"))), "; ");
        remarks.push(Message::new(format!(
            "the reading is unsure: compare these cells with the image: {cells}"
        )));
    }
    remarks
}

/// The remarks on hints that come with a board in text.
pub(super) fn unused_hints(flags: &Request) -> impl Iterator<Item = Message> {
    let given = flags.image_hints.iter().flat_map(|hints| {
        [
            ("picture", hints.picture.is_some()),
            ("crop", hints.crop.is_some()),
            ("invert", hints.invert),
        ]
    });
    let given = given.filter(|&(_, is_given)| is_given);
    given.map(|(key, _)| {
        unused(key, "this board is not in an image", "for PNG, JPEG and WebP files")
    })
}
