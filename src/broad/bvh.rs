//! A wide bounding-volume tree, refitted between frames and rebuilt once it has degraded.
//!
//! The tree is implicit: node `k` of a tier bounds entries `16k..16k + 16` of the tier below.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::boxes::Corners;
use super::columns::{BoxBuffer, scratch};
use super::sink::{Sink, collect};
use super::stats::Tests;
use super::{BoxesRef, BroadPhase, Error, Pairs, Stats};
use crate::SimdLevel;
use crate::clock::Stopwatch;
use crate::count::Dim;
use crate::simd::{Lanes, Mask, dispatch, ones};
use crate::spatial::kd::{Layout, Point, arrange, between_subtrees};
use crate::spatial::{FANOUT, WideBox, bound_groups, larger, smaller};
use crate::threads::{enter_pool, pieces, stateless, threads_for};

const LAYOUT: Layout = Layout {
    leaf: FANOUT,
    lower_half: between_subtrees::<FANOUT>,
    sorts_leaves: false,
};
/// Enough for `MAX_BODIES`.
const TIERS: usize = 8;
/// A build takes about as long as this many tests a box.
const BUILD_TESTS: u64 = 500;
/// The boxes that make another thread worth waking.
const THREAD_SHARE: usize = 8192;

pub(super) struct Bvh<const D: usize> {
    level: SimdLevel,
    centers: Vec<Point<Dim<D>>>,
    order: Vec<u32>,
    /// The boxes, then the bounds of each 16 of those, and so on up to one root at `height`.
    tiers: [BoxBuffer<D>; TIERS],
    height: usize,
    /// The tests of the first search after the build, and all those spent beyond that since.
    fresh_tests: u64,
    wasted_tests: u64,
    /// The frames to build straight away, after one that had jumped.
    forced_builds: u32,
}

impl<const D: usize> Bvh<D> {
    pub(super) fn new(level: SimdLevel) -> Self {
        Self {
            level,
            centers: Vec::new(),
            order: Vec::new(),
            tiers: Default::default(),
            height: 0,
            fresh_tests: 0,
            wasted_tests: 0,
            forced_builds: 0,
        }
    }

    #[inline(never)]
    fn build(&mut self, boxes: BoxesRef<'_, D>, parallel: bool) {
        let center = |((min, max), row): (Corners<D>, u32)| {
            Point::new(|axis| min[axis] / 2.0 + max[axis] / 2.0, row)
        };
        self.centers.clear();
        self.centers.extend(boxes.iter().zip(0..).map(center));
        arrange(&mut self.centers, &LAYOUT, parallel);
        let order = scratch(&mut self.order, boxes.len());
        for (row, center) in order.iter_mut().zip(&self.centers) {
            *row = center.id;
        }
    }

    #[inline(never)]
    fn refit(&mut self, boxes: BoxesRef<'_, D>) {
        self.tiers[0].gather_input(boxes, &self.order[..boxes.len()]);
        self.height = 0;
        while self.height == 0 || self.tiers[self.height].len() > 1 {
            let (lower, upper) = self.tiers.split_at_mut(self.height + 1);
            let children = lower[self.height].padded().boxes;
            let len = lower[self.height].len().div_ceil(FANOUT);
            let parents = upper[0].reset(len);
            for axis in 0..D {
                bound_groups(children.min[axis], &mut parents.min[axis][..len], smaller);
                bound_groups(children.max[axis], &mut parents.max[axis][..len], larger);
            }
            self.height += 1;
        }
    }

    /// The tests made, which exceed `budget` if the search was abandoned.
    #[inline(never)]
    fn search(&self, pairs: &mut Pairs, threads: usize, budget: u64) -> Result<Tests, Error> {
        let spent = AtomicU64::new(0);
        let tasks =
            pieces(self.tiers[1].len(), FANOUT).take_while(|_| spent.load(Relaxed) <= budget);
        collect(pairs, &mut stateless(threads), tasks, |(), leaves, sink| {
            let before = sink.tests.made;
            dispatch!(self.level, |lanes| self.search_from(lanes, leaves, sink))?;
            spent.fetch_add(sink.tests.made - before, Relaxed);
            Ok(())
        })
    }

