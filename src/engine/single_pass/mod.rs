//! The single-pass solver: move, then visit each pair once.

mod integrate;
mod links;
mod order;

use bumpalo::Bump;

use super::model::limits::HUGE;
use super::model::{Combine, Error, Recorder, Settings, Stage, Target};
use super::store::{
    Bodies, Column, Columns, Level, Listener, Region, Relation, State, Surface, Touch, Wall,
};
use super::workspace::{WallImpulse, Workspace};
use crate::broad::circles::widened;
use crate::count::Components;
use crate::engine::space::Space;
use crate::geometry::{Euclidean, RoundedBox};
use crate::simd::SimdLevel;
pub use integrate::integrate_columns;
use order::{OrderedPair, in_order};

/// A touch no faster than so many seconds of free fall is no new bounce to the events.
const RESTING_TIME: f32 = 0.1;

pub(super) fn step<S: Space>(
    state: &mut State<S>,
    workspace: &mut Workspace<S>,
    dt: f32,
    recorder: &mut Recorder,
) -> Result<(), Error> {
    let (bodies, settings) = (&mut state.bodies, &state.settings);
    let (arena, finder) = (&*workspace.arena.fresh(), &mut workspace.finder);
    let before =
        motion(bodies).map(|columns| S::of(|axis| &*arena.alloc_slice_copy(columns[axis])));

    let mut find_pairs = || {
        integrate(bodies, workspace.simd, settings.gravity, dt, arena)?;
        recorder.finish(Stage::Integrate);
        let boxes = boxes(bodies, arena);
        recorder.report.tests = finder.find(boxes, settings.pair_limit)?;
        recorder.finish(Stage::BroadPhase);
        let tests = &mut recorder.report.tests;
        in_order(bodies, boxes, &mut finder.pairs, arena, tests)
    };
    let ordered = find_pairs().inspect_err(|_| {
        for (column, before) in motion(bodies)
            .into_iter()
            .flatten()
            .zip(before.into_iter().flatten())
        {
            column.copy_from_slice(before);
        }
    })?;
    recorder.report.pairs = ordered.len();
    recorder.finish(Stage::Contacts);

    for (previous, before) in bodies
        .columns
        .previous
        .slices_mut(0..before[0][0].len())
        .into_iter()
        .zip(before[0])
    {
        previous.copy_from_slice(before);
    }
    links::solve(
        &mut state.links,
        bodies,
        settings,
        dt,
        &mut workspace.overloaded,
    );
    let groups = state.touches.groups.len().max(1);
    workspace.touches.resize_with(groups, Default::default);
    let mut pass = Pass {
        bodies,
        settings,
        dt,
        touches: state
            .touches
            .enabled
            .then_some(&mut workspace.touches[0].seen),
        wall_impulses: &mut workspace.wall_impulses,
        contacts: 0,
    };
    pass.solve_pairs(ordered);
    recorder.finish(Stage::Solve);
    recorder.report.tests += pass.solve_level(&state.level);
    recorder.report.contacts = pass.contacts;
    limit_speeds(bodies, 0.0);
    recorder.finish(Stage::Level);
    if state.touches.enabled {
        state.touches.groups.resize_with(groups, Default::default);
        for (group, known) in workspace.touches.iter_mut().zip(&mut state.touches.groups) {
            group.compare(known, arena);
        }
    }
    Ok(())
}

/// The columns that a refused step must put back.
fn motion<S: Space>(bodies: &mut Bodies<S>) -> [S::Each<&mut [f32]>; 2] {
    let (awake, columns) = (0..bodies.awake(), &mut bodies.columns);
    [&mut columns.position, &mut columns.velocity].map(|column| column.slices_mut(awake.clone()))
}

#[inline(never)]
fn integrate<S: Space>(
    bodies: &mut Bodies<S>,
    simd: SimdLevel,
    gravity: S::Vector,
    dt: f32,
    arena: &Bump,
) -> Result<(), Error> {
    for region in Region::AWAKE {
        let (slots, columns) = (bodies.range(region), &mut bodies.columns);
        let own = (columns.has_own_gravity() && region != Region::Kinematic).then(|| {
            let extra = |slot: usize| {
                columns.acceleration.at(slot) + (columns.gravity(slot, gravity) - gravity)
            };
            S::of(|axis| {
                &*arena.alloc_slice_fill_iter(slots.clone().map(|slot| extra(slot).at(axis)))
            })
        });
        integrate::integrate::<S>(
            simd,
            columns.position.slices_mut(slots.clone()),
            columns.velocity.slices_mut(slots.clone()),
            own.unwrap_or(columns.acceleration.in_full().slices(slots.clone())),
            region.gravity(gravity),
            dt,
        );
        let top_speed = HUGE / dt.max(1.0);
        let in_range = |part: &f32| part.abs() <= top_speed;
        // The fold has no early exit, so it runs in lanes.
        let passes = |axis: &[f32]| axis.iter().fold(true, |all, part| all & in_range(part));
        let failing = columns
            .velocity
            .slices(slots.clone())
            .into_iter()
            .filter(|axis| !passes(axis));
        if let Some(row) = failing
            .filter_map(|axis| axis.iter().position(|part| !in_range(part)))
            .min()
        {
            return Err(Error::TooFast(columns.id[slots.start + row]));
        }
    }
    limit_speeds(bodies, dt);
    Ok(())
}

/// Slows the bodies that are past their top speed, as if they had been slowed `dt` ago.
fn limit_speeds<S: Space>(bodies: &mut Bodies<S>, dt: f32) {
    let (awake, columns) = (bodies.awake(), &mut bodies.columns);
    for slot in (0..awake).take_while(|_| columns.max_speed.is_used()) {
        let (velocity, most) = (columns.velocity.at(slot), columns.max_speed.at(slot));
        if velocity.length() > most && columns.role[slot].kind.is_pushed() {
            let limited = velocity * (most / velocity.length());
            columns.velocity.set(slot, limited);
            columns
                .position
                .set(slot, columns.position.at(slot) + (limited - velocity) * dt);
        }
    }
}

#[inline(never)]
fn boxes<'a, S: Space>(bodies: &Bodies<S>, arena: &'a Bump) -> [S::Of<&'a [f32]>; 2] {
    let centers = bodies.columns.position.slices(0..bodies.awake());
    [-1.0_f32, 1.0].map(|sign| {
        S::of(|axis| {
            let side = arena.alloc_slice_copy(centers[axis]);
            for (side, &radius) in side.iter_mut().zip(&bodies.columns.radius) {
                *side += sign * widened(radius);
            }
            &*side
        })
    })
}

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

struct Pass<'a, S: Space> {
    bodies: &'a mut Bodies<S>,
    settings: &'a Settings<S>,
    dt: f32,
    touches: Option<&'a mut Vec<Touch<S>>>,
    wall_impulses: &'a mut Vec<WallImpulse<S>>,
    contacts: usize,
}

impl<S: Space> Pass<'_, S> {
    #[inline(never)]
    fn solve_pairs(&mut self, pairs: &[OrderedPair]) {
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
    fn solve_level(&mut self, level: &Level<S>) -> u64 {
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
            let seen = stored
                .sweep()
                .map_or(center, |sweep| sweep.until(1.0).undo(center));
            if role.relation(surface.role) == Relation::Sense && stored.holds(seen) {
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
            let yields =
                other.is_none_or(|other| columns.role[slot].yields_to(columns.role[other]));
            if yields {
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
