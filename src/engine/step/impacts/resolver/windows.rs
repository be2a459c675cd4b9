//! Lists the pairs anew for each of a few windows of the step.
//!
//! In a hot crowd, most bodies are deflected out of the boxes that they were listed with, and each
//! would search. A box for a shorter time, with room on every side, holds nearly any deflection.

use super::Resolver;
use crate::engine::model::StepReport;
use crate::engine::space::Space;
use crate::engine::step::box_tree::CLUSTER;
use crate::engine::step::broad_phase::{PairLists, keep_colliding, pad};
use crate::engine::step::context::Context;
use crate::engine::step::impacts::schedule::Window;
use crate::engine::step::level::near_obstacles;
use crate::engine::step::scheduler::{BLOCK, Node};
use crate::engine::step::solver_set::{SolverRows, SolverSet, mean_displacement};
use crate::engine::step::tuning::{ROOM, SEARCHED_RADII, SKIN, WINDOW_PAIRS};
use crate::engine::workspace::PairFinder;
use crate::geometry::Euclidean;
use crate::simd::{Floats, Mask, RecordColumn, Records, SimdLevel, Vector, dispatch, ones};

/// A broad phase of its own, since the caller's may fail when the step can no longer be undone.
#[derive(Default)]
pub(crate) struct Relister<S: Space> {
    finder: Option<(SimdLevel, PairFinder<S>)>,
    lists: PairLists<S>,
    has_listed: bool,
    /// Its work in this step. The report counts its pairs as tests, since each is then examined.
    pub(crate) work: StepReport,
}

impl<S: Space> Relister<S> {
    /// Pairs the boxes that the set has now.
    pub(crate) fn list(&mut self, set: &SolverSet<S>, context: &Context<'_, S>) {
        let (parameters, simd) = (context.parameters, context.parameters.simd);
        self.finder.take_if(|(level, _)| *level != simd);
        let built_in = || (simd, PairFinder::built_in(Default::default(), simd));
        let (_, finder) = self.finder.get_or_insert_with(built_in);
        let limit = WINDOW_PAIRS * set.slots.len();
        let found = (self.lists).find(
            (set, &context.state.bodies),
            false,
            finder,
            limit,
            parameters,
            &mut self.work,
        );
        self.has_listed = found.is_ok();
    }

    /// `None` if there were too many pairs.
    pub(crate) fn lists(&self) -> Option<&PairLists<S>> {
        self.has_listed.then_some(&self.lists)
    }
}

impl<S: Space> Resolver<'_, '_, S> {
    /// Gives a block's bodies their boxes for a window, and queues their impacts with obstacles.
    pub(crate) fn open(&mut self, window: Window) {
        let (bodies, context) = (&mut self.rows.bodies, self.context);
        let (len, mut clipped) = (bodies.len(), [0; BLOCK / CLUSTER]);
        let clipped = &mut clipped[..len.div_ceil(CLUSTER)];
        dispatch!(context.parameters.simd, |lanes| {
            for (cluster, clipped) in clipped.iter_mut().enumerate() {
                *clipped = fit_cluster(lanes, bodies, cluster * CLUSTER, window);
            }
            bodies.boxes.fit(len);
        });
        for state in &mut *self.rows.states {
            state.open_window();
        }
        for (cluster, &clipped) in clipped.iter().enumerate() {
            let first = cluster * CLUSTER;
            let (boxes, members) = (&self.rows.bodies.boxes, (1 << CLUSTER.min(len - first)) - 1);
            let near = near_obstacles(context, boxes, (cluster, members), &mut self.impacts.tests);
            for row in ones(near).map(|lane| first + lane) {
                self.rows.states[row].near_obstacle = true;
                let impact =
                    self.first_obstacle(row as u32, self.rows.bodies.boxes.bodies.get(row));
                self.queue_obstacle(row as u32, impact);
            }
            for lane in ones(clipped).filter(|_| context.parameters.settings.continuous) {
                if !self.strikes_nothing(first + lane) {
                    self.plan_search(first + lane, window.start.into());
                }
            }
        }
    }

    /// Takes the node's share of the pairs of a window.
    pub(crate) fn relist(&mut self, node: Node, lists: &PairLists<S>) {
        let (bodies, context) = (&self.rows.bodies, self.context);
        let arena = context.arena();
        let ([a, b], mut len) = lists.of(node, &arena);
        if !context.state.bodies.all_plain() {
            len = keep_colliding([a, b], len, &mut self.impacts.sensed, bodies, context);
        }
        self.impacts.added.iter_mut().for_each(Vec::clear);
        pad(&mut self.impacts.relisted, [&a[..len], &b[..len]]);
    }
}

/// Writes the boxes of the cluster that begins at row `first`. Returns a bit for each body whose
/// box is too short for its path.
#[inline(always)]
fn fit_cluster<L: Records, S: Space>(
    lanes: L,
    rows: &mut SolverRows<'_, S>,
    first: usize,
    window: Window,
) -> u32 {
    let members = first..rows.len().min(first + CLUSTER);
    let (mean, mean_square) = mean_displacement(&rows.paths[members.clone()]);
    let radii = rows.balls[members.clone()]
        .iter()
        .map(|ball| ball.get().radius);
    let radius = radii.sum::<f32>() / members.len() as f32;
    // A deflected body goes off in any direction, about as fast as its neighbours scatter.
    let span = window.end - window.start;
    let spread = (mean_square - mean.length_squared()).max(0.0).sqrt();
    let room = Vector::diagonal(lanes.splat((ROOM[S::LEN - 2] * spread * span).min(2.0 * radius)));
    let (drift, still) = (Vector::splat(lanes, mean * span), Vector::zero(lanes));
    let mut clipped = 0;
    for row in (first..first + CLUSTER).step_by(L::WIDTH) {
        let (ball, path) = (rows.balls.load(lanes, row), rows.paths.load(lanes, row));
        let center = ball.center + path.displacement * (lanes.splat(window.start) - path.start);
        let swept = path.displacement * lanes.splat(span);
        let most = ball.radius.max(lanes.splat(radius)) * lanes.splat(SEARCHED_RADII);
        let is_clipped = swept.max_norm().gt(most) & lanes.first(rows.len().saturating_sub(row));
        clipped |= is_clipped.bits() << (row - first);
        let (most, margin) = (
            Vector::diagonal(most),
            ball.radius * lanes.splat(1.0 + SKIN),
        );
        let back = swept.min(drift.min(still) - room).max(-most) - Vector::diagonal(margin);
        let ahead = swept.max(drift.max(still) + room).min(most) + Vector::diagonal(margin);
        (center + back).store(&mut rows.boxes.bodies.min, row);
        (center + ahead).store(&mut rows.boxes.bodies.max, row);
    }
    clipped
}
