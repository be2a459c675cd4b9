//! Where to cut a set of boxes, judged from a sample of them.

use std::array;

use crate::broad::{BoxesRef, Tile};
use crate::spatial::sample::sample_rows;
use crate::spatial::sort::{entry, from_ordered_bits};

pub(super) const MAX_PARTS: usize = 256;
/// Below this many boxes, a part's fixed costs outweigh the tests that it saves.
const MIN_PART: usize = 128;
const SAMPLES_PER_PART: usize = 8;

/// Ascending places on one axis. Part `k` runs from cut `k - 1` up to, but not including, cut `k`.
pub(super) struct Cuts {
    pub(super) axis: usize,
    /// Infinite after the last.
    pub(super) places: [f32; MAX_PARTS],
    pub(super) parts: usize,
}

impl Cuts {
    pub(super) fn none(axis: usize) -> Self {
        Self {
            axis,
            places: [f32::INFINITY; MAX_PARTS],
            parts: 1,
        }
    }

    fn push(&mut self, place: f32) {
        self.places[self.parts - 1] = place;
        self.parts += 1;
    }

    /// Visits the parts after `owner` that a box reaches, given that it reaches the first of them.
    #[inline(always)]
    pub(super) fn for_each_ghost_part(&self, owner: u32, max: f32, mut visit: impl FnMut(usize)) {
        let mut part = owner as usize;
        loop {
            part = (part + 1) % MAX_PARTS;
            visit(part);
            if self.places[part] > max {
                return;
            }
        }
    }

    /// Narrows `region` to one of its parts.
    pub(super) fn narrow<const D: usize>(&self, mut region: Tile<D>, part: usize) -> Tile<D> {
        if part > 0 {
            region.min[self.axis] = region.min[self.axis].max(self.places[part - 1]);
        }
        region.max[self.axis] = region.max[self.axis].min(self.places[part]);
        region
    }
}

/// Chooses cuts.
pub(super) struct Planner {
    /// The bits of each sampled minimum, in order, above those of its maximum.
    sample: Vec<u64>,
}

impl Default for Planner {
    fn default() -> Self {
        Self {
            sample: vec![0; MAX_PARTS * SAMPLES_PER_PART],
        }
    }
}

impl Planner {
    /// Cuts that make the search cheaper, if there are any. `len` boxes are to be cut, and `boxes`
    /// are typical of them.
    #[inline(never)]
    pub(super) fn plan<const D: usize>(
        &mut self,
        boxes: BoxesRef<'_, D>,
        len: usize,
    ) -> Option<Cuts> {
        if len < 2 * MIN_PART || boxes.is_empty() {
            return None;
        }
        // A square of boxes that nearly touch wants about this many strips.
        let most_parts = (len.isqrt() / 4).min(len / MIN_PART).clamp(2, MAX_PARTS);
        let crowding = crowding(boxes);
        let mut axes: [usize; D] = array::from_fn(|axis| axis);
        axes.sort_unstable_by(|&a, &b| crowding[a].total_cmp(&crowding[b]));
        axes.into_iter().find_map(|axis| {
            let count = most_parts * SAMPLES_PER_PART;
            let sample = &mut self.sample[..count];
            for (to, row) in sample.iter_mut().zip(sample_rows(boxes.len(), count)) {
                *to = entry(boxes.min[axis][row], boxes.max[axis][row].to_bits());
            }
            sample.sort_unstable();
            // Long boxes are copied into each part that they cross, and may need fewer parts.
            let steps = (0..most_parts.ilog2()).map(|doublings| SAMPLES_PER_PART << doublings);
            let thickness = thickness::<D>(sample);
            steps
                .map(|step| place_cuts(sample, axis, step, thickness))
                .find(|cuts| pays(cuts, sample))
        })
    }
}

fn interval(entry: u64) -> (f32, f32) {
    (
        from_ordered_bits((entry >> 32) as u32),
        f32::from_bits(entry as u32),
    )
}

/// For each axis, a measure of how often intervals overlap on it that no outlier can sway.
fn crowding<const D: usize>(boxes: BoxesRef<'_, D>) -> [f32; D] {
    let mut sums = [0.0; D];
    let mut last = boxes.get(0).0;
    for row in sample_rows(boxes.len(), 24) {
        let (min, max) = boxes.get(row);
        for axis in 0..D {
            let ratio = (max[axis] - min[axis]) / (min[axis] - last[axis]).abs();
            // `min` also turns the NaN of coincident points into 1.
            sums[axis] += ratio.min(1.0).sqrt();
        }
        last = min;
    }
    sums
}

/// The least thickness of a part, in sides of a box. Thinner parts have fewer candidates and more
/// ghosts, which pays only where pencils can follow: in 3D, among boxes of similar sizes.
fn thickness<const D: usize>(sample: &[u64]) -> f32 {
    if D == 2 {
        return 7.0;
    }
    let sides = sample.iter().map(|&entry| {
        let (min, max) = interval(entry);
        max - min
    });
    let mean = sides.clone().sum::<f32>() / sample.len() as f32;
    let large = sides.filter(|&side| side > 2.0 * mean).count();
    if 32 * large > sample.len() { 9.0 } else { 3.0 }
}

/// Ends a part once it has `step` samples and is thick enough that few of them stick out.
fn place_cuts(sample: &[u64], axis: usize, step: usize, thickness: f32) -> Cuts {
    let mut cuts = Cuts::none(axis);
    let (mut first, mut start) = (0, interval(sample[0]).0);
    for index in step..=sample.len() - step / 2 {
        let place = interval(sample[index]).0;
        let latest = sample[index - SAMPLES_PER_PART..index]
            .iter()
            .map(|&entry| interval(entry));
        let small = latest.filter(|(min, max)| thickness * (max - min) < place - start);
        if index - first >= step && 2 * small.count() > SAMPLES_PER_PART {
            cuts.push(place);
            (first, start) = (index, place);
        }
    }
    cuts
}

/// Whether the copies of the boxes that cross cuts are few enough.
fn pays(cuts: &Cuts, sample: &[u64]) -> bool {
    let (mut part, mut copies) = (0, 0);
    for &entry in sample {
        let (min, max) = interval(entry);
        part += usize::from(cuts.places[part] <= min);
        copies += cuts.places[part..]
            .iter()
            .take_while(|&&place| place <= max)
            .count();
    }
    cuts.parts > 1 && 2 * copies <= sample.len()
}
