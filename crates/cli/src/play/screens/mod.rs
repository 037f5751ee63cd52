//! The three screens. Each acts on input, perhaps by returning the next screen, and draws itself.

mod editing;
mod menu;
mod playing;

pub(super) use editing::Editing;
pub(super) use menu::Menu;
pub(super) use playing::Playing;
