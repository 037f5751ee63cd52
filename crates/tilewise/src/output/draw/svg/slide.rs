//! Slide boards in SVG. Each tile carries its own path through the whole solution, which loops.
//! A viewer that cannot animate shows the start, and the moves below it.

use super::image::{CELL, INK, Image};
use crate::notations::MovesAs;
use crate::notations::moves::Push;
use crate::output::draw::slide::instruction;
use crate::output::draw::words::referral;
use crate::slide::{Direction, Puzzle};

/// Time is counted in ticks: a tile glides for some, and then the board rests.
const TICK_SECONDS: f64 = 0.1;
const GLIDE: usize = 2;
const MOVE: usize = 4;
/// At the start and at the end.
const PAUSE: usize = 15;

const MOST_ANIMATED: usize = 20_000;
const MOST_LISTED: usize = 300;

/// By the row that the tile belongs in, so that the goal shows as stripes.
const FACES: [&str; 6] = ["#ffd45e", "#ffb27d", "#f7a1c4", "#c7b3ff", "#94d3f7", "#8fdcae"];

/// A tile's cell at a tick.
type Stop = (usize, usize);

pub(super) fn solution(
    image: &mut Image,
    puzzle: &Puzzle,
    moves: &[Direction],
    moves_as: Option<MovesAs>,
) {
    if moves.len() > MOST_ANIMATED {
        board(image, puzzle, &[], &[]);
        let too_many = referral("There are too many moves to show", &["json"], image.wording);
        return image.note(&too_many, false);
    }
    image.describe(&Push::list(puzzle, moves, MovesAs::Tiles));
    board(image, puzzle, moves, &[]);
    let pushes: Vec<_> = Push::all(puzzle, moves).map(|push| push.written(moves_as)).collect();
    if (1..=MOST_LISTED).contains(&pushes.len()) {
        let are_letters = matches!(moves_as, Some(MovesAs::Tile | MovesAs::Blank));
        if are_letters {
            image.note(instruction(moves_as, puzzle.metric()), false);
        }
        // A wide space, so that an arrow is not read with the next tile.
        let gap = if are_letters { "" } else { "\u{2002}" };
        pushes.chunks(8).for_each(|line| image.note(&line.join(gap), false));
    }
}

/// The tiles, in motion if there are `moves`, and with those of `marked` outlined.
pub(super) fn board(image: &mut Image, puzzle: &Puzzle, moves: &[Direction], marked: &[u32]) {
    let (size, paths) = (puzzle.size(), follow(puzzle, moves));
    let end = 2 * PAUSE + puzzle.metric().length(moves) as usize * MOVE;
    let corner = |cell| {
        let (row, column) = size.locate(cell);
        format!("{} {}", column * CELL, row * CELL)
    };
    image.tray(size, |image| {
        for (home, tile) in
            puzzle.goal_tiles().into_iter().enumerate().filter(|&(_, tile)| tile > 0)
        {
            let path = &paths[tile as usize];
            image.add(format_args!(r#"<g transform="translate({})">"#, corner(path[0].1)));
            image.face(0, 0, FACES[size.locate(home).0 % FACES.len()]);
            image.number(CELL / 2, CELL / 2, if tile < 1000 { 22 } else { 16 }, INK, tile);
            if marked.contains(&tile) {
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

/// Every tile's stops.
fn follow(puzzle: &Puzzle, moves: &[Direction]) -> Vec<Vec<Stop>> {
    let mut paths = vec![Vec::new(); puzzle.tiles().len()];
    for (cell, &tile) in puzzle.tiles().iter().enumerate() {
        paths[tile as usize].push((0, cell));
    }
    let mut now = puzzle.clone();
    for (push, tick) in Push::all(puzzle, moves).zip((PAUSE..).step_by(MOVE)) {
        for &direction in push.run {
            let to = now.blank();
            let pushed = now.slide(direction).unwrap_or(0);
            paths[pushed as usize].extend([(tick, now.blank()), (tick + GLIDE, to)]);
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
    use crate::slide::Metric;

    #[test]
    fn the_tiles_of_a_run_glide_together_only_where_it_counts_once() {
        let puzzle = Puzzle::new(Size::new(1, 3), vec![0, 1, 2]).unwrap();
        let second_tile = |metric| {
            follow(&puzzle.clone().with_metric(metric), &[Direction::Left; 2]).swap_remove(2)
        };
        assert_eq!(second_tile(Metric::Multi), [(0, 2), (PAUSE, 2), (PAUSE + GLIDE, 1)]);
        assert_eq!(second_tile(Metric::Single)[1], (PAUSE + MOVE, 2));
    }
}
