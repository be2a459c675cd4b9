//! One search from nothing: cut, bin, and sweep each part or cut it again.

use std::iter::once;
use std::slice;

use super::bins::{Binner, Bins, Block};
use super::cuts::{Cuts, Planner};
use super::pencils::Pencils;
use super::records::{Run, join, tagged};
use super::tile::{PASSIVE, Sorted, choose_axis};
use crate::SimdLevel;
use crate::broad::columns::{BoxBuffer, TaggedBoxes};
use crate::broad::sink::{Sink, collect_more};
use crate::broad::stats::Tests;
use crate::broad::{BoxesRef, Error, Pairs, Stats, Tile};
use crate::clock::Stopwatch;
use crate::simd::dispatch;
use crate::spatial::sample::sample_rows;
use crate::threads::pieces;

/// The most boxes in a block or a tile, for the cache's sake.
const CACHE_FULL: usize = 16_384;
/// In 3D, pencils search so many boxes sooner whole than in parts. If they do not suit, it is cut then.
const ONE_TILE: usize = 2048;
/// How many times one thread may cut a part again.
const MAX_DEPTH: usize = 5;

/// The instructions and the threads that a call may use.
#[derive(Clone, Copy)]
pub(super) struct Cpu {
    pub(super) level: SimdLevel,
    pub(super) threads: usize,
}

#[derive(Default)]
pub(super) struct Search<const D: usize> {
    /// The input, by part.
    bins: Bins<D>,
    /// A part that is too large for one thread, cut again.
    finer_bins: Bins<D>,
    binners: Vec<Binner<D>>,
    workers: Vec<Worker<D>>,
}

/// One thread's buffers for sweeping.
#[derive(Default)]
#[repr(align(128))]
struct Worker<const D: usize> {
    depths: [Depth<D>; MAX_DEPTH + 1],
    sweeper: Sweeper<D>,
}

/// A part at one depth of the recursion, and what it was cut into.
#[derive(Default)]
struct Depth<const D: usize> {
    boxes: BoxBuffer<D>,
    bins: Bins<D>,
}

#[derive(Default)]
struct Sweeper<const D: usize> {
    planner: Planner,
    binner: Binner<D>,
    sorted: Sorted<D>,
    tiles: Vec<Tile<D>>,
}

/// What goes with a part.
#[derive(Clone, Copy)]
struct Job<const D: usize> {
    level: SimdLevel,
    two_sets: bool,
    region: Tile<D>,
}

impl<const D: usize> Job<D> {
    fn part(self, cuts: &Cuts, part: usize) -> Self {
        Self {
            region: cuts.narrow(self.region, part),
            ..self
        }
    }
}

impl<const D: usize> Search<D> {
    /// Finds the pairs that have a box in the first set. The second set's rows are numbered after it.
    pub(super) fn run(
        &mut self,
        cpu: Cpu,
        sets: [BoxesRef<'_, D>; 2],
        pairs: &mut Pairs,
        stats: &mut Stats,
    ) -> Result<(), Error> {
        let (Cpu { level, threads }, mut clock) = (cpu, Stopwatch::start());
        let len = sets[0].len() + sets[1].len();
        self.prepare(threads, len);
        let (workers, binners) = (&mut self.workers[..threads], &mut self.binners[..threads]);
        let (bins, finer_bins) = (&mut self.bins, &mut self.finer_bins);
        let larger = sets[usize::from(sets[1].len() > sets[0].len())];
        let is_one_tile = D == 3 && len <= ONE_TILE && sets[1].is_empty() && threads == 1;
        let planner = &mut workers[0].sweeper.planner;
        let cuts = (!is_one_tile)
            .then(|| planner.plan(larger, len))
            .flatten()
            .unwrap_or(Cuts::none(0));
        stats.add_serial_phase("plan", clock.lap());

        bins.bin(level, blocks(sets, threads), len, &cuts, binners);
        stats.add_phase("deal", clock.lap());

        pairs.clear();
        let job = Job {
            level,
            two_sets: !sets[1].is_empty(),
            region: Tile::everywhere(0),
        };
        let is_heavy = |part: &usize| bins.len(*part) > (CACHE_FULL / 4).max(len / 12);
        let light = (0..cuts.parts).filter(|part| !is_heavy(part));
        let largest = light.clone().map(|part| bins.len(part)).max().unwrap_or(0);
        workers
            .iter_mut()
            .for_each(|worker| worker.reserve(largest));
        binners
            .iter_mut()
            .for_each(|binner| binner.reserve(len.min(CACHE_FULL)));
        stats.count(sweep_parts(job, bins, &cuts, light, workers, pairs)?);
        for part in (0..cuts.parts).filter(is_heavy) {
            let Worker { depths, sweeper } = &mut workers[0];
            let sample = &mut depths[0].boxes;
            dispatch!(level, |lanes| join(
                lanes,
                sample_of::<D>(bins.part(part)),
                sample
            ));
            let tests = match sweeper.planner.plan(sample.rows().boxes, bins.len(part)) {
                Some(finer) => {
                    finer_bins.bin(
                        level,
                        bins.part(part).map(Block::Run),
                        bins.len(part),
                        &finer,
                        binners,
                    );
                    sweep_parts(
                        job.part(&cuts, part),
                        finer_bins,
                        &finer,
                        0..finer.parts,
                        workers,
                        pairs,
                    )?
                }
                None => sweep_parts(job, bins, &cuts, once(part), workers, pairs)?,
            };
            stats.count(tests);
        }
        stats.add_phase("sweep", clock.lap());
        Ok(())
    }

    fn prepare(&mut self, threads: usize, len: usize) {
        self.workers
            .resize_with(self.workers.len().max(threads), Worker::default);
        self.binners
            .resize_with(self.workers.len(), Binner::default);
        for worker in &mut self.workers {
            worker.sweeper.tiles.clear();
            worker.sweeper.tiles.reserve(16 + len / 128);
        }
    }

    /// Memory that holds nothing between searches, with room for a record of each box of the last.
    pub(super) fn spare(&mut self) -> &mut [f32] {
        &mut self.bins.records
    }

    pub(super) fn tiles(&self) -> Vec<Tile<D>> {
        self.workers
            .iter()
            .flat_map(|worker| &worker.sweeper.tiles)
            .copied()
            .collect()
    }
}

/// The two sets in equal blocks, as many for each thread.
fn blocks<const D: usize>(
    sets: [BoxesRef<'_, D>; 2],
    threads: usize,
) -> impl Iterator<Item = Block<'_, D>> + Clone + Send {
    let len = (sets[0].len() + sets[1].len()).max(1);
    let size = len.div_ceil(len.div_ceil(CACHE_FULL).next_multiple_of(threads));
    let first_tags = [0, sets[0].len() as u32 | PASSIVE];
    sets.into_iter()
        .zip(first_tags)
        .flat_map(move |(set, first)| {
            pieces(set.len(), size).map(move |rows| Block::Input {
                first_tag: first + rows.start as u32,
                boxes: set.slice(rows),
            })
        })
}

/// One record in every 64 or so.
fn sample_of<'a, const D: usize>(
    runs: impl Iterator<Item = Run<'a>> + Clone,
) -> impl Iterator<Item = Run<'a>> + Clone {
    runs.flat_map(|run| {
        sample_rows(run.len, run.len.div_ceil(64)).map(move |row| Run {
            records: &run.records[row * tagged(D)..],
            len: 1,
        })
    })
}

