//! Like shapes that stand in rows and columns.
//!
//! A lattice starts from a shape and two of its neighbours, and grows outwards. It is fitted again
//! as it grows, so that it follows perspective.

use super::geometry::{Grid, Homography, Point, least, median, point};
use super::nearby::Nearby;
use crate::base::{SharedSort, Size};

/// A shape that may mark a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub(super) centre: Point,
    pub(super) size: Point,
    pub(super) stability: u32,
}

/// Marks of one kind, and how they may stand.
pub(super) struct Marks {
    marks: Vec<Mark>,
    nearby: Nearby,
    style: Style,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The least and the most distance between neighbours, in heights.
    pub(super) spacing: [f32; 2],
    /// How far a mark may lie from its place, in cells.
    pub(super) slack: f32,
    /// Tiles have one width, and numbers do not.
    pub(super) has_one_width: bool,
    pub(super) longest_side: usize,
}

pub(super) struct Lattice {
    /// The smallest that holds all its marks.
    pub(super) grid: Grid,
    /// How many cells have a mark.
    pub(super) count: usize,
    /// The marks' usual width and height, in cells.
    pub(super) mark_size: Point,
    /// Higher for more marks, fewer gaps and straighter rows.
    pub(super) merit: f32,
}

/// A mark with its column and row, counted from the first mark's.
type Member = ([i32; 2], usize);

const MOST_MARKS: usize = 3000;
const MOST_SEEDS: usize = 900;

impl Marks {
    pub(super) fn new(mut marks: Vec<Mark>, extent: Point, style: Style) -> Self {
        let worth = |mark: &Mark| mark.stability.min(8) as f32 * mark.size.y.sqrt();
        marks.shared_sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        // Each plane of the image may have found the same shape.
        let (mut kept, mut nearby) = (Vec::<Mark>::new(), Nearby::new(extent, marks.len()));
        for mark in marks {
            let slack = 0.1 * mark.size.y;
            let is_same = |other: usize| {
                (kept[other].centre - mark.centre).reach() <= slack
                    && (kept[other].size - mark.size).reach() <= slack
            };
            if kept.len() < MOST_MARKS && !nearby.around(mark.centre, slack).any(is_same) {
                nearby.add(kept.len(), mark.centre);
                kept.push(mark);
            }
        }
        let nearby = Nearby::of(extent, kept.iter().map(|mark| mark.centre));
        Self { marks: kept, nearby, style }
    }

    /// Those of the `most` steadiest marks that pass a test.
    pub(super) fn sifted(&self, extent: Point, most: usize, test: impl Fn(&Mark) -> bool) -> Self {
        let mut marks = self.marks.clone();
        marks.shared_sort_by_key(|mark| !mark.stability);
        Self::new(marks.into_iter().take(most).filter(test).collect(), extent, self.style)
    }

    pub(super) fn around(&self, place: Point, reach: f32) -> impl Iterator<Item = &Mark> {
        self.nearby.around(place, reach).map(|at| &self.marks[at])
    }

    fn is_like(&self, a: Point, b: Point) -> bool {
        let is_close = |a: f32, b: f32| a.max(b) <= 1.25 * a.min(b) + 1.0;
        is_close(a.y, b.y) && (!self.style.has_one_width || is_close(a.x, b.x))
    }

    /// The mark of about this size that stands best at `place`, among cells with these sides.
    fn at(&self, place: Point, axes: [Point; 2], size: Point) -> Option<usize> {
        let miss = |at: usize| (self.marks[at].centre - place).in_basis(axes).reach();
        let reach = self.style.slack * (axes[0].reach() + axes[1].reach());
        let fits =
            |&at: &usize| self.is_like(self.marks[at].size, size) && miss(at) <= self.style.slack;
        let misfit = |&at: &usize| miss(at) + 0.5 * (self.marks[at].size.y / size.y - 1.0).abs();
        least(self.nearby.around(place, reach).filter(fits), misfit)
    }

    /// The mark in a cell of `grid` that is like those of a lattice.
    pub(super) fn in_cell(&self, grid: &Grid, cell: usize, mark_size: Point) -> Option<&Mark> {
        let axes = grid.axes(cell);
        let size = point(mark_size.x * axes[0].length(), mark_size.y * axes[1].length());
        self.at(grid.centre(cell), axes, size).map(|at| &self.marks[at])
    }

