//! Carries the bodies into their solver set at the start of a step, and back at its end.

mod finalize;
mod flight;
mod predict;

use super::context::{Context, Parameters};
use super::order;
use super::scheduler::{Node, Scheduler};
use super::solver_set::SolverSet;
use super::tuning::OUTRUNNING;
use crate::engine::model::Error;
use crate::engine::space::Space;
use crate::engine::store::{Bodies, Region};
use crate::invariant::invariant;
use crate::simd::dispatch;
use finalize::{BodyRows, finalize_block};
pub(super) use flight::FreeFlight;
use predict::{Prediction, predict_block};

#[derive(Default)]
pub(crate) struct Integrator {
    /// By node. Only the blocks' are used.
    nodes: Vec<Prediction>,
}

impl Integrator {
    /// Gives each body its path in free flight, and a box around that.
    #[inline(never)]
    pub(super) fn predict<S: Space>(
        &mut self,
        set: &mut SolverSet<S>,
        context: &Context<'_, S>,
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

    /// Whether any of a block's bodies is too fast to be listed by the box around its whole path.
    pub(super) fn is_fast(&self, block: Node) -> bool {
        self.nodes[block.index].is_fast
    }

    /// Whether the box of any of its bodies covers only a part of its path.
    pub(super) fn is_cut_short(&self, block: Node) -> bool {
        self.nodes[block.index].is_cut_short
    }

    pub(super) fn any_fast(&self) -> bool {
        self.nodes.iter().any(|block| block.is_fast)
    }

    pub(super) fn smallest_radius(&self) -> f32 {
        let radii = self
            .nodes
            .iter()
            .step_by(2)
            .map(|block| block.smallest_radius);
        radii.fold(f32::MAX, f32::min)
    }

    /// The least mass and the greatest.
    pub(super) fn masses(&self) -> [f32; 2] {
        (self.nodes.iter().step_by(2)).fold([f32::MAX, 0.0], |[least, most], block| {
            [least.min(block.lightest), most.max(block.heaviest)]
        })
    }

    /// Whether jamming can matter: if a body bounces with a loss, or is too fast for a soft contact
    /// with the smallest.
    pub(super) fn can_jam(&self) -> bool {
        let blocks = || self.nodes.iter().step_by(2);
        let smallest = self.smallest_radius();
        let outruns = blocks().any(|block| block.longest_path > OUTRUNNING * smallest);
        blocks().any(|block| block.bounces || (block.is_lossy && outruns))
    }

    /// Moves each body to the end of its path.
    #[inline(never)]
    pub(super) fn finalize<S: Space>(
        &mut self,
        set: &SolverSet<S>,
        region: Region,
        bodies: &mut Bodies<S>,
        parameters: &Parameters<S>,
    ) {
        invariant!(set.slots == bodies.range(region));
        let scheduler = Scheduler::new(set.slots.len(), parameters.threads);
        let (rows, fall) = BodyRows::new(&mut bodies.columns, set.slots.clone());
        scheduler.each_block(&mut self.nodes, rows, |node, _, rows| {
            dispatch!(parameters.simd, |lanes| {
                finalize_block(lanes, rows, &fall, set, node.start, region, parameters);
            });
        });
        let blocks = self.nodes.iter().step_by(2);
        bodies.disorder[region as usize] += blocks.fold(0.0, |sum, block| sum + block.drift);
    }
}
