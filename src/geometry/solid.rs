//! The convex pieces that a world is made of, and when a moving point reaches one.

use super::{Aabb, Arrival, Circle, Edge, Precise, Segment, Separation, Vec2, intersects};

/// The centre of a body, or a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Primitive {
    Point(Vec2),
    Segment(Segment),
    /// Solid where `normal · p < offset`. The normal lies along an axis.
    Plane {
        normal: Vec2,
        offset: f32,
    },
}

impl Primitive {
    /// A plane's bounds are infinite.
    pub(crate) fn bounds(self) -> Aabb {
        match self {
            Self::Point(point) => Aabb::new(point, point),
            Self::Segment(segment) => segment.bounds(),
            Self::Plane { normal, offset } => {
                let low = |n: f32| if n < 0.0 { -offset } else { f32::NEG_INFINITY };
                let high = |n: f32| if n > 0.0 { offset } else { f32::INFINITY };
                Aabb::new(
                    [low(normal.x), low(normal.y)],
                    [high(normal.x), high(normal.y)],
                )
            }
        }
    }

    /// A point or a segment as an edge.
    #[inline]
    pub(crate) fn edge(self) -> Option<Edge> {
        match self {
            Self::Point(point) => Some(Edge::point(point.precise())),
            Self::Segment(segment) => Some(segment.into()),
            Self::Plane { .. } => None,
        }
    }

    /// The distance is negative behind a plane.
    #[inline]
    pub(crate) fn separation(self, point: Precise) -> Separation {
        match self {
            Self::Point(center) => Edge::point(center.precise()).separation(point),
            Self::Segment(segment) => Edge::from(segment).separation(point),
            Self::Plane { normal, offset } => Separation {
                distance: normal.precise().dot(point) - f64::from(offset),
                normal: normal.precise(),
            },
        }
    }

    /// When `origin + t * delta`, which starts farther away than `reach`, comes within it.
    #[inline]
    pub(crate) fn arrival(self, origin: Precise, delta: Precise, reach: f64) -> Option<Arrival> {
        match self {
            Self::Point(center) => Edge::point(center.precise()).arrival(origin, delta, reach),
            Self::Segment(segment) => Edge::from(segment).arrival(origin, delta, reach),
            Self::Plane { .. } => {
                let Separation { distance, normal } = self.separation(origin);
                let (gap, approach) = (distance - reach, -normal.dot(delta));
                let time = (approach > 0.0 && gap <= approach).then(|| gap / approach)?;
                Some(Arrival { time, normal })
            }
        }
    }

    /// The same from any start: a point that is within reach already touches at time 0.
    #[inline]
    pub(crate) fn first_touch(
        self,
        origin: Precise,
        delta: Precise,
        reach: f64,
    ) -> Option<Arrival> {
        let Separation { distance, normal } = self.separation(origin);
        if distance > reach {
            return self.arrival(origin, delta, reach);
        }
        // From a start on an edge itself, either way is out.
        let turned = distance == 0.0 && normal.dot(delta) > 0.0 && self.edge().is_some();
        let normal = if turned { -normal } else { normal };
        Some(Arrival { time: 0.0, normal })
    }

    /// False if this is a segment, and `region` lies wholly to one side of its line. The box around
    /// a long, slanted segment holds much that is nowhere near it.
    #[inline]
    pub(crate) fn may_cross(self, region: Aabb) -> bool {
        let Self::Segment(segment) = self else {
            return true;
        };
        let (edge, min, max) = (
            Edge::from(segment),
            region.min.precise(),
            region.max.precise(),
        );
        let (span, size) = (edge.span(), max - min);
        let height = span.cross(min - edge.from + (max - edge.from)).abs();
        // A little wide, so that rounding loses no wall.
        height <= 1.000_001 * (span.x.abs() * size.y + span.y.abs() * size.x)
    }

    /// Whether a contact with this normal is with the end of a segment, and not with its face.
    pub(crate) fn is_end(self, normal: Precise) -> bool {
        let Self::Segment(segment) = self else {
            return false;
        };
        let span = Edge::from(segment).span();
        normal.dot(span).abs() >= 1e-6 * span.length()
    }
}

/// All that is within `radius` of a primitive: a body, or with radius 0 a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solid {
    pub(crate) core: Primitive,
    pub(crate) radius: f64,
}

impl Solid {
    /// The distance is negative inside.
    #[inline]
    pub(crate) fn separation(self, point: Precise) -> Separation {
        let mut separation = self.core.separation(point);
        separation.distance -= self.radius;
        separation
    }

    /// Where a circle around `center` touches the surface, whose outward normal there is given.
    pub(crate) fn surface_point(self, center: Precise, normal: Precise) -> Precise {
        match self.core {
            Primitive::Point(point) => point.precise() + normal * self.radius,
            Primitive::Segment(segment) => Edge::from(segment).closest_point(center),
            Primitive::Plane { offset, .. } => {
                normal.perp() * center.dot(normal.perp()) + normal * f64::from(offset)
            }
        }
    }

    pub(crate) fn overlaps_circle(self, circle: Circle) -> bool {
        self.separation(circle.center.precise()).distance <= circle.radius.into()
    }

    pub(crate) fn overlaps_box(self, region: Aabb) -> bool {
        match self.core {
            Primitive::Point(point) => {
                self.overlaps_circle(Circle::new(region.closest_point(point), 0.0))
            }
            Primitive::Segment(segment) => intersects(segment, region),
            plane @ Primitive::Plane { .. } => plane.bounds().overlaps(region),
        }
    }
}
