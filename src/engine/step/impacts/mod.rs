//! Bounces and continuous collision: paths are broken at their impacts, in the order of time.
//!
//! Impacts that are fast or involve an obstacle go first, in one queue for the whole set. The
//! others are slow, so each branch and block then resolves its own. A block takes two rounds: one
//! more scan of its pairs in lanes is cheaper than a search around each deflected body.

mod predict;
mod queue;
mod resolver;
mod response;
mod scan;
mod time_of_impact;

use super::contacts::Contacts;
use super::context::Context;
use super::integrate::Integrator;
use super::level::Candidates;
use super::scheduler::{Scheduler, Visit};
use super::solver_set::SolverSet;
use crate::buffer::resize;
use crate::engine::model::StepReport;
use crate::engine::store::Region;
use queue::{ImpactRows, ImpactState};
use resolver::{NodeImpacts, Resolver};

#[derive(Default)]
pub(crate) struct Impacts {
    nodes: Vec<NodeImpacts>,
    /// The queue for the whole set.
    shared: NodeImpacts,
    /// By row.
    states: Vec<ImpactState>,
}

impl Impacts {
    #[inline(never)]
    pub(super) fn resolve(
        &mut self,
        set: &mut SolverSet,
        integrator: &Integrator,
        candidates: &Candidates,
        contacts: &Contacts,
        context: &Context<'_>,
    ) {
        let scheduler = context.scheduler;
        // One-way bodies never meet each other, so no order between blocks matters to them.
        let shares = scheduler.node_count() > 1 && context.region == Region::Dynamic;
        self.states.clear();
        resize(&mut self.states, set.discs.len());
        self.shared.clear();

        let rows = ImpactRows::new(set, &mut self.states);
        scheduler.walk(&mut self.nodes, rows, &|visit, node, impacts, rows| {
            let (contacts, is_block) = (&contacts.nodes[node.index], visit == Visit::Block);
            if is_block && contacts.unconstrained[0].len() > rows.bodies.len() / 8 {
                rows.preload(context);
            }
            if visit != Visit::Up {
                impacts.clear();
                impacts.reserve(if is_block { rows.bodies.len() / 8 } else { 32 }, shares);
                let mut resolver = Resolver {
                    impacts,
                    rows,
                    context,
                };
                resolver.predict_pairs(&contacts.unconstrained, shares);
                resolver.predict_obstacles(candidates.pairs(node), shares);
                let may_leave_boxes =
                    is_block && (contacts.is_active || integrator.has_bullets(node));
                if may_leave_boxes && context.parameters.settings.continuous {
                    resolver.predict_searches(shares);
                }
            }
        });

        if shares {
            let (impacts, rows) = (
                &mut self.shared,
                &mut ImpactRows::new(set, &mut self.states),
            );
            for (node, local) in scheduler.nodes().zip(&mut self.nodes) {
                for event in local.for_shared.drain(..) {
                    impacts.queue.push(event.shifted(node.start as u32));
                }
            }
            Resolver {
                impacts,
                rows,
                context,
            }
            .run(false);
        }

        let rows = ImpactRows::new(set, &mut self.states);
        scheduler.walk(&mut self.nodes, rows, &|visit, node, impacts, rows| {
            if visit == Visit::Block && !impacts.queue.is_empty() {
                rows.preload(context);
                let boxes = &rows.bodies.boxes.bodies;
                boxes
                    .min
                    .iter()
                    .chain(&boxes.max)
                    .for_each(|side| context.preload(side));
            }
            let mut resolver = Resolver {
                impacts,
                rows,
                context,
            };
            resolver.run(shares);
            if shares && visit == Visit::Block && resolver.rows.any_deflected() {
                resolver.predict_pairs(&contacts.nodes[node.index].unconstrained, false);
                resolver.run(false);
            }
        });
    }

    /// What each queue resolved, with the row that it counts from.
    pub(super) fn nodes(
        &self,
        scheduler: Scheduler,
    ) -> impl Iterator<Item = (usize, &NodeImpacts)> {
        let starts = scheduler.nodes().map(|node| node.start);
        starts.zip(&self.nodes).chain([(0, &self.shared)])
    }

    pub(super) fn count(&self, report: &mut StepReport) {
        for impacts in self.nodes.iter().chain([&self.shared]) {
            report.contacts += impacts.count;
            report.impacts += impacts.count;
            report.tests += impacts.tests;
        }
    }
}
