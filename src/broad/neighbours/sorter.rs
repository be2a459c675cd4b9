//! Sorts spheres of similar sizes into a lattice of pencils along their longest axis. The ghosts have buckets
//! of their own, after those of the locals, so that no two ghosts are tested.

use std::array::from_fn;
use std::ops::Range;

use super::counting::{Counted, THREAD_SHARE};
use super::question::Question;
use super::vectors::narrowed;
use crate::SimdLevel;
use crate::broad::columns::scratch;
use crate::broad::lattice::Lattice;
use crate::simd::{Floats, Ints, MAX_WIDTH, Mask, Record, Records, dispatch};
use crate::spatial::sample::sample_rows;
use crate::spatial::{larger, smaller};
use crate::threads::{pieces, share, stateless, threads_for};

/// Up to so many locals, testing a sphere against them all costs less than sorting it.
const FEW: usize = 64;
/// Pencils with fewer spheres than this, on average, would leave too many lanes empty.
const MIN_PENCIL: usize = 32;
/// The candidates in a stretch, in all or for each pair, up to which a finer lattice would not repay its sort.
const WORTH_KEEPING: [f32; 2] = [20.0, 1.7];
/// How many times as many buckets that lattice has.
const FINER: usize = 8;
/// The candidates, as in [`WORTH_KEEPING`], up to which this search costs less than that of boxes.
const WORTH_SEARCHING: [f32; 2] = [48.0, 6.0];

/// The floats of a sorted sphere: its centre, its radius with its share of the tolerance, and its slot's bits.
pub(super) const fn record(dimensions: usize) -> usize {
    dimensions + 2
}

#[derive(Clone, Copy)]
pub(super) struct Fit<const D: usize> {
    lattice: Lattice<D>,
    /// The lattice's axes, as those of space.
    axes: [usize; D],
    extents: [f32; D],
    /// The least width of a pencil.
    width: f32,
    /// The most that rounding changes a squared distance, near that of touching.
    pub margin: f32,
}

/// The buffers of the sort.
#[derive(Default)]
pub(super) struct Sorter {
    /// A centre and last a radius, in the order of the slots.
    spheres: Vec<Record>,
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
    is_one_set: bool,
    /// An estimate, to size the list and choose the threads.
    pub pairs: usize,
}

impl Sorter {
    /// Gives nothing if the spheres are too unlike, too uneven or too widely spread for one lattice.
    pub(super) fn sort<const D: usize>(
        &mut self,
        level: SimdLevel,
        question: &Question<'_, D>,
    ) -> Option<Sorted<'_, D>> {
        let (len, locals) = (question.images.slots(), question.images.locals.len());
        let spheres = scratch(&mut self.spheres, len.next_multiple_of(MAX_WIDTH));
        let workers = &mut stateless(threads_for(len, THREAD_SHARE));
        let parts = pieces(len, THREAD_SHARE).zip(spheres.chunks_mut(THREAD_SHARE));
        share(workers, parts, |(), (slots, to)| {
            narrow(*question, slots, to)
        });
        let first = spheres[0];
        spheres[len..].fill(first);
        let spheres = &*spheres;
        let ends = dispatch!(level, |lanes| extremes(lanes, spheres));
        let mut fit = Fit::new(
            from_fn(|axis| ends[axis]),
            2.0 * ends[3][1],
            question.error() as f32,
        )?;

