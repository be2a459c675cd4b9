//! What the impacts stage keeps for each body and each block during a step.

use crate::engine::step::context::Context;
use crate::engine::step::scheduler::{PerBlock, Rows, rows};
use crate::engine::step::solver_set::{SolverRows, SolverSet};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ImpactState {
    /// Changes whenever the path does, which voids what was predicted from it.
    pub(super) generation: u16,
    /// Its impacts with bodies no lighter than itself, and with obstacles.
    pub(super) with_bodies: u8,
    pub(super) with_obstacles: u8,
    /// The number of the slice in which it searched along its present path, or 0.
    pub(super) searched_in: u8,
    /// Whether it may meet a body that it is not listed with.
    pub(super) is_unlisted: bool,
    /// Whether an obstacle is listed for it.
    pub(super) near_obstacle: bool,
    /// Whether an obstacle may lie on its path.
    pub(super) obstructed: bool,
}

/// What a block spends on impacts between bodies.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    /// The clusters and bodies that searches came across.
    pub(super) searched: u32,
    pub(super) impacts: u32,
}

rows! {
    pub(super) struct ImpactRows<'a> {
        pub(super) bodies: SolverRows<'a>,
        pub(super) states: &'a mut [ImpactState],
        pub(super) work: PerBlock<'a, Work>,
    }
}

impl<'a> ImpactRows<'a> {
    pub(super) fn new(
        set: &'a mut SolverSet,
        states: &'a mut [ImpactState],
        work: &'a mut [Work],
    ) -> Self {
        Self {
            bodies: set.rows(),
            states,
            work: PerBlock(work),
        }
    }

    pub(super) fn reset(&mut self) {
        self.states.fill(ImpactState::default());
        self.work.0.fill(Work::default());
    }

    pub(super) fn preload(&self, context: &Context<'_>) {
        context.preload(self.bodies.discs);
        context.preload(self.bodies.paths);
        context.preload(self.bodies.motions);
        context.preload(self.states);
        let boxes = &self.bodies.boxes.bodies;
        boxes
            .min
            .iter()
            .chain(&boxes.max)
            .for_each(|side| context.preload(side));
    }

    pub(super) fn any_deflected(&self) -> bool {
        self.states.iter().any(|state| state.generation != 0)
    }
}
