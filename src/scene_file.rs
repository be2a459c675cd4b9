//! Opening a scene file: a world described in TOML. [`BodyFormat`] writes its bodies for other programs.
//!
//! ```
//! use marbles::scene_file::{self, AnyWorld};
//!
//! let scene = scene_file::read("examples/playground.toml")?;
//! let AnyWorld::Two(mut world) = scene.world else { return Err("it has spheres".into()) };
//! world.step(scene.dt)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::Path;

pub use crate::engine::AnyWorld;
pub use crate::formats::{BodyFormat, Error, LoadedWorld};
use crate::formats::{ReadOptions, read_mesh_shape, read_scene};
use crate::three::{Shape, Vec3};

/// Reads a scene file, and the body files and meshes that it names.
///
/// # Errors
/// The first fault, with its file and line.
pub fn read(path: impl AsRef<Path>) -> Result<LoadedWorld, Error> {
    read_scene(path.as_ref(), &ReadOptions::default()).map(|scene| scene.loaded)
}

/// Reads an STL or OBJ file as a shape. Its coordinates are multiplied by `scale`, as by 0.001 from millimetres to metres.
///
/// # Errors
/// The first fault, with its file and line.
pub fn read_mesh(path: impl AsRef<Path>, scale: f32) -> Result<Shape, Error> {
    read_mesh_shape(path.as_ref(), scale, Vec3::ZERO)
}
