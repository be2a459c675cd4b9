//! What every back end offers. Each operation gives the same bits on all of them.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Sub};

/// The most lanes that any back end has, and a multiple of every width.
pub(crate) const MAX_WIDTH: usize = 16;
/// The numbers of the lanes.
pub(crate) const IOTA: [u32; MAX_WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// A token that proves that the CPU has a back end. Vectors can only be made through one.
///
/// Loads and stores use the first `WIDTH` items of a slice, and panic if it is shorter.
pub(crate) trait Lanes: Copy + Send + Sync {
    const WIDTH: usize;
    type Floats: Floats<Self>;
    type Ints: Ints<Self>;
    type Mask: Mask<Self>;

    /// Calls `kernel` in a function of its own, compiled with this back end's CPU features.
    fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R;

    fn splat(self, value: f32) -> Self::Floats;
    fn load(self, from: &[f32]) -> Self::Floats;
    fn splat_int(self, value: u32) -> Self::Ints;
    fn load_ints(self, from: &[u32]) -> Self::Ints;

    /// `table[index]` in each lane. A lane whose index is out of range gets an unspecified number.
    /// Fastest for a short table whose length is a power of two. Panics if it is empty.
    fn lookup(self, table: &[f32], index: Self::Ints) -> Self::Floats;

    /// 0, 1, 2 and so on.
    #[inline(always)]
    fn iota(self) -> Self::Ints {
        self.load_ints(&IOTA)
    }

    /// The numbers of the lanes that `mask` chooses, in order. The lanes after them are unspecified.
    #[inline(always)]
    fn chosen(self, mask: Self::Mask) -> Self::Ints {
        self.iota().compress(mask)
    }

    /// The mask of the first `count` lanes; all of them if `count` is `WIDTH` or more.
    #[inline(always)]
    fn first(self, count: usize) -> Self::Mask {
        self.iota().lt(self.splat_int(count.min(MAX_WIDTH) as u32))
    }

    /// The mask that has lane `k` where `bits` has bit `k`.
    #[inline(always)]
    fn mask(self, bits: u32) -> Self::Mask {
        const BITS: [u32; MAX_WIDTH] = [
            1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768,
        ];
        let each = self.load_ints(&BITS);
        (self.splat_int(bits) & each).eq(each)
    }

    /// Loads from a slice of any length, with `fill` in the lanes past its end.
    #[inline(always)]
    fn load_or(self, from: &[f32], fill: f32) -> Self::Floats {
        if from.len() >= Self::WIDTH {
            return self.load(from);
        }
        let mut padded = [fill; MAX_WIDTH];
        copy_short(from, &mut padded);
        self.load(&padded)
    }
}

/// For the last, partial vector of a column. Out of line, it is compiled once.
#[cold]
#[inline(never)]
fn copy_short(from: &[f32], to: &mut [f32]) {
    to[..from.len()].copy_from_slice(from);
}

/// A vector of `f32`. A comparison with a NaN is false.
pub(crate) trait Floats<L: Lanes>:
    Copy
    + Send
    + Sync
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    fn store(self, to: &mut [f32]);
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn floor(self) -> Self;
    /// `if self < other { self } else { other }`
    fn min(self, other: Self) -> Self;
    /// `if self > other { self } else { other }`
    fn max(self, other: Self) -> Self;
    fn lt(self, other: Self) -> L::Mask;
    fn le(self, other: Self) -> L::Mask;
    fn eq(self, other: Self) -> L::Mask;
    fn to_bits(self) -> L::Ints;
    /// Rounds toward zero. Back ends agree only from 0 up to, but not including, 2³¹.
    fn truncate(self) -> L::Ints;

    /// Stores as many lanes as there is room for.
    #[inline(always)]
    fn store_partial(self, to: &mut [f32]) {
        if to.len() >= L::WIDTH {
            return self.store(to);
        }
        let mut all = [0.0; MAX_WIDTH];
        self.store(&mut all);
        copy_short(&all[..to.len()], to);
    }

    #[inline(always)]
    fn gt(self, other: Self) -> L::Mask {
        other.lt(self)
    }
}

/// A vector of `u32`. Arithmetic wraps.
pub(crate) trait Ints<L: Lanes>:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn store(self, to: &mut [u32]);
    /// `bits` is below 32.
    fn shr(self, bits: u32) -> Self;
    fn max(self, other: Self) -> Self;
    fn eq(self, other: Self) -> L::Mask;
    fn lt(self, other: Self) -> L::Mask;
    /// The floats that have these bits.
    fn to_floats(self) -> L::Floats;
    /// Moves the lanes that `mask` chooses to the front, in order. The others are unspecified.
    fn compress(self, mask: L::Mask) -> Self;
}

/// A truth value for each lane.
pub(crate) trait Mask<L: Lanes>:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// Lane `k` as bit `k`.
    fn bits(self) -> u32;
    /// `if self { yes } else { no }`
    fn select(self, yes: L::Floats, no: L::Floats) -> L::Floats;

    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.bits().count_ones() as usize
    }
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits: u64 = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The last index of a table, low enough for a gather's signed offsets.
#[inline(always)]
pub(super) fn last_index<T>(table: &[T]) -> u32 {
    assert!(!table.is_empty());
    (table.len() - 1).min(i32::MAX as usize) as u32
}

/// For each mask of eight lanes, the numbers of the chosen ones first.
pub(super) static CHOSEN_LANES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut mask = 0;
    while mask < 256 {
        let (mut rest, mut position) = (mask as u8, 0);
        while rest != 0 {
            table[mask][position] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            position += 1;
        }
        mask += 1;
    }
    table
};

/// Defines methods of a vector type as expressions of intrinsics.
#[cfg(target_arch = "x86_64")]
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $output)? {
            // SAFETY: the receiver is a token, or a vector made through one, so the CPU has the
            // instructions. Each pointer comes from a slice just cut to the size of the access.
            unsafe { $body }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
pub(super) use intrinsics;

/// Implements binary operators of a vector type, each by one intrinsic.
#[cfg(target_arch = "x86_64")]
macro_rules! operators {
    ($vector:ty: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;
            intrinsics! { fn $method(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) } }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
pub(super) use operators;
