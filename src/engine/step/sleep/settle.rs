//! Puts the bodies to sleep that have been still for long enough, and that nothing restless reaches.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

use super::reach::is_reached;
use crate::arena::Arena;
use crate::engine::space::Space;
use crate::engine::step::contacts::{Batch, Contacts, NodeContacts, Opposite, Side};
use crate::engine::step::scheduler::Scheduler;
use crate::engine::step::tuning::{LEAST_SLEEPERS, SLEEP_INTERVAL, SLEEP_SLOPE, SLEEP_TIME};
use crate::engine::store::{Column, Region, State};
use crate::geometry::Euclidean;
use crate::invariant::invariant;

/// `contacts` are those of the dynamic bodies in the step just taken.
#[inline(never)]
pub(crate) fn put_to_sleep<S: Space>(state: &mut State<S>, contacts: &Contacts<S>, arena: &Arena) {
    if !state.settings.allows_sleep() || !state.steps.is_multiple_of(SLEEP_INTERVAL) {
        return;
    }
    let (dynamic, awake) = (state.bodies.range(Region::Dynamic), state.bodies.awake());
    invariant!(dynamic.start == 0, "a dynamic body's slot is its row");
    // From the last slot down, as a body that leaves only moves those stored after it.
    // Kinematic and one-way bodies hold nothing up, so each sleeps by itself.
    for slot in (dynamic.end..awake).rev() {
        if state.bodies.columns.sleep_time[slot] >= SLEEP_TIME {
            state.bodies.put_to_sleep(slot);
        }
    }
    // The fold has no early exit, so it runs in lanes.
    let times = state.bodies.columns.sleep_time[dynamic.clone()].iter();
    if times.fold(false, |any, &time| any | (time >= SLEEP_TIME)) {
        let pairs =
            contacts.nodes.iter().map(|node| node.count).sum::<usize>() + state.links.links.len();
        let arena = &*arena.with_room(16 * dynamic.len() + 8 * pairs);
        let graph = Graph::new(contacts, state, arena);
        let stays = graph.staying_awake(state, arena);
        for slot in dynamic.rev().filter(|&slot| !stays[slot]) {
            state.bodies.columns.hold.set(slot, graph.holds[slot]);
            state.bodies.put_to_sleep(slot);
        }
    }
    state.bodies.resting.refresh();
    if state.bodies.awake() < awake {
        state.touches.put_to_sleep(&state.bodies);
    }
}

/// The awake dynamic bodies, joined by their contacts and links.
struct Graph<'a> {
    /// Where each body's `neighbours` begin, and then where the last one's end.
    starts: &'a [u32],
    neighbours: &'a [u32],
    holds: &'a [f32],
}

impl<'a> Graph<'a> {
    fn new<S: Space>(contacts: &Contacts<S>, state: &State<S>, arena: &'a Bump) -> Self {
        let len = state.bodies.range(Region::Dynamic).len();
        let nodes = || Scheduler::new(len, 1).nodes().zip(&contacts.nodes);
        let mut loads = Loads::new(state, arena);
        let starts = arena.alloc_slice_fill_copy(len + 1, 0_u32);
        for (node, contacts) in nodes() {
            loads.add_all(contacts, node.start);
            each_pair(contacts, node.start, |a, _| starts[a] += 1);
        }
        for row in 0..len {
            starts[row + 1] += starts[row];
        }
        let neighbours = arena.alloc_slice_fill_copy(starts[len] as usize, 0);
        for (node, contacts) in nodes() {
            each_pair(contacts, node.start, |a, b| {
                starts[a] -= 1;
                neighbours[starts[a] as usize] = b as u32;
            });
        }
        Self {
            starts,
            neighbours,
            holds: loads.into_holds(),
        }
    }

    fn of(&self, row: usize) -> impl Iterator<Item = usize> {
        let range = self.starts[row] as usize..self.starts[row + 1] as usize;
        self.neighbours[range].iter().map(|&other| other as usize)
    }

