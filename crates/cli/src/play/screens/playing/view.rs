//! How a game looks: the board, the figures beside it, the guide, and the result.

use ratatui::layout::Rect;
use tilewise::check::Waste;
use tilewise::draw::counted;
use tilewise::game::{Profile, Score};
use tilewise::slide::Direction;
use tilewise::{Move, Puzzle, notation};

use super::replay::Replay;
use super::{GUIDE_MOVES, Pending, Playing};
use crate::play::draw::field::Field;
use crate::play::draw::{Ink, Key, Page, below, goal, places, words};
use crate::play::input::Input;

/// More moves than this are only marked on the board.
const MOST_NAMED: usize = 2;

impl Playing {
    pub(in crate::play) fn draw(&mut self, page: &mut Page, profile: &Profile) {
        let name = words::title(self.game.name(), self.game.board());
        let details = format!("  {}", words::details(&self.game));
        let (ink, message) = self.message();
        let room = page.frame(
            &[(Ink::Strong, &name), (Ink::Faint, &details)],
            (ink, &message),
            &self.keys(),
        );
        let id = notation::id(self.game.start());
        if 20 + name.len() + details.len() + id.len() <= room.width.into() {
            page.right(page.area(), &[(Ink::Faint, "ID "), (Ink::Plain, &id), (Ink::Plain, " ")]);
        }
        let field = self.field();
        let panel = self.view.draw_with_panel(page, room, &field);
        if panel.height > 1 {
            self.draw_panel(page, panel, profile);
        } else if self.game.is_won() && self.replay.is_none() {
            let card = page.card(24, 19);
            self.draw_panel(page, card, profile);
        } else {
            let figures = self.figures();
            let parts = figures.iter().flat_map(|(name, value)| {
                [(Ink::Faint, *name), (Ink::Faint, " "), (Ink::Strong, value), (Ink::Faint, "  ")]
            });
            page.centred(panel, &parts.collect::<Vec<_>>());
        }
    }

    fn field(&self) -> Field {
        let (board, name) = (self.game.board(), self.game.name());
        if let Some(Replay { playback, .. }) = &self.replay {
            let next = &playback.upcoming()[..playback.upcoming().len().min(1)];
            return Field::new(playback.board(), name).with_moves(playback.board(), next);
        }
        if self.pending == Pending::Goal {
            return Field::goal(board, name);
        }
        let field = Field::new(board, name)
            .with_moves(board, &self.shown)
            .with_other_moves(board, &self.as_good);
        match board {
            Puzzle::Flip(_) if !self.game.is_won() => {
                field.with_cursor(self.cursor).with_reach(board)
            }
            _ if let Pending::Way(held) = self.pending => field.with_mark(Some(held)),
            _ if places::has_several_gaps(board) && !self.game.is_won() => {
                field.with_cursor(self.cursor)
            }
            _ => field,
        }
    }

    fn keys(&self) -> Vec<Key> {
        let key = Key::letter;
        let gap =
            places::has_several_gaps(self.game.board()).then_some(Key("Tab", "gap", Input::Tab));
        match &self.replay {
            Some(replay) => vec![
                Key("Space", if replay.is_paused() { "play" } else { "pause" }, Input::Enter),
                Key("←", "back", Input::Arrow(Direction::Left)),
                Key("→", "step", Input::Arrow(Direction::Right)),
                Key("↑", "faster", Input::Arrow(Direction::Up)),
                Key("↓", "slower", Input::Arrow(Direction::Down)),
                Key("Esc", "close", Input::Escape),
            ],
            None if self.game.is_won() => {
                vec![
                    key("n", "new"),
                    key("s", "solution"),
                    key("r", "again"),
                    key("t", "times"),
                    key("m", "menu"),
                ]
            }
            None => Vec::from_iter(gap.into_iter().chain([
                key("i", "hint"),
                key("g", "guide"),
                key("u", "undo"),
                key("s", "solution"),
                key("n", "new"),
                key("m", "menu"),
                key("r", "restart"),
                key("y", "redo"),
                key("e", "edit"),
            ])),
        }
    }

