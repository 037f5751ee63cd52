//! Numbered tiles: a lattice of labels in which each number stands once.
//!
//! That the tiles are all different is used to settle doubts. Whether they can be solved is not.

use super::assignment::{cheapest, exchange};
use super::digits::{self, Guess};
use super::found::{Caveat, Cells, Found};
use super::geometry::{Grid, Point, least, median, point};
use super::image::{Image, distance, mean_colour};
use super::lattice::{Lattice, Mark, Marks};
use crate::base::Size;

/// Numbers have at most two digits.
pub(super) const LONGEST_SIDE: usize = 10;

/// How many lattices get a glance, and how many of those are read whole.
const MOST_GLANCES: usize = 40;
const MOST_READ: usize = 8;

pub(super) struct Numbers<'a> {
    pub(super) image: &'a Image,
    pub(super) labels: &'a Marks,
}

/// What a search for numbered tiles has met.
#[derive(Default)]
pub(super) struct Met {
    pub(super) boards: Vec<Found>,
    /// Numbers in rows and columns that are no such board, as in a calendar or a sudoku.
    pub(super) tables: Vec<Grid>,
}

impl Numbers<'_> {
    /// Looks again, in other ways, at a label that is not clear at once.
    fn guess(&self, grid: &Grid, cell: usize, label_size: Point) -> Guess {
        let (axes, place) = (grid.axes(cell), grid.centre(cell));
        let height = label_size.y * axes[1].length();
        let label = self.labels.in_cell(grid, cell, label_size);
        let centre = label.map_or(place, |label| label.centre);
        let look = |centre, zoom: f32| digits::read(self.image, centre, axes, height * zoom);
        let first = look(centre, 1.0);
        if first.certainty() > 0.97 && (centre - place).length() < 0.15 * height {
            return first;
        }
        Guess::pooled(&[first, look(place, 1.1), look((centre + place) * 0.5, 0.88)])
    }

    /// Whether a few of a lattice's labels are numbers, and not all the same.
    fn has_numbers(&self, Lattice { grid, mark_size, count, .. }: &Lattice) -> bool {
        let label = |cell| Some((cell, self.labels.in_cell(grid, cell, *mark_size)?.centre));
        let spread = (0..grid.size.cells()).filter_map(label).step_by((count / 5).max(1));
        let (mut numbers, mut misses) = (Vec::new(), 0);
        for (cell, centre) in spread.take(6) {
            let axes = grid.axes(cell);
            match digits::read(self.image, centre, axes, mark_size.y * axes[1].length()).number() {
                Some(number) => numbers.push(number),
                None if misses == 2 => return false,
                None => misses += 1,
            }
            if numbers.len() >= 3 && numbers.iter().any(|&number| number != numbers[0]) {
                return true;
            }
        }
        false
    }

    pub(super) fn search(&self, size: Option<Size>) -> Met {
        let mut met = Met::default();
        let mut read = 0;
        for lattice in self.labels.lattices().iter().take(MOST_GLANCES) {
            let is_known = |board: &Found| {
                let margin = board.grid.part(-1, -1, grown(board.grid.size));
                board.is_confident() && lattice.grid.corners().iter().all(|&at| margin.contains(at))
            };
            if read == MOST_READ || met.boards.iter().any(is_known) || !self.has_numbers(lattice) {
                continue;
            }
            read += 1;
            self.read_lattice(lattice, size, &mut met);
        }
        met
    }

    /// A lattice may have strays at its edges, or lack a line whose labels were not seen.
    fn read_lattice(&self, lattice: &Lattice, size: Option<Size>, met: &mut Met) {
        if lattice.grid.size.rows.max(lattice.grid.size.columns) > LONGEST_SIDE + 3 {
            return met.tables.push(lattice.grid);
        }
        let outer = lattice.grid.part(-1, -1, grown(lattice.grid.size));
        let Size { rows, columns } = outer.size;
        let mut guesses = vec![None; outer.size.cells()];
        let mut board = None;
        for margin in [1, 0] {
            for cell in cells_of(outer.size, [margin, rows - margin, margin, columns - margin]) {
                guesses[cell].get_or_insert_with(|| self.guess(&outer, cell, lattice.mark_size));
            }
            let numbers = Vec::from_iter(guesses.iter().map(|guess| guess.as_ref()?.number()));
            let part = likeliest_part(outer.size, &numbers, margin, size);
            board = part.map(|[top, bottom, left, right]| {
                let size = Size::new(bottom - top, right - left);
                let within = cells_of(outer.size, [top, bottom, left, right]);
                let guesses = Vec::from_iter(within.filter_map(|cell| guesses[cell]));
                let strays = numbers.iter().flatten().count()
                    - guesses.iter().filter_map(Guess::number).count();
                (self.board(outer.part(top as isize, left as isize, size), &guesses), strays)
            });
            if board.as_ref().is_some_and(|(board, _)| board.is_confident()) {
                break;
            }
        }
        let extent = self.image.extent();
        let is_board = |(board, strays): &(Found, usize)| {
            let cells = board.grid.size.cells();
            let is_plain =
                cells > 6 || size.is_some() || board.grid.area() > 0.1 * extent.x * extent.y;
            let is_whole = board.is_confident() && cells > 8 && *strays < 2 * cells;
            is_plain && (is_whole || 3 * strays < cells && 10 * board.doubts.len() < 3 * cells - 2)
        };
        match board.filter(is_board) {
            Some((mut board, strays)) => {
                let cells = board.grid.size.cells();
                if 4 * strays > cells || cells < 6 && size.is_none() {
                    board.caveat = Some(Caveat::Faint);
                }
                met.boards.push(board);
            }
            None => met.tables.push(lattice.grid),
        }
    }

    /// Reads cells whose places are given, wherever in them their labels stand.
    pub(super) fn read_grid(&self, grid: Grid) -> Found {
        let label = |cell: usize| {
            let (axes, centre) = (grid.axes(cell), grid.centre(cell));
            let offset = |label: &Mark| (label.centre - centre).in_basis(axes);
            let height = |label: &Mark| label.size.y / axes[1].length();
            let is_within =
                |l: &&Mark| offset(l).reach() < 0.42 && (0.1..0.85).contains(&height(l));
            let labels = self.labels.around(centre, axes[0].reach()).filter(is_within).take(6);
            let is_number =
                |l: &&Mark| digits::read(self.image, l.centre, axes, l.size.y).number().is_some();
            let best = least(labels.filter(is_number), |l| -(l.stability as f32) * l.size.y)?;
            Some([offset(best).x, offset(best).y, height(best)])
        };
        let cells = grid.size.cells();
        let labels = Vec::from_iter((0..cells).step_by(cells / 20 + 1).filter_map(label));
        let [x, y, height] = [0, 1, 2].map(|at| median(labels.iter().map(|label| label[at])));
        let on_labels = Grid { origin: grid.origin + point(x, y), ..grid };
        let label_size = point(1.0, if labels.is_empty() { 0.4 } else { height });
        let guesses =
            Vec::from_iter((0..cells).map(|cell| self.guess(&on_labels, cell, label_size)));
        self.board(grid, &guesses)
    }

    fn board(&self, grid: Grid, guesses: &[Guess]) -> Found {
        let count = guesses.len();
        // Games draw the blank as nothing, 0, a sign, or the number after the last.
        let chance = |guess: &Guess, tile| match tile {
            0 => guess.empty() + guess.chance(0) + 0.3 * (guess.other() + guess.chance(count)),
            _ => guess.chance(tile),
        };
        let cost = |(guess, oddness): (&Guess, f32)| {
            let mut costs =
                Vec::from_iter((0..count).map(|tile| -(chance(guess, tile) + 1e-5).ln()));
            costs[0] -= (oddness / 8.0).min(3.0);
            costs
        };
        let costs = Vec::from_iter(guesses.iter().zip(self.oddness(&grid)).map(cost));
        let tiles = cheapest(&costs);
        let is_doubt = |&cell: &usize| {
            let is_close = |other| other != cell && exchange(&costs, &tiles, cell, other) < 4.0;
            chance(&guesses[cell], tiles[cell]) < 0.5 || (0..count).any(is_close)
        };
        let doubts = Vec::from_iter((0..count).filter(is_doubt));
        // Beside a puzzle, a game often shows its goal.
        let is_solved = tiles.iter().filter(|&&tile| tile > 0).is_sorted();
        let merit = (count as f32 - 1.5 * doubts.len() as f32)
            * grid.pitch().sqrt()
            * if is_solved { 0.9 } else { 1.0 };
        let tiles = tiles.into_iter().map(|tile| tile as u32).collect();
        Found { grid, cells: Cells::Tiles { tiles, goal: None }, doubts, caveat: None, merit }
    }

    /// How far each cell's colour is from all the others'. It tells the blank from a hidden number.
    fn oddness(&self, grid: &Grid) -> Vec<f32> {
        let colour = |cell| {
            let patch =
                self.image.patch(grid.centre(cell), grid.axes(cell).map(|side| side * 0.7), 5, 5);
            let middle = mean_colour(patch.iter().copied());
            [0, 1, 2].map(|at| median(patch.iter().map(|colour| colour[at])).midpoint(middle[at]))
        };
        let colours = Vec::from_iter((0..grid.size.cells()).map(colour));
        let odd = |cell: usize| {
            let others = colours.iter().enumerate().filter(|&(other, _)| other != cell);
            others.map(|(_, &other)| distance(other, colours[cell])).fold(255.0, f32::min)
        };
        (0..colours.len()).map(odd).collect()
    }
}

