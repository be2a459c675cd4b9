//! Puts bodies out of the solid shapes that they are found in.

use super::space::Space;
use super::store::{Relation, State};
use crate::geometry::Euclidean;

/// The steps in which every awake body is looked at once. Edits say where they may have left one, and it takes
/// a wall that squeezes to force one in.
const AUDIT: usize = 32;

/// It follows a step. A body keeps its velocity, but for the part that would take it in again.
pub(super) fn evict<S: Space>(state: &mut State<S>) {
    let State {
        bodies,
        level,
        placed,
        touches,
        ..
    } = state;
    if level.solids == level.solid_sensors {
        return placed.clear();
    }
    let audited = bodies.columns.id[..bodies.awake()]
        .iter()
        .skip((state.steps % AUDIT as u64) as usize);
    placed.extend(audited.step_by(AUDIT));
    for id in placed.drain(..) {
        let Ok(slot) = bodies.slot(id) else { continue };
        let (ball, role) = (bodies.columns.ball(slot), bodies.columns.role[slot]);
        if let Some(exit) = level.way_out(ball, |surface| {
            role.relation(surface.role) == Relation::Collide
        }) {
            let (mut body, normal) = (bodies.columns.body(slot), exit.normal.rounded());
            body.position = exit.center.rounded();
            body.velocity = body.velocity - normal * body.velocity.dot(normal).min(0.0);
            if body.position.is_finite() {
                touches.wake(id);
                bodies.replace(slot, body);
            }
        }
    }
}
