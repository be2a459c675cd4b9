//! The few boxes that leave their reach early, and the pairs that a larger reach adds.

use std::array;
use std::ops::Range;
use std::sync::Mutex;

use super::reach::Reach;
use super::search::Machine;
use crate::broad::boxes::{Corners, overlap};
use crate::broad::kernel::Pack;
use crate::broad::sink::{Sink, collect_more};
use crate::broad::threads::{lock, pieces, stateless};
use crate::broad::{BoxesRef, Error, Pairs};
use crate::simd::{Ints, Lanes, MAX_WIDTH, Mask, dispatch, ones};

/// Each stray is tested against all boxes. Beyond this many, a search is quicker.
const MAX_STRAYS: usize = 48;

pub(super) struct Strays<const D: usize>(Mutex<Vec<Stray<D>>>);

struct Stray<const D: usize> {
    row: usize,
    old: Corners<D>,
    /// Contains the old reach, so that no listed pair has to go.
    new: Corners<D>,
}

impl<const D: usize> Default for Strays<D> {
    fn default() -> Self {
        Self(Mutex::new(Vec::with_capacity(MAX_STRAYS + MAX_WIDTH)))
    }
}

impl<const D: usize> Strays<D> {
    pub(super) fn clear(&mut self) {
        lock(&self.0).clear();
    }

    /// Notes the rows from `base` whose bits are set, unless there are already too many to matter.
    #[cold]
    pub(super) fn note(
        &self,
        boxes: BoxesRef<'_, D>,
        reach: &Reach<D>,
        base: usize,
        bits: u32,
    ) -> bool {
        let mut strays = lock(&self.0);
        if strays.len() > MAX_STRAYS {
            return false;
        }
        for row in ones(bits).map(|lane| base + lane) {
            let ((min, max), old) = (boxes.get(row), reach.view().get(row));
            let margin = |axis: usize| (max[axis] - min[axis]) / 2.0;
            let low = |axis| (min[axis] - margin(axis)).clamp(f32::MIN, old.0[axis]);
            let high = |axis| (max[axis] + margin(axis)).clamp(old.1[axis], f32::MAX);
            let new = (array::from_fn(low), array::from_fn(high));
            strays.push(Stray { row, old, new });
        }
        true
    }

    /// Extends each stray's reach, and adds the pairs of rows that this gains to `list`. Gives the
    /// tests made, or nothing if there are too many strays or pairs.
    pub(super) fn take_in(
        &self,
        machine: Machine,
        reach: &mut Reach<D>,
        list: &mut Pairs,
    ) -> Option<u64> {
        let strays = &lock(&self.0)[..];
        if strays.is_empty() || strays.len() > MAX_STRAYS {
            return strays.is_empty().then_some(0);
        }
        let (others, workers) = (reach.view(), &mut stateless(machine.threads));
        let tests = collect_more(
            list,
            workers,
            pieces(others.len(), 1024),
            |(), rows, sink| {
                dispatch!(machine.level, |lanes| meet(
                    lanes, strays, others, rows, sink
                ))
            },
        );
        let tests = tests.ok()?;
        for (index, stray) in strays.iter().enumerate() {
            for other in &strays[..index] {
                if overlap(&stray.new, &other.new, 0..D) && !overlap(&stray.old, &other.old, 0..D) {
                    list.push(other.row as u32, stray.row as u32).ok()?;
                }
            }
            reach.set(stray.row, stray.new);
        }
        Some(tests)
    }
}

/// Lists the pairs that the strays gain with those of `rows` that have stayed.
#[inline(always)]
fn meet<L: Lanes, const D: usize>(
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
