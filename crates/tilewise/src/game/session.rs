//! The state of one game.

use std::time::Duration;

use super::card::{Card, Detour};
use super::plan::{Distance, Route};
use super::turn::Turn;
use super::{Playback, Score};
use crate::base::{Error, ErrorKind, Result, printable};
use crate::check::{Waste, waste};
use crate::generate::Level;
use crate::puzzle::moves::name_moves;
use crate::puzzle::{Move, Puzzle, Solver};
use crate::run::Effort;
use crate::slide::Direction;

/// A board being played, with its history and the best known way to the goal.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) start: Puzzle,
    pub(super) board: Puzzle,
    pub(super) history: Vec<(Move, Turn)>,
    /// Moves that were taken back, the next to redo last.
    pub(super) undone: Vec<Move>,
    /// The way from the start, which sets par.
    pub(super) opening: Option<Route>,
    /// The way from the board as it stands.
    pub(super) route: Option<Route>,
    /// Shortest ways from there that begin with every best move, once they are known.
    pub(super) shortest: Option<Vec<Route>>,
    /// The moves on show, which come before the route's whatever it says.
    pub(super) cards: Vec<Card>,
    pub(super) detours: Vec<Detour>,
    pub(super) name: Option<String>,
    pub(super) level: Option<Level>,
    pub(super) time: Duration,
    pub(super) hints: u32,
    pub(super) guided: bool,
    /// The board has been won before, so it sets no record.
    pub(super) repeated: bool,
    /// The next move has been shown, so asking again is free.
    pub(super) hinted: bool,
}

impl Game {
    /// Starts on `board`. An unsolvable board can be played, but never gets a plan.
    pub fn new(board: Puzzle) -> Result<Self> {
        super::check_size(board.size())?;
        Ok(Self {
            start: board.clone(),
            board,
            history: Vec::new(),
            undone: Vec::new(),
            opening: None,
            route: None,
            shortest: None,
            cards: Vec::new(),
            detours: Vec::new(),
            name: None,
            level: None,
            time: Duration::ZERO,
            hints: 0,
            guided: false,
            repeated: false,
            hinted: false,
        })
    }

    /// Notes the name of the puzzle, such as its preset's.
    #[must_use]
    pub fn with_name(mut self, name: Option<&str>) -> Self {
        self.name = name.map(printable);
        self
    }

    /// Notes the level that the board was made at. Games of one puzzle and level share their
    /// records; any other board has its own.
    #[must_use]
    pub fn with_level(mut self, level: Option<Level>) -> Self {
        self.level = level;
        self
    }

    /// The name of the puzzle, safe to print.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The level that the board was made at.
    pub fn level(&self) -> Option<Level> {
        self.level
    }

    /// The board that the game began with.
    pub fn start(&self) -> &Puzzle {
        &self.start
    }

    /// The board as it stands.
    pub fn board(&self) -> &Puzzle {
        &self.board
    }

    /// Whether the board is at its goal. Only [`restart`](Self::restart) changes it then.
    pub fn is_won(&self) -> bool {
        self.board.is_solved()
    }

    /// The moves made and not taken back, as the puzzle's metric counts them.
    pub fn moves(&self) -> u64 {
        match &self.start {
            Puzzle::Flip(_) => self.history.len() as u64,
            Puzzle::Slide(start) => start.metric().length(&self.directions()),
        }
    }

    fn directions(&self) -> Vec<Direction> {
        self.history.iter().flat_map(|(_, turn)| turn.directions()).collect()
    }

    /// The time played.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// Adds to the time played, unless the game is won.
    pub fn add_time(&mut self, time: Duration) {
        if !self.is_won() {
            self.time = self.time.saturating_add(time);
        }
    }

    /// Makes a move, or says why not and changes nothing.
    pub fn play(&mut self, step: Move) -> Result<()> {
        self.advance(step)?;
        self.undone.clear();
        Ok(())
    }

    fn advance(&mut self, step: Move) -> Result<()> {
        if self.is_won() {
            return Err(Error::of(ErrorKind::IllegalMove, "the game is over"));
        }
        let turn = Turn::play(&mut self.board, step)?;
        self.follow_forward(turn);
        self.history.push((step, turn));
        self.hinted = false;
        self.count_guidance();
        Ok(())
    }

    /// Takes back the last move, a whole run at once. False if there is none, or the game is won.
    pub fn undo(&mut self) -> bool {
        !self.is_won() && self.retreat()
    }

