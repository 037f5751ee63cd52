//! Spreads a depth-first search over threads: a busy one gives half its stack to an idle one.

use std::iter::once;

use super::pass::Pass;
use crate::run::parallel;

/// A smaller pass is not worth starting threads for.
const SOLO_NODES: u64 = 16_000;

/// A search whose whole state is a stack of nodes.
pub(super) trait Explorer: Sync {
    type Node: Copy + Send;
    type Scratch: Send;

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
    let scratch = || explorer.scratch();
    parallel::share(pass.budget.threads(), once(stack), scratch, |scratch, mut stack, queue| {
        while !stack.is_empty() && !pass.is_over() {
            explorer.explore(scratch, &mut stack);
            if queue.is_wanted() && stack.len() > 1 {
                // Every other node, so that each side gets subtrees of all sizes.
                queue.give(stack.iter().copied().skip(1).step_by(2).collect());
                stack = stack.into_iter().step_by(2).collect();
            }
        }
    });
}
