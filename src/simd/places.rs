//! Random access to a table of records, with one bounds check in lanes for many places.

use super::{Ints, Lanes, Mask};

/// Places that all lie within a table whose records are `size` floats.
pub(crate) struct Places<'a, Table> {
    table: Table,
    size: usize,
    places: &'a [u32],
}

impl<'a> Places<'a, &'a [f32]> {
    /// Panics unless `places` is whole vectors, and each names a record of the table.
    #[inline(always)]
    pub(crate) fn new<L: Lanes>(
        lanes: L,
        table: &'a [f32],
        size: usize,
        places: &'a [u32],
    ) -> Self {
        check(lanes, places, table.len() / size);
        Self {
            table,
            size,
            places,
        }
    }

    /// The record at `places[index]`.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> &'a [f32] {
        let start = self.places[index] as usize * self.size;
        // SAFETY: `new` found every place below the number of whole records in the table.
        unsafe { self.table.get_unchecked(start..start + self.size) }
    }
}

impl<'a> Places<'a, &'a mut [f32]> {
    /// Panics unless `places` is whole vectors, and each names a record of the table.
    #[inline(always)]
    pub(crate) fn new_mut<L: Lanes>(
        lanes: L,
        table: &'a mut [f32],
        size: usize,
        places: &'a [u32],
    ) -> Self {
        check(lanes, places, table.len() / size);
        Self {
            table,
            size,
            places,
        }
    }

    /// The record at `places[index]`.
    #[inline(always)]
    pub(crate) fn get_mut(&mut self, index: usize) -> &mut [f32] {
        let start = self.places[index] as usize * self.size;
        // SAFETY: `new_mut` found every place below the number of whole records in the table.
        unsafe { self.table.get_unchecked_mut(start..start + self.size) }
    }
}

#[inline(always)]
pub(super) fn check<L: Lanes>(lanes: L, places: &[u32], records: usize) {
    let mut highest = lanes.splat_int(0);
    for vector in places.chunks(L::WIDTH) {
        highest = highest.max(lanes.load_ints(vector));
    }
    let within = highest.lt(lanes.splat_int(records.min(u32::MAX as usize) as u32));
    assert!(!(!within).any(), "a place lies outside the table");
}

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
