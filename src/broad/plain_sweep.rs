//! The sweep before any tuning, for the lab's ladder: a comparison sort, then a scan in lanes.

use super::axis::{greatest, variance};
use super::columns::BoxBuffer;
use super::sink::collect;
use super::{BoxesRef, BroadPhase, Error, Pairs, Stats, kernel};
use crate::SimdLevel;
use crate::simd::dispatch;
use crate::spatial::sort::entry;
use crate::threads::{pieces, stateless};

#[derive(Default)]
pub(crate) struct PlainSweep {
    /// Without one, it takes the axis of greatest variance in each frame.
    fixed_axis: Option<usize>,
    entries: Vec<u64>,
    order: Vec<u32>,
    sorted: BoxBuffer<2>,
}

impl PlainSweep {
    pub(crate) fn new(fixed_axis: Option<usize>) -> Self {
        Self {
            fixed_axis,
            ..Self::default()
        }
    }
}

impl BroadPhase<2> for PlainSweep {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, 2>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let axis = (self.fixed_axis).unwrap_or_else(|| greatest(boxes.min.map(variance)));
        let starts = boxes.min[axis].iter().zip(0..);
        self.entries.clear();
        self.entries
            .extend(starts.map(|(&min, row)| entry(min, row)));
        self.entries.sort_unstable();
        self.order.clear();
        self.order
            .extend(self.entries.iter().map(|&entry| entry as u32));
        self.sorted.gather_input(boxes.led_by(axis), &self.order);

        let (sorted, all) = (self.sorted.padded(), pieces(boxes.len(), 1024));
        let mut stats = Stats::default();
        stats.axis = Some(axis);
        let tests = collect(pairs, &mut stateless(1), all, |(), rows, sink| {
            dispatch!(SimdLevel::detect(), |lanes| {
                for row in rows {
                    let corners @ (_, max) = sorted.boxes.get(row);
                    let one = (corners, sorted.tags[row]);
                    kernel::scan(lanes, one, max[0], sorted, row + 1, sink)?;
                }
                Ok(())
            })
        })?;
        stats.count(tests);
        Ok(stats)
    }
}
