//! The level: its shapes, and the indexes of their walls.

use std::sync::Arc;

use super::Handles;
use super::shape::StoredShape;
use super::still_facets::StillFacets;
use super::wall::{Surface, Wall, WallKey};
use crate::buffer::reusing_buffers;
use crate::count::Components;
use crate::engine::model::{Error, Shape, ShapeId};
use crate::engine::space::{Boundary, Space};
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, Pose};
use crate::invariant::invariant;
use crate::spatial::BoxIndex;

reusing_buffers! {
    /// Snapshots share the shapes and the index that do not change.
    #[derive(Default)]
    pub(crate) struct Level<S: Space> {
        /// By slot.
        pub(crate) shapes: Vec<Arc<StoredShape<S>>>,
        pub(crate) handles: Handles,
        /// By the index of their shapes' handles.
        surfaces: Vec<Surface<S>>,
        /// With their bounds in this step: floors first, then in the order of adding.
        pub(crate) planes: Vec<(WallKey, Aabb<S>)>,
        pub(super) still: Arc<StillFacets<S>>,
        /// The boxes of the shapes that have an index of their own, by the index of their handles.
        pub(super) moved: BoxIndex<S>,
        /// The shapes that have a velocity, a spin or a goal. Between steps, also some that had.
        pub(super) restless: Vec<ShapeId>,
        /// Those that the latest step moved, and where they were before. No step depends on it.
        pub(super) departures: Vec<(ShapeId, Pose<S>)>,
    }
}

impl<S: Space> Level<S> {
    pub(crate) fn get(&self, id: ShapeId) -> Result<&StoredShape<S>, Error> {
        let slot = self.handles.slot(id.0).ok_or(Error::StaleShape(id))?;
        Ok(&self.shapes[slot])
    }

    /// The shape whose handle has this index.
    #[inline]
    pub(super) fn at(&self, index: u32) -> &StoredShape<S> {
        &self.shapes[self.handles.slot_at(index)]
    }

    pub(super) fn get_mut(&mut self, id: ShapeId) -> &mut StoredShape<S> {
        Arc::make_mut(&mut self.shapes[self.handles.slot_at(id.0.index)])
    }

    #[inline]
    pub(crate) fn surface(&self, key: WallKey) -> &Surface<S> {
        &self.surfaces[key.shape as usize]
    }

    /// Whether a wall carries what rests on it, which then cannot sleep.
    #[inline]
    pub(crate) fn carries(&self, key: WallKey) -> bool {
        let surface = self.surface(key);
        surface.is_belt || (surface.is_movable && self.at(key.shape).movement.is_some())
    }

    /// Whether a wall stays at its outline all through this step.
    #[inline]
    pub(crate) fn is_at_outline(&self, key: WallKey) -> bool {
        let owner = self.at(key.shape);
        !self.surface(key).is_movable || (owner.pose.is_none() && owner.movement.is_none())
    }

    #[inline(always)]
    pub(crate) fn wall(&self, key: WallKey) -> Wall<'_, S> {
        Wall::new(self.surface(key), self.at(key.shape), key.piece)
    }

    /// Keys depend on the history of edits, so walls are ordered by this.
    #[inline]
    pub(crate) fn serial(&self, key: WallKey) -> u64 {
        self.surface(key).serial + u64::from(key.piece)
    }

    #[inline]
    pub(crate) fn has_facets(&self) -> bool {
        self.still.index.len() + self.moved.len() > 0
    }

    /// Whether any wall may be other than an upright plane.
    pub(crate) fn has_slants(&self) -> bool {
        let is_slanted = |(_, bounds): &(WallKey, Aabb<S>)| bounds.max.at(0) == f32::MAX;
        self.has_facets() || self.planes.iter().any(is_slanted)
    }

    /// A box that no plane reaches into. It may be inverted.
    pub(crate) fn open_space(&self) -> Aabb<S> {
        let mut open = Aabb::<S>::default().expanded(f32::INFINITY);
        for &(_, Aabb { min, max }) in &self.planes {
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
        invariant!(self.handles.slot(id.0) == Some(self.shapes.len()));
        self.restless.extend(shape.is_moving().then_some(id));
        let mut stored = StoredShape::new(id, shape, serial);
        let surface = Surface::of(&stored);
        self.surfaces
            .resize(self.surfaces.len().max(id.index() + 1), surface);
        self.surfaces[id.index()] = surface;
        if !stored.has_facets() {
            let shape = id.0.index;
            self.planes.extend(
                stored
                    .piece_bounds()
                    .map(|(piece, bounds)| (WallKey { shape, piece }, bounds)),
            );
        } else if surface.is_movable {
            stored.build_own_index();
        } else {
            Arc::make_mut(&mut self.still).insert(&stored);
        }
        self.shapes.push(Arc::new(stored));
        self.update_bounds(id);
        if !self.at(id.0.index).has_facets() {
            let mut planes = std::mem::take(&mut self.planes);
            planes.sort_by_key(|&(key, _)| {
                (
                    !self.at(key.shape).shape.outline.is_floor(),
                    self.serial(key),
                )
            });
            self.planes = planes;
        }
    }

    /// Gives a shape an index of its own, if it needs one to be moved.
    pub(super) fn make_movable(&mut self, id: ShapeId) {
        self.surfaces[id.index()].is_movable = true;
        let stored = &self.shapes[self.handles.slot_at(id.0.index)];
        if stored.has_facets() && stored.own_index.is_none() {
            Arc::make_mut(&mut self.still).remove(stored);
            self.get_mut(id).build_own_index();
            self.update_bounds(id);
        }
    }

    /// Call when a shape's pose or movement has changed.
    pub(super) fn update_bounds(&mut self, id: ShapeId) {
        let (index, stored) = (id.0.index, &self.shapes[self.handles.slot_at(id.0.index)]);
        if let Some(own) = &stored.own_index {
            self.moved.insert(index, stored.place_box(own.bounds));
        } else if !stored.has_facets() {
            for (key, bounds) in self.planes.iter_mut().filter(|(key, _)| key.shape == index) {
                *bounds = match stored.movement {
                    Some(_) => Aabb::default().expanded(f32::MAX),
                    None => stored
                        .place(stored.shape.outline.piece(key.piece as usize))
                        .bounds(),
                };
            }
        }
    }

    pub(crate) fn remove(&mut self, id: ShapeId) -> Result<Shape<S>, Error> {
        let removed = self.take(id)?;
        self.handles.remove(id.0);
        Ok(removed)
    }

    pub(crate) fn set_user(&mut self, id: ShapeId, user: u64) {
        self.get_mut(id).shape.user = user;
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
        self.departures.retain(|&(other, _)| other != id);
        self.planes.retain(|(key, _)| key.shape != id.0.index);
        self.moved.remove(id.0.index);
        if removed.has_facets() && removed.own_index.is_none() {
            Arc::make_mut(&mut self.still).remove(&removed);
        }
        Ok(removed.shape)
    }
}
