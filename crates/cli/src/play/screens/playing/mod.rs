//! A game on the screen: what each key does, and what the solver is asked meanwhile.

mod replay;
mod sliding;
mod view;

use std::time::{Duration, Instant};

use tilewise::check::Waste;
use tilewise::game::{Advice, Game, Patience};
use tilewise::{Move, Puzzle};

use super::Next;
use crate::console::output::FLAGS;
use crate::play::context::Context;
use crate::play::draw::{BoardView, Ink, Lattice, places, words};
use crate::play::input::{Input, Place};
use crate::play::message::Reply;
use crate::play::store::Slot;
use crate::play::worker::Job;
use replay::Replay;

const GUIDE_MOVES: usize = 5;
/// The clock stops after this long without a key, so that an idle game is never woken.
const AWAY: Duration = Duration::from_secs(120);

/// What was asked for last, and holds only until the next key.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Pending {
    #[default]
    Nothing,
    Goal,
    /// A replay, as soon as there is a good plan.
    Replay,
    /// A new game, if the key is pressed again.
    GiveUp,
    /// The way to go for the tile here, which is beside several gaps.
    Way(Place),
}

#[derive(Default)]
struct Jobs {
    par: Option<Job>,
    /// With the board that it searches from.
    route: Option<(Job, Puzzle)>,
    best: Option<Job>,
    review: Option<Job>,
    deal: Option<Job>,
}

pub(in crate::play) struct Playing {
    game: Game,
    slot: Slot,
    is_saved: bool,
    view: BoardView,
    cursor: Place,
    wants_hint: bool,
    /// The best presses give a whole solution away, so they wait for a second request.
    wants_every_press: bool,
    /// The moves on show, from a hint or the guide.
    shown: Vec<Move>,
    /// The best moves besides the first of those.
    as_good: Vec<Move>,
    pending: Pending,
    replay: Option<Replay>,
    jobs: Jobs,
    lost: Option<Vec<Waste>>,
    is_record: bool,
    /// Why no plan will come.
    dead_end: Option<String>,
    message: Option<(Ink, String)>,
    /// Up to when the time has been counted, and when the last key came, while the clock runs.
    clock: Option<(Instant, Instant)>,
}

impl Playing {
    pub(in crate::play) fn new(slot: Slot, game: Game, context: &Context) -> Self {
        let welcome = (game.moves() > 0)
            .then(|| (Ink::Plain, "This is where you left off; r starts again.".to_owned()));
        let par = game
            .par()
            .is_none_or(|par| !par.proved)
            .then(|| context.worker.plan(game.start(), Patience::Usual));
        let cursor = places::start(game.board());
        let mut playing = Self {
            game,
            slot,
            is_saved: false,
            view: BoardView::default(),
            cursor,
            wants_hint: false,
            wants_every_press: false,
            shown: Vec::new(),
            as_good: Vec::new(),
            pending: Pending::Nothing,
            replay: None,
            jobs: Jobs { par, ..Jobs::default() },
            lost: None,
            is_record: false,
            dead_end: None,
            message: welcome,
            clock: None,
        };
        playing.advise(context);
        playing
    }

    pub(in crate::play) fn game(&self) -> &Game {
        &self.game
    }

    /// Counts the time and saves, and says when the screen next changes by itself.
    pub(in crate::play) fn settle(&mut self, context: &mut Context) -> Option<Duration> {
        self.count_time();
        if !std::mem::replace(&mut self.is_saved, true) && !self.game.is_won() {
            context.store.save(&self.slot, &self.game);
        }
        let second = self.clock.map(|_| {
            Duration::from_secs(1) - Duration::from_nanos(self.game.time().subsec_nanos().into())
        });
        let replay = self.replay.as_mut().and_then(|replay| replay.run(&mut self.view));
        [second, replay, self.view.alarm()].into_iter().flatten().min()
    }

    /// Saves, unless nothing would be missed: the game is over, or is a random board not begun.
    pub(in crate::play) fn leave(&mut self, context: &mut Context) {
        self.count_time();
        if self.game.is_won() || (self.game.level().is_some() && self.game.moves() == 0) {
            context.store.forget(&self.slot);
        } else {
            context.store.save(&self.slot, &self.game);
        }
    }

    fn count_time(&mut self) {
        if let Some((counted, last_key)) = self.clock {
            let now = Instant::now();
            self.game.add_time(now.min(last_key + AWAY) - counted);
            self.clock = (now < last_key + AWAY).then_some((now, last_key));
        }
    }

