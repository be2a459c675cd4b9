//! A data-oriented SIMD engine for worlds of circles and spheres, and the lab that measures it.
//!
//! ```
//! use marbles::{Body, Shape, World};
//!
//! let mut world = World::default();
//! world.add_shape(Shape::container([0.0, 0.0], [20.0, 10.0]))?;
//! let ball = world.add(Body::new([10.0, 8.0], 0.5).with_restitution(0.6))?;
//! while world.step(1.0 / 60.0)?.awake > 0 {}
//! assert!(world.body(ball)?.position.y < 0.51);
//! # Ok::<(), marbles::Error>(())
//! ```
//!
//! - [`World`] steps circles in 2D, and answers queries about them.
//! - `three`, behind the feature `3d`, has the same for spheres.
//! - [`broad`] finds the pairs among your own boxes, circles or spheres, in 2D or 3D.
//! - [`geometry`] has distances, intersections and times of impact.
//! - `scene_file`, behind the feature `formats`, opens scene files.
//! - `gpu`, behind the feature of that name, finds pairs and steps particles on a GPU.
//! - `lab`, behind the feature of that name, races broad phases and reports on them.
//!
//! A game in 2D needs none of the default features.

#![allow(private_bounds, reason = "they seal the traits of a dimension")]

mod arena;
pub mod broad;
mod buffer;
mod clock;
#[cfg(feature = "gpu")]
mod compute;
mod count;
mod engine;
pub mod generic;
pub mod geometry;
#[cfg(feature = "gpu")]
pub mod gpu;
mod invariant;
mod pool;
#[cfg(feature = "formats")]
mod room;
mod shared;
mod simd;
mod span;
mod spatial;
mod threads;
#[cfg(feature = "3d")]
pub mod three;
mod trace;

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod draw;
#[cfg(feature = "ffi")]
mod ffi;
#[cfg(feature = "formats")]
mod formats;
#[cfg(feature = "lab")]
pub mod lab;
#[cfg(feature = "formats")]
pub mod scene_file;

pub use engine::space::two::Outline;
pub use engine::{
    BodyId, Cause, Circles, Combine, Error, Filter, FixedStep, Kind, LinkId, LinkKind, Phase,
    Refinement, ShapeId, Solver, StepReport, Target, integrate_columns, snapshot_dimensions,
};
#[cfg(all(fuzzing, feature = "formats"))]
pub use formats::fuzz;
pub use geometry::Vec2;
pub use pool::thread_pool;
#[cfg(feature = "formats")]
pub use room::{NoRoom, require_room};
pub use shared::Shared;
pub use simd::SimdLevel;
pub use span::as_if_threads;

generic::aliases!(generic::D2, "circle");

#[cfg(test)]
mod sixteen_lanes;
#[cfg(test)]
extern crate self as marbles;

/// The manual's whole programs run as tests.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/games.md"), include_str!("../docs/machines.md"))]
struct Manual;
