//! Fills a queue by searching along a body's path.

use std::ops::Range;

use super::Resolver;
use crate::engine::space::Space;
use crate::engine::step::box_tree::CLUSTER;
use crate::engine::step::impacts::find::{predict, scan};
use crate::engine::step::impacts::queue::{Event, EventKind};
use crate::engine::step::impacts::schedule::Round;
use crate::engine::step::level::query_obstacles;
use crate::engine::step::scheduler::BLOCK;
use crate::engine::step::solver_set::{Other, Support, Trajectory};
use crate::engine::step::tuning::{SEARCHED_RADII, SKIN, SLACK};
use crate::engine::store::{Region, Relation};
use crate::geometry::Euclidean;
use crate::geometry::Precise;
use crate::geometry::generic::Aabb;
use crate::simd::dispatch;

impl<S: Space> Resolver<'_, '_, S> {
    /// Searches along the new path that an impact gave a body, unless the next scan will do.
    #[inline]
    pub(crate) fn follow(&mut self, row: u32) {
        let (bodies, index) = (&self.rows.bodies, row as usize);
        let (ball, path) = (bodies.balls[index].get(), bodies.paths[index].get());
        let horizon = self.round.window_end.unwrap_or(1.0);
        let end = ball.center + path.displacement * (horizon - path.start);
        let holds = |Aabb { min, max }: Aabb<S>, end: S::Vector| {
            let (below, above, core) = (end - min, max - end, (1.0 - SLACK) * ball.radius);
            below.all(above, |below, above| (below >= core) & (above >= core))
        };
        let (state, own) = (self.rows.states[index], bodies.boxes.bodies.get(index));
        let is_covered = match self.round.window_end {
            // An impact that comes late may lie before the window.
            Some(_) => holds(own, ball.center),
            // The pairs of a body with soft contacts are not all scanned.
            None => {
                (bodies.supports[index] == Support::Free)
                    && self.frames.is_none_or(|frames| {
                        let row = bodies.slot(index);
                        holds(frames.boxes.get(row), end - frames.displacement_of(row))
                    })
            }
        };
        let is_listed = self.round.rescans & !state.is_unlisted & holds(own, end) & is_covered;
        if !is_listed {
            return self.search(row, path.start.into(), 0.0);
        }
        if state.near_obstacle {
            let first = self.first_obstacle(row, own);
            self.queue_obstacle(row, first);
        }
    }

    /// Searches along a path from `time`, for at least `span` of the step, and queues what it finds.
    ///
    /// Spans double while nothing is hit. So a bullet costs little in a crowd, where it soon hits
    /// something, and little in the open.
    pub(crate) fn search(&mut self, row: u32, time: f64, span: f64) {
        let body = self.rows.bodies.trajectory(row as usize);
        let span = match is_long(&body) {
            true => span.max(f64::from(SEARCHED_RADII) * body.radius / body.displacement.length()),
            false => 1.0,
        };
        self.rows.states[row as usize].is_bullet |=
            is_long(&body) && self.round.number == Round::WHOLE_STEP.number;
        let horizon = self.round.window_end.map_or(1.0, f64::from).max(time);
        let end = (time + span).min(horizon);
        let region = swept_box(&body, time, end);
        let first = self.first_obstacle(row, region);
        self.queue_obstacle(row, first);
        let is_stopped = first.is_some_and(|impact| impact.time <= end);
        if end < horizon && !is_stopped && self.context.parameters.settings.continuous {
            let next = EventKind::Search {
                span: 2.0 * span as f32,
            };
            let next = Event::new(end, row, self.rows, next);
            self.impacts.queue.push(next, self.rows);
            self.rows.states[row as usize].obstructed = true;
        }
        if self.context.region != Region::Dynamic {
            return;
        }
        let (boxes, index) = (&self.rows.bodies.boxes, row as usize);
        let (old, state) = (boxes.bodies.get(index), self.rows.states[index]);
        let region = match self.round.rescans && !is_long(&body) {
            true => region.union(old),
            false => region,
        };
        let may_search = self.may_search(row);
        if may_search {
            // Pairs that were listed in moving frames are not those of these boxes.
            let has_frames =
                self.frames.is_some() && self.round.window_end.is_none() && state.searched_in == 0;
            let listed = (!state.is_unlisted && !has_frames).then_some(old);
            self.search_bodies(row, region, listed, boxes.blocks());
        }
        self.rows.bodies.boxes.replace(index, region);
        self.rows.work.0[index / BLOCK].searched_in = self.round.number;
        let state = &mut self.rows.states[index];
        state.searched_in = if may_search { self.round.number } else { 0 };
        state.near_obstacle = true;
        state.is_unlisted = !(may_search && self.round.rescans);
    }

