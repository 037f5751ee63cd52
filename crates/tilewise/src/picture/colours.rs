//! Sorts the cells of a lights board by colour, and orders the colours from dark to lit.

use super::geometry::{least, mean, quantile};
use super::image::{
    Colour, contrast, difference, distance, dot, mean_colour, median_colour, median_patch,
    patch_distance,
};
use crate::base::SharedSort;

pub(super) const MOST_STATES: u8 = 4;

/// Colours nearer than this are one.
const SAME: f32 = 7.0;

const LUMINANCE: Colour = [0.3, 0.59, 0.11];

pub(super) struct Sorting {
    /// For each cell, 0 for the darkest colour.
    pub(super) states: Vec<u8>,
    /// For each cell, how far it lies from its colour, as a share of the way to the next.
    pub(super) strays: Vec<f32>,
    pub(super) colours: Vec<Colour>,
}

/// How lit a colour looks: a vivid one outshines a grey that is as bright.
pub(super) fn glow(colour: Colour) -> f32 {
    let [low, high] = [f32::min, f32::max].map(|pick| pick(pick(colour[0], colour[1]), colour[2]));
    0.5 * dot(colour, LUMINANCE) + 0.5 * high + 0.6 * (high - low)
}

/// How far a colour lies from grey.
pub(super) fn chroma(colour: Colour) -> f32 {
    distance(colour, [mean(colour); 3])
}

/// Whether neither looks lit beside the other, as with a red and a green.
pub(super) fn are_equally_lit(a: Colour, b: Colour) -> bool {
    let is_vivid = |colour| chroma(colour) > 45.0;
    let brightness = dot(difference(a, b), LUMINANCE).abs();
    (glow(a) - glow(b)).abs() < 15.0 || is_vivid(a) && is_vivid(b) && brightness < 40.0
}

/// Clusters by k-medians, from several starts. Returns each patch's cluster, and their centres.
fn cluster(patches: &[&[Colour]], count: usize) -> (Vec<usize>, Vec<Vec<Colour>>) {
    let nearest = |centres: &[Vec<Colour>], patch: &[Colour]| {
        let distances = centres.iter().map(|centre| patch_distance(centre, patch)).enumerate();
        least(distances, |pair| pair.1).unwrap_or_default()
    };
    let from = |share: f32| {
        let mut centres = vec![median_patch(patches)];
        while centres.len() < count {
            let distances = Vec::from_iter(patches.iter().map(|patch| nearest(&centres, patch).1));
            // The farthest may be a stray, such as the cell under the pointer.
            let top = quantile(distances.iter().copied(), 1.0);
            let far = quantile(distances.iter().copied().filter(|&far| far >= 0.3 * top), share);
            centres.push(patches[distances.iter().position(|&d| d == far).unwrap_or(0)].to_vec());
        }
        let mut members = Vec::new();
        for _ in 0..3 {
            members = Vec::from_iter(patches.iter().map(|patch| nearest(&centres, patch).0));
            for (at, centre) in
                centres.iter_mut().enumerate().filter(|(at, _)| members.contains(at))
            {
                let own = patches.iter().zip(&members).filter(|&(_, &member)| member == at);
                *centre = median_patch(&Vec::from_iter(own.map(|(patch, _)| *patch)));
            }
        }
        (mean(patches.iter().map(|patch| nearest(&centres, patch).1)), (members, centres))
    };
    least([from(1.0), from(0.4)], |trial| trial.0).map(|trial| trial.1).unwrap_or_default()
}

