//! The two sides of an impact that is resolved by itself, in double precision.

use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::impacts::find::time_of_impact::{chord_end, wall_velocity};
use crate::engine::step::impacts::rows::ImpactRows;
use crate::engine::step::level::Obstacle;
use crate::engine::store::Column;
use crate::geometry::{Euclidean, Precise, Sweep};

/// The share of their displacement by which two paths part after an impact, so that rounding them
/// to `f32` does not make them meet again.
pub(super) const PARTING: f64 = 1.0 / (1 << 21) as f64;

pub(crate) enum Outcome<S: Space> {
    Deflected {
        point: Precise<S>,
        /// Along the normal, and all that the other side takes.
        impulse: f32,
        reaction: Precise<S>,
        restitution: f32,
        /// That of the approach, and whether it was fast enough for a bounce.
        speed: f32,
        is_hard: bool,
    },
    /// The bodies were stopped, with no impulse between them.
    Stopped,
    Unchanged,
}

/// One side of an impact, at its time.
#[derive(Clone, Copy)]
pub(super) struct Party<S: Space> {
    pub(super) position: Precise<S>,
    pub(super) velocity: Precise<S>,
    pub(super) displacement: Precise<S>,
    pub(super) rim_speed: Precise<S::SpinAxes>,
    pub(super) inverse_mass: f64,
    /// Whether friction turns it.
    pub(super) turns: bool,
    pub(super) restitution: f32,
    pub(super) friction: f32,
}

impl<S: Space> Party<S> {
    #[inline(always)]
    pub(super) fn of_row(
        row: usize,
        time: f64,
        rows: &ImpactRows<'_, S>,
        context: &Context<'_, S>,
    ) -> Self {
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

    /// As a body with its centre at `point` meets it, where its normal is `normal`. That body has yet to `fall`.
    pub(super) fn of_obstacle(
        obstacle: &Obstacle<'_, S>,
        (point, radius, normal): (Precise<S>, f64, Precise<S>),
        time: f64,
        fall: Precise<S>,
        context: &Context<'_, S>,
    ) -> Self {
        let (velocity, displacement) = match obstacle.sweep {
            None => (obstacle.velocity.precise(), obstacle.displacement),
            Some(sweep) => (
                wall_velocity(sweep, point - normal * radius, time, context.parameters),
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
    pub(super) fn keep_clear(&mut self, sweep: &Sweep<S>, time: f64, normal: Precise<S>) {
        let end = chord_end(sweep, time);
        let normal = sweep.until(end - time).rotation.apply(normal);
        let outward = (self.displacement - ride(sweep, self.position, time, end)).dot(normal);
        self.displacement = self.displacement
            + normal * (PARTING * self.displacement.sum_norm() - outward).max(0.0);
    }

    /// Puts a body on a new path from `time`.
    #[inline(always)]
    pub(super) fn store(self, row: usize, time: f64, rows: &mut ImpactRows<'_, S>) {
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

/// The displacement, in a whole step, of a point that goes straight to where a wall takes it between two times.
pub(super) fn ride<S: Space>(
    sweep: &Sweep<S>,
    point: Precise<S>,
    from: f64,
    to: f64,
) -> Precise<S> {
    let end = sweep.until(to).apply(sweep.until(from).undo(point));
    if to > from {
        ((end - point) * (1.0 / (to - from))).limited(HUGE.into())
    } else {
        Precise::zero()
    }
}