    pub(in crate::play) fn act(&mut self, input: Input, context: &mut Context) -> Option<Next> {
        let now = Instant::now();
        self.count_time();
        self.message = None;
        let pending = std::mem::take(&mut self.pending);
        let next = match &mut self.replay {
            Some(replay) => {
                if !replay.act(input, &mut self.view) {
                    self.replay = None;
                }
                None
            }
            // The board is hidden, so this key only brings it back.
            None if pending == Pending::Goal => None,
            None => self.command(input, pending, context),
        };
        // Taking every move back gives no time to think for free.
        let has_begun = self.game.moves() > 0 || !self.game.time().is_zero();
        let is_running = has_begun && !self.game.is_won() && self.replay.is_none();
        let counted = self.clock.map_or(now, |(counted, _)| counted);
        self.clock = is_running.then(|| (counted, Instant::now()));
        next
    }

    fn command(&mut self, input: Input, pending: Pending, context: &mut Context) -> Option<Next> {
        let is_flip = matches!(self.game.board(), Puzzle::Flip(_));
        match input {
            Input::Arrow(way) if is_flip => {
                self.cursor = Lattice::new(self.game.board()).step(self.cursor, way)
            }
            Input::Arrow(way) if let Pending::Way(held) = pending => {
                let step = self.move_of(held, |board, step| step.direction(board) == Some(way));
                self.play(step, context);
            }
            Input::Arrow(way) => self.slide(way, context),
            Input::Cell(place) if is_flip => {
                self.cursor = place;
                self.play(places::press_at(self.game.board(), place), context);
            }
            Input::Cell(gap)
                if let Pending::Way(held) = pending
                    && let step @ Some(_) = self
                        .move_of(held, |board, step| places::target(board, step) == Some(gap)) =>
            {
                self.play(step, context)
            }
            Input::Cell(place) => self.tap(place, context),
            Input::Escape if matches!(pending, Pending::Way(_)) => {}
            Input::Tab => self.choose_next_gap(),
            Input::Enter | Input::Char(' ') if is_flip => {
                self.play(places::press_at(self.game.board(), self.cursor), context)
            }
            Input::Enter | Input::Char(' ') => self.play(self.shown.first().copied(), context),
            Input::Char('u') | Input::Backspace => self.change(Game::undo, context),
            Input::Char('y') => self.change(Game::redo, context),
            Input::Char('r') => self.restart(context),
            Input::Char('n') => self.deal(pending == Pending::GiveUp, context),
            Input::Char(key @ ('i' | 'g' | 's')) => {
                match key {
                    'i' => {
                        (self.wants_every_press, self.wants_hint) = (!self.shown.is_empty(), true)
                    }
                    'g' => self.game.set_guided(!self.game.is_guided()),
                    _ => self.pending = Pending::Replay,
                }
                self.is_saved = false;
                self.advise(context);
            }
            Input::Char('o') => self.pending = Pending::Goal,
            Input::Char('a') => {
                let gap = !context.profile.arrows_move_gap();
                context.update_profile(|profile| profile.set_arrows_move_gap(gap));
                self.message = Some((
                    Ink::Plain,
                    format!("The arrows now move the {}.", if gap { "gap" } else { "tiles" }),
                ));
            }
            Input::Char('e') => {
                self.leave(context);
                return Next::edit(self.game.board().clone(), self.game.name()).ok();
            }
            Input::Escape | Input::Char('m') => {
                self.leave(context);
                return Some(Next::Menu);
            }
            _ => {}
        }
        None
    }

    fn play(&mut self, step: Option<Move>, context: &mut Context) {
        let Some(step) = step.filter(|_| !self.game.is_won()) else { return };
        let mut refusal = None;
        self.change(|game| game.play(step).map_err(|error| refusal = Some(error)).is_ok(), context);
        self.message = refusal.map(|error| (Ink::Bad, words::sentence(error.cause())));
    }

    fn restart(&mut self, context: &mut Context) {
        (self.lost, self.jobs.review) = (None, None);
        let restart = |game: &mut Game| {
            game.restart();
            true
        };
        self.change(restart, context);
        self.view = BoardView::default();
    }

