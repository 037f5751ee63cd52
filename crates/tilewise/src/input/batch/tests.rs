use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc;

use super::*;

/// Passes numbers through, after calling a function on each.
struct Watch<F>(F);

impl<F: Fn(u64, &mut dyn FnMut() -> usize) + Sync> Job for Watch<F> {
    type Item = u64;
    type Page = Vec<u64>;

    fn work(&self, number: u64, turn: &mut Turn<'_, Self>) {
        assert_eq!(turn.index(), number);
        (self.0)(number, &mut || turn.expect_delay());
        turn.page().push(number);
    }

    fn page_bytes(page: &Vec<u64>) -> usize {
        page.len() * PRETENDED_BYTES
    }
}

const PRETENDED_BYTES: usize = 4096;

fn watch<F: Fn(u64, &mut dyn FnMut() -> usize) + Sync>(function: F) -> Watch<F> {
    Watch(function)
}

fn collect(
    job: &impl Job<Item = u64, Page = Vec<u64>>,
    source: impl Source<Item = u64>,
    threads: usize,
) -> Vec<u64> {
    let mut all = Vec::new();
    run(job, source, threads, |page| {
        all.extend(page);
        ControlFlow::Continue(())
    });
    all
}

fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed().as_secs() < 60, "the batch is stuck");
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn every_item_comes_out_once_and_in_order() {
    let job = watch(|number, expect_delay| {
        if number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56 == 0 {
            expect_delay();
        }
    });
    for threads in [1, 2, 5] {
        for count in [0, 1, 2, 50_000] {
            assert!(collect(&job, 0..count, threads).into_iter().eq(0..count));
        }
    }
}

#[test]
fn one_item_starts_no_thread() {
    let caller = std::thread::current().id();
    collect(&watch(|_, _| assert_eq!(std::thread::current().id(), caller)), 0..1, 8);
}

#[test]
fn a_slow_item_holds_up_neither_earlier_answers_nor_later_work() {
    let (begun, delivered) = (AtomicU64::new(0), AtomicU64::new(0));
    let job = watch(|number, expect_delay| {
        begun.fetch_add(1, SeqCst);
        if number == 700 {
            expect_delay();
            wait_until(|| begun.load(SeqCst) == 2000 && delivered.load(SeqCst) == 700);
        }
    });
    run(&job, 0..2000, 2, |page| {
        delivered.fetch_add(page.len() as u64, SeqCst);
        ControlFlow::Continue(())
    });
    assert_eq!(delivered.into_inner(), 2000);
}

#[test]
fn workers_do_not_run_far_ahead_of_a_slow_item() {
    let fits = (32 << 20) / PRETENDED_BYTES as u64;
    let begun = AtomicU64::new(0);
    let job = watch(|number, expect_delay| {
        begun.fetch_add(1, SeqCst);
        if number == 0 {
            expect_delay();
            wait_until(|| begun.load(SeqCst) > fits * 9 / 10);
            std::thread::sleep(Duration::from_millis(30));
            assert!(begun.load(SeqCst) < 2 * fits);
        }
    });
    assert_eq!(collect(&job, 0..100_000, 2).len(), 100_000);
}

#[test]
fn counts_the_items_not_yet_begun() {
    collect(
        &watch(|number, expect_delay| assert_eq!(expect_delay() as u64, 99 - number)),
        0..100,
        1,
    );
}

#[test]
fn answers_each_item_before_the_next_arrives() {
    struct Channel(mpsc::Receiver<u64>);

    impl Source for Channel {
        type Item = u64;

        fn next_within(&mut self, patience: Duration) -> Next<u64> {
            match self.0.recv_timeout(patience) {
                Ok(number) => Next::Item(number),
                Err(mpsc::RecvTimeoutError::Timeout) => Next::Pending,
                Err(mpsc::RecvTimeoutError::Disconnected) => Next::End,
            }
        }
    }

    for threads in [1, 3] {
        let (sender, receiver) = mpsc::channel();
        sender.send(0).unwrap();
        let mut last = 0;
        run(&watch(|_, _| {}), Channel(receiver), threads, |page| {
            last = page[0];
            sender.send(last + 1).unwrap();
            if last == 20 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!(last, 20);
    }
}

#[test]
fn an_endless_source_stops_when_delivery_does() {
    let mut pages = 0;
    run(&watch(|_, _| {}), 0.., 3, |_| {
        pages += 1;
        ControlFlow::Break(())
    });
    assert_eq!(pages, 1);
}

#[test]
#[should_panic]
fn a_panic_reaches_the_caller() {
    collect(&watch(|number, _| assert_ne!(number, 500)), 0..100_000, 3);
}
