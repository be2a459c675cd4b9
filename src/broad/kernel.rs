//! The overlap test in lanes, and the loops that every strategy builds from it.

use std::ops::Range;

use super::boxes::Corners;
use super::columns::{Columns, ROW, Rows};
use super::sink::Sink;
use super::{BoxesRef, Error};
use crate::simd::{Floats, Ints, Lanes, Mask};

/// A box in each lane.
#[derive(Clone, Copy)]
pub(super) struct Pack<L: Lanes, const D: usize> {
    pub(super) min: [L::Floats; D],
    pub(super) max: [L::Floats; D],
}

impl<L: Lanes, const D: usize> Pack<L, D> {
    /// The boxes from `row` on.
    #[inline(always)]
    pub(super) fn load(lanes: L, boxes: BoxesRef<'_, D>, row: usize) -> Self {
        let boxes = boxes.slice(row..row + L::WIDTH);
        let mut pack = Self::splat(lanes, ([0.0; D], [0.0; D]));
        for axis in 0..D {
            pack.min[axis] = lanes.load(boxes.min[axis]);
            pack.max[axis] = lanes.load(boxes.max[axis]);
        }
        pack
    }

    #[inline(always)]
    pub(super) fn splat(lanes: L, (min, max): Corners<D>) -> Self {
        let mut pack = Self {
            min: [lanes.splat(0.0); D],
            max: [lanes.splat(0.0); D],
        };
        for axis in 0..D {
            pack.min[axis] = lanes.splat(min[axis]);
            pack.max[axis] = lanes.splat(max[axis]);
        }
        pack
    }

    #[inline(always)]
    pub(super) fn overlaps(&self, other: &Self) -> L::Mask {
        let mut all = self.min[0].le(other.max[0]) & other.min[0].le(self.max[0]);
        for axis in 1..D {
            all = all & self.min[axis].le(other.max[axis]) & other.min[axis].le(self.max[axis]);
        }
        all
    }
}

/// Tests one box against `range` of the padded `others`. Flags are not heeded.
#[inline(always)]
pub(super) fn test_range<L: Lanes, const D: usize>(
    lanes: L,
    one: &Pack<L, D>,
    tag: u32,
    others: Rows<'_, D>,
    range: Range<usize>,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    sink.tests += range.len() as u64;
    let mut row = range.start;
    loop {
        let hits =
            one.overlaps(&Pack::load(lanes, others.boxes, row)) & lanes.first(range.end - row);
        sink.push::<L>(
            hits,
            lanes.splat_int(tag),
            lanes.load_ints(&others.tags[row..]),
        )?;
        row += L::WIDTH;
        if row >= range.end {
            return Ok(());
        }
    }
}

/// The lanes whose tags share no flag.
#[inline(always)]
fn compatible<L: Lanes>(lanes: L, a: L::Ints, b: L::Ints) -> L::Mask {
    (a & lanes.splat_int(!ROW) & b).eq(lanes.splat_int(0))
}

/// Tests one box against the padded `sorted`, from `row` until the minima pass `reach`.
#[inline(always)]
pub(super) fn scan<L: Lanes, const D: usize>(
    lanes: L,
    (corners, tag): (Corners<D>, u32),
    reach: f32,
    sorted: Rows<'_, D>,
    mut row: usize,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let (one, tag, reach) = (
        Pack::splat(lanes, corners),
        lanes.splat_int(tag),
        lanes.splat(reach),
    );
    loop {
        let (others, tags) = (
            Pack::load(lanes, sorted.boxes, row),
            lanes.load_ints(&sorted.tags[row..]),
        );
        let hits = one.overlaps(&others);
        if hits.any() {
            sink.push::<L>(hits & compatible(lanes, tag, tags), tag, tags)?;
        }
        let within = others.min[0].le(reach).count();
        sink.tests += within as u64;
        if within < L::WIDTH {
            return Ok(());
        }
        row += L::WIDTH;
    }
}

/// Pairs each box in `range`, which starts and ends on whole vectors or at the end, with those after it.
///
/// `sorted` ascends by its first axis' minima, except that one may exceed a later one by `slack`.
/// Each lane holds a box and walks on through its own successors, so short intervals waste no lanes.
#[inline(always)]
pub(super) fn sweep<L: Lanes, const D: usize>(
    lanes: L,
    sorted: &Columns<D>,
    range: Range<usize>,
    slack: f32,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let sorted = sorted.padded();
    for base in range.step_by(L::WIDTH) {
        let (own, own_tags) = (
            Pack::load(lanes, sorted.boxes, base),
            lanes.load_ints(&sorted.tags[base..]),
        );
        let reach = (own.max[0] + lanes.splat(slack)).min(lanes.splat(f32::MAX));
        let (mut row, mut tests) = (base + 1, 0);
        let walking = loop {
            let others = Pack::load(lanes, sorted.boxes, row);
            let walking = others.min[0].le(reach);
            let count = walking.count();
            if count == 0 || (count <= L::WIDTH / 4 && row > base + 24) {
                break walking.bits();
            }
            let tags = lanes.load_ints(&sorted.tags[row..]);
            sink.push::<L>(
                own.overlaps(&others) & compatible(lanes, own_tags, tags),
                own_tags,
                tags,
            )?;
            tests += count;
            row += 1;
        };
        sink.tests += tests as u64;
        // The few long intervals finish alone, each across all the lanes.
        for lane in ones(walking) {
            let corners = sorted.boxes.get(base + lane);
            let reach = (corners.1[0] + slack).min(f32::MAX);
            scan(
                lanes,
                (corners, sorted.tags[base + lane]),
                reach,
                sorted,
                row + lane,
                sink,
            )?;
        }
    }
    Ok(())
}

/// The places of the set bits.
#[inline(always)]
pub(super) fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}
