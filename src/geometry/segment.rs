//! Line segments.

use super::{Aabb, Vec2};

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
        let (from, to) = (self.from.precise(), self.to.precise());
        let edge = to - from;
        let along = (point.into().precise() - from).dot(edge);
        if along <= 0.0 {
            self.from
        } else if along >= edge.dot(edge) {
            self.to
        } else {
            (from + edge * (along / edge.dot(edge))).rounded()
        }
    }
}
