//! Builds a pattern table by breadth-first search over whole cohorts.
//!
//! A cohort keeps one bit for each order that has been reached. Every move changes a cohort's
//! parity, so each level writes one half of the cohorts and reads the other: a cohort pulls from
//! its neighbours, and threads need no locks. It may pull all that they have reached rather than
//! just their frontier, since what was reached earlier has been pulled already.

use std::collections::VecDeque;

use super::cohorts::{self, Cohorts};
use super::shuffle::{self, Block, Source};
use super::{Index, orders};
use crate::run::budget::Budget;
use crate::run::parallel;
use crate::tables::{Words, prefetch};

/// A block in which all 120 orders have been reached.
const FULL: u128 = u128::MAX >> 8;
const ROTATION_BITS: u32 = 6;
/// Blocks in one thread's piece of a level.
const PIECE_BLOCKS: usize = 8 << 10;
/// How many edges early a neighbour's first blocks are asked for.
const LOOK_AHEAD: usize = 16;

/// The moves between cohorts, which all patterns of one size share.
pub(crate) struct Graph([Half; 2]);

/// The moves out of the cohorts of one parity.
struct Half {
    starts: Vec<u32>,
    /// A cohort's number within the other half, then the rotation.
    edges: Vec<u32>,
}

impl Half {
    fn new(cohorts: &Cohorts, tiles: usize, parity: usize) -> Self {
        let frame = &cohorts.frame;
        let others_start = (1 - parity) * cohorts.counts[0];
        let (mut starts, mut edges) = (vec![0], Vec::new());
        for set in
            cohorts::sets(frame.size.cells(), tiles).filter(|&set| frame.parity(set) == parity)
        {
            for zone in cohorts::zones(frame, set) {
                cohorts.moves(set, zone).for_each(|(from, to)| {
                    let (moved, rotation) = cohorts::after_move(set, from, to);
                    edges.push(
                        ((cohorts.find(moved, from) - others_start) << ROTATION_BITS | rotation)
                            as u32,
                    );
                });
                starts.push(edges.len() as u32);
            }
        }
        Self { starts, edges }
    }

    fn span(&self, cohort: usize) -> std::ops::Range<usize> {
        self.starts[cohort] as usize..self.starts[cohort + 1] as usize
    }
}

impl Graph {
    pub(crate) fn new(index: &Index, threads: usize) -> Self {
        let mut halves = [None, None];
        parallel::fold(
            threads.min(2),
            halves.iter_mut().enumerate(),
            || (),
            |(), (parity, half)| {
                *half = Some(Half::new(&index.cohorts, index.tiles, parity));
            },
        );
        Self(halves.map(|half| half.expect("each half was handed to a worker")))
    }

    /// The level at which each cohort is first reached, so that it can be skipped until then.
    fn first_levels(&self, parity: usize, goal: usize) -> [Vec<u8>; 2] {
        let mut levels = self.0.each_ref().map(|half| vec![u8::MAX; half.starts.len() - 1]);
        levels[parity][goal] = 0;
        let mut queue = VecDeque::from([(parity, goal)]);
        while let Some((parity, cohort)) = queue.pop_front() {
            let (half, next) = (&self.0[parity], levels[parity][cohort] + 1);
            for &edge in &half.edges[half.span(cohort)] {
                let neighbour = (edge >> ROTATION_BITS) as usize;
                if levels[1 - parity][neighbour] == u8::MAX {
                    levels[1 - parity][neighbour] = next;
                    queue.push_back((1 - parity, neighbour));
                }
            }
        }
        levels
    }
}

/// Marks a cohort that is never due again.
const COMPLETE: u8 = u8::MAX;

/// One level's view of the half that it reads.
struct Level<'a> {
    number: usize,
    index: &'a Index,
    moves: &'a Half,
    reached: &'a [Block],
    changed: &'a [bool],
}

/// Consecutive cohorts of the half that a level writes.
struct Piece<'a> {
    first: usize,
    reached: &'a mut [Block],
    table: &'a mut [Block],
    changed: &'a mut [bool],
    due: &'a mut [u8],
}

