//! Wakes sleepers, and undoes what a step rearranged if it is then refused.
//!
//! Islands are not stored: waking spreads through the index to whatever touches.

use super::flock::Flock;
use crate::engine::arena::Arena;
use crate::engine::bodies::{Bodies, Region};
use crate::engine::role::Relation;
use crate::engine::tuning::SKIN;
use crate::engine::world::State;

/// What the survey has changed. Bodies are named by the index of their handles.
#[derive(Default)]
pub(super) struct Changes {
    /// The awake bodies in their order before the first change, if there was one.
    order: Vec<u32>,
    disorder: Option<[f32; 3]>,
    woken: Vec<u32>,
    /// This many of `woken` were woken by edits.
    disturbed: usize,
    found: Vec<u32>,
    /// Room for the outcome of a sort.
    pub(super) sources: Vec<u32>,
}

impl Changes {
    pub(super) fn clear(&mut self) {
        self.disorder = None;
        self.woken.clear();
    }

    /// Called before the bodies are reordered.
    pub(super) fn save_order(&mut self, bodies: &Bodies) {
        if self.disorder.is_none() {
            self.disorder = Some(bodies.disorder);
            self.order.clear();
            self.order.extend(
                bodies.columns.id[..bodies.awake()]
                    .iter()
                    .map(|id| id.0.index),
            );
        }
    }

    /// Wakes the sleepers around edits.
    pub(super) fn wake_disturbed(&mut self, state: &mut State) {
        let (bodies, start) = (&mut state.bodies, self.woken.len());
        for region in &state.disturbed {
            // A sleeper that rests on the edited thing may be a hair away from it.
            let size = region.max - region.min;
            let margin = Some(SKIN * size.x.max(size.y)).filter(|margin| margin.is_finite());
            bodies
                .resting
                .query(region.expanded(margin.unwrap_or(0.0)), |index| {
                    self.found.push(index)
                });
            self.found
                .retain(|&index| bodies.is_asleep(bodies.slot_at(index)));
            self.claim_found(bodies);
        }
        self.spread(bodies, start);
        self.disturbed = self.woken.len();
    }

    /// Wakes the sleepers that awake bodies come near. Returns whether there were any.
    pub(super) fn wake_touched(&mut self, bodies: &mut Bodies, flocks: &[Flock]) -> bool {
        let start = self.woken.len();
        self.found.extend(
            flocks
                .iter()
                .flat_map(|flock| &flock.nodes)
                .flat_map(|node| &node.sleepers),
        );
        self.found.sort_unstable();
        self.found.dedup();
        self.claim_found(bodies);
        self.spread(bodies, start);
        self.woken.len() > start
    }

    /// Takes bodies out of the index, so that each is found once.
    fn claim_found(&mut self, bodies: &mut Bodies) {
        self.found
            .iter()
            .for_each(|&index| bodies.resting.remove(index));
        self.woken.append(&mut self.found);
    }

    /// Wakes the bodies listed from `start` on, and all that they hold up.
    fn spread(&mut self, bodies: &mut Bodies, start: usize) {
        let mut next = start;
        while let Some(&index) = self.woken.get(next) {
            let (columns, slot) = (&bodies.columns, bodies.slot_at(index));
            let (circle, role) = (columns.circle(slot), columns.role[slot]);
            bodies
                .resting
                .query(circle.bounds().expanded(SKIN * circle.radius), |index| {
                    let slot = bodies.slot_at(index);
                    let (other, others_role) = (columns.circle(slot), columns.role[slot]);
                    let reach =
                        circle.radius + other.radius + SKIN * circle.radius.min(other.radius);
                    let pushed = role.relation(others_role) == Relation::Collide
                        && others_role.yields_to(role);
                    if pushed && (other.center - circle.center).length_squared() <= reach * reach {
                        self.found.push(index);
                    }
                });
            self.claim_found(bodies);
            next += 1;
        }
        if next > start {
            self.save_order(bodies);
            self.woken[start..]
                .sort_unstable_by_key(|&index| bodies.columns.serial[bodies.slot_at(index)]);
            for &index in &self.woken[start..] {
                bodies.wake(bodies.slot_at(index));
            }
            bodies.resting.refresh();
        }
    }

    /// Makes the changes final.
    ///
    /// A body that was only touched keeps its time of stillness. Otherwise two neighbours that fall
    /// asleep at different times could wake each other for ever.
    pub(super) fn keep(&self, state: &mut State) {
        state.disturbed.clear();
        for (place, &index) in self.woken.iter().enumerate() {
            let slot = state.bodies.slot_at(index);
            state.touches.rouse(state.bodies.columns.id[slot]);
            if place < self.disturbed {
                state.bodies.columns.still[slot] = 0.0;
            }
        }
    }

    pub(super) fn undo(&self, bodies: &mut Bodies, arena: &Arena) {
        let Some(disorder) = self.disorder else {
            return;
        };
        for &index in &self.woken {
            bodies.put_to_sleep(bodies.slot_at(index));
        }
        for region in Region::AWAKE {
            let slots = bodies.range(region);
            let rows = self.order[slots.clone()]
                .iter()
                .map(|&index| (bodies.slot_at(index) - slots.start) as u32);
            bodies.permute(region, &rows.collect::<Vec<u32>>(), arena);
        }
        bodies.disorder = disorder;
    }
}
