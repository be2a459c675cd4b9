//! The touches that have no impulse: overlaps, and what sensors pass through.

use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::level::Obstacle;
use crate::engine::step::scheduler::BLOCK;
use crate::engine::step::solver_set::{Other, SolverSet};
use crate::engine::store::{Collider, Touch, TouchGroup};
use crate::geometry::{Euclidean, Primitive};

/// Its rows count from `start`.
pub(super) struct Collector<'a, S: Space> {
    pub(super) set: &'a SolverSet<S>,
    pub(super) start: usize,
    pub(super) context: &'a Context<'a, S>,
    pub(super) group: &'a mut TouchGroup<S>,
}

impl<'a, S: Space> Collector<'a, S> {
    pub(super) fn new(
        set: &'a SolverSet<S>,
        start: usize,
        context: &'a Context<'a, S>,
        group: &'a mut TouchGroup<S>,
    ) -> Self {
        Self {
            set,
            start,
            context,
            group,
        }
    }

    #[inline]
    pub(super) fn slot(&self, row: u32) -> usize {
        self.set.slots.start + self.start + row as usize
    }

    #[inline]
    pub(super) fn collider(&self, other: Other) -> Collider {
        match other {
            Other::Row(row) => Collider::Body(self.slot(row) as u32),
            Other::Obstacle(collider) => collider,
        }
    }

    /// A refined body's touches are those of its slices.
    #[inline]
    pub(super) fn reports(&self, row: u32, other: Other) -> bool {
        let is_refined = |row: u32| self.set.is_refined(self.start + row as usize);
        !is_refined(row)
            && !matches!(other, Other::Row(other) if is_refined(other))
            && (self.context.state).reports(self.collider(Other::Row(row)), self.collider(other))
    }

    /// For a block: its rows.
    pub(super) fn rows(&self) -> std::ops::Range<u32> {
        0..BLOCK.min(self.set.slots.len() - self.start) as u32
    }

    /// Two things touched if they overlap at the end. For a `sensor`, passing through counts too.
    pub(super) fn overlapping(&mut self, row: u32, other: Other, sensor: bool) {
        if !self.reports(row, other) {
            return;
        }
        let body = self.set.trajectory(self.start + row as usize);
        // The body's path from `start` on, as seen from a `core` that stays put.
        let (core, radius, start, [origin, end], sweep) = match other {
            Other::Row(other) => {
                let other = self.set.trajectory(self.start + other as usize);
                let start = body.start.max(other.start);
                let path = [start, 1.0].map(|time| body.at(time) - other.at(time));
                (
                    Primitive::Point(S::Vector::ZERO),
                    other.radius,
                    start,
                    path,
                    None,
                )
            }
            Other::Obstacle(collider) => {
                let other = Obstacle::new(collider, self.context);
                let path = [body.start, 1.0].map(|time| match other.sweep {
                    Some(sweep) => sweep.until(time).undo(body.at(time)),
                    None => body.at(time) - other.displacement * time,
                });
                if !sensor
                    && path
                        .iter()
                        .any(|&point| other.lets_through(point, body.radius))
                {
                    return;
                }
                (other.core, other.radius, body.start, path, other.sweep)
            }
        };
        let (last, reach) = (core.separation(end), body.radius + radius);
        let enters = sensor && core.separation(origin).distance > reach;
        let entry = enters
            .then(|| core.arrival(origin, end - origin, reach))
            .flatten();
        let entry = entry.map(|entry| (start + entry.time * (1.0 - start), entry.normal));
        let Some((time, away)) = (last.distance <= reach)
            .then_some((1.0, last.normal))
            .or(entry)
        else {
            return;
        };
        let away = sweep.map_or(away, |sweep| sweep.until(time).rotation.apply(away));
        let (id, other) = (
            self.context.columns.id[self.slot(row)],
            self.context.state.target(self.collider(other)),
        );
        let mut touch = Touch::new(
            id,
            other,
            (body.at(time) - away * body.radius).rounded(),
            -away.rounded(),
            0.0,
        );
        (touch.sensor, touch.time) = (sensor, entry.map_or(f32::NAN, |(time, _)| time as f32));
        let TouchGroup { seen, sensed, .. } = self.group;
        if sensor { sensed } else { seen }.push(touch);
    }
}
