//! Takes the bodies for which a step is too coarse through it again, in slices.
//!
//! [`need`] says how many slices each body asks for, and [`plan`] evens that out over each island. The
//! bodies with one number of slices are copied into a [`patch`]: a small world of their own, which runs
//! the same stages once for each slice. What it gives replaces what the whole step gave them.
//!
//! A slice is planned like a step, so a need that arises within the step is met by slices of slices.

mod need;

mod plan;

mod guests;

mod patch;

use super::context::Parameters;
use super::stages::{DYNAMIC, ONE_WAY, Stages};
use crate::engine::model::{Error, Recorder, Stage, StepReport};
use crate::engine::space::Space;
use crate::engine::store::State;
use crate::engine::workspace::Workspace;
use patch::Patch;
use plan::Plan;

#[derive(Default)]
pub(super) struct Refiner<S: Space> {
    plan: Plan,
    /// Each with the refiner of its slices. This step uses the first `len`: by set, and then from coarse to fine.
    patches: Vec<(Patch<S>, Self)>,
    len: usize,
}

impl<S: Space> Refiner<S> {
    /// Chooses the slices of the bodies that `stages` has paired, and copies the refined as they start the step.
    pub(super) fn plan(
        &mut self,
        stages: &mut Stages<S>,
        state: &State<S>,
        workspace: &Workspace<S>,
        parameters: &Parameters<S>,
        report: &mut StepReport,
    ) -> Result<(), Error> {
        self.len = 0;
        for set in [DYNAMIC, ONE_WAY] {
            let pairs = match set {
                DYNAMIC => workspace.finder.pairs.as_slice(),
                _ => &[],
            };
            let (context, found) = (
                &stages.context(set, state, parameters),
                (pairs, &stages.links),
            );
            (self.plan).make(
                &stages.sets[set],
                &stages.of_set[set],
                found,
                context,
                report,
            )?;
            for (slices, rows) in self.plan.groups() {
                self.patches
                    .resize_with(self.patches.len().max(self.len + 1), Default::default);
                let slots =
                    rows.map(|(row, has_island)| (stages.sets[set].slots.start + row, has_island));
                self.patches[self.len].0.fill(
                    set,
                    slices,
                    slots,
                    (state, &stages.links),
                    workspace,
                );
                self.len += 1;
            }
            stages.sets[set].slices.clear();
            stages.sets[set].slices.extend(self.plan.slices());
        }
        Ok(())
    }

    /// Takes the step that has been planned.
    pub(super) fn step(
        &mut self,
        stages: &mut Stages<S>,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
        recorder: &mut Recorder,
    ) {
        let patches = &mut self.patches[..self.len];
        for set in [DYNAMIC, ONE_WAY] {
            stages.solve(set, state, workspace, parameters, recorder);
            for (patch, refiner) in patches.iter_mut().filter(|(patch, _)| patch.set == set) {
                let mut take_slice = |stages: &mut _,
                                      state: &mut _,
                                      workspace: &mut _,
                                      parameters: &_,
                                      recorder: &mut _| {
                    refiner.take_slice(stages, state, workspace, parameters, recorder)
                };
                patch.run(
                    stages,
                    state,
                    workspace,
                    parameters,
                    recorder,
                    &mut take_slice,
                );
            }
        }
        stages.finish(state, workspace, parameters, recorder);
        for (patch, _) in patches {
            patch.hand_back(state, workspace);
        }
        recorder.finish(Stage::Order);
    }

    fn take_slice(
        &mut self,
        stages: &mut Stages<S>,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
        recorder: &mut Recorder,
    ) -> Result<(), Error> {
        stages.predict(state, parameters, recorder)?;
        stages.pair(state, workspace, parameters, recorder)?;
        let (mut own, report) = (StepReport::default(), &mut recorder.report);
        self.plan(stages, state, workspace, parameters, &mut own)?;
        (report.tests, report.capped) = (report.tests + own.tests, report.capped.max(own.capped));
        own.finest
            .into_iter()
            .for_each(|finest| report.note(finest));
        self.step(stages, state, workspace, parameters, recorder);
        Ok(())
    }
}
