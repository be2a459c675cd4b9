//! Arrays of `f64` as vectors.

use std::array::from_fn;

use crate::simd::Record;

#[inline(always)]
pub(super) fn dot<const D: usize>(a: [f64; D], b: [f64; D]) -> f64 {
    (1..D).fold(a[0] * b[0], |sum, axis| sum + a[axis] * b[axis])
}

/// The sum of the parts' sizes, which bounds the Euclidean length.
#[inline(always)]
pub(super) fn length<const D: usize>(vector: [f64; D]) -> f64 {
    (1..D).fold(vector[0].abs(), |sum, axis| sum + vector[axis].abs())
}

/// A vector in `f32`, with `last` in the fields after it.
#[inline(always)]
pub(super) fn narrowed<const D: usize>(vector: [f64; D], last: f64) -> Record {
    Record(from_fn(|field| *vector.get(field).unwrap_or(&last) as f32))
}
