//! The search of a crowded tile whose boxes are of similar sizes.
//!
//! The tile is divided into pencils, each as wide as a box. A box is entered only in the pencil of its
//! lower corner, so it needs no ghosts.

use std::array::from_fn;
use std::ops::Range;

use super::buckets::{Buckets, Filled, bucket_count};
use super::records::{fetch, tagged};
use crate::SimdLevel;
use crate::broad::columns::ROW;
use crate::broad::lattice::Lattice;
use crate::broad::sink::Sink;
use crate::broad::staging::{Candidates, Staging};
use crate::broad::{BoxesRef, Error};
use crate::count::Dim;
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask, Records, Vector, dispatch};
use crate::spatial::sample::sample_rows;
use crate::spatial::{WideBox, extremes, extremes_of, larger};

const SAMPLES: usize = 16;
/// A box is oversize beyond this many times the largest of the sample.
const OVERSIZE: f32 = 1.3;
/// An oversize box is tested against all the others.
const MAX_OVERSIZE: usize = 64;
/// Pencils with fewer boxes than this, on average, would leave too many lanes empty. It is for 2D
/// and for 3D, where more of them are empty and cost nothing.
const MIN_PENCIL: [usize; 2] = [32, 12];
/// What cutting the tile instead costs a box, as the candidates in each stretch that cost as much.
const CUT_COST: f32 = 18.0;
/// And so many more for each box that the stretch would hold if pencils were as thin as a typical box.
const CUT_COST_PER_BOX: f32 = 8.0;

/// A lattice, and after its buckets one more for the oversize boxes.
pub(super) struct Pencils<const D: usize> {
    lattice: Lattice<D>,
    /// The greatest sides of a box that is not oversize.
    sides: [f32; D],
}

impl<const D: usize> Pencils<D> {
    /// Counts `boxes` into the buckets of a lattice, if one suits them.
    #[inline(never)]
    pub(super) fn fit(
        level: SimdLevel,
        boxes: BoxesRef<'_, D>,
        buckets: &mut Buckets<D>,
    ) -> Option<Self> {
        let len = boxes.len();
        let sample: [_; D] = from_fn(|axis| {
            let mut sides = [0.0; SAMPLES];
            for (side, row) in sides.iter_mut().zip(sample_rows(len, SAMPLES)) {
                *side = boxes.max[axis][row] - boxes.min[axis][row];
            }
            sides.sort_unstable_by(f32::total_cmp);
            sides
        });
        let [typical, largest] =
            [SAMPLES / 2, SAMPLES - 1].map(|rank| sample.map(|sides| sides[rank]));
        let (ends, greatest) = dispatch!(level, |lanes| measure(lanes, boxes));
        let sides = from_fn(|axis| greatest[axis].min(OVERSIZE * largest[axis]));
        let pencils = Self::new(ends, sides, len)?;
        let lattice = &pencils.lattice;
        buckets.reserve(len);
        dispatch!(level, |lanes| pencils.locate(
            lanes,
            boxes,
            &mut buckets.keys
        ));
        buckets.count(len);

        let last = lattice.buckets();
        let near = |row: usize| {
            let key = buckets.keys[row] as usize;
            buckets.load(key.saturating_sub(lattice.reach)..last.min(key + lattice.reach))
        };
        let load = sample_rows(len, SAMPLES).map(near).sum::<usize>() as f32 / SAMPLES as f32;
        let slack = (0..D).fold(lattice.reach as f32, |slack, axis| {
            slack / (lattice.per_unit[axis] * typical[axis])
        });
        let cutting = stretches([usize::MAX; D]) * (CUT_COST + CUT_COST_PER_BOX * load / slack);
        let suits = cost(lattice.counts, load) <= cutting;
        (suits && buckets.load(last..last + 1) <= MAX_OVERSIZE).then_some(pencils)
    }

    /// For `len` boxes whose minima lie between these `ends`.
    fn new(ends: [[f32; 2]; D], sides: [f32; D], len: usize) -> Option<Self> {
        let (extents, most) = (
            ends.map(|[low, high]| high - low),
            (len / MIN_PENCIL[usize::from(D > 2)]).max(1),
        );
        // The excess covers the rounding of a side and of a key.
        let mut per_unit: [f32; D] =
            from_fn(|axis| 1.0 / larger(1.002 * sides[axis], extents[axis] / most as f32));
        per_unit[0] = 1.0 / extents[0];
        if !(per_unit.iter().all(|number| number.is_normal())
            && extents.iter().all(|extent| extent.is_finite()))
        {
            return None;
        }
        let at = |per_unit| Lattice::new(ends.map(|[low, _]| low), extents, per_unit);
        // Among sparse boxes, pencils that span a thin tile have fewer neighbours at little cost.
        let thin = if extents[1] * per_unit[1] < extents[D - 1] * per_unit[D - 1] {
            1
        } else {
            D - 1
        };
        let mut spanning = per_unit;
        spanning[thin] = per_unit[thin].min(0.5 / extents[thin]);
        let even_cost = |lattice: Lattice<D>| {
            cost(
                lattice.counts,
                2.0 * (len as f32 * sides[0] / extents[0]) / lattice.pencils() as f32,
            )
        };
        if D == 3 && even_cost(at(spanning)) < even_cost(at(per_unit)) {
            per_unit = spanning;
        }
        let mut lattice = at(per_unit).widened(extents, most);
        let length = bucket_count(len) / lattice.pencils();
        lattice.counts[0] = length;
        lattice.per_unit[0] *= length as f32 - 0.5;
        lattice.reach = (sides[0] * lattice.per_unit[0] + 1.05).min(length as f32) as usize;
        (lattice.per_unit.iter().all(|number| number.is_normal()))
            .then_some(Self { lattice, sides })
    }

