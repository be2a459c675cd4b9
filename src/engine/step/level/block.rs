//! The search for one block's obstacles.

use std::ops::{ControlFlow, Mul, Range};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::pair::{Found, ObstaclePair, measure};
use super::query::{has_obstacle_bodies, query_bodies, reach};
use super::slab::Slab;
use super::{Blow, pushed_sleeper};
use crate::buffer::push;
use crate::engine::space::Space;
use crate::engine::step::box_tree::CLUSTER;
use crate::engine::step::context::Context;
use crate::engine::step::solver_set::{Other, SolverRows};
use crate::engine::store::{Collider, Column, Relation, WallKey};
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, RoundedBox};
use crate::simd::{Lanes, RecordColumn, dispatch, ones};

/// A cluster asks for bodies once, unless its box is this many times the volume of its bodies'.
const SPARSE: f32 = 24.0;
/// The facets that a block, and else a cluster, tests all its bodies against. Near more, each body asks the index.
const BLOCK_FACETS: usize = 384;
const CLUSTER_FACETS: usize = 24;

#[derive(Default)]
pub(crate) struct BlockCandidates<S: Space> {
    /// By row, then by serial.
    pub(crate) pairs: Vec<ObstaclePair<S>>,
    /// The pairs in which one is a sensor, if events are on.
    pub(crate) sensed: Vec<(u32, Other)>,
    pub(super) sleepers: Vec<Blow>,
    pub(super) tests: u64,
    found: Vec<Found>,
}

impl<S: Space> BlockCandidates<S> {
    /// `found` counts the finds of all blocks. The search stops early once it passes the limit.
    pub(super) fn find(
        &mut self,
        rows: &SolverRows<'_, S>,
        context: &Context<'_, S>,
        found: &AtomicUsize,
    ) {
        self.pairs.clear();
        self.found.clear();
        self.sensed.clear();
        self.sleepers.clear();
        self.tests = 0;
        let (level, clusters) = (&context.state.level, 0..rows.len().div_ceil(CLUSTER));
        for &(key, bounds) in &level.planes {
            self.add_wall(key, bounds, clusters.clone(), rows, context);
        }
        let mut counted = 0;
        let mut is_past_limit = |block: &Self| {
            let held = block.found.len() + block.sensed.len() + block.sleepers.len();
            let new = held - std::mem::replace(&mut counted, held);
            new > 0 && found.fetch_add(new, Relaxed) + new > context.parameters.settings.pair_limit
        };
        let whole = rows.boxes.bounds(rows.boxes.blocks());
        let has_more_facets = level.has_facets()
            && !self.add_few_facets::<BLOCK_FACETS>(whole, clusters.clone(), rows, context);
        let has_bodies = has_obstacle_bodies(context);
        for cluster in clusters.filter(|_| has_more_facets || has_bodies) {
            let (members, bounds) = (
                cluster * CLUSTER..rows.len().min((cluster + 1) * CLUSTER),
                rows.boxes.clusters.get(cluster),
            );
            if has_more_facets
                && !self.add_few_facets::<CLUSTER_FACETS>(
                    bounds,
                    cluster..cluster + 1,
                    rows,
                    context,
                )
            {
                for row in members.clone() {
                    let region = reach(rows.boxes.bodies.get(row), rows.balls[row].get().radius);
                    self.tests += level.facets_near(region, |key| {
                        self.add(row, Collider::Wall(key), rows, context)
                    });
                }
            }
            if has_bodies {
                self.find_bodies(members, bounds, rows, context);
            }
            if is_past_limit(self) {
                return;
            }
        }
        if !is_past_limit(self) {
            self.found
                .sort_unstable_by_key(|found| (found.row, found.serial));
            for of_body in self.found.chunk_by(|a, b| a.row == b.row) {
                measure(of_body, &mut self.pairs, rows, context);
            }
        }
    }

    /// Tests some clusters against each facet within their `bounds`, if those are `FEW` and stand still.
    fn add_few_facets<const FEW: usize>(
        &mut self,
        bounds: Aabb<S>,
        clusters: Range<usize>,
        rows: &SolverRows<'_, S>,
        context: &Context<'_, S>,
    ) -> bool {
        let (level, mut few, mut len) = (&context.state.level, [None; FEW], 0);
        let listed = level.try_facets(RoundedBox::within(bounds, 0.0), &mut self.tests, |key| {
            if len == FEW || !level.is_at_outline(key) {
                return ControlFlow::Break(());
            }
            (few[len], len) = (Some(key), len + 1);
            ControlFlow::Continue(())
        });
        for &key in few[..len].iter().flatten().filter(|_| listed.is_continue()) {
            let wall = level.wall(key);
            let bounds = wall.primitive.bounds().expanded(wall.surface.radius);
            self.add_wall(key, bounds, clusters.clone(), rows, context);
        }
        listed.is_continue()
    }

    /// Adds the bodies of some clusters that may reach a wall, which lies within `bounds`.
    fn add_wall(
        &mut self,
        key: WallKey,
        bounds: Aabb<S>,
        clusters: Range<usize>,
        rows: &SolverRows<'_, S>,
        context: &Context<'_, S>,
    ) {
        let (wall, boxes) = (context.state.level.wall(key), &rows.boxes);
        let slab = Slab::new(&wall, bounds);
        dispatch!(context.parameters.simd, |lanes| {
            for first in clusters.clone().step_by(CLUSTER) {
                let wanted = u64::MAX >> (64 - CLUSTER.min(clusters.end - first));
                self.tests += u64::from(wanted.count_ones());
                for bit in ones(
                    slab.reaching(
                        lanes,
                        &boxes.clusters,
                        first,
                        #[inline(always)]
                        |_| lanes.splat(0.0),
                    ) & wanted,
                ) {
                    let first = (first + bit) * CLUSTER;
                    self.tests += CLUSTER as u64;
                    for row in ones(slab.reaching(
                        lanes,
                        &boxes.bodies,
                        first,
                        #[inline(always)]
                        |row| rows.balls.load(lanes, row).radius,
                    ))
                    .map(|bit| first + bit)
                    {
                        if row < rows.len()
                            && (wall.sweep.is_none() || wall.may_cross(boxes.bodies.get(row)))
                        {
                            self.add(row, Collider::Wall(key), rows, context);
                        }
                    }
                }
            }
        });
    }

    fn find_bodies(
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

    fn add(
        &mut self,
        row: usize,
        obstacle: Collider,
        rows: &SolverRows<'_, S>,
        context: &Context<'_, S>,
    ) {
        let (state, body) = (context.state, Collider::Body(rows.slot(row) as u32));
        let (role, obstacles_role) = (state.role(body), state.role(obstacle));
        match role.relation(obstacles_role) {
            Relation::Sense if state.reports(body, obstacle) => {
                self.sensed.push((row as u32, Other::Obstacle(obstacle)));
            }
            Relation::Collide => {
                let mut stands = role.yields_to(obstacles_role);
                if let Some(sleeper) = pushed_sleeper(state, obstacle, role) {
                    let body = (rows.slot(row), &rows.trajectory(row));
                    self.sleepers.extend(Blow::between(body, sleeper, context));
                    stands &= context.columns.hold.at(sleeper) > 0.0;
                }
                if stands {
                    push(
                        &mut self.found,
                        Found {
                            row: row as u32,
                            obstacle,
                            serial: state.serial(obstacle),
                        },
                    );
                }
            }
            _ => {}
        }
    }
}
