//! What each tile and light looks like.

use std::collections::BTreeMap;

use tilewise::{Size, flip, presets, printable, slide};

use super::places::locate;
use super::theme::{self, Rgb};
use super::words;

#[derive(Default)]
pub(super) struct Face {
    pub(super) label: String,
    pub(super) colour: Rgb,
    /// Lit, or at home: what stands out when there is no colour.
    pub(super) is_solid: bool,
    pub(super) is_home: bool,
    pub(super) is_wall: bool,
    /// The button under the cursor would change it.
    pub(super) is_reached: bool,
}

/// The faces of `tiles`, which are the board's or the goal's.
pub(super) fn tiles(puzzle: &slide::Puzzle, tiles: &[u32]) -> Vec<Option<Face>> {
    let goal = puzzle.goal_tiles();
    let hues = hues(&goal, puzzle.size());
    let face = |(&tile, &wanted): (&u32, &u32)| {
        let label = printable(&puzzle.label(tile));
        match (tile, hues.get(&tile)) {
            (0, _) => None,
            (slide::Puzzle::WALL, _) => {
                Some(Face { label, colour: theme::NIGHT, is_wall: true, ..Face::default() })
            }
            (_, None) => Some(Face { label, colour: theme::UNLIT, ..Face::default() }),
            (_, Some(&hue)) => {
                let is_home = tile == wanted;
                let colour = if is_home { hue } else { hue.deepened() };
                Some(Face { label, colour, is_solid: is_home, is_home, ..Face::default() })
            }
        }
    };
    tiles.iter().zip(&goal).map(face).collect()
}

/// Each tile that the goal places has the hue of its row there. Alike tiles have no one row, so
/// then each kind has its own.
fn hues(goal: &[u32], size: Size) -> BTreeMap<u32, Rgb> {
    let is_tile = |tile| ![0, slide::Puzzle::WALL, slide::Puzzle::ANY].contains(&tile);
    let homes = goal.iter().copied().zip(0..).filter(|&(tile, _)| is_tile(tile));
    let kinds: BTreeMap<u32, usize> = homes.clone().collect();
    let (count, has_alike) = (kinds.len(), kinds.len() < homes.count());
    let hue = |(kind, (tile, home))| match has_alike {
        true => (tile, theme::hue(kind, count)),
        false => (tile, theme::hue(home / size.columns, size.rows)),
    };
    kinds.into_iter().enumerate().map(hue).collect()
}

/// The faces of the lights, and of any buttons that `grid` has room for under them.
pub(super) fn lights(puzzle: &flip::Puzzle, grid: Size, name: Option<&str>) -> Vec<Option<Face>> {
    let (states, cells) = (puzzle.states(), puzzle.size().cells());
    let marks = name.and_then(presets::find).and_then(|preset| preset.marks());
    let marks = marks.filter(|marks| marks.len() == usize::from(states));
    let (first, is_graph) = (words::first_state(name), puzzle.edges().is_some());
    let face = |cell: usize| {
        let (row, column) = locate(grid, cell);
        if cell >= cells {
            let (label, colour) =
                (words::button(puzzle, cell - cells), theme::UNLIT.mix(theme::WHITE, 62));
            let button = Face { label, colour, ..Face::default() };
            return (cell - cells < puzzle.press_size().columns).then_some(button);
        }
        let state = puzzle.board().get(row, column);
        let mut label = match marks {
            _ if states == 2 && first == 0 => ['·', '●'][usize::from(state)].to_string(),
            Some(marks) => marks[usize::from(state)].to_string(),
            None => (first + u32::from(state)).to_string(),
        };
        if is_graph {
            label = format!("{}{}{label}", cell + 1, if states == 2 { ' ' } else { ':' });
        }
        let is_home =
            matches!(puzzle.goal(), flip::Goal::Board(goal) if goal.get(row, column) == state);
        let colour = theme::light(state, states);
        let light = Face { label, colour, is_solid: state > 0, is_home, ..Face::default() };
        (!puzzle.is_hole(row, column)).then_some(light)
    };
    (0..grid.cells()).map(face).collect()
}
