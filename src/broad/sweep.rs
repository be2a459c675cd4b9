//! Sort and sweep along one axis: plain, tuned, and incremental.

use super::boxes::{Corners, overlap};
use super::columns::{Columns, scratch};
use super::sink::collect;
use super::sort::RadixSort;
use super::threads::{pieces, stateless, threads_for};
use super::{BoxesRef, BroadPhase, Error, Pairs, Stats, kernel};
use crate::SimdLevel;
use crate::clock::Stopwatch;
use crate::simd::dispatch;

/// The method as the textbooks give it.
#[derive(Default)]
pub(super) struct ScalarSweep<const D: usize> {
    sorted: Vec<(Corners<D>, u32)>,
}

impl<const D: usize> BroadPhase<D> for ScalarSweep<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let (mut stats, mut clock) = (Stats::default(), Stopwatch::start());
        let axis = greatest(boxes.min.map(variance));
        stats.axis = Some(axis);
        self.sorted.clear();
        self.sorted.extend(boxes.led_by(axis).iter().zip(0..));
        self.sorted
            .sort_unstable_by(|((a, _), _), ((b, _), _)| a[0].total_cmp(&b[0]));
        stats.add_serial_phase("sort", clock.lap());
        pairs.clear();
        stats.tests = self.walk(pairs).inspect_err(|_| pairs.clear())?;
        stats.add_serial_phase("sweep", clock.lap());
        Ok(stats)
    }
}

impl<const D: usize> ScalarSweep<D> {
    #[inline(never)]
    fn walk(&self, pairs: &mut Pairs) -> Result<u64, Error> {
        let mut tests = 0;
        for (place, (first, i)) in self.sorted.iter().enumerate() {
            let later = self.sorted[place + 1..].iter();
            for (second, j) in later.take_while(|((min, _), _)| min[0] <= first.1[0]) {
                tests += 1;
                if overlap(first, second, 1..D) {
                    pairs.push(*i, *j)?;
                }
            }
        }
        Ok(tests)
    }
}

/// The same method with a radix sort, sorted columns, lanes and threads.
pub(super) struct Sweep<const D: usize> {
    level: SimdLevel,
    /// Whether to repair the last frame's order before resorting to a sort.
    incremental: bool,
    axis: usize,
    order: Vec<u32>,
    minima: Vec<f32>,
    radix: RadixSort,
    sorted: Columns<D>,
    /// The frames to wait before trying another repair.
    pause: u32,
}

impl<const D: usize> Sweep<D> {
    pub(super) fn new(level: SimdLevel, incremental: bool) -> Self {
        Self {
            level,
            incremental,
            axis: 0,
            order: Vec::new(),
            minima: Vec::new(),
            radix: RadixSort::default(),
            sorted: Columns::default(),
            pause: 0,
        }
    }

    fn sort(&mut self, boxes: BoxesRef<'_, D>) {
        let variances = boxes.min.map(variance);
        let best = greatest(variances);
        // In a square world the best axis flickers, and each change would cost a sort.
        let reusable = self.incremental
            && self.sorted.len() == boxes.len()
            && 1.2 * variances[self.axis] >= variances[best];
        let order = scratch(&mut self.order, boxes.len());
        let minima = scratch(
            &mut self.minima,
            if self.incremental { boxes.len() } else { 0 },
        );
        self.pause = self.pause.saturating_sub(1);
        if reusable && self.pause == 0 {
            if repair(boxes.min[self.axis], order, minima) {
                return;
            }
            self.pause = 8;
        }
        self.axis = best;
        self.radix.sort(boxes.min[best], order);
    }
}

impl<const D: usize> BroadPhase<D> for Sweep<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let (mut stats, mut clock) = (Stats::default(), Stopwatch::start());
        self.sort(boxes);
        stats.axis = Some(self.axis);
        self.sorted
            .gather_input(boxes.led_by(self.axis), &self.order[..boxes.len()]);
        stats.add_serial_phase("sort", clock.lap());
        let workers = &mut stateless(threads_for(boxes.len(), 8192));
        stats.tests = collect(
            pairs,
            workers,
            pieces(boxes.len(), 1024),
            |(), piece, sink| {
                dispatch!(self.level, |lanes| kernel::sweep(
                    lanes,
                    &self.sorted,
                    piece,
                    0.0,
                    sink
                ))
            },
        )?;
        stats.add_phase("sweep", clock.lap());
        Ok(stats)
    }
}

/// Sorts `order` by insertion, or gives up once that has proved dearer than a radix sort.
#[inline(never)]
fn repair(values: &[f32], order: &mut [u32], sorted: &mut [f32]) -> bool {
    const MOVES_PER_ROW: usize = 2;
    sorted
        .iter_mut()
        .zip(&*order)
        .for_each(|(value, &row)| *value = values[row as usize]);
    let mut moves = 0;
    for next in 1..order.len() {
        let (value, row) = (sorted[next], order[next]);
        let mut place = next;
        while place > 0 && sorted[place - 1] > value {
            (sorted[place], order[place]) = (sorted[place - 1], order[place - 1]);
            place -= 1;
        }
        (sorted[place], order[place]) = (value, row);
        moves += next - place;
        if moves > MOVES_PER_ROW * next + order.len() / 4 {
            return false;
        }
    }
    true
}

/// In `f64` and about the first value, since plain sums of squares cancel far from the origin.
pub(super) fn variance(values: &[f32]) -> f64 {
    const CHAINS: usize = 8;
    let Some(&origin) = values.first() else {
        return 0.0;
    };
    let (mut sums, mut squares) = ([0.0; CHAINS], [0.0; CHAINS]);
    let mut add = |chunk: &[f32]| {
        for (chain, &value) in chunk.iter().enumerate() {
            let offset = f64::from(value) - f64::from(origin);
            sums[chain] += offset;
            squares[chain] += offset * offset;
        }
    };
    let chunks = values.chunks_exact(CHAINS);
    add(chunks.remainder());
    chunks.for_each(add);
    let mean = |totals: [f64; CHAINS]| totals.iter().sum::<f64>() / values.len() as f64;
    mean(squares) - mean(sums) * mean(sums)
}

/// The first axis with the greatest score.
pub(super) fn greatest<T: PartialOrd, const D: usize>(scores: [T; D]) -> usize {
    (1..D).fold(0, |best, axis| {
        if scores[axis] > scores[best] {
            axis
        } else {
            best
        }
    })
}
