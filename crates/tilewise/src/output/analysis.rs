//! Facts about all boards of the puzzle that a request describes, in either family.

use std::fmt;

use serde::{Serialize, Serializer};

use super::draw::{self, Text};
use crate::base::{Error, ErrorKind, Message, Result, Wording};
use crate::input::Request;
use crate::puzzle::Puzzle;
use crate::run::{Effort, Unknown};
use crate::{flip, slide};

/// How many boards of a puzzle are solvable, and how far they lie from the goal.
/// It prints as text, and serializes as one JSON object.
#[derive(Clone, Debug)]
pub struct Analysis {
    facts: Facts,
    remarks: Vec<Message>,
    wording: Wording,
}

#[derive(Clone, Debug)]
enum Facts {
    Flip(flip::Analysis),
    Slide(slide::Analysis, slide::Puzzle),
}

impl Analysis {
    /// Analyses the puzzle that `settings` describe. They need no board, and a flip puzzle may be
    /// far larger than any board. Facts that `effort` does not allow are left out.
    pub fn new(settings: &Request, effort: &Effort) -> Result<Self> {
        let facts = match settings.flip_builder()? {
            Some(rules) => Facts::Flip(rules.analyze(effort)?),
            None => match settings.template_within(0, effort)? {
                Puzzle::Flip(puzzle) => Facts::Flip(puzzle.analyze(effort)),
                Puzzle::Slide(puzzle) => {
                    Facts::Slide(slide::Analysis::new(&puzzle, effort), puzzle)
                }
            },
        };
        Ok(Self { facts, remarks: settings.template_remarks(), wording: Message::KEYS })
    }

    /// Sets how remedies are spelled.
    #[must_use]
    pub fn with_wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// The facts, if this is a flip puzzle.
    pub fn flip(&self) -> Option<&flip::Analysis> {
        if let Facts::Flip(facts) = &self.facts { Some(facts) } else { None }
    }

    /// The facts, if this is a slide puzzle.
    pub fn slide(&self) -> Option<&slide::Analysis> {
        if let Facts::Slide(facts, _) = &self.facts { Some(facts) } else { None }
    }

    /// The limit that ended the analysis early, if one did.
    pub fn shortfall(&self) -> Option<&Unknown> {
        match &self.facts {
            Facts::Flip(facts) => facts.shortfall(),
            Facts::Slide(facts, _) => facts.shortfall(),
        }
    }

    /// The family and the rules, without the size.
    #[doc(hidden)]
    pub fn rules(&self) -> String {
        match &self.facts {
            Facts::Flip(facts) => format!("Flip, {}", draw::analysed_rules(facts).1),
            Facts::Slide(_, puzzle) => format!("Slide, {}", draw::rules(&puzzle.clone().into()).1),
        }
    }

    /// The solvable boards in a few words: their share for a flip puzzle, and their number for a
    /// slide puzzle.
    #[doc(hidden)]
    pub fn solvable(&self) -> Option<String> {
        match &self.facts {
            Facts::Flip(facts) => facts.odds().map(draw::share),
            Facts::Slide(facts, _) => Some(draw::boards(facts)),
        }
    }

    /// A flip puzzle's quiet patterns as an SVG image. `settings` are those that were analysed.
    pub fn svg(&self, settings: &Request) -> Result<String> {
        let Some(facts) = self.flip() else {
            return Err(Error::of(ErrorKind::Setting, "only a flip puzzle has quiet patterns"));
        };
        let Some(patterns) = facts.quiet_patterns() else {
            let why = self.shortfall().map(|why| why.message().worded(self.wording));
            let cause = why.unwrap_or("the quiet patterns are too large to draw".to_owned());
            return Err(Error::of(ErrorKind::Limit, cause));
        };
        let puzzle = match (!patterns.is_empty()).then(|| settings.template()).transpose()? {
            Some(Puzzle::Flip(puzzle)) => Some(puzzle),
            _ => None,
        };
        Ok(draw::quiet_patterns(facts, puzzle.as_ref(), patterns))
    }

    /// The facts in words and bars, in this style.
    pub fn draw(&self, text: Text<'_>) -> String {
        let text = text.with_remarks(&self.remarks).with_wording(self.wording);
        match &self.facts {
            Facts::Flip(facts) => text.flip_analysis(facts),
            Facts::Slide(facts, puzzle) => text.slide_analysis(puzzle, facts),
        }
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.draw(Text::default()).trim_end())
    }
}

impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            #[serde(flatten)]
            flip: Option<&'a flip::Analysis>,
            #[serde(flatten)]
            slide: Option<slide::Analysis>,
            #[serde(skip_serializing_if = "Option::is_none")]
            unfinished: Option<String>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            remarks: Vec<String>,
        }
        Keys {
            flip: self.flip(),
            slide: self.slide().cloned().map(slide::Analysis::without_unfinished),
            unfinished: self.shortfall().map(|why| why.message().worded(self.wording)),
            remarks: self.remarks.iter().map(|remark| remark.worded(self.wording)).collect(),
        }
        .serialize(serializer)
    }
}
