//! Eight boxes in lanes, and the tests of a box and of a ray against them.

use crate::geometry::{Aabb, Circle, Vec2};
use crate::simd::f32x8;
use crate::spatial::{larger, smaller};

pub(super) const WIDTH: usize = 8;

/// A box as its sides: min x, min y, max x, max y.
pub(super) type Sides = [f32; 4];

pub(super) fn sides(Aabb { min, max }: Aabb) -> Sides {
    [min.x, min.y, max.x, max.y]
}

/// A box that no probe meets, and that leaves a union as it is.
pub(super) const BLANK: Sides = [
    f32::INFINITY,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NEG_INFINITY,
];

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Node([[f32; WIDTH]; 4]);

impl Node {
    /// A node of up to [`WIDTH`] boxes. The other lanes are blank.
    pub(super) fn new(boxes: impl Iterator<Item = Sides>) -> Self {
        let mut node = Self(BLANK.map(|side| [side; WIDTH]));
        for (lane, sides) in boxes.enumerate() {
            node.set(lane, sides);
        }
        node
    }

    #[inline(always)]
    pub(super) fn around_circles(x: [f32; WIDTH], y: [f32; WIDTH], radius: [f32; WIDTH]) -> Self {
        let (x, y, radius) = (
            f32x8::from_array(x),
            f32x8::from_array(y),
            f32x8::from_array(radius),
        );
        Self([
            (x - radius).to_array(),
            (y - radius).to_array(),
            (x + radius).to_array(),
            (y + radius).to_array(),
        ])
    }

    pub(super) fn get(&self, lane: usize) -> Sides {
        std::array::from_fn(|side| self.0[side][lane])
    }

    pub(super) fn set(&mut self, lane: usize, sides: Sides) {
        for (lanes, side) in self.0.iter_mut().zip(sides) {
            lanes[lane] = side;
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.0[0] == [BLANK[0]; WIDTH]
    }

    pub(super) fn union(&self) -> Sides {
        let least = |side: usize| self.0[side].into_iter().fold(BLANK[side], smaller);
        let most = |side: usize| self.0[side].into_iter().fold(BLANK[side], larger);
        [least(0), least(1), most(2), most(3)]
    }

    #[inline(always)]
    fn side(&self, side: usize) -> f32x8 {
        f32x8::from_array(self.0[side % 4])
    }
}

/// Keeps a probe's coordinates finite, so that it cannot reach a blank lane.
#[inline]
fn finite(coordinate: f32) -> f32x8 {
    f32x8::splat(coordinate.clamp(f32::MIN, f32::MAX))
}

pub(super) struct BoxProbe([f32x8; 4]);

impl BoxProbe {
    #[inline]
    pub(super) fn new(Aabb { min, max }: Aabb) -> Self {
        Self([finite(min.x), finite(min.y), finite(max.x), finite(max.y)])
    }

    /// A bit for each lane that overlaps or touches the box.
    #[inline(always)]
    pub(super) fn test(&self, node: &Node) -> u32 {
        let [min_x, min_y, max_x, max_y] = self.0;
        let begins_in_time = node.side(0).simd_le(max_x) & node.side(1).simd_le(max_y);
        (begins_in_time & node.side(2).simd_ge(min_x) & node.side(3).simd_ge(min_y)).to_bitmask()
    }
}

/// When a moving circle's edge passes one side of the boxes.
struct Crossing {
    side: usize,
    start: f32x8,
    time_per_length: f32x8,
}

impl Crossing {
    /// Covers the roundings of a crossing time, and of the caller's limit.
    const SLACK: f32 = 8.0 * f32::EPSILON;

    /// The entry to and the exit from a box along one axis, the one early and the other late.
    #[inline]
    fn pair(axis: usize, origin: f32, delta: f32, radius: f32) -> [Self; 2] {
        // The least normal number covers a movement so short that its inverse overflows.
        let reach = radius + f32::MIN_POSITIVE;
        let min_side = (axis, (origin + reach).next_up());
        let max_side = (axis + 2, (origin - reach).next_down());
        let (entry, exit) = if delta.is_sign_negative() {
            (max_side, min_side)
        } else {
            (min_side, max_side)
        };
        let crossing = |(side, start): (usize, f32), factor: f32| Self {
            side,
            start: finite(start),
            time_per_length: f32x8::splat(factor / delta),
        };
        [
            crossing(entry, 1.0 - Self::SLACK),
            crossing(exit, 1.0 + Self::SLACK),
        ]
    }

    #[inline(always)]
    fn time(&self, node: &Node) -> f32x8 {
        (node.side(self.side) - self.start) * self.time_per_length
    }
}

pub(super) struct RayProbe {
    x: [Crossing; 2],
    y: [Crossing; 2],
    pub(super) limit: f32,
}

impl RayProbe {
    #[inline]
    pub(super) fn new(Circle { center, radius }: Circle, delta: Vec2, limit: f32) -> Self {
        Self {
            x: Crossing::pair(0, center.x, delta.x, radius),
            y: Crossing::pair(1, center.y, delta.y, radius),
            limit,
        }
    }

    /// A bit for each lane that the circle may touch within the limit, and the times of entry.
    ///
    /// A time is NaN only for a side that lies just out of reach, where either answer will do.
    #[inline(always)]
    pub(super) fn test(&self, node: &Node) -> (u32, [f32; WIDTH]) {
        let entry = self.x[0]
            .time(node)
            .fast_max(self.y[0].time(node))
            .fast_max(f32x8::ZERO);
        let exit = self.x[1]
            .time(node)
            .fast_min(self.y[1].time(node))
            .fast_min(f32x8::splat(self.limit));
        (entry.simd_le(exit).to_bitmask(), entry.to_array())
    }
}
