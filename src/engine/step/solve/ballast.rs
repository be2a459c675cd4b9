//! Lends inertia, but no weight, to light bodies that a heavy load presses into their neighbours.
//!
//! A contact is as stiff as its lighter body is heavy, and a pass carries a load no better than that. With
//! ballast it bears the load in as many passes as any other. Where things rest, inertia changes nothing,
//! so only slow bodies get any. This is the mass scaling of quasi-static granular simulations.

use crate::engine::space::Space;
use crate::engine::step::contacts::{Batch, NodeContacts, Opposite, Side};
use crate::engine::step::context::Parameters;
use crate::engine::step::scheduler::Scheduler;
use crate::engine::step::solver_set::SolverSet;
use crate::engine::step::tuning::{CRUSHED, UNYIELDING};
use crate::engine::store::{Column, Columns};
use crate::geometry::Euclidean;
use crate::simd::{MAX_WIDTH, ones};

/// The share of a crushing load below which ballast fades. The wide gap keeps it steady at rest.
const SLACK_LOAD: f32 = 0.03;

/// What a body's contacts say of it, a bit each.
const LOADED: u8 = 1;
const SINKING: u8 = 2;

#[derive(Default)]
pub(crate) struct Ballast {
    /// By row.
    strains: Vec<u8>,
    /// The new inverse mass, as a share of the old.
    changes: Vec<f32>,
}

impl Ballast {
    /// Sets that of the next step. `masses` are the least and the greatest in the set.
    pub(crate) fn update<S: Space>(
        &mut self,
        nodes: &[NodeContacts<S>],
        set: &SolverSet<S>,
        [lightest, heaviest]: [f32; 2],
        columns: &mut Columns<S>,
        parameters: &Parameters<S>,
    ) {
        // Without gravity nothing rests on anything, and momentum is worth more than a shallow overlap.
        let most = if parameters.settings.gravity == S::Vector::ZERO {
            0.0
        } else {
            heaviest / UNYIELDING
        };
        if most <= lightest && !columns.ballast.is_used() || !parameters.renews_loads() {
            return;
        }
        self.strains.clear();
        self.strains.resize(set.slots.len(), 0);
        for (node, contacts) in Scheduler::new(set.slots.len(), 1).nodes().zip(nodes) {
            (contacts.with_bodies.iter())
                .for_each(|batch| self.note(batch, node.start, set, parameters));
            (contacts.with_obstacles.iter())
                .for_each(|batch| self.note(batch, node.start, set, parameters));
        }
        self.changes.clear();
        for (row, slot) in set.slots.clone().enumerate() {
            let inertia = 1.0 + columns.ballast.at(slot);
            if (inertia == 1.0) & (self.strains[row] < SINKING) {
                continue;
            }
            let travel = set.paths[row].get().displacement.length() / columns.radius[slot];
            let factor = match self.strains[row] {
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
                columns.ballast.set(slot, new - 1.0);
                self.changes.resize(set.slots.len(), 1.0);
                self.changes[row] = inertia / new;
                columns.contacts.scale(slot, None, self.changes[row]);
            }
        }
        if !self.changes.is_empty() {
            self.keep_forces(nodes, set, columns);
        }
    }

    /// A cached load is an acceleration. Each has been scaled as if against an obstacle, and this mends the others.
    fn keep_forces<S: Space>(
        &self,
        nodes: &[NodeContacts<S>],
        set: &SolverSet<S>,
        columns: &mut Columns<S>,
    ) {
        for (node, contacts) in Scheduler::new(set.slots.len(), 1).nodes().zip(nodes) {
            let changes = &self.changes[node.start..];
            for batch in &contacts.with_bodies {
                let differs = |lane: usize| {
                    changes[batch.a[lane] as usize] != changes[batch.side.b[lane] as usize]
                };
                for lane in ones(
                    (0..batch.len()).fold(0, |bits, lane| bits | u32::from(differs(lane)) << lane),
                ) {
                    let rows =
                        [batch.a[lane], batch.side.b[lane]].map(|row| node.start + row as usize);
                    let [change_a, change_b] = rows.map(|row| self.changes[row]);

                    let [of_a, of_b] = rows.map(|row| set.motions[row].get().inverse_mass);
                    let [a, b] = rows.map(|row| set.slots.start + row);
                    let change = change_a + (change_b - change_a) * (of_b / (of_a + of_b));
                    columns
                        .contacts
                        .scale(a, Some(columns.serial[b] as u32), change / change_a);
                }
            }
        }
    }

    fn note<S: Space, O: Side<S>>(
        &mut self,
        batch: &Batch<S, O>,
        start: usize,
        set: &SolverSet<S>,
        parameters: &Parameters<S>,
    ) {
        // A contact's impulse times a sub-step is about the overlap that it would have without hardening.
        let (mut loaded, mut crushed) = (0, 0);
        for lane in 0..MAX_WIDTH {
            let (limit, depth) = (CRUSHED * batch.radius[lane], -batch.base_separation[lane]);
            loaded |=
                u32::from(batch.normal_impulse[lane] * parameters.h > SLACK_LOAD * limit) << lane;
            // More stiffness in an overlap that is opening would throw the load off.
            crushed |=
                u32::from((depth > limit) & (-batch.separation[lane] > 0.98 * depth)) << lane;
        }
        // Narrow lanes leave the padding of a batch unsolved.
        loaded &= u32::MAX >> (32 - batch.len());
        let others = match batch.side.opposite() {
            Opposite::Bodies(side) => &side.b,
            Opposite::Obstacles(_) => &batch.a,
        };
        let (strains, motions) = (&mut self.strains[start..], &set.motions[start..]);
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
}
