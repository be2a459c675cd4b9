//! The touches that have no impulse: overlaps, and what sensors pass through.

use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::level::{Obstacle, query_obstacles};
use crate::engine::step::scheduler::BLOCK;
use crate::engine::step::solver_set::{Other, SolverSet};
use crate::engine::step::tuning::{FAST_RADII, SENSED_RADII, SKIN};
use crate::engine::store::{Collider, Region, Relation, Touch, TouchGroup};
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, Precise, Primitive};

/// The most parts in which a sensor's path is searched.
const SPANS: f64 = 256.0;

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

    pub(super) fn sensed(&mut self, pairs: &[(u32, Other)]) {
        let kinematic = &self.context.earlier[0];
        for &(row, other) in pairs {
            self.overlapping(row, other, true);
            // That sees only the path since the latest impact. A kinematic sensor looks at the whole step.
            if let Other::Obstacle(sensor @ Collider::Body(slot)) = other
                && kinematic.slots.contains(&(slot as usize))
                && self.context.state.role(sensor).sensor
                && self.set.paths[self.start + row as usize].get().start > 0.0
            {
                let body = Other::Obstacle(self.collider(Other::Row(row)));
                let row = slot - kinematic.slots.start as u32;
                Collector::new(kinematic, 0, self.context, self.group).overlapping(row, body, true);
            }
        }
    }

    /// Searches along the paths of those of a block's sensors whose pairs were not listed: the fast, and
    /// the kinematic, as those are never paired with each other. Only the fastest of the kinematic
    /// must also look for the bodies of the later sets.
    pub(super) fn sweep_sensors(&mut self) {
        let (context, state) = (self.context, self.context.state);
        let among_kinematic = &context.among_kinematic();
        for row in self
            .rows()
            .take_while(|_| state.bodies.has_moving_sensors())
        {
            let own = self.collider(Other::Row(row));
            if !state.role(own).sensor || !state.listener(own).listens() {
                continue;
            }
            let body = self.set.trajectory(self.start + row as usize);
            let radii = body.displacement.length() / body.radius;
            // A little generous, so that rounding loses no sensor.
            if radii < 0.99 * f64::from(FAST_RADII) && context.region != Region::Kinematic {
                continue;
            }
            let is_listed =
                context.region == Region::Kinematic && radii < 0.99 * f64::from(SENSED_RADII);
            let context = if is_listed { among_kinematic } else { context };
            let spans = (radii / f64::from(SENSED_RADII)).ceil().clamp(1.0, SPANS);
            for span in 0..spans as u32 {
                let [from, to] =
                    [span, span + 1].map(|end| body.at(f64::from(end) / spans).rounded());
                let region = Aabb::new(from, to).expanded((1.0 + SKIN) * body.radius as f32);
                query_obstacles(context, region, body.radius as f32, |other| {
                    if state.role(own).relation(state.role(other)) == Relation::Sense {
                        self.overlapping(row, Other::Obstacle(other), true);
                    }
                });
            }
        }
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
        let (time, away): (f64, Precise<S>) = if last.distance <= reach {
            (1.0, last.normal)
        } else if sensor
            && core.separation(origin).distance > reach
            && let Some(entry) = core.arrival(origin, end - origin, reach)
        {
            (start + entry.time * (1.0 - start), entry.normal)
        } else {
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
        touch.sensor = sensor;
        let TouchGroup { seen, sensed, .. } = self.group;
        if sensor { sensed } else { seen }.push(touch);
    }
}