fn sweep_parts<const D: usize>(
    job: Job<D>,
    bins: &Bins<D>,
    cuts: &Cuts,
    parts: impl Iterator<Item = usize> + Send,
    workers: &mut [Worker<D>],
    pairs: &mut Pairs,
) -> Result<Tests, Error> {
    collect_more(pairs, workers, parts, |worker, part, sink| {
        worker
            .sweeper
            .search(job.part(cuts, part), bins, part, &mut worker.depths, sink)
    })
}

impl<const D: usize> Worker<D> {
    /// Any thread may get any part, and cut it, so each needs the room if steady frames are to
    /// allocate nothing.
    fn reserve(&mut self, largest: usize) {
        self.sweeper.binner.reserve(largest);
        self.sweeper.sorted.reserve(largest.min(CACHE_FULL));
        let [first, second, ..] = &mut self.depths;
        first.boxes.reserve(largest);
        first.bins.reserve(largest);
        second.boxes.reserve(largest / 2);
    }
}

impl<const D: usize> Sweeper<D> {
    /// Sweeps a part. If that would be slow, it is searched in pencils or cut again.
    fn search(
        &mut self,
        job: Job<D>,
        from: &Bins<D>,
        part: usize,
        depths: &mut [Depth<D>],
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        // The candidates a box beyond which pencils or another cut cost less than they save.
        let crowded: usize = if D == 2 { 20 } else { 36 };
        let (Depth { boxes, bins }, deeper) =
            depths.split_first_mut().expect("the deepest is not cut");
        dispatch!(job.level, |lanes| join(lanes, from.part(part), boxes));
        let rows: TaggedBoxes<'_, D> = boxes.rows();
        if rows.len() < 2 || rows.tags.iter().all(|tag| tag & PASSIVE != 0) {
            return Ok(());
        }
        let (axis, candidates) = choose_axis(rows.boxes);
        let plainly_slow = rows.len() > CACHE_FULL || candidates > crowded as f64;
        if !plainly_slow {
            self.sorted.sort(job.level, rows.led_by(axis));
        }
        let slow = plainly_slow || self.sorted.is_crowded(2 * crowded);
        let buckets = &mut self.sorted.buckets;
        if slow
            && rows.len() <= CACHE_FULL
            && !job.two_sets
            && let Some(pencils) = Pencils::fit(job.level, rows.boxes.led_by(axis), buckets)
        {
            self.tiles.push(Tile { axis, ..job.region });
            return pencils.search(job.level, &buckets.fill(job.level, rows.led_by(axis)), sink);
        }
        if slow
            && !deeper.is_empty()
            && let Some(cuts) = self.planner.plan(rows.boxes, rows.len())
        {
            bins.bin(
                job.level,
                once(Block::Tagged(rows)),
                rows.len(),
                &cuts,
                slice::from_mut(&mut self.binner),
            );
            return (0..cuts.parts)
                .try_for_each(|part| self.search(job.part(&cuts, part), bins, part, deeper, sink));
        }
        if plainly_slow {
            self.sorted.sort(job.level, rows.led_by(axis));
        }
        self.tiles.push(Tile { axis, ..job.region });
        if job.two_sets {
            self.sorted
                .sweep_two_sets(job.level, rows.led_by(axis), sink)
        } else {
            self.sorted.sweep(job.level, sink)
        }
    }
}