    #[inline(always)]
    fn locate<L: Lanes>(&self, lanes: L, boxes: BoxesRef<'_, D>, keys: &mut [u32]) {
        let oversize = lanes.splat_int(self.lattice.buckets() as u32).to_floats();
        for base in (0..boxes.len()).step_by(L::WIDTH) {
            let (WideBox { min, max }, mut fits) =
                (boxes.load_or_empty(lanes, base), lanes.first(L::WIDTH));
            for axis in 0..D {
                fits = fits & (max.0[axis] - min.0[axis]).le(lanes.splat(self.sides[axis]));
            }
            let key = self.lattice.locate(
                lanes,
                #[inline(always)]
                |axis| min.0[axis],
            );
            fits.select(key.to_floats(), oversize)
                .to_bits()
                .store(&mut keys[base..]);
        }
    }

    /// Finds the pairs among the boxes that it was fitted to.
    #[inline(never)]
    pub(super) fn search(
        &self,
        level: SimdLevel,
        sorted: &Filled<'_>,
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        let staging = &mut Staging::new();
        dispatch!(level, |lanes| self
            .search_in_lanes(lanes, sorted, staging, sink))
    }

    #[inline(always)]
    fn search_in_lanes<L: Records>(
        &self,
        lanes: L,
        sorted: &Filled<'_>,
        staging: &mut Staging,
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        let (lattice, records, mut room) = (&self.lattice, sorted.run.records, Default::default());
        let ([length, across], last) = ([lattice.counts[0], lattice.counts[1]], lattice.buckets());
        for first in (0..=last).step_by(length) {
            let rows = sorted.start(first)..sorted.start((first + length).min(last + 1));
            let pencil = lattice.adjacent(first / length % across, first / length / across);
            for base in rows.clone().step_by(L::WIDTH) {
                let own = base..rows.end.min(base + L::WIDTH);
                let all_others = [own.end..rows.end, 0..rows.start];
                let (own, others) = if first == last {
                    (own, &all_others[..])
                } else {
                    let along = |row: usize| records[row * tagged(D)];
                    lattice.stretches(
                        &pencil,
                        own,
                        |bucket| sorted.start(bucket),
                        along,
                        &mut room,
                    )
                };
                let vector = Boxes::<L, D>::fetch(lanes, records, &own);
                staging.test(lanes, &vector, records, own, others, sink)?;
            }
        }
        Ok(())
    }
}

/// How many stretches a vector is tested against, on average. Its own counts half.
fn stretches<const D: usize>(counts: [usize; D]) -> f32 {
    counts[1..]
        .iter()
        .fold(0.5, |all, &count| all * (3.0 - 2.0 / count as f32))
}

/// The candidates for each box, if `load` boxes of a pencil are within its reach.
fn cost<const D: usize>(counts: [usize; D], load: f32) -> f32 {
    stretches(counts) * (MAX_WIDTH as f32 + load)
}

/// On each axis, the ends of the minima, and the greatest side.
#[inline(always)]
fn measure<L: Lanes, const D: usize>(
    lanes: L,
    boxes: BoxesRef<'_, D>,
) -> ([[f32; 2]; D], [f32; D]) {
    let (mut ends, mut sides) = ([[0.0; 2]; D], [0.0; D]);
    for axis in 0..D {
        let (min, max) = (boxes.min[axis], boxes.max[axis]);
        ends[axis] = extremes(lanes, min);
        [_, sides[axis]] = extremes_of::<L>(
            min.len(),
            #[inline(always)]
            |row| lanes.load_or(&max[row..], 0.0) - lanes.load_or(&min[row..], 0.0),
        );
    }
    (ends, sides)
}

/// A vector of tagged boxes.
struct Boxes<L: Lanes, const D: usize> {
    wide: WideBox<L, Dim<D>>,
    flags: L::Ints,
    tags: [f32; MAX_WIDTH],
}

impl<L: Records, const D: usize> Boxes<L, D> {
    #[inline(always)]
    fn fetch(lanes: L, records: &[f32], rows: &Range<usize>) -> Self {
        let size = tagged(D);
        let vector = &records[rows.start * size..][..L::WIDTH * size];
        let (boxes, last) = fetch::<L, D>(lanes, size, |lane| &vector[lane * size..]);
        let mut tags = [0.0; MAX_WIDTH];
        last.store(&mut tags);
        // With these signs of zero, a gap is negative only if the boxes are apart.
        let zero = Vector::zero(lanes);
        let (mut min, max) = (-(zero - boxes.min), boxes.max + zero);
        min.0[0] = (lanes.first(rows.len())).select(min.0[0], lanes.splat(f32::INFINITY));
        Self {
            wide: WideBox { min, max },
            flags: last.to_bits() & lanes.splat_int(!ROW),
            tags,
        }
    }
}

impl<L: Lanes, const D: usize> Candidates<L> for Boxes<L, D> {
    const SIZE: usize = tagged(D);

    #[inline(always)]
    fn tags(&self) -> &[f32; MAX_WIDTH] {
        &self.tags
    }

    /// A lane misses if any gap is negative. Joining signs is quicker than joining masks.
    #[inline(always)]
    fn meeting(&self, lanes: L, record: &[f32]) -> L::Mask {
        let (WideBox { min, max }, mut apart) = (&self.wide, lanes.splat_int(0));
        for axis in 0..D {
            apart = apart | (max.0[axis] - lanes.splat(record[axis])).to_bits();
            apart = apart | (lanes.splat(record[D + axis]) - min.0[axis]).to_bits();
        }
        let shared = lanes.splat_int(record[2 * D].to_bits()) & self.flags;
        (apart & lanes.splat_int(1 << 31) | shared).eq(lanes.splat_int(0))
    }
}
