//! The graph that is searched, and the numbering of its vertices.
//!
//! A vertex is a *place* of the blank, such as a cell or a whole row, and the colours of the tiles
//! in reading order. A colour is a letter or a digit, which splits the tiles into two groups. The
//! place and the positions of the letters name a cohort; the order of the letters and the order of
//! the digits are the long and the short coordinate within it. A slide shuffles the reading order
//! in a way that depends on the cohort alone.

use super::group::{self, Group, Packed, count_orders, pack};
use super::matrix::Layout;
use crate::base::Size;
use crate::tables::prefetch;

/// Joins a place of side 0 to one of side 1. Going that way, the reading order changes as it does
/// when the blank slides between two cells of a row or a column.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) places: [usize; 2],
    pub(crate) cells: [usize; 2],
}

impl Link {
    /// From the place of one cell, or of its row, to the place of its whole column. A column's
    /// tiles are read with the blank in the middle row, which keeps the slides short.
    pub(crate) fn to_column(size: Size, cell: usize, places: [usize; 2]) -> Self {
        Self { places, cells: [cell, size.rows / 2 * size.columns + cell % size.columns] }
    }
}

/// A vertex, on a side that its user knows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vertex {
    pub(super) cohort: u32,
    orders: [u16; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub(super) cohort: u32,
    shuffles: [u16; 2],
}

struct Side {
    /// The number of links of each place.
    degrees: Vec<usize>,
    /// For each cohort, `stride` edges, of which its place's degree are used.
    edges: Vec<Edge>,
    stride: usize,
    first_bit: u64,
    cohort_bits: u64,
    offsets: [Vec<u32>; 2],
}

pub(crate) struct Space {
    /// Each way to choose the letters' positions, in rising order.
    masks: Vec<u16>,
    groups: [Group; 2],
    sides: [Side; 2],
    pub(super) layout: Layout,
    /// The most vertices of one cohort that a search can reach.
    pub(super) cohort_capacity: u32,
}

/// The letters and the digits.
fn split(colours: &[u8]) -> [Vec<u8>; 2] {
    colours.iter().partition(|colour| !colour.is_ascii_digit()).into()
}

fn count_places(links: &[Link], side: usize) -> usize {
    links.iter().map(|link| link.places[side] + 1).max().unwrap_or(0)
}

impl Space {
    /// A colour for each of up to 11 tiles.
    pub(crate) fn distinct_colours(tiles: usize) -> Vec<u8> {
        let letters = if tiles < 10 { 5 } else { 6 };
        (b'a'..).take(letters).chain(b'1'..).take(tiles).collect()
    }

    /// What [`set_len`](Self::set_len) would be, without making the space.
    pub(crate) fn set_len_of(colours: &[u8], links: &[Link]) -> u64 {
        let [longs, shorts] = split(colours).map(|colours| count_orders(&colours));
        let kinds: Vec<_> = colours.iter().map(|colour| colour.is_ascii_digit().into()).collect();
        let words = |side| count_places(links, side) * Layout::new(longs, shorts).words(side);
        (count_orders(&kinds) as u64 * (words(0) + words(1)) as u64).div_ceil(2)
    }

    /// `colours` has one of `a` to `o` or `1` to `9` for each tile of a board of `size`.
    pub(crate) fn new(size: Size, colours: &[u8], links: &[Link]) -> Self {
        let mut groups = split(colours).map(|colours| Group::new(&colours));
        let has_the_letters = |mask: &u16| mask.count_ones() as usize == groups[0].tiles;
        let masks: Vec<u16> = (0..1 << colours.len()).filter(has_the_letters).collect();
        let layout = Layout::new(groups[0].len(), groups[1].len());

        let mut next_bit = 0;
        let sides = [0, 1].map(|side| {
            let links_of = |place| links.iter().filter(move |link| link.places[side] == place);
            let places = 0..count_places(links, side);
            let degrees: Vec<_> = places.clone().map(|place| links_of(place).count()).collect();
            let stride = degrees.iter().copied().max().unwrap_or(0);
            let mut edges = vec![Edge::default(); degrees.len() * masks.len() * stride];
            for (place, edges) in places.zip(edges.chunks_mut(masks.len() * stride)) {
                for (index, link) in links_of(place).enumerate() {
                    let sources = slide(size, link.cells[side], link.cells[1 - side]);
                    for (&mask, edges) in masks.iter().zip(edges.chunks_mut(stride)) {
                        let (mask, shuffles) = shuffle_groups(mask, &sources);
                        edges[index] = Edge {
                            cohort: cohort(&masks, link.places[1 - side], mask),
                            shuffles: [0, 1].map(|g| groups[g].add_shuffle(shuffles[g])),
                        };
                    }
                }
            }
            let (first_bit, cohort_bits) = (next_bit, 32 * layout.words(side) as u64);
            next_bit += (degrees.len() * masks.len()) as u64 * cohort_bits;
            Side { degrees, edges, stride, first_bit, cohort_bits, offsets: layout.offsets(side) }
        });

        // Where no two tiles are alike, parity keeps half of the orders out of reach.
        let distinct = (0..colours.len()).all(|tile| !colours[..tile].contains(&colours[tile]));
        let orders = (groups[0].len() * groups[1].len()) as u32;
        let cohort_capacity = if distinct { orders.div_ceil(2) } else { orders };
        Self { masks, groups, sides, layout, cohort_capacity }
    }

    /// The vertex whose tiles have these colours, in reading order.
    pub(crate) fn vertex(&self, place: usize, colours: &[u8]) -> Vertex {
        let add = |mask, colour: &u8| mask << 1 | u16::from(!colour.is_ascii_digit());
        let parts = split(colours);
        Vertex {
            cohort: cohort(&self.masks, place, colours.iter().rev().fold(0, add)),
            orders: [0, 1].map(|g| self.groups[g].index_of(pack(parts[g].iter().copied()))),
        }
    }

