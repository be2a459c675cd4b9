//! A Verlet neighbour list: the pairs of boxes that could meet within the next few frames.
//!
//! The list holds exactly the pairs whose fat boxes overlap. So while every box stays within its
//! fat box, which is checked on each frame, testing the listed pairs finds them all. Where
//! the boxes flow together, so do the fat boxes, which changes none of their pairs.
//!
//! The boxes of the latest frame are kept as untagged records, in the search's spare memory.

use std::ops::Range;

use super::escaped::Escaped;
use super::fat_boxes::{FatBoxes, FatBoxesMut};
use super::permutation::Permutation;
use super::records::{fetch, put};
use super::search::{Cpu, Search};
use crate::broad::kernel::whole_vector;
use crate::broad::sink::{BATCH, Sink, collect};
use crate::broad::stats::Tests;
use crate::broad::{BoxesRef, Error, Pairs, Stats};
use crate::buffer::with_headroom;
use crate::clock::Stopwatch;
use crate::simd::{
    Floats, Lookup, MAX_WIDTH, Mask, Records, Vector, cast_slice, dispatch, prefetch,
};
use crate::threads::{pieces, share, stateless};

/// The pairs that may be listed whatever the number of boxes.
const SMALL_LIST: usize = 1 << 18;

pub(super) struct NeighbourList<const D: usize> {
    fat: FatBoxes<D>,
    /// Pairs of slots.
    list: Pairs,
    permutation: Permutation,
    escaped: Escaped<D>,
}

impl<const D: usize> Default for NeighbourList<D> {
    fn default() -> Self {
        Self {
            fat: FatBoxes::default(),
            list: Pairs::with_limit(0),
            permutation: Permutation::default(),
            escaped: Escaped::default(),
        }
    }
}

impl<const D: usize> NeighbourList<D> {
    /// Makes room for `len` boxes now, so that a world which calms down later allocates nothing.
    /// Gives the most pairs that may be listed.
    pub(super) fn resize(&mut self, len: usize) -> usize {
        // 3.5 pairs a box keep a 2D finder within 100 bytes a box, and a small input may list 16.
        // A large 3D one would pass that budget, so it gets no list.
        let least = |len: usize| 7 * len / 2;
        let room = |len: usize| least(len).max((16 * len).min(SMALL_LIST));
        if D == 3 && least(len) > SMALL_LIST {
            return 0;
        }
        self.fat.resize(len);
        self.permutation.resize(len);
        if self.list.limit() < room(len) {
            self.list = Pairs::with_limit(0);
            self.list = Pairs::with_room(room(with_headroom(len)));
        }
        self.list.limit()
    }

    /// Keeps `boxes` without a list, so that the next frame can tell their speed.
    pub(super) fn begin(&mut self, cpu: Cpu, boxes: BoxesRef<'_, D>, records: &mut [f32]) {
        self.list.clear();
        self.permutation.rebuild(cpu.threads, boxes.len(), &mut []);
        self.check(cpu, boxes, records);
    }

    /// Moves every fat box by a frame's `flow`.
    pub(super) fn advance(&mut self, flow: [f32; D]) {
        self.fat.advance(flow);
    }

    /// Lists the neighbours for so many frames, in a flow. Fails if they do not fit.
    #[inline(never)]
    pub(super) fn rebuild(
        &mut self,
        cpu: Cpu,
        boxes: BoxesRef<'_, D>,
        outlook: (u32, [f32; D]),
        search: &mut Search<D>,
        stats: &mut Stats,
    ) -> Result<(), Error> {
        let (mut clock, records) = (Stopwatch::start(), &*search.spare());
        self.fat.offset = [0.0; D];
        let block = self.permutation.block_len();
        let tasks = pieces(boxes.len(), block).zip(self.fat.chunks_mut(block));
        share(&mut stateless(cpu.threads), tasks, |(), task| {
            let last = (&self.permutation, records);
            dispatch!(cpu.level, |lanes| widen(lanes, boxes, last, outlook, task));
        });
        stats.add_phase("widen", clock.lap());
        let sets = [self.fat.view(), boxes.slice(0..0)];
        search.run(cpu, sets, &mut self.list, stats)?;
        clock.lap();
        let list = self.list.as_mut_slice();
        self.permutation.rebuild(cpu.threads, boxes.len(), list);
        stats.add_phase("seat", clock.lap());
        Ok(())
    }

    /// Keeps `boxes` and makes the list hold for them. Gives the tests made, or nothing if it cannot.
    pub(super) fn update(
        &mut self,
        cpu: Cpu,
        boxes: BoxesRef<'_, D>,
        records: &mut [f32],
    ) -> Option<Tests> {
        self.check(cpu, boxes, records);
        let listed = self.list.len();
        let tests = self.escaped.refit(cpu, &mut self.fat, &mut self.list)?;
        self.permutation
            .rows_to_slots(&mut self.list.as_mut_slice()[listed..]);
        Some(tests)
    }

