//! Slide boards in SVG. Each tile carries its own path through the whole solution, which loops.
//! A viewer that cannot animate shows the start, and the moves below it.

use std::collections::HashMap;

use super::image::{CELL, INK, Image};
use crate::base::SharedSort;
use crate::notations::MovesAs;
use crate::notations::moves::Push;
use crate::output::draw::slide::instruction;
use crate::output::draw::words::referral;
use crate::slide::{Puzzle, Solution};

/// Time is counted in ticks: a tile glides for some, and then the board rests.
const TICK_SECONDS: f64 = 0.1;
const GLIDE: usize = 2;
const MOVE: usize = 4;
/// At the start and at the end.
const PAUSE: usize = 15;

const MOST_ANIMATED: usize = 20_000;
pub(super) const MOST_LISTED: usize = 300;

/// By the row that the tile belongs in, so that the goal shows as stripes.
const FACES: [&str; 6] = ["#ffd45e", "#ffb27d", "#f7a1c4", "#c7b3ff", "#94d3f7", "#8fdcae"];

const WALL: &str = "#46506b";
/// A tile that the goal leaves free.
const FREE: &str = "#d5d9e3";

/// A tile's cell at a tick.
type Stop = (usize, usize);

pub(super) fn solution(
    image: &mut Image,
    puzzle: &Puzzle,
    solution: &Solution,
    moves_as: Option<MovesAs>,
) {
    if solution.moves().len() > MOST_ANIMATED {
        board(image, puzzle, None, &[]);
        let too_many = referral("There are too many moves to show", &["json"], image.wording);
        return image.note(&too_many, false);
    }
    image.describe(&Push::list(puzzle, solution, MovesAs::Tiles));
    board(image, puzzle, Some(solution), &[]);
    let pushes: Vec<_> = Push::all(puzzle, solution).map(|push| push.written(moves_as)).collect();
    if (1..=MOST_LISTED).contains(&pushes.len()) {
        let are_letters = matches!(moves_as, Some(MovesAs::Tile | MovesAs::Blank))
            && !puzzle.has_several_blanks();
        if are_letters {
            image.note(instruction(moves_as, puzzle), false);
        }
        // A wide space, so that an arrow is not read with the next tile.
        let gap = if are_letters { "" } else { "\u{2002}" };
        let in_line = if pushes.iter().any(|push| push.contains('(')) { 5 } else { 8 };
        pushes.chunks(in_line).for_each(|line| image.note(&line.join(gap), false));
    }
}

/// The tiles, in motion if there is a `solution`, and with those in `marked` cells outlined.
pub(super) fn board(
    image: &mut Image,
    puzzle: &Puzzle,
    solution: Option<&Solution>,
    marked: &[usize],
) {
    tiles(image, puzzle, puzzle.tiles(), solution, marked);
}

/// The goal of a board whose tiles do not tell it.
pub(super) fn goal(image: &mut Image, puzzle: &Puzzle) {
    if !puzzle.is_ordinary() {
        image.note("The goal", true);
        tiles(image, puzzle, &puzzle.goal_tiles(), None, &[]);
    }
}

pub(super) fn tiles(
    image: &mut Image,
    puzzle: &Puzzle,
    tiles: &[u32],
    solution: Option<&Solution>,
    marked: &[usize],
) {
    let (size, paths) = (puzzle.size(), follow(puzzle, solution));
    let end = 2 * PAUSE + solution.map_or(0, Solution::length) as usize * MOVE;
    let corner = |cell| {
        let (row, column) = size.locate(cell);
        format!("{} {}", column * CELL, row * CELL)
    };
    // Each tile's first home, and how many other tiles come before it in the goal.
    let mut homes = HashMap::new();
    for (home, tile) in puzzle.goal_tiles().into_iter().enumerate().filter(|&(_, tile)| tile != 0) {
        let rank = homes.len();
        homes.entry(tile).or_insert((home, rank));
    }
    let mut cells = Vec::from_iter((0..tiles.len()).filter(|&cell| tiles[cell] != 0));
    cells.shared_sort_by_key(|&cell| homes.get(&tiles[cell]));
    image.tray([size.columns * CELL, size.rows * CELL], |image| {
        for cell in cells {
            let (path, label) = (&paths[cell], puzzle.label(tiles[cell]));
            image.add(format_args!(r#"<g transform="translate({})">"#, corner(cell)));
            let (face, ink) = match (tiles[cell], homes.get(&tiles[cell])) {
                (Puzzle::WALL, _) => (WALL, FREE),
                (Puzzle::ANY, _) | (_, None) => (FREE, INK),
                (_, Some((_, rank))) if puzzle.has_alike_tiles() => {
                    (FACES[rank % FACES.len()], INK)
                }
                (_, Some(&(home, _))) => (FACES[size.locate(home).0 % FACES.len()], INK),
            };
            image.face(0, 0, face);
            let height = [22, 22, 22, 22, 16].get(label.chars().count()).copied().unwrap_or(11);
            image.label(CELL / 2, CELL / 2, height, ink, label);
            if marked.contains(&cell) {
                image.outline(0, 0);
            }
            if let [_, .., (_, last)] = path[..] {
                let stops = || path.iter().copied().chain([(end, last)]);
                let times =
                    join(stops().map(|(tick, _)| format!("{:.6}", tick as f64 / end as f64)));
                let places = join(stops().map(|(_, cell)| corner(cell)));
                let seconds = end as f64 * TICK_SECONDS;
                image.add(format_args!(
                    "<animateTransform attributeName=\"transform\" type=\"translate\" \
                     dur=\"{seconds:.1}s\" repeatCount=\"indefinite\" keyTimes=\"{times}\" \
                     values=\"{places}\"/>"
                ));
            }
            image.add(format_args!("</g>"));
        }
    });
}

/// The stops of the tile that starts in each cell.
fn follow(puzzle: &Puzzle, solution: Option<&Solution>) -> Vec<Vec<Stop>> {
    let mut starts = Vec::from_iter(0..puzzle.tiles().len());
    let mut paths = Vec::from_iter(starts.iter().map(|&cell| vec![(0, cell)]));
    let Some(solution) = solution else { return paths };
    let mut steps = solution.steps(puzzle);
    for (push, tick) in Push::all(puzzle, solution).zip((PAUSE..).step_by(MOVE)) {
        for (step, _) in steps.by_ref().take(push.run.len()) {
            let (from, to) = (step.from as usize, step.to as usize);
            paths[starts[from]].extend([(tick, from), (tick + GLIDE, to)]);
            starts.swap(from, to);
        }
    }
    paths
}

fn join(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Size;
    use crate::slide::{Direction, Metric};

    #[test]
    fn the_tiles_of_a_run_glide_together_only_where_it_counts_once() {
        let puzzle = Puzzle::new(Size::new(1, 3), vec![0, 1, 2]).unwrap();
        let second_tile = |metric| {
            let puzzle = puzzle.clone().with_metric(metric);
            let solution = Solution::from_moves(&puzzle, vec![Direction::Left; 2]);
            follow(&puzzle, solution.as_ref()).swap_remove(2)
        };
        assert_eq!(second_tile(Metric::Multi), [(0, 2), (PAUSE, 2), (PAUSE + GLIDE, 1)]);
        assert_eq!(second_tile(Metric::Single)[1], (PAUSE + MOVE, 2));
    }
}
