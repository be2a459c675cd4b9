//! The search that suits any bodies: a broad phase finds the pairs of their boxes, and each is tested.

use std::array::from_fn;
use std::ops::Range;

use super::bodies::ROUNDING;
use super::question::Question;
use super::screen::Screen;
use super::vectors::{length, narrowed};
use crate::SimdLevel;
use crate::broad::{Boxes, BroadPhase, Error, Pairs, Stats};
use crate::clock::Stopwatch;
use crate::simd::Record;

/// A search takes as many ghosts as there are locals, or this many. Pairs among ghosts are
/// wasted, and so never outnumber the others by much.
const LEAST_BATCH: usize = 1_024;

pub(super) struct BoxSearch<const D: usize> {
    broad_phase: Box<dyn BroadPhase<D>>,
    boxes: Boxes<D>,
    screen: Screen,
    /// The pairs of all the batches, if there are several.
    found: Vec<[u32; 2]>,
}

impl<const D: usize> BoxSearch<D> {
    pub(super) fn new(broad_phase: Box<dyn BroadPhase<D>>) -> Self {
        Self {
            broad_phase,
            boxes: Boxes::new(),
            screen: Screen::default(),
            found: Vec::new(),
        }
    }

    /// Leaves in `candidates` the pairs of slots that touch, and counts those that were tested.
    pub(super) fn run(
        &mut self,
        level: SimdLevel,
        question: &Question<'_, D>,
        candidates: &mut Pairs,
        stats: &mut Stats,
    ) -> Result<usize, Error> {
        let locals = question.images.locals.len();
        let ghosts = question.images.slots() - locals;
        let (batch, mut clock, mut all_tested) = (locals.max(LEAST_BATCH), Stopwatch::start(), 0);
        self.found.clear();
        for start in (0..ghosts.max(1)).step_by(batch) {
            self.fill_boxes(question, start..ghosts.min(start + batch));
            stats.add_serial_phase("images", clock.lap());
            let broad = self.broad_phase.find_pairs(self.boxes.view(), candidates)?;
            candidates.check_rows(self.boxes.len())?;
            stats.absorb(&broad, clock.lap());

            let bounds = if start == 0 {
                question.bounds()
            } else {
                [locals as u32; 2]
            };
            let slots = |[a, b]: [u32; 2]| [a, b + start as u32];
            let decide = |rows| question.touch(slots(rows));
            let (tested, touching) =
                self.screen
                    .retain::<D>(level, candidates.as_mut_slice(), bounds, &decide);
            all_tested += tested;
            if all_tested > candidates.limit() {
                return Err(Error::TooManyPairs {
                    limit: candidates.limit(),
                });
            }
            if ghosts <= batch {
                stats.add_serial_phase("exact", clock.lap());
                candidates.truncate(touching);
                return Ok(all_tested);
            }
            self.found
                .extend(candidates.as_slice()[..touching].iter().copied().map(slots));
            stats.add_serial_phase("exact", clock.lap());
        }
        candidates.clear();
        candidates.append(&self.found).map(|()| all_tested)
    }

    /// The locals' boxes, then those of some ghosts. Rounding keeps order, so boxes that meet
    /// in `f64` still meet.
    #[inline(never)]
    fn fill_boxes(&mut self, question: &Question<'_, D>, batch: Range<usize>) {
        let (bodies, locals, screen) = (
            question.bodies,
            question.images.locals.len(),
            &mut self.screen,
        );
        let (len, is_boxes, error) = (locals + batch.len(), bodies.are_boxes(), question.error());
        screen.centers.resize(len, Record::default());
        screen
            .halves
            .resize(if is_boxes { len } else { 0 }, Record::default());
        let corners = |index: usize| {
            let (row, center) = question.place(if index < locals {
                index
            } else {
                index + batch.start
            });
            let half = bodies.half_widths(row);
            screen.centers[index] = narrowed(center, half[0]);
            if is_boxes {
                screen.halves[index] = narrowed(half, 0.0);
            }
            let rounding = error + ROUNDING * (length(center) + length(half));
            let corner = |sign: f64| {
                from_fn(|axis| {
                    ((center[axis] + sign * (half[axis] + rounding)) as f32)
                        .clamp(f32::MIN, f32::MAX)
                })
            };
            (corner(-1.0), corner(1.0))
        };
        self.boxes.fill(len, (0..len).map(corners));
        screen.error = (4.0 * error) as f32;
    }
}
