//! A way to the goal that stays one, whatever the player does.

use serde::{Deserialize, Serialize};

use super::turn::Turn;
use crate::puzzle::moves::name_moves;
use crate::puzzle::{Move, Puzzle, Solution};
use crate::slide::{Direction, Step};

/// A solution as plain data, so that it can come from another thread, worker or machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub(super) moves: Vec<Move>,
    pub(super) lower_bound: u64,
    /// If every best move was sought: shortest solutions that begin with the others.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) others: Option<Vec<Vec<Move>>>,
}

impl Plan {
    /// Takes a `solution` of `puzzle`.
    pub fn new(puzzle: &Puzzle, solution: &Solution) -> Self {
        Self {
            moves: solution.moves(puzzle).collect(),
            lower_bound: solution.lower_bound(),
            others: None,
        }
    }

    /// It is proved that no solution is shorter than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }
}

/// What is known of the way to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Distance {
    /// The moves that the best known way takes.
    pub length: u64,
    /// Whether that is proved shortest. If not, show it as an upper bound.
    pub proved: bool,
}

/// A plan that has been replayed, and that follows the board from then on.
#[derive(Clone, Debug, Default)]
pub(super) struct Route {
    /// On a flip board, how often each button is still to be pressed.
    presses: Vec<u16>,
    /// On a slide board, the moves left, the next one last.
    slides: Vec<Direction>,
    /// The same, if there are several blanks.
    steps: Vec<Step>,
    pub(super) lower_bound: u64,
    /// The turns at its head that only take back the player's, and that no search has looked at.
    pub(super) slips: u32,
}

impl Route {
    /// The way from the goal of `board`.
    pub(super) fn empty(board: &Puzzle) -> Self {
        let buttons = match board {
            Puzzle::Flip(board) => board.press_size().cells(),
            Puzzle::Slide(_) => 0,
        };
        Self { presses: vec![0; buttons], ..Self::default() }
    }

    /// Nothing, unless `plan` solves `board`.
    pub(super) fn new(board: &Puzzle, plan: &Plan) -> Option<Self> {
        Self::of_moves(board, &plan.moves, plan.lower_bound)
    }

    /// Nothing, unless `moves` solve `board`.
    pub(super) fn of_moves(board: &Puzzle, moves: &[Move], lower_bound: u64) -> Option<Self> {
        let mut end = board.clone();
        let turns = moves.iter().map(|&step| Turn::play(&mut end, step).ok());
        let turns = turns.collect::<Option<Vec<_>>>().filter(|_| end.is_solved())?;
        let mut route = Self::empty(board);
        for turn in turns.iter().rev() {
            route.follow(turn.inverse(board), board);
        }
        route.bounded(lower_bound, board)
    }

    /// Nothing, unless the moves that `letters` name solve `board`.
    pub(super) fn from_letters(board: &Puzzle, letters: &str, lower_bound: u64) -> Option<Self> {
        let Puzzle::Slide(mut end) = board.clone() else { return None };
        let made = |letter| Direction::from_letter(letter).filter(|&way| end.slide(way).is_some());
        let slides = letters.chars().map(made).collect::<Option<Vec<_>>>();
        let mut slides = slides.filter(|_| end.is_solved())?;
        slides.reverse();
        Self { slides, ..Self::default() }.bounded(lower_bound, board)
    }

    fn bounded(self, lower_bound: u64, board: &Puzzle) -> Option<Self> {
        let is_possible = lower_bound <= self.distance(board).length;
        is_possible.then_some(Self { lower_bound, slips: 0, ..self })
    }

    /// On a slide board, the way that each tile goes.
    pub(super) fn letters(&self) -> String {
        self.slides.iter().rev().map(|way| way.letter()).collect()
    }

    /// Whether `button` is still to be pressed.
    pub(super) fn presses(&self, button: usize) -> bool {
        self.presses[button] > 0
    }

    /// Accounts for a turn: it is crossed off if it was planned, and else its undoing is added.
    pub(super) fn follow(&mut self, turn: Turn, board: &Puzzle) {
        let mut is_slip = false;
        if let (Turn::Press(button, times), Puzzle::Flip(board)) = (turn, board) {
            is_slip = self.presses[button] < times;
            self.presses[button] = (self.presses[button] + board.states() - times) % board.states();
        }
        if let Turn::Step(step) = turn {
            // Steps that share no cell can be made in either order.
            let meets = |next: &Step| {
                [next.from, next.to].iter().any(|at| [step.from, step.to].contains(at))
            };
            let planned = self.steps.iter().rposition(meets).filter(|&at| self.steps[at] == step);
            is_slip = planned.map(|at| self.steps.remove(at)).is_none();
            self.steps.extend(is_slip.then(|| step.undone()));
        } else {
            for direction in turn.directions() {
                is_slip = self.slides.pop_if(|next| *next == direction).is_none();
                self.slides.extend(is_slip.then(|| direction.opposite()));
            }
        }
        self.slips = self.slips.saturating_add_signed(if is_slip { 1 } else { -1 });
        self.lower_bound = self.lower_bound.saturating_sub(turn.cost(board));
    }

    /// The shorter way, `kept` if they are level, with the better bound.
    pub(super) fn or_shorter(self, kept: Option<&Self>, length: impl Fn(&Self) -> u64) -> Self {
        let Some(kept) = kept else { return self };
        let (lower_bound, slips) =
            (kept.lower_bound.max(self.lower_bound), kept.slips.min(self.slips));
        let best = if length(kept) <= length(&self) { kept.clone() } else { self };
        Self { lower_bound, slips, ..best }
    }

    pub(super) fn distance(&self, board: &Puzzle) -> Distance {
        let length = match board {
            Puzzle::Flip(_) => self.presses.iter().map(|&times| u64::from(times)).sum(),
            Puzzle::Slide(board) => board.metric().length(&self.slides) + self.steps.len() as u64,
        };
        Distance { length, proved: length == self.lower_bound }
    }

    /// The first `most` moves from `board`, as its metric counts them.
    pub(super) fn moves(&self, board: &Puzzle, most: usize) -> Vec<Move> {
        match board {
            Puzzle::Flip(board) => {
                let presses = self.presses.iter().enumerate().flat_map(|(button, &times)| {
                    let (row, column) = board.press_size().locate(button);
                    std::iter::repeat_n(Move::Press { row, column }, times.into())
                });
                presses.take(most).collect()
            }
            Puzzle::Slide(board) if board.has_several_blanks() => self
                .steps
                .iter()
                .rev()
                .take(most)
                .map(|&step| Move::of_step(board, step, 0))
                .collect(),
            Puzzle::Slide(board) => {
                let longest_run = board.size().rows.max(board.size().columns);
                let next = self.slides.iter().rev().take(most.saturating_mul(longest_run));
                name_moves(board, &next.copied().collect::<Vec<_>>()).take(most).collect()
            }
        }
    }

    pub(super) fn to_plan(&self, board: &Puzzle) -> Plan {
        Plan { moves: self.moves(board, usize::MAX), lower_bound: self.lower_bound, others: None }
    }
}
