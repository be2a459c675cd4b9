//! Rows drawn without a pattern, since any stride can fall in step with the caller's ids.

use crate::invariant::invariant;

/// `count` rows below `len`: the same ones for the same arguments.
#[inline]
pub(crate) fn sample_rows(len: usize, count: usize) -> impl Iterator<Item = usize> + Clone {
    invariant!(len > 0 || count == 0);
    (1..=count as u64).map(move |draw| {
        let spread = draw.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mixed = (spread ^ spread >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 32;
        ((mixed * len as u64) >> 32) as usize
    })
}
