//! What becomes of a body that has had all the impacts that a step allows, or cannot have its next yet.

use super::party::{Outcome, Party, ride};
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::impacts::find::predict::fall_after;
use crate::engine::step::impacts::rows::ImpactRows;
use crate::engine::step::solver_set::Support;
use crate::geometry::{Precise, Sweep};

/// Ends the endless impacts of a body that is caught between another and an obstacle, as they
/// would end: with neither moving toward the other.
#[cold]
pub(super) fn wedge<S: Space>(
    bodies: [(usize, Party<S>); 2],
    time: f64,
    normal: Precise<S>,
    rows: &mut ImpactRows<'_, S>,
) -> Outcome<S> {
    if bodies
        .iter()
        .any(|&(row, _)| rows.states[row].with_bodies == u8::MAX)
    {
        return Outcome::Unchanged;
    }
    for (row, mut party) in bodies {
        party.velocity = party.velocity - normal * party.velocity.dot(normal);
        party.displacement = party.displacement - normal * party.displacement.dot(normal);
        party.store(row, time, rows);
    }
    Outcome::Stopped
}

/// Ends the impacts of a body in a crevice of others: it keeps its velocity, and goes along with the one that it
/// has hit until the next step.
#[cold]
pub(super) fn follow_heavier<S: Space>(
    [a, b]: [(usize, Party<S>); 2],
    time: f64,
    rows: &mut ImpactRows<'_, S>,
) -> Outcome<S> {
    let ((row, mut light), (other, heavy)) = if a.1.inverse_mass >= b.1.inverse_mass {
        (a, b)
    } else {
        (b, a)
    };
    light.displacement = heavy.displacement;
    light.store(row, time, rows);
    heavy.store(other, time, rows);
    Outcome::Stopped
}

/// Ends the impacts of a body with a wall that moves: it goes straight to where that would take it.
#[cold]
pub(super) fn carry<S: Space>(
    row: usize,
    mut party: Party<S>,
    (sweep, wall): (&Sweep<S>, Party<S>),
    time: f64,
    normal: Precise<S>,
    rows: &mut ImpactRows<'_, S>,
) -> Outcome<S> {
    party.displacement = ride(sweep, party.position, time, 1.0);
    party.velocity =
        party.velocity - normal * (party.velocity - wall.velocity).dot(normal).min(0.0);
    party.store(row, time, rows);
    rows.states[row].is_carried = true;
    Outcome::Stopped
}

/// Keeps a body at an obstacle, with the velocity it has, until the next step.
#[cold]
pub(super) fn halt<S: Space>(
    row: usize,
    mut party: Party<S>,
    time: f64,
    rows: &mut ImpactRows<'_, S>,
    context: &Context<'_, S>,
) -> Outcome<S> {
    if party.displacement == Precise::zero() {
        return Outcome::Unchanged;
    }
    if rows.bodies.supports[row] == Support::Free {
        party.velocity = party.velocity - fall_after(rows.bodies.slot(row), time, context);
        rows.bodies.supports[row] = Support::Held;
    }
    party.displacement = Precise::zero();
    party.store(row, time, rows);
    Outcome::Stopped
}
