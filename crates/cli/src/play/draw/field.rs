//! A puzzle of either family as one grid of faces, which is all that the drawing needs.

use std::collections::HashSet;

use tilewise::{Move, Puzzle, Size};

use super::faces::{self, Face};
use super::lattice::Lattice;
use super::places::{
    blank, grid_size, has_keypad, has_several_gaps, is_shaped, place_of, press_at,
};
use super::ring::Ring;
use super::{theme, words};
use crate::play::input::Place;

pub(in crate::play) struct Field {
    size: Size,
    pub(super) lattice: Lattice,
    pub(super) ring: Option<Ring>,
    /// In reading order; a hole and the blank have none.
    pub(super) faces: Vec<Option<Face>>,
    pub(super) label_width: u16,
    /// The first, if there are several.
    pub(super) blank: Option<Place>,
    pub(super) cursor: Option<Place>,
    /// The move to make next, and the arrow of a tile that moves.
    pub(super) next: Option<(Place, Option<char>)>,
    /// The presses that come after it.
    pub(super) later: Vec<Place>,
    /// The moves that are as good as the next.
    as_good: HashSet<Place>,
    /// Cells that may have been entered wrongly.
    pub(super) suspects: HashSet<Place>,
    /// Whether what a press changes is too hard to guess to be shown by colour alone.
    marks_reach: bool,
    has_several_gaps: bool,
}

impl Field {
    /// `name` is the preset's, whose marks stand for the states.
    pub(in crate::play) fn new(puzzle: &Puzzle, name: Option<&str>) -> Self {
        let faces = match puzzle {
            Puzzle::Flip(flip) => faces::lights(flip, grid_size(puzzle), name),
            Puzzle::Slide(slide) => faces::tiles(slide, slide.tiles()),
        };
        Self::of(puzzle, name, faces)
    }

    /// The goal, with `?` where any tile will do.
    pub(in crate::play) fn goal(puzzle: &Puzzle, name: Option<&str>) -> Self {
        match puzzle.at_goal() {
            ref solved @ Puzzle::Slide(ref slide) => {
                Self::of(solved, name, faces::tiles(slide, &slide.goal_tiles()))
            }
            solved => Self::new(&solved, name),
        }
    }

    fn of(puzzle: &Puzzle, name: Option<&str>, faces: Vec<Option<Face>>) -> Self {
        let lattice = Lattice::new(puzzle);
        let digits = |number: usize| number.to_string().len() as u16;
        let (label_width, ring) = match puzzle {
            // Lights have room for any state, so that the board keeps its size as they change.
            Puzzle::Flip(flip) => {
                let last = usize::from(flip.states()) - 1 + words::first_state(name) as usize;
                let buttons = if has_keypad(puzzle) { flip.press_size().columns } else { 0 };
                let number = flip.edges().map_or(0, |_| digits(flip.size().cells()) + 1);
                (number + digits(last.max(buttons)), lattice.is_ring().then(|| Ring::new(flip)))
            }
            Puzzle::Slide(_) => {
                let widths = faces.iter().flatten().map(|face| words::width(&face.label));
                (widths.fold(1, u16::max), None)
            }
        };
        Self {
            size: grid_size(puzzle),
            lattice,
            ring,
            faces,
            label_width,
            blank: blank(puzzle),
            cursor: None,
            next: None,
            later: Vec::new(),
            as_good: HashSet::new(),
            suspects: HashSet::new(),
            marks_reach: is_shaped(puzzle),
            has_several_gaps: has_several_gaps(puzzle),
        }
    }

    pub(in crate::play) fn with_cursor(self, cursor: Place) -> Self {
        Self { cursor: Some(cursor), ..self }
    }

    /// Shows what the button under the cursor would change.
    pub(in crate::play) fn with_reach(mut self, puzzle: &Puzzle) -> Self {
        let step = self.cursor.and_then(|cursor| press_at(puzzle, cursor));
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

    /// Marks the moves that are as good as the next.
    pub(in crate::play) fn with_other_moves(mut self, puzzle: &Puzzle, moves: &[Move]) -> Self {
        self.as_good.extend(moves.iter().filter_map(|&step| place_of(puzzle, step)));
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
        let gap = if self.has_several_gaps && self.cursor == Some(place) { "◆" } else { " " };
        let mut text = self.face(place).map_or(gap, |face| &face.label).to_owned();
        let mut flank = |left: &str, right: &str| {
            let wider = format!("{left}{text}{right}");
            let fits = words::width(&wider) <= width;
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
            None if (!is_ranked && self.later.contains(&place)
                || self.as_good.contains(&place))
                && self.cursor != Some(place) =>
            {
                _ = flank("› ", " ‹") || flank("›", "‹")
            }
            None => {}
        }
        if self.cursor == Some(place) && !self.is_next(place) {
            flank("[", "]");
        } else if self.marks_reach && self.face(place).is_some_and(|face| face.is_reached) {
            _ = self.is_next(place) || flank("(", ")");
        }
        if self.suspects.contains(&place) {
            _ = flank("", " ?") || flank("", "?");
        }
        text
    }
}
