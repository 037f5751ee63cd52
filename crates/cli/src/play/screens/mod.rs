//! The three screens. Each acts on input, perhaps by naming the next screen, and draws itself.

mod editing;
mod menu;
mod next;
mod playing;

pub(super) use editing::Editing;
pub(super) use menu::Menu;
pub(super) use next::Next;
pub(super) use playing::Playing;