    /// Pairs the boxes of each of `leaves` with each other and with those of later leaves.
    #[inline(always)]
    fn search_from<L: Lanes>(
        &self,
        lanes: L,
        leaves: Range<usize>,
        sink: &mut Sink<'_, '_>,
    ) -> Result<(), Error> {
        let rows = self.tiers[0].padded();
        let mut tiers = [rows.boxes; TIERS];
        (1..=self.height).for_each(|tier| tiers[tier] = self.tiers[tier].padded().boxes);
        let mut stack = [(0, 0); TIERS * FANOUT];
        for leaf in leaves {
            let bounds = tiers[1].get(leaf);
            stack[0] = (self.height, 0);
            let mut depth = 1;
            while depth > 0 {
                depth -= 1;
                let (tier, node) = stack[depth];
                sink.tests.add(FANOUT, FANOUT);
                if tier > 1 {
                    let own_child = leaf >> (FANOUT.ilog2() as usize * (tier - 2));
                    let passed = own_child.saturating_sub(node * FANOUT);
                    for child in ones(
                        children_meeting(lanes, tiers[tier - 1], node, bounds) >> passed << passed,
                    ) {
                        stack[depth] = (tier - 1, node * FANOUT + child);
                        depth += 1;
                    }
                    continue;
                }
                for member in ones(children_meeting(
                    lanes,
                    rows.boxes,
                    leaf,
                    tiers[1].get(node),
                )) {
                    let row = leaf * FANOUT + member;
                    let (one, tag) = (
                        WideBox::splat(lanes, rows.boxes.get(row)),
                        lanes.splat_int(rows.tags[row]),
                    );
                    sink.tests.add(FANOUT, FANOUT);
                    for part in 0..FANOUT / L::WIDTH {
                        let base = node * FANOUT + part * L::WIDTH;
                        let later = !lanes.first((row + 1).saturating_sub(base));
                        let hits = one.overlaps(&rows.boxes.load(lanes, base)) & later;
                        sink.push(lanes, hits, tag, lanes.load_ints(&rows.tags[base..]))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn update(
        &mut self,
        boxes: BoxesRef<'_, D>,
        pairs: &mut Pairs,
        threads: usize,
    ) -> Result<Stats, Error> {
        let (mut stats, mut clock) = (Stats::default(), Stopwatch::start());
        // Once the extra tests have cost as much as a build, build: even in the middle of a search.
        let allowance = (BUILD_TESTS * boxes.len() as u64).saturating_sub(self.wasted_tests);
        self.forced_builds = self.forced_builds.saturating_sub(1);
        if self.tiers[0].len() == boxes.len() && allowance > 0 && self.forced_builds == 0 {
            self.refit(boxes);
            stats.add_serial_phase("refit", clock.lap());
            let budget = self.fresh_tests + allowance;
            stats.count(self.search(pairs, threads, budget)?);
            stats.add_phase("search", clock.lap());
            if stats.tests <= budget {
                self.wasted_tests += stats.tests.saturating_sub(self.fresh_tests);
                stats.reused = Some(true);
                return Ok(stats);
            }
            self.forced_builds = if self.wasted_tests == 0 { 8 } else { 0 };
        }
        stats.reused = Some(false);
        self.build(boxes, threads > 1);
        stats.add_phase("build", clock.lap());
        self.refit(boxes);
        stats.add_serial_phase("refit", clock.lap());
        let tests = self.search(pairs, threads, u64::MAX)?;
        (self.fresh_tests, self.wasted_tests) = (tests.made, 0);
        stats.count(tests);
        stats.add_phase("search", clock.lap());
        Ok(stats)
    }
}

impl<const D: usize> BroadPhase<D> for Bvh<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        let threads = threads_for(boxes.len(), THREAD_SHARE);
        enter_pool(threads, || self.update(boxes, pairs, threads))
    }
}

/// A bit for each child of `node`, in `tier`, that meets `bounds`.
#[inline(always)]
fn children_meeting<L: Lanes, const D: usize>(
    lanes: L,
    tier: BoxesRef<'_, D>,
    node: usize,
    bounds: Corners<D>,
) -> u32 {
    let mut bits = 0;
    for part in 0..FANOUT / L::WIDTH {
        let children = tier.load(lanes, node * FANOUT + part * L::WIDTH);
        bits |= WideBox::splat(lanes, bounds).overlaps(&children).bits() << (part * L::WIDTH);
    }
    bits
}
