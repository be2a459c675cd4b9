//! One step, by whichever solver is set.

use super::model::{ContactEvent, Error, Recorder, Solver, Stage};
use super::single_pass;
use super::space::Space;
use super::step::SubstepSolver;
use super::store::State;
use super::workspace::Workspace;

/// A world's state, and all that steps it.
#[derive(Default)]
pub(crate) struct Engine<S: Space> {
    pub(super) state: State<S>,
    pub(super) workspace: Workspace<S>,
    substep: SubstepSolver<S>,
    /// Those of the latest step.
    pub(super) events: Vec<ContactEvent<S>>,
}

impl<S: Space> Engine<S> {
    pub(super) fn advance(&mut self, dt: f32, recorder: &mut Recorder) -> Result<(), Error> {
        let (state, workspace) = (&mut self.state, &mut self.workspace);
        state.level.facets.refresh();
        state.bodies.resting.refresh();
        recorder.finish(Stage::Level);
        match state.settings.solver {
            Solver::SinglePass => single_pass::step(state, workspace, dt, recorder)?,
            Solver::Substep => self.substep.step(state, workspace, dt, recorder)?,
        }
        self.events.clear();
        if state.touches.enabled {
            (state.touches).update(&mut workspace.touches, &mut self.events);
        }
        recorder.finish(Stage::Events);
        state.steps += 1;
        state.last_dt = Some(dt);
        state.cadence.record(dt);
        self.substep.put_to_sleep(state, &workspace.arena);
        recorder.finish(Stage::Sleep);
        Ok(())
    }
}
