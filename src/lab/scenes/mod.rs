//! The built-in scenes. A scene and its [`Options`] give the same bits on every platform.
//!
//! A *box scene* is a [`Swarm`] of circles or spheres that drift through each other, for racing
//! broad phases. A *world scene* is a world to be stepped.
//!
//! ```
//! use marbles::lab::scenes::{Options, Scene};
//!
//! let mut swarm = Scene::Clusters.swarm::<3>(&Options::new(500).with_seed(7))?;
//! swarm.advance();
//! let [x, _, _] = swarm.centers();
//! assert_eq!(x.len(), 500);
//! # Ok::<(), marbles::lab::Error>(())
//! ```

mod benchmark;
mod catalogue;
mod lattice;
mod layout;
mod options;
mod ordinary;
mod recipe;
mod swarm;
mod walls;
mod worlds;

pub use catalogue::Scene;
pub use options::Options;
pub use swarm::Swarm;
pub(super) use worlds::single_pass_gas;

/// The time step that the world scenes are made for, in seconds.
pub const DT: f32 = 1.0 / 60.0;
