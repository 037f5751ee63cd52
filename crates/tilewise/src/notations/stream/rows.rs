//! Where a board of several lines ends.

use std::collections::HashSet;
use std::io::BufRead;

use super::bytes::Item;
use super::line::{self, Flat, Kind, Line};
use super::lines::Lines;
use super::looks::MOST_ROWS;
use super::tiles::{self, Walls};
use crate::base::{Message, Size, limits};
use crate::flip::Layout;
use crate::notations::cells::Cell;
use crate::notations::reading::Hints;
use crate::notations::role::Role;
use crate::notations::stated::Stated;
use crate::notations::{drawing, grid, list, text};
use crate::puzzle::Family;

/// How far to look for the rest of a board that has empty lines in it.
const MOST_LINES_AHEAD: usize = 256;

/// What ended a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// It stands apart, as a board does.
    Apart,
    /// It is a spreadsheet's empty line, or was cut short by a fault.
    Nothing,
    /// It touches a board on one line, or JSON, and so its rows are strays.
    AtLine,
    AtJson,
    /// It holds this line, which is not text.
    Binary(usize),
    TooLong,
}

/// The lines of one board so far.
#[derive(Default)]
pub(super) struct Run {
    pub(super) text: String,
    pub(super) first_line: usize,
    /// The words in the last row, once the run has ended.
    pub(super) width: usize,
    pub(super) role: Option<Role>,
    pub(super) has_side: bool,
    pub(super) has_comment: bool,
    pub(super) remarks: Vec<Message>,
    /// What the comments among its rows say.
    pub(super) stated: Stated,
    last_line: usize,
    last_row_start: usize,
    rows: usize,
    /// The rows that a first line with the size promises.
    promised: Option<usize>,
    rows_since_rule: usize,
    /// The text up to here has been found not to write its dark cells.
    is_sparse: bool,
    fault: Option<End>,
}

impl Run {
    pub(super) fn push(&mut self, line: Line) {
        self.has_comment |= line.has_comment;
        if line.kind == Kind::Rule && line.text.contains('_') && self.remarks.is_empty() {
            let remark = "a line of _ is read as a row of holes, and parts no boards";
            self.remarks.push(Message::new(remark));
        }
        let line_ends = line.number - self.last_line;
        if self.rows == 0 {
            (self.first_line, self.role, self.text) = (line.number, line.role, line.text);
        } else if self.text.len() + line_ends + line.text.len() > limits::BOARD_BYTES {
            self.fault.get_or_insert(End::TooLong);
        } else {
            self.text.reserve(line.text.len().max(48) + line_ends);
            self.text.extend(std::iter::repeat_n('\n', line_ends.max(1)));
            self.last_row_start = self.text.len();
            self.text.push_str(&line.text);
        }
        (self.last_line, self.rows) = (line.number, self.rows + 1);
        self.rows_since_rule += usize::from(line.kind != Kind::Separators);
    }

    /// Enough of the last row to tell whether `line` is like it. Looking at all of a long row for
    /// each of many short comments would take quadratic time.
    fn row_beside(&self, line: &Line) -> &str {
        let row = &self.text[self.last_row_start..];
        &row[..row.floor_char_boundary(line.text.len().saturating_mul(16).max(256))]
    }

    /// Whether a size was stated, and rows are still owed.
    fn is_short(&self, hints: &Hints) -> bool {
        let may_be_side = || hints.family != Some(Family::Flip) && grid::side(&self.text).is_some();
        self.promised.is_some_and(|rows| self.rows <= rows)
            || self.rows == 1 && self.text.len() < 64 && may_be_side()
    }

    /// Whether the rows so far spell out their dark cells, so that an empty row is none of theirs.
    fn writes_dark(&mut self) -> bool {
        if self.is_sparse || self.rows_since_rule == 0 {
            return false;
        }
        let widths = self.text.lines().map(|row| grid::words(row).count()).filter(|&n| n > 0);
        let mut words = grid::words(&self.text).filter(|&word| word != "_");
        let first = words.next().unwrap_or_default();
        let is_dark = matches!(Cell::from_word(first), Some(Cell::Number(0) | Cell::Mark('.')));
        let is_tiles = line::has_tile(&self.text) && self.rows_since_rule > 1;
        let is_even = widths.clone().min() >= widths.max().map(|most| most - usize::from(is_tiles));
        self.is_sparse = !(is_even && (is_dark || words.any(|word| word != first)));
        !self.is_sparse
    }
}

