//! The pairs that a search for neighbours found.

use super::bodies::Bodies;
use super::cell::{Cell, dot};
use crate::broad::Stats;

/// A pair: body `j`, moved by `shift` edges of the cell, touches body `i`.
///
/// Within one set, `i < j`, or `i == j` and the first part of `shift` that is not zero is positive.
/// Between two, `i` counts the rows of the first and `j` those of the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Neighbour<const D: usize> {
    /// A row, counted from 0.
    pub i: u32,
    /// The other.
    pub j: u32,
    /// Zero along every edge that is not periodic.
    pub shift: [i32; D],
}

/// The answer of a [`NeighbourFinder`](super::NeighbourFinder), which it lends until its next search.
pub struct Neighbours<'a, const D: usize> {
    pub(super) pairs: &'a mut [Neighbour<D>],
    pub(super) bodies: &'a Bodies<D>,
    pub(super) cell: Cell<D>,
    /// The work of the search. Its phases are `images`, `boxes` (the broad phase) and `exact`.
    pub stats: Stats,
    /// The pairs of boxes that were put to the exact test.
    pub box_pairs: usize,
}

impl<const D: usize> Neighbours<'_, D> {
    /// Each pair once, in no particular order.
    pub fn pairs(&self) -> &[Neighbour<D>] {
        self.pairs
    }

    /// Sorts by `i`, then `j`, then `shift`.
    pub fn sort(&mut self) {
        self.pairs.sort_unstable();
    }

    /// For each pair, the vector from the centre of `i` to that of the image of `j`.
    pub fn vectors(&self) -> impl ExactSizeIterator<Item = [f64; D]> {
        let second_set = self.bodies.first_set.unwrap_or(0) as u32;
        let vector = move |pair: &Neighbour<D>| {
            self.bodies
                .vector([pair.i, second_set + pair.j], pair.shift, &self.cell)
        };
        self.pairs.iter().map(vector)
    }

    /// The lengths of those vectors.
    pub fn distances(&self) -> impl ExactSizeIterator<Item = f64> {
        self.vectors().map(|vector| dot(vector, vector).sqrt())
    }
}