    /// Has each body that searched one half of a branch in this round search the other, if its box
    /// reaches there. The lower half has `lower` blocks.
    pub(crate) fn search_across(&mut self, lower: usize) {
        let (low, high) = (0..lower, lower..self.rows.bodies.boxes.blocks().end);
        let mut searchers = std::mem::take(&mut self.impacts.searchers);
        for (own, other) in [(low.clone(), high.clone()), (high, low)] {
            let (boxes, states) = (&self.rows.bodies.boxes, &self.rows.states);
            let mut visit = |row: usize| {
                if states[row].searched_in == self.round.number {
                    searchers.push(row as u32);
                }
            };
            let region = boxes.bounds(other.clone());
            for block in
                own.filter(|&block| self.rows.work.0[block].searched_in == self.round.number)
            {
                self.impacts.tests += dispatch!(self.context.parameters.simd, |lanes| {
                    boxes.query_blocks(lanes, block..block + 1, region, &mut visit)
                });
            }
            for row in searchers.drain(..) {
                let region = self.rows.bodies.boxes.bodies.get(row as usize);
                if self.may_search(row) {
                    self.search_bodies(row, region, None, other.clone());
                }
            }
        }
        self.impacts.searchers = searchers;
    }

    #[inline]
    pub(crate) fn queue_obstacle(&mut self, row: u32, impact: Option<Event<S>>) {
        self.rows.states[row as usize].obstructed = impact.is_some();
        if let Some(impact) = impact {
            self.impacts.queue.push(impact, self.rows);
        }
    }

    /// Queues a body's impacts in `region`. If the pairs will be scanned again, it adds those of its
    /// neighbours to them, and leaves them what comes after the round. `listed` is a box whose
    /// neighbours are among the pairs already.
    fn search_bodies(
        &mut self,
        row: u32,
        region: Aabb<S>,
        listed: Option<Aabb<S>>,
        blocks: Range<usize>,
    ) {
        let (impacts, rows, context) = (&mut *self.impacts, &mut *self.rows, self.context);
        let rescans = self.round.rescans;
        let end = if rescans { self.round.end } else { 1.0 };
        let clusters = dispatch!(context.parameters.simd, |lanes| {
            scan::in_the_way(
                lanes,
                row as usize,
                (region, end),
                blocks,
                &rows.bodies,
                &mut impacts.found,
            )
        });
        rows.work.0[row as usize / BLOCK].searched +=
            (clusters + impacts.found.near().len()) as u32;
        impacts.tests += (clusters * CLUSTER) as u64;
        let roles = &context.columns.role[rows.bodies.slots.clone()];
        let relation = |other: u32| match context.state.bodies.all_plain() {
            true => Relation::Collide,
            false => roles[row as usize].relation(roles[other as usize]),
        };
        for &other in impacts.found.near() {
            let its_box = rows.bodies.boxes.bodies.get(other as usize);
            if other == row || listed.is_some_and(|listed| its_box.overlaps(listed)) {
                continue;
            }
            match relation(other) {
                Relation::Collide if rescans => {
                    impacts.added[0].push(row.min(other));
                    impacts.added[1].push(row.max(other));
                }
                Relation::Sense if rescans && context.parameters.events => {
                    impacts.sensed.push((row, Other::Row(other)));
                }
                _ => rows.states[other as usize].is_unlisted |= !rescans,
            }
        }
        for &other in impacts.found.meeting() {
            let relation = relation(other);
            if relation == Relation::Sense && context.parameters.events {
                impacts.sensed.push((row, Other::Row(other)));
            } else if relation == Relation::Collide
                && let Some(event) = predict::with_body(row, other, rows, context)
            {
                impacts.queue.push(event, rows);
            }
        }
    }

    #[inline]
    pub(crate) fn first_obstacle(&mut self, row: u32, region: Aabb<S>) -> Option<Event<S>> {
        let (impacts, rows, context) = (&mut *self.impacts, &*self.rows, self.context);
        // With the obstacle's serial, which breaks a tie.
        let mut first: Option<(Event<S>, u64)> = None;
        let radius = rows.bodies.balls[row as usize].get().radius;
        impacts.tests += query_obstacles(context, region, radius, |obstacle| {
            let role = context.columns.role[rows.bodies.slot(row as usize)];
            let (its_role, serial) = (context.state.role(obstacle), context.state.serial(obstacle));
            let relation = role.relation(its_role);
            if relation == Relation::Sense && context.parameters.events {
                impacts.sensed.push((row, Other::Obstacle(obstacle)));
            } else if relation == Relation::Collide
                && role.yields_to(its_role)
                && let Some(event) = predict::with_obstacle(row, (obstacle, None), rows, context)
                && first.is_none_or(|(other, its_serial)| {
                    (event.time, serial) < (other.time, its_serial)
                })
            {
                first = Some((event, serial));
            }
        });
        first.map(|(event, _)| event)
    }
}

/// Whether a path is too long for one search.
#[inline]
pub(crate) fn is_long<S: Space>(body: &Trajectory<S>) -> bool {
    let searched = f64::from(SEARCHED_RADII) * body.radius;
    body.displacement.dot(body.displacement) > searched * searched
}

/// The box around a body and its skin between two times.
#[inline]
pub(crate) fn swept_box<S: Space>(body: &Trajectory<S>, from: f64, to: f64) -> Aabb<S> {
    let (from, to, margin) = (
        body.at(from),
        body.at(to),
        body.radius * f64::from(1.0 + SKIN),
    );
    let margin = Precise::splat(margin);
    Aabb {
        min: (from.min(to) - margin).rounded(),
        max: (from.max(to) + margin).rounded(),
    }
}
