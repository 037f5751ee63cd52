//! Takes the moves out of the text that `solve` prints for people.

use std::fmt::Write;

use crate::base::{Error, ErrorKind, Result, Size};
use crate::notations::MovesAs;
use crate::notations::drawing::{hex_panels, is_hex};
use crate::puzzle::{Family, Puzzle};

/// Nothing if `text` is not such an answer. Else its moves as plain text, if it lists them, and
/// what they name.
pub(super) fn read(puzzle: &Puzzle, text: &str) -> Result<Option<(Option<String>, MovesAs)>> {
    // A title may stand above the heading.
    let Some((family, size)) = text.lines().take(3).find_map(heading) else { return Ok(None) };
    if (family, size) != (Family::of(puzzle), puzzle.size()) {
        let cause = format!("the solution is the answer for a {size} {family} board");
        return Err(Error::of(ErrorKind::Shape, cause));
    } else if text.lines().filter_map(heading).nth(1).is_some() {
        let cause = "the solution holds the answers for several boards: give one";
        return Err(Error::of(ErrorKind::Ambiguous, cause));
    }
    let mut lines = text.lines().skip_while(|line| heading(line).is_none());
    let sentences = lines.by_ref().take_while(|line| !line.trim().is_empty());
    let sentences = sentences.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
    let pictures = lines.take_while(|line| !line.contains("; tables: "));
    let moves = match family {
        _ if sentences.contains(": already solved.") => Some(String::new()),
        _ if !sentences.contains(" proved shortest") => None,
        Family::Slide => Some(slides(pictures)).filter(|moves| !moves.trim().is_empty()),
        Family::Flip => match sentences.split_once("Press button") {
            Some((_, list)) => list.split('.').next().map(|list| format!("button{list}")),
            None if is_hex(text.lines().skip_while(|line| heading(line).is_none())) => {
                hex_presses(&text.lines().collect::<Vec<_>>())
            }
            None => presses(&pictures.collect::<Vec<_>>(), size),
        },
    };
    let of_blank = sentences.contains("the way that the blank goes");
    Ok(Some((moves, if of_blank { MovesAs::Blank } else { MovesAs::Tile })))
}

/// Reads the start of `Flip 3x3, cross rule, goal: all off`.
fn heading(line: &str) -> Option<(Family, Size)> {
    let (family, rest) = line.trim_start().split_once(' ')?;
    let family = Family::from_name(family)?;
    let (size, _) = rest.split_once(", ").filter(|(size, _)| size.contains('x'))?;
    Some((family, size.parse().ok()?))
}

/// All that stands beside the boards, less their captions.
fn slides<'a>(pictures: impl Iterator<Item = &'a str>) -> String {
    let is_move = |word: &&str| {
        !word.starts_with(['┌', '└']) && !["Start", "Goal", "Solved", "End"].contains(word)
    };
    let mut moves = String::new();
    for line in pictures.filter(|line| !line.contains("After move")) {
        let words = line.split('│').step_by(2).flat_map(str::split_whitespace);
        moves.extend(words.filter(is_move).flat_map(|word| [word, " "]).chain(["\n"]));
    }
    moves
}

/// The counts under `Presses`, or else the cells in brackets. Each ends under its column's number.
fn presses(pictures: &[&str], size: Size) -> Option<String> {
    let titled =
        pictures.iter().zip(1..).find_map(|(line, next)| Some((next, line.find("Presses")?)));
    let numbered =
        || Some((pictures.iter().position(|line| line.trim_start().starts_with('1'))?, 0));
    let (top, left) = titled.or_else(numbered)?;
    let (numbers, rows) = pictures.get(top..=top + size.rows)?.split_first()?;
    let numbers = numbers.as_bytes();
    let is_digit = |at: usize| numbers.get(at).is_some_and(u8::is_ascii_digit);
    let ends = (left + 1..=numbers.len()).filter(|&end| is_digit(end - 1) && !is_digit(end));
    let mut moves = String::new();
    for (line, row) in rows.iter().zip(1..) {
        let line: Vec<_> = line.chars().collect();
        for (end, column) in ends.clone().zip(1..=size.columns) {
            let cell = line.get(..end).and_then(|cell| cell.rsplit(|c| !c.is_ascii_digit()).next());
            let _ = match (titled, cell) {
                (Some(_), Some(count @ [_, ..])) => {
                    write!(moves, "({row},{column}) x{} ", String::from_iter(count))
                }
                (None, _) if line.get(end) == Some(&']') => write!(moves, "({row},{column}) "),
                _ => Ok(()),
            };
        }
    }
    Some(moves).filter(|moves| !moves.is_empty())
}

/// The same for hexagons, whose cells are counted along each row.
fn hex_presses(lines: &[&str]) -> Option<String> {
    let panels = hex_panels(lines);
    let counts = panels.iter().find(|(title, _)| *title == "Presses");
    let mut moves = String::new();
    for (cells, row) in counts.or(panels.first())?.1.iter().zip(1..) {
        for (cell, column) in cells.iter().zip(1..) {
            let times = if counts.is_some() {
                cell.parse().unwrap_or(0)
            } else {
                u8::from(cell.ends_with(']'))
            };
            moves.extend((times > 0).then(|| format!("({row},{column}) x{times} ")));
        }
    }
    Some(moves).filter(|moves| !moves.is_empty())
}
