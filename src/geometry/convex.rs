//! The questions that can be asked of any two figures, in either dimension.

use super::{Arrival, Coordinates, Geometry, Precise};

/// The first touch of a moving figure on a still one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact<S: Coordinates> {
    /// The share of the motion that comes before the touch, from 0 to 1.
    pub time: f32,
    /// Where they touch. For figures that start overlapping, a point of both.
    pub point: S::Vector,
    /// The still figure's unit normal there. For figures that start overlapping, the direction
    /// of the shortest way out.
    pub normal: S::Vector,
}

/// The nearest points of two cores.
pub(super) struct Nearest<S: Geometry> {
    pub(super) points: (Precise<S>, Precise<S>),
    pub(super) distance: f64,
}

impl<S: Geometry> Nearest<S> {
    pub(super) fn swapped(self) -> Self {
        Self {
            points: (self.points.1, self.points.0),
            ..self
        }
    }

    /// Moves the points out to the surfaces, or until they meet.
    fn on_surfaces(&self, radius_a: f64, radius_b: f64) -> (Precise<S>, Precise<S>) {
        let (a, b) = self.points;
        let toward_b = (b - a).direction().unwrap_or(Precise::zero());
        if self.distance > radius_a + radius_b {
            return (a + toward_b * radius_a, b - toward_b * radius_b);
        }
        let shared = if self.distance <= radius_a {
            b
        } else {
            a + toward_b * radius_a
        };
        (shared, shared)
    }
}

/// A convex core of a few corners, thickened by a radius.
pub(super) trait Convex<S: Geometry> {
    fn radius(&self) -> f64;
    fn corners(&self) -> impl Iterator<Item = Precise<S>>;
    fn nearest(&self, other: &Self) -> Nearest<S>;
    /// Each touch that may be the first, as this moves by `delta` toward one that it starts clear
    /// of, with its point on the other's core.
    fn arrivals(
        &self,
        delta: Precise<S>,
        other: &Self,
    ) -> impl Iterator<Item = (Arrival<S>, Precise<S>)>;
    /// The lines along which the two cores can be parted, at any length.
    fn separating_axes(&self, other: &Self) -> impl Iterator<Item = Precise<S>>;

    fn gap(&self, other: &Self) -> f64 {
        self.nearest(other).distance - (self.radius() + other.radius())
    }

    fn closest_points(&self, other: &Self) -> (S::Vector, S::Vector) {
        let (own, others) = (self.nearest(other)).on_surfaces(self.radius(), other.radius());
        (own.rounded(), others.rounded())
    }

    fn impact(&self, delta: Precise<S>, still: &Self) -> Option<Impact<S>> {
        let nearest = self.nearest(still);
        let (time, point, normal) = if nearest.distance <= self.radius() + still.radius() {
            let away = (nearest.points.0 - nearest.points.1).direction();
            let (shared, _) = nearest.on_surfaces(self.radius(), still.radius());
            (
                0.0,
                shared,
                away.unwrap_or_else(|| self.way_out(delta, still)),
            )
        } else {
            // Of two touches at one time, as on a box's corner, the one met more squarely wins.
            let order = |(a, _): &(Arrival<S>, _), (b, _): &(Arrival<S>, _)| {
                (a.time.total_cmp(&b.time))
                    .then(a.normal.dot(delta).total_cmp(&b.normal.dot(delta)))
            };
            let (Arrival { time, normal }, point) = self.arrivals(delta, still).min_by(order)?;
            (time, point + normal * still.radius(), normal)
        };
        Some(Impact {
            time: time as f32,
            point: point.rounded(),
            normal: normal.rounded(),
        })
    }

    /// The direction of the shortest move that frees this core from the other.
    /// Of equally short ones, the one most against `delta`.
    fn way_out(&self, delta: Precise<S>, other: &Self) -> Precise<S> {
        let depth = |normal: Precise<S>| {
            let overlaps = (self.corners()).flat_map(|own| {
                other
                    .corners()
                    .map(move |theirs| (theirs - own).dot(normal))
            });
            overlaps.fold(0.0, f64::max)
        };
        let ranked = (self.separating_axes(other).filter_map(Precise::direction))
            .flat_map(|normal| [normal, -normal])
            .map(|normal| ((depth(normal), normal.dot(delta)), normal));
        let best = ranked.reduce(|best, next| if next.0 < best.0 { next } else { best });
        best.map(|(_, normal)| normal)
            .or_else(|| (-delta).direction())
            .unwrap_or_else(Precise::right)
    }
}

/// Declares the public functions of a dimension, over its `Figure`, `Hull` and `Ray`.
macro_rules! questions {
    ($space:ty, $vector:ty) => {
        use $crate::geometry::convex::Convex;

        /// The first touch of a moving figure on a still one.
        pub type Impact = $crate::geometry::convex::Impact<$space>;

        /// A point of `a` and a point of `b` that are as near as any. Where the figures overlap, both
        /// are one point that they share.
        pub fn closest_points(a: impl Figure, b: impl Figure) -> ($vector, $vector) {
            Hull::closest_points(&a.into(), &b.into())
        }

        /// The width of the gap between two figures, or 0 if they overlap.
        pub fn distance(a: impl Figure, b: impl Figure) -> f32 {
            Hull::gap(&a.into(), &b.into()).max(0.0) as f32
        }

        /// Whether two figures overlap or touch.
        pub fn intersects(a: impl Figure, b: impl Figure) -> bool {
            Hull::gap(&a.into(), &b.into()) <= 0.0
        }

        /// When `moving`, carried along by `motion`, first touches `still`. Figures that touch at the
        /// start do so at time 0, whichever way they move.
        ///
        /// If both move, pass the difference of their motions, and add `time` times the second's motion
        /// to the point.
        pub fn time_of_impact(
            moving: impl Figure,
            motion: impl Into<$vector>,
            still: impl Figure,
        ) -> Option<Impact> {
            Hull::impact(&moving.into(), motion.into().precise(), &still.into())
        }

        impl $crate::geometry::generic::Ball<$space> {
            /// Its point that is nearest to `point`, which is `point` itself inside.
            pub fn closest_point(self, point: impl Into<$vector>) -> $vector {
                closest_points(self, point.into()).0
            }
        }

        impl Ray {
            /// Where the ray first touches `figure`. A ray that starts inside hits at time 0.
            pub fn cast(self, figure: impl Figure) -> Option<Impact> {
                time_of_impact(self.origin, self.delta, figure)
            }
        }
    };
}
pub(super) use questions;