    /// Copies `boxes` to `records`, and notes those that have left their fat box.
    #[inline(never)]
    fn check(&mut self, cpu: Cpu, boxes: BoxesRef<'_, D>, records: &mut [f32]) {
        self.escaped.clear();
        let block = self.permutation.block_len();
        let tasks = pieces(boxes.len(), block).zip(records.chunks_mut(2 * D * block));
        share(&mut stateless(cpu.threads), tasks, |(), task| {
            dispatch!(cpu.level, |lanes| self.check_block(lanes, boxes, task));
        });
    }

    #[inline(always)]
    fn check_block<L: Records>(
        &self,
        lanes: L,
        all: BoxesRef<'_, D>,
        (rows, records): (Range<usize>, &mut [f32]),
    ) {
        let boxes = all.slice(rows.clone());
        let fat = self.fat.view().slice(rows.clone());
        if self.permutation.is_used() {
            // Filling fetches the memory in order, far quicker than scattered writes would.
            records[..2 * D * rows.len()].fill(0.0);
        }
        let back = -Vector::splat(lanes, self.fat.offset);
        let (mut has_room, buffer) = (true, &mut [0; MAX_WIDTH]);
        for base in (0..rows.len()).step_by(L::WIDTH) {
            // The hardware's own prefetching falls behind on this many columns.
            if self.permutation.is_used() && base + 256 < rows.len() {
                for column in [boxes.min, boxes.max, fat.min, fat.max].as_flattened() {
                    prefetch(&column[base + 256..][..1]);
                }
            }
            let wide = boxes.load_or_empty(lanes, base);
            let (start, slots) = self.permutation.slots::<L>(rows.start + base, buffer);
            put(lanes, wide, None, &mut records[2 * D * start..], slots);
            let outside = !fat.load_or_empty(lanes, base).contains(&wide.shifted(back));
            if outside.any() && has_room {
                has_room = self
                    .escaped
                    .record(all, &self.fat, rows.start + base, outside.bits());
            }
        }
    }

    /// Replaces the content of `pairs` by the listed pairs whose `records` overlap.
    #[inline(never)]
    pub(super) fn filter(
        &self,
        cpu: Cpu,
        records: &[f32],
        pairs: &mut Pairs,
    ) -> Result<Tests, Error> {
        let chunks = self.list.as_slice().chunks(self.permutation.chunk_len());
        let workers = &mut stateless(cpu.threads);
        collect(pairs, workers, chunks.enumerate(), |(), chunk, sink| {
            dispatch!(cpu.level, |lanes| self
                .filter_chunk(lanes, records, chunk, sink))
        })
    }

    #[inline(always)]
    fn filter_chunk<L: Records>(
        &self,
        lanes: L,
        records: &[f32],
        (chunk, listed): (usize, &[[u32; 2]]),
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        (sink.tests).add(listed.len(), listed.len().next_multiple_of(L::WIDTH));
        self.permutation.prefetch_chunk(chunk, records, 2 * D);
        for part in listed.chunks(BATCH / 2) {
            let mark = sink.make_room(lanes, part.len())?;
            test_pairs::<L, D>(lanes, records, part, sink)?;
            sink.staged_since(mark)
                .for_each(|slots| self.permutation.slots_to_rows(slots));
        }
        Ok(())
    }
}

#[inline(always)]
fn widen<L: Records, const D: usize>(
    lanes: L,
    boxes: BoxesRef<'_, D>,
    (permutation, records): (&Permutation, &[f32]),
    (frames, flow): (u32, [f32; D]),
    (rows, mut fat): (Range<usize>, FatBoxesMut<'_, D>),
) {
    let (boxes, records) = (boxes.slice(rows.clone()), &records[2 * D * rows.start..]);
    let buffer = &mut [0; MAX_WIDTH];
    for base in (0..rows.len()).step_by(L::WIDTH) {
        let (start, slots) = permutation.slots::<L>(rows.start + base, buffer);
        let lookup = Lookup::new(lanes, &records[2 * D * start..], 2 * D, slots);
        let (last, _) = fetch(lanes, 2 * D, |lane| lookup.get(lane));
        let now = boxes.load_or_empty(lanes, base);
        fat.widen(
            lanes,
            base,
            last.shifted(Vector::splat(lanes, flow)),
            now,
            frames,
        );
    }
}

#[inline(always)]
fn test_pairs<L: Records, const D: usize>(
    lanes: L,
    records: &[f32],
    listed: &[[u32; 2]],
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let even = lanes.iota() + lanes.iota();
    let mut last = [[0; 2]; MAX_WIDTH];
    for vector in listed.chunks(L::WIDTH) {
        let slots = whole_vector::<L>(vector, &mut last);
        let lookup = Lookup::new(lanes, records, 2 * D, slots);
        let (first, _) = fetch::<L, D>(lanes, 2 * D, |lane| lookup.get(2 * lane));
        let (second, _) = fetch::<L, D>(lanes, 2 * D, |lane| lookup.get(2 * lane + 1));
        let hits = first.overlaps(&second) & lanes.first(vector.len());
        let i = lanes.lookup(cast_slice(slots), even);
        let j = lanes.lookup(cast_slice(slots), even + lanes.splat_int(1));
        sink.push(lanes, hits, i.to_bits(), j.to_bits())?;
    }
    Ok(())
}
