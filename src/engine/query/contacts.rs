//! What a body touches now.

use super::{Hit, Search};
use crate::engine::model::Target;
use crate::engine::space::Space;
use crate::engine::store::{Collider, Relation};
use crate::geometry::generic::Ball;
use crate::geometry::{Arrival, Euclidean, Precise, Separation};

/// Radii of gap that still count as touching, as in the events.
const TOUCH: f64 = 0.01;
/// Of hits on one shape whose normals have a greater cosine, as on both sides of a seam, only the nearest is listed.
const SAME_HIT: f32 = 0.98;

/// See `World::contacts`.
pub(crate) fn contacts<S: Space>(search: Search<'_, S>, slot: usize) -> Vec<Hit<S>> {
    let (state, own) = (search.state, Collider::Body(slot as u32));
    let ball = state.bodies.columns.ball(slot);
    let (center, radius) = (ball.center.precise(), f64::from(ball.radius));
    let (reach, mut near) = ((1.0 + TOUCH) * radius, Vec::new());
    search.for_each_near(center, reach, |other| {
        let Separation { distance, normal } = state.solid(other).separation(center);
        let meets = other != own && state.role(own).relation(state.role(other)) != Relation::Ignore;
        if distance <= reach
            && meets
            && !search.lets_through(other, center, radius, Precise::zero())
        {
            near.push((
                distance,
                search.rank(other),
                search.hit(other, center, Arrival { time: 0.0, normal }),
            ));
        }
    });
    let level = &state.level;
    level.solids_near(ball.bounds(), |stored, key| {
        let is_new = near
            .iter()
            .all(|(_, (target, _), _)| *target != Target::Shape(stored.id));
        if is_new
            && state.role(own).relation(level.surface(key).role) != Relation::Ignore
            && let Some(exit) = level.way_out(Ball::new(ball.center, 0.0), |surface| {
                surface.id == stored.id
            })
        {
            let (wall, normal) = (Collider::Wall(exit.wall), exit.normal);
            near.push((
                0.0,
                search.rank(wall),
                search.hit(wall, center, Arrival { time: 0.0, normal }),
            ));
        }
    });
    near.sort_unstable_by(|a, b| {
        (a.1.0.cmp(&b.1.0))
            .then(a.0.total_cmp(&b.0))
            .then(a.1.cmp(&b.1))
    });
    let mut hits: Vec<Hit<S>> = Vec::new();
    for (.., hit) in near {
        let mut of_target = hits
            .iter()
            .rev()
            .take_while(|nearer| nearer.target == hit.target);
        if !of_target.any(|nearer| nearer.normal.dot(hit.normal) > SAME_HIT) {
            hits.push(hit);
        }
    }
    hits
}
