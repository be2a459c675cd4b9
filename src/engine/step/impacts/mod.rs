//! Bounces and continuous collision: paths are broken at their impacts, in the order of time.
//!
//! Each node of the scheduler has a queue of its own, so blocks run side by side. The [`schedule`] lists the
//! passes over them. In each, a node's [`resolver`] has [`find`] predict the impacts, and [`respond`] apply them.

// Each imports only those before it.
mod rows;

mod queue;

mod schedule;

mod find;

mod respond;

mod resolver;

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
use crate::engine::store::Region;
use crate::simd::dispatch;
use resolver::windows::Relister;
use resolver::{NodeImpacts, Resolver};
use respond::dissipation;
use rows::{ImpactRows, ImpactState, Work};
use schedule::{Forecast, Pass, Round, Schedule, Source, Window};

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
    pub(super) candidates: &'a Candidates<S>,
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

        let nodes = || inputs.contacts.nodes.iter();
        let schedule = Schedule::new(Forecast {
            dimensions: S::LEN,
            bodies: set.slots.len(),
            has_pairs: context.region == Region::Dynamic,
            any_fast: inputs.integrator.any_fast(),
            meeting: nodes().map(|node| node.meeting).sum(),
            scattering: nodes().map(|node| node.scattering).sum(),
        });
        for pass in schedule.passes() {
            match pass {
                Pass::Bullets => self.resolve_bullets(set, inputs, context),
                Pass::Open(window) => self.open(window, set, context),
                Pass::Round { number, source } => {
                    self.resolve_round(schedule, number, source, set, inputs, context)
                }
            }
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
        let (scheduler, round) = (context.scheduler, Round::WHOLE_STEP);
        let rows = ImpactRows::new(set, &mut self.states, &mut self.work);
        scheduler.walk(&mut self.nodes, rows, &|visit, node, impacts, rows| {
            if visit != Visit::Down {
                let resolver = &mut Resolver::new(impacts, rows, round, inputs.frames, context);
                inputs.begin(resolver, node, true);
            }
        });
        let rows = &mut ImpactRows::new(set, &mut self.states, &mut self.work);
        let mut resolver = Resolver::new(&mut self.bullets, rows, round, inputs.frames, context);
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
            let mut resolver = Resolver::new(impacts, rows, Round::WHOLE_STEP, None, context);
            if window.start == 0.0 && visit != Visit::Down {
                resolver.begin(node);
            }
            if visit == Visit::Block {
                resolver.open(window);
            }
        });
        self.relister.list(set, context);
    }

    fn resolve_round(
        &mut self,
        schedule: Schedule,
        number: u8,
        source: Source,
        set: &mut SolverSet<S>,
        inputs: Inputs<'_, S>,
        context: &Context<'_, S>,
    ) {
        let lists = self.relister.lists().filter(|_| schedule.window.is_some());
        let is_last = number == schedule.rounds;
        let rows = ImpactRows::new(set, &mut self.states, &mut self.work);
        (context.scheduler).walk(&mut self.nodes, rows, &|visit, node, impacts, rows| {
            if visit == Visit::Down {
                return;
            }
            let rescans = schedule.rescans && (node.is_block() || !is_last);
            let round = schedule.round(number, rescans);
            let mut resolver = Resolver::new(impacts, rows, round, inputs.frames, context);
            if source == Source::Step {
                inputs.begin(&mut resolver, node, false);
            }
            if let Some(lists) = lists.filter(|_| source == Source::Window) {
                resolver.relist(node, lists);
            }
            let contacts = &inputs.contacts.nodes[node.index];
            if node.is_block() && contacts.meeting > BLOCK / 64 {
                resolver.preload();
            }
            let relisted = std::mem::take(&mut resolver.impacts.relisted);
            let pairs = lists.map_or(&contacts.unconstrained, |_| &relisted);
            resolver.scan_pairs(pairs);
            if !node.is_block() && schedule.has_branches {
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
