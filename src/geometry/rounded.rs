//! Boxes with rounded corners.

use super::aabb::Aabb;
use super::{Euclidean, Geometry, Precise};

/// The greatest radius, whose square `f32` still holds.
const MAX_RADIUS: f64 = 1e18;

/// All that is within `radius` of a finite box: what a ball can touch while its centre is in that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoundedBox<S: Geometry> {
    pub(crate) core: Aabb<S>,
    pub(crate) radius: f32,
}

impl<S: Geometry> RoundedBox<S> {
    /// `region` with its corners rounded off.
    #[inline]
    pub(crate) fn within(region: Aabb<S>, radius: f32) -> Self {
        let (min, max) = (region.min.precise(), region.max.precise());
        let margin = Precise::splat(radius.into());
        Self {
            core: enclosing(min + margin, max - margin),
            radius,
        }
    }

    #[inline]
    pub(crate) fn ball(center: S::Vector, radius: f32) -> Self {
        Self {
            core: Aabb::new(center, center),
            radius,
        }
    }

    #[inline]
    pub(crate) fn widened(self, margin: f64) -> Self {
        let radius = f64::from(self.radius) + margin;
        if radius > MAX_RADIUS {
            return Self::within(self.core.expanded(2.0 * radius as f32), 0.0);
        }
        Self {
            radius: (radius as f32).next_up(),
            ..self
        }
    }

    #[inline]
    pub(crate) fn bounds(self) -> Aabb<S> {
        self.core.expanded(self.radius)
    }
}

/// A finite box that holds two corners, in spite of their rounding.
#[inline]
pub(super) fn enclosing<S: Geometry>(min: Precise<S>, max: Precise<S>) -> Aabb<S> {
    let finite = |part: f32| part.clamp(f32::MIN, f32::MAX);
    Aabb::new(
        min.rounded().map(|part| finite(part.next_down())),
        max.rounded().map(|part| finite(part.next_up())),
    )
}

/// A box's centre, and its half-widths.
#[inline]
pub(super) fn center_and_half<S: Geometry>(Aabb { min, max }: Aabb<S>) -> [Precise<S>; 2] {
    let (min, max) = (min.precise(), max.precise());
    [(min + max) * 0.5, (max - min) * 0.5]
}
