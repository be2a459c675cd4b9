//! Resolves each pair and each wall once, and reports the touches.

use super::order::OrderedPair;
use crate::broad::circles::widened;
use crate::engine::model::limits::HUGE;
use crate::engine::model::{Combine, Settings, Target};
use crate::engine::space::Space;
use crate::engine::store::{
    Bodies, Column, Columns, Level, Listener, Relation, Surface, Touch, Wall,
};
use crate::engine::workspace::WallImpulse;
use crate::geometry::{Euclidean, RoundedBox};

/// A touch no faster than so many seconds of free fall is no new bounce to the events.
const RESTING_TIME: f32 = 0.1;

/// Two things that touch. The normal points from the first to the second.
struct Contact<S: Space> {
    normal: S::Vector,
    depth: f32,
    restitution: f32,
    /// Of the second.
    velocity: S::Vector,
}

/// A shape, with its layers and its mask of events.
fn listening<S: Space>(surface: &Surface<S>) -> (Target, [u32; 2]) {
    (
        Target::Shape(surface.id),
        [surface.role.layers, surface.event_mask],
    )
}

pub(super) struct Pass<'a, S: Space> {
    pub(super) bodies: &'a mut Bodies<S>,
    pub(super) settings: &'a Settings<S>,
    pub(super) dt: f32,
    pub(super) touches: Option<&'a mut Vec<Touch<S>>>,
    pub(super) wall_impulses: &'a mut Vec<WallImpulse<S>>,
    pub(super) contacts: usize,
}

