//! The constraints between a block's bodies and their obstacles.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

use super::classify::Approach;
use super::constraint::{ContactRows, NodeContacts};
use crate::buffer::{push, resize};
use crate::count::{Components, Count};
use crate::engine::model::Combine;
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::colour::{PerLane, batch_contacts};
use crate::engine::step::context::Context;
use crate::engine::step::level::{Obstacle, ObstaclePair, is_moving};
use crate::engine::step::solver_set::{SolverRows, Support, Trajectory};
use crate::engine::step::tuning::{PUSH_OUT, SEAM, SKIN};
use crate::engine::store::Column;
use crate::geometry::Euclidean;
use crate::geometry::Facet;
use crate::geometry::{Precise, Primitive};
use crate::simd::{Lanes, Mask, Portable};

/// The plane that keeps a body off an obstacle during this step.
#[derive(Clone, Copy)]
struct Manifold<S: Space> {
    pair: ObstaclePair,
    /// On the obstacle's core, and pointing from it.
    point: Precise<S>,
    normal: Precise<S>,
    feature: Feature,
}

/// The part of an obstacle that is touched.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Feature {
    Body,
    WallFace,
    WallBorder,
}

pub(super) fn build<S: Space>(
    contacts: &mut NodeContacts<S>,
    pairs: &[ObstaclePair],
    rows: &mut ContactRows<'_, S>,
    context: &Context<'_, S>,
    arena: &Bump,
) {
    let (bodies, parameters) = (&mut rows.bodies, context.parameters);
    let manifolds = pairs
        .iter()
        .filter_map(|&pair| manifold(pair, bodies, context));
    let manifolds = ArenaVec::from_iter_in(manifolds, arena);
    let felt = manifolds
        .chunk_by(|a, b| a.pair.row == b.pair.row)
        .flat_map(|of_body| {
            let body = bodies.trajectory(of_body[0].pair.row as usize);
            let felt = move |&manifold: &Manifold<S>| past_seams(manifold, of_body, &body, context);
            of_body.iter().filter_map(felt)
        });
    let felt = ArenaVec::from_iter_in(felt, arena);
    contacts.count += felt.len();
    contacts.obstacles.clear();
    for manifold in &felt {
        push(&mut contacts.obstacles, manifold.pair.obstacle);
    }

    let owners = arena.alloc_slice_fill_iter(felt.iter().map(|manifold| [manifold.pair.row; 2]));
    let members = batch_contacts(owners, rows.colours, arena);
    resize(&mut contacts.with_obstacles, members.len());
    for (batch, members) in contacts.with_obstacles.iter_mut().zip(members) {
        for (lane, &contact) in members.contacts[..members.len].iter().enumerate() {
            let Manifold {
                pair,
                point,
                normal,
                ..
            } = felt[contact as usize];
            let (row, normal) = (pair.row as usize, -normal);
            let (body, obstacle) = (
                bodies.trajectory(row),
                Obstacle::new(pair.obstacle, context).near(point, parameters.dt),
            );
            let separation = (point - body.at(0.0)).dot(normal) - body.radius - obstacle.radius;
            let velocity = obstacle.displacement * (1.0 / f64::from(parameters.dt));
            let load = rows.cached[row].find(rows.cached_lens[row], pair.serial as u32);
            // Filling to the end leaves the last contact in the spare lanes.
            batch.a[lane..].fill(pair.row);
            batch.side.obstacle[lane] = contact;
            let is_last = lane + 1 == members.len;
            let put = |field: &mut PerLane<f32>, value: f32| {
                field[lane] = value;
                if is_last {
                    field[lane..].fill(value);
                }
            };
            for axis in 0..S::LEN {
                put(&mut batch.normal[axis], normal.0[axis] as f32);
            }
            put(&mut batch.base_separation, (separation as f32).max(-HUGE));
            put(
                &mut batch.friction,
                Combine::tagged(body.friction, obstacle.friction),
            );
            put(
                &mut batch.max_push_speed,
                (PUSH_OUT * body.radius as f32).max(parameters.push_speed),
            );
            put(&mut batch.normal_impulse, load.normal * parameters.h);
            put(&mut batch.side.normal_velocity, velocity.dot(normal) as f32);
            let rim_speed = normal.without_twist(obstacle.rim_speed(-normal)).rounded();
            let sliding = normal.cross(velocity).rounded() - rim_speed;
            for axis in 0..S::SpinAxes::LEN {
                put(
                    &mut batch.tangent_impulse[axis],
                    load.tangent.at(axis) * parameters.h,
                );
                put(&mut batch.side.tangent_velocity[axis], sliding.at(axis));
            }
            let carried = is_moving(context.state, pair.obstacle);
            let support = if carried {
                Support::Carried
            } else {
                Support::Held
            };
            bodies.supports[row] = bodies.supports[row].max(support);
        }
        batch.separation = batch.base_separation;
    }
}

