//! The convex pieces that a world is made of, and when a moving point reaches one.

use super::aabb::Aabb;
use super::ball::Ball;
use super::rounded::{RoundedBox, center_and_half};
use super::space::separation_from_point;
use super::{Arrival, Euclidean, Facet, Geometry, Precise, Separation, arrival_at_point};
use crate::count::Components;

/// The centre of a body, or a wall.
#[derive(Clone, Copy, Debug)]
pub enum Primitive<S: Geometry> {
    Point(S::Vector),
    Facet(S::Facet),
    /// Solid where `normal · p < offset`.
    Plane {
        normal: S::Vector,
        offset: f32,
    },
}

impl<S: Geometry> Primitive<S> {
    /// A plane's bounds are endless, but for one side if its normal lies along an axis.
    pub(crate) fn bounds(self) -> Aabb<S> {
        let around = |point: S::Vector| Aabb::new(point, point);
        match self {
            Self::Point(point) => around(point),
            Self::Facet(facet) => {
                (facet.corners().map(around).reduce(Aabb::union)).unwrap_or_default()
            }
            Self::Plane { normal, offset } => {
                let is_upright = normal.components().filter(|&part| part != 0.0).count() == 1;
                // A box that is endless on every side would meet even an empty one.
                let end = |part: f32| match (is_upright, part > 0.0) {
                    (true, true) => offset,
                    (true, false) => f32::INFINITY,
                    (false, _) => f32::MAX,
                };
                Aabb::new(normal.map(|part| -end(-part)), normal.map(end))
            }
        }
    }

    /// The distance is negative behind a plane.
    #[inline]
    pub(crate) fn separation(self, point: Precise<S>) -> Separation<S> {
        match self {
            Self::Point(center) => separation_from_point(point - center.precise()),
            Self::Facet(facet) => facet.separation(point),
            Self::Plane { normal, offset } => Separation {
                distance: normal.precise().dot(point) - f64::from(offset),
                normal: normal.precise(),
            },
        }
    }

    /// When `origin + t * delta`, which starts farther away than `reach`, comes within it.
    #[inline]
    pub(crate) fn arrival(
        self,
        origin: Precise<S>,
        delta: Precise<S>,
        reach: f64,
    ) -> Option<Arrival<S>> {
        match self {
            Self::Point(center) => arrival_at_point(origin - center.precise(), delta, reach)
                .filter(|arrival| arrival.time <= 1.0),
            Self::Facet(facet) => facet.arrival(origin, delta, reach),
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
        origin: Precise<S>,
        delta: Precise<S>,
        reach: f64,
    ) -> Option<Arrival<S>> {
        let Separation { distance, normal } = self.separation(origin);
        if distance > reach {
            return self.arrival(origin, delta, reach);
        }
        // From a start on a facet itself, either way is out.
        let is_plane = matches!(self, Self::Plane { .. });
        let turned = distance == 0.0 && normal.dot(delta) > 0.0 && !is_plane;
        let normal = if turned { -normal } else { normal };
        Some(Arrival { time: 0.0, normal })
    }

    /// Where a path first comes within `reach`, or else comes closest. A plane is alike everywhere.
    pub(crate) fn nearest_pass(
        self,
        origin: Precise<S>,
        delta: Precise<S>,
        reach: f64,
    ) -> Precise<S> {
        let facet = match self {
            Self::Point(center) => S::Facet::at_point(center),
            Self::Facet(facet) => facet,
            Self::Plane { .. } => return origin,
        };
        match self.arrival(origin, delta, reach) {
            Some(touch) => origin + delta * touch.time,
            None => facet.nearest_on_path(origin, origin + delta),
        }
    }

    /// False only if it lies clear of `region`. The box around a large, slanted facet holds much that is
    /// nowhere near it.
    #[inline]
    pub(crate) fn may_touch(self, region: RoundedBox<S>) -> bool {
        let Self::Facet(facet) = self else {
            return self.may_cross(region.bounds());
        };
        // The box of a small one has said as much.
        let Aabb { min, max } = self.bounds();
        if (max - min).reduce(f32::max) <= region.radius {
            return true;
        }
        let [center, half] = center_and_half(region.core);
        let offset = center - facet.corners().next().unwrap_or_default().precise();
        // A little wide, so that rounding loses no wall.
        let radius = 1.000_001 * f64::from(region.radius) + 1e-6 * (offset.abs() + half).sum_norm();
        let normal = facet.face_normal();
        let height = normal.dot(offset).abs() - normal.abs().dot(half);
        (height <= 0.0 || height * height <= radius * radius * normal.dot(normal))
            && facet.separation(center).distance <= radius + half.length()
    }

    /// False only if it is a plane, and `region` lies in front of it.
    #[inline]
    pub(crate) fn may_cross(self, region: Aabb<S>) -> bool {
        let Self::Plane { normal, offset } = self else {
            return true;
        };
        let lowest = |axis: usize| match normal.at(axis) < 0.0 {
            true => region.max.at(axis).into(),
            false => region.min.at(axis).into(),
        };
        let height = normal.precise().dot(Precise::from_fn(lowest));
        // An endless region gives a NaN.
        height <= offset.into() || height.is_nan()
    }

    /// The unit normal of a plane, or of a facet's front: the left of a segment, and the side from which a
    /// triangle's corners run anticlockwise.
    pub(crate) fn front(self) -> Option<Precise<S>> {
        match self {
            Self::Point(_) => None,
            Self::Facet(facet) => facet.face_normal().direction(),
            Self::Plane { normal, .. } => Some(normal.precise()),
        }
    }

    /// Whether `point` lies at least `height` in front of it, or of the plane that a facet lies in.
    pub(crate) fn is_faced(self, point: Precise<S>, height: f64) -> bool {
        let Self::Facet(facet) = self else {
            return self.separation(point).distance >= height;
        };
        let corner = facet.corners().next().unwrap_or_default().precise();
        self.front()
            .is_some_and(|front| front.dot(point - corner) >= height)
    }

    /// Whether a contact with this normal is with the border of a facet, and not with its face.
    pub(crate) fn is_border(self, normal: Precise<S>) -> bool {
        matches!(self, Self::Facet(facet) if facet.is_border(normal))
    }
}

/// All that is within `radius` of a primitive: a body or a wall.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solid<S: Geometry> {
    pub(crate) core: Primitive<S>,
    pub(crate) radius: f64,
}

