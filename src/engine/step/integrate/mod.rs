//! Carries the bodies into their solver set at the start of a step, and back at its end.

mod finalize;
mod predict;

use super::context::{Context, Parameters};
use super::order;
use super::scheduler::{Node, Scheduler};
use super::solver_set::SolverSet;
use crate::engine::model::Error;
use crate::engine::store::{Bodies, Region};
use crate::simd::dispatch;
use finalize::{BodyRows, finalize_block};
pub(super) use predict::FreeFlight;
use predict::{Prediction, predict_block};

#[derive(Default)]
pub(crate) struct Integrator {
    /// By node. Only the blocks' are used.
    nodes: Vec<Prediction>,
}

impl Integrator {
    /// Gives each body its path in free flight, and a box around that.
    #[inline(never)]
    pub(super) fn predict(
        &mut self,
        set: &mut SolverSet,
        context: &Context<'_>,
    ) -> Result<(), Error> {
        set.resize(context.state.bodies.range(context.region));
        context
            .scheduler
            .each_block(&mut self.nodes, set.rows(), |_, block, rows| {
                *block = dispatch!(context.parameters.simd, |lanes| predict_block(
                    lanes, rows, context
                ));
                block.drift = order::drift(rows);
            });
        match self.nodes.iter().find_map(|block| block.too_fast) {
            Some(slot) => Err(Error::TooFast(context.columns.id[slot])),
            None => Ok(()),
        }
    }

    /// Whether any of a block's bodies outruns its box.
    pub(super) fn has_bullets(&self, block: Node) -> bool {
        self.nodes[block.index].has_bullets
    }

    /// Moves each body to the end of its path.
    #[inline(never)]
    pub(super) fn finalize(
        &mut self,
        set: &SolverSet,
        region: Region,
        bodies: &mut Bodies,
        parameters: &Parameters,
    ) {
        debug_assert_eq!(set.slots, bodies.range(region));
        let scheduler = Scheduler::new(set.slots.len(), parameters.threads);
        let rows = BodyRows::new(&mut bodies.columns, set.slots.clone());
        scheduler.each_block(&mut self.nodes, rows, |node, _, rows| {
            dispatch!(parameters.simd, |lanes| {
                finalize_block(lanes, rows, set, node.start, region, parameters);
            });
        });
        let blocks = self.nodes.iter().step_by(2);
        bodies.disorder[region as usize] += blocks.fold(0.0, |sum, block| sum + block.drift);
    }
}
