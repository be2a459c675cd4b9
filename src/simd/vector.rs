//! A point or a direction in each lane, in any number of dimensions.

use std::ops::{Add, Div, Index, IndexMut, Mul, Neg, Sub};

use super::{Floats, Lanes, Mask};
use crate::count::{Components, Count, turned_axes};

/// By axis. Sums run from the first axis to the last, so every back end rounds alike.
#[derive(Clone, Copy)]
pub(crate) struct Vector<L: Lanes, A: Count>(pub(crate) A::Of<L::Floats>);

/// `vector` with each component replaced. `array::map` does not promise to be inlined.
macro_rules! by_axis {
    ($vector:expr, |$axis:ident| $component:expr) => {{
        let mut result = $vector;
        for $axis in 0..A::LEN {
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
        for $axis in 1..A::LEN {
            result = $combine(result, $value);
        }
        result
    }};
}

/// The value in the first lane.
#[inline(always)]
pub(crate) fn first<L: Lanes>(values: L::Floats) -> f32 {
    let mut all = [0.0; super::MAX_WIDTH];
    values.store(&mut all);
    all[0]
}

impl<L: Lanes, A: Count> Vector<L, A> {
    /// The vector in the first lane.
    #[inline(always)]
    pub(crate) fn first<V: Components<Count = A>>(self) -> V {
        V::from_fn(|axis| first::<L>(self.0[axis]))
    }

    /// The vectors with `value` on every axis.
    #[inline(always)]
    pub(crate) fn diagonal(value: L::Floats) -> Self {
        Self(A::repeat(value))
    }

    #[inline(always)]
    pub(crate) fn zero(lanes: L) -> Self {
        Self::diagonal(lanes.splat(0.0))
    }

    #[inline(always)]
    pub(crate) fn splat(lanes: L, vector: impl Components<Count = A>) -> Self {
        by_axis!(Self::zero(lanes), |axis| lanes.splat(vector.at(axis)))
    }

    /// Loads from `row` on, out of a column for each axis.
    #[inline(always)]
    pub(crate) fn load(
        lanes: L,
        columns: &impl Index<usize, Output: AsRef<[f32]>>,
        row: usize,
    ) -> Self {
        by_axis!(Self::zero(lanes), |axis| lanes
            .load(&columns[axis].as_ref()[row..]))
    }

    /// The same, with `fill` in the lanes past the columns' end.
    #[inline(always)]
    pub(crate) fn load_or(
        lanes: L,
        columns: &impl Index<usize, Output: AsRef<[f32]>>,
        row: usize,
        fill: f32,
    ) -> Self {
        by_axis!(Self::zero(lanes), |axis| lanes
            .load_or(&columns[axis].as_ref()[row..], fill))
    }

    #[inline(always)]
    pub(crate) fn store(
        self,
        columns: &mut impl IndexMut<usize, Output: AsMut<[f32]>>,
        row: usize,
    ) {
        for axis in 0..A::LEN {
            self.0[axis].store(&mut columns[axis].as_mut()[row..]);
        }
    }

    /// Stores as many lanes as there is room for.
    #[inline(always)]
    pub(crate) fn store_partial(
        self,
        columns: &mut impl IndexMut<usize, Output: AsMut<[f32]>>,
        row: usize,
    ) {
        for axis in 0..A::LEN {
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

    /// Which are shorter than `limit`.
    #[inline(always)]
    pub(crate) fn is_shorter(self, limit: L::Floats) -> L::Mask {
        match A::LEN {
            1 => self.0[0].abs().lt(limit),
            _ => self.length_squared().lt(limit * limit),
        }
    }

    /// Shortened to `limit`, where they are longer.
    #[inline(always)]
    pub(crate) fn limited(self, lanes: L, limit: L::Floats) -> Self {
        match A::LEN {
            1 => Self::diagonal(self.0[0].min(limit).max(-limit)),
            // A NaN from a vector of no length gives way to the 1.
            _ => self * (limit / self.length()).min(lanes.splat(1.0)),
        }
    }

    /// The cross product, which turns `self` toward `other`. `R` counts the components of a spin.
    #[inline(always)]
    pub(crate) fn cross<R: Count>(self, other: Self) -> Vector<L, R> {
        let mut spin = Vector::<L, R>::diagonal(self.0[0]);
        for component in 0..R::LEN {
            let [i, j] = turned_axes::<A>(component);
            spin.0[component] = self.0[i] * other.0[j] - self.0[j] * other.0[i];
        }
        spin
    }

    /// `self` times `along`, plus the velocity that `spin` gives its tip.
    #[inline(always)]
    pub(crate) fn combine<R: Count>(self, along: L::Floats, spin: Vector<L, R>) -> Self {
        let mut sum = self * along;
        for component in 0..R::LEN {
            let [i, j] = turned_axes::<A>(component);
            sum.0[i] = sum.0[i] - spin.0[component] * self.0[j];
            sum.0[j] = sum.0[j] + spin.0[component] * self.0[i];
        }
        sum
    }

    /// `spin` without its part about this unit vector, which moves no point along it.
    #[inline(always)]
    pub(crate) fn without_twist<R: Count>(self, spin: Vector<L, R>) -> Vector<L, R> {
        if R::LEN == 1 {
            return spin;
        }
        let about = by_axis!(self, |axis| spin.0[axis]).dot(self);
        let twist = self * about;
        spin - Vector(R::of(
            #[inline(always)]
            |component| twist.0[component],
        ))
    }
}

impl<L: Lanes, A: Count> Add for Vector<L, A> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        by_axis!(self, |axis| self.0[axis] + other.0[axis])
    }
}

impl<L: Lanes, A: Count> Sub for Vector<L, A> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        by_axis!(self, |axis| self.0[axis] - other.0[axis])
    }
}

impl<L: Lanes, A: Count> Neg for Vector<L, A> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        by_axis!(self, |axis| -self.0[axis])
    }
}

impl<L: Lanes, A: Count> Mul<L::Floats> for Vector<L, A> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: L::Floats) -> Self {
        by_axis!(self, |axis| self.0[axis] * factor)
    }
}

impl<L: Lanes, A: Count> Div<L::Floats> for Vector<L, A> {
    type Output = Self;

    #[inline(always)]
    fn div(self, divisor: L::Floats) -> Self {
        by_axis!(self, |axis| self.0[axis] / divisor)
    }
}
