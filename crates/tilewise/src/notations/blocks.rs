//! Where one text board ends and the next begins, and which lines are titles and comments.

use std::io::BufRead;

use super::input::too_long;
use super::line::{self, Flat};
use super::split::{Ahead, Piece, Pieces};
use super::{Hints, Notation, detect, grid, list, text};
use crate::base::{Error, limits};

/// More lines of prose than this above one board are not a title.
const TITLE_LINES: usize = 16;

/// The text of one board, with empty lines where comments stood.
#[derive(Debug, Default)]
pub(crate) struct Block {
    pub(crate) text: String,
    pub(crate) title: Option<String>,
    /// The notation that the lines round the board show it to be in.
    pub(crate) from: Option<Notation>,
    /// A line among one-line boards that is not one: parsed only to explain why.
    pub(crate) is_stray: bool,
}

/// A board whose end has not been seen.
#[derive(Default)]
struct Open {
    block: Block,
    first_line: usize,
    last_line: usize,
    last_row_start: usize,
    rows: usize,
    /// The first row, if it is a lone number that may give the side.
    side: Option<usize>,
    /// An empty line has come since the last row.
    is_paused: bool,
    /// Brackets not yet closed.
    depth: usize,
    /// Some row could not be a comment, whatever follows.
    has_cells: bool,
    /// Why the board will be refused once its end is found. Its place counts from the first line.
    fault: Option<Error>,
}

impl Open {
    fn last_row(&self) -> &str {
        &self.block.text[self.last_row_start..]
    }

    /// Enough of the last row to tell whether `line` is like it. Looking at all of a long row for
    /// each of many short comments would take quadratic time.
    fn row_beside(&self, line: &str) -> &str {
        let row = self.last_row();
        &row[..row.floor_char_boundary(line.len().saturating_mul(16).max(256))]
    }

    fn push(&mut self, number: usize, row: &str) {
        self.has_cells = self.has_cells || !line::may_be_bare_comment(row);
        let line_ends = number - self.last_line;
        if self.block.text.len() + line_ends + row.len() > limits::BOARD_BYTES {
            self.fault.get_or_insert_with(too_long);
        }
        if self.fault.is_none() {
            self.block.text.extend(std::iter::repeat_n('\n', line_ends));
            self.last_row_start = self.block.text.len();
            self.block.text.push_str(row);
        }
        (self.last_line, self.rows, self.is_paused) = (number, self.rows + 1, false);
    }

    /// Whether a side was given, and rows are still owed.
    fn is_short(&self) -> bool {
        self.side.is_some_and(|side| self.rows <= side)
    }

    fn is_complete(&self) -> bool {
        self.side.is_some_and(|side| self.rows == side + 1)
    }
}

/// Prose or a comment that may turn out to be a title.
struct Heading {
    line: usize,
    text: String,
    is_comment: bool,
}

/// How the last board was laid out, which tells what to expect of the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Unknown,
    /// Rows of this many words.
    Rows(usize),
    Line,
    NumberedLine,
    TitledLine,
}

/// The state of a text stream between two lines.
pub(super) struct Blocks {
    hints: Hints,
    open: Option<Open>,
    headings: Vec<Heading>,
    from: Option<Notation>,
    layout: Layout,
    /// The last line was a whole board, or a stray one among such.
    after_line: bool,
}

impl Blocks {
    pub(super) fn new(hints: Hints) -> Self {
        let layout = Layout::Unknown;
        Self { hints, open: None, headings: Vec::new(), from: None, layout, after_line: false }
    }

    /// Takes the next line.
    pub(super) fn push(
        &mut self,
        number: usize,
        line: &str,
        ahead: &mut Ahead<impl BufRead>,
        out: &mut Pieces,
    ) {
        let has_tabs = |open: &Open| open.row_beside(line).contains('\t');
        let is_indent = text::trim(line).is_empty() && !self.open.as_ref().is_none_or(has_tabs);
        if grid::is_blank(line) || is_indent || line::is_fence(line) {
            return self.pause(out);
        }
        if detect::one_line_notation(line, &self.hints).is_some() {
            return self.push_whole(number, line, Layout::Line, ahead, out);
        }
        if line::is_separator_note(line) || self.take_comment(number, line, out) {
            return;
        }
        if self.open.is_none() && self.take_label(number, line, out) {
            return;
        }
        let line = line::without_comment(line);
        if self.continue_list(number, line, out) {
            return;
        }
        let row = match (list::lone_row(line), list::start(line)) {
            (Some(row), Some(_)) => row,
            (_, Some(list)) => return self.begin_list(number, line, list, ahead, out),
            _ if line::is_prose(line) && !self.is_slip(line) => {
                return self.push_prose(number, line, out);
            }
            _ => line,
        };
        self.settle_side(number, row, ahead, out);
        match self.whole_layout(row, ahead) {
            Some(layout) => self.push_whole(number, line, layout, ahead, out),
            None => self.push_row(number, line, out),
        }
    }

