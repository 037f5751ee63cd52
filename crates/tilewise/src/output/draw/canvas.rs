//! Layout of text: coloured lines, blocks of them side by side, and wrapped paragraphs.
//!
//! Every character in a block is taken to be one column wide, so users' text stays out of blocks.

use super::Text;
use super::words::{referral, wrap};
use crate::base::Message;

/// Columns between blocks that stand side by side.
const GAP: usize = 4;

/// Paragraphs wrap here even in a wide terminal.
const WIDEST_PARAGRAPH: usize = 100;

/// The part that a piece of text plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ink {
    Plain,
    Faint,
    Strong,
    Good,
    Doubt,
    Bad,
    /// The thing to press or to move.
    Action,
    /// A cell's state, from 1 up.
    State(u8),
}

impl Ink {
    /// The parameters of its ANSI escape.
    fn code(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Faint => "2",
            Self::Strong => "1",
            Self::Good => "1;32",
            Self::Doubt => "1;33",
            Self::Bad => "1;31",
            Self::Action => "1;36",
            Self::State(state) => ["34", "33", "35", "32", "31"][usize::from(state) % 5],
        }
    }
}

/// One line of a picture.
#[derive(Clone, Debug, Default)]
pub(super) struct Line(Vec<(Ink, String)>);

impl Line {
    pub(super) fn of(ink: Ink, text: impl AsRef<str>) -> Self {
        let mut line = Self::default();
        line.push(ink, text);
        line
    }

    pub(super) fn push(&mut self, ink: Ink, text: impl AsRef<str>) {
        match self.0.last_mut() {
            Some((last_ink, last)) if *last_ink == ink => last.push_str(text.as_ref()),
            _ => self.0.push((ink, text.as_ref().to_owned())),
        }
    }

    pub(super) fn pad_to(&mut self, width: usize) {
        self.push(Ink::Plain, " ".repeat(width.saturating_sub(self.width())));
    }

    fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.chars().count()).sum()
    }
}

/// A rectangular picture.
#[derive(Clone, Debug, Default)]
pub(super) struct Block(pub(super) Vec<Line>);

impl Block {
    pub(super) fn width(&self) -> usize {
        self.0.iter().map(Line::width).max().unwrap_or(0)
    }

    #[must_use]
    pub(super) fn titled(mut self, title: Line) -> Self {
        self.0.insert(0, title);
        self
    }

    #[must_use]
    pub(super) fn beside(mut self, right: Self) -> Self {
        let indent = self.width() + GAP;
        self.0.resize(self.0.len().max(right.0.len()), Line::default());
        for (line, more) in self.0.iter_mut().zip(right.0) {
            line.pad_to(indent);
            line.0.extend(more.0);
        }
        self
    }
}

/// The text being written, from top to bottom.
pub(super) struct Canvas<'a> {
    pub(super) style: Text<'a>,
    text: String,
    /// Whether a picture came last, so that more text must keep its distance.
    after_picture: bool,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(style: &Text<'a>) -> Self {
        Self { style: *style, text: String::new(), after_picture: false }
    }

    /// Starts with a puzzle's name, its rules, and the remarks on it.
    pub(super) fn headed(style: &Text<'a>, (name, rules): (String, String)) -> Self {
        let mut canvas = Self::new(style);
        canvas.paragraph(Ink::Strong, &name, &rules);
        canvas.notes(style.remarks);
        canvas
    }

    pub(super) fn notes(&mut self, remarks: &[Message]) {
        for remark in remarks {
            self.paragraph(Ink::Doubt, "Note:", &(remark.worded(self.style.wording) + "."));
        }
    }

    /// Writes `lead` in `ink`, and then `rest`, wrapped at spaces.
    pub(super) fn paragraph(&mut self, ink: Ink, lead: &str, rest: &str) {
        if std::mem::take(&mut self.after_picture) {
            self.text.push('\n');
        }
        let words = [lead].into_iter().chain(rest.split_whitespace());
        let lines = wrap(words, " ", self.style.width.min(WIDEST_PARAGRAPH));
        self.paint(ink, lead);
        self.text.extend([&lines.join("\n")[lead.len()..], "\n"]);
    }

    /// Leaves an empty line before the next paragraph.
    pub(super) fn apart(&mut self) {
        self.after_picture = true;
    }

    pub(super) fn fact(&mut self, name: &str, value: &str) {
        self.paragraph(Ink::Strong, name, value);
    }

    pub(super) fn say(&mut self, sentence: &str) {
        self.paragraph(Ink::Plain, "", sentence);
    }

    /// Says what is left out, and which formats have it.
    pub(super) fn refer(&mut self, omission: &str, formats: &[&str]) {
        self.say(&referral(omission, formats, self.style.wording));
    }

    /// Writes blocks side by side, in as many rows as the width needs.
    pub(super) fn picture(&mut self, blocks: impl IntoIterator<Item = Block>) {
        let mut row: Option<Block> = None;
        for block in blocks {
            row = Some(match row {
                Some(left) if left.width() + GAP + block.width() <= self.style.width => {
                    left.beside(block)
                }
                Some(full) => {
                    self.block(&full);
                    block
                }
                None => block,
            });
        }
        if let Some(row) = row {
            self.block(&row);
        }
    }

    pub(super) fn finish(self) -> String {
        self.text
    }

    fn block(&mut self, block: &Block) {
        self.text.push('\n');
        for line in &block.0 {
            for (ink, text) in &line.0 {
                self.paint(*ink, text);
            }
            self.text.truncate(self.text.trim_end_matches(' ').len());
            self.text.push('\n');
        }
        self.after_picture = true;
    }

    fn paint(&mut self, ink: Ink, text: &str) {
        if self.style.colour && ink != Ink::Plain && !text.trim().is_empty() {
            self.text.extend(["\x1b[", ink.code(), "m", text, "\x1b[0m"]);
        } else {
            self.text.push_str(text);
        }
    }
}

/// The columns that `number` takes.
pub(super) fn digits(number: usize) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_flow_into_rows_and_paragraphs_wrap() {
        let block =
            |text: &str| Block(text.split('/').map(|row| Line::of(Ink::Bad, row)).collect());
        let mut canvas = Canvas::new(&Text { width: 10, ..Text::default() });
        canvas.picture([block("a/bb"), block("c/d/e"), block("ffff")]);
        canvas.paragraph(Ink::Good, "One:", "two three four");
        assert_eq!(
            canvas.finish(),
            "\na     c\nbb    d\n      e\n\nffff\n\nOne: two\nthree four\n"
        );
    }
}
