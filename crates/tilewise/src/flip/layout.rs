//! Where the cells of a board lie, and which of them touch.
//!
//! Every board is kept as a rectangle. The short rows of a hexagon begin at its left side, and
//! holes fill them up. A cube is its net, with holes round it.

use std::f64::consts::TAU;
use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::base::ErrorKind::Setting;
use crate::base::{Error, ErrorKind, Remedy, Result, Size, limits};

/// How the cells of a board are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// Rows and columns.
    #[default]
    Square,
    /// Centred rows, each one cell longer or shorter than the next. A cell has up to six neighbours.
    Hex,
    /// The net `_U__/LFRB/_D__` of six square faces. Neighbours reach across the cube's edges.
    Cube,
}

impl Layout {
    /// The name in flags and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Hex => "hex",
            Self::Cube => "cube",
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |layout: &Self| layout.name().eq_ignore_ascii_case(text);
        [Self::Square, Self::Hex, Self::Cube].into_iter().find(named).ok_or_else(|| {
            Error::of(Setting, format!("'{text}' is not a layout: choose from square, hex, cube"))
        })
    }
}

/// What joins the cells of a board that is not a plain grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// The length of each row.
    Hex(Vec<usize>),
    Cube,
    /// Pairs of cells. Once checked, each is there in both directions, and they are sorted.
    Graph(Vec<[u32; 2]>),
}

/// What an answer says of a shape.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct ShapeKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) layout: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) edge_count: Option<usize>,
}

impl ShapeKeys {
    pub(crate) fn of(shape: Option<&Shape>) -> Self {
        match shape {
            Some(Shape::Graph(edges)) => Self { layout: None, edge_count: Some(edges.len() / 2) },
            _ => Self { layout: shape.map(|shape| shape.layout().name()), edge_count: None },
        }
    }
}

/// The distance between two rows of hexagons that are 1 wide.
const HEX_PITCH: f64 = 0.866;
/// The distance between the cells of a graph, which leaves room for its edges.
const GRAPH_PITCH: f64 = 1.4;

impl Shape {
    /// The usual board of a layout, and its size. A square size gives the side of a cube's face.
    pub(crate) fn usual(layout: Layout, size: Size) -> Result<(Option<Self>, Size)> {
        let Size { rows, columns } = size;
        Ok(match layout {
            Layout::Square => (None, size),
            Layout::Cube if rows == columns => {
                (Some(Self::Cube), Size::new(rows.saturating_mul(3), rows.saturating_mul(4)))
            }
            Layout::Cube => (Some(Self::Cube), size),
            Layout::Hex if columns <= rows / 2 => {
                let cause = format!("a hexagon of {rows} rows is at least {} wide", rows / 2 + 1);
                return Err(Error::of(ErrorKind::Shape, cause));
            }
            Layout::Hex => {
                size.check(limits::TEXT_CELLS)?;
                let length = |row: usize| columns - row.abs_diff(rows / 2);
                (Some(Self::Hex((0..rows).map(length).collect())), size)
            }
        })
    }

    pub(crate) fn layout(&self) -> Layout {
        match self {
            Self::Hex(_) => Layout::Hex,
            Self::Cube => Layout::Cube,
            Self::Graph(_) => Layout::Square,
        }
    }

    pub(crate) fn checked(self, size: Size) -> Result<Self> {
        size.check(limits::TEXT_CELLS)?;
        let misfit = |cause: String| Err(Error::of(ErrorKind::Shape, cause));
        match self {
            Self::Hex(rows) if let Some(at) = rows.windows(2).position(is_no_hex_step) => {
                misfit(format!(
                    "rows {} and {} have {} and {} cells, but each row of hexagons is one cell \
                     longer or shorter than the next",
                    at + 1,
                    at + 2,
                    rows[at],
                    rows[at + 1]
                ))
            }
            Self::Hex(rows)
                if rows.len() != size.rows
                    || rows.iter().max() != Some(&size.columns)
                    || rows.contains(&0) =>
            {
                misfit(format!("the rows of hexagons do not fit a {size} board"))
            }
            Self::Cube if size.rows * 4 != size.columns * 3 => misfit(format!(
                "the net of a cube is 3 faces high and 4 wide, as 9x12 is, but the board is {size}"
            )),
            Self::Graph(edges) => {
                let outside = edges.iter().flatten().find(|&&cell| cell as usize >= size.cells());
                if let Some(&cell) = outside {
                    let cause = format!(
                        "an edge names cell {} ({cell} counting from 0), but the {size} board has \
                         only {}",
                        u64::from(cell) + 1,
                        size.cells()
                    );
                    let remedy = Remedy::give("board").purpose("with a cell for each vertex");
                    return Err(Error::of(Setting, cause).with_remedy(remedy));
                }
                let joining = edges.into_iter().filter(|[a, b]| a != b);
                let mut both = Vec::from_iter(joining.flat_map(|[a, b]| [[a, b], [b, a]]));
                both.sort_unstable();
                both.dedup();
                Ok(Self::Graph(both))
            }
            shape => Ok(shape),
        }
    }

