//! Sorts spheres of similar sizes into a lattice of pencils along their longest axis.

use std::array::from_fn;
use std::ops::Range;

use super::question::{Place, Question};
use crate::broad::columns::scratch;
use crate::broad::lattice::Lattice;
use crate::simd::{Ints, Lanes, MAX_WIDTH};
use crate::spatial::extremes;
use crate::spatial::sample::sample_rows;
use crate::spatial::sort::{counts_to_starts, take_place};

/// Pencils with fewer spheres than this, on average, would leave too many lanes empty.
const MIN_PENCIL: usize = 32;
/// So many candidates in a stretch cost less than any other search.
const LIGHT_LOAD: f32 = 48.0;
/// More are worth it only if there are at most so many for each pair.
const MOST_WASTE: f32 = 6.0;

/// The floats of a sorted sphere: its centre, its radius with its share of the tolerance, and its slot's bits.
pub(super) const fn record(dimensions: usize) -> usize {
    dimensions + 2
}

#[derive(Clone, Copy)]
pub(super) struct Fit<const D: usize> {
    lattice: Lattice<D>,
    /// The lattice's axes, as those of space.
    axes: [usize; D],
    /// The most that rounding changes a squared distance, near that of touching.
    pub margin: f32,
}

/// The buffers of the sort.
#[derive(Default)]
pub(super) struct Sorter {
    /// A column for each axis and one for the radii, in the order of the slots.
    columns: [Vec<f32>; 4],
    keys: Vec<u32>,
    starts: Vec<u32>,
    records: Vec<f32>,
}

pub(super) struct Sorted<'a, const D: usize> {
    pub fit: Fit<D>,
    /// With room for a vector after the last.
    pub records: &'a [f32],
    /// The first row of each bucket, and last the count of all.
    starts: &'a [u32],
    pub len: usize,
    /// A guess.
    pub pairs: usize,
}

impl Sorter {
    /// Gives nothing if the spheres are too unlike, too uneven or too widely spread for one lattice.
    #[inline(always)]
    pub(super) fn sort<L: Lanes, const D: usize>(
        &mut self,
        lanes: L,
        question: &Question<'_, D>,
    ) -> Option<Sorted<'_, D>> {
        let len = question.images.slots();
        let error = self.fill(question);
        let (columns, radii) = (&self.columns, &self.columns[D][..len]);
        let mut ends = [[0.0; 2]; D];
        for (ends, column) in ends.iter_mut().zip(columns) {
            *ends = extremes(lanes, &column[..len]);
        }
        let fit = Fit::new(ends, 2.0 * extremes(lanes, radii)[1], error, len)?;

        let keys = scratch(&mut self.keys, len + MAX_WIDTH);
        for base in (0..len).step_by(L::WIDTH) {
            let key = fit.lattice.locate(
                lanes,
                #[inline(always)]
                |rank| lanes.load(&columns[fit.axes[rank]][base..]),
            );
            key.store(&mut keys[base..]);
        }
        let (keys, starts) = (
            &keys[..len],
            scratch(&mut self.starts, fit.lattice.buckets() + 1),
        );
        starts.fill(0);
        // Taking its places moves each start on to the next bucket's, which belongs just here.
        let next = &mut starts[1..];
        keys.iter().for_each(|&key| next[key as usize] += 1);
        counts_to_starts(next);
        let pairs = fit.guess_pairs(keys, radii, next)?;

        let records = scratch(&mut self.records, (len + MAX_WIDTH) * record(D));
        let centers: [&[f32]; D] = from_fn(|axis| &columns[axis][..len]);
        for (slot, &key) in keys.iter().enumerate() {
            let to = &mut records[take_place(&mut next[key as usize]) * record(D)..][..record(D)];
            (0..D).for_each(|axis| to[axis] = centers[axis][slot]);
            (to[D], to[D + 1]) = (radii[slot], f32::from_bits(slot as u32));
        }
        Some(Sorted {
            fit,
            records,
            starts,
            len,
            pairs,
        })
    }

    /// Gives the greatest error of a place.
    #[inline(never)]
    fn fill<const D: usize>(&mut self, question: &Question<'_, D>) -> f32 {
        let (len, bodies, mut worst) = (question.images.slots(), question.bodies, 0.0);
        let mut columns = self
            .columns
            .iter_mut()
            .map(|column| &mut scratch(column, len + MAX_WIDTH)[..len]);
        let centers: [&mut [f32]; D] = from_fn(|_| columns.next().expect("at most three axes"));
        for (slot, radius) in columns.next().expect("one more").iter_mut().enumerate() {
            let Place { row, center, error } = question.place(slot);
            (0..D).for_each(|axis| centers[axis][slot] = center[axis] as f32);
            *radius = bodies.widened(bodies.all[row].radius) as f32;
            worst = if error > worst { error } else { worst };
        }
        worst as f32
    }
}

