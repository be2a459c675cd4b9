//! Turns the needs of a set's bodies into a number of slices for each.
//!
//! Bodies that may meet must share their slices, so an island gets one number. A crowd is judged by its
//! statistics: it follows the mean of its needs, and a few that ask for more do not slow it all down.
//! Those of them that are far smaller than the rest are then stepped again, among the others.

use super::need::{self, Need};
use crate::engine::model::limits::MOST_SLICES;
use crate::engine::model::{Error, LinkKind, Refinement, StepReport};
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::links::{LinkPlan, Tie, Trees};
use crate::engine::step::solver_set::SolverSet;
use crate::engine::step::stages::SetStages;
use crate::engine::step::tuning::{CROWD, FAST_RADII, covered_radii};
use crate::engine::store::{Column, Region, Relation};
use crate::geometry::Euclidean;
use crate::geometry::generic::Aabb;
use crate::simd::dispatch;

#[derive(Clone, Copy, Default)]
struct Member {
    /// In a forest whose roots stand for islands. It is never a later row.
    parent: u32,
    /// Whether it may touch anything, and whether it has a link.
    is_near: bool,
    is_linked: bool,
    /// What its size asks for, and the most that anything does.
    for_size: f32,
    need: Need,
    /// For a root.
    island: Island,
}

#[derive(Clone, Copy, Default)]
struct Island {
    bodies: u32,
    /// The sum and the greatest of its bodies' needs, counted from one slice.
    excess: f32,
    most_excess: f32,
    /// The most that a link's load asks for, which the whole island gets.
    for_load: f32,
    weight: f32,
    energy: f32,
}

#[derive(Default)]
pub(super) struct Plan {
    /// By row. It is empty if no body needs a second slice, as is `slices`.
    members: Vec<Member>,
    /// Its slices, and whether its island has them too.
    slices: Vec<(u16, bool)>,
    /// The different numbers of slices above 1, ascending.
    levels: Vec<u16>,
    /// The links whose load may need slices.
    loaded: Vec<Tie>,
}

impl Plan {
    pub(super) fn make<S: Space>(
        &mut self,
        set: &SolverSet<S>,
        stages: &SetStages<S>,
        (pairs, links): (&[[u32; 2]], &LinkPlan),
        context: &Context<'_, S>,
        report: &mut StepReport,
    ) -> Result<(), Error> {
        self.members.clear();
        self.slices.clear();
        self.levels.clear();
        if set.slots.is_empty() {
            return Ok(());
        }
        self.note_sizes(set, stages, context);
        self.note_level(set, stages, context);
        self.note_links(set, links, context);
        if self.members.is_empty() {
            return Ok(());
        }
        self.join(
            set,
            stages,
            pairs,
            &links.ties[context.region as usize],
            context,
        );
        report.tests += self.join_the_fast(set, context);
        self.sum_islands(set, &links.trees, context);
        self.choose(set, context, report)
    }

    /// Each number of slices above 1, with the rows that are stepped in so many, and whether their islands are.
    pub(super) fn groups(
        &self,
    ) -> impl Iterator<Item = (u16, impl Iterator<Item = (usize, bool)>)> {
        let rows = move |level: u16| {
            (self.slices.iter().enumerate())
                .filter(move |(_, (slices, _))| *slices == level)
                .map(|(row, &(_, has_island))| (row, has_island))
        };
        self.levels.iter().map(move |&level| (level, rows(level)))
    }

    /// The slices that each row is stepped in, or nothing if none is refined.
    pub(super) fn slices(&self) -> impl Iterator<Item = u16> {
        (self.slices.iter().filter(|_| !self.levels.is_empty())).map(|&(slices, _)| slices)
    }

    /// Most steps need nothing, so the members are made only when one is asked for.
    fn member(&mut self, row: usize, len: usize) -> &mut Member {
        let new = |row: usize| Member {
            parent: row as u32,
            ..Member::default()
        };
        self.members.extend((self.members.len()..len).map(new));
        &mut self.members[row]
    }

    fn ask(&mut self, row: usize, len: usize, need: Need) {
        if need.slices > 1.0 {
            let member = self.member(row, len);
            member.need = member.need.max(need);
        }
    }

