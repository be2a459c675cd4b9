//! The boxes of a set's bodies, clusters and blocks: a tree that storage order gives for free.

use std::ops::Range;

use super::scheduler::{BLOCK, Rows, split_each};
use crate::buffer::resize;
use crate::count::Components;
use crate::engine::space::Space;
use crate::geometry::generic::Aabb;
use crate::invariant::invariant;
use crate::simd::{Lanes, Mask, ones};
use crate::spatial::{FANOUT, WideBox, bound_groups, larger, smaller};

/// Rows that share one bounding box.
pub(crate) const CLUSTER: usize = FANOUT;

/// A box around each `SPAN` rows.
pub(crate) struct Boxes<S: Space, Column: Send + Sync, const SPAN: usize> {
    pub(crate) min: S::Each<Column>,
    pub(crate) max: S::Each<Column>,
}

impl<S: Space, Column: Default + Send + Sync, const SPAN: usize> Default
    for Boxes<S, Column, SPAN>
{
    fn default() -> Self {
        let [min, max] = [(); 2].map(|()| S::each(|_| Column::default()));
        Self { min, max }
    }
}

#[derive(Default)]
pub(crate) struct BoxTree<S: Space, Column: Send + Sync> {
    pub(crate) bodies: Boxes<S, Column, 1>,
    pub(crate) clusters: Boxes<S, Column, CLUSTER>,
    blocks: Boxes<S, Column, BLOCK>,
}

impl<S: Space, const SPAN: usize> Boxes<S, Vec<f32>, SPAN> {
    pub(crate) fn resize(&mut self, rows: usize) {
        for side in self.min.as_mut().iter_mut().chain(self.max.as_mut()) {
            resize(side, rows.div_ceil(SPAN));
        }
    }

    pub(crate) fn rows(&mut self) -> Boxes<S, &mut [f32], SPAN> {
        let all = 0..self.len();
        Boxes {
            min: S::slices_mut(self.min.as_mut(), all.clone()),
            max: S::slices_mut(self.max.as_mut(), all),
        }
    }
}

impl<'a, S: Space, const SPAN: usize> Rows<'a> for Boxes<S, &'a mut [f32], SPAN> {
    type Part<'b> = Boxes<S, &'b mut [f32], SPAN>;

    fn whole(self) -> Self {
        self
    }

    fn split<'b>(boxes: &'b mut Self::Part<'_>, row: usize) -> (Self::Part<'b>, Self::Part<'b>) {
        let [low_min, high_min] = split_each::<S>(boxes.min.as_mut(), row / SPAN);
        let [low_max, high_max] = split_each::<S>(boxes.max.as_mut(), row / SPAN);
        [(low_min, low_max), (high_min, high_max)]
            .map(|(min, max)| Boxes { min, max })
            .into()
    }
}

impl<S: Space, const SPAN: usize> Boxes<S, &mut [f32], SPAN> {
    #[inline]
    fn set(&mut self, index: usize, bounds: Aabb<S>) {
        for axis in 0..S::LEN {
            (self.min[axis][index], self.max[axis][index]) =
                (bounds.min.at(axis), bounds.max.at(axis));
        }
    }
}

impl<S: Space, Column: AsRef<[f32]> + Send + Sync, const SPAN: usize> Boxes<S, Column, SPAN> {
    #[inline]
    fn len(&self) -> usize {
        self.min[0].as_ref().len()
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Aabb<S> {
        let corner =
            |sides: &S::Each<Column>| S::Vector::from_fn(|axis| sides[axis].as_ref()[index]);
        Aabb {
            min: corner(&self.min),
            max: corner(&self.max),
        }
    }

    /// Which of `COUNT` boxes, from `first` on, meet `region`: a bit each.
    #[inline(always)]
    pub(crate) fn meeting<L: Lanes, const COUNT: usize>(
        &self,
        lanes: L,
        first: usize,
        region: Aabb<S>,
    ) -> u64 {
        let (region, mut met) = (WideBox::splat(lanes, (region.min, region.max)), 0);
        if first + COUNT <= self.len() {
            // Cut to a known length, the columns need no more bounds checks.
            let min = S::slices(self.min.as_ref(), first..first + COUNT);
            let max = S::slices(self.max.as_ref(), first..first + COUNT);
            for offset in (0..COUNT).step_by(L::WIDTH) {
                let boxes = WideBox::load(lanes, &min, &max, offset);
                met |= u64::from(boxes.overlaps(&region).bits()) << offset;
            }
            return met;
        }
        for offset in (0..COUNT).step_by(L::WIDTH) {
            if first + offset >= self.len() {
                break;
            }
            let boxes = WideBox::load_or_empty(lanes, &self.min, &self.max, first + offset);
            met |= u64::from(boxes.overlaps(&region).bits()) << offset;
        }
        met
    }
}

impl<S: Space> BoxTree<S, Vec<f32>> {
    pub(crate) fn resize(&mut self, rows: usize) {
        self.bodies.resize(rows);
        self.clusters.resize(rows);
        self.blocks.resize(rows);
    }

