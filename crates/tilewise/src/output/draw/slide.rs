//! Slide boards in text.
//!
//! A long solution is cut into stages. Each shows the board as it should then stand, beside the
//! next few lines of moves, so that a slip is noticed soon after it is made.

use super::Text;
use super::canvas::{Block, Canvas, Ink, Line, digits};
use super::words::wrap;
use crate::base::{Message, Remedy};
use crate::notations::MovesAs;
use crate::notations::moves::{ARROWS, Push};
use crate::puzzle::Move;
use crate::puzzle::moves::general_push;
use crate::slide::{Direction, Goal, Metric, Puzzle, Solution, Unsolvable};

/// Moves are read in groups of this many.
const GROUP: usize = 5;
const FEWEST_GROUPS_IN_A_STAGE: usize = 4;
const MOST_ROWS: usize = 32;
/// Nobody follows more moves than this by eye.
const MOST_MOVES: u64 = 5000;

pub(super) fn solution(canvas: &mut Canvas, puzzle: &Puzzle, solution: &Solution) {
    let text = &canvas.style.to_owned();
    if solution.length() > MOST_MOVES && (text.steps || text.moves_as.is_none()) {
        let list = Remedy::give("moves_as").value("tile").purpose("for a plain list");
        let too_many = Message::new("There are too many moves to draw").with_remedy(list);
        return canvas.say(&(too_many.worded(text.wording) + "."));
    }
    let pushes: Vec<_> = Push::all(puzzle, solution).collect();
    if pushes.is_empty() {
        return canvas.picture(board_if_it_fits(text.width, puzzle, &[]));
    }
    canvas.say(instruction(text.moves_as, puzzle));
    if !fits(text.width, puzzle) {
        canvas.say("The board is too large to draw here.");
        canvas.picture([move_list(text, puzzle, &pushes)]);
    } else if text.steps {
        canvas.picture(steps(text, puzzle, &pushes));
    } else if text.moves_as.is_some() {
        self::puzzle(canvas, puzzle);
        canvas.picture([move_list(text, puzzle, &pushes)]);
    } else {
        stages(canvas, puzzle, &pushes);
    }
}

/// Draws the board with its goal; false if it does not fit.
pub(super) fn puzzle(canvas: &mut Canvas, puzzle: &Puzzle) -> bool {
    let fits = fits(canvas.style.width, puzzle);
    canvas.picture(match puzzle.goal() {
        _ if !fits => Vec::new(),
        Goal::BlankLast => vec![board(puzzle, &[])],
        _ => vec![board(puzzle, &[]).titled(title("Start")), goal(puzzle)],
    });
    fits
}

/// The board, and then several solutions, each after its number.
pub(super) fn solutions<'a>(
    canvas: &mut Canvas,
    puzzle: &Puzzle,
    all: impl Iterator<Item = &'a Solution>,
) {
    let (text, all) = (canvas.style, Vec::from_iter(all));
    canvas.say(instruction(text.moves_as, puzzle));
    self::puzzle(canvas, puzzle);
    let (margin, mut lines) = (digits(all.len()) + 1, Vec::new());
    let text = Text { width: text.width.saturating_sub(margin + 2), ..text };
    for (solution, number) in all.into_iter().zip(1..) {
        let mut number = format!("{number}.");
        for moves in move_lines(&text, puzzle, &Vec::from_iter(Push::all(puzzle, solution))) {
            let mut line =
                Line::of(Ink::Faint, format!("{:>margin$}  ", std::mem::take(&mut number)));
            line.push(Ink::Plain, moves);
            lines.push(line);
        }
    }
    canvas.picture([Block(lines)]);
}

/// The advice for each of some moves, and the board with their tiles marked.
pub(super) fn hints(text: &Text, puzzle: &Puzzle, moves: &[Move]) -> (Vec<String>, Vec<Block>) {
    let (advice, cells): (_, Vec<_>) =
        moves.iter().filter_map(|&next| hint(text, puzzle, next)).unzip();
    (advice, board_if_it_fits(text.width, puzzle, &cells).into_iter().collect())
}

