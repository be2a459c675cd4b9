//! The search of a crowded tile whose boxes are of similar sizes.
//!
//! The tile is divided into *pencils*: prisms along its first axis, each as wide as a box. A box
//! is entered only in the pencil of its lower corner, so it meets boxes of that and the adjacent
//! ones, and needs no ghosts. Each pencil is sorted along its length, and a vector of its boxes
//! is tested against the stretch of each neighbour that it can reach.

use std::array::from_fn;
use std::ops::Range;

use super::buckets::{Buckets, Filled, bucket_count};
use super::records::{fetch, tagged};
use crate::SimdLevel;
use crate::broad::columns::ROW;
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

/// Buckets along the first axis, and pencils across it.
pub(super) struct Lattice<const D: usize> {
    low: [f32; D],
    per_unit: [f32; D],
    counts: [usize; D],
    /// The greatest sides of a box that is not oversize.
    sides: [f32; D],
    /// How many buckets apart two such boxes can be, and still meet.
    reach: usize,
}

impl<const D: usize> Lattice<D> {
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
        let lattice = Self::new(ends, sides, len)?;
        buckets.reserve(len);
        dispatch!(level, |lanes| lattice.locate(
            lanes,
            boxes,
            &mut buckets.keys
        ));
        buckets.count(len);

        let cells = lattice.cells();
        let near = |row: usize| {
            let key = buckets.keys[row] as usize;
            buckets.load(key.saturating_sub(lattice.reach)..cells.min(key + lattice.reach))
        };
        let load = sample_rows(len, SAMPLES).map(near).sum::<usize>() as f32 / SAMPLES as f32;
        let slack = (0..D).fold(lattice.reach as f32, |slack, axis| {
            slack / (lattice.per_unit[axis] * typical[axis])
        });
        let cutting = stretches([usize::MAX; D]) * (CUT_COST + CUT_COST_PER_BOX * load / slack);
        let suits = cost(lattice.counts, load) <= cutting;
        (suits && buckets.load(cells..cells + 1) <= MAX_OVERSIZE).then_some(lattice)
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
        let counts_at =
            |per_unit: [f32; D]| from_fn(|axis| (extents[axis] * per_unit[axis]) as usize + 1);
        let pencils = |counts: [usize; D]| counts[1..].iter().product::<usize>();
        // Among sparse boxes, pencils that span a thin tile have fewer neighbours at little cost.
        let thin = if extents[1] * per_unit[1] < extents[D - 1] * per_unit[D - 1] {
            1
        } else {
            D - 1
        };
        let mut spanning = per_unit;
        spanning[thin] = per_unit[thin].min(0.5 / extents[thin]);
        let even_cost = |counts: [usize; D]| {
            cost(
                counts,
                2.0 * (len as f32 * sides[0] / extents[0]) / pencils(counts) as f32,
            )
        };
        if D == 3 && even_cost(counts_at(spanning)) < even_cost(counts_at(per_unit)) {
            per_unit = spanning;
        }
        while pencils(counts_at(per_unit)) > most {
            per_unit[1..].iter_mut().for_each(|number| *number *= 0.875);
        }
        let mut counts = counts_at(per_unit);
        counts[0] = bucket_count(len) / pencils(counts);
        per_unit[0] *= counts[0] as f32 - 0.5;
        per_unit
            .iter()
            .all(|number| number.is_normal())
            .then(|| Self {
                low: ends.map(|[low, _]| low),
                per_unit,
                counts,
                sides,
                reach: (sides[0] * per_unit[0] + 1.05).min(counts[0] as f32) as usize,
            })
    }

    /// The buckets of all the pencils. The next one takes the oversize boxes.
    fn cells(&self) -> usize {
        self.counts.iter().product()
    }

    #[inline(always)]
    fn locate<L: Lanes>(&self, lanes: L, boxes: BoxesRef<'_, D>, keys: &mut [u32]) {
        let oversize = lanes.splat(self.cells() as f32);
        for base in (0..boxes.len()).step_by(L::WIDTH) {
            let WideBox { min, max } = boxes.load_or_empty(lanes, base);
            let (mut key, mut fits) = (lanes.splat(0.0), lanes.first(L::WIDTH));
            for axis in (0..D).rev() {
                let place =
                    (min.0[axis] - lanes.splat(self.low[axis])) * lanes.splat(self.per_unit[axis]);
                key = key * lanes.splat(self.counts[axis] as f32) + place.floor();
                fits = fits & (max.0[axis] - min.0[axis]).le(lanes.splat(self.sides[axis]));
            }
            fits.select(key, oversize)
                .truncate()
                .store(&mut keys[base..]);
        }
    }

    /// The first buckets of the adjacent pencils that come after this one.
    fn after(&self, pencil: usize) -> impl Iterator<Item = usize> + Clone {
        let (length, across) = (self.counts[0], self.counts[1]);
        let (place, pencils) = (pencil % across, self.cells() / length);
        let (has_left, has_right) = (place > 0, place + 1 < across);
        [
            (1, has_right),
            (across - 1, has_left),
            (across, true),
            (across + 1, has_right),
        ]
        .into_iter()
        .filter(move |&(step, exists)| exists && pencil + step < pencils)
        .map(move |(step, _)| (pencil + step) * length)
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
        let (length, cells, records) = (self.counts[0], self.cells(), sorted.run.records);
        let bucket = |row: usize| {
            ((records[row * tagged(D)] - self.low[0]) * self.per_unit[0]) as u16 as usize
        };
        for start in (0..=cells).step_by(length) {
            let rows = sorted.rows(start..(start + length).min(cells + 1));
            let (mut neighbours, mut count) = ([0; 4], 0);
            for neighbour in self.after(start / length) {
                (neighbours[count], count) = (neighbour, count + 1);
            }
            for base in rows.clone().step_by(L::WIDTH) {
                let own = base..rows.end.min(base + L::WIDTH);
                let mut others: [Range<usize>; 5] = Default::default();
                if start == cells {
                    (others[0], others[1]) = (own.end..rows.end, 0..rows.start);
                } else {
                    let first = bucket(base).saturating_sub(self.reach);
                    let end = length.min(bucket(own.end - 1) + self.reach + 1);
                    others[0] = own.end..sorted.rows(start..start + end).end;
                    for (stretch, neighbour) in others[1..].iter_mut().zip(&neighbours[..count]) {
                        *stretch = sorted.rows(neighbour + first..neighbour + end);
                    }
                }
                let vector = Boxes::<L, D>::fetch(lanes, records, &own);
                staging.test(
                    lanes,
                    &vector,
                    records,
                    own,
                    &others[..count.max(1) + 1],
                    sink,
                )?;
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
