//! The editor: enter a board, see whether it can be solved, and go on to play it.

use tilewise::game::{Advice, Editor, Game, Patience};
use tilewise::{Error, ErrorKind, Puzzle, Result, Size, Unsolvable, flip, slide};

use super::Next;
use crate::console::output::FLAGS;
use crate::play::context::Context;
use crate::play::draw::field::Field;
use crate::play::draw::{BoardView, Ink, Key, Lattice, Page, below, goal, places, words};
use crate::play::input::{Input, Place};
use crate::play::message::Reply;
use crate::play::worker::Job;

pub(in crate::play) struct Editing {
    editor: Editor,
    name: Option<String>,
    view: BoardView,
    cursor: Place,
    /// The digits so far of a number that could go on.
    typed: Option<u32>,
    /// The cell chosen first: a tile to swap with the next, or a cell of a graph to join to it.
    held: Option<Place>,
    probe: Job,
    verdict: Option<Result<(), Unsolvable>>,
    /// The solver could not tell whether the board can be solved.
    is_unknown: bool,
    shows_why: bool,
    message: Option<String>,
}

impl Editing {
    pub(in crate::play) fn new(editor: Editor, name: Option<String>, context: &Context) -> Self {
        Self {
            probe: context.worker.plan(editor.puzzle(), Patience::None),
            cursor: first_place(editor.puzzle()),
            editor,
            name,
            view: BoardView::default(),
            typed: None,
            held: None,
            verdict: None,
            is_unknown: false,
            shows_why: false,
            message: None,
        }
    }

    pub(in crate::play) fn puzzle(&self) -> &Puzzle {
        self.editor.puzzle()
    }

    pub(in crate::play) fn hear(&mut self, job: u64, reply: Reply) -> Option<Next> {
        match reply {
            _ if self.probe.id != job => {}
            Reply::Advice(_, Advice::Unsolvable(why)) => self.verdict = Some(Err(why)),
            Reply::Advice(_, Advice::Unknown(why)) => {
                (self.message, self.is_unknown) = (Some(why.message().worded(FLAGS)), true)
            }
            Reply::Failure(why) => self.message = Some(why),
            _ => self.verdict = Some(Ok(())),
        }
        None
    }

    pub(in crate::play) fn act(&mut self, input: Input, context: &Context) -> Option<Next> {
        // Any key closes the card.
        if std::mem::take(&mut self.shows_why) {
            return None;
        }
        self.shows_why = input == Input::Char('w') && matches!(self.verdict, Some(Err(_)));
        let before = self.puzzle().clone();
        self.message = self.edit(input).err().map(|error| words::sentence(error.cause()));
        if *self.puzzle() != before {
            (self.probe, self.verdict) = (context.worker.plan(self.puzzle(), Patience::None), None);
            (self.shows_why, self.is_unknown) = (false, false);
        }
        match input {
            Input::Escape | Input::Char('m') => Some(Next::Menu),
            Input::Char('g' | 'p') if self.puzzle().is_solved() => {
                self.message = Some("This board is solved already.".to_owned());
                None
            }
            Input::Char(key @ ('g' | 'p')) if !matches!(self.verdict, Some(Err(_))) => {
                let mut game =
                    Game::new(self.puzzle().clone()).ok()?.with_name(self.name.as_deref());
                game.set_guided(key == 'g');
                Some(Next::play(game))
            }
            _ => None,
        }
    }

    fn edit(&mut self, input: Input) -> Result<()> {
        let (size, is_flip) = (self.puzzle().size(), matches!(self.puzzle(), Puzzle::Flip(_)));
        let held = self.held.take();
        if let Input::Char(digit @ '0'..='9') = input {
            return self.type_digit(u32::from(digit) - u32::from('0'));
        }
        let typed = self.typed.take();
        if let Some(number) = typed.filter(|_| input != Input::Backspace) {
            self.enter(number)?;
        }
        let (row, column) = self.cursor;
        match input {
            Input::Enter | Input::Char(' ') | Input::Backspace if typed.is_some() => {}
            Input::Arrow(way) => {
                // Free buttons stand below the lights, and are not edited.
                let next = Lattice::new(self.puzzle()).step(self.cursor, way);
                self.cursor = if next.0 < size.rows { next } else { self.cursor };
                self.held = held;
            }
            Input::Backspace => self.retreat(),
            Input::Char('s') if !is_flip || places::is_graph(self.puzzle()) => {
                self.pair(self.cursor, held)?
            }
            Input::Char('o') if !is_flip => self.editor.toggle_open(row, column)?,
            Input::Char('x' | '#') if !is_flip => self.editor.toggle_wall(row, column)?,
            Input::OtherCell((row, column)) if !is_flip => self.editor.toggle_wall(row, column)?,
            Input::Enter | Input::Char(' ') if is_flip => self.editor.cycle(row, column)?,
            Input::Char('_') if !is_flip => self.enter(0)?,
            Input::Char('x') => self.editor.toggle_hole(row, column)?,
            Input::Char('_') => {
                self.editor.toggle_hole(row, column)?;
                self.advance();
            }
            Input::OtherCell((row, column)) => self.editor.toggle_hole(row, column)?,
            Input::Cell(place) => self.click(place, held)?,
            Input::Char('c') => {
                self.editor.clear();
                self.cursor = first_place(self.puzzle());
            }
            Input::Char('+' | '=') => self.resize(size.rows + 1, size.columns)?,
            Input::Char('-') => self.resize(size.rows - 1, size.columns)?,
            Input::Char(']') => self.resize(size.rows, size.columns + 1)?,
            Input::Char('[') => self.resize(size.rows, size.columns - 1)?,
            _ => {}
        }
        Ok(())
    }

