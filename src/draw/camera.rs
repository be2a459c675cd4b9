//! Which part of the world a canvas shows.

use super::canvas::Pixel;
use crate::generic::D2;
use crate::geometry::Euclidean;
use crate::geometry::{Aabb, Circle, Precise, Vec2};
use crate::{Outline, World};

/// The share of the canvas that a fitted world takes.
const FILL: f64 = 0.94;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Camera {
    /// The point of the world at the canvas's upper left corner.
    corner: Precise<D2>,
    /// Pixels to a unit of length.
    scale: f64,
}

/// A finite box around the bodies and the level.
pub(crate) fn extent(world: &World) -> Aabb {
    let circles = world.circles();
    let bodies = (0..circles.ids.len())
        .map(|row| Circle::new([circles.x[row], circles.y[row]], circles.radius[row]).bounds());
    let mut bounds = bodies.reduce(Aabb::union);
    let mut include = |point: Vec2| {
        bounds = Some(
            bounds
                .unwrap_or(Aabb::new(point, point))
                .union(Aabb::new(point, point)),
        )
    };
    let mut floors = Vec::new();
    for (_, shape) in world.shapes() {
        match &shape.outline {
            Outline::Floor { y } => floors.push(*y),
            Outline::Container { min, max } => [*min, *max].into_iter().for_each(&mut include),
            Outline::Chain(points) | Outline::Polygon(points) => {
                points.iter().copied().for_each(&mut include)
            }
        }
    }
    let bounds = floors
        .into_iter()
        .fold(bounds.unwrap_or_default(), |bounds, y| {
            bounds.union(Aabb::new([bounds.min.x, y], [bounds.min.x, y]))
        });
    let finite = Aabb::default().expanded(f32::MAX);
    Aabb::new(
        finite.closest_point(bounds.min),
        finite.closest_point(bounds.max),
    )
}

impl Camera {
    /// Centres `region` in the part of a canvas between two corners.
    pub(crate) fn fit(region: Aabb, top_left: Pixel, bottom_right: Pixel) -> Self {
        let size = region.max.precise() - region.min.precise();
        let room = [0, 1].map(|axis| (bottom_right[axis] - top_left[axis]).max(1.0));
        let scale = FILL * (room[0] / size.0[0]).min(room[1] / size.0[1]);
        // A world of one point has no size to go by.
        let mut camera = Self {
            corner: region.min.precise() + size * 0.5,
            scale: if scale.is_finite() { scale } else { 32.0 },
        };
        camera.pan([0, 1].map(|axis| top_left[axis] + room[axis] / 2.0));
        camera
    }

    pub(crate) fn scale(self) -> f64 {
        self.scale
    }

    #[inline]
    pub(crate) fn to_pixel(self, point: Vec2) -> Pixel {
        let offset = point.precise() - self.corner;
        [offset.0[0] * self.scale, -offset.0[1] * self.scale]
    }

    /// Moves the picture by so many pixels.
    pub(crate) fn pan(&mut self, [right, down]: Pixel) {
        self.corner = self.corner - Precise([right, -down]) * (1.0 / self.scale);
    }
}

#[cfg(feature = "view")]
impl Camera {
    pub(crate) fn to_world(self, [x, y]: Pixel) -> Vec2 {
        (self.corner + Precise([x, -y]) * (1.0 / self.scale)).rounded()
    }

    /// Magnifies the picture, keeping what is at `pivot` in place.
    pub(crate) fn zoom(&mut self, pivot: Pixel, factor: f64) {
        self.pan(pivot.map(|coordinate| -coordinate));
        self.scale = (self.scale * factor).clamp(1e-40, 1e40);
        self.pan(pivot);
    }
}
