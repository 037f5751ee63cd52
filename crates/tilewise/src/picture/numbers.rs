//! Numbered tiles: finds the lattice of labels that is a board, and reads each label.

use super::digits::{self, Guess};
use super::found::{Caveat, Found};
use super::geometry::{Grid, Point, least, median, point};
use super::image::Image;
use super::lattice::{Lattice, Mark, Marks};
use super::numbering::{self, LONGEST_SIDE, cells_of, likeliest_part, size_of};
use crate::base::Size;

/// How many lattices get a glance, and how many of those are read whole.
const MOST_GLANCES: usize = 40;
const MOST_READ: usize = 8;

const MOST_SIFTED: usize = 250;

pub(super) struct Numbers<'a> {
    pub(super) image: &'a Image,
    pub(super) labels: &'a Marks,
}

/// The numbers that stand in the cells of a grid.
pub(super) struct Labelling {
    /// Those in a score of the cells, each after its cell.
    numbers: Vec<(usize, usize)>,
    /// From the middle of a cell to a number's, in cells.
    offset: Point,
    height: f32,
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

    pub(super) fn search(&self, size: Option<Size>) -> Vec<Found> {
        let (mut boards, mut read) = (Vec::<Found>::new(), 0);
        for lattice in self.labels.lattices().iter().take(MOST_GLANCES) {
            let is_known = |board: &Found| {
                let margin = board.grid.with_margin();
                board.doubts.len() < 2
                    && lattice.grid.corners().iter().all(|&at| margin.contains(at))
            };
            let is_too_large =
                lattice.grid.size.rows.max(lattice.grid.size.columns) > LONGEST_SIDE + 3;
            if read < MOST_READ
                && !is_too_large
                && !boards.iter().any(is_known)
                && self.has_numbers(lattice)
            {
                read += 1;
                boards.extend(self.read_lattice(lattice, size));
            }
        }
        boards
    }

    /// A slower search, for small numbers on busy pictures: it reads the labels first.
    pub(super) fn search_among_numbers(&self, size: Option<Size>) -> Vec<Found> {
        let upright = [point(1.0, 0.0), point(0.0, 1.0)];
        let is_number = |l: &Mark| {
            digits::read(self.image, l.centre, upright, l.size.y).clear_number().is_some()
        };
        let labels = &self.labels.sifted(self.image.extent(), MOST_SIFTED, is_number);
        Numbers { image: self.image, labels }.search(size)
    }

    /// A lattice may have strays at its edges, or lack a line whose labels were not seen.
    fn read_lattice(&self, lattice: &Lattice, size: Option<Size>) -> Option<Found> {
        let outer = lattice.grid.with_margin();
        let Size { rows, columns } = outer.size;
        let (mut guesses, mut board) = (vec![None; outer.size.cells()], None);
        for within in [[1, rows - 1, 1, columns - 1], [0, rows, 0, columns]] {
            for cell in cells_of(outer.size, within) {
                guesses[cell].get_or_insert_with(|| self.guess(&outer, cell, lattice.mark_size));
            }
            let numbers = Vec::from_iter(guesses.iter().map(|guess| guess.as_ref()?.number()));
            let part = likeliest_part(outer.size, &numbers, within, size);
            board = part.map(|part| {
                let grid = outer.part(part[0] as isize, part[2] as isize, size_of(part));
                let guesses =
                    Vec::from_iter(cells_of(outer.size, part).filter_map(|cell| guesses[cell]));
                let strays = numbers.iter().flatten().count()
                    - guesses.iter().filter_map(Guess::number).count();
                (numbering::board(self.image, grid, &guesses), strays)
            });
            // Numbers beyond its own, or too few of them, may mean that a line is missing.
            let highest =
                numbers.iter().flatten().filter(|&&number| number >= lattice.grid.size.cells());
            let may_be_cut =
                highest.count() > 0 && 2 * numbers.iter().flatten().count() > lattice.count;
            let found = board.as_ref().map(|(board, _)| board).filter(|board| board.merit > 0.0);
            let is_sure = |board: &Found| board.is_confident() && board.grid.size.cells() > 8;
            if found.map_or(!may_be_cut && size.is_none(), is_sure) {
                break;
            }
        }
        let (mut board, strays) = board.filter(|(board, _)| board.merit > 0.0)?;
        let (cells, extent) = (board.grid.size.cells(), self.image.extent());
        // A few digits of a sudoku are easily taken for a small board.
        let is_plain = cells > 12 || cells > 6 && board.doubts.len() <= cells / 4 || size.is_some();
        let is_large = board.grid.area() > 0.1 * extent.x * extent.y && board.doubts.len() < 2;
        let is_whole = board.is_confident() && cells > 8 && strays < 2 * cells;
        if 4 * strays > cells || cells < 6 && !is_plain {
            board.caveat = Some(Caveat::Faint);
        }
        ((is_plain || is_large) && (is_whole || 3 * strays < cells)).then_some(board)
    }

