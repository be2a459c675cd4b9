//! Contact events, as callers receive them.

use super::{BodyId, Target};
use crate::engine::space::Space;

/// Which end of a contact an event marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The two touched in this step, and not in the one before.
    Begin,
    /// The two no longer touch, or one of them was removed.
    End,
}

/// Two things began or ceased to touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactEvent<S: Space> {
    /// Whether the contact began or ended.
    pub phase: Phase,
    /// Of two bodies, the one with the lower handle. It may be stale at an end.
    pub body: BodyId,
    /// What it touched.
    pub other: Target,
    /// Where they touched; at an end, where they last did.
    pub point: S::Vector,
    /// The unit vector from `body` toward `other`.
    pub normal: S::Vector,
    /// The impulse along the normal during the step. It is 0 at an end, and for a sensor.
    pub impulse: f32,
    /// Whether one of the two is a sensor.
    pub sensor: bool,
}

impl<S: Space> ContactEvent<S> {
    /// A contact between solid things, in either order.
    pub(crate) fn touch(
        body: BodyId,
        other: Target,
        point: S::Vector,
        normal: S::Vector,
        impulse: f32,
    ) -> Self {
        let (body, other, normal) = match other {
            Target::Body(other) if other < body => (other, Target::Body(body), -normal),
            _ => (body, other, normal),
        };
        Self {
            phase: Phase::Begin,
            body,
            other,
            point,
            normal,
            impulse: impulse.min(f32::MAX),
            sensor: false,
        }
    }

    pub(crate) fn of_sensor(self) -> Self {
        Self {
            sensor: true,
            ..self
        }
    }

    pub(crate) fn key(&self) -> (BodyId, Target) {
        (self.body, self.other)
    }

    /// The pair as each of its bodies sees it.
    pub(crate) fn both_keys(&self) -> impl Iterator<Item = (BodyId, Target)> + use<S> {
        let mirrored = match self.other {
            Target::Body(other) => Some((other, Target::Body(self.body))),
            Target::Shape(_) => None,
        };
        [self.key()].into_iter().chain(mirrored)
    }
}
