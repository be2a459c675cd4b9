//! Double-precision vectors, in which the geometry does its arithmetic.
//!
//! A product of up to four `f32` values neither overflows nor underflows in `f64`, so the
//! geometry needs no tolerance at any scale.

use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Precise {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

impl Precise {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);
    /// The normal between coincident points, as in the solvers.
    pub(crate) const RIGHT: Self = Self::new(1.0, 0.0);

    #[inline]
    pub(crate) const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub(crate) fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The lesser on each axis.
    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        let lesser = |a: f64, b: f64| if a < b { a } else { b };
        Self::new(lesser(self.x, other.x), lesser(self.y, other.y))
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        -(-self).min(-other)
    }

    /// The unit vector, unless this one is zero.
    #[inline]
    pub(crate) fn direction(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0).then(|| Self::new(self.x / length, self.y / length))
    }
}

impl Add for Precise {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Precise {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Precise {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f64> for Precise {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
