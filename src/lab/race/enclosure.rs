//! Shapes that have an inside, by which a body that escapes is found.

use std::collections::BTreeSet;

use crate::count::Components;

use crate::generic::{Dimension, Shape};
use crate::geometry::{Euclidean, Facet, Precise, Primitive};

/// Every body is tested against every facet, so a larger shape is not judged.
const MOST_FACETS: usize = 4_096;
/// No wall is likely to have an edge in this direction from a body.
const OUTWARD: [f64; 3] = [0.831_7, 0.427_3, 0.354_9];

/// Planes, or a closed surface of facets.
pub(super) struct Enclosure<S: Dimension>(Vec<Primitive<S>>);

impl<S: Dimension> Enclosure<S> {
    pub(super) fn of(shape: &Shape<S>) -> Option<Self> {
        let enclosure = Self(shape.primitives().collect());
        let is_plain = !shape.is_moving() && !shape.one_sided && !shape.sensor;
        (is_plain && enclosure.0.len() <= MOST_FACETS && enclosure.is_closed()).then_some(enclosure)
    }

    fn facets(&self) -> impl Iterator<Item = S::Facet> {
        self.0.iter().filter_map(|wall| match *wall {
            Primitive::Facet(facet) => Some(facet),
            _ => None,
        })
    }

    /// Whether each end of a segment, or each edge of a triangle, is shared an even number of times.
    fn is_closed(&self) -> bool {
        let mut open: BTreeSet<Vec<Vec<u32>>> = BTreeSet::new();
        for facet in self.facets() {
            for left_out in 0..S::LEN {
                let bits = |corner: S::Vector| {
                    corner
                        .components()
                        .map(|part| (part + 0.0).to_bits())
                        .collect()
                };
                let mut border: Vec<Vec<u32>> = facet.corners().map(bits).collect();
                border.remove(left_out);
                border.sort();
                if !open.remove(&border) {
                    open.insert(border);
                }
            }
        }
        open.is_empty()
    }

    pub(super) fn contains(&self, point: S::Vector) -> bool {
        let point = point.precise();
        if self.facets().next().is_none() {
            return self
                .0
                .iter()
                .all(|plane| plane.separation(point).distance >= 0.0);
        }
        let corners = self.facets().flat_map(Facet::corners);
        let reach = corners.fold(0.0, |most, corner| {
            (corner.precise() - point).sum_norm().max(most)
        });
        let outside = point + Precise::from_fn(|axis| OUTWARD[axis]) * (2.0 * reach);
        self.facets()
            .filter(|facet| facet.is_crossed(point, outside))
            .count()
            % 2
            == 1
    }

    /// Points among which is its lowest.
    pub(super) fn corners(&self, gravity: S::Vector) -> impl Iterator<Item = S::Vector> {
        let feet = self.0.iter().filter_map(|wall| match *wall {
            Primitive::Plane { normal, offset } if normal.dot(gravity) < 0.0 => {
                Some(normal * offset)
            }
            _ => None,
        });
        self.facets()
            .flat_map(Facet::corners)
            .chain(feet.reduce(|sum, foot| sum + foot))
    }
}
