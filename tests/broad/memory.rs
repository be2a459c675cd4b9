//! Working memory, counted on the threads of a pool of the test's own.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout as Shape, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use marbles::broad::{Pairs, Strategy};

use crate::support::*;

#[derive(Default)]
struct Ledger {
    in_use: AtomicIsize,
    peak: AtomicIsize,
    allocations: AtomicIsize,
}

thread_local!(static LEDGER: Cell<Option<&'static Ledger>> = const { Cell::new(None) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(change: isize) {
    if let Some(ledger) = LEDGER.get() {
        ledger
            .peak
            .fetch_max(ledger.in_use.fetch_add(change, Relaxed) + change, Relaxed);
        ledger
            .allocations
            .fetch_add(isize::from(change > 0), Relaxed);
    }
}

// SAFETY: every call goes to `System` unchanged, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, shape: Shape) -> *mut u8 {
        count(shape.size() as isize);
        // SAFETY: the caller keeps the contract, which is `System`'s too.
        unsafe { System.alloc(shape) }
    }

    unsafe fn realloc(&self, block: *mut u8, shape: Shape, size: usize) -> *mut u8 {
        count(size as isize - shape.size() as isize);
        // SAFETY: the block came from `System`, and the caller keeps the rest of the contract.
        unsafe { System.realloc(block, shape, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, shape: Shape) {
        count(-(shape.size() as isize));
        // SAFETY: the block came from `System`, and the caller keeps the rest of the contract.
        unsafe { System.dealloc(block, shape) }
    }
}

/// Runs `work` in a pool whose threads all write to the ledger that it is given.
fn counted<R: Send>(threads: usize, work: impl FnOnce(&Ledger) -> R + Send) -> R {
    let ledger: &'static Ledger = Box::leak(Box::default());
    on_threads(threads, || {
        rayon::broadcast(|_| LEDGER.set(Some(ledger)));
        work(ledger)
    })
}

fn bytes_per_box<const D: usize>(layout: Layout) -> usize {
    const LEN: usize = 400_000;
    let mut corners = layout.generate::<D>(LEN, &mut Random(1));
    let (mut boxes, mut pairs) = (boxes(&corners), Pairs::new());
    Strategy::default()
        .build()
        .find_pairs(boxes.view(), &mut pairs)
        .unwrap();
    counted(2, |ledger| {
        let mut finder = Strategy::default().build();
        for _ in 0..4 {
            drift(&mut corners, 0.04, 1);
            boxes.set_boxes(corners.iter().copied(), 0.0).unwrap();
            finder.find_pairs(boxes.view(), &mut pairs).unwrap();
        }
        ledger.peak.load(Relaxed) as usize / LEN
    })
}

#[test]
fn the_default_works_in_under_100_bytes_a_box() {
    let bytes = [
        bytes_per_box::<2>(Layout::Uniform),
        bytes_per_box::<2>(Layout::Cross),
        bytes_per_box::<3>(Layout::Uniform),
    ];
    assert!(
        bytes.iter().all(|bytes| (20..100).contains(bytes)),
        "{bytes:?}"
    );
}

#[test]
fn steady_frames_allocate_nothing() {
    for (threads, len, strategies) in [(1, 1500, Strategy::ALL), (2, 40_000, &Strategy::ALL[3..])] {
        for &strategy in strategies {
            let mut corners = Layout::Uniform.generate::<2>(len, &mut Random(2));
            let (mut finder, mut boxes, mut pairs) =
                (strategy.build(), boxes(&corners), Pairs::new());
            let allocations = counted(threads, |ledger| {
                for frame in 0..30 {
                    if frame == 10 {
                        ledger.allocations.store(0, Relaxed);
                    }
                    // Wild at first, so that whatever calm frames need is first used after the warm-up.
                    drift(
                        &mut corners,
                        if frame < 12 { 1.0 } else { 0.04 },
                        frame.min(12),
                    );
                    boxes.set_boxes(corners.iter().copied(), 0.0).unwrap();
                    finder.find_pairs(boxes.view(), &mut pairs).unwrap();
                }
                ledger.allocations.load(Relaxed)
            });
            assert_eq!(allocations, 0, "{strategy} on {threads} threads");
        }
    }
}

#[test]
fn a_refusal_takes_no_more_memory_than_the_limit_allows() {
    const LIMIT: usize = 5_000_000;
    let heap = boxes(&vec![around([0.0, 0.0], 0.5); 20_000]);
    for &strategy in Strategy::ALL {
        let peak = counted(4, |ledger| {
            assert!(
                strategy
                    .build()
                    .find_pairs(heap.view(), &mut Pairs::with_limit(LIMIT))
                    .is_err()
            );
            ledger.peak.load(Relaxed) as usize
        });
        assert!(peak < 18 * LIMIT, "{strategy} took {peak} bytes");
    }
}
