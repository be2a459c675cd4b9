//! Random access to a table of records, with one bounds check in lanes for many indices.

use std::marker::PhantomData;

use super::{Ints, Lanes, MAX_WIDTH, Mask};
use crate::count::Count;

/// One vector of indices in tables of records, checked once for all the gathers and scatters
/// that follow. A check between two of those would make the compiler spill the first one's lanes.
/// Each index stands for `N` records.
pub(crate) struct Indices<L, N> {
    /// In half records, the largest unit that an x86 address can scale by.
    halves: [u32; MAX_WIDTH],
    bound: usize,
    /// Whether `halves` has been read from memory already. It is known when a kernel is compiled.
    is_loaded: bool,
    shape: PhantomData<(L, N)>,
}

impl<L: Lanes, N: Count> Indices<L, N> {
    /// Takes the first `WIDTH` of `indices`. Panics unless they are all below `bound`.
    #[inline(always)]
    pub(crate) fn new(lanes: L, indices: &[u32], bound: usize) -> Self {
        check(lanes, &indices[..L::WIDTH], bound.min((1 << 31) / N::LEN));
        let (indices, mut halves) = (lanes.load_ints(indices), [0; MAX_WIDTH]);
        (indices * lanes.splat_int(2 * N::LEN as u32)).store(&mut halves);
        Self {
            halves,
            bound: bound.saturating_mul(N::LEN),
            is_loaded: false,
            shape: PhantomData,
        }
    }

    /// The same indices, read once for the next few gathers, if the registers can hold that many.
    #[inline(always)]
    pub(crate) fn loaded(&self) -> Self {
        if L::WIDTH == MAX_WIDTH {
            return Self { ..*self };
        }
        let mut halves = [0; MAX_WIDTH];
        for (lane, half) in halves[..L::WIDTH].iter_mut().enumerate() {
            *half = self.half(lane);
        }
        Self {
            halves,
            is_loaded: true,
            ..*self
        }
    }

    #[inline(always)]
    fn half(&self, lane: usize) -> u32 {
        let half = &self.halves[..L::WIDTH][lane];
        if self.is_loaded {
            *half
        } else {
            from_memory(half) as u32
        }
    }

    /// In records.
    #[inline(always)]
    pub(super) fn bound(&self) -> usize {
        self.bound
    }

    /// In bytes.
    #[inline(always)]
    pub(super) fn offset(&self, lane: usize) -> usize {
        self.half(lane) as usize * (size_of::<[f32; 4]>() / 2)
    }
}

/// Indices that all lie within a table whose records are `size` floats.
pub(crate) struct Lookup<'a, Table> {
    table: Table,
    size: usize,
    indices: &'a [u32],
}

impl<'a> Lookup<'a, &'a [f32]> {
    /// Panics unless `indices` is whole vectors, and each names a record of the table.
    #[inline(always)]
    pub(crate) fn new<L: Lanes>(
        lanes: L,
        table: &'a [f32],
        size: usize,
        indices: &'a [u32],
    ) -> Self {
        check(lanes, indices, table.len() / size);
        Self {
            table,
            size,
            indices,
        }
    }

    /// The record at `indices[index]`.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> &'a [f32] {
        let start = from_memory(&self.indices[index]) * self.size;
        // SAFETY: `new` found every index below the number of whole records in the table.
        unsafe { self.table.get_unchecked(start..start + self.size) }
    }
}

impl<'a> Lookup<'a, &'a mut [f32]> {
    /// Panics unless `indices` is whole vectors, and each names a record of the table.
    #[inline(always)]
    pub(crate) fn new_mut<L: Lanes>(
        lanes: L,
        table: &'a mut [f32],
        size: usize,
        indices: &'a [u32],
    ) -> Self {
        check(lanes, indices, table.len() / size);
        Self {
            table,
            size,
            indices,
        }
    }

    /// The record at `indices[index]`.
    #[inline(always)]
    pub(crate) fn get_mut(&mut self, index: usize) -> &mut [f32] {
        let start = from_memory(&self.indices[index]) * self.size;
        // SAFETY: `new_mut` found every index below the number of whole records in the table.
        unsafe { self.table.get_unchecked_mut(start..start + self.size) }
    }
}

/// The compiler would rather pick apart a vector of indices, which takes three times the instructions.
#[inline(always)]
fn from_memory(index: &u32) -> usize {
    // SAFETY: the pointer comes from a reference.
    unsafe { std::ptr::read_volatile(index) as usize }
}

#[inline(always)]
fn check<L: Lanes>(lanes: L, indices: &[u32], records: usize) {
    let mut highest = lanes.splat_int(0);
    for vector in indices.chunks(L::WIDTH) {
        highest = highest.max(lanes.load_ints(vector));
    }
    let within = highest.lt(lanes.splat_int(records.min(u32::MAX as usize) as u32));
    assert!(!(!within).any(), "an index lies outside the table");
}
