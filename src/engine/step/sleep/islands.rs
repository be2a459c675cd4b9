//! Finds the islands in which every body has been still for long enough.

use bumpalo::Bump;

use crate::arena::Arena;
use crate::engine::step::contacts::Contacts;
use crate::engine::step::scheduler::Scheduler;
use crate::engine::step::tuning::{SLEEP_INTERVAL, SLEEP_TIME};
use crate::engine::store::{Region, State};

/// `contacts` are those of the dynamic bodies in the step just taken.
#[inline(never)]
pub(crate) fn put_to_sleep(state: &mut State, contacts: &Contacts, arena: &Arena) {
    if !state.settings.allows_sleep() || !state.steps.is_multiple_of(SLEEP_INTERVAL) {
        return;
    }
    let bodies = &mut state.bodies;
    let dynamic = bodies.range(Region::Dynamic);
    debug_assert_eq!(dynamic.start, 0, "a dynamic body's slot is its row");
    // From the last slot down, as a body that leaves only moves those stored after it.
    // Kinematic and one-way bodies hold nothing up, so each is an island of its own.
    for slot in (dynamic.end..bodies.awake()).rev() {
        if bodies.columns.sleep_time[slot] >= SLEEP_TIME {
            bodies.put_to_sleep(slot);
        }
    }
    let times = &bodies.columns.sleep_time[dynamic.clone()];
    if times.iter().any(|&time| time >= SLEEP_TIME) {
        let arena = arena.fresh();
        let mut islands = Islands::new(contacts, times, &arena);
        for slot in dynamic.rev() {
            if islands.root(slot as u32 + 1) != AWAKE {
                bodies.put_to_sleep(slot);
            }
        }
    }
    bodies.resting.refresh();
    state.touches.put_to_sleep(bodies);
}

/// The island that holds every body that cannot sleep yet.
const AWAKE: u32 = 0;

/// Disjoint sets of rows, counted from 1. The lowest member is a set's root.
struct Islands<'a> {
    parents: &'a mut [u32],
}

impl<'a> Islands<'a> {
    fn new(contacts: &Contacts, sleep_times: &[f32], arena: &'a Bump) -> Self {
        let is_still = |member: usize| member > 0 && sleep_times[member - 1] >= SLEEP_TIME;
        let parent = |member: usize| {
            if is_still(member) {
                member as u32
            } else {
                AWAKE
            }
        };
        let parents = arena.alloc_slice_fill_with(sleep_times.len() + 1, parent);
        let mut islands = Self { parents };
        for node in Scheduler::new(sleep_times.len(), 1).nodes() {
            for batch in &contacts.nodes[node.index].with_bodies {
                for (&a, &b) in batch.a.iter().zip(&batch.side.b).take(batch.len) {
                    let [a, b] = [a, b].map(|row| islands.root(node.start as u32 + row + 1));
                    islands.parents[a.max(b) as usize] = a.min(b);
                }
            }
        }
        islands
    }

    fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }
}