/// Gathers a list, up to the bracket that closes it.
pub(super) fn list(lines: &mut Lines<impl BufRead>, first: Line) -> Run {
    let (mut run, mut depth) = (Run::default(), list::depth_after(0, &first.text));
    run.push(first);
    // A new list at the margin means that this one lacks a bracket.
    let goes_on = |line: &Line| {
        !matches!(line.kind, Kind::Empty | Kind::Binary) && !line.text.starts_with("[[")
    };
    while let Some(line) = (depth > 0).then(|| lines.take_if(true, goes_on)).flatten() {
        if line.kind != Kind::Comment {
            depth = list::depth_after(depth, &line.text);
            run.push(line);
        }
    }
    run
}

/// Gathers a drawing up to the next empty line or frame, or an answer up to the next heading.
pub(super) fn drawing(lines: &mut Lines<impl BufRead>, first: Line, is_answer: bool) -> Run {
    let mut run = Run::default();
    run.push(first);
    let goes_on = |line: &Line| match line.kind {
        Kind::Whole | Kind::Binary => false,
        _ if is_answer => !drawing::is_heading(&line.text),
        Kind::Words => line.text.starts_with([' ', '|', '└']),
        kind => kind != Kind::Empty && !line.text.contains('┌'),
    };
    while let Some(line) = lines.take_if(true, goes_on) {
        run.push(line);
    }
    run
}

/// Whether `line`, with no row above it, is a whole board. `rows_of` is the last board's width.
pub(super) fn whole_line(
    lines: &mut Lines<impl BufRead>,
    line: &Line,
    after_line: bool,
    rows_of: Option<usize>,
) -> Option<Flat> {
    let flat = line::flat(&line.text, &lines.hints)?;
    if flat.is_certain || after_line {
        return Some(flat);
    }
    // Without a blank it is more likely the first row of a larger board, unless others like it follow.
    lines.peek(0, !flat.has_blank || rows_of == Some(flat.width));
    let is_row = |line: &Line| line.kind == Kind::Row;
    let below = 0..if lines.seen(0).is_some_and(is_row) { 2 } else { 0 };
    let mut below = below.filter_map(|at| {
        lines.peek(at, false).filter(|line| is_row(line)).map(|row| flat.is_row_beside(&row.text))
    });
    let is_whole = match below.next() {
        Some(is_row) => !is_row && below.next() != Some(true),
        None => flat.has_blank,
    };
    is_whole.then_some(flat)
}

/// Gathers the rows from `first` on, under a mistyped one if there is a `slip`.
pub(super) fn gather(
    lines: &mut Lines<impl BufRead>,
    slip: Option<Line>,
    first: Line,
    has_title: bool,
) -> (Run, End) {
    let mut run = Run::default();
    slip.into_iter().chain([first]).for_each(|line| run.push(line));
    let mut is_paused = false;
    let end = loop {
        if lines.peek(0, true).is_none() {
            break match lines.other() {
                Some(Item::Line(_)) if !is_paused => End::AtJson,
                Some(Item::Fault(_)) => End::Nothing,
                _ => End::Apart,
            };
        }
        let step = step(lines, &mut run, is_paused, has_title);
        let count = match step {
            Step::End(end) => break end,
            Step::Take(count) => count,
            Step::TakeWalled(count) => {
                let rows = (0..count).filter_map(|_| lines.take_if(true, |_| true));
                rows.for_each(|row| run.push(row.into_row()));
                continue;
            }
            Step::Skip | Step::TakeLast => 1,
        };
        for line in (0..count).filter_map(|_| lines.take_if(true, |_| true)) {
            match line.kind {
                Kind::Binary => _ = run.fault.get_or_insert(End::Binary(line.number)),
                _ if step == Step::Skip || count > 1 && line.kind != Kind::Row => {
                    is_paused |= line.kind == Kind::Empty;
                }
                _ => {
                    is_paused = false;
                    run.push(line);
                }
            }
        }
        if step == Step::TakeLast || matches!(run.fault, Some(End::Binary(_))) && run.rows > 64 {
            break End::Apart;
        }
    };
    run.width = grid::words(&run.text[run.last_row_start..]).count();
    let is_nothing = run.rows == 1 && run.width == 0;
    let end = run.fault.unwrap_or(if is_nothing { End::Nothing } else { end });
    (run, end)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    /// The rows among this many lines belong to the board.
    Take(usize),
    TakeLast,
    /// This many lines are rows, in which `#` is a wall.
    TakeWalled(usize),
    Skip,
    End(End),
}

