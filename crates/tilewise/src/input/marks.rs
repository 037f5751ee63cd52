//! Which state each mark of a flip board stands for.

use crate::base::ErrorKind::{Ambiguous, State};
use crate::base::{Error, Remedy, Result};
use crate::flip;
use crate::notations::cells::{Cell, Cells};
use crate::notations::reading::{Goal, Rules, Wiring};
use crate::notations::text::is_printable;

const LIT: [char; 3] = ['#', '*', 'x'];
const DARK: [char; 3] = ['.', '-', '·'];
/// As Tilewise draws them.
const DISCS: [char; 2] = ['○', '●'];
const COLOURS: [char; 2] = ['w', 'b'];
const HANDLES: [char; 2] = ['-', '+'];
const ARROWS: [[char; 4]; 2] = [['↑', '→', '↓', '←'], ['⬆', '➡', '⬇', '⬅']];

/// More different marks than any notation has.
const MOST_MARKS: usize = 257;

/// The meaning of a board's marks.
#[derive(PartialEq)]
pub(super) struct Legend {
    /// The mark of each state.
    pub(super) marks: Vec<char>,
    pub(super) implied: Rules,
}

/// A mark of the board: how often it appears, and where first.
struct Seen {
    mark: char,
    count: usize,
    first: usize,
}

fn mark_of(cell: Cell) -> Option<char> {
    match cell {
        Cell::Mark(mark) => Some(mark),
        Cell::Number(number) => char::from_digit(number, 10).or(Some(char::REPLACEMENT_CHARACTER)),
        Cell::Gap | Cell::Empty | Cell::Word(_) => None,
    }
}

fn is_same(a: char, b: char) -> bool {
    a.eq_ignore_ascii_case(&b)
}

impl Legend {
    /// The legend of a board, or nothing if it is written in digits. `known` are marks that are
    /// settled already: a preset's, or the board's when this is its goal.
    pub(super) fn find(
        cells: &Cells<'_>,
        lit: Option<char>,
        known: &[char],
    ) -> Result<Option<Self>> {
        let has_marks = cells.cells.iter().any(|cell| matches!(cell, Cell::Mark(_)));
        if !has_marks && lit != Some('0') {
            return Ok(None);
        }
        let seen = survey(cells);
        let within =
            |marks: &[char]| seen.iter().all(|s| marks.iter().any(|&m| is_same(m, s.mark)));
        let mut implied = Rules::default();
        let mut marks = if within(&COLOURS) {
            implied.goal = Some(Goal::Flip(flip::Goal::Uniform));
            Some(COLOURS.to_vec())
        } else if within(&HANDLES) {
            implied.wiring = Some(Wiring::Rule(flip::Rule::RowColumn));
            implied.goal = (lit == Some('-')).then_some(Goal::Flip(flip::Goal::On));
            Some(HANDLES.to_vec())
        } else if let Some(arrows) = ARROWS.iter().find(|arrows| within(&arrows[..])) {
            implied.states = Some(4);
            Some(arrows.to_vec())
        } else {
            let pairs = LIT.iter().flat_map(|&lit| DARK.map(|dark| [dark, lit]));
            pairs.chain([DISCS]).find(|pair| within(pair)).map(Vec::from)
        };
        if within(known) {
            marks = Some(known.to_vec());
        }
        let named = lit.and_then(|lit| pair_with(lit, &seen, marks.as_deref()));
        if named.is_some() && !marks.iter().flatten().any(|&m| lit.is_some_and(|l| is_same(m, l))) {
            // The board's one mark is then no half of a usual pair.
            implied = Rules::default();
        }
        match named.or(marks) {
            Some(marks) if marks.iter().all(|&mark| is_printable(mark)) => {
                Ok(Some(Self { marks, implied }))
            }
            None if !has_marks => Ok(None),
            _ => Err(explain(cells, &seen, lit)),
        }
    }

    /// The legend of a goal. The `board`'s marks keep their meaning, even if `lit` is not one.
    pub(super) fn of_goal(
        cells: &Cells<'_>,
        lit: Option<char>,
        board: &[char],
    ) -> Result<Option<Self>> {
        let is_known = |mark: char| board.iter().any(|&known| is_same(known, mark));
        let is_settled = cells.cells.iter().filter_map(|&cell| mark_of(cell)).all(is_known);
        Self::find(cells, lit.filter(|&lit| is_known(lit) || !is_settled), board)
    }

