//! Work on a GPU, through [`wgpu`]: the `gpu` strategy, and particles that stay on the device.
//!
//! ```
//! use marbles::gpu::{Gpu, Particle, Particles};
//! use marbles::{Shape, World};
//!
//! let mut world = World::default();
//! world.add_shape(Shape::floor(0.0))?;
//! let mut sparks = vec![Particle::new([0.0, 2.0], 0.1); 1_000];
//! let mut particles = Particles::new(&Gpu::open()?, &sparks)?;
//! for _ in 0..60 {
//!     world.step(1.0 / 60.0)?;
//!     particles.step(&world, 1.0 / 60.0)?;
//! }
//! particles.read(&mut sparks)?;
//! assert!((sparks[0].position.y - 0.1).abs() < 0.02);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod obstacles;
mod particles;

pub use crate::broad::gpu::GpuSearch;
pub use crate::compute::{Error, Gpu};
pub use particles::{Particle, Particles};
pub use wgpu;
