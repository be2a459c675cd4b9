//! An allocator that counts for each thread apart, so that tests can run side by side.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What some work did to the heap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub allocations: usize,
    /// All the bytes asked for.
    pub bytes: usize,
    /// The most bytes held at once.
    pub peak: isize,
    held: isize,
}

thread_local!(static USAGE: Cell<Usage> = const { Cell::new(Usage { allocations: 0, bytes: 0, peak: 0, held: 0 }) });

/// What `work` allocates. It runs in a pool of one thread, so that none of it goes uncounted.
pub fn usage_of(work: impl FnOnce() + Send) -> Usage {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    pool.install(|| {
        USAGE.take();
        work();
        USAGE.take()
    })
}

fn record(taken: usize, given_back: usize) {
    let mut usage = USAGE.get();
    usage.allocations += usize::from(taken > 0);
    usage.bytes += taken;
    usage.held += taken as isize - given_back as isize;
    usage.peak = usage.peak.max(usage.held);
    USAGE.set(usage);
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on, unchanged, to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size(), 0);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record(0, layout.size());
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(size, layout.size());
        // SAFETY: as above.
        unsafe { System.realloc(pointer, layout, size) }
    }
}