    /// The state that `cell` stands for. An empty cell is off.
    pub(super) fn state(&self, cell: Cell) -> u32 {
        let Some(mark) = mark_of(cell) else { return 0 };
        let exact = self.marks.iter().position(|&known| known == mark);
        exact.or_else(|| self.marks.iter().position(|&known| is_same(known, mark))).unwrap_or(0)
            as u32
    }
}

/// The different marks, in the order in which they first appear. Letter case is ignored, unless
/// nothing else tells the marks apart.
fn survey(cells: &Cells<'_>) -> Vec<Seen> {
    let survey_by = |is_same: fn(char, char) -> bool| {
        let mut seen: Vec<Seen> = Vec::new();
        for (first, &cell) in cells.cells.iter().enumerate() {
            let Some(mark) = mark_of(cell) else { continue };
            match seen.iter().position(|seen| is_same(seen.mark, mark)) {
                Some(index) => seen[index].count += 1,
                None if seen.len() == MOST_MARKS => break,
                None => seen.push(Seen { mark, count: 1, first }),
            }
        }
        seen
    };
    let seen = survey_by(is_same);
    if seen.len() == 1 { survey_by(|a, b| a == b) } else { seen }
}

/// The dark mark and the lit one, if `lit` settles the board's. `usual` is what they would be.
fn pair_with(lit: char, seen: &[Seen], usual: Option<&[char]>) -> Option<Vec<char>> {
    let exact = seen.iter().position(|seen| seen.mark == lit);
    let place = exact.or_else(|| seen.iter().position(|seen| is_same(seen.mark, lit)));
    let other = |mark: char| usual?.iter().copied().find(|&usual| !is_same(usual, mark));
    match (seen, place) {
        _ if usual.is_some_and(|usual| usual.len() > 2) => None,
        ([_, _], Some(place)) => Some(vec![seen[1 - place].mark, seen[place].mark]),
        ([only], Some(_)) => {
            let unused = if only.mark == '○' { '●' } else { '○' };
            Some(vec![other(only.mark).unwrap_or(unused), only.mark])
        }
        ([only], None) => Some(vec![only.mark, lit]),
        // In a batch, `lit` may be meant for other boards than one with both of a usual pair.
        _ => None,
    }
}

fn explain(cells: &Cells<'_>, seen: &[Seen], lit: Option<char>) -> Error {
    let is_digit = |seen: &Seen| matches!(cells.cells[seen.first], Cell::Number(_));
    let rarest =
        seen.iter().rev().min_by_key(|seen| (is_printable(seen.mark), is_digit(seen), seen.count));
    let Some(Seen { mark, first, .. }) = rarest else { return Error::of(State, "no marks") };
    let error = |kind, cause: String| cells.error_at(*first, kind, cause);
    let lit_is =
        |marks: &[char]| marks.iter().fold(Remedy::give("lit"), |remedy, mark| remedy.value(mark));
    match (seen, lit) {
        _ if !is_printable(*mark) => error(State, format!("'{mark}' cannot be a mark")),
        ([a, b], Some(lit)) => error(
            State,
            format!(
                "the marks are '{}' and '{}', so '{lit}' cannot be the lit one",
                a.mark, b.mark
            ),
        ),
        ([a, b], None) if is_digit(a) || is_digit(b) => {
            error(State, format!("unknown mark '{mark}' among digits"))
                .with_remedy(lit_is(&[a.mark, b.mark]).purpose("if it is no slip"))
        }
        ([a, b], None) => {
            error(Ambiguous, format!("either '{}' or '{}' may be the lit mark", a.mark, b.mark))
                .with_remedy(lit_is(&[a.mark, b.mark]))
        }
        ([_], _) => error(Ambiguous, format!("'{mark}' may be lit or dark"))
            .with_remedy(lit_is(&[]).purpose("to name the lit mark")),
        _ => error(State, format!("unknown mark '{mark}'")),
    }
}