    /// A number is entered as soon as no further digit could belong to it.
    fn type_digit(&mut self, digit: u32) -> Result<()> {
        let number = (10 * self.typed.take().unwrap_or(0)).saturating_add(digit);
        let values = match self.puzzle() {
            Puzzle::Flip(puzzle) => u32::from(puzzle.states()) + self.first_state(),
            Puzzle::Slide(puzzle) => {
                let numbers = puzzle.tiles().iter().map(|&tile| puzzle.label(tile).parse::<u32>());
                numbers.flatten().max().unwrap_or(0).saturating_add(1)
            }
        };
        if number == 0 || 10 * u64::from(number) >= values.into() {
            return self.enter(number);
        }
        self.typed = Some(number);
        Ok(())
    }

    fn first_state(&self) -> u32 {
        words::first_state(self.name.as_deref())
    }

    fn enter(&mut self, number: u32) -> Result<()> {
        let first = self.first_state();
        if let Puzzle::Flip(puzzle) = self.puzzle()
            && let last = first + u32::from(puzzle.states()) - 1
            && first > 0
            && !(first..=last).contains(&number)
        {
            let cause = format!("states go from {first} to {last}, not {number}");
            return Err(Error::of(ErrorKind::State, cause));
        }
        self.editor.set(self.cursor.0, self.cursor.1, number - first)?;
        self.advance();
        Ok(())
    }

    /// Moves on in reading order, and from the end to the beginning.
    fn advance(&mut self) {
        let places = typed_places(self.puzzle());
        let next = places.iter().find(|&&place| place > self.cursor).or(places.first());
        self.cursor = next.copied().unwrap_or(self.cursor);
    }

    fn retreat(&mut self) {
        let places = typed_places(self.puzzle());
        let last = places.iter().rfind(|&&place| place < self.cursor).or(places.last());
        self.cursor = last.copied().unwrap_or(self.cursor);
    }

    fn click(&mut self, (row, column): Place, held: Option<Place>) -> Result<()> {
        match (self.puzzle(), held) {
            (Puzzle::Flip(_), None) => self.editor.cycle(row, column)?,
            _ => self.pair((row, column), held)?,
        }
        self.cursor = (row, column);
        Ok(())
    }

    /// Takes hold of `place`, or else swaps it with the `held` tile or joins it to that cell.
    fn pair(&mut self, place: Place, held: Option<Place>) -> Result<()> {
        match (self.puzzle(), held) {
            (_, None) => self.held = Some(place),
            (_, Some(held)) if held == place => {}
            (Puzzle::Flip(_), Some(held)) => self.editor.toggle_edge(held, place)?,
            (Puzzle::Slide(_), Some(held)) => self.editor.swap(held, place)?,
        }
        Ok(())
    }

    fn resize(&mut self, rows: usize, columns: usize) -> Result<()> {
        let old = self.puzzle().size();
        self.editor.resize(match self.puzzle() {
            // A cube's faces grow and shrink both ways at once.
            Puzzle::Flip(puzzle) if puzzle.layout() == flip::Layout::Cube => {
                let side = old.rows / 3 + rows + columns - old.rows - old.columns;
                Size::new(3 * side, 4 * side)
            }
            _ => Size::new(rows, columns),
        })?;
        self.cursor = first_place(self.puzzle());
        Ok(())
    }

