//! The bounce of a body that soft contacts hold. They can drive it at a wall, as a groove does a ball.

use super::party::Party;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::impacts::find::predict::fall_after;
use crate::engine::step::impacts::rows::ImpactRows;
use crate::engine::step::solver_set::Support;
use crate::engine::step::tuning::BOUNCE_STEPS;
use crate::engine::store::Column;
use crate::geometry::{Euclidean, Precise};

/// Lowers a `restitution` so that no such body bounces for ever. An obstacle has no row.
pub(super) fn restitution<S: Space>(
    restitution: f32,
    [(row, a), (other, b)]: [(Option<usize>, &Party<S>); 2],
    (time, normal): (f64, Precise<S>),
    rows: &ImpactRows<'_, S>,
    context: &Context<'_, S>,
) -> f32 {
    let (parameters, both) = (context.parameters, || row.into_iter().chain(other));
    if both().all(|row| rows.bodies.supports[row] == Support::Free) {
        return restitution;
    }
    let closing = |velocity: Precise<S>| -velocity.dot(normal);
    let reflected = closing(a.velocity - b.velocity);
    let at_end = match (row, other) {
        (Some(row), None) => reflected + closing(fall_after(rows.bodies.slot(row), time, context)),
        _ => reflected,
    };

    // What closed the gap at this rate would soon close it again.
    let gained = |row: Option<usize>, party: &Party<S>| {
        let start = |row: usize| context.columns.velocity.at(rows.bodies.slot(row)).precise();
        row.map_or(0.0, |row| closing(party.velocity - start(row)))
    };
    let fall = f64::from(parameters.settings.gravity.length() * parameters.usual_dt);
    let pressed = (gained(row, a) - gained(other, b)).min(fall);
    if both().all(|row| rows.states[row].generation == 0)
        && reflected <= f64::from(BOUNCE_STEPS) * pressed
    {
        return 0.0;
    }

    // The velocities hold all of this step's gain, and reflecting the part that comes after the impact would add
    // energy. The gain shows in how far the paths lag, less a sub-step, which moves a body at its final speed.
    let lag = at_end - closing(a.displacement - b.displacement) / f64::from(parameters.dt);
    let gain = 2.0 * lag / f64::from(1.0 - parameters.h / parameters.dt).max(0.5);
    // Far more than gravity gives is a collision, and is over.
    let early =
        (gain.min(f64::from(BOUNCE_STEPS) * fall) * (1.0 - time) - (at_end - reflected)).max(0.0);
    (restitution - (1.0 + restitution) * (early / reflected) as f32).max(0.0)
}
