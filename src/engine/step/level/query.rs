//! Finds the obstacles near a body's box. None of these visits them in a fixed order, and each counts its tests.

use super::slab::Slab;
use crate::engine::space::Space;
use crate::engine::step::box_tree::{BoxTree, CLUSTER};
use crate::engine::step::context::Context;
use crate::engine::step::tuning::SKIN;
use crate::engine::store::Collider;
use crate::geometry::RoundedBox;
use crate::geometry::generic::Aabb;
use crate::simd::{Lanes, dispatch, ones};

/// Whether any obstacle is a body.
pub(super) fn has_obstacle_bodies<S: Space>(context: &Context<'_, S>) -> bool {
    context.state.bodies.resting.len() > 0
        || context.earlier.iter().any(|set| !set.slots.is_empty())
}

/// Visits each of those whose box meets `region`, with that box.
pub(super) fn query_bodies<S: Space>(
    context: &Context<'_, S>,
    region: Aabb<S>,
    mut visit: impl FnMut(Collider, Aabb<S>),
) -> u64 {
    let bodies = &context.state.bodies;
    let mut tests = bodies.resting.query(region, |index| {
        let slot = bodies.slot_at(index);
        visit(
            Collider::Body(slot as u32),
            bodies.columns.ball(slot).bounds(),
        );
    });
    for set in context.earlier.iter().filter(|set| !set.slots.is_empty()) {
        let mut visit = |row: usize| {
            let slot = set.slots.start + row;
            visit(Collider::Body(slot as u32), set.boxes.bodies.get(row));
        };
        tests += dispatch!(context.parameters.simd, |lanes| set
            .boxes
            .query(lanes, region, &mut visit));
    }
    tests
}

/// What a body of `radius` and its skin can reach within its box. On a fine mesh, the corners of the
/// box would hold ten times as many facets.
#[inline]
pub(super) fn reach<S: Space>(bounds: Aabb<S>, radius: f32) -> RoundedBox<S> {
    RoundedBox::within(bounds, (1.0 + SKIN) * radius)
}

/// Visits each obstacle that a body of `radius` may meet within `bounds`.
#[inline]
pub(crate) fn query_obstacles<S: Space>(
    context: &Context<'_, S>,
    bounds: Aabb<S>,
    radius: f32,
    mut visit: impl FnMut(Collider),
) -> u64 {
    let (level, mut tests) = (&context.state.level, 0);
    level
        .planes_near(bounds)
        .for_each(|key| visit(Collider::Wall(key)));
    if level.has_facets() {
        tests += level.facets_near(reach(bounds, radius), |key| visit(Collider::Wall(key)));
    }
    if has_obstacle_bodies(context) {
        tests += query_bodies(context, bounds, |obstacle, _| visit(obstacle));
    }
    tests
}

/// Whether any facet or body may meet `bounds`.
#[inline]
fn has_finite_obstacle_in<S: Space>(
    context: &Context<'_, S>,
    bounds: Aabb<S>,
    tests: &mut u64,
) -> bool {
    let level = &context.state.level;
    let mut any =
        level.has_facets() && level.has_facet_near(RoundedBox::within(bounds, 0.0), tests);
    if !any && has_obstacle_bodies(context) {
        *tests += query_bodies(context, bounds, |_, _| any = true);
    }
    any
}

/// A bit for each body of a cluster whose box an obstacle may meet. `members` has one for each body.
#[inline]
pub(crate) fn near_obstacles<S: Space>(
    context: &Context<'_, S>,
    boxes: &BoxTree<S, &mut [f32]>,
    (cluster, members): (usize, u32),
    tests: &mut u64,
) -> u32 {
    let (level, bounds) = (&context.state.level, boxes.clusters.get(cluster));
    let (first, mut near) = (cluster * CLUSTER, 0);
    for &(key, plane) in &level.planes {
        let wall = plane.overlaps(bounds).then(|| level.wall(key));
        let Some(wall) = wall.filter(|wall| wall.may_cross(bounds)) else {
            continue;
        };
        let slab = Slab::new(&wall, plane);
        let within = dispatch!(context.parameters.simd, |lanes| slab.reaching(
            lanes,
            &boxes.bodies,
            first,
            #[inline(always)]
            |_| lanes.splat(0.0)
        ));
        for lane in ones(within as u32 & !near) {
            near |= u32::from(wall.may_cross(boxes.bodies.get(first + lane))) << lane;
        }
    }
    if has_finite_obstacle_in(context, bounds, tests) {
        for lane in ones(members & !near) {
            near |= u32::from(has_finite_obstacle_in(
                context,
                boxes.bodies.get(first + lane),
                tests,
            )) << lane;
        }
    }
    near & members
}
