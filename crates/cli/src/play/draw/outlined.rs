//! Draws a board with no colour: boxes where there is room, and reverse video for what is lit or
//! at home.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::widgets::{Block, BorderType, Widget};

use super::field::Field;
use super::layout::Layout;
use super::{Page, words};

pub(super) fn draw(page: &mut Page, layout: &Layout, field: &Field) {
    for &(place, x, y) in &layout.cells {
        let (x, y) = (layout.area.x + x, layout.area.y + layout.margin() + y);
        let face = field.face(place);
        let gap = u16::from(field.blank.is_some() || layout.width > field.label_width + 2);
        let mut inside = Rect::new(x, y, layout.width - gap, 1);
        if layout.height >= 3 {
            // An odd number of lines puts the label in the middle.
            let outline = Rect { height: (layout.height - 1) | 1, ..inside };
            let border = match () {
                () if field.is_next(place) => Some(BorderType::Double),
                () if field.cursor == Some(place) => Some(BorderType::Thick),
                () => face.map(|_| BorderType::Rounded),
            };
            if let Some(border) = border {
                Block::bordered().border_type(border).render(outline, page.buffer);
            }
            if face.is_some_and(|face| face.is_home) {
                page.buffer.set_string(outline.right() - 2, outline.y, "✓", Style::new());
            }
            inside = outline.inner(Margin::new(1, 1));
        }
        if face.is_some_and(|face| face.is_wall) {
            page.hatch(inside, Style::new());
        }
        let mut style = Style::new();
        if face.is_some_and(|face| face.is_solid) {
            style = style.add_modifier(Modifier::REVERSED);
        }
        page.buffer.set_style(inside, style);
        if field.is_next(place) || field.suspects.contains(&place) {
            style = style.add_modifier(Modifier::BOLD | Modifier::UNDERLINED);
        }
        let caption = field.caption(place, inside.width, false);
        let indent = inside.width.saturating_sub(words::width(&caption)).div_ceil(2);
        page.buffer.set_stringn(
            inside.x + indent,
            inside.y + inside.height / 2,
            caption,
            inside.width.into(),
            style,
        );
    }
}