    fn message(&self) -> (Ink, String) {
        if let Some(message) = &self.message {
            message.clone()
        } else if let Some(Replay { playback, .. }) = &self.replay {
            let all = playback.position() + playback.upcoming().len();
            (Ink::Plain, format!("Solution: move {} of {all}.", playback.position()))
        } else if self.pending == Pending::Goal {
            (Ink::Accent, "This is the goal. Press any key.".to_owned())
        } else if self.game.is_won() {
            (Ink::Good, format!("Solved in {}!", counted(self.game.moves(), "move")))
        } else if let Some(why) = &self.dead_end {
            (Ink::Bad, why.clone())
        } else if let (Some(&next), Some(left)) = (self.shown.first(), self.game.left()) {
            let doubt = if left.proved { "" } else { "at most " };
            let next = describe(self.game.board(), next);
            let left = counted(left.length, "move");
            (Ink::Good, format!("Next: {next} · {doubt}{left} left{}", self.other_moves()))
        } else if self.wants_help() {
            (Ink::Faint, "Thinking…".to_owned())
        } else {
            let board = self.game.board();
            let task = words::task(board, self.game.name());
            let reach = places::is_graph(board).then(|| words::reach(board, self.cursor));
            (Ink::Faint, reach.map_or(task.to_owned(), |reach| format!("{task} {reach}")))
        }
    }

    fn other_moves(&self) -> String {
        let named = |&step| describe(self.game.board(), step);
        match (self.as_good.len(), self.game.board()) {
            (0, _) => String::new(),
            (..=MOST_NAMED, Puzzle::Slide(_)) => {
                format!(" · as good: {}", Vec::from_iter(self.as_good.iter().map(named)).join(", "))
            }
            (many, _) => format!(" · as good: {many} marked"),
        }
    }

