//! Bounces and continuous collision: paths are broken at their impacts, in the order of time.
//!
//! Each node of the scheduler has a queue of its own, so blocks run side by side. The step is cut
//! into slices of time. In each, a node scans its pairs, resolves the independent bounces in lanes,
//! and queues the rest. The blocks go first, and then each branch looks across its two halves for
//! what their deflected bodies now hit. So an impact is late by a slice at most. Bullets cross many
//! blocks in a slice, so they go before all that, in one queue.

mod bounces;
mod dissipation;
mod listed;
mod plan;
mod predict;
mod queue;
mod resolver;
mod response;
mod round;
mod rows;
mod run;
mod scan;
mod search;
mod time_of_impact;
mod windows;

use super::broad_phase::Frames;
use super::contacts::Contacts;
use super::context::Context;
use super::integrate::Integrator;
use super::level::Candidates;
use super::scheduler::{BLOCK, Node, Scheduler, Visit};
use super::solver_set::SolverSet;
use crate::buffer::resize;
use crate::engine::model::StepReport;
use crate::engine::space::Space;
use crate::simd::dispatch;
use plan::Plan;
use resolver::{NodeImpacts, Resolver, Slice};
use rows::{ImpactRows, ImpactState, Work};
use windows::{Relister, Window};

#[derive(Default)]
pub(crate) struct Impacts<S: Space> {
    nodes: Vec<NodeImpacts<S>>,
    /// The bullets' queue, for the whole set.
    bullets: NodeImpacts<S>,
    /// By row, and by block; see [`ImpactRows`].
    states: Vec<ImpactState>,
    work: Vec<Work>,
    relister: Relister<S>,
}

/// What the earlier stages found.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a, S: Space> {
    pub(super) integrator: &'a Integrator,
    pub(super) candidates: &'a Candidates,
    pub(super) frames: Option<&'a Frames<S>>,
    pub(super) contacts: &'a Contacts<S>,
}

impl<S: Space> Inputs<'_, S> {
    /// Starts a node's step from the boxes and obstacles that were listed for all of it.
    fn begin(self, resolver: &mut Resolver<'_, '_, S>, node: Node, has_bullets: bool) {
        resolver.begin(node);
        resolver.predict_obstacles(self.candidates.pairs(node));
        let may_stray =
            self.contacts.nodes[node.index].is_active || self.integrator.is_cut_short(node);
        if node.is_block() && (may_stray || self.integrator.is_fast(node)) {
            resolver.plan_searches(node, may_stray, has_bullets);
        }
    }
}

impl<S: Space> Impacts<S> {
    #[inline(never)]
    pub(super) fn resolve(
        &mut self,
        set: &mut SolverSet<S>,
        inputs: Inputs<'_, S>,
        context: &Context<'_, S>,
    ) {
        resize(&mut self.states, set.balls.len());
        resize(&mut self.work, set.balls.len().div_ceil(BLOCK));
        self.bullets.clear();
        self.relister.work = StepReport::default();

        let plan = Plan::new(inputs.contacts, set.slots.len(), context.region);
        let has_bullets = plan.has_branches && inputs.integrator.any_fast() && !plan.has_windows();
        if has_bullets {
            self.resolve_bullets(set, inputs, context);
        }
        for number in 1..=plan.slices {
            if let Some(window) = plan.window_from(number) {
                self.open(window, set, context);
            }
            let begins = number == 1 && !has_bullets && !plan.has_windows();
            self.resolve_slice(plan, number, begins, set, inputs, context);
        }

        let rows = ImpactRows::new(set, &mut self.states, &mut self.work);
        let can_jam = inputs.integrator.can_jam();
        (context.scheduler).each_block(&mut self.nodes, rows, |_, _, rows| match can_jam {
            true => dispatch!(context.parameters.simd, |lanes| dissipation::tally(
                lanes, rows, context
            )),
            false => rows.bodies.dissipation.fill(0),
        });
    }

