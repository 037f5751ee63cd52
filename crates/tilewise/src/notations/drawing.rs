//! What Tilewise draws, read back: a board in a frame or under its column numbers, perhaps with
//! others beside it, and a whole answer, whose heading gives the rules.

use super::cells::{Cell, Cells};
use super::graph::Graph;
use super::reading::{Board, Goal, Hints, Reading, Readings, Rules, Wiring};
use super::{grid, text, uneven};
use crate::base::ErrorKind::{Ambiguous, Missing, Shape, Unsupported};
use crate::base::{Error, Message, Result, Size};
use crate::puzzle::Family;
use crate::{flip, slide};

/// The heading's family and size, and the rest of it.
fn heading(line: &str) -> Option<(Family, Size, &str)> {
    let (name, rest) = line.split_once(' ')?;
    let (family, (size, rules)) = (Family::from_name(name)?, rest.split_once(", ")?);
    let first = rules.split(',').next()?;
    let is_ours = [" rule", "tile counts", "counts once", "wired button"]
        .iter()
        .any(|end| first.contains(end));
    Some((family, size.parse().ok().filter(|_| is_ours)?, rules))
}

pub(super) fn is_heading(line: &str) -> bool {
    heading(text::trim(line)).is_some()
}

/// The words of `line` without brackets, each with the column of its last character.
fn words(line: &str) -> Vec<(usize, String)> {
    let mut words: Vec<(usize, String)> = Vec::new();
    for (at, c) in line.chars().enumerate().filter(|(_, c)| !" []".contains(*c)) {
        match words.last_mut() {
            Some((end, word)) if *end + 1 == at => (*end, _) = (at, word.push(c)),
            _ => words.push((at, c.into())),
        }
    }
    words
}

/// For each panel under `top`, the columns where its column numbers end.
fn numbered(top: &str) -> Option<Vec<Vec<usize>>> {
    let mut panels: Vec<Vec<usize>> = Vec::new();
    for (end, number) in words(top) {
        match panels.last_mut() {
            _ if number == "1" => panels.push(vec![end]),
            Some(panel) if number.parse() == Ok(panel.len() + 1) => panel.push(end),
            _ => return None,
        }
    }
    Some(panels).filter(|panels| !panels.is_empty())
}

/// Whether `line` may be the top of a drawing.
pub(super) fn may_begin(line: &str) -> bool {
    let start = line.trim_start();
    start.starts_with("┌─") && !line.contains('┬')
        || line.starts_with("   ") && start.starts_with('1') && line.len() < 1024
}

/// Whether `top` and `next` are the first two lines of a drawing.
pub(super) fn begins(top: &str, next: &str) -> bool {
    may_begin(top)
        && (top.contains('┌')
            || numbered(top).is_some_and(|panels| {
                words(next)
                    .first()
                    .is_some_and(|(end, number)| number == "1" && end + 3 <= panels[0][0])
            }))
}

/// The boards that stand side by side in `lines`.
fn panels(lines: &[&str]) -> Option<Vec<Board>> {
    let (top, rows) = lines.split_first()?;
    let Some(panels) = numbered(top) else {
        let corners =
            |corner| top.chars().enumerate().filter(move |&(_, c)| c == corner).map(|(at, _)| at);
        let frame = |(left, right): (usize, usize)| {
            let rows = rows.iter().filter(|row| row.chars().nth(left) == Some('|'));
            let row = |row: &&str| {
                // Marks that are two columns wide leave the frame's side short of its corner.
                let length =
                    if row.chars().nth(right) == Some('|') { right + 1 - left } else { usize::MAX };
                let cells = row.chars().skip(left).take(length).chain(['\n']);
                cells.map(|c| if matches!(c, '[' | ']') { ' ' } else { c }).collect::<String>()
            };
            Board::Text(rows.map(row).collect())
        };
        return Some(corners('┌').zip(corners('┐')).map(frame).take(16).collect());
    };
    let rows: Vec<_> = rows.iter().map(|row| words(row)).collect();
    let panel = |(index, ends): (usize, &Vec<usize>)| {
        let start = index.checked_sub(1).map_or(0, |left| panels[left][panels[left].len() - 1] + 1);
        let end = if index + 1 == panels.len() { usize::MAX } else { ends[ends.len() - 1] };
        let mut cells = vec![Cell::Gap; rows.len() * ends.len()];
        for ((number, row), cells) in (1..).zip(&rows).zip(cells.chunks_mut(ends.len())) {
            let mut words = row.iter().filter(|(at, _)| (start..=end).contains(at));
            words.next().filter(|(_, label)| label.parse() == Ok(number))?;
            for (at, word) in words {
                cells[ends.binary_search(at).ok()?] = Cell::from_word(word)?;
            }
        }
        Some(Board::Cells { size: Size::new(rows.len(), ends.len()), cells, is_flat: false })
    };
    panels.iter().enumerate().take(16).map(panel).collect()
}

