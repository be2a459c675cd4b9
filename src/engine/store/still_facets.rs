//! One index for the facets of all the small shapes that have never been moved.

use super::shape::StoredShape;
use super::wall::WallKey;
use crate::engine::space::Space;
use crate::spatial::BoxIndex;

#[derive(Clone, Default)]
pub(super) struct StillFacets<S: Space> {
    pub(super) index: BoxIndex<S>,
    /// The boxes of those that are solid, by the index of their handles.
    pub(super) interiors: BoxIndex<S>,
    /// By the index's keys: a wall, and the key of another piece of its shape.
    walls: Vec<(WallKey, Option<u32>)>,
    /// Where that list starts for each shape, by the index of its handle.
    firsts: Vec<Option<u32>>,
    free: Vec<u32>,
}

impl<S: Space> StillFacets<S> {
    #[inline]
    pub(super) fn wall(&self, key: u32) -> WallKey {
        self.walls[key as usize].0
    }

    pub(super) fn refresh(&mut self) {
        self.index.refresh();
        self.interiors.refresh();
    }

    pub(super) fn insert(&mut self, stored: &StoredShape<S>) {
        let shape = stored.id.0.index;
        self.firsts
            .resize(self.firsts.len().max(shape as usize + 1), None);
        if stored.shape.solid {
            self.interiors.insert(shape, stored.bounds);
        }
        for (piece, bounds) in stored.piece_bounds() {
            let key = self.free.pop().unwrap_or(self.walls.len() as u32);
            let entry = (
                WallKey { shape, piece },
                self.firsts[shape as usize].replace(key),
            );
            self.walls
                .resize(self.walls.len().max(key as usize + 1), entry);
            self.walls[key as usize] = entry;
            self.index.insert(key, bounds);
        }
    }

    pub(super) fn remove(&mut self, stored: &StoredShape<S>) {
        self.interiors.remove(stored.id.0.index);
        let mut next = self.firsts[stored.id.index()].take();
        while let Some(key) = next {
            self.index.remove(key);
            self.free.push(key);
            next = self.walls[key as usize].1;
        }
    }
}
