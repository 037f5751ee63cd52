//! Reads and replays the presses of a flip board: a grid of counts, cells, or button numbers.
//!
//! On a board with two columns or one row, the same numbers may fit more than one of these. Each
//! reading is then played, and a remark says which was taken.

use super::excerpt::Excerpt;
use super::replay::{Played, Replay, check_length, check_memory};
use super::tokens::{Kind, Source, Token};
use super::vocabulary::Word;
use crate::base::{Error, ErrorKind, Message, Result, SharedSort, Size};
use crate::flip::{Layout, PressCounts, Puzzle};
use crate::notations::text::quoted;
use crate::puzzle::Move;
use crate::run::budget::Budget;
use crate::slide::Direction;

/// No board of hexagons has more rows.
const MOST_HEX_ROWS: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// How often each button is pressed, in reading order.
    Counts,
    /// Rows and columns.
    Cells,
    /// A contest's answer: the number of presses, and then cells.
    CountedCells,
    /// Numbers in reading order.
    Buttons,
}

/// A solution's numbers, and how they are laid out.
#[derive(Default)]
struct Numbers {
    values: Vec<u32>,
    /// The lines, or the lists in brackets.
    groups: usize,
    first_width: usize,
    /// The numbers in each of the first groups.
    widths: Vec<usize>,
    /// The least and the most numbers in any later group.
    later_widths: Option<(usize, usize)>,
    has_odd_group: bool,
    /// Whether they are not written two by two, as in `1,2 3,1`.
    unpaired: bool,
    /// The reading that words or parentheses settle.
    stated: Option<Reading>,
}

impl Numbers {
    fn add_group(&mut self, width: usize) {
        match (self.groups, self.later_widths.unwrap_or((width, width))) {
            (0, _) => self.first_width = width,
            (_, (least, most)) => self.later_widths = Some((least.min(width), most.max(width))),
        }
        self.widths.extend((self.groups < MOST_HEX_ROWS).then_some(width));
        self.groups += 1;
        self.has_odd_group |= width % 2 == 1;
    }

    /// The readings that fit their layout, the likeliest first.
    fn readings(&self, puzzle: &Puzzle) -> Vec<Reading> {
        let (size, all) = (puzzle.press_size(), self.values.len());
        if let Some(stated) = self.stated {
            return Vec::from_iter((stated != Reading::Cells || all % 2 == 0).then_some(stated));
        }
        let later_are = |width| self.later_widths.is_none_or(|widths| widths == (width, width));
        let all_are = |width| self.first_width == width && later_are(width);
        let is_button_list = puzzle.buttons().is_some() && all == 2;
        let paired = !self.unpaired && !self.has_odd_group && !is_button_list;

        let has_shape = self.groups == size.rows && all_are(size.columns);
        let is_flat = self.groups == 1 && all == size.cells() && !paired;
        let could_be_list = size.rows == 1 || size.columns == 2 || is_flat || paired;
        let are_counts = self.values.iter().all(|&count| count < puzzle.states().into());
        let is_counted = self.first_width == 1 && self.values[0] as usize + 1 == self.groups;
        let lists: &[_] = match () {
            () if size.is_line() && paired && all == 2 => &[Reading::Cells, Reading::Buttons],
            () if paired => &[Reading::Cells],
            () if size.is_line() => &[Reading::Buttons],
            () if is_counted && later_are(2) => &[Reading::CountedCells],
            () if all_are(2) || (self.groups == 1 && all % 2 == 0) => &[Reading::Cells],
            () => &[],
        };
        let is_grid = (has_shape || is_flat) && (are_counts || !could_be_list);
        is_grid.then_some(Reading::Counts).into_iter().chain(lists.iter().copied()).collect()
    }
}

