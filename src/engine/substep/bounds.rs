//! The boxes of a flock's bodies, clusters and blocks: a tree that storage order gives for free.

use super::flock::resize;
use crate::engine::tuning::{BLOCK, CLUSTER};
use crate::geometry::Aabb;
use crate::simd::{Floats, Lanes, Mask, ones};

/// The rows under one box of each level.
const SPANS: [usize; 3] = [1, CLUSTER, BLOCK];

/// By level, the columns of min x, min y, max x and max y.
#[derive(Default)]
pub(super) struct Bounds<Column>([[Column; 4]; 3]);

impl Bounds<Vec<f32>> {
    pub(super) fn resize(&mut self, rows: usize) {
        for (level, span) in self.0.iter_mut().zip(SPANS) {
            level
                .iter_mut()
                .for_each(|side| resize(side, rows.div_ceil(span)));
        }
    }

    pub(super) fn lend(&mut self) -> Bounds<&mut [f32]> {
        Bounds(
            self.0
                .each_mut()
                .map(|level| level.each_mut().map(Vec::as_mut_slice)),
        )
    }
}

impl<'a> Bounds<&'a mut [f32]> {
    pub(super) fn split_at(&mut self, row: usize) -> (Bounds<&mut [f32]>, Bounds<&mut [f32]>) {
        let (mut low, mut high) = (Bounds::default(), Bounds::default());
        for (level, sides) in self.0.iter_mut().enumerate() {
            for (side, column) in sides.iter_mut().enumerate() {
                (low.0[level][side], high.0[level][side]) = column.split_at_mut(row / SPANS[level]);
            }
        }
        (low, high)
    }

    pub(super) fn bodies_mut(&mut self) -> &mut [&'a mut [f32]; 4] {
        &mut self.0[0]
    }

    /// Fits the clusters of one block, and the block, to its first `len` bodies.
    #[inline(always)]
    pub(super) fn fit(&mut self, len: usize) {
        let [bodies, clusters, block] = &mut self.0;
        for side in 0..2 {
            fit_side(
                bodies[side],
                len,
                clusters[side],
                block[side],
                f32::INFINITY,
                |a, b| if a < b { a } else { b },
            );
        }
        for side in 2..4 {
            fit_side(
                bodies[side],
                len,
                clusters[side],
                block[side],
                f32::NEG_INFINITY,
                |a, b| if a > b { a } else { b },
            );
        }
    }

    /// Gives a body a new box, and grows those above it.
    #[inline]
    pub(super) fn replace(&mut self, row: usize, Aabb { min, max }: Aabb) {
        for (side, value) in [min.x, min.y, max.x, max.y].into_iter().enumerate() {
            self.0[0][side][row] = value;
            for level in [1, 2] {
                let old = &mut self.0[level][side][row / SPANS[level]];
                *old = if (value < *old) == (side < 2) {
                    value
                } else {
                    *old
                };
            }
        }
    }
}

#[inline(always)]
fn fit_side(
    bodies: &mut [f32],
    len: usize,
    clusters: &mut [f32],
    block: &mut [f32],
    empty: f32,
    outer: impl Fn(f32, f32) -> f32,
) {
    bodies[len..].fill(empty);
    for (cluster, sides) in clusters.iter_mut().zip(bodies.as_chunks::<CLUSTER>().0) {
        let four: [f32; 4] = std::array::from_fn(|k| {
            outer(
                outer(sides[k], sides[k + 4]),
                outer(sides[k + 8], sides[k + 12]),
            )
        });
        *cluster = outer(outer(four[0], four[2]), outer(four[1], four[3]));
    }
    block[0] = clusters.iter().copied().fold(empty, outer);
}

impl<Column: AsRef<[f32]>> Bounds<Column> {
    pub(super) fn bodies(&self) -> &[Column; 4] {
        &self.0[0]
    }

    #[inline]
    pub(super) fn body(&self, row: usize) -> Aabb {
        self.get(0, row)
    }

    #[inline]
    pub(super) fn cluster(&self, cluster: usize) -> Aabb {
        self.get(1, cluster)
    }

    #[inline]
    fn get(&self, level: usize, place: usize) -> Aabb {
        let [min_x, min_y, max_x, max_y] = &self.0[level];
        let side = |column: &Column| column.as_ref()[place];
        Aabb {
            min: [side(min_x), side(min_y)].into(),
            max: [side(max_x), side(max_y)].into(),
        }
    }

    /// Visits, in order, each row whose box meets `region`. Returns the tests made.
    #[inline(always)]
    pub(super) fn query<L: Lanes>(
        &self,
        lanes: L,
        region: Aabb,
        mut visit: impl FnMut(usize),
    ) -> u64 {
        const FAN: usize = BLOCK / CLUSTER;
        let (blocks, mut tests) = (self.0[2][0].as_ref().len(), 0);
        for first in (0..blocks).step_by(FAN) {
            let met = if blocks == 1 {
                u64::from(self.get(2, 0).overlaps(region))
            } else {
                self.meet::<L, FAN>(lanes, 2, first, region)
            };
            tests += FAN.min(blocks - first);
            for block in ones(met).map(|bit| first + bit) {
                tests += FAN;
                for cluster in ones(self.meet::<L, FAN>(lanes, 1, block * FAN, region))
                    .map(|bit| block * FAN + bit)
                {
                    tests += CLUSTER;
                    for bit in ones(self.meet::<L, CLUSTER>(lanes, 0, cluster * CLUSTER, region)) {
                        visit(cluster * CLUSTER + bit);
                    }
                }
            }
        }
        tests as u64
    }

    /// Which of `COUNT` boxes of a level, from `first` on, meet `region`: a bit each.
    #[inline(always)]
    fn meet<L: Lanes, const COUNT: usize>(
        &self,
        lanes: L,
        level: usize,
        first: usize,
        region: Aabb,
    ) -> u64 {
        let [min_x, min_y, max_x, max_y] = &self.0[level];
        let mut met = 0;
        for offset in (0..COUNT).step_by(L::WIDTH) {
            if first + offset >= min_x.as_ref().len() {
                break;
            }
            macro_rules! side {
                ($column:ident) => {
                    lanes.load_or(&$column.as_ref()[first + offset..], f32::NAN)
                };
            }
            let across = side!(min_x).le(lanes.splat(region.max.x))
                & side!(max_x).ge(lanes.splat(region.min.x));
            let along = side!(min_y).le(lanes.splat(region.max.y))
                & side!(max_y).ge(lanes.splat(region.min.y));
            met |= u64::from((across & along).bits()) << offset;
        }
        met
    }
}
