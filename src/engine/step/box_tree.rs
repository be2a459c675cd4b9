//! The boxes of a set's bodies, clusters and blocks: a tree that storage order gives for free.

use super::scheduler::{BLOCK, Rows};
use crate::buffer::resize;
use crate::geometry::Aabb;
use crate::simd::{Lanes, Mask, ones};
use crate::spatial::{FANOUT, WideBox, bound_groups, larger, smaller};

/// Rows that share one bounding box.
pub(crate) const CLUSTER: usize = FANOUT;

/// A box around each `SPAN` rows.
#[derive(Default)]
pub(crate) struct Boxes<Column, const SPAN: usize> {
    pub(crate) min: [Column; 2],
    pub(crate) max: [Column; 2],
}

#[derive(Default)]
pub(crate) struct BoxTree<Column> {
    pub(crate) bodies: Boxes<Column, 1>,
    pub(crate) clusters: Boxes<Column, CLUSTER>,
    blocks: Boxes<Column, BLOCK>,
}

impl<const SPAN: usize> Boxes<Vec<f32>, SPAN> {
    fn resize(&mut self, rows: usize) {
        for side in self.min.iter_mut().chain(&mut self.max) {
            resize(side, rows.div_ceil(SPAN));
        }
    }

    fn rows(&mut self) -> Boxes<&mut [f32], SPAN> {
        Boxes {
            min: self.min.each_mut().map(Vec::as_mut_slice),
            max: self.max.each_mut().map(Vec::as_mut_slice),
        }
    }
}

impl<const SPAN: usize> Boxes<&mut [f32], SPAN> {
    fn split(&mut self, row: usize) -> [Boxes<&mut [f32], SPAN>; 2] {
        let min = <[&mut [f32]; 2]>::split(&mut self.min, row / SPAN);
        let max = <[&mut [f32]; 2]>::split(&mut self.max, row / SPAN);
        [(min.0, max.0), (min.1, max.1)].map(|(min, max)| Boxes { min, max })
    }

    #[inline]
    fn set(&mut self, index: usize, bounds: Aabb) {
        [self.min[0][index], self.min[1][index]] = bounds.min.into();
        [self.max[0][index], self.max[1][index]] = bounds.max.into();
    }
}

impl<Column: AsRef<[f32]>, const SPAN: usize> Boxes<Column, SPAN> {
    #[inline]
    fn len(&self) -> usize {
        self.min[0].as_ref().len()
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Aabb {
        let corner = |[x, y]: &[Column; 2]| [x.as_ref()[index], y.as_ref()[index]].into();
        Aabb {
            min: corner(&self.min),
            max: corner(&self.max),
        }
    }

    /// Which of `COUNT` boxes, from `first` on, meet `region`: a bit each.
    #[inline(always)]
    fn meeting<L: Lanes, const COUNT: usize>(&self, lanes: L, first: usize, region: Aabb) -> u64 {
        let (region, mut met) = (
            WideBox::splat(lanes, (region.min.into(), region.max.into())),
            0,
        );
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

impl BoxTree<Vec<f32>> {
    pub(crate) fn resize(&mut self, rows: usize) {
        self.bodies.resize(rows);
        self.clusters.resize(rows);
        self.blocks.resize(rows);
    }

    pub(crate) fn rows(&mut self) -> BoxTree<&mut [f32]> {
        BoxTree {
            bodies: self.bodies.rows(),
            clusters: self.clusters.rows(),
            blocks: self.blocks.rows(),
        }
    }
}

impl<'a> Rows<'a> for BoxTree<&'a mut [f32]> {
    type Part<'b> = BoxTree<&'b mut [f32]>;

    fn whole(self) -> Self {
        self
    }

    fn split<'b>(tree: &'b mut Self::Part<'_>, row: usize) -> (Self::Part<'b>, Self::Part<'b>) {
        let (mut low, mut high) = (BoxTree::default(), BoxTree::default());
        [low.bodies, high.bodies] = tree.bodies.split(row);
        [low.clusters, high.clusters] = tree.clusters.split(row);
        [low.blocks, high.blocks] = tree.blocks.split(row);
        (low, high)
    }
}

impl BoxTree<&mut [f32]> {
    /// Fits the clusters of one block, and the block, to its first `len` bodies.
    #[inline(always)]
    pub(crate) fn fit(&mut self, len: usize) {
        debug_assert_eq!(self.blocks.len(), 1);
        for axis in 0..2 {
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
    pub(crate) fn replace(&mut self, row: usize, bounds: Aabb) {
        let (cluster, block) = (row / CLUSTER, row / BLOCK);
        self.bodies.set(row, bounds);
        self.clusters
            .set(cluster, self.clusters.get(cluster).union(bounds));
        self.blocks.set(block, self.blocks.get(block).union(bounds));
    }
}

impl<Column: AsRef<[f32]>> BoxTree<Column> {
    /// Visits, in order, each row whose box meets `region`. Returns the tests made.
    #[inline(always)]
    pub(crate) fn query<L: Lanes>(
        &self,
        lanes: L,
        region: Aabb,
        mut visit: impl FnMut(usize),
    ) -> u64 {
        const CLUSTERS: usize = BLOCK / CLUSTER;
        const BITS: usize = u64::BITS as usize;
        let mut tests = self.blocks.len();
        for first in (0..self.blocks.len()).step_by(BITS) {
            let blocks = match self.blocks.len() {
                1 => u64::from(self.blocks.get(0).overlaps(region)),
                _ => self.blocks.meeting::<L, BITS>(lanes, first, region),
            };
            for first in ones(blocks).map(|bit| (first + bit) * CLUSTERS) {
                tests += CLUSTERS;
                let clusters = self.clusters.meeting::<L, CLUSTERS>(lanes, first, region);
                for first in ones(clusters).map(|bit| (first + bit) * CLUSTER) {
                    tests += CLUSTER;
                    for bit in ones(self.bodies.meeting::<L, CLUSTER>(lanes, first, region)) {
                        visit(first + bit);
                    }
                }
            }
        }
        tests as u64
    }
}
