//! Sorting and sweeping one tile, in cache.

use std::array;

use super::records::{Run, join, room_for, scatter};
use crate::SimdLevel;
use crate::broad::columns::{BoxBuffer, TaggedBoxes, scratch};
use crate::broad::sample::sample_rows;
use crate::broad::sink::Sink;
use crate::broad::sweep::{greatest, variance};
use crate::broad::{BoxesRef, Error, kernel};
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, cast_slice_mut, dispatch};
use crate::spatial::sort::{for_each_key, radix_sort};
use crate::spatial::{larger, smaller};

/// The flag of the second set, whose boxes do not pair with each other.
pub(super) const PASSIVE: u32 = 1 << 31;

/// With more boxes than this in a typical box's bucket, an exact sort repays itself.
const MAX_BUCKET_LOAD: u32 = 6;

/// The axis on which a sample's minima vary most for the boxes' size, and the candidates that each
/// box would have on it if they were evenly spread.
#[inline(never)]
pub(super) fn choose_axis<const D: usize>(boxes: BoxesRef<'_, D>) -> (usize, f64) {
    const SAMPLES: usize = 16;
    let (mut minima, mut sizes) = ([[0.0; SAMPLES]; D], [f64::from(f32::MIN_POSITIVE); D]);
    for (index, row) in sample_rows(boxes.len(), SAMPLES).enumerate() {
        let (min, max) = boxes.get(row);
        for axis in 0..D {
            minima[axis][index] = min[axis];
            sizes[axis] += (f64::from(max[axis]) - f64::from(min[axis])) / SAMPLES as f64;
        }
    }
    let spreads: [f64; D] =
        array::from_fn(|axis| variance(&minima[axis]) / (sizes[axis] * sizes[axis]));
    let axis = greatest(spreads);
    (axis, boxes.len() as f64 / (12.0 * spreads[axis]).sqrt())
}

/// A tile's boxes in order along the first axis.
#[derive(Default)]
pub(super) struct Sorted<const D: usize> {
    columns: BoxBuffer<D>,
    /// How far a minimum may exceed a later one.
    slack: f32,
    /// The boxes of the second set, which are kept out of `columns`.
    passive: BoxBuffer<D>,
    keys: Vec<u32>,
    buckets: Vec<u16>,
    /// Records, or the radix sort's entries.
    spare: Vec<u64>,
    order: Vec<u32>,
}

impl<const D: usize> Sorted<D> {
    /// Makes room for a tile of `len` boxes.
    pub(super) fn reserve(&mut self, len: usize) {
        self.columns.reserve(len);
        scratch(&mut self.keys, len + MAX_WIDTH);
        scratch(&mut self.buckets, bucket_count(len) + 4);
        scratch(&mut self.spare, room_for::<D>(len).div_ceil(2));
        scratch(&mut self.order, len);
    }

    pub(super) fn sort(&mut self, level: SimdLevel, rows: TaggedBoxes<'_, D>) {
        self.reserve(rows.len());
        self.slack = self.sort_roughly(level, rows).unwrap_or_else(|| {
            let order = &mut self.order[..rows.len()];
            radix_sort(rows.boxes.min[0], order, &mut self.spare);
            self.columns.gather(rows, order);
            0.0
        });
    }

    /// One counting pass over equal buckets. Gives the slack, or nothing if the minima clump.
    #[inline(never)]
    fn sort_roughly(&mut self, level: SimdLevel, rows: TaggedBoxes<'_, D>) -> Option<f32> {
        let len = usize::from(u16::try_from(rows.len()).ok()?);
        let buckets = bucket_count(len);
        let width = dispatch!(level, |lanes| quantise(
            lanes,
            rows.boxes.min[0],
            buckets,
            &mut self.keys
        ))?;
        let (keys, next) = (&mut self.keys[..len], &mut self.buckets[..buckets + 4]);
        next.fill(0);
        for_each_key(keys, |key| next[*key as usize] += 1);
        let load: u32 = sample_rows(len, 16)
            .map(|row| u32::from(next[keys[row] as usize]))
            .sum();
        if load > 16 * MAX_BUCKET_LOAD {
            return None;
        }
        short_counts_to_starts(next);
        for_each_key(keys, |key| {
            let next = &mut next[*key as usize];
            *key = u32::from(*next);
            *next += 1;
        });
        let records = cast_slice_mut(&mut self.spare);
        dispatch!(level, |lanes| {
            scatter(lanes, records, rows, keys);
            join(
                lanes,
                std::iter::once(Run { records, len }),
                &mut self.columns,
            );
        });
        // Rounding moves a key by under a fiftieth of a bucket.
        Some(1.05 * width)
    }

