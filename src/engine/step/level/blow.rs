//! What wakes a sleeper.

use super::obstacle::{Obstacle, is_moving};
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::solver_set::Trajectory;
use crate::engine::step::tuning::{SKIN, covered_radii};
use crate::engine::store::{Collider, Column};

#[derive(Clone, Copy)]
pub(crate) struct Blow {
    /// The index of its handle.
    pub(crate) sleeper: u32,
    pub(crate) momentum: f32,
}

impl Blow {
    pub(crate) fn slight(sleeper: u32) -> Self {
        Self {
            sleeper,
            momentum: 0.0,
        }
    }

    /// That which the `body` in a slot gives the sleeper in another, if any.
    pub(super) fn between<S: Space>(
        (slot, body): (usize, &Trajectory<S>),
        sleeper: usize,
        context: &Context<'_, S>,
    ) -> Option<Self> {
        let (columns, dt) = (context.columns, context.parameters.dt);
        let load = columns.contacts.find(slot, columns.serial[sleeper]);
        let (force, hold) = (
            load.normal * columns.reduced_mass([slot, sleeper]),
            columns.hold.at(sleeper),
        );
        let disturbs = hold == 0.0 || columns.sleep_time[slot] == 0.0 || force > hold;
        let wakes = disturbs
            && is_moving(context.state, Collider::Body(slot as u32))
            && comes_near(body, sleeper, context);
        wakes.then(|| Self {
            sleeper: columns.id[sleeper].0.index,
            momentum: columns.mass[slot] * body.displacement.length() as f32 / dt + force * dt,
        })
    }
}

/// Whether the part of its path that its box covers takes a body within the skin of a sleeper.
fn comes_near<S: Space>(body: &Trajectory<S>, sleeper: usize, context: &Context<'_, S>) -> bool {
    let sleeper = Obstacle::new(Collider::Body(sleeper as u32), context);
    let reach =
        body.radius + sleeper.radius + f64::from(SKIN) * sleeper.smaller_radius(body.radius);
    let radii = f64::from(covered_radii(context.region, &context.parameters.settings));
    let covered = (radii * body.radius / body.displacement.length()).min(1.0);
    let touch = sleeper
        .core
        .first_touch(body.at(0.0), body.displacement * covered, reach);
    touch.is_some()
}
