//! The pairs of boxes that could meet within the next few frames.
//!
//! Each box has a *reach*: itself, widened by its last move times those frames. The list holds
//! exactly the pairs whose reaches overlap. So while every box stays within its reach, which is
//! checked each frame, testing the listed pairs finds them all.

use std::array;
use std::ops::Range;
use std::sync::Mutex;

use wide::bytemuck::cast_slice;

use super::forecast::PLAY;
use super::records::{Unpacked, fetch};
use super::search::Machine;
use super::seating::{BLOCK, Seating};
use crate::broad::boxes::{Corners, overlap};
use crate::broad::columns::{scratch, with_headroom};
use crate::broad::kernel::{Pack, ones};
use crate::broad::sink::{BATCH, Sink, collect, collect_more};
use crate::broad::threads::{lock, pieces, share, stateless};
use crate::broad::{BoxesRef, Error, Pairs};
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask, Places, dispatch};

/// Each box that leaves its reach is tested against all. Beyond this many, a search is quicker.
const MAX_STRAYS: usize = 48;
/// A box that has just jumped is unlikely to go on so, and gets a margin of only so many sides.
const MAX_MARGIN: f32 = 4.0;

pub(super) struct Neighbours<const D: usize> {
    /// Minima, then maxima, in whole vectors.
    reach: [[Vec<f32>; D]; 2],
    len: usize,
    /// Pairs of seats.
    pub(super) list: Pairs,
    seating: Seating,
    /// The rows that have left their reach, until there are too many.
    strays: Mutex<Vec<usize>>,
}

impl<const D: usize> Default for Neighbours<D> {
    fn default() -> Self {
        Self {
            reach: [(); 2].map(|()| array::from_fn(|_| Vec::new())),
            len: 0,
            list: Pairs::with_limit(0),
            seating: Seating::default(),
            strays: Mutex::new(Vec::with_capacity(MAX_STRAYS + MAX_WIDTH)),
        }
    }
}

impl<const D: usize> Neighbours<D> {
    /// Makes room for `len` boxes now, so that a world which calms down later allocates nothing.
    /// Memory that is never used is never touched.
    pub(super) fn resize(&mut self, len: usize) {
        // What the rest leaves of 100 bytes a box, and more while that is little in all.
        let room = |len: usize| (if D == 2 { 7 * len / 2 } else { 0 }).max((16 * len).min(1 << 18));
        self.len = if room(len) >= len { len } else { 0 };
        self.seating.resize(self.len);
        for column in self.reach.as_flattened_mut() {
            scratch(column, self.len + MAX_WIDTH);
        }
        if self.list.limit() < room(self.len) {
            self.list = Pairs::with_limit(0);
            self.list = Pairs::with_room(room(with_headroom(self.len)));
        }
    }

    /// The most pairs that may be listed.
    pub(super) fn room(&self) -> usize {
        if self.len == 0 { 0 } else { self.list.limit() }
    }

