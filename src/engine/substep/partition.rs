//! A flock's work, cut into tasks that share no body.
//!
//! The blocks are the leaves of a binary tree. A pair belongs to the lowest node above both its
//! bodies: mostly a block, otherwise the seam between two subtrees. Subtrees run side by side,
//! and a seam before or after them. The tree depends on the count of bodies alone, so the
//! result is the same on any number of threads.

use rayon::prelude::*;

use super::batch::{Batch, Partner, Surface};
use super::flock::{Rows, push};
use super::impacts::Impacts;
use super::obstacle::Other;
use super::scene::Scene;
use super::surroundings::Anchor;
use crate::engine::tuning::BLOCK;
use crate::simd::MAX_WIDTH;

/// A block or a seam. They alternate in a flock's list, in storage order.
///
/// The rows that it names count from `start`.
#[derive(Default)]
pub(super) struct Node {
    pub(super) start: usize,
    /// The first row that is out of range, if any.
    pub(super) too_fast: Option<usize>,
    /// Whether any of the block's bodies outruns its box.
    pub(super) has_bullets: bool,
    /// Whether any of the block's bodies has a soft contact.
    pub(super) is_active: bool,
    /// The disorder that the block's motion adds.
    pub(super) drift: f32,
    /// What the block's bodies may hit outside their flock.
    pub(super) anchors: Vec<Anchor>,
    /// The sleepers that they touch, by the index of their handles.
    pub(super) sleepers: Vec<u32>,
    /// Candidates for sensor events.
    pub(super) sensed: Vec<(u32, Other)>,
    /// The two rows of each pair that has no soft contact, padded with zeros to whole vectors.
    pub(super) watched: [Vec<u32>; 2],
    pub(super) pairs: Vec<Batch<Partner>>,
    pub(super) surfaces: Vec<Batch<Surface>>,
    /// With events on: each batch's normal impulses so far, `pairs` first.
    pub(super) totals: Vec<[f32; MAX_WIDTH]>,
    pub(super) impacts: Impacts,
    pub(super) contacts: usize,
    pub(super) tests: u64,
}

/// When a node is visited.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Visit {
    /// A seam, before the nodes below it.
    Down,
    Block,
    /// A seam, after them.
    Up,
}

type Task<'a> = dyn Fn(Visit, &mut Node, &mut Rows<'_>) + Sync + 'a;

/// Visits each node with the rows below it.
pub(super) fn walk(nodes: &mut [Node], rows: &mut Rows<'_>, scene: &Scene<'_>, task: &Task<'_>) {
    let blocks_below = match nodes {
        [] => return,
        [block] => return task(Visit::Block, block, rows),
        _ => lower_half(nodes.len().div_ceil(2)),
    };
    let (low_nodes, rest) = nodes.split_at_mut(2 * blocks_below - 1);
    let (seam, high_nodes) = rest.split_at_mut(1);
    task(Visit::Down, &mut seam[0], rows);
    let (mut low, mut high) = rows.split_at(blocks_below * BLOCK);
    if scene.rules.threads > 1 {
        rayon::join(
            || walk(low_nodes, &mut low, scene, task),
            || walk(high_nodes, &mut high, scene, task),
        );
    } else {
        walk(low_nodes, &mut low, scene, task);
        walk(high_nodes, &mut high, scene, task);
    }
    task(Visit::Up, &mut seam[0], rows);
}

/// Visits each block.
pub(super) fn each_block(
    nodes: &mut [Node],
    rows: &mut Rows<'_>,
    scene: &Scene<'_>,
    task: impl Fn(&mut Node, &mut Rows<'_>) + Sync,
) {
    walk(nodes, rows, scene, &|visit, node, rows| {
        if visit == Visit::Block {
            task(node, rows);
        }
    });
}

/// How many of a subtree's blocks lie below its seam. Even halves keep two threads on the same
/// bodies from one stage to the next.
#[inline]
pub(super) fn lower_half(blocks: usize) -> usize {
    blocks.div_ceil(2)
}

/// The place, among `nodes`, of the lowest node above two rows in ascending order.
#[inline]
fn node_above([a, b]: [u32; 2], nodes: usize) -> usize {
    let (a, b) = (a as usize / BLOCK, b as usize / BLOCK);
    if a == b {
        return 2 * a;
    }
    let (mut start, mut end) = (0, nodes.div_ceil(2));
    loop {
        let seam = start + lower_half(end - start);
        if a < seam && seam <= b {
            return 2 * seam - 1;
        }
        (start, end) = if b < seam { (start, seam) } else { (seam, end) };
    }
}

/// The broad phase's pairs by the thread that dealt them and by node, in no order within a node.
#[derive(Default)]
pub(super) struct Buckets(Vec<Vec<Vec<[u32; 2]>>>);

impl Buckets {
    #[inline(never)]
    pub(super) fn fill(&mut self, pairs: &[[u32; 2]], nodes: usize, threads: usize) {
        self.0.resize_with(threads, Vec::new);
        let deal = |(thread, lists): (usize, &mut Vec<Vec<[u32; 2]>>)| {
            lists.resize_with(nodes, Vec::new);
            lists.iter_mut().for_each(Vec::clear);
            for &pair in
                &pairs[pairs.len() * thread / threads..pairs.len() * (thread + 1) / threads]
            {
                push(&mut lists[node_above(pair, nodes)], pair);
            }
        };
        if threads > 1 {
            self.0.par_iter_mut().enumerate().for_each(deal)
        } else {
            deal((0, &mut self.0[0]))
        }
    }

    /// The pairs of the node that has just these rows below it.
    pub(super) fn of(
        &self,
        rows: &Rows<'_>,
    ) -> impl Iterator<Item = &[[u32; 2]]> + Clone + use<'_> {
        let node = node_above(
            [rows.start, rows.start + rows.len - 1].map(|row| row as u32),
            self.0[0].len(),
        );
        self.0.iter().map(move |lists| lists[node].as_slice())
    }
}
