//! Which part of the world a canvas shows, and from which side. The projection is parallel.

use super::canvas::Pixel;
use super::links::ends;
use crate::count::{Components, Count, Dim};
use crate::generic::{Aabb, Dimension, World};
use crate::geometry::{Euclidean, Precise, Primitive};

/// The share of the canvas that a fitted world takes.
const FILL: f64 = 0.94;
/// The radii around the bodies within which the level is always shown.
const MARGIN: f64 = 16.0;
/// How far a view of space starts turned about the upright, and raised, in radians.
const ASLANT: [f64; 2] = [0.5, 0.4];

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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    /// What it was fitted to. It orbits the centre of this.
    pub(crate) region: Region,
    /// Where that centre is shown.
    origin: Pixel,
    /// Pixels to a unit of length.
    scale: f64,
    #[cfg(feature = "view")]
    angles: [f64; 2],
    /// The directions to the right, up and to the front, before it is turned.
    frame: [Point; 3],
    /// The directions to the right, down, and toward the eye.
    axes: [Point; 3],
}

impl Camera {
    /// It has yet to be [fitted](Self::fit).
    pub(crate) fn facing<S: Dimension>(world: &World<S>) -> Self {
        let angles = if S::LEN == 3 { ASLANT } else { [0.0; 2] };
        let up = (-lift(world.settings().gravity))
            .direction()
            .unwrap_or(lift([0.0, 1.0]));
        // The x axis stays to the right where it can, as on a screen whose y points down.
        let side = if up.0[0].abs() < 0.9 {
            lift([1.0, 0.0])
        } else {
            lift([0.0, -up.0[0] as f32])
        };
        let right = (side - up * side.dot(up)).direction().unwrap_or(side);
        let frame = [right, up, right.cross(up)];
        Self {
            frame,
            region: Region::around(world),
            origin: [0.0; 2],
            scale: 1.0,
            #[cfg(feature = "view")]
            angles,
            axes: axes(frame, angles),
        }
    }

    /// The width, height and depth of its region as seen, in units of length.
    pub(crate) fn seen_size(&self) -> [f64; 3] {
        self.axes
            .map(|axis| axis.abs().dot(self.region.max - self.region.min))
    }

    /// Centres its region in the part of a canvas between two corners.
    pub(crate) fn fit(self, top_left: Pixel, bottom_right: Pixel) -> Self {
        let (room, size) = (
            [0, 1].map(|axis| (bottom_right[axis] - top_left[axis]).max(1.0)),
            self.seen_size(),
        );
        let scale = FILL * (room[0] / size[0]).min(room[1] / size[1]);
        Self {
            origin: [0, 1].map(|axis| top_left[axis] + room[axis] / 2.0),
            // A world of one point has no size to go by.
            scale: if scale.is_finite() { scale } else { 32.0 },
            ..self
        }
    }

    /// Against gravity.
    pub(crate) fn up(&self) -> Point {
        self.frame[1]
    }

    pub(crate) fn scale(&self) -> f64 {
        self.scale
    }

    /// A direction's parts to the right, down, and toward the eye.
    #[inline]
    pub(crate) fn turn(&self, direction: Point) -> [f64; 3] {
        self.axes.map(|axis| axis.dot(direction))
    }

    /// Where a point is shown, and how many pixels nearer the eye than the region's centre it is.
    #[inline]
    pub(crate) fn project(&self, point: Point) -> (Pixel, f64) {
        let [right, down, near] = self.turn((point - self.region.center()) * self.scale);
        ([self.origin[0] + right, self.origin[1] + down], near)
    }

    #[inline]
    pub(crate) fn pixel_of(&self, point: impl Components) -> Pixel {
        self.project(lift(point)).0
    }
}

fn axes([right, up, front]: [Point; 3], [around, above]: [f64; 2]) -> [Point; 3] {
    let ((sin, cos), (rise, run)) = (around.sin_cos(), above.sin_cos());
    [
        [cos, 0.0, -sin],
        [rise * sin, -run, rise * cos],
        [run * sin, rise, run * cos],
    ]
    .map(|[x, y, z]| right * x + up * y + front * z)
}

#[cfg(feature = "view")]
impl Camera {
    /// The inverse of [`project`](Self::project).
    pub(crate) fn unproject<V: Components>(&self, [x, y]: Pixel, near: f64) -> V {
        let offset = self.axes[0] * (x - self.origin[0])
            + self.axes[1] * (y - self.origin[1])
            + self.axes[2] * near;
        let point = self.region.center() + offset * (1.0 / self.scale);
        V::from_fn(|axis| point.0[axis] as f32)
    }

    /// Moves the picture by so many pixels.
    pub(crate) fn pan(&mut self, [right, down]: Pixel) {
        self.origin = [self.origin[0] + right, self.origin[1] + down];
    }

    /// Magnifies the picture, keeping what is at `pivot` in place.
    pub(crate) fn zoom(&mut self, pivot: Pixel, factor: f64) {
        let scale = (self.scale * factor).clamp(1e-40, 1e40);
        self.origin = [0, 1]
            .map(|axis| pivot[axis] + (self.origin[axis] - pivot[axis]) * (scale / self.scale));
        self.scale = scale;
    }

    /// Turns the world as if its front were dragged so far, in radians.
    pub(crate) fn orbit(&mut self, [right, down]: [f64; 2]) {
        let most = std::f64::consts::FRAC_PI_2;
        self.angles = [
            self.angles[0] - right,
            (self.angles[1] + down).clamp(-most, most),
        ];
        self.axes = axes(self.frame, self.angles);
    }

    /// The same view of another region, which has yet to be fitted.
    pub(crate) fn on(self, region: Region) -> Self {
        Self { region, ..self }
    }
}
