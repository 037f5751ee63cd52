//! A puzzle of either family as one grid of faces, which is all that the drawing needs.

use std::collections::HashSet;

use tilewise::{Move, Puzzle, Size, flip, presets, slide};

use super::places::{blank, grid_size, has_keypad, locate, move_at, place_of};
use super::theme::{self, Rgb};
use super::words;
use crate::play::input::Place;

#[derive(Default)]
pub(super) struct Face {
    pub(super) label: String,
    pub(super) colour: Rgb,
    /// Lit, or at home: what stands out when there is no colour.
    pub(super) is_solid: bool,
    pub(super) is_home: bool,
    /// The button under the cursor would change it.
    pub(super) is_reached: bool,
}

pub(in crate::play) struct Field {
    pub(super) size: Size,
    /// In reading order; a hole and the blank have none.
    pub(super) faces: Vec<Option<Face>>,
    pub(super) label_width: u16,
    pub(super) blank: Option<Place>,
    pub(super) cursor: Option<Place>,
    /// The move to make next, and the arrow of a tile that moves.
    pub(super) next: Option<(Place, Option<char>)>,
    /// The presses that come after it.
    pub(super) later: Vec<Place>,
    /// Cells that may have been entered wrongly.
    pub(super) suspects: HashSet<Place>,
}

impl Field {
    /// `name` is the preset's, whose marks stand for the states.
    pub(in crate::play) fn new(puzzle: &Puzzle, name: Option<&str>) -> Self {
        let (faces, widest) = match puzzle {
            Puzzle::Flip(flip) => {
                let most = if has_keypad(puzzle) { flip.press_size().columns } else { 0 };
                (lights(flip, grid_size(puzzle), name), most.max(usize::from(flip.states()) - 1))
            }
            Puzzle::Slide(slide) => (tiles(slide), slide.tiles().len() - 1),
        };
        let label_width = widest.to_string().len() as u16;
        Self {
            size: grid_size(puzzle),
            faces,
            label_width,
            blank: blank(puzzle),
            cursor: None,
            next: None,
            later: Vec::new(),
            suspects: HashSet::new(),
        }
    }

    pub(in crate::play) fn with_cursor(self, cursor: Place) -> Self {
        Self { cursor: Some(cursor), ..self }
    }

    /// Shows what the button under the cursor would change.
    pub(in crate::play) fn with_reach(mut self, puzzle: &Puzzle) -> Self {
        let step = self.cursor.and_then(|cursor| move_at(puzzle, cursor));
        if let (Puzzle::Flip(puzzle), Some(Move::Press { row, column })) = (puzzle, step) {
            for (row, column) in puzzle.reach(row, column) {
                if let Some(face) = &mut self.faces[row * self.size.columns + column] {
                    face.is_reached = true;
                }
            }
        }
        self
    }

    pub(in crate::play) fn with_moves(mut self, puzzle: &Puzzle, moves: &[Move]) -> Self {
        let Some((&next, later)) = moves.split_first() else { return self };
        self.next =
            place_of(puzzle, next).map(|place| (place, next.direction(puzzle).map(words::arrow)));
        if self.blank.is_none() {
            self.later = later.iter().filter_map(|&step| place_of(puzzle, step)).collect();
        }
        self
    }

    /// Rings a cell as the next move is ringed.
    pub(in crate::play) fn with_mark(self, place: Option<Place>) -> Self {
        Self { next: place.map(|place| (place, None)), ..self }
    }

    pub(in crate::play) fn with_suspects(self, places: Vec<Place>) -> Self {
        Self { suspects: places.into_iter().collect(), ..self }
    }

    /// Shows `text` in a cell in place of its label.
    pub(in crate::play) fn relabel(&mut self, (row, column): Place, text: String) {
        let empty = || Face { colour: theme::UNLIT, ..Face::default() };
        self.faces[row * self.size.columns + column].get_or_insert_with(empty).label = text;
    }

    pub(super) fn face(&self, (row, column): Place) -> Option<&Face> {
        self.faces[row * self.size.columns + column].as_ref()
    }

    pub(super) fn is_next(&self, place: Place) -> bool {
        self.next.is_some_and(|(next, _)| next == place)
    }

    /// A cell's label with as many of the marks of the cursor and the guide as fit in `width`.
    /// `is_ranked` says that its place among the later presses is drawn elsewhere.
    pub(super) fn caption(&self, place: Place, width: u16, is_ranked: bool) -> String {
        let mut text = self.face(place).map_or(" ", |face| &face.label).to_owned();
        let mut flank = |left: &str, right: &str| {
            let wider = format!("{left}{text}{right}");
            let fits = wider.chars().count() <= width.into();
            if fits {
                text = wider;
            }
            fits
        };
        match self.next.filter(|&(next, _)| next == place) {
            Some((_, Some(arrow))) => {
                _ = flank("", &format!(" {arrow}")) || flank("", &arrow.to_string())
            }
            Some(_) => _ = flank("▸ ", " ◂") || flank("▸", "◂"),
            None if !is_ranked && self.later.contains(&place) && self.cursor != Some(place) => {
                _ = flank("› ", " ‹") || flank("›", "‹")
            }
            None => {}
        }
        if self.cursor == Some(place) && !self.is_next(place) {
            flank("[", "]");
        }
        if self.suspects.contains(&place) {
            _ = flank("", " ?") || flank("", "?");
        }
        text
    }
}

fn tiles(puzzle: &slide::Puzzle) -> Vec<Option<Face>> {
    let size = puzzle.size();
    let mut homes = vec![0; size.cells()];
    for (cell, tile) in puzzle.goal_tiles().into_iter().enumerate() {
        homes[tile as usize] = cell;
    }
    let face = |(cell, &tile): (usize, &u32)| {
        let home = homes[tile as usize];
        let (hue, is_home) = (theme::hue(home / size.columns, size.rows), home == cell);
        let colour = if is_home { hue } else { hue.deepened() };
        let label = tile.to_string();
        (tile != 0).then_some(Face { label, colour, is_solid: is_home, is_home, is_reached: false })
    };
    puzzle.tiles().iter().enumerate().map(face).collect()
}

fn lights(puzzle: &flip::Puzzle, grid: Size, name: Option<&str>) -> Vec<Option<Face>> {
    let (states, cells) = (puzzle.states(), puzzle.size().cells());
    let marks = name.and_then(presets::find).and_then(|preset| preset.marks());
    let marks = marks.filter(|marks| marks.len() == usize::from(states));
    let face = |cell: usize| {
        let (row, column) = locate(grid, cell);
        if cell >= cells {
            let (label, colour) =
                (words::button(puzzle, cell - cells), theme::UNLIT.mix(theme::WHITE, 62));
            let button = Face { label, colour, ..Face::default() };
            return (cell - cells < puzzle.press_size().columns).then_some(button);
        }
        let state = puzzle.board().get(row, column);
        let label = match marks {
            _ if states == 2 => ['·', '●'][usize::from(state)].to_string(),
            Some(marks) => marks[usize::from(state)].to_string(),
            None => state.to_string(),
        };
        let is_home =
            matches!(puzzle.goal(), flip::Goal::Board(goal) if goal.get(row, column) == state);
        let colour = theme::light(state, states);
        let light = Face { label, colour, is_solid: state > 0, is_home, is_reached: false };
        (!puzzle.is_hole(row, column)).then_some(light)
    };
    (0..grid.cells()).map(face).collect()
}
