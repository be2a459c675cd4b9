//! The pairs that a search for neighbours found.

use rayon::prelude::*;

use super::counting::THREAD_SHARE;
use super::images::Neighbour;
use super::order::Order;
use super::question::Question;
use super::vectors::dot;
use crate::broad::{Error, Pairs, Stats};
use crate::threads::{enter_pool, threads_for};

/// The answer of a [`NeighbourFinder`](super::NeighbourFinder), which it lends until its next search.
pub struct Neighbours<'a, const D: usize> {
    /// A pair takes 8 bytes, and its shift is looked up as it is read.
    pub(super) slots: &'a mut Pairs,
    pub(super) order: &'a mut Order,
    pub(super) question: Question<'a, D>,
    /// Whether two rows may pair through several images.
    pub(super) may_repeat: bool,
    /// Whether no reverse of a pair is left to add.
    pub(super) is_full: bool,
    /// The work of the search. Its phases are `images`, and then `boxes` (the broad phase) and `exact`,
    /// or `sort` and `pencils`.
    pub stats: Stats,
    /// The pairs of boxes that were put to the exact test, if a broad phase was used.
    pub box_pairs: Option<usize>,
}

impl<const D: usize> Neighbours<'_, D> {
    /// Each pair once, in no particular order.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = Neighbour<D>> {
        self.slots.as_slice().iter().map(self.reader())
    }

    /// Adds to `list` what `make` gives for each of the [`pairs`](Self::pairs), in their order. Many
    /// pairs are shared among threads.
    pub fn append_to<T: Send>(
        &self,
        list: &mut Vec<T>,
        make: impl Fn(Neighbour<D>) -> T + Copy + Send + Sync,
    ) {
        let (slots, read) = (self.slots.as_slice(), self.reader());
        match threads_for(slots.len(), 2 * THREAD_SHARE) {
            1 => list.extend(slots.iter().map(move |slots| make(read(slots)))),
            threads => enter_pool(threads, || {
                let slots = slots.par_iter().with_min_len(THREAD_SHARE);
                list.par_extend(slots.map(move |slots| make(read(slots))))
            }),
        }
    }

    fn reader(&self) -> impl Fn(&[u32; 2]) -> Neighbour<D> + Copy + Send + Sync {
        let (table, second_set) = (self.question.images.table(), self.second_set());
        #[inline(always)]
        move |&slots| {
            let pair = table.pair(slots);
            Neighbour {
                j: pair.j - second_set,
                ..pair
            }
        }
    }

    fn second_set(&self) -> u32 {
        self.question.bodies.first_set.unwrap_or(0) as u32
    }

    /// `[i, j]` of each pair, in the finder's own memory, which its next search must allocate anew.
    pub fn into_rows(self) -> Vec<[u32; 2]> {
        let mut rows = self.slots.take();
        let read = self.reader();
        for row in &mut rows {
            let Neighbour { i, j, .. } = read(row);
            *row = [i, j];
        }
        rows
    }

    /// Makes it a *full list*: for each `(i, j, shift)`, it adds `(j, i, -shift)` at the end. Between two sets
    /// the list is full already.
    ///
    /// # Errors
    /// [`Error::TooManyPairs`], which changes nothing.
    pub fn add_reverses(&mut self) -> Result<(), Error> {
        if !self.is_full {
            self.slots.add_reverses()?;
            self.is_full = true;
        }
        Ok(())
    }

    /// Sorts by `i` alone, which costs half as much as [`sort`](Self::sort).
    pub fn group(&mut self) {
        self.order
            .group::<0, D>(self.slots, self.question.images.table());
    }

    /// Sorts by `i`, then `j`, then `shift`.
    pub fn sort(&mut self) {
        self.order
            .sort(self.slots, self.question.images.table(), self.may_repeat);
    }

    /// The vector from the centre of `i` to that of the image of `j`.
    ///
    /// # Panics
    /// If the search had no such rows.
    #[inline(always)]
    pub fn vector(&self, Neighbour { i, j, shift }: Neighbour<D>) -> [f64; D] {
        let Question { bodies, cell, .. } = &self.question;
        bodies.vector([i, j + self.second_set()], shift, cell)
    }

    /// The length of that vector.
    ///
    /// # Panics
    /// As [`vector`](Self::vector).
    #[inline(always)]
    pub fn distance(&self, pair: Neighbour<D>) -> f64 {
        let vector = self.vector(pair);
        dot(vector, vector).sqrt()
    }

    /// The [`vector`](Self::vector) of each pair.
    pub fn vectors(&self) -> impl ExactSizeIterator<Item = [f64; D]> {
        self.pairs().map(|pair| self.vector(pair))
    }

    /// The [`distance`](Self::distance) of each pair.
    pub fn distances(&self) -> impl ExactSizeIterator<Item = f64> {
        self.pairs().map(|pair| self.distance(pair))
    }
}
