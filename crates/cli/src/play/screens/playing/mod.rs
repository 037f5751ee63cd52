//! A game on the screen: what each key does, and what the solver is asked meanwhile.

mod replay;
mod view;

use std::time::{Duration, Instant};

use tilewise::check::Waste;
use tilewise::game::Game;
use tilewise::slide::Direction;
use tilewise::{Move, Puzzle};

use super::{Editing, Menu};
use crate::play::app::{Context, Screen};
use crate::play::draw::{BoardView, Ink, field, words};
use crate::play::input::{Input, Place, step};
use crate::play::store::Slot;
use crate::play::thinker::{Finding, Job};
use replay::Replay;

const GUIDE_MOVES: usize = 5;
const MOST_SEARCHED_SAVES: usize = 50;
/// The clock stops after this long without a key, so that an idle game is never woken.
const AWAY: Duration = Duration::from_secs(120);

/// What was asked for last, and holds only until the next key.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Request {
    #[default]
    Nothing,
    Goal,
    /// A replay, as soon as there is a good plan.
    Replay,
    /// A new game, if the key is pressed again.
    GiveUp,
}

#[derive(Default)]
struct Jobs {
    par: Option<Job>,
    route: Option<Job>,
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
    /// The moves on show, from a hint or the guide.
    shown: Vec<Move>,
    request: Request,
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
    pub(in crate::play) fn open(game: Game, context: &mut Context) -> Screen {
        Self::resume(game, Slot::fresh(), context)
    }

    /// Goes on with a saved game of the same board, if there is one.
    pub(in crate::play) fn open_or_resume(game: Game, context: &mut Context) -> Screen {
        let mut saved = context.store.games(MOST_SEARCHED_SAVES).into_iter();
        let same = saved.find(|(_, saved)| saved.start() == game.start());
        match same.and_then(|(slot, _)| context.store.claim(&slot)) {
            Some((slot, saved)) => Self::resume(saved, slot, context),
            None => Self::open(game, context),
        }
    }

    pub(in crate::play) fn resume(game: Game, slot: Slot, context: &mut Context) -> Screen {
        let welcome = (game.moves() > 0)
            .then(|| (Ink::Plain, "This is where you left off; r starts again.".to_owned()));
        let par =
            game.par().is_none_or(|par| !par.proved).then(|| context.thinker.plan(game.start()));
        let size = game.board().size();
        let first_button = field::place_of(game.board(), Move::Press { row: 0, column: 0 });
        let cursor =
            first_button.filter(|&(row, _)| row > 0).unwrap_or((size.rows / 2, size.columns / 2));
        let mut playing = Self {
            game,
            slot,
            is_saved: false,
            view: BoardView::default(),
            cursor,
            wants_hint: false,
            shown: Vec::new(),
            request: Request::Nothing,
            replay: None,
            jobs: Jobs { par, ..Jobs::default() },
            lost: None,
            is_record: false,
            dead_end: None,
            message: welcome,
            clock: None,
        };
        playing.advise(context);
        Screen::Playing(Box::new(playing))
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

    pub(in crate::play) fn act(&mut self, input: Input, context: &mut Context) -> Option<Screen> {
        self.count_time();
        self.message = None;
        let request = std::mem::take(&mut self.request);
        let next = match &mut self.replay {
            Some(replay) => {
                if !replay.act(input, &mut self.view) {
                    self.replay = None;
                }
                None
            }
            // The board is hidden, so this key only brings it back.
            None if request == Request::Goal => None,
            None => self.command(input, request, context),
        };
        let is_running = self.game.moves() > 0 && !self.game.is_won() && self.replay.is_none();
        self.clock = is_running.then(|| (Instant::now(), Instant::now()));
        next
    }

    fn command(&mut self, input: Input, request: Request, context: &mut Context) -> Option<Screen> {
        let is_flip = matches!(self.game.board(), Puzzle::Flip(_));
        match input {
            Input::Arrow(way) if is_flip => {
                self.cursor = step(self.cursor, way, field::grid_size(self.game.board()))
            }
            Input::Arrow(way) => self.slide(
                if context.profile.arrows_move_gap() { way.opposite() } else { way },
                context,
            ),
            Input::Cell(place) => {
                self.cursor = place;
                self.play(field::move_at(self.game.board(), place), context);
            }
            Input::Enter | Input::Char(' ') if is_flip => {
                self.play(field::move_at(self.game.board(), self.cursor), context)
            }
            Input::Enter | Input::Char(' ') => self.play(self.shown.first().copied(), context),
            Input::Char('u') | Input::Backspace => self.change(Game::undo, context),
            Input::Char('y') => self.change(Game::redo, context),
            Input::Char('r') => self.restart(context),
            Input::Char('n') => self.deal(request == Request::GiveUp, context),
            Input::Char(key @ ('i' | 'g' | 's')) => self.ask(key, context),
            Input::Char('o') => self.request = Request::Goal,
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
                return Editing::open(
                    self.game.board().clone(),
                    self.game.name().map(str::to_owned),
                    context,
                )
                .ok();
            }
            Input::Escape | Input::Char('m') => {
                self.leave(context);
                return Some(Screen::Menu(Menu::new(context)));
            }
            _ => {}
        }
        None
    }

