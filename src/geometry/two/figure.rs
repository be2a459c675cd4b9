//! The figures of the plane that questions can be asked of.

use super::hull::Hull;
use super::{Aabb, Circle, Ray, Segment};
use crate::count::Dim;
use crate::geometry::convex::questions;
use crate::geometry::{Euclidean, Vec2};

/// A point ([`Vec2`] or `[f32; 2]`), [`Ray`], [`Segment`],
/// [`Circle`] or [`Aabb`]. Sealed.
pub trait Figure: Copy + Into<Hull> {}

impl Figure for Vec2 {}
impl Figure for [f32; 2] {}
impl Figure for Segment {}
impl Figure for Aabb {}
impl Figure for Circle {}
impl Figure for Ray {}

impl From<Circle> for Hull {
    fn from(Circle { center, radius }: Circle) -> Self {
        Self::round(center.precise(), radius)
    }
}

impl From<Ray> for Hull {
    fn from(Ray { origin, delta }: Ray) -> Self {
        Self::line(origin.precise(), origin.precise() + delta.precise())
    }
}

impl From<Vec2> for Hull {
    fn from(point: Vec2) -> Self {
        Self::round(point.precise(), 0.0)
    }
}

impl From<[f32; 2]> for Hull {
    fn from(point: [f32; 2]) -> Self {
        Vec2::from(point).into()
    }
}

impl From<Segment> for Hull {
    fn from(Segment { from, to }: Segment) -> Self {
        Self::line(from.precise(), to.precise())
    }
}

impl From<Aabb> for Hull {
    fn from(bounds: Aabb) -> Self {
        Self::rectangle(bounds)
    }
}

questions!(Dim<2>, Vec2);
