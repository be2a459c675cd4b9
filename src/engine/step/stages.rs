//! The stages in their order, for one stretch of time: a whole step, or a slice of it.

use super::context::{Context, Parameters};
use super::solver_set::SolverSet;
use super::{broad_phase, contacts, events, impacts, integrate, level, links, solve};
use crate::arena::Arena;
use crate::engine::model::{Error, Recorder, Stage};
use crate::engine::space::Space;
use crate::engine::store::{Column, Region, State};
use crate::engine::workspace::Workspace;

/// The order of solving: each set moves among those before it, and does not affect them.
pub(super) const SETS: [Region; 3] = [Region::Kinematic, Region::Dynamic, Region::OneWay];
/// The positions in [`SETS`] of the bodies that yield.
pub(super) const DYNAMIC: usize = 1;
pub(super) const ONE_WAY: usize = 2;

/// The stages' memory, kept between steps to save allocations. No result depends on what it holds.
#[derive(Default)]
pub(super) struct Stages<S: Space> {
    pub(super) sets: [SolverSet<S>; 3],
    pub(super) of_set: [SetStages<S>; 3],
    pairs: broad_phase::PairLists<S>,
    pub(super) links: links::LinkPlan,
    /// One for each thread.
    arenas: Vec<Arena>,
}

/// The stages that run for each set.
#[derive(Default)]
pub(super) struct SetStages<S: Space> {
    pub(super) integrate: integrate::Integrator,
    pub(super) level: level::Candidates<S>,
    pub(super) contacts: contacts::Contacts<S>,
    direct: links::Direct<S>,
    ballast: solve::Ballast,
    impacts: impacts::Impacts<S>,
}

