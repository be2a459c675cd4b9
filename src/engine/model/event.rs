//! Contact events, as callers receive them.

use super::choice::choice;
use super::{BodyId, Target};
use crate::engine::space::Space;

choice! {
    /// Which end of a contact an event marks.
    pub enum Phase {
        /// The two touched in this step and not in the one before, or struck each other anew.
        Begin = "begin",
        /// The two no longer touch, or one of them was removed. It also comes before a new blow.
        End = "end",
    }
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
    /// The impulse of the whole blow, along the normal. It is 0 at an end, and for a sensor.
    pub impulse: f32,
    /// How fast the two approached along the normal. It is 0 at an end.
    pub speed: f32,
    /// When they met, as a share of the step. It is 0 at an end.
    pub time: f32,
    /// Whether one of the two is a sensor.
    pub sensor: bool,
    /// The `user` value of `body`, even if that has been removed.
    pub body_user: u64,
    /// The same for `other`.
    pub other_user: u64,
}