    fn reach(&self) -> BoxesRef<'_, D> {
        view(&self.reach, self.len)
    }

    /// The reaches, and the list to fill with their pairs.
    pub(super) fn reach_and_list(&mut self) -> (BoxesRef<'_, D>, &mut Pairs) {
        (view(&self.reach, self.len), &mut self.list)
    }

    /// Seats the boxes for a list that has just been filled with pairs of rows.
    pub(super) fn seat(&mut self, machine: Machine) {
        self.seating
            .arrange(machine.threads, self.len, self.list.as_slice());
        self.seating
            .seat_pairs(machine.threads, self.list.as_mut_slice());
    }

    /// Gives each box its reach for `frames`, from its move since `records` were taken.
    pub(super) fn widen(
        &mut self,
        machine: Machine,
        boxes: BoxesRef<'_, D>,
        records: &[f32],
        frames: u32,
    ) {
        let mut columns = self
            .reach
            .each_mut()
            .map(|side| side.each_mut().map(|column| column.chunks_mut(BLOCK)));
        let tasks = pieces(boxes.len(), BLOCK).map(|rows| {
            (
                rows,
                columns.each_mut().map(|side| {
                    side.each_mut()
                        .map(|chunks| chunks.next().expect("a chunk for each piece"))
                }),
            )
        });
        share(
            &mut stateless(machine.threads),
            tasks,
            |(), (rows, reach)| {
                let (boxes, records) = (boxes.slice(rows.clone()), &records[2 * D * rows.start..]);
                dispatch!(machine.level, |lanes| widen(
                    lanes,
                    boxes,
                    (&self.seating, rows.start),
                    records,
                    frames as f32,
                    reach
                ));
            },
        );
    }

    /// Copies `boxes` to `records`, and notes those that have left their reach.
    pub(super) fn take(&mut self, machine: Machine, boxes: BoxesRef<'_, D>, records: &mut [f32]) {
        lock(&self.strays).clear();
        let tasks = pieces(boxes.len(), BLOCK).zip(records.chunks_mut(2 * D * BLOCK));
        share(
            &mut stateless(machine.threads),
            tasks,
            |(), (rows, records)| {
                dispatch!(machine.level, |lanes| self
                    .take_piece(lanes, boxes, rows, records));
            },
        );
    }

    #[inline(always)]
    fn take_piece<L: Lanes>(
        &self,
        lanes: L,
        boxes: BoxesRef<'_, D>,
        rows: Range<usize>,
        records: &mut [f32],
    ) {
        let (boxes, reach) = (boxes.slice(rows.clone()), self.reach().slice(rows.clone()));
        let mut noting = true;
        if self.seating.is_used() {
            // Filling fetches the memory in order, which is far quicker than scattered writes would.
            records[..2 * D * rows.len()].fill(0.0);
        }
        for base in (0..rows.len()).step_by(L::WIDTH) {
            let pack = Pack::load_or_empty(lanes, boxes, base);
            let (unpacked, seats) = (
                Unpacked::new(lanes, pack, None),
                self.seating.seats(lanes, rows.start + base),
            );
            let mut places = Places::new_mut(lanes, records, 2 * D, &seats[..L::WIDTH]);
            for lane in 0..L::WIDTH {
                unpacked.put(lane, places.get_mut(lane));
            }
            let outside = !Pack::load_or_empty(lanes, reach, base).contains(&pack);
            if outside.any() && noting {
                noting = self.note_strays(rows.start + base, outside.bits());
            }
        }
    }

    #[cold]
    fn note_strays(&self, base: usize, lanes: u32) -> bool {
        let mut strays = lock(&self.strays);
        let has_room = strays.len() <= MAX_STRAYS;
        if has_room {
            strays.extend(ones(lanes).map(|lane| base + lane));
        }
        has_room
    }

    /// Extends the reach of the few boxes that have left it, and lists the pairs that this adds.
    /// Gives the tests made, or nothing if the list is of no more use.
    pub(super) fn repair(&mut self, machine: Machine, boxes: BoxesRef<'_, D>) -> Option<u64> {
        let mut grown = [Stray {
            row: 0,
            old: ([0.0; D], [0.0; D]),
            new: ([0.0; D], [0.0; D]),
        }; MAX_STRAYS];
        let grown = {
            let mut rows = lock(&self.strays);
            let grown = grown.get_mut(..rows.len())?;
            rows.sort_unstable();
            grown
                .iter_mut()
                .zip(&*rows)
                .for_each(|(stray, &row)| *stray = Stray::new(row, boxes, self.reach()));
            &*grown
        };
        if grown.is_empty() {
            return Some(0);
        }
        let listed = self.list.len();
        let (reach, list) = self.reach_and_list();
        let tests = collect_more(
            list,
            &mut stateless(machine.threads),
            pieces(reach.len(), 1024),
            |(), rows, sink| {
                dispatch!(machine.level, |lanes| meet_strays(
                    lanes, grown, reach, rows, sink
                ))
            },
        )
        .ok()?;
        for (index, stray) in grown.iter().enumerate() {
            for other in &grown[..index] {
                if overlap(&stray.new, &other.new, 0..D) && !overlap(&stray.old, &other.old, 0..D) {
                    self.list.push(other.row as u32, stray.row as u32).ok()?;
                }
            }
            for axis in 0..D {
                self.reach[0][axis][stray.row] = stray.new.0[axis];
                self.reach[1][axis][stray.row] = stray.new.1[axis];
            }
        }
        self.seating
            .seat_pairs(1, &mut self.list.as_mut_slice()[listed..]);
        Some(tests)
    }

    /// Replaces the content of `pairs` by the listed pairs whose `records` overlap.
    pub(super) fn filter(
        &self,
        machine: Machine,
        records: &[f32],
        pairs: &mut Pairs,
    ) -> Result<u64, Error> {
        let tasks = self
            .list
            .as_slice()
            .chunks(self.seating.stretch())
            .enumerate();
        collect(
            pairs,
            &mut stateless(machine.threads),
            tasks,
            |(), (turn, listed), sink| {
                self.seating.prepare(turn, records, 2 * D);
                sink.tests += listed.len() as u64;
                dispatch!(machine.level, |lanes| {
                    if !self.seating.is_used() {
                        return filter::<_, D>(lanes, records, listed, sink);
                    }
                    for part in listed.chunks(BATCH / 2) {
                        sink.relabelled(
                            lanes,
                            #[inline(always)]
                            |sink| filter::<_, D>(lanes, records, part, sink),
                            |seats| self.seating.unseat(seats),
                        )?;
                    }
                    Ok(())
                })
            },
        )
    }
}

