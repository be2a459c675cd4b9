//! Sort and sweep along one axis: plain, tuned, and incremental.

use super::axis::{greatest, variance};
use super::boxes::{Corners, overlap};
use super::columns::{BoxBuffer, scratch};
use super::sink::collect;
use super::stats::Tests;
use super::{BoxesRef, BroadPhase, Error, Pairs, Stats, Tile, kernel};
use crate::SimdLevel;
use crate::clock::Stopwatch;
use crate::simd::dispatch;
use crate::spatial::sort::{entry, radix_sort};
use crate::threads::{pieces, stateless, threads_for};

/// The method as the textbooks give it.
#[derive(Default)]
pub(super) struct ScalarSweep<const D: usize> {
    axis: usize,
    sorted: Vec<(Corners<D>, u32)>,
}

impl<const D: usize> BroadPhase<D> for ScalarSweep<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let (mut stats, mut clock) = (Stats::default(), Stopwatch::start());
        let axis = greatest(boxes.min.map(variance));
        (self.axis, stats.axis) = (axis, Some(axis));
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

    fn tiles(&self) -> Vec<Tile<D>> {
        vec![Tile::everywhere(self.axis)]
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
    entries: Vec<u64>,
    sorted: BoxBuffer<D>,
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
            entries: Vec::new(),
            sorted: BoxBuffer::default(),
            pause: 0,
        }
    }

    /// Gives whether the last frame's order served.
    fn sort(&mut self, boxes: BoxesRef<'_, D>) -> bool {
        let variances = boxes.min.map(variance);
        let best = greatest(variances);
        // In a square world the best axis flickers, and each change would cost a sort.
        let reusable = self.incremental
            && self.sorted.len() == boxes.len()
            && 1.2 * variances[self.axis] >= variances[best];
        let order = scratch(&mut self.order, boxes.len());
        let entries = scratch(&mut self.entries, 2 * boxes.len());
        self.pause = self.pause.saturating_sub(1);
        if reusable && self.pause == 0 {
            if repair(boxes.min[self.axis], order, &mut entries[..boxes.len()]) {
                return true;
            }
            self.pause = 16;
        }
        self.axis = best;
        radix_sort(boxes.min[best], order, entries);
        false
    }

    /// Sweeps the sorted boxes, and counts the tests.
    #[inline(never)]
    fn walk(&self, len: usize, pairs: &mut Pairs) -> Result<Tests, Error> {
        let workers = &mut stateless(threads_for(len, 8192));
        collect(pairs, workers, pieces(len, 1024), |(), piece, sink| {
            dispatch!(self.level, |lanes| kernel::sweep(
                lanes,
                &self.sorted,
                piece,
                0.0,
                sink
            ))
        })
    }
}

impl<const D: usize> BroadPhase<D> for Sweep<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let (mut stats, mut clock) = (Stats::default(), Stopwatch::start());
        let repaired = self.sort(boxes);
        stats.reused = self.incremental.then_some(repaired);
        stats.axis = Some(self.axis);
        self.sorted
            .gather_input(boxes.led_by(self.axis), &self.order[..boxes.len()]);
        stats.add_serial_phase("sort", clock.lap());
        stats.count(self.walk(boxes.len(), pairs)?);
        stats.add_phase("sweep", clock.lap());
        Ok(stats)
    }

    fn tiles(&self) -> Vec<Tile<D>> {
        vec![Tile::everywhere(self.axis)]
    }
}

/// Sorts `order` if it is nearly sorted, or gives up before that is dearer than a radix sort.
#[inline(never)]
fn repair(values: &[f32], order: &mut [u32], entries: &mut [u64]) -> bool {
    entries
        .iter_mut()
        .zip(&*order)
        .for_each(|(to, &row)| *to = entry(values[row as usize], row));
    // Insertion mispredicts a branch for each entry out of place, so most are settled without any.
    for _ in 0..3 {
        if 16
            * entries
                .windows(2)
                .take(512)
                .filter(|pair| pair[0] > pair[1])
                .count()
            > entries.len().min(512)
        {
            carry_largest(entries);
        }
    }
    let mut moves = 0;
    for next in 1..entries.len() {
        let (entry, mut place) = (entries[next], next);
        while place > 0 && entries[place - 1] > entry {
            entries[place] = entries[place - 1];
            place -= 1;
        }
        entries[place] = entry;
        moves += next - place;
        if moves > entries.len() / 2 {
            return false;
        }
    }
    order
        .iter_mut()
        .zip(entries)
        .for_each(|(row, entry)| *row = *entry as u32);
    true
}

/// Four passes of a bubble sort in one, with the four largest so far held in registers.
fn carry_largest(entries: &mut [u64]) {
    let Some(mut held) = entries.first_chunk::<4>().copied() else {
        return;
    };
    held.sort_unstable_by(|a, b| b.cmp(a));
    for next in 4..entries.len() {
        let pass_on =
            |entry: u64, larger: &mut u64| entry.min(std::mem::replace(larger, entry.max(*larger)));
        entries[next - 4] = held.iter_mut().fold(entries[next], pass_on);
    }
    entries
        .iter_mut()
        .rev()
        .zip(held)
        .for_each(|(to, entry)| *to = entry);
}
