//! Every pair, tested.

use std::ops::Range;

use super::boxes::overlap;
use super::columns::{BoxBuffer, numbered};
use super::sink::{Sink, collect};
use super::{BoxesRef, BroadPhase, Error, Pairs, Stats};
use crate::SimdLevel;
use crate::clock::Stopwatch;
use crate::simd::{Ints, Lanes, Mask, dispatch};
use crate::spatial::WideBox;
use crate::threads::{pieces, stateless, threads_for};

/// The plain O(N²) loop: the oracle for the others.
pub(super) struct Brute;

impl<const D: usize> BroadPhase<D> for Brute {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let mut clock = Stopwatch::start();
        pairs.clear();
        test_all(boxes, pairs).inspect_err(|_| pairs.clear())?;
        let mut stats = Stats::default();
        stats.tests = pairs_among(boxes.len());
        stats.add_serial_phase("test", clock.lap());
        Ok(stats)
    }
}

#[inline(never)]
fn test_all<const D: usize>(boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<(), Error> {
    let len = boxes.len();
    // Columns of one known length need no bounds checks in the loop.
    let boxes = boxes.slice(0..len);
    for i in 0..len {
        let first = boxes.get(i);
        for j in i + 1..len {
            if overlap(&first, &boxes.get(j), 0..D) {
                pairs.push(i as u32, j as u32)?;
            }
        }
    }
    Ok(())
}

/// The O(N²) loop in lanes and on threads.
pub(super) struct BruteSimd<const D: usize> {
    level: SimdLevel,
    order: Vec<u32>,
    copy: BoxBuffer<D>,
}

impl<const D: usize> BruteSimd<D> {
    pub(super) fn new(level: SimdLevel) -> Self {
        Self {
            level,
            order: Vec::new(),
            copy: BoxBuffer::default(),
        }
    }
}

impl<const D: usize> BroadPhase<D> for BruteSimd<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let (mut stats, mut clock) = (Stats::default(), Stopwatch::start());
        self.copy
            .gather_input(boxes, numbered(&mut self.order, 0, boxes.len()));
        stats.add_serial_phase("copy", clock.lap());
        let workers = &mut stateless(threads_for(boxes.len(), 1024));
        let tests = collect(
            pairs,
            workers,
            pieces(boxes.len(), 256),
            |(), piece, sink| {
                dispatch!(self.level, |lanes| test_in_lanes(
                    lanes, &self.copy, piece, sink
                ))
            },
        )?;
        (stats.tests, stats.lanes) = (pairs_among(boxes.len()), tests.lanes);
        stats.add_phase("test", clock.lap());
        Ok(stats)
    }
}

/// Holds each vector of `piece` in registers, while every earlier box passes by.
#[inline(always)]
fn test_in_lanes<L: Lanes, const D: usize>(
    lanes: L,
    copy: &BoxBuffer<D>,
    piece: Range<usize>,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let boxes = copy.padded().boxes;
    for base in piece.step_by(L::WIDTH) {
        let held = boxes.load(lanes, base);
        let held_rows = lanes.iota() + lanes.splat_int(base as u32);
        let earlier = boxes.slice(0..base + L::WIDTH);
        sink.tests.add(0, (base + L::WIDTH) * L::WIDTH);
        for row in 0..base + L::WIDTH {
            let hits = held.overlaps(&WideBox::splat(lanes, earlier.get(row)));
            if hits.any() {
                let row = lanes.splat_int(row as u32);
                sink.push(lanes, hits & row.lt(held_rows), row, held_rows)?;
            }
        }
    }
    Ok(())
}

fn pairs_among(len: usize) -> u64 {
    len as u64 * len.saturating_sub(1) as u64 / 2
}
