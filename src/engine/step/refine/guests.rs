//! The bodies around a patch. Its members meet copies of them, and what becomes of those is dropped.

use crate::engine::model::Kind;
use crate::engine::space::Space;

use crate::engine::step::context::Parameters;
use crate::engine::step::solver_set::SolverSet;
use crate::engine::step::tuning::UNYIELDING;
use crate::engine::store::{Bodies, Column, Links, Relation};
use crate::geometry::Euclidean;
use crate::geometry::generic::Aabb;
use crate::simd::dispatch;

/// The world's bodies at the start of the step, and the paths of the sets that a patch moves among.
pub(super) struct Surroundings<'a, S: Space> {
    pub(super) bodies: &'a Bodies<S>,
    pub(super) links: &'a Links<S>,
    pub(super) sets: &'a [SolverSet<S>],
    pub(super) parameters: &'a Parameters<S>,
}

#[derive(Default)]
pub(super) struct Guests<S: Space> {
    /// For each member, the box within which all has been copied.
    searched: Vec<Aabb<S>>,
    /// The rank and the slot of each body found, and whether it keeps to its path.
    found: Vec<(u64, u32, bool)>,
}

impl<S: Space> Guests<S> {
    pub(super) fn clear(&mut self) {
        self.searched.clear();
    }

    /// Copies what the `members` can reach between two shares of the step. Returns the tests made.
    pub(super) fn invite(
        &mut self,
        members: impl Iterator<Item = u32>,
        [from, to]: [f32; 2],
        patch: &mut Bodies<S>,
        around: &Surroundings<'_, S>,
    ) -> u64 {
        let (world, dt, mut tests) = (around.bodies, around.parameters.dt, 0);

        if world.resting.len() == 0 && around.sets.iter().all(|set| set.slots.is_empty()) {
            return 0;
        }
        let fall = around.parameters.settings.gravity.length() * dt;
        for (member, index) in members.enumerate() {
            let (columns, slot) = (&patch.columns, patch.slot_at(index));
            let (ball, speed) = (
                columns.ball(slot),
                columns.velocity.at(slot).length() + fall,
            );
            // It may be deflected, and throw a neighbour off at twice its speed.
            let reach = |until: f32| {
                ball.bounds()
                    .expanded(2.0 * (ball.radius + speed * dt * (until - from)))
            };
            let region = reach((2.0 * to - from).max(0.25 + from));
            match self.searched.get_mut(member) {
                Some(searched) if searched.union(reach(to)) == *searched => continue,
                Some(searched) => *searched = region,
                None => self.searched.push(region),
            }
            let (role, mass) = (columns.role[slot], columns.mass[slot]);
            let mut visit = |other: usize| {
                let (id, its_role) = (world.columns.id[other], world.columns.role[other]);
                let relation = role.relation(its_role);
                let meets = relation == Relation::Collide && role.yields_to(its_role);
                let senses = relation == Relation::Sense && around.parameters.events;
                if patch.slot(id).is_err() && (meets || senses && role.yields_to(its_role)) {
                    let yields = meets
                        && its_role.yields_to(role)
                        && !around.links.ties(id)
                        && world.columns.mass[other] < UNYIELDING * mass;
                    self.found.push((rank(world, other), other as u32, !yields));
                }
            };
            tests += world
                .resting
                .query(region, |index| visit(world.slot_at(index)));
            for set in around.sets.iter().filter(|set| !set.slots.is_empty()) {
                let (boxes, start) = (&set.boxes, set.slots.start);
                tests += dispatch!(around.parameters.simd, |lanes| boxes.query(
                    lanes,
                    region,
                    |row| visit(start + row)
                ));
            }
        }
        self.found.sort_unstable();
        self.found.dedup_by_key(|&mut (rank, ..)| rank);
        // Each dynamic body that enters moves a kinematic one, so they go first.
        (self.found).sort_unstable_by_key(|&(rank, _, keeps_to_path)| (keeps_to_path, rank));
        for (_, slot, keeps_to_path) in self.found.drain(..) {
            around.copy(slot as usize, keeps_to_path, from, patch);
        }
        tests
    }
}

/// The order of admission. A patch is never sorted, so the awake keep their order in space, without which each
/// search would scan them all. No result may depend on where the resting are stored.
fn rank<S: Space>(bodies: &Bodies<S>, slot: usize) -> u64 {
    match slot < bodies.awake() {
        true => slot as u64,
        false => bodies.awake() as u64 + bodies.columns.serial[slot],
    }
}

impl<S: Space> Surroundings<'_, S> {
    /// Adds a body to a patch as it is at a share of the step. One that `keeps_to_path` follows the line
    /// that the whole step gave it. Any other comes as it started, to take its part in a collision.
    pub(super) fn copy(&self, slot: usize, keeps_to_path: bool, time: f32, patch: &mut Bodies<S>) {
        let (mut stored, dt) = (self.bodies.columns.at(slot), self.parameters.dt);
        let Some(set) = self.sets.iter().find(|set| set.slots.contains(&slot)) else {
            return patch.admit(stored, true);
        };
        let (body, row) = (&mut stored.body, slot - set.slots.start);
        if keeps_to_path {
            let travel = set.trajectory(row).at(1.0) - body.position.precise();
            (body.kind, body.velocity) = (Kind::Kinematic, travel.rounded() / dt);
            (stored.acceleration, stored.angular_acceleration) = (Euclidean::ZERO, Euclidean::ZERO);
            body.spin = set.motions[row].get().rim_speed / body.radius;
        }
        body.position += body.velocity * (time * dt);
        // The whole step has renewed those since.
        (stored.contacts, stored.rolling_loads) = Default::default();
        patch.admit(stored, false);
    }
}
