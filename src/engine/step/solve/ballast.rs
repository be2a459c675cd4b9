//! Lends inertia, but no weight, to light bodies that a heavy load presses into their neighbours.
//!
//! A contact is as stiff as its lighter body is heavy, and a pass carries a load no better than that. With
//! ballast it bears the load in as many passes as any other. Where things rest, inertia changes nothing,
//! so only slow bodies get any. This is the mass scaling of quasi-static granular simulations.

use crate::buffer::resize;
use crate::engine::space::Space;
use crate::engine::step::contacts::{Batch, NodeContacts, Opposite, Side};
use crate::engine::step::context::{Context, Parameters};
use crate::engine::step::scheduler::{Rows, Visit, rows};
use crate::engine::step::solver_set::{Motion, SolverSet};
use crate::engine::step::tuning::{CRUSHED, UNYIELDING};
use crate::engine::store::{CachedContacts, Column, Columns, ContactCache};
use crate::geometry::Euclidean;
use crate::simd::{MAX_WIDTH, Packed, ones};

/// The share of a crushing load below which ballast fades. The wide gap keeps it steady at rest.
const SLACK_LOAD: f32 = 0.03;

/// What a body's contacts say of it, a bit each.
const LOADED: u8 = 1;
const SINKING: u8 = 2;

#[derive(Default)]
pub(crate) struct Ballast {
    /// By row; see [`BallastRows`].
    strains: Vec<u8>,
    changes: Vec<f32>,
    /// By node: the slots of a block whose ballast changes, and their new ballast.
    nodes: Vec<Vec<(usize, f32)>>,
}

rows! {
    struct BallastRows<'a, S: Space> {
        strains: &'a mut [u8],
        /// The new inverse mass, as a share of the old.
        changes: &'a mut [f32],
        cached: &'a mut [CachedContacts<S>],
        cached_lens: &'a mut [u8],
    }
}

impl Ballast {
    /// Finds the next step's ballast, and scales the cached loads to it. `masses` are the least and the greatest in the set.
    pub(crate) fn update<S: Space>(
        &mut self,
        nodes: &[NodeContacts<S>],
        set: &SolverSet<S>,
        [lightest, heaviest]: [f32; 2],
        cache: &mut ContactCache<S>,
        context: &Context<'_, S>,
    ) {
        let (parameters, columns) = (context.parameters, context.columns);
        // Without gravity nothing rests on anything, and momentum is worth more than a shallow overlap.
        let most = if parameters.settings.gravity == S::Vector::ZERO {
            0.0
        } else {
            heaviest / UNYIELDING
        };
        if most <= lightest && !columns.ballast.is_used() || !parameters.renews_loads() {
            return;
        }
        resize(&mut self.strains, set.slots.len());
        resize(&mut self.changes, set.slots.len());
        let rows = BallastRows {
            strains: &mut self.strains,
            changes: &mut self.changes,
            cached: &mut cache.entries[set.slots.clone()],
            cached_lens: &mut cache.lens[set.slots.clone()],
        };
        context
            .scheduler
            .walk(&mut self.nodes, rows, &|visit, node, changed, rows| {
                let (contacts, motions) = (&nodes[node.index], &set.motions[node.start..]);
                if visit != Visit::Up {
                    (contacts.with_bodies.iter())
                        .for_each(|batch| note(rows.strains, batch, motions, parameters));
                    (contacts.with_obstacles.iter())
                        .for_each(|batch| note(rows.strains, batch, motions, parameters));
                }
                if visit == Visit::Block {
                    rows.adjust(node.start, most, set, columns, changed);
                }
                if visit == Visit::Up || !changed.is_empty() {
                    rows.keep_forces(
                        contacts,
                        motions,
                        &columns.serial[set.slots.start + node.start..],
                    );
                }
            });
    }

    pub(crate) fn store<S: Space>(&mut self, columns: &mut Columns<S>) {
        for (slot, ballast) in self.nodes.iter_mut().flat_map(|changed| changed.drain(..)) {
            columns.ballast.set(slot, ballast);
        }
    }
}

