//! Asks Linux for huge pages for large blocks, as NumPy does. A single search writes most of its memory
//! only once, and small pages take longer to fault in than the search takes.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;
const PAGE: usize = 4096;

#[global_allocator]
static ALLOCATOR: Advised = Advised;

struct Advised;

fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_PAGE && !block.is_null() {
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
    block
}

// SAFETY: every call goes to the system's allocator as it came.
unsafe impl GlobalAlloc for Advised {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
