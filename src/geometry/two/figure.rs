//! The questions that can be asked of any two figures.

use super::hull::{Hull, Nearest};
use super::{Aabb, Circle, Precise, Ray, Segment};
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

impl Circle {
    /// The point of the circle nearest to `point`, which is `point` itself inside.
    pub fn closest_point(self, point: impl Into<Vec2>) -> Vec2 {
        closest_points(self, point.into()).0
    }
}

impl Ray {
    /// Where the ray first touches `figure`. A ray that starts inside hits at time 0.
    pub fn cast(self, figure: impl Figure) -> Option<Impact> {
        time_of_impact(self.origin, self.delta, figure)
    }
}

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

/// The first touch of a moving figure on a still one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The share of the motion that comes before the touch, from 0 to 1.
    pub time: f32,
    /// Where they touch. For figures that start overlapping, a point of both.
    pub point: Vec2,
    /// The still figure's unit normal there. For figures that start overlapping, the direction
    /// of the shortest way out.
    pub normal: Vec2,
}

/// A point of `a` and a point of `b` that are as near as any. Where the figures overlap, both
/// are one point that they share.
pub fn closest_points(a: impl Figure, b: impl Figure) -> (Vec2, Vec2) {
    let (a, b): (Hull, Hull) = (a.into(), b.into());
    let (on_a, on_b) = surface_points(&a.nearest(&b), a.radius, b.radius);
    (on_a.rounded(), on_b.rounded())
}

/// The width of the gap between two figures, or 0 if they overlap.
pub fn distance(a: impl Figure, b: impl Figure) -> f32 {
    gap(&a.into(), &b.into()).max(0.0) as f32
}

/// Whether two figures overlap or touch.
pub fn intersects(a: impl Figure, b: impl Figure) -> bool {
    gap(&a.into(), &b.into()) <= 0.0
}

/// When `moving`, carried along by `motion`, first touches `still`. Figures that touch at the
/// start do so at time 0, whichever way they move.
///
/// If both move, pass the difference of their motions, and add `time` times the second's motion
/// to the point.
pub fn time_of_impact(
    moving: impl Figure,
    motion: impl Into<Vec2>,
    still: impl Figure,
) -> Option<Impact> {
    let (moving, delta, still): (Hull, _, Hull) =
        (moving.into(), motion.into().precise(), still.into());
    let nearest = moving.nearest(&still);
    let (time, point, normal) = if nearest.distance <= moving.radius + still.radius {
        let away = (nearest.points.0 - nearest.points.1).direction();
        let (shared, _) = surface_points(&nearest, moving.radius, still.radius);
        (
            0.0,
            shared,
            away.unwrap_or_else(|| moving.way_out(delta, &still)),
        )
    } else {
        let (arrival, point) = moving.arrival(delta, &still)?;
        (arrival.time, point, arrival.normal)
    };
    Some(Impact {
        time: time as f32,
        point: point.rounded(),
        normal: normal.rounded(),
    })
}

fn gap(a: &Hull, b: &Hull) -> f64 {
    a.nearest(b).distance - (a.radius + b.radius)
}

/// Moves the nearest points of two cores out to the surfaces, or until they meet.
fn surface_points(nearest: &Nearest, radius_a: f64, radius_b: f64) -> (Precise, Precise) {
    let (a, b) = nearest.points;
    let toward_b = (b - a).direction().unwrap_or(Precise::zero());
    if nearest.distance > radius_a + radius_b {
        return (a + toward_b * radius_a, b - toward_b * radius_b);
    }
    let shared = if nearest.distance <= radius_a {
        b
    } else {
        a + toward_b * radius_a
    };
    (shared, shared)
}
