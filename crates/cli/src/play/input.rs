//! Keys and clicks, as the screens see them.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use tilewise::slide::Direction;

/// A row and a column of what is drawn.
pub(super) type Place = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Arrow(Direction),
    Char(char),
    Enter,
    Escape,
    Tab,
    Backspace,
    Interrupt,
    /// A click on a cell of the board.
    Cell(Place),
    /// The same with the right button.
    OtherCell(Place),
    /// A click on a line of a list.
    Line(usize),
}

impl Input {
    pub(super) fn of_key(key: KeyEvent) -> Option<Self> {
        if key.kind == KeyEventKind::Release {
            return None;
        }
        // AltGr, which some layouts need for brackets, arrives as both Control and Alt.
        let held = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT);
        Some(match key.code {
            KeyCode::Char(letter) if held == KeyModifiers::CONTROL => match letter {
                'c' => Self::Interrupt,
                'z' => Self::Char('u'),
                'y' | 'r' => Self::Char('y'),
                _ => return None,
            },
            KeyCode::Up | KeyCode::Char('k' | 'K') => Self::Arrow(Direction::Up),
            KeyCode::Down | KeyCode::Char('j' | 'J') => Self::Arrow(Direction::Down),
            KeyCode::Left | KeyCode::Char('h' | 'H') => Self::Arrow(Direction::Left),
            KeyCode::Right | KeyCode::Char('l' | 'L') => Self::Arrow(Direction::Right),
            KeyCode::Char(letter) => Self::Char(letter.to_ascii_lowercase()),
            KeyCode::F(1) => Self::Char('?'),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            KeyCode::Tab => Self::Tab,
            KeyCode::Backspace => Self::Backspace,
            _ => return None,
        })
    }
}

/// The place one step from `from`, or `from` at the edge of `size`.
pub(super) fn step((row, column): Place, way: Direction, size: tilewise::Size) -> Place {
    match way {
        Direction::Up => (row.saturating_sub(1), column),
        Direction::Down => ((row + 1).min(size.rows - 1), column),
        Direction::Left => (row, column.saturating_sub(1)),
        Direction::Right => (row, (column + 1).min(size.columns - 1)),
    }
}
