//! What one line of text looks like: words for people, a comment, a row, or a whole board.

use super::looks;
use crate::base::{Size, printable};
use crate::flip::Layout;
use crate::notations::cells::{self, Cell};
use crate::notations::grid::{self, is_prose};
use crate::notations::name::Notation;
use crate::notations::reading::Hints;
use crate::notations::role::{self, Role};
use crate::notations::tiles::WALL;
use crate::notations::{buttons, hex, id, list, stated, tatham, text};
use crate::puzzle::Family;

const TITLE_CHARS: usize = 120;
const LABEL_BYTES: usize = 24;

/// What a line is, taken alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Nothing but space, or a Markdown fence.
    Empty,
    Comment,
    /// Prose, or a label such as `#12`.
    Words,
    /// A line drawn across the page.
    Rule,
    Row,
    /// A spreadsheet's row of empty cells.
    Separators,
    /// The start of a list of rows.
    List,
    /// A whole board.
    Whole,
    /// Rows that end in `|` or `;`: a whole board, unless it is a row of a drawn table.
    Barred,
    Binary,
}

pub(super) struct Line {
    pub(super) number: usize,
    pub(super) kind: Kind,
    /// In plain characters, and without a comment at its end.
    pub(super) text: String,
    /// As it was typed, if that is not plain.
    pub(super) typed: Option<String>,
    pub(super) has_comment: bool,
    /// With what looks like a comment, if that may be walls and tiles.
    pub(super) uncut: Option<String>,
    /// The notation, if only one has such lines.
    pub(super) notation: Option<Notation>,
    /// What it makes of the next board if it is a label, or of its own if it names a list.
    pub(super) role: Option<Role>,
    /// It has only digits, spaces and separators.
    pub(super) is_numeric: bool,
}

