//! A merge of large trees that is spread over many refreshes, while the old trees still answer.

use std::ops::Range;

use super::tree::{Entry, Tree};
use crate::geometry::Geometry;

#[derive(Clone)]
pub(super) struct Merge<S: Geometry> {
    /// Those that it replaces.
    pub(super) trees: Range<usize>,
    entries: Vec<Entry<S>>,
    unsorted: Vec<Range<usize>>,
}

impl<S: Geometry> Merge<S> {
    /// Of the trees from `first` on.
    pub(super) fn new(all: &[Tree<S>], first: usize) -> Self {
        let mut entries = Vec::with_capacity(all[first..].iter().map(Tree::live).sum());
        all[first..]
            .iter()
            .for_each(|tree| entries.extend(tree.entries()));
        Self {
            trees: first..all.len(),
            unsorted: std::iter::once(0..entries.len()).collect(),
            entries,
        }
    }

    /// Passes over about so many `boxes`. Once they are sorted, it gives the tree of all that it began with.
    pub(super) fn advance(&mut self, mut boxes: usize) -> Option<Tree<S>> {
        if self.unsorted.is_empty() {
            return Some(Tree::default().refilled(self.entries.drain(..)));
        }
        while let Some(Range { start, end }) = self.unsorted.pop_if(|_| boxes > 0) {
            boxes = boxes.saturating_sub(end - start);
            if let Some(half) = Tree::<S>::halve(&mut self.entries[start..end]) {
                self.unsorted
                    .extend([start + half..end, start..start + half]);
            }
        }
        None
    }
}