    /// Looks for numbers anywhere in the cells of a grid.
    pub(super) fn labelling(&self, grid: &Grid) -> Labelling {
        let label = |cell: usize| {
            let (axes, centre) = (grid.axes(cell), grid.centre(cell));
            let offset = |label: &Mark| (label.centre - centre).in_basis(axes);
            let height = |label: &Mark| label.size.y / axes[1].length();
            let is_within =
                |l: &&Mark| offset(l).reach() < 0.47 && (0.04..0.85).contains(&height(l));
            let mut labels =
                Vec::from_iter(self.labels.around(centre, axes[0].reach()).filter(is_within));
            let mut steadiest = || {
                let worth =
                    |&at: &usize| -(labels[at].stability.min(10) as f32) * labels[at].size.y.sqrt();
                least(0..labels.len(), worth).map(|at| labels.swap_remove(at))
            };
            let read = |label: &Mark| {
                let number =
                    digits::read(self.image, label.centre, axes, label.size.y).clear_number()?;
                Some(((cell, number), offset(label), height(label)))
            };
            std::iter::from_fn(&mut steadiest).take(3).find_map(read)
        };
        let cells = grid.size.cells();
        let labels = Vec::from_iter(
            (0..cells.min(20)).map(|at| at * cells / cells.min(20)).filter_map(label),
        );
        Labelling {
            numbers: labels.iter().map(|label| label.0).collect(),
            offset: point(
                median(labels.iter().map(|l| l.1.x)),
                median(labels.iter().map(|l| l.1.y)),
            ),
            height: if labels.is_empty() {
                0.4
            } else {
                median(labels.iter().map(|label| label.2))
            },
        }
    }

    /// Where the shapes of numbers are lost among others, the middles of cells are tried at each height.
    fn centred(&self, grid: &Grid) -> Option<Labelling> {
        let cells = grid.size.cells();
        let at_height = |height: f32| {
            let read = |cell| {
                let axes = grid.axes(cell);
                let guess =
                    digits::read(self.image, grid.centre(cell), axes, height * axes[1].length());
                Some((cell, guess.clear_number().filter(|number| (1..cells).contains(number))?))
            };
            let spread = (0..cells.min(8)).map(|at| (2 * at + 1) * cells / (2 * cells.min(8)));
            Labelling {
                numbers: spread.filter_map(read).collect(),
                offset: Point::default(),
                height,
            }
        };
        let heights = [0.3, 0.42, 0.21, 0.15, 0.1].into_iter();
        let heights = heights.filter(|height| height * grid.pitch() > 6.0);
        least(heights.map(at_height), |labelling| -(labelling.numbers.len() as f32))
    }

    /// Reads cells whose places are known. The merit is 0 if they are no board.
    pub(super) fn read_grid(&self, grid: Grid) -> Found {
        self.read_either(grid, &self.labelling(&grid), || self.centred(&grid))
    }

    /// The same for a grid that may hold anything, which first gets a glance.
    pub(super) fn try_grid(&self, grid: Grid) -> Option<Found> {
        let is_varied = |labelling: &Labelling| labelling.variety() > 1;
        let labelling = self.labelling(&grid);
        let board = if is_varied(&labelling) {
            self.read_either(grid, &labelling, || self.centred(&grid))
        } else {
            let centred = self.centred(&grid).filter(is_varied)?;
            self.read_either(grid, &labelling, || Some(centred))
        };
        (board.merit > 0.0).then_some(board)
    }

    /// The better of two readings. The centred one is made only if the first is in doubt.
    fn read_either(
        &self,
        grid: Grid,
        labelling: &Labelling,
        centred: impl FnOnce() -> Option<Labelling>,
    ) -> Found {
        let found = self.read_labelled(grid, labelling);
        let centred = (!found.is_confident()).then(centred).flatten();
        let other =
            centred.filter(|it| it.numbers.len() > 2).map(|it| self.read_labelled(grid, &it));
        other.filter(|other| other.merit > found.merit).unwrap_or(found)
    }

    fn read_labelled(&self, grid: Grid, labelling: &Labelling) -> Found {
        let on_labels = Grid { origin: grid.origin + labelling.offset, ..grid };
        let guess = |cell| self.guess(&on_labels, cell, point(1.0, labelling.height));
        numbering::board(self.image, grid, &Vec::from_iter((0..grid.size.cells()).map(guess)))
    }
}

impl Labelling {
    /// If the lights show 0 and 1 by their states: whether 0 is on those that are taken as lit.
    pub(super) fn inverts(&self, lights: &[Option<u8>]) -> Option<bool> {
        let count = |number: usize, state: usize| {
            let is_so = |&&(cell, own): &&(usize, usize)| {
                own == number && lights[cell] == Some(state as u8)
            };
            self.numbers.iter().filter(is_so).count()
        };
        [false, true].into_iter().find(|&is_inverted| {
            let [zeros, ones] =
                [0, 1].map(|number| count(number, number ^ usize::from(is_inverted)));
            zeros.min(ones) > 0
                && zeros + ones == self.numbers.len()
                && 2 * self.numbers.len() > lights.len().min(20)
        })
    }

    /// Whether it has numbers, and all are those of 2048.
    pub(super) fn has_only_powers(&self) -> bool {
        self.numbers.len() > 1
            && self.numbers.iter().all(|(_, n)| [2, 4, 8, 16, 32, 64].contains(n))
    }

    /// How many different numbers it has above 3. Lights may show their states, or their presses.
    pub(super) fn variety(&self) -> u32 {
        (self.numbers.iter().fold(0_u128, |seen, (_, number)| seen | 1 << number) >> 4).count_ones()
    }
}