impl<const D: usize> Fit<D> {
    /// For `len` centres between these `ends`, which touch from at most `reach` apart.
    fn new(ends: [[f32; 2]; D], reach: f32, error: f32, len: usize) -> Option<Self> {
        let size: f32 = ends
            .iter()
            .map(|[low, high]| low.abs().max(high.abs()))
            .sum();
        // It bounds the error of a distance. The range of the reach keeps squares within that of `f32`.
        let error = 4.0 * error + f32::EPSILON * (size + 8.0 * reach);
        if !((1e-12..1e12).contains(&reach) && error < reach / 32.0) {
            return None;
        }
        let mut axes: [usize; D] = from_fn(|axis| axis);
        let extent = |axis: usize| ends[axis][1] - ends[axis][0];
        axes.sort_unstable_by(|&a, &b| extent(b).total_cmp(&extent(a)));
        // The excess covers the rounding of the keys too.
        let (extents, width) = (axes.map(extent), reach + 8.0 * error);
        let low = axes.map(|axis| ends[axis][0]);
        let wide = Lattice::new(low, extents, [1.0 / width; D])
            .widened(extents, (len / MIN_PENCIL).max(1));
        let mut per_unit = wide.per_unit;
        per_unit[0] = (0.5 * (len / wide.pencils()) as f32 / extents[0]).min(8.0 / width);
        let mut lattice = Lattice::new(low, extents, per_unit);
        lattice.reach = (width * per_unit[0]) as usize + 1;
        Some(Self {
            lattice,
            axes,
            margin: 2.5 * reach * error,
        })
    }

    /// From the crowding around a sample. Gives nothing if too few of the candidates would be pairs.
    fn guess_pairs(&self, keys: &[u32], radii: &[f32], starts: &[u32]) -> Option<usize> {
        let (len, samples, lattice) = (keys.len(), keys.len().isqrt(), &self.lattice);
        let start = |bucket: usize| starts.get(bucket).map_or(len, |&start| start as usize);
        let load =
            |key: usize| start(key + lattice.reach + 1) - start(key.saturating_sub(lattice.reach));
        let mean = |value: &dyn Fn(usize) -> f32| {
            sample_rows(len, samples).map(value).sum::<f32>() / samples as f32
        };
        let (load, reach) = (
            mean(&|slot| load(keys[slot] as usize) as f32),
            mean(&|slot| 2.0 * radii[slot]),
        );
        // A sphere has about as many pairs as there are others in a stretch two reaches long and one wide.
        let waste = (lattice.per_unit.iter())
            .fold(lattice.reach as f32 + 0.5, |waste, per_unit| {
                waste / (per_unit * reach)
            });
        (load <= LIGHT_LOAD || waste <= MOST_WASTE).then(|| (len as f32 * load / waste) as usize)
    }
}

impl<const D: usize> Sorted<'_, D> {
    /// The first of `rows` that share a pencil, and the stretches of later rows that they can touch.
    #[inline(always)]
    pub(super) fn stretches<'a>(
        &self,
        rows: Range<usize>,
        room: &'a mut [Range<usize>; 5],
    ) -> (Range<usize>, &'a [Range<usize>]) {
        let Fit { lattice, axes, .. } = &self.fit;
        let coordinate = |row: usize, rank: usize| self.records[row * record(D) + axes[rank]];
        let step = |rank: usize| lattice.step(rank, coordinate(rows.start, rank));
        let pencil = lattice.adjacent(step(1), if D == 3 { step(D - 1) } else { 0 });
        let start = |bucket: usize| self.starts[bucket] as usize;
        lattice.stretches(&pencil, rows, start, |row| coordinate(row, 0), room)
    }
}
