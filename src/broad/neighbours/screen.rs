//! The test of candidates in `f32` lanes, which leaves only the close calls to `f64`.

use crate::SimdLevel;
use crate::broad::kernel::whole_vector;
use crate::simd::{
    Floats, Ints, Lookup, MAX_WIDTH, Mask, Record, Records, cast_slice, dispatch, ones,
};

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
        let (even, mut last) = (lanes.iota() + lanes.iota(), [[0; 2]; MAX_WIDTH]);
        for start in (0..pairs.len()).step_by(BATCH) {
            let mut count = 0;
            for vector in pairs[start..pairs.len().min(start + BATCH)].chunks(L::WIDTH) {
                let slots = whole_vector::<L>(vector, &mut last);
                let (mut touching, close) = self.test::<L, D>(lanes, slots);
                let sides = [
                    lanes.lookup(cast_slice(slots), even).to_bits(),
                    (lanes.lookup(cast_slice(slots), even + lanes.splat_int(1))).to_bits(),
                ];
                let valid = lanes.first(vector.len())
                    & sides[0].lt(lanes.splat_int(bounds[0]))
                    & !sides[1].lt(lanes.splat_int(bounds[1]));
                tested += valid.count();
                for lane in ones((close & valid).bits()) {
                    touching = touching | lanes.mask(u32::from(decide(vector[lane])) << lane);
                }
                for (side, rows) in sides.iter().zip(&mut rows) {
                    side.compress(touching & valid).store(&mut rows[count..]);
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
    fn test<L: Records, const D: usize>(&self, lanes: L, slots: &[u32]) -> (L::Mask, L::Mask) {
        let [a, b] = gather_pairs(lanes, &self.centers, slots);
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
        let halves = gather_pairs(lanes, &self.halves, slots);
        let mut touching = lanes.first(L::WIDTH);
        for axis in 0..D {
            let reach = halves[0][axis] * lanes.splat(1.0 - ROUNDING)
                + halves[1][axis] * lanes.splat(1.0 - ROUNDING);
            touching =
                touching & ((b[axis] - a[axis]).abs() + error).lt(reach.min(lanes.splat(f32::MAX)));
        }
        (touching, !touching)
    }
}

/// The first and the second records of a vector of pairs.
#[inline(always)]
fn gather_pairs<L: Records>(lanes: L, records: &[Record], slots: &[u32]) -> [[L::Floats; 4]; 2] {
    let lookup = Lookup::new(lanes, cast_slice(records), 4, slots);
    macro_rules! side {
        ($side:literal) => {
            lanes.join(
                #[inline(always)]
                |lane| {
                    Record(
                        *lookup
                            .get(2 * lane + $side)
                            .first_chunk()
                            .expect("four fields"),
                    )
                },
            )
        };
    }
    [side!(0), side!(1)]
}
