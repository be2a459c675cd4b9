//! Pairs each body with the obstacles near it: walls, resting bodies and earlier sets.

mod block;
mod obstacle;

use std::sync::atomic::AtomicUsize;

use super::context::Context;
use super::scheduler::Node;
use super::solver_set::{Other, SolverSet};
use crate::broad;
use crate::engine::model::{Error, StepReport};
use crate::engine::space::Space;
use crate::engine::store::{Region, Relation};
use crate::simd::dispatch;
pub(super) use block::{BlockCandidates, ObstaclePair};
pub(super) use obstacle::{Obstacle, is_moving, is_pushed_sleeper, query_obstacles};

#[derive(Default)]
pub(crate) struct Candidates {
    /// By node. The branches' stay empty.
    pub(super) nodes: Vec<BlockCandidates>,
}

impl Candidates {
    #[inline(never)]
    pub(super) fn find<S: Space>(
        &mut self,
        set: &mut SolverSet<S>,
        context: &Context<'_, S>,
    ) -> Result<(), Error> {
        let (found, limit) = (AtomicUsize::new(0), context.parameters.settings.pair_limit);
        context
            .scheduler
            .each_block(&mut self.nodes, set.rows(), |_, block, rows| {
                block.find(rows, context, &found);
            });
        if found.into_inner() > limit {
            return Err(broad::Error::TooManyPairs { limit }.into());
        }
        if context.region == Region::Kinematic && context.parameters.events {
            self.sense_kinematic(set, context);
        }
        Ok(())
    }

    /// Kinematic bodies pass through each other, but a sensor among them still notices the rest.
    fn sense_kinematic<S: Space>(&mut self, set: &SolverSet<S>, context: &Context<'_, S>) {
        let roles = &context.columns.role[set.slots.clone()];
        for (row, role) in roles.iter().enumerate().filter(|(_, role)| role.sensor) {
            let mut visit = |other: usize| {
                if role.relation(roles[other]) == Relation::Sense {
                    // The first block counts its rows as the whole set does.
                    self.nodes[0]
                        .sensed
                        .push((row as u32, Other::Row(other as u32)));
                }
            };
            let region = set.boxes.bodies.get(row);
            dispatch!(context.parameters.simd, |lanes| set
                .boxes
                .query(lanes, region, &mut visit));
        }
    }

    pub(super) fn pairs(&self, node: Node) -> &[ObstaclePair] {
        &self.nodes[node.index].pairs
    }

    /// The sleepers that must wake, by the index of their handles.
    pub(super) fn sleepers(&self) -> impl Iterator<Item = u32> {
        self.nodes.iter().flat_map(|block| &block.sleepers).copied()
    }

    pub(super) fn count(&self, report: &mut StepReport) {
        for block in &self.nodes {
            report.pairs += block.pairs.len();
            report.tests += block.tests;
        }
    }
}
