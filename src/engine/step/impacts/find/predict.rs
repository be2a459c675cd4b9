//! The next impact of a pair, as an event for a queue.

use super::time_of_impact;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::impacts::queue::{Event, EventKind};
use crate::engine::step::impacts::rows::ImpactRows;
use crate::engine::step::level::{Obstacle, pushed_sleeper};
use crate::engine::step::solver_set::Other;
use crate::engine::store::Collider;
use crate::geometry::{Euclidean, Precise, Separation};

/// The velocity that gravity has yet to add after `time`. Impulses are taken from the velocity
/// without it, which conserves energy exactly.
#[inline]
pub(crate) fn fall_after<S: Space>(slot: usize, time: f64, context: &Context<'_, S>) -> Precise<S> {
    let parameters = context.parameters;
    let mut gravity = parameters.settings.gravity;
    if context.columns.has_own_gravity() {
        gravity = context.columns.gravity(slot, gravity);
    }
    gravity.precise() * (f64::from(parameters.dt) * (1.0 - time))
}

#[inline]
pub(crate) fn with_body<S: Space>(
    a: u32,
    b: u32,
    rows: &ImpactRows<'_, S>,
    context: &Context<'_, S>,
) -> Option<Event<S>> {
    let bodies = &rows.bodies;
    let velocity = |row: u32| bodies.motions[row as usize].get().velocity.precise();
    let touch = time_of_impact::between_bodies(
        &bodies.trajectory(a as usize),
        &bodies.trajectory(b as usize),
        || velocity(a) - velocity(b),
        bodies.is_jammed(a as usize) & bodies.is_jammed(b as usize),
        context.parameters,
    )?;
    let impact = EventKind::Impact {
        other: Other::Row(b),
        generation: rows.states[b as usize].generation,
        normal: touch.normal.rounded(),
    };
    Some(Event::new(touch.time, a, rows, impact))
}

pub(crate) fn with_obstacle<S: Space>(
    row: u32,
    (collider, start): (Collider, Option<Separation<S>>),
    rows: &ImpactRows<'_, S>,
    context: &Context<'_, S>,
) -> Option<Event<S>> {
    let (body, obstacle) = (
        rows.bodies.trajectory(row as usize),
        Obstacle::new(collider, context),
    );
    let at_end = rows.bodies.motions[row as usize].get().velocity.precise();
    let slot = rows.bodies.slot(row as usize);
    if rows.states[row as usize].passes(&obstacle, || {
        pushed_sleeper(context.state, collider, context.columns.role[slot]).is_some()
    }) {
        return None;
    }
    let velocity = |time: f64| at_end - fall_after(slot, time, context);
    let touch = time_of_impact::with_obstacle(
        &body,
        (&obstacle, start),
        (velocity, context.acceleration(slot)),
        context.parameters,
    )?;
    let impact = EventKind::Impact {
        other: Other::Obstacle(collider),
        generation: 0,
        normal: touch.normal.rounded(),
    };
    Some(Event::new(touch.time, row, rows, impact))
}
