//! Says why a board cannot be solved, and what its owner may have meant.

use super::position::Position;
use super::{Goal, Puzzle};
use crate::base::{Message, Remedy};

/// Why a slide board has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolvable {
    reason: String,
    swapped: Option<(u32, u32)>,
    reachable: Vec<Goal>,
}

impl Unsolvable {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let position = Position::new(puzzle);
        let swapped = swapped_pair(puzzle, &position);
        let reachable = reachable_goals(puzzle);
        let mut reason = if position.size.rows == 1 || position.size.columns == 1 {
            order_argument(puzzle, &position)
        } else {
            parity_argument(&position, swapped)
        };
        reason.push('.');
        Self { reason, swapped, reachable }
    }

    /// One plain sentence: the argument, and the likely slip.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The two tiles that stand in each other's place, if the rest of the board is solved.
    pub fn swapped(&self) -> Option<(u32, u32)> {
        self.swapped
    }

    /// The named goals that this board can reach.
    pub fn reachable_goals(&self) -> &[Goal] {
        &self.reachable
    }

    /// Offers the goals that can be reached, if there are any.
    pub(crate) fn other_goals(&self) -> Option<Message> {
        let names: Vec<_> = self.reachable.iter().map(Goal::name).collect();
        let text = format!("As it stands, the board can reach the {} goal", names.join(" or "));
        let remedy = names.iter().fold(Remedy::give("goal"), Remedy::value);
        (!names.is_empty()).then(|| Message::new(text).with_remedy(remedy))
    }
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
             make an even number of swaps, never just one, so two tiles that look alike were \
             probably confused"
        );
    }
    let counted = |n: usize| format!("{} ({n})", if n.is_multiple_of(2) { "even" } else { "odd" });
    let swaps = counted(position.swaps());
    let steps = counted(position.size.distance(position.blank, position.blank_home()));
    format!(
        "Each move is one swap and one step of the blank, but the number of swaps needed is \
         {swaps} and the blank's distance from home is {steps}, so two tiles that look alike may \
         have been confused"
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
        assert!(why.reason().contains("confused"));
    }

    #[test]
    fn a_goal_that_can_be_reached_is_offered_as_a_remedy() {
        let why = explain(3, &[1, 3, 4, 8, 0, 2, 7, 6, 5]);
        assert_eq!(why.reachable_goals(), [Goal::Snail]);
        assert!(
            why.reason()
                .contains("needed is odd (5) and the blank's distance from home is even (2)")
        );
        assert!(why.other_goals().unwrap().to_string().ends_with("snail goal: give goal=snail"));
    }

    #[test]
    fn a_line_names_two_tiles_in_the_wrong_order() {
        let why = explain(1, &[2, 3, 0, 1]);
        assert!(why.reason().ends_with("3 would have to pass 1."), "{why:?}");
        assert_eq!(why.swapped(), None);
    }
}
