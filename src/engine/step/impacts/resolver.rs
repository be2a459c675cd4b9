//! Fills one queue, and works through it.

use std::collections::BinaryHeap;

use super::queue::{Event, EventKind, ImpactRows};
use super::{predict, response, scan};
use crate::engine::model::ContactEvent;
use crate::engine::step::context::Context;
use crate::engine::step::level::{ObstaclePair, query_obstacles};
use crate::engine::step::solver_set::{Other, Support};
use crate::engine::step::tuning::{COVERED_RADII, DEPTH, SKIN};
use crate::engine::store::{Region, Relation};
use crate::geometry::{Aabb, Precise};
use crate::simd::dispatch;

/// A node's part in the impacts of a step.
#[derive(Default)]
pub(crate) struct NodeImpacts {
    pub(super) queue: BinaryHeap<Event>,
    /// Its finds for the whole set's queue.
    pub(super) for_shared: Vec<Event>,
    /// The candidates of one search.
    found: Vec<Other>,
    pub(super) count: usize,
    pub(super) tests: u64,
    /// With events on: the impacts resolved, and the sensors that searches came across.
    pub(crate) touches: Vec<ContactEvent>,
    pub(crate) sensed: Vec<(u32, Other)>,
}

impl NodeImpacts {
    pub(super) fn clear(&mut self) {
        debug_assert!(self.queue.is_empty() && self.for_shared.is_empty());
        (self.count, self.tests) = (0, 0);
        self.touches.clear();
        self.sensed.clear();
    }

    /// Room for the usual load spares a steady world from allocating.
    pub(super) fn reserve(&mut self, events: usize, shares: bool) {
        self.queue.reserve(events);
        self.for_shared.reserve(if shares { 32 } else { 0 });
    }

    fn post(&mut self, event: Event, shared: bool) {
        if shared {
            self.for_shared.push(event)
        } else {
            self.queue.push(event)
        }
    }
}

pub(super) struct Resolver<'a, 'b> {
    pub(super) impacts: &'a mut NodeImpacts,
    pub(super) rows: &'a mut ImpactRows<'b>,
    pub(super) context: &'a Context<'a>,
}

impl Resolver<'_, '_> {
    /// Predicts the impacts among `pairs`. With `shares`, the fast ones go to the shared queue.
    pub(super) fn predict_pairs(&mut self, pairs: &[Vec<u32>; 2], shares: bool) {
        let Self {
            impacts,
            rows,
            context,
        } = self;
        let arena = context.arena();
        let meeting = arena.alloc_slice_fill_copy(pairs[0].len(), 0);
        let count = dispatch!(context.parameters.simd, |lanes| {
            scan::converging(lanes, pairs, &rows.bodies, meeting)
        });
        for &pair in &meeting[..count] {
            let [a, b] = [0, 1].map(|end| pairs[end][pair as usize]);
            if let Some(event) = predict::with_body(a, b, rows, context) {
                let [a, b] = [a, b].map(|row| rows.bodies.trajectory(row as usize));
                let [travel_a, travel_b] =
                    [a, b].map(|body| body.displacement.dot(body.displacement));
                let radius = a.radius.min(b.radius);
                impacts.post(event, shares && travel_a.max(travel_b) > radius * radius);
            }
        }
    }

    pub(super) fn predict_obstacles(&mut self, pairs: &[ObstaclePair], shares: bool) {
        for pair in pairs {
            self.rows.states[pair.row as usize].near_obstacle = true;
            if let Some(event) =
                predict::with_obstacle(pair.row, pair.obstacle, self.rows, self.context)
            {
                self.impacts.post(event, shares);
            }
        }
    }

    /// Plans a search for each body whose path leaves its box.
    pub(super) fn predict_searches(&mut self, shares: bool) {
        let Self {
            impacts,
            rows,
            context,
        } = self;
        let mut plan = |row: usize| {
            let search = EventKind::Search { span: 0.0 };
            impacts.post(Event::new(0.0, row as u32, rows, search), shares);
        };
        dispatch!(context.parameters.simd, |lanes| scan::leaving_boxes(
            lanes,
            &rows.bodies,
            &mut plan
        ));
    }

