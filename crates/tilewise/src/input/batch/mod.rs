//! Works through a stream of items on several threads, and delivers the results in order.
//!
//! One batch may hold a million boards that take a microsecond each, a few that take an hour, or
//! both. So a worker claims a *run* of neighbouring items and writes their results on one *page*,
//! which makes locks and system calls rare. Before an item that may take long, it gives up its
//! page and hands the rest of its run back. No finished answer and no waiting item is therefore
//! ever stuck behind a slow board, except that pages are delivered in the order of the input.
//!
//! ```
//! use std::ops::ControlFlow;
//! use tilewise::batch::{self, Job, Turn};
//!
//! struct Square;
//!
//! impl Job for Square {
//!     type Item = u32;
//!     type Page = Vec<u32>;
//!
//!     fn work(&self, number: u32, turn: &mut Turn<'_, Self>) {
//!         turn.page().push(number * number);
//!     }
//! }
//!
//! let mut squares = Vec::new();
//! batch::run(&Square, 1..=4, 2, |page| {
//!     squares.extend(page);
//!     ControlFlow::Continue(())
//! });
//! assert_eq!(squares, [1, 4, 9, 16]);
//! ```

mod queue;
mod source;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use crate::puzzle::{Puzzle, Solver};
use crate::run::parallel;
use queue::{Queue, Sizes};
pub use source::{Next, Source};

/// The most items that a worker claims at once.
const LONGEST_RUN: usize = 256;

/// A run ends after this long, in case items that looked quick were not.
const RUN_TIME: Duration = Duration::from_millis(5);

/// What a batch does with each item.
pub trait Job: Sync {
    /// One piece of input.
    type Item: Send;
    /// The results of neighbouring items.
    type Page: Default + Send;

    /// Handles one item, and adds its result to [`Turn::page`].
    fn work(&self, item: Self::Item, turn: &mut Turn<'_, Self>);

    /// The heap memory that an item holds. It bounds how far the batch reads ahead.
    fn item_bytes(_item: &Self::Item) -> usize {
        0
    }

    /// The heap memory that a page holds. It bounds how far workers get ahead of a slow item.
    fn page_bytes(_page: &Self::Page) -> usize {
        0
    }

    /// Once this is true, no further item is begun.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// Does `job` on every item of `source`, and gives `deliver` the pages in the order of the items.
///
/// It returns early if the job is cancelled or `deliver` breaks. With one thread, or one item, it
/// starts no thread.
pub fn run<J: Job>(
    job: &J,
    mut source: impl Source<Item = J::Item>,
    threads: usize,
    mut deliver: impl FnMut(J::Page) -> ControlFlow<()> + Send,
) {
    let queue =
        Queue::new(Sizes { item: J::item_bytes, page: J::page_bytes }, &mut source, &mut deliver);
    let workers = threads.min(queue.most_useful_workers()).max(1);
    parallel::run(workers, |_| work_until_done(job, &queue));
}

fn work_until_done<'a, J: Job>(job: &J, queue: &'a Queue<'a, J::Item, J::Page>) {
    // Without this, the others would wait for ever for the page of a worker that panicked.
    let _stop_the_others = queue.stop_on_panic();
    let mut turn =
        Turn { queue, rest: VecDeque::new(), page: J::Page::default(), first: 0, index: 0 };
    let mut run_length = 1;
    while let Some(first) = queue.claim(run_length, &mut turn.rest, || job.is_cancelled()) {
        (turn.first, turn.index) = (first, first);
        let start = Instant::now();
        while let Some(item) = turn.rest.pop_front() {
            job.work(item, &mut turn);
            turn.index += 1;
            if start.elapsed() > RUN_TIME {
                break;
            }
        }
        run_length = (2 * (turn.index - first) as usize).min(LONGEST_RUN);
        turn.let_go(turn.index);
    }
}

/// A worker's place in the batch, while it handles one item.
pub struct Turn<'a, J: Job + ?Sized> {
    queue: &'a Queue<'a, J::Item, J::Page>,
    /// The claimed items after the present one.
    rest: VecDeque<J::Item>,
    /// The results of the items from `first` on.
    page: J::Page,
    first: u64,
    index: u64,
}

impl<J: Job + ?Sized> Turn<'_, J> {
    /// The item's place in the input, from 0.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// Where the item's result goes, once it is known.
    pub fn page(&mut self) -> &mut J::Page {
        &mut self.page
    }

    /// Says that the item may take long, so that nothing else waits for it.
    ///
    /// Call it before adding to the page. It returns how many items are read but not yet begun.
    pub fn expect_delay(&mut self) -> usize {
        self.let_go(self.index + 1)
    }

    /// Expects a delay unless `puzzle` is surely quick, and then tells `solver` how many more
    /// boards may share its tables.
    pub fn before_solving(&mut self, solver: &Solver, puzzle: &Puzzle) {
        if !is_surely_quick(puzzle) {
            solver.note_waiting(self.expect_delay());
        }
    }

    /// Hands in the finished results, and hands back the items that start at `rest_index`.
    fn let_go(&mut self, rest_index: u64) -> usize {
        let waiting = self.queue.hand_back(rest_index, &mut self.rest);
        if self.first < self.index {
            self.queue.hand_in(self.first..self.index, std::mem::take(&mut self.page));
            self.first = self.index;
        }
        waiting
    }
}

/// Whether the board has too few solutions to search for long.
pub fn is_surely_quick(puzzle: &Puzzle) -> bool {
    match puzzle {
        Puzzle::Flip(flip) => {
            let most_buttons = match flip.states() {
                2 => 100,
                3 | 4 => 25,
                _ => 0,
            };
            flip.rule().is_some() && flip.edges().is_none() && flip.size().cells() <= most_buttons
        }
        Puzzle::Slide(slide) => slide.size().cells() <= 9 && !slide.has_several_blanks(),
    }
}
