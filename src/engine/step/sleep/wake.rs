//! Wakes sleepers, in a way that can be undone if the step is then refused.
//!
//! Islands are not stored: waking spreads through the index to whatever touches, and along links.

use crate::engine::space::Space;
use crate::engine::step::order::Order;
use crate::engine::step::tuning::SKIN;
use crate::engine::store::{Bodies, Links, Relation, Role, State};
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, RoundedBox};

/// Bodies are named by the index of their handles.
#[derive(Default)]
pub(crate) struct Waker {
    /// All that this step has woken.
    woken: Vec<u32>,
    /// This many of `woken` were woken by edits.
    disturbed: usize,
    found: Vec<u32>,
}

impl Waker {
    /// Begins a step, and wakes the sleepers around edits and in the way of walls that move.
    pub(crate) fn wake_disturbed<S: Space>(&mut self, state: &mut State<S>, order: &mut Order) {
        let bodies = &mut state.bodies;
        self.woken.clear();
        for region in &state.disturbed {
            bodies
                .resting
                .query(region.expanded(margin(*region)), |index| {
                    self.found.push(index)
                });
            self.found
                .retain(|&index| bodies.is_asleep(bodies.slot_at(index)));
            self.claim_found(bodies);
        }
        for stored in state
            .level
            .moving_shapes()
            .take_while(|_| bodies.sleepers() > 0)
        {
            let role = Role::of_shape(&stored.shape);
            let mut visit = |index: u32| {
                let slot = bodies.slot_at(index);
                let (ball, relation) = (
                    bodies.columns.ball(slot),
                    bodies.columns.role[slot].relation(role),
                );
                let reach = RoundedBox::ball(ball.center, (1.0 + SKIN) * ball.radius);
                if bodies.is_asleep(slot) && relation != Relation::Ignore && stored.may_touch(reach)
                {
                    self.found.push(index);
                }
            };
            stored.cover(bodies.resting.len(), |region| {
                bodies
                    .resting
                    .query(region.expanded(margin(region)), &mut visit);
            });
        }
        self.found.sort_unstable();
        self.found.dedup();
        self.claim_found(bodies);
        self.spread(bodies, &state.links, 0, order);
        self.disturbed = self.woken.len();
    }

    /// Notes `sleepers`, which may repeat.
    pub(crate) fn note(&mut self, sleepers: impl Iterator<Item = u32>) {
        self.found.extend(sleepers);
    }

    /// Wakes those noted. Returns whether there were any.
    pub(crate) fn wake<S: Space>(
        &mut self,
        State { bodies, links, .. }: &mut State<S>,
        order: &mut Order,
    ) -> bool {
        let start = self.woken.len();
        self.found.sort_unstable();
        self.found.dedup();
        self.claim_found(bodies);
        self.spread(bodies, links, start, order);
        self.woken.len() > start
    }

    /// Takes bodies out of the index, so that each is found once.
    fn claim_found<S: Space>(&mut self, bodies: &mut Bodies<S>) {
        self.found
            .iter()
            .for_each(|&index| bodies.resting.remove(index));
        self.woken.append(&mut self.found);
    }

    /// Wakes the bodies listed from `start` on, and all that they hold up.
    fn spread<S: Space>(
        &mut self,
        bodies: &mut Bodies<S>,
        links: &Links<S>,
        start: usize,
        order: &mut Order,
    ) {
        let mut next = start;
        while let Some(&index) = self.woken.get(next) {
            let (columns, slot) = (&bodies.columns, bodies.slot_at(index));
            let (circle, role) = (columns.ball(slot), columns.role[slot]);
            bodies
                .resting
                .query(circle.bounds().expanded(SKIN * circle.radius), |index| {
                    let slot = bodies.slot_at(index);
                    let (other, others_role) = (columns.ball(slot), columns.role[slot]);
                    let reach =
                        circle.radius + other.radius + SKIN * circle.radius.min(other.radius);
                    let pushed = role.relation(others_role) == Relation::Collide
                        && others_role.yields_to(role);
                    if pushed && (other.center - circle.center).length_squared() <= reach * reach {
                        self.found.push(index);
                    }
                });
            let id = columns.id[slot];
            self.claim_found(bodies);
            for index in links.partners(id).map(|partner| partner.0.index) {
                if bodies.resting.contains(index)
                    && bodies.columns.role[bodies.slot_at(index)].yields_to(role)
                {
                    self.found.push(index);
                    self.claim_found(bodies);
                }
            }
            next += 1;
        }
        if next > start {
            order.save(bodies);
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
    pub(crate) fn commit<S: Space>(&self, state: &mut State<S>) {
        state.disturbed.clear();
        for (position, &index) in self.woken.iter().enumerate() {
            let slot = state.bodies.slot_at(index);
            state.touches.wake(state.bodies.columns.id[slot]);
            if position < self.disturbed {
                state.bodies.columns.sleep_time[slot] = 0.0;
            }
        }
    }

    /// Puts the woken back to sleep.
    pub(crate) fn undo<S: Space>(&self, bodies: &mut Bodies<S>) {
        for &index in &self.woken {
            bodies.put_to_sleep(bodies.slot_at(index));
        }
    }
}

/// A sleeper that rests on something may be a hair away from it.
fn margin<S: Space>(region: Aabb<S>) -> f32 {
    let margin = SKIN * (region.max - region.min).reduce(f32::max);
    if margin.is_finite() { margin } else { 0.0 }
}