    /// Empties the queue. With `rescans`, a scan of the pairs is to follow.
    pub(super) fn run(&mut self, rescans: bool) {
        while let Some(event) = self.impacts.queue.pop() {
            let (row, time) = (event.row, event.time);
            match event.kind {
                _ if !event.is_current(self.rows) => {}
                EventKind::Search { span } => self.search(row, time, span.into()),
                EventKind::Impact { other, normal, .. } => {
                    let (row, normal) = (row as usize, normal.precise());
                    match response::respond(row, other, time, normal, self.rows, self.context) {
                        response::Outcome::Unchanged => continue,
                        response::Outcome::Halted => {}
                        response::Outcome::Deflected { point, impulse } => {
                            self.record(row, other, point, -normal, impulse);
                        }
                    }
                    self.search_again(row as u32, rescans);
                    if let Other::Row(other) = other {
                        self.search_again(other, rescans);
                    }
                }
            }
        }
    }

    #[inline]
    fn record(&mut self, row: usize, other: Other, point: Precise, normal: Precise, impulse: f32) {
        self.impacts.count += 1;
        if self.context.parameters.events {
            let body = self.context.columns.id[self.rows.bodies.slot(row)];
            let other = self.context.state.target(self.rows.bodies.collider(other));
            let touch =
                ContactEvent::touch(body, other, point.rounded(), normal.rounded(), impulse);
            self.impacts.touches.push(touch);
        }
    }

    /// Searches along the new path that an impact gave a body, unless the next scan will do.
    #[inline]
    fn search_again(&mut self, row: u32, rescans: bool) {
        let (bodies, index) = (&self.rows.bodies, row as usize);
        let body = bodies.trajectory(index);
        let alone =
            (bodies.supports[index] == Support::Free) & !self.rows.states[index].near_obstacle;
        let (end, Aabb { min, max }) = (body.at(1.0).rounded(), bodies.boxes.bodies.get(index));
        let (below, above) = (end - min, max - end);
        let room = below.x.min(below.y).min(above.x.min(above.y));
        if !(rescans & alone & (room >= (1.0 - DEPTH) * body.radius as f32)) {
            self.search(row, body.start, 0.0);
        }
    }

    /// Searches along a path from `time`, for at least `span` of the step, and queues what it finds.
    ///
    /// Spans double while nothing is hit. So a bullet costs little in a crowd, where it soon hits
    /// something, and little in the open.
    fn search(&mut self, row: u32, time: f64, span: f64) {
        let Self {
            impacts,
            rows,
            context,
        } = self;
        let body = rows.bodies.trajectory(row as usize);
        let (least, mut end) = (f64::from(COVERED_RADII) * body.radius, 1.0);
        if body.displacement.dot(body.displacement) > least * least {
            let span = span.max(least / body.displacement.length());
            end = (time + span).min(1.0);
            if end < 1.0 && context.parameters.settings.continuous {
                let next = EventKind::Search {
                    span: 2.0 * span as f32,
                };
                impacts.queue.push(Event::new(end, row, rows, next));
            }
        }
        let (from, to, margin) = (
            body.at(time),
            body.at(end),
            body.radius * f64::from(1.0 + SKIN),
        );
        let region = Aabb {
            min: Precise::new(from.x.min(to.x) - margin, from.y.min(to.y) - margin).rounded(),
            max: Precise::new(from.x.max(to.x) + margin, from.y.max(to.y) + margin).rounded(),
        };

        let (found, boxes) = (&mut impacts.found, &mut rows.bodies.boxes);
        found.clear();
        found.reserve(32);
        if context.region == Region::Dynamic {
            let mut visit = |other: usize| found.push(Other::Row(other as u32));
            impacts.tests += dispatch!(context.parameters.simd, |lanes| boxes
                .query(lanes, region, &mut visit));
            boxes.replace(row as usize, region);
        }
        impacts.tests += query_obstacles(context, region, |obstacle| {
            found.push(Other::Obstacle(obstacle))
        });

        let role = |other: Other| context.state.role(rows.bodies.collider(other));
        for &other in &*found {
            let relation = match other {
                Other::Row(other) if other == row => continue,
                Other::Row(_) if context.state.bodies.all_plain() => Relation::Collide,
                _ => role(Other::Row(row)).relation(role(other)),
            };
            let event = match (relation, other) {
                (Relation::Collide, Other::Row(other)) => {
                    predict::with_body(row, other, rows, context)
                }
                (Relation::Collide, Other::Obstacle(obstacle))
                    if role(Other::Row(row)).yields_to(role(other)) =>
                {
                    predict::with_obstacle(row, obstacle, rows, context)
                }
                (Relation::Sense, _) if context.parameters.events => {
                    impacts.sensed.push((row, other));
                    None
                }
                _ => None,
            };
            if let Some(event) = event {
                impacts.queue.push(event);
            }
        }
    }
}
