//! One lane of plain numbers: what the kernels cost without SIMD.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Sub};

use super::portable::inlined;
use super::{Floats, Ints, Lanes, Mask, Record, Records};

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

/// Wrapped, so that its methods cannot be mistaken for those of `f32`.
#[derive(Clone, Copy)]
pub(crate) struct Float(f32);

#[derive(Clone, Copy)]
pub(crate) struct Int(u32);

macro_rules! operators {
    ($lane:ty: $($operator:ident $method:ident $combine:ident),*) => {$(
        impl $operator for $lane {
            type Output = Self;
            inlined! { fn $method(self, other: Self) -> Self { Self(self.0.$combine(other.0)) } }
        }
    )*};
}
operators!(Float: Add add add, Sub sub sub, Mul mul mul, Div div div);
operators!(Int: Add add wrapping_add, Sub sub wrapping_sub, Mul mul wrapping_mul);
operators!(Int: BitAnd bitand bitand, BitOr bitor bitor, BitXor bitxor bitxor);

impl std::ops::Neg for Float {
    type Output = Self;
    inlined! { fn neg(self) -> Self { Self(-self.0) } }
}

impl Lanes for Scalar {
    const WIDTH: usize = 1;
    type Floats = Float;
    type Ints = Int;
    type Mask = bool;

    #[inline(never)]
    fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        kernel(self)
    }

    inlined! {
        fn splat(self, value: f32) -> Float { Float(value) }
        fn load(self, from: &[f32]) -> Float { Float(from[0]) }
        fn lookup(self, table: &[f32], index: Int) -> Float { Float(table[(index.0 as usize).min(table.len() - 1)]) }
        fn splat_int(self, value: u32) -> Int { Int(value) }
        fn load_ints(self, from: &[u32]) -> Int { Int(from[0]) }
    }
}

impl Floats<Scalar> for Float {
    inlined! {
        fn store(self, to: &mut [f32]) { to[0] = self.0 }
        fn sqrt(self) -> Self { Self(self.0.sqrt()) }
        fn abs(self) -> Self { Self(self.0.abs()) }
        fn floor(self) -> Self { Self(self.0.floor()) }
        fn min(self, other: Self) -> Self { if self.0 < other.0 { self } else { other } }
        fn max(self, other: Self) -> Self { if self.0 > other.0 { self } else { other } }
        fn lt(self, other: Self) -> bool { self.0 < other.0 }
        fn le(self, other: Self) -> bool { self.0 <= other.0 }
        fn eq(self, other: Self) -> bool { self.0 == other.0 }
        fn to_bits(self) -> Int { Int(self.0.to_bits()) }
        fn truncate(self) -> Int { Int(self.0 as u32) }
    }
}

impl Ints<Scalar> for Int {
    inlined! {
        fn store(self, to: &mut [u32]) { to[0] = self.0 }
        fn shr(self, bits: u32) -> Self { Self(self.0 >> bits) }
        fn max(self, other: Self) -> Self { Self(self.0.max(other.0)) }
        fn eq(self, other: Self) -> bool { self.0 == other.0 }
        fn lt(self, other: Self) -> bool { self.0 < other.0 }
        fn to_floats(self) -> Float { Float(f32::from_bits(self.0)) }
        fn compress(self, _: bool) -> Self { self }
    }
}

impl Mask<Scalar> for bool {
    inlined! {
        fn bits(self) -> u32 { self.into() }
        fn select(self, yes: Float, no: Float) -> Float { if self { yes } else { no } }
    }
}

impl Records for Scalar {
    inlined! {
        fn join(self, read: impl Fn(usize) -> Record) -> [Float; 4] { read(0).0.map(Float) }
        fn split(self, fields: [Float; 4], mut write: impl FnMut(usize, Record)) {
            write(0, Record(fields.map(|field| field.0)));
        }
    }
}
