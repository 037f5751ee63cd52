//! What the workers of a batch share: items not yet begun, and pages not yet delivered.
//!
//! There is no reading or writing thread. Whichever worker finds the items running low reads more,
//! and whichever completes the next page delivers it, both without holding the lock.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Next, Source};
use crate::run::parallel::lock;

/// How many items are read ahead: enough to show that the largest tables will pay.
const LOOK_AHEAD: usize = 16_384;

/// The memory that items read ahead may hold, and likewise pages that wait for an earlier one.
const BYTES_AHEAD: usize = 32 << 20;

/// How soon a worker that waits for input notices anything else.
const PATIENCE: Duration = Duration::from_millis(25);

type Deliver<'a, Page> = &'a mut (dyn FnMut(Page) -> ControlFlow<()> + Send);

/// The heap memory that an item and a page hold.
pub(super) struct Sizes<Item, Page> {
    pub(super) item: fn(&Item) -> usize,
    pub(super) page: fn(&Page) -> usize,
}

pub(super) struct Queue<'a, Item, Page> {
    state: Mutex<State<'a, Item, Page>>,
    changed: Condvar,
}

struct State<'a, Item, Page> {
    sizes: Sizes<Item, Page>,
    /// Absent while a worker reads, and after the end.
    source: Option<&'a mut dyn Source<Item = Item>>,
    /// Absent while a worker delivers, and after it broke.
    deliver: Option<Deliver<'a, Page>>,
    /// In the order of their indices.
    items: VecDeque<(u64, Item)>,
    item_bytes: usize,
    /// By the index of each page's first item, with the index after its last.
    pages: BTreeMap<u64, (u64, Page)>,
    page_bytes: usize,
    read: u64,
    delivered: u64,
    ended: bool,
    stopped: bool,
}

type Guard<'q, 'a, Item, Page> = MutexGuard<'q, State<'a, Item, Page>>;

impl<'a, Item, Page> Queue<'a, Item, Page> {
    pub(super) fn new(
        sizes: Sizes<Item, Page>,
        source: &'a mut dyn Source<Item = Item>,
        deliver: Deliver<'a, Page>,
    ) -> Self {
        let state = State {
            sizes,
            source: Some(source),
            deliver: Some(deliver),
            items: VecDeque::new(),
            item_bytes: 0,
            pages: BTreeMap::new(),
            page_bytes: 0,
            read: 0,
            delivered: 0,
            ended: false,
            stopped: false,
        };
        Self { state: Mutex::new(state), changed: Condvar::new() }
    }

    /// Reads ahead, to learn whether the batch is too short for many workers.
    pub(super) fn most_useful_workers(&self) -> usize {
        let state = self.read_ahead(self.lock());
        if state.ended { state.items.len() } else { usize::MAX }
    }