        let records = scratch(&mut self.records, (len + MAX_WIDTH) * record(D));
        let (is_one_set, lattices) = (
            question.bodies.first_set.is_none(),
            1 + usize::from(len > locals),
        );
        let mut pairs = None;
        if locals <= FEW {
            for (slot, to) in records.chunks_exact_mut(record(D)).take(len).enumerate() {
                to.copy_from_slice(&tagged::<D, 5>(spheres, slot)[..record(D)]);
            }
            scratch(&mut self.starts, 3).copy_from_slice(&[0, locals as u32, len as u32]);
            pairs = Some(0);
        } else {
            let keys = scratch(&mut self.keys, spheres.len());
            // Spheres that gather in a part of their bounds need the buckets that more of them would have.
            for fineness in [1, FINER] {
                fit.divide(fineness * len);
                let parts = pieces(spheres.len(), THREAD_SHARE).zip(keys.chunks_mut(THREAD_SHARE));
                share(workers, parts, |(), (slots, keys)| {
                    let locals = locals.saturating_sub(slots.start);
                    dispatch!(level, |lanes| fit.locate(
                        lanes,
                        &spheres[slots],
                        locals,
                        keys
                    ))
                });
                let keys = &keys[..len];
                let starts = scratch(&mut self.starts, lattices * fit.lattice.buckets() + 1);
                starts[0] = 0;
                // Placing turns each start into an end, which is the next bucket's start, so the counts begin at 1.
                let counted = Counted::new(len, move |slot| keys[slot], &mut starts[1..]);
                let [load, each] =
                    fit.crowding(keys, &spheres[..locals], counted.starts, is_one_set);
                let [light, waste] = if fineness == 1 {
                    WORTH_KEEPING
                } else {
                    WORTH_SEARCHING
                };
                if load <= light || load <= waste * each {
                    match D {
                        2 => counted.place(records.as_chunks_mut().0, move |slot| {
                            tagged::<D, 4>(spheres, slot)
                        }),
                        _ => counted.place(records.as_chunks_mut().0, move |slot| {
                            tagged::<D, 5>(spheres, slot)
                        }),
                    }
                    pairs = Some((locals as f32 * each) as usize);
                    break;
                }
            }
        }
        let starts = &self.starts[..=lattices * fit.lattice.buckets()];
        Some(Sorted {
            fit,
            records,
            starts,
            is_one_set,
            pairs: pairs?,
        })
    }
}

/// A slot's [`record`], at the start of `N` floats.
#[inline(always)]
fn tagged<const D: usize, const N: usize>(spheres: &[Record], slot: usize) -> [f32; N] {
    let sphere = spheres[slot].0;
    from_fn(|field| {
        if field <= D {
            sphere[field]
        } else {
            f32::from_bits(slot as u32)
        }
    })
}

#[inline(never)]
fn narrow<const D: usize>(question: Question<'_, D>, slots: Range<usize>, spheres: &mut [Record]) {
    for (slot, sphere) in slots.zip(spheres) {
        let (row, center) = question.place(slot);
        *sphere = narrowed(
            center,
            question.bodies.widened(question.bodies.all[row].radius),
        );
    }
}

/// The least and the greatest of each field, over whole vectors of records.
#[inline(always)]
fn extremes<L: Records>(lanes: L, records: &[Record]) -> [[f32; 2]; 4] {
    let (mut lows, mut highs) = (lanes.load_records(records), lanes.load_records(records));
    for vector in records.chunks_exact(L::WIDTH) {
        for (field, values) in lanes.load_records(vector).into_iter().enumerate() {
            (lows[field], highs[field]) = (lows[field].min(values), highs[field].max(values));
        }
    }
    let [mut low, mut high] = [[f32::INFINITY; 4], [f32::NEG_INFINITY; 4]];
    lanes.split(
        lows,
        #[inline(always)]
        |_, lane| low = from_fn(|field| smaller(low[field], lane.0[field])),
    );
    lanes.split(
        highs,
        #[inline(always)]
        |_, lane| high = from_fn(|field| larger(high[field], lane.0[field])),
    );
    from_fn(|field| [low[field], high[field]])
}

impl<const D: usize> Fit<D> {
    /// One bucket, for centres between these `ends` that touch from at most `reach` apart.
    fn new(ends: [[f32; 2]; D], reach: f32, error: f32) -> Option<Self> {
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
        let extents = axes.map(extent);
        Some(Self {
            lattice: Lattice::new(axes.map(|axis| ends[axis][0]), extents, [0.0; D]),
            axes,
            extents,
            // The excess covers the rounding of the keys too.
            width: reach + 8.0 * error,
            margin: 2.5 * reach * error,
        })
    }