    fn staying_awake<'b, S: Space>(&self, state: &State<S>, arena: &'b Bump) -> &'b [bool] {
        let (columns, gravity, len) = (
            &state.bodies.columns,
            state.settings.gravity,
            self.holds.len(),
        );
        let stays = arena.alloc_slice_fill_with(len, |row| columns.sleep_time[row] < SLEEP_TIME);
        let mut queue = ArenaVec::with_capacity_in(len, arena);
        queue.extend((0..len as u32).filter(|&row| stays[row as usize]));
        let (mut next, mut hops) = (0, 0);
        while next < queue.len() {
            for index in std::mem::replace(&mut next, queue.len())..next {
                let row = queue[index] as usize;
                for other in self.of(row) {
                    let body = (other, self.holds[other]);
                    if !stays[other] && is_reached(body, (row, hops), columns, gravity) {
                        stays[other] = true;
                        queue.push(other as u32);
                    }
                }
            }
            hops += 1;
        }

        let is_seen = arena.alloc_slice_copy(stays);
        for first in 0..len {
            if std::mem::replace(&mut is_seen[first], true) {
                continue;
            }
            queue.clear();
            queue.push(first as u32);
            let (mut next, mut is_whole) = (0, true);
            while let Some(&row) = queue.get(next) {
                for other in self.of(row as usize) {
                    is_whole &= !stays[other];
                    if !std::mem::replace(&mut is_seen[other], true) {
                        queue.push(other as u32);
                    }
                }
                next += 1;
            }
            if !is_whole && queue.len() < LEAST_SLEEPERS {
                queue.iter().for_each(|&row| stays[row as usize] = true);
            }
        }
        stays
    }
}

/// Visits the rows of each contact and link between two bodies, both ways round.
#[inline(always)]
fn each_pair<S: Space>(
    contacts: &NodeContacts<S>,
    start: usize,
    mut visit: impl FnMut(usize, usize),
) {
    let mut both = |a: u32, b: u32| {
        visit(start + a as usize, start + b as usize);
        visit(start + b as usize, start + a as usize);
    };
    for batch in &contacts.with_bodies {
        (0..batch.len()).for_each(|lane| both(batch.a[lane], batch.side.b[lane]));
    }
    contacts.links.pairs().for_each(|(a, b)| both(a, b));
}

/// For each body: the sum of its contacts' forces, and how many of them bear any of its weight.
struct Loads<'a, 'b, S: Space> {
    forces: &'a mut [f32],
    counts: &'a mut [u8],
    state: &'b State<S>,
}

impl<'a, 'b, S: Space> Loads<'a, 'b, S> {
    fn new(state: &'b State<S>, arena: &'a Bump) -> Self {
        let len = state.bodies.range(Region::Dynamic).len();
        Self {
            forces: arena.alloc_slice_fill_copy(len, 0.0),
            counts: arena.alloc_slice_fill_copy(len, 0),
            state,
        }
    }

    fn add_all(&mut self, contacts: &NodeContacts<S>, start: usize) {
        (contacts.with_bodies.iter()).for_each(|batch| self.add(batch, start));
        (contacts.with_obstacles.iter()).for_each(|batch| self.add(batch, start));
    }

    fn add<O: Side<S>>(&mut self, batch: &Batch<S, O>, start: usize) {
        let (columns, settings) = (&self.state.bodies.columns, &self.state.settings);
        let per_h = settings.substeps as f32 / self.state.last_dt.unwrap_or(f32::MAX);
        let least = SLEEP_SLOPE * settings.gravity.length();
        for lane in 0..batch.len() {
            let a = start + batch.a[lane] as usize;
            let (b, mass) = match batch.side.opposite() {
                Opposite::Bodies(side) => {
                    let b = start + side.b[lane] as usize;
                    (Some(b), columns.reduced_mass([a, b]))
                }
                Opposite::Obstacles(side) => (None, columns.inertia(a) * side.share[lane]),
            };
            let force = batch.normal_impulse[lane] * per_h * mass;
            for row in [a].into_iter().chain(b) {
                self.forces[row] += force;
                let bears = force > least * columns.mass[row];
                self.counts[row] = self.counts[row].saturating_add(bears.into());
            }
        }
    }

    /// With fewer loaded contacts than there are axes, the least push can roll a body away. Linked ones wake together.
    fn into_holds(self) -> &'a [f32] {
        let (columns, state) = (&self.state.bodies.columns, self.state);
        let has_weight = state.settings.gravity != S::Vector::ZERO;
        for (row, force) in self.forces.iter_mut().enumerate() {
            let is_wedged = has_weight && usize::from(self.counts[row]) >= S::LEN;
            if !is_wedged || !force.is_finite() || state.links.ties(columns.id[row]) {
                *force = 0.0;
            }
        }
        self.forces
    }
}
