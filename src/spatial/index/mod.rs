//! A changing set of boxes that answers box and ray queries.
//!
//! The boxes live in a stack of packed trees, each several times smaller than the one below.
//! New boxes wait in a list, and are merged with the small trees on top when next needed. A
//! removal blanks its slot, and a tree that is half blank is rebuilt. Work that would be out of all
//! proportion to the edits that cause it is spread over the next ones.

mod merge;
mod node;
mod scan;
#[cfg(test)]
mod tests;
mod tree;

use std::ops::ControlFlow;
use std::sync::OnceLock;

use crate::buffer::reusing_buffers;
use crate::geometry::generic::{Aabb, Ball};
use crate::geometry::{Geometry, RoundedBox};
use merge::Merge;
use node::{BoxProbe, RayProbe, RoundedProbe};
pub(crate) use scan::Scan;
use tree::{Entry, Tree, entry};

/// A tree is merged into the boxes above it unless it is this many times as large.
const GROWTH: usize = 4;
/// Trees up to this size are always merged, since each tree costs every query a visit.
const SMALL_TREE: usize = 16;
/// The boxes that a refresh may merge at once, beside two for each edit.
const AT_ONCE: usize = 2048;
const ABSENT: u32 = u32::MAX;

reusing_buffers! {
    /// Finite boxes under small dense keys.
    ///
    /// The order in which queries report keys depends on the history of edits.
    #[derive(Default)]
    pub(crate) struct BoxIndex<S: Geometry> {
        trees: Vec<Tree<S>>,
        waiting: Vec<Entry<S>>,
        /// The waiting boxes as a tree, built by the first query that comes before a refresh.
        waiting_tree: OnceLock<Tree<S>>,
        /// By key. Slots count through the trees from the bottom, and on through the waiting boxes.
        slots: Vec<u32>,
        /// Since the last refresh.
        edits: usize,
        merge: Option<Merge<S>>,
    }
}

impl<S: Geometry> BoxIndex<S> {
    /// An index of boxes with distinct keys, in this one's memory. Unless it `sorts` them, it is far
    /// quicker to build, and as quick to search only if boxes that follow each other lie together.
    pub(crate) fn refilled(
        mut self,
        boxes: impl ExactSizeIterator<Item = (u32, Aabb<S>)>,
        sorts: bool,
    ) -> Self {
        let tree = self.trees.drain(..).next().unwrap_or_default();
        let entries = boxes.map(|(key, bounds)| entry(key, bounds));
        self.waiting.clear();
        self.waiting_tree.take();
        self.slots.clear();
        (self.edits, self.merge) = (0, None);
        let tree = match sorts {
            _ if entries.len() == 0 => return self,
            false => tree.refilled(entries),
            true => {
                self.waiting.extend(entries);
                Tree::<S>::sort(&mut self.waiting);
                tree.refilled(self.waiting.drain(..))
            }
        };
        self.slots.resize(
            tree.keys().iter().max().map_or(0, |&key| key as usize + 1),
            ABSENT,
        );
        self.push(tree);
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.trees.iter().map(Tree::live).sum::<usize>() + self.waiting.len()
    }

    pub(crate) fn contains(&self, key: u32) -> bool {
        self.slots
            .get(key as usize)
            .is_some_and(|&slot| slot != ABSENT)
    }

    /// Adds a box, in place of any that `key` had.
    pub(crate) fn insert(&mut self, key: u32, bounds: Aabb<S>) {
        self.remove(key);
        if self.slots.len() <= key as usize {
            self.slots.resize(key as usize + 1, ABSENT);
        }
        self.slots[key as usize] = (self.packed_slots() + self.waiting.len()) as u32;
        self.waiting.push(entry(key, bounds));
        self.edits += 1;
    }

    /// Removes the box of `key`, if it has one.
    pub(crate) fn remove(&mut self, key: u32) {
        if self.waiting_tree.get().is_some() {
            self.refresh();
        }
        let Some(held) = self
            .slots
            .get_mut(key as usize)
            .filter(|slot| **slot != ABSENT)
        else {
            return;
        };
        let slot = std::mem::replace(held, ABSENT);
        self.edits += 1;
        let mut offset = slot as usize;
        for tree in &mut self.trees {
            if offset < tree.slots() {
                return tree.blank(offset);
            }
            offset -= tree.slots();
        }
        self.waiting.swap_remove(offset);
        if let Some(moved) = self.waiting.get(offset) {
            self.slots[moved.id as usize] = slot;
        }
    }

    /// Whether edits have put off any work.
    pub(crate) fn is_stale(&self) -> bool {
        self.edits > 0
    }

