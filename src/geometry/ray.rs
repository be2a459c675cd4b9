//! Rays of finite length.

use super::hull::Hull;
use super::{Figure, Impact, Vec2, time_of_impact};

/// The points `origin + t * delta` for `t` from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec2,
    /// Its direction times its length.
    pub delta: Vec2,
}

impl Ray {
    /// The ray from `origin` to `origin + delta`.
    #[inline]
    pub fn new(origin: impl Into<Vec2>, delta: impl Into<Vec2>) -> Self {
        Self {
            origin: origin.into(),
            delta: delta.into(),
        }
    }

    /// The point `origin + time * delta`.
    #[inline]
    pub fn at(self, time: f32) -> Vec2 {
        self.origin + self.delta * time
    }

    /// Where the ray first touches `figure`. A ray that starts inside hits at time 0.
    pub fn cast(self, figure: impl Figure) -> Option<Impact> {
        time_of_impact(self.origin, self.delta, figure)
    }
}

impl Figure for Ray {}

impl From<Ray> for Hull {
    fn from(Ray { origin, delta }: Ray) -> Self {
        Self::line(origin.precise(), origin.precise() + delta.precise())
    }
}