impl Line {
    /// `text` is nothing if the line is binary data.
    pub(super) fn new(number: usize, text: Option<String>, hints: &Hints) -> Self {
        let (is_binary, text) = (text.is_none(), text.unwrap_or_default());
        let is_numeric = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b',' | b'\t'));
        let (kind, typed, has_comment, notation) = (Kind::Binary, None, false, None);
        let (uncut, role) = (None, None);
        let mut line =
            Self { number, kind, text, typed, has_comment, uncut, notation, role, is_numeric };
        if !is_numeric {
            line.text = text::as_seen(line.text);
            if let std::borrow::Cow::Owned(plain) = text::plainly(&line.text) {
                line.typed = Some(std::mem::replace(&mut line.text, plain));
            }
        }
        if !is_binary {
            line.kind = line.classify(hints);
            line.role = match line.kind {
                Kind::Words | Kind::Comment => role::of(&line.text),
                Kind::List => line.text.split_once('=').and_then(|(name, _)| role::of(name)),
                _ => None,
            };
        }
        line
    }

    fn classify(&mut self, hints: &Hints) -> Kind {
        let line = text::trim(&self.text);
        let names_separator =
            line.trim_matches('"').get(..4).is_some_and(|s| s.eq_ignore_ascii_case("sep="));
        if grid::is_blank(&self.text)
            || line.starts_with("```")
            || names_separator && line.len() < 8
        {
            return Kind::Empty;
        }
        if line.chars().all(grid::is_padding) {
            return Kind::Separators;
        }
        if self.is_numeric && hints.from.is_none() {
            return Kind::Row;
        }
        if let Some((notation, id)) = one_line_notation(line, hints) {
            // Spaces keep the columns that errors name.
            let indent = self.text[..text::offset(&self.text, id)].chars().count();
            (self.notation, self.text) = (Some(notation), " ".repeat(indent) + id);
            return Kind::Whole;
        }
        if looks::is_whole(line) {
            return Kind::Whole;
        }
        self.uncut =
            looks::may_be_walled(line, hints.tiles.contains(&WALL)).then(|| self.text.clone());
        let is_marks =
            line.chars().all(|c| grid::is_padding(c) || c == '/' || hints.marks.contains(&c));
        if comment(line).is_some() && !is_marks {
            return Kind::Comment;
        }
        if is_label(line) {
            return if line.starts_with('#') { Kind::Comment } else { Kind::Words };
        }
        let length = without_comment(&self.text).len();
        self.has_comment = length < self.text.len();
        self.text.truncate(length);
        unlabel(&mut self.text);
        unbracket(&mut self.text);
        let line = &self.text[..];
        let (row, kind) = match (list::lone_row(line), list::start(line)) {
            (Some(row), Some(_)) => (row, Kind::Row),
            (_, Some(_)) => return Kind::List,
            _ if is_prose(line) && !is_marks && !is_named_row(line) => return Kind::Words,
            _ if is_rule(line) => return Kind::Rule,
            _ => (line, Kind::Row),
        };
        if row.contains('/') && grid::missing_value(row).is_none() {
            return Kind::Whole;
        }
        if !has_decimal_commas(row) && grid::split_line(row).is_some() {
            Kind::Barred
        } else {
            kind
        }
    }

    /// The lines that this one stands for, if it is a link or a label with a board after it.
    pub(super) fn unfolded(&self, hints: &Hints) -> Option<Vec<Self>> {
        let line =
            text::trim(&self.text).trim_start_matches(['<', '"']).trim_end_matches(['>', '"']);
        let new = |text: &str| Self::new(self.number, Some(text.to_owned()), hints);
        if self.is_numeric || self.notation.is_some() {
            return None;
        }
        if let Some((address, fragment)) = line.split_once('#')
            && address.contains("://")
            && !address.contains(' ')
        {
            let text = percent_encoding::percent_decode_str(fragment).decode_utf8().ok()?;
            let lines: Vec<_> = text.lines().chain([""]).map(new).collect();
            let is_board = lines.len() > 2 || lines[0].kind != Kind::Words || text.starts_with('{');
            return (is_board && text.len() >= 4).then_some(lines);
        }
        if self.kind == Kind::List {
            return Some(list::boards(line)?.iter().map(|board| new(board)).collect());
        }
        let (label, rest) =
            self.text.split_once([':', '=']).filter(|_| self.kind == Kind::Words)?;
        // Spaces keep the columns that errors name.
        let mut board = new(&(" ".repeat(label.chars().count() + 1) + rest));
        let (rest, role) = (text::trim(rest), role::of(label));
        let is_date = rest.len() < 12
            && rest.bytes().all(|b| b.is_ascii_digit() || b == b'/')
            && has_tile(rest);
        let is_board = match board.kind {
            Kind::Whole | Kind::List => role.is_some() || rest.len() >= 8 && !is_date,
            Kind::Row | Kind::Barred => role.is_some() && width(rest) >= 4,
            _ => false,
        };
        if let Some(name) = role::goal_name(rest).filter(|_| role == Some(Role::Goal)) {
            (board.kind, board.text) = (Kind::Whole, name);
        } else if !is_board {
            return None;
        }
        Some(vec![Self { kind: Kind::Words, role, ..new(label) }, board])
    }

    /// The line with all that may be cells.
    pub(super) fn whole(&self) -> &str {
        self.uncut.as_deref().unwrap_or(&self.text)
    }

    /// The line as a row of all that.
    pub(super) fn into_row(self) -> Self {
        let text = self.uncut.unwrap_or(self.text);
        Self { kind: Kind::Row, text, has_comment: false, uncut: None, ..self }
    }

    /// The line as it was typed.
    pub(super) fn seen(&self) -> &str {
        self.typed.as_deref().unwrap_or(&self.text)
    }

    /// What it says, as a title.
    pub(super) fn words(&self) -> &str {
        comment(self.seen()).unwrap_or(self.seen())
    }

    /// Whether it is like `####` or `# 7`: a comment among tiles, but a row among marks.
    pub(super) fn may_be_comment(&self) -> bool {
        text::trim(&self.text).starts_with('#') && !has_two_numbers(&self.text)
    }

    /// Whether only a neighbour can tell if it is a row.
    pub(super) fn is_doubtful(&self) -> bool {
        let is_short_name = || self.text.len() <= 256 && self.text.contains(char::is_alphabetic);
        !self.is_numeric && (self.kind == Kind::Rule || self.may_be_comment() || is_short_name())
    }

    /// What a doubtful line is, given the nearest `row`, which `is_apart` if an empty line parts them.
    pub(super) fn beside(&self, row: &str, is_apart: bool, hints: &Hints) -> Kind {
        let (line, row) = (text::trim(&self.text), text::trim(row));
        let (has_digits, is_as_wide) = (has_digit(row), width(line) == width(row));
        let is_one_mark = line.chars().all(|c| line.starts_with(c) || grid::is_padding(c));
        if self.kind == Kind::Rule {
            let is_cells = match line.contains('_') {
                // Holes are spaced as the other cells are, and no board of tiles has a row of them.
                true => {
                    grid::words(row).nth(1).is_none() && (!has_tile(row) || hints.states.is_some())
                }
                false => {
                    !has_digits && !row.starts_with('|') && !is_prose(row) && !self.is_third(row)
                }
            };
            let is_drawn = !line.is_ascii() || line.contains('=');
            let is_near = width(line).abs_diff(width(row))
                <= usize::from(row.contains(line.chars().next().unwrap_or(' ')));
            return if is_cells && is_near && !is_drawn { Kind::Row } else { Kind::Rule };
        }
        if self.may_be_comment() {
            return if is_tile_row(row) { Kind::Comment } else { Kind::Row };
        }
        let is_known = |c: char| "xobwXOBW".contains(c) || hints.marks.contains(&c);
        let is_cell = |word: &str| Cell::from_name(word).is_some() || cells::is_missing(word);
        let has_new_letter = grid::words(line).any(|word| {
            !is_cell(word) && word.contains(|c: char| c.is_alphabetic() && !is_known(c))
        });
        let is_name = match has_digits {
            true if is_apart => has_new_letter && !has_two_numbers(line),
            true => has_new_letter && !is_one_mark || !is_as_wide,
            false => has_new_letter && !is_as_wide && !row.contains(char::is_alphabetic),
        };
        // Tiles above 9 may be letters.
        let is_lettered = is_as_wide
            && has_digits
            && (is_tile_row(row) || row.contains(char::is_alphabetic))
            && grid::words(line).all(|word| word.len() == 1)
            && (has_digit(line) || !is_letters(line) && line.contains(' ') && line.len() > 5);
        let is_row = could_be_row(line, row) || has_two_cells(line) || is_lettered;
        if is_name
            && (!is_row
                || is_header(line, row)
                || has_two_cells(line)
                    && !is_as_wide
                    && is_named_row(line)
                    && !could_be_row(line, row))
        {
            Kind::Words
        } else {
            Kind::Row
        }
    }

    /// Whether it is a run of one mark, and `rows` have two others, of which no hole is one.
    pub(super) fn is_third(&self, rows: &str) -> bool {
        let is_other = |&c: &char| !self.text.contains(c) && !grid::is_padding(c) && c != '_';
        let others = rows.chars().take(256).filter(is_other);
        !self.text.contains('_') && others.clone().min() != others.max()
    }

    /// Whether it is a rule that crosses the columns of a table.
    pub(super) fn is_crossed(&self) -> bool {
        let inside = text::trim(&self.text).trim_matches(['+', '|']);
        inside.contains(['+', '|', '┼', '╋', '╬', '╪']) || inside.starts_with('├')
    }

    /// Whether it has pixels of a plain image, and nothing else but a comment.
    pub(super) fn is_pixels(&self) -> bool {
        let pixels = text::trim(self.text.split('#').next().unwrap_or_default());
        !pixels.is_empty() && pixels.bytes().all(|byte| matches!(byte, b'0' | b'1' | b' ' | b'\t'))
    }
}

