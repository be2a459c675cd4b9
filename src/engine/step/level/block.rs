//! The search for one block's obstacles.

use std::ops::{ControlFlow, Mul, Range};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::query::{has_obstacle_bodies, query_bodies, reach};
use super::{Obstacle, is_moving, is_pushed_sleeper};
use crate::engine::space::Space;
use crate::engine::step::box_tree::CLUSTER;
use crate::engine::step::context::Context;
use crate::engine::step::solver_set::{Other, SolverRows};
use crate::engine::step::tuning::{SKIN, covered_radii};
use crate::engine::store::{Collider, Relation};
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, RoundedBox};
use crate::simd::{dispatch, ones};

/// A cluster asks for bodies once, unless its box is this many times the volume of its bodies'.
const SPARSE: f32 = 24.0;
const FEW_FACETS: usize = 24;

/// A body, and an obstacle whose box meets its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ObstaclePair {
    pub(crate) row: u32,
    pub(crate) obstacle: Collider,
    /// The obstacle's.
    pub(crate) serial: u64,
}

#[derive(Default)]
pub(crate) struct BlockCandidates {
    /// By row, then by serial.
    pub(crate) pairs: Vec<ObstaclePair>,
    /// The pairs in which one is a sensor, if events are on.
    pub(crate) sensed: Vec<(u32, Other)>,
    pub(super) sleepers: Vec<u32>,
    pub(super) tests: u64,
}

impl BlockCandidates {
    /// `found` counts the finds of all blocks. The search stops early once it passes the limit.
    pub(super) fn find<S: Space>(
        &mut self,
        rows: &SolverRows<'_, S>,
        context: &Context<'_, S>,
        found: &AtomicUsize,
    ) {
        self.pairs.clear();
        self.sensed.clear();
        self.sleepers.clear();
        self.tests = 0;
        let level = &context.state.level;
        for &(key, bounds) in &level.planes {
            let (wall, boxes) = (level.wall(key), &rows.boxes);
            let mut visit = |cluster: usize, near: u64| {
                for row in ones(near).map(|bit| cluster * CLUSTER + bit) {
                    if row < rows.len() && wall.may_cross(boxes.bodies.get(row)) {
                        self.add(row, Collider::Wall(key), rows, context);
                    }
                }
            };
            let mut tests = 0;
            tests += dispatch!(context.parameters.simd, |lanes| boxes.query_clusters(
                lanes,
                boxes.blocks(),
                bounds,
                #[inline(always)]
                |cluster| {
                    if wall.may_cross(boxes.clusters.get(cluster)) {
                        tests += CLUSTER as u64;
                        visit(
                            cluster,
                            boxes
                                .bodies
                                .meeting::<_, CLUSTER>(lanes, cluster * CLUSTER, bounds),
                        );
                    }
                }
            ));
            self.tests += tests;
        }
        let mut counted = 0;
        let mut is_past_limit = |block: &Self| {
            let held = block.pairs.len() + block.sensed.len() + block.sleepers.len();
            let new = held - std::mem::replace(&mut counted, held);
            new > 0 && found.fetch_add(new, Relaxed) + new > context.parameters.settings.pair_limit
        };
        let (has_facets, has_bodies) = (level.has_facets(), has_obstacle_bodies(context));
        if has_facets || has_bodies {
            for cluster in 0..rows.len().div_ceil(CLUSTER) {
                let (members, bounds) = (
                    cluster * CLUSTER..rows.len().min((cluster + 1) * CLUSTER),
                    rows.boxes.clusters.get(cluster),
                );
                if has_facets {
                    self.find_facets(members.clone(), bounds, rows, context);
                }
                if has_bodies {
                    self.find_bodies(members, bounds, rows, context);
                }
                if is_past_limit(self) {
                    return;
                }
            }
        }
        if !is_past_limit(self) {
            self.pairs
                .sort_unstable_by_key(|pair| (pair.row, pair.serial));
        }
    }

