//! Named puzzles. They are data, and a user's own puzzle is a file of the same form.
//!
//! ```
//! use tilewise::{Size, presets};
//!
//! let preset = presets::find("lights-out-2000").unwrap();
//! assert_eq!((preset.sizes(), preset.request().states()), (&[Size::new(5, 5)][..], 3));
//! ```

mod built_in;
mod file;
mod recognition;

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use built_in::shared;
pub use built_in::{all, find};
use file::Keys;
pub use recognition::{button_name, of, unwired};
use serde::{Serialize, Serializer};

pub use super::keys::Preset;
use super::keys::{Kind, Request};
use crate::base::ErrorKind::{Io, Setting};
use crate::base::{Error, Remedy, Result, Size, limits, printable};
use crate::notations::stream::decode_file;
use crate::notations::text;
use crate::puzzle::Family;

fn is_path(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// The family or the built-in preset that `name` stands for.
pub(super) fn kind(name: &str) -> Result<Kind> {
    let preset = || shared(name).map(|preset| Kind::Preset(Arc::clone(preset), None));
    Family::from_name(name).map(Kind::Family).or_else(preset).ok_or_else(|| {
        let (quoted, names) = (text::quoted(name), text::joined(all().map(Preset::name), ", "));
        match is_path(name) {
            true => Error::of(Setting, "a request cannot name a file")
                .with_remedy(Remedy::give("puzzle").value(text::excerpt(name, 200)).purpose("outside the request")),
            false => Error::of(Setting, format!("unknown puzzle {quoted}: use flip, slide, a file that ends in .json, or one of {names}")),
        }
    })
}

/// Reads a flag's value, which alone may name a file: a request may be a stranger's.
pub(super) fn kind_or_file(name: &str) -> Result<Kind> {
    match is_path(name) {
        true => Ok(Kind::Preset(Arc::new(Preset::open(name.as_ref())?), Some(name.to_owned()))),
        false => kind(name),
    }
}

impl Preset {
    /// Reads a preset's file. Without a `name` in it, it goes by the file's.
    pub fn open(path: &Path) -> Result<Self> {
        let in_file =
            |cause: &dyn std::fmt::Display| Error::of(Io, format!("{}: {cause}", path.display()));
        let metadata = std::fs::metadata(path).map_err(|error| in_file(&error))?;
        if !metadata.is_file() || metadata.len() > limits::BOARD_BYTES as u64 {
            return Err(in_file(&"this is not a puzzle file"));
        }
        let bytes = std::fs::read(path).map_err(|error| in_file(&error))?;
        let text = decode_file(&bytes);
        let mut preset: Self = text.and_then(|text| text.parse()).map_err(|error| {
            let place = error.line().map_or(String::new(), |line| format!("line {line}: "));
            error.reworded(|cause| format!("{}: {place}{cause}", path.display()))
        })?;
        if preset.name.is_empty() {
            preset.name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        }
        Ok(preset)
    }

    fn from_keys(mut keys: Keys<'_>) -> Result<Self> {
        let family = keys.take::<String>("puzzle")?.and_then(|name| Family::from_name(name.trim()));
        let family =
            family.ok_or_else(|| keys.error("puzzle", "'puzzle' must be \"flip\" or \"slide\""))?;
        let mut words =
            |key| keys.take::<String>(key).map(|words| printable(&words.unwrap_or_default()));
        let (name, about) = (words("name")?, words("about")?);
        let button_names = words("button_names")?.chars().collect();
        let own_wiring = keys.take("own_wiring")?.unwrap_or_default();
        let marks =
            keys.take::<String>("marks")?.map(|marks| text::plainly(&marks).chars().collect());
        let holes = keys.take("holes")?.unwrap_or_default();
        let listed_sizes = keys.take_sizes()?;
        let mut request = keys.request()?;
        request.puzzle = Some(Kind::Family(family));
        request.check_keys(family)?;
        let sizes = listed_sizes.unwrap_or_else(|| request.size.into_iter().collect());
        let preset =
            Self { name, about, family, sizes, holes, marks, own_wiring, button_names, request };
        match preset.fault() {
            Some((key, cause)) => Err(keys.error(key, cause)),
            None => Ok(preset),
        }
    }

    /// A key that does not agree with the others, and why.
    fn fault(&self) -> Option<(&'static str, String)> {
        let size = self.sizes.first().filter(|_| self.family == Family::Flip);
        let cells = size.map_or(0, |size| size.cells());
        if let Some(hole) = self.holes.iter().find(|&&hole| hole as usize >= cells) {
            let cause = format!("the hole {hole} is not a cell of a flip board of this size");
            return Some(("holes", cause));
        }
        let is_unwired =
            self.family == Family::Flip && self.own_wiring && self.request.rules.wiring.is_none();
        if !self.button_names.is_empty() && !is_unwired {
            let cause =
                "'button_names' is for a flip puzzle with 'own_wiring', and no rule or buttons";
            return Some(("button_names", cause.to_owned()));
        }
        let marks = self.marks.as_ref()?;
        let is_mark = |(at, mark): (usize, &char)| {
            let is_plain = text::is_printable(*mark) && !" _/,;|\"'`".contains(*mark);
            is_plain && !marks[..at].contains(mark)
        };
        let is_set = marks.len() == usize::from(self.request.rules.states.unwrap_or(2))
            && marks.iter().enumerate().all(is_mark);
        let cause =
            "'marks' must have one character for each state, all different, and no separator";
        (!is_set).then(|| ("marks", cause.to_owned()))
    }

    /// The name that `puzzle` takes.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is, in one line.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// Flip or slide.
    pub fn family(&self) -> Family {
        self.family
    }

    /// The sizes that it comes in, the usual one first; none if any will do.
    pub fn sizes(&self) -> &[Size] {
        &self.sizes
    }

    /// The mark to draw for each state, if not digits.
    pub fn marks(&self) -> Option<&[char]> {
        self.marks.as_deref()
    }

    /// Its family, wiring, states and goal. To play or solve it, name it as a request's `puzzle`,
    /// which brings its sizes and holes too.
    pub fn request(&self) -> &Request {
        &self.request
    }
}

impl FromStr for Preset {
    type Err = Error;

    /// Reads a preset's JSON.
    fn from_str(json: &str) -> Result<Self> {
        Self::from_keys(Keys::read(&file::without_remarks(json))?)
    }
}

impl Serialize for Preset {
    /// Writes the JSON that it can be read from.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written<'a> {
            name: &'a str,
            about: &'a str,
            #[serde(flatten)]
            request: &'a Request,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            size: Vec<String>,
            #[serde(skip_serializing_if = "<[u32]>::is_empty")]
            holes: &'a [u32],
            #[serde(skip_serializing_if = "Option::is_none")]
            marks: Option<String>,
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            own_wiring: bool,
            #[serde(skip_serializing_if = "String::is_empty")]
            button_names: String,
        }
        let listed = if self.request.size.is_some() { &[][..] } else { &self.sizes };
        let size = listed.iter().map(Size::to_string).collect();
        let marks = self.marks.as_ref().map(String::from_iter);
        let Self { name, about, request, holes, .. } = self;
        let (own_wiring, button_names) = (self.own_wiring, String::from_iter(&self.button_names));
        Written { name, about, request, size, holes, marks, own_wiring, button_names }
            .serialize(serializer)
    }
}