    /// The steps to the nearest few like marks to the right, below, and aslant.
    fn steps(&self, seed: &Mark) -> [Vec<Point>; 3] {
        let side =
            if self.style.has_one_width { seed.size.x.min(seed.size.y) } else { seed.size.y };
        let (shortest, longest) =
            (self.style.spacing[0] * side, self.style.spacing[1] * seed.size.y);
        let mut steps = [Vec::new(), Vec::new(), Vec::new()];
        for other in self.around(seed.centre, longest) {
            let step = other.centre - seed.centre;
            if self.is_like(other.size, seed.size) && (shortest..longest).contains(&step.length()) {
                if step.y.abs() < 0.5 * step.x && step.x > 0.8 * seed.size.x {
                    steps[0].push(step);
                } else if step.x.abs() < 0.5 * step.y && step.y > 0.8 * seed.size.y {
                    steps[1].push(step);
                } else if step.x.abs().min(step.y) > 0.8 * seed.size.reach() {
                    steps[2].push(step);
                }
            }
        }
        steps.map(|mut left| {
            let mut nearest = Vec::new();
            // Most boards are upright, so a slant counts against a step.
            let cost = |step: &Point| step.length() + 2.0 * step.x.abs().min(step.y.abs());
            while let (0..3, Some(step)) = (nearest.len(), least(left.iter().copied(), cost)) {
                left.retain(|&other| (other - step).length() > 0.15 * step.length());
                nearest.push(step);
            }
            nearest
        })
    }

    /// The sides of a cell that best explain the marks round `seed`.
    fn axes(&self, seed: &Mark) -> Option<[Point; 2]> {
        let [mut rights, mut downs, slants] = self.steps(seed);
        // A neighbour may be missing, and most cells are square.
        let turned = |step: Option<&Point>, sign: f32| step.map(|s| point(-s.y, s.x) * sign);
        let (right, down) = (turned(downs.first(), -1.0), turned(rights.first(), 1.0));
        rights.extend(right);
        downs.extend(down);
        let pairs = rights.iter().flat_map(|&right| downs.iter().map(move |&down| [right, down]));
        let slant = slants.first().filter(|_| self.style.has_one_width);
        let pairs = pairs.chain(slant.map(|step| [point(step.x.abs(), 0.0), point(0.0, step.y)]));
        let is_cell = |[right, down]: &[Point; 2]| {
            let (width, height) = (right.length(), down.length());
            right.dot(*down).abs() < 0.35 * width * height
                && width < 3.6 * height
                && height < 2.0 * width
        };
        let merit = |axes: [Point; 2]| {
            let step =
                |at: usize| axes[0] * ((at % 3) as f32 - 1.0) + axes[1] * ((at / 3) as f32 - 1.0);
            let place = |at: usize| seed.centre + step(at);
            let miss = |at| {
                let found = self.at(place(at), axes, seed.size)?;
                Some((self.marks[found].centre - place(at)).in_basis(axes).length())
            };
            let found: f32 = (0..9).filter_map(miss).map(|miss| 1.0 - 2.0 * miss).sum();
            let skew = axes[0].dot(axes[1]).abs() / axes[0].cross(axes[1]);
            (found > 2.5).then(|| (axes, found * (1.0 - skew) / axes[0].cross(axes[1]).sqrt()))
        };
        least(pairs.filter(is_cell).filter_map(merit), |&(_, merit)| -merit).map(|(axes, _)| axes)
    }

    fn pairs(&self, members: &[Member]) -> Vec<(Point, Point)> {
        let pair = |&([x, y], at): &Member| (point(x as f32, y as f32), self.marks[at].centre);
        members.iter().map(pair).collect()
    }

