//! The slide problems. Both name the way that the blank goes.

use tilewise::{Result, Size, Solution, slide};

use super::case::Case;
use super::tokens::Tokens;

pub(super) fn poj1077(tokens: &mut Tokens) -> Result<Case> {
    Ok(Case::new(read_board(tokens, 3)?, |solution| {
        Ok(blank_moves(solution).map_or("unsolvable".into(), |moves| moves.to_lowercase()) + "\n")
    }))
}

pub(super) fn uva10181(tokens: &mut Tokens) -> Result<Case> {
    Ok(Case::new(read_board(tokens, 4)?, |solution| {
        Ok(blank_moves(solution).unwrap_or_else(|| "This puzzle is not solvable.".into()) + "\n")
    }))
}

fn read_board(tokens: &mut Tokens, side: usize) -> Result<slide::Puzzle> {
    let read_tile = |_| match tokens.word("a tile")? {
        "x" | "X" => Ok(0),
        word => word.parse().map_err(|_| tokens.unexpected("a tile", word)),
    };
    let tiles = (0..side * side).map(read_tile).collect::<Result<_>>()?;
    slide::Puzzle::new(Size::new(side, side), tiles).map_err(|error| tokens.place(error))
}

fn blank_moves(solution: Option<&Solution>) -> Option<String> {
    let Solution::Slide(solution) = solution? else { return None };
    Some(solution.moves().iter().map(|direction| direction.opposite().letter()).collect())
}
