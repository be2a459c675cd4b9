//! Rays of finite length.

use super::Coordinates;

/// The points `origin + t * delta` for `t` from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ray<S: Coordinates> {
    /// Where it starts.
    pub origin: S::Vector,
    /// Its direction times its length.
    pub delta: S::Vector,
}

impl<S: Coordinates> Ray<S> {
    /// The ray from `origin` to `origin + delta`.
    #[inline]
    pub fn new(origin: impl Into<S::Vector>, delta: impl Into<S::Vector>) -> Self {
        Self {
            origin: origin.into(),
            delta: delta.into(),
        }
    }

    /// The point `origin + time * delta`.
    #[inline]
    pub fn at(self, time: f32) -> S::Vector {
        self.origin + self.delta * time
    }
}
