//! A lower bound for the states of a board of colours, from pattern databases of one size.
//!
//! Disjoint patterns that count their own tiles' moves add up. But where most tiles are free, most
//! moves are theirs, and a pattern that counts every move says more by itself.

use super::patterns::{self, Counted, MOST_PIECES, Pattern, UNREACHED};
use super::space::{NOWHERE, Space};
use crate::base::SharedSort;
use crate::run::budget::Budget;
use crate::slide::Metric;

/// A pattern leaves the blanks out if they have more placements than this for each cell.
const BLANK_PLACEMENTS_A_CELL: f64 = 20.0;

/// The patterns of a heuristic, each as its groups.
#[derive(Default, PartialEq)]
pub(super) struct Design {
    patterns: Vec<(Counted, Vec<usize>)>,
}

impl Design {
    /// Patterns of at most so many entries each, of colours whose homes are near one another.
    pub(super) fn new(space: &Space, most_entries: f64) -> Self {
        let fits = |groups: &[usize]| {
            let pieces: usize = groups.iter().map(|&group| space.groups[group].pieces.len()).sum();
            pieces <= MOST_PIECES && patterns::entries(space, groups) <= most_entries
        };
        let all = Vec::from_iter(0..space.groups.len());
        if fits(&all) {
            return Self { patterns: vec![(Counted::All, all)] };
        }
        let has_blanks = space.placements(0) <= BLANK_PLACEMENTS_A_CELL * space.cells.len() as f64;
        let blanks = &all[..usize::from(has_blanks)];
        let ways = Vec::from_iter(all.iter().map(|&group| ways_home(space, group)));
        // Adds the nearest of the `others` for as long as one fits.
        let grow = |mut groups: Vec<usize>, others: &[usize]| loop {
            let way = |&other: &usize| -> u32 {
                let home = usize::from(space.groups[other].homes[0]);
                groups[blanks.len()..].iter().map(|&group| u32::from(ways[group][home])).sum()
            };
            let may_join =
                |other: &usize| !groups.contains(other) && fits(&[&groups[..], &[*other]].concat());
            match others.iter().copied().filter(may_join).min_by_key(way) {
                Some(nearest) => groups.push(nearest),
                None => break groups,
            }
        };
        let (mut left, mut patterns) = (all[1..].to_vec(), Vec::new());
        // The first tile that is left is at the edge of those, so that none is cut off.
        left.shared_sort_by_key(|&group| space.groups[group].homes[0]);
        if space.is_mostly_open {
            left.shared_sort_by_key(|&group| {
                std::cmp::Reverse(ways[1][usize::from(space.groups[group].homes[0])])
            });
        }
        loop {
            let own = grow(blanks.to_vec(), &left);
            if own.len() == blanks.len() {
                return Self { patterns };
            }
            left.retain(|group| !own.contains(group));
            if has_blanks && (space.is_mostly_open || space.metric == Metric::Multi) {
                patterns.push((Counted::All, grow(own.clone(), &all[1..])));
            }
            if !has_blanks || !space.is_mostly_open || space.groups.len() > 3 * own.len() {
                patterns.push((Counted::Own, own));
            }
        }
    }

    pub(super) fn entries(&self, space: &Space) -> f64 {
        self.patterns.iter().map(|(_, groups)| patterns::entries(space, groups)).sum()
    }
}

/// What is known of the way from a state to the goal.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub(super) bound: u32,
    /// No bound, but it tells better which of two states is nearer.
    pub(super) guess: u32,
}

pub(super) struct Heuristic {
    added: Vec<Pattern>,
    apart: Vec<Pattern>,
    /// The pieces that no added pattern has, each with its way from every cell to the nearest home.
    loose: Vec<(usize, [u8; 256])>,
    /// The sum counts single tiles, and one move may take this many.
    longest_run: u32,
}

impl Heuristic {
    /// `None` if the time or the memory runs out.
    pub(super) fn new(space: &Space, design: &Design, budget: &Budget) -> Option<Self> {
        let mut single = space.clone();
        (single.metric, single.longest_run) = (Metric::Single, 1);
        let (mut added, mut apart, mut covered) = (Vec::new(), Vec::new(), Vec::<usize>::new());
        for (counted, groups) in &design.patterns {
            if *counted == Counted::Own {
                added.push(Pattern::build(&single, groups, *counted, budget)?);
                covered.extend(groups);
            } else {
                apart.push(Pattern::build(space, groups, *counted, budget)?);
            }
        }
        let mut loose = Vec::new();
        for (nth, group) in space.groups.iter().enumerate().skip(1) {
            if !covered.contains(&nth) && group.homes.len() == group.pieces.len() {
                let ways = ways_home(space, nth);
                loose.extend(group.pieces.clone().map(|piece| (piece, ways)));
            }
        }
        Some(Self { added, apart, loose, longest_run: space.longest_run.max(1) as u32 })
    }

    /// `None` if the state has no way to the goal.
    #[inline(always)]
    pub(super) fn estimate<const N: usize>(&self, state: &[u8; N]) -> Option<Estimate> {
        let (mut sum, mut most, mut guess, mut worst) = (0, 0, 0, 0);
        for (piece, ways) in &self.loose {
            sum += u32::from(ways[usize::from(state[piece % N])]);
        }
        for distance in self.added.iter().map(|pattern| pattern.distance(state)) {
            (sum, worst) = (sum + u32::from(distance), worst.max(distance));
        }
        for distance in self.apart.iter().map(|pattern| pattern.distance(state)) {
            (most, guess) = (most.max(distance), guess + u32::from(distance));
        }
        let runs = if self.longest_run == 1 { sum } else { sum.div_ceil(self.longest_run) };
        let estimate = Estimate { bound: runs.max(most.into()), guess: guess + sum };
        (worst.max(most) != UNREACHED).then_some(estimate)
    }
}

/// The steps from each cell to the nearest home of a group, round the walls.
fn ways_home(space: &Space, group: usize) -> [u8; 256] {
    let (mut ways, mut reached) = ([NOWHERE; 256], space.groups[group].homes.clone());
    reached.iter().for_each(|&home| ways[usize::from(home)] = 0);
    let mut done = 0;
    while let Some(cell) = reached.get(done).map(|&cell| usize::from(cell)) {
        for next in space.sources[cell].into_iter().filter(|&next| next != NOWHERE) {
            if ways[usize::from(next)] == NOWHERE {
                ways[usize::from(next)] = ways[cell] + 1;
                reached.push(next);
            }
        }
        done += 1;
    }
    ways
}
