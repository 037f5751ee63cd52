//! The input of a batch.

use std::time::Duration;

/// Where items come from. Every iterator is a source, and is taken never to block.
pub trait Source: Send {
    /// One piece of input.
    type Item;

    /// The next item, if it comes within `patience`.
    fn next_within(&mut self, patience: Duration) -> Next<Self::Item>;
}

/// What a [`Source`] has to give.
#[derive(Debug)]
pub enum Next<T> {
    /// The next item.
    Item(T),
    /// Nothing yet.
    Pending,
    /// Nothing any more.
    End,
}

impl<I: Iterator + Send> Source for I {
    type Item = I::Item;

    fn next_within(&mut self, _patience: Duration) -> Next<I::Item> {
        self.next().map_or(Next::End, Next::Item)
    }
}
