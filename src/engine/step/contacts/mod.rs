//! Turns pairs into soft contact constraints, in batches that are solved in lanes.
//!
//! [`classify`] chooses the pairs, `colour` batches them, [`body_pairs`] and [`obstacle_pairs`]
//! fill in their geometry, and [`warm_start`] applies what they carried a step ago.

mod body_pairs;
mod classify;

mod constraint;
mod jamming;
mod kernel;
mod manifolds;
mod obstacle_pairs;
pub(super) mod rolling;
mod tangles;
pub(super) mod warm_start;

use super::broad_phase::PairLists;
use super::context::Context;
use super::integrate::Integrator;
use super::level::Candidates;
use super::links::LinkPlan;
use super::scheduler::{Node, Visit};
use super::solver_set::SolverSet;
use crate::buffer::resize;
use crate::engine::model::StepReport;
use crate::engine::space::Space;
use crate::engine::store::ContactCache;
use crate::simd::MAX_WIDTH;
pub(super) use constraint::{Batch, ContactRows, NodeContacts, Opposite, Side};
pub(super) use jamming::collision_dissipation;
pub(super) use kernel::{Impulse, Pass, RelativeMotion, run};

#[derive(Default)]
pub(crate) struct Contacts<S: Space> {
    pub(super) nodes: Vec<NodeContacts<S>>,
    pub(super) tangles: tangles::Tangles<S>,
    /// By row; see [`ContactRows`].
    colours: Vec<u32>,
}

/// What the earlier stages found for a set.
#[derive(Clone, Copy)]
pub(super) struct Found<'a, S: Space> {
    pub(super) integrator: &'a Integrator,
    pub(super) candidates: &'a Candidates<S>,
    pub(super) links: &'a LinkPlan,
}

impl<S: Space> Contacts<S> {
    /// Builds each node's constraints, and warm-starts them while they are in cache. A set whose
    /// bodies do not meet each other has no `pairs`.
    #[inline(never)]
    pub(super) fn build(
        &mut self,
        set: &mut SolverSet<S>,
        cache: &mut ContactCache<S>,
        pairs: Option<&PairLists<S>>,
        Found {
            integrator,
            candidates,
            links,
        }: Found<'_, S>,
        context: &Context<'_, S>,
    ) {
        let can_jam = integrator.can_jam();
        if let Some(pairs) = pairs.filter(|_| can_jam) {
            jamming::add_dissipation(set, pairs, context);
        }
        resize(&mut self.colours, set.balls.len());
        self.walk(set, cache, context, &|visit, node, contacts, rows| {
            if visit == Visit::Block {
                context.preload(rows.bodies.balls);
                context.preload(rows.bodies.paths);
            }
            if visit != Visit::Up {
                let arena = &*context.arena();
                contacts.count = 0;
                contacts.sensed.clear();
                if let Some(pairs) = pairs {
                    let soft = classify::classify(
                        contacts,
                        node,
                        pairs,
                        can_jam,
                        &rows.bodies,
                        context,
                        arena,
                    );
                    body_pairs::build(contacts, soft, rows, context, arena);
                }
                obstacle_pairs::build(contacts, candidates.pairs(node), rows, context, arena);
                rolling::build(contacts, &rows.bodies, context);
                contacts.mark_fixed(
                    context
                        .columns
                        .fixed_rotation
                        .slice(rows.bodies.slots.clone()),
                );
                contacts
                    .links
                    .build(links, node, &mut rows.bodies, rows.colours, context, arena);
                contacts.total_impulses.clear();
                if context.parameters.events {
                    let batches = contacts.with_bodies.len() + contacts.with_obstacles.len();
                    contacts.total_impulses.resize(batches, [0.0; MAX_WIDTH]);
                }
            }
            if visit == Visit::Block {
                warm_start::rewind(contacts, rows, context);
            }
            if visit != Visit::Down {
                warm_start::apply(contacts, rows, context);
            }
        });
        self.tangles.find(&mut self.nodes, set, context);
    }

    /// Visits each node's contacts with the rows below it.
    pub(super) fn walk(
        &mut self,
        set: &mut SolverSet<S>,
        cache: &mut ContactCache<S>,
        context: &Context<'_, S>,
        task: &(impl Fn(Visit, Node, &mut NodeContacts<S>, &mut ContactRows<'_, S>) + Sync),
    ) {
        let start = set.slots.end;
        let (cached, lens) = (
            cache.entries.split_at_mut(start),
            cache.lens.split_at_mut(start),
        );
        let rows = ContactRows {
            cached: &mut cached.0[set.slots.start..],
            cached_lens: &mut lens.0[set.slots.start..],
            resting: constraint::RestingLoads {
                start,
                cached: cached.1,
                lens: lens.1,
            },
            colours: &mut self.colours,
            bodies: set.rows(),
        };
        context.scheduler.walk(&mut self.nodes, rows, task);
    }

    pub(super) fn count(&self, report: &mut StepReport) {
        for node in &self.nodes {
            report.contacts += node.count;
            report.lanes[0] += node.count;
            report.lanes[1] += MAX_WIDTH * (node.with_bodies.len() + node.with_obstacles.len());
        }
    }
}
