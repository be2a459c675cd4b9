//! The few boxes that leave their fat box early, and the pairs that a larger one adds.

use std::array;
use std::ops::Range;
use std::sync::Mutex;

use super::fat_boxes::FatBoxes;
use super::search::Cpu;
use crate::broad::boxes::{Corners, overlap};
use crate::broad::sink::{Sink, collect_more};
use crate::broad::stats::Tests;
use crate::broad::{BoxesRef, Error, Pairs};
use crate::simd::{Ints, Lanes, MAX_WIDTH, Mask, dispatch, ones};
use crate::spatial::WideBox;
use crate::threads::{lock, pieces, stateless};

/// Each escaped box is tested against all boxes. Beyond this many, a search is quicker.
const MAX_ESCAPED: usize = 48;

pub(super) struct Escaped<const D: usize>(Mutex<Vec<EscapedBox<D>>>);

struct EscapedBox<const D: usize> {
    row: usize,
    old: Corners<D>,
    /// Contains the old fat box, so that no listed pair has to go.
    new: Corners<D>,
}

impl<const D: usize> Default for Escaped<D> {
    fn default() -> Self {
        Self(Mutex::new(Vec::with_capacity(MAX_ESCAPED + MAX_WIDTH)))
    }
}

impl<const D: usize> Escaped<D> {
    pub(super) fn clear(&mut self) {
        lock(&self.0).clear();
    }

    /// Records the rows from `base` whose bits are set, unless there are already too many to matter.
    #[cold]
    pub(super) fn record(
        &self,
        boxes: BoxesRef<'_, D>,
        fat: &FatBoxes<D>,
        base: usize,
        bits: u32,
    ) -> bool {
        let mut escaped = lock(&self.0);
        if escaped.len() > MAX_ESCAPED {
            return false;
        }
        for row in ones(bits).map(|lane| base + lane) {
            let ((min, max), old) = (boxes.get(row), fat.view().get(row));
            let [min, max]: [[f32; D]; 2] =
                [min, max].map(|corner| array::from_fn(|axis| corner[axis] - fat.offset[axis]));
            let (old_min, old_max) = old;
            let margin = |axis: usize| (max[axis] - min[axis]) / 2.0;
            let low = |axis| (min[axis] - margin(axis)).clamp(f32::MIN, old_min[axis]);
            let high = |axis| (max[axis] + margin(axis)).clamp(old_max[axis], f32::MAX);
            let new = (array::from_fn(low), array::from_fn(high));
            escaped.push(EscapedBox { row, old, new });
        }
        true
    }

    /// Enlarges their fat boxes, and adds the pairs of rows that this gains to `list`. Gives the
    /// tests made, or nothing if there are too many boxes or pairs.
    pub(super) fn refit(&self, cpu: Cpu, fat: &mut FatBoxes<D>, list: &mut Pairs) -> Option<Tests> {
        let escaped = &lock(&self.0)[..];
        if escaped.is_empty() || escaped.len() > MAX_ESCAPED {
            return escaped.is_empty().then(Tests::default);
        }
        let (others, workers) = (fat.view(), &mut stateless(cpu.threads));
        let tests = collect_more(
            list,
            workers,
            pieces(others.len(), 1024),
            |(), rows, sink| {
                dispatch!(cpu.level, |lanes| find_gained_pairs(
                    lanes, escaped, others, rows, sink
                ))
            },
        );
        let tests = tests.ok()?;
        for (index, one) in escaped.iter().enumerate() {
            for other in &escaped[..index] {
                if overlap(&one.new, &other.new, 0..D) && !overlap(&one.old, &other.old, 0..D) {
                    list.push(other.row as u32, one.row as u32).ok()?;
                }
            }
            fat.set(one.row, one.new);
        }
        Some(tests)
    }
}

/// Lists the pairs that the escaped boxes gain with those of `rows` that have stayed.
#[inline(always)]
fn find_gained_pairs<L: Lanes, const D: usize>(
    lanes: L,
    escaped: &[EscapedBox<D>],
    fat: BoxesRef<'_, D>,
    rows: Range<usize>,
    sink: &mut Sink<'_, '_>,
) -> Result<(), Error> {
    sink.tests.add(
        escaped.len() * rows.len(),
        escaped.len() * rows.len().next_multiple_of(L::WIDTH),
    );
    for base in rows.step_by(L::WIDTH) {
        let others = fat.load_or_empty(lanes, base);
        for one in escaped {
            let mut gained = others.overlaps(&WideBox::splat(lanes, one.new));
            if gained.any() {
                let numbers = lanes.iota() + lanes.splat_int(base as u32);
                gained = gained & !others.overlaps(&WideBox::splat(lanes, one.old));
                for other in escaped {
                    gained = gained & !numbers.eq(lanes.splat_int(other.row as u32));
                }
                sink.push(lanes, gained, lanes.splat_int(one.row as u32), numbers)?;
            }
        }
    }
    Ok(())
}
