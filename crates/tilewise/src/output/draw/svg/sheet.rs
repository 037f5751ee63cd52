//! Many boards on pages to print, and their answers on pages of their own.

use super::image::{CELL, INK, Image, check_size};
use super::paper::{Layout, Paper, Part, columns_for};
use super::{flip, slide};
use crate::base::{Message, Result};
use crate::flip::Goal;
use crate::notations::moves::Push;
use crate::notations::text::joined;
use crate::notations::{self, MovesAs};
use crate::output::draw::flip::{button_list, on_cells};
use crate::output::draw::slide::instruction;
use crate::output::draw::words::{self, counted};
use crate::puzzle::{Outcome, Puzzle, Solution};

const MOST_COLUMNS: usize = 8;
/// Nobody would type a longer ID.
const LONGEST_ID: usize = 70;

/// A worksheet as an SVG image, which a browser prints page by page.
///
/// ```
/// use tilewise::{Puzzle, draw::Sheet};
///
/// let board: Puzzle = "1 2 3/4 0 6/7 5 8".parse()?;
/// let mut sheet = Sheet::default().with_title("Week 1");
/// sheet.add("Warm-up", board.clone(), tilewise::solve(&board))?;
/// assert!(sheet.boards().contains("Warm-up") && sheet.answers().contains("5↑ 8←"));
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    levels: Vec<(String, Puzzle, Outcome)>,
    title: Option<String>,
    paper: Paper,
    columns: Option<usize>,
    moves_as: Option<MovesAs>,
}

impl Sheet {
    /// Puts a line of text on top of each page.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: Some(title.to_owned()), ..self }
    }

    /// Sets the size of a page.
    #[must_use]
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets the boards in a row, from 1 to 8. By default their size decides.
    #[must_use]
    pub fn with_columns(self, columns: usize) -> Self {
        Self { columns: Some(columns.clamp(1, MOST_COLUMNS)), ..self }
    }

    /// Lists slide moves in one notation, in place of a tile's number with an arrow.
    #[must_use]
    pub fn with_moves_as(self, moves_as: Option<MovesAs>) -> Self {
        Self { moves_as: moves_as.map(MovesAs::for_writing), ..self }
    }

    /// Adds a board, with what came of solving it. Refuses one that [`Svg`](super::Svg) refuses.
    pub fn add(&mut self, name: &str, puzzle: Puzzle, outcome: Outcome) -> Result<()> {
        check_size(puzzle.size())?;
        self.levels.push((name.to_owned(), puzzle, outcome));
        Ok(())
    }

    /// Each board with its name, its par and its short ID.
    pub fn boards(&self) -> String {
        self.draw(false)
    }

    /// Each board with its solution.
    pub fn answers(&self) -> String {
        self.draw(true)
    }

    fn draw(&self, has_answers: bool) -> String {
        let puzzles = || self.levels.iter().map(|(_, puzzle, _)| puzzle);
        let legends = Vec::from_iter(puzzles().map(|puzzle| self.legend(puzzle, has_answers)));
        let shared = legends.first().filter(|first| legends.iter().all(|it| it == *first));
        let card = |((name, puzzle, outcome), legend): (&(String, Puzzle, Outcome), &String)| {
            let mut parts = vec![Part::Heading(format!("{name} · {}", par(outcome)))];
            let solution = outcome.solution().filter(|_| has_answers);
            parts.extend(pictures(puzzle, solution));
            parts.extend(shared.is_none().then(|| Part::SmallPrint(legend.clone())));
            parts.extend(match has_answers {
                true => self.answer(puzzle, outcome).map(Part::Note),
                false => {
                    Some(notations::id(puzzle)).filter(|id| id.len() <= LONGEST_ID).map(Part::Id)
                }
            });
            parts
        };
        let cards = Vec::from_iter(self.levels.iter().zip(&legends).map(card));
        let widest = puzzles().map(|puzzle| width(puzzle).div_ceil(CELL)).max().unwrap_or(0);
        let title = match (&self.title, has_answers) {
            (Some(title), true) => format!("Answers: {title}"),
            (Some(title), false) => title.clone(),
            (None, true) => "Answers".to_owned(),
            (None, false) => "Puzzles".to_owned(),
        };
        let par = if has_answers { "" } else { " Par is the length of the shortest solution." };
        Layout {
            paper: Some(self.paper),
            columns: self.columns.unwrap_or(columns_for(widest)),
            title,
            legend: shared.cloned().unwrap_or_default() + par,
        }
        .draw(&cards)
    }

    /// The rules, and how to read the picture.
    fn legend(&self, puzzle: &Puzzle, has_answers: bool) -> String {
        let how = match (puzzle, has_answers) {
            (Puzzle::Flip(it), false) if it.states() == 2 => "Shaded cells are lit.",
            (Puzzle::Flip(_), false) => "A press adds 1.",
            (Puzzle::Flip(it), true) if it.buttons().is_some() => "",
            (Puzzle::Flip(it), true) if it.states() == 2 => "Press each ringed cell, in any order.",
            (Puzzle::Flip(_), true) => "Press each cell as often as its badge says.",
            (Puzzle::Slide(_), false) => "",
            (Puzzle::Slide(it), true) => instruction(self.moves_as, it),
        };
        let (name, rules) = words::rules(puzzle);
        format!("{name} {rules}. {how}")
    }

    /// What the picture does not show of the answer.
    fn answer(&self, puzzle: &Puzzle, outcome: &Outcome) -> Option<String> {
        match (puzzle, outcome) {
            (Puzzle::Flip(it), Outcome::Solved(Solution::Flip(best))) if best.length() > 0 => {
                it.buttons().map(|_| button_list(it, best.presses(), |_, _| None))
            }
            (Puzzle::Slide(it), Outcome::Solved(Solution::Slide(best))) => {
                let pushes = Push::all(it, best).map(|push| push.written(self.moves_as));
                Some(match best.length() as usize {
                    ..=slide::MOST_LISTED => joined(pushes, " "),
                    _ => "There are too many moves to list.".to_owned(),
                })
            }
            (_, Outcome::Solved(_)) => None,
            (_, Outcome::Unsolvable(why)) => Some(why.reason().to_owned()),
            (_, Outcome::Unknown(why)) => Some(why.message().worded(Message::KEYS)),
        }
    }
}

