//! From an image file to an entry, with remarks on what the reading assumes and doubts.

use super::entry::Entry;
use super::keys::Request;
use super::merge::{merge, unused};
use super::resolve::Resolver;
use crate::base::ErrorKind::Unsupported;
use crate::base::{Error, Message, Remedy, Result};
use crate::flip::Layout;
use crate::notations::reading::Rules;
use crate::notations::text::joined;
use crate::picture::found::{Caveat, Cells};
use crate::picture::{self, Hints, Image, Reading};
use crate::puzzle::Move;

/// A remark names no more doubtful cells than this.
const MOST_NAMED: usize = 5;

impl Request {
    /// Narrows the reading of image files. So do `puzzle`, `size` and `states`, unless `hints` has
    /// its own.
    #[must_use]
    pub fn with_image_hints(self, hints: Hints) -> Self {
        Self { image_hints: Some(hints.into()), ..self }
    }
}

pub(super) fn entry(file: &[u8], flags: &Request) -> Entry {
    let reading = match hints(flags).and_then(|hints| picture::read(&Image::decode(file)?, &hints))
    {
        Ok(reading) => reading,
        Err(error) => return Entry { id: flags.id.clone(), ..Err(error).into() },
    };
    // What the user says stands above what the image implies.
    let mut own = Request::from(&reading);
    own.puzzle = own.puzzle.filter(|_| flags.puzzle.is_none());
    own.rules.goal = own.rules.goal.filter(|_| flags.rules.goal.is_none());
    let rest =
        Request { image_hints: None, first_state: None, lit: None, blank: None, ..flags.clone() };
    let mut entry = Entry { id: flags.id.clone(), ..Resolver::new(&own, &rest).entry() };
    let for_text = [
        ("lit", flags.lit.is_some()),
        ("blank", flags.blank.is_some()),
        ("first_state", flags.first_state.is_some()),
    ];
    let for_text = for_text.into_iter().filter(|&(_, is_given)| is_given);
    entry
        .remarks
        .extend(for_text.map(|(key, _)| unused(key, "this board is an image", "for text")));
    entry.remarks.extend(remarks(&reading, flags.image_hints.as_ref().is_some_and(|h| h.invert)));
    entry
}

fn hints(flags: &Request) -> Result<Hints> {
    let settings = merge(const { &Request::EMPTY }, flags, const { &Rules::NONE });
    if settings.layout != Layout::Square {
        return Err(Error::of(
            Unsupported,
            "only square cells are read from an image: type the board",
        ));
    }
    let mut hints = flags.image_hints.as_deref().cloned().unwrap_or_default();
    hints.puzzle = hints.puzzle.or(settings.family);
    hints.size =
        hints.size.or(settings.sizes.first().copied().filter(|_| settings.sizes.len() == 1));
    hints.states = hints.states.or(settings.states);
    Ok(hints)
}

fn remarks(reading: &Reading, invert: bool) -> Vec<Message> {
    let give = |key, purpose| Remedy::give(key).purpose(purpose);
    let unsure = |why: &str| Message::new(format!("the reading is unsure, as {why}"));
    let mut remarks = Vec::new();
    match reading.cells {
        Cells::Lights { states, .. } if !invert && reading.caveat != Some(Caveat::OneColour) => {
            let order = match states {
                2 => "the brighter colour is read as lit",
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
        match caveat {
            Caveat::Faint => unsure("the board is not plain to see")
                .with_remedy(give("crop", "round it, with its size")),
            Caveat::SeveralBoards => unsure("the image shows several boards")
                .with_remedy(give("crop", "round the one that is meant")),
            Caveat::OneColour => unsure("all cells have one colour, which may be lit or not")
                .with_remedy(give("invert", "for the other")),
            Caveat::ManyColours => {
                unsure("the colours may not be all the game's states, or only those")
                    .with_remedy(give("states", "to say how many it has"))
            }
        }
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

pub(super) fn not_a_goal() -> Error {
    Error::of(Unsupported, "a goal is not read from an image").with_remedy(
        Remedy::give("picture").purpose("if this is the solved picture, or type the goal"),
    )
}
