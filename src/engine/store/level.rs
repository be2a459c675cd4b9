//! The level: its shapes, and the indexes of their walls.

use super::Handles;
use super::shape::StoredShape;
use super::still_facets::StillFacets;
use super::wall::{Surface, Wall, WallKey};
use crate::buffer::reusing_buffers;
use crate::count::Components;
use crate::engine::model::{Error, Shape, ShapeId};
use crate::engine::space::{Boundary, Space};
use crate::geometry::Euclidean;
use crate::geometry::generic::Aabb;
use crate::invariant::invariant;
use crate::shared::{Chunked, Shared};
use crate::spatial::BoxIndex;

/// The most facets of a shape in the shared index. Its first move takes them out.
const FEW_FACETS: usize = 64;

reusing_buffers! {
    /// Snapshots share all that does not change.
    #[derive(Default)]
    pub(crate) struct Level<S: Space> {
        /// By slot.
        pub(crate) shapes: Chunked<Shared<StoredShape<S>>>,
        pub(crate) handles: Shared<Handles>,
        /// By the index of their shapes' handles.
        surfaces: Shared<Vec<Surface<S>>>,
        /// With their bounds in this step: floors first, then in the order of adding.
        pub(crate) planes: Vec<(WallKey, Aabb<S>)>,
        pub(super) still: Shared<StillFacets<S>>,
        /// The boxes of the shapes that have an index of their own, by the index of their handles.
        pub(super) apart: Shared<BoxIndex<S>>,
        /// The shapes that have a velocity, a spin or a goal. Between steps, also some that had.
        pub(super) restless: Vec<ShapeId>,
        /// Those that the latest step moved, in order, with their offset and angle before. No step depends on it.
        pub(super) departures: Vec<(ShapeId, (S::Vector, S::Angle))>,
        /// The sum of the shapes' own.
        pub(crate) digest: u64,
        /// How many shapes are solid, are solid sensors, and resist rolling.
        pub(crate) solids: usize,
        pub(crate) solid_sensors: usize,
        pub(crate) resisting: usize,
    }
}

impl<S: Space> Level<S> {
    pub(crate) fn get(&self, id: ShapeId) -> Result<&StoredShape<S>, Error> {
        let slot = self.handles.slot(id.0).ok_or(Error::StaleShape(id))?;
        Ok(self.shapes.at(slot))
    }

    /// Every shape, in the order of their handles.
    pub(crate) fn by_handle(&self) -> impl Iterator<Item = &StoredShape<S>> {
        self.handles.slots().map(|slot| &**self.shapes.at(slot))
    }

    /// The shape whose handle has this index.
    #[inline]
    pub(super) fn at(&self, index: u32) -> &StoredShape<S> {
        self.shapes.at(self.handles.slot_at(index))
    }

    pub(super) fn get_mut(&mut self, id: ShapeId) -> &mut StoredShape<S> {
        self.shapes.at_mut(self.handles.slot_at(id.0.index))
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
        let stands = |owner: &StoredShape<S>| owner.pose.is_none() && owner.movement.is_none();
        !self.surface(key).is_movable || stands(self.at(key.shape))
    }

