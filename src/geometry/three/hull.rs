//! The one form behind every figure: a triangle, which may be a segment or a point, thickened by a radius.

use super::edge::{Edge, Precise};
use super::triangle::Triangle;
use crate::count::Dim;
use crate::geometry::convex::{Convex, Nearest};
use crate::geometry::{Arrival, Euclidean, Facet};

/// Public only so that the sealed trait can name it.
#[derive(Clone, Copy)]
pub struct Hull {
    pub(super) core: Triangle,
    /// Only a point has one.
    pub(super) radius: f64,
}

impl Hull {
    fn edge_pairs(&self, other: &Self) -> impl Iterator<Item = (Edge, Edge)> {
        let with_others = |own: Edge| other.core.edges().map(|others| (own, others));
        self.core.edges().into_iter().flat_map(with_others)
    }

    /// How near each corner comes to the other core, and where each edge passes through that.
    fn against(&self, other: &Self) -> impl Iterator<Item = Nearest<Dim<3>>> {
        self.core.edges().into_iter().map(|edge| {
            let distance = other.core.separation(edge.from).distance;
            let crossing =
                (distance > 0.0).then(|| other.core.arrival(edge.from, edge.span(), 0.0));
            match crossing
                .flatten()
                .map(|arrival| edge.from + edge.span() * arrival.time)
            {
                Some(shared) => between((shared, shared)),
                None => Nearest {
                    points: (edge.from, other.core.nearest(edge.from)),
                    distance,
                },
            }
        })
    }
}

fn between(points: (Precise, Precise)) -> Nearest<Dim<3>> {
    let distance = (points.1 - points.0).length();
    Nearest { points, distance }
}

impl Convex<Dim<3>> for Hull {
    fn radius(&self) -> f64 {
        self.radius
    }

    fn corners(&self) -> impl Iterator<Item = Precise> {
        self.core.corners().map(Euclidean::precise)
    }

    fn nearest(&self, other: &Self) -> Nearest<Dim<3>> {
        let corners = (self.against(other)).chain(other.against(self).map(Nearest::swapped));
        let edges = self
            .edge_pairs(other)
            .map(|(own, others)| between(own.closest_points(others)));
        (corners
            .chain(edges)
            .min_by(|a, b| a.distance.total_cmp(&b.distance)))
        .expect("a hull has corners")
    }

    fn arrivals(
        &self,
        delta: Precise,
        other: &Self,
    ) -> impl Iterator<Item = (Arrival<Dim<3>>, Precise)> {
        let reach = self.radius + other.radius;
        let own_corners = self.corners().filter_map(move |corner| {
            let arrival = other.core.arrival(corner, delta, reach)?;
            Some((arrival, other.core.nearest(corner + delta * arrival.time)))
        });
        let other_corners = other.corners().filter_map(move |corner| {
            let Arrival { time, normal } = self.core.arrival(corner, -delta, reach)?;
            Some((
                Arrival {
                    time,
                    normal: -normal,
                },
                corner,
            ))
        });
        let edges =
            (self.edge_pairs(other)).filter_map(move |(own, others)| own.crossing(delta, others));
        own_corners.chain(other_corners).chain(edges)
    }

    fn separating_axes(&self, other: &Self) -> impl Iterator<Item = Precise> {
        let faces = [self, other].map(|hull| hull.core.face_normal());
        let across = |(own, others): (Edge, Edge)| {
            [
                own.span().cross(others.span()),
                own.span().perp(),
                others.span().perp(),
            ]
        };
        faces
            .into_iter()
            .chain(self.edge_pairs(other).flat_map(across))
    }
}
