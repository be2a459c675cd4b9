//! Line segments.

use super::edge::Edge;
use super::hull::Hull;
use super::{Aabb, Arrival, Precise, Separation};
use crate::count::Dim;
use crate::geometry::convex::Convex;
use crate::geometry::{Euclidean, Facet, Geometry, Vec2};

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

impl Geometry for Dim<2> {
    type SpinAxes = Dim<1>;
    type Sides = Dim<4>;
    type Facet = Segment;
}

impl Facet<Dim<2>> for Segment {
    #[inline]
    fn at_point(point: Vec2) -> Self {
        Self::new(point, point)
    }

    #[inline]
    fn corners(self) -> impl Iterator<Item = Vec2> {
        [self.from, self.to].into_iter()
    }

    fn map(self, corner: impl Fn(Vec2) -> Vec2) -> Self {
        Self::new(corner(self.from), corner(self.to))
    }

    #[inline]
    fn face_normal(self) -> Precise {
        Edge::from(self).span().perp()
    }

    #[inline]
    fn nearest(self, point: Precise) -> Precise {
        Edge::from(self).closest_point(point)
    }

    #[inline]
    fn separation(self, point: Precise) -> Separation {
        Edge::from(self).separation(point)
    }

    #[inline]
    fn arrival(self, origin: Precise, delta: Precise, reach: f64) -> Option<Arrival> {
        Edge::from(self).arrival(origin, delta, reach)
    }

    fn nearest_on_path(self, from: Precise, to: Precise) -> Precise {
        let (edge, path) = (Edge::from(self), Edge { from, to });
        let distance = |point: &Precise| edge.separation(*point).distance;
        let points = [
            from,
            to,
            path.closest_point(edge.from),
            path.closest_point(edge.to),
        ];
        let nearest = points
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.unwrap_or(from)
    }

    fn is_crossed(self, from: Precise, to: Precise) -> bool {
        Edge { from, to }.intersection(self.into()).is_some()
    }

    #[inline]
    fn is_border(self, normal: Precise) -> bool {
        let span = Edge::from(self).span();
        normal.dot(span).abs() >= 1e-6 * span.length()
    }

    fn overlaps(self, region: Aabb) -> bool {
        let line = Hull::line(self.from.precise(), self.to.precise());
        line.nearest(&Hull::rectangle(region)).distance <= 0.0
    }
}
