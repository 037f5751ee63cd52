//! The moves that a player has been shown, which stay as they are while the plan improves.
//!
//! Someone who copies moves into another game may have made all that are on show. So a new plan is
//! judged by its length from the *horizon*, the board after them, and searches start there.

use super::Game;
use super::card::{Card, Detour};
use super::plan::{Distance, Plan, Route};
use super::turn::Turn;
use crate::puzzle::{Move, Puzzle};

/// How many slips in a row can be undone with the very moves that were on show.
const MOST_DETOURS: usize = 16;

impl Game {
    /// The next `most` moves, to put before the player. No [offer](Self::offer) changes them from
    /// then on. They count against the score.
    ///
    /// After a slip there are none until a search has looked at the board as it stands.
    #[doc(hidden)]
    pub fn show(&mut self, most: usize) -> Vec<Move> {
        let is_settled = self.route.as_ref().is_some_and(|route| route.slips == 0);
        if is_settled || !self.cards.is_empty() || self.left().is_some_and(|left| left.proved) {
            let steps = self.upcoming(most);
            self.hold(steps.get(self.cards.len()..).unwrap_or_default());
        }
        if !self.cards.is_empty() {
            self.count_hint();
        }
        self.shown().take(most).collect()
    }

    /// The moves that have been [shown](Self::show) and are still to be made.
    #[doc(hidden)]
    pub fn shown(&self) -> impl ExactSizeIterator<Item = Move> {
        self.cards.iter().map(|card| card.step)
    }

    /// The board from which to seek a shorter way, unless there can be none.
    #[doc(hidden)]
    pub fn horizon(&self) -> Option<Puzzle> {
        let is_proved = |route: &Route| self.beyond(route).distance(&self.start).proved;
        let board = self.after_cards();
        (!board.is_solved() && !self.route.as_ref().is_some_and(is_proved)).then_some(board)
    }

    /// Takes a plan for `asked`: the start, the board as it stands, or any board between. The plan
    /// in use is kept unless this one is shorter, so hints never go round in circles.
    ///
    /// False if the plan is for another board, or does not solve it. Its lower bound is trusted.
    pub fn offer(&mut self, asked: &Puzzle, plan: &Plan) -> bool {
        let fits = Route::new(asked, plan).is_some_and(|route| self.offer_route(asked, route));
        if fits {
            self.keep_shortest(asked, plan);
        }
        fits
    }

    pub(super) fn offer_route(&mut self, asked: &Puzzle, mut route: Route) -> bool {
        let Some(place) = self.place_of(asked) else { return false };
        if *asked == self.start {
            let length = |route: &Route| route.distance(&self.start).length;
            self.opening = Some(route.clone().or_shorter(self.opening.as_ref(), length));
        }
        for &(_, turn) in self.history.iter().skip(place) {
            route.follow(turn, &self.start);
        }
        let ahead = &mut self.cards[..place.saturating_sub(self.history.len())];
        if let Some(card) = ahead.last_mut() {
            card.lower_bound = card.lower_bound.max(route.lower_bound);
        }
        for card in ahead.iter().rev() {
            route.follow(card.turn.inverse(&self.start), &self.start);
        }
        self.consider(route);
        true
    }

    /// How many turns from the start, made or on show, lead to `board`.
    fn place_of(&self, board: &Puzzle) -> Option<usize> {
        if *board == self.board {
            return Some(self.history.len());
        } else if *board == self.start {
            return Some(0);
        }
        let made = self.history.iter().map(|&(_, turn)| turn);
        let turns: Vec<_> = made.chain(self.cards.iter().map(|card| card.turn)).collect();
        let mut earlier = self.after_cards();
        (1..=turns.len()).rev().find(|&place| {
            let is_here = earlier == *board;
            turns[place - 1].inverse(&self.start).apply(&mut earlier);
            is_here
        })
    }

    /// Takes a way from the board as it stands, if it is the shorter from the horizon.
    pub(super) fn consider(&mut self, route: Route) {
        let length = |route: &Route| self.beyond(route).distance(&self.start).length;
        self.route = Some(route.or_shorter(self.route.as_ref(), length));
    }

    /// What `route` becomes once the moves on show are made.
    fn beyond(&self, route: &Route) -> Route {
        let mut rest = route.clone();
        for card in &self.cards {
            rest.follow(card.turn, &self.start);
            rest.lower_bound = rest.lower_bound.max(card.lower_bound);
        }
        rest
    }

    fn after_cards(&self) -> Puzzle {
        let mut board = self.board.clone();
        self.cards.iter().for_each(|card| card.turn.apply(&mut board));
        board
    }

