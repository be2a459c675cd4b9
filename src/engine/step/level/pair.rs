//! Measures a body against the obstacles that were found near it, and drops those that cannot matter.

use crate::buffer::push;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::solver_set::SolverRows;
use crate::engine::step::tuning::{SEAM, SKIN};
use crate::engine::store::{Collider, Column, Wall};
use crate::geometry::{Euclidean, Facet, Precise, Primitive, Separation};
use crate::simd::{Lanes, Scalar, Vector, first};

/// A body, and an obstacle whose box meets its own.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub(super) row: u32,
    pub(super) obstacle: Collider,
    pub(super) serial: u64,
}

/// A body, and an obstacle that it may touch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ObstaclePair<S: Space> {
    pub(crate) row: u32,
    pub(crate) obstacle: Collider,
    /// The obstacle's.
    pub(crate) serial: u64,
    /// Of the body's centre from the obstacle's core, at the start of the step.
    pub(crate) start: Separation<S>,
}

/// Adds the pairs of one body.
#[inline]
pub(super) fn measure<S: Space>(
    found: &[Found],
    pairs: &mut Vec<ObstaclePair<S>>,
    rows: &SolverRows<'_, S>,
    context: &Context<'_, S>,
) {
    let (level, row) = (&context.state.level, found[0].row as usize);
    let (body, own) = (rows.trajectory(row), pairs.len());
    let reach = f64::from(1.0 + SKIN) * body.radius + body.displacement.length();
    let standing = |obstacle: Collider| match obstacle {
        Collider::Wall(key) if !level.carries(key) => Some(level.wall(key)),
        _ => None,
    };
    let mut ground: Option<Ground<S>> = None;
    for &Found {
        row,
        obstacle,
        serial,
    } in found
    {
        let wall = standing(obstacle);
        if ground.is_some_and(|ground| ground.hides(wall)) {
            continue;
        }
        let core = wall.map_or_else(|| context.state.solid(obstacle).core, |wall| wall.primitive);
        let start = core.separation(body.at(0.0));
        if wall.is_some_and(|wall| start.distance > reach + wall.radius()) {
            continue;
        }
        if let Some(wall) = wall.filter(|_| ground.is_none() && found.len() > 1)
            && let Some(new) = Ground::under(row as usize, &wall, start, rows, context)
        {
            ground = Some(new);
            (pairs.extract_if(own.., |pair| new.hides(standing(pair.obstacle)))).for_each(drop);
        }
        push(
            pairs,
            ObstaclePair {
                row,
                obstacle,
                serial,
                start,
            },
        );
    }
}

/// The plane of a face that a body rests on. A soft contact keeps it above that all through the step, so it
/// cannot meet the facets that lie below. On a fine mesh, those are nearly all.
#[derive(Clone, Copy)]
struct Ground<S: Space> {
    point: Precise<S>,
    normal: Precise<S>,
}

impl<S: Space> Ground<S> {
    #[inline]
    fn under(
        row: usize,
        wall: &Wall<'_, S>,
        start: Separation<S>,
        rows: &SolverRows<'_, S>,
        context: &Context<'_, S>,
    ) -> Option<Self> {
        let (body, slot, normal) = (rows.trajectory(row), rows.slot(row), start.normal);
        let is_settled = || {
            let (across, lag) = (Vector::splat(Scalar, normal.rounded()), Scalar.splat(0.0));
            let parameters = context.parameters;
            let bounce = parameters.bounce_speeds(Scalar, context.acceleration(slot), across, lag);
            let speed = context
                .columns
                .velocity
                .at(slot)
                .precise()
                .dot(normal)
                .abs();
            speed < f64::from(first::<Scalar>(bounce)).min(body.radius / f64::from(parameters.dt))
        };
        let distance = start.distance - wall.radius();
        let rests = (distance - body.radius).abs() < f64::from(SKIN) * body.radius
            && !wall.primitive.is_border(normal)
            && !wall.lets_through(body.at(0.0), body.radius)
            && is_settled();
        // A little higher, for the rounding of a slanted mesh.
        let height = distance - 0.1 * f64::from(SEAM) * body.radius;
        rests.then(|| Self {
            point: body.at(0.0) - normal * height,
            normal,
        })
    }

    #[inline]
    fn hides(self, wall: Option<Wall<'_, S>>) -> bool {
        wall.is_some_and(|wall| {
            let is_below = |corner: S::Vector| {
                (corner.precise() - self.point).dot(self.normal) < -wall.radius()
            };
            matches!(wall.primitive, Primitive::Facet(facet) if facet.corners().all(is_below))
        })
    }
}
