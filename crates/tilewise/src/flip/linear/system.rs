//! A wiring as sparse equations, in an order that keeps few of them open at a time.
//!
//! An equation says that its variables sum to its cell's change. It opens when the first of them
//! gets a value, and closes in its turn. The open equations are the *front*, in which each holds a
//! numbered slot.

use crate::base::Size;
use crate::flip::wiring::{Stencil, Wiring};
use crate::run::Unknown;
use crate::run::budget::Budget;

/// In place of a cell or a button, marks an equation or a variable that only links others.
pub(super) const HELPER: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Equation {
    pub(super) cell: u32,
    pub(super) slot: u32,
    /// The number of variables that occur in this equation or an earlier one, or in none.
    pub(super) variables: u32,
}

pub(super) struct System {
    pub(super) equations: Vec<Equation>,
    /// Each variable's button. Variables are in the order of their first equations.
    pub(super) buttons: Vec<u32>,
    /// The number of variables that occur in no equation. They come first.
    pub(super) idle: usize,
    pub(super) front: usize,
    /// Whether the variables sum to minus the change.
    pub(super) negated: bool,
    slots: Lists,
}

#[derive(Default)]
struct Lists {
    ends: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    fn push(&mut self, items: impl IntoIterator<Item = u32>) {
        self.items.extend(items);
        self.ends.push(self.items.len() as u32);
    }

    #[inline(always)]
    fn get(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[index] as usize]
    }
}

/// Equations in order, and variables in any order.
#[derive(Default)]
struct Draft {
    cells: Vec<u32>,
    buttons: Vec<u32>,
    equations: Lists,
}

impl Draft {
    fn equation(&mut self, cell: u32) -> u32 {
        self.cells.push(cell);
        self.cells.len() as u32 - 1
    }

    fn variable(&mut self, button: u32, equations: impl IntoIterator<Item = u32>) {
        self.buttons.push(button);
        self.equations.push(equations);
    }

    /// An equation for each cell, along the longer side; returns each cell's number among them.
    fn cell_equations(&mut self, wiring: &Wiring) -> Vec<u32> {
        let mut numbers = vec![HELPER; wiring.size.cells()];
        for cell in lines(wiring).flatten().filter_map(|(_, cell)| cell) {
            numbers[cell as usize] = self.equation(cell);
        }
        numbers
    }

    fn of_stencil(wiring: &Wiring, stencil: &Stencil, budget: &Budget) -> Result<Self, Unknown> {
        let (mut draft, Size { rows, columns }) = (Self::default(), wiring.size);
        let numbers = draft.cell_equations(wiring);
        draft.equations.items.reserve_exact(draft.cells.len() * stencil.offsets().len());
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |at| (row, at))) {
            budget.check_step(row * columns + column)?;
            if !wiring.is_hole(row, column) {
                let around = stencil.around(row, column).map(|(r, c)| numbers[r * columns + c]);
                draft.variable((row * columns + column) as u32, around.filter(|&n| n != HELPER));
            }
        }
        Ok(draft)
    }

    fn of_shape(wiring: &Wiring, budget: &Budget) -> Result<Self, Unknown> {
        let mut draft = Self::default();
        let numbers = draft.cell_equations(wiring);
        for (done, button) in wiring.button_numbers().enumerate() {
            budget.check_step(done)?;
            let cells = wiring.cells_of(button).into_iter();
            draft.variable(button as u32, cells.map(|cell| numbers[cell as usize]));
        }
        Ok(draft)
    }

    fn of_buttons(wiring: &Wiring, buttons: &[Vec<u32>]) -> Self {
        let mut draft = Self::default();
        let numbers = draft.cell_equations(wiring);
        for (cells, button) in buttons.iter().zip(0..) {
            draft.variable(button, cells.iter().map(|&cell| numbers[cell as usize]));
        }
        draft
    }

    /// Makes the row-column rule local. With R and C minus the presses in a cell's row and column,
    /// and x its own, R + C + x is minus its change. A column's C would open all of its cells at
    /// once, so each cell has a copy, tied to the one before by C + D = 0 and D + C' = 0.
    fn of_lines(wiring: &Wiring, budget: &Budget) -> Result<Self, Unknown> {
        let mut draft = Self::default();
        let width = wiring.size.rows.min(wiring.size.columns);
        // The columns' sums close last, so their numbers are counted down from the end for now.
        let column_sum = |column: usize| HELPER - column as u32;
        let mut links: Vec<u32> = (0..width).map(column_sum).collect();
        for line in lines(wiring) {
            let mut cells = Vec::new();
            for (column, cell) in line.filter_map(|(column, cell)| Some((column, cell?))) {
                let [own, out, on] = [cell, HELPER, HELPER].map(|cell| draft.equation(cell));
                draft.variable(HELPER, [links[column], own, out]);
                draft.variable(HELPER, [out, on]);
                links[column] = on;
                cells.push((column, cell, own));
            }
            if draft.cells.len() >= 1 << 20 {
                budget.check()?;
            }
            let row_sum = draft.equation(HELPER);
            draft.variable(HELPER, cells.iter().map(|&(_, _, own)| own).chain([row_sum]));
            for (column, cell, own) in cells {
                draft.variable(cell, [own, row_sum, column_sum(column)]);
            }
        }
        links.into_iter().for_each(|link| draft.variable(HELPER, [link]));
        let first_sum = draft.cells.len() as u32;
        draft.cells.extend((0..width).map(|_| HELPER));
        for equation in draft.equations.items.iter_mut().filter(|number| **number >= first_sum) {
            *equation = first_sum + (HELPER - *equation);
        }
        Ok(draft)
    }
}

