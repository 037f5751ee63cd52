//! The card that lists the latest wins of a puzzle and level.

use tilewise::game::{Game, Profile, Win};

use super::{Ink, Page, below, words};
use crate::play::input::Input;

const WIDTH: u16 = 54;
/// Those of the card besides its wins.
const LINES: u16 = 7;

pub(in crate::play) fn draw(page: &mut Page, game: &Game, profile: &Profile) {
    let wins = profile.history(game.start(), game.level());
    let card = page.card(WIDTH, (wins.len() as u16).max(1) + LINES);
    let name = words::title(game.name(), game.start());
    let rest = page.line(
        card,
        &[
            (Ink::Accent, "Times  "),
            (Ink::Strong, &name),
            (Ink::Faint, "  "),
            (Ink::Faint, &words::details(game)),
        ],
    );
    let headings = ["Win", "Time", "Ao5", "Ao12", "Moves", "Moves/s"].map(String::from);
    let mut rest = page.line(below(rest, 1), &[(Ink::Faint, &row(headings, card.width))]);
    if let Some(best) = profile.best(game.start(), game.level()) {
        let time = |time: Option<u64>| time.map(words::stopwatch).unwrap_or_default();
        let [single, five, twelve] =
            [best.milliseconds, best.average_of_5, best.average_of_12].map(time);
        let moves = best.moves.map(|moves| moves.to_string()).unwrap_or_default();
        let bests =
            row(["Best".to_owned(), single, five, twelve, moves, String::new()], card.width);
        rest = page.line(rest, &[(Ink::Good, &bests)]);
    }
    for win in wins.iter().take(usize::from(rest.height).saturating_sub(3).max(1)) {
        rest = page.line(rest, &[(Ink::Plain, &row(figures(win), card.width))]);
    }
    if wins.is_empty() {
        rest = page.line(rest, &[(Ink::Plain, "Your next wins will be listed here.")]);
    }
    let legend = "Ao5 and Ao12 average 5 and 12 wins, without the best and the worst. \
                  * had help, and is the worst.";
    page.paragraph(below(rest, 1), Ink::Faint, legend);
    page.target(page.area(), Input::Escape);
}

fn figures(win: &Win) -> [String; 6] {
    let help = if win.hints > 0 { "*" } else { "" };
    [
        win.number.to_string(),
        format!("{help}{}", words::stopwatch(win.milliseconds)),
        win.average_of_5.map(words::average).unwrap_or_default(),
        win.average_of_12.map(words::average).unwrap_or_default(),
        win.moves.to_string(),
        win.moves_per_second.map(|pace| format!("{pace:.2}")).unwrap_or_default(),
    ]
}

/// A column that does not fit `width` is left out whole.
fn row(cells: [String; 6], width: u16) -> String {
    let mut line = String::new();
    for (cell, room) in cells.iter().zip([5, 11, 10, 10, 8, 10]) {
        let cell = format!(" {cell:>0$}", room - 1);
        if line.len() + cell.len() > width.into() {
            break;
        }
        line += &cell;
    }
    line
}
