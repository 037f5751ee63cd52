//! Scoped threads. The caller is always the first worker, so one thread spawns nothing.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

/// Calls `work` with each worker's number, and returns their results in that order.
///
/// A worker that the system refuses to start runs last, on the caller's thread, so workers must
/// not wait for one another.
pub(crate) fn run<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    if threads <= 1 {
        return vec![work(0)];
    }
    let work = &work;
    thread::scope(|scope| {
        let spawn = |worker| thread::Builder::new().spawn_scoped(scope, move || work(worker));
        let others: Vec<_> = (1..threads).map(spawn).collect();
        let mut results = vec![work(0)];
        for other in others {
            results.push(match other {
                Ok(thread) => thread.join().unwrap_or_else(|e| std::panic::resume_unwind(e)),
                Err(_) => work(results.len()),
            });
        }
        results
    })
}

/// Hands out `items` one at a time to workers, each with its own state, and returns the states.
pub(crate) fn fold<I: Iterator + Send, S: Send>(
    threads: usize,
    items: I,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, I::Item) + Sync,
) -> Vec<S> {
    let items = Mutex::new(items);
    run(threads, |_| {
        let mut state = state();
        for item in std::iter::from_fn(|| lock(&items).next()) {
            work(&mut state, item);
        }
        state
    })
}

/// Locks a mutex even after a panic elsewhere, which reaches the caller by itself.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