impl<S: Space> Pass<'_, S> {
    #[inline(never)]
    pub(super) fn solve_pairs(&mut self, pairs: &[OrderedPair]) {
        for pair in pairs {
            let [a, b] = pair.slots.map(|slot| slot as usize);
            let columns = &self.bodies.columns;
            let (offset, reach) = (
                columns.position.at(b) - columns.position.at(a),
                columns.radius[a] + columns.radius[b],
            );
            let squared = offset.length_squared();
            if squared > reach * reach {
                continue;
            }
            let (normal, distance) = if squared >= f32::MIN_POSITIVE {
                (offset / squared.sqrt(), squared.sqrt())
            } else {
                (S::Vector::along(0, 1.0), 0.0)
            };
            let restitution = Combine::tagged(columns.material(a)[0], columns.material(b)[0]);
            let relation = columns.role[a].relation(columns.role[b]);
            let contact = Contact {
                normal,
                depth: reach - distance,
                restitution,
                velocity: columns.velocity.at(b),
            };
            let other = |columns: &Columns<S>| {
                (
                    Target::Body(columns.id[b]),
                    [columns.role[b].layers, columns.event_mask.at(b)],
                )
            };
            self.meet(a, Some(b), other, relation, &contact);
        }
    }

    /// Returns the tests made.
    #[inline(never)]
    pub(super) fn solve_level(&mut self, level: &Level<S>) -> u64 {
        let (open, mut tests) = (level.open_space(), 0);
        for slot in 0..self.bodies.awake() {
            let columns = &self.bodies.columns;
            let (center, reach) = (columns.position.at(slot), widened(columns.radius[slot]));
            let is_above = center.all(open.min, |center, min| center - reach > min);
            if !(is_above & center.all(open.max, |center, max| center + reach < max)) {
                for &(key, _) in &level.planes {
                    self.meet_wall(slot, level.wall(key));
                }
            }
            // Each facet may push the body to others, so the next is sought from where it now is.
            let mut lowest = 0;
            while level.has_facets() {
                let (ball, mut next) = (self.bodies.columns.ball(slot), None);
                let region = RoundedBox::ball(ball.center, ball.radius);
                tests += level.facets_near(region, |key| {
                    let serial = level.serial(key);
                    if serial >= lowest && next.is_none_or(|(least, _)| serial < least) {
                        next = Some((serial, key));
                    }
                });
                let Some((serial, key)) = next else { break };
                self.meet_wall(slot, level.wall(key));
                lowest = serial + 1;
            }
            if level.solids > 0 && self.touches.is_some() {
                self.sense_solids(slot, level);
            }
        }
        tests
    }

    /// Reports the solid shapes that a body ends inside, where one of the two is a sensor.
    fn sense_solids(&mut self, slot: usize, level: &Level<S>) {
        let (ball, role) = (
            self.bodies.columns.ball(slot),
            self.bodies.columns.role[slot],
        );
        level.solids_near(ball.bounds(), |stored, key| {
            let (surface, center) = (level.surface(key), ball.center.precise());
            if role.relation(surface.role) == Relation::Sense && stored.holds_at_end(center) {
                let contact = Contact {
                    normal: S::Vector::along(0, 1.0),
                    depth: 2.0 * ball.radius,
                    restitution: 0.0,
                    velocity: S::Vector::ZERO,
                };
                self.meet(
                    slot,
                    None,
                    |_| listening(surface),
                    Relation::Sense,
                    &contact,
                );
            }
        });
    }

    #[inline]
    fn meet_wall(&mut self, slot: usize, wall: Wall<'_, S>) {
        let columns = &self.bodies.columns;
        let (center, sweep) = (columns.position.at(slot).precise(), wall.sweep);
        let separation = wall
            .primitive
            .separation(sweep.map_or(center, |sweep| sweep.until(1.0).undo(center)));
        let depth = (f64::from(columns.radius[slot]) + wall.radius() - separation.distance) as f32;
        if depth >= 0.0
            && !wall.lets_through(
                columns.previous.at(slot).precise(),
                columns.radius[slot].into(),
            )
        {
            let restitution = Combine::tagged(columns.material(slot)[0], wall.surface.material[0]);
            let (normal, velocity) = sweep.map_or((separation.normal, S::Vector::ZERO), |sweep| {
                let velocity =
                    (sweep.velocity(center, 1.0) * (1.0 / f64::from(self.dt))).limited(HUGE.into());
                (
                    sweep.until(1.0).rotation.apply(separation.normal),
                    velocity.rounded(),
                )
            });
            let contact = Contact {
                normal: -normal.rounded(),
                velocity,
                depth: depth.min(HUGE),
                restitution,
            };
            let surface = wall.surface;
            let relation = columns.role[slot].relation(surface.role);
            self.meet(slot, None, |_| listening(surface), relation, &contact);
        }
    }

    /// `other` gives the second thing, with its layers and its mask of events.
    fn meet(
        &mut self,
        a: usize,
        b: Option<usize>,
        other: impl Fn(&Columns<S>) -> (Target, [u32; 2]),
        relation: Relation,
        contact: &Contact<S>,
    ) {
        let point = self.bodies.columns.position.at(a)
            + contact.normal * (self.bodies.columns.radius[a] - 0.5 * contact.depth);
        let closing = (self.bodies.columns.velocity.at(a) - contact.velocity).dot(contact.normal);
        let impulse = match relation {
            Relation::Ignore => return,
            Relation::Sense => 0.0,
            Relation::Collide => self.resolve(a, b, contact, closing),
        };
        if let Some(Target::Shape(shape)) =
            (b.is_none() && impulse > 0.0).then(|| other(&self.bodies.columns).0)
        {
            let (body, impulse) = (
                self.bodies.columns.id[a],
                contact.normal.precise() * f64::from(impulse),
            );
            self.wall_impulses.push(WallImpulse {
                body,
                shape,
                impulse,
            });
        }
        if let Some(touches) = &mut self.touches {
            let (columns, settings) = (&self.bodies.columns, self.settings);
            let listener = |[layers, mask]: [u32; 2]| Listener {
                layers: layers & settings.event_layers,
                mask,
            };
            let (other, its_bits) = other(columns);
            if listener([columns.role[a].layers, columns.event_mask.at(a)])
                .hears(listener(its_bits))
            {
                let mut touch = Touch::new(columns.id[a], other, point, contact.normal, impulse);
                touch.sensor = relation == Relation::Sense;
                (touch.speed, touch.time) = (closing.max(0.0), 1.0);
                touch.is_blow = !touch.sensor
                    && contact.restitution > 0.0
                    && closing
                        > settings
                            .bounce_threshold
                            .max(RESTING_TIME * settings.gravity.length());
                touches.push(touch);
            }
        }
    }

    /// Returns the impulse. Each side takes its share of the change, so that no mass overflows it.
    #[inline(always)]
    fn resolve(&mut self, a: usize, b: Option<usize>, contact: &Contact<S>, closing: f32) -> f32 {
        self.contacts += 1;
        let columns = &mut self.bodies.columns;
        let inverse_mass = |slot: usize, other: Option<usize>| {
            if columns.yields(slot, other) {
                1.0 / columns.mass[slot]
            } else {
                0.0
            }
        };
        let (inverse_a, inverse_b) = (
            inverse_mass(a, b),
            b.map_or(0.0, |b| inverse_mass(b, Some(a))),
        );
        let impulse = (1.0 + contact.restitution) * closing.max(0.0);
        let push = self.settings.correction * (contact.depth - self.settings.slop).max(0.0);
        for (slot, inverse_mass) in [(Some(a), -inverse_a), (b, inverse_b)] {
            if let Some(slot) = slot.filter(|_| inverse_mass != 0.0) {
                let direction = contact.normal * (inverse_mass / (inverse_a + inverse_b));
                let (position, velocity) = (&mut columns.position, &mut columns.velocity);
                velocity.set(slot, velocity.at(slot) + direction * impulse);
                position.set(slot, position.at(slot) + direction * push);
            }
        }
        impulse / (inverse_a + inverse_b)
    }
}