/// Lists of JSON, which count from 0. With `nested`, they stood in an outer list.
pub(super) fn replay_lists(
    puzzle: &Puzzle,
    lists: &[Vec<u32>],
    nested: bool,
    budget: &Budget,
) -> Result<Replay> {
    check_length(lists.iter().map(|list| list.len() as u64).sum::<u64>() / 2)?;
    let mut numbers = Numbers { values: lists.concat(), ..Numbers::default() };
    lists.iter().filter(|list| !list.is_empty()).for_each(|list| numbers.add_group(list.len()));
    numbers.unpaired = !lists.iter().all(|list| list.is_empty() || (nested && list.len() == 2));
    replay(puzzle, &numbers, 0, budget)
}

pub(super) fn replay_text(puzzle: &Puzzle, excerpt: &Excerpt, budget: &Budget) -> Result<Replay> {
    let size = puzzle.press_size();
    if let Some(counts) = marks(excerpt.source.whole, size) {
        return play(puzzle, grid(size, counts.into_iter()), budget);
    }
    if puzzle.layout() == Layout::Hex {
        let rows =
            excerpt.source.text.split(|c: char| !c.is_ascii_digit()).filter(|row| !row.is_empty());
        let digits = excerpt.source.text.chars().filter_map(|digit| digit.to_digit(10));
        if has_hex_rows(puzzle, rows.map(str::len)) && size.rows > 1 {
            return play(puzzle, hexagons(puzzle, digits), budget);
        }
    }
    let Some(rows) = bare_digits(&excerpt.source, size) else {
        return replay(puzzle, &read(&excerpt.source, size, budget)?, excerpt.first, budget);
    };
    let counts = rows.iter().flat_map(|row| row.bytes()).map(|digit| u32::from(digit - b'0'));
    play(puzzle, grid(size, counts), budget)
}

/// The counts of a grid in which each press is marked, as in `.X./X../...`.
fn marks(text: &str, size: Size) -> Option<Vec<u32>> {
    let marks =
        text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '/' | '`' | '\u{feff}'));
    let count = |mark| ["·.-○", "Xx#*●"].iter().position(|marks| marks.contains(mark));
    let counts: Option<Vec<_>> =
        marks.take(size.cells() + 1).map(|mark| Some(count(mark)? as u32)).collect();
    counts.filter(|counts| counts.len() == size.cells() && size.cells() > 3)
}

/// The rows of a grid of counts with no spaces, as in `011/101/000`.
fn bare_digits<'a>(source: &'a Source, size: Size) -> Option<Vec<&'a str>> {
    let (mut rows, mut cells) = (Vec::new(), 0);
    for token in source.tokens() {
        let Token { kind, text, .. } = token.ok()?;
        if kind != Kind::Break {
            cells += text.len();
            let fits = text.len() > 1 && [size.columns, size.cells()].contains(&text.len());
            (kind == Kind::Number && fits && cells <= size.cells()).then(|| rows.push(text))?;
        }
    }
    (cells == size.cells()).then_some(rows)
}

