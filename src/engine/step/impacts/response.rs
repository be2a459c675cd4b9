//! What an impact does to its bodies.

use super::predict::fall_after;
use super::rows::ImpactRows;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::level::{Obstacle, is_pushed_sleeper};
use crate::engine::step::solver_set::{Other, Support};
use crate::engine::step::tuning::IMPACTS;
use crate::geometry::Euclidean;
use crate::geometry::Precise;

/// The share of their displacement by which two paths part after an impact, so that rounding them
/// to `f32` does not make them meet again.
const PARTING: f64 = 1.0 / (1 << 21) as f64;

pub(super) enum Outcome<S: Space> {
    Deflected {
        point: Precise<S>,
        impulse: f32,
    },
    /// The bodies were stopped, with no impulse between them.
    Stopped,
    Unchanged,
}

/// One side of an impact, at its time.
#[derive(Clone, Copy)]
struct Party<S: Space> {
    position: Precise<S>,
    velocity: Precise<S>,
    displacement: Precise<S>,
    rim_speed: Precise<S::SpinAxes>,
    inverse_mass: f64,
    restitution: f32,
    friction: f32,
}

/// Resolves an impact whose `normal` points from `other` to `row`.
#[inline]
pub(super) fn respond<S: Space>(
    row: usize,
    other: Other,
    time: f64,
    normal: Precise<S>,
    rows: &mut ImpactRows<'_, S>,
    context: &Context<'_, S>,
) -> Outcome<S> {
    let a = Party::of_row(row, time, rows);
    let (other_row, b) = match other {
        Other::Row(other) => (
            Some(other as usize),
            Party::of_row(other as usize, time, rows),
        ),
        Other::Obstacle(collider) => {
            let role = context.columns.role[rows.bodies.slot(row)];
            // A sleeper cannot take its share until the next step has woken it.
            if is_pushed_sleeper(context.state, collider, role) {
                return halt(row, a, time, rows, context);
            }
            let impacts = &mut rows.states[row].with_obstacles;
            *impacts = impacts.saturating_add(1);
            if *impacts > IMPACTS {
                return halt(row, a, time, rows, context);
            }
            (
                None,
                Party::of_obstacle(&Obstacle::new(collider, context), time, context),
            )
        }
    };
    if let Some(other) = other_row {
        let state = rows.count_impact(row, other);
        if state.with_bodies > IMPACTS {
            let is_wedged =
                state.with_obstacles > IMPACTS / 4 && a.restitution.min(b.restitution) < 1.0;
            return if is_wedged {
                wedge([(row, a), (other, b)], time, normal, rows)
            } else {
                Outcome::Unchanged
            };
        }
    }

    let velocity = a.velocity - b.velocity;
    let closing = (-velocity.dot(normal)).max(0.0);
    let bounces = closing > context.parameters.bounce_speed.into();
    let jammed =
        other_row.is_some_and(|other| rows.bodies.is_jammed(row) & rows.bodies.is_jammed(other));
    let restitution = if bounces && !jammed {
        a.restitution.min(b.restitution)
    } else {
        0.0
    };
    let normal_impulse = closing * (1.0 + f64::from(restitution));
    let limit = normal_impulse * f64::from(a.friction.min(b.friction));
    let sliding = normal.without_twist(a.rim_speed + b.rim_speed - normal.cross(velocity));
    let rim_gain = f64::from(S::RIM_GAIN);
    let tangent_impulse = (sliding * (1.0 / (1.0 + rim_gain))).limited(limit);
    let impulse = normal.combine(normal_impulse, tangent_impulse);

    // Gravity and soft contacts make a path differ from a velocity, so it is kept from
    // leading inward, and without a bounce from leading outward.
    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let turn = impulse * f64::from(context.parameters.dt);
    let outward = (a.displacement - b.displacement + turn).dot(normal);
    let turn = turn
        - normal
            * if restitution > 0.0 {
                outward.min(0.0)
            } else {
                outward
            };
    let travel = (a.displacement + turn * (a.inverse_mass * mass)).sum_norm()
        + (b.displacement - turn * (b.inverse_mass * mass)).sum_norm();
    let turn = turn + normal * (PARTING * travel);
    for (row, mut party, sign) in [(Some(row), a, 1.0), (other_row, b, -1.0)] {
        let Some(row) = row else { break };
        let share = party.inverse_mass * mass;
        party.velocity = party.velocity + impulse * (sign * share);
        party.rim_speed = party.rim_speed - tangent_impulse * rim_gain * share;
        party.displacement = party.displacement + turn * (sign * share);
        party.store(row, time, rows);
    }
    Outcome::Deflected {
        point: a.position - normal * f64::from(rows.bodies.balls[row].get().radius),
        impulse: (normal_impulse * mass) as f32,
    }
}

/// Ends the endless impacts of a body that is caught between another and an obstacle, as they
/// would end: with neither moving toward the other.
#[cold]
fn wedge<S: Space>(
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

/// Keeps a body at an obstacle, with the velocity it has, until the next step.
#[cold]
fn halt<S: Space>(
    row: usize,
    mut party: Party<S>,
    time: f64,
    rows: &mut ImpactRows<'_, S>,
    context: &Context<'_, S>,
) -> Outcome<S> {
    if party.displacement == Precise::zero() {
        return Outcome::Unchanged;
    }
    let support = &mut rows.bodies.supports[row];
    if *support == Support::Free {
        party.velocity = party.velocity - fall_after(time, context);
        *support = Support::Held;
    }
    party.displacement = Precise::zero();
    party.store(row, time, rows);
    Outcome::Stopped
}

impl<S: Space> Party<S> {
    #[inline(always)]
    fn of_row(row: usize, time: f64, rows: &ImpactRows<'_, S>) -> Self {
        let (body, motion) = (rows.bodies.trajectory(row), rows.bodies.motions[row].get());
        Self {
            position: body.at(time),
            velocity: motion.velocity.precise(),
            displacement: body.displacement,
            rim_speed: motion.rim_speed.precise(),
            inverse_mass: motion.inverse_mass.into(),
            restitution: body.restitution,
            friction: body.friction,
        }
    }

    fn of_obstacle(obstacle: &Obstacle<S>, time: f64, context: &Context<'_, S>) -> Self {
        Self {
            position: Precise::zero(),
            velocity: obstacle.velocity.precise() + fall_after(time, context),
            displacement: obstacle.displacement,
            rim_speed: obstacle.rim_speed.precise(),
            inverse_mass: 0.0,
            restitution: obstacle.restitution,
            friction: obstacle.friction,
        }
    }

    /// Puts a body on a new path from `time`.
    #[inline(always)]
    fn store(self, row: usize, time: f64, rows: &mut ImpactRows<'_, S>) {
        let (bodies, state) = (&mut rows.bodies, &mut rows.states[row]);
        bodies.balls[row].update(|ball| ball.center = self.position.rounded());
        bodies.paths[row].update(|path| {
            (path.displacement, path.start) = (self.displacement.rounded(), time as f32);
        });
        bodies.motions[row].update(|motion| {
            (motion.velocity, motion.rim_speed) =
                (self.velocity.rounded(), self.rim_speed.rounded());
        });
        state.change_path();
    }
}
