//! What an impact does to its bodies.

use super::predict::fall_after;
use super::rows::{ImpactRows, ImpactState};
use super::time_of_impact::{chord_end, wall_velocity};
use crate::engine::model::Combine;
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::level::{Obstacle, is_pushed_sleeper};
use crate::engine::step::solver_set::{Other, Support};
use crate::engine::step::tuning::IMPACTS;
use crate::engine::store::Column;
use crate::geometry::Euclidean;
use crate::geometry::Precise;
use crate::geometry::Sweep;

/// The share of their displacement by which two paths part after an impact, so that rounding them
/// to `f32` does not make them meet again.
const PARTING: f64 = 1.0 / (1 << 21) as f64;

pub(super) enum Outcome<S: Space> {
    Deflected {
        point: Precise<S>,
        impulse: f32,
        bounced: bool,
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
    /// Whether friction turns it.
    turns: bool,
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
    let a = Party::of_row(row, time, rows, context);
    let mut sweep = None;
    let (other_row, b) = match other {
        Other::Row(other) => (
            Some(other as usize),
            Party::of_row(other as usize, time, rows, context),
        ),
        Other::Obstacle(collider) => {
            let role = context.columns.role[rows.bodies.slot(row)];
            // A sleeper cannot take its share until the next step has woken it.
            if is_pushed_sleeper(context.state, collider, role) {
                return halt(row, a, time, rows, context);
            }
            let (obstacle, state) = (Obstacle::new(collider, context), &mut rows.states[row]);
            state.with_obstacles = state.with_obstacles.saturating_add(1);
            sweep = obstacle.sweep;
            state.is_driven |= sweep.is_some();
            let b = Party::of_obstacle(
                &obstacle,
                (a.position, normal),
                time,
                fall_after(rows.bodies.slot(row), time, context),
                context,
            );
            if state.with_obstacles > IMPACTS {
                return match sweep {
                    Some(sweep) => carry(row, a, (sweep, b), time, normal, rows),
                    None => halt(row, a, time, rows, context),
                };
            }
            (None, b)
        }
    };
    if let Some(other) = other_row {
        // A body that a moving wall has had to carry needs what impacts it has left for that wall.
        let is_swept_up = |state: ImpactState| state.is_driven && state.with_obstacles > IMPACTS;
        if is_swept_up(rows.states[row]) || is_swept_up(rows.states[other]) {
            return Outcome::Unchanged;
        }
        let state = rows.count_impact(row, other);
        if state.with_bodies > IMPACTS {
            let is_wedged = state.with_obstacles > IMPACTS / 4
                && Combine::tagged(a.restitution, b.restitution) < 1.0;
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
        Combine::tagged(a.restitution, b.restitution)
    } else {
        0.0
    };
    let normal_impulse = closing * (1.0 + f64::from(restitution));
    let limit = normal_impulse * f64::from(Combine::tagged(a.friction, b.friction));
    let sliding = normal.without_twist(a.rim_speed + b.rim_speed - normal.cross(velocity));
    let rim_gain = f64::from(S::RIM_GAIN);
    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let turning = match [a, b].map(|party| f64::from(party.turns)) {
        [1.0, 1.0] => 1.0,
        [of_a, of_b] => (of_a * a.inverse_mass + of_b * b.inverse_mass) * mass,
    };
    let tangent_impulse = (sliding * (1.0 / (1.0 + rim_gain * turning))).limited(limit);
    let impulse = normal.combine(normal_impulse, tangent_impulse);

    // Gravity and soft contacts make a path differ from a velocity, so it is kept from
    // leading inward, and without a bounce from leading outward.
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
        if party.turns {
            party.rim_speed = party.rim_speed - tangent_impulse * rim_gain * share;
        }
        party.displacement = party.displacement + turn * (sign * share);
        if let Some(sweep) = sweep {
            party.keep_clear(sweep, time, normal);
        }
        party.store(row, time, rows);
    }
    Outcome::Deflected {
        point: a.position - normal * f64::from(rows.bodies.balls[row].get().radius),
        impulse: (normal_impulse * mass) as f32,
        bounced: restitution > 0.0,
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

/// Ends the impacts of a body with a wall that moves: it goes straight to where that would take it.
#[cold]
fn carry<S: Space>(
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

/// The displacement, in a whole step, of a point that goes straight to where a wall takes it between two times.
fn ride<S: Space>(sweep: &Sweep<S>, point: Precise<S>, from: f64, to: f64) -> Precise<S> {
    let end = sweep.until(to).apply(sweep.until(from).undo(point));
    if to > from {
        ((end - point) * (1.0 / (to - from))).limited(HUGE.into())
    } else {
        Precise::zero()
    }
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
    if rows.bodies.supports[row] == Support::Free {
        party.velocity = party.velocity - fall_after(rows.bodies.slot(row), time, context);
        rows.bodies.supports[row] = Support::Held;
    }
    party.displacement = Precise::zero();
    party.store(row, time, rows);
    Outcome::Stopped
}

impl<S: Space> Party<S> {
    #[inline(always)]
    fn of_row(row: usize, time: f64, rows: &ImpactRows<'_, S>, context: &Context<'_, S>) -> Self {
        let (body, motion) = (rows.bodies.trajectory(row), rows.bodies.motions[row].get());
        Self {
            position: body.at(time),
            velocity: motion.velocity.precise(),
            displacement: body.displacement,
            rim_speed: motion.rim_speed.precise(),
            inverse_mass: motion.inverse_mass.into(),
            turns: !context.columns.fixed_rotation.at(rows.bodies.slot(row)),
            restitution: body.restitution,
            friction: body.friction,
        }
    }

    /// As a body at `point` meets it, where its normal is `normal`. That body has yet to `fall`.
    fn of_obstacle(
        obstacle: &Obstacle<'_, S>,
        (point, normal): (Precise<S>, Precise<S>),
        time: f64,
        fall: Precise<S>,
        context: &Context<'_, S>,
    ) -> Self {
        let (velocity, displacement) = match obstacle.sweep {
            None => (obstacle.velocity.precise(), obstacle.displacement),
            Some(sweep) => (
                wall_velocity(sweep, point, time, context.parameters),
                ride(sweep, point, time, chord_end(sweep, time)),
            ),
        };
        Self {
            position: Precise::zero(),
            velocity: velocity + fall,
            displacement,
            rim_speed: obstacle.rim_speed(normal),
            inverse_mass: 0.0,
            turns: true,
            restitution: obstacle.restitution,
            friction: obstacle.friction,
        }
    }

    /// Keeps the next chord of a path from leading into a wall, whose normal turns on the way.
    fn keep_clear(&mut self, sweep: &Sweep<S>, time: f64, normal: Precise<S>) {
        let end = chord_end(sweep, time);
        let normal = sweep.until(end - time).rotation.apply(normal);
        let outward = (self.displacement - ride(sweep, self.position, time, end)).dot(normal);
        self.displacement = self.displacement
            + normal * (PARTING * self.displacement.sum_norm() - outward).max(0.0);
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
