//! All quiet patterns of a wiring, split into parts that share no button.
//!
//! The lightest solution is then the lightest choice in each part, so two parts of 30 dimensions
//! cost 2^31 rather than 2^60. In echelon form the split shows: rows that overlap belong together.

use super::echelon::{Row, quiet_rows};
use super::split::Split;
use crate::base::{SharedSort, Size};
use crate::flip::bits;
use crate::flip::linear::Factors;
use crate::flip::ring::Ring;
use crate::flip::wiring::Wiring;
use crate::run::budget::Budget;
use crate::run::memory::Reservation;

const EASY_BINARY_CHOICES: f64 = (1 << 22) as f64;
const EASY_CHOICES: f64 = 64.0;
/// So few ties are quickly tried one by one.
const FEW_CHOICES: f64 = 1024.0;

/// Moving more buttons than this into parts and back would overrun a time limit.
const MOST_LISTED: usize = 1 << 23;

/// Below this many dimensions one whole transform is faster than the parity split.
const LEAST_SPLIT: usize = 22;

pub(in crate::flip) struct Kernel {
    pub(super) ring: Ring,
    pub(super) size: Size,
    pub(super) parts: Vec<Part>,
    complete: bool,
    memory: Reservation,
}

/// Quiet patterns over some of the buttons.
#[derive(Default)]
pub(super) struct Part {
    pub(super) rows: Vec<Row>,
    /// The number of buttons.
    pub(super) len: usize,
    /// Their numbers in the whole puzzle, unless the part has them all.
    buttons: Option<Vec<u32>>,
    pub(super) split: Option<Box<Split>>,
}

impl Kernel {
    /// `None` if no pattern fits the time and the memory.
    pub(in crate::flip) fn new(
        wiring: &Wiring,
        factors: &dyn Factors,
        budget: &Budget,
    ) -> Option<Self> {
        let (ring, size) = (wiring.ring, wiring.press_size());
        // Separating copies the rows, and Howell's form may have a row for each prime factor.
        let row_bytes = 8 * ring.words(size.cells()) as u64 + 64;
        let bytes_each = row_bytes * (1 + u64::from(ring.states.ilog2()));
        let mut memory = budget.reserve_up_to(bytes_each * factors.generators() as u64);
        let making = budget.portion(0.5);
        let wanted = (0..(memory.bytes() / bytes_each) as usize)
            .take_while(|_| size.cells() < 1 << 10 || !making.expired());
        let (rows, made) = quiet_rows(factors, ring, wanted, budget)?;
        let complete = made == factors.generators();
        if made == 0 {
            return None;
        }
        let whole = Part { rows, len: size.cells(), ..Part::default() };
        // A list of buttons takes far more time and room than their bits, which only a hard search repays.
        let easy = if ring.is_binary() { EASY_BINARY_CHOICES } else { EASY_CHOICES };
        let mut parts =
            if whole.choices(ring) <= easy { vec![whole] } else { separate(whole, ring, budget)? };
        for part in
            parts.iter_mut().filter(|part| ring.is_binary() && part.rows.len() >= LEAST_SPLIT)
        {
            part.split = part.find_split(size, budget).map(Box::new);
        }
        let bytes = |part: &Part| {
            let listed = part.buttons.as_ref().map_or(0, Vec::len);
            (part.rows.len() * (8 * ring.words(part.len) + 64) + 4 * listed) as u64
        };
        memory.shrink_to(parts.iter().map(bytes).sum());
        Some(Self { ring, size, parts, complete, memory })
    }

    /// The parts of a kernel that was easy enough to be left whole, but may have too many ties.
    pub(super) fn finer_parts(&self, budget: &Budget) -> Option<Vec<Part>> {
        let [whole @ Part { buttons: None, .. }] = &self.parts[..] else { return None };
        let copy = || Part { rows: whole.rows.clone(), len: whole.len, ..Part::default() };
        let is_worth = (FEW_CHOICES..=EASY_BINARY_CHOICES).contains(&whole.choices(self.ring));
        is_worth.then(|| separate(copy(), self.ring, budget))?
    }

    /// Whether it has every quiet pattern. If not, its searches prove nothing.
    pub(in crate::flip) fn is_complete(&self) -> bool {
        self.complete
    }

    pub(in crate::flip) fn bytes(&self) -> u64 {
        self.memory.bytes()
    }
}

