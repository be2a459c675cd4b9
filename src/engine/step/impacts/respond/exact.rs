//! Resolves any one impact: with a body or an obstacle, bouncing or not.

use super::held;
use super::law::Encounter;
pub(crate) use super::party::Outcome;
use super::party::{PARTING, Party};
use super::stops::{carry, follow_heavier, halt, wedge};
use crate::engine::model::Combine;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::impacts::find::predict::fall_after;
use crate::engine::step::impacts::rows::{ImpactRows, ImpactState};
use crate::engine::step::level::{Obstacle, pushed_sleeper};
use crate::engine::step::solver_set::Other;
use crate::engine::step::tuning::IMPACTS;
use crate::geometry::{Euclidean, Precise, Spin};
use crate::simd::{Lanes, Scalar, Vector, first};

/// Resolves an impact whose `normal` points from `other` to `row`.
#[inline]
pub(crate) fn respond<S: Space>(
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
            if pushed_sleeper(context.state, collider, role).is_some() {
                return halt(row, a, time, rows, context);
            }
            let (obstacle, state) = (Obstacle::new(collider, context), &mut rows.states[row]);
            state.with_obstacles = state.with_obstacles.saturating_add(1);
            sweep = obstacle.sweep;
            state.is_driven |= sweep.is_some();
            let b = Party::of_obstacle(
                &obstacle,
                (
                    a.position,
                    rows.bodies.balls[row].get().radius.into(),
                    normal,
                ),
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
            } else if state.with_bodies < u8::MAX {
                follow_heavier([(row, a), (other, b)], time, rows)
            } else {
                Outcome::Unchanged
            };
        }
    }
    let velocity = a.velocity - b.velocity;

    let pressing = match other_row {
        Some(_) => context.parameters.settings.gravity,
        None => context.acceleration(rows.bodies.slot(row)),
    };
    let bounces =
        context
            .parameters
            .bounces(pressing, normal, velocity, a.displacement - b.displacement);
    let jammed =
        other_row.is_some_and(|other| rows.bodies.is_jammed(row) & rows.bodies.is_jammed(other));
    let mut restitution = if bounces && !jammed {
        Combine::tagged(a.restitution, b.restitution)
    } else {
        0.0
    };
    if restitution > 0.0 {
        restitution = held::restitution(
            restitution,
            [(Some(row), &a), (other_row, &b)],
            (time, normal),
            rows,
            context,
        );
    }

    let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
    let turning = match [a, b].map(|party| f64::from(party.turns)) {
        [1.0, 1.0] => 1.0,
        [of_a, of_b] => (of_a * a.inverse_mass + of_b * b.inverse_mass) * mass,
    };
    let blow = Encounter::<Scalar, S> {
        normal: Vector::splat(Scalar, normal.rounded()),
        velocity: Vector::splat(Scalar, velocity.rounded()),
        rim_speed: Vector::splat(Scalar, (a.rim_speed + b.rim_speed).rounded()),
        restitution: Scalar.splat(restitution),
        friction: Scalar.splat(Combine::tagged(a.friction, b.friction)),
        turning: Scalar.splat(turning as f32),
    }
    .blow(Scalar);
    let (impulse, spun) = (
        blow.velocity.first::<S::Vector>().precise(),
        blow.rim_speed.first::<Spin<S>>().precise(),
    );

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
            party.rim_speed = party.rim_speed + spun * share;
        }
        party.displacement = party.displacement + turn * (sign * share);
        if let Some(sweep) = sweep {
            party.keep_clear(sweep, time, normal);
        }
        party.store(row, time, rows);
    }
    Outcome::Deflected {
        point: a.position - normal * f64::from(rows.bodies.balls[row].get().radius),
        impulse: (f64::from(first::<Scalar>(blow.along_normal)) * mass) as f32,
        reaction: impulse * -mass,
        restitution,
        speed: (-velocity.dot(normal)).max(0.0) as f32,
        is_hard: bounces,
    }
}