fn view<const D: usize>(sides: &[[Vec<f32>; D]; 2], len: usize) -> BoxesRef<'_, D> {
    let [min, max] = sides
        .each_ref()
        .map(|side| side.each_ref().map(|column| &column[..len]));
    BoxesRef::trusted(min, max)
}

/// A box that has left its reach.
#[derive(Clone, Copy)]
struct Stray<const D: usize> {
    row: usize,
    old: Corners<D>,
    /// Contains the old reach, so that no listed pair has to go.
    new: Corners<D>,
}

impl<const D: usize> Stray<D> {
    fn new(row: usize, boxes: BoxesRef<'_, D>, reach: BoxesRef<'_, D>) -> Self {
        let ((min, max), old) = (boxes.get(row), reach.get(row));
        let margin = |axis: usize| (max[axis] - min[axis]) / 2.0;
        let low = array::from_fn(|axis| old.0[axis].min(min[axis] - margin(axis)).max(f32::MIN));
        let high = array::from_fn(|axis| old.1[axis].max(max[axis] + margin(axis)).min(f32::MAX));
        Self {
            row,
            old,
            new: (low, high),
        }
    }
}

/// Lists the pairs that the strays gain with those of `rows` that have stayed.
#[inline(always)]
fn meet_strays<L: Lanes, const D: usize>(
    lanes: L,
    strays: &[Stray<D>],
    reach: BoxesRef<'_, D>,
    rows: Range<usize>,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    sink.tests += (strays.len() * rows.len()) as u64;
    for base in rows.step_by(L::WIDTH) {
        let others = Pack::load_or_empty(lanes, reach, base);
        for stray in strays {
            let mut gained = others.overlaps(&Pack::splat(lanes, stray.new));
            if gained.any() {
                let numbers = lanes.iota() + lanes.splat_int(base as u32);
                gained = gained & !others.overlaps(&Pack::splat(lanes, stray.old));
                for other in strays {
                    gained = gained & !numbers.eq(lanes.splat_int(other.row as u32));
                }
                sink.push(lanes, gained, lanes.splat_int(stray.row as u32), numbers)?;
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn widen<L: Lanes, const D: usize>(
    lanes: L,
    boxes: BoxesRef<'_, D>,
    (seating, first): (&Seating, usize),
    records: &[f32],
    frames: f32,
    [low, high]: [[&mut [f32]; D]; 2],
) {
    for base in (0..boxes.len()).step_by(L::WIDTH) {
        let now = Pack::load_or_empty(lanes, boxes, base);
        let seats = seating.seats(lanes, first + base);
        let places = Places::new(lanes, records, 2 * D, &seats[..L::WIDTH]);
        let (last, _) = fetch::<L, D>(lanes, 2 * D, |lane| places.get(lane));
        for axis in 0..D {
            let (min, max) = (now.min[axis], now.max[axis]);
            let pace = (min - last.min[axis])
                .abs()
                .max((max - last.max[axis]).abs());
            let side = max - min;
            let margin = (pace * lanes.splat(frames) + side * lanes.splat(PLAY))
                .min(side * lanes.splat(MAX_MARGIN));
            (min - margin)
                .max(lanes.splat(f32::MIN))
                .store(&mut low[axis][base..]);
            (max + margin)
                .min(lanes.splat(f32::MAX))
                .store(&mut high[axis][base..]);
        }
    }
}

#[inline(always)]
fn filter<L: Lanes, const D: usize>(
    lanes: L,
    records: &[f32],
    listed: &[[u32; 2]],
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let mut last = [[0; 2]; MAX_WIDTH];
    for chunk in listed.chunks(L::WIDTH) {
        let pairs = if chunk.len() == L::WIDTH {
            chunk
        } else {
            last[..chunk.len()].copy_from_slice(chunk);
            &last[..L::WIDTH]
        };
        let places = Places::new(lanes, records, 2 * D, pairs.as_flattened());
        let (first, _) = fetch::<L, D>(lanes, 2 * D, |lane| places.get(2 * lane));
        let (second, _) = fetch::<L, D>(lanes, 2 * D, |lane| places.get(2 * lane + 1));
        let (rows, even) = (
            cast_slice(pairs.as_flattened()),
            lanes.iota() + lanes.iota(),
        );
        let (i, j) = (
            lanes.lookup(rows, even),
            lanes.lookup(rows, even + lanes.splat_int(1)),
        );
        sink.push(
            lanes,
            first.overlaps(&second) & lanes.first(chunk.len()),
            i.to_bits(),
            j.to_bits(),
        )?;
    }
    Ok(())
}