    /// Moves up to `most` neighbouring items into `run`, and returns the index of the first.
    /// `None` means that the batch is over.
    pub(super) fn claim(
        &self,
        most: usize,
        run: &mut VecDeque<Item>,
        is_cancelled: impl Fn() -> bool,
    ) -> Option<u64> {
        let mut state = self.lock();
        loop {
            if state.stopped || is_cancelled() {
                state.stopped = true;
                self.changed.notify_all();
                return None;
            }
            if state.ended && state.delivered == state.read {
                return None;
            }
            let may_read = state.source.is_some() && state.is_running_low();
            if may_read {
                state = self.read_ahead(state);
            }
            if let Some(first) = state.take_run(most, run) {
                return Some(first);
            }
            if !state.stopped && (!may_read || !state.items.is_empty()) {
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    /// Returns claimed items, the first of which has `index`. Gives the number now waiting.
    pub(super) fn hand_back(&self, index: u64, run: &mut VecDeque<Item>) -> usize {
        let mut state = self.lock();
        if !run.is_empty() {
            let overtakes = state.items.front().is_some_and(|&(front, _)| front < index);
            for (offset, item) in run.drain(..).enumerate().rev() {
                state.item_bytes += (state.sizes.item)(&item);
                state.items.push_front((index + offset as u64, item));
            }
            if overtakes {
                state.items.make_contiguous().sort_by_key(|&(index, _)| index);
            }
            self.changed.notify_all();
        }
        state.items.len()
    }

    /// Takes the results of `items`, and delivers every page whose time has come.
    pub(super) fn hand_in(&self, items: Range<u64>, page: Page) {
        let mut state = self.lock();
        state.page_bytes += state.footprint(&page);
        state.pages.insert(items.start, (items.end, page));
        let Some(deliver) = state.deliver.take() else { return };
        while let Some((end, page)) = state.take_next_page() {
            drop(state);
            let flow = deliver(page);
            state = self.lock();
            state.delivered = end;
            self.changed.notify_all();
            if flow.is_break() {
                state.stopped = true;
                return;
            }
        }
        state.deliver = Some(deliver);
    }

    /// A guard that ends the batch if its thread panics.
    pub(super) fn stop_on_panic(&self) -> StopOnPanic<'_, 'a, Item, Page> {
        StopOnPanic(self)
    }

    /// Reads what has arrived, and waits a little only if there is nothing else to do.
    fn read_ahead<'q>(&'q self, mut state: Guard<'q, 'a, Item, Page>) -> Guard<'q, 'a, Item, Page> {
        let Some(source) = state.source.take() else { return state };
        let room = LOOK_AHEAD.saturating_sub(state.items.len());
        let byte_room = BYTES_AHEAD.saturating_sub(state.item_bytes);
        let mut patience = if state.items.is_empty() { PATIENCE } else { Duration::ZERO };
        let item_bytes = state.sizes.item;
        drop(state);

        let (mut items, mut bytes, mut ended) = (Vec::new(), 0, false);
        while !ended && items.len() < room && bytes < byte_room {
            match source.next_within(std::mem::take(&mut patience)) {
                Next::Item(item) => {
                    bytes += item_bytes(&item);
                    items.push(item);
                }
                Next::Pending => break,
                Next::End => ended = true,
            }
        }

        let mut state = self.lock();
        let first = state.read;
        state.read += items.len() as u64;
        state.item_bytes += bytes;
        state.items.extend((first..).zip(items));
        state.ended = ended;
        state.source = (!ended).then_some(source);
        self.changed.notify_all();
        state
    }

    fn lock(&self) -> Guard<'_, 'a, Item, Page> {
        lock(&self.state)
    }
}

impl<Item, Page> State<'_, Item, Page> {
    fn is_running_low(&self) -> bool {
        self.items.len() < LOOK_AHEAD / 2 && self.item_bytes < BYTES_AHEAD / 2
    }

    fn take_run(&mut self, most: usize, run: &mut VecDeque<Item>) -> Option<u64> {
        let &(first, _) = self.items.front()?;
        // The item that everything waits for is always let through.
        if self.page_bytes > BYTES_AHEAD && first != self.delivered {
            return None;
        }
        for wanted in (first..).take(most) {
            let Some((_, item)) = self.items.pop_front_if(|(index, _)| *index == wanted) else {
                break;
            };
            self.item_bytes -= (self.sizes.item)(&item);
            run.push_back(item);
        }
        Some(first)
    }

    fn take_next_page(&mut self) -> Option<(u64, Page)> {
        let (end, page) = self.pages.remove(&self.delivered)?;
        self.page_bytes -= self.footprint(&page);
        Some((end, page))
    }

    /// The memory that a waiting page holds, with a rough figure for its place in the map.
    fn footprint(&self, page: &Page) -> usize {
        (self.sizes.page)(page) + size_of::<Page>() + 64
    }
}

pub(super) struct StopOnPanic<'q, 'a, Item, Page>(&'q Queue<'a, Item, Page>);

impl<Item, Page> Drop for StopOnPanic<'_, '_, Item, Page> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().stopped = true;
            self.0.changed.notify_all();
        }
    }
}