    fn resolve_bullets(
        &mut self,
        set: &mut SolverSet<S>,
        inputs: Inputs<'_, S>,
        context: &Context<'_, S>,
    ) {
        let (scheduler, slice) = (context.scheduler, Slice::WHOLE_STEP);
        let rows = ImpactRows::new(set, &mut self.states, &mut self.work);
        scheduler.walk(&mut self.nodes, rows, &|visit, node, impacts, rows| {
            if visit != Visit::Down {
                let resolver = &mut Resolver::new(impacts, rows, slice, inputs.frames, context);
                inputs.begin(resolver, node, true);
            }
        });
        let rows = &mut ImpactRows::new(set, &mut self.states, &mut self.work);
        let mut resolver = Resolver::new(&mut self.bullets, rows, slice, inputs.frames, context);
        for (node, impacts) in scheduler.nodes().zip(&self.nodes) {
            for &row in &impacts.bullets {
                resolver.plan_search(node.start + row as usize, 0.0);
            }
        }
        resolver.run();
    }

    fn open(&mut self, window: Window, set: &mut SolverSet<S>, context: &Context<'_, S>) {
        let rows = ImpactRows::new(set, &mut self.states, &mut self.work);
        (context.scheduler).walk(&mut self.nodes, rows, &|visit, node, impacts, rows| {
            let mut resolver = Resolver::new(impacts, rows, Slice::WHOLE_STEP, None, context);
            if window.start == 0.0 && visit != Visit::Down {
                resolver.begin(node);
            }
            if visit == Visit::Block {
                resolver.open(window);
            }
        });
        self.relister.list(set, context.parameters);
    }

    /// `begins` if the nodes have yet to begin the step.
    fn resolve_slice(
        &mut self,
        plan: Plan,
        number: u8,
        begins: bool,
        set: &mut SolverSet<S>,
        inputs: Inputs<'_, S>,
        context: &Context<'_, S>,
    ) {
        let lists = self.relister.lists().filter(|_| plan.has_windows());
        let (opens, is_last) = (plan.window_from(number).is_some(), number == plan.slices);
        let rows = ImpactRows::new(set, &mut self.states, &mut self.work);
        (context.scheduler).walk(&mut self.nodes, rows, &|visit, node, impacts, rows| {
            if visit == Visit::Down {
                return;
            }
            let rescans = plan.rescans && (node.is_block() || !is_last);
            let slice = plan.slice(number, rescans);
            let mut resolver = Resolver::new(impacts, rows, slice, inputs.frames, context);
            if begins {
                inputs.begin(&mut resolver, node, false);
            }
            if let Some(lists) = lists.filter(|_| opens) {
                resolver.relist(node, lists);
            }
            let contacts = &inputs.contacts.nodes[node.index];
            if node.is_block() && contacts.meeting > BLOCK / 64 {
                resolver.preload();
            }
            let relisted = std::mem::take(&mut resolver.impacts.relisted);
            let pairs = lists.map_or(&contacts.unconstrained, |_| &relisted);
            resolver.round(pairs);
            if !node.is_block() && plan.has_branches {
                resolver.search_across(node.lower_blocks());
            }
            resolver.run();
            if is_last && rescans {
                resolver.finish(pairs);
            }
            impacts.relisted = relisted;
        });
    }

    /// What each queue resolved, with the row that it counts from.
    pub(super) fn nodes(
        &self,
        scheduler: Scheduler,
    ) -> impl Iterator<Item = (usize, &NodeImpacts<S>)> {
        let starts = scheduler.nodes().map(|node| node.start);
        starts.zip(&self.nodes).chain([(0, &self.bullets)])
    }

    pub(super) fn count(&self, report: &mut StepReport) {
        report.tests += self.relister.work.pairs as u64;
        for impacts in self.nodes.iter().chain([&self.bullets]) {
            report.contacts += impacts.count;
            report.impacts += impacts.count;
            report.tests += impacts.tests;
        }
    }
}
