//! The first screen: saved games and puzzles on the left, a preview on the right.

use ratatui::layout::Rect;
use tilewise::draw::counted;
use tilewise::game::{Game, Profile};
use tilewise::generate::{Generator, Level};
use tilewise::slide::Direction;
use tilewise::{Effort, Puzzle, Request, Result, Size, Solver, presets};

use super::Next;
use crate::play::context::Context;
use crate::play::draw::field::Field;
use crate::play::draw::{BoardView, Ink, Key, Page, below, centre, words};
use crate::play::input::Input;
use crate::play::store::Slot;
use crate::session::random_seed;

const MOST_SAVED_GAMES: usize = 5;
const LIST_WIDTH: u16 = 27;

enum Entry {
    Saved(Slot, Box<Game>),
    New(Choice),
}

struct Choice {
    name: &'static str,
    about: &'static str,
    group: &'static str,
    sizes: Vec<Size>,
    size: usize,
}

impl Choice {
    fn template(&self) -> Result<Puzzle> {
        let mut request = Request::default();
        request.set("puzzle", self.name)?;
        request.set("size", &self.sizes[self.size].to_string())?;
        request.template()
    }

    /// Named levels need no solving, so this is quick.
    fn game(&self, level: Level, seed: u64) -> Result<Game> {
        let board = Generator::new(&self.template()?, level, seed)
            .board(&Solver::new(), &Effort::default())?;
        Ok(Game::new(board)?.with_name(Some(self.name)).with_level(Some(level)))
    }
}

pub(in crate::play) struct Menu {
    entries: Vec<Entry>,
    chosen: usize,
    level: usize,
    message: Option<String>,
    is_forgetting: bool,
}

impl Menu {
    pub(in crate::play) fn new(context: &mut Context) -> Self {
        let saved = context.store.games(MOST_SAVED_GAMES).into_iter();
        let mut entries: Vec<_> =
            saved.map(|(slot, game)| Entry::Saved(slot, Box::new(game))).collect();
        entries.extend(choices().map(Entry::New));
        let is_first =
            |entry: &Entry| !matches!(entry, Entry::New(choice) if choice.name != "fifteen");
        let chosen = entries.iter().position(is_first).unwrap_or(0);
        Self { entries, chosen, level: 1, message: None, is_forgetting: false }
    }

    fn level(&self) -> Level {
        Level::NAMED[self.level]
    }

    /// A game of the kind that is chosen.
    pub(in crate::play) fn game(&self) -> Option<Game> {
        match &self.entries[self.chosen] {
            Entry::Saved(_, game) => Some(Game::clone(game)),
            Entry::New(choice) => choice.game(self.level(), 1).ok(),
        }
    }

    pub(in crate::play) fn act(&mut self, input: Input, context: &mut Context) -> Option<Next> {
        self.message = None;
        let is_sure = std::mem::take(&mut self.is_forgetting);
        let count = self.entries.len();
        match (input, &mut self.entries[self.chosen]) {
            (Input::Arrow(Direction::Up), _) => self.chosen = (self.chosen + count - 1) % count,
            (Input::Arrow(Direction::Down), _) => self.chosen = (self.chosen + 1) % count,
            (Input::Arrow(way), Entry::New(choice)) => {
                let step = if way == Direction::Right { 1 } else { choice.sizes.len() - 1 };
                choice.size = (choice.size + step) % choice.sizes.len();
            }
            (Input::Tab | Input::Char('d'), _) => {
                self.level = (self.level + 1) % Level::NAMED.len()
            }
            (Input::Line(line), _) if line != self.chosen => self.chosen = line.min(count - 1),
            (Input::Char('x'), Entry::Saved(slot, _)) if is_sure => {
                context.store.forget(slot);
                *self = Self::new(context);
            }
            (Input::Char('x'), Entry::Saved(..)) => {
                self.is_forgetting = true;
                self.message = Some("Press x again to forget this game.".to_owned());
            }
            (Input::Enter | Input::Char(' ' | 'e') | Input::Line(_) | Input::Cell(_), _) => {
                let opened = self.open(input == Input::Char('e'), context);
                return opened
                    .map_err(|error| self.message = Some(words::sentence(error.cause())))
                    .ok();
            }
            _ => {}
        }
        None
    }

    fn open(&self, edit: bool, context: &mut Context) -> Result<Next> {
        match &self.entries[self.chosen] {
            Entry::New(choice) if edit => Next::edit(choice.template()?, Some(choice.name)),
            Entry::New(choice) => choice.game(self.level(), random_seed()).map(Next::play),
            Entry::Saved(_, game) if edit => Next::edit(game.board().clone(), game.name()),
            Entry::Saved(slot, game) => Ok(match context.store.claim(slot) {
                Some((slot, game)) => Next::Play(slot, Box::new(game)),
                None => Next::Play(Slot::fresh(), game.clone()),
            }),
        }
    }

    pub(in crate::play) fn draw(&self, page: &mut Page, profile: &Profile) {
        let entry = &self.entries[self.chosen];
        let mut keys = vec![
            Key("Enter", "play", Input::Enter),
            Key("↑↓", "choose", Input::Arrow(Direction::Down)),
        ];
        match entry {
            Entry::Saved(..) => keys.push(Key::letter("x", "forget")),
            Entry::New(_) => {
                keys.extend([
                    Key("←→", "size", Input::Arrow(Direction::Right)),
                    Key("d", "difficulty", Input::Tab),
                ]);
            }
        }
        keys.extend([Key::letter("e", "enter a board"), Key::letter("t", "times")]);
        let title =
            [(Ink::Faint, "Lights and sliding tiles, played against the shortest solution")];
        let room = page.frame(&title, (Ink::Accent, self.message.as_deref().unwrap_or("")), &keys);
        let room = centre(room, (room.width - 4).min(88), 28);
        let (list, preview) = if room.width >= 2 * LIST_WIDTH + 4 {
            let preview =
                Rect { x: room.x + LIST_WIDTH + 3, width: room.width - LIST_WIDTH - 3, ..room };
            (Rect { width: LIST_WIDTH, ..room }, preview)
        } else {
            (Rect { height: room.height - 1, ..room }, below(room, room.height - 1))
        };
        self.draw_list(page, list);
        match entry {
            Entry::Saved(_, game) => draw_saved(page, preview, game),
            Entry::New(choice) => self.draw_choice(page, preview, choice, profile),
        }
    }

