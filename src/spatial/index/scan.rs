//! The index's searches on bare columns of circles, for when too few are made to pay for one.

use super::node::{BoxProbe, Node, Probe, RayProbe, WIDTH, sides};
use crate::count::Components;
use crate::geometry::Geometry;
use crate::geometry::generic::{Aabb, Ball};
use crate::simd::ones;

/// Centres and radii. Searches visit rows.
#[derive(Clone, Copy)]
pub(crate) struct Scan<'a, S: Geometry> {
    pub(crate) center: S::Of<&'a [f32]>,
    pub(crate) radius: &'a [f32],
}

impl<S: Geometry> Scan<'_, S> {
    /// As [`BoxIndex::query`](super::BoxIndex::query).
    pub(crate) fn query(self, region: Aabb<S>, mut visit: impl FnMut(usize)) -> u64 {
        let probe = BoxProbe::new(region);
        self.for_each_node(|first, node| {
            ones(probe.test(node)).for_each(|lane| visit(first + lane))
        })
    }

    /// As [`BoxIndex::cast`](super::BoxIndex::cast), but in the order of the rows.
    pub(crate) fn cast(
        self,
        circle: Ball<S>,
        delta: S::Vector,
        limit: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) -> u64 {
        let mut probe = RayProbe::new(circle, delta, limit);
        self.for_each_node(|first, node| {
            for lane in ones(probe.test(node).0) {
                probe.limit = probe.limit.min(visit(first + lane));
            }
        })
    }

    /// The box around one or more circles.
    pub(crate) fn bounds(self) -> Aabb<S> {
        let mut all = Node::<S>::new(std::iter::empty());
        self.for_each_node(|_, node| all.grow(node));
        let sides = all.union();
        let [min, max] = [0, S::LEN].map(|first| S::Vector::from_fn(|axis| sides[first + axis]));
        Aabb { min, max }
    }

    /// Returns the number of circles.
    #[inline(always)]
    fn for_each_node(self, mut visit: impl FnMut(usize, &Node<S>)) -> u64 {
        let (radii, len) = (self.radius.as_chunks::<WIDTH>().0, self.radius.len());
        let centers = S::of(|axis| &self.center[axis].as_chunks::<WIDTH>().0[..radii.len()]);
        for (index, &radius) in radii.iter().enumerate() {
            visit(
                index * WIDTH,
                &Node::around_balls(|axis| centers[axis][index], radius),
            );
        }
        let ball = |row: usize| {
            Ball::<S>::new(
                S::Vector::from_fn(|axis| self.center[axis][row]),
                self.radius[row],
            )
        };
        let last = radii.len() * WIDTH..len;
        visit(
            last.start,
            &Node::new(last.map(|row| sides(ball(row).bounds()))),
        );
        len as u64
    }
}
