//! The substep solver: one folder for each stage that a step's report names.
//!
//! Each awake body gets a straight path for the step. Soft contacts bend the paths of the bodies
//! that rest or press on something. Impacts then break paths at the times when they happen.
//! The bodies for which a whole step is too coarse are taken through it again, in slices.

// What the stages share.
mod box_tree;
mod colour;
mod context;
mod pair;
mod scheduler;
mod solver_set;
mod tuning;
// The stages. Each imports only those before it.
mod order;

mod integrate;

mod level;

mod broad_phase;

mod links;

mod contacts;

mod solve;

mod impacts;

mod events;

mod sleep;
// Their order, and the slices that run them again.
mod stages;

mod refine;

use super::model::{Error, Recorder, Stage};
use super::store::State;
use super::workspace::Workspace;
use crate::arena::Arena;
use crate::engine::space::Space;
use crate::threads::enter_pool;
use context::{Parameters, Part};
use stages::{DYNAMIC, Stages};

/// Memory that is kept between steps to save allocations. No result depends on what it holds.
#[derive(Default)]
pub(super) struct SubstepSolver<S: Space> {
    stages: Stages<S>,
    order: order::Order,
    waker: sleep::Waker,
    refiner: refine::Refiner<S>,
}

impl<S: Space> SubstepSolver<S> {
    pub(super) fn step(
        &mut self,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        dt: f32,
        recorder: &mut Recorder,
    ) -> Result<(), Error> {
        let parameters = &Parameters::new(
            state,
            workspace.simd,
            Part {
                dt,
                number: 0,
                count: 1,
            },
        );
        enter_pool(parameters.threads, || {
            self.order.begin_step();
            if let Err(error) = self.plan(state, workspace, parameters, recorder) {
                self.waker.undo(&mut state.bodies);
                self.order.undo(&mut state.bodies, &workspace.arena);
                return Err(error);
            }
            self.waker.commit(state);
            (self.refiner).step(&mut self.stages, state, workspace, parameters, recorder);
            Ok(())
        })
    }

    /// Finds what each awake body may touch, and the slices that it needs. All that can fail is here,
    /// and can be undone.
    fn plan(
        &mut self,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
        recorder: &mut Recorder,
    ) -> Result<(), Error> {
        let stages = &mut self.stages;
        self.waker.wake_disturbed(state, &mut self.order);
        recorder.finish(Stage::Sleep);
        let mut woke = true;
        while woke {
            self.order
                .sort(&mut state.bodies, parameters, &workspace.arena);
            recorder.finish(Stage::Order);
            stages.predict(state, parameters, recorder)?;
            self.waker
                .note(stages.of_set.iter().flat_map(|set| set.level.sleepers()));
            self.waker
                .note(stages.links.sleepers(state).map(level::Blow::slight));
            woke = self.waker.wake(state, &mut self.order);
            recorder.finish(Stage::Sleep);
        }
        stages.pair(state, workspace, parameters, recorder)?;
        (self.refiner).plan(stages, state, workspace, parameters, &mut recorder.report)?;
        recorder.finish(Stage::Order);
        Ok(())
    }

    /// Call when the state has been replaced.
    pub(super) fn forget(&mut self) {
        self.stages.links.forget();
    }

    /// Takes the bodies that have come to rest out of the step. It follows [`step`](Self::step).
    pub(super) fn put_to_sleep(&self, state: &mut State<S>, arena: &Arena) {
        sleep::put_to_sleep(state, &self.stages.of_set[DYNAMIC].contacts, arena);
    }
}
