//! The index's searches on bare columns of circles, for when too few are made to pay for one.

use super::node::{BoxProbe, Node, RayProbe, WIDTH, sides};
use crate::geometry::{Aabb, Circle, Vec2};
use crate::simd::ones;

/// Centres and radii. Searches visit rows.
#[derive(Clone, Copy)]
pub(crate) struct Scan<'a> {
    pub(crate) center: [&'a [f32]; 2],
    pub(crate) radius: &'a [f32],
}

impl Scan<'_> {
    /// As [`BoxIndex::query`](super::BoxIndex::query).
    pub(crate) fn query(self, region: Aabb, mut visit: impl FnMut(usize)) -> u64 {
        let probe = BoxProbe::new(region);
        self.for_each_node(|first, node| {
            ones(probe.test(node)).for_each(|lane| visit(first + lane))
        })
    }

    /// As [`BoxIndex::cast`](super::BoxIndex::cast), but in the order of the rows.
    pub(crate) fn cast(
        self,
        circle: Circle,
        delta: Vec2,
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

    /// Returns the number of circles.
    #[inline(always)]
    fn for_each_node(self, mut visit: impl FnMut(usize, &Node)) -> u64 {
        let [(x, last_x), (y, last_y)] = self.center.map(<[f32]>::as_chunks::<WIDTH>);
        let (radius, last_radius) = self.radius.as_chunks::<WIDTH>();
        for (index, ((x, y), radius)) in x.iter().zip(y).zip(radius).enumerate() {
            visit(index * WIDTH, &Node::around_circles(*x, *y, *radius));
        }
        let last = (0..last_x.len())
            .map(|row| Circle::new([last_x[row], last_y[row]], last_radius[row]).bounds());
        visit(x.len() * WIDTH, &Node::new(last.map(sides)));
        self.radius.len() as u64
    }
}
