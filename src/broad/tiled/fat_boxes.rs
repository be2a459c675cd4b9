//! Fat boxes: each box, widened by as far as it is expected to move in the next few frames.

use std::array;

use super::cost_model::{FARTHEST, MIN_MARGIN};
use crate::broad::BoxesRef;
use crate::broad::boxes::Corners;
use crate::broad::columns::scratch;
use crate::count::Dim;
use crate::simd::{Floats, Lanes, MAX_WIDTH};
use crate::spatial::WideBox;

/// A box that has just jumped is unlikely to go on so, and gets a margin of only so many sides.
const MAX_MARGIN: f32 = 4.0;

pub(super) struct FatBoxes<const D: usize> {
    /// Each column has room for whole vectors.
    min: [Vec<f32>; D],
    max: [Vec<f32>; D],
    len: usize,
    /// How far they have flowed since they were made. It is taken off a box before that is compared with
    /// them. Rounding never swaps two values, so boxes that overlap still do then.
    pub(super) offset: [f32; D],
}

/// Some consecutive fat boxes, to be set.
pub(super) struct FatBoxesMut<'a, const D: usize> {
    min: [&'a mut [f32]; D],
    max: [&'a mut [f32]; D],
}

impl<const D: usize> Default for FatBoxes<D> {
    fn default() -> Self {
        Self {
            min: array::from_fn(|_| Vec::new()),
            max: array::from_fn(|_| Vec::new()),
            len: 0,
            offset: [0.0; D],
        }
    }
}

impl<const D: usize> FatBoxes<D> {
    pub(super) fn resize(&mut self, len: usize) {
        self.len = len;
        for column in self.min.iter_mut().chain(&mut self.max) {
            scratch(column, len + MAX_WIDTH);
        }
    }

    pub(super) fn advance(&mut self, flow: [f32; D]) {
        self.offset =
            array::from_fn(|axis| (self.offset[axis] + flow[axis]).clamp(-FARTHEST, FARTHEST));
    }

    pub(super) fn view(&self) -> BoxesRef<'_, D> {
        let [min, max] =
            [&self.min, &self.max].map(|side| array::from_fn(|axis| &side[axis][..self.len]));
        BoxesRef::trusted(min, max)
    }

    pub(super) fn set(&mut self, row: usize, (min, max): Corners<D>) {
        for axis in 0..D {
            self.min[axis][row] = min[axis];
            self.max[axis][row] = max[axis];
        }
    }

    /// Chunks of `size` fat boxes, and then empty ones without end.
    pub(super) fn chunks_mut(&mut self, size: usize) -> impl Iterator<Item = FatBoxesMut<'_, D>> {
        let sides = [&mut self.min, &mut self.max];
        let mut chunks = sides.map(|side| side.each_mut().map(|column| column.chunks_mut(size)));
        std::iter::repeat_with(move || {
            let sides = chunks.each_mut().map(|side| side.each_mut());
            let [min, max] = sides.map(|side| side.map(|column| column.next().unwrap_or_default()));
            FatBoxesMut { min, max }
        })
    }
}

impl<const D: usize> FatBoxesMut<'_, D> {
    /// Sets a vector of fat boxes for so many `frames` at the speed from `last` to `now`. They extend
    /// both ways, since a box may bounce.
    #[inline(always)]
    pub(super) fn widen<L: Lanes>(
        &mut self,
        lanes: L,
        base: usize,
        last: WideBox<L, Dim<D>>,
        now: WideBox<L, Dim<D>>,
        frames: u32,
    ) {
        let (frames, largest) = (lanes.splat(frames as f32), lanes.splat(f32::MAX));
        let Self {
            min: low,
            max: high,
        } = self;
        for axis in 0..D {
            let (min, max) = (now.min.0[axis], now.max.0[axis]);
            let moves = [min - last.min.0[axis], max - last.max.0[axis]];
            let (speed, side) = (moves[0].abs().max(moves[1].abs()), max - min);
            let margin = speed * frames + side * lanes.splat(MIN_MARGIN);
            let margin = margin.min(side * lanes.splat(MAX_MARGIN));
            (min - margin).max(-largest).store(&mut low[axis][base..]);
            (max + margin).min(largest).store(&mut high[axis][base..]);
        }
    }
}