    fn slide(&mut self, way: Direction, context: &mut Context) {
        if let Puzzle::Slide(board) = self.game.board() {
            let tile = board.tiles_moved(&[way]).next();
            self.play(tile.map(Move::Tile), context);
        }
    }

    fn play(&mut self, step: Option<Move>, context: &mut Context) {
        let Some(step) = step.filter(|_| !self.game.is_won()) else { return };
        let mut refusal = None;
        self.change(|game| game.play(step).map_err(|error| refusal = Some(error)).is_ok(), context);
        self.message =
            refusal.map(|error| (Ink::Bad, format!("{}.", words::capitalised(error.cause()))));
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
        let blank = field::blank(self.game.board());
        if !action(&mut self.game) {
            return;
        }
        self.view.glide(blank, self.game.board());
        (self.is_saved, self.wants_hint, self.jobs.route, self.jobs.deal) =
            (false, false, None, None);
        if self.game.is_won() {
            context.update_profile(|profile| self.is_record = profile.record(&self.game));
            context.store.forget(&self.slot);
            self.jobs.review = Some(context.thinker.review(&self.game));
        }
        self.advise(context);
    }

    fn deal(&mut self, is_sure: bool, context: &Context) {
        if is_sure || self.game.is_won() || self.game.moves() == 0 {
            self.jobs.deal = Some(
                context.thinker.deal(self.game.start(), self.game.level().unwrap_or_default()),
            );
            self.message = Some((Ink::Faint, "Making a board…".to_owned()));
        } else {
            self.request = Request::GiveUp;
            self.message = Some((Ink::Accent, "Press n again to give this game up.".to_owned()));
        }
    }

    fn ask(&mut self, key: char, context: &Context) {
        match key {
            'i' => self.wants_hint = true,
            'g' => self.game.set_guided(!self.game.is_guided()),
            _ => self.request = Request::Replay,
        }
        self.is_saved = false;
        self.advise(context);
        if self.game.left().is_some_and(|left| left.proved) || self.jobs.route.is_none() {
            self.begin_replay();
        }
    }

    /// Shows the help that was asked for, from the plan in hand, and seeks a shorter one.
    fn advise(&mut self, context: &Context) {
        let wants_help =
            self.wants_hint || self.game.is_guided() || self.request == Request::Replay;
        let is_open = self.game.left().is_none_or(|left| !left.proved)
            && self.game.board() != self.game.start();
        if wants_help && is_open && self.jobs.route.is_none() {
            self.jobs.route = Some(context.thinker.plan(self.game.board()));
        }
        let before = self.shown.first().copied();
        self.shown = self.game.guide(GUIDE_MOVES);
        if self.wants_hint && self.shown.is_empty() {
            self.shown.extend(self.game.hint());
        }
        let next = self.shown.first().filter(|&&next| Some(next) != before || !self.is_saved);
        self.cursor =
            next.and_then(|&next| field::place_of(self.game.board(), next)).unwrap_or(self.cursor);
    }

    fn begin_replay(&mut self) {
        if self.request == Request::Replay
            && let Some(playback) = self.game.playback()
        {
            self.count_time();
            (self.replay, self.request, self.clock) =
                (Some(Replay::new(playback)), Request::Nothing, None);
        }
    }

    pub(in crate::play) fn hear(
        &mut self,
        job: u64,
        finding: Finding,
        context: &mut Context,
    ) -> Option<Screen> {
        let Jobs { par, route, review, deal } = &self.jobs;
        let is_deal = Job::is(deal.as_ref(), job);
        if !is_deal && ![par, route, review].into_iter().any(|ours| Job::is(ours.as_ref(), job)) {
            return None;
        }
        match finding {
            Finding::Plan(board, plan) => {
                self.game.offer(&board, &plan);
                self.advise(context);
                self.begin_replay();
                (self.is_saved, self.dead_end) = (false, None);
            }
            Finding::Unsolvable(why) => {
                self.dead_end = Some(format!("This board is unsolvable. {}", why.reason()))
            }
            Finding::Failure(why) if is_deal => {
                self.message = Some((Ink::Bad, format!("No new board: {why}.")))
            }
            Finding::Failure(why) => self.dead_end = Some(format!("No plan: {why}.")),
            Finding::Review(lost) => self.lost = Some(lost),
            Finding::Board(board) => {
                let level = self.game.level().unwrap_or_default();
                let game =
                    Game::new(board).ok()?.with_name(self.game.name()).with_level(Some(level));
                context.store.forget(&self.slot);
                return Some(Self::open(game, context));
            }
        }
        None
    }
}