/// With one more cell on every side.
fn grown(size: Size) -> Size {
    Size::new(size.rows + 2, size.columns + 2)
}

fn cells_of(size: Size, [top, bottom, left, right]: [usize; 4]) -> impl Iterator<Item = usize> {
    (top..bottom).flat_map(move |row| (left..right).map(move |column| row * size.columns + column))
}

/// The rectangle that comes nearest to holding each of its own numbers once.
fn likeliest_part(
    whole: Size,
    numbers: &[Option<usize>],
    margin: usize,
    size: Option<Size>,
) -> Option<[usize; 4]> {
    let spans = |length: usize| {
        let ends = move |first| {
            (first + 2..=(length - margin).min(first + LONGEST_SIDE)).map(move |end| (first, end))
        };
        (margin..length).flat_map(ends)
    };
    let parts = spans(whole.rows).flat_map(|(top, bottom)| {
        spans(whole.columns).map(move |(left, right)| [top, bottom, left, right])
    });
    let size_of = |&[top, bottom, left, right]: &[usize; 4]| Size::new(bottom - top, right - left);
    let misfit = |part: &[usize; 4]| {
        let count = size_of(part).cells();
        let own = cells_of(whole, *part)
            .filter_map(|cell| numbers[cell])
            .filter(|n| (1..count).contains(n));
        let different = own.fold(0_u128, |seen, number| seen | 1 << number).count_ones() as f32;
        1.5 * (count as f32 - 1.0 - different) - different
    };
    least(parts.filter(|part| size.is_none_or(|size| size == size_of(part))), misfit)
}