    pub(super) fn retreat(&mut self) -> bool {
        let Some((step, turn)) = self.history.pop() else { return false };
        turn.inverse(&self.start).apply(&mut self.board);
        self.follow_back(step, turn);
        self.shortest = None;
        self.undone.push(step);
        self.hinted = false;
        if let (true, Some(opening)) = (self.history.is_empty(), &self.opening) {
            self.consider(opening.clone());
        }
        true
    }

    /// Whether [`redo`](Self::redo) has a move to make.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty() && !self.is_won()
    }

    /// Makes the last move taken back again. False if there is none.
    pub fn redo(&mut self) -> bool {
        self.undone.pop().is_some_and(|step| self.advance(step).is_ok())
    }

    /// Takes back every move; [`redo`](Self::redo) can still bring them back. The clock starts
    /// again only after a win.
    pub fn restart(&mut self) {
        if self.is_won() {
            (self.time, self.hints, self.repeated) = (Duration::ZERO, 0, true);
        }
        self.release();
        while self.retreat() {}
    }

    /// The best known length from the start.
    pub fn par(&self) -> Option<Distance> {
        self.opening.as_ref().map(|route| route.distance(&self.start))
    }

    /// Whether there is a plan that is good enough to show. After one slip, taking it back is,
    /// unless par is proved: a search from the board as it stands then soon tells whether the move was
    /// as good as the plan's. After more slips, it is better to wait a moment for that search.
    pub fn is_plan_ready(&self) -> bool {
        let route = if self.is_won() { &self.opening } else { &self.route };
        let allowed = u32::from(self.par().is_none_or(|par| !par.proved));
        let is_settled = !self.cards.is_empty() || self.left().is_some_and(|left| left.proved);
        route.as_ref().is_some_and(|route| route.slips <= allowed || is_settled)
    }

    /// The next move of the plan, once there is one. It counts against the score.
    pub fn hint(&mut self) -> Option<Move> {
        let step = self.upcoming(1).pop()?;
        self.count_hint();
        Some(step)
    }

    pub(super) fn count_hint(&mut self) {
        if !self.is_won() && !std::mem::replace(&mut self.hinted, true) {
            self.hints = self.hints.saturating_add(1);
        }
    }

    fn count_guidance(&mut self) {
        if self.guided {
            self.count_hint();
        }
    }

    /// Whether the guide is on.
    pub fn is_guided(&self) -> bool {
        self.guided
    }

    /// Turns the guide on or off. Each move that it shows counts as a hint.
    pub fn set_guided(&mut self, guided: bool) {
        if std::mem::replace(&mut self.guided, guided) && !guided {
            self.release();
        }
        self.count_guidance();
    }

    /// The next `most` moves of the plan, while the guide is on.
    pub fn guide(&self, most: usize) -> Vec<Move> {
        self.upcoming(if self.guided { most } else { 0 })
    }

    /// The plan, to watch: from here, which counts as a hint, or after a win from the start.
    pub fn playback(&mut self) -> Option<Playback> {
        let playback = if self.is_won() {
            Playback::new(self.start.clone(), self.opening.as_ref()?.moves(&self.start, usize::MAX))
        } else {
            self.route.as_ref()?;
            Playback::new(self.board.clone(), self.upcoming(usize::MAX))
        };
        self.count_hint();
        Some(playback)
    }

    /// The result, once the game is won.
    pub fn score(&self) -> Option<Score> {
        let (par, time, hints, repeated) = (self.par(), self.time, self.hints, self.repeated);
        self.is_won().then(|| Score { moves: self.moves(), par, time, hints, repeated })
    }

    /// Finds where moves were lost. This solves many boards: run it away from the screen, on a
    /// clone or a [`save`](Self::save).
    pub fn review(&self, solver: &Solver, effort: &Effort) -> Vec<Waste> {
        let moves: Vec<_> = match &self.start {
            Puzzle::Slide(start) if !start.has_several_blanks() => {
                name_moves(start, &self.directions()).collect()
            }
            _ => self.history.iter().map(|&(step, _)| step).collect(),
        };
        solver.with_budget(effort, |budget| {
            let par = self.par().filter(|par| par.proved).map(|par| par.length);
            let par = par.or_else(|| solver.distance(&self.start, &budget.portion(0.5)));
            waste::find(solver, &self.start, &moves, par, budget)
        })
    }
}
