//! How a canvas shows a region, and from which side. The projection is parallel.

use super::canvas::Pixel;
use super::region::{Point, Region, lift};
use crate::count::Components;
use crate::generic::{Dimension, World};

/// The share of the canvas that a fitted world takes.
const FILL: f64 = 0.94;
/// How far a view of space starts turned about the upright, and raised, in radians.
const ASLANT: [f64; 2] = [0.5, 0.4];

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
