//! Which part of a world is worth showing.

use super::links::ends;
use crate::count::{Components, Count, Dim};
use crate::generic::{Aabb, Dimension, World};
use crate::geometry::{Euclidean, Precise, Primitive};

/// The radii around the bodies within which the level is always shown.
const MARGIN: f64 = 16.0;

/// A point of space. The plane has z = 0.
pub(crate) type Point = Precise<Dim<3>>;

pub(crate) fn lift<V: Components>(vector: V) -> Point {
    Point::from_fn(|axis| {
        if axis < V::Count::LEN {
            vector.at(axis).into()
        } else {
            0.0
        }
    })
}

/// A finite box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Region {
    /// Around the bodies, and the level as far as it belongs to them: not to the ends of a long wall, nor to the far
    /// sides of a container, but to the ground that they fall on.
    pub(crate) fn around<S: Dimension>(world: &World<S>) -> Self {
        let (centers, radii) = world.balls();
        let mut region = Self {
            min: Point::splat(f64::INFINITY),
            max: Point::splat(f64::NEG_INFINITY),
        };
        for axis in 0..S::LEN {
            for (center, radius) in centers[axis].iter().zip(radii) {
                region.include(axis, [center - radius, center + radius].map(f64::from));
            }
        }
        for [_, end] in world.links().filter_map(|(_, link)| ends(world, &link)) {
            (0..S::LEN).for_each(|axis| region.include(axis, [end.at(axis).into(); 2]));
        }
        let size = |region: Self| {
            (0..S::LEN)
                .map(|axis| region.max.0[axis] - region.min.0[axis])
                .fold(0.0, f64::max)
        };
        let largest = radii
            .iter()
            .copied()
            .reduce(f32::max)
            .map_or(f64::INFINITY, f64::from);
        let margin = (0.5 * size(region)).max(MARGIN * largest);
        let walls = || {
            world.shapes().flat_map(|(_, shape)| {
                shape
                    .primitives()
                    .map(|wall| (wall, wall.bounds().expanded(shape.radius)))
            })
        };
        let of = |Aabb { min, max }: Aabb<S>| Self {
            min: lift(min),
            max: lift(max),
        };
        for (_, bounds) in walls().filter(|&(wall, bounds)| {
            matches!(wall, Primitive::Facet(_)) && size(of(bounds)) <= 8.0 * margin
        }) {
            (0..S::LEN).for_each(|axis| {
                region.include(
                    axis,
                    [bounds.min, bounds.max].map(|end| end.at(axis).into()),
                )
            });
        }
        let (near, gravity) = (region, world.settings().gravity.normalize_or_zero());
        for (wall, bounds) in walls() {
            let is_ground = wall
                .front()
                .is_some_and(|front| front.dot(gravity.precise()) < -0.9);
            for (axis, end) in (0..S::LEN)
                .flat_map(|axis| [bounds.min, bounds.max].map(|end| (axis, end.at(axis))))
            {
                let gap =
                    (near.min.0[axis] - f64::from(end)).max(f64::from(end) - near.max.0[axis]);
                // A slanted plane's bounds end at the largest float.
                if end.abs() < f32::MAX
                    && (gap <= margin || is_ground && gravity.at(axis).abs() > 0.9)
                {
                    region.include(axis, [end.into(); 2]);
                }
            }
        }
        let [min, max] = [region.min, region.max]
            .map(|end| Precise(end.0.map(|part| if part.is_finite() { part } else { 0.0 })));
        Self { min, max }
    }

    fn include(&mut self, axis: usize, [low, high]: [f64; 2]) {
        (self.min.0[axis], self.max.0[axis]) =
            (self.min.0[axis].min(low), self.max.0[axis].max(high));
    }

    pub(crate) fn center(self) -> Point {
        (self.min + self.max) * 0.5
    }

    /// Each bit of `index` chooses the upper end of an axis.
    pub(crate) fn corner(self, index: usize) -> Point {
        Point::from_fn(|axis| [self.min, self.max][index >> axis & 1].0[axis])
    }

    /// Four in the plane, and twelve in space.
    pub(crate) fn edges(self, dimensions: usize) -> impl Iterator<Item = [Point; 2]> {
        let ends = (0..1 << dimensions)
            .flat_map(move |from| (0..dimensions).map(move |axis| [from, from | 1 << axis]));
        ends.filter(|[from, to]| from != to)
            .map(move |ends| ends.map(|index| self.corner(index)))
    }
}