/// Whether `line` has two words that are numbers, or a spreadsheet's names for them.
fn has_two_cells(line: &str) -> bool {
    let is_cell = |word: &&str| {
        matches!(Cell::from_word(word), Some(Cell::Number(_) | Cell::Gap))
            || cells::is_missing(word)
    };
    grid::words(line).filter(is_cell).nth(1).is_some()
}

/// Whether `line` is a row of a table with a name before its cells, or a note after them.
fn is_named_row(line: &str) -> bool {
    let Some(separator) = line.chars().find(|&c| grid::is_separator(c)) else { return false };
    let is_number = |field: &&str| {
        matches!(Cell::from_word(field.trim_matches(grid::is_padding)), Some(Cell::Number(_)))
    };
    let others = line
        .split(separator)
        .filter(|field| !is_number(field) && grid::words(field).next().is_some());
    others.count() == 1
        && line.split(separator).filter(is_number).count() >= 2
        && !line.contains(':')
}

/// Whether `line` is the letters of a spreadsheet's columns.
pub(super) fn is_letters(line: &str) -> bool {
    let is_next = |(word, letter): (&str, u8)| word.as_bytes() == [letter];
    grid::words(line).nth(1).is_some() && grid::words(line).zip(b'A'..=b'Z').all(is_next)
}