/// What the next line is to `run`.
fn step(lines: &mut Lines<impl BufRead>, run: &mut Run, is_paused: bool, has_title: bool) -> Step {
    const APART: Step = Step::End(End::Apart);
    match (!is_paused && run.rows <= MOST_ROWS)
        .then(|| tiles::walled(lines, &run.text, None))
        .flatten()
    {
        Some(Walls::Rows(count @ 1..)) => return Step::TakeWalled(count),
        Some(Walls::Comments) if run.remarks.is_empty() => {
            let remark = "# is read as the start of a comment; for a wall, end each row with '/'";
            run.remarks.push(Message::new(remark));
        }
        _ => {}
    }
    let (Some(line), hints) = (lines.seen(0), &lines.hints) else { return APART };
    let (last, is_short) = (run.row_beside(line), run.is_short(hints));
    let kind = match line.kind {
        Kind::Separators if text::trim(&line.text).is_empty() && !last.contains('\t') => {
            Kind::Empty
        }
        _ if line.role.is_some() || line.text.starts_with('┌') => return APART,
        _ if !is_paused && tiles::goes_on(last, line, hints) => return Step::TakeWalled(1),
        Kind::Row
            if run.rows == 1
                && grid::is_size(last)
                && line::has_digit(&line.text)
                && !line.may_be_comment() =>
        {
            Kind::Row
        }
        Kind::Rule if line.is_third(&run.text) => Kind::Rule,
        Kind::Rule | Kind::Row if line.is_doubtful() => line.beside(last, false, hints),
        Kind::Words | Kind::Comment if line::could_be_row(&line.text, last) => Kind::Row,
        Kind::Barred if text::trim(last).starts_with('|') || run.rows_since_rule == 0 => Kind::Row,
        kind => kind,
    };
    match kind {
        Kind::Comment if line::is_verdict(line.words()) => APART,
        Kind::Comment => {
            // Above more rows, it is their title if it numbers them, or if a square is complete.
            let is_title = line::has_digit(&line.text) || run.rows >= line::width(last);
            let is_row = |at| lines.peek(at, true).is_some_and(|next| next.kind == Kind::Row);
            if is_title && !is_short && !run.has_comment && run.rows > 1 && (1..3).all(is_row) {
                return rest(lines, run).map_or(APART, Step::Take);
            }
            run.has_comment = true;
            if let Some(comment) = lines.seen(0) {
                run.stated.note(comment.words());
            }
            Step::Skip
        }
        Kind::Binary => Step::Skip,
        Kind::Empty | Kind::Rule if is_short => Step::Skip,
        // A table's rules cross its columns, or follow every row, or only the first.
        Kind::Rule if run.rows_since_rule == 1 || line.is_crossed() && run.rows_since_rule > 0 => {
            run.rows_since_rule = 0;
            Step::Skip
        }
        Kind::Rule if run.width_is_nothing() => {
            *run = Run::default();
            Step::End(End::Nothing)
        }
        Kind::Empty | Kind::Rule => rest(lines, run).map(Step::Take).unwrap_or_else(|| {
            lines.clear_rule();
            APART
        }),
        Kind::Separators => {
            let is_owed = is_short || hints.sizes.iter().any(|size| run.rows < size.rows);
            if is_owed || !run.writes_dark() {
                return Step::Take(1);
            }
            rest(lines, run).map(Step::Take).unwrap_or_else(|| {
                while lines.take_if(false, |line| line.kind == Kind::Separators).is_some() {}
                APART
            })
        }
        // Directly under one untitled row, or with the cells of a row, words are a slip.
        Kind::Words => {
            let is_alike =
                line::width(&line.text) == line::width(last) && !line::has_digit(&line.text);
            let is_board = run.rows > 1 && !is_short && (!is_alike || run.promised.is_some());
            if has_title || is_paused || is_board { APART } else { Step::Take(1) }
        }
        Kind::Whole | Kind::Barred | Kind::List if is_paused || run.promised.is_some() => APART,
        Kind::Whole | Kind::Barred if run.rows == 1 && grid::is_size(last) => Step::TakeLast,
        Kind::List if list::depth_after(0, &line.text) > 0 => APART,
        Kind::Whole | Kind::Barred | Kind::List => Step::End(End::AtLine),
        Kind::Row if hints.layout != Layout::Square => Step::Take(1),
        Kind::Row => row(lines, run, is_paused),
    }
}

impl Run {
    /// Whether it is only the empty header that Markdown asks of a table.
    fn width_is_nothing(&self) -> bool {
        self.rows == 1 && grid::words(&self.text).next().is_none()
    }
}

