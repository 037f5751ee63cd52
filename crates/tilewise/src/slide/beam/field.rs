//! A position laid out for the beam: quick to move on, and quick to say what a move would change.
//!
//! Cells are numbered in rows over twice as long as the board's, inside a border of walls. So the
//! difference of two numbers names the way between them, and neighbours need no test for the edge.

use super::model::{self, BLANK, HEAVIEST_WAY, Mark, Model, RINGS, Table, Term, WALL, half_square};
use crate::base::Size;
use crate::slide::Direction;
use crate::slide::position::Position;

/// On a large board, only the length beyond this is squared.
const SHORT_WAY: f64 = 2.0;

/// What is known about one way from a cell to another.
#[derive(Clone, Copy, Default)]
struct Way {
    weight: i32,
    distance: u32,
}

pub(super) struct Field<'a> {
    pub(super) model: &'a Model,
    size: Size,
    stride: usize,
    /// What each direction adds to the blank's cell, wrapping.
    jumps: [usize; 4],
    blank: usize,
    blank_home: usize,
    /// By cell; stale under the blank.
    homes: Vec<u32>,
    /// By home.
    cells: Vec<u32>,
    marks: Vec<Mark>,
    home_marks: Vec<Mark>,
    /// Each cell's distance from the blank's home, as far as the model tells them apart.
    rings: Vec<u8>,
    /// These two are indexed by `way_index`.
    ways: Vec<Way>,
    way_marks: Vec<Mark>,
    no_way: usize,
}

/// What a move does.
pub(super) struct Change {
    pub(super) score: i32,
    /// The home of the tile that moves.
    pub(super) home: usize,
    /// One if that tile goes away from home, else minus one.
    pub(super) distance: i32,
    /// To be added to the position's hash.
    pub(super) hash: u64,
}

impl<'a> Field<'a> {
    /// The memory that a field of this size takes.
    pub(super) fn bytes(size: Size) -> u64 {
        (size.rows as u64 + 2) * (2 * size.columns as u64 + 1) * (11 + 2 * 9)
    }

    pub(super) fn new(model: &'a Model, position: &Position) -> Self {
        let size = position.size;
        let stride = 2 * size.columns + 1;
        let room = (size.rows + 2) * stride;
        let mut field = Self {
            model,
            size,
            stride,
            jumps: [stride, stride.wrapping_neg(), 1, usize::MAX],
            blank: 0,
            blank_home: 0,
            homes: vec![0; room],
            cells: vec![0; room],
            marks: vec![WALL; room],
            home_marks: vec![WALL; room],
            rings: vec![0; room],
            ways: Vec::with_capacity(2 * room),
            way_marks: Vec::with_capacity(2 * room),
            no_way: size.rows * stride + size.columns,
        };
        for way in all_ways(size) {
            let distance = (way.0.abs() + way.1.abs()) as u32;
            field.ways.push(Way { weight: model.way_weight(way), distance });
            field.way_marks.push(model::mark(way));
        }
        (field.blank, field.blank_home) =
            (field.cell(position.blank), field.cell(position.blank_home()));
        for (cell, &home) in position.homes.iter().enumerate() {
            let cell = field.cell(cell);
            field.put(field.cell(home as usize), cell);
            field.rings[cell] = field.distance(cell, field.blank_home).min(RINGS as u32 - 1) as u8;
        }
        field.marks[field.blank] = BLANK;
        field.home_marks[field.blank_home] = BLANK;
        field
    }

    /// Suits the weights to a board larger than any that the model was fitted on. No part of the
    /// board is favoured, and long ways weigh as their squares, which sorts the tiles evenly.
    pub(super) fn for_large_board(mut self, steepness: f64) -> Self {
        self.rings.fill(RINGS as u8);
        let longest = (self.size.rows + self.size.columns) as f64;
        let steepness = steepness.min(HEAVIEST_WAY / (longest * longest));
        for ((down, across), way) in all_ways(self.size).zip(&mut self.ways) {
            let length = (down as f64).hypot(across as f64);
            way.weight += (steepness * (length - SHORT_WAY).max(0.0).powi(2)) as i32;
        }
        self
    }

    /// The field's number for a cell of the board.
    pub(super) fn cell(&self, cell: usize) -> usize {
        let (row, column) = self.size.locate(cell);
        self.cell_at(row, column)
    }

    pub(super) fn cell_at(&self, row: usize, column: usize) -> usize {
        (row + 1) * self.stride + column + 1
    }

    /// One more than the highest number of a cell.
    pub(super) fn room(&self) -> usize {
        self.marks.len()
    }

    #[inline(always)]
    pub(super) fn blank(&self) -> usize {
        self.blank
    }

    /// Where the tile with this home is.
    #[inline(always)]
    pub(super) fn find(&self, home: usize) -> usize {
        self.cells[home] as usize
    }

    /// How far the tile with this home is from it.
    pub(super) fn distance_home(&self, home: usize) -> u32 {
        if home == self.blank_home { 0 } else { self.distance(self.find(home), home) }
    }