    /// The best known length from the board as it stands.
    pub fn left(&self) -> Option<Distance> {
        if self.is_won() {
            return Some(Distance { length: 0, proved: true });
        }
        let route = self.route.as_ref()?;
        let shown: u64 = self.cards.iter().map(|card| card.turn.cost(&self.start)).sum();
        let length = shown + self.beyond(route).distance(&self.start).length;
        // Going back loses the route's bound, but what was proved of the start still holds.
        let of_start = self.opening.as_ref().map_or(0, |opening| opening.lower_bound);
        let bound = route.lower_bound.max(of_start.saturating_sub(self.moves())).max(1);
        Some(Distance { length, proved: length == bound })
    }

    /// The first `most` moves from the board as it stands.
    pub(super) fn upcoming(&self, most: usize) -> Vec<Move> {
        let mut steps: Vec<_> = self.shown().take(most).collect();
        if let Some(route) = self.route.as_ref().filter(|_| !self.is_won()) {
            steps.extend(self.beyond(route).moves(&self.after_cards(), most - steps.len()));
        }
        steps
    }

    /// Adds to the moves on show, as far as the goal. False if one is illegal.
    pub(super) fn hold(&mut self, steps: &[Move]) -> bool {
        let mut board = self.after_cards();
        for &step in steps {
            if board.is_solved() {
                break;
            }
            let Ok(turn) = Turn::play(&mut board, step) else { return false };
            self.cards.push(Card { step, turn, lower_bound: 0 });
        }
        true
    }

    /// Accounts for the player's turn, before it joins the history.
    pub(super) fn follow_forward(&mut self, turn: Turn) {
        let crossed_off = self.cross_off(turn);
        if crossed_off.is_none() && !self.cards.is_empty() {
            self.detours.drain(..self.detours.len().saturating_sub(MOST_DETOURS - 1));
            let (cards, route) = (std::mem::take(&mut self.cards), self.route.clone());
            self.detours.push(Detour { after: self.history.len(), cards, route });
        }
        self.take_any_best(turn);
        if let Some(route) = &mut self.route {
            route.follow(turn, &self.start);
            if let Some(bound) = crossed_off {
                (route.lower_bound, route.slips) = (route.lower_bound.max(bound), 0);
            }
        }
        if self.is_won() {
            self.cards.clear();
        }
    }

    /// Unless `turn` is a slip, drops the cards that it makes, and returns a bound on what is left.
    fn cross_off(&mut self, turn: Turn) -> Option<u64> {
        let count = match (turn, self.cards.first()?.turn) {
            (Turn::Press(..) | Turn::Step(_), next) if turn == next => 1,
            (Turn::Step(_), _) => return None,
            // Presses can come in any order, but each card's bound was for the order shown.
            (Turn::Press(button, _), _) => {
                if let Some(place) = self.cards.iter().position(|card| card.turn == turn) {
                    self.cards.remove(place);
                } else if !self.beyond(self.route.as_ref()?).presses(button) {
                    return None;
                }
                self.cards.iter_mut().for_each(|card| card.lower_bound = 0);
                return Some(0);
            }
            // One push can make several moves.
            (Turn::Run(_, tiles), _) => (1..=tiles.min(self.cards.len())).find(|&count| {
                let shown = self.cards[..count].iter().flat_map(|card| card.turn.directions());
                shown.eq(turn.directions())
            })?,
        };
        self.cards.drain(..count).next_back().map(|card| card.lower_bound)
    }

    /// Accounts for a turn that has left the history. The guide shows again what it showed before.
    pub(super) fn follow_back(&mut self, step: Move, turn: Turn) {
        if let Some(route) = &mut self.route {
            route.follow(turn.inverse(&self.start), &self.start);
        }
        if let Some(detour) = self.detours.pop_if(|detour| detour.after == self.history.len()) {
            self.cards = detour.cards;
            if let Some(newer) = std::mem::replace(&mut self.route, detour.route) {
                self.consider(newer);
            }
        } else if self.guided && !self.cards.is_empty() {
            self.cards.insert(0, Card { step, turn, lower_bound: 0 });
        } else {
            self.cards.clear();
        }
    }

    /// Forgets what was on show, as the player has put it away.
    pub(super) fn release(&mut self) {
        self.cards.clear();
        self.detours.clear();
    }

    /// Like [`undo`](Self::undo), but also from the goal: for following a solution, with no score.
    #[doc(hidden)]
    pub fn step_back(&mut self) -> bool {
        let last = self.history.last().filter(|_| self.is_won()).map(|&(step, _)| step);
        if last.is_some() {
            self.route = Some(Route::empty(&self.start));
        }
        self.retreat() && (!self.cards.is_empty() || self.hold(last.as_slice()))
    }
}
