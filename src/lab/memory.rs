//! The allocator of the command and the Python package, which can count peak heap use.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::room::LAST_WORDS;

static COUNTING: AtomicBool = AtomicBool::new(false);
static IN_USE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

/// The system allocator, with a byte count that runs only while the lab asks for it. On Linux it
/// asks for huge pages for large blocks, as NumPy does.
///
/// The library never installs it. A program that does gets peak memory in its races. Through it, the
/// `marbles` command also ends with an error when memory runs out.
///
/// ```
/// use marbles::lab::CountingAllocator;
///
/// #[global_allocator]
/// static ALLOCATOR: CountingAllocator = CountingAllocator;
///
/// let (_, peak) = CountingAllocator::peak_during(|| vec![1_u8; 5000]);
/// assert_eq!(peak, Some(5000));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct CountingAllocator;

impl CountingAllocator {
    /// Runs `work`, and gives the most bytes by which the whole process's heap grew meanwhile:
    /// `None` unless this is the global allocator. Calls must not nest.
    pub fn peak_during<T>(work: impl FnOnce() -> T) -> (T, Option<usize>) {
        let (result, counts) = counted(work);
        (result, counts.map(|growth| growth.peak as usize))
    }

    /// Drops `value`, and gives the bytes that this returned to the heap: `None` unless this is
    /// the global allocator.
    pub(crate) fn freed_by_dropping<T>(value: T) -> Option<usize> {
        let ((), counts) = counted(|| drop(value));
        counts.map(|growth| growth.at_end.min(0).unsigned_abs())
    }
}

/// The bytes by which the heap grew.
struct Growth {
    peak: isize,
    at_end: isize,
}

fn counted<T>(work: impl FnOnce() -> T) -> (T, Option<Growth>) {
    let _lock = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    COUNTING.store(true, Relaxed);
    reset();
    drop(black_box(vec![0_u8; 1 << 16]));
    let installed = PEAK.load(Relaxed) > 0;
    reset();
    let result = work();
    COUNTING.store(false, Relaxed);
    (
        result,
        installed.then(|| Growth {
            peak: PEAK.load(Relaxed),
            at_end: IN_USE.load(Relaxed),
        }),
    )
}

fn reset() {
    IN_USE.store(0, Relaxed);
    PEAK.store(0, Relaxed);
}

fn count(change: isize) {
    if COUNTING.load(Relaxed) {
        PEAK.fetch_max(IN_USE.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

fn granted(block: *mut u8, size: usize) -> *mut u8 {
    if !block.is_null() {
        advise(block, size);
    } else if let Some(end) = LAST_WORDS.get() {
        end();
    }
    block
}

/// A single search writes most of its memory only once, and small pages take longer to fault in than
/// the search takes.
#[cfg(target_os = "linux")]
fn advise(block: *mut u8, size: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    const PAGE: usize = 4096;
    if size >= HUGE_PAGE {
        let before = block.addr() % PAGE;
        // SAFETY: this advice changes no contents, and its failure is harmless.
        unsafe {
            libc::madvise(
                block.wrapping_sub(before).cast(),
                before + size,
                libc::MADV_HUGEPAGE,
            )
        };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise(_: *mut u8, _: usize) {}

// SAFETY: every call goes to `System` unchanged, counting allocates nothing, and nothing unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the contract, which is `System`'s too.
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the contract, which is `System`'s too.
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: the block came from `System`, and the caller keeps the rest of the contract.
        granted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the block came from `System`, and the caller keeps the rest of the contract.
        unsafe { System.dealloc(block, layout) }
    }
}
