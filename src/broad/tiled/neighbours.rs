//! The pairs of boxes that could meet within the next few frames.
//!
//! The list holds exactly the pairs whose reaches overlap. So while every box stays within its
//! reach, which is checked on each frame, testing the listed pairs finds them all.
//!
//! The boxes of the latest frame are kept as untagged records, in the search's spare memory.

use std::ops::Range;

use super::reach::{Reach, ReachMut};
use super::records::{fetch, put};
use super::search::{Machine, Search};
use super::seating::{BLOCK, Seating};
use super::strays::Strays;
use crate::broad::columns::with_headroom;
use crate::broad::kernel::Pack;
use crate::broad::sink::{BATCH, Sink, collect};
use crate::broad::threads::{pieces, share, stateless};
use crate::broad::{BoxesRef, Error, Pairs, Stats};
use crate::clock::Stopwatch;
use crate::simd::{Floats, MAX_WIDTH, Mask, Places, Records, cast_slice, dispatch, prefetch};

/// The pairs that may be listed whatever the number of boxes.
const SMALL_LIST: usize = 1 << 18;

pub(super) struct Neighbours<const D: usize> {
    reach: Reach<D>,
    /// Pairs of seats.
    list: Pairs,
    seating: Seating,
    strays: Strays<D>,
}

impl<const D: usize> Default for Neighbours<D> {
    fn default() -> Self {
        Self {
            reach: Reach::default(),
            list: Pairs::with_limit(0),
            seating: Seating::default(),
            strays: Strays::default(),
        }
    }
}

impl<const D: usize> Neighbours<D> {
    /// Makes room for `len` boxes now, so that a world which calms down later allocates nothing.
    /// Gives the most pairs that may be listed.
    pub(super) fn resize(&mut self, len: usize) -> usize {
        // What the rest leaves of 100 bytes a box in 2D, and more while that is little in all.
        let least = |len: usize| 7 * len / 2;
        let room = |len: usize| least(len).max((16 * len).min(SMALL_LIST));
        if D == 3 && least(len) > SMALL_LIST {
            return 0;
        }
        self.reach.resize(len);
        self.seating.resize(len);
        if self.list.limit() < room(len) {
            self.list = Pairs::with_limit(0);
            self.list = Pairs::with_room(room(with_headroom(len)));
        }
        self.list.limit()
    }

    /// Keeps `boxes` without a list, so that the next frame can tell their pace.
    pub(super) fn begin(&mut self, machine: Machine, boxes: BoxesRef<'_, D>, records: &mut [f32]) {
        self.list.clear();
        self.seating.arrange(machine.threads, boxes.len(), &mut []);
        self.check(machine, boxes, records);
    }

    /// Lists the neighbours for so many `frames`. Fails if they do not fit.
    #[inline(never)]
    pub(super) fn rebuild(
        &mut self,
        machine: Machine,
        boxes: BoxesRef<'_, D>,
        frames: u32,
        search: &mut Search<D>,
        stats: &mut Stats,
    ) -> Result<(), Error> {
        let (mut clock, records) = (Stopwatch::start(), &*search.spare());
        let tasks = pieces(boxes.len(), BLOCK).zip(self.reach.chunks_mut(BLOCK));
        share(&mut stateless(machine.threads), tasks, |(), task| {
            let last = (&self.seating, records);
            dispatch!(machine.level, |lanes| widen(
                lanes, boxes, last, frames, task
            ));
        });
        stats.add_phase("widen", clock.lap());
        let sets = [self.reach.view(), boxes.slice(0..0)];
        search.run(machine, sets, &mut self.list, stats)?;
        clock.lap();
        let list = self.list.as_mut_slice();
        self.seating.arrange(machine.threads, boxes.len(), list);
        stats.add_phase("seat", clock.lap());
        Ok(())
    }

    /// Keeps `boxes` and makes the list hold for them. Gives the tests made, or nothing if it cannot.
    pub(super) fn update(
        &mut self,
        machine: Machine,
        boxes: BoxesRef<'_, D>,
        records: &mut [f32],
    ) -> Option<u64> {
        self.check(machine, boxes, records);
        let listed = self.list.len();
        let tests = self
            .strays
            .take_in(machine, &mut self.reach, &mut self.list)?;
        self.seating.seat(&mut self.list.as_mut_slice()[listed..]);
        Some(tests)
    }

