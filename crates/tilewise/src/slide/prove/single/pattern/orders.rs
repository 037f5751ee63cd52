//! Numbers the orders in which a pattern's tiles can stand, so that a move permutes whole words.
//!
//! A vertical move takes one tile past a few others in reading order: a *rotation* of slots.
//! Renaming tiles commutes with it, so orders that differ by a renaming stay together. The index
//! uses this twice:
//!
//! ```text
//! | block: where tiles 5, 6, 7 stand | byte: how tiles 0..5 pair up | bit: 3 ways to swap |
//!   1, 6, 42 or 336                    15 of 16                       8
//! ```
//!
//! A rotation sends a block of 128 bits to one block, each of its bytes to one byte, and swaps
//! halves, pairs and neighbours within a byte: a [`shuffle`](super::shuffle).

use std::sync::LazyLock;

/// The most tiles in a pattern.
pub(crate) const MOST_TILES: usize = 8;
/// The tiles whose order is told within a block. A smaller pattern is padded with idle tiles.
const INNER_TILES: usize = 5;
pub(super) const BLOCK_BITS: usize = 128;
/// The part of an index that lies within a block.
pub(super) const INNER: u16 = BLOCK_BITS as u16 - 1;
/// Room for the 25 rotations of the inner tiles.
pub(super) const TURNS: usize = 32;

/// For each rotation of the inner tiles, where it sends each bit of a block.
pub(super) type Turns = [[u8; BLOCK_BITS]; TURNS];

pub(super) static INNER_TURNS: LazyLock<Turns> = LazyLock::new(|| {
    let mut turns = [std::array::from_fn(|bit| bit as u8); TURNS];
    for order in insertions(&[], INNER_TILES) {
        for (turn, targets) in turns.iter_mut().enumerate().take(INNER_TILES * INNER_TILES) {
            let rotated = rotate(&order, turn / INNER_TILES, turn % INNER_TILES);
            targets[inner_index(&order)] = inner_index(&rotated[..INNER_TILES]) as u8;
        }
    }
    turns
});

/// Room for every [`rotation`].
pub(super) const ROTATIONS: usize = MOST_TILES * MOST_TILES;

/// The orders of one number of tiles.
pub(super) struct Orders {
    pub(super) blocks: usize,
    /// For each [`rotation`] and block: the first index of the new block, plus the inner turn.
    steps: Vec<u16>,
}

impl Orders {
    pub(super) fn new(tiles: usize) -> Self {
        let blocks = blocks(tiles);
        let mut steps = vec![0; ROTATIONS * blocks];
        let inner_before = |order: &[u8], slot| {
            order.iter().take(slot).filter(|&&tile| usize::from(tile) < INNER_TILES).count()
        };
        for order in insertions(&[0, 1, 2, 3, 4], tiles) {
            let block = block_index(&order);
            for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
                let rotated = rotate(&order, from, to);
                let turn = match usize::from(order[from]) {
                    ..INNER_TILES => {
                        inner_before(&order, from) * INNER_TILES + inner_before(&rotated, to)
                    }
                    _ => 0,
                };
                let step = (block_index(&rotated[..order.len()]) * BLOCK_BITS + turn) as u16;
                steps[rotation(from, to) * blocks + block] = step;
            }
        }
        Self { blocks, steps }
    }

    /// The index of an order after a rotation.
    #[inline]
    pub(super) fn after(&self, order: u16, rotation: usize) -> u16 {
        let step = self.steps[rotation * self.blocks + split(order).0];
        step & !INNER | u16::from(INNER_TURNS[split(step).1][usize::from(order & INNER)])
    }

    /// The step of each block under one rotation.
    pub(super) fn steps_of(&self, rotation: usize) -> &[u16] {
        &self.steps[rotation * self.blocks..][..self.blocks]
    }
}

/// The blocks that hold all orders of `tiles`.
pub(crate) fn blocks(tiles: usize) -> usize {
    (INNER_TILES + 1..=tiles).product()
}

/// Names the rotation that takes the tile in slot `from` to slot `to`.
#[inline(always)]
pub(super) fn rotation(from: usize, to: usize) -> usize {
    from * MOST_TILES + to
}

pub(super) fn is_identity(rotation: usize) -> bool {
    rotation / MOST_TILES == rotation % MOST_TILES
}

/// Splits an entry of [`Orders::steps`] into a block and an inner turn.
#[inline(always)]
pub(super) fn split(step: u16) -> (usize, usize) {
    (usize::from(step) / BLOCK_BITS, usize::from(step) % TURNS)
}

/// The index of an order of the tiles `0..order.len()`.
pub(super) fn index(order: &[u8]) -> u16 {
    let idle = order.len() as u8..INNER_TILES as u8;
    let inner = order.iter().copied().filter(|&tile| usize::from(tile) < INNER_TILES).chain(idle);
    (block_index(order) * BLOCK_BITS + inner_index(&inner.collect::<Vec<_>>())) as u16
}

fn block_index(order: &[u8]) -> usize {
    (INNER_TILES as u8..order.len() as u8).fold(0, |block, tile| {
        let before = order.iter().take_while(|&&other| other != tile);
        block * usize::from(tile + 1) + before.filter(|&&other| other < tile).count()
    })
}

/// Tiles 0 and 1 are a pair, as are 2 and 3. The byte tells which slots hold tile 4 and the
/// pairs; the bit tells which pair comes first, and which pairs are reversed.
fn inner_index(order: &[u8]) -> usize {
    let mut slots = [0; INNER_TILES];
    for (slot, &tile) in order.iter().enumerate() {
        slots[usize::from(tile)] = slot;
    }
    let [a, b, c, d, lone] = slots;
    let second_pair_first = c.min(d) < a.min(b);
    let partner = if second_pair_first { c.max(d) } else { a.max(b) };
    let byte = lone * 3 + partner - usize::from(partner > lone) - 1;
    byte * 8 + usize::from(second_pair_first) * 4 + usize::from(a > b) * 2 + usize::from(c > d)
}

fn rotate(order: &[u8], from: usize, to: usize) -> [u8; MOST_TILES] {
    let mut rotated = std::array::from_fn(|slot| order.get(slot).copied().unwrap_or(slot as u8));
    if from < to {
        rotated[from..=to].rotate_left(1);
    } else {
        rotated[to..=from].rotate_right(1);
    }
    rotated
}

/// Every way to insert further tiles into `start`, until there are `tiles`.
fn insertions(start: &[u8], tiles: usize) -> Vec<Vec<u8>> {
    (start.len()..tiles).fold(vec![start.to_vec()], |orders, tile| {
        let insert = |order: &[u8], slot| [&order[..slot], &[tile as u8], &order[slot..]].concat();
        orders.iter().flat_map(|order| (0..=tile).map(move |slot| insert(order, slot))).collect()
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn indices_are_distinct_and_follow_rotations() {
        for tiles in 1..=7 {
            let (all, orders) = (insertions(&[], tiles), Orders::new(tiles));
            assert_eq!(
                all.iter().map(|order| index(order)).collect::<HashSet<_>>().len(),
                all.len()
            );
            for order in all.iter().step_by(7) {
                for (from, to) in (0..tiles * tiles).map(|n| (n / tiles, n % tiles)) {
                    let stepped = orders.after(index(order), rotation(from, to));
                    assert_eq!(stepped, index(&rotate(order, from, to)[..tiles]));
                }
            }
        }
    }
}
