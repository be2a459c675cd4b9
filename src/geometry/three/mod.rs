//! The figures of space.

mod edge;
mod figure;
mod hull;
mod quat;
mod triangle;

pub use figure::{Figure, Impact, Segment, closest_points, distance, intersects, time_of_impact};
pub use quat::Quat;
pub use triangle::Triangle;

use crate::count::Dim;

/// A solid axis-aligned box in space.
pub type Aabb = super::aabb::Aabb<Dim<3>>;
/// A solid sphere. At radius 0 it is a point.
pub type Sphere = super::ball::Ball<Dim<3>>;
/// The points `origin + t * delta` of space, for `t` from 0 to 1.
pub type Ray = super::ray::Ray<Dim<3>>;
