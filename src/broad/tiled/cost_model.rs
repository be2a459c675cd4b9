//! Whether a neighbour list would pay, and for how many frames to make it.

use crate::broad::BoxesRef;
use crate::invariant::invariant;
use crate::spatial::sample::sample_rows;

const SAMPLES: usize = 24;
/// The records of more boxes than this outgrow a core's own cache, and a listed pair costs more.
const CACHED_BOXES: usize = 1 << 15;
/// What every box may move, as a share of its side, however still it has been.
pub(super) const MIN_MARGIN: f32 = 0.04;
/// The share of the boxes' moves that must be in one direction for a flow to begin, and to last.
/// The gap between the two keeps a list from being ended by a change of mind.
const COHERENCE: [f32; 2] = [0.8, 0.5];
/// Any finite coordinate, less this much, still rounds to a finite one.
pub(super) const FARTHEST: f32 = 1e30;

/// Watches a few boxes from frame to frame.
pub(super) struct CostModel<const D: usize> {
    len: usize,
    /// Their minima.
    samples: Vec<[f32; D]>,
    /// The median move in the last frame if the boxes move together, and otherwise zero.
    pub(super) flow: [f32; D],
    /// The mean move in the last frame beyond the flow, as a share of a box's side.
    drift: f32,
    /// The frames to let pass before the next attempt, and how many the next failure will cost.
    pause: u32,
    backoff: u32,
}

impl<const D: usize> Default for CostModel<D> {
    fn default() -> Self {
        Self {
            len: 0,
            samples: Vec::new(),
            flow: [0.0; D],
            drift: 0.0,
            pause: 0,
            backoff: 0,
        }
    }
}

impl<const D: usize> CostModel<D> {
    /// Takes a frame, and tells whether it has the length of the last.
    pub(super) fn observe(&mut self, boxes: BoxesRef<'_, D>) -> bool {
        invariant!(!boxes.is_empty());
        self.samples.resize(SAMPLES, [0.0; D]);
        let (mut moves, mut per_side) = ([[0.0; SAMPLES]; D], [[0.0; SAMPLES]; D]);
        for (sample, row) in sample_rows(boxes.len(), SAMPLES).enumerate() {
            let (min, max) = boxes.get(row);
            let last = std::mem::replace(&mut self.samples[sample], min);
            for axis in 0..D {
                moves[axis][sample] = (min[axis] - last[axis]).clamp(-FARTHEST, FARTHEST);
                per_side[axis][sample] = 1.0 / (max[axis] - min[axis] + f32::MIN_POSITIVE);
            }
        }
        // Over the moves less a flow, in sides: the length of their sum, and the sum of their lengths.
        let totals = |flow: [f32; D]| {
            (0..D).fold([0.0; 2], |[net, all], axis| {
                let shares = (moves[axis].iter().zip(per_side[axis]))
                    .map(|(moved, per_side)| ((moved - flow[axis]) * per_side).clamp(-1.0, 1.0));
                let (sum, lengths) = (shares.clone().sum::<f32>(), shares.map(f32::abs));
                [net + sum.abs(), all + lengths.sum::<f32>()]
            })
        };
        let [net, mut sum] = totals([0.0; D]);
        let has_flow = net > sum * COHERENCE[usize::from(self.flow != [0.0; D])];
        self.flow = [0.0; D];
        if has_flow {
            self.flow =
                moves.map(|mut moves| *moves.select_nth_unstable_by(SAMPLES / 2, f32::total_cmp).1);
            [_, sum] = totals(self.flow);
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
