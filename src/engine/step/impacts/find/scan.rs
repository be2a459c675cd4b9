//! Passes in lanes that pick out the few bodies and pairs worth an exact look.

use crate::engine::space::Space;
use crate::engine::step::box_tree::{Boxes, CLUSTER};
use crate::engine::step::pair::WidePair;
use crate::engine::step::solver_set::{SolverRows, WideBall, WidePath};
use crate::geometry::generic::Aabb;
use crate::simd::{Floats, Indices, Ints, Lanes, Mask, RecordColumn, Records, Vector};
use crate::spatial::WideBox;
use std::ops::Range;

/// The vectors of pairs that are tested before the chosen ones are stored. In one loop, each
/// gather could wait for the address of the last store, and so for the last test.
const SCANNED: usize = 32;

/// Which pairs may touch before the share `end` of the step.
#[inline(always)]
fn may_meet<L: Lanes, S: Space>(lanes: L, pair: &WidePair<L, S>, end: f32) -> L::Mask {
    let (start, path) = pair.since_later_start();
    let closest = path.closest(lanes, lanes.splat(end) - start);
    // A little wide, so that rounding loses no pair.
    let reach = pair.reach() * lanes.splat(1.0001);
    path.approach().gt(lanes.splat(0.0)) & closest.length_squared().le(reach * reach)
}

/// Adds the `pairs` that may meet before `end` to the `count` in `meeting`. Returns the new count.
#[inline(always)]
pub(crate) fn converging<L: Records, S: Space>(
    lanes: L,
    pairs: &[Vec<u32>; 2],
    rows: &SolverRows<'_, S>,
    end: f32,
    [meeting_a, meeting_b]: [&mut [u32]; 2],
    mut count: usize,
) -> usize {
    let (trajectories, a, b) = (rows.trajectories(), &pairs[0][..], &pairs[1][..]);
    let mut masks = [0; SCANNED];
    for (a, b) in a
        .chunks(SCANNED * L::WIDTH)
        .zip(b.chunks(SCANNED * L::WIDTH))
    {
        let vectors = a.chunks_exact(L::WIDTH).zip(b.chunks_exact(L::WIDTH));
        for ((a, b), mask) in vectors.clone().zip(&mut masks) {
            *mask = may_meet(lanes, &trajectories.gather(lanes, a, b), end).bits();
        }
        for ((a, b), &mask) in vectors.zip(&masks) {
            let meets = lanes.mask(mask);
            (lanes.load_ints(a).compress(meets)).store(&mut meeting_a[count..]);
            (lanes.load_ints(b).compress(meets)).store(&mut meeting_b[count..]);
            count += meets.count();
        }
    }
    count
}

/// Finds the bodies of `blocks` that `row` may meet in `region`, before the time `end`.
/// Returns the clusters examined.
#[inline(always)]
pub(crate) fn in_the_way<L: Records, S: Space>(
    lanes: L,
    row: usize,
    (region, end): (Aabb<S>, f32),
    blocks: Range<usize>,
    rows: &SolverRows<'_, S>,
    found: &mut Found,
) -> usize {
    let (mut near, mut meeting, mut clusters) = (0, 0, 0);
    rows.boxes.query_clusters(
        lanes,
        blocks,
        region,
        #[inline(always)]
        |cluster| {
            let first = cluster * CLUSTER;
            let bits = rows
                .boxes
                .bodies
                .meeting::<L, CLUSTER>(lanes, first, region) as u32;
            if found.near.len() < near + 2 * CLUSTER {
                found.grow();
            }
            for lane in (0..CLUSTER).step_by(L::WIDTH) {
                let (mask, first) = (
                    lanes.mask(bits >> lane),
                    lanes.splat_int((first + lane) as u32),
                );
                (lanes.chosen(mask) + first).store(&mut found.near[near..]);
                near += mask.count();
            }
            clusters += 1;
        },
    );

    let (ball, path) = (rows.balls[row].get(), rows.paths[row].get());
    let a = WideBall::<L, S> {
        center: Vector::splat(lanes, ball.center),
        radius: lanes.splat(ball.radius),
        restitution: lanes.splat(ball.restitution),
    };
    let path_a = WidePath::<L, S> {
        displacement: Vector::splat(lanes, path.displacement),
        start: lanes.splat(path.start),
        friction: lanes.splat(path.friction),
    };
    for first in (0..near).step_by(L::WIDTH) {
        // The spare lanes name the body itself, which never approaches itself.
        let others = lanes.load_ints(&found.near[first..]).to_floats();
        let itself = lanes.splat_int(row as u32).to_floats();
        let others = lanes.first(near - first).select(others, itself).to_bits();
        others.store(&mut found.near[first..]);
        let indices = &Indices::new(lanes, &found.near[first..], rows.balls.len());
        let (b, path_b) = (
            rows.balls.gather(lanes, indices),
            rows.paths.gather(lanes, indices),
        );
        let meets = may_meet(
            lanes,
            &WidePair {
                a,
                b,
                path_a,
                path_b,
            },
            end,
        );
        others.compress(meets).store(&mut found.meeting[meeting..]);
        meeting += meets.count();
    }
    (found.near_len, found.meeting_len) = (near, meeting);
    clusters
}

/// The rows that a search came across, with room after them for whole vectors.
#[derive(Default)]
pub(crate) struct Found {
    near: Vec<u32>,
    near_len: usize,
    meeting: Vec<u32>,
    meeting_len: usize,
}

impl Found {
    /// Those whose boxes meet the region.
    pub(crate) fn near(&self) -> &[u32] {
        &self.near[..self.near_len]
    }

    /// Those of them whose paths the body may meet.
    pub(crate) fn meeting(&self) -> &[u32] {
        &self.meeting[..self.meeting_len]
    }

    /// Room for the usual search spares a steady world from allocating.
    pub(crate) fn reserve(&mut self) {
        if self.near.is_empty() {
            self.grow();
        }
    }

    #[cold]
    fn grow(&mut self) {
        let len = 2 * self.near.len().max(4 * CLUSTER);
        self.near.resize(len, 0);
        self.meeting.resize(len, 0);
    }
}

/// A bit for each body of a cluster whose path, seen from a frame that moves by `frame`, ends more than
/// `slack` radii outside its box. The block's boxes begin at `offset`.
#[inline(always)]
pub(crate) fn leaving_boxes<L: Records, S: Space>(
    lanes: L,
    rows: &SolverRows<'_, S>,
    cluster: usize,
    (frame, slack): (S::Vector, f32),
    (boxes, offset): (&Boxes<S, impl AsRef<[f32]> + Send + Sync, 1>, usize),
) -> u32 {
    let (first, mut leaving) = (cluster * CLUSTER, 0);
    for row in (first..first + CLUSTER).step_by(L::WIDTH) {
        let (ball, path) = (rows.balls.load(lanes, row), rows.paths.load(lanes, row));
        let displacement = path.displacement - Vector::splat(lanes, frame);
        let core = Vector::diagonal(ball.radius * lanes.splat(1.0 - slack));
        let end = WideBox {
            min: ball.center + (displacement - core),
            max: ball.center + (displacement + core),
        };
        let inside = WideBox::load(lanes, &boxes.min, &boxes.max, offset + row).contains(&end);
        leaving |= (!inside & lanes.first(rows.len().saturating_sub(row))).bits() << (row - first);
    }
    leaving
}
