//! Functions that return their argument, unknown to the optimiser, which would undo some shuffles.
//!
//! It turns a transposition into four times as many shuffles of the narrow parts that are stored.

use std::arch::x86_64::{__m256, __m512};

macro_rules! opaque {
    ($name:ident, $type:ty, $feature:literal, $class:ident) => {
        #[inline]
        #[target_feature(enable = $feature)]
        pub(super) fn $name(mut value: $type) -> $type {
            // SAFETY: there is no instruction in it.
            unsafe { std::arch::asm!("/* {} */", inout($class) value, options(pure, nomem, nostack, preserves_flags)) };
            value
        }
    };
}
opaque!(opaque256, __m256, "avx", ymm_reg);
opaque!(opaque512, __m512, "avx512f", zmm_reg);
