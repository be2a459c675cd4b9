//! The level: its shapes, cut into walls and indexed.

use std::sync::Arc;

use super::{Handles, Role};
use crate::buffer::reusing_buffers;
use crate::engine::model::{Error, Outline, Shape, ShapeId};
use crate::geometry::{Aabb, Primitive, Segment, Vec2};
use crate::spatial::BoxIndex;

/// One plane or segment of a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub(crate) primitive: Primitive,
    pub(crate) bounds: Aabb,
    pub(crate) shape: ShapeId,
    pub(crate) role: Role,
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
    /// From the same count as the bodies' serials.
    pub(crate) serial: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct StoredShape {
    pub(crate) id: ShapeId,
    pub(crate) shape: Shape,
    /// That of its first wall.
    pub(crate) serial: u64,
    keys: Vec<u32>,
}

reusing_buffers! {
    #[derive(Debug, Default)]
    pub(crate) struct Level {
        /// By slot. They never change, so snapshots share them.
        pub(crate) shapes: Vec<Arc<StoredShape>>,
        pub(crate) handles: Handles,
        /// By key. Keys depend on the history of edits, so walls are ordered by their serials.
        walls: Vec<Wall>,
        free_keys: Vec<u32>,
        /// The keys of the planes: floors first, then in the order of adding.
        pub(crate) planes: Vec<u32>,
        pub(crate) segments: BoxIndex,
    }
}

impl Level {
    pub(crate) fn get(&self, id: ShapeId) -> Result<&StoredShape, Error> {
        let slot = self.handles.slot(id.0).ok_or(Error::StaleShape(id))?;
        Ok(&self.shapes[slot])
    }

    #[inline]
    pub(crate) fn wall(&self, key: u32) -> &Wall {
        &self.walls[key as usize]
    }

    /// The lower and upper corners of the space that no plane fills. They may be inverted.
    pub(crate) fn open_space(&self) -> [Vec2; 2] {
        let (mut min, mut max) = ([f32::NEG_INFINITY; 2], [f32::INFINITY; 2]);
        for &key in &self.planes {
            if let Primitive::Plane { normal, offset } = self.wall(key).primitive {
                let axis = usize::from(normal.x == 0.0);
                if normal.x + normal.y > 0.0 {
                    min[axis] = min[axis].max(offset);
                } else {
                    max[axis] = max[axis].min(-offset);
                }
            }
        }
        [min.into(), max.into()]
    }

    /// Stores a shape under a handle that already points to the next slot.
    pub(crate) fn insert(&mut self, id: ShapeId, shape: Shape, serial: u64) {
        debug_assert_eq!(self.handles.slot(id.0), Some(self.shapes.len()));
        let planes = self.planes.len();
        let wall = |(serial, primitive): (u64, Primitive)| Wall {
            primitive,
            bounds: primitive.bounds(),
            shape: id,
            role: Role::of_shape(&shape),
            restitution: shape.restitution,
            friction: shape.friction,
            serial,
        };
        let walls = (serial..).zip(primitives(&shape.outline)).map(wall);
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
                let is_floor = matches!(owner.shape.outline, Outline::Floor { .. });
                (!is_floor, wall.serial)
            });
        }
    }

    pub(crate) fn remove(&mut self, id: ShapeId) -> Result<Shape, Error> {
        let slot = self.handles.slot(id.0).ok_or(Error::StaleShape(id))?;
        let removed = Arc::unwrap_or_clone(self.shapes.swap_remove(slot));
        if let Some(moved) = self.shapes.get(slot) {
            self.handles.set_slot(moved.id.0, slot);
        }
        self.handles.remove(id.0);
        self.planes
            .retain(|&key| self.walls[key as usize].shape != id);
        removed
            .keys
            .iter()
            .for_each(|&key| self.segments.remove(key));
        self.free_keys.extend(removed.keys);
        Ok(removed.shape)
    }

    /// Visits the key of each wall whose bounds meet `region`. Returns the tests made.
    pub(crate) fn query(&self, region: Aabb, mut visit: impl FnMut(u32)) -> u64 {
        for &key in &self.planes {
            if self.wall(key).bounds.overlaps(region) {
                visit(key);
            }
        }
        self.segments.query(region, visit)
    }

    fn add_wall(&mut self, wall: Wall) -> u32 {
        let key = self.free_keys.pop().unwrap_or_else(|| {
            self.walls.push(wall);
            self.walls.len() as u32 - 1
        });
        self.walls[key as usize] = wall;
        match wall.primitive {
            Primitive::Plane { .. } => self.planes.push(key),
            _ => self.segments.insert(key, wall.bounds),
        }
        key
    }
}

/// The walls of an outline. A container's are its bottom, left, right and top.
pub(crate) fn primitives(outline: &Outline) -> Vec<Primitive> {
    let plane = |x: f32, y: f32, offset: f32| Primitive::Plane {
        normal: Vec2::new(x, y),
        offset,
    };
    let links = |points: &[Vec2], count: usize| {
        let link =
            |k: usize| Primitive::Segment(Segment::new(points[k], points[(k + 1) % points.len()]));
        (0..count).map(link).collect()
    };
    match outline {
        Outline::Floor { y } => vec![plane(0.0, 1.0, *y)],
        Outline::Container { min, max } => {
            vec![
                plane(0.0, 1.0, min.y),
                plane(1.0, 0.0, min.x),
                plane(-1.0, 0.0, -max.x),
                plane(0.0, -1.0, -max.y),
            ]
        }
        Outline::Chain(points) => links(points, points.len() - 1),
        Outline::Polygon(points) => links(points, points.len()),
    }
}
