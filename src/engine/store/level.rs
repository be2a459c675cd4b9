//! The level: its shapes, cut into walls and indexed.

use std::sync::Arc;

use super::{Handles, Role};
use crate::buffer::reusing_buffers;
use crate::count::Components;
use crate::engine::model::{Error, Shape, ShapeId};
use crate::engine::space::Boundary;
use crate::engine::space::Space;
use crate::geometry::Euclidean;
use crate::geometry::Primitive;
use crate::geometry::generic::Aabb;
use crate::spatial::BoxIndex;

/// One plane or segment of a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall<S: Space> {
    pub(crate) primitive: Primitive<S>,
    pub(crate) bounds: Aabb<S>,
    pub(crate) shape: ShapeId,
    pub(crate) role: Role,
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
    /// From the same count as the bodies' serials.
    pub(crate) serial: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct StoredShape<S: Space> {
    pub(crate) id: ShapeId,
    pub(crate) shape: Shape<S>,
    /// That of its first wall.
    pub(crate) serial: u64,
    keys: Vec<u32>,
}

reusing_buffers! {
    #[derive(Default)]
    pub(crate) struct Level<S: Space> {
        /// By slot. They never change, so snapshots share them.
        pub(crate) shapes: Vec<Arc<StoredShape<S>>>,
        pub(crate) handles: Handles,
        /// By key. Keys depend on the history of edits, so walls are ordered by their serials.
        walls: Vec<Wall<S>>,
        free_keys: Vec<u32>,
        /// The keys of the planes: floors first, then in the order of adding.
        pub(crate) planes: Vec<u32>,
        pub(crate) facets: BoxIndex<S>,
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
        let wall = |(serial, primitive): (u64, Primitive<S>)| Wall {
            primitive,
            bounds: primitive.bounds(),
            shape: id,
            role: Role::of_shape(&shape),
            restitution: shape.restitution,
            friction: shape.friction,
            serial,
        };
        let walls = (serial..).zip(shape.outline.primitives()).map(wall);
        let keys = walls.map(|wall| self.add_wall(wall)).collect();
        self.shapes.push(Arc::new(StoredShape {
            id,
            shape,
            serial,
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
        let slot = self.handles.slot(id.0).ok_or(Error::StaleShape(id))?;
        let removed = Arc::unwrap_or_clone(self.shapes.swap_remove(slot));
        if let Some(moved) = self.shapes.get(slot) {
            self.handles.set_slot(moved.id.0, slot);
        }
        self.handles.remove(id.0);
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
