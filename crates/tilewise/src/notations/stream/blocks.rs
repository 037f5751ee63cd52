//! Cuts a stream into boards without parsing them, and without waiting for more input than it
//! takes to know that a board has ended.
//!
//! A text is titles, each over a board. A board is one line, a list, or a run of rows.

use std::io::BufRead;

use super::bytes::{self, Item};
use super::foreign;
use super::line::{self, Kind, Line};
use super::lines::{Lines, Next};
use super::objects::{self, Objects};
use super::piece::{Block, Piece, Pieces};
use super::rows::{self, End, Run};
use super::tiles::{self, Walls};
use crate::base::ErrorKind::{Shape, Syntax};
use crate::base::{Error, Size};
use crate::flip;
use crate::notations::name::Notation;
use crate::notations::reading::Hints;
use crate::notations::role::Role;
use crate::notations::{drawing, list, text};

/// More lines of prose than this above one board are not a title.
const TITLE_LINES: usize = 16;

/// How far to look for JSON after a first line that is not text.
const LINES_AFTER_BINARY: usize = 8;

/// How the last board was laid out, which tells what to expect of the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Nothing,
    /// Rows, the last of this many words.
    Rows(usize),
    Line,
    NumberedLine,
    TitledLine,
    /// A plain image, which any words may follow.
    Image,
}

/// A plain image under which more pixels may yet turn up.
#[derive(Clone, Copy)]
struct Raster {
    first_line: usize,
    last_line: usize,
    size: Size,
}

/// The state of a stream between two pieces.
pub(crate) struct Splitter<R> {
    lines: Lines<R>,
    /// Set once a line has shown the stream to be JSON.
    objects: Option<Objects>,
    ready: Pieces,
    /// Prose and comments that may turn out to be a title.
    headings: Vec<Line>,
    /// The notation that a comment has announced.
    from: Option<Notation>,
    raster: Option<Raster>,
    last: Layout,
    /// The last line was a whole board, or a stray one among such.
    after_line: bool,
    has_yielded: bool,
}

impl<R: BufRead> Splitter<R> {
    pub(crate) fn new(reader: R, hints: Hints) -> Self {
        Self {
            lines: Lines::new(reader, hints),
            objects: None,
            ready: Pieces::new(),
            headings: Vec::new(),
            from: None,
            raster: None,
            last: Layout::Nothing,
            after_line: false,
            has_yielded: false,
        }
    }

    /// Says that reading on can stall nobody, as in a file.
    pub(crate) fn complete(&mut self) {
        self.lines.is_complete = true;
    }

    /// The next piece, as it stands in the stream.
    pub(super) fn cut(&mut self) -> Option<(usize, Piece)> {
        while self.ready.is_empty() {
            if let Some(fault) = self.take_surplus(true) {
                return Some(fault);
            }
            match self.lines.next() {
                Some(Next::Text(line)) => self.text(line),
                Some(Next::Other(number, item)) => self.other(number, item),
                None => {
                    self.refuse_headings(not_a_board);
                    self.objects.iter_mut().for_each(|objects| objects.finish(&mut self.ready));
                    break;
                }
            }
        }
        self.has_yielded = true;
        self.ready.pop_front()
    }

    /// Whether more text has arrived, and if so the role that a label gives its first board.
    pub(super) fn next_role(&mut self) -> Option<Option<Role>> {
        if !self.ready.is_empty() || self.objects.is_some() {
            return None;
        }
        let next = self.lines.find(&[Kind::Empty, Kind::Rule, Kind::Separators], false)?;
        self.lines.seen(next).map(|line| line.role)
    }

    /// Gives back the piece that was last cut.
    pub(super) fn put_back(&mut self, piece: (usize, Piece)) {
        self.ready.push_front(piece);
    }

