//! A grid's cells, sorted into the states of lights, and how well those explain them.

use super::colours::{self, Sorting, chroma, glow};
use super::geometry::{mean, median};
use super::image::{Colour, contrast, difference, distance, median_patch, patch_distance};
use super::looks::{Look, SIDE, View};

pub(super) struct Sorted<'a> {
    view: &'a View,
    /// Those that are not holes.
    pub(super) cells: Vec<usize>,
    pub(super) sorting: Sorting,
    /// The usual patch of each state.
    pub(super) usual: Vec<Vec<Colour>>,
    /// How far the darkest and the brightest of those are apart.
    pub(super) span: f32,
    /// That, and how much is drawn in them.
    pub(super) depth: f32,
}

impl<'a> Sorted<'a> {
    /// Bare cells are holes if the rest have two colours, or are dim and in a pattern. Otherwise
    /// they are the second colour.
    pub(super) fn new(view: &'a View, states: Option<u8>) -> Self {
        let looks = &view.looks;
        let sort = |cells: Vec<usize>| {
            let insides = Vec::from_iter(cells.iter().map(|&cell| &looks[cell].inside[..]));
            (cells, colours::sort(&insides, states))
        };
        // Blur closes the gaps between tiles, and so gives a hole among them a shape.
        let faint = 0.06 * view.span();
        let is_empty = |look: &&Look| view.has_ground_colour(look) && look.contrast < faint;
        let are_few = 5 * looks.iter().filter(is_empty).count() < looks.len();
        let is_hole = |look| view.is_bare(look) || are_few && is_empty(&look);
        let filled = Vec::from_iter((0..looks.len()).filter(|&cell| !is_hole(&looks[cell])));
        let has_two_colours = |(_, sorting): &(_, Sorting)| {
            let count = |side| sorting.states.iter().filter(|&&state| state.min(1) == side).count();
            count(0).min(count(1)) > 1 && distance(sorting.colours[0], sorting.colours[1]) > 20.0
        };
        let may_have_holes = filled.len() < looks.len() && 2 * filled.len() > looks.len();
        let is_all_dark = |(_, sorting): &(_, Sorting)| {
            matches!(sorting.colours[..], [only] if glow(only) < 120.0)
                && view.is_symmetric(&Vec::from_iter(looks.iter().map(is_hole)))
        };
        let holed = may_have_holes
            .then(|| sort(filled))
            .filter(|it| has_two_colours(it) || is_all_dark(it));
        let (cells, sorting) = holed.unwrap_or_else(|| sort(Vec::from_iter(0..looks.len())));

        let of_state =
            |state| cells.iter().zip(&sorting.states).filter(move |pair| *pair.1 == state);
        let usual = |state| {
            median_patch(&Vec::from_iter(of_state(state).map(|(&cell, _)| &looks[cell].whole[..])))
        };
        let usual = Vec::from_iter((0..sorting.colours.len() as u8).map(usual));
        let span = patch_distance(&usual[0], &usual[usual.len() - 1]);
        let depth = mean(usual.iter().map(|patch| contrast(patch))) + span + 0.01;
        Self { view, cells, sorting, usual, span, depth }
    }

    /// From 0 to 1 for each cell, by how well its state explains it.
    pub(super) fn fits(&self, is_framed: bool) -> Vec<f32> {
        let fit = |((&cell, &state), &stray): ((&usize, &u8), &f32)| {
            let look = &self.view.looks[cell];
            let by_patch = 1.15
                - 2.2 * patch_distance(&look.whole, &self.usual[usize::from(state)]) / self.depth;
            // Where the cell is not in doubt, its colour is enough.
            let by_colour = match (look.has_shape, look.is_flat) {
                (true, true) => 1.0 - stray,
                _ if self.usual.len() > 1 && (look.has_shape || is_framed) => 0.8 - stray,
                _ => 0.0,
            };
            by_patch.max(by_colour).clamp(0.0, 1.0)
        };
        self.cells.iter().zip(&self.sorting.states).zip(&self.sorting.strays).map(fit).collect()
    }

    /// How much the drawings in one state's cells differ, as a share of what is drawn in them. The
    /// cards of a memory game are all lit, and so are the letters of a text, but they are not alike.
    pub(super) fn unevenness(&self, state: u8) -> f32 {
        let members = self.cells.iter().zip(&self.sorting.states).filter(|pair| *pair.1 == state);
        let insides = Vec::from_iter(members.map(|(&cell, _)| &self.view.looks[cell].inside));
        median(insides.windows(2).take(40).map(|pair| {
            let change =
                Vec::from_iter(pair[0].iter().zip(pair[1]).map(|(&a, &b)| difference(a, b)));
            contrast(&change) / (contrast(pair[0]).midpoint(contrast(pair[1])) + 8.0)
        }))
    }

    /// From 0 to 1, by how much the usual cells are like a board's. A grid that is out of step has
    /// lopsided cells, and one that is too coarse has cells that repeat within themselves.
    pub(super) fn likeness(&self) -> f32 {
        let change = |source: fn(usize, usize) -> (usize, usize)| {
            mean(self.usual.iter().map(|patch| {
                let moved = (0..SIDE * SIDE).map(|at| source(at / SIDE, at % SIDE));
                patch_distance(patch, &Vec::from_iter(moved.map(|(y, x)| patch[y * SIDE + x])))
            })) / self.depth
        };
        let lopsided = change(|y, x| (y, SIDE - 1 - x)) + 0.5 * change(|y, x| (SIDE - 1 - y, x));
        let contrast = self.span / self.depth;
        let repeats =
            contrast < 0.5 && change(|y, x| ((y + SIDE / 2) % SIDE, (x + SIDE / 2) % SIDE)) < 0.3;
        let is_faint = self.depth < 1.0;
        (1.0 - 0.3 * lopsided).max(0.3)
            * (0.7 + contrast).min(1.0)
            * if repeats || is_faint { 0.1 } else { 1.0 }
    }

    pub(super) fn lights(&self, states: u8) -> Vec<Option<u8>> {
        let is_all_lit = match self.sorting.colours[..] {
            [only] => glow(only) > 170.0 && chroma(only) > 20.0,
            _ => false,
        };
        let mut lights = vec![None; self.view.looks.len()];
        for (&cell, &state) in self.cells.iter().zip(&self.sorting.states) {
            lights[cell] = Some(if is_all_lit { states - 1 } else { state });
        }
        lights
    }
}