    fn grow(&self, seed: usize, axes: [Point; 2]) -> Option<(Vec<Member>, Homography)> {
        let Mark { centre, size, .. } = self.marks[seed];
        let first = [(point(1.0, 0.0), centre + axes[0]), (point(0.0, 1.0), centre + axes[1])];
        let mut members = vec![([0, 0], seed)];
        let mut view = Homography::fit(&[self.pairs(&members), first.to_vec()].concat(), 1.0)?;
        let reach = self.style.longest_side as i32;
        let side = 2 * reach as usize + 1;
        let index = |[x, y]: [i32; 2]| (y + reach) as usize * side + (x + reach) as usize;
        // A place is tried from three neighbours at most, as each time the fit is better.
        let mut tries = vec![0_u8; side * side];
        tries[index([0, 0])] = u8::MAX;
        let (mut next, mut fitted) = (0, 1);
        while let Some(&([x, y], _)) = members.get(next) {
            for [dx, dy] in [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]] {
                let site = [x + dx, y + dy];
                if site.iter().any(|at| at.abs() > reach) || tries[index(site)] >= 3 {
                    continue;
                }
                tries[index(site)] += 1;
                let place = point(site[0] as f32, site[1] as f32);
                let local = view.axes(place);
                let zoom = (local[0].cross(local[1]) / axes[0].cross(axes[1])).sqrt();
                if !(0.5..2.0).contains(&zoom) {
                    continue;
                }
                if let Some(mark) = self.at(view.map(place), local, size * zoom) {
                    tries[index(site)] = u8::MAX;
                    members.push((site, mark));
                }
            }
            next += 1;
            if 4 * members.len() > 5 * fitted || next == members.len() {
                fitted = members.len();
                view = Homography::fit(&self.pairs(&members), 0.3).unwrap_or(view);
            }
        }
        Some((members, view))
    }

    fn lattice(&self, members: &[Member], view: Homography) -> Option<Lattice> {
        let pairs = self.pairs(members);
        let pitch = view.axes(Point::default())[1].length();
        let upright = Homography::fit_upright(&pairs)?;
        let view = Homography::fit(&pairs, 0.01).unwrap_or(view);
        let is_upright = upright.error(&pairs) < 1.4 * view.error(&pairs) + 0.008 * pitch;
        let view = if is_upright { upright } else { view };
        let span = |axis: usize| {
            let places = || members.iter().map(|member| member.0[axis]);
            places()
                .min()
                .zip(places().max())
                .map(|(min, max)| (min as f32, (max - min + 1) as usize))
        };
        let ((left, columns), (top, rows)) = (span(0)?, span(1)?);
        let (size, count) = (Size::new(rows, columns), members.len());
        let grid = Grid { size, view, origin: point(left - 0.5, top - 0.5) };
        let usual = |axis: usize| {
            median(members.iter().zip(&pairs).map(|(&(_, at), &(place, _))| {
                let size = self.marks[at].size;
                [size.x, size.y][axis] / view.axes(place)[axis].length()
            }))
        };
        let crookedness = view.error(&pairs) / pitch;
        let merit = count.min(25) as f32 * count as f32 / size.cells() as f32
            * if is_upright { 1.0 } else { 0.7 }
            / (0.03 + crookedness);
        let [across, down] = grid.axes(0);
        let merit = merit * (1.0 - 2.0 * across.dot(down).abs() / across.cross(down)).max(0.1);
        let is_sound = count >= if is_upright { 3 } else { 5 }
            && Grid::in_corners(size, grid.corners()).is_some();
        is_sound.then(|| Lattice { grid, count, mark_size: point(usual(0), usual(1)), merit })
    }

    /// The best first.
    pub(super) fn lattices(&self) -> Vec<Lattice> {
        let mut lattices = Vec::<Lattice>::new();
        // How many lattices each mark is in. One may be wrong, so it gets another chance.
        let mut uses = vec![0_u8; self.marks.len()];
        let mut seeds = 0;
        for (seed, mark) in self.marks.iter().enumerate() {
            if uses[seed] >= 3 || seeds == MOST_SEEDS {
                continue;
            }
            seeds += 1;
            let Some((members, view)) = self.axes(mark).and_then(|axes| self.grow(seed, axes))
            else {
                continue;
            };
            let Some(lattice) = self.lattice(&members, view) else { continue };
            if 2 * lattice.count > lattice.grid.size.cells() || lattice.count > 40 {
                members.iter().for_each(|&(_, at)| uses[at] = uses[at].saturating_add(1));
            }
            let is_same = |other: &&mut Lattice| {
                other.grid.is_near(&lattice.grid, 0.15)
                    && (other.mark_size.y / lattice.mark_size.y - 1.0).abs() < 0.15
            };
            match lattices.iter_mut().find(is_same) {
                Some(same) if same.merit < lattice.merit => *same = lattice,
                Some(_) => {}
                None => lattices.push(lattice),
            }
        }
        lattices.shared_sort_by(|a, b| b.merit.total_cmp(&a.merit));
        lattices
    }
}
