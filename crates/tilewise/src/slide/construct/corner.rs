//! The last two tiles of a side, placed in the fewest moves within three cells by two.

use std::collections::VecDeque;
use std::sync::LazyLock;

/// Steps away from the side, and steps along it.
pub(super) type Spot = (isize, isize);

/// Where the first tile, the second tile and the blank are.
type Spots = [Spot; 3];

const STEPS: [Spot; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The blank's best step from each arrangement, by breadth-first search from the finished ones.
static BEST_STEP: LazyLock<[Option<Spot>; 216]> = LazyLock::new(|| {
    let mut best = [None; 216];
    let mut queue = VecDeque::from([[(0, 0), (0, 1), (1, 0)], [(0, 0), (0, 1), (1, 1)]]);
    while let Some(spots) = queue.pop_front() {
        for step in STEPS {
            let next = after(spots, step);
            let inside = (0..3).contains(&next[2].0) && (0..2).contains(&next[2].1);
            if inside && next[..2] != [(0, 0), (0, 1)] && best[index(next)].is_none() {
                best[index(next)] = Some((-step.0, -step.1));
                queue.push_back(next);
            }
        }
    }
    best
});

/// The blank's steps that leave the two tiles on the side, in order.
pub(super) fn steps(mut spots: Spots) -> impl Iterator<Item = Spot> {
    std::iter::from_fn(move || BEST_STEP[index(spots)].inspect(|&step| spots = after(spots, step)))
}

fn after([first, second, blank]: Spots, step: Spot) -> Spots {
    let to = (blank.0 + step.0, blank.1 + step.1);
    let moved = |tile| if tile == to { blank } else { tile };
    [moved(first), moved(second), to]
}

fn index(spots: Spots) -> usize {
    spots.iter().fold(0, |index, &(depth, along)| index * 6 + (depth * 2 + along) as usize)
}
