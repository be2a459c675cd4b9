//! A point or a direction in each lane, in any number of dimensions.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::{Floats, Lanes, Mask};

/// By axis. Sums run from the first axis to the last, so every back end rounds alike.
#[derive(Clone, Copy)]
pub(crate) struct Vector<L: Lanes, const D: usize = 2>(pub(crate) [L::Floats; D]);

/// `vector` with each component replaced. `array::map` does not promise to be inlined.
macro_rules! by_axis {
    ($vector:expr, |$axis:ident| $component:expr) => {{
        let mut result = $vector;
        for $axis in 0..D {
            result.0[$axis] = $component;
        }
        result
    }};
}

/// Combines one value for each axis, from the first on.
macro_rules! fold_axes {
    ($combine:path, |$axis:ident| $value:expr) => {{
        let $axis = 0;
        let mut result = $value;
        for $axis in 1..D {
            result = $combine(result, $value);
        }
        result
    }};
}

#[allow(clippy::needless_range_loop, reason = "an axis indexes several arrays")]
impl<L: Lanes, const D: usize> Vector<L, D> {
    /// The vectors with `value` on every axis.
    #[inline(always)]
    pub(crate) fn diagonal(value: L::Floats) -> Self {
        Self([value; D])
    }

    #[inline(always)]
    pub(crate) fn zero(lanes: L) -> Self {
        Self::diagonal(lanes.splat(0.0))
    }

    #[inline(always)]
    pub(crate) fn splat(lanes: L, vector: impl Into<[f32; D]>) -> Self {
        let vector = vector.into();
        by_axis!(Self::zero(lanes), |axis| lanes.splat(vector[axis]))
    }

    /// Loads from `row` on, out of a column for each axis.
    #[inline(always)]
    pub(crate) fn load(lanes: L, columns: &[impl AsRef<[f32]>; D], row: usize) -> Self {
        by_axis!(Self::zero(lanes), |axis| lanes
            .load(&columns[axis].as_ref()[row..]))
    }

    /// The same, with `fill` in the lanes past the columns' end.
    #[inline(always)]
    pub(crate) fn load_or(
        lanes: L,
        columns: &[impl AsRef<[f32]>; D],
        row: usize,
        fill: f32,
    ) -> Self {
        by_axis!(Self::zero(lanes), |axis| lanes
            .load_or(&columns[axis].as_ref()[row..], fill))
    }

    #[inline(always)]
    pub(crate) fn store(self, columns: &mut [impl AsMut<[f32]>; D], row: usize) {
        for axis in 0..D {
            self.0[axis].store(&mut columns[axis].as_mut()[row..]);
        }
    }

    /// Stores as many lanes as there is room for.
    #[inline(always)]
    pub(crate) fn store_partial(self, columns: &mut [impl AsMut<[f32]>; D], row: usize) {
        for axis in 0..D {
            self.0[axis].store_partial(&mut columns[axis].as_mut()[row..]);
        }
    }

    /// `if mask { yes } else { no }`
    #[inline(always)]
    pub(crate) fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        by_axis!(yes, |axis| mask.select(yes.0[axis], no.0[axis]))
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        by_axis!(self, |axis| self.0[axis].min(other.0[axis]))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        by_axis!(self, |axis| self.0[axis].max(other.0[axis]))
    }

    /// Whether no component exceeds that of `other`.
    #[inline(always)]
    pub(crate) fn all_le(self, other: Self) -> L::Mask {
        fold_axes!(std::ops::BitAnd::bitand, |axis| self.0[axis]
            .le(other.0[axis]))
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> L::Floats {
        fold_axes!(Add::add, |axis| self.0[axis] * other.0[axis])
    }

    #[inline(always)]
    pub(crate) fn length_squared(self) -> L::Floats {
        self.dot(self)
    }

    #[inline(always)]
    pub(crate) fn length(self) -> L::Floats {
        self.length_squared().sqrt()
    }

    /// The sum of the components' magnitudes.
    #[inline(always)]
    pub(crate) fn sum_norm(self) -> L::Floats {
        fold_axes!(Add::add, |axis| self.0[axis].abs())
    }

    /// The greatest of the components' magnitudes.
    #[inline(always)]
    pub(crate) fn max_norm(self) -> L::Floats {
        fold_axes!(Floats::max, |axis| self.0[axis].abs())
    }
}

impl<L: Lanes> Vector<L, 2> {
    /// `self` times `along`, plus `self` turned a quarter anticlockwise times `across`.
    #[inline(always)]
    pub(crate) fn combine(self, along: L::Floats, across: L::Floats) -> Self {
        let [x, y] = self.0;
        Self([along * x - across * y, along * y + across * x])
    }

    /// Positive when `other` points to the left of `self`.
    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> L::Floats {
        self.0[0] * other.0[1] - self.0[1] * other.0[0]
    }
}

impl<L: Lanes, const D: usize> Add for Vector<L, D> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        by_axis!(self, |axis| self.0[axis] + other.0[axis])
    }
}

impl<L: Lanes, const D: usize> Sub for Vector<L, D> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        by_axis!(self, |axis| self.0[axis] - other.0[axis])
    }
}

impl<L: Lanes, const D: usize> Neg for Vector<L, D> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        by_axis!(self, |axis| -self.0[axis])
    }
}

impl<L: Lanes, const D: usize> Mul<L::Floats> for Vector<L, D> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: L::Floats) -> Self {
        by_axis!(self, |axis| self.0[axis] * factor)
    }
}

impl<L: Lanes, const D: usize> Div<L::Floats> for Vector<L, D> {
    type Output = Self;

    #[inline(always)]
    fn div(self, divisor: L::Floats) -> Self {
        by_axis!(self, |axis| self.0[axis] / divisor)
    }
}
