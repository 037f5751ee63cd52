//! Counts the boards of a puzzle that is not ordinary. Tiles that the goal never names count as alike.

use super::colours::Colours;
use super::space::Space;
use super::visited::Visited;
use crate::base::Remedy;
use crate::run::Unknown;
use crate::run::budget::Budget;
use crate::slide::Puzzle;

/// The boards at each distance are counted if there are at most so many arrangements.
pub(in crate::slide) const MOST_ARRANGEMENTS: u64 = 20_000_000;

/// The numbers of alike pieces, and whether only half of their arrangements are solvable, if it is
/// either half or all.
pub(in crate::slide) fn arrangements(puzzle: &Puzzle) -> Option<(Vec<usize>, bool)> {
    let colours = Colours::new(puzzle);
    let counts = Vec::from_iter(colours.all.iter().chain([&colours.free]).map(|it| it.cells.len()));
    let are_distinct = counts.iter().all(|&count| count <= 1);
    let is_half = match colours.free.homes[..] {
        // With the last tile and the blank either way round, the parity differs just if they are an
        // even way apart.
        [a, b] if are_distinct => puzzle.size().distance(a, b) % 2 == 1,
        _ => are_distinct,
    };
    (!puzzle.has_walls() && !puzzle.size().is_line()).then_some((counts, is_half))
}

/// The number of boards at each distance from the goal, unless they are too many to count.
pub(in crate::slide) fn depths(
    puzzle: &Puzzle,
    budget: &Budget,
) -> Result<Option<Vec<u64>>, Unknown> {
    let space = Space::new(&Colours::new(puzzle));
    let space = space.filter(|space| space.states() <= MOST_ARRANGEMENTS as f64);
    let count = |space: Space| match space.start.len() {
        ..=16 => count::<16>(&space, budget),
        _ => count::<256>(&space, budget),
    };
    space.map(count).transpose()
}

fn count<const N: usize>(space: &Space, budget: &Budget) -> Result<Vec<u64>, Unknown> {
    let mut visited = Visited::<N>::new();
    if !visited.reserve(space.states() as usize, budget) {
        let remedy = Remedy::give("memory").purpose("to allow more");
        return Err(
            Unknown::new("the boards to be counted do not fit the memory").with_remedy(remedy)
        );
    }
    space.goals(|state| _ = visited.insert(state, 0));
    let (mut counts, mut level) = (Vec::new(), 0..visited.states.len());
    while !level.is_empty() {
        counts.push(level.len() as u64);
        for number in level.clone() {
            budget.check_step(number << 4 | 15)?;
            space.moves(&{ visited.states[number] }, |state, _| _ = visited.insert(state, 0));
        }
        level = level.end..visited.states.len();
    }
    Ok(counts)
}