    fn other(&mut self, number: usize, item: Item) {
        match item {
            Item::Line(json) => {
                self.refuse_headings(objects::not_an_object);
                self.objects.get_or_insert_default().push(number, json, &mut self.ready);
            }
            Item::Image { grid, last_line } => {
                self.refuse_headings(not_a_board);
                let size = grid.size();
                self.raster =
                    last_line.map(|last_line| Raster { first_line: number, last_line, size });
                let piece = self.take_surplus(false).unwrap_or((number, Piece::Image(grid)));
                self.ready.push_back(piece);
                (self.last, self.after_line) = (Layout::Image, false);
            }
            #[cfg(feature = "images")]
            Item::Screenshot(file) => self.ready.push_back((number, Piece::Screenshot(file))),
            Item::Fault(error) => {
                self.headings.clear();
                self.ready.push_back((number, Piece::Fault(error)));
            }
        }
    }

    /// Takes the `0`s and `1`s that directly follow a plain image, and gives one fault for them all.
    fn take_surplus(&mut self, wait: bool) -> Option<(usize, Piece)> {
        let (mut raster, mut has_surplus) = (self.raster?, false);
        while let Some(line) = self
            .lines
            .take_if(wait, |line| line.number <= raster.last_line + usize::from(line.is_pixels()))
        {
            has_surplus |= line.is_pixels();
            raster.last_line = line.number;
        }
        self.raster.take_if(|_| wait || has_surplus);
        let Size { rows, columns } = raster.size;
        let cause =
            format!("the PBM header promises {rows} rows of {columns} pixels, but more follow");
        has_surplus.then(|| (raster.first_line, Piece::Fault(Error::of(Shape, cause))))
    }

    fn text(&mut self, line: Line) {
        if let Some(error) = foreign::bit_mask(&line.text) {
            while self
                .lines
                .take_if(false, |next| foreign::bit_mask(&next.text).is_some())
                .is_some()
            {}
            return self.other(line.number, Item::Fault(error));
        }
        let is_answer = line.kind == Kind::Words && drawing::is_heading(&line.text);
        let begins = |next: &Line| drawing::begins(&line.text, &next.text);
        if is_answer
            || drawing::may_begin(&line.text)
                && self.lines.peek(0, line.text.contains('┌')).is_some_and(begins)
        {
            let Run { text, first_line, .. } = rows::drawing(&mut self.lines, line, is_answer);
            (self.last, self.after_line) = (Layout::Rows(0), false);
            return self.emit(first_line, Block { text, is_drawing: true, ..Block::default() });
        }
        if let Some(below) = self.general_rows(&line) {
            let mut run = Run::default();
            let below = (0..below).filter_map(|_| self.lines.take_if(true, |_| true));
            [line].into_iter().chain(below).for_each(|row| run.push(row.into_row()));
            return self.finish(run, End::Apart);
        }
        self.after_line &= line.role.is_none();
        let kind = match line.kind {
            Kind::Rule | Kind::Row if line.is_doubtful() => self.settle(&line),
            kind => kind,
        };
        match kind {
            Kind::Empty => self.after_line = false,
            Kind::Rule => {}
            Kind::Separators if self.after_line => {}
            Kind::Binary => self.refuse_binary(line.number),
            Kind::Comment if line::is_verdict(line.words()) => self.from = Some(Notation::FortyTwo),
            Kind::Words if self.after_line && self.last != Layout::TitledLine => {
                self.ready.push_back((line.number, Piece::Fault(not_a_board(line.seen()))));
            }
            Kind::Comment | Kind::Words => {
                if self.headings.len() == TITLE_LINES {
                    self.refuse_headings(not_a_board);
                }
                self.headings.push(Line { kind, ..line });
            }
            Kind::Whole | Kind::Barred => self.one_line(line, Layout::Line),
            Kind::List if list::depth_after(0, &line.text) == 0 => {
                self.one_line(line, Layout::Line)
            }
            Kind::List => {
                let run = rows::list(&mut self.lines, line);
                self.finish(run, End::Apart);
            }
            Kind::Row | Kind::Separators => self.rows(line),
        }
    }

