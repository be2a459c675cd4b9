//! Pair finding: boxes in, exactly the pairs that overlap or touch out, in 2 or 3 dimensions.
//!
//! ```
//! use marbles::broad::{Boxes, Pairs, Strategy};
//!
//! let mut boxes = Boxes::new();
//! boxes.set_circles([([0.0, 0.0], 0.5), ([5.0, 0.0], 0.5), ([0.9, 0.9], 0.5)], 0.0)?;
//! let mut pairs = Pairs::new();
//! Strategy::default().build().find_pairs(boxes.view(), &mut pairs)?;
//! assert_eq!(pairs.as_slice(), [[0, 2]]);
//! # Ok::<(), marbles::broad::Error>(())
//! ```
//!
//! [`CircleFinder`] goes on to test the circles or spheres themselves. [`NeighbourFinder`] does so
//! in `f64`, across the sides of a periodic [`Cell`], and between two sets.

mod axis;
mod boxes;
mod brute;
mod bvh;
pub(crate) mod circles;
mod columns;
mod error;
#[cfg(feature = "gpu")]
pub(crate) mod gpu;
mod grid;
mod interface;
mod kernel;
mod lattice;
mod neighbours;
mod pairs;
#[cfg(feature = "lab")]
pub(crate) mod plain_sweep;
mod sink;
mod staging;
mod stats;
mod strategy;
mod sweep;
mod tiled;

pub use boxes::{Boxes, BoxesRef, MAX_BODIES};
pub use circles::{CircleFinder, CircleStats};
pub use error::{Error, Fault};
pub use interface::{BroadPhase, Tile};
pub use neighbours::{Cell, Neighbour, NeighbourFinder, Neighbours};
pub use pairs::Pairs;
pub use stats::Stats;
pub use strategy::Strategy;
pub use tiled::TiledSweep;
