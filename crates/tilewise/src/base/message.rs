//! A sentence for people, with the setting that would help.
//!
//! The library does not know how a setting is spelled: it is a flag in the command, a keyword in
//! Python and a control on the page. So it names the request's key, and the front end words it.

use std::fmt;

use serde::Serialize;

use super::printable::printable;

/// How a front end spells a setting, from its key and perhaps a value: `--size 4x4`, or
/// `size="4x4"`. `None` means that it has no such setting, and the remedy is left out.
pub type Wording = fn(key: &str, value: Option<&str>) -> Option<String>;

/// The setting that would mend an error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Remedy {
    key: &'static str,
    values: Vec<String>,
    #[serde(skip)]
    purpose: String,
}

impl Remedy {
    /// Reads "give `key`".
    pub(crate) fn give(key: &'static str) -> Self {
        Self { key, values: Vec::new(), purpose: String::new() }
    }

    /// Adds a value to choose from. It must be one that the key takes, as a page makes it a button.
    pub(crate) fn value(mut self, value: impl fmt::Display) -> Self {
        self.values.push(printable(&value.to_string()));
        self
    }

    /// Ends the advice, as in "if that is meant".
    pub(crate) fn purpose(self, purpose: impl AsRef<str>) -> Self {
        Self { purpose: printable(purpose.as_ref()), ..self }
    }

    /// The setting's name, as a key of a request: `size`, `first_state`, `memory`.
    pub fn key(&self) -> &str {
        self.key
    }

    /// The values to choose from; none if only the user can know.
    pub fn values(&self) -> &[String] {
        &self.values
    }

    /// The advice in a front end's spelling, as in "give --size 4x4 if that is meant".
    pub fn worded(&self, wording: Wording) -> Option<String> {
        let choices: Option<Vec<_>> = match self.values.as_slice() {
            [] => wording(self.key, None).map(|setting| vec![setting]),
            values => values.iter().map(|value| wording(self.key, Some(value))).collect(),
        };
        Some(format!("give {} {}", choices?.join(" or "), self.purpose).trim_end().to_owned())
    }
}

/// A sentence, and perhaps a [`Remedy`]. Prints as `text: give key=value`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    text: String,
    remedy: Option<Remedy>,
}

impl Message {
    /// The library's own spelling of a setting, for callers that have none: `size=4x4`.
    pub const KEYS: Wording = |key, value| {
        Some(value.map_or_else(|| format!("'{key}'"), |value| format!("{key}={value}")))
    };

    /// Control characters are escaped, as the text may quote the input.
    #[doc(hidden)]
    pub fn new(text: impl AsRef<str>) -> Self {
        Self { text: printable(text.as_ref()), remedy: None }
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// The same remedy under other words.
    pub(crate) fn with_text(self, text: impl AsRef<str>) -> Self {
        Self { remedy: self.remedy, ..Self::new(text) }
    }

    /// The sentence, without the remedy.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The setting that would help, if there is one.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.remedy.as_ref()
    }

    /// The sentence and its remedy, in a front end's spelling.
    pub fn worded(&self, wording: Wording) -> String {
        match self.remedy.as_ref().and_then(|remedy| remedy.worded(wording)) {
            Some(advice) => format!("{}: {advice}", self.text),
            None => self.text.clone(),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Self::KEYS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_front_end_spells_the_remedy_or_leaves_it_out() {
        let remedy = Remedy::give("lit").value('X').value('O').purpose("to say which");
        let message = Message::new("either may be lit").with_remedy(remedy);
        assert_eq!(message.to_string(), "either may be lit: give lit=X or lit=O to say which");
        let shouted: Wording = |key, value| Some(format!("{}:{}", key.to_uppercase(), value?));
        assert_eq!(message.worded(shouted), "either may be lit: give LIT:X or LIT:O to say which");
        assert_eq!(message.worded(|_, _| None), "either may be lit");
    }
}
