//! The planes that keep each body off its obstacles.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

use super::classify::Approach;
use crate::engine::model::Combine;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::level::{Obstacle, ObstaclePair};
use crate::engine::step::solver_set::{SolverRows, Trajectory};
use crate::engine::step::tuning::{NEXT_FACES, SEAM, SKIN};
use crate::engine::store::Column;
use crate::geometry::{Euclidean, Facet, Precise, Primitive};
use crate::simd::{Lanes, Mask, Scalar, Vector};

/// The plane that keeps a body off an obstacle during this step.
#[derive(Clone, Copy)]
pub(super) struct Manifold<'a, S: Space> {
    pub(super) pair: &'a ObstaclePair<S>,
    /// On the obstacle's core, and pointing from it.
    pub(super) point: Precise<S>,
    pub(super) normal: Precise<S>,
    /// The obstacle's.
    radius: f64,
    /// That of the body's centre over the surface, at the start of the step.
    height: f64,
    feature: Feature,
}

/// The part of an obstacle that is touched.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Feature {
    Body,
    WallFace,
    WallBorder,
    /// The plane of a facet whose border is nearest.
    NextFace,
}

/// Those that are felt, in the order of `pairs`.
pub(super) fn felt<'a, S: Space>(
    pairs: &'a [ObstaclePair<S>],
    rows: &SolverRows<'_, S>,
    context: &Context<'_, S>,
    arena: &'a Bump,
) -> ArenaVec<'a, Manifold<'a, S>> {
    let [mut felt, mut all, mut faces] = [(); 3].map(|()| ArenaVec::new_in(arena));
    for of_body in pairs.chunk_by(|a, b| a.row == b.row) {
        if let [pair] = of_body {
            felt.extend(manifold(pair, rows, context));
            continue;
        }
        let (body, first) = (rows.trajectory(of_body[0].row as usize), felt.len());
        all.clear();
        all.extend(
            of_body
                .iter()
                .filter_map(|pair| manifold(pair, rows, context)),
        );
        faces.clear();
        faces.extend(all.iter().filter(|one| one.feature == Feature::WallFace));
        felt.extend(
            all.iter()
                .filter_map(|one| past_seams(one, &faces, &all, &body, context)),
        );
        thin_out(&mut felt, first, &body, context);
    }
    felt
}

/// The border of a facet is not felt while a wall's face already keeps the body from it. In space,
/// where a body can roll along a border, a nearer border hides it too.
///
/// If the facet goes on gently upward, as in a bowl, its face is felt instead. Otherwise the body
/// would run into it unchecked, and gain energy by being pushed out.
fn past_seams<'a, S: Space>(
    end: &Manifold<'a, S>,
    faces: &[Manifold<'_, S>],
    all: &[Manifold<'_, S>],
    body: &Trajectory<S>,
    context: &Context<'_, S>,
) -> Option<Manifold<'a, S>> {
    let height = |point: Precise<S>, face: &Manifold<'_, S>| {
        (point - face.point).dot(face.normal) + (end.radius - face.radius)
    };
    if end.feature != Feature::WallBorder {
        return Some(*end);
    }
    let rank = |border: &Manifold<'_, S>| (border.height, border.pair.serial);
    let is_nearer = |other: &&Manifold<'_, S>| {
        S::LEN > 2 && other.feature == Feature::WallBorder && rank(other) < rank(end)
    };
    let mut nearer = faces.iter().chain(all.iter().filter(is_nearer));
    let Some(face) = nearer.find(|face| height(end.point, face) <= f64::from(SEAM) * body.radius)
    else {
        return Some(*end);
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
    let height = (body.at(0.0) - end.point).dot(normal) - end.radius;
    let next = Manifold {
        normal,
        height,
        feature: Feature::NextFace,
        ..*end
    };
    (rises && height >= face.height && normal.dot(face.normal) > 0.9).then_some(next)
}

/// In a fine bowl, dozens of facets rise around a body. Of those from `first` on, this keeps the one that is
/// most in its way at each of a few times.
fn thin_out<S: Space>(
    felt: &mut ArenaVec<'_, Manifold<'_, S>>,
    first: usize,
    body: &Trajectory<S>,
    context: &Context<'_, S>,
) {
    let is_next = |one: &&Manifold<'_, S>| one.feature == Feature::NextFace;
    if felt[first..].iter().filter(is_next).count() <= NEXT_FACES {
        return;
    }
    let mut lowest = [(f64::INFINITY, 0); NEXT_FACES];
    for next in felt[first..].iter().filter(is_next) {
        let wall =
            Obstacle::new(next.pair.obstacle, context).near(next.point, context.parameters.dt);
        let climb = (body.displacement - wall.displacement).dot(next.normal) / NEXT_FACES as f64;
        for (time, lowest) in (1..).zip(&mut lowest) {
            let height = next.height + climb * f64::from(time);
            if height < lowest.0 {
                *lowest = (height, next.pair.serial);
            }
        }
    }
    let mut len = first;
    for index in first..felt.len() {
        let one = felt[index];
        felt[len] = one;
        len += usize::from(
            !is_next(&&one) || lowest.iter().any(|&(_, serial)| serial == one.pair.serial),
        );
    }
    felt.truncate(len);
}

/// `None` if the pair gets no soft contact.
fn manifold<'a, S: Space>(
    pair: &'a ObstaclePair<S>,
    rows: &SolverRows<'_, S>,
    context: &Context<'_, S>,
) -> Option<Manifold<'a, S>> {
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
    let now = pair.start;
    let separation = now.distance - reach;
    let margin =
        f64::from(SKIN) * body.radius + body.displacement.length() + obstacle.displacement.length();
    let is_soft = || {
        // Without this step's gravity, or a grain smaller than its fall in a step could never rest.
        let coasting =
            context.columns.velocity.at(rows.slot(row)).precise() * f64::from(parameters.dt);
        let approach = Approach::<Scalar, S> {
            separation: Scalar.splat(separation as f32),
            closing: Scalar.splat((obstacle.displacement - coasting).dot(now.normal) as f32),
            radius: Scalar.splat(smaller as f32),
            normal: Vector::splat(Scalar, now.normal.rounded()),
            acceleration: context.acceleration(rows.slot(row)),
            restitution: Scalar.splat(Combine::tagged(body.restitution, obstacle.restitution)),
        };
        Mask::<Scalar>::any(approach.is_soft(Scalar, parameters))
    };
    if separation > margin || !(rows.is_jammed(row) || is_soft()) {
        return None;
    }
    // The plane that faces the body now will do, unless it would stop one that is to pass. It acts a sub-step ahead.
    let ahead = f64::from(1.0 + parameters.h / parameters.dt);
    let (center, then) = if separation <= 0.0
        || now.least_along(delta * ahead) >= reach
        || delta.length() <= f64::from(SKIN) * smaller
    {
        (origin, now)
    } else {
        let center = obstacle.core.nearest_pass(origin, delta, reach);
        (center, obstacle.core.separation(center))
    };
    let point = center - then.normal * then.distance;
    Some(Manifold {
        pair,
        point,
        radius: obstacle.radius,
        height: (origin - point).dot(then.normal) - obstacle.radius,
        normal: then.normal,
        feature: match (obstacle.is_wall(), obstacle.core.is_border(then.normal)) {
            (false, _) => Feature::Body,
            (true, false) => Feature::WallFace,
            (true, true) => Feature::WallBorder,
        },
    })
}
