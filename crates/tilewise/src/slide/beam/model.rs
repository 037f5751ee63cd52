//! Says how promising a position looks, as a sum of fitted weights; lower is better.
//!
//! Distance alone misses what makes a board hard: tiles in one another's way. So each tile gets a
//! mark for the way that it has to go, and there is a weight for the marks of every two adjacent
//! tiles and of every square of four. The same is done with the tiles laid out by their homes,
//! which catches tiles that will meet on arrival. Every term is local, so a move changes only a
//! few, and one set of weights serves every size and goal. `fit.rs` says where they come from.

use std::sync::LazyLock;

use crate::base::SharedSort;
use crate::slide::Metric;

/// Rows and columns from a tile to its home.
pub(super) type Way = (isize, isize);

/// A way in brief: `4 + 3 * sign(rows) + sign(columns)` in the high half, which is all that a
/// square sees, and the two lengths, up to `MARK_REACH`, in the low half.
pub(super) type Mark = u8;

pub(super) const BLANK: Mark = 0x90;
pub(super) const WALL: Mark = 0xA0;
const MARK_REACH: isize = 3;

/// Leaves room in an `i32` for sums of a few weights.
pub(super) const HEAVIEST_WAY: f64 = 1e8;
/// Ways have a weight of their own up to this length on each axis.
const WAY_REACH: usize = 9;
/// Distances from the blank's home are told apart below this.
pub(super) const RINGS: usize = 20;
/// A tile's own distances are told apart below this, where they are paired with a ring.
const DISTANCES: usize = 8;

/// The tables of a model. Those that come in twos are for the vertical axis, then the horizontal.
#[derive(Clone, Copy)]
pub(super) enum Table {
    Squares = 0,
    Pairs = 2,
    HomePairs = 4,
    HomeSquares = 6,
    Singles = 7,
}

pub(super) const TABLES: usize = 8;

/// One entry of one table.
#[derive(Clone, Copy)]
pub(super) struct Term {
    table: usize,
    index: u16,
}

impl Term {
    /// Its place among the entries of all tables.
    #[inline(always)]
    pub(super) fn slot(self) -> usize {
        (self.table % TABLES) << 16 | usize::from(self.index)
    }

    /// Two marks, the second one step further along the axis.
    #[inline(always)]
    pub(super) fn pair(table: Table, horizontal: bool, first: Mark, second: Mark) -> Self {
        let index = u16::from_le_bytes([first, second]);
        Self { table: table as usize + usize::from(horizontal), index }
    }

    /// Two [`half_square`]s across the axis, the second one step further along it.
    #[inline(always)]
    pub(super) fn square(horizontal: bool, first: u8, second: u8) -> Self {
        Self::pair(Table::Squares, horizontal, first, second)
    }

    /// The upper and the lower [`half_square`] of a square of homes.
    #[inline(always)]
    pub(super) fn home_square(upper: u8, lower: u8) -> Self {
        Self::pair(Table::HomeSquares, false, upper, lower)
    }

    pub(super) fn way((down, across): Way) -> Self {
        let length = |steps: isize| steps.unsigned_abs().min(WAY_REACH);
        Self::single(0, length(down), length(across))
    }

    /// Tiles with homes far from the blank's are best finished first.
    #[inline(always)]
    pub(super) fn home_ring(ring: u8, distance: u32) -> Self {
        Self::single(1, ring.into(), (distance as usize).min(DISTANCES - 1))
    }

    /// So is work that lies far from the blank's home.
    #[inline(always)]
    pub(super) fn cell_ring(ring: u8, distance: u32) -> Self {
        Self::single(2, ring.into(), (distance as usize).min(DISTANCES - 1))
    }

    #[inline(always)]
    pub(super) fn blank_ring(ring: u8) -> Self {
        Self::single(3, ring.into(), 0)
    }

    #[inline(always)]
    fn single(kind: usize, major: usize, minor: usize) -> Self {
        Self { table: Table::Singles as usize, index: (kind << 9 | major << 4 | minor) as u16 }
    }
}

/// Half a square: the signs of two adjacent marks.
#[inline(always)]
pub(super) fn half_square(first: Mark, second: Mark) -> u8 {
    first >> 4 | second & 0xF0
}

pub(super) fn mark((down, across): Way) -> Mark {
    let length = |steps: isize| steps.abs().min(MARK_REACH);
    ((4 + 3 * down.signum() + across.signum()) << 4 | length(down) << 2 | length(across)) as Mark
}

/// The weights, spread over tables that need no arithmetic to index.
pub(super) struct Model {
    tables: Box<[i16; TABLES << 16]>,
    pub(super) metric: Metric,
}

impl Model {
    pub(super) fn fitted(metric: Metric) -> &'static Self {
        fn load(metric: Metric, bytes: &[u8]) -> Model {
            let weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
            Model::new(metric, &Ties::new(), &weights.collect::<Vec<_>>())
        }
        static SINGLE: LazyLock<Model> =
            LazyLock::new(|| load(Metric::Single, include_bytes!("single.weights")));
        static MULTI: LazyLock<Model> =
            LazyLock::new(|| load(Metric::Multi, include_bytes!("multi.weights")));
        match metric {
            Metric::Single => &SINGLE,
            Metric::Multi => &MULTI,
        }
    }

    pub(super) fn new(metric: Metric, ties: &Ties, weights: &[i16]) -> Self {
        let mut tables = vec![0; TABLES << 16];
        for &(term, weight) in &ties.terms {
            tables[term.slot()] += weights[weight];
        }
        Self { tables: tables.try_into().expect("the length is that of the array"), metric }
    }

    #[inline(always)]
    pub(super) fn weight(&self, term: Term) -> i32 {
        self.tables[term.slot()].into()
    }

    /// The weight of a way of any length. It grows faster than the length, so that far tiles go
    /// first, while there are still others to move with them.
    pub(super) fn way_weight(&self, way: Way) -> i32 {
        let length = ((way.0 as f64).powi(2) + (way.1 as f64).powi(2)).sqrt();
        let scale = match self.metric {
            Metric::Single => 56.0,
            Metric::Multi => 32.0,
        };
        (scale * length * length.sqrt()).min(HEAVIEST_WAY) as i32 + self.weight(Term::way(way))
    }
}