    /// Whether a place in the rectangle is on the board at all.
    pub(crate) fn covers(&self, size: Size, (row, column): (usize, usize)) -> bool {
        match self {
            Self::Hex(rows) => column < rows[row],
            Self::Cube => row / (size.rows / 3) == 1 || column / (size.rows / 3) == 1,
            Self::Graph(_) => true,
        }
    }

    /// Calls `visit` with each cell that touches one that the shape [`covers`](Self::covers).
    pub(super) fn neighbours(
        &self,
        size: Size,
        (row, column): (usize, usize),
        mut visit: impl FnMut((usize, usize)),
    ) {
        match self {
            Self::Hex(rows) => {
                for other in (row.saturating_sub(1)..=row + 1).filter(|&other| other < rows.len()) {
                    let (left, right) = (column.wrapping_sub(1), column + 1);
                    let columns = match rows[other].cmp(&rows[row]) {
                        std::cmp::Ordering::Less => [left, column],
                        std::cmp::Ordering::Equal => [left, right],
                        std::cmp::Ordering::Greater => [column, right],
                    };
                    let inside = columns.into_iter().filter(|&column| column < rows[other]);
                    inside.for_each(|column| visit((other, column)));
                }
            }
            Self::Cube => Cube { side: size.rows / 3 }.neighbours((row, column)).for_each(visit),
            Self::Graph(edges) => {
                let cell = (row * size.columns + column) as u32;
                let own = &edges[edges.partition_point(|edge| edge[0] < cell)..];
                let own = own.iter().take_while(|edge| edge[0] == cell);
                own.for_each(|edge| visit(size.locate(edge[1] as usize)));
            }
        }
    }

    /// No cell has more neighbours than this.
    pub(super) fn most_neighbours(&self) -> usize {
        match self {
            Self::Hex(_) => 6,
            Self::Cube => 4,
            Self::Graph(edges) => {
                edges.chunk_by(|a, b| a[0] == b[0]).map(<[_]>::len).max().unwrap_or(0)
            }
        }
    }

    /// At least the number of neighbours that all cells have together.
    pub(super) fn all_neighbours(&self, size: Size) -> usize {
        if let Self::Graph(edges) = self { edges.len() } else { 6 * size.cells() }
    }

    /// Where a cell's centre is drawn, across and down, if cells are 1 wide. A graph of one row
    /// goes round a circle.
    pub(super) fn centre(&self, size: Size, (row, column): (usize, usize)) -> [f64; 2] {
        let (across, down) = (column as f64, row as f64);
        let [x, y] = match self {
            Self::Hex(rows) => [across + (size.columns - rows[row]) as f64 / 2.0, down * HEX_PITCH],
            Self::Cube => [across, down],
            Self::Graph(_) if size.rows > 1 || size.columns < 3 => {
                [across * GRAPH_PITCH, down * GRAPH_PITCH]
            }
            Self::Graph(_) => {
                let turn = TAU / size.columns as f64;
                let radius = GRAPH_PITCH / 2.0 / (turn / 2.0).sin();
                let (sine, cosine) = (across * turn).sin_cos();
                [radius * (1.0 + sine), radius * (1.0 - cosine)]
            }
        };
        [x + 0.5, y + 0.5]
    }
}

fn is_no_hex_step(rows: &[usize]) -> bool {
    rows[0].abs_diff(rows[1]) != 1
}

/// A cube that reaches from 0 to twice its side, so that every cell's centre is whole. The axes
/// run to the right, down and back from the top left of the front face.
#[derive(Clone, Copy)]
struct Cube {
    side: usize,
}

impl Cube {
    fn fold(self, (row, column): (usize, usize)) -> [usize; 3] {
        let (side, far) = (self.side, 2 * self.side);
        let (across, down) = (column % side * 2 + 1, row % side * 2 + 1);
        match (row / side, column / side) {
            (0, _) => [across, 0, far - down],
            (1, 0) => [0, down, far - across],
            (1, 1) => [across, down, 0],
            (1, 2) => [far, down, across],
            (1, _) => [far - across, down, far],
            _ => [across, far, down],
        }
    }

    fn unfold(self, [x, y, z]: [usize; 3]) -> (usize, usize) {
        let far = 2 * self.side;
        let (down, across) = match () {
            () if y == 0 => (far - z, far + x),
            () if y == far => (2 * far + z, far + x),
            () if x == 0 => (far + y, far - z),
            () if z == 0 => (far + y, far + x),
            () if x == far => (far + y, 2 * far + z),
            () => (far + y, 4 * far - x),
        };
        (down / 2, across / 2)
    }

    /// Goes to the middle of each side of a cell, and on from there: straight, or round an edge.
    fn neighbours(self, cell: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let (centre, far) = (self.fold(cell), 2 * self.side);
        let normal = (0..3).find(|&axis| centre[axis] % 2 == 0).unwrap_or_default();
        let ways =
            (0..3).filter(move |&axis| axis != normal).flat_map(|axis| [(axis, -1), (axis, 1)]);
        ways.map(move |(axis, way)| {
            let mut point = centre;
            point[axis] = point[axis].wrapping_add_signed(way);
            match point[axis] % far {
                0 => point[normal] = point[normal].abs_diff(1),
                _ => point[axis] = point[axis].wrapping_add_signed(way),
            }
            self.unfold(point)
        })
    }
}
