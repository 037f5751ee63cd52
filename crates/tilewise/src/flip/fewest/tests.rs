//! Each search alone, on kernels small enough to try every solution.

use super::anytime::Anytime;
use super::kernel::Part;
use super::search::Best;
use super::*;
use crate::base::Size;
use crate::flip::tests::plain::Plain;
use crate::flip::tests::{Dice, for_seeds, to_the_end};
use crate::flip::{Builder, Goal, Puzzle, Rule, linear};

/// Calls `test` with each part of the kernel and a first solution's presses in it. It returns the
/// fewest that the part can have, and this the whole puzzle's.
fn sum_parts(
    puzzle: &Puzzle,
    threads: usize,
    mut test: impl FnMut(&Part, Best, &Budget) -> u64,
) -> u64 {
    Budget::alone(&to_the_end().with_threads(threads), |budget| {
        let (wiring, ring) = (&puzzle.wiring, puzzle.wiring.ring);
        let (factors, _) = linear::factor(wiring, budget).unwrap();
        let mut rest = factors.solve(&puzzle.change(puzzle.goals().start)).unwrap().to_vector(ring);
        let parts = Kernel::new(wiring, &*factors, budget).map_or(Vec::new(), |all| all.parts);
        let each = |part: &Part| {
            let presses = part.take(&mut rest, ring);
            test(part, Best { weight: ring.weight(&presses), presses }, budget)
        };
        parts.iter().map(each).sum::<u64>() + ring.weight(&rest)
    })
}

fn by_transform(part: &Part, mut best: Best, budget: &Budget) -> u64 {
    let start = best.presses.clone();
    assert!(votes::search(&part.patterns(), &start, &mut best, budget.threads(), budget));
    best.weight
}

/// A solvable puzzle with several solutions but not too many, and its minimum.
fn with_choices(dice: &mut Dice, states: &[u16]) -> (Puzzle, u64) {
    loop {
        let (size, states) = (Size::new(2 + dice.below(5), 2 + dice.below(6)), dice.pick(states));
        let builder = dice.wiring(size, states).goal(Goal::Off);
        let puzzle = dice.solvable(builder);
        let plain = Plain::new(&puzzle);
        if (16.0..5000.0).contains(&plain.solutions()) {
            let fewest = plain.fewest(&puzzle).unwrap();
            return (puzzle, fewest);
        }
    }
}

#[test]
fn the_transform_finds_the_minimum() {
    for_seeds(40, |dice| {
        let (puzzle, fewest) = with_choices(dice, &[2]);
        assert_eq!(sum_parts(&puzzle, 1, by_transform), fewest, "{puzzle:?}");
    });
}

#[test]
fn the_walk_finds_the_minimum_and_anytime_bounds_stay_below_it() {
    for_seeds(150, |dice| {
        let (puzzle, fewest) = with_choices(dice, &[2, 2, 3, 4, 6, 8, 12]);
        let (ring, threads) = (puzzle.wiring.ring, dice.pick(&[1, 3]));
        let both = |part: &Part, start: Best, budget: &Budget| {
            let mut exact = start.clone();
            assert!(enumerate::search(&part.rows, ring, start.weight, &mut exact, threads, budget));
            let mut anytime = Anytime::default();
            for work in (8..17).map(|power| f64::from(1 << power)) {
                let mut best = start.clone();
                let bound = anytime.advance(part, ring, &mut best, work, u64::MAX, budget);
                assert!(bound.min(best.weight) <= exact.weight, "{puzzle:?}");
                assert!(exact.weight <= best.weight && best.weight == ring.weight(&best.presses));
            }
            exact.weight
        };
        assert_eq!(sum_parts(&puzzle, 1, both), fewest, "{puzzle:?}");
    });
}

#[test]
fn clusters_stay_below_the_minimum_and_meet_it_once_they_see_all() {
    let mut gains = 0;
    for_seeds(30, |dice| {
        let (side, wrap) =
            dice.pick(&[(9, false), (17, false), (19, false), (12, true), (15, true)]);
        let puzzle = dice.solvable(Builder::new(Size::new(side, side)).wrap(wrap));
        let fewest = sum_parts(&puzzle, 1, by_transform);
        let [few, some, all] = [1, 6, 16].map(|dimensions| {
            sum_parts(&puzzle, 1, |part, best, budget| {
                clusters::bound(part, &best.presses, dimensions, budget)
            })
        });
        assert!(few <= fewest && some <= fewest && all == fewest, "{puzzle:?}");
        gains += usize::from(few < some);
    });
    assert!(gains > 10);
}

