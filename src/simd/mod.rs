//! SIMD lanes, and the choice among them at run time.
//!
//! A kernel is written once, generic over [`Lanes`] and marked `#[inline(always)]`, and is run
//! through [`dispatch!`]. Whatever it calls with lanes, closures included, must be
//! `#[inline(always)]` too: a function that is not inlined is compiled without the CPU's features.

#![allow(unsafe_code)]
#![cfg_attr(one_backend, allow(dead_code, unused_imports))]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(test)]
mod emulated;
mod fields;
mod indices;
mod lanes;
mod level;
#[cfg(target_arch = "x86_64")]
mod opaque;
mod portable;
mod prefetch;
mod records;
mod scalar;
#[cfg(test)]
mod tests;
mod vector;

#[cfg(test)]
pub(crate) use emulated::Emulated;
pub(crate) use fields::{Cursor, Fields, MAX_FIELDS, Packed, RecordColumn, record};
pub(crate) use indices::{Indices, Lookup};
pub(crate) use lanes::{Floats, IOTA, Ints, Lanes, MAX_WIDTH, Mask, ones};
pub(crate) use level::Backend;
pub use level::SimdLevel;
pub(crate) use portable::Portable;
pub(crate) use prefetch::prefetch;
pub(crate) use records::{Record, Records};
pub(crate) use scalar::Scalar;
pub(crate) use vector::{Vector, first};
pub(crate) use wide::bytemuck::{cast_slice, cast_slice_mut};
/// For work too short to repay a dispatch.
pub(crate) use wide::{f32x8, u32x4};
#[cfg(target_arch = "x86_64")]
pub(crate) use {avx2::Avx2, avx512::Avx512};

/// Evaluates `body` with `lanes` bound to the best back end that both the level and the CPU allow.
macro_rules! dispatch_native {
    ($level:expr, |$lanes:ident| $body:expr) => {
        match $crate::simd::Backend::at_most($level) {
            // For checks of other things than lanes, which then build in a fraction of the time.
            #[cfg(one_backend)]
            _ => $crate::simd::Lanes::run(
                $crate::simd::Portable,
                #[inline(always)]
                |$lanes| $body,
            ),
            #[cfg(not(one_backend))]
            $crate::simd::Backend::Scalar(token) => $crate::simd::Lanes::run(
                token,
                #[inline(always)]
                |$lanes| $body,
            ),
            #[cfg(not(one_backend))]
            $crate::simd::Backend::Portable(token) => $crate::simd::Lanes::run(
                token,
                #[inline(always)]
                |$lanes| $body,
            ),
            #[cfg(all(target_arch = "x86_64", not(one_backend)))]
            $crate::simd::Backend::Avx2(token) => $crate::simd::Lanes::run(
                token,
                #[inline(always)]
                |$lanes| $body,
            ),
            #[cfg(all(target_arch = "x86_64", not(one_backend)))]
            $crate::simd::Backend::Avx512(token) => $crate::simd::Lanes::run(
                token,
                #[inline(always)]
                |$lanes| $body,
            ),
        }
    };
}
#[cfg(not(test))]
pub(crate) use dispatch_native as dispatch;
#[cfg(test)]
use dispatch_native;

/// In the crate's own unit tests, every level above `Portable` is sixteen emulated lanes, and
/// the rest are `Scalar`, which compiles soonest. The tests under `tests/` run the CPU's back ends.
#[cfg(test)]
macro_rules! dispatch {
    ($level:expr, |$lanes:ident| $body:expr) => {
        if $level <= $crate::simd::SimdLevel::Portable {
            $crate::simd::Lanes::run($crate::simd::Scalar, |$lanes| $body)
        } else {
            $crate::simd::Lanes::run($crate::simd::Emulated, |$lanes| $body)
        }
    };
}
#[cfg(test)]
pub(crate) use dispatch;
