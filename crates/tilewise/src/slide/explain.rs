//! Says why a board cannot be solved, and what its owner may have meant.

use super::position::Position;
use super::{Goal, Puzzle};

/// Numbers that are easily taken for each other, the likeliest first.
const LOOK_ALIKES: [[u32; 2]; 6] = [[6, 9], [1, 7], [3, 8], [12, 21], [16, 19], [5, 6]];
const MOST_SUSPECTS: usize = 3;
/// With more tiles out of place than this, no board is nearly solved.
const MOST_STRAYS: usize = 32;

/// Why a slide board has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolvable {
    reason: String,
    swapped: Option<(u32, u32)>,
    suspects: Vec<[u32; 2]>,
    slip: Slip,
    reachable: Vec<Goal>,
}

/// What points to the suspects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slip {
    NearlySolved,
    LookAlike,
    /// The board is a single line.
    Order,
    /// The board is not ordinary.
    Unknown,
}

impl Unsolvable {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let position = Position::new(puzzle);
        let swapped = swapped_pair(puzzle, &position);
        let (reason, slip, suspects) = if position.size.rows == 1 || position.size.columns == 1 {
            let suspects = Vec::from_iter(exchanged_in_line(puzzle, &position));
            (order_argument(puzzle, &position), Slip::Order, suspects)
        } else if let Some(pair) = exchanged_near_goal(puzzle, &position) {
            (parity_argument(&position, swapped), Slip::NearlySolved, vec![pair])
        } else {
            (parity_argument(&position, swapped), Slip::LookAlike, look_alikes(puzzle, &position))
        };
        Self { reason: reason + ".", swapped, suspects, slip, reachable: reachable_goals(puzzle) }
    }

    /// For a board that is not ordinary. The `reason` lacks its full stop.
    pub(super) fn because(reason: String) -> Self {
        let (swapped, suspects, reachable) = Default::default();
        Self { reason: reason + ".", swapped, suspects, slip: Slip::Unknown, reachable }
    }

    /// The proof, in one plain sentence.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The two tiles that stand in each other's place, if the rest of the board is solved.
    pub fn swapped(&self) -> Option<(u32, u32)> {
        self.swapped
    }

    /// Pairs of tiles that may have been confused, the likeliest first. Exchanging any one pair
    /// makes the board solvable.
    pub fn suspects(&self) -> &[[u32; 2]] {
        &self.suspects
    }

    /// The named goals that this board can reach.
    pub fn reachable_goals(&self) -> &[Goal] {
        &self.reachable
    }

    /// Sentences for a player, less the last full stop.
    pub(crate) fn tiles_to_check(&self) -> String {
        const ANY_PAIR: &str = "Exchanging any two tiles makes the board solvable, so one misread \
                                pair is the usual cause";
        let pairs: Vec<_> = self.suspects.iter().map(|[a, b]| format!("{a} and {b}")).collect();
        match (self.slip, &*pairs.join("; ")) {
            (Slip::Unknown, _) => "Check the board and the goal against the game".to_owned(),
            (Slip::Order, "") => "Check the order of the tiles against the game".to_owned(),
            (_, "") => format!("Check the tiles against the game. {ANY_PAIR}"),
            (Slip::Order, pair) => {
                format!(
                    "Check tiles {pair} against the game. Exchanging them makes the board solvable"
                )
            }
            (Slip::NearlySolved, pair) => {
                format!("Check tiles {pair} against the game: they seem to be swapped. {ANY_PAIR}")
            }
            (Slip::LookAlike, pairs) => {
                format!(
                    "Check the tiles against the game, first those that look alike: {pairs}. {ANY_PAIR}"
                )
            }
        }
    }
}

fn pair(puzzle: &Puzzle, cells: [usize; 2]) -> [u32; 2] {
    let [a, b] = cells.map(|cell| puzzle.tiles()[cell]);
    [a.min(b), a.max(b)]
}

/// The one exchange that puts a line in order, if there is one: it must move the first tile that
/// is too large, and the last that is too small.
fn exchanged_in_line(puzzle: &Puzzle, position: &Position) -> Option<[u32; 2]> {
    let neighbours = position.tiles().zip(position.tiles().skip(1));
    let mut descents = neighbours.filter(|(a, b)| a.1 > b.1).map(|(a, b)| [a.0, b.0]);
    let first = descents.next()?;
    let cells = [first[0], descents.last().unwrap_or(first)[1]];
    let mut mended = position.clone();
    mended.homes.swap(cells[0], cells[1]);
    mended.is_solvable().then(|| pair(puzzle, cells))
}

/// On a board with few tiles out of place, the exchange that brings two of them nearest home.
fn exchanged_near_goal(puzzle: &Puzzle, position: &Position) -> Option<[u32; 2]> {
    let most = (position.size.cells() / 3).clamp(3, MOST_STRAYS);
    let strays: Vec<_> =
        position.tiles().filter(|(cell, home)| cell != home).take(most + 1).collect();
    let distance = |cell, home| position.size.distance(cell, home);
    let gain = |(a, a_home), (b, b_home)| {
        let before = distance(a, a_home) + distance(b, b_home);
        Some((before.checked_sub(distance(a, b_home) + distance(b, a_home) + 1)?, [a, b]))
    };
    let gains = strays.iter().flat_map(|&a| strays.iter().filter_map(move |&b| gain(a, b)));
    gains.max().filter(|_| strays.len() <= most).map(|(_, cells)| pair(puzzle, cells))
}