/// Whether `line` names each column of `row`, a spreadsheet's.
pub(super) fn is_header(line: &str, row: &str) -> bool {
    let is_name =
        |word: &&str| word.starts_with(char::is_alphabetic) && Cell::from_name(word).is_none();
    line.contains(grid::is_separator)
        && width(line) == width(row)
        && has_digit(row)
        && grid::words(line).filter(is_name).count() >= width(row).max(3) - 1
}

/// Blanks out what stands before a row and is no cell: a quotation's `>`, `Row 2:`, the `2.` of a
/// list of unspaced boards, and the stars of bold type in a table.
fn unlabel(line: &mut String) {
    if line.contains("|**") || line.contains("| **") && line.contains(char::is_alphanumeric) {
        *line = line.replace("**", "  ");
    }
    let quoted = line.trim_start_matches([' ', '>']);
    let is_quote = line[..text::offset(line, quoted)].contains("> ") && has_digit(quoted);
    let start = if is_quote { quoted } else { &line[..] };
    let numbered = || {
        let named = ["Row", "row", "ROW"].into_iter().find_map(|row| start.strip_prefix(row));
        let number = named.unwrap_or(start).trim_start();
        let after = number.trim_start_matches(|c: char| c.is_ascii_digit());
        let cells = after.strip_prefix([':', '.', ')'])?.strip_prefix([' ', '\t'])?.trim_start();
        let is_bare = cells.len() > 2 && (cells.contains('/') || grid::words(cells).count() == 1);
        let is_cells = named.is_some() || is_bare && !cells.contains(char::is_alphabetic);
        (after.len() < number.len() && is_cells && !is_prose(cells)).then_some(cells)
    };
    let end = text::offset(line, numbered().unwrap_or(start));
    if end > 0 && line[..end].is_ascii() {
        line.replace_range(..end, &" ".repeat(end));
    }
}

/// Blanks out brackets that each hold one cell or label, as in `1 [●] ○`, `[x][ ]` and R's `[1,]`.
fn unbracket(line: &mut String) {
    let Some((before, groups)) = line.split_once('[') else { return };
    let is_plain = |outside: &str| !outside.contains(['[', ']', '(', '{', ',', '=']);
    let is_cell = |group: &str| {
        group.split_once(']').is_some_and(|(cell, after)| {
            cell.len() <= 6
                && grid::words(cell).count() <= 1
                && !cell.contains(['"', '\'', '.'])
                && is_plain(after)
        })
    };
    if is_plain(before) && groups.split('[').all(is_cell) && !line.contains('|') && !is_prose(line)
    {
        let cells = line.replace("[ ]", " . ").replace(['[', ']', ','], " ");
        if grid::words(&cells).count() > 1 {
            *line = cells;
        }
    }
}

