//! Double-precision vectors, in which the geometry does its arithmetic.
//!
//! A product of up to four `f32` values neither overflows nor underflows in `f64`, so the
//! geometry needs no tolerance at any scale.

use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use crate::count::{Count, Dim};

#[derive(Clone, Copy)]
pub struct Precise<A: Count>(pub(crate) A::Of<f64>);

impl<A: Count> Precise<A> {
    #[inline(always)]
    pub(crate) fn from_fn(component: impl FnMut(usize) -> f64) -> Self {
        Self(A::of(component))
    }

    #[inline(always)]
    pub(crate) fn splat(value: f64) -> Self {
        Self(A::repeat(value))
    }

    #[inline(always)]
    pub(crate) fn zero() -> Self {
        Self::splat(0.0)
    }

    /// The normal between coincident points, as in the solvers.
    #[inline(always)]
    pub(crate) fn right() -> Self {
        Self::from_fn(|axis| f64::from(axis == 0))
    }

    /// Combines a value for each axis, from the first on.
    #[inline(always)]
    fn reduce(value: impl Fn(usize) -> f64, combine: impl Fn(f64, f64) -> f64) -> f64 {
        (1..A::LEN).fold(value(0), |all, axis| combine(all, value(axis)))
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f64 {
        Self::reduce(|axis| self.0[axis] * other.0[axis], Add::add)
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The sum of the components' magnitudes.
    #[inline]
    pub(crate) fn sum_norm(self) -> f64 {
        Self::reduce(|axis| self.0[axis].abs(), Add::add)
    }

    /// The greatest of them.
    #[inline]
    pub(crate) fn max_norm(self) -> f64 {
        Self::reduce(|axis| self.0[axis].abs(), f64::max)
    }

    #[inline]
    pub(crate) fn abs(self) -> Self {
        Self::from_fn(|axis| self.0[axis].abs())
    }

    /// The lesser on each axis.
    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        let lesser = |a: f64, b: f64| if a < b { a } else { b };
        Self::from_fn(|axis| lesser(self.0[axis], other.0[axis]))
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        -(-self).min(-other)
    }

    /// The unit vector, unless this one is zero.
    #[inline]
    pub(crate) fn direction(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0).then(|| Self::from_fn(|axis| self.0[axis] / length))
    }

    /// Shortened to `limit`, if it is longer.
    #[inline]
    pub(crate) fn limited(self, limit: f64) -> Self {
        match A::LEN {
            1 => Self::splat(self.0[0].min(limit).max(-limit)),
            _ if self.dot(self) <= limit * limit => self,
            _ => self * (limit / self.length()),
        }
    }

    /// A vector at a right angle, and no shorter than half of this one. In the plane, it is this
    /// one turned a quarter counter-clockwise.
    #[inline]
    pub(crate) fn perp(self) -> Self {
        let last = A::LEN - 1;
        let other = if self.0[last].abs() > self.0[1].abs() {
            last
        } else {
            1
        };
        let mut turned = Self::zero();
        (turned.0[0], turned.0[other]) = (-self.0[other], self.0[0]);
        turned
    }
}

impl Precise<Dim<2>> {
    /// Positive when `other` points to the left of `self`.
    #[inline]
    pub(crate) fn side_of(self, other: Self) -> f64 {
        self.0[0] * other.0[1] - self.0[1] * other.0[0]
    }
}

impl<A: Count> PartialEq for Precise<A> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (0..A::LEN).all(|axis| self.0[axis] == other.0[axis])
    }
}

impl<A: Count> fmt::Debug for Precise<A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().fmt(formatter)
    }
}

impl<A: Count> Add for Precise<A> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::from_fn(|axis| self.0[axis] + other.0[axis])
    }
}

impl<A: Count> Sub for Precise<A> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::from_fn(|axis| self.0[axis] - other.0[axis])
    }
}

impl<A: Count> Neg for Precise<A> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::from_fn(|axis| -self.0[axis])
    }
}

impl<A: Count> Mul<f64> for Precise<A> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self::from_fn(|axis| self.0[axis] * factor)
    }
}
