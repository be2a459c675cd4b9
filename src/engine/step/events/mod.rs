//! Lists what touched during a step, and compares that with the step before.
//!
//! The touches of solid things go to the group of the node that their pair belongs to. Those of sensors,
//! which either side can find, all go to the first group, as do those that slices have found.

mod blow;
mod collector;
mod sensors;
mod soft;

use super::contacts::Contacts;
use super::context::Context;
use super::impacts::Impacts;
use super::level::Candidates;
use super::solver_set::{Other, SolverSet};
use crate::engine::space::Space;
use crate::engine::store::{KnownTouches, Touch, TouchGroup};
use collector::Collector;

/// What the stages have left of one set. Its context has every set as an earlier one.
pub(super) struct Solved<'a, S: Space> {
    pub(super) set: &'a SolverSet<S>,
    pub(super) candidates: &'a Candidates<S>,
    pub(super) contacts: &'a Contacts<S>,
    pub(super) impacts: &'a Impacts<S>,
    pub(super) context: Context<'a, S>,
}

/// Leaves this step's touches in `known`, and what changed in `groups`.
#[inline(never)]
pub(super) fn collect<S: Space>(
    sets: &[Solved<'_, S>; 3],
    refined: &mut Vec<Touch<S>>,
    groups: &mut Vec<TouchGroup<S>>,
    known: &mut Vec<KnownTouches<S>>,
) {
    let nodes = |solved: &Solved<'_, S>| solved.context.scheduler.node_count();
    let len = known.len().max(1 + sets.iter().map(nodes).sum::<usize>());
    groups.resize_with(len, TouchGroup::default);
    known.resize_with(len, KnownTouches::default);

    let mut first = 1;
    for solved in sets
        .iter()
        .filter(|solved| !solved.set.slots.is_empty() && !solved.set.is_all_refined())
    {
        solved.collect(&mut groups[first..], &mut known[first..]);
        first += nodes(solved);
    }

    let (sensors, rest) = groups.split_first_mut().expect("one more than the nodes");
    for group in rest {
        sensors.seen.append(&mut group.sensed);
    }
    sensors.seen.append(refined);
    sensors.compare(&mut known[0], &sets[0].context.arena());
    blow::measure(&mut sensors.begun, &sets[0].context);
    for (group, known) in groups.iter_mut().zip(known).skip(first) {
        group.abandon(known);
    }
}

impl<S: Space> Solved<'_, S> {
    /// Its nodes have the first `groups`.
    fn collect(&self, groups: &mut [TouchGroup<S>], known: &mut [KnownTouches<S>]) {
        let (set, context, scheduler) = (self.set, &self.context, self.context.scheduler);
        for (start, impacts) in self.impacts.nodes(scheduler) {
            for &(row, other, touch) in &impacts.touches {
                let other = if let Other::Row(other) = other {
                    other
                } else {
                    row
                };
                let rows = [row.min(other), row.max(other)].map(|row| row + start as u32);
                if !rows.iter().any(|&row| set.is_refined(row as usize)) {
                    groups[scheduler.node_above(rows)].seen.push(touch);
                }
            }
            Collector::new(set, start, context, &mut groups[0]).sensed(&impacts.sensed);
        }
        let sensors_search = sensors::are_fewer(set, context);
        scheduler.each_node((groups, known), &|node, group, known| {
            let candidates = &self.candidates.nodes[node.index];
            let mut collector = Collector::new(set, node.start, context, group);
            collector.sensed(&candidates.sensed);
            if node.is_block() {
                collector.sweep_sensors(sensors_search);
                collector.inside_solids();
            }
            // Kinematic bodies have no contacts.
            if let Some(contacts) = self.contacts.nodes.get(node.index) {
                collector.sensed(&contacts.sensed);
                collector.solid(node, contacts, &candidates.pairs, known);
            }
            group.compare(known, &context.arena());
            blow::measure(&mut group.begun, context);
        });
    }
}
