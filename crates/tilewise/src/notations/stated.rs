//! What a board's title and comments say about it, so that none of it is dropped in silence.

use super::text;
use crate::base::Size;

/// The settings that change which puzzle a board is.
const KEYS: [&str; 7] = ["goal", "states", "wrap", "rule", "buttons", "metric", "layout"];

#[derive(Debug, Default)]
pub(crate) struct Stated {
    /// As in `Level 2 (5x5)`.
    pub(crate) size: Option<Size>,
    /// Each key that seems to be set, as in `states: 3`, with the words that do so.
    pub(crate) settings: Vec<(&'static str, String)>,
}

impl Stated {
    /// Takes in one line of words.
    pub(super) fn note(&mut self, line: &str) {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '×');
        self.size = words.find_map(size).or(self.size);
        for (at, _) in line.match_indices([':', '=']).take(KEYS.len()) {
            let name = line[..at].trim_end().rsplit(|c: char| !c.is_alphabetic()).next();
            let key =
                KEYS.into_iter().find(|key| name.is_some_and(|n| n.eq_ignore_ascii_case(key)));
            let is_new = |key: &&str| self.settings.iter().all(|(known, _)| known != key);
            if let Some(key) =
                key.filter(is_new).filter(|_| !text::trim(&line[at + 1..]).is_empty())
            {
                self.settings.push((key, text::quoted(text::trim(line))));
            }
        }
    }
}

/// The size that a word such as `4x5` gives.
pub(super) fn size(word: &str) -> Option<Size> {
    let (rows, columns) = word.split_once(['x', 'X', '×'])?;
    let side = |side: &str| side.parse::<u16>().ok().filter(|_| !side.starts_with(['0', '+']));
    Some(Size::new(side(rows)?.into(), side(columns)?.into()))
}