impl<S: Space> BallastRows<'_, S> {
    /// Uses up the strains of the block that begins at the row `start`. No body's inertia grows past the mass `most`.
    fn adjust(
        &mut self,
        start: usize,
        most: f32,
        set: &SolverSet<S>,
        columns: &Columns<S>,
        changed: &mut Vec<(usize, f32)>,
    ) {
        self.changes.fill(1.0);
        for (row, strain) in self.strains.iter_mut().map(std::mem::take).enumerate() {
            let slot = set.slots.start + start + row;
            let inertia = 1.0 + columns.ballast.at(slot);
            if (inertia == 1.0) & (strain < SINKING) {
                continue;
            }
            let travel = set.paths[start + row].get().displacement.length() / columns.radius[slot];
            let factor = match strain {
                _ if travel > 1.0 => 0.0,
                // Growing back, it lifts the load and would keep it rocking. So it lasts while a body stays put.
                0 => 0.995 - 2.0 * travel,
                LOADED => 1.0,
                _ => 2.0,
            };
            let new = (inertia * factor)
                .min(most / columns.mass[slot])
                .clamp(1.0, f32::MAX);
            if new != inertia {
                changed.push((slot, new - 1.0));
                self.changes[row] = inertia / new;
                self.cached[row].scale(self.cached_lens[row], None, inertia / new);
            }
        }
    }

    /// A cached load is an acceleration. Each has been scaled as if against an obstacle, and this mends the others.
    fn keep_forces(
        &mut self,
        contacts: &NodeContacts<S>,
        motions: &[Packed<Motion<S>>],
        serials: &[u64],
    ) {
        for batch in &contacts.with_bodies {
            let rows = |lane: usize| [batch.a[lane], batch.side.b[lane]].map(|row| row as usize);
            let changes = |lane: usize| rows(lane).map(|row| self.changes[row]);
            let differs = |lane: usize| u32::from(changes(lane)[0] != changes(lane)[1]);
            for lane in ones((0..batch.len()).fold(0, |bits, lane| bits | differs(lane) << lane)) {
                let ([a, b], [change_a, change_b]) = (rows(lane), changes(lane));
                let [of_a, of_b] = [a, b].map(|row| motions[row].get().inverse_mass);
                let change = change_a + (change_b - change_a) * (of_b / (of_a + of_b));
                self.cached[a].scale(
                    self.cached_lens[a],
                    Some(serials[b] as u32),
                    change / change_a,
                );
            }
        }
    }
}

fn note<S: Space, O: Side<S>>(
    strains: &mut [u8],
    batch: &Batch<S, O>,
    motions: &[Packed<Motion<S>>],
    parameters: &Parameters<S>,
) {
    // A contact's impulse times a sub-step is about the overlap that it would have without hardening.
    let (mut loaded, mut crushed) = (0, 0);
    for lane in 0..MAX_WIDTH {
        let (limit, depth) = (CRUSHED * batch.radius[lane], -batch.base_separation[lane]);
        loaded |= u32::from(batch.normal_impulse[lane] * parameters.h > SLACK_LOAD * limit) << lane;
        // More stiffness in an overlap that is opening would throw the load off.
        crushed |= u32::from((depth > limit) & (-batch.separation[lane] > 0.98 * depth)) << lane;
    }
    // Narrow lanes leave the padding of a batch unsolved.
    loaded &= batch.filled();
    let others = match batch.side.opposite() {
        Opposite::Bodies(side) => &side.b,
        Opposite::Obstacles(_) => &batch.a,
    };
    // Most contacts only keep ballast from fading, and this loop has no branch on them.
    for lane in ones(loaded) {
        for row in [batch.a[lane], others[lane]] {
            strains[row as usize] |= LOADED;
        }
    }
    for lane in ones(loaded & crushed) {
        let [a, b] = [batch.a[lane], others[lane]].map(|row| row as usize);
        let [of_a, of_b] = [a, b].map(|row| motions[row].get().inverse_mass);
        for (row, own, other) in [(a, of_a, of_b), (b, of_b, of_a)] {
            strains[row] |= if 2.0 * own >= other { SINKING } else { 0 };
        }
    }
}