    /// Does that work.
    pub(crate) fn refresh(&mut self) {
        if !self.is_stale() {
            return;
        }
        let allowance = AT_ONCE + 2 * std::mem::take(&mut self.edits);
        let due = self.first_due();
        let (mut entries, mut built) =
            (std::mem::take(&mut self.waiting), self.waiting_tree.take());
        while self.trees.len() > due
            && let Some(top) = self
                .trees
                .pop_if(|top| entries.len() + top.live() <= allowance)
        {
            entries.extend(top.entries());
            built = None;
        }
        let is_left = self.trees.len() > due;
        if !entries.is_empty() {
            self.push(built.unwrap_or_else(|| Tree::new(entries)));
        }
        match &mut self.merge {
            // A sort passes over each box a dozen times, so this is less work than a merge at once.
            Some(merge) => {
                if let Some(tree) = merge.advance(6 * allowance) {
                    self.replace_merged(tree);
                }
            }
            None => self.merge = is_left.then(|| Merge::new(&self.trees, due)),
        }
    }

    /// The first of the trees that should be merged with the waiting boxes.
    fn first_due(&self) -> usize {
        let free = self.merge.as_ref().map_or(0, |merge| merge.trees.end)..self.trees.len();
        let is_sparse = |&tree: &usize| 2 * self.trees[tree].live() <= self.trees[tree].slots();
        let (sparse, mut len) = (free.clone().find(is_sparse), self.waiting.len());
        let due = free.rev().take_while(|&tree| {
            let is_small = self.trees[tree].slots() <= SMALL_TREE.max(GROWTH * len);
            len += self.trees[tree].live();
            is_small || sparse.is_some_and(|sparse| sparse <= tree)
        });
        due.last().unwrap_or(self.trees.len())
    }

    /// Ends the merge with its tree. What has left the old trees in the meantime is blanked.
    fn replace_merged(&mut self, mut tree: Tree<S>) {
        let Some(Merge { trees, .. }) = self.merge.take() else {
            return;
        };
        let [start, end] = [trees.start, trees.end]
            .map(|len| self.trees[..len].iter().map(Tree::slots).sum::<usize>());
        for slot in 0..tree.slots() {
            if !(start..end).contains(&(self.slots[tree.keys()[slot] as usize] as usize)) {
                tree.blank(slot);
            }
        }
        let above = self.trees.split_off(trees.end);
        self.trees.truncate(trees.start);
        [tree]
            .into_iter()
            .chain(above)
            .for_each(|tree| self.push(tree));
    }

    /// Visits the key of each box that overlaps or touches `region`, and returns the number of
    /// nodes and boxes tested.
    pub(crate) fn query(&self, region: Aabb<S>, mut visit: impl FnMut(u32)) -> u64 {
        let (probe, mut tests) = (BoxProbe::new(region), 0);
        for tree in self.searchable() {
            let _ = tree.query(&probe, &mut tests, &mut |key| {
                visit(key);
                ControlFlow::Continue(())
            });
        }
        tests
    }

    /// The same for a rounded box, until `visit` breaks off. It adds to `tests`.
    #[inline]
    pub(crate) fn try_query(
        &self,
        region: RoundedBox<S>,
        tests: &mut u64,
        mut visit: impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let probe = RoundedProbe::new(region);
        self.searchable()
            .try_for_each(|tree| tree.query(&probe, tests, &mut visit))
    }

    /// Visits, near ones first, each box that `circle` may touch as it moves by `t * delta`.
    /// The limit on `t` falls to the least value that `visit` has returned, and a box that is
    /// reached exactly at the limit is visited. Returns the number of nodes and boxes tested.
    #[inline]
    pub(crate) fn cast(
        &self,
        circle: Ball<S>,
        delta: S::Vector,
        limit: f32,
        mut visit: impl FnMut(u32) -> f32,
    ) -> u64 {
        if self.trees.is_empty() && self.waiting.is_empty() {
            return 0;
        }
        let mut probe = RayProbe::new(circle, delta, limit);
        self.searchable()
            .map(|tree| tree.cast(&mut probe, &mut visit))
            .sum()
    }

    fn push(&mut self, tree: Tree<S>) {
        let (start, is_whole) = (self.packed_slots(), tree.live() == tree.slots());
        for (slot, &key) in tree.keys().iter().enumerate() {
            if is_whole || !tree.is_blank(slot) {
                self.slots[key as usize] = (start + slot) as u32;
            }
        }
        self.trees.push(tree);
    }

    fn searchable(&self) -> impl Iterator<Item = &Tree<S>> {
        let waiting = (!self.waiting.is_empty()).then(|| {
            self.waiting_tree
                .get_or_init(|| Tree::new(self.waiting.clone()))
        });
        self.trees.iter().chain(waiting)
    }

    fn packed_slots(&self) -> usize {
        self.trees.iter().map(Tree::slots).sum()
    }
}
