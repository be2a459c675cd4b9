//! Sixteen lanes in AVX-512.

use std::arch::x86_64::*;
use std::ops::{Neg, Not};

use super::lanes::{intrinsics, last_index, operators};
use super::{Avx2, Floats, Ints, Lanes, Mask};

#[derive(Clone, Copy)]
pub(crate) struct Avx512(());
#[derive(Clone, Copy)]
pub(crate) struct F32x16(pub(super) __m512);
#[derive(Clone, Copy)]
pub(crate) struct U32x16(pub(super) __m512i);
#[derive(Clone, Copy)]
pub(crate) struct Mask16(pub(super) __mmask16);

impl Avx512 {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        let present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        present.then_some(Self(()))
    }

    #[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512vl,bmi1,bmi2,popcnt")]
    fn with_avx512<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        kernel(self)
    }
}

impl Lanes for Avx512 {
    const WIDTH: usize = 16;
    type Floats = F32x16;
    type Ints = U32x16;
    type Mask = Mask16;

    intrinsics! {
        fn splat(self, value: f32) -> F32x16 { F32x16(_mm512_set1_ps(value)) }
        fn load(self, from: &[f32]) -> F32x16 { F32x16(_mm512_loadu_ps(from[..16].as_ptr())) }
        fn splat_int(self, value: u32) -> U32x16 { U32x16(_mm512_set1_epi32(value as i32)) }
        fn load_ints(self, from: &[u32]) -> U32x16 { U32x16(_mm512_loadu_si512(from[..16].as_ptr().cast())) }
    }

    #[inline(always)]
    fn lookup(self, table: &[f32], index: U32x16) -> F32x16 {
        // SAFETY: the token proves the features, and the gather's indices are clamped to the table.
        F32x16(unsafe {
            macro_rules! of_32 {
                ($start:expr) => {
                    _mm512_permutex2var_ps(
                        self.load(&table[$start..]).0,
                        index.0,
                        self.load(&table[$start + 16..]).0,
                    )
                };
            }
            macro_rules! by_bit {
                ($bit:expr, $low:expr, $high:expr) => {
                    _mm512_mask_blend_ps(
                        _mm512_test_epi32_mask(index.0, self.splat_int($bit).0),
                        $low,
                        $high,
                    )
                };
            }
            match table.len() {
                16 => _mm512_permutexvar_ps(index.0, self.load(table).0),
                32 => of_32!(0),
                64 => by_bit!(32, of_32!(0), of_32!(32)),
                128 => by_bit!(
                    64,
                    by_bit!(32, of_32!(0), of_32!(32)),
                    by_bit!(32, of_32!(64), of_32!(96))
                ),
                _ => _mm512_i32gather_ps::<4>(
                    _mm512_min_epu32(index.0, self.splat_int(last_index(table)).0),
                    table.as_ptr(),
                ),
            }
        })
    }

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce(Self) -> R) -> R {
        // SAFETY: `detect` made this token after finding each of these features.
        unsafe { self.with_avx512(kernel) }
    }
}

operators!(F32x16: Add add _mm512_add_ps, Sub sub _mm512_sub_ps, Mul mul _mm512_mul_ps, Div div _mm512_div_ps);
operators!(U32x16: Add add _mm512_add_epi32, Sub sub _mm512_sub_epi32, Mul mul _mm512_mullo_epi32);
operators!(U32x16: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);
operators!(Mask16: BitAnd bitand _kand_mask16, BitOr bitor _kor_mask16);

impl Neg for F32x16 {
    type Output = Self;
    intrinsics! { fn neg(self) -> Self { Self(_mm512_xor_ps(self.0, _mm512_set1_ps(-0.0))) } }
}

impl Not for Mask16 {
    type Output = Self;
    intrinsics! { fn not(self) -> Self { Self(_knot_mask16(self.0)) } }
}

impl Floats<Avx512> for F32x16 {
    intrinsics! {
        fn store(self, to: &mut [f32]) { _mm512_storeu_ps(to[..16].as_mut_ptr(), self.0) }
        fn sqrt(self) -> Self { Self(_mm512_sqrt_ps(self.0)) }
        fn abs(self) -> Self { Self(_mm512_abs_ps(self.0)) }
        fn floor(self) -> Self { Self(_mm512_roundscale_ps::<{ _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC }>(self.0)) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_ps(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_ps(self.0, other.0)) }
        fn lt(self, other: Self) -> Mask16 { Mask16(_mm512_cmp_ps_mask::<_CMP_LT_OQ>(self.0, other.0)) }
        fn le(self, other: Self) -> Mask16 { Mask16(_mm512_cmp_ps_mask::<_CMP_LE_OQ>(self.0, other.0)) }
        fn eq(self, other: Self) -> Mask16 { Mask16(_mm512_cmp_ps_mask::<_CMP_EQ_OQ>(self.0, other.0)) }
        fn to_bits(self) -> U32x16 { U32x16(_mm512_castps_si512(self.0)) }
        fn truncate(self) -> U32x16 { U32x16(_mm512_cvttps_epi32(self.0)) }
    }
}

impl Ints<Avx512> for U32x16 {
    intrinsics! {
        fn store(self, to: &mut [u32]) { _mm512_storeu_si512(to[..16].as_mut_ptr().cast(), self.0) }
        fn shr(self, bits: u32) -> Self { Self(_mm512_srlv_epi32(self.0, _mm512_set1_epi32(bits as i32))) }
        fn max(self, other: Self) -> Self { Self(_mm512_max_epu32(self.0, other.0)) }
        fn eq(self, other: Self) -> Mask16 { Mask16(_mm512_cmpeq_epi32_mask(self.0, other.0)) }
        fn lt(self, other: Self) -> Mask16 { Mask16(_mm512_cmplt_epu32_mask(self.0, other.0)) }
        fn to_floats(self) -> F32x16 { F32x16(_mm512_castsi512_ps(self.0)) }
        // Merging, since the zeroing form has a false dependency on Zen 4.
        fn compress(self, mask: Mask16) -> Self { Self(_mm512_mask_compress_epi32(self.0, mask.0, self.0)) }
    }
}

impl Mask<Avx512> for Mask16 {
    #[inline(always)]
    fn bits(self) -> u32 {
        self.0.into()
    }

    intrinsics! {
        fn select(self, yes: F32x16, no: F32x16) -> F32x16 { F32x16(_mm512_mask_blend_ps(self.0, no.0, yes.0)) }
    }
}