/// The advice, and the tile's cell.
fn hint(text: &Text, puzzle: &Puzzle, next: Move) -> Option<(String, usize)> {
    let Move::Tile(tile) = next else { return None };
    let (step, _) = general_push(puzzle, tile).ok()?;
    let name =
        |direction: Direction| ["up", "down", "to the left", "to the right"][direction as usize];
    let (cell, mut tile) = (step.from as usize, puzzle.label(puzzle.tiles()[step.from as usize]));
    if puzzle.has_alike_tiles() {
        let (row, column) = puzzle.size().locate(cell);
        tile += &format!(" at row {}, column {}", row + 1, column + 1);
    }
    let advice = match text.moves_as {
        Some(MovesAs::Blank) if !puzzle.has_several_blanks() => {
            format!("Move the blank {}, as far as tile {tile}.", name(step.way.opposite()))
        }
        _ => format!("Slide tile {tile} {}.", name(step.way)),
    };
    Some((advice, cell))
}

/// The board with its suspects marked, beside the goal that it cannot reach, and then the proof.
pub(super) fn unsolvable(canvas: &mut Canvas, puzzle: &Puzzle, why: &Unsolvable) {
    if fits(canvas.style.width, puzzle) {
        let marked = board(puzzle, &suspect_cells(puzzle, why));
        canvas.picture([marked.titled(title("Board")), goal(puzzle)]);
    }
    canvas.fact("Proof:", why.reason());
}

pub(super) fn suspect_cells(puzzle: &Puzzle, why: &Unsolvable) -> Vec<usize> {
    let cell = |tile| puzzle.tiles().iter().position(|other| other == tile);
    why.suspects().iter().flatten().filter_map(cell).collect()
}

pub(super) fn board_if_it_fits(width: usize, puzzle: &Puzzle, marked: &[usize]) -> Option<Block> {
    fits(width, puzzle).then(|| board(puzzle, marked))
}

pub(super) fn instruction(moves_as: Option<MovesAs>, puzzle: &Puzzle) -> &'static str {
    match (moves_as, puzzle.metric()) {
        _ if puzzle.has_several_blanks() && puzzle.has_alike_tiles() => {
            "Slide the tile at each (row,column) the way of its arrow, in this order."
        }
        _ if puzzle.has_several_blanks() => "Slide each tile the way of its arrow, in this order.",
        (Some(MovesAs::Tile), _) => "Each letter is the way that a tile goes.",
        (Some(MovesAs::Blank), _) => "Each letter is the way that the blank goes.",
        (_, Metric::Single) => "Slide each tile into the gap, in this order.",
        (_, Metric::Multi) => "Push each tile towards the gap, with the tiles in between.",
    }
}

fn stages(canvas: &mut Canvas, puzzle: &Puzzle, pushes: &[Push]) {
    let names = pushes.iter().map(|push| push.name().chars().count());
    let tile_width = names.fold(tile_width(puzzle), usize::max);
    let groups = puzzle.size().rows.max(FEWEST_GROUPS_IN_A_STAGE);
    let mut now = puzzle.clone();
    for (stage, first) in pushes.chunks(groups * GROUP).zip((0..).step_by(groups * GROUP)) {
        let caption = if first == 0 { "Start".to_owned() } else { format!("After move {first}") };
        let mut lines = vec![Line::of(Ink::Faint, caption)];
        for (group, number) in stage.chunks(GROUP).zip((first + 1..).step_by(GROUP)) {
            let mut line = Line::of(Ink::Faint, format!("{number:>0$}.", digits(pushes.len())));
            for push in group {
                line.push(Ink::Plain, format!("  {:>tile_width$}", push.name()));
                line.push(Ink::Action, ARROWS[push.run[0] as usize].to_string());
            }
            lines.push(line);
        }
        canvas.picture([board(&now, &[]), Block(lines)]);
        stage.iter().for_each(|push| push.make(&mut now));
    }
    if puzzle.goal_tiles().contains(&Puzzle::ANY) {
        canvas.picture([board(&now, &[]).titled(title("End")), goal(puzzle)]);
    } else if *puzzle.goal() != Goal::BlankLast {
        canvas.picture([board(&now, &[]), Block(vec![Line::of(Ink::Faint, "Solved")])]);
    }
}