fn read(source: &Source, size: Size, budget: &Budget) -> Result<Numbers> {
    let mut numbers = Numbers::default();
    // A label that waits for its number, that of a cell's first number, and that of a table's head.
    let (mut label, mut first_label, mut head) = (None, None, Word::Row);
    let (mut width, mut in_parentheses) = (0, !source.text.starts_with("(("));
    // Where a spreadsheet writes semicolons, they part the columns and not the rows.
    let is_sheet = source.text.contains('\n') && !source.text.contains([',', ' ']);
    let end = Token { kind: Kind::Break, text: "", before: "" };
    for token in source.tokens().chain([Ok(end)]) {
        let Token { kind, text, before } = token?;
        let kind = match text {
            "r" | "R" => Kind::Word(Word::Row),
            "c" | "C" => Kind::Word(Word::Column),
            _ => kind,
        };
        let all = numbers.values.len();
        match kind {
            Kind::Break if is_sheet && text == ";" => {}
            Kind::Break if width > 0 => {
                in_parentheses &= width == 2;
                numbers.add_group(std::mem::take(&mut width));
            }
            Kind::Break | Kind::Arrow(Direction::Right) => {}
            Kind::Word(axis @ (Word::Row | Word::Column)) => match label.replace(axis) {
                Some(first) if first != axis => (head, label) = (first, None),
                _ => {}
            },
            Kind::Word(Word::Button) if size.is_line() => numbers.stated = Some(Reading::Buttons),
            Kind::Word(Word::Button) => {}
            Kind::Number => {
                numbers.values.push(source.number(text)?);
                let sign = before.trim_end().chars().next_back();
                numbers.unpaired |=
                    width > 0 && matches!(sign, Some(',' | ';')) != (width % 2 == 1);
                in_parentheses &= width > 0 || sign == Some('(');
                width += 1;
                if label.is_some() || head == Word::Column {
                    numbers.stated = Some(Reading::Cells);
                }
                match (first_label, label.take()) {
                    (_, label) if all % 2 == 0 => first_label = label,
                    (Some(Word::Row), Some(Word::Column)) => {}
                    (Some(Word::Column), Some(Word::Row)) => numbers.values.swap(all - 1, all),
                    (None, None) if head == Word::Column => numbers.values.swap(all - 1, all),
                    (None, None) => {}
                    _ => return Err(source.syntax(text, "a cell needs a row and a column")),
                }
            }
            Kind::Times if all > 0 => {
                let is_cell =
                    in_parentheses || numbers.stated == Some(Reading::Cells) || !size.is_line();
                let press = numbers.values[all.saturating_sub(1 + usize::from(is_cell))..].to_vec();
                if is_cell && all % 2 == 1 {
                    return Err(source.syntax(text, "a count comes after a whole cell"));
                }
                let more = source.count(text)? - 1;
                check_length((all / press.len()) as u64 + more as u64)?;
                check_memory(4 * (all + more * press.len()) as u64, budget)?;
                numbers.values.extend(std::iter::repeat_n(&press, more).flatten());
                numbers.stated = Some(if is_cell { Reading::Cells } else { Reading::Buttons });
            }
            _ => {
                let cause = "is not a press: write cells as in '1,2 3,1', or a grid of counts";
                return Err(source.syntax(text, &format!("{} {cause}", quoted(text))));
            }
        }
        check_length(all as u64 / 2)?;
    }
    if in_parentheses {
        numbers.stated = Some(Reading::Cells);
    }
    Ok(numbers)
}

/// Plays the numbers of an author whose first row, column or button is `first`.
fn replay(puzzle: &Puzzle, numbers: &Numbers, first: u32, budget: &Budget) -> Result<Replay> {
    let size = puzzle.press_size();
    let are_counts =
        numbers.stated.is_none() && numbers.values.iter().all(|&n| n < puzzle.states().into());
    if are_counts && has_hex_rows(puzzle, numbers.widths.iter().copied()) {
        return play(puzzle, hexagons(puzzle, numbers.values.iter().copied()), budget);
    }
    let attempt = |reading, first, turned| {
        play(puzzle, presses(size, &numbers.values, reading, first, turned), budget)
    };
    let read = |reading| Ok((reading, attempt(reading, first, false)?));
    let mut replays = numbers.readings(puzzle).into_iter().map(read).collect::<Result<Vec<_>>>()?;
    replays.shared_sort_by_key(|(_, replay)| (!replay.solves(), replay.illegal.is_some()));
    let mut replays = replays.into_iter();
    let (reading, mut replay) = replays.next().ok_or_else(|| {
        let cause = format!("the solution is neither a {size} grid of counts nor a list of cells");
        Error::of(ErrorKind::Shape, cause)
    })?;
    let differs =
        |other: &Replay| other.end != replay.end || other.played.length != replay.played.length;
    if let Some((other, _)) = replays.find(|(_, other)| other.illegal.is_none() && differs(other)) {
        let ((taken, _), (other, example)) = (describe(reading), describe(other));
        let text = format!("the numbers were read as {taken}; for {other}, write {example}");
        replay.remarks.push(Message::new(text));
    }
    let solves = |first, turned| attempt(reading, first, turned).is_ok_and(|other| other.solves());
    if reading == Reading::Counts || !replay.is_worth_rereading(budget) {
        return Ok(replay);
    } else if solves(1 - first, false) {
        let rule = "text counts from 1, and only a list in a JSON object from 0";
        let text = format!("Counted from {}, these presses solve the board: {rule}", 1 - first);
        replay.remark = Some(Message::new(text));
    } else if reading != Reading::Buttons && solves(first, true) {
        let text = "Read column first, these presses solve the board: write the row first";
        replay.remark = Some(Message::new(text));
    }
    Ok(replay)
}

