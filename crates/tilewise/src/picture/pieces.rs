//! Picture tiles: each is matched to the part of the solved picture that it shows.
//!
//! Neither image says where its cells are, so likely grids in the one are tried against likely grids
//! in the other. The best pairs are then nudged until their tiles agree as well as they can.

use super::assignment::{cheapest, exchange};
use super::found::{Caveat, Cells, Found};
use super::geometry::{Grid, Point, least, mean, median, point, quantile};
use super::image::{Colour, Image, contrast, distance, patch_distance};
use crate::base::{SharedSort, Size};

/// The share of a cell that is compared. Rims have bevels and gaps.
const INSIDE: f32 = 0.8;

/// The sides of a tile's patch: for a first look, for nudging, and for the reading.
const COARSE: usize = 4;
const MEDIUM: usize = 6;
const FINE: usize = 14;

/// With less support, a grid is hardly drawn at all.
const FAINT: f32 = 0.12;

const MOST_NUDGED: usize = 5;

type Patches = Vec<Vec<Colour>>;

/// The board, and the solved picture.
pub(super) struct Pieces<'a>(pub(super) [&'a Image; 2]);

/// Where the board may be.
pub(super) struct Candidate {
    pub(super) grid: Grid,
    /// The share of a cell's side that its tile fills.
    pub(super) fill: f32,
    /// From 0 to 1, by how plainly it is drawn.
    pub(super) support: f32,
}

/// A grid in each image.
#[derive(Clone, Copy)]
struct Pairing {
    grids: [Grid; 2],
    /// The share of a cell that is compared. It is less where tiles have gaps between them.
    insides: [f32; 2],
}

/// The cheapest way to give each of the board's cells a place in the picture.
struct Match {
    costs: Vec<Vec<f32>>,
    homes: Vec<usize>,
}

impl Match {
    fn new(tiles: &Patches, parts: &Patches) -> Self {
        let row = |tile: &Vec<Colour>| {
            Vec::from_iter(parts.iter().map(|part| patch_distance(tile, part)))
        };
        let costs = Vec::from_iter(tiles.iter().map(row));
        // The blank matches nothing, and must not push a tile from its place to pay a little less.
        let cap = 4.0 * median(costs.iter().map(|row| quantile(row.iter().copied(), 0.0))) + 8.0;
        let capped =
            |row: &Vec<f32>| Vec::from_iter(row.iter().map(|&cost| cost.min(cap + 0.05 * cost)));
        Self { homes: cheapest(&Vec::from_iter(costs.iter().map(capped))), costs }
    }

    fn paid(&self) -> impl Iterator<Item = f32> {
        self.costs.iter().zip(&self.homes).map(|(row, &home)| row[home])
    }

    /// What the matched pairs cost, as a share of what chance pairs do.
    fn misfit(&self) -> f32 {
        let dearest = self.paid().fold(0.0, f32::max);
        let paid = (self.paid().sum::<f32>() - dearest) / (self.homes.len() - 1) as f32;
        (paid + 0.5) / (median(self.costs.iter().flatten().copied()) + 0.5)
    }
}

/// Gives `tiles` the exposure and the tint of the parts that they are matched with.
fn tinted(mut tiles: Patches, parts: &Patches, matched: &Match) -> Patches {
    let usual = quantile(matched.paid(), 0.75);
    let good = Vec::from_iter(
        matched.paid().enumerate().filter(|pair| pair.1 <= usual).map(|pair| pair.0),
    );
    for channel in 0..3 {
        let spread = |patch: &dyn Fn(usize) -> Vec<f32>| {
            let values = Vec::from_iter(good.iter().flat_map(|&cell| patch(cell)));
            let middle = mean(values.iter().copied());
            (middle, 4.0 + mean(values.iter().map(|value| (value - middle).abs())))
        };
        let of = |patch: &Vec<Colour>| Vec::from_iter(patch.iter().map(|colour| colour[channel]));
        let (from, to) =
            (spread(&|cell| of(&tiles[cell])), spread(&|cell| of(&parts[matched.homes[cell]])));
        let gain = (to.1 / from.1).clamp(0.6, 1.6);
        for colour in tiles.iter_mut().flatten() {
            colour[channel] = (colour[channel] - from.0) * gain + to.0;
        }
    }
    tiles
}

