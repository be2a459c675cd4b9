//! What taut links do to a bounce.
//!
//! A link takes its part of the impulse, so a body leaves along its arc and the other end is pulled with it.
//! Only the links of the two bodies count, and an end that another task holds is taken to give way.

use bumpalo::collections::Vec as ArenaVec;

use crate::engine::model::{Anchor, LinkKind};
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::impacts::rows::ImpactRows;
use crate::engine::step::tuning::LINK_STRETCH;
use crate::engine::store::Column;
use crate::geometry::{Euclidean, Precise};

/// Passes over a body's links, which each undo a little of what the others did.
const PASSES: usize = 4;
/// The least share of its mobility that links leave a pair. Nearer to locked, rounding would decide the bounce.
const LOCKED: f64 = 0.02;

/// As if its bodies were free. The normal points at the first.
pub(crate) struct Bounce<S: Space> {
    pub(crate) time: f64,
    pub(crate) normal: Precise<S>,
    pub(crate) impulse: f64,
    pub(crate) restitution: f64,
}

/// What an impulse of 1 adds to a row's velocity, with links and without.
struct Response<S: Space> {
    row: usize,
    linked: Precise<S>,
    free: Precise<S>,
}

/// Corrects a bounce that has been applied.
/// Returns the true impulse, and adds the other ends that it moved to `pulled`.
#[cold]
pub(crate) fn correct<S: Space>(
    (a, b): (usize, Option<usize>),
    Bounce {
        time,
        normal,
        impulse,
        restitution,
    }: Bounce<S>,
    pulled: &mut Vec<u32>,
    rows: &mut ImpactRows<'_, S>,
    context: &Context<'_, S>,
) -> f64 {
    let arena = &*context.arena();
    let mut responses = ArenaVec::new_in(arena);
    let (mut free, mut linked, mut closing) = (0.0, 0.0, 0.0);
    for (row, normal) in [(Some(a), normal), (b, -normal)] {
        let Some(row) = row else { break };
        let (response, slip) = respond(row, (time, normal, impulse), &mut responses, rows, context);
        closing += slip;
        (free, linked) = (
            free + response.free.dot(normal),
            linked + response.linked.dot(normal),
        );
        responses.push(response);
    }
    let corrected =
        (impulse * free + (1.0 + restitution) * closing).max(0.0) / linked.max(LOCKED * free);
    for response in &responses {
        let change = response.linked * corrected - response.free * impulse;
        rows.deflect(response.row, time, change, context.parameters.dt);
        pulled.extend((response.free == Precise::zero()).then_some(response.row as u32));
    }
    corrected
}

/// That of a row to an impulse along `normal`. Those of the other ends of its links go to `others`.
/// It also gives what to add to the closing speed: a velocity fits its links only at the end of the step.
fn respond<S: Space>(
    row: usize,
    (time, normal, impulse): (f64, Precise<S>, f64),
    others: &mut ArenaVec<'_, Response<S>>,
    rows: &ImpactRows<'_, S>,
    context: &Context<'_, S>,
) -> (Response<S>, f64) {
    let (state, bodies) = (context.state, &rows.bodies);
    let (id, center) = (
        context.columns.id[bodies.slot(row)],
        bodies.trajectory(row).at(time),
    );
    let inverse_mass = |row: usize| f64::from(bodies.motions[row].get().inverse_mass);
    // The order of a body's own list depends on the history of edits.
    let mut slots = ArenaVec::from_iter_in(state.links.of(id), others.bump());
    slots.sort_unstable();
    let velocity = |row: usize| bodies.motions[row].get().velocity.precise();
    let before = velocity(row) - normal * (impulse * inverse_mass(row));
    let (mut left, mut slip) = (normal, 0.0);
    for &slot in slots.iter().cycle().take(PASSES * slots.len()) {
        let link = &state.links.links[slot].1;
        let (end, its_velocity, other) = match link.b {
            Anchor::Point(point) => (point.precise(), Precise::zero(), None),
            Anchor::Body(b) => {
                let slot = state
                    .bodies
                    .slot_at(if b == id { link.a } else { b }.0.index);
                let [own, its] = [bodies.slot(row), slot].map(|slot| context.columns.role[slot]);
                match slot
                    .checked_sub(bodies.slots.start)
                    .filter(|&other| other < bodies.len())
                {
                    Some(other) => (
                        bodies.trajectory(other).at(time),
                        velocity(other),
                        Some(other),
                    ),
                    None if its.yields_to(own) => continue,
                    None => (
                        context.columns.position.at(slot).precise(),
                        context.columns.velocity.at(slot).precise(),
                        None,
                    ),
                }
            }
        };
        let Some(axis) = (end - center).direction() else {
            continue;
        };
        let is_taut = (end - center).length() >= f64::from(link.length * (1.0 - LINK_STRETCH));
        if link.kind == LinkKind::Rod
            || link.kind == LinkKind::Rope && is_taut && left.dot(axis) < 0.0
        {
            let its = other.map_or(0.0, inverse_mass);
            let taken = axis * (left.dot(axis) * inverse_mass(row) / (inverse_mass(row) + its));
            // What the other end has taken already would count in a second pass, so it gets one only.
            if other.is_none_or(|other| others.iter().all(|response| response.row != other)) {
                (left, slip) = (left - taken, slip + taken.dot(before - its_velocity));
                others.extend(other.map(|row| Response {
                    row,
                    linked: taken * its,
                    free: Precise::zero(),
                }));
            }
        }
    }
    (
        Response {
            row,
            linked: left * inverse_mass(row),
            free: normal * inverse_mass(row),
        },
        slip,
    )
}
