//! Eight boxes in lanes, and the tests of a box and of a ray against them.

use crate::count::{Components, Count};
use crate::geometry::generic::{Aabb, Ball};
use crate::geometry::{Geometry, RoundedBox};
use crate::simd::f32x8;
use crate::spatial::{larger, smaller};

pub(super) const WIDTH: usize = 8;

/// A box as its sides: the minima, and then the maxima.
pub(super) type Sides<S> = <<S as Geometry>::Sides as Count>::Of<f32>;

#[inline]
pub(super) fn sides<S: Geometry>(Aabb { min, max }: Aabb<S>) -> Sides<S> {
    S::Sides::of(|side| if side < S::LEN { min } else { max }.at(side % S::LEN))
}

/// A box that no probe meets, and that leaves a union as it is.
#[inline]
pub(super) fn blank<S: Geometry>() -> Sides<S> {
    S::Sides::of(|side| {
        if side < S::LEN {
            f32::INFINITY
        } else {
            f32::NEG_INFINITY
        }
    })
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Node<S: Geometry>(<S::Sides as Count>::Of<[f32; WIDTH]>);

impl<S: Geometry> Node<S> {
    /// A node of up to [`WIDTH`] boxes. The other lanes are blank.
    pub(super) fn new(boxes: impl Iterator<Item = Sides<S>>) -> Self {
        let mut node = Self(S::Sides::of(|side| [blank::<S>()[side]; WIDTH]));
        for (lane, sides) in boxes.enumerate() {
            node.set(lane, sides);
        }
        node
    }

    #[inline(always)]
    pub(super) fn around_balls(
        center: impl Fn(usize) -> [f32; WIDTH],
        radius: [f32; WIDTH],
    ) -> Self {
        let radius = f32x8::from_array(radius);
        Self(S::Sides::of(|side| {
            let center = f32x8::from_array(center(side % S::LEN));
            if side < S::LEN {
                center - radius
            } else {
                center + radius
            }
            .to_array()
        }))
    }

    pub(super) fn get(&self, lane: usize) -> Sides<S> {
        S::Sides::of(|side| self.0[side][lane])
    }

    pub(super) fn set(&mut self, lane: usize, sides: Sides<S>) {
        for (lanes, side) in self.0.as_mut().iter_mut().zip(sides) {
            lanes[lane] = side;
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.0[0] == [f32::INFINITY; WIDTH]
    }

    /// Has each lane hold that of `other` too.
    #[inline(always)]
    pub(super) fn grow(&mut self, other: &Self) {
        self.0 = S::Sides::of(|side| match side < S::LEN {
            true => self.side(side).fast_min(other.side(side)).to_array(),
            false => self.side(side).fast_max(other.side(side)).to_array(),
        });
    }

    pub(super) fn union(&self) -> Sides<S> {
        S::Sides::of(|side| match side < S::LEN {
            true => self.0[side].into_iter().fold(f32::INFINITY, smaller),
            false => self.0[side].into_iter().fold(f32::NEG_INFINITY, larger),
        })
    }

    #[inline(always)]
    fn side(&self, side: usize) -> f32x8 {
        f32x8::from_array(self.0[side.min(S::Sides::LEN - 1)])
    }
}

/// Keeps a probe's coordinates finite, so that it cannot reach a blank lane.
#[inline]
fn finite(coordinate: f32) -> f32x8 {
    f32x8::splat(coordinate.clamp(f32::MIN, f32::MAX))
}

/// A region that stands still.
pub(super) trait Probe<S: Geometry> {
    /// A bit for each lane that overlaps or touches it.
    fn test(&self, node: &Node<S>) -> u32;
}

pub(super) struct BoxProbe<S: Geometry>(<S::Sides as Count>::Of<f32x8>);

impl<S: Geometry> BoxProbe<S> {
    #[inline]
    pub(super) fn new(region: Aabb<S>) -> Self {
        Self(S::Sides::of(|side| finite(sides(region)[side])))
    }
}

impl<S: Geometry> Probe<S> for BoxProbe<S> {
    #[inline(always)]
    fn test(&self, node: &Node<S>) -> u32 {
        let meets = |min: usize| {
            let max = S::LEN + min;
            node.side(min).simd_le(self.0[max]) & node.side(max).simd_ge(self.0[min])
        };
        (1..S::LEN)
            .fold(meets(0), |all, axis| all & meets(axis))
            .to_bitmask()
    }
}

pub(super) struct RoundedProbe<S: Geometry> {
    core: BoxProbe<S>,
    squared_radius: f32x8,
}

impl<S: Geometry> RoundedProbe<S> {
    #[inline]
    pub(super) fn new(RoundedBox { core, radius }: RoundedBox<S>) -> Self {
        Self {
            core: BoxProbe::new(core),
            squared_radius: f32x8::splat(radius * radius * (1.0 + 8.0 * f32::EPSILON)),
        }
    }
}

impl<S: Geometry> Probe<S> for RoundedProbe<S> {
    #[inline(always)]
    fn test(&self, node: &Node<S>) -> u32 {
        let squared = (0..S::LEN).fold(f32x8::ZERO, |sum, min| {
            let (max, core) = (S::LEN + min, &self.core.0);
            let gap = (node.side(min) - core[max]).fast_max(core[min] - node.side(max));
            let gap = gap.fast_max(f32x8::ZERO);
            sum + gap * gap
        });
        squared.simd_le(self.squared_radius).to_bitmask()
    }
}

/// When a moving ball's edge passes one side of the boxes.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    side: usize,
    start: f32x8,
    time_per_length: f32x8,
}

impl Crossing {
    /// Covers the roundings of a crossing time, and of the caller's limit.
    const SLACK: f32 = 8.0 * f32::EPSILON;

    /// The entry to and the exit from a box along one axis, the one early and the other late.
    #[inline]
    fn pair([min, max]: [usize; 2], origin: f32, delta: f32, radius: f32) -> [Self; 2] {
        // The least normal number covers a movement so short that its inverse overflows.
        let reach = radius + f32::MIN_POSITIVE;
        let min_side = (min, (origin + reach).next_up());
        let max_side = (max, (origin - reach).next_down());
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
    fn time<S: Geometry>(&self, node: &Node<S>) -> f32x8 {
        (node.side(self.side) - self.start) * self.time_per_length
    }
}

pub(super) struct RayProbe<S: Geometry> {
    crossings: S::Of<[Crossing; 2]>,
    pub(super) limit: f32,
}

impl<S: Geometry> RayProbe<S> {
    #[inline]
    pub(super) fn new(Ball { center, radius }: Ball<S>, delta: S::Vector, limit: f32) -> Self {
        let pair = |axis: usize| {
            Crossing::pair(
                [axis, S::LEN + axis],
                center.at(axis),
                delta.at(axis),
                radius,
            )
        };
        Self {
            crossings: S::of(pair),
            limit,
        }
    }

    /// A bit for each lane that the ball may touch within the limit, and the times of entry.
    ///
    /// A time is NaN only for a side that lies just out of reach, where either answer will do.
    #[inline(always)]
    pub(super) fn test(&self, node: &Node<S>) -> (u32, [f32; WIDTH]) {
        let [mut entry, mut exit] = self.crossings[0].map(|crossing| crossing.time(node));
        for [into, out] in &self.crossings.as_ref()[1..] {
            (entry, exit) = (
                entry.fast_max(into.time(node)),
                exit.fast_min(out.time(node)),
            );
        }
        let (entry, exit) = (
            entry.fast_max(f32x8::ZERO),
            exit.fast_min(f32x8::splat(self.limit)),
        );
        (entry.simd_le(exit).to_bitmask(), entry.to_array())
    }
}
