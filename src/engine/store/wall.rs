//! One convex piece of a shape.

use super::Role;
use super::shape::StoredShape;
use crate::count::{Components, Count};
use crate::engine::model::ShapeId;
use crate::engine::space::{Boundary, Space};
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, Precise, Primitive, RoundedBox, Spin, Sweep};

/// The radii that a centre must lie in front of a one-sided wall to be stopped by it. A load presses a body
/// in by half as much.
const FACING: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WallKey {
    /// The index of its shape's handle.
    pub(super) shape: u32,
    pub(super) piece: u32,
}

impl<S: Space> StoredShape<S> {
    /// Its wall whose serial has these low bits.
    pub(crate) fn wall_with(&self, serial: u32) -> Option<WallKey> {
        let (shape, piece) = (self.id.0.index, serial.wrapping_sub(self.serial as u32));
        ((piece as usize) < self.shape.outline.pieces()).then_some(WallKey { shape, piece })
    }
}

/// What a step usually needs of a shape. It is small, since a level may have thousands of lone segments.
#[derive(Clone, Copy)]
pub(crate) struct Surface<S: Space> {
    pub(crate) id: ShapeId,
    pub(super) serial: u64,
    pub(crate) role: Role,
    /// The restitution and the friction, each tagged with its rule.
    pub(crate) material: [f32; 2],
    pub(crate) rolling_resistance: f32,
    pub(crate) radius: f32,
    pub(crate) event_mask: u32,
    pub(super) is_solid: bool,
    one_sided: bool,
    pub(super) is_belt: bool,
    /// If not, it stands at its outline.
    pub(super) is_movable: bool,
    first_piece: Primitive<S>,
}

impl<S: Space> Surface<S> {
    pub(super) fn of(stored: &StoredShape<S>) -> Self {
        let shape = &stored.shape;
        Self {
            id: stored.id,
            serial: stored.serial,
            role: Role::of_shape(shape),
            material: [
                shape.restitution_rule.tag(shape.restitution),
                shape.friction_rule.tag(shape.friction),
            ],
            rolling_resistance: shape.rolling_resistance,
            radius: shape.radius,
            event_mask: shape.event_mask,
            is_solid: shape.solid && shape.has_facets(),
            one_sided: shape.one_sided && shape.has_facets(),
            is_belt: shape.surface_speed != Spin::<S>::ZERO,
            is_movable: shape.is_moving() || shape.is_displaced(),
            first_piece: shape.outline.piece(0),
        }
    }
}

/// A plane, a segment or a triangle, where it is at the start of the step.
#[derive(Clone, Copy)]
pub(crate) struct Wall<'a, S: Space> {
    pub(crate) primitive: Primitive<S>,
    pub(crate) surface: &'a Surface<S>,
    /// How it moves in this step, if it does.
    pub(crate) sweep: Option<&'a Sweep<S>>,
    /// If it is a belt.
    belt: Option<&'a StoredShape<S>>,
}

impl<'a, S: Space> Wall<'a, S> {
    #[inline(always)]
    pub(super) fn new(
        surface: &'a Surface<S>,
        owner: impl FnOnce() -> &'a StoredShape<S>,
        piece: u32,
    ) -> Self {
        let mut wall = Self {
            primitive: surface.first_piece,
            surface,
            sweep: None,
            belt: None,
        };
        if piece != 0 || surface.is_movable || surface.is_belt {
            let owner = owner();
            wall.primitive = owner.shape.outline.piece(piece as usize);
            if surface.is_movable {
                (wall.primitive, wall.sweep) = (owner.place(wall.primitive), owner.sweep());
            }
            wall.belt = surface.is_belt.then_some(owner);
        }
        wall
    }

    /// Half its thickness.
    #[inline]
    pub(crate) fn radius(&self) -> f64 {
        self.surface.radius.into()
    }

    #[inline]
    pub(crate) fn is_one_sided(&self) -> bool {
        self.surface.one_sided
    }

    /// Whether it lets a ball through, being one-sided and not faced by it.
    #[inline]
    pub(crate) fn lets_through(&self, center: Precise<S>, radius: f64) -> bool {
        self.is_one_sided()
            && !self
                .primitive
                .is_faced(center, FACING * radius + self.radius())
    }

    #[inline]
    pub(crate) fn surface_velocity(&self) -> S::Vector {
        let Some(owner) = self.belt else {
            return S::Vector::ZERO;
        };
        let speed = owner.shape.surface_speed;
        let velocity = if S::SpinAxes::LEN == 1 {
            let front = self.primitive.front().unwrap_or_else(Precise::zero);
            front.combine(0.0, -speed.precise())
        } else {
            let own = Precise::from_fn(|axis| speed.at(axis).into());
            owner.pose.map_or(own, |pose| pose.rotation.apply(own))
        };
        velocity.rounded()
    }

    /// As [`Primitive::may_cross`], at any time of the step.
    #[inline]
    pub(crate) fn may_cross(&self, mut region: Aabb<S>) -> bool {
        if let Some(sweep) = self.sweep {
            region = sweep.reaching(RoundedBox::within(region, 0.0)).bounds();
        }
        self.primitive.may_cross(region)
    }
}
