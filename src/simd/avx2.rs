//! Eight lanes in AVX2.

use std::arch::x86_64::*;
use std::ops::{Neg, Not};

use super::lanes::{CHOSEN_LANES, intrinsics, last_index, operators};
use super::opaque::opaque256;
use super::{Floats, Ints, Lanes, Mask};

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());
#[derive(Clone, Copy)]
pub(crate) struct F32x8(pub(super) __m256);
#[derive(Clone, Copy)]
pub(crate) struct U32x8(pub(super) __m256i);
#[derive(Clone, Copy)]
pub(crate) struct Mask8(pub(super) __m256);

impl Avx2 {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_avx2<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        kernel(self)
    }
}

impl Lanes for Avx2 {
    const WIDTH: usize = 8;
    type Floats = F32x8;
    type Ints = U32x8;
    type Mask = Mask8;

    intrinsics! {
        fn splat(self, value: f32) -> F32x8 { F32x8(_mm256_set1_ps(value)) }
        fn load(self, from: &[f32]) -> F32x8 { F32x8(_mm256_loadu_ps(from[..8].as_ptr())) }
        fn splat_int(self, value: u32) -> U32x8 { U32x8(_mm256_set1_epi32(value as i32)) }
        fn load_ints(self, from: &[u32]) -> U32x8 { U32x8(_mm256_loadu_si256(from[..8].as_ptr().cast())) }
        fn chosen(self, mask: Mask8) -> U32x8 {
            U32x8(_mm256_cvtepu8_epi32(_mm_loadl_epi64(CHOSEN_LANES[mask.bits() as u8 as usize].as_ptr().cast())))
        }
    }

    #[inline(always)]
    fn lookup(self, table: &[f32], index: U32x8) -> F32x8 {
        // SAFETY: the token proves the features, and the gather's indices are clamped to the table.
        F32x8(unsafe {
            macro_rules! of_8 {
                ($start:expr) => {
                    _mm256_permutevar8x32_ps(self.load(&table[$start..]).0, index.0)
                };
            }
            macro_rules! by_bit {
                ($bit:expr, $low:expr, $high:expr) => {
                    _mm256_blendv_ps(
                        $low,
                        $high,
                        _mm256_castsi256_ps(_mm256_slli_epi32::<{ 31 - $bit }>(index.0)),
                    )
                };
            }
            match table.len() {
                8 => of_8!(0),
                16 => by_bit!(3, of_8!(0), of_8!(8)),
                32 => by_bit!(
                    4,
                    by_bit!(3, of_8!(0), of_8!(8)),
                    by_bit!(3, of_8!(16), of_8!(24))
                ),
                _ => _mm256_i32gather_ps::<4>(
                    table.as_ptr(),
                    _mm256_min_epu32(index.0, self.splat_int(last_index(table)).0),
                ),
            }
        })
    }

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        // SAFETY: `detect` made this token after finding each of these features.
        unsafe { self.with_avx2(kernel) }
    }
}

operators!(F32x8: Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps, Div div _mm256_div_ps);
operators!(U32x8: Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32, Mul mul _mm256_mullo_epi32);
operators!(U32x8: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
operators!(Mask8: BitAnd bitand _mm256_and_ps, BitOr bitor _mm256_or_ps);

impl Neg for F32x8 {
    type Output = Self;
    intrinsics! { fn neg(self) -> Self { Self(_mm256_xor_ps(self.0, _mm256_set1_ps(-0.0))) } }
}

impl Not for Mask8 {
    type Output = Self;
    intrinsics! {
        fn not(self) -> Self { Self(_mm256_xor_ps(self.0, _mm256_castsi256_ps(_mm256_set1_epi32(-1)))) }
    }
}

impl Floats<Avx2> for F32x8 {
    intrinsics! {
        fn store(self, to: &mut [f32]) { _mm256_storeu_ps(to[..8].as_mut_ptr(), self.0) }
        fn sqrt(self) -> Self { Self(_mm256_sqrt_ps(self.0)) }
        fn abs(self) -> Self { Self(_mm256_andnot_ps(_mm256_set1_ps(-0.0), self.0)) }
        fn floor(self) -> Self { Self(_mm256_floor_ps(self.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_ps(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_ps(self.0, other.0)) }
        fn lt(self, other: Self) -> Mask8 { Mask8(_mm256_cmp_ps::<_CMP_LT_OQ>(self.0, other.0)) }
        fn le(self, other: Self) -> Mask8 { Mask8(_mm256_cmp_ps::<_CMP_LE_OQ>(self.0, other.0)) }
        fn eq(self, other: Self) -> Mask8 { Mask8(_mm256_cmp_ps::<_CMP_EQ_OQ>(self.0, other.0)) }
        fn to_bits(self) -> U32x8 { U32x8(_mm256_castps_si256(self.0)) }
        fn truncate(self) -> U32x8 { U32x8(_mm256_cvttps_epi32(self.0)) }
    }
}

impl Ints<Avx2> for U32x8 {
    intrinsics! {
        fn store(self, to: &mut [u32]) { _mm256_storeu_si256(to[..8].as_mut_ptr().cast(), self.0) }
        fn shr(self, bits: u32) -> Self { Self(_mm256_srlv_epi32(self.0, _mm256_set1_epi32(bits as i32))) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epu32(self.0, other.0)) }
        fn eq(self, other: Self) -> Mask8 { Mask8(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, other.0))) }
        fn to_floats(self) -> F32x8 { F32x8(_mm256_castsi256_ps(self.0)) }
        fn compress(self, mask: Mask8) -> Self {
            // The optimiser would permute each operand of the sum or the logic that made the lanes.
            let lanes = _mm256_castps_si256(opaque256(_mm256_castsi256_ps(self.0)));
            Self(_mm256_permutevar8x32_epi32(lanes, Avx2(()).chosen(mask).0))
        }
    }

    #[inline(always)]
    fn lt(self, other: Self) -> Mask8 {
        !self.max(other).eq(self)
    }
}

impl Mask<Avx2> for Mask8 {
    intrinsics! {
        fn bits(self) -> u32 { _mm256_movemask_ps(self.0) as u32 }
        fn select(self, yes: F32x8, no: F32x8) -> F32x8 { F32x8(_mm256_blendv_ps(no.0, yes.0, self.0)) }
    }
}
