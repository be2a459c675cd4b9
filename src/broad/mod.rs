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
//! [`CircleFinder`] goes on to test the circles or spheres themselves.

mod boxes;
mod brute;
mod bvh;
pub(crate) mod circles;
mod columns;
mod error;
mod grid;
mod kernel;
mod pairs;
mod sample;
mod sink;
pub(crate) mod sort;
mod stats;
mod strategy;
mod sweep;
mod threads;
mod tiled;

pub use boxes::{Boxes, BoxesRef, MAX_BODIES};
pub use circles::{CircleFinder, CircleStats};
pub use error::{Error, Fault};
pub use pairs::Pairs;
pub use stats::Stats;
pub use strategy::Strategy;
pub use tiled::TiledSweep;

/// A way to find the pairs among boxes in `D` dimensions.
///
/// Whatever it keeps between calls is only a hint: any next input gets the right answer.
pub trait BroadPhase<const D: usize>: Send + Sync {
    /// Replaces the content of `pairs` by each pair of boxes that overlap or touch, once.
    ///
    /// # Errors
    /// [`Error::TooManyPairs`] past the limit of `pairs`. The built-in strategies then leave it empty.
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error>;

    /// The parts into which space was last divided, for drawing. None by default.
    fn tiles(&self) -> Vec<Tile<D>> {
        Vec::new()
    }
}

/// A part of space that was swept on its own. The outermost ones reach to infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tile<const D: usize> {
    /// The lower corner.
    pub min: [f32; D],
    /// The upper corner.
    pub max: [f32; D],
    /// The axis along which it was swept.
    pub axis: usize,
}

impl<const D: usize> Tile<D> {
    fn everywhere(axis: usize) -> Self {
        Self {
            min: [f32::NEG_INFINITY; D],
            max: [f32::INFINITY; D],
            axis,
        }
    }
}
