//! Solid circles.

use super::hull::Hull;
use super::{Aabb, Figure, Vec2, closest_points};

/// A solid circle. At radius 0 it is a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Circle {
    /// The centre.
    pub center: Vec2,
    /// The radius, at least 0.
    pub radius: f32,
}

impl Circle {
    /// The circle of `radius` around `center`.
    #[inline]
    pub fn new(center: impl Into<Vec2>, radius: f32) -> Self {
        Self {
            center: center.into(),
            radius,
        }
    }

    /// The point of the circle nearest to `point`, which is `point` itself inside.
    pub fn closest_point(self, point: impl Into<Vec2>) -> Vec2 {
        closest_points(self, point.into()).0
    }

    /// The box from `center - radius` to `center + radius`, each rounded to nearest.
    #[inline]
    pub fn bounds(self) -> Aabb {
        Aabb {
            min: self.center,
            max: self.center,
        }
        .expanded(self.radius)
    }
}

impl Figure for Circle {}

impl From<Circle> for Hull {
    fn from(Circle { center, radius }: Circle) -> Self {
        Self::round(center.precise(), radius)
    }
}
