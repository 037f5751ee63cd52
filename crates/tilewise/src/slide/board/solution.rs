//! A solution, with the bound that has been proved for its board.

use super::tiles::ANY;
use super::{Direction, Puzzle, Step};

/// Moves that reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Direction>,
    /// The cell that each tile leaves, if there are several blanks.
    cells: Vec<u32>,
    length: u64,
    lower_bound: u64,
}

impl Solution {
    /// The solution that `moves` make, if they are legal and reach the goal. Nothing is proved
    /// about shorter ones, so its lower bound is zero.
    pub fn from_moves(puzzle: &Puzzle, moves: Vec<Direction>) -> Option<Self> {
        Self::with_proved_bound(puzzle, moves, 0)
    }

    /// For Tilewise's own searches, which have proved the bound, perhaps on several machines.
    /// Nothing, if the moves fail their replay or belie it.
    #[doc(hidden)]
    pub fn with_proved_bound(
        puzzle: &Puzzle,
        moves: Vec<Direction>,
        lower_bound: u64,
    ) -> Option<Self> {
        let length = puzzle.metric().length(&moves);
        let holds = puzzle.is_solved_by(&moves) && lower_bound <= length;
        if holds && puzzle.has_several_blanks() {
            let mut board = puzzle.clone();
            let step = |&way| board.step(way).filter(|&step| board.make(step).is_some());
            return Self::from_steps(puzzle, moves.iter().map_while(step))?.bounded(lower_bound);
        }
        holds.then_some(Self { moves, cells: Vec::new(), length, lower_bound })
    }

    /// Replays `steps` until the goal is first reached. Steps of one blank into another are left
    /// out. Nothing, if one is illegal or the goal is never reached.
    pub(crate) fn from_steps(puzzle: &Puzzle, steps: impl Iterator<Item = Step>) -> Option<Self> {
        let (mut board, goal) = (puzzle.clone(), puzzle.goal_tiles());
        let is_wrong = |board: &Puzzle, cell: u32| {
            let wanted = goal[cell as usize];
            usize::from(wanted != ANY && wanted != board.tiles()[cell as usize])
        };
        let mut wrong: usize = (0..goal.len() as u32).map(|cell| is_wrong(&board, cell)).sum();
        let (mut moves, mut cells) = (Vec::new(), Vec::new());
        for step in steps {
            if wrong == 0 {
                break;
            } else if board.tiles()[step.from as usize] != 0 {
                wrong -= is_wrong(&board, step.from) + is_wrong(&board, step.to);
                board.make(step)?;
                wrong += is_wrong(&board, step.from) + is_wrong(&board, step.to);
                moves.push(step.way);
                cells.extend(puzzle.has_several_blanks().then_some(step.from));
            }
        }
        let length = puzzle.metric().length(&moves);
        board.is_solved().then_some(Self { moves, cells, length, lower_bound: 0 })
    }

    /// The same with a bound that has been proved. Nothing, if it belies the bound.
    pub(crate) fn bounded(self, lower_bound: u64) -> Option<Self> {
        (lower_bound <= self.length).then_some(Self { lower_bound, ..self })
    }

    /// Each step, on the puzzle that this solves, with the tile that makes it.
    pub(crate) fn steps<'a>(
        &'a self,
        puzzle: &Puzzle,
    ) -> impl Iterator<Item = (Step, u32)> + use<'a> {
        let mut board = puzzle.clone();
        self.moves.iter().enumerate().map_while(move |(index, &way)| {
            let step = match self.cells.get(index) {
                Some(&from) => Step::out_of(board.size(), from as usize, way),
                None => board.step(way),
            }?;
            Some((step, board.make(step)?))
        })
    }

    /// For each of the [`moves`](Self::moves), the row and the column that its tile leaves. With
    /// several blanks, a direction alone does not say which tile goes.
    pub fn cells<'a>(&'a self, puzzle: &Puzzle) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        let size = puzzle.size();
        self.steps(puzzle).map(move |(step, _)| size.locate(step.from as usize))
    }

    /// One entry for each tile moved, in either metric. [`tiles_moved`](Puzzle::tiles_moved) names
    /// the tiles.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// The number of moves, in the puzzle's metric.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// It is proved that no solution is shorter than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }
}