    #[inline(always)]
    pub(crate) fn wall(&self, key: WallKey) -> Wall<'_, S> {
        Wall::new(self.surface(key), || self.at(key.shape), key.piece)
    }

    /// Keys depend on the history of edits, so walls are ordered by this.
    #[inline]
    pub(crate) fn serial(&self, key: WallKey) -> u64 {
        self.surface(key).serial + u64::from(key.piece)
    }

    #[inline]
    pub(crate) fn has_facets(&self) -> bool {
        self.still.index.len() + self.apart.len() > 0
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
        let len = self.surfaces.len().max(id.index() + 1);
        self.surfaces.resize(len, surface);
        self.surfaces[id.index()] = surface;
        self.count(id, 1);
        let has_facets = stored.shape.has_facets();
        if !has_facets {
            let shape = id.0.index;
            self.planes.extend(
                stored
                    .piece_bounds()
                    .map(|(piece, bounds)| (WallKey { shape, piece }, bounds)),
            );
        } else if surface.is_movable || stored.shape.outline.pieces() > FEW_FACETS {
            stored.build_own_index();
        } else {
            self.still.insert(&stored);
        }
        self.shapes.push(stored.into());
        self.renew_digest(id);
        self.update_bounds(id);
        if !has_facets {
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

    /// Call when a shape's fields have changed.
    pub(super) fn renew_digest(&mut self, id: ShapeId) {
        self.digest = self.get_mut(id).renew_digest().wrapping_add(self.digest);
    }

    fn count(&mut self, id: ShapeId, change: isize) {
        let Surface {
            is_solid,
            role,
            rolling_resistance,
            ..
        } = self.surfaces[id.index()];
        for (count, applies) in [
            (&mut self.solids, is_solid),
            (&mut self.solid_sensors, is_solid && role.sensor),
            (&mut self.resisting, rolling_resistance > 0.0),
        ] {
            *count = count.wrapping_add_signed(if applies { change } else { 0 });
        }
    }

    /// Gives a shape an index of its own, if it needs one to be moved.
    pub(super) fn make_movable(&mut self, id: ShapeId) {
        // A write would copy the surfaces, which snapshots share.
        if !self.surfaces[id.index()].is_movable {
            self.surfaces[id.index()].is_movable = true;
        }
        let stored = self.shapes.at(self.handles.slot_at(id.0.index));
        if stored.shape.has_facets() && stored.own_index.is_none() {
            self.still.remove(stored);
            self.get_mut(id).build_own_index();
            self.update_bounds(id);
        }
    }

    /// Call when a shape's pose or movement has changed.
    pub(super) fn update_bounds(&mut self, id: ShapeId) {
        let (index, stored) = (id.0.index, self.shapes.at(self.handles.slot_at(id.0.index)));
        if stored.own_index.is_some() {
            self.apart.insert(index, stored.placed_bounds());
        } else if !stored.shape.has_facets() {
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
        self.renew_digest(id);
    }

    /// Gives a live handle a shape that is built like its own, at a cost that does not grow with it.
    pub(crate) fn amend(&mut self, id: ShapeId, shape: Shape<S>) {
        if shape.is_moving() || shape.is_displaced() {
            self.make_movable(id);
        }
        self.restless.extend(shape.is_moving().then_some(id));
        self.departures.retain(|&(other, _)| other != id);
        self.count(id, -1);
        let stored = self.get_mut(id);
        (stored.pose, stored.goal) = (shape.displacement(), None);
        stored.shape = shape;
        self.surfaces[id.index()] = Surface::of(self.at(id.0.index));
        self.count(id, 1);
        self.renew_digest(id);
        self.update_bounds(id);
    }

    /// Gives a live handle any other shape.
    pub(crate) fn replace(
        &mut self,
        id: ShapeId,
        shape: Shape<S>,
        serial: u64,
    ) -> Result<(), Error> {
        self.take(id)?;
        self.handles.set_slot(id.0, self.shapes.len());
        self.insert(id, shape, serial);
        Ok(())
    }

    /// Removes a shape and its walls, but not its handle.
    fn take(&mut self, id: ShapeId) -> Result<Shape<S>, Error> {
        let slot = self.handles.slot(id.0).ok_or(Error::StaleShape(id))?;
        let removed = self.shapes.swap_remove(slot);
        if slot < self.shapes.len() {
            self.handles.set_slot(self.shapes.at(slot).id.0, slot);
        }
        self.count(id, -1);
        self.digest = self.digest.wrapping_sub(removed.digest);
        self.restless.retain(|&other| other != id);
        self.departures.retain(|&(other, _)| other != id);
        self.planes.retain(|(key, _)| key.shape != id.0.index);
        if removed.own_index.is_some() {
            self.apart.remove(id.0.index);
        } else if removed.shape.has_facets() {
            self.still.remove(&removed);
        }
        Ok(removed.shape.clone())
    }
}