/// Reads a drawing, under its `caption`, or a whole answer. Nothing if the columns do not line up.
pub(super) fn read(text: &str, caption: &str, hints: &Hints) -> Option<Readings<'static>> {
    let lines: Vec<_> = [caption].into_iter().chain(text.lines()).collect();
    if is_hex(lines[1..].iter().copied()) {
        return Some(vec![read_hex(&lines[1..])]);
    }
    let picture = |top: usize| {
        let end = (top..lines.len()).find(|&at| grid::is_blank(lines[at])).unwrap_or(lines.len());
        let names = lines[top - 1].split("  ").map(str::trim).filter(|name| !name.is_empty());
        let mut names: Vec<_> = names.collect();
        names.extend(lines[top].ends_with("Solved").then_some("Goal"));
        Some((names, panels(&lines[top..end]).filter(|panels| !panels.is_empty())?))
    };
    let mut tops = (1..lines.len() - 1).filter(|&at| begins(lines[at], lines[at + 1]));
    let is_answer = is_heading(lines[1]);
    let Some((names, boards)) =
        tops.clone().next().filter(|&top| !lines[top - 1].contains("Pattern 1")).and_then(picture)
    else {
        let error = Error::of(Missing, "this answer has no whole drawing of its board");
        return is_answer.then(|| vec![Err(error)]);
    };
    let goal = tops.find_map(|top| {
        let names_goal = lines[top - 1].contains("Goal") || lines[top].ends_with("Solved");
        let (names, mut boards) = names_goal.then(|| picture(top))??;
        let at = names.iter().position(|&name| name == "Goal").filter(|&at| at < boards.len())?;
        Some(Goal::Board(boards.swap_remove(at))).filter(|_| is_answer || at > 0)
    });
    let reading = || {
        if boards.len() > 1 && names.len() < 2 {
            return Err(Error::of(
                Ambiguous,
                "several boards stand side by side: put one under another",
            ));
        }
        let mut reading = match &boards[0] {
            Board::Cells { size, cells, .. } => Reading::from(Cells::new(*size, cells.clone())),
            Board::Uneven(rows) => uneven::filled(rows, flip::Layout::Hex)?.into(),
            Board::Text(rows) | Board::Rows(rows) => {
                let lines: Vec<_> = rows.lines().collect();
                let table =
                    grid::Table::new(rows, &lines).map_err(|e| text::inside("the drawing", e))?;
                let cells = grid::read_cells(
                    rows,
                    &table.rows(),
                    grid::has_bare_rows(&table.rows(), hints),
                    None,
                );
                let cells = cells.map_err(|error| text::inside("the drawing", error))?;
                Cells::new(cells.size, cells.cells).into()
            }
        };
        reading.notes.implied.goal = goal;
        if is_answer {
            add_rules(&mut reading, &lines[1..])?;
        } else if matches!(&boards[0], Board::Cells { cells, .. } if cells.contains(&Cell::Gap)) {
            reading.notes.remarks.push(Message::new(
                "a cell that is left as space is read as a hole, or as the blank",
            ));
        }
        Ok(reading)
    };
    Some(vec![reading()])
}

/// Whether these are the lines of an answer for hexagons, whose columns have no numbers.
pub(crate) fn is_hex<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let opening = text::joined(lines.take(3).map(str::trim), " ");
    is_heading(&opening) && opening.contains(", hex layout,")
}

/// The drawings of hexagons in an answer, each with its title and the cells of its rows.
pub(crate) fn hex_panels<'a>(lines: &[&'a str]) -> Vec<(&'a str, Vec<Vec<&'a str>>)> {
    let row = |(line, number): (&&'a str, usize)| {
        let (label, cells) = line.trim_start().split_once(' ')?;
        (label.parse() == Ok(number))
            .then(|| cells.split_whitespace().filter(|&it| it != "[").collect())
    };
    let rows = |lines: &[&'a str]| lines.iter().zip(1..).map(row).collect::<Option<Vec<_>>>();
    let panel = |lines: &[&'a str]| {
        let (title, below) = lines.split_first()?;
        rows(lines).map(|rows| ("", rows)).or_else(|| Some((title.trim(), rows(below)?)))
    };
    lines.split(|line| grid::is_blank(line)).skip(1).filter_map(panel).collect()
}

fn read_hex(lines: &[&str]) -> Result<Reading<'static>> {
    let cells = |rows: &[Vec<&str>]| -> Option<Vec<Vec<Cell>>> {
        let cell = |word: &&str| Cell::from_word(word.trim_matches(['[', ']']));
        rows.iter().map(|row| row.iter().map(cell).collect()).collect()
    };
    let panels = hex_panels(lines);
    let board = panels.first().filter(|(title, _)| matches!(*title, "" | "Board"));
    let board = board.and_then(|(_, rows)| cells(rows));
    let board =
        board.ok_or_else(|| Error::of(Missing, "this answer has no whole drawing of its board"))?;
    let mut reading = Reading::from(uneven::filled(&board, flip::Layout::Hex)?);
    let goal = panels.iter().find(|(title, _)| *title == "Goal").and_then(|(_, rows)| cells(rows));
    reading.notes.implied.goal = goal.map(|rows| Goal::Board(Board::Uneven(rows)));
    add_rules(&mut reading, lines).map(|()| reading)
}

