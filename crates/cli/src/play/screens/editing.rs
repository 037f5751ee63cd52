//! The editor: enter a board, see whether it can be solved, and go on to play it.

use tilewise::game::{Advice, Editor, Game, Patience};
use tilewise::{Puzzle, Result, Size, Unsolvable};

use super::Next;
use crate::console::output::FLAGS;
use crate::play::context::Context;
use crate::play::draw::field::Field;
use crate::play::draw::{BoardView, Ink, Key, Page, below, places, words};
use crate::play::input::{Input, Place, step};
use crate::play::message::Reply;
use crate::play::worker::Job;

pub(in crate::play) struct Editing {
    editor: Editor,
    name: Option<String>,
    view: BoardView,
    cursor: Place,
    /// The digits so far of a number that could go on.
    typed: Option<u32>,
    /// The tile clicked first, to be swapped with the next.
    held: Option<Place>,
    probe: Job,
    verdict: Option<Result<(), Unsolvable>>,
    shows_why: bool,
    message: Option<String>,
}

impl Editing {
    pub(in crate::play) fn new(editor: Editor, name: Option<String>, context: &Context) -> Self {
        Self {
            probe: context.worker.plan(editor.puzzle(), Patience::None),
            editor,
            name,
            view: BoardView::default(),
            cursor: (0, 0),
            typed: None,
            held: None,
            verdict: None,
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
                self.message = Some(why.message().worded(FLAGS))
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
            self.shows_why = false;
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
            Input::Arrow(way) => self.cursor = step(self.cursor, way, size),
            Input::Backspace => self.advance(size.cells() - 1),
            Input::Enter | Input::Char(' ') if is_flip => self.editor.cycle(row, column)?,
            Input::Char('_') if !is_flip => self.enter(0)?,
            Input::Char('x') => self.editor.toggle_hole(row, column)?,
            Input::Char('_') => {
                self.editor.toggle_hole(row, column)?;
                self.advance(1);
            }
            Input::OtherCell((row, column)) => self.editor.toggle_hole(row, column)?,
            Input::Cell(place) => self.click(place, held)?,
            Input::Char('c') => {
                self.editor.clear();
                self.cursor = (0, 0);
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
        let number = 10 * self.typed.take().unwrap_or(0) + digit;
        let values = match self.puzzle() {
            Puzzle::Flip(puzzle) => puzzle.states().into(),
            Puzzle::Slide(puzzle) => puzzle.size().cells(),
        };
        if number == 0 || 10 * number as usize >= values {
            return self.enter(number);
        }
        self.typed = Some(number);
        Ok(())
    }

    fn enter(&mut self, number: u32) -> Result<()> {
        self.editor.set(self.cursor.0, self.cursor.1, number)?;
        self.advance(1);
        Ok(())
    }

    /// Moves on in reading order, and from the end to the beginning.
    fn advance(&mut self, cells: usize) {
        let size = self.puzzle().size();
        self.cursor = places::locate(
            size,
            (self.cursor.0 * size.columns + self.cursor.1 + cells) % size.cells(),
        );
    }

    fn click(&mut self, (row, column): Place, held: Option<Place>) -> Result<()> {
        match (self.puzzle(), held) {
            (Puzzle::Flip(_), _) => self.editor.cycle(row, column)?,
            (Puzzle::Slide(_), None) => self.held = Some((row, column)),
            (Puzzle::Slide(puzzle), Some(from)) => {
                let tile = puzzle.tiles()[from.0 * puzzle.size().columns + from.1];
                self.editor.set(row, column, tile)?;
            }
        }
        self.cursor = (row, column);
        Ok(())
    }

    fn resize(&mut self, rows: usize, columns: usize) -> Result<()> {
        self.editor.resize(Size::new(rows, columns))?;
        self.cursor = (0, 0);
        Ok(())
    }

    pub(in crate::play) fn draw(&mut self, page: &mut Page) {
        let puzzle = self.editor.puzzle();
        let is_flip = matches!(puzzle, Puzzle::Flip(_));
        let mut keys = match self.verdict {
            Some(Err(_)) => vec![Key::letter("w", "why")],
            _ => vec![Key::letter("g", "guide"), Key::letter("p", "play")],
        };
        keys.extend(is_flip.then_some(Key::letter("x", "hole")));
        keys.extend([
            Key::letter("c", "clear"),
            Key("-+", "rows", Input::Char('+')),
            Key("[]", "columns", Input::Char(']')),
            Key::letter("m", "menu"),
        ]);
        let (name, size) =
            (words::title(self.name.as_deref(), puzzle), format!("  {} · editor", puzzle.size()));
        let message = self.message.as_deref().unwrap_or("");
        let room =
            page.frame(&[(Ink::Strong, &name), (Ink::Faint, &size)], (Ink::Bad, message), &keys);

        let why = self.verdict.as_ref().and_then(|verdict| verdict.as_ref().err());
        let mut field = Field::new(puzzle, self.name.as_deref())
            .with_cursor(self.cursor)
            .with_mark(self.held)
            .with_suspects(why.map(|why| why.cells_to_check(puzzle)).unwrap_or_default());
        if let Some(number) = self.typed {
            field.relabel(self.cursor, format!("{number}_"));
        }
        let panel = self.view.draw_with_panel(page, room, &field);
        let advice = why.map(words::advice).unwrap_or_default();
        let (ink, verdict, text) = match &self.verdict {
            _ if puzzle.is_solved() => (Ink::Plain, "At the goal", ""),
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
            page.paragraph(below(rest, 1), Ink::Faint, how);
        }
        if let Some(why) = why.filter(|_| self.shows_why) {
            draw_why(page, &advice, why);
        }
    }
}

/// The panel may be too small for the advice, so the card has all of it before the proof.
fn draw_why(page: &mut Page, advice: &str, why: &Unsolvable) {
    let mut proof = why.reason().to_owned();
    if let Unsolvable::Flip(why) = why
        && let Some(weights) = why.proofs().first()
    {
        let rows = weights.to_string().trim_end().replace('\n', " / ");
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
