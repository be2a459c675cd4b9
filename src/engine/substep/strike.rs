//! When a straight path meets a wall or a circle, and whether that is an impact.

use super::flock::Flight;
use super::obstacle::Obstacle;
use super::scene::Rules;
use crate::engine::level::Form;
use crate::engine::tuning::{DEPTH, SEAM};
use crate::geometry::{Arrival, Edge, Precise};

/// The share of its distance by which a body that is already deep in a wall may sink further.
/// It covers rounding, and no number of steps takes the centre across.
const CREEP: f64 = 1e-4;

/// When `origin + t * delta`, which starts farther than `reach` from `form`, comes within it.
#[inline]
pub(super) fn arrival(form: Form, origin: Precise, delta: Precise, reach: f64) -> Option<Arrival> {
    match form {
        Form::Segment(segment) => Edge::from(segment).arrival(origin, delta, reach),
        Form::Plane { normal, .. } => {
            let (normal, gap) = (normal.precise(), form.separation(origin).distance - reach);
            let approach = -normal.dot(delta);
            (approach > 0.0 && gap <= approach).then(|| Arrival {
                time: gap / approach,
                normal,
            })
        }
    }
}

/// Whether a path is ever within `reach` of `form`.
pub(super) fn reaches(form: Form, origin: Precise, delta: Precise, reach: f64) -> bool {
    form.separation(origin).distance <= reach || arrival(form, origin, delta, reach).is_some()
}

/// Whether a contact with this normal is with the end of a segment, and not with its face.
pub(super) fn is_corner(form: Form, normal: Precise) -> bool {
    let Form::Segment(segment) = form else {
        return false;
    };
    let span = Edge::from(segment).span();
    normal.dot(span).abs() >= 1e-6 * span.length()
}

/// Soft contacts take care of slow and shallow overlaps. An impact is a touch that bounces, that
/// is too fast for them, or that would end too deep. Its normal points toward `a`.
///
/// `velocity` is `a`'s relative to `b`'s.
#[inline]
pub(super) fn between_bodies(
    a: &Flight,
    b: &Flight,
    velocity: impl Fn() -> Precise,
    rules: &Rules,
) -> Option<Arrival> {
    let start = a.clock.max(b.clock);
    let (offset, travel) = (a.at(start) - b.at(start), a.travel - b.travel);
    let (delta, reach) = (travel * (1.0 - start), a.radius + b.radius);
    let (approach, pace, squared) = (-offset.dot(delta), delta.dot(delta), offset.dot(offset));
    // The least squared distance, times `pace`, which spares the many misses a division.
    let lead = approach.min(pace);
    let least = squared * pace - lead * (2.0 * approach - lead);
    if (approach <= 0.0) | (least >= reach * reach * pace) {
        return None;
    }
    let apart = squared > reach * reach;
    let touch = if apart {
        Edge::point(Precise::ZERO).arrival(offset, delta, reach)?
    } else {
        Arrival {
            time: 0.0,
            normal: offset.direction()?,
        }
    };
    let smaller = a.radius.min(b.radius);
    let bounces = a.restitution.min(b.restitution) > 0.0
        && -velocity().dot(touch.normal) > f64::from(rules.bounce_speed);
    let fast = || apart && travel.dot(travel) > smaller * smaller;
    let deep = || {
        let core = squared.sqrt().min(reach) - f64::from(DEPTH) * smaller;
        core > 0.0 && least < core * core * pace
    };
    (bounces || (rules.settings.continuous && (fast() || deep()))).then_some(Arrival {
        time: start + touch.time * (1.0 - start),
        ..touch
    })
}

/// The same against something that does not yield. `velocity` is the body's, relative to it, at a time.
pub(super) fn with_obstacle(
    body: &Flight,
    obstacle: &Obstacle,
    velocity: impl Fn(f64) -> Precise,
    rules: &Rules,
) -> Option<Arrival> {
    let (start, form, travel) = (body.clock, obstacle.form, body.travel - obstacle.travel);
    let (origin, delta) = (
        body.at(start) - obstacle.travel * start,
        travel * (1.0 - start),
    );
    let (now, reach, smaller) = (
        form.separation(origin),
        body.radius + obstacle.radius,
        obstacle.smaller(body.radius),
    );
    if now.normal.dot(delta) >= 0.0 {
        return None;
    }
    let apart = now.distance > reach;
    let touch = if apart {
        arrival(form, origin, delta, reach)?
    } else {
        Arrival {
            time: 0.0,
            normal: now.normal,
        }
    };
    let time = start + touch.time * (1.0 - start);
    let sinks_to = |distance: f64| {
        now.distance <= distance || arrival(form, origin, delta, distance).is_some()
    };
    if obstacle.is_wall()
        && is_corner(form, touch.normal)
        && !sinks_to(reach - f64::from(SEAM) * smaller)
    {
        return None;
    }
    let bounces = body.restitution.min(obstacle.restitution) > 0.0
        && -velocity(time).dot(touch.normal) > f64::from(rules.bounce_speed);
    let fast = || apart && travel.dot(travel) > smaller * smaller;
    let deep = || {
        let depth = f64::from(DEPTH) * smaller;
        // What moves may squeeze a body against a wall, and then it is the wall that must hold.
        let core = if obstacle.travel == Precise::ZERO {
            (reach - depth).min(now.distance - CREEP * now.distance.abs())
        } else {
            (reach.min(now.distance) - depth).max(0.0)
        };
        sinks_to(core)
    };
    (bounces || (rules.settings.continuous && (fast() || deep())))
        .then_some(Arrival { time, ..touch })
}
