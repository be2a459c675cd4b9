//! The level: its shapes, cut into walls and indexed.

use super::handles::Handles;
use super::index::BoxIndex;
use super::role::Role;
use super::{Error, Outline, Shape, ShapeId};
use crate::Vec2;
use crate::geometry::{Aabb, Edge, Precise, Segment, Separation};

/// The geometry of one wall.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// Solid where `normal · p < offset`. The normal lies along an axis.
    Plane {
        normal: Vec2,
        offset: f32,
    },
    Segment(Segment),
}

impl Form {
    /// A plane's bounds are infinite.
    pub(crate) fn bounds(self) -> Aabb {
        match self {
            Self::Segment(segment) => segment.bounds(),
            Self::Plane { normal, offset } => {
                let low = |n: f32| if n < 0.0 { -offset } else { f32::NEG_INFINITY };
                let high = |n: f32| if n > 0.0 { offset } else { f32::INFINITY };
                Aabb::new(
                    [low(normal.x), low(normal.y)],
                    [high(normal.x), high(normal.y)],
                )
            }
        }
    }

    /// The distance is negative behind a plane.
    #[inline]
    pub(crate) fn separation(self, point: Precise) -> Separation {
        match self {
            Self::Segment(segment) => Edge::from(segment).separation(point),
            Self::Plane { normal, offset } => Separation {
                distance: normal.precise().dot(point) - f64::from(offset),
                normal: normal.precise(),
            },
        }
    }
}

/// One plane or segment of a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub(crate) form: Form,
    pub(super) bounds: Aabb,
    pub(crate) shape: ShapeId,
    pub(crate) role: Role,
    pub(super) restitution: f32,
    pub(super) friction: f32,
    /// From the same count as the bodies' serials.
    pub(super) serial: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub(super) id: ShapeId,
    pub(super) shape: Shape,
    /// That of its first wall.
    pub(super) serial: u64,
    keys: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Level {
    pub(super) shapes: Vec<Placed>,
    pub(super) handles: Handles,
    /// By key. Keys depend on the history of edits, so walls are ordered by their serials.
    pub(super) walls: Vec<Wall>,
    free_keys: Vec<u32>,
    /// The keys of the planes: floors first, then in the order of adding.
    pub(super) planes: Vec<u32>,
    pub(super) segments: BoxIndex,
}

impl Level {
    pub(super) fn get(&self, id: ShapeId) -> Result<&Placed, Error> {
        let row = self.handles.row(id.0).ok_or(Error::StaleShape(id))?;
        Ok(&self.shapes[row])
    }

    /// The lower and upper corners of the space that no plane fills. They may be inverted.
    pub(super) fn clearing(&self) -> [Vec2; 2] {
        let (mut min, mut max) = ([f32::NEG_INFINITY; 2], [f32::INFINITY; 2]);
        for &key in &self.planes {
            if let Form::Plane { normal, offset } = self.walls[key as usize].form {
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

    /// Stores a shape under a handle that already points to the next row.
    pub(super) fn place(&mut self, id: ShapeId, shape: Shape, serial: u64) {
        let keys = (serial..).zip(forms(&shape.outline)).map(|(serial, form)| {
            let (role, restitution, friction) =
                (Role::of_shape(&shape), shape.restitution, shape.friction);
            self.add_wall(Wall {
                form,
                bounds: form.bounds(),
                shape: id,
                role,
                restitution,
                friction,
                serial,
            })
        });
        let keys = keys.collect();
        let has_planes = matches!(
            shape.outline,
            Outline::Floor { .. } | Outline::Container { .. }
        );
        self.shapes.push(Placed {
            id,
            shape,
            serial,
            keys,
        });
        if has_planes {
            self.planes.sort_by_key(|&key| {
                let wall = &self.walls[key as usize];
                let owner = &self.shapes[self.handles.rows[wall.shape.index()] as usize];
                (
                    !matches!(owner.shape.outline, Outline::Floor { .. }),
                    wall.serial,
                )
            });
        }
    }

    pub(super) fn remove(&mut self, id: ShapeId) -> Result<Shape, Error> {
        let row = self.handles.row(id.0).ok_or(Error::StaleShape(id))?;
        let removed = self.shapes.swap_remove(row);
        if let Some(moved) = self.shapes.get(row) {
            self.handles.set_row(moved.id.0, row);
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
    pub(super) fn query(&self, region: Aabb, mut visit: impl FnMut(u32)) -> u64 {
        for &key in &self.planes {
            if self.walls[key as usize].form.bounds().overlaps(region) {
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
        match wall.form {
            Form::Plane { .. } => self.planes.push(key),
            Form::Segment(_) => self.segments.insert(key, wall.bounds),
        }
        key
    }
}

/// The walls of an outline. A container's are its bottom, left, right and top.
pub(super) fn forms(outline: &Outline) -> Vec<Form> {
    let plane = |x: f32, y: f32, offset: f32| Form::Plane {
        normal: Vec2::new(x, y),
        offset,
    };
    let links = |points: &[Vec2], count: usize| {
        let link =
            |k: usize| Form::Segment(Segment::new(points[k], points[(k + 1) % points.len()]));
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
