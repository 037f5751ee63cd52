//! From an image file to an entry.

use super::entry::Entry;
use super::image_remarks::remarks;
use super::keys::Request;
use super::merge::{merge, unused};
use super::resolve::Resolver;
use crate::base::ErrorKind::Unsupported;
use crate::base::{Error, Remedy, Result};
use crate::flip::Layout;
use crate::notations::reading::Rules;
use crate::picture::{self, Hints, Image};

impl Request {
    /// Narrows the reading of image files. So do `puzzle`, `size` and `states`, unless `hints` has
    /// its own.
    #[must_use]
    pub fn with_image_hints(self, hints: Hints) -> Self {
        Self { image_hints: Some(hints.into()), ..self }
    }
}

pub(super) fn entry(file: &[u8], flags: &Request) -> Entry {
    let read = |hints| Ok((picture::read(&Image::decode(file)?, &hints)?, hints));
    let (reading, hints) = match hints(flags).and_then(read) {
        Ok(read) => read,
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
    entry.remarks.extend(remarks(&reading, &hints));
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

pub(super) fn not_a_goal() -> Error {
    Error::of(Unsupported, "a goal is not read from an image").with_remedy(
        Remedy::give("picture").purpose("if this is the solved picture, or type the goal"),
    )
}
