//! A small world that takes some bodies through a step in slices.
//!
//! Its bodies keep their handles and serials, so links, cached loads and touches pass in and out as they
//! are. It borrows the level. It wakes nothing: a body waits at a sleeper, as it does in a whole step.

use std::mem::swap;

use super::guests::{Guests, Surroundings};
use crate::engine::model::limits::MOST_SLICES;
use crate::engine::model::{BodyId, Error, Recorder, Stage, Target};
use crate::engine::space::Space;
use crate::engine::step::context::Parameters;
use crate::engine::step::links::LinkPlan;
use crate::engine::step::solver_set::SolverSet;
use crate::engine::step::stages::{DYNAMIC, SETS, Stages};
use crate::engine::step::tuning::SKIN;
use crate::engine::store::{Column, LinkLoad, State, TouchGroup};
use crate::engine::workspace::{PairFinder, Workspace};
use crate::geometry::generic::Aabb;
use crate::threads::enter_pool;

/// Steps a patch's world once.
pub(super) type TakeSlice<'a, S> = dyn FnMut(
        &mut Stages<S>,
        &mut State<S>,
        &mut Workspace<S>,
        &Parameters<S>,
        &mut Recorder,
    ) -> Result<(), Error>
    + Send
    + 'a;

#[derive(Default)]
pub(super) struct Patch<S: Space> {
    /// The position in [`SETS`] of its members.
    pub(super) set: usize,
    /// Those of the usual step.
    slices: u16,
    /// The slot of each member in the world, and whether the rest of its island is in the patch too.
    slots: Vec<u32>,
    has_island: Vec<bool>,
    /// Their handles, and the number of the world's plan of links. While these stay the same, so do its links.
    members: Vec<BodyId>,
    plan: u64,
    /// The ends of those links that are not members.
    anchors: Vec<BodyId>,
    /// For each of its links: the slot in the world, and the sum of its forces over the slices.
    links: Vec<(usize, f32)>,
    guests: Guests<S>,
    state: State<S>,
    stages: Stages<S>,
    workspace: Workspace<S>,
}

impl<S: Space> Patch<S> {
    /// Copies the bodies in `slots`, and the links that they yield to.
    pub(super) fn fill(
        &mut self,
        set: usize,
        slices: u16,
        slots: impl Iterator<Item = (usize, bool)>,
        (world, plan): (&State<S>, &LinkPlan),
        workspace: &Workspace<S>,
    ) {
        let (state, columns) = (&mut self.state, &world.bodies.columns);
        (self.set, self.slices) = (set, slices);
        (state.settings, state.touches.enabled) = (world.settings, world.touches.enabled);
        state.settings.max_slices =
            (world.settings.max_slices.min(MOST_SLICES) / u32::from(slices)).max(1);
        state.touches.groups.clear();
        self.guests.clear();
        self.slots.clear();
        self.has_island.clear();
        for (slot, has_island) in slots {
            self.slots.push(slot as u32);
            self.has_island.push(has_island);
        }
        state
            .bodies
            .copy_some(&world.bodies, &self.slots, SETS[set]);
        if self.plan != plan.number || self.members != state.bodies.columns.id {
            self.plan = plan.number;
            self.members.clone_from(&state.bodies.columns.id);
            state.bodies.layout += 1;
            let ties = plan.ties[SETS[set] as usize]
                .iter()
                .filter(|tie| state.bodies.slot(columns.id[tie.ends[0] as usize]).is_ok());
            self.links.clear();
            self.links.extend(ties.map(|tie| (tie.link as usize, 0.0)));
            (state.links).copy_some(&world.links, self.links.iter().map(|&(slot, _)| slot));
            let ends = state.links.links.iter().flat_map(|(_, link)| link.bodies());
            self.anchors.clear();
            self.anchors
                .extend(ends.filter(|&end| state.bodies.slot(end).is_err()));
        }
        for ((slot, sum), load) in self.links.iter_mut().zip(&mut state.links.loads) {
            (*sum, *load) = (0.0, world.links.loads[*slot]);
        }
        // A broad phase of the caller's own is asked once a step, while that can still be refused.
        let (strategy, simd) = (
            workspace.finder.strategy.unwrap_or_default(),
            workspace.simd,
        );
        if (self.workspace.finder.strategy, self.workspace.simd) != (Some(strategy), simd) {
            (self.workspace.finder, self.workspace.simd) =
                (PairFinder::built_in(strategy, simd), simd);
        }
    }

