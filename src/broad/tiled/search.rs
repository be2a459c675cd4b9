//! One whole search: cut, deal out, and sweep each tile or cut it again.

use super::cuts::{Cuts, Planner, Region};
use super::split::{Dealer, Split};
use super::tile::{PASSIVE, Sorted, choose_axis};
use crate::SimdLevel;
use crate::broad::columns::{Columns, Rows, numbered};
use crate::broad::sink::{Sink, collect};
use crate::broad::threads::{pieces, share};
use crate::broad::{BoxesRef, Error, Pairs, Stats, Tile};
use crate::clock::Stopwatch;

/// The input is dealt out in blocks that fit a core's cache, each on its own, so that threads need
/// not agree on where anything goes.
const BLOCK: usize = 16_384;
/// A larger tile is cut again for the cache's sake.
const MAX_TILE: usize = 16_384;
/// How many times a part may be cut again.
const MAX_DEPTH: usize = 5;

#[derive(Default)]
pub(super) struct Search<const D: usize> {
    blocks: Vec<Split<D>>,
    workers: Vec<Worker<D>>,
}

/// One thread's buffers.
#[derive(Default)]
#[repr(align(128))]
struct Worker<const D: usize> {
    tags: Vec<u32>,
    joined: Columns<D>,
    splits: [Split<D>; MAX_DEPTH],
    tools: Tools<D>,
}

#[derive(Default)]
struct Tools<const D: usize> {
    planner: Planner,
    dealer: Dealer,
    sorted: Sorted<D>,
    tiles: Vec<Tile<D>>,
}

impl<const D: usize> Search<D> {
    /// Finds the pairs that have a box in the first set. The second set's rows are numbered after it.
    pub(super) fn run(
        &mut self,
        level: SimdLevel,
        threads: usize,
        sets: [BoxesRef<'_, D>; 2],
        pairs: &mut Pairs,
        stats: &mut Stats,
    ) -> Result<(), Error> {
        let mut clock = Stopwatch::start();
        let len = sets[0].len() + sets[1].len();
        self.workers
            .resize_with(self.workers.len().max(threads), Worker::default);
        for worker in &mut self.workers {
            worker.tools.tiles.clear();
            worker.tools.tiles.reserve(16 + len / 128 / threads);
        }
        let workers = &mut self.workers[..threads];
        let larger = if sets[0].len() >= sets[1].len() {
            sets[0]
        } else {
            sets[1]
        };
        let cuts = workers[0]
            .tools
            .planner
            .plan(larger, len)
            .unwrap_or(Cuts::none(0));
        stats.add_serial_phase("plan", clock.lap());

        let block = len
            .div_ceil(
                len.div_ceil(BLOCK as f32 as usize)
                    .next_multiple_of(threads)
                    .max(1),
            )
            .max(1);
        let first =
            pieces(sets[0].len(), block).map(|rows| (sets[0].slice(rows.clone()), rows.start, 0));
        let second = pieces(sets[1].len(), block).map(|rows| {
            (
                sets[1].slice(rows.clone()),
                sets[0].len() + rows.start,
                PASSIVE,
            )
        });
        let counts = sets.map(|set| set.len().div_ceil(block));
        self.blocks
            .resize_with(self.blocks.len().max(counts[0] + counts[1]), Split::default);
        let blocks = &mut self.blocks[..counts[0] + counts[1]];
        share(
            workers,
            first.chain(second).zip(&mut *blocks),
            |worker, ((boxes, start, flags), split)| {
                let tags = numbered(&mut worker.tags, start..start + boxes.len(), flags);
                split.deal(level, Rows { boxes, tags }, &cuts, &mut worker.tools.dealer);
            },
        );
        stats.add_phase("deal", clock.lap());

        let everywhere = ([f32::NEG_INFINITY; D], [f32::INFINITY; D]);
        stats.tests += collect(pairs, workers, 0..cuts.parts, |worker, part, sink| {
            if blocks[..counts[0]].iter().all(|split| split.len(part) == 0) {
                return Ok(());
            }
            let rows = if let [only] = &*blocks {
                only.part(part)
            } else {
                let len = blocks.iter().map(|split| split.len(part)).sum();
                worker
                    .joined
                    .join(len, blocks.iter().map(|split| split.part(part)));
                worker.joined.rows()
            };
            let job = Job {
                level,
                two_sets: counts[1] > 0,
                region: cuts.narrow(everywhere, part),
            };
            worker.tools.search(job, rows, &mut worker.splits, sink)
        })?;
        stats.add_phase("sweep", clock.lap());
        Ok(())
    }

    pub(super) fn tiles(&self) -> Vec<Tile<D>> {
        self.workers
            .iter()
            .flat_map(|worker| &worker.tools.tiles)
            .copied()
            .collect()
    }
}

#[derive(Clone, Copy)]
struct Job<const D: usize> {
    level: SimdLevel,
    two_sets: bool,
    region: Region<D>,
}

impl<const D: usize> Tools<D> {
    /// Sweeps `rows`, or cuts them again, into `splits`, if that would be slow.
    fn search(
        &mut self,
        job: Job<D>,
        rows: Rows<'_, D>,
        splits: &mut [Split<D>],
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        let crowded = if D == 2 { 16.0 } else { 32.0 } as usize;
        if rows.len() < 2 || (job.two_sets && rows.tags.iter().all(|tag| tag & PASSIVE != 0)) {
            return Ok(());
        }
        let (axis, candidates) = choose_axis(rows.boxes);
        let plainly_slow = rows.len() > MAX_TILE || candidates > crowded as f64;
        if !plainly_slow {
            self.sorted.sort(job.level, rows.led_by(axis));
        }
        if (plainly_slow || self.sorted.is_crowded(2 * crowded))
            && let Some((split, deeper)) = splits.split_first_mut()
            && let Some(cuts) = self.planner.plan(rows.boxes, rows.len())
        {
            split.deal(job.level, rows, &cuts, &mut self.dealer);
            return (0..cuts.parts).try_for_each(|part| {
                let region = cuts.narrow(job.region, part);
                self.search(Job { region, ..job }, split.part(part), deeper, sink)
            });
        }
        if plainly_slow {
            self.sorted.sort(job.level, rows.led_by(axis));
        }
        self.tiles.push(Tile {
            min: job.region.0,
            max: job.region.1,
            axis,
        });
        if job.two_sets {
            self.sorted
                .sweep_two_sets(job.level, rows.led_by(axis), sink)
        } else {
            self.sorted.sweep(job.level, sink)
        }
    }
}
