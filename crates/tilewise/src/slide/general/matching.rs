//! Sends alike tiles to nearby homes. Any matching is right; a nearer one gives a shorter solution.

use crate::base::{SharedSort, Size};

/// Up to so many pairs, each two are also tried the other way round.
const MOST_POLISHED: usize = 400;

/// Puts first the `cells` that are to go to `homes`, in the same order, into which it also puts
/// those. There may be more cells than homes.
pub(super) fn pair(size: Size, cells: &mut [usize], homes: &mut [usize]) {
    if cells.len() == 1 {
        return;
    }
    if cells.len() > homes.len() && !homes.is_empty() {
        let around = homes[homes.len() / 2];
        cells.shared_sort_by_key(|&cell| {
            (homes.binary_search(&cell).is_err(), size.distance(cell, around))
        });
    }
    halve(size, &mut cells[..homes.len()], homes);
    if cells.len() <= MOST_POLISHED {
        while polish(size, cells, homes) {}
    }
}

/// Cuts both sets at their middles, across the homes' longer side, and matches the halves.
fn halve(size: Size, cells: &mut [usize], homes: &mut [usize]) {
    if homes.len() < 2 {
        return;
    }
    let spread = |place: fn((usize, usize)) -> usize| {
        let places = || homes.iter().map(|&home| place(size.locate(home)));
        places().max().unwrap_or(0) - places().min().unwrap_or(0)
    };
    let is_tall = spread(|(row, _)| row) >= spread(|(_, column)| column);
    let order = |&cell: &usize| (if is_tall { 0 } else { cell % size.columns }, cell);
    let middle = homes.len() / 2;
    cells.select_nth_unstable_by_key(middle, order);
    homes.select_nth_unstable_by_key(middle, order);
    halve(size, &mut cells[..middle], &mut homes[..middle]);
    halve(size, &mut cells[middle..], &mut homes[middle..]);
}

/// Exchanges tiles wherever that shortens their ways. Returns whether it did.
fn polish(size: Size, cells: &mut [usize], homes: &[usize]) -> bool {
    let way = |cell, at: usize| homes.get(at).map_or(0, |&home| size.distance(cell, home));
    let mut has_gained = false;
    for a in 0..homes.len() {
        for b in a + 1..cells.len() {
            if way(cells[a], b) + way(cells[b], a) < way(cells[a], a) + way(cells[b], b) {
                cells.swap(a, b);
                has_gained = true;
            }
        }
    }
    has_gained
}