    /// Ends the stream, or the text before an image.
    pub(super) fn finish(&mut self, out: &mut Pieces) {
        self.close(out);
        self.refuse_headings(not_a_board, out);
    }

    /// Refuses a line that cannot be read, and with it the whole of a board that it is in.
    pub(super) fn spoil(&mut self, number: usize, error: Error, out: &mut Pieces) {
        match &mut self.open {
            Some(open) => {
                open.fault.get_or_insert(error.at_line(number - open.first_line + 1));
            }
            None => out.push_back((number, Piece::Fault(error))),
        }
    }

    /// Forgets the lines that are not yet part of a piece.
    pub(super) fn discard(&mut self) {
        self.open = None;
        self.headings.clear();
    }

    /// Makes each line that is not yet part of a piece an error.
    pub(super) fn refuse_all(&mut self, error: fn(&str) -> Error, out: &mut Pieces) {
        self.refuse_headings(error, out);
        self.refuse_rows(|row| Piece::Fault(error(row)), out);
    }

    fn refuse_headings(&mut self, error: fn(&str) -> Error, out: &mut Pieces) {
        let prose = self.headings.drain(..).filter(|heading| !heading.is_comment);
        out.extend(prose.map(|heading| (heading.line, Piece::Fault(error(&heading.text)))));
    }

    fn refuse_rows(&mut self, piece: impl Fn(&str) -> Piece, out: &mut Pieces) {
        let Some(open) = self.open.take() else { return };
        self.refuse_headings(not_a_board, out);
        let rows = (open.first_line..).zip(open.block.text.split('\n'));
        out.extend(rows.filter(|(_, row)| !row.is_empty()).map(|(line, row)| (line, piece(row))));
    }

    /// An empty line, which ends a board unless its side was given and rows are owed.
    fn pause(&mut self, out: &mut Pieces) {
        self.after_line = false;
        match &mut self.open {
            Some(open) if open.is_short() && (open.rows > 1 || !self.hints.is_flip()) => {
                open.is_paused = true;
            }
            _ => self.close(out),
        }
    }

    fn close(&mut self, out: &mut Pieces) {
        let Some(Open { mut block, first_line, rows, fault, .. }) = self.open.take() else {
            return;
        };
        // One line of bare separators is a spreadsheet's idea of an empty line.
        if rows == 1 && block.text.chars().all(grid::is_padding) && fault.is_none() {
            return;
        }
        (block.title, block.from) = (self.take_title(), self.from.take());
        self.layout =
            Layout::Rows(block.text.lines().next_back().map_or(0, |row| grid::words(row).count()));
        out.push_back((first_line, fault.map_or(Piece::Text(block), Piece::Fault)));
    }

    fn take_title(&mut self) -> Option<String> {
        let words = self.headings.iter().map(|h| line::comment(&h.text).unwrap_or(&h.text));
        let title = line::title(words);
        self.headings.clear();
        title
    }

    /// Whether a line with words in it is a mistyped row of the open board.
    fn is_slip(&self, line: &str) -> bool {
        self.open.as_ref().is_some_and(|open| line::could_be_row(line, open.row_beside(line)))
    }

    fn take_comment(&mut self, number: usize, line: &str, out: &mut Pieces) -> bool {
        let is_bare = |open: &Open| {
            line::may_be_bare_comment(line) && line::is_tile_row(open.row_beside(line))
        };
        let Some(comment) = line::comment(line).filter(|_| !self.is_slip(line)) else {
            return self.open.as_ref().is_some_and(is_bare);
        };
        if line::is_verdict(comment) {
            self.close(out);
            self.from = Some(Notation::FortyTwo);
        } else if self.open.is_none() {
            self.push_heading(Heading { line: number, text: line.into(), is_comment: true }, out);
        }
        true
    }