impl<S: Geometry> Solid<S> {
    /// The distance is negative inside.
    #[inline]
    pub(crate) fn separation(self, point: Precise<S>) -> Separation<S> {
        let mut separation = self.core.separation(point);
        separation.distance -= self.radius;
        separation
    }

    /// Where a ball around `center` touches the surface, whose outward normal there is given.
    pub(crate) fn surface_point(self, center: Precise<S>, normal: Precise<S>) -> Precise<S> {
        match self.core {
            Primitive::Point(point) => point.precise() + normal * self.radius,
            Primitive::Facet(facet) => facet.nearest(center) + normal * self.radius,
            Primitive::Plane { offset, .. } => normal.combine(offset.into(), normal.cross(center)),
        }
    }

    pub(crate) fn overlaps_ball(self, ball: Ball<S>) -> bool {
        self.separation(ball.center.precise()).distance <= ball.radius.into()
    }

    pub(crate) fn overlaps_box(self, region: Aabb<S>) -> bool {
        let is_near =
            |point: S::Vector| self.overlaps_ball(Ball::new(region.closest_point(point), 0.0));
        match self.core {
            Primitive::Point(point) => is_near(point),
            // Where the two are nearest, one has a corner or the box has an edge.
            Primitive::Facet(facet) => {
                let is_within = |[from, to]: [Precise<S>; 2]| {
                    facet.separation(facet.nearest_on_path(from, to)).distance <= self.radius
                };
                facet.overlaps(region)
                    || self.radius > 0.0
                        && (facet.corners().any(is_near) || edges(region).any(is_within))
            }
            plane @ Primitive::Plane { .. } => plane.may_cross(region),
        }
    }
}

fn edges<S: Geometry>(Aabb { min, max }: Aabb<S>) -> impl Iterator<Item = [Precise<S>; 2]> {
    let corner =
        move |bits: usize| Precise::from_fn(|axis| [min, max][bits >> axis & 1].at(axis).into());
    let from = move |bits: usize| {
        let axes = (0..S::LEN).filter(move |axis| bits >> axis & 1 == 0);
        axes.map(move |axis| [bits, bits | 1 << axis].map(corner))
    };
    (0..1 << S::LEN).flat_map(from)
}
