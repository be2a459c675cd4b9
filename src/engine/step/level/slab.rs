//! Tests boxes against a wall in lanes. The box around a slanted wall holds much that is nowhere near it.

use crate::engine::space::Space;
use crate::engine::step::box_tree::{Boxes, CLUSTER};
use crate::engine::store::Wall;
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, Facet, Precise, Primitive};
use crate::simd::{Floats, Lanes, Mask, Vector};
use crate::spatial::WideBox;

/// Where a wall is: within a box, and between two heights along its normal.
pub(super) struct Slab<S: Space> {
    bounds: Aabb<S>,
    normal: S::Vector,
    bottom: f32,
    top: f32,
    /// The size of its coordinates, which bounds their rounding.
    scale: f32,
}

impl<S: Space> Slab<S> {
    /// One that moves has only its `bounds`.
    #[inline]
    pub(super) fn new(wall: &Wall<'_, S>, bounds: Aabb<S>) -> Self {
        let front = wall.primitive.front().filter(|_| wall.sweep.is_none());
        let normal = front.map_or(S::Vector::ZERO, Precise::rounded);
        let (bottom, top, scale) = match wall.primitive {
            Primitive::Plane { offset, .. } if front.is_some() => (f32::MIN, offset, offset.abs()),
            Primitive::Facet(facet) => {
                let corner = facet.corners().next().unwrap_or_default();
                let height = normal.dot(corner);
                (
                    height - wall.surface.radius,
                    height + wall.surface.radius,
                    corner.precise().sum_norm() as f32,
                )
            }
            _ => (0.0, 0.0, 0.0),
        };
        Self {
            bounds,
            normal,
            bottom,
            top,
            scale,
        }
    }

    /// Which of a cluster's worth of boxes, from `first` on, may reach it. Their corners are rounded by a `radius`.
    #[inline(always)]
    pub(super) fn reaching<L: Lanes, const SPAN: usize>(
        &self,
        lanes: L,
        boxes: &Boxes<S, &mut [f32], SPAN>,
        first: usize,
        radius: impl Fn(usize) -> L::Floats,
    ) -> u64 {
        let meeting = boxes.meeting::<L, CLUSTER>(lanes, first, self.bounds);
        if meeting == 0 {
            return 0;
        }
        let (normal, mut reaching) = (Vector::splat(lanes, self.normal), 0);
        let slant = Vector::splat(lanes, self.normal.map(f32::abs));
        let corner = (slant.sum_norm() - lanes.splat(1.0)) * lanes.splat(2.0);
        for offset in (0..CLUSTER)
            .step_by(L::WIDTH)
            .take_while(|offset| meeting >> offset != 0)
        {
            let WideBox { min, max } =
                WideBox::<L, S>::load_or_empty(lanes, &boxes.min, &boxes.max, first + offset);
            let rounding =
                (min.sum_norm() + max.sum_norm() + lanes.splat(self.scale)) * lanes.splat(1e-5);
            let (middle, half) = (
                normal.dot(min + max),
                slant.dot(max - min) + rounding - radius(first + offset) * corner,
            );
            let is_clear = (middle - half).gt(lanes.splat(2.0 * self.top))
                | (middle + half).lt(lanes.splat(2.0 * self.bottom));
            reaching |= u64::from((!is_clear).bits()) << offset;
        }
        reaching & meeting
    }
}