/// Each cell's colour where the two main kinds of cell differ. A lamp may be small, and a hint or a
/// pointer may cover a part of it.
fn lamps(patches: &[&[Colour]]) -> Vec<Colour> {
    let (members, centres) = cluster(patches, 2);
    let gaps = Vec::from_iter(centres[0].iter().zip(&centres[1]).map(|(&a, &b)| difference(a, b)));
    let way = mean_colour(gaps.iter().copied());
    let weight = |at: usize| distance(gaps[at], [0.0; 3]);
    let side = gaps.len().isqrt();
    let lean = |place: &dyn Fn(usize) -> usize| {
        let from_middle = |at| (place(at) as f32 + 0.5) / side as f32 - 0.5;
        mean((0..gaps.len()).map(|at| weight(at) * from_middle(at))).abs()
    };
    // A pointer is off to one side. Where one drawing lies a little to the side of another, their differences cancel.
    let apart = patch_distance(&centres[0], &centres[1]);
    let is_aside = lean(&|at| at % side).max(lean(&|at| at / side)) > 0.25 * apart;
    if (is_aside || distance(way, [0.0; 3]) < 0.4 * apart)
        && apart < 0.6 * contrast(&centres[0]) + 3.0
    {
        return patches.iter().map(|patch| mean_colour(patch.iter().copied())).collect();
    }
    let pull = |at: usize| dot(gaps[at], way) / (3.0 * dot(way, way)).sqrt().max(1e-3);
    let top = quantile((0..gaps.len()).map(pull), 1.0);
    let clearness = |at: usize| {
        let strays =
            patches.iter().zip(&members).map(|(patch, &own)| distance(patch[at], centres[own][at]));
        pull(at) / (0.3 * top + mean(strays) * 2.0 + 1e-3)
    };
    let clearness = Vec::from_iter((0..gaps.len()).map(clearness));
    let best = quantile(clearness.iter().copied(), 1.0);
    let lamp = Vec::from_iter((0..gaps.len()).filter(|&at| clearness[at] >= 0.6 * best));
    patches.iter().map(|patch| median_colour(lamp.iter().map(|&at| patch[at]))).collect()
}

/// Sorts the insides of cells into `states` colours at most, or into as many as are plain to see.
pub(super) fn sort(patches: &[&[Colour]], states: Option<u8>) -> Sorting {
    let lamps = lamps(patches);
    let points = Vec::from_iter(lamps.iter().map(std::slice::from_ref));
    let is_plain = |(members, centres): &(Vec<usize>, Vec<Vec<Colour>>)| {
        let pairs = (0..centres.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let gaps = Vec::from_iter(pairs.map(|(a, b)| distance(centres[a][0], centres[b][0])));
        let [narrowest, widest] = [0.0, 1.0].map(|share| quantile(gaps.iter().copied(), share));
        let strays = lamps.iter().zip(members).map(|(&lamp, &at)| distance(lamp, centres[at][0]));
        let spread = quantile(strays, 0.85);
        let sizes =
            (0..centres.len()).map(|at| members.iter().filter(|&&member| member == at).count());
        let smallest = sizes.min().unwrap_or(0);
        match centres.len() {
            2 => smallest > 0 && narrowest > SAME.max(1.8 * spread),
            _ if states.is_some() => smallest > 0 && narrowest > (1.5 * SAME).max(3.0 * spread),
            _ => smallest > 1 && narrowest > (3.0 * SAME).max(6.0 * spread).max(0.22 * widest),
        }
    };
    let counts = (2..=usize::from(states.unwrap_or(MOST_STATES))).rev();
    let plain = counts.map(|count| cluster(&points, count)).find(is_plain);
    let (members, centres) = plain.unwrap_or_else(|| cluster(&points, 1));

    let mut order = Vec::from_iter(0..centres.len());
    order.shared_sort_by(|&a, &b| glow(centres[a][0]).total_cmp(&glow(centres[b][0])));
    let colours = Vec::from_iter(order.iter().map(|&at| centres[at][0]));
    let state = |member: &usize| order.iter().position(|at| at == member).unwrap_or(0) as u8;
    let states = Vec::from_iter(members.iter().map(state));
    let stray = |(&lamp, &state): (&Colour, &u8)| {
        let others = colours.iter().zip(0..).filter(|&(_, other)| other != state);
        let next = others
            .map(|(&colour, _)| distance(lamp, colour))
            .fold(100.0 * colours.len() as f32, f32::min);
        distance(lamp, colours[usize::from(state)]) / next
    };
    Sorting { strays: lamps.iter().zip(&states).map(stray).collect(), states, colours }
}
