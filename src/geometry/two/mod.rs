//! The figures of the plane.

mod edge;
mod figure;
mod hull;
mod segment;

pub use figure::{Figure, Impact, closest_points, distance, intersects, time_of_impact};
pub use segment::Segment;

use crate::count::Dim;

/// A solid axis-aligned box in the plane.
pub type Aabb = super::aabb::Aabb<Dim<2>>;
/// A solid circle. At radius 0 it is a point.
pub type Circle = super::ball::Ball<Dim<2>>;
/// The points `origin + t * delta` of the plane, for `t` from 0 to 1.
pub type Ray = super::ray::Ray<Dim<2>>;

type Precise = super::Precise<Dim<2>>;
type Arrival = super::Arrival<Dim<2>>;
type Separation = super::Separation<Dim<2>>;
