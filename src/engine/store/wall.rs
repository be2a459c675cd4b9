//! One convex piece of a shape.

use super::Role;
use crate::count::{Components, Count};
use crate::engine::model::{Shape, ShapeId};
use crate::engine::space::{Space, Turning};
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, Precise, Primitive};

/// The radii that a centre must lie in front of a one-sided wall to be stopped by it. A load presses a body
/// in by half as much.
const FACING: f64 = 0.5;

/// A plane, a segment or a triangle, where it is at the start of the step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall<S: Space> {
    pub(crate) primitive: Primitive<S>,
    /// For a wall that moves, they hold its whole way through the step.
    pub(crate) bounds: Aabb<S>,
    pub(crate) shape: ShapeId,
    pub(crate) role: Role,
    /// Each is tagged with its rule.
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
    pub(crate) event_mask: u32,
    pub(crate) one_sided: bool,
    pub(crate) surface_velocity: S::Vector,
    /// If it moves in this step: its shape's position among the level's moving ones.
    pub(super) movement: Option<u32>,
    /// From the same count as the bodies' serials.
    pub(crate) serial: u64,
}

impl<S: Space> Wall<S> {
    /// The walls of a shape, at rest where it is now. `serial` is that of the first.
    pub(super) fn all(id: ShapeId, shape: &Shape<S>, serial: u64) -> impl Iterator<Item = Self> {
        let (speed, rotation) = (shape.surface_speed.precise(), shape.angle.rotation());
        let surface_velocity = move |primitive: Primitive<S>| match S::SpinAxes::LEN {
            _ if speed == Precise::zero() => Precise::zero(),
            1 => primitive
                .front()
                .map_or(Precise::zero(), |front| front.combine(0.0, -speed)),
            _ => rotation.apply(Precise::from_fn(|axis| shape.surface_speed.at(axis).into())),
        };
        (serial..)
            .zip(shape.primitives())
            .map(move |(serial, primitive)| Self {
                primitive,
                bounds: primitive.bounds(),
                shape: id,
                role: Role::of_shape(shape),
                restitution: shape.restitution_rule.tag(shape.restitution),
                friction: shape.friction_rule.tag(shape.friction),
                event_mask: shape.event_mask,
                one_sided: shape.one_sided && matches!(primitive, Primitive::Facet(_)),
                surface_velocity: surface_velocity(primitive).rounded(),
                movement: None,
                serial,
            })
    }

    /// Whether it lets a ball through, being one-sided and not faced by it.
    #[inline]
    pub(crate) fn lets_through(&self, center: Precise<S>, radius: f64) -> bool {
        self.one_sided && !self.primitive.is_faced(center, FACING * radius)
    }

    /// Whether it carries what rests on it, which then cannot sleep.
    #[inline]
    pub(crate) fn carries(&self) -> bool {
        self.movement.is_some() || self.surface_velocity != S::Vector::ZERO
    }
}