fn is_rule(line: &str) -> bool {
    let line = text::trim(line);
    let is_run = |mark| line.len() >= 3 && line.bytes().all(|byte| byte == mark);
    grid::is_box_rule(line) || grid::is_typed_rule(line) || (*b"*_~").into_iter().any(is_run)
}

/// The notation of a line that could be nothing but a whole board, and the line without the link
/// or the quotes round it.
fn one_line_notation<'a>(line: &'a str, hints: &Hints) -> Option<(Notation, &'a str)> {
    let tell = |line: &str| match line {
        _ if id::matches(line) => Some(Notation::Id),
        _ if tatham::matches(line) => Some(Notation::Tatham),
        _ if hex::matches(line) => Some(Notation::Hex),
        _ => buttons::matches(line).then_some(Notation::Buttons),
    };
    let bare = line.trim_start_matches(['<', '`', '"']).trim_end_matches(['>', '`', '"', '.']);
    let is_address = |address: &str| address.contains(['/', '.']) && !address.contains(' ');
    let inner = match bare.split_once('#') {
        Some((address, fragment)) if is_address(address) || id::matches(fragment) => fragment,
        _ => bare,
    };
    let told = [inner, line].into_iter().find_map(|text| Some((tell(text)?, text)));
    match hints.from {
        None => told,
        Some(from @ (Notation::Id | Notation::Tatham | Notation::Hex | Notation::Buttons)) => {
            comment(line).is_none().then(|| (from, told.map_or(line, |(_, text)| text)))
        }
        Some(_) => None,
    }
}

/// Whether `line` names a board without real words: `#12`, `12)`, `4x4`, a date, or `第1关`.
fn is_label(line: &str) -> bool {
    let line = text::trim(line);
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|b| b.is_ascii_digit());
    let is_date = |mark, lengths: [usize; 3]| {
        line.split(mark).map(|part| is_number(part).then_some(part.len())).eq(lengths.map(Some))
    };
    let has_ideograph = || line.contains(|c: char| c >= '\u{3040}' && c.is_alphabetic());
    line.len() <= LABEL_BYTES
        && (line.strip_prefix('#').or(line.strip_suffix([')', ':'])).is_some_and(is_number)
            || stated::size(line).is_some()
            || is_date('-', [4, 2, 2])
            || [[2, 2, 4], [1, 2, 4], [2, 1, 4], [1, 1, 4]]
                .into_iter()
                .any(|day| is_date('/', day))
            || has_ideograph() && line.contains(|c: char| c.is_ascii_digit()))
}

/// Whether a line of prose might be a row like `row` with a slip in it, and so is no title.
pub(super) fn could_be_row(line: &str, row: &str) -> bool {
    let marks = |text| text::trim(text).chars();
    let sample = &row[..row.floor_char_boundary(256)];
    let has = |mark: char| sample.contains([mark.to_ascii_lowercase(), mark.to_ascii_uppercase()]);
    let is_cell = |word: &&str| match Cell::from_word(word) {
        Some(Cell::Mark(mark)) => has(mark),
        cell => cell.is_some(),
    };
    let width = grid::words(row).count();
    if let Some(separator) = row.chars().find(|&c| grid::is_separator(c)) {
        let is_written = |field: &str| grid::words(field).count() == 1;
        let has_cell =
            line.split(separator).any(|f| is_written(f) && grid::words(f).all(|w| is_cell(&w)));
        if has_cell && line.matches(separator).count() == row.matches(separator).count() {
            return true;
        }
    }
    if width > 1 {
        let (words, cells) = (grid::words(line).count(), grid::words(line).filter(is_cell).count());
        return cells * 2 > words && words.abs_diff(width) <= 1;
    }
    let (length, row_length) = (marks(line).count(), marks(row).count());
    // Among tiles, the `x` of `1x3` may be the blank.
    let is_size = |size: Size| {
        let repeats = size.rows == size.columns || marks(line).any(|c| c != 'x' && has(c));
        [size.rows, size.columns, size.cells()].contains(&row_length)
            && (repeats || !has_tile(sample))
    };
    if stated::size(text::trim(line)).is_some_and(is_size) {
        return false;
    }
    let has_digits = has_digit(sample);
    let is_alike = |c: &char| match c {
        '0'..='9' => has_digits,
        'b' | 'w' | 'B' | 'W' => has('b') || has('w'),
        _ => has(*c),
    };
    let is_number = line.starts_with('#') && is_label(line);
    length.abs_diff(row_length) <= usize::from(!is_number)
        && marks(line).filter(is_alike).count() * 2 >= length
}

