//! What a search is asked, in slots: one for each local, then one for each ghost.

use std::array::from_fn;

use super::bodies::{Bodies, ROUNDING};
use super::cell::{Cell, length};
use super::images::{Images, Neighbour};

#[derive(Clone, Copy)]
pub(super) struct Question<'a, const D: usize> {
    pub bodies: &'a Bodies<D>,
    pub images: &'a Images<D>,
    pub cell: Cell<D>,
    /// Places count from here, so that `f32` keeps them tight far from zero.
    pub origin: [f64; D],
}

/// Where a slot's body stands.
pub(super) struct Place<const D: usize> {
    pub row: usize,
    /// From the origin.
    pub center: [f64; D],
    /// How far that may be off, from the rounding of `f64` in moving it to its cell.
    pub error: f64,
}

impl<const D: usize> Question<'_, D> {
    #[inline(always)]
    pub(super) fn place(&self, slot: usize) -> Place<D> {
        let image = self.images.at(slot);
        let (row, given) = (
            image.row as usize,
            self.bodies.all[image.row as usize].center,
        );
        let center = self.cell.moved(given, image.shift);
        Place {
            row,
            center: from_fn(|axis| center[axis] - self.origin[axis]),
            error: ROUNDING
                * (length(self.origin) + length::<D>(from_fn(|axis| center[axis] - given[axis]))),
        }
    }

    /// A pair of slots counts if the first is below one bound, and the second is not below the other.
    pub(super) fn bounds(&self) -> [u32; 2] {
        let locals = self.images.locals.len() as u32;
        [
            locals,
            if self.bodies.first_set.is_some() {
                locals
            } else {
                0
            },
        ]
    }

    /// The exact test.
    pub(super) fn touch(&self, slots: [u32; 2]) -> bool {
        let Neighbour { i, j, shift } = self.images.pair(slots);
        self.bodies.touch([i, j], shift, &self.cell)
    }
}
