//! Bounds the pairs of bodies that are heaped on one spot.
//!
//! Discs that do not overlap have a few neighbours each. Thousands on one point have millions of
//! pairs, of which a sample pushes them apart as well as all would, in a fraction of the memory.

use crate::broad::Pairs;

/// The pairs that a body keeps, on average, with bodies that are as crowded.
const KEPT: u32 = 256;

pub(super) fn thin(pairs: &mut Pairs, rows: usize) {
    if pairs.len() <= KEPT as usize * rows.max(4096) {
        return;
    }
    let mut degrees = vec![0_u32; rows];
    for &row in pairs.as_slice().as_flattened() {
        degrees[row as usize] += 1;
    }
    pairs.retain(|[a, b]| {
        let degree = degrees[a as usize].min(degrees[b as usize]);
        let hash = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        (hash * u64::from(degree)) >> 32 < u64::from(KEPT)
    });
}
