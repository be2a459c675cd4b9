//! A packed bounding-volume tree with eight children to a node.
//!
//! Lane `k` of node `i` bounds node `8 * i + k` of the level below, or slot `8 * i + k` at level
//! 0, so the tree needs no links. Searches recurse once a level: at most eleven deep.

use std::ops::ControlFlow;

use super::node::{Node, Probe, RayProbe, WIDTH, blank, sides};
use crate::buffer::reusing_buffers;
use crate::geometry::Geometry;
use crate::geometry::generic::Aabb;
use crate::simd::ones;
use crate::spatial::kd::{Layout, Point, arrange, between_subtrees, halve};

/// Enough for 2³² boxes.
const MAX_LEVELS: usize = 11;

const LAYOUT: Layout = Layout {
    leaf: WIDTH,
    lower_half: between_subtrees::<WIDTH>,
    sorts_leaves: false,
};

/// A box as the point of its sides, with its key as the id.
pub(super) type Entry<S> = Point<<S as Geometry>::Sides>;

pub(super) fn entry<S: Geometry>(key: u32, bounds: Aabb<S>) -> Entry<S> {
    Point::new(|side| sides(bounds)[side], key)
}

reusing_buffers! {
    #[derive(Default)]
    pub(super) struct Tree<S: Geometry> {
        /// Level by level, from the leaves to the root.
        nodes: Vec<Node<S>>,
        level_starts: [u32; MAX_LEVELS],
        root_level: usize,
        keys: Vec<u32>,
        live: usize,
    }
}

impl<S: Geometry> Tree<S> {
    /// Packs at least one box.
    pub(super) fn new(mut entries: Vec<Entry<S>>) -> Self {
        Self::sort(&mut entries);
        Self::default().refilled(entries.into_iter())
    }

    pub(super) fn sort(entries: &mut [Entry<S>]) {
        arrange(entries, &LAYOUT, false);
    }

    /// One cut of that.
    pub(super) fn halve(entries: &mut [Entry<S>]) -> Option<usize> {
        halve(entries, &LAYOUT)
    }

    /// Packs at least one box in its memory, without sorting.
    pub(super) fn refilled(self, mut entries: impl ExactSizeIterator<Item = Entry<S>>) -> Self {
        let live = entries.len();
        let leaves = live.div_ceil(WIDTH);
        let levels = std::iter::successors(Some(leaves), |&count| {
            (count > 1).then(|| count.div_ceil(WIDTH))
        });
        let Self {
            mut nodes,
            mut keys,
            ..
        } = self;
        nodes.clear();
        nodes.reserve(levels.sum());
        keys.clear();
        keys.reserve(live);
        for _ in 0..leaves {
            let leaf = entries
                .by_ref()
                .take(WIDTH)
                .inspect(|entry| keys.push(entry.id));
            nodes.push(Node::new(leaf.map(|entry| entry.coordinates())));
        }

        let (mut level_starts, mut root_level) = ([0; MAX_LEVELS], 0);
        let mut below = 0..leaves;
        while below.len() > 1 {
            for first in below.clone().step_by(WIDTH) {
                let children = &nodes[first..below.end.min(first + WIDTH)];
                nodes.push(Node::new(children.iter().map(Node::union)));
            }
            below = below.end..nodes.len();
            root_level += 1;
            level_starts[root_level] = below.start as u32;
        }
        Self {
            nodes,
            level_starts,
            root_level,
            keys,
            live,
        }
    }

    /// The number of boxes that it was built with.
    pub(super) fn slots(&self) -> usize {
        self.keys.len()
    }

    /// The number of boxes that are left.
    pub(super) fn live(&self) -> usize {
        self.live
    }

    /// By slot, blank ones included.
    pub(super) fn keys(&self) -> &[u32] {
        &self.keys
    }

    pub(super) fn is_blank(&self, slot: usize) -> bool {
        self.nodes[slot / WIDTH].get(slot % WIDTH)[0] == f32::INFINITY
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry<S>> {
        self.keys.iter().enumerate().filter_map(|(slot, &key)| {
            let sides = self.nodes[slot / WIDTH].get(slot % WIDTH);
            (sides[0] != f32::INFINITY).then(|| Point::new(|side| sides[side], key))
        })
    }

    /// Hides a slot from searches, along with each node that this leaves empty.
    pub(super) fn blank(&mut self, slot: usize) {
        self.live -= 1;
        let mut child = slot;
        for &start in &self.level_starts[..=self.root_level] {
            let node = &mut self.nodes[start as usize + child / WIDTH];
            node.set(child % WIDTH, blank::<S>());
            if !node.is_blank() {
                break;
            }
            child /= WIDTH;
        }
    }

    pub(super) fn query(
        &self,
        probe: &impl Probe<S>,
        tests: &mut u64,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.query_below(self.root_level, 0, probe, tests, visit)
    }

    fn query_below(
        &self,
        level: usize,
        index: usize,
        probe: &impl Probe<S>,
        tests: &mut u64,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        *tests += WIDTH as u64;
        for lane in ones(probe.test(self.node(level, index))) {
            let child = index * WIDTH + lane;
            match level {
                0 => visit(self.keys[child])?,
                _ => self.query_below(level - 1, child, probe, tests, visit)?,
            }
        }
        ControlFlow::Continue(())
    }

    pub(super) fn cast(&self, probe: &mut RayProbe<S>, visit: &mut impl FnMut(u32) -> f32) -> u64 {
        self.cast_below(self.root_level, 0, probe, visit) * WIDTH as u64
    }

    /// Returns the number of nodes visited.
    fn cast_below(
        &self,
        level: usize,
        index: usize,
        probe: &mut RayProbe<S>,
        visit: &mut impl FnMut(u32) -> f32,
    ) -> u64 {
        let mut visited = 1;
        let (mut lanes, entry) = probe.test(self.node(level, index));
        // Times are not negative, so their bits sort as they do. The lane rides in the lowest three.
        let rank = |lane: usize| entry[lane % WIDTH].abs().to_bits() & !7 | lane as u32;
        while let Some(nearest) = ones(lanes).map(rank).min() {
            if f32::from_bits(nearest & !7) > probe.limit {
                break;
            }
            let lane = nearest as usize % WIDTH;
            lanes &= !(1 << lane);
            let child = index * WIDTH + lane;
            match level {
                0 => probe.limit = probe.limit.min(visit(self.keys[child])),
                _ => visited += self.cast_below(level - 1, child, probe, visit),
            }
        }
        visited
    }

    #[inline(always)]
    fn node(&self, level: usize, index: usize) -> &Node<S> {
        &self.nodes[self.level_starts[level] as usize + index]
    }
}