    fn note_sizes<S: Space>(
        &mut self,
        set: &SolverSet<S>,
        stages: &SetStages<S>,
        context: &Context<'_, S>,
    ) {
        let (columns, len) = (context.columns, set.slots.len());
        let (gravity, smallest) = (
            context.parameters.settings.gravity,
            stages.integrate.smallest_radius(),
        );
        let is_uniform = !columns.has_own_gravity() && !columns.acceleration.is_used();
        if is_uniform && need::of_size(gravity.length(), smallest, context).slices <= 1.0 {
            return;
        }
        for (row, slot) in set.slots.clone().enumerate() {
            let need = need::of_size(
                context.acceleration(slot).length(),
                columns.radius[slot],
                context,
            );
            if need.slices > 1.0 && !columns.role[slot].sensor {
                self.member(row, len).for_size = need.slices;
            }
        }
    }

    fn note_level<S: Space>(
        &mut self,
        set: &SolverSet<S>,
        stages: &SetStages<S>,
        context: &Context<'_, S>,
    ) {
        let level = &context.state.level;
        if !level.has_facets() && level.moving_shapes().next().is_none() {
            return;
        }
        for node in context.scheduler.nodes() {
            for pairs in stages.level.pairs(node).chunk_by(|a, b| a.row == b.row) {
                let row = node.start + pairs[0].row as usize;
                self.ask(
                    row,
                    set.slots.len(),
                    need::of_level(&set.trajectory(row), pairs, context),
                );
            }
        }
    }

    fn note_links<S: Space>(
        &mut self,
        set: &SolverSet<S>,
        links: &LinkPlan,
        context: &Context<'_, S>,
    ) {
        self.loaded.clear();
        for tie in links.ties[context.region as usize]
            .iter()
            .filter(|tie| tie.kind != LinkKind::Spring)
        {
            let swing = need::of_swing(tie, context);
            for end in tie.ends {
                self.ask(end as usize - set.slots.start, set.slots.len(), swing);
            }
            if need::of_load(tie, &links.trees, None, context).slices > 1.0 {
                self.member(0, set.slots.len());
                self.loaded.push(*tie);
            }
        }
    }

    /// Finds the islands, and the bodies that may touch anything.
    fn join<S: Space>(
        &mut self,
        set: &SolverSet<S>,
        stages: &SetStages<S>,
        pairs: &[[u32; 2]],
        ties: &[Tie],
        context: &Context<'_, S>,
    ) {
        let (roles, all_plain) = (
            &context.columns.role[set.slots.clone()],
            context.state.bodies.all_plain(),
        );
        for &[a, b] in pairs {
            if all_plain || roles[a as usize].relation(roles[b as usize]) == Relation::Collide {
                self.unite([a, b]);
            }
        }
        for tie in ties {
            let rows = tie.ends.map(|end| end - set.slots.start as u32);
            self.unite(rows);
            rows.iter()
                .for_each(|&row| self.members[row as usize].is_linked = true);
        }
        for node in context.scheduler.nodes() {
            for pair in stages.level.pairs(node) {
                self.members[node.start + pair.row as usize].is_near = true;
            }
        }
    }

    /// A fast body's pairs are listed for the start of its path only. Returns the tests made.
    fn join_the_fast<S: Space>(&mut self, set: &SolverSet<S>, context: &Context<'_, S>) -> u64 {
        let (roles, mut tests) = (&context.columns.role[set.slots.clone()], 0);
        for row in (0..roles.len()).filter(|_| context.region == Region::Dynamic) {
            let (ball, travel) = (set.balls[row].get(), set.paths[row].get().displacement);
            if travel.length() > FAST_RADII * ball.radius {
                let swept = Aabb::new(ball.center, ball.center + travel).expanded(ball.radius);
                let mut visit = |other: usize| {
                    let asks = |row: usize| {
                        self.members[row]
                            .for_size
                            .max(self.members[row].need.slices)
                            > 1.0
                    };
                    if other != row
                        && (asks(row) || asks(other))
                        && roles[row].relation(roles[other]) == Relation::Collide
                    {
                        self.unite([row as u32, other as u32]);
                    }
                };
                tests += dispatch!(context.parameters.simd, |lanes| set
                    .boxes
                    .query(lanes, swept, &mut visit));
            }
        }
        tests
    }

    fn unite(&mut self, rows: [u32; 2]) {
        let [a, b] = rows.map(|mut row| {
            self.members[row as usize].is_near = true;
            loop {
                let parent = self.members[row as usize].parent;
                if parent == row {
                    return row;
                }
                self.members[row as usize].parent = self.members[parent as usize].parent;
                row = parent;
            }
        });
        self.members[a.max(b) as usize].parent = a.min(b);
    }

