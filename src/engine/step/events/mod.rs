//! Lists what touched during a step, and compares that with the step before.
//!
//! The touches of solid things go to the group of the node that their pair belongs to. Those of sensors,
//! which either side can find, all go to the first group.

mod collector;
mod soft;

use super::contacts::Contacts;
use super::context::Context;
use super::impacts::Impacts;
use super::level::Candidates;
use super::solver_set::{Other, SolverSet};
use crate::engine::space::Space;
use crate::engine::store::{Touch, TouchGroup};
use crate::threads::{share, stateless};
use collector::Collector;

/// What the stages have left of one set. Its context has every set as an earlier one.
pub(super) struct Solved<'a, S: Space> {
    pub(super) set: &'a SolverSet<S>,
    pub(super) candidates: &'a Candidates,
    pub(super) contacts: &'a Contacts<S>,
    pub(super) impacts: &'a Impacts<S>,
    pub(super) context: Context<'a, S>,
}

#[derive(Default)]
pub(super) struct Events<S: Space> {
    /// By group: the touches of sensors that its node found.
    sensed: Vec<Vec<Touch<S>>>,
}

impl<S: Space> Events<S> {
    /// Leaves this step's touches in `known`, and what changed in `groups`.
    #[inline(never)]
    pub(super) fn collect(
        &mut self,
        sets: &[Solved<'_, S>; 3],
        groups: &mut Vec<TouchGroup<S>>,
        known: &mut Vec<Vec<Touch<S>>>,
    ) {
        let tasks = || {
            sets.iter().flat_map(|solved| {
                solved
                    .context
                    .scheduler
                    .nodes()
                    .map(move |node| (solved, node))
            })
        };
        let used = 1 + sets
            .iter()
            .map(|solved| solved.context.scheduler.node_count())
            .sum::<usize>();
        let len = used.max(known.len());
        groups.resize_with(len, TouchGroup::default);
        known.resize_with(len, Vec::new);
        self.sensed.resize_with(len, Vec::new);

        let mut first = 1;
        for solved in sets.iter().filter(|solved| !solved.set.slots.is_empty()) {
            let scheduler = solved.context.scheduler;
            for (start, impacts) in solved.impacts.nodes(scheduler) {
                for &(row, other, touch) in &impacts.touches {
                    let other = if let Other::Row(other) = other {
                        other
                    } else {
                        row
                    };
                    let rows = [row.min(other), row.max(other)].map(|row| row + start as u32);
                    groups[first + scheduler.node_above(rows)].seen.push(touch);
                }
                Collector::new(solved.set, start, &solved.context, &mut groups[0].seen)
                    .sensed(&impacts.sensed);
            }
            first += scheduler.node_count();
        }

        let outputs = groups
            .iter_mut()
            .zip(&mut *known)
            .zip(&mut self.sensed)
            .skip(1);
        let context = &sets[0].context;
        share(
            &mut stateless(context.parameters.threads),
            tasks().zip(outputs),
            |(), ((solved, node), ((group, known), sensed))| {
                let (candidates, contacts) = (
                    &solved.candidates.nodes[node.index],
                    solved.contacts.nodes.get(node.index),
                );
                let mut sensors = Collector::new(solved.set, node.start, &solved.context, sensed);
                sensors.sensed(&candidates.sensed);
                if node.is_block() {
                    sensors.sweep_sensors();
                }
                // Kinematic bodies have no contacts.
                if let Some(contacts) = contacts {
                    sensors.sensed(&contacts.sensed);
                    Collector::new(solved.set, node.start, &solved.context, &mut group.seen).solid(
                        node,
                        contacts,
                        &candidates.pairs,
                    );
                }
                group.compare(known, &context.arena());
            },
        );

        self.sensed
            .iter_mut()
            .for_each(|sensed| groups[0].seen.append(sensed));
        groups[0].compare(&mut known[0], &context.arena());
        for (group, known) in groups.iter_mut().zip(known).skip(used) {
            group.abandon(known);
        }
    }
}
