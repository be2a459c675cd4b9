//! When a straight path meets a wall or a circle, and whether that is an impact.
use crate::engine::model::Combine;
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::context::Parameters;
use crate::engine::step::level::Obstacle;
use crate::engine::step::solver_set::Trajectory;
use crate::engine::step::tuning::{DEPTH, JAMMED_DEPTH, SEAM, STRAIGHT_TURN};
use crate::geometry::{Arrival, Euclidean, Precise, Separation, Sweep, arrival_at_point};

/// The share of its distance by which a body that is already deep in a wall may sink further.
/// It covers rounding, and no number of steps takes the centre across.
const CREEP: f64 = 1e-4;
/// Enough for the fastest spin that a shape may have, in a step of a sixtieth of a second.
const MOST_CHORDS: f64 = 2048.0;
/// The radii by which a chord may miss the curve that it stands for.
const SAGITTA: f64 = 0.1;

/// Soft contacts take care of slow and shallow overlaps. An impact is a touch that bounces, that
/// is too fast for them, or that would end too deep. Its normal points toward `a`.
///
/// `velocity` is `a`'s relative to `b`'s. Two `jammed` bodies have an impact only to keep
/// them from merging.
#[inline]
pub(crate) fn between_bodies<S: Space>(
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
        && Combine::tagged(a.restitution, b.restitution) > 0.0
        && parameters.bounces(
            parameters.settings.gravity,
            touch.normal,
            velocity(),
            travel,
        );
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

/// The same against something that does not yield. Their separation at the `start` of the path may be known.
/// `velocity` is the body's at a time.
pub(crate) fn with_obstacle<S: Space>(
    body: &Trajectory<S>,
    (obstacle, start): (&Obstacle<'_, S>, Option<Separation<S>>),
    (velocity, acceleration): (impl Fn(f64) -> Precise<S>, S::Vector),
    parameters: &Parameters<S>,
) -> Option<Arrival<S>> {
    let restitution = Combine::tagged(body.restitution, obstacle.restitution);
    let is_bounce = |time: f64, normal: Precise<S>, its: Precise<S>| {
        let travel = body.displacement - its * f64::from(parameters.dt);
        restitution > 0.0 && parameters.bounces(acceleration, normal, velocity(time) - its, travel)
    };
    let Some(sweep) = obstacle.sweep else {
        let origin = body.at(body.start) - obstacle.displacement * body.start;
        let path = Passage {
            times: [body.start, 1.0],
            origin,
            separation: start.unwrap_or_else(|| obstacle.core.separation(origin)),
            travel: body.displacement - obstacle.displacement,
        };
        let bounces =
            |touch: Arrival<S>| is_bounce(touch.time, touch.normal, obstacle.velocity.precise());
        return path.impact(body.radius, obstacle, bounces, parameters);
    };
    // Seen from a wall that turns, the path is a curve. It is followed in chords.
    let turned = |touch: Arrival<S>| Arrival {
        normal: sweep.until(touch.time).rotation.apply(touch.normal),
        ..touch
    };
    let bounces = |touch: Arrival<S>| {
        let walls = wall_velocity(sweep, body.at(touch.time), touch.time, parameters);
        is_bounce(touch.time, turned(touch).normal, walls)
    };
    let seen = |time: f64| sweep.until(time).undo(body.at(time));
    let (mut start, mut origin) = (body.start, seen(body.start));
    while start < 1.0 {
        let mut end = chord_end(sweep, start);
        let mut next = seen(end);
        while sweep.angle() > 0.0 && end - start > 1.0 / MOST_CHORDS {
            let half = 0.5 * (start + end);
            let middle = seen(half);
            if (middle - (origin + next) * 0.5).length() <= SAGITTA * body.radius {
                break;
            }
            (end, next) = (half, middle);
        }
        let path = Passage {
            times: [start, end],
            origin,
            separation: obstacle.core.separation(origin),
            travel: (next - origin) * (1.0 / (end - start)),
        };
        if let Some(touch) = path.impact(body.radius, obstacle, bounces, parameters) {
            return Some(turned(touch));
        }
        (start, origin) = (end, next);
    }
    None
}

/// When the chord that begins at `start` ends.
pub(crate) fn chord_end<S: Space>(sweep: &Sweep<S>, start: f64) -> f64 {
    (start + (STRAIGHT_TURN / sweep.angle()).max(1.0 / MOST_CHORDS)).min(1.0)
}

/// That of the part of a wall which is at `point` at `time`.
pub(crate) fn wall_velocity<S: Space>(
    sweep: &Sweep<S>,
    point: Precise<S>,
    time: f64,
    parameters: &Parameters<S>,
) -> Precise<S> {
    (sweep.velocity(point, time) * (1.0 / f64::from(parameters.dt))).limited(0.1 * f64::from(HUGE))
}

/// A straight part of a body's path, as seen from an obstacle where that starts the step.
struct Passage<S: Space> {
    times: [f64; 2],
    origin: Precise<S>,
    /// That of the origin from the obstacle's core.
    separation: Separation<S>,
    /// In a whole step.
    travel: Precise<S>,
}

impl<S: Space> Passage<S> {
    #[inline]
    fn impact(
        &self,
        radius: f64,
        obstacle: &Obstacle<'_, S>,
        bounces: impl Fn(Arrival<S>) -> bool,
        parameters: &Parameters<S>,
    ) -> Option<Arrival<S>> {
        let Self {
            times: [start, end],
            origin,
            travel,
            ..
        } = *self;
        let (delta, now) = (travel * (end - start), self.separation);
        let (reach, smaller) = (radius + obstacle.radius, obstacle.smaller_radius(radius));
        let least = now.least_along(delta);
        if now.normal.dot(delta) >= 0.0 || least > reach || obstacle.lets_through(origin, radius) {
            return None;
        }
        let apart = now.distance > reach;
        let mut touch = if apart {
            obstacle.core.arrival(origin, delta, reach)?
        } else {
            Arrival {
                time: 0.0,
                normal: now.normal,
            }
        };
        touch.time = start + touch.time * (end - start);
        let sinks_to = |distance: f64| {
            now.distance <= distance
                || least <= distance && obstacle.core.arrival(origin, delta, distance).is_some()
        };
        if obstacle.core.is_border(touch.normal) && !sinks_to(reach - f64::from(SEAM) * smaller) {
            return None;
        }
        let fast = || apart && travel.dot(travel) > smaller * smaller;
        let deep = || {
            let depth = f64::from(DEPTH) * smaller;
            // A body that moves may squeeze another against a wall, and then it is the wall that must hold.
            let inner = if obstacle.displacement == Precise::zero() {
                (reach - depth).min(now.distance - CREEP * now.distance.abs())
            } else {
                (reach.min(now.distance) - depth).max(0.0)
            };
            sinks_to(inner)
        };
        (bounces(touch) || (parameters.settings.continuous && (fast() || deep()))).then_some(touch)
    }
}
