//! Finds the islands in which every body has been still for long enough.

use crate::invariant::invariant;
use bumpalo::Bump;

use crate::arena::Arena;
use crate::engine::space::Space;
use crate::engine::step::contacts::{Contacts, NodeContacts};
use crate::engine::step::scheduler::{Scheduler, Visit};
use crate::engine::step::tuning::{SLEEP_INTERVAL, SLEEP_TIME};
use crate::engine::store::{Region, State};
use crate::threads::{enter_pool, threads_for};

/// `contacts` are those of the dynamic bodies in the step just taken.
#[inline(never)]
pub(crate) fn put_to_sleep<S: Space>(state: &mut State<S>, contacts: &Contacts<S>, arena: &Arena) {
    if !state.settings.allows_sleep() || !state.steps.is_multiple_of(SLEEP_INTERVAL) {
        return;
    }
    let bodies = &mut state.bodies;
    let (dynamic, awake) = (bodies.range(Region::Dynamic), bodies.awake());
    invariant!(dynamic.start == 0, "a dynamic body's slot is its row");
    // From the last slot down, as a body that leaves only moves those stored after it.
    // Kinematic and one-way bodies hold nothing up, so each is an island of its own.
    for slot in (dynamic.end..bodies.awake()).rev() {
        if bodies.columns.sleep_time[slot] >= SLEEP_TIME {
            bodies.put_to_sleep(slot);
        }
    }
    let times = &bodies.columns.sleep_time[dynamic.clone()];
    // The fold has no early exit, so it runs in lanes.
    if times
        .iter()
        .fold(false, |any, &time| any | (time >= SLEEP_TIME))
    {
        let arena = arena.fresh();
        let mut islands = Islands::new(contacts, times, &arena);
        for slot in dynamic.rev() {
            let root = islands.root(slot as u32);
            if islands.members[root as usize].is_still {
                bodies.put_to_sleep(slot);
            }
        }
    }
    bodies.resting.refresh();
    if bodies.awake() < awake {
        state.touches.put_to_sleep(bodies);
    }
}

/// The contacts that repay another thread.
const THREAD_SHARE: usize = 16_384;

#[derive(Clone, Copy)]
struct Member {
    /// A row of the whole set.
    parent: u32,
    /// For a root: whether all of its island has been still for long enough.
    is_still: bool,
}

/// Disjoint sets of the rows from `start` on. The lowest member is a set's root.
struct Islands<'a> {
    members: &'a mut [Member],
    start: u32,
}

impl<'a> Islands<'a> {
    fn new<S: Space>(contacts: &Contacts<S>, sleep_times: &[f32], arena: &'a Bump) -> Self {
        let members = arena.alloc_slice_fill_with(sleep_times.len(), |row| Member {
            parent: row as u32,
            is_still: sleep_times[row] >= SLEEP_TIME,
        });
        let count = contacts.nodes.iter().map(|node| node.count).sum();
        let threads = threads_for(count, THREAD_SHARE);
        let (scheduler, nothing) = (Scheduler::new(members.len(), threads), &mut Vec::new());
        enter_pool(threads, || {
            scheduler.walk(nothing, &mut *members, &|visit, node, (), members| {
                if visit != Visit::Down {
                    let start = node.start as u32;
                    Islands { members, start }.join(&contacts.nodes[node.index]);
                }
            });
        });
        Self { members, start: 0 }
    }

    fn join<S: Space>(&mut self, contacts: &NodeContacts<S>) {
        for batch in &contacts.with_bodies {
            for (&a, &b) in batch.a.iter().zip(&batch.side.b).take(batch.len()) {
                self.unite(a, b);
            }
        }
        contacts.links.pairs().for_each(|(a, b)| self.unite(a, b));
    }

    #[inline]
    fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        let (low, high) = (a.min(b), a.max(b) as usize);
        self.members[low as usize].is_still &= self.members[high].is_still;
        self.members[high].parent = self.start + low;
    }

    /// Both rows count from `start`.
    fn root(&mut self, mut row: u32) -> u32 {
        loop {
            let parent = self.members[row as usize].parent - self.start;
            if parent == row {
                return row;
            }
            let grandparent = self.members[parent as usize].parent;
            self.members[row as usize].parent = grandparent;
            row = grandparent - self.start;
        }
    }
}