    pub(crate) fn rows(&mut self) -> BoxTree<S, &mut [f32]> {
        BoxTree {
            bodies: self.bodies.rows(),
            clusters: self.clusters.rows(),
            blocks: self.blocks.rows(),
        }
    }
}

impl<'a, S: Space> Rows<'a> for BoxTree<S, &'a mut [f32]> {
    type Part<'b> = BoxTree<S, &'b mut [f32]>;

    fn whole(self) -> Self {
        self
    }

    fn split<'b>(tree: &'b mut Self::Part<'_>, row: usize) -> (Self::Part<'b>, Self::Part<'b>) {
        let (mut low, mut high) = (BoxTree::default(), BoxTree::default());
        (low.bodies, high.bodies) = Boxes::split(&mut tree.bodies, row);
        (low.clusters, high.clusters) = Boxes::split(&mut tree.clusters, row);
        (low.blocks, high.blocks) = Boxes::split(&mut tree.blocks, row);
        (low, high)
    }
}

impl<S: Space> BoxTree<S, &mut [f32]> {
    /// Fits the clusters of one block, and the block, to its first `len` bodies.
    #[inline(always)]
    pub(crate) fn fit(&mut self, len: usize) {
        invariant!(self.blocks.len() == 1);
        for axis in 0..S::LEN {
            let (min, max) = (&mut self.bodies.min[axis], &mut self.bodies.max[axis]);
            min[len..].fill(f32::INFINITY);
            max[len..].fill(f32::NEG_INFINITY);
            bound_groups(min, self.clusters.min[axis], smaller);
            bound_groups(max, self.clusters.max[axis], larger);
            let (min, max) = (
                self.clusters.min[axis].iter(),
                self.clusters.max[axis].iter(),
            );
            self.blocks.min[axis][0] = min.copied().fold(f32::INFINITY, smaller);
            self.blocks.max[axis][0] = max.copied().fold(f32::NEG_INFINITY, larger);
        }
    }

    /// Gives a body a new box, and grows those above it.
    #[inline]
    pub(crate) fn replace(&mut self, row: usize, bounds: Aabb<S>) {
        let (cluster, block) = (row / CLUSTER, row / BLOCK);
        self.bodies.set(row, bounds);
        self.clusters
            .set(cluster, self.clusters.get(cluster).union(bounds));
        self.blocks.set(block, self.blocks.get(block).union(bounds));
    }
}

impl<S: Space, Column: AsRef<[f32]> + Send + Sync> BoxTree<S, Column> {
    #[inline]
    pub(crate) fn blocks(&self) -> Range<usize> {
        0..self.blocks.len()
    }

    /// The box around one or more blocks.
    pub(crate) fn bounds(&self, blocks: Range<usize>) -> Aabb<S> {
        let first = self.blocks.get(blocks.start);
        blocks.fold(first, |bounds, block| bounds.union(self.blocks.get(block)))
    }

    /// Visits, in order, each row whose box meets `region`. Returns the tests made.
    #[inline(always)]
    pub(crate) fn query<L: Lanes>(
        &self,
        lanes: L,
        region: Aabb<S>,
        visit: impl FnMut(usize),
    ) -> u64 {
        self.query_blocks(lanes, self.blocks(), region, visit)
    }

    /// The same within some blocks.
    #[inline(always)]
    pub(crate) fn query_blocks<L: Lanes>(
        &self,
        lanes: L,
        blocks: Range<usize>,
        region: Aabb<S>,
        mut visit: impl FnMut(usize),
    ) -> u64 {
        let mut body_tests = 0;
        let tests = self.query_clusters(
            lanes,
            blocks,
            region,
            #[inline(always)]
            |cluster| {
                body_tests += CLUSTER as u64;
                for bit in ones(
                    self.bodies
                        .meeting::<L, CLUSTER>(lanes, cluster * CLUSTER, region),
                ) {
                    visit(cluster * CLUSTER + bit);
                }
            },
        );
        tests + body_tests
    }

    /// The same, visiting clusters.
    #[inline(always)]
    pub(crate) fn query_clusters<L: Lanes>(
        &self,
        lanes: L,
        blocks: Range<usize>,
        region: Aabb<S>,
        mut visit: impl FnMut(usize),
    ) -> u64 {
        const CLUSTERS: usize = BLOCK / CLUSTER;
        const BITS: usize = u64::BITS as usize;
        let mut tests = blocks.len();
        for first in blocks.clone().step_by(BITS) {
            let met = match blocks.end - first {
                1 => u64::from(self.blocks.get(first).overlaps(region)),
                left => {
                    self.blocks.meeting::<L, BITS>(lanes, first, region)
                        & u64::MAX >> BITS.saturating_sub(left)
                }
            };
            for first in ones(met).map(|bit| (first + bit) * CLUSTERS) {
                tests += CLUSTERS;
                for bit in ones(self.clusters.meeting::<L, CLUSTERS>(lanes, first, region)) {
                    visit(first + bit);
                }
            }
        }
        tests as u64
    }
}