    fn figures(&self) -> [(&'static str, String); 3] {
        let par = if self.dead_end.is_some() && self.game.par().is_none() {
            "none".to_owned()
        } else {
            words::bound(self.game.par())
        };
        let time = match self.game.is_won() {
            true => words::stopwatch(self.game.time().as_millis() as u64),
            false => words::clock(self.game.time()),
        };
        [("Moves", self.game.moves().to_string()), ("Par", par), ("Time", time)]
    }

    fn draw_panel(&self, page: &mut Page, area: Rect, profile: &Profile) {
        let figures = self.figures();
        let rest = figures
            .iter()
            .fold(area, |rest, (name, value)| page.fact(rest, name, Ink::Strong, value));
        if let Some(Replay { playback, .. }) = &self.replay {
            let rest = page.heading(rest, Ink::Good, "Solution");
            let done = usize::from(area.width) * playback.position()
                / (playback.position() + playback.upcoming().len()).max(1);
            let rest = page.line(
                rest,
                &[
                    (Ink::Good, &"━".repeat(done)),
                    (Ink::Faint, &"┈".repeat(usize::from(area.width) - done)),
                ],
            );
            draw_moves(page, rest, playback.board(), playback.upcoming());
        } else if let Some(score) = self.game.score() {
            let rest = self.draw_speed(page, rest, score, profile);
            self.draw_result(page, rest, score);
        } else if self.shown.is_empty() {
            let rest = goal::draw(page, rest, self.game.board());
            self.draw_best(page, rest, profile);
        } else {
            let rest =
                page.heading(rest, Ink::Good, if self.game.is_guided() { "Guide" } else { "Hint" });
            let rest = draw_moves(page, rest, self.game.board(), &self.shown);
            let rest =
                page.fact(below(rest, 1), "Left", Ink::Strong, &words::bound(self.game.left()));
            goal::draw(page, rest, self.game.board());
        }
    }

    fn draw_best(&self, page: &mut Page, area: Rect, profile: &Profile) {
        let Some(best) = profile.best(self.game.start(), self.game.level()) else { return };
        let facts = [
            ("Wins", Some(best.wins.to_string())),
            ("Fewest moves", best.moves.map(|moves| moves.to_string())),
            ("Nearest to par", best.over_par.map(|over| format!("+{over}"))),
            ("Fastest", best.milliseconds.map(words::stopwatch)),
            ("Average of 5", best.average_of_5.map(words::stopwatch)),
            ("Average of 12", best.average_of_12.map(words::stopwatch)),
        ];
        let mut rest = page.heading(area, Ink::Faint, "Your best");
        for (name, value) in facts {
            rest = value.map_or(rest, |value| page.fact(rest, name, Ink::Plain, &value));
        }
    }

    fn draw_speed(&self, page: &mut Page, area: Rect, score: Score, profile: &Profile) -> Rect {
        let wins = profile.history(self.game.start(), self.game.level());
        let last = wins.first().filter(|_| !score.repeated);
        let facts = [
            ("Moves a second", score.moves_per_second().map(|pace| format!("{pace:.2}"))),
            ("Average of 5", last.and_then(|win| win.average_of_5).map(words::average)),
            ("Average of 12", last.and_then(|win| win.average_of_12).map(words::average)),
        ];
        let known = facts.into_iter().filter_map(|(name, value)| Some((name, value?)));
        known.fold(area, |rest, (name, value)| page.fact(rest, name, Ink::Strong, &value))
    }

    fn draw_result(&self, page: &mut Page, area: Rect, score: Score) {
        let stars = usize::from(score.earned_stars());
        let verdict = match score.over_par() {
            None => String::new(),
            Some(0) => "at par".to_owned(),
            Some(over @ 1..) => format!("{over} over par"),
            Some(under) => format!("{} under par", -under),
        };
        let mut rest = page.heading(area, Ink::Good, "Solved");
        page.line(
            rest,
            &[(Ink::Accent, &"★ ".repeat(stars)), (Ink::Faint, &"☆ ".repeat(3 - stars))],
        );
        rest = page.right(rest, &[(Ink::Strong, &verdict)]);
        if score.hints > 0 {
            rest = page.line(
                rest,
                &[(Ink::Faint, &format!("with {}", counted(score.hints.into(), "hint")))],
            );
        } else if self.is_record {
            rest = page.line(rest, &[(Ink::Accent, "A new best!")]);
        }
        match self.lost.as_deref() {
            Some([]) => {}
            Some(lost) => self.draw_losses(page, rest, lost),
            None => _ = page.line(below(rest, 1), &[(Ink::Faint, "Going over your moves…")]),
        }
    }

    /// The whole game as a strip that is taller where more was lost, then the first mistakes.
    fn draw_losses(&self, page: &mut Page, area: Rect, lost: &[Waste]) {
        let rest = page.heading(area, Ink::Plain, "Moves lost");
        let (width, moves) = (usize::from(area.width), self.game.moves().max(1) as usize);
        let cost_at = |column: usize| -> u64 {
            let first = column * moves / width;
            let span = first..((column + 1) * moves / width).max(first + 1);
            lost.iter().filter(|waste| span.contains(&waste.first)).map(|waste| waste.cost).sum()
        };
        let costs: Vec<_> = (0..width).map(cost_at).collect();
        let worst = costs.iter().copied().max().unwrap_or(0).max(1);
        let bar = |&cost: &u64| match (4 * cost).div_ceil(worst) as usize {
            0 => (Ink::Good, "▁"),
            height => (Ink::Bad, ["▃", "▄", "▆", "▇"][height - 1]),
        };
        let mut rest = page.line(rest, &costs.iter().map(bar).collect::<Vec<_>>());
        let room = usize::from(rest.height).min(8);
        let listed = if lost.len() > room { room.saturating_sub(1) } else { lost.len() };
        for waste in &lost[..listed] {
            let place = match waste.last - waste.first {
                0 => format!(
                    "{}. {}",
                    waste.first + 1,
                    words::name_past_move(self.game.board(), waste.step)
                ),
                _ => format!("moves {}–{}", waste.first + 1, waste.last + 1),
            };
            rest = page.fact(rest, &place, Ink::Bad, &format!(" +{}", waste.cost));
        }
        if listed < lost.len() {
            page.line(rest, &[(Ink::Faint, &format!("and {} more", lost.len() - listed))]);
        }
    }
}

fn describe(board: &Puzzle, step: Move) -> String {
    let arrow = step.direction(board).map(|way| format!(" {}", words::arrow(way)));
    words::name_move(board, step) + &arrow.unwrap_or_default()
}

fn draw_moves(page: &mut Page, mut area: Rect, board: &Puzzle, moves: &[Move]) -> Rect {
    let mut board = board.clone();
    for (index, &step) in moves.iter().take(GUIDE_MOVES).enumerate() {
        let (ink, mark) = if index == 0 { (Ink::Good, "▸ ") } else { (Ink::Plain, "  ") };
        area = page.line(area, &[(ink, mark), (ink, &describe(&board, step))]);
        if board.play(step).is_err() {
            break;
        }
    }
    area
}