/// A reading's name, and a way to write it that has no other.
fn describe(reading: Reading) -> (&'static str, &'static str) {
    match reading {
        Reading::Counts => ("a grid of counts", "each row's digits with no space between"),
        Reading::Cells | Reading::CountedCells => ("cells", "each in parentheses, as in (1,2)"),
        Reading::Buttons => ("button numbers", "'buttons' before them"),
    }
}

/// A button's row and column from 0 and how often it is pressed, or why there is no such button.
type Press = Result<((usize, usize), u32), String>;

fn grid(size: Size, counts: impl Iterator<Item = u32>) -> impl Iterator<Item = Press> {
    let pressed = counts.enumerate().filter(|&(_, times)| times > 0);
    pressed.map(move |(cell, times)| Ok((size.locate(cell), times)))
}

fn has_hex_rows(puzzle: &Puzzle, lengths: impl Iterator<Item = usize>) -> bool {
    let own = (0..puzzle.size().rows).map(|row| puzzle.row_length(row));
    puzzle.layout() == Layout::Hex && puzzle.buttons().is_none() && own.eq(lengths)
}

/// A count for each hexagon, in reading order.
fn hexagons(puzzle: &Puzzle, counts: impl Iterator<Item = u32>) -> impl Iterator<Item = Press> {
    let row = |row| (0..puzzle.row_length(row)).map(move |column| (row, column));
    (0..puzzle.size().rows).flat_map(row).zip(counts).filter(|&(_, times)| times > 0).map(Ok)
}

/// With `turned`, a cell's column comes first.
fn presses(
    size: Size,
    numbers: &[u32],
    reading: Reading,
    first: u32,
    turned: bool,
) -> Box<dyn Iterator<Item = Press> + '_> {
    let index = move |number: u32, end: usize| {
        number.checked_sub(first).map(|index| index as usize).filter(|&index| index < end)
    };
    let cell = move |pair: &[u32]| {
        let (row, column) = if turned { (pair[1], pair[0]) } else { (pair[0], pair[1]) };
        let place = index(row, size.rows).zip(index(column, size.columns));
        let outside = || format!("{row},{column} is outside the {size} grid of buttons");
        Ok((place.ok_or_else(outside)?, 1))
    };
    match reading {
        Reading::Counts => Box::new(grid(size, numbers.iter().copied())),
        Reading::Cells => Box::new(numbers.chunks(2).map(cell)),
        Reading::CountedCells => Box::new(numbers[1..].chunks(2).map(cell)),
        Reading::Buttons => Box::new(numbers.iter().map(move |&button| {
            let cell = index(button, size.cells())
                .ok_or_else(|| format!("there is no button {button}"))?;
            Ok((size.locate(cell), 1))
        })),
    }
}

fn play(puzzle: &Puzzle, presses: impl Iterator<Item = Press>, budget: &Budget) -> Result<Replay> {
    let (mut counts, mut played) = (PressCounts::new(puzzle, budget)?, Played::new(budget));
    for press in presses {
        let pressed = press.and_then(|((row, column), times)| {
            counts.add(row, column, times.into()).map_err(|error| error.cause().to_owned())?;
            Ok((Move::Press { row, column }, times))
        });
        match pressed {
            Ok((step, times)) => played.push(step, times.into())?,
            Err(why) => {
                let illegal = Some((played.length, why));
                return Ok(Replay::new(counts.finish(), played, illegal));
            }
        }
    }
    Ok(Replay::new(counts.finish(), played, None))
}
