//! The one way that threads share work: they take tasks from a queue, until none has any left.
//!
//! The caller is always the first worker, so one thread spawns nothing and takes the tasks in order.
//! Threads last for one call, which keeps start-up free and lets each call have its own number.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// Hands out `tasks` one at a time to workers, each with its own state, and returns the states.
/// A worker may give a part of its task back to the queue.
pub(crate) fn share<T: Send, S: Send>(
    threads: usize,
    tasks: impl Iterator<Item = T> + Send,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, T, &Queue<T>) + Sync,
) -> Vec<S> {
    let tasks = Tasks { fresh: &mut tasks.fuse(), given: Vec::new(), workers: 0, idle: 0 };
    let queue = Queue { tasks: tasks.into(), changed: Condvar::new(), wanted: false.into() };
    let run_worker = || {
        let (mut state, worker) = (state(), Worker::join(&queue));
        worker.for_each(|task| work(&mut state, task, &queue));
        state
    };
    if threads <= 1 || cfg!(target_family = "wasm") {
        return vec![run_worker()];
    }
    thread::scope(|scope| {
        // If the system refuses a thread, the others take its tasks.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, run_worker).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let others = others.into_iter().map(|other| other.join());
        let states = [Ok(run_worker())].into_iter().chain(others);
        states.map(|state| state.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
    })
}

/// [`share`], for tasks that are not split.
pub(crate) fn fold<T: Send, S: Send>(
    threads: usize,
    tasks: impl Iterator<Item = T> + Send,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, T) + Sync,
) -> Vec<S> {
    share(threads, tasks, state, |state, task, _| work(state, task))
}

/// [`share`], for as many numbered tasks as threads. Returns their results in order.
pub(crate) fn run<R: Send>(threads: usize, work: impl Fn(usize) -> R + Sync) -> Vec<R> {
    let mut results = Vec::from_iter((0..threads.max(1)).map(|_| None));
    let tasks = results.iter_mut().enumerate();
    fold(threads, tasks, || (), |(), (number, result)| *result = Some(work(number)));
    results.into_iter().flatten().collect()
}

/// The tasks that no worker has taken yet.
pub(crate) struct Queue<'a, T> {
    tasks: Mutex<Tasks<'a, T>>,
    changed: Condvar,
    wanted: AtomicBool,
}

struct Tasks<'a, T> {
    fresh: &'a mut (dyn Iterator<Item = T> + Send),
    given: Vec<T>,
    workers: usize,
    idle: usize,
}

impl<T> Queue<'_, T> {
    /// Whether a worker is waiting for a task.
    pub(crate) fn is_wanted(&self) -> bool {
        self.wanted.load(Relaxed)
    }

    pub(crate) fn give(&self, task: T) {
        let mut tasks = lock(&self.tasks);
        tasks.given.push(task);
        self.wanted.store(false, Relaxed);
        self.changed.notify_all();
    }
}

/// Counts as a worker until it is dropped, even by a panic, so that none waits for ever.
struct Worker<'q, 'a, T>(&'q Queue<'a, T>);

impl<'q, 'a, T> Worker<'q, 'a, T> {
    fn join(queue: &'q Queue<'a, T>) -> Self {
        lock(&queue.tasks).workers += 1;
        Self(queue)
    }
}

impl<T> Iterator for Worker<'_, '_, T> {
    type Item = T;

    /// Waits for a task, for as long as another worker has one that it might split.
    fn next(&mut self) -> Option<T> {
        let mut tasks = lock(&self.0.tasks);
        loop {
            let task = tasks.given.pop().or_else(|| tasks.fresh.next());
            if task.is_some() || tasks.idle + 1 == tasks.workers {
                return task;
            }
            self.0.wanted.store(true, Relaxed);
            tasks.idle += 1;
            tasks = self.0.changed.wait(tasks).unwrap_or_else(PoisonError::into_inner);
            tasks.idle -= 1;
        }
    }
}

impl<T> Drop for Worker<'_, '_, T> {
    fn drop(&mut self) {
        let mut tasks = lock(&self.0.tasks);
        tasks.workers -= 1;
        if tasks.idle > 0 {
            self.0.changed.notify_all();
        }
    }
}

/// Locks a mutex even after a panic elsewhere, which reaches the caller by itself.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::*;

    #[test]
    fn every_task_is_done_once_however_it_is_split() {
        let work = |done: &mut Vec<u32>, mut task: Range<u32>, queue: &Queue<Range<u32>>| {
            while let Some(number) = task.next() {
                done.push(number);
                if queue.is_wanted() || number % 1000 == 0 {
                    let middle = task.start.midpoint(task.end);
                    queue.give(middle..std::mem::replace(&mut task.end, middle));
                }
            }
        };
        for threads in [0, 1, 2, 7] {
            let mut done = share(threads, [0..9, 9..50_000].into_iter(), Vec::new, work).concat();
            done.sort_unstable();
            assert!(done.into_iter().eq(0..50_000));
            assert!(run(threads, |number| number).into_iter().eq(0..threads.max(1)));
        }
    }

    #[test]
    #[should_panic]
    fn a_panic_leaves_nobody_waiting() {
        fold(4, 0..100, || (), |(), task| assert_ne!(task, 99));
    }
}