    #[inline(always)]
    pub(super) fn distance(&self, from: usize, to: usize) -> u32 {
        self.ways[self.way_index(from, to)].distance
    }

    #[inline(always)]
    fn way_index(&self, from: usize, to: usize) -> usize {
        self.no_way + to - from
    }

    /// How much lighter the way of the tile in `cell` gets in a step down, and in a step right.
    pub(super) fn pull(&self, cell: usize) -> (f32, f32) {
        if cell == self.blank {
            return (0.0, 0.0);
        }
        let way = self.way_index(cell, self.homes[cell] as usize);
        let pull = |step: usize| {
            (self.ways[way + step].weight - self.ways[way - step].weight) as f32 / 2.0
        };
        (pull(self.stride), pull(1))
    }

    /// The cell of the tile that would go this way, if there is one.
    #[inline(always)]
    pub(super) fn source(&self, direction: Direction) -> Option<usize> {
        Some(self.blank.wrapping_add(self.jumps[direction as usize]))
            .filter(|&cell| self.marks[cell] != WALL)
    }

    /// Makes a move, which must be legal.
    #[inline(always)]
    pub(super) fn slide(&mut self, direction: Direction) {
        let from = self.blank.wrapping_add(self.jumps[direction as usize]);
        self.put(self.homes[from] as usize, self.blank);
        self.marks[from] = BLANK;
        self.blank = from;
    }

    #[inline(always)]
    fn put(&mut self, home: usize, cell: usize) {
        let mark = self.way_marks[self.way_index(cell, home)];
        self.homes[cell] = home as u32;
        self.cells[home] = cell as u32;
        self.marks[cell] = mark;
        self.home_marks[home] = mark;
    }

    /// What would change if the tile at `from` went in `direction`, into the blank.
    // Its many copies would weigh on a browser's download.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn change(&self, direction: Direction, from: usize) -> Change {
        let (to, home) = (self.blank, self.homes[from] as usize);
        let (old, new) = (self.way_index(from, home), self.way_index(to, home));
        let marks = (self.marks[from], self.way_marks[new]);
        let (old, new) = (self.ways[old], self.ways[new]);
        let single = |cell: usize, way: Way| {
            way.weight - self.model.weight(Term::blank_ring(self.rings[cell]))
                + self.model.weight(Term::home_ring(self.rings[home], way.distance))
                + self.model.weight(Term::cell_ring(self.rings[cell], way.distance))
        };
        let score = single(to, new) - single(from, old)
            + self.change_by_cell(direction, from.min(to), marks)
            + self.change_by_home(home, marks);
        let hash = scatter(home, to).wrapping_sub(scatter(home, from));
        Change { score, home, distance: new.distance as i32 - old.distance as i32, hash }
    }

    /// The pairs and squares about the two cells of a move, of which `first` is the lower.
    #[inline(always)]
    fn change_by_cell(&self, direction: Direction, first: usize, (old, new): (Mark, Mark)) -> i32 {
        let horizontal = !direction.is_vertical();
        let (along, across) = if horizontal { (1, self.stride) } else { (self.stride, 1) };
        // Four steps along the move, of three cells each; the move is between the middle two.
        let corner = first - along - across;
        let step =
            |at: usize| [self.marks[at], self.marks[at + across], self.marks[at + 2 * across]];
        let (before, after) = (step(corner), step(corner + 3 * along));
        let (near, far) = (step(corner + along), step(corner + 2 * along));
        let with = |step: [Mark; 3], middle| [step[0], middle, step[2]];
        let (at_near, at_far, sign) = match direction {
            Direction::Up | Direction::Left => (new, old, 1),
            Direction::Down | Direction::Right => (old, new, -1),
        };
        let pair = |horizontal, a, b| self.model.weight(Term::pair(Table::Pairs, horizontal, a, b));
        let pairs = pair(!horizontal, near[0], at_near)
            + pair(!horizontal, at_near, near[2])
            + pair(horizontal, before[1], at_near)
            - pair(!horizontal, far[0], at_far)
            - pair(!horizontal, at_far, far[2])
            - pair(horizontal, at_far, after[1]);
        let squares = self
            .squares(horizontal, [before, with(near, at_near), with(far, BLANK), after])
            - self.squares(horizontal, [before, with(near, BLANK), with(far, at_far), after]);
        sign * (pairs + squares)
    }

    /// The six squares in a block of four steps by three cells.
    #[inline(always)]
    fn squares(&self, horizontal: bool, steps: [[Mark; 3]; 4]) -> i32 {
        let mut sum = 0;
        for step in 0..3 {
            let (a, b) = (steps[step], steps[step + 1]);
            sum += self.model.weight(Term::square(
                horizontal,
                half_square(a[0], a[1]),
                half_square(b[0], b[1]),
            ));
            sum += self.model.weight(Term::square(
                horizontal,
                half_square(a[1], a[2]),
                half_square(b[1], b[2]),
            ));
        }
        sum
    }

    /// The pairs and squares about the home of the tile that moves.
    #[inline(always)]
    fn change_by_home(&self, home: usize, (old, new): (Mark, Mark)) -> i32 {
        let row = |centre: usize| -> [Mark; 3] {
            let cells = &self.home_marks[centre - 1..centre + 2];
            [cells[0], cells[1], cells[2]]
        };
        let (above, beside, below) = (row(home - self.stride), row(home), row(home + self.stride));
        let weight = |term| self.model.weight(term);
        let sum = |mark: Mark| {
            let (left, right) = (half_square(beside[0], mark), half_square(mark, beside[2]));
            weight(Term::pair(Table::HomePairs, true, beside[0], mark))
                + weight(Term::pair(Table::HomePairs, true, mark, beside[2]))
                + weight(Term::pair(Table::HomePairs, false, above[1], mark))
                + weight(Term::pair(Table::HomePairs, false, mark, below[1]))
                + weight(Term::home_square(half_square(above[0], above[1]), left))
                + weight(Term::home_square(half_square(above[1], above[2]), right))
                + weight(Term::home_square(left, half_square(below[0], below[1])))
                + weight(Term::home_square(right, half_square(below[1], below[2])))
        };
        sum(new) - sum(old)
    }

    /// Every term of the position, one by one: the plain twin of [`change`](Self::change).
    #[cfg(test)]
    pub(super) fn terms(&self, mut visit: impl FnMut(Term)) {
        let stride = self.stride;
        for row in 0..=self.size.rows {
            for cell in row * stride..=row * stride + self.size.columns {
                let corners = [cell, cell + 1, cell + stride, cell + stride + 1];
                let [a, b, c, d] = corners.map(|cell| self.marks[cell]);
                visit(Term::square(false, half_square(a, b), half_square(c, d)));
                visit(Term::pair(Table::Pairs, true, a, b));
                visit(Term::pair(Table::Pairs, false, a, c));
                let [a, b, c, d] = corners.map(|home| self.home_marks[home]);
                visit(Term::home_square(half_square(a, b), half_square(c, d)));
                visit(Term::pair(Table::HomePairs, true, a, b));
                visit(Term::pair(Table::HomePairs, false, a, c));
                if self.marks[cell] < BLANK {
                    let home = self.homes[cell] as usize;
                    let way = self.way_index(cell, home) as u32;
                    let (down, across) = (way / stride as u32, way % stride as u32);
                    visit(Term::way((
                        down as isize - self.size.rows as isize,
                        across as isize - self.size.columns as isize,
                    )));
                    visit(Term::home_ring(self.rings[home], self.distance(cell, home)));
                    visit(Term::cell_ring(self.rings[cell], self.distance(cell, home)));
                }
            }
        }
        visit(Term::blank_ring(self.rings[self.blank]));
    }
}

