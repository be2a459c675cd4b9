//! Makes the soft contacts between a block's bodies and their obstacles.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

use super::classify::Meeting;
use super::colour::{deal, pad};
use super::flock::{CARRIED, HELD, Rows, resize};
use super::obstacle::Obstacle;
use super::partition::Node;
use super::scene::Scene;
use super::strike::{arrival, is_corner};
use super::surroundings::Anchor;
use crate::engine::level::Form;
use crate::engine::limits::HUGE;
use crate::engine::tuning::{PUSH_OUT, SEAM, SKIN};
use crate::geometry::{Edge, Precise};
use crate::simd::{Lanes, Mask, Portable};

/// The line that keeps a body off an obstacle during this step.
#[derive(Clone, Copy)]
struct Barrier {
    anchor: u32,
    row: u32,
    /// On the obstacle's core, and pointing from it.
    point: Precise,
    normal: Precise,
    /// `Some` for a wall: whether this is the end of a segment.
    corner: Option<bool>,
}

pub(super) fn prepare(node: &mut Node, rows: &mut Rows<'_>, scene: &Scene<'_>, arena: &Bump) {
    let barriers = (0..)
        .zip(&node.anchors)
        .filter_map(|(place, anchor)| barrier(place, anchor, rows, scene));
    let barriers = ArenaVec::from_iter_in(barriers, arena);
    let felt = barriers
        .chunk_by(|a, b| a.row == b.row)
        .flat_map(|barriers| {
            let radius = rows.flight(barriers[0].row as usize).radius;
            barriers
                .iter()
                .filter(move |barrier| !is_seam(barrier, barriers, radius))
        });
    let felt = ArenaVec::from_iter_in(felt, arena);
    let bodies = arena.alloc_slice_fill_iter(felt.iter().map(|barrier| [barrier.row; 2]));
    node.contacts += felt.len();

    let hands = deal(bodies, rows.colours, arena);
    resize(&mut node.surfaces, hands.len());
    for (batch, hand) in node.surfaces.iter_mut().zip(hands) {
        batch.len = hand.len;
        for (lane, &contact) in hand.contacts[..hand.len].iter().enumerate() {
            let barrier = felt[contact as usize];
            let (anchor, row) = (node.anchors[barrier.anchor as usize], barrier.row as usize);
            let (body, obstacle, toward) = (
                rows.flight(row),
                scene.obstacle(anchor.other),
                -barrier.normal,
            );
            let gap = (barrier.point - body.at(0.0)).dot(toward) - body.radius - obstacle.radius;
            let velocity = obstacle.travel * (1.0 / f64::from(scene.rules.dt));
            (batch.a[lane], batch.side.anchor[lane]) = (barrier.row, barrier.anchor);
            (batch.normal[0][lane], batch.normal[1][lane]) = (toward.x as f32, toward.y as f32);
            batch.first_gap[lane] = (gap as f32).max(-HUGE);
            batch.friction[lane] = body.friction.min(obstacle.friction);
            batch.push_out[lane] = (PUSH_OUT * body.radius as f32).max(scene.rules.push_out);
            batch.side.velocity[0][lane] = velocity.dot(toward) as f32;
            batch.side.velocity[1][lane] = velocity.dot(toward.perp()) as f32 - obstacle.rim;
            [batch.impulse[0][lane], batch.impulse[1][lane]] =
                rows.warm[row].load(rows.warm_len[row], anchor.serial as u32);
            rows.support[row] = rows.support[row].max(if scene.is_stirring(anchor.other) {
                CARRIED
            } else {
                HELD
            });
        }
        pad(&mut batch.a, batch.len);
        let singles = [
            &mut batch.first_gap,
            &mut batch.friction,
            &mut batch.push_out,
        ];
        let doubles = [
            &mut batch.normal,
            &mut batch.impulse,
            &mut batch.side.velocity,
        ];
        singles
            .into_iter()
            .chain(doubles.into_iter().flatten())
            .for_each(|column| pad(column, batch.len));
        batch.gap = batch.first_gap;
        batch.loads_to_impulses(scene.rules.h);
    }
}

/// The end of a segment is not felt while a wall's face already keeps the body from it.
fn is_seam(barrier: &Barrier, others: &[Barrier], radius: f64) -> bool {
    let hides =
        |face: &Barrier| (barrier.point - face.point).dot(face.normal) <= f64::from(SEAM) * radius;
    barrier.corner == Some(true)
        && others
            .iter()
            .any(|other| other.corner == Some(false) && hides(other))
}

fn barrier(place: u32, anchor: &Anchor, rows: &Rows<'_>, scene: &Scene<'_>) -> Option<Barrier> {
    let (row, obstacle) = (anchor.row as usize, scene.obstacle(anchor.other));
    let body = rows.flight(row);
    let (origin, delta, reach) = (
        body.at(0.0),
        body.travel - obstacle.travel,
        body.radius + obstacle.radius,
    );
    let (now, smaller) = (
        obstacle.form.separation(origin),
        obstacle.smaller(body.radius),
    );
    let gap = now.distance - reach;
    // Without this step's gravity, or a grain smaller than its fall in a step could never rest.
    let coasting = scene
        .bodies
        .columns
        .velocity(scene.first_slot + rows.start + row)
        .precise()
        * f64::from(scene.rules.dt);
    let meeting = Meeting::<Portable> {
        gap: Portable.splat(gap as f32),
        approach: Portable.splat((obstacle.travel - coasting).dot(now.normal) as f32),
        radius: Portable.splat(smaller as f32),
        restitution: Portable.splat(body.restitution.min(obstacle.restitution)),
    };
    let near =
        gap <= f64::from(SKIN) * body.radius + body.travel.length() + obstacle.travel.length();
    if !near || !Mask::<Portable>::any(meeting.is_soft(Portable, scene.rules)) {
        return None;
    }
    let hardly_moves = delta.length() <= f64::from(SKIN) * smaller;
    let center = if gap <= 0.0 || hardly_moves {
        origin
    } else {
        nearest_pass(&obstacle, origin, delta, reach)
    };
    let then = obstacle.form.separation(center);
    let corner = obstacle
        .is_wall()
        .then(|| is_corner(obstacle.form, then.normal));
    Some(Barrier {
        anchor: place,
        row: anchor.row,
        point: center - then.normal * then.distance,
        normal: then.normal,
        corner,
    })
}

/// Where a path first touches an obstacle, or else comes closest.
fn nearest_pass(obstacle: &Obstacle, origin: Precise, delta: Precise, reach: f64) -> Precise {
    let Form::Segment(segment) = obstacle.form else {
        return origin;
    };
    if let Some(touch) = arrival(obstacle.form, origin, delta, reach) {
        return origin + delta * touch.time;
    }
    let (edge, path) = (
        Edge::from(segment),
        Edge {
            from: origin,
            to: origin + delta,
        },
    );
    let places = [
        path.from,
        path.to,
        path.closest_point(edge.from),
        path.closest_point(edge.to),
    ];
    let distance = |place: &Precise| edge.separation(*place).distance;
    places
        .into_iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap_or(origin)
}
