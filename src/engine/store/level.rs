//! The level: its shapes, cut into walls and indexed.

use std::sync::Arc;

use super::{Handles, Wall};
use crate::buffer::reusing_buffers;
use crate::count::Components;
use crate::engine::model::{Error, Shape, ShapeId};
use crate::engine::space::Boundary;
use crate::engine::space::Space;
use crate::geometry::Euclidean;
use crate::geometry::generic::Aabb;
use crate::geometry::{Primitive, Sweep};
use crate::spatial::BoxIndex;

#[derive(Clone, Debug)]
pub(crate) struct StoredShape<S: Space> {
    pub(crate) id: ShapeId,
    pub(crate) shape: Shape<S>,
    /// That of its first wall.
    pub(crate) serial: u64,
    /// Where it is to be after the next step: an offset and an angle.
    pub(crate) goal: Option<(S::Vector, S::Angle)>,
    pub(super) keys: Vec<u32>,
}

/// A shape that moves in this step.
#[derive(Clone, Copy)]
pub(super) struct Movement<S: Space> {
    pub(super) shape: ShapeId,
    pub(super) sweep: Sweep<S>,
    /// Its offset and angle afterwards.
    pub(super) end: (S::Vector, S::Angle),
}

reusing_buffers! {
    #[derive(Default)]
    pub(crate) struct Level<S: Space> {
        /// By slot. Snapshots share those that do not change.
        pub(crate) shapes: Vec<Arc<StoredShape<S>>>,
        pub(crate) handles: Handles,
        /// By key. Keys depend on the history of edits, so walls are ordered by their serials.
        pub(super) walls: Vec<Wall<S>>,
        free_keys: Vec<u32>,
        /// The keys of the planes: floors first, then in the order of adding.
        pub(crate) planes: Vec<u32>,
        pub(crate) facets: BoxIndex<S>,
        /// The shapes that have a velocity, a spin or a goal, and perhaps some that had.
        pub(super) restless: Vec<ShapeId>,
        /// It is empty between steps.
        pub(super) movements: Vec<Movement<S>>,
    }
}

impl<S: Space> Level<S> {
    pub(crate) fn get(&self, id: ShapeId) -> Result<&StoredShape<S>, Error> {
        let slot = self.handles.slot(id.0).ok_or(Error::StaleShape(id))?;
        Ok(&self.shapes[slot])
    }

    #[inline]
    pub(crate) fn wall(&self, key: u32) -> &Wall<S> {
        &self.walls[key as usize]
    }

    /// A box that no plane reaches into. It may be inverted.
    pub(crate) fn open_space(&self) -> Aabb<S> {
        let mut open = Aabb::<S>::default().expanded(f32::INFINITY);
        for &key in &self.planes {
            let Aabb { min, max } = self.wall(key).bounds;
            if !min.components().chain(max.components()).any(f32::is_finite) {
                return Aabb { min: max, max: min };
            }
            open.min = open.min.zip(
                max,
                |own, wall| if wall.is_finite() { own.max(wall) } else { own },
            );
            open.max = open.max.zip(
                min,
                |own, wall| if wall.is_finite() { own.min(wall) } else { own },
            );
        }
        open
    }

    /// Stores a shape under a handle that already points to the next slot.
    pub(crate) fn insert(&mut self, id: ShapeId, shape: Shape<S>, serial: u64) {
        debug_assert_eq!(self.handles.slot(id.0), Some(self.shapes.len()));
        let planes = self.planes.len();
        let keys = Wall::all(id, &shape, serial)
            .map(|wall| self.add_wall(wall))
            .collect();
        self.restless.extend(shape.is_moving().then_some(id));
        self.shapes.push(Arc::new(StoredShape {
            id,
            shape,
            serial,
            goal: None,
            keys,
        }));
        if self.planes.len() > planes {
            self.planes.sort_by_key(|&key| {
                let wall = &self.walls[key as usize];
                let owner = &self.shapes[self.handles.slot_at(wall.shape.0.index)];
                (!owner.shape.outline.is_floor(), wall.serial)
            });
        }
    }

    pub(crate) fn remove(&mut self, id: ShapeId) -> Result<Shape<S>, Error> {
        let removed = self.take(id)?;
        self.handles.remove(id.0);
        Ok(removed)
    }

    /// Gives a live handle another shape.
    pub(crate) fn replace(
        &mut self,
        id: ShapeId,
        shape: Shape<S>,
        serial: u64,
    ) -> Result<Shape<S>, Error> {
        let old = self.take(id)?;
        self.handles.set_slot(id.0, self.shapes.len());
        self.insert(id, shape, serial);
        Ok(old)
    }

    /// Removes a shape and its walls, but not its handle.
    fn take(&mut self, id: ShapeId) -> Result<Shape<S>, Error> {
        let slot = self.handles.slot(id.0).ok_or(Error::StaleShape(id))?;
        let removed = Arc::unwrap_or_clone(self.shapes.swap_remove(slot));
        if let Some(moved) = self.shapes.get(slot) {
            self.handles.set_slot(moved.id.0, slot);
        }
        self.restless.retain(|&other| other != id);
        self.planes
            .retain(|&key| self.walls[key as usize].shape != id);
        removed.keys.iter().for_each(|&key| self.facets.remove(key));
        self.free_keys.extend(removed.keys);
        Ok(removed.shape)
    }

    /// Visits the key of each wall whose bounds meet `region`. Returns the tests made.
    pub(crate) fn query(&self, region: Aabb<S>, mut visit: impl FnMut(u32)) -> u64 {
        for &key in &self.planes {
            if self.wall(key).bounds.overlaps(region) {
                visit(key);
            }
        }
        self.facets.query(region, visit)
    }

    fn add_wall(&mut self, wall: Wall<S>) -> u32 {
        let key = self.free_keys.pop().unwrap_or_else(|| {
            self.walls.push(wall);
            self.walls.len() as u32 - 1
        });
        self.walls[key as usize] = wall;
        match wall.primitive {
            Primitive::Plane { .. } => self.planes.push(key),
            _ => self.facets.insert(key, wall.bounds),
        }
        key
    }
}