/// The words of a comment, if `line` is one whatever stands round it.
fn comment(line: &str) -> Option<&str> {
    let line = text::trim(line);
    let words = line.strip_prefix("//").or(line.strip_prefix('#').filter(|rest| is_prose(rest)))?;
    Some(text::trim(words.trim_start_matches('#')))
}

/// Whether `row` holds tiles or a side, and so shows that `#` is no mark.
fn is_tile_row(row: &str) -> bool {
    has_tile(row) && (has_two_numbers(row) || text::trim(row).len() == 1)
}

fn has_two_numbers(line: &str) -> bool {
    grid::words(line).filter(|word| word.contains(|c: char| c.is_ascii_digit())).nth(1).is_some()
}

/// Whether a comment is the one with which the 42 school's generator begins a file.
pub(super) fn is_verdict(comment: &str) -> bool {
    let words = comment.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let start = || words.take(4).collect::<Vec<_>>().join(" ").to_lowercase();
    comment.len() >= 23
        && matches!(&start()[..], "this puzzle is solvable" | "this puzzle is unsolvable")
}

/// A row of numbers, or of a list, without the comment that follows it.
fn without_comment(line: &str) -> &str {
    let Some(at) = line.find('#').into_iter().chain(line.find(" //")).min() else { return line };
    let (row, rest) = line.split_at(at);
    if row.trim_start().starts_with('|') && rest.starts_with('#') && rest.contains('|') {
        return line;
    }
    let has_numbers = row.contains(|c: char| c.is_ascii_digit()) && !is_prose(row);
    let is_spaced = row.ends_with([' ', '\t']) && has_tile(row) && !rest.contains(['/', ',']);
    // After a row's number, `#` is a light among other marks.
    let is_mark = |word: &str| word.len() == 1 && !has_digit(word);
    let is_marks = grid::words(line).nth(2).is_some() && grid::words(line).skip(1).all(is_mark);
    if has_numbers && (is_prose(rest) || is_spaced && !is_marks) { row.trim_end() } else { line }
}

/// Lines of prose as one title that is safe to print.
pub(super) fn title<'a>(lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let trimmed = |line: &'a str| match line
        .trim_matches(|c| grid::is_separator(c) || text::is_space(c))
    {
        cell if cell.starts_with('"') => cell.trim_matches(|c| c == '"' || grid::is_separator(c)),
        line => line,
    };
    let title = lines.map(trimmed).collect::<Vec<_>>().join(" ").replace('\t', " ");
    (!title.is_empty()).then(|| printable(&text::excerpt(&title, TITLE_CHARS)))
}

/// Whether `line` is a spreadsheet's `1,0;2,0`, in which the commas are decimal points.
fn has_decimal_commas(line: &str) -> bool {
    let is_decimal =
        |field: &str| field.split_once(',').is_some_and(|(_, zeros)| matches!(zeros, "0" | "00"));
    line.split(';').map(text::trim).all(|field| field.is_empty() || is_decimal(field))
}

pub(super) fn has_tile(line: &str) -> bool {
    line.bytes().any(|byte| matches!(byte, b'2'..=b'9'))
}

pub(super) fn has_digit(line: &str) -> bool {
    line.bytes().any(|byte| byte.is_ascii_digit())
}

/// The cells that `row` seems to have.
pub(super) fn width(row: &str) -> usize {
    let mut words = grid::words(row);
    match (row.chars().find(|&c| grid::is_separator(c)), words.next(), words.count()) {
        (Some(separator), _, more) if !row.starts_with('|') => {
            (row.matches(separator).count() + 1).max(more + 1)
        }
        (_, Some(bare), 0) => bare.chars().count(),
        (_, _, more) => more + 1,
    }
}