    /// Copies `boxes` to `records`, and notes those that have left their reach.
    #[inline(never)]
    fn check(&mut self, machine: Machine, boxes: BoxesRef<'_, D>, records: &mut [f32]) {
        self.strays.clear();
        let tasks = pieces(boxes.len(), BLOCK).zip(records.chunks_mut(2 * D * BLOCK));
        share(&mut stateless(machine.threads), tasks, |(), task| {
            dispatch!(machine.level, |lanes| self.check_block(lanes, boxes, task));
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
        let reach = self.reach.view().slice(rows.clone());
        if self.seating.is_used() {
            // Filling fetches the memory in order, far quicker than scattered writes would.
            records[..2 * D * rows.len()].fill(0.0);
        }
        let mut noting = true;
        for base in (0..rows.len()).step_by(L::WIDTH) {
            // The hardware's own prefetching falls behind on this many columns.
            if self.seating.is_used() && base + 256 < rows.len() {
                for column in [boxes.min, boxes.max, reach.min, reach.max].as_flattened() {
                    prefetch(&column[base + 256..][..1]);
                }
            }
            let pack = Pack::load_or_empty(lanes, boxes, base);
            let seats = self.seating.seats(lanes, rows.start + base);
            put(lanes, pack, None, records, &seats[..L::WIDTH]);
            let outside = !Pack::load_or_empty(lanes, reach, base).contains(&pack);
            if outside.any() && noting {
                noting = self
                    .strays
                    .note(all, &self.reach, rows.start + base, outside.bits());
            }
        }
    }

    /// Replaces the content of `pairs` by the listed pairs whose `records` overlap.
    #[inline(never)]
    pub(super) fn filter(
        &self,
        machine: Machine,
        records: &[f32],
        pairs: &mut Pairs,
    ) -> Result<u64, Error> {
        let turns = self.list.as_slice().chunks(self.seating.stretch());
        let workers = &mut stateless(machine.threads);
        collect(pairs, workers, turns.enumerate(), |(), turn, sink| {
            dispatch!(machine.level, |lanes| self
                .filter_turn(lanes, records, turn, sink))
        })
    }

    #[inline(always)]
    fn filter_turn<L: Records>(
        &self,
        lanes: L,
        records: &[f32],
        (turn, listed): (usize, &[[u32; 2]]),
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        sink.tests += listed.len() as u64;
        self.seating.prepare(turn, records, 2 * D);
        for part in listed.chunks(BATCH / 2) {
            let mark = sink.make_room(lanes, part.len())?;
            test_pairs::<L, D>(lanes, records, part, sink)?;
            sink.staged_since(mark)
                .for_each(|seats| self.seating.unseat(seats));
        }
        Ok(())
    }
}

#[inline(always)]
fn widen<L: Records, const D: usize>(
    lanes: L,
    boxes: BoxesRef<'_, D>,
    (seating, records): (&Seating, &[f32]),
    frames: u32,
    (rows, mut reach): (Range<usize>, ReachMut<'_, D>),
) {
    let (boxes, records) = (boxes.slice(rows.clone()), &records[2 * D * rows.start..]);
    for base in (0..rows.len()).step_by(L::WIDTH) {
        let seats = seating.seats(lanes, rows.start + base);
        let places = Places::new(lanes, records, 2 * D, &seats[..L::WIDTH]);
        let (last, _) = fetch(lanes, 2 * D, |lane| places.get(lane));
        let now = Pack::load_or_empty(lanes, boxes, base);
        reach.widen(lanes, base, last, now, frames);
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
    for chunk in listed.chunks(L::WIDTH) {
        let seats = if chunk.len() == L::WIDTH {
            chunk.as_flattened()
        } else {
            last[..chunk.len()].copy_from_slice(chunk);
            last[..L::WIDTH].as_flattened()
        };
        let places = Places::new(lanes, records, 2 * D, seats);
        let (first, _) = fetch::<L, D>(lanes, 2 * D, |lane| places.get(2 * lane));
        let (second, _) = fetch::<L, D>(lanes, 2 * D, |lane| places.get(2 * lane + 1));
        let hits = first.overlaps(&second) & lanes.first(chunk.len());
        let i = lanes.lookup(cast_slice(seats), even);
        let j = lanes.lookup(cast_slice(seats), even + lanes.splat_int(1));
        sink.push(lanes, hits, i.to_bits(), j.to_bits())?;
    }
    Ok(())
}