/// The board's rows, or its columns if they are shorter: each place's index, and its cell unless it
/// is a hole.
fn lines(wiring: &Wiring) -> impl Iterator<Item = impl Iterator<Item = (usize, Option<u32>)>> {
    let Size { rows, columns } = wiring.size;
    (0..rows.max(columns)).map(move |line| {
        (0..rows.min(columns)).map(move |at| {
            let (row, column) = if rows >= columns { (line, at) } else { (at, line) };
            (at, (!wiring.is_hole(row, column)).then_some((row * columns + column) as u32))
        })
    })
}

impl System {
    /// About how many equations or variables there are, and how many times they meet.
    pub(super) fn extent(wiring: &Wiring) -> (u64, u64) {
        let cells = wiring.size.cells() as u64;
        match (wiring.buttons(), wiring.stencil()) {
            (Some(buttons), _) => {
                let entries = buttons.iter().map(|cells| cells.len() as u64).sum();
                (cells.max(buttons.len() as u64), entries)
            }
            (_, Some(stencil)) => (cells, cells.saturating_mul(stencil.offsets().len() as u64)),
            _ if let Some(shape) = wiring.ruled_shape() => {
                (cells, cells + shape.all_neighbours(wiring.size) as u64)
            }
            _ => (cells.saturating_mul(4), cells.saturating_mul(11)),
        }
    }

    /// The [`extent`](Self::extent) must be below 2^32.
    pub(super) fn new(wiring: &Wiring, budget: &Budget) -> Result<Self, Unknown> {
        let (draft, negated) = match (wiring.buttons(), wiring.stencil()) {
            (Some(buttons), _) => (Draft::of_buttons(wiring, buttons), false),
            (_, Some(stencil)) => (Draft::of_stencil(wiring, &stencil, budget)?, false),
            _ if wiring.shape.is_some() => (Draft::of_shape(wiring, budget)?, false),
            _ => (Draft::of_lines(wiring, budget)?, true),
        };
        let first = |variable: u32| draft.equations.get(variable as usize).iter().min().copied();
        let check = || if draft.cells.len() >= 1 << 20 { budget.check() } else { Ok(()) };
        let mut order: Vec<_> = (0..draft.buttons.len() as u32).map(|v| (first(v), v)).collect();
        check()?;
        // A stable sort merges the long runs that are in order already.
        order.sort_by_key(|&(first, _)| first);
        check()?;

        let idle = order.partition_point(|(first, _)| first.is_none());
        let buttons = order.iter().map(|&(_, variable)| draft.buttons[variable as usize]).collect();
        let mut slots = Lists { ends: vec![0; idle], items: Vec::new() };
        slots.items.reserve_exact(draft.equations.items.len());
        let mut front = Front { slots: vec![HELPER; draft.cells.len()], free: Vec::new(), len: 0 };
        let mut waiting = order[idle..].iter().peekable();
        let mut equations = Vec::with_capacity(draft.cells.len());
        for (&cell, number) in draft.cells.iter().zip(0..) {
            budget.check_step(number as usize)?;
            while let Some(&(_, variable)) = waiting.next_if(|(first, _)| *first == Some(number)) {
                slots.push(draft.equations.get(variable as usize).iter().map(|&e| front.slot(e)));
            }
            let slot = front.slot(number);
            front.free.push(slot);
            equations.push(Equation { cell, slot, variables: slots.ends.len() as u32 });
        }
        Ok(Self { equations, buttons, idle, front: front.len as usize, negated, slots })
    }

    /// The slots of a variable's equations.
    #[inline(always)]
    pub(super) fn slots(&self, variable: usize) -> &[u32] {
        self.slots.get(variable)
    }
}

struct Front {
    /// Each equation's slot, once it has one.
    slots: Vec<u32>,
    free: Vec<u32>,
    len: u32,
}

impl Front {
    fn slot(&mut self, equation: u32) -> u32 {
        let slot = &mut self.slots[equation as usize];
        if *slot == HELPER {
            *slot = self.free.pop().unwrap_or(self.len);
            self.len = self.len.max(*slot + 1);
        }
        *slot
    }
}