impl<S: Space> Stages<S> {
    /// The world as a set sees it.
    pub(super) fn context<'a>(
        &'a self,
        set: usize,
        state: &'a State<S>,
        parameters: &'a Parameters<S>,
    ) -> Context<'a, S> {
        Context::new(
            state,
            parameters,
            SETS[set],
            &self.sets[..set],
            &self.arenas,
        )
    }

    /// Gives each awake body its path in free flight, and finds its obstacles and its links.
    pub(super) fn predict(
        &mut self,
        state: &State<S>,
        parameters: &Parameters<S>,
        recorder: &mut Recorder,
    ) -> Result<(), Error> {
        self.arenas
            .resize_with(parameters.threads.max(self.arenas.len()), Arena::default);
        for (index, stages) in self.of_set.iter_mut().enumerate() {
            let (earlier, rest) = self.sets.split_at_mut(index);
            let context = Context::new(state, parameters, SETS[index], earlier, &self.arenas);
            stages.integrate.predict(&mut rest[0], &context)?;
            recorder.finish(Stage::Integrate);
            stages.level.find(&mut rest[0], &context)?;
            recorder.finish(Stage::Level);
        }
        self.links.update(state);
        recorder.finish(Stage::Contacts);
        Ok(())
    }

    /// Pairs the dynamic bodies. No later stage can fail, but the plan of slices can still refuse the step.
    pub(super) fn pair(
        &mut self,
        state: &State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
        recorder: &mut Recorder,
    ) -> Result<(), Error> {
        let any_fast = self.of_set[DYNAMIC].integrate.any_fast();
        let (dynamic, report) = (&self.sets[DYNAMIC], &mut recorder.report);
        let (finder, limit) = (&mut workspace.finder, parameters.settings.pair_limit);
        self.pairs.find(
            (dynamic, &state.bodies),
            any_fast,
            finder,
            limit,
            parameters,
            report,
        )?;
        recorder.finish(Stage::BroadPhase);
        Ok(())
    }

    /// Bends and breaks the paths of one set that yields.
    pub(super) fn solve(
        &mut self,
        index: usize,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
        recorder: &mut Recorder,
    ) {
        let (earlier, rest) = self.sets.split_at_mut(index);
        let (set, stages) = (&mut rest[0], &mut self.of_set[index]);
        if set.slots.is_empty() {
            return;
        }
        // Tasks write the cache while they all read the rest of the state.
        let mut cache = std::mem::take(&mut state.bodies.columns.contacts);
        let context = &Context::new(state, parameters, SETS[index], earlier, &self.arenas);
        let (candidates, contacts) = (&stages.level, &mut stages.contacts);
        let (integrator, pairs) = (&stages.integrate, (index == DYNAMIC).then_some(&self.pairs));
        let found = contacts::Found {
            integrator,
            candidates,
            links: &self.links,
        };
        contacts.build(set, &mut cache, pairs, found, context);
        contacts.count(&mut recorder.report);
        recorder.finish(Stage::Contacts);
        // If every body is to be stepped in slices, its contacts serve only to find what can sleep.
        let is_needed = !set.is_all_refined();
        if is_needed {
            solve::solve(
                contacts,
                (&mut stages.direct, &self.links.trees),
                set,
                &mut cache,
                integrator.masses()[1],
                context,
            );
            contacts.tangles.shift(set, parameters.dt);
            recorder.finish(Stage::Solve);
            let inputs = impacts::Inputs {
                integrator,
                candidates,
                frames: pairs.and_then(|pairs| pairs.frames()),
                contacts,
            };
            stages.impacts.resolve(set, inputs, context);
            stages.impacts.count(&mut recorder.report);
            for (start, node) in stages.impacts.nodes(context.scheduler) {
                let own = (node.wall_impulses.iter())
                    .filter(|(row, _)| !set.is_refined(start + *row as usize));
                workspace
                    .wall_impulses
                    .extend(own.map(|&(_, impulse)| impulse));
            }
            recorder.finish(Stage::Impacts);
            (stages.ballast).update(
                &contacts.nodes,
                set,
                integrator.masses(),
                &mut cache,
                context,
            );
        }
        state.bodies.columns.contacts = cache;
        if is_needed {
            stages.ballast.store(&mut state.bodies.columns);
            if parameters.renews_loads() {
                let State { bodies, level, .. } = state;
                contacts::rolling::store(&contacts.nodes, set, &mut bodies.columns, |key| {
                    level.serial(key)
                });
            }
            for node in &contacts.nodes {
                node.links
                    .store(&mut state.links, parameters, &mut workspace.overloaded);
            }
        }
        recorder.finish(Stage::Solve);
    }

    /// Lists the touches, if events are on, and moves each body to the end of its path.
    pub(super) fn finish(
        &mut self,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
        recorder: &mut Recorder,
    ) {
        if parameters.events {
            self.collect_events(state, workspace, parameters);
            recorder.finish(Stage::Events);
        }
        let (awake, is_tangled) = (state.bodies.awake(), &mut state.bodies.columns.is_tangled);
        is_tangled.reset(awake);
        if !self.sets[DYNAMIC].slots.is_empty() {
            (self.of_set[DYNAMIC].contacts.tangles.rows())
                .for_each(|(row, _)| is_tangled.set(row, true));
        }
        for ((set, stages), region) in self.sets.iter().zip(&mut self.of_set).zip(SETS) {
            if !set.slots.is_empty() {
                stages.level.count(&mut recorder.report);
            }
            stages
                .integrate
                .finalize(set, region, &mut state.bodies, parameters);
        }
        recorder.finish(Stage::Integrate);
    }

    fn collect_events(
        &self,
        state: &mut State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
    ) {
        let mut known = std::mem::take(&mut state.touches.groups);
        // The dynamic bodies come first, so that their groups stay put when the others come and go.
        let sets = [DYNAMIC, ONE_WAY, 0].map(|index| events::Solved {
            set: &self.sets[index],
            candidates: &self.of_set[index].level,
            contacts: &self.of_set[index].contacts,
            impacts: &self.of_set[index].impacts,
            context: Context::new(state, parameters, SETS[index], &self.sets, &self.arenas),
        });
        events::collect(
            &sets,
            &mut workspace.refined_touches,
            &mut workspace.touches,
            &mut known,
        );
        state.touches.groups = known;
    }
}
