//! Breadth-first search over all boards of up to 16 cells, one bit a board and a matrix at a time.
//!
//! A [`Space`] is a bipartite graph whose vertices come in cohorts. A cohort is a matrix of bits,
//! and an edge joins two cohorts bit for bit, by one permutation of the rows and one of the
//! columns. Permuting whole rows is cheap and permuting bits within a row is not, so the two sides
//! keep their matrices transposed to each other: to cross an edge, pick rows, transpose, and pick
//! rows again.
//!
//! What is within `d + 1` steps on one side is the neighbourhood of what is within `d` on the
//! other. So no frontier is kept, and each cohort pulls from the side that nobody is writing.

use super::matrix;
use super::space::{Space, Vertex};
use crate::run::budget::Budget;
use crate::run::parallel;
use crate::tables::Words;

/// A thread takes about this many words of cohorts at a time.
const SHARE_WORDS: usize = 1 << 16;

/// A search that spreads from one vertex of side 0.
pub(crate) struct BreadthFirst<'a> {
    space: &'a Space,
    reached: Words,
    tallies: [Vec<Tally>; 2],
    distance: usize,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    reached: u32,
    /// Whether the latest step towards this cohort's side added to it.
    grew: bool,
}

impl<'a> BreadthFirst<'a> {
    /// `None` if the system has no memory for a set of all vertices.
    pub(crate) fn new(space: &'a Space, source: Vertex) -> Option<Self> {
        let mut reached = Words::zeroed(space.set_len())?;
        let bit = space.bit(0, source);
        bytemuck::cast_slice_mut::<_, u32>(&mut reached)[(bit / 32) as usize] = 1 << (bit % 32);
        let mut tallies = [0, 1].map(|side| vec![Tally::default(); space.cohorts(side)]);
        tallies[0][source.cohort as usize] = Tally { reached: 1, grew: true };
        Some(Self { space, reached, tallies, distance: 0 })
    }

    /// The share of all vertices that has been reached.
    pub(crate) fn progress(&self) -> f32 {
        let tallies = || self.tallies.iter().flatten();
        let reached: u64 = tallies().map(|tally| u64::from(tally.reached)).sum();
        reached as f32 / self.space.cohort_capacity as f32 / tallies().count() as f32
    }

    /// Goes one step further, adds the new vertices to the set `marks`, and counts them.
    /// `None` if the budget ran out, after which the search is useless.
    pub(crate) fn step(&mut self, marks: Option<&mut [u64]>, budget: &Budget) -> Option<u64> {
        self.distance += 1;
        let (space, side) = (self.space, self.distance % 2);
        let (targets, sources) = own_and_other(space.sides_mut(&mut self.reached), side);
        let (tallies, source_tallies) = own_and_other(self.tallies.each_mut(), side);
        let (sources, source_tallies) = (&*sources, &*source_tallies);
        let (words, source_words) = (space.layout.words(side), space.layout.words(1 - side));

        let share = SHARE_WORDS.div_ceil(words);
        let threads = budget.effort().threads().min(tallies.len().div_ceil(share));
        let marks = marks.map(|marks| own_and_other(space.sides_mut(marks), side).0);
        let mut marks = marks.map(|marks| marks.chunks_mut(share * words));
        let shares = targets.chunks_mut(share * words).zip(tallies.chunks_mut(share));
        let shares = shares.map(|share| (share, marks.as_mut().and_then(Iterator::next)));

        let state = || (0, vec![0; words], space.layout.scratch());
        let shares = shares.enumerate().take_while(|_| !budget.expired());
        let states = parallel::fold(threads, shares, state, |(found, pulled, scratch), item| {
            let (index, ((targets, tallies), mut marks)) = item;
            for (at, (target, tally)) in targets.chunks_mut(words).zip(tallies).enumerate() {
                tally.grew = false;
                let edges = space.edges(side, index * share + at).iter();
                let mut news = edges.filter(|e| source_tallies[e.cohort as usize].grew).peekable();
                if tally.reached == space.cohort_capacity || news.peek().is_none() {
                    continue;
                }
                for edge in news {
                    let source = &sources[edge.cohort as usize * source_words..][..source_words];
                    space.layout.pull(side, source, space.shuffles(edge), scratch, pulled);
                }
                let marks = marks.as_mut().map(|marks| &mut marks[at * words..][..words]);
                let new = matrix::absorb(pulled, target, marks);
                *tally = Tally { reached: tally.reached + new, grew: new > 0 };
                *found += u64::from(new);
            }
        });
        (!budget.expired()).then(|| states.iter().map(|state| state.0).sum())
    }
}

fn own_and_other<T>([first, second]: [T; 2], side: usize) -> (T, T) {
    if side == 0 { (first, second) } else { (second, first) }
}