    /// Takes a title that has no words, or the line drawn under one.
    fn take_label(&mut self, number: usize, line: &str, out: &mut Pieces) -> bool {
        if !line::is_label(line) {
            return line::is_underline(line) && !self.headings.is_empty();
        }
        if line::may_be_bare_comment(line) {
            self.push_heading(Heading { line: number, text: line.into(), is_comment: true }, out);
        } else {
            self.push_prose(number, line, out);
        }
        true
    }

    fn push_prose(&mut self, number: usize, line: &str, out: &mut Pieces) {
        match &self.open {
            // Only where boards have titles can words directly under a row begin another board.
            Some(open) if self.headings.is_empty() && !open.is_complete() && !open.is_paused => {
                return self.push_row(number, line, out);
            }
            _ => self.close(out),
        }
        if self.after_line && self.layout != Layout::TitledLine {
            return out.push_back((number, Piece::Fault(not_a_board(line))));
        }
        self.push_heading(Heading { line: number, text: line.into(), is_comment: false }, out);
    }

    fn push_heading(&mut self, heading: Heading, out: &mut Pieces) {
        if self.headings.len() == TITLE_LINES {
            self.refuse_headings(not_a_board, out);
        }
        self.headings.push(heading);
    }

    fn continue_list(&mut self, number: usize, line: &str, out: &mut Pieces) -> bool {
        let Some(open) = self.open.as_mut().filter(|open| open.depth > 0) else { return false };
        // A new list at the margin means that the last one lacks a bracket.
        if line.starts_with("[[") {
            self.close(out);
            return false;
        }
        open.push(number, line);
        open.depth = list::depth_after(open.depth, line);
        if open.depth == 0 {
            self.close(out);
        }
        true
    }

    fn begin_list(
        &mut self,
        number: usize,
        line: &str,
        list: &str,
        ahead: &mut Ahead<impl BufRead>,
        out: &mut Pieces,
    ) {
        let depth = list::depth_after(0, list);
        if depth == 0 {
            return self.push_whole(number, line, Layout::Line, ahead, out);
        }
        self.close(out);
        self.after_line = false;
        self.push_row(number, line, out);
        self.open.iter_mut().for_each(|open| open.depth = depth);
    }

    /// Decides, now that `row` follows it, whether a lone number was a side; and whether `row` is
    /// the side of another board.
    fn settle_side(
        &mut self,
        number: usize,
        row: &str,
        ahead: &mut Ahead<impl BufRead>,
        out: &mut Pieces,
    ) {
        let Some(open) = &mut self.open else { return };
        if !open.has_cells && line::is_tile_row(row) {
            self.open = None;
        } else if let (Some(side), 1) = (open.side, open.rows) {
            let first_row: Vec<_> = grid::words(row.split('/').next().unwrap_or(row)).collect();
            let may_be_column = matches!(first_row[..], [word] if self.hints.is_long_state(word));
            if may_be_column || !grid::is_side(text::trim(open.last_row()), side, &first_row) {
                open.side = None;
                if open.last_line + 1 < number && open.is_paused {
                    self.close(out);
                }
            }
        } else if open.side.is_some()
            && grid::side(row).is_some()
            && grid::words(open.last_row()).nth(1).is_some()
        {
            let is_followed = |next: &[u8]| !next.trim_ascii().is_empty();
            if open.is_paused || ahead.line(true).is_some_and(is_followed) {
                self.close(out);
            }
        }
    }

