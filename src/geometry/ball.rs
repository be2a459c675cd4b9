//! Solid circles and spheres.

use super::Coordinates;
use super::aabb::Aabb;

/// A solid circle or sphere. At radius 0 it is a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ball<S: Coordinates> {
    /// The centre.
    pub center: S::Vector,
    /// The radius, at least 0.
    pub radius: f32,
}

impl<S: Coordinates> Ball<S> {
    /// All that is within `radius` of `center`.
    #[inline]
    pub fn new(center: impl Into<S::Vector>, radius: f32) -> Self {
        Self {
            center: center.into(),
            radius,
        }
    }

    /// The box from `center - radius` to `center + radius`, each rounded to nearest.
    #[inline]
    pub fn bounds(self) -> Aabb<S> {
        Aabb::<S> {
            min: self.center,
            max: self.center,
        }
        .expanded(self.radius)
    }
}
