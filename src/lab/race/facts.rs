//! Gathers the facts about an input that decide a race.

use crate::broad::Boxes;
use crate::generic::{Body, Dimension};
use crate::geometry::Euclidean;
use crate::lab::results::Facts;

/// Motion is judged from about this many bodies of each frame.
const SAMPLE: usize = 2_000;

#[derive(Default)]
pub(super) struct Survey {
    /// The least and the greatest. Radii of zero are left out.
    bodies: Option<[usize; 2]>,
    radii: Option<[f64; 2]>,
    frames: usize,
    /// Sums over the frames.
    total_bodies: usize,
    total_pairs: usize,
    total_motion: f64,
    total_radius: f64,
}

impl Survey {
    /// A row is taken to be the same body as in the frame before, as the strategies take it.
    pub(super) fn add_frame<const D: usize>(
        &mut self,
        before: &Boxes<D>,
        frame: &Boxes<D>,
        pairs: usize,
    ) {
        let radius = |(min, max): ([f32; D], [f32; D])| {
            let widths = (0..D).map(|axis| f64::from(max[axis]) - f64::from(min[axis]));
            widths.fold(0.0, f64::max) / 2.0
        };
        self.add_counts(frame.view().iter().map(radius), pairs);
        let common = before.len().min(frame.len());
        for row in (0..common).step_by((common / SAMPLE) | 1) {
            let (old, new) = (before.get(row), frame.get(row));
            let moved = |axis: usize| f64::from(new.0[axis]) - f64::from(old.0[axis]);
            self.total_motion += (0..D).map(|axis| moved(axis).powi(2)).sum::<f64>().sqrt();
            self.total_radius += radius(new);
        }
    }

    pub(super) fn add_step<S: Dimension>(&mut self, bodies: &[Body<S>], dt: f32, pairs: usize) {
        self.add_counts(bodies.iter().map(|body| body.radius.into()), pairs);
        for body in bodies {
            self.total_motion += f64::from(body.velocity.length()) * f64::from(dt);
            self.total_radius += f64::from(body.radius);
        }
    }

    fn add_counts(&mut self, radii: impl ExactSizeIterator<Item = f64>, pairs: usize) {
        let count = radii.len();
        let [fewest, most] = self.bodies.unwrap_or([count; 2]);
        self.bodies = Some([fewest.min(count), most.max(count)]);
        self.frames += 1;
        self.total_bodies += count;
        self.total_pairs += pairs;
        for radius in radii.filter(|&radius| radius > 0.0) {
            let [least, greatest] = self.radii.unwrap_or([radius; 2]);
            self.radii = Some([least.min(radius), greatest.max(radius)]);
        }
    }

    /// The bodies and the pairs of a mean frame.
    pub(super) fn means(&self) -> [f64; 2] {
        [self.total_bodies, self.total_pairs].map(|total| total as f64 / self.frames as f64)
    }

    pub(super) fn facts(&self) -> Option<Facts> {
        let motion = self.total_motion / self.total_radius;
        Some(Facts {
            bodies: self.bodies?,
            radii_a_frame: motion.is_finite().then_some(motion),
            pairs_a_body: self.total_pairs as f64 / self.total_bodies.max(1) as f64,
            spread: self.radii.map(|[least, greatest]| greatest / least),
        })
    }
}
