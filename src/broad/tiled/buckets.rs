//! One counting pass that sorts a tile's boxes by a key.

use std::ops::Range;

use super::records::{Run, room_for, scatter};
use crate::SimdLevel;
use crate::broad::columns::{TaggedBoxes, scratch};
use crate::invariant::invariant;
use crate::simd::{MAX_WIDTH, cast_slice_mut, dispatch};
use crate::spatial::sort::for_each_key;

/// Places are counted in 16 bits.
pub(super) const MAX_LEN: usize = u16::MAX as usize;

#[derive(Default)]
pub(super) struct Buckets<const D: usize> {
    /// Each box's bucket, up to and including [`bucket_count`].
    pub(super) keys: Vec<u32>,
    /// A zero, then the next free place of each bucket.
    places: Vec<u16>,
    /// Records, or a radix sort's entries.
    pub(super) spare: Vec<u64>,
}

/// Records in order of their buckets.
pub(super) struct Filled<'a> {
    pub(super) run: Run<'a>,
    starts: &'a [u16],
}

impl Filled<'_> {
    /// The first record of a bucket.
    #[inline(always)]
    pub(super) fn start(&self, bucket: usize) -> usize {
        self.starts[bucket].into()
    }
}

impl<const D: usize> Buckets<D> {
    pub(super) fn reserve(&mut self, len: usize) {
        scratch(&mut self.keys, len + MAX_WIDTH);
        scratch(&mut self.places, bucket_count(len) + 5);
        scratch(&mut self.spare, room_for::<D>(len).div_ceil(2));
    }

    /// Counts the first `len` keys.
    pub(super) fn count(&mut self, len: usize) {
        invariant!(len <= MAX_LEN);
        let next = &mut self.places[1..bucket_count(len) + 5];
        next.fill(0);
        for_each_key(&mut self.keys[..len], |key| next[*key as usize] += 1);
        short_counts_to_starts(next);
    }

    /// How many keys were counted in these buckets.
    pub(super) fn load(&self, buckets: Range<usize>) -> usize {
        (self.places[1 + buckets.end] - self.places[1 + buckets.start]).into()
    }

    /// Sorts the boxes whose keys were counted.
    pub(super) fn fill(&mut self, level: SimdLevel, rows: TaggedBoxes<'_, D>) -> Filled<'_> {
        let len = rows.len();
        let (keys, next) = (&mut self.keys[..len], &mut self.places[1..]);
        for_each_key(keys, |key| {
            let next = &mut next[*key as usize];
            *key = u32::from(*next);
            *next += 1;
        });
        let records = cast_slice_mut(&mut self.spare);
        dispatch!(level, |lanes| scatter(lanes, records, rows, keys));
        Filled {
            run: Run { records, len },
            starts: &self.places,
        }
    }
}

pub(super) fn bucket_count(len: usize) -> usize {
    (2 * len).next_multiple_of(4).min(1 << 16)
}

/// Turns counts into starts, four at a time: the product sums each one's predecessors.
fn short_counts_to_starts(counts: &mut [u16]) {
    const EACH: u64 = 0x0001_0001_0001_0001;
    let mut total = 0;
    for four in counts.as_chunks_mut::<4>().0 {
        let packed = four
            .iter()
            .rev()
            .fold(0, |packed, &count| packed << 16 | u64::from(count));
        let starts = (packed << 16 | total).wrapping_mul(EACH);
        total += packed.wrapping_mul(EACH) >> 48;
        *four = [0, 16, 32, 48].map(|shift| (starts >> shift) as u16);
    }
}
