//! Precedence: a request's key, then a flag, then a preset's key.

use super::values::{Goal, Kind};
use super::{Family, Request};
use crate::base::{Error, Result, Size};
use crate::input::presets::Preset;
use crate::notations::Hints;

/// Everything that the user has said about one board.
#[derive(Clone, Copy)]
pub(crate) struct Layers<'a> {
    pub(super) own: &'a Request,
    pub(super) flags: &'a Request,
    pub(super) preset: Option<&'a Preset>,
}

impl<'a> Layers<'a> {
    pub(crate) fn new(own: &'a Request, flags: &'a Request) -> Self {
        let preset = match own.puzzle.as_ref().or(flags.puzzle.as_ref()) {
            Some(Kind::Preset(preset, _)) => Some(&**preset),
            _ => None,
        };
        Self { own, flags, preset }
    }

    /// The requests, strongest first.
    pub(super) fn all(self) -> impl Iterator<Item = &'a Request> {
        [self.own, self.flags].into_iter().chain(self.preset.map(Preset::request))
    }

    /// The strongest value of a key.
    pub(super) fn find<T>(self, key: impl FnMut(&'a Request) -> Option<T>) -> Option<T> {
        self.all().find_map(key)
    }

    /// The family that is named, or else that the request's own keys are for. Flags imply none,
    /// as a batch may hold both.
    pub(super) fn family(self) -> Option<Family> {
        let named = self.find(|request| match request.puzzle {
            Some(Kind::Family(family)) if self.preset.is_none() => Some(family),
            _ => None,
        });
        let implied = |&family: &Family| self.own_key_for(family).is_some();
        let preset = self.preset.map(Preset::family);
        preset.or(named).or_else(|| [Family::Flip, Family::Slide].into_iter().find(implied))
    }

    /// One of the request's own keys that only `family` has.
    fn own_key_for(self, family: Family) -> Option<&'static str> {
        let (own, rules) = (self.own, &self.own.rules);
        let keys: &[(&str, bool)] = match family {
            Family::Flip => &[
                ("a rule or buttons", rules.wiring.is_some()),
                ("wrap", rules.wrap == Some(true)),
                ("states", rules.states.is_some()),
                ("lit", own.lit.is_some()),
                ("this goal", matches!(rules.goal, Some(Goal::Flip(_)))),
            ],
            Family::Slide => &[
                ("a metric", rules.metric.is_some()),
                ("this goal", matches!(rules.goal, Some(Goal::Slide(_)))),
            ],
        };
        keys.iter().find(|(_, is_given)| *is_given).map(|&(key, _)| key)
    }

    /// Refuses the request's own keys that are not for `family`.
    pub(super) fn check_keys(self, family: Family) -> Result<()> {
        let other = if family == Family::Flip { Family::Slide } else { Family::Flip };
        match self.own_key_for(other) {
            Some(key) => {
                Err(Error::new(format!("only a {other} puzzle takes {key}, not a {family} one")))
            }
            None => Ok(()),
        }
    }

    /// The sizes that the board may have, the usual one first; none if any will do.
    pub(super) fn sizes(self) -> &'a [Size] {
        match self.own.size.as_ref().or(self.flags.size.as_ref()) {
            Some(size) => std::slice::from_ref(size),
            None => self.preset.map_or(&[], Preset::sizes),
        }
    }

    /// Refuses a board whose own shape is not among the sizes. A flag's size is for flat lists and
    /// text, and gives way to the rows of a request.
    pub(super) fn check_size(self, size: Size) -> Result<()> {
        let gives_way =
            self.own.board.is_some() && self.own.size.is_none() && self.flags.size.is_some();
        if gives_way || self.sizes().is_empty() || self.sizes().contains(&size) {
            return Ok(());
        }
        let sizes: Vec<_> = self.sizes().iter().map(Size::to_string).collect();
        let sizes = sizes.join(" or ");
        Err(Error::new(match self.preset.filter(|_| self.own.size.or(self.flags.size).is_none()) {
            Some(preset) => format!(
                "the board is {size}, but {} is {sizes}: give --size {size} if that is meant",
                preset.name()
            ),
            None => format!("the board is {size}, but the size is given as {sizes}, rows first"),
        }))
    }

    /// The shape of a flat list of `cells`, if sizes are given.
    pub(super) fn shape(self, cells: usize) -> Option<Size> {
        let fitting = self.sizes().iter().find(|size| size.cells() == cells);
        fitting.or(self.sizes().first().filter(|_| self.sizes().len() == 1)).copied()
    }

    pub(crate) fn hints(self) -> Hints {
        Hints {
            from: self.find(|request| request.from),
            family: self.family(),
            states: self.find(|request| request.rules.states),
            sizes: self.sizes().to_vec(),
        }
    }
}
