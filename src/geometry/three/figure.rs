//! The figures of space that questions can be asked of.

use super::hull::Hull;
use super::{Ray, Sphere, Triangle};
use crate::count::Dim;
use crate::geometry::convex::questions;
use crate::geometry::{Euclidean, Facet, Vec3};

/// A line segment with no thickness. At length 0 it is a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Segment {
    /// One end.
    pub from: Vec3,
    /// The other end.
    pub to: Vec3,
}

impl Segment {
    /// The segment between two points.
    #[inline]
    pub fn new(from: impl Into<Vec3>, to: impl Into<Vec3>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
        }
    }

    /// The point of the segment nearest to `point`. Beyond an end it is exactly that end.
    pub fn closest_point(self, point: impl Into<Vec3>) -> Vec3 {
        Hull::from(self).core.closest_point(point)
    }
}

/// A point ([`Vec3`] or `[f32; 3]`), [`Segment`], [`Triangle`] or [`Sphere`]. Sealed.
pub trait Figure: Copy + Into<Hull> {}

impl Figure for Vec3 {}
impl Figure for [f32; 3] {}
impl Figure for Segment {}
impl Figure for Triangle {}
impl Figure for Sphere {}

impl From<Triangle> for Hull {
    fn from(core: Triangle) -> Self {
        Self { core, radius: 0.0 }
    }
}

impl From<Segment> for Hull {
    fn from(Segment { from, to }: Segment) -> Self {
        Triangle::new(from, to, to).into()
    }
}

impl From<Sphere> for Hull {
    fn from(Sphere { center, radius }: Sphere) -> Self {
        Self {
            core: Triangle::at_point(center),
            radius: radius.into(),
        }
    }
}

impl From<Vec3> for Hull {
    fn from(point: Vec3) -> Self {
        Triangle::at_point(point).into()
    }
}

impl From<[f32; 3]> for Hull {
    fn from(point: [f32; 3]) -> Self {
        Vec3::from(point).into()
    }
}

questions!(Dim<3>, Vec3);
