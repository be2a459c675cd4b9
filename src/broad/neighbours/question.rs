//! What a search is asked, in slots: one for each local, then one for each ghost.

use std::array::from_fn;

use super::bodies::{Bodies, ROUNDING};
use super::cell::Cell;
use super::images::{Images, Neighbour};
use super::vectors::length;

#[derive(Clone, Copy)]
pub(super) struct Question<'a, const D: usize> {
    pub bodies: &'a Bodies<D>,
    pub images: &'a Images<D>,
    pub cell: &'a Cell<D>,
    /// Places count from here, so that `f32` keeps them tight far from zero.
    pub origin: [f64; D],
}

impl<const D: usize> Question<'_, D> {
    /// A slot's row, and its centre from the origin.
    #[inline(always)]
    pub(super) fn place(&self, slot: usize) -> (usize, [f64; D]) {
        let table = self.images.table();
        let image = table.at(slot as u32);
        let mut center = self.bodies.all[image.row as usize].center;
        if slot as u32 >= table.plain && self.images.longest_offset > 0.0 {
            let offset = self.cell.offset(image.shift);
            center = from_fn(|axis| center[axis] + offset[axis]);
        }
        (
            image.row as usize,
            from_fn(|axis| center[axis] - self.origin[axis]),
        )
    }

    /// How far a place may be off, from the rounding of `f64` in moving it to its cell.
    pub(super) fn error(&self) -> f64 {
        ROUNDING * (length(self.origin) + self.images.longest_offset)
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
        let Neighbour { i, j, shift } = self.images.table().pair(slots);
        self.bodies.touch([i, j], shift, self.cell)
    }
}