impl Pieces<'_> {
    fn patches(&self, pairing: &Pairing, which: usize, side: usize) -> Patches {
        let (grid, inside) = (&pairing.grids[which], pairing.insides[which]);
        let patch = |cell| {
            self.0[which].patch(
                grid.centre(cell),
                grid.axes(cell).map(|axis| axis * inside),
                side,
                side,
            )
        };
        (0..grid.size.cells()).map(patch).collect()
    }

    fn matched(&self, pairing: &Pairing, side: usize) -> (Match, [Patches; 2]) {
        let [tiles, parts] = [0, 1].map(|which| self.patches(pairing, which, side));
        let first = Match::new(&tiles, &parts);
        let tiles = tinted(tiles, &parts, &first);
        (Match::new(&tiles, &parts), [tiles, parts])
    }

    /// Moves the corners, in ever smaller steps, while that brings the matched tiles closer.
    fn nudged(&self, mut pairing: Pairing, steps: &[f32], is_board_fixed: bool) -> Pairing {
        // Which corners move: each side, and each corner alone for perspective.
        const MOVERS: [u8; 8] = [0b1001, 0b0110, 0b0011, 0b1100, 1, 2, 4, 8];
        for &step in steps {
            let mut patches = [0, 1].map(|which| self.patches(&pairing, which, MEDIUM));
            let (matched, _) = self.matched(&pairing, MEDIUM);
            let cost = |[tiles, parts]: [&Patches; 2]| {
                let pairs = tiles.iter().zip(&matched.homes);
                mean(pairs.map(|(tile, &home)| (patch_distance(tile, &parts[home]) + 4.0).ln()))
            };
            let mut best = cost([&patches[0], &patches[1]]);
            let mut attempt = |pairing: &mut Pairing, next: Pairing, which: usize| {
                let moved = self.patches(&next, which, MEDIUM);
                let cost = cost([0, 1].map(|at| if at == which { &moved } else { &patches[at] }));
                // A gain must be worth it, or the two grids would drift together.
                if cost < best - 0.004 {
                    (*pairing, best, patches[which]) = (next, cost, moved);
                }
            };
            for (which, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].repeat(2) {
                let mut next = pairing;
                next.insides[which] =
                    (next.insides[which] + sign * step).clamp(0.45, INSIDE + 0.06);
                attempt(&mut pairing, next, which);
                let movers = MOVERS.iter().filter(|_| which == 1 || !is_board_fixed);
                for (at, movers) in movers.enumerate().take(if step < 0.05 { 8 } else { 4 }) {
                    let ways = [point(1.0, 0.0), point(0.0, 1.0)];
                    for &way in if at < 4 { &ways[at / 2..=at / 2] } else { &ways[..] } {
                        let (mut next, grid) = (pairing, pairing.grids[which]);
                        let (shift, corners) = (way * (sign * step * grid.pitch()), grid.corners());
                        let corner = |at: usize| corners[at] + shift * f32::from(movers >> at & 1);
                        if let Some(moved) =
                            Grid::in_corners(grid.size, std::array::from_fn(corner))
                        {
                            next.grids[which] = moved;
                            attempt(&mut pairing, next, which);
                        }
                    }
                }
            }
        }
        pairing
    }

    /// The best reading of any of `boards`. `frames` gives a board's likely grids in the picture.
    pub(super) fn read(
        &self,
        boards: &[Candidate],
        frames: impl Fn(&Grid) -> Vec<Grid>,
        is_given: bool,
    ) -> Option<Found> {
        let rate = |pairing: Pairing, support: f32, matched: &Match| {
            let (Size { rows, columns }, count) = (pairing.grids[0].size, matched.homes.len());
            // What stays in its place may be the window round the board, or a small copy of the goal.
            let still = (0..count).filter(|&cell| matched.homes[cell] == cell).count() as f32;
            let doubt = (matched.misfit() + 0.08) / (0.15 + support).sqrt()
                * (1.0 + 2.0 / count as f32)
                * (1.0 + (still / count as f32).powi(2) * if support < FAINT { 4.0 } else { 1.0 })
                * if rows == columns { 1.0 } else { 1.2 };
            (doubt, pairing, support)
        };
        let mut rated = Vec::new();
        for &Candidate { grid: board, fill, support } in boards {
            let mut tiles = None;
            for frame in frames(&board) {
                let pairing = Pairing { grids: [board, frame], insides: [INSIDE * fill, INSIDE] };
                let tiles = tiles.get_or_insert_with(|| self.patches(&pairing, 0, COARSE));
                rated.push(rate(
                    pairing,
                    support,
                    &Match::new(tiles, &self.patches(&pairing, 1, COARSE)),
                ));
            }
        }
        rated.shared_sort_by(|a, b| a.0.total_cmp(&b.0));
        let nudge = |&(_, pairing, support): &(f32, Pairing, f32)| {
            let pairing = self.nudged(pairing, &[0.1, 0.05], is_given);
            rate(pairing, support, &self.matched(&pairing, MEDIUM).0)
        };
        let nudged = Vec::from_iter(rated.iter().take(MOST_NUDGED).map(nudge));
        let (_, first, _) = least(&nudged, |rated| rated.0)?;
        let mut pairings = nudged.iter().map(|rated| &rated.1);
        let best = *pairings.find(|other| self.is_part_of(first, other)).unwrap_or(first);
        let found = self.board(&self.nudged(best, &[0.04, 0.02, 0.01], is_given));
        (is_given || found.merit > 0.5).then_some(found)
    }

    /// Whether `whole` has the cells of `part`, and more that match as well and have been moved.
    fn is_part_of(&self, part: &Pairing, whole: &Pairing) -> bool {
        let (inner, outer) = (part.grids[0], whole.grids[0]);
        let is_around = outer.size.cells() > inner.size.cells()
            && (outer.pitch() / inner.pitch() - 1.0).abs() < 0.05
            && (0..inner.size.cells()).all(|cell| outer.contains(inner.centre(cell)));
        is_around && {
            let [own, all] = [part, whole].map(|pairing| self.matched(pairing, MEDIUM).0);
            let is_moved = |cell| !inner.contains(outer.centre(cell)) && all.homes[cell] != cell;
            all.misfit() < own.misfit() + 0.02 && (0..all.homes.len()).any(is_moved)
        }
    }

    fn board(&self, pairing: &Pairing) -> Found {
        let (matched, [tiles, parts]) = self.matched(pairing, FINE);
        let (Match { costs, homes }, noise) = (&matched, median(matched.paid()));
        let count = homes.len();
        let (blank, is_blank_clear) = self.blank(pairing, &matched, &tiles);
        let (gap, mut goal) = (homes[blank], vec![0; count]);
        // Parts are alike if even their most different pixels are.
        let worst = |a: usize, b: usize| {
            quantile(parts[a].iter().zip(&parts[b]).map(|(&a, &b)| distance(a, b)), 0.995)
        };
        for (part, number) in (0..count).filter(|&part| part != gap).zip(1..) {
            let twin = (0..part).find(|&other| other != gap && worst(part, other) < 2.5);
            goal[part] = twin.map_or(number, |twin| goal[twin]);
        }
        let is_doubt = |&cell: &usize| {
            let is_close = |other: usize| {
                let (own, theirs) = (homes[cell], homes[other]);
                let apart = patch_distance(&parts[own], &parts[theirs]);
                other != blank
                    && goal[own] != goal[theirs]
                    && exchange(costs, homes, cell, other) < (0.3 * noise).max(0.4 * apart)
            };
            match cell == blank {
                true => !is_blank_clear,
                false => costs[cell][homes[cell]] > 4.0 * noise + 12.0 || (0..count).any(is_close),
            }
        };
        let doubts = (0..count).filter(is_doubt).collect();
        let tiles = homes.iter().map(|&home| goal[home]).collect();
        let misfit = matched.misfit();
        let (cells, caveat) =
            (Cells::Tiles { tiles, goal: Some(goal) }, (misfit > 0.3).then_some(Caveat::Faint));
        Found { grid: pairing.grids[0], cells, doubts, caveat, merit: 1.0 - misfit }
    }

    /// The blank's cell, and whether it is clear. It matches no part of the picture, unless the
    /// picture has a blank too: a plain part that is cut off from all its neighbours.
    fn blank(&self, pairing: &Pairing, matched: &Match, tiles: &Patches) -> (usize, bool) {
        let (frame, noise) = (&pairing.grids[1], quantile(matched.paid(), 0.75));
        let cut = |part: usize| {
            let (centre, [across, down]) = (frame.centre(part), frame.axes(part));
            let sides =
                [(across, down), (across * -1.0, down), (down, across), (down * -1.0, across)];
            let step = |(out, along): (Point, Point)| {
                let strip = |depth: f32| {
                    self.0[1].patch(centre + out * depth, [along * INSIDE, out * 0.06], 8, 1)
                };
                frame.contains(centre + out).then(|| patch_distance(&strip(0.38), &strip(0.62)))
            };
            sides.into_iter().filter_map(step).fold(255.0, f32::min)
        };
        let last = matched.homes.len() - 1;
        let sign = |cell: usize| {
            let home = matched.homes[cell];
            let is_unmatched = (matched.costs[cell][home] + 2.0) / (noise + 2.0);
            let is_cut_off = (cut(home) + 4.0) / (contrast(&tiles[cell]) + 4.0);
            is_unmatched.max(1.0).powi(2) * is_cut_off * if home == last { 2.0 } else { 1.0 }
        };
        let signs = Vec::from_iter((0..=last).map(sign));
        let blank = least(0..=last, |&cell| -signs[cell]).unwrap_or(last);
        (blank, (0..=last).all(|cell| cell == blank || signs[cell] < 0.5 * signs[blank]))
    }
}
