//! The one form behind every figure: a point, a segment or a box, thickened by a radius.

use super::edge::Edge;
use super::{Aabb, Arrival, Precise};
use crate::count::Dim;
use crate::geometry::convex::{Convex, Nearest};
use crate::geometry::{Euclidean, Vec2};

/// Public only so that the sealed trait can name it.
#[derive(Clone, Copy)]
pub struct Hull {
    /// Counter-clockwise from the lower left, for a box.
    corners: [Precise; 4],
    count: usize,
    radius: f64,
}

impl Hull {
    pub(super) fn round(center: Precise, radius: f32) -> Self {
        Self {
            corners: [center; 4],
            count: 1,
            radius: radius.into(),
        }
    }

    pub(super) fn line(from: Precise, to: Precise) -> Self {
        Self {
            corners: [from, to, to, to],
            count: 2,
            radius: 0.0,
        }
    }

    pub(super) fn rectangle(bounds: Aabb) -> Self {
        let Aabb { min, max } = bounds;
        Self {
            corners: [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
                .map(Vec2::precise),
            count: 4,
            radius: 0.0,
        }
    }

    fn edges(&self) -> impl Iterator<Item = Edge> + Clone {
        let count = if self.count == 4 { 4 } else { 1 };
        (0..count).map(|i| Edge {
            from: self.corners[i],
            to: self.corners[(i + 1) % 4],
        })
    }

    fn encloses(&self, point: Precise) -> bool {
        let [min, _, max, _] = self.corners;
        self.count == 4 && (0..2).all(|axis| (min.0[axis]..=max.0[axis]).contains(&point.0[axis]))
    }

    /// Each of this hull's corners with each of the other's edges.
    fn corners_against(&self, other: &Self) -> impl Iterator<Item = (Precise, Edge)> {
        self.corners()
            .flat_map(|corner| other.edges().map(move |edge| (corner, edge)))
    }

    fn shared_point(&self, other: &Self) -> Option<Precise> {
        let enclosed =
            |inner: &Self, outer: &Self| inner.corners().find(|&corner| outer.encloses(corner));
        let crossing = |edge: Edge| other.edges().find_map(|other| edge.intersection(other));
        enclosed(self, other)
            .or_else(|| enclosed(other, self))
            .or_else(|| Some(self.edges().find_map(crossing)?.from))
    }
}

impl Convex<Dim<2>> for Hull {
    fn radius(&self) -> f64 {
        self.radius
    }

    fn corners(&self) -> impl Iterator<Item = Precise> {
        self.corners.into_iter().take(self.count)
    }

    fn nearest(&self, other: &Self) -> Nearest<Dim<2>> {
        if let Some(point) = self.shared_point(other) {
            return Nearest {
                points: (point, point),
                distance: 0.0,
            };
        }
        let from_corner = |(corner, edge): (Precise, Edge)| Nearest {
            points: (corner, edge.closest_point(corner)),
            distance: edge.separation(corner).distance,
        };
        let candidates = self.corners_against(other).map(from_corner).chain(
            other
                .corners_against(self)
                .map(from_corner)
                .map(Nearest::swapped),
        );
        candidates
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
            .expect("a hull has a corner and an edge")
    }

    fn arrivals(&self, delta: Precise, other: &Self) -> impl Iterator<Item = (Arrival, Precise)> {
        let reach = self.radius + other.radius;
        let own_corners = self
            .corners_against(other)
            .filter_map(move |(corner, edge)| {
                let arrival = edge.arrival(corner, delta, reach)?;
                Some((arrival, edge.closest_point(corner + delta * arrival.time)))
            });
        // A lone point has no edge of its own to be met.
        let other_corners = other
            .corners_against(self)
            .filter(|_| self.count > 1)
            .filter_map(move |(corner, edge)| {
                let Arrival { time, normal } = edge.arrival(corner, -delta, reach)?;
                Some((
                    Arrival {
                        time,
                        normal: -normal,
                    },
                    corner,
                ))
            });
        own_corners.chain(other_corners)
    }

    fn separating_axes(&self, other: &Self) -> impl Iterator<Item = Precise> {
        (self.edges().chain(other.edges())).map(|edge| edge.span().perp())
    }
}