    /// Whether many boxes have more than `successors` within their interval.
    pub(super) fn is_crowded(&self, successors: usize) -> bool {
        let boxes = self.columns.rows().boxes;
        let long = |&row: &usize| {
            boxes.min[0]
                .get(row + successors)
                .is_some_and(|&min| min <= boxes.max[0][row])
        };
        boxes.len() > successors && sample_rows(boxes.len(), 16).filter(long).count() > 3
    }

    #[inline(never)]
    pub(super) fn sweep(&self, level: SimdLevel, sink: &mut Sink<'_, '_>) -> Result<(), Error> {
        let all = 0..self.columns.len();
        dispatch!(level, |lanes| kernel::sweep(
            lanes,
            &self.columns,
            all,
            self.slack,
            sink
        ))
    }

    /// Sweeps `rows`, which have just been sorted, without visiting pairs of passive boxes.
    #[inline(never)]
    pub(super) fn sweep_two_sets(
        &mut self,
        level: SimdLevel,
        rows: TaggedBoxes<'_, D>,
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        let order = &mut self.order[..rows.len()];
        radix_sort(rows.boxes.min[0], order, &mut self.spare);
        self.slack = 0.0;
        for (set, columns) in [(0, &mut self.columns), (PASSIVE, &mut self.passive)] {
            let mut count = 0;
            for &row in &*order {
                self.keys[count] = row;
                count += usize::from(rows.tags[row as usize] & PASSIVE == set);
            }
            columns.gather(rows, &self.keys[..count]);
        }
        self.sweep(level, sink)?;
        // Each pair is found from the box that starts first, and on a tie from the active one.
        dispatch!(level, |lanes| {
            sweep_across(
                lanes,
                &self.columns,
                &self.passive,
                |other, own| other < own,
                sink,
            )?;
            sweep_across(
                lanes,
                &self.passive,
                &self.columns,
                |other, own| other <= own,
                sink,
            )
        })
    }
}

fn bucket_count(len: usize) -> usize {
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

/// Writes the bucket of each value, from 0 to `buckets`, and gives their width.
#[inline(always)]
fn quantise<L: Lanes>(lanes: L, values: &[f32], buckets: usize, keys: &mut [u32]) -> Option<f32> {
    let (mut lows, mut highs) = (lanes.splat(values[0]), lanes.splat(values[0]));
    for chunk in values.chunks(L::WIDTH) {
        let vector = lanes.load_or(chunk, values[0]);
        (lows, highs) = (lows.min(vector), highs.max(vector));
    }
    let mut ends = [values[0]; 2 * MAX_WIDTH];
    lows.store(&mut ends);
    highs.store(&mut ends[MAX_WIDTH..]);
    let low = ends[..L::WIDTH]
        .iter()
        .fold(values[0], |a, &b| smaller(a, b));
    let high = ends[MAX_WIDTH..][..L::WIDTH]
        .iter()
        .fold(low, |a, &b| larger(a, b));
    let width = (high - low) / buckets as f32;
    if !(width.is_normal() && width.recip().is_normal()) {
        return None;
    }
    for (index, chunk) in values.chunks(L::WIDTH).enumerate() {
        let scaled = (lanes.load_or(chunk, low) - lanes.splat(low)) * lanes.splat(width.recip());
        scaled.truncate().store(&mut keys[index * L::WIDTH..]);
    }
    Some(width)
}

/// Pairs each of `own` with those of `others` that do not start `before` it.
#[inline(always)]
fn sweep_across<L: Lanes, const D: usize>(
    lanes: L,
    own: &BoxBuffer<D>,
    others: &BoxBuffer<D>,
    before: impl Fn(f32, f32) -> bool,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let (own, others) = (own.rows(), others.padded());
    debug_assert!(own.boxes.min[0].is_sorted() && others.boxes.min[0].is_sorted());
    let mut next = 0;
    for (corners @ (min, max), &tag) in own.boxes.iter().zip(own.tags) {
        while before(others.boxes.min[0][next], min[0]) {
            next += 1;
        }
        if others.boxes.min[0][next] <= max[0] {
            kernel::scan(lanes, (corners, tag), max[0], others, next, sink)?;
        }
    }
    Ok(())
}
