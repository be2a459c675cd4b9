//! What a one-way body outside the world would bounce off, as plain lists.

use std::collections::BTreeMap;

use super::World;
use crate::engine::dimension::Dimension;
use crate::engine::model::{Combine, Kind, ShapeId};
use crate::engine::space::{Boundary, Turning};
use crate::engine::store::{Column, Relation, Role, StoredShape};
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, Primitive, Spin};
use crate::shared::Shared;

/// A body, or a convex piece of a shape.
pub(crate) struct Solid<S: Dimension> {
    pub primitive: Primitive<S>,
    pub radius: f32,
    pub bounds: Aabb<S>,
    /// That of the pivot, which it spins about.
    pub velocity: S::Vector,
    pub pivot: S::Vector,
    pub spin: Spin<S>,
    pub restitution: (f32, Combine),
    pub one_sided: bool,
    /// The single-pass solver meets those of one list in this order. It is below 2³¹.
    pub order: u32,
}

/// Follows a world from step to step, for one-way bodies on some layers.
pub(crate) struct Watcher<S: Dimension> {
    role: Role,
    /// Each shape as it last was, and whether it has ever moved.
    seen: BTreeMap<ShapeId, (Shared<StoredShape<S>>, bool)>,
}

impl<S: Dimension> Watcher<S> {
    pub(crate) fn new(layers: u32, mask: u32) -> Self {
        Self {
            role: Role {
                layers,
                mask,
                group: 0,
                kind: Kind::OneWay,
                sensor: false,
            },
            seen: BTreeMap::new(),
        }
    }

    /// Forgets the level, so that all of it is listed again.
    pub(crate) fn reset(&mut self) {
        self.seen.clear();
    }

    pub(crate) fn bodies(&self, world: &World<S>) -> Vec<Solid<S>> {
        let columns = &world.engine.state.bodies.columns;
        let solid = |slot: usize| Solid {
            primitive: Primitive::Point(columns.position.at(slot)),
            radius: columns.radius[slot],
            bounds: columns.ball(slot).bounds(),
            velocity: columns.velocity.at(slot),
            pivot: S::Vector::ZERO,
            spin: Spin::<S>::ZERO,
            restitution: (columns.restitution[slot], columns.restitution_rule.at(slot)),
            one_sided: false,
            order: columns.serial[slot] as u32 & u32::MAX >> 1,
        };
        (0..columns.len())
            .filter(|&slot| meets(self.role, columns.role[slot]))
            .map(solid)
            .collect()
    }

    /// The walls that have never moved, if they have changed since the last call; and all the others.
    pub(crate) fn walls(
        &mut self,
        world: &World<S>,
        dt: f32,
    ) -> (Option<Vec<Solid<S>>>, Vec<Solid<S>>) {
        let (role, mut last) = (self.role, std::mem::take(&mut self.seen));
        let (mut still, mut moving, mut changed) = (Vec::new(), Vec::new(), last.is_empty());
        for stored in world
            .engine
            .state
            .level
            .shapes
            .iter()
            .filter(|stored| meets(role, Role::of_shape(&stored.shape)))
        {
            let (shape, earlier) = (&stored.shape, last.remove(&stored.id));
            let (was_still, mut motion) = (
                matches!(earlier, Some((_, false))),
                (shape.velocity, shape.spin),
            );
            let departure = world.engine.state.level.departure(stored.id);
            let moves =
                shape.is_moving() || departure.is_some() || matches!(earlier, Some((_, true)));
            // One that was told where to be has come to rest there.
            if let Some((offset, angle)) = departure.filter(|_| !shape.is_moving()) {
                motion = (
                    (shape.offset - offset) / dt,
                    angle.turn_to(shape.angle).rounded() / dt,
                );
            }
            let is_as_it_was = earlier.is_some_and(|(earlier, _)| earlier.is(stored));
            changed |= if moves { was_still } else { !is_as_it_was };
            if moves { &mut moving } else { &mut still }.push((&**stored, motion));
            self.seen.insert(stored.id, (stored.clone(), moves));
        }
        changed |= last.values().any(|(_, has_moved)| !has_moved);
        (changed.then(|| solids(still)), solids(moving))
    }
}

fn meets(own: Role, other: Role) -> bool {
    own.relation(other) == Relation::Collide
}

/// A velocity and a spin.
type Motion<S> = (<S as crate::geometry::Coordinates>::Vector, Spin<S>);

/// Floors come first, then the other planes, then facets.
fn solids<S: Dimension>(mut shapes: Vec<(&StoredShape<S>, Motion<S>)>) -> Vec<Solid<S>> {
    shapes.sort_unstable_by_key(|(stored, _)| (!stored.shape.outline.is_floor(), stored.serial));
    let mut solids = Vec::new();
    for (StoredShape { shape, .. }, (velocity, spin)) in shapes {
        for primitive in shape.primitives() {
            let is_facet = matches!(primitive, Primitive::Facet(_));
            solids.push(Solid {
                primitive,
                radius: shape.radius,
                bounds: primitive.bounds().expanded(shape.radius),
                velocity,
                pivot: shape.pivot + shape.offset,
                spin,
                restitution: (shape.restitution, shape.restitution_rule),
                one_sided: shape.one_sided && is_facet,
                order: solids.len() as u32 | u32::from(is_facet) << 30,
            });
        }
    }
    solids
}