    /// Leaves each member's root as its parent.
    fn sum_islands<S: Space>(
        &mut self,
        set: &SolverSet<S>,
        trees: &Trees,
        context: &Context<'_, S>,
    ) {
        let columns = context.columns;
        let covered = match context.region {
            Region::Dynamic => FAST_RADII,
            region => covered_radii(region, &context.parameters.settings),
        };
        for (row, slot) in set.slots.clone().enumerate() {
            let root = self.members[self.members[row].parent as usize].parent;
            let member = &mut self.members[row];
            // Free flight is exact, but not all that a fast body may meet is listed.
            let travel = || set.paths[row].get().displacement.length();
            if !member.is_near && travel() <= covered * columns.radius[slot] {
                member.for_size = 0.0;
            }
            let for_size = Need {
                slices: member.for_size,
                ..Need::default()
            };
            (member.parent, member.need) = (root, member.need.max(for_size));
            let excess = (member.need.slices - 1.0).max(0.0);
            let island = &mut self.members[root as usize].island;
            island.bodies += 1;
            island.excess += excess;
            island.most_excess = island.most_excess.max(excess);
            if !self.loaded.is_empty() {
                island.weight += columns.mass[slot] * context.acceleration(slot).length();
                island.energy +=
                    0.5 * columns.mass[slot] * columns.velocity.at(slot).length_squared();
            }
        }
        for tie in &self.loaded {
            let row = tie.ends[0] - set.slots.start as u32;
            let root = self.members[row as usize].parent as usize;
            let island = &mut self.members[root].island;
            let need = need::of_load(tie, trees, Some([island.weight, island.energy]), context);
            island.for_load = island.for_load.max(need.slices);
            self.members[row as usize].need = self.members[row as usize].need.max(need);
        }
    }

    fn choose<S: Space>(
        &mut self,
        set: &SolverSet<S>,
        context: &Context<'_, S>,
        report: &mut StepReport,
    ) -> Result<(), Error> {
        let parameters = context.parameters;
        let cap = parameters.settings.max_slices;
        let mut finest: Option<(f32, usize)> = None;
        for (row, member) in self.members.iter().enumerate() {
            let island = &self.members[member.parent as usize].island;
            let shared =
                (CROWD * island.excess / island.bodies as f32).min(1.0 + island.most_excess);
            let shared = shared.max(island.for_load);
            let bears_load = context.columns.ballast.at(set.slots.start + row) > 0.0;
            // In an island that has slices, each of those will find it standing out.
            let stands_out =
                shared <= 1.0 && member.for_size > 2.0 && !member.is_linked && !bears_load;
            let own = if stands_out { member.for_size } else { shared };
            let slices = rung(own).min(cap) as u16;
            self.slices.push((slices, !stands_out));
            if slices > 1
                && let Err(place) = self.levels.binary_search(&slices)
            {
                self.levels.insert(place, slices);
            }
            report.refined += usize::from(slices > 1);
            report.capped += usize::from(own > cap as f32);
            let asks = member.need.slices.min(own);
            if asks > finest.map_or(1.0, |(most, _)| most) {
                finest = Some((asks, row));
            }
        }
        let Some((asks, row)) = finest else {
            return Ok(());
        };
        let body = context.columns.id[set.slots.start + row];
        let asks_now = asks * parameters.dt_ratio;
        if cap > MOST_SLICES && asks_now > MOST_SLICES as f32 {
            let dt = 0.5 * parameters.dt * MOST_SLICES as f32 / asks_now;
            return Err(Error::StepTooLong { body, dt });
        }
        let refinement = Refinement {
            body,
            cause: self.members[row].need.cause,
            slices: parameters.slices_now(self.slices[row].0) * parameters.part.count,
        };
        report.note(refinement);
        Ok(())
    }
}

/// The next of 1, 2, 3, 4, 6, 8, 12 and so on, so that a world has few patches.
fn rung(need: f32) -> u32 {
    let slices = (need.min(MOST_SLICES as f32).ceil() as u32).max(1);
    let power = slices.next_power_of_two();
    if slices <= power / 4 * 3 {
        power / 4 * 3
    } else {
        power
    }
}