fn par(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Solved(best) if best.is_optimal() => format!("par\u{a0}{}", best.length()),
        Outcome::Solved(best) => format!("par\u{a0}≤\u{a0}{}", best.length()),
        Outcome::Unsolvable(_) => "unsolvable".to_owned(),
        Outcome::Unknown(_) => "par unknown".to_owned(),
    }
}

fn width(puzzle: &Puzzle) -> usize {
    match puzzle {
        Puzzle::Flip(puzzle) => flip::extent(puzzle)[0],
        Puzzle::Slide(puzzle) => puzzle.size().columns * CELL,
    }
}

/// The board, and what else it takes to solve it on paper.
fn pictures(puzzle: &Puzzle, solution: Option<&Solution>) -> Vec<Part> {
    let picture = |share, draw: &dyn Fn(&mut Image)| {
        Part::Picture(Image::for_print(width(puzzle), draw), share)
    };
    let goal = |draw: &dyn Fn(&mut Image)| [Part::Note("Goal".to_owned()), picture(0.6, draw)];
    let mut parts = Vec::new();
    match puzzle {
        Puzzle::Flip(it) => {
            let presses = match solution {
                Some(Solution::Flip(best)) => on_cells(it, best.presses()),
                _ => None,
            };
            let overlay = presses.as_deref().map(|presses| (presses, INK));
            parts.push(picture(1.0, &|image| flip::board(image, it, overlay)));
            if let Goal::Board(lights) = it.goal() {
                parts.extend(goal(&|image| flip::cells(image, it, lights, None, &[])));
            }
            parts.extend(it.buttons().map(|buttons| Part::SmallPrint(wiring(buttons))));
        }
        Puzzle::Slide(it) => {
            parts.push(picture(1.0, &|image| slide::board(image, it, None, &[])));
            if !it.is_ordinary() || matches!(it.goal(), crate::slide::Goal::Board(_)) {
                parts.extend(goal(&|image| slide::tiles(image, it, &it.goal_tiles(), None, &[])));
            }
        }
    }
    parts
}

fn wiring(buttons: &[Vec<u32>]) -> String {
    let list = |(cells, button): (&Vec<u32>, usize)| {
        format!("{button}:\u{a0}{}", joined(cells.iter().map(|cell| cell + 1), ","))
    };
    let lists = joined(buttons.iter().zip(1..).map(list), "; ");
    format!("The cells, row by row, of {}. {lists}", counted(buttons.len() as u64, "button"))
}
