//! The slices that each body asks for, judged by numbers that have no unit.
//!
//! A need counts the slices of the usual step, so that uneven steps get slices of one length.

use std::iter::once;

use crate::engine::model::{Cause, LinkKind};
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::level::{Obstacle, ObstaclePair};
use crate::engine::step::links::{Tie, Trees};
use crate::engine::step::solver_set::Trajectory;
use crate::engine::step::tuning::{
    FALL, LINK_BIAS, LINK_COMPLIANCE, LINK_STRETCH, LINK_TENSION, LINK_TURN, MOST_TURN_SLICES, TURN,
};
use crate::engine::store::{Collider, Column};
use crate::geometry::{Euclidean, Separation};

/// A number of slices, and what asks for them.
#[derive(Clone, Copy, Default)]
pub(super) struct Need {
    pub(super) slices: f32,
    pub(super) cause: Cause,
}

impl Need {
    pub(super) fn max(self, other: Self) -> Self {
        if other.slices > self.slices {
            other
        } else {
            self
        }
    }

    /// For something that turns by `angle` in this step, and should by `most` in a slice.
    fn to_turn<S: Space>(angle: f64, most: f32, cause: Cause, context: &Context<'_, S>) -> Self {
        let slices = angle as f32 / (most * context.parameters.dt_ratio);
        Self {
            slices: slices.min(MOST_TURN_SLICES / context.parameters.part.count as f32),
            cause,
        }
    }
}

/// Contacts are as stiff as their slice is short, so a body must fall only a little of its radius in one.
pub(super) fn of_size<S: Space>(acceleration: f32, radius: f32, context: &Context<'_, S>) -> Need {
    Need {
        slices: context.parameters.usual_dt * (acceleration / (FALL * radius)).sqrt(),
        cause: Cause::Size,
    }
}

/// A contact keeps its normal through a slice, so the level must turn only a little under a body.
pub(super) fn of_level<S: Space>(
    body: &Trajectory<S>,
    pairs: &[ObstaclePair<S>],
    context: &Context<'_, S>,
) -> Need {
    let walls = || {
        pairs.iter().filter_map(|pair| match pair.obstacle {
            Collider::Wall(key) => Some((pair, key)),
            Collider::Body(_) => None,
        })
    };
    let level = &context.state.level;
    let spin = (walls().filter(|&(_, key)| level.carries(key)))
        .filter_map(|(_, key)| level.wall(key).sweep)
        .fold(0.0, |most, sweep| sweep.angle().max(most));
    let need = Need::to_turn(spin, TURN, Cause::TurningWall, context);
    // A slice takes one corner exactly, so more slices than corners gain nothing.
    let corners = (pairs.len() - 1) as f32;
    let bound = Need::to_turn(
        body.displacement.length() / body.radius,
        TURN,
        Cause::Curve,
        context,
    );
    let nearest = walls().min_by(|(a, _), (b, _)| a.start.distance.total_cmp(&b.start.distance));
    let Some(nearest) = nearest.filter(|_| corners.min(bound.slices) > need.slices.max(1.0)) else {
        return need;
    };
    let (start, dt, first) = (body.at(0.0), context.parameters.dt, nearest.0.start);
    let (mut last, mut travel) = (
        Separation {
            distance: f64::INFINITY,
            ..first
        },
        body.displacement,
    );
    for (pair, key) in once(nearest).chain(walls()) {
        if level.carries(key)
            || pair.start.least_along(body.displacement) - f64::from(level.surface(key).radius)
                < last.distance
        {
            let wall = Obstacle::new(pair.obstacle, context).near(start, dt);
            let its_travel = body.displacement - wall.displacement;
            let mut end = wall.core.separation(start + its_travel);
            end.distance -= wall.radius;
            if end.distance < last.distance {
                (last, travel) = (end, its_travel);
            }
        }
    }
    // Only a surface that rises to meet a body can take its speed.
    let bend = travel.direction().filter(|_| last.distance < body.radius);
    let bend = bend.map_or(0.0, |ahead| (first.normal - last.normal).dot(ahead));
    let mut curve = Need::to_turn(bend, TURN, Cause::Curve, context);
    curve.slices = curve.slices.min(corners).min(bound.slices);
    need.max(curve)
}

/// A pin has no length to measure by.
fn span<S: Space>(tie: &Tie, context: &Context<'_, S>) -> f32 {
    let [a, b] = tie.ends.map(|slot| context.columns.radius[slot as usize]);
    tie.length.max(a.min(b))
}

/// A link keeps its direction through a sub-step, so a taut one must turn only a little.
#[inline]
pub(super) fn of_swing<S: Space>(tie: &Tie, context: &Context<'_, S>) -> Need {
    let (state, velocity) = (context.state, |slot: usize| {
        context.columns.velocity.at(slot)
    });
    let [mut a, mut b] = tie.ends.map(|slot| velocity(slot as usize));
    if tie.ends[0] == tie.ends[1] {
        let mut ends = state.links.links[tie.link as usize]
            .1
            .bodies()
            .map(|id| velocity(state.bodies.slot_at(id.0.index)));
        [a, b] = [(); 2].map(|()| ends.next().unwrap_or_default());
    }
    let (travel, most) = (
        (a - b) * context.parameters.usual_dt,
        LINK_TURN * tie.length,
    );
    if travel.length_squared() <= most * most
        || tie.kind == LinkKind::Rope && state.links.loads[tie.link as usize].last == 0.0
    {
        return Need::default();
    }
    let angle = travel.length() * context.parameters.dt_ratio / span(tie, context);
    Need::to_turn(angle.into(), LINK_TURN, Cause::TurningLink, context)
}

/// A link gives in proportion to its load and the square of a sub-step, and a rigid one shakes sideways if
/// that is too great. Links that pull against each other would ask for ever more, so no load counts beyond
/// what the weight and the kinetic energy of their `island` explain.
#[inline]
pub(super) fn of_load<S: Space>(
    tie: &Tie,
    trees: &Trees,
    island: Option<[f32; 2]>,
    context: &Context<'_, S>,
) -> Need {
    let (settings, mut load) = (
        &context.parameters.settings,
        context.state.links.loads[tie.link as usize].peak,
    );
    let h = context.parameters.usual_dt / settings.substeps as f32;
    // A load is a relative acceleration: a force times this.
    let inverse_mass = || {
        let [a, b] = tie
            .ends
            .map(|slot| 1.0 / context.columns.mass[slot as usize]);
        if tie.ends[0] == tie.ends[1] { a } else { a + b }
    };
    if let Some([weight, energy]) = island {
        load = load.min(2.0 * (weight + energy / span(tie, context)) * inverse_mass());
    }
    let give = h
        * h
        * match trees.mass(tie.link as usize) {
            Some(mass) => {
                load.max(mass * settings.gravity.length() * inverse_mass()) / LINK_TENSION
            }
            None => load * (LINK_COMPLIANCE / LINK_BIAS / LINK_STRETCH),
        };
    let slices = if give > tie.length {
        (give / span(tie, context)).sqrt()
    } else {
        0.0
    };
    Need {
        slices,
        cause: Cause::LinkLoad,
    }
}
