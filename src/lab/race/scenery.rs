//! What a picture of a world shows beside its bodies.

use std::array::from_fn;

use super::input::{Input, Source};
use crate::count::Components;
use crate::engine::with_world;
use crate::generic::{Dimension, Shape, World};
use crate::geometry::{Euclidean, Facet, Primitive};
use crate::lab::Error;

/// A larger level is thinned out.
const MOST_EDGES: usize = 3_000;

pub(super) struct Scenery<const D: usize> {
    pub edges: Vec<[[f32; D]; 2]>,
    /// The axis that points up.
    pub up: usize,
}

impl<const D: usize> Default for Scenery<D> {
    fn default() -> Self {
        Self {
            edges: Vec::new(),
            up: D - 1,
        }
    }
}

impl<const D: usize> Scenery<D> {
    /// The shapes of an input that stand still, if it is a world.
    pub(super) fn of_input(input: &Input, bodies: usize, seed: u64) -> Result<Self, Error> {
        if input.is_box_scene() || !matches!(input.source, Source::Scene(..) | Source::World { .. })
        {
            return Ok(Self::default());
        }
        let (world, _) = input.to_world(D, bodies, seed)?;
        Ok(with_world!(world, world => Self::of(&world, false)))
    }

    pub(super) fn of<S: Dimension>(world: &World<S>, with_moving: bool) -> Self {
        let places = world.bodies().map(|(_, body)| [body.position; 2]);
        let [low, high] = places
            .reduce(|[low, high], [place, _]| [low.zip(place, f32::min), high.zip(place, f32::max)])
            .unwrap_or_default();
        let shapes = world
            .shapes()
            .map(|(_, shape)| shape)
            .filter(|shape| with_moving || !shape.is_moving());
        let radius = world
            .bodies()
            .map(|(_, body)| body.radius)
            .fold(0.0, f32::max);
        let around = (
            (low + high) * 0.5,
            0.6 * (high - low).length() + 4.0 * radius,
        );
        let edges: Vec<[S::Vector; 2]> = shapes.flat_map(|shape| edges(shape, around)).collect();
        let thinned = edges.iter().step_by(edges.len().div_ceil(MOST_EDGES) | 1);
        let gravity = world.settings().gravity;
        Self {
            edges: thinned
                .map(|ends| ends.map(|end| from_fn(|axis| end.at(axis))))
                .collect(),
            up: if D == 3 && gravity.at(2).abs() > gravity.at(1).abs() {
                2
            } else {
                1
            },
        }
    }
}

/// An endless plane is drawn within a distance of a point.
fn edges<S: Dimension>(shape: &Shape<S>, (center, reach): (S::Vector, f32)) -> Vec<[S::Vector; 2]> {
    let (mut edges, mut planes) = (Vec::new(), Vec::new());
    for primitive in shape.primitives() {
        match primitive {
            Primitive::Plane { normal, offset } => planes.push((normal, offset)),
            Primitive::Facet(facet) => {
                let corners: Vec<S::Vector> = facet.corners().collect();
                edges.extend(
                    (0..S::LEN)
                        .flat_map(|a| (0..a).map(move |b| [a, b]))
                        .map(|ends| ends.map(|end| corners[end])),
                );
            }
            Primitive::Point(_) => {}
        }
    }
    if let [(normal, offset)] = planes[..] {
        let (mut spans, mut taken) = (vec![[normal * offset; 2]], vec![normal]);
        for axis in (0..S::LEN).map(|axis| S::Vector::along(axis, 1.0)) {
            let rest = taken
                .iter()
                .fold(axis, |rest, &taken| rest - taken * rest.dot(taken));
            if rest.length() > 0.5 {
                let along = rest / rest.length();
                spans.push([-reach, reach].map(|side| along * (center.dot(along) + side)));
                taken.push(along);
            }
        }
        return box_edges(&spans);
    }
    let mut spans = Vec::new();
    for (index, &(normal, offset)) in planes.iter().enumerate() {
        let opposite = planes[..index]
            .iter()
            .filter(|(other, _)| other.dot(normal) < -0.5);
        spans.extend(opposite.map(|&(other, its_offset)| [normal * offset, other * its_offset]));
    }
    [edges, box_edges(&spans)].concat()
}

/// The edges of a box, each of whose corners is a sum of one end of every span.
fn box_edges<V: Euclidean>(spans: &[[V; 2]]) -> Vec<[V; 2]> {
    let corner = |bits: usize| {
        (0..spans.len()).fold(V::ZERO, |sum, axis| sum + spans[axis][bits >> axis & 1])
    };
    let from = |bits: usize| {
        (0..spans.len())
            .filter(move |axis| bits >> axis & 1 == 0)
            .map(move |axis| [bits, bits | 1 << axis])
    };
    (0..1 << spans.len())
        .flat_map(from)
        .map(|ends| ends.map(corner))
        .filter(|[from, to]| from != to)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Body, Shape, World};

    #[test]
    fn a_container_has_its_sides_and_a_floor_lies_under_the_bodies() {
        let mut world = World::default();
        world.add(Body::new([50.0, 5.0], 1.0)).unwrap();
        world.add_shape(Shape::floor(2.0)).unwrap();
        assert!(
            Scenery::of(&world, true)
                .edges
                .contains(&[[46.0, 2.0], [54.0, 2.0]])
        );
        let sides = edges(
            &Shape::container([1.0, 2.0], [4.0, 6.0]),
            Default::default(),
        );
        assert_eq!(
            sides
                .iter()
                .map(|&[from, to]| (to - from).length())
                .sum::<f32>(),
            14.0
        );
        assert!(sides.as_flattened().contains(&[4.0, 6.0].into()));
    }
}
