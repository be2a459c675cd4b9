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

/// Closest points, distances, intersections and times of impact in space.
pub mod geometry {
    pub use crate::geometry::three::{Aabb, Ray, Sphere, Triangle};
}
