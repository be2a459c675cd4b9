//! An allocator that counts for each pool of threads apart, so that tests can run side by side.
#![allow(unsafe_code, dead_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};

/// What some work did to the heap.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub allocations: usize,
    /// All the bytes asked for.
    pub bytes: usize,
    /// The most bytes held at once.
    pub peak: usize,
}

/// A pool whose threads all write to one ledger.
pub struct Meter {
    pool: rayon::ThreadPool,
    ledger: &'static Ledger,
}

#[derive(Default)]
struct Ledger {
    allocations: AtomicUsize,
    bytes: AtomicUsize,
    held: AtomicIsize,
    peak: AtomicIsize,
}

thread_local!(static LEDGER: Cell<Option<&'static Ledger>> = const { Cell::new(None) });

impl Meter {
    pub fn new(threads: usize) -> Self {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let ledger: &'static Ledger = Box::leak(Box::default());
        pool.broadcast(|_| LEDGER.set(Some(ledger)));
        Self { pool, ledger }
    }

    pub fn usage(&self, work: impl FnOnce() + Send) -> Usage {
        let Ledger {
            allocations,
            bytes,
            held,
            peak,
        } = self.ledger;
        self.pool.install(|| {
            allocations.store(0, Relaxed);
            bytes.store(0, Relaxed);
            held.store(0, Relaxed);
            peak.store(0, Relaxed);
            work();
            Usage {
                allocations: allocations.load(Relaxed),
                bytes: bytes.load(Relaxed),
                peak: peak.load(Relaxed) as usize,
            }
        })
    }
}

fn count(taken: usize, given_back: usize) {
    if let Some(ledger) = LEDGER.get() {
        let change = taken as isize - given_back as isize;
        ledger
            .allocations
            .fetch_add(usize::from(taken > 0), Relaxed);
        ledger.bytes.fetch_add(taken, Relaxed);
        ledger
            .peak
            .fetch_max(ledger.held.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to `System` unchanged, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        // SAFETY: the caller keeps the contract, which is `System`'s too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        // SAFETY: the block came from `System`, and the caller keeps the rest of the contract.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: the block came from `System`, and the caller keeps the rest of the contract.
        unsafe { System.dealloc(block, layout) }
    }
}
