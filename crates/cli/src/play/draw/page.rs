//! One frame: text, the parts that every screen has, and what a click on each part means.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::theme::{self, Ink, Theme};
use super::words::wrap;
use crate::play::input::Input;

const LEAST_WIDTH: u16 = 30;
const LEAST_HEIGHT: u16 = 10;
const MOST_MESSAGE_LINES: usize = 4;

/// A key in the bottom line: its name, what it does, and what a click on it sends.
pub(in crate::play) struct Key(
    pub(in crate::play) &'static str,
    pub(in crate::play) &'static str,
    pub(in crate::play) Input,
);

impl Key {
    /// A key whose name is the letter that it sends.
    pub(in crate::play) fn letter(name: &'static str, text: &'static str) -> Self {
        Self(name, text, Input::Char(name.chars().next().unwrap_or(' ')))
    }
}

pub(in crate::play) struct Page<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) theme: Theme,
    /// Shown in place of a screen's own message.
    warning: Option<&'a str>,
    targets: Vec<(Rect, Input)>,
}

impl<'a> Page<'a> {
    pub(in crate::play) fn new(
        buffer: &'a mut Buffer,
        theme: Theme,
        warning: Option<&'a str>,
    ) -> Self {
        buffer.set_style(buffer.area, Style::new().bg(theme.colour(theme::NIGHT)));
        Self { buffer, theme, warning, targets: Vec::new() }
    }

    pub(in crate::play) fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Says so on the page if it is not.
    pub(in crate::play) fn is_large_enough(&mut self) -> bool {
        let area = self.area();
        let fits = area.width >= LEAST_WIDTH && area.height >= LEAST_HEIGHT;
        if !fits {
            let text = format!(
                "The window is too small: it needs {LEAST_WIDTH} columns and {LEAST_HEIGHT} lines."
            );
            self.paragraph(area, Ink::Plain, &text);
        }
        fits
    }

    pub(in crate::play) fn into_targets(self) -> Vec<(Rect, Input)> {
        self.targets
    }

    pub(in crate::play) fn target(&mut self, area: Rect, input: Input) {
        self.targets.push((area, input));
    }

    fn spans(&self, parts: &[(Ink, &str)]) -> Line<'static> {
        let span = |&(ink, text): &(Ink, &str)| {
            Span::styled(tilewise::printable(text), self.theme.style(ink))
        };
        parts.iter().map(span).collect()
    }

    /// Writes on the first line of `area`, and returns the lines below it.
    pub(in crate::play) fn line(&mut self, area: Rect, parts: &[(Ink, &str)]) -> Rect {
        self.spans(parts).render(area, self.buffer);
        below(area, 1)
    }

    pub(in crate::play) fn centred(&mut self, area: Rect, parts: &[(Ink, &str)]) -> Rect {
        self.spans(parts).centered().render(area, self.buffer);
        below(area, 1)
    }

    pub(in crate::play) fn right(&mut self, area: Rect, parts: &[(Ink, &str)]) -> Rect {
        self.spans(parts).right_aligned().render(area, self.buffer);
        below(area, 1)
    }

    /// A name on the left and its value on the right.
    pub(in crate::play) fn fact(&mut self, area: Rect, name: &str, ink: Ink, value: &str) -> Rect {
        self.line(area, &[(Ink::Faint, name)]);
        self.right(area, &[(ink, value)])
    }

    /// An empty line, then a title with a rule after it.
    pub(in crate::play) fn heading(&mut self, area: Rect, ink: Ink, title: &str) -> Rect {
        let area = below(area, 1);
        let rule = Style::new().fg(self.theme.colour(theme::UNLIT));
        Span::styled("─".repeat(area.width.into()), rule).render(area, self.buffer);
        self.line(area, &[(ink, title), (ink, " ")])
    }

    pub(in crate::play) fn paragraph(&mut self, area: Rect, ink: Ink, text: &str) -> Rect {
        wrap(text, area.width.into())
            .iter()
            .fold(area, |area, line| self.line(area, &[(ink, line)]))
    }

    /// Draws the title line, the message and the keys, and returns the room between them.
    /// Keys that do not fit are dropped from the end. Help and quit follow them, and always stay.
    pub(in crate::play) fn frame(
        &mut self,
        title: &[(Ink, &str)],
        message: (Ink, &str),
        keys: &[Key],
    ) -> Rect {
        let area = self.area();
        let (top, bottom) = (Rect { height: 1, ..area }, below(area, area.height - 1));
        self.buffer.set_style(bottom, Style::new().bg(self.theme.colour(theme::TRAY)));
        self.line(top, &[&[(Ink::Accent, " Tilewise  ")], title].concat());
        self.keys(bottom, keys);

        let (ink, message) = self.warning.map_or(message, |warning| (Ink::Bad, warning));
        let mut lines = wrap(message, usize::from(area.width - 2).min(96));
        lines.truncate(MOST_MESSAGE_LINES);
        let room = Rect { y: 1, height: area.height - 2 - lines.len().max(1) as u16, ..area };
        let first = Rect { y: room.bottom(), height: lines.len() as u16, ..area };
        lines.iter().fold(first, |area, line| self.centred(area, &[(ink, line)]));
        room
    }

    fn keys(&mut self, area: Rect, keys: &[Key]) {
        let width = |key: &Key| (key.0.chars().count() + key.1.chars().count() + 3) as u16;
        let always = [Key::letter("?", "help"), Key::letter("q", "quit")];
        let mut shown: Vec<_> = keys.iter().chain(&always).collect();
        let total = |shown: &[&Key]| shown.iter().map(|key| width(key)).sum::<u16>();
        while total(&shown) > area.width && shown.len() > 2 {
            shown.remove(shown.len() - 3);
        }
        let mut x = area.width.saturating_sub(total(&shown)) / 2;
        for key in shown {
            let place = Rect { x, width: width(key), ..area }.intersection(area);
            self.centred(place, &[(Ink::Strong, key.0), (Ink::Faint, " "), (Ink::Faint, key.1)]);
            self.target(place, key.2);
            x = place.right();
        }
    }

    /// Fills `area` with the pattern of a wall.
    pub(super) fn hatch(&mut self, area: Rect, style: Style) {
        for point in area.intersection(self.area()).positions() {
            self.buffer[point].set_char('▒').set_style(style);
        }
    }

    /// Draws an empty card over the middle of the page, and returns the room inside it.
    pub(in crate::play) fn card(&mut self, width: u16, height: u16) -> Rect {
        let card = centre(self.area(), width + 4, height + 2);
        Clear.render(card, self.buffer);
        let ground = Style::new().bg(self.theme.colour(theme::TRAY));
        let border = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(self.theme.style(Ink::Faint));
        border.style(ground).render(card, self.buffer);
        card.inner(Margin::new(2, 1))
    }
}

/// What is left of `area` below its first `lines`.
pub(in crate::play) fn below(area: Rect, lines: u16) -> Rect {
    let lines = lines.min(area.height);
    Rect { y: area.y + lines, height: area.height - lines, ..area }
}

/// The middle of `area`, of at most this size.
pub(in crate::play) fn centre(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}
