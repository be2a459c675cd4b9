//! Random access to a table of records, with one bounds check in lanes for many places.

use std::marker::PhantomData;

use super::{Ints, Lanes, MAX_WIDTH, Mask, Record};

/// One vector of places in tables of `Record`s, checked once for all the gathers and scatters
/// that follow. A check between two of those would make the compiler spill the first one's lanes.
pub(crate) struct Picks<L> {
    /// In half records, the largest unit that an x86 address can scale by.
    halves: [u32; MAX_WIDTH],
    bound: usize,
    width: PhantomData<L>,
}

impl<L: Lanes> Picks<L> {
    /// Takes the first `WIDTH` of `places`. Panics unless they are all below `bound`.
    #[inline(always)]
    pub(crate) fn new(lanes: L, places: &[u32], bound: usize) -> Self {
        check(lanes, &places[..L::WIDTH], bound.min(1 << 31));
        let (places, mut halves) = (lanes.load_ints(places), [0; MAX_WIDTH]);
        (places + places).store(&mut halves);
        Self {
            halves,
            bound,
            width: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn bound(&self) -> usize {
        self.bound
    }

    /// In bytes. It is read from memory: the compiler would rather pick apart the vector, which
    /// takes three times the instructions.
    #[inline(always)]
    pub(super) fn offset(&self, lane: usize) -> usize {
        // SAFETY: the pointer comes from a reference.
        let halves = unsafe { std::ptr::read_volatile(&self.halves[..L::WIDTH][lane]) };
        halves as usize * (size_of::<Record>() / 2)
    }
}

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
fn check<L: Lanes>(lanes: L, places: &[u32], records: usize) {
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
