//! The search that suits spheres of similar sizes. It tests distances at once, and so stores no pair of
//! boxes: a vector of spheres from one pencil meets each sphere of the stretches that it can reach.

use std::ops::Range;

use super::question::Question;
use super::sorter::{Sorted, Sorter, record};
use crate::SimdLevel;
use crate::broad::sink::{Sink, collect};
use crate::broad::staging::{Candidates, Staging};
use crate::broad::{Error, MAX_BODIES, Pairs, Stats};
use crate::clock::Stopwatch;
use crate::simd::{Floats, Lanes, MAX_WIDTH, Mask, Record, Records, dispatch, ones};
use crate::threads::{enter_pool, pieces, stateless, threads_for};

/// The spheres and pairs that make another thread worth waking.
const THREAD_SHARE: usize = 1 << 16;
const FEWEST_A_TASK: usize = 128;
const MOST_A_TASK: usize = 2048;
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
        let locals = images.locals.len();
        if bodies.are_boxes() || !(1..=MAX_BODIES).contains(&images.slots()) {
            return Ok(false);
        }
        if self.pause.0 > 0 && self.pause.1 == bodies.all.len() {
            self.pause.0 -= 1;
            return Ok(false);
        }
        let sorted = self.sorter.sort(level, question);
        stats.add_phase("sort", clock.lap());
        let Some(sorted) = sorted else {
            self.pause = (PAUSE, bodies.all.len());
            return Ok(false);
        };
        found.clear_with_room(sorted.pairs.min(Pairs::DEFAULT_LIMIT) * 5 / 4);
        let threads = threads_for(locals + sorted.pairs, THREAD_SHARE);
        let task = (locals / (2 * threads)).clamp(FEWEST_A_TASK, MOST_A_TASK);
        let tests = enter_pool(threads, || {
            collect(
                found,
                &mut stateless(threads),
                pieces(locals, task),
                |(), rows, sink| {
                    dispatch!(level, |lanes| search(lanes, question, &sorted, rows, sink))
                },
            )
        })?;
        stats.count(tests);
        stats.add_phase("pencils", clock.lap());
        Ok(true)
    }
}

/// Finds the pairs of each of `rows` with later locals, and with ghosts.
#[inline(always)]
fn search<L: Records, const D: usize>(
    lanes: L,
    question: &Question<'_, D>,
    sorted: &Sorted<'_, D>,
    mut rows: Range<usize>,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    let (mut staging, mut slots, mut room) = (Staging::new(), [0.0; MAX_WIDTH], Default::default());
    while !rows.is_empty() {
        let (own, stretches) =
            sorted.stretches(rows.start..rows.end.min(rows.start + L::WIDTH), &mut room);
        let vector = Spheres::fetch(lanes, question, sorted, &own, &mut slots);
        rows.start = own.end;
        staging.test(lanes, &vector, sorted.records, own, stretches, sink)?;
    }
    Ok(())
}

/// A vector of sorted spheres.
struct Spheres<'a, L: Lanes, const D: usize> {
    /// The centres by axis, and then the radii.
    fields: [L::Floats; 4],
    margin: L::Floats,
    slots: &'a [f32; MAX_WIDTH],
    question: &'a Question<'a, D>,
}

impl<'a, L: Records, const D: usize> Spheres<'a, L, D> {
    #[inline(always)]
    fn fetch(
        lanes: L,
        question: &'a Question<'a, D>,
        sorted: &Sorted<'_, D>,
        rows: &Range<usize>,
        slots: &'a mut [f32; MAX_WIDTH],
    ) -> Self {
        let size = record(D);
        let vector = &sorted.records[rows.start * size..][..L::WIDTH * size];
        let four = |lane: usize, first: usize| {
            Record(
                *vector[lane * size + first..]
                    .first_chunk()
                    .expect("four fields"),
            )
        };
        let mut fields = lanes.join(
            #[inline(always)]
            |lane| four(lane, 0),
        );
        fields[0] = lanes
            .first(rows.len())
            .select(fields[0], lanes.splat(f32::INFINITY));
        let last = lanes.join(
            #[inline(always)]
            |lane| four(lane, size - 4),
        );
        last[3].store(slots);
        Self {
            fields,
            margin: lanes.splat(sorted.fit.margin),
            slots,
            question,
        }
    }
}

impl<L: Lanes, const D: usize> Candidates<L> for Spheres<'_, L, D> {
    const SIZE: usize = record(D);

    #[inline(always)]
    fn tags(&self) -> &[f32; MAX_WIDTH] {
        self.slots
    }

    #[inline(always)]
    fn meeting(&self, lanes: L, other: &[f32]) -> L::Mask {
        let reach = self.fields[D] + lanes.splat(other[D]);
        let mut gap = -(reach * reach);
        for (&own, &other) in self.fields[..D].iter().zip(other) {
            let offset = own - lanes.splat(other);
            gap = gap + offset * offset;
        }
        let (hits, close) = (gap.le(self.margin), gap.abs().le(self.margin));
        if close.any() {
            return hits
                & !lanes.mask(misses(
                    self.question,
                    self.slots,
                    close.bits(),
                    other[D + 1].to_bits(),
                ));
        }
        hits
    }

    #[inline(always)]
    fn pairs_within(&self) -> bool {
        self.question.bodies.first_set.is_none()
    }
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