/// What the next line, a row, is to `run`.
fn row(lines: &mut Lines<impl BufRead>, run: &mut Run, is_paused: bool) -> Step {
    let (Some(line), hints) = (lines.seen(0), &lines.hints) else { return Step::Skip };
    let last = run.row_beside(line);
    if run.rows == 1 && grid::is_size(last) {
        let stated = grid::stated_size(last, &line.text, hints);
        run.has_side = stated.is_some() && grid::side(last).is_some();
        run.promised = stated.map(|size| size.rows);
        match stated.map(Size::cells) {
            Some(cells) if cells == line::width(&line.text) => return Step::TakeLast,
            Some(_) => return Step::Take(1),
            None if is_paused && grid::side(&line.text).is_none() => return Step::End(End::Apart),
            None => {}
        }
    }
    let last = run.row_beside(line);
    if run.promised.is_some()
        && grid::is_size(&line.text)
        && line::width(last) != line::width(&line.text)
    {
        let is_followed = |next: &Line| next.kind != Kind::Empty;
        let is_next = is_paused || lines.peek(1, true).is_some_and(is_followed);
        return if is_next { Step::End(End::Apart) } else { Step::Take(1) };
    }
    let Some(flat) = line::flat(&line.text, hints).filter(|_| !run.is_short(hints)) else {
        return Step::Take(1);
    };
    // With three states, a row's number and its lights may happen to be the tiles of a 2x2 board.
    let is_row = !flat.is_certain
        && (!flat.has_blank
            || hints.states.is_some() && line::width(last) == flat.width
            || flat.is_row_beside(last)
            || lines.peek(1, false).is_some_and(|next| flat.is_row_beside(&next.text)));
    match run.promised {
        _ if is_row => Step::Take(1),
        Some(_) => Step::End(End::Apart),
        None => Step::End(End::AtLine),
    }
}

/// How many lines ahead hold the rest of a board that an empty line or a rule has broken.
///
/// The parts belong together only if they are whole together: they have every tile once, or the
/// size that was given, or are a spreadsheet's square with an empty line under its first row.
fn rest(lines: &mut Lines<impl BufRead>, run: &mut Run) -> Option<usize> {
    const GAPS: [Kind; 4] = [Kind::Empty, Kind::Rule, Kind::Separators, Kind::Comment];
    let is_gap = |line: &Line| GAPS.contains(&line.kind);
    let is_comment = lines.seen(0)?.kind == Kind::Comment;
    let start = lines.find(&GAPS[..3 + usize::from(is_comment)], false)?;
    let next = lines.seen(start).filter(|next| next.kind == Kind::Row && run.promised.is_none())?;
    let (hints, last) = (&lines.hints, &run.text[run.last_row_start..]);
    let width = line::width(last);
    let first = grid::words(&next.text).next()?;
    let may_slide = hints.family != Some(Family::Flip)
        && hints.states.is_none()
        && line::has_tile(&run.text)
        && grid::words(&run.text).all(|word| word != first);
    let is_sheet = run.rows == 1 && last.contains([',', ';', '\t']);
    let given = hints.sizes.iter().find(|size| size.columns == width && size.rows > run.rows);
    let wanted = given.map(|size| size.rows).or(is_sheet.then_some(width));
    let needs_two = given.is_none();
    if !may_slide && wanted.is_none() {
        return None;
    }
    let tiles_of =
        |row: &str| grid::words(row).filter_map(|word| word.parse().ok()).collect::<Vec<usize>>();
    let mut tiles: HashSet<_> = tiles_of(&run.text).into_iter().collect();
    let (mut rows, mut in_part, mut walls) = (run.rows, 0, run.text.matches('#').count());
    for at in start..MOST_LINES_AHEAD {
        match lines.peek(at, false) {
            Some(row) if row.kind == Kind::Row => {
                let is_new =
                    !may_slide || tiles_of(&row.text).into_iter().all(|tile| tiles.insert(tile));
                (is_new && line::width(&row.text) == width).then_some(())?;
                (rows, in_part) = (rows + 1, in_part + 1);
                walls += row.text.matches('#').count();
            }
            line => {
                let is_whole = match may_slide {
                    true => {
                        (1..(rows * width).saturating_sub(walls)).all(|tile| tiles.contains(&tile))
                    }
                    false => wanted == Some(rows) && (in_part > 1 || !needs_two),
                };
                if is_whole {
                    let remark = "the rows on both sides of an empty line, a rule or a comment are read as one board";
                    run.remarks.push(Message::new(remark));
                    return Some(at);
                }
                line.filter(|line| is_gap(line) && (may_slide || wanted > Some(rows)))?;
                in_part = 0;
            }
        }
    }
    None
}
