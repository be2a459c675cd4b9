//! Whether a neighbour list would pay, and for how many frames to make it.

use crate::broad::BoxesRef;
use crate::broad::boxes::Corners;
use crate::spatial::sample::sample_rows;

const SAMPLES: usize = 24;
/// The records of more boxes than this outgrow a core's own cache, and a listed pair costs more.
const CACHED_BOXES: usize = 1 << 15;
/// What every box may move, as a share of its side, however still it has been.
pub(super) const MIN_MARGIN: f32 = 0.04;

/// Watches a few boxes from frame to frame.
#[derive(Default)]
pub(super) struct CostModel<const D: usize> {
    len: usize,
    samples: Vec<Corners<D>>,
    /// The mean move in the last frame, as a share of a box's side.
    drift: f32,
    /// The frames to let pass before the next attempt, and how many the next failure will cost.
    pause: u32,
    backoff: u32,
}

impl<const D: usize> CostModel<D> {
    /// Takes a frame, and tells whether it has the length of the last.
    pub(super) fn observe(&mut self, boxes: BoxesRef<'_, D>) -> bool {
        debug_assert!(!boxes.is_empty());
        self.samples.resize(SAMPLES, ([0.0; D], [0.0; D]));
        let mut sum = 0.0;
        for (last, row) in self
            .samples
            .iter_mut()
            .zip(sample_rows(boxes.len(), SAMPLES))
        {
            let ((min, max), (last_min, _)) = (boxes.get(row), *last);
            for axis in 0..D {
                let side = max[axis] - min[axis] + f32::MIN_POSITIVE;
                sum += ((min[axis] - last_min[axis]).abs() / side).min(1.0);
            }
            *last = (min, max);
        }
        let same_length = std::mem::replace(&mut self.len, boxes.len()) == boxes.len();
        self.drift = if same_length {
            sum / (SAMPLES * D) as f32
        } else {
            f32::INFINITY
        };
        self.pause = self.pause.saturating_sub(1);
        same_length
    }

    /// The cheapest lifetime, in frames, for a list that has room for `room` pairs, given the last
    /// frame's `pairs`. None if searching each frame is cheaper.
    pub(super) fn lifetime(&self, pairs: usize, room: usize) -> Option<u32> {
        // Rough times for a box with so many pairs, in the time that testing one listed pair takes.
        let search = |pairs: f32| 14.0 + 3.0 * pairs;
        let per_pair = if self.len > CACHED_BOXES { 1.7 } else { 1.0 };
        let [pairs, room] = [pairs, room].map(|count| count as f32 / self.len as f32);
        let mut best = (None, 0.8 * search(pairs));
        for frames in [3, 4, 6, 8, 12, 16, 24, 32, 64, 128] {
            let growth = 1.0 + 2.0 * (frames as f32 * self.drift + MIN_MARGIN);
            let listed = (0..D).fold(pairs.max(0.01), |listed, _| listed * growth);
            let cost = 2.0 + per_pair * listed + search(listed) / (frames + 1) as f32;
            if self.pause == 0 && 1.1 * listed < room && cost < best.1 {
                best = (Some(frames), cost);
            }
        }
        best.0
    }

    /// Notes how many frames a list served. Each early failure in a row doubles the pause.
    pub(super) fn record(&mut self, frames: u32) {
        self.backoff = if frames < 3 {
            (2 * self.backoff).clamp(4, 128)
        } else {
            self.backoff / 2
        };
        self.pause = if frames < 3 { self.backoff } else { 0 };
    }
}
