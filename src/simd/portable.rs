//! Eight lanes in `wide`, which uses whatever the build's target guarantees.

use wide::{f32x8, u32x8};

use super::lanes::CHOSEN_LANES;
use super::{Floats, Ints, Lanes, Mask};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

/// Defines methods that are always inlined.
macro_rules! inlined {
    ($($method:item)*) => { $(#[inline(always)] $method)* };
}
pub(super) use inlined;

impl Lanes for Portable {
    const WIDTH: usize = 8;
    type Floats = f32x8;
    type Ints = u32x8;
    type Mask = f32x8;

    #[inline(never)]
    fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        kernel(self)
    }

    inlined! {
        fn splat(self, value: f32) -> f32x8 { f32x8::splat(value) }
        fn load(self, from: &[f32]) -> f32x8 { f32x8::from_array(*from.first_chunk().expect("a whole vector")) }
        fn lookup(self, table: &[f32], index: u32x8) -> f32x8 {
            f32x8::from_array(index.to_array().map(|index| table[(index as usize).min(table.len() - 1)]))
        }
        fn splat_int(self, value: u32) -> u32x8 { u32x8::splat(value) }
        fn load_ints(self, from: &[u32]) -> u32x8 { u32x8::from_array(*from.first_chunk().expect("a whole vector")) }
    }
}

impl Floats<Portable> for f32x8 {
    inlined! {
        fn store(self, to: &mut [f32]) { to[..8].copy_from_slice(self.as_array()) }
        fn sqrt(self) -> Self { self.sqrt() }
        fn abs(self) -> Self { self.abs() }
        fn floor(self) -> Self { self.floor() }
        fn min(self, other: Self) -> Self { self.simd_lt(other).select(self, other) }
        fn max(self, other: Self) -> Self { self.simd_gt(other).select(self, other) }
        fn lt(self, other: Self) -> Self { self.simd_lt(other) }
        fn le(self, other: Self) -> Self { self.simd_le(other) }
        fn eq(self, other: Self) -> Self { self.simd_eq(other) }
        fn to_bits(self) -> u32x8 { self.to_bits() }
        fn truncate(self) -> u32x8 { self.fast_trunc_int().cast_unsigned() }
    }
}

impl Ints<Portable> for u32x8 {
    inlined! {
        fn store(self, to: &mut [u32]) { to[..8].copy_from_slice(self.as_array()) }
        fn shr(self, bits: u32) -> Self { self >> bits }
        fn max(self, other: Self) -> Self { self.max(other) }
        fn eq(self, other: Self) -> f32x8 { f32x8::from_bits(self.simd_eq(other)) }
        fn lt(self, other: Self) -> f32x8 { f32x8::from_bits(self.simd_lt(other)) }
        fn to_floats(self) -> f32x8 { f32x8::from_bits(self) }
        fn compress(self, mask: f32x8) -> Self {
            let chosen = CHOSEN_LANES[mask.bits() as u8 as usize];
            Self::from_array(chosen.map(|lane| self.as_array()[usize::from(lane % 8)]))
        }
    }
}

impl Mask<Portable> for f32x8 {
    inlined! {
        fn bits(self) -> u32 { self.to_bitmask() }
        fn select(self, yes: Self, no: Self) -> Self { self.select(yes, no) }
    }
}
