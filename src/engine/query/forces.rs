//! The forces of contacts, from the loads that the solver keeps.

use super::Search;
use crate::engine::model::{BodyId, Target};
use crate::engine::space::Space;
use crate::engine::store::{Collider, Column, ContactLoad, State, StoredShape};
use crate::geometry::{Euclidean, Precise, Separation};

/// Radii from a centre within which a surface can bear on it. A sleeper's partner may have left.
const REACH: f64 = 2.0;
const SLEEPING_REACH: f64 = 1.05;

/// The force with which two things press on each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactForce<S: Space> {
    /// Of two bodies, the one with the lower handle.
    pub body: BodyId,
    /// What it touches.
    pub other: Target,
    /// Where they touch.
    pub point: S::Vector,
    /// The unit vector from `body` toward `other`.
    pub normal: S::Vector,
    /// The force on `body`, friction included. `other` takes its opposite.
    pub force: S::Vector,
}

/// The same, as the body in `slot` sees it.
#[derive(Clone, Copy)]
struct Pressing<S: Space> {
    slot: usize,
    other: Collider,
    point: Precise<S>,
    normal: Precise<S>,
    force: Precise<S>,
}

impl<S: Space> Pressing<S> {
    fn new(slot: usize, other: Collider, load: ContactLoad<S>, state: &State<S>) -> Option<Self> {
        let columns = &state.bodies.columns;
        let (center, radius) = (
            columns.position.at(slot).precise(),
            f64::from(columns.radius[slot]),
        );
        let Separation { distance, normal } = state.solid(other).separation(center);
        let reach = if state.bodies.is_asleep(slot) {
            SLEEPING_REACH
        } else {
            REACH
        };
        let mass = match pushed(slot, other, state) {
            Some(other) => columns.reduced_mass([slot, other]),
            None => columns.inertia(slot),
        };
        (load.normal > f32::MIN_POSITIVE && distance <= reach * radius).then(|| Self {
            slot,
            other,
            point: center - normal * (0.5 * (radius + distance)),
            normal: -normal,
            force: normal.combine(load.normal.into(), load.tangent.precise()) * f64::from(mass),
        })
    }

    /// As the other body sees it.
    fn reversed(self, other: usize) -> Self {
        Self {
            slot: other,
            other: Collider::Body(self.slot as u32),
            normal: -self.normal,
            force: -self.force,
            ..self
        }
    }
}

/// The slot of `other`, if it is a body that the one in `slot` pushes.
fn pushed<S: Space>(slot: usize, other: Collider, state: &State<S>) -> Option<usize> {
    let Collider::Body(other) = other else {
        return None;
    };
    let roles = &state.bodies.columns.role;
    roles[other as usize]
        .yields_to(roles[slot])
        .then_some(other as usize)
}

/// See `World::contact_forces`.
pub(crate) fn contact_forces<S: Space>(state: &State<S>) -> Vec<ContactForce<S>> {
    let (columns, mut all) = (&state.bodies.columns, pressings(state));
    pass_weight_down(&mut all, state);
    let forces = all.into_iter().map(|mut one| {
        if let Collider::Body(other) = one.other
            && columns.id[other as usize] < columns.id[one.slot]
        {
            one = one.reversed(other as usize);
        }
        let [point, normal, force] = [one.point, one.normal, one.force].map(Precise::saturated);
        ContactForce {
            body: columns.id[one.slot],
            other: state.target(one.other),
            point,
            normal,
            force,
        }
    });
    let mut forces = Vec::from_iter(forces);
    forces.sort_by_key(|contact| (contact.body, contact.other));
    forces
}

