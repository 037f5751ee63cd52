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
use crate::puzzle::moves::run_of;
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
    let pushes: Vec<_> = Push::all(puzzle, solution.moves()).collect();
    if pushes.is_empty() {
        return canvas.picture(board_if_it_fits(text.width, puzzle, &[]));
    }
    canvas.say(instruction(text.moves_as, puzzle.metric()));
    if !fits(text.width, puzzle) {
        canvas.say("The board is too large to draw here.");
        canvas.picture([move_list(text, &pushes)]);
    } else if text.steps {
        canvas.picture(steps(text, puzzle, &pushes));
    } else if text.moves_as.is_some() {
        self::puzzle(canvas, puzzle);
        canvas.picture([move_list(text, &pushes)]);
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

/// The advice, and the board with the tile marked.
pub(super) fn hint(text: &Text, puzzle: &Puzzle, next: Move) -> (String, Vec<Block>) {
    let Move::Tile(tile) = next else { return Default::default() };
    let Ok((direction, _)) = run_of(puzzle, tile) else { return Default::default() };
    let name =
        |direction: Direction| ["up", "down", "to the left", "to the right"][direction as usize];
    let advice = match text.moves_as {
        Some(MovesAs::Blank) => {
            format!("Move the blank {}, as far as tile {tile}.", name(direction.opposite()))
        }
        _ => format!("Slide tile {tile} {}.", name(direction)),
    };
    (advice, board_if_it_fits(text.width, puzzle, &[tile]).into_iter().collect())
}

/// The board with its suspects marked, beside the goal that it cannot reach, and then the proof.
pub(super) fn unsolvable(canvas: &mut Canvas, puzzle: &Puzzle, why: &Unsolvable) {
    if fits(canvas.style.width, puzzle) {
        let marked = board(puzzle, why.suspects().as_flattened());
        canvas.picture([marked.titled(title("Board")), goal(puzzle)]);
    }
    canvas.fact("Proof:", why.reason());
}

pub(super) fn board_if_it_fits(width: usize, puzzle: &Puzzle, marked: &[u32]) -> Option<Block> {
    fits(width, puzzle).then(|| board(puzzle, marked))
}

pub(super) fn instruction(moves_as: Option<MovesAs>, metric: Metric) -> &'static str {
    match (moves_as, metric) {
        (Some(MovesAs::Tile), _) => "Each letter is the way that a tile goes.",
        (Some(MovesAs::Blank), _) => "Each letter is the way that the blank goes.",
        (_, Metric::Single) => "Slide each tile into the gap, in this order.",
        (_, Metric::Multi) => "Push each tile towards the gap, with the tiles in between.",
    }
}

fn stages(canvas: &mut Canvas, puzzle: &Puzzle, pushes: &[Push]) {
    let tile_width = tile_width(puzzle);
    let groups = puzzle.size().rows.max(FEWEST_GROUPS_IN_A_STAGE);
    let mut now = puzzle.clone();
    for (stage, first) in pushes.chunks(groups * GROUP).zip((0..).step_by(groups * GROUP)) {
        let caption = if first == 0 { "Start".to_owned() } else { format!("After move {first}") };
        let mut lines = vec![Line::of(Ink::Faint, caption)];
        for (group, number) in stage.chunks(GROUP).zip((first + 1..).step_by(GROUP)) {
            let mut line = Line::of(Ink::Faint, format!("{number:>0$}.", digits(pushes.len())));
            for push in group {
                line.push(Ink::Plain, format!("  {:>tile_width$}", push.tile));
                line.push(Ink::Action, ARROWS[push.run[0] as usize].to_string());
            }
            lines.push(line);
        }
        canvas.picture([board(&now, &[]), Block(lines)]);
        stage.iter().for_each(|push| make(&mut now, push));
    }
    if *puzzle.goal() != Goal::BlankLast {
        canvas.picture([board(&now, &[]), Block(vec![Line::of(Ink::Faint, "Solved")])]);
    }
}

fn steps(text: &Text, puzzle: &Puzzle, pushes: &[Push]) -> Vec<Block> {
    let mut now = puzzle.clone();
    let mut pictures = vec![board(&now, &[]).titled(title("Start"))];
    for (push, number) in pushes.iter().zip(1..) {
        make(&mut now, push);
        let mut caption = title(&format!("{number}. "));
        caption.push(Ink::Action, push.written(text.moves_as));
        pictures.push(board(&now, &[push.tile]).titled(caption));
    }
    pictures
}

/// Nothing but the moves, so that they can be copied.
fn move_list(text: &Text, pushes: &[Push]) -> Block {
    let (within, between) = match text.moves_as {
        Some(MovesAs::Tile | MovesAs::Blank) => ("", " "),
        _ => (" ", "   "),
    };
    let group = |group: &[Push]| {
        group.iter().map(|push| push.written(text.moves_as)).collect::<Vec<_>>().join(within)
    };
    let lines = wrap(pushes.chunks(GROUP).map(group), between, text.width);
    Block(lines.iter().map(|line| Line::of(Ink::Plain, line)).collect())
}

fn make(puzzle: &mut Puzzle, push: &Push) {
    for &direction in push.run {
        puzzle.slide(direction);
    }
}

fn goal(puzzle: &Puzzle) -> Block {
    let solved = puzzle.with_tiles(puzzle.goal_tiles());
    solved.map(|solved| board(&solved, &[]).titled(title("Goal"))).unwrap_or_default()
}

fn title(text: &str) -> Line {
    Line::of(Ink::Faint, format!(" {text}"))
}

fn tile_width(puzzle: &Puzzle) -> usize {
    digits(puzzle.size().cells() - 1)
}

fn fits(width: usize, puzzle: &Puzzle) -> bool {
    let size = puzzle.size();
    size.rows <= MOST_ROWS && size.columns * (tile_width(puzzle) + 2) + 2 <= width
}

/// The tiles in a frame, with those of `marked` in brackets and those at home in colour.
fn board(puzzle: &Puzzle, marked: &[u32]) -> Block {
    let (columns, width) = (puzzle.size().columns, tile_width(puzzle));
    let edge = "─".repeat(columns * (width + 2));
    let goal = puzzle.goal_tiles();
    let mut lines = vec![Line::of(Ink::Faint, format!("┌{edge}┐"))];
    for (row, homes) in puzzle.tiles().chunks(columns).zip(goal.chunks(columns)) {
        let mut line = Line::of(Ink::Faint, "│");
        for (&tile, &home) in row.iter().zip(homes) {
            match tile {
                0 => line.push(Ink::Faint, format!(" {:>width$} ", '·')),
                _ if marked.contains(&tile) => line.push(Ink::Action, format!("[{tile:>width$}]")),
                _ if tile == home => line.push(Ink::Good, format!(" {tile:>width$} ")),
                _ => line.push(Ink::Plain, format!(" {tile:>width$} ")),
            }
        }
        line.push(Ink::Faint, "│");
        lines.push(line);
    }
    lines.push(Line::of(Ink::Faint, format!("└{edge}┘")));
    Block(lines)
}
