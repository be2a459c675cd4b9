//! One step, by whichever solver is set.

use super::eviction::evict;
use super::model::{ContactEvent, Error, Link, LinkId, Recorder, Solver, Stage, Target};
use super::single_pass;
use super::space::Space;
use super::step::SubstepSolver;
use super::store::State;
use super::workspace::{WallImpulse, Workspace};

/// A world's state, and all that steps it.
#[derive(Default)]
pub(crate) struct Engine<S: Space> {
    pub(super) state: State<S>,
    pub(super) workspace: Workspace<S>,
    substep: SubstepSolver<S>,
    /// Those of the latest step.
    pub(super) events: Vec<ContactEvent<S>>,
    pub(super) broken: Vec<(LinkId, Link<S>)>,
    pub(super) wall_impulses: Vec<WallImpulse<S>>,
}

impl<S: Space> Engine<S> {
    pub(super) fn advance(&mut self, dt: f32, recorder: &mut Recorder) -> Result<(), Error> {
        let (state, workspace) = (&mut self.state, &mut self.workspace);
        state.level.begin_step(dt);
        state.bodies.resting.refresh();
        recorder.finish(Stage::Level);
        let outcome = match state.settings.solver {
            Solver::SinglePass => single_pass::step(state, workspace, dt, recorder),
            Solver::Substep => self.substep.step(state, workspace, dt, recorder),
        };
        state.level.end_step(outcome.is_ok());
        recorder.finish(Stage::Level);
        outcome?;
        let (awake, columns) = (state.bodies.awake(), &mut state.bodies.columns);
        columns.acceleration.reset(awake);
        columns.angular_acceleration.reset(awake);
        state.steps += 1;
        state.last_dt = Some(dt);
        state.cadence.record(dt);
        self.forget_events();
        self.wall_impulses.append(&mut self.workspace.wall_impulses);
        self.break_links();
        self.report_events();
        recorder.finish(Stage::Events);
        self.substep
            .put_to_sleep(&mut self.state, &self.workspace.arena);
        recorder.finish(Stage::Sleep);
        evict(&mut self.state);
        recorder.finish(Stage::Level);
        Ok(())
    }

    pub(super) fn forget_events(&mut self) {
        self.events.clear();
        self.broken.clear();
        self.wall_impulses.clear();
    }

    /// Drops what belongs to a state that has been replaced.
    pub(super) fn forget(&mut self) {
        self.substep.forget();
        self.forget_events();
    }

    fn break_links(&mut self) {
        self.workspace.overloaded.sort_unstable();
        self.workspace.overloaded.dedup();
        for id in self.workspace.overloaded.drain(..) {
            let links = &mut self.state.links;
            let slot = links.handles.slot_at(id.0.index);
            // Slices may have found a smaller force than the whole step did.
            if links.loads[slot].force.abs() <= links.links[slot].1.breaking_force {
                continue;
            }
            let link = links.remove(slot);
            link.bodies().for_each(|body| self.state.disturb(body));
            self.broken.push((id, link));
        }
    }

    fn report_events(&mut self) {
        let state = &mut self.state;
        if !state.touches.enabled {
            return;
        }
        state
            .touches
            .report(&mut self.workspace.touches, &mut self.events);
        state.touches.removed.sort_unstable();
        let removed = &state.touches.removed;
        let user = |target: Target| {
            let noted = || {
                removed
                    .binary_search_by_key(&target, |&(target, _)| target)
                    .map_or(0, |index| removed[index].1)
            };
            state.user(target).unwrap_or_else(noted)
        };
        for event in &mut self.events {
            (event.body_user, event.other_user) =
                (user(Target::Body(event.body)), user(event.other));
        }
        state.touches.removed.clear();
    }
}
