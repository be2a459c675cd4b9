//! Wakes sleepers, in a way that can be undone if the step is then refused.
//!
//! Waking spreads through the index to whatever touches, and along links.

use std::cmp::Reverse;

use super::reach::is_reached;
use crate::engine::model::Kind;
use crate::engine::space::Space;
use crate::engine::step::level::Blow;
use crate::engine::step::order::Order;
use crate::engine::step::tuning::{SKIN, SLEEP_SPEED, pace};
use crate::engine::store::{Bodies, Column, Relation, State};
use crate::geometry::Euclidean;
use crate::simd::{Lanes, Scalar, first};

/// Bodies are named by the index of their handles.
#[derive(Default)]
pub(crate) struct Waker {
    /// All that this step has woken.
    woken: Vec<u32>,
    /// This many of `woken` were woken by edits.
    disturbed: usize,
    blows: Vec<Blow>,
    found: Vec<u32>,
}

impl Waker {
    /// Begins a step, and wakes the sleepers around edits and in the way of walls that move.
    pub(crate) fn wake_disturbed<S: Space>(&mut self, state: &mut State<S>, order: &mut Order) {
        self.woken.clear();
        let mut note = |slot: usize| {
            self.blows
                .push(Blow::slight(state.bodies.columns.id[slot].0.index))
        };
        (state.disturbed.iter()).for_each(|&region| state.sleepers_at(region, &mut note));
        (state.level.moving_shapes()).for_each(|stored| state.sleepers_on(stored, &mut note));
        self.wake(state, order);
        self.disturbed = self.woken.len();
    }

    /// Notes `blows`, which may repeat.
    pub(crate) fn note(&mut self, blows: impl Iterator<Item = Blow>) {
        self.blows.extend(blows);
    }

    /// Wakes all that those reach. Returns whether there were any.
    pub(crate) fn wake<S: Space>(&mut self, state: &mut State<S>, order: &mut Order) -> bool {
        let (start, mut blows) = (self.woken.len(), std::mem::take(&mut self.blows));
        // The hardest goes first, as a blow does not pass through what is awake.
        blows.sort_unstable_by_key(|blow| {
            (
                Reverse(blow.momentum.to_bits()),
                serial(&state.bodies, blow.sleeper),
            )
        });
        for blow in blows.drain(..) {
            self.spread(blow, state);
        }
        self.blows = blows;
        let bodies = &mut state.bodies;
        if self.woken.len() > start {
            order.save(bodies);
            self.woken[start..].sort_unstable_by_key(|&index| serial(bodies, index));
            for &index in &self.woken[start..] {
                bodies.wake(bodies.slot_at(index));
            }
            bodies.resting.refresh();
        }
        self.woken.len() > start
    }

    /// Takes bodies out of the index, so that each is found once.
    fn claim_found<S: Space>(&mut self, bodies: &mut Bodies<S>) {
        for index in self.found.drain(..) {
            if bodies.resting.contains(index) {
                bodies.resting.remove(index);
                self.woken.push(index);
            }
        }
    }

    /// Claims layer after layer of sleepers. It goes on at least until, sharing the blow, they would all be still.
    fn spread<S: Space>(&mut self, blow: Blow, state: &mut State<S>) {
        let (mut next, mut hops, mut momentum) = (self.woken.len(), 0, blow.momentum);
        let gravity = state.settings.gravity;
        self.found.push(blow.sleeper);
        self.claim_found(&mut state.bodies);
        while next < self.woken.len() {
            let layer = std::mem::replace(&mut next, self.woken.len())..next;
            // The index's order would show in the rounding of the sum.
            self.woken[layer.clone()].sort_unstable_by_key(|&index| serial(&state.bodies, index));
            let is_spent = momentum <= 0.0;
            for position in layer {
                let (bodies, columns) = (&state.bodies, &state.bodies.columns);
                let slot = bodies.slot_at(self.woken[position]);
                let (ball, role) = (columns.ball(slot), columns.role[slot]);
                if role.kind == Kind::Dynamic {
                    let pace = pace(Scalar, Scalar.splat(ball.radius), gravity.length());
                    momentum -= columns.mass[slot] * SLEEP_SPEED * first::<Scalar>(pace);
                }
                let from = (slot, if is_spent { hops } else { 0 });
                bodies
                    .resting
                    .query(ball.bounds().expanded(SKIN * ball.radius), |index| {
                        let slot = bodies.slot_at(index);
                        let (other, others_role) = (columns.ball(slot), columns.role[slot]);
                        let reach =
                            ball.radius + other.radius + SKIN * ball.radius.min(other.radius);
                        if role.relation(others_role) == Relation::Collide
                            && others_role.yields_to(role)
                            && (other.center - ball.center).length_squared() <= reach * reach
                            && is_reached((slot, columns.hold.at(slot)), from, columns, gravity)
                        {
                            self.found.push(index);
                        }
                    });
                let partners = state.links.partners(columns.id[slot]).map(|id| id.0.index);
                let is_pulled = |&index: &u32| columns.role[bodies.slot_at(index)].yields_to(role);
                self.found.extend(partners.filter(is_pulled));
                self.claim_found(&mut state.bodies);
            }
            hops += 1;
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

fn serial<S: Space>(bodies: &Bodies<S>, index: u32) -> u64 {
    bodies.columns.serial[bodies.slot_at(index)]
}
