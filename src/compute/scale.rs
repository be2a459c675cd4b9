//! How coordinates become the cells by which boxes are sorted. It decides only the speed of a search.
//!
//! An axis is measured in typical sides, along a sorted sample of the boxes' lower corners. A gap in the
//! sample counts for no more than the boxes within it could fill, so outliers and voids cost no resolution.

use crate::spatial::sample::sample_rows;

/// The bits of a key that hold a box's class of size.
pub(super) const CLASS_BITS: u32 = 2;

pub(super) struct Scale {
    /// For each axis in turn: half the coordinate of each sample, and its cell. Halves cannot overflow.
    pub knots: Vec<[f32; 2]>,
    /// Those of a cell, on each axis.
    pub bits: u32,
    /// Half the median side.
    pub typical: [f32; 3],
}

impl Scale {
    /// The columns are not empty, and there is one of each kind for each axis.
    pub(super) fn of(min: &[&[f32]], max: &[&[f32]]) -> Self {
        let len = min[0].len();
        let samples = 2 + len.isqrt();
        let sorted = |value: &dyn Fn(usize) -> f32| {
            let mut values = Vec::from_iter(sample_rows(len, samples).map(value));
            values.sort_unstable_by(f32::total_cmp);
            values
        };
        let widest_gap = 4.0 * len as f64 / samples as f64;
        let (mut places, mut typical, mut longest, mut cells) =
            (Vec::new(), [0.0; 3], 1.0_f64, 1.0_f64);
        for (axis, (min, max)) in min.iter().zip(max).enumerate() {
            let (corners, sides) = (
                sorted(&|row| min[row] / 2.0),
                sorted(&|row| max[row] / 2.0 - min[row] / 2.0),
            );
            typical[axis] = sides[samples / 2];
            let [side, small] =
                [samples / 2, samples / 100].map(|rank| f64::from(sides[rank]).max(1e-60));
            let (mut place, mut last) = (0.0, corners[0]);
            for corner in corners {
                place += ((f64::from(corner) - f64::from(last)) / side).min(widest_gap);
                places.push((corner, place));
                last = corner;
            }
            // Boxes that share a cell half as wide as they are must overlap, so finer ones would gain nothing.
            (longest, cells) = (longest.max(place), cells.max(2.0 * place * side / small));
        }
        // A key has two words, and a cell must be a whole `f32`.
        let bits =
            (cells.log2().ceil() as u32).clamp(1, ((64 - CLASS_BITS) / min.len() as u32).min(23));
        let knot =
            |(corner, place): (f32, f64)| [corner, (place / longest * f64::from(1 << bits)) as f32];
        Self {
            knots: places.into_iter().map(knot).collect(),
            bits,
            typical,
        }
    }
}
