//! A hint to the caches.

/// Asks for `items` to be brought into cache.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        let start = items.as_ptr().cast::<i8>();
        let lead = start.addr() % 64;
        for offset in (0..lead + size_of_val(items)).step_by(64) {
            // SAFETY: SSE is part of x86-64, and a prefetch never faults, wherever it points.
            unsafe { _mm_prefetch::<_MM_HINT_T1>(start.wrapping_sub(lead).wrapping_add(offset)) }
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = items;
}