    /// How `row` is a whole board, if it is one.
    fn whole_layout(&self, row: &str, ahead: &mut Ahead<impl BufRead>) -> Option<Layout> {
        let is_boxed = self.open.as_ref().is_some_and(|open| is_border(open.last_row()));
        let has_row_ends =
            || !is_border(row) && !line::has_decimal_commas(row) && grid::split_line(row).is_some();
        let has_slash = row.contains('/') && grid::missing_value(row).is_none();
        if has_slash || !is_boxed && has_row_ends() {
            return Some(Layout::Line);
        }
        match self.from.or(self.hints.from) {
            Some(Notation::Line) => return Some(Layout::Line),
            Some(Notation::Grid | Notation::Princeton | Notation::FortyTwo) => return None,
            _ if self.open.as_ref().is_some_and(Open::is_short) => return None,
            _ => {}
        }
        let flat = Flat::find(row, &self.hints)?;
        let is_row = !flat.is_certain
            && match &self.open {
                Some(open) => flat.is_row_beside(open.last_row()),
                None if self.after_line => false,
                None => ahead.line(self.layout == Layout::Rows(flat.width)).is_some_and(|next| {
                    let next = String::from_utf8_lossy(next);
                    flat.is_row_beside(list::lone_row(&next).unwrap_or(&next))
                }),
            };
        (!is_row).then_some(if flat.is_numbered { Layout::NumberedLine } else { Layout::Line })
    }

    fn push_row(&mut self, number: usize, row: &str, out: &mut Pieces) {
        if self.after_line && self.headings.iter().all(|heading| heading.is_comment) {
            if !row.chars().all(grid::is_padding) && !line::may_be_bare_comment(row) {
                out.push_back((number, stray(row)));
            }
            return;
        }
        self.after_line = false;
        if self.open.is_none() {
            let is_slip = |heading: &mut Heading| line::could_be_row(&heading.text, row);
            if let Some(slip) = self.headings.pop_if(is_slip) {
                self.append(slip.line, &slip.text);
            }
        }
        self.append(number, row);
        // A side and then all the tiles on one line.
        let cells = |open: &Open| open.side.filter(|_| open.rows == 2).map(|side| side * side);
        if self.open.as_ref().and_then(cells).is_some_and(|n| grid::words(row).count() == n) {
            self.close(out);
        }
    }

    fn append(&mut self, number: usize, row: &str) {
        let begin = || Open {
            first_line: number,
            last_line: number,
            side: grid::side(row),
            ..Open::default()
        };
        self.open.get_or_insert_with(begin).push(number, row);
    }

    fn push_whole(
        &mut self,
        number: usize,
        line: &str,
        layout: Layout,
        ahead: &mut Ahead<impl BufRead>,
        out: &mut Pieces,
    ) {
        match &mut self.open {
            Some(open) if open.rows == 1 && open.side.is_some() && !open.is_paused => {
                open.push(number, line);
                return self.close(out);
            }
            Some(open) if open.side.is_some() || open.depth > 0 => self.close(out),
            _ => self.refuse_rows(stray, out),
        }
        let has_prose = self.headings.iter().any(|heading| !heading.is_comment);
        if has_prose && self.is_among_lines(ahead) {
            self.refuse_headings(not_a_board, out);
        }
        let is_titled = self.headings.iter().any(|heading| !heading.is_comment);
        let is_numbered = layout == Layout::NumberedLine && self.layout == layout;
        let block = Block {
            text: line.to_owned(),
            title: self.take_title(),
            from: self.from.take().or(is_numbered.then_some(Notation::Line)),
            is_stray: false,
        };
        (self.layout, self.after_line) =
            (if is_titled { Layout::TitledLine } else { layout }, true);
        out.push_back((number, Piece::Text(block)));
    }

    /// Whether an untitled one-line board comes before the current one, or directly after it.
    fn is_among_lines(&self, ahead: &mut Ahead<impl BufRead>) -> bool {
        let is_board = |next: &[u8]| {
            let next = String::from_utf8_lossy(next);
            let is_words = line::is_prose(&next) || line::is_fence(&next) || grid::is_blank(&next);
            !is_words || detect::one_line_notation(&next, &self.hints).is_some()
        };
        matches!(self.layout, Layout::Line | Layout::NumberedLine)
            || ahead.line(false).is_some_and(is_board)
    }
}

/// Whether `line` is the edge of a drawn box, or a row inside one.
fn is_border(line: &str) -> bool {
    let line = text::trim(line);
    grid::is_box_rule(line) || line.starts_with(['|', '+']) && grid::is_typed_rule(line)
}

fn stray(row: &str) -> Piece {
    Piece::Text(Block { text: row.to_owned(), is_stray: true, ..Block::default() })
}

fn not_a_board(line: &str) -> Error {
    Error::new(format!("{} is not a board, nor the title of one", text::quoted(text::trim(line))))
}