/// A misread pair seldom lands at home, so a pair that is at home is left out.
fn look_alikes(puzzle: &Puzzle, position: &Position) -> Vec<[u32; 2]> {
    let is_stray = |tile: &u32| {
        let cell = puzzle.tiles().iter().position(|other| other == tile);
        cell.is_some_and(|cell| position.homes[cell] as usize != cell)
    };
    let is_suspect =
        |pair: &[u32; 2]| (pair[1] as usize) < position.size.cells() && pair.iter().any(is_stray);
    LOOK_ALIKES.into_iter().filter(is_suspect).take(MOST_SUSPECTS).collect()
}

fn swapped_pair(puzzle: &Puzzle, position: &Position) -> Option<(u32, u32)> {
    let strays = position.tiles().filter(|(cell, home)| cell != home).take(3);
    match strays.map(|(cell, _)| puzzle.tiles()[cell]).collect::<Vec<_>>()[..] {
        [a, b] if position.blank == position.blank_home() => Some((a.min(b), a.max(b))),
        _ => None,
    }
}

fn reachable_goals(puzzle: &Puzzle) -> Vec<Goal> {
    let can_reach =
        |goal: &Goal| puzzle.clone().with_goal(goal.clone()).is_ok_and(|p| p.is_solvable());
    Goal::USUAL.into_iter().filter(can_reach).collect()
}

fn order_argument(puzzle: &Puzzle, position: &Position) -> String {
    let mut neighbours = position.tiles().zip(position.tiles().skip(1));
    let mut argument = "Tiles in a single line can never pass one another".to_owned();
    if let Some(((first, _), (second, _))) = neighbours.find(|(a, b)| a.1 > b.1) {
        let tiles = puzzle.tiles();
        argument += &format!(", and {} would have to pass {}", tiles[first], tiles[second]);
    }
    argument
}

fn parity_argument(position: &Position, swapped: Option<(u32, u32)>) -> String {
    if let Some((a, b)) = swapped {
        return format!(
            "Only {a} and {b} are out of place, but moves that bring the blank back home always \
             make an even number of swaps, never just one"
        );
    }
    let counted = |n: usize| format!("{} ({n})", if n.is_multiple_of(2) { "even" } else { "odd" });
    let swaps = counted(position.swaps());
    let steps = counted(position.size.distance(position.blank, position.blank_home()));
    format!(
        "Each move is one swap and one step of the blank, but the number of swaps needed is \
         {swaps} and the blank's distance from home is {steps}"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Size;

    fn explain(rows: usize, tiles: &[u32]) -> Unsolvable {
        let puzzle = Puzzle::new(Size::new(rows, tiles.len() / rows), tiles.into()).unwrap();
        assert!(!puzzle.is_solvable());
        Unsolvable::new(&puzzle)
    }

    #[test]
    fn two_confused_tiles_are_named() {
        let mut tiles: Vec<u32> = (1..25).chain([0]).collect();
        tiles.swap(5, 8);
        let why = explain(5, &tiles);
        assert_eq!(why.swapped(), Some((6, 9)));
        assert!(why.reason().starts_with("Only 6 and 9 are out of place"), "{why:?}");
        assert_eq!(why.suspects(), [[6, 9]]);
    }

    #[test]
    fn a_goal_that_can_be_reached_is_found() {
        let why = explain(3, &[1, 3, 4, 8, 0, 2, 7, 6, 5]);
        assert_eq!(why.reachable_goals(), [Goal::Snail]);
        assert!(
            why.reason()
                .contains("needed is odd (5) and the blank's distance from home is even (2)")
        );
    }

    #[test]
    fn a_line_names_two_tiles_in_the_wrong_order() {
        let why = explain(1, &[2, 3, 0, 1]);
        assert!(why.reason().ends_with("3 would have to pass 1."), "{why:?}");
        assert_eq!(why.swapped(), None);
    }

    #[test]
    fn a_nearly_solved_board_names_its_pair_and_a_scrambled_one_its_look_alikes() {
        let loyd = explain(4, &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 0, 14]);
        assert_eq!(loyd.suspects(), [[14, 15]]);
        let scrambled = explain(4, &[0, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 1, 2]);
        assert_eq!(scrambled.suspects(), [[6, 9], [1, 7], [3, 8]]);
    }

    #[test]
    fn every_suspect_mends_its_board_and_a_line_has_one_if_any_pair_does() {
        for (rows, columns) in [(1, 6), (5, 1), (2, 3), (2, 2)] {
            let cells = rows * columns;
            let order = |code: usize| {
                let (mut tiles, mut code) = (Vec::from_iter(0..cells as u32), code);
                for cell in 1..cells {
                    tiles.swap(cell, code % (cell + 1));
                    code /= cell + 1;
                }
                tiles
            };
            for code in 0..(1..=cells).product() {
                let goal =
                    if code % 2 == 0 { Goal::BlankLast } else { Goal::Board(order(code / 3)) };
                let puzzle = Puzzle::new(Size::new(rows, columns), order(code)).unwrap();
                let puzzle = puzzle.with_goal(goal).unwrap();
                let mends = |&[a, b]: &[u32; 2]| {
                    let other =
                        |&tile: &u32| if tile == a || tile == b { a + b - tile } else { tile };
                    puzzle
                        .with_tiles(puzzle.tiles().iter().map(other).collect())
                        .unwrap()
                        .is_solvable()
                };
                if !puzzle.is_solvable() {
                    let why = Unsolvable::new(&puzzle);
                    assert!(why.suspects().iter().all(mends), "{puzzle:?}");
                    let mut pairs = (1..cells as u32).flat_map(|b| (1..b).map(move |a| [a, b]));
                    match why.slip {
                        Slip::Order => {
                            assert_eq!(pairs.find(mends), why.suspects().first().copied())
                        }
                        _ => assert!(pairs.all(|pair| mends(&pair))),
                    }
                }
            }
        }
    }
}
