//! Bounces and continuous collision: paths are broken at their impacts, in the order of time.
//!
//! Each node of the scheduler has a queue of its own, so blocks run side by side. The step is cut
//! into slices of time. In each, the blocks go first, and then each branch looks across its two
//! halves for what their deflected bodies now hit. So an impact between two blocks is late by a
//! slice at most. Bullets cross many blocks in a slice, so they go before all that, in one queue.

mod listed;
mod predict;
mod queue;
mod resolver;
mod response;
mod rows;
mod run;
mod scan;
mod search;
mod time_of_impact;

use super::broad_phase::Frames;
use super::contacts::Contacts;
use super::context::Context;
use super::integrate::Integrator;
use super::level::Candidates;
use super::scheduler::{BLOCK, Node, Scheduler, Visit};
use super::solver_set::SolverSet;
use super::tuning::{IMPACTS_A_SLICE, SLICES};
use crate::buffer::resize;
use crate::engine::model::StepReport;
use crate::engine::store::Region;
use resolver::{NodeImpacts, Resolver, Slice};
use rows::{ImpactRows, ImpactState, Work};

#[derive(Default)]
pub(crate) struct Impacts {
    nodes: Vec<NodeImpacts>,
    /// The bullets' queue, for the whole set.
    bullets: NodeImpacts,
    /// By row, and by block; see [`ImpactRows`].
    states: Vec<ImpactState>,
    work: Vec<Work>,
}

impl Impacts {
    #[inline(never)]
    pub(super) fn resolve(
        &mut self,
        set: &mut SolverSet,
        integrator: &Integrator,
        candidates: &Candidates,
        frames: Option<&Frames>,
        contacts: &Contacts,
        context: &Context<'_>,
    ) {
        let scheduler = context.scheduler;
        // One-way bodies never meet each other, so no order between blocks matters to them.
        let has_branches = scheduler.node_count() > 1 && context.region == Region::Dynamic;
        resize(&mut self.states, set.discs.len());
        resize(&mut self.work, set.discs.len().div_ceil(BLOCK));
        self.bullets.clear();

        let may_have_bullets = has_branches && integrator.any_fast();
        let begin = |resolver: &mut Resolver<'_, '_>, node: Node| {
            resolver.begin(node);
            resolver.predict_obstacles(candidates.pairs(node));
            if node.is_block() && (contacts.nodes[node.index].is_active || integrator.is_fast(node))
            {
                resolver.plan_searches(node, may_have_bullets);
            }
        };
        if may_have_bullets {
            let rows = ImpactRows::new(set, &mut self.states, &mut self.work);
            scheduler.walk(&mut self.nodes, rows, &|visit, node, impacts, rows| {
                if visit != Visit::Down {
                    begin(
                        &mut Resolver::new(impacts, rows, Slice::WHOLE_STEP, frames, context),
                        node,
                    );
                }
            });
            let rows = &mut ImpactRows::new(set, &mut self.states, &mut self.work);
            let mut resolver =
                Resolver::new(&mut self.bullets, rows, Slice::WHOLE_STEP, frames, context);
            for (node, impacts) in scheduler.nodes().zip(&self.nodes) {
                impacts
                    .bullets
                    .iter()
                    .for_each(|&row| resolver.plan_search(node.start + row as usize));
            }
            resolver.run();
        }

        let meeting: usize = contacts.nodes.iter().map(|node| node.meeting).sum();
        let wanted = meeting as f32 / (IMPACTS_A_SLICE * set.slots.len() as f32);
        let slices = (wanted.ceil() as u8).clamp(1, if has_branches { SLICES } else { 1 });
        for number in 1..=slices {
            let rows = ImpactRows::new(set, &mut self.states, &mut self.work);
            scheduler.walk(&mut self.nodes, rows, &|visit, node, impacts, rows| {
                if visit == Visit::Down {
                    return;
                }
                // A single block is small enough to search around every impact, in strict order of time.
                let is_last = number == slices;
                let rescans = has_branches && (node.is_block() || !is_last);
                let mut resolver = Resolver::new(
                    impacts,
                    rows,
                    Slice::new(number, slices, rescans),
                    frames,
                    context,
                );
                if number == 1 && !may_have_bullets {
                    begin(&mut resolver, node);
                }
                let contacts = &contacts.nodes[node.index];
                if node.is_block() && contacts.meeting > BLOCK / 64 {
                    resolver.preload();
                }
                resolver.predict_pairs(&contacts.unconstrained);
                if !node.is_block() && has_branches {
                    resolver.search_across(node.lower_blocks());
                }
                resolver.run();
                if is_last && rescans {
                    resolver.finish(&contacts.unconstrained);
                }
            });
        }
    }

    /// What each queue resolved, with the row that it counts from.
    pub(super) fn nodes(
        &self,
        scheduler: Scheduler,
    ) -> impl Iterator<Item = (usize, &NodeImpacts)> {
        let starts = scheduler.nodes().map(|node| node.start);
        starts.zip(&self.nodes).chain([(0, &self.bullets)])
    }

    pub(super) fn count(&self, report: &mut StepReport) {
        for impacts in self.nodes.iter().chain([&self.bullets]) {
            report.contacts += impacts.count;
            report.impacts += impacts.count;
            report.tests += impacts.tests;
        }
    }
}
