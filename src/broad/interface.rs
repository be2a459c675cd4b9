//! What every strategy implements.

use super::{BoxesRef, Error, Pairs, Stats};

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
    pub(super) fn everywhere(axis: usize) -> Self {
        Self {
            min: [f32::NEG_INFINITY; D],
            max: [f32::INFINITY; D],
            axis,
        }
    }
}
