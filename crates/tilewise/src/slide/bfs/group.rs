//! The orders in which a few coloured tiles can stand, and how shuffling them changes an order.

use std::collections::HashMap;

/// Up to 15 numbers below 16, the first in the lowest four bits.
pub(super) type Packed = u64;

pub(super) fn pack(numbers: impl DoubleEndedIterator<Item = u8>) -> Packed {
    numbers.rev().fold(0, |packed, number| packed << 4 | Packed::from(number & 15))
}

pub(super) fn nth(packed: Packed, index: usize) -> u8 {
    (packed >> (4 * index)) as u8 & 15
}

fn swap_with_next(packed: Packed, index: usize) -> Packed {
    packed ^ (Packed::from(nth(packed, index) ^ nth(packed, index + 1)) * 0x11) << (4 * index)
}

/// How many orders tiles of these colours have.
pub(super) fn count_orders(colours: &[u8]) -> usize {
    (1..=colours.len()).fold(1, |orders, len| {
        orders * len / colours[..len].iter().filter(|&&colour| colour == colours[len - 1]).count()
    })
}

/// Tiles of a few colours. An order is named by its index in the sorted list of all of them.
pub(super) struct Group {
    pub(super) tiles: usize,
    orders: Vec<Packed>,
    /// For each shuffle in turn, what it makes of every order.
    shuffled: Vec<u16>,
    shuffles: HashMap<Packed, u16>,
}

impl Group {
    pub(super) fn new(colours: &[u8]) -> Self {
        let mut orders = vec![0];
        for (len, &colour) in colours.iter().enumerate() {
            let insertions = |order: Packed| {
                (0..=len).map(move |index| {
                    let before = order & ((1 << (4 * index)) - 1);
                    (order - before) << 4 | Packed::from(colour & 15) << (4 * index) | before
                })
            };
            orders = orders.into_iter().flat_map(insertions).collect();
            orders.sort_unstable();
            orders.dedup();
        }
        let identity = pack(0..colours.len() as u8);
        let mut group = Self {
            tiles: colours.len(),
            shuffled: (0..orders.len() as u16).collect(),
            shuffles: HashMap::from([(identity, 0)]),
            orders,
        };
        for index in 0..group.tiles.saturating_sub(1) {
            let swapped = |&order| group.index_of(swap_with_next(order, index));
            let table: Vec<_> = group.orders.iter().map(swapped).collect();
            group.shuffled.extend(table);
            group.shuffles.insert(swap_with_next(identity, index), index as u16 + 1);
        }
        group
    }

    pub(super) fn len(&self) -> usize {
        self.orders.len()
    }

    pub(super) fn order(&self, index: u16) -> Packed {
        self.orders[usize::from(index)]
    }

    pub(super) fn index_of(&self, order: Packed) -> u16 {
        self.orders.binary_search(&order).expect("the order has the group's colours") as u16
    }

    /// Names the shuffle that fills each slot from the slot given in `sources`.
    pub(super) fn add_shuffle(&mut self, sources: Packed) -> u16 {
        if let Some(&known) = self.shuffles.get(&sources) {
            return known;
        }
        // It is a shuffle with one pair fewer out of order, followed by a swap of neighbours.
        let descent = (0..self.tiles - 1).find(|&slot| nth(sources, slot) > nth(sources, slot + 1));
        let descent = descent.expect("only the identity has no descent");
        let simpler = self.add_shuffle(swap_with_next(sources, descent));
        let swap = self.shuffle(descent as u16 + 1);
        let table: Vec<_> = self.shuffle(simpler).iter().map(|&o| swap[usize::from(o)]).collect();
        self.shuffled.extend(table);
        let name = u16::try_from(self.shuffles.len()).expect("slides make few shuffles");
        self.shuffles.insert(sources, name);
        name
    }

    pub(super) fn shuffle(&self, name: u16) -> &[u16] {
        &self.shuffled[usize::from(name) * self.len()..][..self.len()]
    }

    #[inline(always)]
    pub(super) fn shuffled(&self, name: u16, order: u16) -> u16 {
        self.shuffled[usize::from(name) * self.len() + usize::from(order)]
    }
}
