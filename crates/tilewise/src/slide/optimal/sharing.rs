//! Spreads a depth-first search over threads: a busy one gives half its stack to an idle one.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

use super::pass::Pass;
use crate::run::parallel::{self, lock};

/// A smaller pass is not worth starting threads for.
const SOLO_NODES: u64 = 16_000;

/// A search whose whole state is a stack of nodes.
pub(super) trait Explorer: Sync {
    type Node: Copy + Send;
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// Works on the top of the stack for a moment.
    fn explore(&self, scratch: &mut Self::Scratch, stack: &mut Vec<Self::Node>);
}

/// Searches all below `root`. It starts alone, and takes more threads when there are any to have.
pub(super) fn explore<E: Explorer, T: Send>(explorer: &E, root: E::Node, pass: &Pass<T>) {
    let (mut scratch, mut stack) = (explorer.scratch(), vec![root]);
    while pass.nodes() < SOLO_NODES || pass.budget.threads() == 1 {
        if stack.is_empty() || pass.is_over() {
            return;
        }
        explorer.explore(&mut scratch, &mut stack);
    }
    let market = Market {
        stock: Mutex::new(Stock { stacks: vec![stack], busy: 0 }),
        restocked: Condvar::new(),
        wanted: false.into(),
    };
    parallel::run(pass.budget.threads(), |_| {
        let mut scratch = explorer.scratch();
        while let Some((mut stack, _shift)) = market.take() {
            while !stack.is_empty() && !pass.is_over() {
                explorer.explore(&mut scratch, &mut stack);
                if market.wanted.load(Relaxed) && stack.len() > 1 {
                    market.give_half(&mut stack);
                }
            }
        }
    });
}

struct Market<N> {
    stock: Mutex<Stock<N>>,
    restocked: Condvar,
    wanted: AtomicBool,
}

struct Stock<N> {
    stacks: Vec<Vec<N>>,
    busy: usize,
}

/// Counts a worker as busy until it is dropped, even by a panic, so that none waits for ever.
struct Shift<'a, N>(&'a Market<N>);

impl<N> Drop for Shift<'_, N> {
    fn drop(&mut self) {
        lock(&self.0.stock).busy -= 1;
        self.0.restocked.notify_all();
    }
}

impl<N: Copy> Market<N> {
    /// Waits for work, until nobody has any.
    fn take(&self) -> Option<(Vec<N>, Shift<'_, N>)> {
        let mut stock = lock(&self.stock);
        loop {
            if let Some(stack) = stock.stacks.pop() {
                stock.busy += 1;
                return Some((stack, Shift(self)));
            }
            if stock.busy == 0 {
                return None;
            }
            self.wanted.store(true, Relaxed);
            stock = self.restocked.wait(stock).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Gives every other node, so that each side gets subtrees of all sizes.
    fn give_half(&self, stack: &mut Vec<N>) {
        let given = stack.iter().copied().skip(1).step_by(2).collect();
        *stack = stack.iter().copied().step_by(2).collect();
        let mut stock = lock(&self.stock);
        stock.stacks.push(given);
        self.wanted.store(false, Relaxed);
        self.restocked.notify_all();
    }
}