/// Which weight each term has: patterns that are mirror images or rotations share one.
pub(super) struct Ties {
    pub(super) terms: Vec<(Term, usize)>,
    pub(super) weights: usize,
}

impl Ties {
    pub(super) fn new() -> Self {
        let mut ties = Self { terms: Vec::new(), weights: 0 };
        ties.tie_singles();
        ties.tie_pairs();
        ties.tie_squares();
        ties
    }

    fn tie(&mut self, terms: impl IntoIterator<Item = Term>) {
        self.terms.extend(terms.into_iter().map(|term| (term, self.weights)));
        self.weights += 1;
    }

    fn tie_singles(&mut self) {
        let lengths = 0..=WAY_REACH as isize;
        let ways = || lengths.clone().flat_map(|down| lengths.clone().map(move |to| (down, to)));
        for way in ways().filter(|way| way.0 <= way.1) {
            self.tie(
                ways().filter(|&other| other == way || other == (way.1, way.0)).map(Term::way),
            );
        }
        // A weight for all that is further than a given length lets the fit bend the whole curve.
        for length in lengths.clone() {
            self.tie(ways().filter(|way| way.0 + way.1 > length).map(Term::way));
        }
        for ring in 0..RINGS as u8 {
            self.tie([Term::blank_ring(ring)]);
            for distance in 0..DISTANCES as u32 {
                self.tie([Term::home_ring(ring, distance)]);
                self.tie([Term::cell_ring(ring, distance)]);
            }
        }
    }

    fn tie_pairs(&mut self) {
        let marks = marks(MARK_REACH);
        let marks = || marks.iter().copied().filter(|&mark| mark != BLANK);
        for (first, second) in marks().flat_map(|first| marks().map(move |second| (first, second)))
        {
            // Side by side; the reflections along the row exchange the two.
            let images = [0, 1, 2, 3].map(|flips| {
                let (first, second) = (reflect(first, flips), reflect(second, flips));
                if flips & MIRROR_COLUMNS == 0 { [first, second] } else { [second, first] }
            });
            let Some(images) = orbit([first, second], images) else { continue };
            for table in [Table::Pairs, Table::HomePairs] {
                self.tie(images.iter().flat_map(|&[first, second]| {
                    let upright = (reflect(first, TRANSPOSE), reflect(second, TRANSPOSE));
                    [
                        Term::pair(table, true, first, second),
                        Term::pair(table, false, upright.0, upright.1),
                    ]
                }));
            }
        }
    }

    fn tie_squares(&mut self) {
        let marks = marks(1);
        for number in 0..marks.len().pow(4) {
            let square =
                [0, 1, 2, 3].map(|corner| marks[number / marks.len().pow(corner) % marks.len()]);
            let images: [_; 8] = std::array::from_fn(|flips| {
                let mut image = square;
                for (corner, mark) in square.into_iter().enumerate() {
                    let to = corner ^ (flips & (MIRROR_ROWS | MIRROR_COLUMNS));
                    let to = if flips & TRANSPOSE == 0 { to } else { to >> 1 | (to & 1) << 1 };
                    image[to] = reflect(mark, flips);
                }
                image
            });
            let Some(images) = orbit(square, images) else { continue };
            self.tie(images.iter().flat_map(|&[a, b, c, d]| {
                [
                    Term::square(false, half_square(a, b), half_square(c, d)),
                    Term::square(true, half_square(a, c), half_square(b, d)),
                ]
            }));
            self.tie(
                images
                    .iter()
                    .map(|&[a, b, c, d]| Term::home_square(half_square(a, b), half_square(c, d))),
            );
        }
    }
}

const MIRROR_COLUMNS: usize = 1;
const MIRROR_ROWS: usize = 2;
const TRANSPOSE: usize = 4;

/// The marks of all ways up to `reach`, of the blank and of a wall.
fn marks(reach: isize) -> Vec<Mark> {
    let ways = (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |across| (down, across)));
    ways.map(mark).chain([BLANK, WALL]).collect()
}

fn reflect(original: Mark, flips: usize) -> Mark {
    if original >= BLANK {
        return original;
    }
    let (signs, lengths) = (isize::from(original >> 4), isize::from(original & 15));
    let sign = |mirror| if flips & mirror == 0 { 1 } else { -1 };
    let down = (signs / 3 - 1) * (lengths >> 2) * sign(MIRROR_ROWS);
    let across = (signs % 3 - 1) * (lengths & 3) * sign(MIRROR_COLUMNS);
    mark(if flips & TRANSPOSE == 0 { (down, across) } else { (across, down) })
}

/// The distinct `images` of `pattern`, if it is the least of them, so that each set comes once.
fn orbit<T: Ord + Copy, const N: usize>(pattern: T, images: [T; N]) -> Option<Vec<T>> {
    images.iter().all(|&image| pattern <= image).then(|| {
        let mut images = images.to_vec();
        images.shared_sort();
        images.dedup();
        images
    })
}