    /// Takes the slices, among the paths that `whole` has found, and then replaces its members' there.
    pub(super) fn run(
        &mut self,
        whole: &mut Stages<S>,
        world: &mut State<S>,
        workspace: &mut Workspace<S>,
        parameters: &Parameters<S>,
        recorder: &mut Recorder,
        take_slice: &mut TakeSlice<'_, S>,
    ) {
        let has_all = self.members.len() == whole.sets[self.set].slots.len();
        let around = &Surroundings {
            bodies: &world.bodies,
            links: &world.links,
            // One-way bodies never meet each other, and a set that is all here has no guest to give.
            sets: &whole.sets[..DYNAMIC + usize::from(!has_all || self.set != DYNAMIC)],
            parameters,
        };
        for &end in &self.anchors {
            if self.state.bodies.slot(end).is_err() {
                around.copy(
                    world.bodies.slot_at(end.0.index),
                    true,
                    0.0,
                    &mut self.state.bodies,
                );
            }
        }
        let count = parameters.slices_now(self.slices);
        // Rounding must not make even steps seem uneven.
        self.state.cadence.dt = if parameters.dt_ratio == 1.0 {
            0.0
        } else {
            parameters.usual_dt / f32::from(self.slices)
        };
        swap(&mut self.state.level, &mut world.level);
        for slice in 0..count {
            let span = [slice, slice + 1].map(|end| end as f32 / count as f32);
            recorder.report.tests += (self.guests).invite(
                self.members.iter().map(|id| id.0.index),
                span,
                &mut self.state.bodies,
                around,
            );
            self.state.bodies.resting.refresh();
            let part = parameters.part.cut(slice, count);
            self.state.level.focus(part.dt, part.span());
            recorder.finish(Stage::Order);
            let own = &Parameters::new(&self.state, parameters.simd, part);
            let (stages, state, scratch) = (&mut self.stages, &mut self.state, &mut self.workspace);
            // A limit that is passed only now holds the bodies where they are, and refuses the next step.
            if enter_pool(own.threads, || {
                take_slice(stages, state, scratch, own, recorder)
            })
            .is_err()
            {
                break;
            }
            self.workspace.overloaded.clear();
            for ((_, sum), load) in self.links.iter_mut().zip(&self.state.links.loads) {
                *sum += load.force / count as f32;
            }
            self.pass_touches_on(&whole.sets[self.set], world, workspace);
        }
        self.state
            .level
            .focus(parameters.part.dt, parameters.part.span());
        swap(&mut self.state.level, &mut world.level);
        self.replace_paths(&mut whole.sets[self.set], world);
        recorder.finish(Stage::Order);
    }

    /// What touches or strikes in any slice has done so in the step, unless a finer patch will know better.
    fn pass_touches_on(
        &mut self,
        set: &SolverSet<S>,
        world: &State<S>,
        workspace: &mut Workspace<S>,
    ) {
        let slices = |target: Target| match target {
            Target::Body(id) => set.slices_of(world.bodies.slot_at(id.0.index)),
            Target::Shape(_) => 1,
        };
        for touch in self
            .workspace
            .touches
            .iter_mut()
            .flat_map(TouchGroup::take_begun)
        {
            let (body, other) = touch.pair();
            if slices(Target::Body(body)).max(slices(other)) == self.slices {
                workspace.refined_touches.push(touch);
            }
        }
        let impulses = self.workspace.wall_impulses.drain(..);
        (workspace.wall_impulses)
            .extend(impulses.filter(|blow| slices(Target::Body(blow.body)) == self.slices));
    }

    /// Later sets, and the test for stillness, see a member go straight to where it ended.
    fn replace_paths(&self, set: &mut SolverSet<S>, world: &State<S>) {
        let (columns, start) = (&self.state.bodies.columns, set.slots.start);
        let mut rows = set.rows();
        for (id, &slot) in self.members.iter().zip(&self.slots) {
            let (own, slot) = (self.state.bodies.slot_at(id.0.index), slot as usize);
            let (from, to, row) = (
                world.bodies.columns.position.at(slot),
                columns.ball(own),
                slot - start,
            );
            rows.balls[row].update(|ball| ball.center = from);
            rows.paths[row]
                .update(|path| (path.displacement, path.start) = (to.center - from, 0.0));
            rows.motions[row].update(|motion| {
                (motion.velocity, motion.rim_speed) =
                    (columns.velocity.at(own), columns.spin.at(own) * to.radius);
            });
            rows.dissipation[row] = columns.dissipation[own];
            rows.boxes.replace(
                row,
                Aabb::new(from, to.center).expanded((1.0 + SKIN) * to.radius),
            );
        }
    }

    pub(super) fn hand_back(&self, world: &mut State<S>, workspace: &mut Workspace<S>) {
        let from = &self.state.bodies.columns;
        for ((id, &slot), &has_island) in self.members.iter().zip(&self.slots).zip(&self.has_island)
        {
            let (own, slot) = (self.state.bodies.slot_at(id.0.index), slot as usize);
            let to = &mut world.bodies.columns;
            to.position.set(slot, from.position.at(own));
            to.residual.set(slot, from.residual.at(own));
            to.is_tangled.set(slot, from.is_tangled.at(own));
            // A load can only be judged with the bodies that bring it.
            if has_island {
                to.ballast.set(slot, from.ballast.at(own));
            }
            to.angle.set(slot, from.angle.at(own));
            to.contacts.set(slot, from.contacts.at(own));
            to.rolling_loads.set(slot, from.rolling_loads.at(own));
        }
        for (&(slot, force), load) in self.links.iter().zip(&self.state.links.loads) {
            world.links.loads[slot] = LinkLoad { force, ..*load };
            let (id, link) = &world.links.links[slot];
            workspace
                .overloaded
                .extend((force.abs() > link.breaking_force).then_some(*id));
        }
    }
}
