//! The overlap test in lanes, and the loops that every strategy builds from it.

use std::ops::Range;

use super::Error;
use super::boxes::Corners;
use super::columns::{BoxBuffer, ROW, TaggedBoxes};
use super::sink::Sink;
use crate::count::Dim;
use crate::invariant::invariant;
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask, cast_slice, ones};
use crate::spatial::WideBox;

/// Tests one box against `range` of the padded `others`. Flags are not heeded.
#[inline(always)]
pub(super) fn test_range<L: Lanes, const D: usize>(
    lanes: L,
    one: &WideBox<L, Dim<D>>,
    tag: u32,
    others: TaggedBoxes<'_, D>,
    range: Range<usize>,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    (sink.tests).add(range.len(), range.len().max(1).next_multiple_of(L::WIDTH));
    let mut row = range.start;
    loop {
        let hits = one.overlaps(&others.boxes.load(lanes, row)) & lanes.first(range.end - row);
        sink.push(
            lanes,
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

/// The rows of at most a vector of pairs. A short one is completed from what `spare` held.
#[inline(always)]
pub(super) fn whole_vector<'a, L: Lanes>(
    pairs: &'a [[u32; 2]],
    spare: &'a mut [[u32; 2]; MAX_WIDTH],
) -> &'a [u32] {
    if pairs.len() == L::WIDTH {
        return pairs.as_flattened();
    }
    spare[..pairs.len()].copy_from_slice(pairs);
    spare[..L::WIDTH].as_flattened()
}

/// The lanes whose tags share no flag.
#[inline(always)]
pub(super) fn compatible<L: Lanes>(lanes: L, a: L::Ints, b: L::Ints) -> L::Mask {
    (a & lanes.splat_int(!ROW) & b).eq(lanes.splat_int(0))
}

/// Tests one box against the padded `sorted`, from `row` until the minima pass `limit`.
#[inline(always)]
pub(super) fn scan<L: Lanes, const D: usize>(
    lanes: L,
    (corners, tag): (Corners<D>, u32),
    limit: f32,
    sorted: TaggedBoxes<'_, D>,
    mut row: usize,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let (one, tag, limit) = (
        WideBox::splat(lanes, corners),
        lanes.splat_int(tag),
        lanes.splat(limit),
    );
    loop {
        let (others, tags) = (
            sorted.boxes.load(lanes, row),
            lanes.load_ints(&sorted.tags[row..]),
        );
        let hits = one.overlaps(&others);
        if hits.any() {
            sink.push(lanes, hits & compatible(lanes, tag, tags), tag, tags)?;
        }
        let within = others.min.0[0].le(limit).count();
        sink.tests.add(within, L::WIDTH);
        if within < L::WIDTH {
            return Ok(());
        }
        row += L::WIDTH;
    }
}

/// A hit at step `k` of a walk is noted by adding 2^k, which is far cheaper than writing it out.
const WEIGHTS: [[f32; 4]; 4] = [
    [1.0, 2.0, 4.0, 8.0],
    [16.0, 32.0, 64.0, 128.0],
    [256.0, 512.0, 1024.0, 2048.0],
    [4096.0, 8192.0, 16384.0, 32768.0],
];

/// Pairs each box in `range`, which is whole vectors or runs to the end, with those after it.
///
/// `sorted` ascends by its first axis' minima, except that one may exceed a later one by `slack`.
/// Each lane holds a box and walks on through its own successors, so short intervals waste no lanes.
#[inline(always)]
pub(super) fn sweep<L: Lanes, const D: usize>(
    lanes: L,
    sorted: &BoxBuffer<D>,
    range: Range<usize>,
    slack: f32,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    invariant!(range.len().is_multiple_of(L::WIDTH) || range.end == sorted.len());
    let (sorted, zero) = (sorted.padded(), lanes.splat(0.0));
    let (mut tests, mut vectors) = (0, 0);
    for base in range.step_by(L::WIDTH) {
        let own = sorted.boxes.load(lanes, base);
        let own_tags = lanes.load_ints(&sorted.tags[base..]);
        let limit = (own.max.0[0] + lanes.splat(slack)).min(lanes.splat(f32::MAX));
        for start in (base + 1..).step_by(MAX_WIDTH) {
            let window = sorted.slice(start..start + 2 * MAX_WIDTH);

            let (mut hits, mut walking) = (zero, lanes.first(0));
            for (group, weights) in WEIGHTS.iter().enumerate() {
                let boxes = window.boxes.slice(4 * group..4 * group + 4 + L::WIDTH);
                for (step, &weight) in weights.iter().enumerate() {
                    let others = boxes.load(lanes, step);
                    hits = own
                        .overlaps(&others)
                        .select(hits + lanes.splat(weight), hits);
                    tests += others.min.0[0].le(own.max.0[0]).count();
                }
                vectors += weights.len();
                walking = lanes.load(&boxes.min[0][4..]).le(limit);
                if !walking.any() {
                    break;
                }
            }
            write_hits(lanes, hits, own_tags, window.tags, sink)?;
            if walking.count() > L::WIDTH / 4 || (walking.any() && start == base + 1) {
                continue;
            }
            // The few long intervals finish alone, each across all the lanes.
            for lane in ones(walking.bits()) {
                let one = (sorted.boxes.get(base + lane), sorted.tags[base + lane]);
                let ((_, max), _) = one;
                let limit = (max[0] + slack).min(f32::MAX);
                scan(lanes, one, limit, sorted, start + MAX_WIDTH + lane, sink)?;
            }
            break;
        }
    }
    sink.tests.add(tests, vectors * L::WIDTH);
    Ok(())
}

/// Writes out each lane's hits, a sum of 2^step, by taking off one leading bit after another.
#[inline(always)]
fn write_hits<L: Lanes>(
    lanes: L,
    mut hits: L::Floats,
    own_tags: L::Ints,
    window: &[u32],
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    const EXPONENT: u32 = 0xFF << 23;
    loop {
        let step = hits.to_bits().shr(23) - lanes.splat_int(127);
        let tags = lanes
            .lookup(cast_slice(window), lanes.iota() + step)
            .to_bits();
        let found = hits.gt(lanes.splat(0.0)) & compatible(lanes, own_tags, tags);
        sink.push(lanes, found, own_tags, tags)?;
        hits = hits - (hits.to_bits() & lanes.splat_int(EXPONENT)).to_floats();
        if !hits.gt(lanes.splat(0.0)).any() {
            return Ok(());
        }
    }
}