#[test]
fn the_parity_split_matches_the_whole_transform() {
    let shapes = [(9, 9), (11, 11), (19, 19), (23, 23), (9, 19), (29, 19), (11, 35), (33, 33)];
    let mut splits = 0;
    for_seeds(120, |dice| {
        let (rows, columns) = dice.pick(&shapes);
        let (size, goal) = (Size::new(rows, columns), dice.below(8));
        let puzzle = match goal {
            0 => Builder::new(size).goal(Goal::On).build().unwrap(),
            _ => dice.solvable(Builder::new(size)),
        };
        sum_parts(&puzzle, dice.pick(&[1, 2]), |part, mut best, budget| {
            let fewest = by_transform(part, best.clone(), budget);
            if let Some(split) = part.find_split(size, budget) {
                let short = split.search(&part.patterns(), &mut best.clone(), fewest / 2, budget);
                assert!((fewest / 2..=fewest).contains(&short));
                let bound = split.search(&part.patterns(), &mut best, u64::MAX, budget);
                assert_eq!((bound, best.weight), (fewest, fewest), "{puzzle:?}");
                splits += 1;
            }
            fewest
        });
    });
    assert!(splits >= 100, "{splits}");
}

/// Here the lists are long enough for their sieves to fill many pages. A board and its
/// transpose have one minimum, and reach it by other pairs.
#[test]
fn a_large_split_agrees_with_its_transpose() {
    for_seeds(2, |dice| {
        let puzzle = dice.solvable(Builder::new(Size::new(61, 61)));
        let mirror = puzzle.with_board(puzzle.board().transposed()).unwrap();
        let [one, other] = [(puzzle, 1), (mirror, 2)].map(|(puzzle, threads)| {
            sum_parts(&puzzle, threads, |part, mut best, budget| {
                let bound = part.split.as_ref().unwrap().search(
                    &part.patterns(),
                    &mut best,
                    u64::MAX,
                    budget,
                );
                assert_eq!(bound, best.weight);
                bound
            })
        });
        assert_eq!(one, other);
    });
}

#[test]
fn the_switching_game_matches_the_whole_transform_and_its_strips_stay_below() {
    for_seeds(24, |dice| {
        let size = Size::new(dice.pick(&[3, 9, 11]), dice.pick(&[9, 10, 11]));
        let puzzle = dice.solvable(Builder::new(size).rule(Rule::RowColumn));
        let fewest = sum_parts(&puzzle, 1, by_transform);
        Budget::alone(&to_the_end(), |budget| {
            let (factors, _) = linear::factor(&puzzle.wiring, budget).unwrap();
            let mut search = LineSearch::new(&factors.solve(puzzle.board()).unwrap());
            if search.lower_bound() < search.weight() {
                search.kick(budget);
                search.bound_by_strips(2 + dice.below(8), budget);
                assert!(search.lower_bound() <= fewest && fewest <= search.weight());
                search.advance(1e9, u64::MAX, budget);
            }
            assert_eq!((search.lower_bound(), search.weight()), (fewest, fewest));
            assert!(puzzle.wiring.makes(&search.presses(), puzzle.board()));
        });
    });
}

/// A board with all lights on has many symmetries, and so many ties.
#[test]
fn the_parity_split_lists_the_ties_that_the_transform_sees() {
    let puzzle = Builder::new(Size::new(33, 33)).goal(Goal::On).build().unwrap();
    let mut ties = 0;
    sum_parts(&puzzle, 2, |part, mut best, budget| {
        let (patterns, start) = (part.patterns(), best.presses.clone());
        assert!(votes::search(&patterns, &start, &mut best, 1, budget));
        let mut tally = votes::Tally::default();
        let vote = |at, signature| tally.add(signature, crate::flip::bits::get(&best.presses, at));
        assert!(votes::signatures(&patterns, budget, vote));
        let votes = tally.finish();
        let record = search::Record::of_ties(votes.iter().map(|vote| vote.weight).sum(), budget);
        let offer = |z, score, _| record.offer(z, score);
        assert!(transform::scan(&votes, patterns.len(), &record.score, 1, budget, &offer));
        if let Some(split) = part.find_split(puzzle.size(), budget) {
            let found = split.ties(&best.presses, budget).unwrap().choices;
            assert_eq!(found, record.into_ties().unwrap().choices);
            ties += found.len();
        }
        best.weight
    });
    assert!(ties > 1, "{ties}");
}