    /// Makes buckets to suit `len` spheres.
    fn divide(&mut self, len: usize) {
        let Self { extents, width, .. } = *self;
        let wide = Lattice::new(self.lattice.low, extents, [1.0 / width; D])
            .widened(extents, (len / MIN_PENCIL).max(1));
        let mut per_unit = wide.per_unit;
        per_unit[0] = (0.5 * (len / wide.pencils()) as f32 / extents[0]).min(8.0 / width);
        self.lattice = Lattice::new(wide.low, extents, per_unit);
        self.lattice.reach = (width * per_unit[0]) as usize + 1;
    }

    /// The buckets of whole vectors of spheres, of which the first are `locals`.
    #[inline(always)]
    fn locate<L: Records>(&self, lanes: L, spheres: &[Record], locals: usize, keys: &mut [u32]) {
        let (lattice, axes) = (self.lattice, self.axes);
        let ghosts = lanes.splat_int(lattice.buckets() as u32).to_floats();
        for base in (0..spheres.len()).step_by(L::WIDTH) {
            let fields = lanes.load_records(&spheres[base..]);
            let key = lattice.locate(
                lanes,
                #[inline(always)]
                |rank| fields[axes[rank]],
            );
            let first = lanes
                .first(locals.saturating_sub(base))
                .select(lanes.splat(0.0), ghosts);
            (key + first.to_bits()).store(&mut keys[base..]);
        }
    }

    /// From a sample of the `locals`: the candidates in a stretch, and the pairs that each has.
    fn crowding(
        &self,
        keys: &[u32],
        locals: &[Record],
        starts: &[u32],
        is_one_set: bool,
    ) -> [f32; 2] {
        let (len, samples, lattice) = (locals.len(), locals.len().isqrt(), &self.lattice);
        let start = |bucket: usize| {
            starts
                .get(bucket)
                .map_or(keys.len(), |&start| start as usize)
        };
        let crowd =
            |key: usize| start(key + lattice.reach + 1) - start(key.saturating_sub(lattice.reach));
        // Two locals share their pair, and a ghost leaves it all to the local.
        let load =
            |key: usize| usize::from(is_one_set) * crowd(key) + 2 * crowd(key + lattice.buckets());
        let mean = |value: &dyn Fn(usize) -> f32| {
            sample_rows(len, samples).map(value).sum::<f32>() / samples as f32
        };
        let (load, reach) = (
            mean(&|slot| load(keys[slot] as usize) as f32),
            mean(&|slot| 2.0 * locals[slot].0[3]),
        );
        // A sphere has about as many pairs as there are others in a stretch two reaches long and one wide.
        let waste = (lattice.per_unit.iter())
            .fold(lattice.reach as f32 + 0.5, |waste, per_unit| {
                waste / (per_unit * reach)
            });
        [load, load / waste]
    }
}

impl<const D: usize> Sorted<'_, D> {
    /// The first of these `rows` of locals that share a pencil, and the stretches that they can touch: of later
    /// locals, and of ghosts.
    #[inline(always)]
    pub(super) fn stretches<'a>(
        &self,
        rows: Range<usize>,
        room: &'a mut [Range<usize>; 14],
    ) -> (Range<usize>, &'a [Range<usize>]) {
        let Fit { lattice, axes, .. } = &self.fit;
        let coordinate = |row: usize, rank: usize| self.records[row * record(D) + axes[rank]];
        let step = |rank: usize| lattice.step(rank, coordinate(rows.start, rank));
        let (column, layer) = (step(1), if D == 3 { step(D - 1) } else { 0 });
        let start = |bucket: usize| self.starts[bucket] as usize;
        let (own, later) = lattice.stretches(
            &lattice.adjacent(column, layer),
            rows,
            start,
            |row| coordinate(row, 0),
            room.first_chunk_mut().expect("room for both kinds"),
        );
        let (mut count, ghosts) = (
            if self.is_one_set { later.len() } else { 0 },
            lattice.buckets(),
        );
        if self.starts.len() > ghosts + 1 {
            let reached = lattice.reached(coordinate(own.start, 0), coordinate(own.end - 1, 0));
            lattice.for_each_around(column, layer, |pencil| {
                room[count] =
                    start(ghosts + pencil + reached.start)..start(ghosts + pencil + reached.end);
                count += usize::from(room[count].start < room[count].end);
            });
        }
        (own, &room[..count])
    }
}
