//! Reads a pipe or a terminal on a thread of its own, so that waiting for the next board delays
//! neither an answer nor Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{io, thread};

use tilewise::batch::{Next, Source};

use super::Board;

/// After this much the reader waits for the batch to catch up.
const BYTES_AHEAD: usize = 2 << 20;

/// A board, and perhaps a channel that wakes the reader by being dropped.
type Message = (Board, Option<Sender<()>>);

pub(crate) struct Relay(Receiver<Message>);

impl Relay {
    /// The thread is never joined, as it may be waiting for input that never comes.
    pub(crate) fn start(boards: impl Iterator<Item = Board> + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn(move || send_all(boards, &sender))?;
        Ok(Self(receiver))
    }
}

fn send_all(boards: impl Iterator<Item = Board>, sender: &Sender<Message>) {
    let mut bytes = 0;
    for board in boards {
        bytes += board.bytes() + size_of::<Message>();
        let (wake, sleep) = (bytes > BYTES_AHEAD).then(mpsc::channel).unzip();
        if sender.send((board, wake)).is_err() {
            return;
        }
        if let Some(sleep) = sleep {
            let _ = sleep.recv();
            bytes = 0;
        }
    }
}

impl Source for Relay {
    type Item = Board;

    fn next_within(&mut self, patience: Duration) -> Next<Board> {
        match self.0.try_recv().or_else(|_| self.0.recv_timeout(patience)) {
            Ok((board, _wake)) => Next::Item(board),
            Err(RecvTimeoutError::Timeout) => Next::Pending,
            Err(RecvTimeoutError::Disconnected) => Next::End,
        }
    }
}
