//! Sixteen lanes in plain arrays, so that tests run the kernels' wide paths on any CPU.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Sub};

use super::{Floats, Ints, Lanes, Mask, Record, Records, ones};

#[derive(Clone, Copy)]
pub(crate) struct Emulated;

#[derive(Clone, Copy)]
pub(crate) struct Array<T>([T; 16]);

impl<T: Copy> Array<T> {
    fn load(from: &[T]) -> Self {
        Self(*from.first_chunk().expect("a whole vector"))
    }

    /// Left out of line, like `map`: inlined into every kernel, they take minutes to compile.
    #[inline(never)]
    fn zip<U>(self, other: Self, combine: impl Fn(T, T) -> U) -> Array<U> {
        Array(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }

    #[inline(never)]
    fn map<U>(self, change: impl Fn(T) -> U) -> Array<U> {
        Array(self.0.map(change))
    }
}

/// Implements methods of two vectors, each by a function of two lanes.
macro_rules! lane_by_lane {
    ($($method:ident -> $output:ty = $combine:expr;)*) => {$(
        fn $method(self, other: Self) -> $output { self.zip(other, $combine) }
    )*};
}

macro_rules! operators {
    ($lane:ty: $($operator:ident $method:ident $combine:expr),*) => {$(
        impl $operator for Array<$lane> {
            type Output = Self;
            lane_by_lane! { $method -> Self = $combine; }
        }
    )*};
}
operators!(f32: Add add f32::add, Sub sub f32::sub, Mul mul f32::mul, Div div f32::div);
operators!(u32: Add add u32::wrapping_add, Sub sub u32::wrapping_sub, Mul mul u32::wrapping_mul);
operators!(u32: BitAnd bitand u32::bitand, BitOr bitor u32::bitor, BitXor bitxor u32::bitxor);
operators!(bool: BitAnd bitand bool::bitand, BitOr bitor bool::bitor);

/// Implements methods of one vector, each by a function of one lane.
macro_rules! each_lane {
    ($($method:ident -> $output:ty = $change:expr;)*) => {$(
        fn $method(self) -> $output { self.map($change) }
    )*};
}

impl Neg for Array<f32> {
    type Output = Self;
    each_lane! { neg -> Self = f32::neg; }
}

impl Not for Array<bool> {
    type Output = Self;
    each_lane! { not -> Self = bool::not; }
}

impl Lanes for Emulated {
    const WIDTH: usize = 16;
    type Floats = Array<f32>;
    type Ints = Array<u32>;
    type Mask = Array<bool>;

    fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        kernel(self)
    }

    fn splat(self, value: f32) -> Array<f32> {
        Array([value; 16])
    }

    fn load(self, from: &[f32]) -> Array<f32> {
        Array::load(from)
    }

    fn splat_int(self, value: u32) -> Array<u32> {
        Array([value; 16])
    }

    fn load_ints(self, from: &[u32]) -> Array<u32> {
        Array::load(from)
    }

    fn lookup(self, table: &[f32], index: Array<u32>) -> Array<f32> {
        index.map(|index| table[index as usize % table.len()])
    }
}

impl Floats<Emulated> for Array<f32> {
    fn store(self, to: &mut [f32]) {
        to[..16].copy_from_slice(&self.0);
    }

    each_lane! {
        sqrt -> Self = f32::sqrt;
        abs -> Self = f32::abs;
        floor -> Self = f32::floor;
        to_bits -> Array<u32> = f32::to_bits;
        truncate -> Array<u32> = |value| value as u32;
    }
    lane_by_lane! {
        min -> Self = |a, b| if a < b { a } else { b };
        max -> Self = |a, b| if a > b { a } else { b };
        lt -> Array<bool> = |a, b| a < b;
        le -> Array<bool> = |a, b| a <= b;
        eq -> Array<bool> = |a, b| a == b;
    }
}

impl Ints<Emulated> for Array<u32> {
    fn store(self, to: &mut [u32]) {
        to[..16].copy_from_slice(&self.0);
    }

    fn shr(self, bits: u32) -> Self {
        self.map(|value| value >> bits)
    }

    #[inline(never)]
    fn compress(mut self, mask: Array<bool>) -> Self {
        for (to, from) in ones(mask.bits()).enumerate() {
            self.0[to] = self.0[from];
        }
        self
    }

    each_lane! { to_floats -> Array<f32> = f32::from_bits; }
    lane_by_lane! {
        max -> Self = Ord::max;
        eq -> Array<bool> = |a, b| a == b;
        lt -> Array<bool> = |a, b| a < b;
    }
}

impl Mask<Emulated> for Array<bool> {
    #[inline(never)]
    fn bits(self) -> u32 {
        (0..16).map(|lane| u32::from(self.0[lane]) << lane).sum()
    }

    #[inline(never)]
    fn select(self, yes: Array<f32>, no: Array<f32>) -> Array<f32> {
        Array(from_fn(|lane| if self.0[lane] { yes } else { no }.0[lane]))
    }
}

impl Records for Emulated {
    #[inline(never)]
    fn join(self, read: impl Fn(usize) -> Record) -> [Array<f32>; 4] {
        from_fn(|field| Array(from_fn(|lane| read(lane).0[field])))
    }

    #[inline(never)]
    fn split(self, fields: [Array<f32>; 4], mut write: impl FnMut(usize, Record)) {
        (0..16).for_each(|lane| write(lane, Record(fields.map(|field| field.0[lane]))));
    }
}
