//! The substep solver: one folder for each stage that a step's report names.
//!
//! Each awake body gets a straight path for the step. Soft contacts bend the paths of the bodies
//! that rest or press on something. Impacts then break paths at the times when they happen.

// What the stages share.
mod box_tree;
mod colour;
mod context;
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

use super::model::{Error, Recorder, Stage};
use super::store::{Region, State};
use super::workspace::Workspace;
use crate::arena::Arena;
use crate::engine::space::Space;
use crate::threads::enter_pool;
use context::{Context, Parameters};
use solver_set::SolverSet;

/// The order of solving: each set moves among those before it, and does not affect them.
const SETS: [Region; 3] = [Region::Kinematic, Region::Dynamic, Region::OneWay];
/// The position of the dynamic bodies in [`SETS`].
const DYNAMIC: usize = 1;

/// The stages' memory, kept between steps to save allocations. No result depends on what it holds.
#[derive(Default)]
pub(super) struct SubstepSolver<S: Space> {
    sets: [SolverSet<S>; 3],
    stages: [SetStages<S>; 3],
    order: order::Order,
    pairs: broad_phase::PairLists<S>,
    links: links::LinkPlan,
    waker: sleep::Waker,
    /// One for each thread.
    arenas: Vec<Arena>,
}

/// The stages that run for each set.
#[derive(Default)]
struct SetStages<S: Space> {
    integrate: integrate::Integrator,
    level: level::Candidates,
    contacts: contacts::Contacts<S>,
    impacts: impacts::Impacts<S>,
}

impl<S: Space> SubstepSolver<S> {
    pub(super) fn step(
        &mut self,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        dt: f32,
        recorder: &mut Recorder,
    ) -> Result<(), Error> {
        let parameters = &Parameters::new(state, workspace.simd, dt);
        let threads = parameters.threads;
        self.arenas
            .resize_with(threads.max(self.arenas.len()), Arena::default);
        enter_pool(threads, || {
            self.order.begin_step();
            if let Err(error) = self.find_pairs(state, workspace, parameters, recorder) {
                self.waker.undo(&mut state.bodies);
                self.order.undo(&mut state.bodies, &workspace.arena);
                return Err(error);
            }
            self.waker.commit(state);
            self.move_bodies(state, workspace, parameters, recorder);
            if parameters.events {
                self.collect_events(state, workspace, parameters);
                recorder.finish(Stage::Events);
            }
            for ((set, stages), region) in self.sets.iter().zip(&mut self.stages).zip(SETS) {
                stages
                    .integrate
                    .finalize(set, region, &mut state.bodies, parameters);
            }
            recorder.finish(Stage::Integrate);
            Ok(())
        })
    }

    /// Finds what each awake body may touch. All that can fail is here, and can be undone.
    fn find_pairs(
        &mut self,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
        recorder: &mut Recorder,
    ) -> Result<(), Error> {
        self.waker.wake_disturbed(state, &mut self.order);
        recorder.finish(Stage::Sleep);
        let mut woke = true;
        while woke {
            self.order
                .sort(&mut state.bodies, parameters, &workspace.arena);
            recorder.finish(Stage::Order);
            for (index, stages) in self.stages.iter_mut().enumerate() {
                let (earlier, rest) = self.sets.split_at_mut(index);
                let context = Context::new(state, parameters, SETS[index], earlier, &self.arenas);
                stages.integrate.predict(&mut rest[0], &context)?;
                recorder.finish(Stage::Integrate);
                stages.level.find(&mut rest[0], &context)?;
                recorder.finish(Stage::Level);
            }
            self.links.update(state);
            recorder.finish(Stage::Contacts);
            self.waker.note(
                self.stages
                    .iter()
                    .flat_map(|stages| stages.level.sleepers()),
            );
            self.waker.note(self.links.sleepers(state));
            woke = self.waker.wake(state, &mut self.order);
            recorder.finish(Stage::Sleep);
        }
        let any_fast = self.stages[DYNAMIC].integrate.any_fast();
        let (dynamic, report) = (&self.sets[DYNAMIC], &mut recorder.report);
        let (finder, limit) = (&mut workspace.finder, parameters.settings.pair_limit);
        self.pairs
            .find(dynamic, any_fast, finder, limit, parameters, report)?;
        recorder.finish(Stage::BroadPhase);
        Ok(())
    }

    fn move_bodies(
        &mut self,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
        recorder: &mut Recorder,
    ) {
        // Tasks write the cache while they all read the rest of the state.
        let mut cache = std::mem::take(&mut state.bodies.columns.contacts);
        for (index, stages) in self.stages.iter_mut().enumerate() {
            let (earlier, rest) = self.sets.split_at_mut(index);
            let context = &Context::new(state, parameters, SETS[index], earlier, &self.arenas);
            let (set, level, contacts) = (&mut rest[0], &stages.level, &mut stages.contacts);
            if set.slots.is_empty() {
                continue;
            }
            if context.region != Region::Kinematic {
                let pairs = (index == DYNAMIC).then_some(&self.pairs);
                let found = contacts::Found {
                    integrator: &stages.integrate,
                    candidates: level,
                    links: &self.links,
                };
                contacts.build(set, &mut cache, pairs, found, context);
                recorder.finish(Stage::Contacts);
                solve::solve(
                    contacts,
                    set,
                    &mut cache,
                    stages.integrate.heaviest(),
                    context,
                );
                recorder.finish(Stage::Solve);
                let inputs = impacts::Inputs {
                    integrator: &stages.integrate,
                    candidates: level,
                    frames: pairs.and_then(|pairs| pairs.frames()),
                    contacts,
                };
                stages.impacts.resolve(set, inputs, context);
                recorder.finish(Stage::Impacts);
            }
            level.count(&mut recorder.report);
            contacts.count(&mut recorder.report);
            stages.impacts.count(&mut recorder.report);
        }
        state.bodies.columns.contacts = cache;
        let solved = self
            .sets
            .iter()
            .zip(&self.stages)
            .filter(|(set, _)| !set.slots.is_empty());
        for node in solved.flat_map(|(_, stages)| &stages.contacts.nodes) {
            node.links
                .store(&mut state.links, parameters, &mut workspace.overloaded);
        }
        recorder.finish(Stage::Solve);
    }

    fn collect_events(
        &self,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
    ) {
        let mut known = std::mem::take(&mut state.touches.groups);
        // The dynamic bodies come first, so that their groups stay put when the others come and go.
        let sets = [DYNAMIC, 2, 0].map(|index| events::Solved {
            set: &self.sets[index],
            candidates: &self.stages[index].level,
            contacts: &self.stages[index].contacts,
            impacts: &self.stages[index].impacts,
            context: Context::new(state, parameters, SETS[index], &self.sets, &self.arenas),
        });
        events::collect(&sets, &mut workspace.touches, &mut known);
        state.touches.groups = known;
    }

    /// Call when the state has been replaced.
    pub(super) fn forget(&mut self) {
        self.links.forget();
    }

    /// Takes the islands that have come to rest out of the step. It follows [`step`](Self::step).
    pub(super) fn put_to_sleep(&self, state: &mut State<S>, arena: &Arena) {
        sleep::put_to_sleep(state, &self.stages[DYNAMIC].contacts, arena);
    }
}