    /// How many lines after this one complete a board of names, or one with walls.
    fn general_rows(&mut self, line: &Line) -> Option<usize> {
        if self.after_line || line.is_numeric {
            return None;
        }
        tiles::named(&mut self.lines, line).or_else(|| {
            match tiles::walled(&mut self.lines, "", Some(line))? {
                Walls::Rows(count) => Some(count),
                Walls::Comments => None,
            }
        })
    }

    /// Whether a line such as `A*`, `####` or `---` is a row of marks, by the row below it.
    fn settle(&mut self, line: &Line) -> Kind {
        let fits = line::flat(&line.text, &self.lines.hints).is_some_and(|flat| flat.is_certain)
            && !line.text.contains("==");
        let has_letter = line.text.contains(char::is_alphabetic);
        if fits || self.last == Layout::Image && has_letter {
            return if fits { Kind::Row } else { Kind::Words };
        }
        if self.after_line && !has_letter {
            return if line.kind == Kind::Rule { Kind::Empty } else { Kind::Comment };
        }
        let is_first = self.last == Layout::Nothing && self.headings.is_empty();
        // Rows of `#` may be comments too, so the first other line must tell.
        let is_open = |other: &Line| match other.kind {
            Kind::Separators => line.kind == Kind::Rule,
            kind => {
                kind == Kind::Comment || other.may_be_comment() || line::is_letters(&other.text)
            }
        };
        let below = (0..TITLE_LINES).find(|&at| !self.lines.peek(at, true).is_some_and(is_open));
        let Some(below) = below else { return Kind::Row };
        let is_apart = self.lines.seen(below).is_none_or(|line| line.kind == Kind::Empty);
        let next = match is_apart {
            true => self.lines.find(&[Kind::Empty, Kind::Comment], false),
            false => Some(below),
        };
        match next.and_then(|next| self.lines.seen(next)) {
            Some(row) if line.kind != Kind::Rule || !is_apart => {
                line.beside(&row.text, is_apart, &self.lines.hints)
            }
            None if is_first => Kind::Row,
            _ if line.kind == Kind::Rule && below > 0 => Kind::Row,
            _ => line.kind,
        }
    }

    fn rows(&mut self, line: Line) {
        let rows_of = if let Layout::Rows(width) = self.last { Some(width) } else { None };
        if self.from.is_none()
            && let Some(flat) = rows::whole_line(&mut self.lines, &line, self.after_line, rows_of)
        {
            let layout = if flat.is_numbered { Layout::NumberedLine } else { Layout::Line };
            return self.one_line(line, layout);
        }
        if self.after_line && !self.has_prose() {
            return self.ready.push_back((line.number, stray(line.text)));
        }
        // A line that could be a mistyped row is never a title.
        let is_uneven_row = |heading: &Line| {
            let is_number = |field: &str| text::trim(field).parse::<u8>().is_ok();
            self.lines.hints.layout != flip::Layout::Square
                && heading.text.split([',', ';', '\t']).any(is_number)
        };
        let slip = self.headings.pop_if(|heading| {
            heading.role.is_none()
                && (line::could_be_row(&heading.text, &line.text) || is_uneven_row(heading))
                && !line::is_header(&heading.text, &line.text)
        });
        let has_title = self.has_prose();
        let (run, end) = rows::gather(&mut self.lines, slip, line, has_title);
        self.finish(run, end);
    }

