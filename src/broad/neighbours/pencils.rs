//! The search that suits spheres of similar sizes. It tests distances at once, and so stores no pair of
//! boxes: a vector of spheres from one pencil meets each sphere of the stretches that it can reach.

use std::ops::Range;

use super::by_boxes::LEAST_BATCH;
use super::lattice::{Sorted, Sorter, record};
use super::question::Question;
use crate::SimdLevel;
use crate::broad::columns::ROW;
use crate::broad::sink::{Sink, collect};
use crate::broad::{Error, MAX_BODIES, Pairs, Stats};
use crate::clock::Stopwatch;
use crate::simd::{Floats, Ints, MAX_WIDTH, Mask, Record, Records, dispatch, ones};
use crate::threads::{enter_pool, pieces, stateless, threads_for};

/// The spheres and pairs that make another thread worth waking.
const THREAD_SHARE: usize = 1 << 16;
const TASK: usize = 2048;
/// A hit is staged as the other sphere's slot, with the lane above it.
const LANE_SHIFT: u32 = ROW.count_ones();
const STAGED: usize = 2048;
/// The searches that are left to the boxes after one for which no lattice was found.
const PAUSE: u32 = 15;

#[derive(Default)]
pub(super) struct PencilSearch {
    sorter: Sorter,
    /// The searches still to pass over, and the count of bodies for which that holds.
    pause: (u32, usize),
}

impl PencilSearch {
    /// Fills `found` with the pairs of slots that touch, unless the question does not suit it.
    pub(super) fn run<const D: usize>(
        &mut self,
        level: SimdLevel,
        question: &Question<'_, D>,
        found: &mut Pairs,
        stats: &mut Stats,
    ) -> Result<bool, Error> {
        let (Question { bodies, images, .. }, mut clock) = (question, Stopwatch::start());
        let mostly_images = images.slots() > 2 * bodies.all.len() + LEAST_BATCH;
        if bodies.are_boxes() || mostly_images || !(1..=MAX_BODIES).contains(&images.slots()) {
            return Ok(false);
        }
        if self.pause.0 > 0 && self.pause.1 == bodies.all.len() {
            self.pause.0 -= 1;
            return Ok(false);
        }
        let sorter = &mut self.sorter;
        let sorted = dispatch!(level, |lanes| sorter.sort(lanes, question));
        stats.add_serial_phase("sort", clock.lap());
        // Pairs within a set cost time even where they do not count, and only a limit bounds them.
        let Some(sorted) = sorted.filter(|sorted| sorted.pairs <= found.limit()) else {
            self.pause = (PAUSE, bodies.all.len());
            return Ok(false);
        };
        found.clear_with_room(sorted.pairs.min(Pairs::DEFAULT_LIMIT) * 5 / 4);
        let threads = threads_for(sorted.len + sorted.pairs, THREAD_SHARE);
        stats.tests = enter_pool(threads, || {
            collect(
                found,
                &mut stateless(threads),
                pieces(sorted.len, TASK),
                |(), rows, sink| {
                    dispatch!(level, |lanes| search(lanes, question, &sorted, rows, sink))
                },
            )
        })?;
        stats.add_phase("pencils", clock.lap());
        Ok(true)
    }
}

/// Finds the pairs of each of `rows` with later ones.
#[inline(always)]
fn search<L: Records, const D: usize>(
    lanes: L,
    question: &Question<'_, D>,
    sorted: &Sorted<'_, D>,
    mut rows: Range<usize>,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let (size, staged) = (record(D), &mut [0; STAGED + MAX_WIDTH]);
    let (margin, bounds) = (lanes.splat(sorted.lattice.margin), question.bounds());
    let numbers = lanes.iota() * lanes.splat_int(1 << LANE_SHIFT);
    while !rows.is_empty() {
        let (own, stretches) = sorted.stretches(rows.start..rows.end.min(rows.start + L::WIDTH));
        let vector = &sorted.records[own.start * size..][..L::WIDTH * size];
        let four = |lane: usize, first: usize| {
            Record(
                *vector[lane * size + first..]
                    .first_chunk()
                    .expect("four fields"),
            )
        };
        let mut spheres = lanes.join(
            #[inline(always)]
            |lane| four(lane, 0),
        );
        spheres[0] = lanes
            .first(own.len())
            .select(spheres[0], lanes.splat(f32::INFINITY));
        let mut slots = [0.0; MAX_WIDTH];
        lanes.join(
            #[inline(always)]
            |lane| four(lane, size - 4),
        )[3]
        .store(&mut slots);
        let mut len = 0;
        macro_rules! test {
            ($other:expr $(, $wanted:expr)?) => {{
                let other: &[f32] = $other;
                let (reach, slot) = (spheres[D] + lanes.splat(other[D]), other[D + 1].to_bits());
                let mut gap = -(reach * reach);
                for axis in 0..D {
                    let offset = spheres[axis] - lanes.splat(other[axis]);
                    gap = gap + offset * offset;
                }
                let (mut hits, close) = (gap.le(margin) $(& $wanted)?, gap.abs().le(margin));
                if close.any() {
                    hits = hits & !lanes.mask(misses(question, &slots, (hits & close).bits(), slot));
                }
                (lanes.splat_int(slot) | numbers).compress(hits).store(&mut staged[len..]);
                len += hits.count();
            }};
        }
        for lane in 1..own.len() {
            test!(&vector[lane * size..][..size], lanes.first(lane));
        }
        sink.tests += (own.len() * (own.len() - 1) / 2) as u64;
        for stretch in stretches {
            sink.tests += (own.len() * stretch.len()) as u64;
            let mut rest = &sorted.records[stretch.start * size..stretch.end * size];
            loop {
                while len <= STAGED
                    && let Some(other) = rest.split_off(..size)
                {
                    test!(other);
                }
                if len <= STAGED {
                    break;
                }
                unstage(
                    lanes,
                    staged,
                    std::mem::take(&mut len),
                    &slots,
                    bounds,
                    sink,
                )?;
            }
        }
        unstage(lanes, staged, len, &slots, bounds, sink)?;
        rows.start = own.end;
    }
    Ok(())
}

/// Which of the `close` lanes the exact test finds apart from the slot `other`.
#[cold]
#[inline(never)]
fn misses<const D: usize>(
    question: &Question<'_, D>,
    slots: &[f32; MAX_WIDTH],
    close: u32,
    other: u32,
) -> u32 {
    let touches = |own: u32| question.touch([own.min(other), own.max(other)]);
    ones(close).fold(0, |misses, lane| {
        misses | u32::from(!touches(slots[lane].to_bits())) << lane
    })
}

#[inline(always)]
fn unstage<L: Records>(
    lanes: L,
    staged: &[u32],
    len: usize,
    slots: &[f32; MAX_WIDTH],
    bounds: [u32; 2],
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    for base in (0..len).step_by(L::WIDTH) {
        let hits = lanes.load_ints(&staged[base..]);
        let (own, other) = (
            lanes
                .lookup(&slots[..L::WIDTH], hits.shr(LANE_SHIFT))
                .to_bits(),
            hits & lanes.splat_int(ROW),
        );
        let second = own.max(other);
        let first = own ^ other ^ second;
        let counts = first.lt(lanes.splat_int(bounds[0])) & !second.lt(lanes.splat_int(bounds[1]));
        sink.push(lanes, lanes.first(len - base) & counts, first, second)?;
    }
    Ok(())
}
