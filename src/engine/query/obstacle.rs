//! The convex pieces that queries and slides meet: a body, or one wall of a shape.

use super::Hit;
use crate::engine::Target;
use crate::engine::level::Form;
use crate::geometry::{Aabb, Arrival, Circle, Edge, Precise, Separation, intersects};

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum Solid {
    Disc(Circle),
    Wall(Form),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::engine) struct Obstacle {
    pub(super) target: Target,
    /// Orders the walls of one shape.
    pub(super) part: u64,
    pub(in crate::engine) solid: Solid,
    /// Whether it is part of the level or a static body.
    pub(in crate::engine) fixed: bool,
}

impl Obstacle {
    /// Breaks ties without regard to the order in which an index finds things.
    pub(in crate::engine) fn rank(&self) -> (Target, u64) {
        (self.target, self.part)
    }

    /// The hit of a circle that has arrived at `center`.
    pub(in crate::engine) fn hit(&self, center: Precise, Arrival { time, normal }: Arrival) -> Hit {
        let point = match self.solid {
            Solid::Disc(disc) => disc.center.precise() + normal * f64::from(disc.radius),
            Solid::Wall(Form::Segment(segment)) => Edge::from(segment).closest_point(center),
            Solid::Wall(Form::Plane { offset, .. }) => {
                normal.perp() * center.dot(normal.perp()) + normal * f64::from(offset)
            }
        };
        Hit {
            target: self.target,
            time: time as f32,
            point: point.rounded(),
            normal: normal.rounded(),
        }
    }
}

impl Solid {
    /// The distance is negative inside.
    #[inline]
    pub(in crate::engine) fn separation(self, point: Precise) -> Separation {
        match self {
            Self::Disc(Circle { center, radius }) => {
                let Separation { distance, normal } =
                    Edge::point(center.precise()).separation(point);
                Separation {
                    distance: distance - f64::from(radius),
                    normal,
                }
            }
            Self::Wall(form) => form.separation(point),
        }
    }

    /// When a circle on its way to `origin + delta` first touches, which is at time 0 if it
    /// touches already.
    #[inline]
    pub(super) fn arrival(self, origin: Precise, delta: Precise, radius: f64) -> Option<Arrival> {
        let (core, reach) = match self {
            Self::Disc(disc) => (
                Edge::point(disc.center.precise()),
                radius + f64::from(disc.radius),
            ),
            Self::Wall(Form::Segment(segment)) => (segment.into(), radius),
            Self::Wall(plane) => {
                let Separation { distance, normal } = plane.separation(origin);
                let (gap, approach) = (distance - radius, -delta.dot(normal));
                return (gap <= approach.max(0.0)).then(|| Arrival {
                    time: if gap > 0.0 { gap / approach } else { 0.0 },
                    normal,
                });
            }
        };
        let Separation { distance, normal } = core.separation(origin);
        if distance > reach {
            return core.arrival(origin, delta, reach);
        }
        // From a start on the core itself, either way is out.
        let turned = distance == 0.0 && normal.dot(delta) > 0.0;
        Some(Arrival {
            time: 0.0,
            normal: if turned { -normal } else { normal },
        })
    }

    pub(super) fn overlaps_circle(self, circle: Circle) -> bool {
        self.separation(circle.center.precise()).distance <= circle.radius.into()
    }

    pub(super) fn overlaps_box(self, region: Aabb) -> bool {
        match self {
            Self::Disc(disc) => {
                self.separation(region.closest_point(disc.center).precise())
                    .distance
                    <= 0.0
            }
            Self::Wall(Form::Segment(segment)) => intersects(segment, region),
            Self::Wall(plane) => plane.bounds().overlaps(region),
        }
    }
}