/// Takes the rules from the heading of an answer, which a narrow screen may have wrapped.
fn add_rules(reading: &mut Reading<'_>, lines: &[&str]) -> Result<()> {
    let opening = text::joined(lines.iter().take(4).map(|line| line.trim()), " ");
    let unknown = |part: &str| {
        Error::of(Unsupported, format!("{} in the heading is not known", text::quoted(part)))
    };
    let (family, size, rules) = heading(&opening).ok_or_else(|| unknown(&opening))?;
    let (rules, goal) = rules.split_once(", goal: ").ok_or_else(|| unknown(rules))?;
    let drawn = reading.content.size();
    if drawn != size {
        return Err(Error::of(
            Shape,
            format!("the heading says {size}, but the drawing is {drawn}"),
        ));
    }
    let Rules { goal: drawn_goal, wiring, wrap, states, metric, layout, graph } =
        &mut reading.notes.implied;
    *states = (family == Family::Flip).then_some(2);
    for part in rules.split(", ") {
        match part.split_once(' ').unwrap_or_default() {
            ("each", "tile counts") => *metric = Some(slide::Metric::Single),
            ("a", "straight run counts once") => *metric = Some(slide::Metric::Multi),
            ("edges", "wrap") => *wrap = Some(true),
            (rule, "rule") => {
                *wiring = Some(Wiring::Rule(rule.parse().map_err(|_| unknown(part))?))
            }
            (name, "layout") => *layout = Some(name.parse().map_err(|_| unknown(part))?),
            (count, "edge" | "edges") => {
                let edges = listed(lines, "Edges:").or((count == "0").then(Vec::new));
                *graph = edges.and_then(|edges| Graph::from_lists(edges).ok()).map(Into::into);
                reading.notes.lacks.push("edges");
            }
            (count, "states") => {
                *states = Some(
                    count
                        .parse()
                        .ok()
                        .filter(|n| (2..=256).contains(n))
                        .ok_or_else(|| unknown(part))?,
                )
            }
            (_, "wired button" | "wired buttons") => {
                *wiring = listed(lines, "Buttons:").map(Wiring::Buttons);
                reading.notes.lacks.push("buttons");
            }
            _ => return Err(unknown(part)),
        }
    }
    let mut words = goal.split(' ');
    match (words.next().unwrap_or_default(), words.next().unwrap_or_default()) {
        ("custom", _) => reading.notes.lacks.push("goal"),
        ("all", "off" | "0") => *drawn_goal = Some(Goal::Flip(flip::Goal::Off)),
        ("all", "the") => *drawn_goal = Some(Goal::Flip(flip::Goal::Uniform)),
        ("all", _) => *drawn_goal = Some(Goal::Flip(flip::Goal::On)),
        (name, _) => *drawn_goal = Some(Goal::Slide(name.parse().map_err(|_| unknown(name))?)),
    }
    reading.family = Some(family);
    reading.notes.remarks.push(Message::new(
        "this is an answer by Tilewise, whose first drawing is taken for the board",
    ));
    Ok(())
}

/// The list after `lead`, which counts cells from 1 and has `-` for a button without any.
fn listed(lines: &[&str], lead: &str) -> Option<Vec<Vec<u32>>> {
    let list = lines
        .iter()
        .skip_while(|line| !line.starts_with(lead))
        .take_while(|line| !grid::is_blank(line));
    let cell = |cell: &str| cell.parse::<u32>().ok()?.checked_sub(1);
    let button = |cells: &str| cells.split(',').filter(|&cell| cell != "-").map(cell).collect();
    let buttons: Option<Vec<_>> =
        list.flat_map(|line| line.split_whitespace()).skip(1).map(button).collect();
    buttons.filter(|buttons| !buttons.is_empty())
}
