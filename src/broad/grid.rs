//! Hashed grids without bounds, one for each class of sizes.
//!
//! A box is entered once, in the cell of its lower corner, in a grid whose cells are at least its
//! size. So whatever it meets in its own or a coarser grid lies in an adjacent cell.

use std::array;
use std::ops::Range;

use super::boxes::Corners;
use super::columns::{BoxBuffer, TaggedBoxes, scratch};
use super::kernel::test_range;
use super::sink::{Sink, collect};
use super::stats::Tests;
use super::{BoxesRef, BroadPhase, Error, Pairs, Stats};
use crate::SimdLevel;
use crate::clock::Stopwatch;
use crate::invariant::invariant;
use crate::simd::{Lanes, dispatch};
use crate::spatial::sample::sample_rows;
use crate::spatial::sort::{counts_to_starts, take_place};
use crate::spatial::{WideBox, larger};
use crate::threads::{pieces, stateless, threads_for};

/// Each class spans a factor of 4, and together they span all of `f32`.
const CLASSES: usize = 130;
/// A class with no more boxes than this is quicker to test whole than to look up.
const FEW: usize = 32;

pub(super) struct Grid<const D: usize> {
    level: SimdLevel,
    /// Those in use, finest first.
    layers: Vec<Layer>,
    /// Each box's class, and then its bucket.
    keys: Vec<u32>,
    /// Where each bucket starts in `sorted`.
    starts: Vec<u32>,
    order: Vec<u32>,
    sorted: BoxBuffer<D>,
}

/// The grid of one class.
#[derive(Clone, Default)]
struct Layer {
    rows: Range<usize>,
    cells_per_unit: f64,
    first_bucket: usize,
    /// One less than the number of buckets, which is a power of two.
    mask: usize,
    /// The hash is linear: a step along x moves one bucket on, and one along y or z this many.
    /// Adjacent cells thus never share a bucket, and neighbouring boxes read the same memory.
    strides: [usize; 2],
}

impl Layer {
    fn new(rows: Range<usize>, largest: f32, first_bucket: usize) -> Self {
        let buckets = (2 * rows.len()).next_power_of_two().max(128);
        Self {
            rows,
            // The excess covers the rounding of the size and of each product.
            cells_per_unit: 1.0 / (f64::from(largest) * 1.000_001),
            first_bucket,
            mask: buckets - 1,
            // Powers of the plastic number, whose multiples spread evenly.
            strides: [0.754_877_666_246_692_7, 0.569_840_290_998_053_2]
                .map(|share| (share * buckets as f64) as usize),
        }
    }

    #[inline(always)]
    fn hash<const D: usize>(&self, corner: [f32; D]) -> usize {
        let cell = corner.map(|part| {
            let scaled = f64::from(part) * self.cells_per_unit;
            let whole = scaled as i64;
            whole.wrapping_sub(i64::from(scaled < whole as f64)) as usize
        });
        (1..D).fold(cell[0], |sum, axis| {
            sum.wrapping_add(cell[axis].wrapping_mul(self.strides[axis - 1]))
        }) & self.mask
    }

    /// The hashes of the lines of cells along x around a cell. Opposite lines mirror each other
    /// about the middle one, which is the cell's own.
    #[inline(always)]
    fn lines<const D: usize>(&self) -> ([usize; 9], usize) {
        let step = |line: usize, axis: usize| line.wrapping_sub(1).wrapping_mul(self.strides[axis]);
        let offset = |line: usize| {
            step(line % 3, 0).wrapping_add(if D == 3 { step(line / 3, 1) } else { 0 })
        };
        (array::from_fn(offset), if D == 3 { 9 } else { 3 })
    }
}

impl<const D: usize> Grid<D> {
    pub(super) fn new(level: SimdLevel) -> Self {
        Self {
            level,
            layers: Vec::with_capacity(CLASSES),
            keys: Vec::new(),
            starts: Vec::new(),
            order: Vec::new(),
            sorted: BoxBuffer::default(),
        }
    }

    /// Sorts the boxes into classes, and gives the layer of each class.
    #[inline(never)]
    fn classify(&mut self, boxes: BoxesRef<'_, D>) -> [u8; CLASSES] {
        invariant!(!boxes.is_empty());
        let mut sizes = [0.0; 31];
        sizes
            .iter_mut()
            .zip(sample_rows(boxes.len(), 31))
            .for_each(|(to, row)| *to = size(boxes.get(row)));
        // The median sits in the middle of a class, so that similar sizes make a single one.
        let median = *sizes.select_nth_unstable_by(15, f32::total_cmp).1;
        let shift = (1_u32 << 23).wrapping_sub(median.to_bits()) % (1 << 24);
        let mut classes = [(0, 0.0_f32); CLASSES];
        for (key, corners) in scratch(&mut self.keys, boxes.len())
            .iter_mut()
            .zip(boxes.iter())
        {
            let size = size(corners);
            *key = (size.to_bits() + shift) >> 24;
            let (count, largest) = &mut classes[*key as usize];
            *count += 1;
            if size > *largest {
                *largest = size;
            }
        }
        self.layers.clear();
        let (mut row, mut bucket) = (0, 0);
        classes.map(|(count, largest)| {
            let index = self.layers.len() as u8;
            if count > 0 {
                let layer = Layer::new(row..row + count, largest, bucket);
                (row, bucket) = (layer.rows.end, bucket + layer.mask + 1);
                self.layers.push(layer);
            }
            index
        })
    }

