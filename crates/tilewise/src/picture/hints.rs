//! What a caller knows about the board in an image.

use serde::{Deserialize, Deserializer, de};

use super::colours::MOST_STATES;
use super::image::Image;
use super::{numbering, tiles};
use crate::base::ErrorKind::{Limit, Setting};
use crate::base::{Error, Result, Size};
use crate::puzzle::Family;

/// Settings that narrow a reading. In JSON their keys are `puzzle`, `size`, `states`, `crop`,
/// `corners` and `invert`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hints {
    #[serde(deserialize_with = "family")]
    pub(crate) puzzle: Option<Family>,
    #[serde(deserialize_with = "size")]
    pub(crate) size: Option<Size>,
    pub(crate) states: Option<u16>,
    pub(crate) crop: Option<[f32; 4]>,
    pub(crate) corners: Option<[[f32; 2]; 4]>,
    pub(crate) invert: bool,
    #[serde(skip)]
    pub(crate) picture: Option<Image>,
}

impl Hints {
    /// Looks only for a board of this family.
    #[must_use]
    pub fn with_family(self, family: Family) -> Self {
        Self { puzzle: Some(family), ..self }
    }

    /// Looks only for a board of this size.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Looks for lights of so many colours, from 2 to 4.
    #[must_use]
    pub fn with_states(self, states: u16) -> Self {
        Self { states: Some(states), ..self }
    }

    /// Looks only in a box: its left, top, width and height in pixels.
    #[must_use]
    pub fn with_crop(self, crop: [f32; 4]) -> Self {
        Self { crop: Some(crop), ..self }
    }

    /// Says where the board's corners are, clockwise from the top left.
    #[must_use]
    pub fn with_corners(self, corners: [[f32; 2]; 4]) -> Self {
        Self { corners: Some(corners), ..self }
    }

    /// Takes the darker colour as lit, or not. More than two colours are put in the opposite order.
    #[must_use]
    pub fn with_invert(self, invert: bool) -> Self {
        Self { invert, ..self }
    }

    /// Gives the solved picture, for tiles that carry no numbers.
    #[must_use]
    pub fn with_picture(self, picture: Image) -> Self {
        Self { picture: Some(picture), ..self }
    }

    /// The family that is named, or that the other hints imply.
    pub(super) fn family(&self) -> Option<Family> {
        self.puzzle.or(self.picture.as_ref().map(|_| Family::Slide))
    }

    pub(super) fn check(&self) -> Result<()> {
        let is_slide = self.family() == Some(Family::Slide);
        let longest = if is_slide { numbering::LONGEST_SIDE } else { tiles::LONGEST_SIDE };
        let fits = |side| (2..=longest).contains(&side);
        if let Some(size) = self.size.filter(|size| !fits(size.rows) || !fits(size.columns)) {
            let cause = format!(
                "in an image, this board's sides must be from 2 to {longest}, not {size}: type the board"
            );
            return Err(Error::of(Limit, cause));
        }
        if let Some(states) =
            self.states.filter(|states| !(2..=MOST_STATES.into()).contains(states))
        {
            let cause = format!(
                "in an image, lights have from 2 to {MOST_STATES} states, not {states}: type the board"
            );
            return Err(Error::of(Limit, cause));
        }
        if self
            .crop
            .is_some_and(|[x, y, wide, high]| !((x + y).is_finite() && wide > 0.0 && high > 0.0))
        {
            return Err(Error::of(
                Setting,
                "a crop needs a place, and a width and a height above 0",
            ));
        }
        match (&self.picture, self.puzzle) {
            (Some(_), Some(Family::Flip)) => {
                Err(Error::of(Setting, "only a slide puzzle takes a picture, not a flip one"))
            }
            _ => Ok(()),
        }
    }
}

fn family<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Family>, D::Error> {
    let named = |name: String| {
        Family::from_name(&name).ok_or_else(|| de::Error::custom("puzzle is flip or slide"))
    };
    Option::deserialize(deserializer)?.map(named).transpose()
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Size>, D::Error> {
    // The two forms differ only in their punctuation.
    let json = Box::<serde_json::value::RawValue>::deserialize(deserializer)?;
    let text = json.get().trim_matches(['"', '[', ']']).replace(',', "x");
    (text != "null").then(|| text.parse().map_err(de::Error::custom)).transpose()
}
