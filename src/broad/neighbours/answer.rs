//! The pairs that a search for neighbours found.

use super::cell::dot;
use super::images::Neighbour;
use super::question::Question;
use crate::broad::{Pairs, Stats};

/// The answer of a [`NeighbourFinder`](super::NeighbourFinder), which it lends until its next search.
pub struct Neighbours<'a, const D: usize> {
    /// A pair takes 8 bytes, and its shift is looked up as it is read.
    pub(super) slots: &'a mut Pairs,
    pub(super) question: Question<'a, D>,
    /// The work of the search. Its phases are `images`, and then `boxes` (the broad phase) and `exact`,
    /// or `sort` and `pencils`.
    pub stats: Stats,
    /// The pairs of boxes that were put to the exact test, if a broad phase was used.
    pub box_pairs: Option<usize>,
}

impl<const D: usize> Neighbours<'_, D> {
    /// Each pair once, in no particular order.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = Neighbour<D>> {
        let (images, second_set) = (
            self.question.images,
            self.question.bodies.first_set.unwrap_or(0) as u32,
        );
        self.slots.as_slice().iter().map(
            #[inline(always)]
            move |&slots| {
                let pair = images.pair(slots);
                Neighbour {
                    j: pair.j - second_set,
                    ..pair
                }
            },
        )
    }

    /// `[i, j]` of each pair, in the finder's own memory, which its next search must allocate anew.
    pub fn into_rows(self) -> Vec<[u32; 2]> {
        let (mut rows, second_set) = (
            self.slots.take(),
            self.question.bodies.first_set.unwrap_or(0) as u32,
        );
        for row in &mut rows {
            let Neighbour { i, j, .. } = self.question.images.pair(*row);
            *row = [i, j - second_set];
        }
        rows
    }

    /// Sorts by `i`, then `j`, then `shift`.
    pub fn sort(&mut self) {
        let images = self.question.images;
        let rows = |&slots: &[u32; 2]| {
            let Neighbour { i, j, .. } = images.pair(slots);
            u64::from(i) << 32 | u64::from(j)
        };
        let slots = self.slots.as_mut_slice();
        slots.sort_unstable_by_key(rows);
        for same in slots.chunk_by_mut(|a, b| rows(a) == rows(b)) {
            same.sort_unstable_by_key(|&slots| images.pair(slots).shift);
        }
    }

    /// For each pair, the vector from the centre of `i` to that of the image of `j`.
    pub fn vectors(&self) -> impl ExactSizeIterator<Item = [f64; D]> {
        let Question {
            bodies,
            images,
            cell,
            ..
        } = &self.question;
        self.slots.as_slice().iter().map(
            #[inline(always)]
            move |&slots| {
                let Neighbour { i, j, shift } = images.pair(slots);
                bodies.vector([i, j], shift, cell)
            },
        )
    }

    /// The lengths of those vectors.
    pub fn distances(&self) -> impl ExactSizeIterator<Item = f64> {
        self.vectors().map(|vector| dot(vector, vector).sqrt())
    }
}