    /// Does all that follows from a change of the board, if `action` makes one.
    fn change(&mut self, action: impl FnOnce(&mut Game) -> bool, context: &mut Context) {
        let gaps = places::gaps(self.game.board());
        if !action(&mut self.game) {
            return;
        }
        self.view.glide(&gaps, self.game.board());
        self.follow_gap(&gaps);
        (self.is_saved, self.wants_hint, self.jobs.route, self.jobs.deal) =
            (false, false, None, None);
        (self.wants_every_press, self.jobs.best) = (false, None);
        if self.game.is_won() {
            context.update_profile(|profile| self.is_record = profile.record(&self.game));
            context.store.forget(&self.slot);
            self.jobs.review = Some(context.worker.review(&self.game));
        }
        self.advise(context);
    }

    fn deal(&mut self, is_sure: bool, context: &Context) {
        if is_sure || self.game.is_won() || self.game.moves() == 0 {
            self.jobs.deal =
                Some(context.worker.deal(self.game.start(), self.game.level().unwrap_or_default()));
            self.message = Some((Ink::Faint, "Making a board…".to_owned()));
        } else {
            self.pending = Pending::GiveUp;
            self.message = Some((Ink::Accent, "Press n again to give this game up.".to_owned()));
        }
    }

    /// Shows the help that was asked for, once the plan is ready, and seeks a shorter one.
    fn advise(&mut self, context: &Context) {
        let before = self.shown.first().copied();
        let most = if self.game.is_guided() { GUIDE_MOVES } else { usize::from(self.wants_hint) };
        self.shown = if most > 0 { self.game.show(most) } else { Vec::new() };
        self.show_best_moves(context);
        // The search for par serves the start.
        let horizon = self.wants_help().then(|| self.game.horizon()).flatten();
        let horizon = horizon.filter(|board| self.game.moves() > 0 || board != self.game.start());
        if horizon.as_ref() != self.jobs.route.as_ref().map(|(_, board)| board) {
            self.jobs.route =
                horizon.map(|board| (context.worker.plan(&board, Patience::Guide), board));
        }
        let next = self.shown.first().filter(|&&next| Some(next) != before || !self.is_saved);
        let board = self.game.board();
        let aim = if places::has_several_gaps(board) { places::target } else { places::place_of };
        self.cursor = next.and_then(|&next| aim(board, next)).unwrap_or(self.cursor);
        if self.pending == Pending::Replay
            && self.game.is_plan_ready()
            && let Some(playback) = self.game.playback()
        {
            self.count_time();
            (self.replay, self.pending, self.clock) =
                (Some(Replay::new(playback)), Pending::Nothing, None);
        }
    }

    /// Beside a move that is proved best, shows those that are as good, once they are known.
    fn show_best_moves(&mut self, context: &Context) {
        self.as_good.clear();
        if let Some(next) = self.shown.first()
            && self.game.left().is_some_and(|left| left.proved)
        {
            self.jobs.best.get_or_insert_with(|| context.worker.plan_all(self.game.board()));
            if self.wants_every_press || matches!(self.game.board(), Puzzle::Slide(_)) {
                self.as_good = self.game.best_moves().unwrap_or_default();
                self.as_good.retain(|step| step != next);
            }
        }
    }

    fn wants_help(&self) -> bool {
        self.wants_hint || self.game.is_guided() || self.pending == Pending::Replay
    }

    pub(in crate::play) fn hear(
        &mut self,
        job: u64,
        reply: Reply,
        context: &Context,
    ) -> Option<Next> {
        let Jobs { par, route, best, review, deal } = &self.jobs;
        let route = route.as_ref().map(|(job, _)| job);
        [par, best, review, deal].into_iter().flatten().chain(route).find(|ours| ours.id == job)?;
        match reply {
            Reply::Advice(board, Advice::Plan(plan, _)) => {
                self.game.offer(&board, &plan);
                self.advise(context);
                (self.is_saved, self.dead_end) = (false, None);
            }
            Reply::BestMoves(board, plan) => {
                self.game.offer(&board, &plan);
                self.advise(context);
            }
            Reply::Advice(_, Advice::Unsolvable(why)) => {
                self.dead_end = Some(format!("This board is unsolvable. {}", words::advice(&why)))
            }
            Reply::Advice(_, Advice::Unknown(why)) => {
                self.dead_end = Some(format!("No plan: {}.", why.message().worded(FLAGS)))
            }
            Reply::Failure(why) => self.message = Some((Ink::Bad, words::sentence(&why))),
            Reply::Review(lost) => self.lost = Some(lost),
            Reply::Board(board) => {
                let level = self.game.level().unwrap_or_default();
                let game =
                    Game::new(board).ok()?.with_name(self.game.name()).with_level(Some(level));
                context.store.forget(&self.slot);
                return Some(Next::play(game));
            }
        }
        None
    }
}