    /// The place and the colours of each vertex of one side that is in a set.
    pub(crate) fn members(
        &self,
        side: usize,
        set: &[u64],
    ) -> impl Iterator<Item = (usize, Vec<u8>)> {
        let [longs, shorts] = self.groups.each_ref().map(|group| group.len() as u16);
        let orders = move || (0..longs).flat_map(move |long| (0..shorts).map(move |s| [long, s]));
        let cohorts = 0..self.cohorts(side) as u32;
        let all =
            cohorts.flat_map(move |cohort| orders().map(move |orders| Vertex { cohort, orders }));
        all.filter(move |&vertex| Self::contains(set, self.bit(side, vertex)))
            .map(|v| self.describe(v))
    }

    fn describe(&self, vertex: Vertex) -> (usize, Vec<u8>) {
        let cohort = vertex.cohort as usize;
        let (mask, mut taken) = (self.masks[cohort % self.masks.len()], [0, 0]);
        let colour = |position| {
            let g = usize::from(mask >> position & 1 == 0);
            taken[g] += 1;
            [b'a' - 1, b'0'][g] + group::nth(self.groups[g].order(vertex.orders[g]), taken[g] - 1)
        };
        let tiles = self.groups[0].tiles + self.groups[1].tiles;
        (cohort / self.masks.len(), (0..tiles).map(colour).collect())
    }

    /// Follows a link of the vertex's place; they count in the order in which they were given.
    #[inline(always)]
    pub(crate) fn follow(&self, side: usize, vertex: Vertex, link: usize) -> Vertex {
        let side = &self.sides[side];
        let edge = side.edges[vertex.cohort as usize * side.stride + link];
        let order = |g: usize| self.groups[g].shuffled(edge.shuffles[g], vertex.orders[g]);
        Vertex { cohort: edge.cohort, orders: [order(0), order(1)] }
    }

    /// Starts to fetch what [`follow`](Self::follow) will read.
    #[inline(always)]
    pub(crate) fn prefetch_links(&self, side: usize, vertex: Vertex) {
        let side = &self.sides[side];
        prefetch(&side.edges, vertex.cohort as usize * side.stride);
    }

    /// The vertex's number in a set.
    #[inline(always)]
    pub(crate) fn bit(&self, side: usize, vertex: Vertex) -> u64 {
        let side = &self.sides[side];
        let offset = |g: usize| u64::from(side.offsets[g][usize::from(vertex.orders[g])]);
        side.first_bit + u64::from(vertex.cohort) * side.cohort_bits + offset(0) + offset(1)
    }

    #[inline(always)]
    pub(crate) fn contains(set: &[u64], bit: u64) -> bool {
        bytemuck::cast_slice::<_, u32>(set)[(bit / 32) as usize] >> (bit % 32) & 1 != 0
    }

    /// The 64-bit words of a set of vertices of both sides.
    pub(crate) fn set_len(&self) -> usize {
        let last = &self.sides[1];
        (last.first_bit + self.cohorts(1) as u64 * last.cohort_bits).div_ceil(64) as usize
    }

    pub(super) fn cohorts(&self, side: usize) -> usize {
        self.sides[side].degrees.len() * self.masks.len()
    }

    pub(super) fn sides_mut<'s>(&self, set: &'s mut [u64]) -> [&'s mut [u32]; 2] {
        let len = |side| self.cohorts(side) * self.layout.words(side);
        let (first, rest) = bytemuck::cast_slice_mut(set).split_at_mut(len(0));
        [first, &mut rest[..len(1)]]
    }

    pub(super) fn edges(&self, side: usize, cohort: usize) -> &[Edge] {
        let side = &self.sides[side];
        &side.edges[cohort * side.stride..][..side.degrees[cohort / self.masks.len()]]
    }

    pub(super) fn shuffles(&self, edge: &Edge) -> [&[u16]; 2] {
        [0, 1].map(|g| self.groups[g].shuffle(edge.shuffles[g]))
    }
}

fn cohort(masks: &[u16], place: usize, mask: u16) -> u32 {
    (place * masks.len() + masks.partition_point(|&other| other < mask)) as u32
}

/// For each position of the reading order after a slide of the blank, the position before it.
fn slide(size: Size, from: usize, to: usize) -> Vec<u8> {
    let mut board: Vec<u8> = (0..size.cells()).map(|c| (c - usize::from(c > from)) as u8).collect();
    let step = if from / size.columns == to / size.columns { 1 } else { size.columns };
    let mut blank = from;
    while blank != to {
        let next = if to > blank { blank + step } else { blank - step };
        board.swap(blank, next);
        blank = next;
    }
    board.remove(to);
    board
}

/// Where the letters stand after a shuffle of all tiles, and how it shuffles each group.
fn shuffle_groups(mask: u16, sources: &[u8]) -> (u16, [Packed; 2]) {
    let (mut slots, mut taken) = ([0_u8; 16], [0, 0]);
    let group_at = |position: usize| usize::from(mask >> position & 1 == 0);
    for (position, slot) in slots.iter_mut().enumerate() {
        *slot = taken[group_at(position)];
        taken[group_at(position)] += 1;
    }
    let (mut shuffled_mask, mut shuffles) = (0, [0; 2]);
    for source in sources.iter().rev().map(|&source| usize::from(source)) {
        let g = group_at(source);
        shuffled_mask = shuffled_mask << 1 | u16::from(g == 0);
        shuffles[g] = shuffles[g] << 4 | Packed::from(slots[source]);
    }
    (shuffled_mask, shuffles)
}
