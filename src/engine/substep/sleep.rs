//! Finds the islands in which every body has been still for long enough.

use bumpalo::Bump;

use super::flock::Flock;
use crate::engine::bodies::Region;
use crate::engine::tuning::{SLEEP_INTERVAL, SLEEP_TIME};
use crate::engine::world::State;

#[inline(never)]
pub(super) fn put_to_sleep(state: &mut State, dynamic: &Flock, arena: &Bump) {
    let bodies = &mut state.bodies;
    if !state.settings.allows_sleep() || !state.steps.is_multiple_of(SLEEP_INTERVAL) {
        return;
    }
    // From the last slot down, as a body that leaves only moves those stored after it.
    // Kinematic and one-way bodies hold nothing up, so each is an island of its own.
    for slot in (bodies.range(Region::Dynamic).end..bodies.awake()).rev() {
        if bodies.columns.still[slot] >= SLEEP_TIME {
            bodies.put_to_sleep(slot);
        }
    }
    let still = &bodies.columns.still[dynamic.slots.clone()];
    if still.iter().any(|&still| still >= SLEEP_TIME) {
        let mut islands = Islands::of(dynamic, still, arena);
        for slot in dynamic.slots.clone().rev() {
            if islands.root(slot as u32 + 1) != RESTLESS {
                bodies.put_to_sleep(slot);
            }
        }
    }
    bodies.resting.refresh();
    state.touches.lull(bodies);
}

/// The island that holds every body that cannot sleep yet.
const RESTLESS: u32 = 0;

/// Disjoint sets of rows, counted from 1. The lowest member is a set's root.
struct Islands<'a>(&'a mut [u32]);

impl<'a> Islands<'a> {
    fn of(flock: &Flock, still: &[f32], arena: &'a Bump) -> Self {
        let parent = |member: usize| {
            if member > 0 && still[member - 1] >= SLEEP_TIME {
                member as u32
            } else {
                RESTLESS
            }
        };
        let mut islands = Self(arena.alloc_slice_fill_with(still.len() + 1, parent));
        for node in &flock.nodes {
            for batch in &node.pairs {
                for (&a, &b) in batch.a.iter().zip(&batch.side.b).take(batch.len) {
                    let [a, b] = [a, b].map(|row| islands.root(node.start as u32 + row + 1));
                    islands.0[a.max(b) as usize] = a.min(b);
                }
            }
        }
        islands
    }

    fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }
}