    fn finish(&mut self, run: Run, end: End) {
        self.after_line = false;
        let Run { text, first_line, role, width, has_side, has_comment, remarks, stated, .. } = run;
        match end {
            End::Apart => {
                let has_comment =
                    has_comment || self.headings.iter().any(|h| h.text.starts_with('#'));
                let is_school_file = has_side && has_comment;
                // Words under an untitled board are its title, unless another board follows them.
                let is_words = |line: &Line| line.kind == Kind::Words && line.role.is_none();
                if self.headings.is_empty()
                    && self.lines.seen(0).is_some_and(is_words)
                    && self.lines.peek(1, true).is_none_or(|next| next.kind == Kind::Empty)
                {
                    self.headings.extend(self.lines.take_if(false, is_words));
                }
                self.emit(
                    first_line,
                    Block { text, role, is_school_file, remarks, stated, ..Block::default() },
                );
                self.last = Layout::Rows(width);
            }
            End::Nothing => {}
            End::Binary(number) if !self.has_yielded => self.refuse_binary(number),
            End::Binary(number) => {
                let error = bytes::binary().at_line(number - first_line + 1);
                self.other(first_line, Item::Fault(error));
            }
            End::TooLong => self.other(first_line, Item::Fault(bytes::too_long())),
            End::AtLine | End::AtJson => {
                self.refuse_headings(not_a_board);
                let piece = |row: &str| match end {
                    End::AtJson => Piece::Fault(objects::not_an_object(row)),
                    _ => stray(row.to_owned()),
                };
                let rows = (first_line..).zip(text.split('\n')).filter(|(_, row)| !row.is_empty());
                self.ready.extend(rows.map(|(line, row)| (line, piece(row))));
                self.after_line = true;
            }
        }
    }

    fn one_line(&mut self, line: Line, layout: Layout) {
        // Among boards written one a line, words are a title only if every board has some.
        let is_board = |next: &Line| {
            !matches!(next.kind, Kind::Empty | Kind::Rule | Kind::Words | Kind::Comment)
        };
        let is_header = |heading: &Line| line::is_header(&heading.text, &line.text);
        if self.has_prose()
            && !self.headings.iter().any(|heading| {
                heading.role.is_some() || heading.number == line.number || is_header(heading)
            })
            && (matches!(self.last, Layout::Line | Layout::NumberedLine)
                || self.lines.peek(0, false).is_some_and(is_board))
        {
            self.refuse_headings(not_a_board);
        }
        let is_numbered = layout == Layout::NumberedLine && self.last == layout;
        let from = line.notation.or(is_numbered.then_some(Notation::Line));
        self.last = if self.has_prose() && !self.headings.iter().any(is_header) {
            Layout::TitledLine
        } else {
            layout
        };
        // A goal on one line says nothing of how its boards are laid out.
        self.after_line = self.headings.last().is_none_or(|label| label.role != Some(Role::Goal))
            && line.role != Some(Role::Goal);
        self.emit(
            line.number,
            Block { text: line.text, from, role: line.role, ..Block::default() },
        );
    }

    fn emit(&mut self, number: usize, mut block: Block) {
        block.title = line::title(self.headings.iter().map(Line::words));
        self.headings.iter().for_each(|heading| block.stated.note(heading.words()));
        block.from = block.from.or(self.from.take());
        block.role = block.role.or(self.headings.iter().rev().find_map(|heading| heading.role));
        let caption = self.headings.pop().filter(|heading| heading.number < number);
        block.caption = caption.map(|heading| heading.text).unwrap_or_default();
        self.headings.clear();
        self.ready.push_back((number, Piece::Text(block.into())));
    }

    fn has_prose(&self) -> bool {
        self.headings.iter().any(|heading| heading.kind == Kind::Words)
    }

    fn refuse_headings(&mut self, error: fn(&str) -> Error) {
        while let Some(line) = self.headings.first() {
            if line.kind == Kind::Words && self.last != Layout::Image {
                self.ready.push_back((line.number, Piece::Fault(error(line.seen()))));
            }
            self.headings.remove(0);
        }
    }

    /// A file that begins so gets one error, not one for each line feed among its bytes.
    fn refuse_binary(&mut self, number: usize) {
        self.other(number, Item::Fault(bytes::binary()));
        if !self.has_yielded {
            (0..LINES_AFTER_BINARY).for_each(|_| drop(self.lines.take_if(true, |_| true)));
            if !matches!(self.lines.other(), Some(Item::Line(json)) if json.starts_with(b"{\"")) {
                self.lines.end();
            }
        }
    }
}

fn stray(text: String) -> Piece {
    Piece::Text(Block { text, is_stray: true, ..Block::default() }.into())
}

fn not_a_board(line: &str) -> Error {
    let line = text::quoted(text::trim(line));
    Error::of(Syntax, format!("{line} is not a board, nor the title of one"))
}