/// The ways of a board and one step more, in the order of their indexes.
fn all_ways(size: Size) -> impl Iterator<Item = model::Way> {
    let (rows, columns) = (size.rows as isize, size.columns as isize);
    (-rows..=rows).flat_map(move |down| (-columns..=columns).map(move |across| (down, across)))
}

/// A position's hash is the sum of this over its tiles.
#[inline(always)]
fn scatter(home: usize, cell: usize) -> u64 {
    let mixed = ((home as u64) << 32 | cell as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::slide::Metric;
    use crate::slide::position::Symmetry;
    use crate::slide::samples::shuffled;

    fn score(model: &Model, position: &Position) -> i32 {
        let mut score = 0;
        Field::new(model, position).terms(|term| score += model.weight(term));
        for (cell, home) in position.tiles() {
            let (cell, home) = (position.size.locate(cell), position.size.locate(home));
            let way = (home.0 as isize - cell.0 as isize, home.1 as isize - cell.1 as isize);
            score += model.way_weight(way) - model.weight(Term::way(way));
        }
        score
    }

    #[test]
    fn a_change_is_the_difference_of_two_whole_scores() {
        let model = Model::fitted(Metric::Single);
        for (seed, (rows, columns)) in
            (0..100).zip([(2, 2), (2, 9), (5, 3), (12, 13)].into_iter().cycle())
        {
            let before = shuffled(Size::new(rows, columns), seed % (rows * columns), seed as u64);
            let field = Field::new(model, &before);
            for direction in Direction::ALL {
                let mut after = before.clone();
                assert_eq!(after.slide(direction), field.source(direction).is_some());
                let Some(from) = field.source(direction) else { continue };
                let change = field.change(direction, from);
                assert_eq!(change.score, score(model, &after) - score(model, &before));
                assert_eq!(
                    i64::from(change.distance),
                    after.manhattan() as i64 - before.manhattan() as i64
                );
            }
        }
    }

    #[test]
    fn a_board_scores_the_same_however_it_is_turned() {
        let model = Model::fitted(Metric::Multi);
        let position = shuffled(Size::new(6, 7), 9, 1);
        for symmetry in Symmetry::all() {
            assert_eq!(score(model, &symmetry.position(&position)), score(model, &position));
        }
    }
}