    fn draw_list(&self, page: &mut Page, area: Rect) {
        let group =
            |entry: &Entry| if let Entry::New(choice) = entry { choice.group } else { "Continue" };
        // A heading takes two lines.
        let mut lines = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            if index == 0 || group(entry) != group(&self.entries[index - 1]) {
                lines.extend([(None, ""), (None, group(entry))]);
            }
            lines.push((Some(index), ""));
        }
        let chosen = lines.iter().position(|&(index, _)| index == Some(self.chosen)).unwrap_or(0);
        let hidden = (chosen + 2).min(lines.len()).saturating_sub(area.height.into());
        for ((index, heading), row) in lines.into_iter().skip(hidden).zip(area.rows()) {
            let Some(index) = index else {
                if !heading.is_empty() {
                    page.heading(Rect { y: row.y - 1, height: 2, ..row }, Ink::Accent, heading);
                }
                continue;
            };
            let (name, note) = match &self.entries[index] {
                Entry::Saved(_, game) => {
                    (words::title(game.name(), game.board()), counted(game.moves(), "move"))
                }
                Entry::New(choice) => {
                    (words::title_of(choice.name), choice.sizes[choice.size].to_string())
                }
            };
            let (ink, faint, mark) = if index == self.chosen {
                (Ink::Chosen, Ink::Chosen, '▸')
            } else {
                (Ink::Plain, Ink::Faint, ' ')
            };
            page.line(row, &[(ink, &format!("{mark} {name:0$}", usize::from(row.width)))]);
            page.right(row, &[(faint, &format!(" {note} "))]);
            page.target(row, Input::Line(index));
        }
    }

    fn draw_choice(&self, page: &mut Page, area: Rect, choice: &Choice, profile: &Profile) {
        let game = choice.game(self.level(), 1).ok();
        let mut rest = draw_preview(page, area, game.as_ref(), choice.about);
        let size = choice.sizes[choice.size];
        let size = if choice.sizes.len() > 1 {
            format!("‹ {size} ›   ")
        } else {
            format!("{size}   ")
        };
        let names = Level::NAMED.map(|level| format!(" {level} "));
        let ink = |index| if index == self.level { Ink::Chosen } else { Ink::Faint };
        let levels = names.iter().enumerate().map(|(index, name)| (ink(index), name.as_str()));
        page.target(Rect { height: 1, ..rest }, Input::Tab);
        page.target(
            Rect { height: 1, width: (rest.width / 2).saturating_sub(6), ..rest },
            Input::Arrow(Direction::Right),
        );
        rest = page.centred(
            rest,
            &[(Ink::Strong, size.as_str())].into_iter().chain(levels).collect::<Vec<_>>(),
        );
        if let Some(best) = game.and_then(|game| profile.best(game.start(), game.level())) {
            let moves = best.moves.map(|moves| format!("best {}", counted(moves, "move")));
            let time = best.milliseconds.map(words::stopwatch);
            let facts: Vec<_> =
                [Some(counted(best.wins, "win")), moves, time].into_iter().flatten().collect();
            page.centred(rest, &[(Ink::Good, &facts.join(" · "))]);
        }
    }
}

fn draw_saved(page: &mut Page, area: Rect, game: &Game) {
    let rest = draw_preview(page, area, Some(game), words::task(game.board(), game.name()));
    let (moves, time) = (counted(game.moves(), "move"), words::clock(game.time()));
    page.centred(rest, &[(Ink::Strong, &format!("{} · {moves} · {time}", words::details(game)))]);
}

/// Draws the board and a sentence if there is room, and returns the last lines.
fn draw_preview(page: &mut Page, area: Rect, game: Option<&Game>, about: &str) -> Rect {
    const TEXT_LINES: u16 = 6;
    if area.height < TEXT_LINES + 5 {
        return area;
    }
    let board = below(Rect { height: area.height - TEXT_LINES, ..area }, 1);
    if let Some(game) = game {
        BoardView::default().draw(page, board, &Field::new(game.board(), game.name()));
    }
    let text = below(area, area.height - TEXT_LINES + 1);
    let lines = words::wrap(about, area.width.into());
    lines.iter().take(2).fold(text, |rest, line| page.centred(rest, &[(Ink::Plain, line)]));
    below(text, 3)
}

fn choices() -> impl Iterator<Item = Choice> {
    let families = [
        ("slide", "Sliding tiles", "Sliding tiles on a board of any size", 6),
        ("flip", "Lights", "Lights Out on a board of any size", 7),
    ];
    families.into_iter().flat_map(|(family, group, about, side)| {
        let own = presets::all().filter(move |preset| preset.family().name() == family);
        let named = own.map(move |preset| {
            let sizes = preset.sizes().to_vec();
            Choice { name: preset.name(), about: preset.about(), group, sizes, size: 0 }
        });
        let sizes = (2..=20).map(|side| Size::new(side, side)).collect();
        named.chain([Choice { name: family, about, group, sizes, size: side - 2 }])
    })
}
