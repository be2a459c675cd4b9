//! Four lanes in `wide`, which uses whatever the build's target guarantees. Eight would take two registers each,
//! and spill: in WebAssembly they are an eighth slower.

use wide::bytemuck::cast;
use wide::{f32x4, u8x16, u32x4};

use super::lanes::{CHOSEN_LANES, last_index};
use super::{Floats, Ints, Lanes, Mask};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

/// For each mask, the bytes of the chosen lanes first.
static CHOSEN_BYTES: [[u8; 16]; 16] = {
    let (mut table, mut place) = ([[0; 16]; 16], 0);
    while place < 256 {
        let (mask, byte) = (place / 16, place % 16);
        table[mask][byte] = 4 * CHOSEN_LANES[mask][byte / 4] + byte as u8 % 4;
        place += 1;
    }
    table
};

/// Defines methods that are always inlined.
macro_rules! inlined {
    ($($method:item)*) => { $(#[inline(always)] $method)* };
}
pub(super) use inlined;

impl Lanes for Portable {
    const WIDTH: usize = 4;
    type Floats = f32x4;
    type Ints = u32x4;
    type Mask = f32x4;

    #[inline(never)]
    fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        kernel(self)
    }

    inlined! {
        fn splat(self, value: f32) -> f32x4 { f32x4::splat(value) }
        fn load(self, from: &[f32]) -> f32x4 { f32x4::from_array(*from.first_chunk().expect("a whole vector")) }
        fn lookup(self, table: &[f32], index: u32x4) -> f32x4 {
            let [a, b, c, d] = index.min(u32x4::splat(last_index(table))).to_array();
            f32x4::from_array([table[a as usize], table[b as usize], table[c as usize], table[d as usize]])
        }
        fn splat_int(self, value: u32) -> u32x4 { u32x4::splat(value) }
        fn load_ints(self, from: &[u32]) -> u32x4 { u32x4::from_array(*from.first_chunk().expect("a whole vector")) }
    }
}

impl Floats<Portable> for f32x4 {
    inlined! {
        fn store(self, to: &mut [f32]) { to[..4].copy_from_slice(self.as_array()) }
        fn sqrt(self) -> Self { self.sqrt() }
        fn abs(self) -> Self { self.abs() }
        fn floor(self) -> Self { self.floor() }
        fn min(self, other: Self) -> Self { self.simd_lt(other).select(self, other) }
        fn max(self, other: Self) -> Self { self.simd_gt(other).select(self, other) }
        fn lt(self, other: Self) -> Self { self.simd_lt(other) }
        fn le(self, other: Self) -> Self { self.simd_le(other) }
        fn eq(self, other: Self) -> Self { self.simd_eq(other) }
        fn to_bits(self) -> u32x4 { self.to_bits() }
        fn truncate(self) -> u32x4 { self.fast_trunc_int().cast_unsigned() }
    }
}

impl Ints<Portable> for u32x4 {
    inlined! {
        fn store(self, to: &mut [u32]) { to[..4].copy_from_slice(self.as_array()) }
        fn shr(self, bits: u32) -> Self { self >> bits }
        fn max(self, other: Self) -> Self { self.max(other) }
        fn eq(self, other: Self) -> f32x4 { f32x4::from_bits(self.simd_eq(other)) }
        fn lt(self, other: Self) -> f32x4 { f32x4::from_bits(self.simd_lt(other)) }
        fn to_floats(self) -> f32x4 { f32x4::from_bits(self) }
        fn compress(self, mask: f32x4) -> Self {
            let bytes: u8x16 = cast(self);
            cast(bytes.shuffle(u8x16::from_array(CHOSEN_BYTES[mask.bits() as usize % 16])))
        }
    }
}

impl Mask<Portable> for f32x4 {
    inlined! {
        fn bits(self) -> u32 { self.to_bitmask() }
        fn select(self, yes: Self, no: Self) -> Self { self.select(yes, no) }
    }
}
