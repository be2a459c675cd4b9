//! Sorting and sweeping one tile, in cache.

use std::array;

use super::buckets::{Buckets, MAX_LEN, bucket_count};
use super::records::join;
use crate::SimdLevel;
use crate::broad::axis::{greatest, variance};
use crate::broad::columns::{BoxBuffer, TaggedBoxes, scratch};
use crate::broad::sink::Sink;
use crate::broad::{BoxesRef, Error, kernel};
use crate::invariant::invariant;
use crate::simd::{Floats, Ints, Lanes, dispatch};
use crate::spatial::extremes;
use crate::spatial::sample::sample_rows;
use crate::spatial::sort::radix_sort;

/// The flag of the second set, whose boxes do not pair with each other.
pub(super) const PASSIVE: u32 = 1 << 31;

/// With more boxes than this in a typical box's bucket, an exact sort repays itself.
const MAX_BUCKET_LOAD: usize = 6;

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
    pub(super) buckets: Buckets<D>,
    order: Vec<u32>,
}

impl<const D: usize> Sorted<D> {
    /// Makes room for a tile of `len` boxes.
    pub(super) fn reserve(&mut self, len: usize) {
        self.columns.reserve(len);
        self.buckets.reserve(len);
        scratch(&mut self.order, len);
    }

    pub(super) fn sort(&mut self, level: SimdLevel, rows: TaggedBoxes<'_, D>) {
        self.reserve(rows.len());
        self.slack = self.sort_roughly(level, rows).unwrap_or_else(|| {
            let order = &mut self.order[..rows.len()];
            radix_sort(rows.boxes.min[0], order, &mut self.buckets.spare);
            self.columns.gather(rows, order);
            0.0
        });
    }

    /// One counting pass over equal buckets. Gives the slack, or nothing if the minima clump.
    #[inline(never)]
    fn sort_roughly(&mut self, level: SimdLevel, rows: TaggedBoxes<'_, D>) -> Option<f32> {
        let (len, buckets) = (rows.len(), &mut self.buckets);
        if len > MAX_LEN {
            return None;
        }
        let (minima, keys) = (rows.boxes.min[0], &mut buckets.keys);
        let width = dispatch!(level, |lanes| quantise(
            lanes,
            minima,
            bucket_count(len),
            keys
        ))?;
        buckets.count(len);
        let keys = sample_rows(len, 16).map(|row| buckets.keys[row] as usize);
        if keys.map(|key| buckets.load(key..key + 1)).sum::<usize>() > 16 * MAX_BUCKET_LOAD {
            return None;
        }
        let sorted = std::iter::once(buckets.fill(level, rows).run);
        dispatch!(level, |lanes| join(lanes, sorted, &mut self.columns));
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
        radix_sort(rows.boxes.min[0], order, &mut self.buckets.spare);
        self.slack = 0.0;
        for (set, columns) in [(0, &mut self.columns), (PASSIVE, &mut self.passive)] {
            let mut count = 0;
            for &row in &*order {
                self.buckets.keys[count] = row;
                count += usize::from(rows.tags[row as usize] & PASSIVE == set);
            }
            columns.gather(rows, &self.buckets.keys[..count]);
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

/// Writes the bucket of each value, from 0 to `buckets`, and gives their width.
#[inline(always)]
fn quantise<L: Lanes>(lanes: L, values: &[f32], buckets: usize, keys: &mut [u32]) -> Option<f32> {
    let [low, high] = extremes(lanes, values);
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
    invariant!(own.boxes.min[0].is_sorted() && others.boxes.min[0].is_sorted());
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
