//! When a straight path meets a wall or a circle, and whether that is an impact.
use crate::engine::space::Space;
use crate::engine::step::context::Parameters;
use crate::engine::step::level::Obstacle;
use crate::engine::step::solver_set::Trajectory;
use crate::engine::step::tuning::{DEPTH, JAMMED_DEPTH, SEAM};
use crate::geometry::{Arrival, Precise, arrival_at_point};

/// The share of its distance by which a body that is already deep in a wall may sink further.
/// It covers rounding, and no number of steps takes the centre across.
const CREEP: f64 = 1e-4;

/// Soft contacts take care of slow and shallow overlaps. An impact is a touch that bounces, that
/// is too fast for them, or that would end too deep. Its normal points toward `a`.
///
/// `velocity` is `a`'s relative to `b`'s. Two `jammed` bodies have an impact only to keep
/// them from merging.
#[inline]
pub(super) fn between_bodies<S: Space>(
    a: &Trajectory<S>,
    b: &Trajectory<S>,
    velocity: impl Fn() -> Precise<S>,
    jammed: bool,
    parameters: &Parameters<S>,
) -> Option<Arrival<S>> {
    let start = a.start.max(b.start);
    let (offset, travel) = (a.at(start) - b.at(start), a.displacement - b.displacement);
    let (delta, reach) = (travel * (1.0 - start), a.radius + b.radius);
    let (approach, travel_squared, squared) =
        (-offset.dot(delta), delta.dot(delta), offset.dot(offset));
    // The least squared distance, times `travel_squared`, which spares the many misses a division.
    let lead = approach.min(travel_squared);
    let least = squared * travel_squared - lead * (2.0 * approach - lead);
    if (approach <= 0.0) | (least >= reach * reach * travel_squared) {
        return None;
    }
    let apart = squared > reach * reach;
    let touch = if apart {
        arrival_at_point(offset, delta, reach).filter(|touch| touch.time <= 1.0)?
    } else {
        Arrival {
            time: 0.0,
            normal: offset.direction()?,
        }
    };
    let smaller = a.radius.min(b.radius);
    let bounces = !jammed
        && a.restitution.min(b.restitution) > 0.0
        && -velocity().dot(touch.normal) > f64::from(parameters.bounce_speed);
    let fast = || !jammed && apart && travel.dot(travel) > smaller * smaller;
    let deep = || {
        let depth = if jammed { JAMMED_DEPTH } else { DEPTH };
        let inner = squared.sqrt().min(reach) - f64::from(depth) * smaller;
        inner > 0.0 && least < inner * inner * travel_squared
    };
    (bounces || (parameters.settings.continuous && (fast() || deep()))).then_some(Arrival {
        time: start + touch.time * (1.0 - start),
        ..touch
    })
}

/// The same against something that does not yield. `velocity` is the body's, relative to it, at a time.
pub(super) fn with_obstacle<S: Space>(
    body: &Trajectory<S>,
    obstacle: &Obstacle<S>,
    velocity: impl Fn(f64) -> Precise<S>,
    parameters: &Parameters<S>,
) -> Option<Arrival<S>> {
    let (start, travel) = (body.start, body.displacement - obstacle.displacement);
    let origin = body.at(start) - obstacle.displacement * start;
    let (delta, now) = (travel * (1.0 - start), obstacle.core.separation(origin));
    let (reach, smaller) = (
        body.radius + obstacle.radius,
        obstacle.smaller_radius(body.radius),
    );
    if now.normal.dot(delta) >= 0.0 {
        return None;
    }
    let apart = now.distance > reach;
    let touch = if apart {
        obstacle.core.arrival(origin, delta, reach)?
    } else {
        Arrival {
            time: 0.0,
            normal: now.normal,
        }
    };
    let time = start + touch.time * (1.0 - start);
    let sinks_to = |distance: f64| {
        now.distance <= distance || obstacle.core.arrival(origin, delta, distance).is_some()
    };
    if obstacle.core.is_border(touch.normal) && !sinks_to(reach - f64::from(SEAM) * smaller) {
        return None;
    }
    let bounces = body.restitution.min(obstacle.restitution) > 0.0
        && -velocity(time).dot(touch.normal) > f64::from(parameters.bounce_speed);
    let fast = || apart && travel.dot(travel) > smaller * smaller;
    let deep = || {
        let depth = f64::from(DEPTH) * smaller;
        // What moves may squeeze a body against a wall, and then it is the wall that must hold.
        let inner = if obstacle.displacement == Precise::zero() {
            (reach - depth).min(now.distance - CREEP * now.distance.abs())
        } else {
            (reach.min(now.distance) - depth).max(0.0)
        };
        sinks_to(inner)
    };
    (bounces || (parameters.settings.continuous && (fast() || deep())))
        .then_some(Arrival { time, ..touch })
}