impl Level<'_> {
    // A browser optimises a function only between its calls, so a hot loop must be called often.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn advance(&self, piece: Piece, grown: &mut [Block]) {
        let blocks = grown.len();
        piece.changed.fill(false);
        // Each cohort's sources are found a turn early, to be fetched while the one before is done.
        let (mut sources, mut later) = (Vec::new(), Vec::new());
        let mut next = self.find_sources(&piece, 0, &mut later);
        while let Some(at) = next {
            std::mem::swap(&mut sources, &mut later);
            next = self.find_sources(&piece, at + 1, &mut later);
            let reached = &mut piece.reached[at * blocks..][..blocks];
            grown.copy_from_slice(reached);
            shuffle::absorb(grown, self.reached, &sources, &later, &self.index.orders);

            let (mut any_new, mut all_reached) = (0, FULL);
            let table = &mut piece.table[at * blocks..][..blocks];
            for ((old, &now), bits) in reached.iter_mut().zip(&*grown).zip(table) {
                let new = u128::from_le_bytes(now) ^ u128::from_le_bytes(*old);
                if self.number & 2 != 0 {
                    *bits = (u128::from_le_bytes(*bits) | new).to_le_bytes();
                }
                *old = now;
                any_new |= new;
                all_reached &= u128::from_le_bytes(now);
            }
            piece.changed[at] = any_new != 0;
            if all_reached == FULL {
                piece.due[at] = COMPLETE;
            }
        }
    }

    /// The piece's first cohort from `start` on that may grow, and what it grows from.
    #[inline(always)]
    fn find_sources(
        &self,
        piece: &Piece,
        start: usize,
        sources: &mut Vec<Source>,
    ) -> Option<usize> {
        let blocks = self.index.orders.blocks;
        let is_due =
            |&at: &usize| piece.due[at] != COMPLETE && usize::from(piece.due[at]) <= self.number;
        sources.clear();
        (start..piece.due.len()).filter(is_due).find(|at| {
            let (span, mut count) = (self.moves.span(piece.first + at), 0);
            sources.resize(span.len() + 1, Source::default());
            for edge in span {
                if let Some(later) = self.moves.edges.get(edge + LOOK_AHEAD) {
                    let start = (later >> ROTATION_BITS) as usize * blocks;
                    prefetch(self.reached, start);
                    prefetch(self.reached, start + 4);
                }
                let edge = self.moves.edges[edge] as usize;
                let neighbour = edge >> ROTATION_BITS;
                sources[count] =
                    Source { start: neighbour * blocks, rotation: edge % (1 << ROTATION_BITS) };
                count += usize::from(self.changed[neighbour]);
            }
            sources.truncate(count);
            count > 0
        })
    }
}

/// For each entry, the second bit of its distance from the goal: tiles in order on `homes`, and
/// the blank at `blank_home`. `None` if the budget or the machine's memory runs out.
pub(super) fn distances(
    index: &Index,
    graph: &Graph,
    (homes, blank_home): (u32, usize),
    budget: &Budget,
    progress: impl Fn(f32),
) -> Option<Words> {
    let (cohorts, blocks) = (&index.cohorts, index.orders.blocks);
    let (mut table_words, mut reached_words) =
        (Words::zeroed(index.words())?, Words::zeroed(index.words())?);
    let table = halves(&mut table_words, cohorts.counts[0] * blocks);
    let mut reached = halves(&mut reached_words, cohorts.counts[0] * blocks);
    let mut changed = cohorts.counts.map(|count| vec![false; count]);

    let goal_parity = cohorts.frame.parity(homes);
    let goal = cohorts.find(homes, blank_home) - goal_parity * cohorts.counts[0];
    let in_order = usize::from(orders::index(&Vec::from_iter(0..index.tiles as u8)));
    reached[goal_parity].as_flattened_mut()[goal * blocks * 16 + in_order / 8] =
        1 << (in_order % 8);
    changed[goal_parity][goal] = true;
    let mut due = graph.first_levels(goal_parity, goal);

    let piece_cohorts = (PIECE_BLOCKS / (blocks + 4)).max(1);
    for number in 1.. {
        let parity = (goal_parity + number) % 2;
        let [own_reached, other_reached] = reached.get_disjoint_mut([parity, 1 - parity]).ok()?;
        let [own_changed, other_changed] = changed.get_disjoint_mut([parity, 1 - parity]).ok()?;
        let level = Level {
            number,
            index,
            moves: &graph.0[parity],
            reached: other_reached,
            changed: other_changed,
        };
        let sets = own_reached
            .chunks_mut(piece_cohorts * blocks)
            .zip(table[parity].chunks_mut(piece_cohorts * blocks));
        let flags =
            own_changed.chunks_mut(piece_cohorts).zip(due[parity].chunks_mut(piece_cohorts));
        let pieces =
            sets.zip(flags).enumerate().map(|(nth, ((reached, table), (changed, due)))| Piece {
                first: nth * piece_cohorts,
                reached,
                table,
                changed,
                due,
            });
        let threads = budget.effort().threads().min(pieces.len() / 4);
        let pieces = pieces.take_while(|_| !budget.expired());
        parallel::fold(
            threads,
            pieces,
            || vec![[0; 16]; blocks + 3],
            |room: &mut Vec<Block>, piece| {
                // Wide stores are slow across cache lines.
                let first = room.as_ptr().addr().wrapping_neg() % 64 / 16;
                level.advance(piece, &mut room[first..][..blocks]);
            },
        );
        if budget.expired() {
            return None;
        }
        if !own_changed.contains(&true) {
            break;
        }
        // A cohort's work lies between its first level and its last.
        let stages =
            |&due: &u8| usize::from(due == COMPLETE) * 2 + usize::from(usize::from(due) <= number);
        progress(
            due[parity].iter().map(stages).sum::<usize>() as f32 / (2 * due[parity].len()) as f32,
        );
    }
    Some(table_words)
}

fn halves(words: &mut [u64], middle: usize) -> [&mut [Block]; 2] {
    bytemuck::cast_slice_mut(words).split_at_mut(middle).into()
}
