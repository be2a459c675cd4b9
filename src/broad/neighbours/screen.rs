//! The test of candidates in `f32` lanes, which leaves only the close calls to `f64`.

use crate::SimdLevel;
use crate::simd::{Floats, Indices, Ints, MAX_WIDTH, Mask, Record, Records, dispatch, ones};

/// Covers the rounding of both places, of the reach and of the test, as a share of their size.
const ROUNDING: f32 = 8.0 * f32::EPSILON;
/// Keeps squares from vanishing.
const LEAST_ERROR: f32 = 1e-18;

/// The bodies behind the boxes of a search, row for row.
#[derive(Default)]
pub(super) struct Screen {
    /// A centre, and last a radius with its share of the tolerance.
    pub centers: Vec<Record>,
    /// For boxes, their half-widths with that share.
    pub halves: Vec<Record>,
    /// How far a centre may be off before it was rounded to `f32`.
    pub error: f32,
}

impl Screen {
    /// Tests the `pairs` that start below row `first_end` and end from `second_start` on, and moves
    /// those that touch to the front. Counts both. `decide` gets the close calls.
    pub(super) fn retain<const D: usize>(
        &self,
        level: SimdLevel,
        pairs: &mut [[u32; 2]],
        [first_end, second_start]: [u32; 2],
        decide: &dyn Fn([u32; 2]) -> bool,
    ) -> (usize, usize) {
        dispatch!(level, |lanes| self.retain_in_lanes::<_, D>(
            lanes,
            pairs,
            [first_end, second_start],
            decide
        ))
    }

    #[inline(always)]
    fn retain_in_lanes<L: Records, const D: usize>(
        &self,
        lanes: L,
        pairs: &mut [[u32; 2]],
        bounds: [u32; 2],
        decide: &dyn Fn([u32; 2]) -> bool,
    ) -> (usize, usize) {
        const BATCH: usize = 512;
        let (mut rows, mut tested, mut kept) = ([[0; BATCH + MAX_WIDTH]; 2], 0, 0);
        for start in (0..pairs.len()).step_by(BATCH) {
            let batch = &pairs[start..pairs.len().min(start + BATCH)];
            for (index, &[a, b]) in batch.iter().enumerate() {
                (rows[0][index], rows[1][index]) = (a, b);
            }
            let mut count = 0;
            for base in (0..batch.len()).step_by(L::WIDTH) {
                let (mut touching, close) =
                    self.test::<L, D>(lanes, [&rows[0][base..], &rows[1][base..]]);
                let below = |side: usize| {
                    lanes
                        .load_ints(&rows[side][base..])
                        .lt(lanes.splat_int(bounds[side]))
                };
                let valid = lanes.first(batch.len() - base) & below(0) & !below(1);
                tested += valid.count();
                for lane in ones((close & valid).bits()) {
                    touching = touching | lanes.mask(u32::from(decide(batch[base + lane])) << lane);
                }
                for side in &mut rows {
                    lanes
                        .load_ints(&side[base..])
                        .compress(touching & valid)
                        .store(&mut side[count..]);
                }
                count += (touching & valid).count();
            }
            for (index, pair) in pairs[kept..kept + count].iter_mut().enumerate() {
                *pair = [rows[0][index], rows[1][index]];
            }
            kept += count;
        }
        (tested, kept)
    }

    /// The lanes that surely touch, and those that are too close to call.
    #[inline(always)]
    fn test<L: Records, const D: usize>(
        &self,
        lanes: L,
        [first, second]: [&[u32]; 2],
    ) -> (L::Mask, L::Mask) {
        let bound = self.centers.len();
        let (first, second) = (
            Indices::new(lanes, first, bound),
            Indices::new(lanes, second, bound),
        );
        let (a, b) = (
            lanes.gather(&self.centers, &first),
            lanes.gather(&self.centers, &second),
        );
        let reach = a[3] + b[3];
        let (mut size, mut squared) = (reach, lanes.splat(0.0));
        for axis in 0..D {
            size = size + a[axis].abs() + b[axis].abs();
            squared = squared + (b[axis] - a[axis]) * (b[axis] - a[axis]);
        }
        let error = size * lanes.splat(ROUNDING) + lanes.splat(self.error + LEAST_ERROR);
        if self.halves.is_empty() {
            let (inner, outer) = ((reach - error).max(lanes.splat(0.0)), reach + error);
            let touching = squared.lt(inner * inner);
            return (touching, !(touching | squared.gt(outer * outer)));
        }
        let halves = (
            lanes.gather(&self.halves, &first),
            lanes.gather(&self.halves, &second),
        );
        let mut touching = lanes.first(L::WIDTH);
        for axis in 0..D {
            let reach = halves.0[axis] * lanes.splat(1.0 - ROUNDING)
                + halves.1[axis] * lanes.splat(1.0 - ROUNDING);
            touching =
                touching & ((b[axis] - a[axis]).abs() + error).lt(reach.min(lanes.splat(f32::MAX)));
        }
        (touching, !touching)
    }
}
