//! Says how fast, when and how hard each touch began, and whether it is a new blow.

use crate::engine::model::Target;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::level::Obstacle;
use crate::engine::step::tuning::SKIN;
use crate::engine::store::{Collider, Column, SAME_SURFACE, Touch};
use crate::geometry::{Euclidean, Precise};

/// One side of a touch.
struct Side<S: Space> {
    /// Where its surface was at the start, along the normal.
    place: f64,
    /// At the start and at the end.
    velocities: [Precise<S>; 2],
    acceleration: S::Vector,
    inverse_mass: f64,
}

/// Completes those that the step has yet to measure. The context has every set as an earlier one.
pub(super) fn measure<S: Space>(touches: &mut [Touch<S>], context: &Context<'_, S>) {
    let parameters = context.parameters;
    let [start, end] = parameters.part.span();
    for touch in touches.iter_mut().filter(|touch| !touch.is_measured) {
        let is_impact = !touch.speed.is_nan();
        if !is_impact || matches!(touch.pair().1, Target::Shape(_)) {
            let (normal, [a, b]) = (touch.normal.precise(), sides(touch, context));
            let velocity = a.velocities[0] - b.velocities[0];
            if !is_impact {
                complete(touch, [&a, &b], parameters.dt.into());
                let approach = normal * f64::from(touch.speed);
                touch.is_blow &= parameters.bounces(
                    a.acceleration,
                    -normal,
                    approach,
                    approach * parameters.dt.into(),
                );
            }
            touch.is_blow = touch.is_blow && !is_at_seam(touch, velocity.length(), context);
        }
        (touch.time, touch.is_measured) = (start + touch.time * (end - start), true);
    }
}

fn sides<S: Space>(touch: &Touch<S>, context: &Context<'_, S>) -> [Side<S>; 2] {
    let (state, columns, normal) = (context.state, context.columns, touch.normal.precise());
    let (id, other) = touch.pair();
    let body = |slot: usize, other: Option<usize>, outward: f64| {
        let role = columns.role[slot];
        // Something holds a body that is still.
        let falls = role.kind.is_pushed() && columns.sleep_time[slot] == 0.0;
        let end = Obstacle::new(Collider::Body(slot as u32), context).velocity;
        Side {
            place: columns.position.at(slot).precise().dot(normal)
                + outward * f64::from(columns.radius[slot]),
            velocities: [columns.velocity.at(slot), end].map(Euclidean::precise),
            acceleration: if falls {
                context.acceleration(slot)
            } else {
                S::Vector::ZERO
            },
            inverse_mass: f64::from(columns.yields(slot, other)) / f64::from(columns.mass[slot]),
        }
    };
    let slot = state.bodies.slot_at(id.0.index);
    match other {
        Target::Body(other) => {
            let other = state.bodies.slot_at(other.0.index);
            [body(slot, Some(other), 1.0), body(other, Some(slot), -1.0)]
        }
        Target::Shape(shape) => {
            let (point, sweep) = (
                touch.point.precise(),
                state
                    .level
                    .get(shape)
                    .ok()
                    .and_then(|stored| stored.sweep()),
            );
            let travel = sweep.map_or(Precise::zero(), |sweep| sweep.velocity(point, 1.0));
            let wall = Side {
                place: (point - travel).dot(normal),
                velocities: [travel * (1.0 / f64::from(context.parameters.dt)); 2],
                acceleration: S::Vector::ZERO,
                inverse_mass: 0.0,
            };
            [body(slot, None, 1.0), wall]
        }
    }
}

/// For a touch that was no impact: follows free flight across the gap. A soft contact may take a part of its blow
/// in the next step, and that is added.
fn complete<S: Space>(touch: &mut Touch<S>, [a, b]: [&Side<S>; 2], dt: f64) {
    let normal = touch.normal.precise();
    let [first, last] = [0, 1].map(|end| (a.velocities[end] - b.velocities[end]).dot(normal));
    let (gap, pull) = (
        (b.place - a.place).max(0.0),
        (a.acceleration - b.acceleration).precise().dot(normal),
    );
    let arrival = (first * first + 2.0 * pull * gap).max(0.0).sqrt();
    let mut time = f64::from(touch.time);
    if time.is_nan() {
        // A soft contact acts up to a sub-step before the gap has closed.
        time = if gap > 0.0 {
            (2.0 * gap / (dt * (first + arrival).max(0.0))).min(2.0)
        } else {
            0.0
        };
    }
    (touch.speed, touch.time) = (
        (first + pull * dt * time).max(0.0) as f32,
        time.min(1.0) as f32,
    );
    if !touch.sensor {
        touch.impulse += (last.max(0.0) / (a.inverse_mass + b.inverse_mass)) as f32;
    }
}

/// Whether a body that passes a shape at `speed` has only glanced at more of a surface that it was on already.
fn is_at_seam<S: Space>(touch: &Touch<S>, speed: f64, context: &Context<'_, S>) -> bool {
    let (state, (id, other)) = (context.state, touch.pair());
    let ball = context.columns.ball(state.bodies.slot_at(id.0.index));
    let (reach, mut was_on) = ((1.0 + SKIN) * ball.radius, false);
    if f64::from(touch.speed) < f64::from(1.0 - SAME_SURFACE * SAME_SURFACE).sqrt() * speed {
        state
            .level
            .query(ball.bounds().expanded(reach - ball.radius), |key| {
                let separation = state
                    .solid(Collider::Wall(key))
                    .separation(ball.center.precise());
                was_on |= state.target(Collider::Wall(key)) == other
                    && separation.distance <= reach.into()
                    && -separation.normal.rounded().dot(touch.normal) > SAME_SURFACE;
            });
    }
    was_on
}
