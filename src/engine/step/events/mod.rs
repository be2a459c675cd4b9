//! Lists what touched during a step, for contact events.

use super::contacts::{Batch, Contacts, NodeContacts, Side};
use super::context::Context;
use super::impacts::Impacts;
use super::level::{Candidates, Obstacle};
use super::solver_set::{Other, SolverRows, SolverSet};
use super::tuning::TOUCH;
use crate::count::Components;
use crate::engine::model::ContactEvent;
use crate::engine::space::Space;
use crate::geometry::Euclidean;
use crate::geometry::{Precise, Primitive};
use crate::simd::MAX_WIDTH;

#[inline(never)]
pub(super) fn collect<S: Space>(
    set: &mut SolverSet<S>,
    candidates: &Candidates,
    contacts: &Contacts<S>,
    impacts: &Impacts<S>,
    context: &Context<'_, S>,
    touches: &mut Vec<ContactEvent<S>>,
) {
    let mut collector = Collector {
        rows: set.rows(),
        start: 0,
        context,
        touches,
    };
    for node in context.scheduler.nodes() {
        collector.start = node.start as u32;
        let candidates = &candidates.nodes[node.index];
        collector.sensed(&candidates.sensed);
        // Things can overlap with neither a soft contact nor an impact, as when they fly apart.
        for pair in &candidates.pairs {
            collector.overlapping(pair.row, Other::Obstacle(pair.obstacle), false);
        }
        // Kinematic bodies have no more than that.
        let Some(contacts) = contacts.nodes.get(node.index) else {
            continue;
        };
        let [a, b] = &contacts.unconstrained;
        for (&a, &b) in a.iter().zip(b).filter(|(a, b)| a != b) {
            collector.overlapping(a, Other::Row(b), false);
        }
        let totals = contacts.total_impulses.split_at(contacts.with_bodies.len());
        collector.soft(contacts, &contacts.with_bodies, totals.0);
        collector.soft(contacts, &contacts.with_obstacles, totals.1);
        collector.sensed(&contacts.sensed);
    }
    for (start, impacts) in impacts.nodes(context.scheduler) {
        collector.start = start as u32;
        collector.touches.extend(&impacts.touches);
        collector.sensed(&impacts.sensed);
    }
}

struct Collector<'a, S: Space> {
    /// The whole set.
    rows: SolverRows<'a, S>,
    /// Where the current node's rows count from.
    start: u32,
    context: &'a Context<'a, S>,
    touches: &'a mut Vec<ContactEvent<S>>,
}

impl<S: Space> Collector<'_, S> {
    /// A soft contact touched if it pushed, or if next to no gap is left.
    fn soft<O: Side<S>>(
        &mut self,
        contacts: &NodeContacts<S>,
        batches: &[Batch<S, O>],
        totals: &[[f32; MAX_WIDTH]],
    ) {
        for (batch, totals) in batches.iter().zip(totals) {
            for (lane, &total) in totals.iter().enumerate().take(batch.len()) {
                let row = (self.start + batch.a[lane]) as usize;
                let body = self.rows.trajectory(row);
                if total == 0.0 && batch.separation[lane] > TOUCH * body.radius as f32 {
                    continue;
                }
                let other = contacts.other(batch, lane).shifted(self.start);
                let inverse_mass = self.rows.motions[row].get().inverse_mass
                    + match other {
                        Other::Row(other) => self.rows.motions[other as usize].get().inverse_mass,
                        Other::Obstacle(_) => 0.0,
                    };
                let normal = S::Vector::from_fn(|axis| batch.normal[axis][lane]).precise();
                let point = body.at(1.0) + normal * body.radius;
                let touch = self.touch(row, other, point, normal, total / inverse_mass);
                self.touches.push(touch);
            }
        }
    }

    fn sensed(&mut self, pairs: &[(u32, Other)]) {
        for &(row, other) in pairs {
            self.overlapping(row, other, true);
        }
    }

    /// Two things touched if they overlap at the end. For a `sensor`, passing through counts too.
    fn overlapping(&mut self, row: u32, other: Other, sensor: bool) {
        let (row, other) = ((self.start + row) as usize, other.shifted(self.start));
        let body = self.rows.trajectory(row);
        // The other is `core` moved by `offset` at `start`, and by `displacement` in a whole step.
        let (core, radius, start, offset, displacement) = match other {
            Other::Row(other) => {
                let other = self.rows.trajectory(other as usize);
                let (core, start) = (
                    Primitive::Point(S::Vector::ZERO),
                    body.start.max(other.start),
                );
                (
                    core,
                    other.radius,
                    start,
                    other.at(start),
                    other.displacement,
                )
            }
            Other::Obstacle(collider) => {
                let other = Obstacle::new(collider, self.context);
                let offset = other.displacement * body.start;
                (
                    other.core,
                    other.radius,
                    body.start,
                    offset,
                    other.displacement,
                )
            }
        };
        let (origin, reach) = (body.at(start) - offset, body.radius + radius);
        let delta = (body.displacement - displacement) * (1.0 - start);
        let last = core.separation(origin + delta);
        let (time, away) = if last.distance <= reach {
            (1.0, last.normal)
        } else if sensor
            && core.separation(origin).distance > reach
            && let Some(entry) = core.arrival(origin, delta, reach)
        {
            (start + entry.time * (1.0 - start), entry.normal)
        } else {
            return;
        };
        let touch = self.touch(row, other, body.at(time) - away * body.radius, -away, 0.0);
        self.touches.push(ContactEvent { sensor, ..touch });
    }

    fn touch(
        &self,
        row: usize,
        other: Other,
        point: Precise<S>,
        normal: Precise<S>,
        impulse: f32,
    ) -> ContactEvent<S> {
        let body = self.context.columns.id[self.rows.slot(row)];
        let other = self.context.state.target(self.rows.collider(other));
        ContactEvent::touch(body, other, point.rounded(), normal.rounded(), impulse)
    }
}
