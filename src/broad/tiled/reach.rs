//! Each box's *reach*: the box, widened by as far as it is expected to move in the next few frames.

use std::array;

use super::forecast::PLAY;
use crate::broad::BoxesRef;
use crate::broad::boxes::Corners;
use crate::broad::columns::scratch;
use crate::broad::kernel::Pack;
use crate::simd::{Floats, Lanes, MAX_WIDTH};

/// A box that has just jumped is unlikely to go on so, and gets a margin of only so many sides.
const MAX_MARGIN: f32 = 4.0;

pub(super) struct Reach<const D: usize> {
    /// Minima, then maxima, with room for whole vectors.
    sides: [[Vec<f32>; D]; 2],
    len: usize,
}

/// The reaches of some consecutive boxes, to be set.
pub(super) struct ReachMut<'a, const D: usize>([[&'a mut [f32]; D]; 2]);

impl<const D: usize> Default for Reach<D> {
    fn default() -> Self {
        Self {
            sides: [(); 2].map(|()| array::from_fn(|_| Vec::new())),
            len: 0,
        }
    }
}

impl<const D: usize> Reach<D> {
    pub(super) fn resize(&mut self, len: usize) {
        self.len = len;
        for column in self.sides.as_flattened_mut() {
            scratch(column, len + MAX_WIDTH);
        }
    }

    pub(super) fn view(&self) -> BoxesRef<'_, D> {
        let cut = |side: usize| array::from_fn(|axis| &self.sides[side][axis][..self.len]);
        BoxesRef::trusted(cut(0), cut(1))
    }

    pub(super) fn set(&mut self, row: usize, (min, max): Corners<D>) {
        for axis in 0..D {
            self.sides[0][axis][row] = min[axis];
            self.sides[1][axis][row] = max[axis];
        }
    }

    /// Chunks of `size` reaches, and then empty ones without end.
    pub(super) fn chunks_mut(&mut self, size: usize) -> impl Iterator<Item = ReachMut<'_, D>> {
        let sides = self.sides.each_mut();
        let mut chunks = sides.map(|side| side.each_mut().map(|column| column.chunks_mut(size)));
        std::iter::repeat_with(move || {
            let sides = chunks.each_mut().map(|side| side.each_mut());
            ReachMut(sides.map(|side| side.map(|column| column.next().unwrap_or_default())))
        })
    }
}

impl<const D: usize> ReachMut<'_, D> {
    /// Sets a vector of reaches for so many `frames` at the pace from `last` to `now`. They extend
    /// both ways, since a box may bounce.
    #[inline(always)]
    pub(super) fn widen<L: Lanes>(
        &mut self,
        lanes: L,
        base: usize,
        last: Pack<L, D>,
        now: Pack<L, D>,
        frames: u32,
    ) {
        let (frames, largest) = (lanes.splat(frames as f32), lanes.splat(f32::MAX));
        let [low, high] = &mut self.0;
        for axis in 0..D {
            let (min, max) = (now.min[axis], now.max[axis]);
            let moves = [min - last.min[axis], max - last.max[axis]];
            let (pace, side) = (moves[0].abs().max(moves[1].abs()), max - min);
            let margin = pace * frames + side * lanes.splat(PLAY);
            let margin = margin.min(side * lanes.splat(MAX_MARGIN));
            (min - margin).max(-largest).store(&mut low[axis][base..]);
            (max + margin).min(largest).store(&mut high[axis][base..]);
        }
    }
}
