//! Worlds of spheres. The types are those of the plane with a third axis, and y is still up.
//!
//! Handles, errors, filters and reports have no dimension, and stand at the crate's root.
//!
//! ```
//! use marbles::three::{Body, Shape, World};
//!
//! let mut world = World::default();
//! let corners = [[-5.0, 0.0, -5.0], [5.0, 0.0, -5.0], [0.0, 0.0, 5.0]];
//! world.add_shape(Shape::mesh(corners, [[0, 1, 2]]))?;
//! let ball = world.add(Body::new([0.0, 3.0, 0.0], 0.5))?;
//! while world.step(1.0 / 60.0)?.awake > 0 {}
//! assert!((world.body(ball)?.position.y - 0.5).abs() < 0.01);
//! # Ok::<(), marbles::Error>(())
//! ```

pub use crate::engine::Spheres;
pub use crate::engine::space::three::Outline;
pub use crate::geometry::three::Quat;
pub use crate::geometry::vector::Vec3;

crate::generic::aliases!(crate::generic::D3, "sphere");

/// Closest points, distances, intersections and times of impact in space, as
/// [`marbles::geometry`](crate::geometry) has them in the plane.
///
/// ```
/// use marbles::three::geometry::{Sphere, Triangle, distance, time_of_impact};
///
/// let ball = Sphere::new([0.0, 5.0, 0.0], 1.0);
/// let ground = Triangle::new([-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [0.0, 0.0, 9.0]);
/// assert_eq!(distance(ball, ground), 4.0);
/// assert_eq!(time_of_impact(ball, [0.0, -8.0, 0.0], ground).unwrap().time, 0.5);
/// ```
pub mod geometry {
    pub use crate::geometry::three::{
        Aabb, Figure, Impact, Ray, Segment, Sphere, Triangle, closest_points, distance, intersects,
        time_of_impact,
    };
}