fn separate(whole: Part, ring: Ring, budget: &Budget) -> Option<Vec<Part>> {
    let Some(_lists) = budget.reserve(8 * whole.len as u64).filter(|_| whole.len <= MOST_LISTED)
    else {
        return Some(vec![whole]);
    };

    let Part { rows, len, .. } = whole;
    let mut leaders: Vec<usize> = (0..rows.len()).collect();
    let mut covered = Ring::BITS.zeros(len);
    let mut owners = vec![0_u32; len];
    for (index, row) in rows.iter().enumerate() {
        if len > 1 << 12 && budget.expired() {
            return None;
        }
        let mut joined = index;
        for button in ring.support(&row.presses) {
            let owner = std::mem::replace(&mut owners[button], index as u32) as usize;
            if !bits::get(&covered, button) {
                bits::toggle(&mut covered, button);
            } else if std::mem::replace(&mut joined, owner) != owner {
                let other = leader(&mut leaders, owner);
                leaders[other] = index;
            }
        }
    }

    // From here on `owners` holds each button's place in its part.
    let mut lists = vec![Vec::new(); rows.len()];
    for button in bits::ones(&covered) {
        let list = &mut lists[leader(&mut leaders, owners[button] as usize)];
        owners[button] = list.len() as u32;
        list.push(button as u32);
    }
    let part = |list: Vec<u32>| Part { len: list.len(), buttons: Some(list), ..Part::default() };
    let mut parts: Vec<Part> = lists.into_iter().map(part).collect();
    for (index, row) in rows.into_iter().enumerate() {
        if len > 1 << 12 && budget.expired() {
            return None;
        }
        let part = &mut parts[leader(&mut leaders, index)];
        let mut presses = ring.zeros(part.len);
        for button in ring.support(&row.presses) {
            ring.add_at(&mut presses, owners[button] as usize, ring.get(&row.presses, button));
        }
        part.rows.push(Row { presses, pivot: owners[row.pivot] as usize, step: row.step });
    }
    parts.retain(|part| part.len > 0);
    parts.shared_sort_by_key(|part| part.rows.len());
    Some(parts)
}

/// The row that stands for all those joined to `row`.
fn leader(leaders: &mut [usize], mut row: usize) -> usize {
    while leaders[row] != row {
        leaders[row] = leaders[leaders[row]];
        row = leaders[row];
    }
    row
}

impl Part {
    /// The number of solutions.
    pub(super) fn choices(&self, ring: Ring) -> f64 {
        self.rows.iter().map(|row| f64::from(row.order(ring))).product()
    }

    pub(super) fn patterns(&self) -> Vec<&[u64]> {
        self.rows.iter().map(|row| &row.presses[..]).collect()
    }

    /// The parity split, if this part of a `size` grid of buttons has one.
    pub(super) fn find_split(&self, size: Size, budget: &Budget) -> Option<Split> {
        Split::new(&self.patterns(), |index| size.locate(self.button(index)), budget)
    }

    /// The number of one of its buttons in the whole puzzle.
    pub(super) fn button(&self, index: usize) -> usize {
        self.buttons.as_ref().map_or(index, |all| all[index] as usize)
    }

    /// The rows after one, as a part that has no place in the puzzle.
    pub(super) fn after(&self, row: usize) -> Self {
        Self { rows: self.rows[row + 1..].to_vec(), len: self.len, ..Self::default() }
    }

    /// Moves this part's presses out of a whole solution.
    pub(super) fn take(&self, whole: &mut [u64], ring: Ring) -> Vec<u64> {
        let mut presses = ring.zeros(self.len);
        match &self.buttons {
            None => presses.swap_with_slice(whole),
            Some(buttons) => buttons.iter().enumerate().for_each(|(index, &button)| {
                ring.add_at(&mut presses, index, ring.take(whole, button as usize));
            }),
        }
        presses
    }

    /// Puts presses back where [`take`](Self::take) left zeros.
    pub(super) fn restore(&self, presses: &[u64], whole: &mut [u64], ring: Ring) {
        match &self.buttons {
            None => whole.copy_from_slice(presses),
            Some(buttons) => ring.support(presses).for_each(|index| {
                ring.add_at(whole, buttons[index] as usize, ring.get(presses, index));
            }),
        }
    }
}