/// A line of cells that is a whole board.
#[derive(Clone, Copy)]
pub(super) struct Flat {
    /// The cells on the line, with the board's number if it has one.
    pub(super) width: usize,
    pub(super) is_numbered: bool,
    /// It has one of the usual marks for the blank, and does not just count up as a header does.
    pub(super) has_blank: bool,
    /// The user said so, or gave this size, so the line is no row of a larger board.
    pub(super) is_certain: bool,
}

/// Looks for a board of a size that the user gave, or a square slide board.
pub(super) fn flat(line: &str, hints: &Hints) -> Option<Flat> {
    let certain =
        |width, is_numbered| Flat { width, is_numbered, has_blank: true, is_certain: true };
    match hints.from {
        Some(Notation::Line) => return Some(certain(0, false)),
        Some(Notation::Grid | Notation::Princeton | Notation::FortyTwo) => return None,
        _ if hints.layout != Layout::Square => return None,
        _ => {}
    }
    // Most rows are too short for a board, or soon show a number that is too large for one.
    let line = list::lone_row(line).unwrap_or(line);
    let is_small = |word: &str| word.parse().map_or(true, |tile: usize| tile <= line.len());
    let is_groups = || grid::words(line).all(|word| word.len() == 3);
    let may_slide = hints.family != Some(Family::Flip)
        && has_tile(line)
        && width(line) != 2 + usize::from(line.len() < 11)
        && (grid::words(line).skip(1).take(8).all(is_small) || is_groups());
    let may_fit = hints.sizes.iter().any(|size| size.cells() <= line.len() + 1);
    if !may_slide && !may_fit || text::trim(line).starts_with('|') {
        return None;
    }
    let cells = grid::line_cells(line, hints)?;
    let is_column = hints.has_long_states() && hints.sizes.iter().any(|size| size.columns == 1);
    let width = if is_column { grid::words(line).count() } else { cells.len() };
    let is_given = |count: usize| hints.sizes.iter().any(|size| size.cells() == count);
    if is_given(width) {
        return Some(certain(width, false));
    }
    let is_row = hints.sizes.iter().any(|size| size.columns == width);
    if !may_slide || is_row || hints.states.is_some() && width <= hints.state_limit() as usize {
        return None;
    }
    let is_numbered = cells::square(width).is_none();
    let tiles = &cells[usize::from(is_numbered)..];
    let is_certain = is_given(tiles.len());
    let has_room = |size: Size| !is_numbered || size.rows >= 3;
    let odd = (is_certain || cells::square(tiles.len()).is_some_and(has_room))
        .then(|| cells::odd_cell(tiles))??;
    let has_blank = tiles[odd].tile() == Some(0) && (odd > 0 || tiles[0] != Cell::Empty);
    (has_blank || width >= 9).then_some(Flat { width, is_numbered, has_blank, is_certain })
}

impl Flat {
    /// Whether `other` shows the line to be a row after all, as `4 5 6 7` does for `0 1 2 3`: it is
    /// about as wide, but is not another such board, even a mistyped one.
    pub(super) fn is_row_beside(self, other: &str) -> bool {
        let other = list::lone_row(other).unwrap_or(other);
        let Some(cells) = grid::line_cells(other, &Hints::default()) else { return false };
        let mut tiles: Vec<_> = cells.iter().filter_map(|cell| cell.tile()).collect();
        let large = tiles.iter().filter(|&&tile| tile as usize + 1 >= self.width).count();
        let written = cells.iter().filter(|&&cell| cell != Cell::Empty).count();
        tiles.retain(|&tile| (tile as usize) < self.width);
        tiles.sort_unstable();
        tiles.dedup();
        cells.len().abs_diff(self.width) <= 1 && large * 2 > written
            || cells.len() == self.width && tiles.len() * 4 < self.width * 3
    }
}
