//! Pairs each body with the obstacles near it: walls, resting bodies and earlier sets.

mod block;
mod blow;
mod obstacle;
mod pair;
mod query;
mod slab;

use std::sync::atomic::AtomicUsize;

use super::context::Context;
use super::scheduler::Node;
use super::solver_set::SolverSet;
use crate::broad;
use crate::engine::model::{Error, StepReport};
use crate::engine::space::Space;

pub(super) use block::BlockCandidates;
pub(super) use blow::Blow;
pub(super) use obstacle::{Obstacle, is_moving, pushed_sleeper};
pub(super) use pair::ObstaclePair;
pub(super) use query::{near_obstacles, query_obstacles};

#[derive(Default)]
pub(crate) struct Candidates<S: Space> {
    /// By node. The branches' stay empty.
    pub(super) nodes: Vec<BlockCandidates<S>>,
}

impl<S: Space> Candidates<S> {
    #[inline(never)]
    pub(super) fn find(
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

        Ok(())
    }

    pub(super) fn pairs(&self, node: Node) -> &[ObstaclePair<S>] {
        &self.nodes[node.index].pairs
    }

    /// The sleepers that must wake.
    pub(super) fn sleepers(&self) -> impl Iterator<Item = Blow> {
        self.nodes.iter().flat_map(|block| &block.sleepers).copied()
    }

    pub(super) fn count(&self, report: &mut StepReport) {
        for block in &self.nodes {
            report.pairs += block.pairs.len();
            report.tests += block.tests;
        }
    }
}