    pub(in crate::play) fn draw(&mut self, page: &mut Page) {
        let puzzle = self.editor.puzzle();
        let is_flip = matches!(puzzle, Puzzle::Flip(_));
        let mut keys = match self.verdict {
            Some(Err(_)) => vec![Key::letter("w", "why")],
            _ => vec![Key::letter("g", "guide"), Key::letter("p", "play")],
        };
        keys.push(Key::letter("x", if is_flip { "hole" } else { "wall" }));
        keys.extend([
            Key::letter("c", "clear"),
            Key("-+", "rows", Input::Char('+')),
            Key("[]", "columns", Input::Char(']')),
            Key::letter("m", "menu"),
        ]);
        let (name, size) = (
            words::title(self.name.as_deref(), puzzle),
            format!("  {} · editor", words::shape(puzzle)),
        );
        let message = self.message.as_deref().unwrap_or("");
        let room =
            page.frame(&[(Ink::Strong, &name), (Ink::Faint, &size)], (Ink::Bad, message), &keys);

        let why = self.verdict.as_ref().and_then(|verdict| verdict.as_ref().err());
        let mut field = Field::new(puzzle, self.name.as_deref())
            .with_cursor(self.cursor)
            .with_mark(self.held)
            .with_suspects(why.map(|why| why.cells_to_check(puzzle)).unwrap_or_default());
        if places::is_graph(puzzle) {
            field = field.with_reach(puzzle);
        }
        if let Some(number) = self.typed {
            field.relabel(self.cursor, format!("{number}_"));
        }
        let panel = self.view.draw_with_panel(page, room, &field);
        let advice = why.map(words::advice).unwrap_or_default();
        let (ink, verdict, text) = match &self.verdict {
            _ if puzzle.is_solved() => (Ink::Plain, "At the goal", ""),
            None if self.is_unknown => (Ink::Faint, "Not known", ""),
            None => (Ink::Faint, "Checking", ""),
            Some(Ok(())) => (Ink::Good, "Solvable", "Press g to follow the guide from here."),
            Some(Err(_)) => (Ink::Bad, "Unsolvable", advice.as_str()),
        };
        let how = match is_flip {
            true => {
                "Click the cells, or type their states in reading order. A right click makes a hole."
            }
            false => "Type the tiles in reading order, 0 for the gap, or click two to swap them.",
        };
        if panel.height == 1 {
            page.line(panel, &[(ink, " "), (ink, verdict), (ink, "  "), (Ink::Plain, text)]);
        } else {
            let rest = page.heading(panel, ink, verdict);
            let rest = page.paragraph(rest, Ink::Plain, text);
            let rest = page.paragraph(below(rest, 1), Ink::Faint, how);
            goal::draw(page, rest, puzzle);
        }
        if let Some(why) = why.filter(|_| self.shows_why) {
            draw_why(page, puzzle, &advice, why);
        }
    }
}

/// The places that typing goes through, in reading order: no wall, and no button.
fn typed_places(puzzle: &Puzzle) -> Vec<Place> {
    let size = puzzle.size();
    let is_typed = |&(row, column): &Place| match puzzle {
        Puzzle::Flip(lights) => lights.has_place(row, column),
        Puzzle::Slide(tiles) => tiles.tiles()[row * size.columns + column] != slide::Puzzle::WALL,
    };
    (0..size.cells()).map(|cell| places::locate(size, cell)).filter(is_typed).collect()
}

fn first_place(puzzle: &Puzzle) -> Place {
    typed_places(puzzle).first().copied().unwrap_or_default()
}

/// The panel may be too small for the advice, so the card has all of it before the proof.
fn draw_why(page: &mut Page, puzzle: &Puzzle, advice: &str, why: &Unsolvable) {
    let mut proof = why.reason().to_owned();
    if let (Unsolvable::Flip(why), Puzzle::Flip(lights)) = (why, puzzle)
        && let Some(weights) = why.proofs().first()
    {
        let row = |row| {
            let cells = (0..lights.row_length(row)).map(|column| weights.get(row, column));
            cells.map(|weight| weight.to_string()).collect::<Vec<_>>().join(" ")
        };
        let rows = match lights.layout() {
            flip::Layout::Hex => Vec::from_iter((0..lights.size().rows).map(row)).join(" / "),
            _ => weights.to_string().trim_end().replace('\n', " / "),
        };
        proof += &format!(" Each cell's weight in the proof, row by row: {rows}");
    }
    let width = (page.area().width - 4).min(64);
    let lines = |text| words::wrap(text, width.into()).len() as u16;
    let card = page.card(width, lines(advice) + lines(&proof) + 2);
    let rest = page.paragraph(card, Ink::Plain, advice);
    let rest = page.heading(rest, Ink::Accent, "Why there is no solution");
    page.paragraph(rest, Ink::Plain, &proof);
    page.target(page.area(), Input::Escape);
}
