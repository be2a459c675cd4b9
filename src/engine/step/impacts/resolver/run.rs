//! Works through a queue.

use super::Resolver;
use super::search::swept_box;
use crate::buffer::push;
use crate::engine::space::Space;
use crate::engine::step::impacts::queue::{Event, EventKind};
use crate::engine::step::impacts::respond::exact::{Outcome, respond};
use crate::engine::step::impacts::respond::tethers;
use crate::engine::step::solver_set::Other;
use crate::engine::store::{Collider, Touch};
use crate::engine::workspace::WallImpulse;
use crate::geometry::Euclidean;

impl<S: Space> Resolver<'_, '_, S> {
    /// Works through the events of the round.
    pub(crate) fn run(&mut self) {
        while let Some(event) = self.impacts.queue.pop_until(self.round.end) {
            match event.kind {
                _ if !event.is_current(self.rows) => {}
                EventKind::Search { span } => self.search(event.row, event.time, span.into()),
                EventKind::Impact {
                    other: Other::Row(other),
                    ..
                } => {
                    let is_late =
                        self.catch_up(event.row, event.time) || self.catch_up(other, event.time);
                    if !is_late
                        && (self.may_impact(event.row)
                            || self.rows.states[other as usize].is_bullet)
                    {
                        self.spend_impact(event.row);
                        self.resolve(event);
                    }
                }
                EventKind::Impact { .. } => drop(self.resolve(event)),
            }
        }
    }

    /// Scans once more after the last round, and follows what that finds to its end.
    pub(crate) fn finish(&mut self, pairs: &[Vec<u32>; 2]) {
        if self.rows.any_deflected() {
            self.round.rescans = false;
            self.scan_pairs(pairs);
            self.run();
        }
    }

    /// Resolves a body's impact with an obstacle before `time`, which another queue may still hold.
    /// Otherwise an impact at that time could find it beyond a wall. Returns whether its path changed.
    #[inline]
    fn catch_up(&mut self, row: u32, time: f64) -> bool {
        if !self.rows.states[row as usize].obstructed {
            return false;
        }
        let body = self.rows.bodies.trajectory(row as usize);
        let first = self.first_obstacle(row, swept_box(&body, body.start, time));
        first.is_some_and(|event| event.time < time && self.resolve(event))
    }

    /// Returns whether a path changed.
    fn resolve(&mut self, event: Event<S>) -> bool {
        let EventKind::Impact { other, normal, .. } = event.kind else {
            return false;
        };
        let (row, normal, context) = (event.row as usize, normal.precise(), self.context);
        match respond(row, other, event.time, normal, self.rows, context) {
            Outcome::Unchanged => return false,
            Outcome::Stopped => {}
            Outcome::Deflected {
                point,
                mut impulse,
                mut reaction,
                restitution,
                speed,
                is_hard,
            } => {
                let bounced = restitution > 0.0;
                self.impacts.count += 1;
                let pair = (
                    row,
                    if let Other::Row(other) = other {
                        Some(other as usize)
                    } else {
                        None
                    },
                );
                let is_linked = |row: usize| {
                    context
                        .state
                        .links
                        .ties(context.columns.id[self.rows.bodies.slot(row)])
                };
                if bounced && (is_linked(row) || pair.1.is_some_and(is_linked)) {
                    let blow = tethers::Bounce {
                        time: event.time,
                        normal,
                        impulse: impulse.into(),
                        restitution: restitution.into(),
                    };
                    let corrected =
                        tethers::correct(pair, blow, &mut self.impacts.pulled, self.rows, context);
                    (reaction, impulse) = (
                        reaction - normal * (corrected - f64::from(impulse)),
                        corrected as f32,
                    );
                }
                let mut is_blow = bounced;
                if let Other::Obstacle(Collider::Wall(key)) = other {
                    let (body, shape) = (
                        context.columns.id[self.rows.bodies.slot(row)],
                        context.state.level.surface(key).id,
                    );
                    push(
                        &mut self.impacts.wall_impulses,
                        (
                            event.row,
                            WallImpulse {
                                body,
                                shape,
                                impulse: reaction,
                            },
                        ),
                    );
                    is_blow |= is_hard;
                }
                if context.parameters.events {
                    let measures = [impulse, speed, event.time as f32];
                    self.report(
                        event.row,
                        other,
                        [point.rounded(), normal.rounded()],
                        measures,
                        is_blow,
                    );
                }
            }
        }
        self.follow(event.row);
        if let Other::Row(other) = other {
            self.follow(other);
        }
        while let Some(row) = self.impacts.pulled.pop() {
            self.follow(row);
        }
        true
    }

    /// Lists an impact for contact events. Its normal points at `row`.
    pub(crate) fn report(
        &mut self,
        row: u32,
        other: Other,
        [point, normal]: [S::Vector; 2],
        [impulse, speed, time]: [f32; 3],
        is_blow: bool,
    ) {
        let (bodies, context) = (&self.rows.bodies, self.context);
        let (slot, collider) = (bodies.slot(row as usize), bodies.collider(other));
        if context.state.reports(Collider::Body(slot as u32), collider) {
            let mut touch = Touch::new(
                context.columns.id[slot],
                context.state.target(collider),
                point,
                -normal,
                impulse,
            );
            (touch.speed, touch.time, touch.is_blow) = (speed, time, is_blow);
            self.impacts.touches.push((row, other, touch));
        }
    }
}