/// Each contact that bears a load, in an order that does not depend on where the sleepers are stored.
fn pressings<S: Space>(state: &State<S>) -> Vec<Pressing<S>> {
    let (bodies, columns, mut all) = (&state.bodies, &state.bodies.columns, Vec::new());
    let mut by_serial = Vec::from_iter(
        columns
            .serial
            .iter()
            .map(|&serial| serial as u32)
            .zip(0_u32..),
    );
    by_serial.sort_unstable();
    // Both sides keep a load if one met the other asleep. That one's is the later.
    let rank = |slot: usize| {
        (
            slot < bodies.awake(),
            columns.radius[slot],
            columns.serial[slot],
        )
    };
    for slot in bodies.handles.slots() {
        for (serial, load) in columns.contacts.of(slot) {
            let mut other = None;
            if let Ok(found) = by_serial.binary_search_by_key(&serial, |&(serial, _)| serial) {
                let its = by_serial[found].1 as usize;
                let is_outdated = rank(its) > rank(slot)
                    && columns.contacts.find(its, columns.serial[slot]).normal > 0.0;
                other = (!is_outdated).then_some(Collider::Body(its as u32));
            } else {
                let ball = columns.ball(slot);
                state
                    .level
                    .query(ball.bounds().expanded(ball.radius), |key| {
                        other = other.or((state.level.serial(key) as u32 == serial)
                            .then_some(Collider::Wall(key)));
                    });
            }
            all.extend(other.and_then(|other| Pressing::new(slot, other, load, state)));
        }
    }
    all
}

/// Weight that is laid on a sleeping pile wakes only its top. So from the top down, what each sleeper bears beyond
/// its remembered loads is shared among the contacts that hold it up.
fn pass_weight_down<S: Space>(all: &mut [Pressing<S>], state: &State<S>) {
    let (bodies, columns, gravity) = (&state.bodies, &state.bodies.columns, state.settings.gravity);
    let Some(down) = gravity
        .precise()
        .direction()
        .filter(|_| bodies.sleepers() > 0)
    else {
        return;
    };
    let weight = |slot: usize| {
        columns.gravity(slot, gravity).precise().dot(down) * f64::from(columns.mass[slot])
    };
    let depth = |slot: usize| columns.position.at(slot).precise().dot(down);
    let (mut excess, mut order) = (Vec::from_iter((0..columns.len()).map(weight)), Vec::new());
    for (position, one) in all.iter_mut().enumerate() {
        excess[one.slot] += one.force.dot(down);
        if let Some(other) = pushed(one.slot, one.other, state) {
            excess[other] -= one.force.dot(down);
            if (depth(other), columns.serial[other]) < (depth(one.slot), columns.serial[one.slot]) {
                *one = one.reversed(other);
            }
        }
        if bodies.is_asleep(one.slot) && !state.links.ties(columns.id[one.slot]) {
            order.push((depth(one.slot), columns.serial[one.slot], position));
        }
    }
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    let lift = |one: &Pressing<S>| (-one.force.dot(down)).max(0.0);
    for supports in order.chunk_by(|a, b| a.1 == b.1) {
        let total: f64 = supports.iter().map(|support| lift(&all[support.2])).sum();
        let growth = (excess[all[supports[0].2].slot] / total).max(-1.0);
        for &(.., position) in supports.iter().filter(|_| total > 0.0) {
            let one = &mut all[position];
            let more = growth * lift(one);
            one.force = one.force - down * more;
            if let Some(other) = pushed(one.slot, one.other, state) {
                excess[other] += more;
            }
        }
    }
}

/// The sum of the contacts' forces on a shape, unless a sleeping pile rests on it. Only all of them tell that.
pub(crate) fn force_on<S: Space>(
    search: Search<'_, S>,
    stored: &StoredShape<S>,
) -> Option<Precise<S>> {
    let (state, mut all, mut bears_pile) = (search.state, Vec::new(), false);
    let (bodies, columns) = (&state.bodies, &state.bodies.columns);
    stored.cover(0, |region| {
        let mut visit = |slot: usize| {
            for (key, load) in columns
                .contacts
                .of(slot)
                .filter_map(|(serial, load)| Some((stored.wall_with(serial)?, load)))
            {
                bears_pile |= bodies.is_asleep(slot) && columns.hold.at(slot) > 0.0;
                let pressing = Pressing::new(slot, Collider::Wall(key), load, state);
                all.extend(
                    pressing
                        .map(|one| ((columns.serial[slot], state.level.serial(key)), one.force)),
                );
            }
        };
        bodies
            .resting
            .query(region, |index| visit(bodies.slot_at(index)));
        search.awake.query(bodies, region, visit);
    });
    all.sort_unstable_by_key(|&(serials, _)| serials);
    all.dedup_by_key(|&mut (serials, _)| serials);
    (!bears_pile).then(|| {
        all.into_iter()
            .fold(Precise::zero(), |sum, (_, force)| sum - force)
    })
}