/// The border of a facet is not felt while a wall's face already keeps the body from it. In space,
/// where a body can roll along a border, a nearer border hides it too.
///
/// If the facet goes on gently upward, as in a bowl, its face is felt instead. Otherwise the body
/// would run into it unchecked, and gain energy by being pushed out.
fn past_seams<S: Space>(
    end: Manifold<S>,
    others: &[Manifold<S>],
    body: &Trajectory<S>,
    context: &Context<'_, S>,
) -> Option<Manifold<S>> {
    let height = |point: Precise<S>, face: &Manifold<S>| (point - face.point).dot(face.normal);
    if end.feature != Feature::WallBorder {
        return Some(end);
    }
    let rank = |border: &Manifold<S>| (height(body.at(0.0), border), border.pair.serial);
    let hides = |face: &&Manifold<S>| {
        let is_felt = match face.feature {
            Feature::Body => false,
            Feature::WallFace => true,
            Feature::WallBorder => S::LEN > 2 && rank(face) < rank(&end),
        };
        is_felt && height(end.point, face) <= f64::from(SEAM) * body.radius
    };
    let hiding = || others.iter().filter(hides);
    let face = hiding().find(|face| face.feature == Feature::WallFace);
    let Some(face) = face.or_else(|| hiding().next()) else {
        return Some(end);
    };
    let Primitive::Facet(facet) = context.state.solid(end.pair.obstacle).core else {
        return None;
    };
    let across = facet.face_normal().direction()?;
    let normal = across * across.dot(face.normal).signum();
    let corners = || facet.corners().map(Euclidean::precise);
    let sides = corners()
        .zip(corners().skip(1))
        .map(|(from, to)| (to - from).length());
    // A segment's length, or about a triangle's least height.
    let width = match S::LEN {
        2 => sides.sum(),
        _ => facet.face_normal().length() / sides.fold(0.0, f64::max),
    };
    let least = 1e-4 * width;
    let rises = corners().any(|corner| height(corner, face) > least);
    let is_clear = (body.at(0.0) - end.point).dot(normal) >= height(body.at(0.0), face);
    (rises && is_clear && normal.dot(face.normal) > 0.9).then_some(Manifold { normal, ..end })
}

/// `None` if the pair gets no soft contact.
fn manifold<S: Space>(
    pair: ObstaclePair,
    rows: &SolverRows<'_, S>,
    context: &Context<'_, S>,
) -> Option<Manifold<S>> {
    let (row, parameters) = (pair.row as usize, context.parameters);
    let body = rows.trajectory(row);
    let obstacle = Obstacle::new(pair.obstacle, context).near(body.at(0.0), parameters.dt);
    if obstacle.lets_through(body.at(0.0), body.radius) {
        return None;
    }
    let (origin, delta) = (body.at(0.0), body.displacement - obstacle.displacement);
    let (reach, smaller) = (
        body.radius + obstacle.radius,
        obstacle.smaller_radius(body.radius),
    );
    let now = obstacle.core.separation(origin);
    let separation = now.distance - reach;
    // Without this step's gravity, or a grain smaller than its fall in a step could never rest.
    let coasting = context.columns.velocity.at(rows.slot(row)).precise() * f64::from(parameters.dt);
    let approach = Approach::<Portable> {
        separation: Portable.splat(separation as f32),
        closing: Portable.splat((obstacle.displacement - coasting).dot(now.normal) as f32),
        radius: Portable.splat(smaller as f32),
        restitution: Portable.splat(Combine::tagged(body.restitution, obstacle.restitution)),
    };
    let margin =
        f64::from(SKIN) * body.radius + body.displacement.length() + obstacle.displacement.length();
    let near = separation <= margin;
    let is_soft = || Mask::<Portable>::any(approach.is_soft(Portable, parameters));
    if !near || !(rows.is_jammed(row) || is_soft()) {
        return None;
    }
    let center = if separation <= 0.0 || delta.length() <= f64::from(SKIN) * smaller {
        origin
    } else {
        obstacle.core.nearest_pass(origin, delta, reach)
    };
    let then = obstacle.core.separation(center);
    Some(Manifold {
        pair,
        point: center - then.normal * then.distance,
        normal: then.normal,
        feature: match (obstacle.is_wall(), obstacle.core.is_border(then.normal)) {
            (false, _) => Feature::Body,
            (true, false) => Feature::WallFace,
            (true, true) => Feature::WallBorder,
        },
    })
}
