//! The boxes that pairs are listed with, when some bodies are fast.
//!
//! Only relative motion makes a pair. So a cluster whose bodies move together gets a moving frame,
//! and a body's box covers its path as seen from the frame of each cluster nearby. Any two bodies
//! that can meet then have a frame in common, and a crowd in flight costs what it does at rest.

use crate::buffer::resize;
use crate::engine::space::Space;
use crate::engine::step::box_tree::{Boxes, CLUSTER};
use crate::engine::step::context::Parameters;
use crate::engine::step::scheduler::{BLOCK, Node, Scheduler};
use crate::engine::step::solver_set::{SolverSet, mean_displacement};
use crate::engine::step::tuning::{LISTED_RADII, SKIN};
use crate::geometry::Euclidean;
use crate::geometry::generic::Aabb;
use crate::simd::{Floats, Mask, RecordColumn, Records, Vector, dispatch};

const CLUSTERS: usize = BLOCK / CLUSTER;

#[derive(Default)]
pub(crate) struct Frames<S: Space> {
    pub(crate) boxes: Boxes<S, Vec<f32>, 1>,
    /// By node, then by cluster: the frame's displacement in this step.
    displacements: Vec<Vec<S::Vector>>,
    /// By node, then by cluster: a bit for each body whose box is too short for its path.
    clipped: Vec<Vec<u16>>,
}

impl<S: Space> Frames<S> {
    #[inline(never)]
    pub(super) fn fit(&mut self, set: &SolverSet<S>, parameters: &Parameters<S>) {
        let len = set.slots.len();
        let scheduler = Scheduler::new(len, parameters.threads);
        scheduler.each_block(&mut self.displacements, 0..len, |_, frames, rows| {
            let firsts = rows.clone().step_by(CLUSTER);
            frames.clear();
            frames.extend(firsts.map(|first| frame(set, first..rows.end.min(first + CLUSTER))));
        });
        self.boxes.resize(set.balls.len());
        let frames = &self.displacements;
        let frame_of = |cluster: usize| frames[2 * (cluster / CLUSTERS)][cluster % CLUSTERS];
        scheduler.each_block(
            &mut self.clipped,
            self.boxes.rows(),
            |node, clipped, boxes| {
                resize(clipped, frames[node.index].len());
                dispatch!(parameters.simd, |lanes| {
                    let mut around_block = None;
                    for (index, clipped) in clipped.iter_mut().enumerate() {
                        let cluster = node.start / CLUSTER + index;
                        let own = frame_of(cluster);
                        let mut nearby = Aabb::new(own, own);
                        // A cluster at rest leaves it to those that move to cover its frame.
                        if own != S::Vector::ZERO {
                            let (tree, block) = (&set.boxes, node.start / BLOCK);
                            nearby = match around_block {
                                Some(frames) => frames,
                                None => *around_block.insert(frames_in(
                                    lanes,
                                    set,
                                    tree.bounds(block..block + 1),
                                    own,
                                    frame_of,
                                )),
                            };
                            // Where the frames hardly differ, one search serves the whole block.
                            let skin = SKIN * set.balls[cluster * CLUSTER].get().radius;
                            if (nearby.max - nearby.min).reduce(f32::max) > skin {
                                nearby = frames_in(
                                    lanes,
                                    set,
                                    tree.clusters.get(cluster),
                                    own,
                                    frame_of,
                                );
                            }
                        }
                        *clipped = fit_cluster(lanes, set, cluster * CLUSTER, nearby, boxes);
                    }
                });
            },
        );
    }

    /// The displacement of each of a block's clusters' frames.
    pub(crate) fn displacements(&self, block: Node) -> &[S::Vector] {
        &self.displacements[block.index]
    }

    /// The same for the cluster of a row of the set.
    #[inline]
    pub(crate) fn displacement_of(&self, row: usize) -> S::Vector {
        self.displacements[2 * (row / BLOCK)][row % BLOCK / CLUSTER]
    }

    /// For each of a block's clusters, a bit for each body whose pairs may not all be listed.
    pub(crate) fn clipped(&self, block: Node) -> &[u16] {
        &self.clipped[block.index]
    }
}

/// The mean displacement of some rows, if it is more than their size and than their spread.
fn frame<S: Space>(set: &SolverSet<S>, rows: std::ops::Range<usize>) -> S::Vector {
    let (mean, mean_square) = mean_displacement(&set.paths[rows.clone()]);
    let radius = set.balls[rows.start].get().radius;
    let is_coherent = mean.length_squared() > (0.5 * mean_square).max(radius * radius);
    if is_coherent { mean } else { S::Vector::ZERO }
}

/// The bounds of `own` and of the frames of the clusters that meet `region`.
#[inline(always)]
fn frames_in<L: Records, S: Space>(
    lanes: L,
    set: &SolverSet<S>,
    region: Aabb<S>,
    own: S::Vector,
    frame_of: impl Fn(usize) -> S::Vector,
) -> Aabb<S> {
    let mut frames = Aabb::new(own, own);
    set.boxes.query_clusters(
        lanes,
        set.boxes.blocks(),
        region,
        #[inline(always)]
        |other| frames = frames.union(Aabb::new(frame_of(other), frame_of(other))),
    );
    frames
}

/// Writes the boxes of the cluster that begins at row `first` of the set, for every frame whose
/// displacement is in `frames`. Returns the bodies that were clipped.
#[inline(always)]
fn fit_cluster<L: Records, S: Space>(
    lanes: L,
    set: &SolverSet<S>,
    first: usize,
    frames: Aabb<S>,
    boxes: &mut Boxes<S, &mut [f32], 1>,
) -> u16 {
    let (still, mut clipped) = (Vector::zero(lanes), 0);
    for row in (first..first + CLUSTER).step_by(L::WIDTH) {
        let (ball, path) = (set.balls.load(lanes, row), set.paths.load(lanes, row));
        let back = (path.displacement - Vector::splat(lanes, frames.max)).min(still);
        let ahead = (path.displacement - Vector::splat(lanes, frames.min)).max(still);
        let most = ball.radius * lanes.splat(LISTED_RADII);
        let is_clipped = back.max_norm().max(ahead.max_norm()).gt(most);
        let is_real = lanes.first(set.slots.len().saturating_sub(row));
        clipped |= (is_clipped & is_real).bits() << (row - first);
        let (most, margin) = (
            Vector::diagonal(most),
            ball.radius * lanes.splat(1.0 + SKIN),
        );
        let margin = Vector::diagonal(margin);
        (ball.center + (back.max(-most) - margin)).store(&mut boxes.min, row % BLOCK);
        (ball.center + (ahead.min(most) + margin)).store(&mut boxes.max, row % BLOCK);
    }
    clipped as u16
}
