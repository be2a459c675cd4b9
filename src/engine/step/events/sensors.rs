//! Finds what sensors overlap and pass through.

use super::collector::Collector;
use crate::engine::model::Target;
use crate::engine::space::Space;
use crate::engine::step::box_tree::CLUSTER;
use crate::engine::step::context::Context;
use crate::engine::step::level::query_obstacles;
use crate::engine::step::solver_set::{Other, SolverSet};
use crate::engine::step::tuning::{FAST_RADII, SENSED_RADII, SKIN};
use crate::engine::store::{Collider, Region, Relation, Touch};
use crate::geometry::Precise;
use crate::geometry::generic::Aabb;
use crate::simd::dispatch;

/// The most parts in which a sensor's path is searched.
const SPANS: f64 = 256.0;

/// For the kinematic set: whether it has fewer sensors than solid bodies.
pub(super) fn are_fewer<S: Space>(set: &SolverSet<S>, context: &Context<'_, S>) -> bool {
    let sensors = context.columns.role[set.slots.clone()]
        .iter()
        .filter(|role| role.sensor);
    context.region == Region::Kinematic && 2 * sensors.count() < set.slots.len()
}

impl<S: Space> Collector<'_, S> {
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

    /// Finds the pairs of a block's sensors that were not listed. A fast sensor searches along its path. Kinematic
    /// bodies are never paired, so among them the sensors search if `sensors_search`, and otherwise the solid bodies do.
    pub(super) fn sweep_sensors(&mut self, sensors_search: bool) {
        let (context, state, set) = (self.context, self.context.state, self.set);
        let is_kinematic = context.region == Region::Kinematic;
        // A little generous, so that rounding loses no sensor.
        let listed = 0.99
            * if is_kinematic {
                SENSED_RADII
            } else {
                FAST_RADII
            };
        for row in self
            .rows()
            .take_while(|_| state.bodies.has_moving_sensors())
        {
            let (own, index) = (self.collider(Other::Row(row)), self.start + row as usize);
            let role = state.role(own);
            if !(role.sensor || is_kinematic) || !state.listener(own).listens() {
                continue;
            }
            let mut meet = |other: Collider| {
                if role.relation(state.role(other)) == Relation::Sense {
                    self.overlapping(row, Other::Obstacle(other), true);
                }
            };
            if is_kinematic && role.sensor == sensors_search {
                let visit = |other: usize| meet(Collider::Body((set.slots.start + other) as u32));
                dispatch!(context.parameters.simd, |lanes| set.boxes.query(
                    lanes,
                    set.boxes.bodies.get(index),
                    visit
                ));
            }
            let body = set.trajectory(index);
            let radii = body.displacement.length() / body.radius;
            if !role.sensor || radii < listed.into() {
                continue;
            }
            let spans = (radii / f64::from(SENSED_RADII)).ceil().clamp(1.0, SPANS);
            for span in 0..spans as u32 {
                let [from, to] =
                    [span, span + 1].map(|end| body.at(f64::from(end) / spans).rounded());
                let region = Aabb::new(from, to).expanded((1.0 + SKIN) * body.radius as f32);
                query_obstacles(context, region, body.radius as f32, &mut meet);
            }
        }
    }

    /// Finds the bodies of a block that end the step inside a solid shape, where one of the two is a sensor.
    pub(super) fn inside_solids(&mut self) {
        let (state, level) = (self.context.state, &self.context.state.level);
        if level.solid_sensors == 0 && (level.solids == 0 || !state.bodies.has_moving_sensors()) {
            return;
        }
        for first in self.rows().step_by(CLUSTER) {
            let rows = first..self.rows().end.min(first + CLUSTER as u32);
            let bounds = self
                .set
                .boxes
                .clusters
                .get((self.start + first as usize) / CLUSTER);
            level.solids_near(bounds, |stored, key| {
                for row in rows.clone() {
                    let (slot, wall) = (self.slot(row), Collider::Wall(key));
                    if state.role(wall).relation(self.context.columns.role[slot]) != Relation::Sense
                    {
                        continue;
                    }
                    let body = self.set.trajectory(self.start + row as usize);
                    let end = body.at(1.0);
                    if stored.holds_at_end(end) && self.reports(row, Other::Obstacle(wall)) {
                        let ahead = body.displacement.direction().unwrap_or_else(Precise::right);
                        let id = self.context.columns.id[slot];
                        let mut touch = Touch::new(
                            id,
                            Target::Shape(stored.id),
                            end.rounded(),
                            ahead.rounded(),
                            0.0,
                        );
                        touch.sensor = true;
                        self.group.sensed.push(touch);
                    }
                }
            });
        }
    }
}