    /// A cluster asks the index once if it is near few facets, and those stand still. Otherwise each body asks.
    fn find_facets<S: Space>(
        &mut self,
        members: Range<usize>,
        bounds: Aabb<S>,
        rows: &SolverRows<'_, S>,
        context: &Context<'_, S>,
    ) {
        let (level, bodies) = (&context.state.level, &rows.boxes.bodies);
        let reach = |row: usize| reach(bodies.get(row), rows.balls[row].get().radius);
        let (mut few, mut len) = ([None; FEW_FACETS], 0);
        let listed = level.try_facets(RoundedBox::within(bounds, 0.0), &mut self.tests, |key| {
            if len == FEW_FACETS || !level.is_at_outline(key) {
                return ControlFlow::Break(());
            }
            (few[len], len) = (Some(key), len + 1);
            ControlFlow::Continue(())
        });
        if listed.is_break() {
            for row in members {
                self.tests += level.facets_near(reach(row), |key| {
                    self.add(row, Collider::Wall(key), rows, context)
                });
            }
            return;
        }
        for &key in few[..len].iter().flatten() {
            let facet = level.wall(key).primitive;
            let near = dispatch!(context.parameters.simd, |lanes| bodies
                .meeting::<_, CLUSTER>(lanes, members.start, facet.bounds()));
            for row in ones(near).map(|bit| members.start + bit) {
                if row < members.end && facet.may_touch(reach(row)) {
                    self.add(row, Collider::Wall(key), rows, context);
                }
            }
        }
    }

    fn find_bodies<S: Space>(
        &mut self,
        members: Range<usize>,
        bounds: Aabb<S>,
        rows: &SolverRows<'_, S>,
        context: &Context<'_, S>,
    ) {
        let bodies = &rows.boxes.bodies;
        let mut search = |region: Aabb<S>, members: Range<usize>| {
            self.tests += query_bodies(context, region, |obstacle, its_box| {
                let near = match members.len() {
                    1 => u64::from(bodies.get(members.start).overlaps(its_box)),
                    _ => dispatch!(context.parameters.simd, |lanes| bodies
                        .meeting::<_, CLUSTER>(lanes, members.start, its_box)),
                };
                for row in ones(near).map(|bit| members.start + bit) {
                    self.add(row, obstacle, rows, context);
                }
            });
        };
        let volume = |Aabb { min, max }: Aabb<S>| (max - min).reduce(Mul::mul);
        let volumes = members.clone().map(|row| volume(bodies.get(row)));
        if volume(bounds) <= SPARSE * volumes.fold(f32::INFINITY, f32::min) * members.len() as f32 {
            search(bounds, members);
        } else {
            members.for_each(|row| search(bodies.get(row), row..row + 1));
        }
    }

    fn add<S: Space>(
        &mut self,
        row: usize,
        obstacle: Collider,
        rows: &SolverRows<'_, S>,
        context: &Context<'_, S>,
    ) {
        let (state, body) = (context.state, Collider::Body(rows.slot(row) as u32));
        let (role, obstacles_role) = (state.role(body), state.role(obstacle));
        match (role.relation(obstacles_role), obstacle) {
            (Relation::Sense, _) if state.reports(body, obstacle) => {
                self.sensed.push((row as u32, Other::Obstacle(obstacle)));
            }
            (Relation::Collide, Collider::Body(slot))
                if is_pushed_sleeper(state, obstacle, role) =>
            {
                let wakes = is_moving(state, body) && comes_near(row, obstacle, rows, context);
                let index = context.columns.id[slot as usize].0.index;
                self.sleepers.extend(wakes.then_some(index));
            }
            (Relation::Collide, _) if role.yields_to(obstacles_role) => {
                self.pairs.push(ObstaclePair {
                    row: row as u32,
                    obstacle,
                    serial: state.serial(obstacle),
                });
            }
            _ => {}
        }
    }
}

/// Whether the part of its path that its box covers takes a body within the skin of a sleeper.
fn comes_near<S: Space>(
    row: usize,
    sleeper: Collider,
    rows: &SolverRows<'_, S>,
    context: &Context<'_, S>,
) -> bool {
    let (body, sleeper) = (rows.trajectory(row), Obstacle::new(sleeper, context));
    let reach =
        body.radius + sleeper.radius + f64::from(SKIN) * sleeper.smaller_radius(body.radius);
    let radii = f64::from(covered_radii(context.region, &context.parameters.settings));
    let covered = (radii * body.radius / body.displacement.length()).min(1.0);
    let touch = sleeper
        .core
        .first_touch(body.at(0.0), body.displacement * covered, reach);
    touch.is_some()
}