fn steps(text: &Text, puzzle: &Puzzle, pushes: &[Push]) -> Vec<Block> {
    let mut now = puzzle.clone();
    let mut pictures = vec![board(&now, &[]).titled(title("Start"))];
    for (push, number) in pushes.iter().zip(1..) {
        push.make(&mut now);
        let mut caption = title(&format!("{number}. "));
        caption.push(Ink::Action, push.written(text.moves_as));
        pictures.push(board(&now, &[push.step.to as usize]).titled(caption));
    }
    pictures
}

/// Nothing but the moves, so that they can be copied.
fn move_list(text: &Text, puzzle: &Puzzle, pushes: &[Push]) -> Block {
    Block(move_lines(text, puzzle, pushes).iter().map(|line| Line::of(Ink::Plain, line)).collect())
}

fn move_lines(text: &Text, puzzle: &Puzzle, pushes: &[Push]) -> Vec<String> {
    let (within, between) = match text.moves_as {
        Some(MovesAs::Tile | MovesAs::Blank) if !puzzle.has_several_blanks() => ("", " "),
        _ => (" ", "   "),
    };
    let group = |group: &[Push]| {
        group.iter().map(|push| push.written(text.moves_as)).collect::<Vec<_>>().join(within)
    };
    wrap(pushes.chunks(GROUP).map(group), between, text.width)
}

fn goal(puzzle: &Puzzle) -> Block {
    frame(puzzle, &puzzle.goal_tiles(), &[]).titled(title("Goal"))
}

fn title(text: &str) -> Line {
    Line::of(Ink::Faint, format!(" {text}"))
}

fn tile_width(puzzle: &Puzzle) -> usize {
    match puzzle.is_ordinary() {
        true => digits(puzzle.size().cells() - 1),
        false => puzzle
            .tiles()
            .iter()
            .map(|&tile| puzzle.label(tile).chars().count())
            .fold(1, usize::max),
    }
}

fn fits(width: usize, puzzle: &Puzzle) -> bool {
    let size = puzzle.size();
    size.rows <= MOST_ROWS && size.columns * (tile_width(puzzle) + 2) + 2 <= width
}

fn board(puzzle: &Puzzle, marked: &[usize]) -> Block {
    frame(puzzle, puzzle.tiles(), marked)
}

/// The `tiles` in a frame, with those in `marked` cells in brackets and those at home in colour.
fn frame(puzzle: &Puzzle, tiles: &[u32], marked: &[usize]) -> Block {
    let (columns, width) = (puzzle.size().columns, tile_width(puzzle));
    let edge = "─".repeat(columns * (width + 2));
    let goal = puzzle.goal_tiles();
    let mut lines = vec![Line::of(Ink::Faint, format!("┌{edge}┐"))];
    for (row, first) in tiles.chunks(columns).zip((0..).step_by(columns)) {
        let mut line = Line::of(Ink::Faint, "│");
        for (&tile, cell) in row.iter().zip(first..) {
            let label = if tile == 0 { "·".to_owned() } else { puzzle.label(tile) };
            let (ink, [open, close]) = match tile {
                0 | Puzzle::WALL | Puzzle::ANY => (Ink::Faint, [' '; 2]),
                _ if marked.contains(&cell) => (Ink::Action, ['[', ']']),
                _ if tile == goal[cell] => (Ink::Good, [' '; 2]),
                _ => (Ink::Plain, [' '; 2]),
            };
            line.push(ink, format!("{open}{label:>width$}{close}"));
        }
        line.push(Ink::Faint, "│");
        lines.push(line);
    }
    lines.push(Line::of(Ink::Faint, format!("└{edge}┘")));
    Block(lines)
}
