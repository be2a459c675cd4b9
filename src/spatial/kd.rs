//! The k-d order: points halved by rank, again and again, across their longest extent.
//!
//! Halving by rank, not by position, keeps outliers and uneven density from unbalancing a tree.

use super::sort::{from_ordered_bits, ordered_bits};
use crate::count::Count;
use crate::invariant::invariant;
use crate::threads::join;

/// A point in `K` dimensions, and what it stands for.
#[derive(Clone, Copy)]
pub(crate) struct Point<K: Count> {
    keys: K::Of<u32>,
    /// Breaks ties.
    pub(crate) id: u32,
}

impl<K: Count> Point<K> {
    #[inline]
    pub(crate) fn new(coordinate: impl Fn(usize) -> f32, id: u32) -> Self {
        let keys = K::of(|axis| ordered_bits(coordinate(axis)));
        Self { keys, id }
    }

    #[inline]
    pub(crate) fn coordinates(&self) -> K::Of<f32> {
        K::of(|axis| from_ordered_bits(self.keys[axis]))
    }
}

/// The shape of the tree that an order is for.
pub(crate) struct Layout {
    /// The most points in a leaf.
    pub(crate) leaf: usize,
    /// How many of so many points go to the lower half.
    pub(crate) lower_half: fn(usize) -> usize,
    /// Whether a leaf's points are sorted by id. If not, their order is unspecified.
    pub(crate) sorts_leaves: bool,
}

/// Halves of fewer points than this are not worth another thread.
const PARALLEL_HALF: usize = 1024;

/// A `lower_half` that keeps each aligned run of `FANOUT`, `FANOUT²` and so on together.
pub(crate) fn between_subtrees<const FANOUT: usize>(len: usize) -> usize {
    let subtree = FANOUT.pow((len - 1).ilog(FANOUT));
    len.div_ceil(subtree) / 2 * subtree
}

/// One cut of [`arrange`]. Returns the length of the lower half, unless the points are a leaf.
#[inline]
pub(crate) fn halve<K: Count>(points: &mut [Point<K>], layout: &Layout) -> Option<usize> {
    if points.len() <= layout.leaf {
        if layout.sorts_leaves {
            points.sort_unstable_by_key(|point| point.id);
        }
        return None;
    }
    let (axis, half) = (longest_axis(points), (layout.lower_half)(points.len()));
    invariant!(0 < half && half < points.len());
    points.select_nth_unstable_by_key(half, |point| {
        u64::from(point.keys[axis % K::LEN]) << 32 | u64::from(point.id)
    });
    Some(half)
}

pub(crate) fn arrange<K: Count>(points: &mut [Point<K>], layout: &Layout, parallel: bool) {
    let Some(half) = halve(points, layout) else {
        return;
    };
    let (low, high) = points.split_at_mut(half);
    let parallel = parallel && half >= PARALLEL_HALF;
    let mut low = || arrange(low, layout, parallel);
    join(parallel, &mut low, &mut || arrange(high, layout, parallel));
}

/// The first, if several are as long.
fn longest_axis<K: Count>(points: &[Point<K>]) -> usize {
    let (mut min, mut max) = (K::repeat(u32::MAX), K::repeat(0));
    for point in points {
        min = K::of(|axis| min[axis].min(point.keys[axis]));
        max = K::of(|axis| max[axis].max(point.keys[axis]));
    }
    let value = |key: u32| f64::from(from_ordered_bits(key));
    let extent = |axis: usize| value(max[axis]) - value(min[axis]);
    let longer = |best: usize, axis: usize| {
        if extent(axis) > extent(best) {
            axis
        } else {
            best
        }
    };
    (1..K::LEN).fold(0, longer)
}
