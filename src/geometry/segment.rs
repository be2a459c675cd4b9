//! Line segments.

use super::{Aabb, Edge, Vec2};

/// A two-sided line segment with no thickness. At length 0 it is a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Segment {
    /// One end.
    pub from: Vec2,
    /// The other end.
    pub to: Vec2,
}

impl Segment {
    /// The segment between two points.
    #[inline]
    pub fn new(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
        }
    }

    /// The smallest box that holds the segment.
    #[inline]
    pub fn bounds(self) -> Aabb {
        Aabb::new(self.from, self.to)
    }

    /// The point of the segment nearest to `point`. Beyond an end it is exactly that end.
    #[inline]
    pub fn closest_point(self, point: impl Into<Vec2>) -> Vec2 {
        Edge::from(self)
            .closest_point(point.into().precise())
            .rounded()
    }

    /// What the two segments share: a point, as a segment of length 0, or a stretch of both when
    /// they lie on one line. The stretch runs the way `self` does.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Edge::from(self).intersection(other.into())?;
        Some(Self::new(shared.from.rounded(), shared.to.rounded()))
    }
}

impl From<Segment> for Edge {
    #[inline]
    fn from(segment: Segment) -> Self {
        Self {
            from: segment.from.precise(),
            to: segment.to.precise(),
        }
    }
}