    #[inline(never)]
    fn fill(&mut self, boxes: BoxesRef<'_, D>, layer_of: [u8; CLASSES]) {
        let buckets: usize = self.layers.iter().map(|layer| layer.mask + 1).sum();
        // Sized for the worst rounding up, so that classes may grow and shrink without allocating.
        let starts = &mut scratch(&mut self.starts, buckets.max(4 * boxes.len()) + 1)[..=buckets];
        starts.fill(0);
        let (keys, next) = (&mut self.keys[..boxes.len()], &mut starts[1..]);
        for (key, (min, _)) in keys.iter_mut().zip(boxes.iter()) {
            let layer = &self.layers[usize::from(layer_of[*key as usize])];
            *key = (layer.first_bucket + layer.hash(min)) as u32;
        }
        keys.iter().for_each(|&key| next[key as usize] += 1);
        counts_to_starts(next);
        let order = scratch(&mut self.order, boxes.len());
        keys.iter()
            .zip(0..)
            .for_each(|(&key, row)| order[take_place(&mut next[key as usize])] = row);
        self.sorted.gather_input(boxes, order);
    }

    /// Pairs the boxes of `piece` that are no coarser than `layer` with those in it.
    #[inline(always)]
    fn search<L: Lanes>(
        &self,
        lanes: L,
        layer: &Layer,
        piece: Range<usize>,
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        let sorted: TaggedBoxes<'_, D> = self.sorted.padded();
        let starts = &self.starts[layer.first_bucket..][..layer.mask + 2];
        let (lines, line_count) = layer.lines::<D>();
        for row in piece.start..piece.end.min(layer.rows.end) {
            let (corners, tag) = (sorted.boxes.get(row), sorted.tags[row]);
            let one = WideBox::splat(lanes, corners);
            if layer.rows.len() <= FEW {
                test_range(
                    lanes,
                    &one,
                    tag,
                    sorted,
                    layer.rows.start.max(row + 1)..layer.rows.end,
                    sink,
                )?;
                continue;
            }
            let (min, _) = corners;
            let own_bucket = layer.hash(min);
            // Within its own layer a box looks only ahead, and leaves the rest to the others.
            let own_line = (row >= layer.rows.start).then_some(line_count / 2);
            for (line, offset) in lines[..line_count]
                .iter()
                .enumerate()
                .skip(own_line.unwrap_or(0))
            {
                let middle = own_bucket.wrapping_add(*offset) & layer.mask;
                let start = match own_line == Some(line) {
                    true => row + 1,
                    false => starts[middle.wrapping_sub(1) & layer.mask] as usize,
                };
                let mut end = starts[((middle + 1) & layer.mask) + 1] as usize;
                if middle == layer.mask || (middle == 0 && own_line != Some(line)) {
                    test_range(lanes, &one, tag, sorted, layer.rows.start..end, sink)?;
                    end = layer.rows.end;
                }
                test_range(lanes, &one, tag, sorted, start..end, sink)?;
            }
        }
        Ok(())
    }

    /// Looks up the neighbours of every box, and counts the tests.
    #[inline(never)]
    fn search_all(&self, len: usize, pairs: &mut Pairs) -> Result<Tests, Error> {
        let workers = &mut stateless(threads_for(len, 8192));
        collect(pairs, workers, pieces(len, 1024), |(), piece, sink| {
            self.layers.iter().try_for_each(|layer| {
                dispatch!(self.level, |lanes| self.search(
                    lanes,
                    layer,
                    piece.clone(),
                    sink
                ))
            })
        })
    }
}

impl<const D: usize> BroadPhase<D> for Grid<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let (mut stats, mut clock) = (Stats::default(), Stopwatch::start());
        if !boxes.is_empty() {
            let layer_of = self.classify(boxes);
            self.fill(boxes, layer_of);
        }
        stats.add_serial_phase("fill", clock.lap());
        stats.count(self.search_all(boxes.len(), pairs)?);
        stats.add_phase("search", clock.lap());
        Ok(stats)
    }
}

/// The longest side, but no less than the spacing of floats there: cells can be no finer.
#[inline(always)]
fn size<const D: usize>((min, max): Corners<D>) -> f32 {
    (0..D).fold(f32::MIN_POSITIVE, |size, axis| {
        larger(
            size,
            larger(max[axis] - min[axis], min[axis].abs() * f32::EPSILON),
        )
    })
}
