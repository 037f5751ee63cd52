//! The editor: enter a board, see whether it can be solved, and go on to play it.

use tilewise::game::{Editor, Game};
use tilewise::{Puzzle, Result, Size, Unsolvable};

use super::{Menu, Playing};
use crate::play::app::{Context, Screen};
use crate::play::draw::field::Field;
use crate::play::draw::{BoardView, Ink, Key, Page, words};
use crate::play::input::{Input, Place, step};
use crate::play::thinker::{Finding, Job};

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
    message: Option<String>,
}

impl Editing {
    pub(in crate::play) fn open(
        puzzle: Puzzle,
        name: Option<String>,
        context: &Context,
    ) -> Result<Screen> {
        let editor = Editor::new(puzzle)?;
        Ok(Screen::Editing(Box::new(Self {
            probe: context.thinker.probe(editor.puzzle()),
            editor,
            name,
            view: BoardView::default(),
            cursor: (0, 0),
            typed: None,
            held: None,
            verdict: None,
            message: None,
        })))
    }

    pub(in crate::play) fn puzzle(&self) -> &Puzzle {
        self.editor.puzzle()
    }

    pub(in crate::play) fn hear(&mut self, job: u64, finding: Finding) -> Option<Screen> {
        match finding {
            _ if !Job::is(Some(&self.probe), job) => {}
            Finding::Unsolvable(why) => self.verdict = Some(Err(why)),
            Finding::Failure(why) => self.message = Some(why),
            _ => self.verdict = Some(Ok(())),
        }
        None
    }

    pub(in crate::play) fn act(&mut self, input: Input, context: &mut Context) -> Option<Screen> {
        let before = self.puzzle().clone();
        self.message =
            self.edit(input).err().map(|error| format!("{}.", words::capitalised(error.cause())));
        if *self.puzzle() != before {
            (self.probe, self.verdict) = (context.thinker.probe(self.puzzle()), None);
        }
        match input {
            Input::Escape | Input::Char('m') => Some(Screen::Menu(Menu::new(context))),
            Input::Char('g' | 'p') if self.puzzle().is_solved() => {
                self.message = Some("This board is solved already.".to_owned());
                None
            }
            Input::Char(key @ ('g' | 'p')) if !matches!(self.verdict, Some(Err(_))) => {
                let mut game =
                    Game::new(self.puzzle().clone()).ok()?.with_name(self.name.as_deref());
                game.set_guided(key == 'g');
                Some(Playing::open(game, context))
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
        let cell = (self.cursor.0 * size.columns + self.cursor.1 + cells) % size.cells();
        self.cursor = (cell / size.columns, cell % size.columns);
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
        let mut keys =
            vec![Key("g", "guide", Input::Char('g')), Key("p", "play", Input::Char('p'))];
        keys.extend(is_flip.then_some(Key("x", "hole", Input::Char('x'))));
        keys.extend([
            Key("c", "clear", Input::Char('c')),
            Key("-+", "rows", Input::Char('+')),
            Key("[]", "columns", Input::Char(']')),
            Key("m", "menu", Input::Escape),
            Key("?", "help", Input::Char('?')),
            Key("q", "quit", Input::Char('q')),
        ]);
        let (name, size) =
            (words::title(self.name.as_deref(), puzzle), format!("  {} · editor", puzzle.size()));
        let message = self.message.as_deref().unwrap_or("");
        let room =
            page.frame(&[(Ink::Strong, &name), (Ink::Faint, &size)], (Ink::Bad, message), &keys);

        let slip = match &self.verdict {
            Some(Err(Unsolvable::Flip(why))) => why.nearest().map(|cell| (cell.row, cell.column)),
            _ => None,
        };
        let mut field = Field::new(puzzle, self.name.as_deref())
            .with_cursor(self.cursor)
            .with_mark(self.held.or(slip));
        if let Some(number) = self.typed {
            field.relabel(self.cursor, format!("{number}_"));
        }
        let panel = self.view.draw_with_panel(page, room, &field);
        let (ink, verdict, advice) = match &self.verdict {
            _ if puzzle.is_solved() => (Ink::Plain, "At the goal", ""),
            None => (Ink::Faint, "Checking", ""),
            Some(Ok(())) => (Ink::Good, "Solvable", "Press g to follow the guide from here."),
            Some(Err(_)) if slip.is_some() => {
                (Ink::Bad, "Unsolvable", "It would be solvable with the marked cell changed.")
            }
            Some(Err(why)) => (Ink::Bad, "Unsolvable", why.reason()),
        };
        if panel.height == 1 {
            page.line(panel, &[(ink, " "), (ink, verdict), (ink, "  "), (Ink::Plain, advice)]);
            return;
        }
        let how = match is_flip {
            true => {
                "Click the cells, or type their states in reading order. A right click makes a hole."
            }
            false => "Type the tiles in reading order, 0 for the gap, or click two to swap them.",
        };
        let rest = page.paragraph(panel, Ink::Faint, how);
        let rest = page.heading(rest, ink, verdict);
        page.paragraph(rest, Ink::Plain, advice);
    }
}
