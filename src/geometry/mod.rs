//! Closest points, distances, intersections and times of impact.
//!
//! The four functions take any two [`Figure`]s: points, rays, segments, circles and boxes.
//! Circles and boxes are solid, and touching counts. The arithmetic is `+ - * /` and `sqrt` in
//! double precision, with no tolerances, so results hold at any scale and are the same on every
//! platform. Input that is not finite gives a meaningless result, but never a panic.
//!
//! ```
//! use marbles::geometry::{Aabb, Circle, Ray, Segment, distance, time_of_impact};
//!
//! let ball = Circle::new([0.0, 0.0], 1.0);
//! let wall = Segment::new([5.0, -9.0], [5.0, 9.0]);
//! assert_eq!(distance(ball, wall), 4.0);
//! assert_eq!(time_of_impact(ball, [8.0, 0.0], wall).unwrap().time, 0.5);
//!
//! let impact = Ray::new([0.0, 4.0], [0.0, -8.0]).cast(Aabb::new([-2.0, -2.0], [2.0, 2.0])).unwrap();
//! assert_eq!((impact.point, impact.normal), ([0.0, 2.0].into(), [0.0, 1.0].into()));
//! ```

mod aabb;
mod ball;
mod convex;
mod pose;
mod precise;
mod ray;
pub(crate) mod rotation;
mod rounded;
mod solid;
mod space;
#[cfg(feature = "3d")]
pub(crate) mod three;
mod two;
pub(crate) mod vector;

pub use two::{
    Aabb, Circle, Figure, Impact, Ray, Segment, closest_points, distance, intersects,
    time_of_impact,
};
pub use vector::Vec2;

/// The figures that are alike in any dimension.
pub(crate) mod generic {
    pub use super::aabb::Aabb;
    pub use super::ball::Ball;
    pub use super::convex::Impact;
    pub use super::ray::Ray;
}

pub(crate) use pose::{Pose, Sweep};
pub(crate) use precise::Precise;
pub(crate) use rotation::Rotation;
pub(crate) use rounded::RoundedBox;
pub(crate) use solid::{Primitive, Solid};
pub(crate) use space::{Arrival, Facet, Geometry, Separation, Spin, arrival_at_point};
#[cfg(feature = "3d")]
pub(crate) use vector::Vec3;
pub(crate) use vector::{Coordinates, Euclidean};
