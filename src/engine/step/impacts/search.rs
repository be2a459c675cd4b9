//! Fills a queue by searching along a body's path.

use std::ops::Range;

use super::queue::{Event, EventKind};
use super::resolver::Resolver;
use super::{predict, scan};
use crate::engine::step::box_tree::CLUSTER;
use crate::engine::step::level::query_obstacles;
use crate::engine::step::scheduler::BLOCK;
use crate::engine::step::solver_set::{Other, Support, Trajectory};
use crate::engine::step::tuning::{SEARCHED_RADII, SKIN, SLACK};
use crate::engine::store::{Region, Relation};
use crate::geometry::{Aabb, Precise, Vec2};
use crate::simd::dispatch;

impl Resolver<'_, '_> {
    /// Searches along the new path that an impact gave a body, unless the next scan will do.
    #[inline]
    pub(super) fn follow(&mut self, row: u32) {
        let (bodies, index) = (&self.rows.bodies, row as usize);
        let (disc, path) = (bodies.discs[index], bodies.paths[index]);
        let end = disc.center + path.displacement * (1.0 - path.start);
        let holds = |Aabb { min, max }: Aabb, end: Vec2| {
            let (below, above, core) = (end - min, max - end, (1.0 - SLACK) * disc.radius);
            (below.x >= core) & (below.y >= core) & (above.x >= core) & (above.y >= core)
        };
        // The pairs of a body with soft contacts are not all scanned.
        let is_listed = self.slice.rescans
            & (bodies.supports[index] == Support::Free)
            & !self.rows.states[index].is_unlisted
            & holds(bodies.boxes.bodies.get(index), end)
            && self.frames.is_none_or(|frames| {
                let row = bodies.slot(index);
                holds(frames.boxes.get(row), end - frames.displacement_of(row))
            });
        if !is_listed {
            return self.search(row, path.start.into(), 0.0);
        }
        if self.rows.states[index].near_obstacle {
            let first = self.first_obstacle(row, bodies.boxes.bodies.get(index));
            self.queue_obstacle(row, first);
        }
    }

    /// Searches along a path from `time`, for at least `span` of the step, and queues what it finds.
    ///
    /// Spans double while nothing is hit. So a bullet costs little in a crowd, where it soon hits
    /// something, and little in the open.
    pub(super) fn search(&mut self, row: u32, time: f64, span: f64) {
        let body = self.rows.bodies.trajectory(row as usize);
        let span = match is_long(&body) {
            true => span.max(f64::from(SEARCHED_RADII) * body.radius / body.displacement.length()),
            false => 1.0,
        };
        let end = (time + span).min(1.0);
        let region = swept_box(&body, time, end);
        let first = self.first_obstacle(row, region);
        self.queue_obstacle(row, first);
        let is_stopped = first.is_some_and(|impact| impact.time <= end);
        if end < 1.0 && !is_stopped && self.context.parameters.settings.continuous {
            let next = EventKind::Search {
                span: 2.0 * span as f32,
            };
            self.impacts
                .queue
                .push(Event::new(end, row, self.rows, next));
            self.rows.states[row as usize].obstructed = true;
        }
        if self.context.region != Region::Dynamic {
            return;
        }
        let mut searched_in = 0;
        if self.may_search(row) {
            let boxes = &self.rows.bodies.boxes;
            let is_listed = !self.rows.states[row as usize].is_unlisted;
            let listed = is_listed.then(|| boxes.bodies.get(row as usize));
            self.search_bodies(row, region, listed, boxes.blocks());
            searched_in = self.slice.number;
        }
        self.rows.bodies.boxes.replace(row as usize, region);
        let state = &mut self.rows.states[row as usize];
        (state.searched_in, state.is_unlisted) = (searched_in, true);
    }

    /// Has each body that searched one half of a branch in this slice search the other, if its box
    /// reaches there. The lower half has `lower` blocks.
    pub(super) fn search_across(&mut self, lower: usize) {
        let (low, high) = (0..lower, lower..self.rows.bodies.boxes.blocks().end);
        let mut searchers = std::mem::take(&mut self.impacts.searchers);
        for (own, other) in [(low.clone(), high.clone()), (high, low)] {
            let (boxes, states) = (&self.rows.bodies.boxes, &self.rows.states);
            let mut visit = |row: usize| {
                if states[row].searched_in == self.slice.number {
                    searchers.push(row as u32);
                }
            };
            let region = boxes.bounds(other.clone());
            self.impacts.tests += dispatch!(self.context.parameters.simd, |lanes| {
                boxes.query_blocks(lanes, own, region, &mut visit)
            });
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
    fn queue_obstacle(&mut self, row: u32, impact: Option<Event>) {
        self.rows.states[row as usize].obstructed = impact.is_some();
        if let Some(impact) = impact {
            self.impacts.queue.push(impact);
        }
    }

    /// `listed` is a box whose neighbours are among the listed pairs already.
    fn search_bodies(
        &mut self,
        row: u32,
        region: Aabb,
        listed: Option<Aabb>,
        blocks: Range<usize>,
    ) {
        let (impacts, rows, context) = (&mut *self.impacts, &mut *self.rows, self.context);
        let clusters = dispatch!(context.parameters.simd, |lanes| {
            scan::in_the_way(
                lanes,
                row as usize,
                region,
                blocks,
                &rows.bodies,
                &mut impacts.found,
            )
        });
        rows.work.0[row as usize / BLOCK].searched +=
            (clusters + impacts.found.near().len()) as u32;
        impacts.tests += (clusters * CLUSTER) as u64;
        let role = |row: u32| context.columns.role[rows.bodies.slot(row as usize)];
        for other in impacts.found.near().iter().map(|&other| other as usize) {
            let is_listed =
                listed.is_some_and(|listed| rows.bodies.boxes.bodies.get(other).overlaps(listed));
            rows.states[other].is_unlisted |= !is_listed;
        }
        for &other in impacts.found.meeting() {
            let relation = match context.state.bodies.all_plain() {
                true => Relation::Collide,
                false => role(row).relation(role(other)),
            };
            if relation == Relation::Sense && context.parameters.events {
                impacts.sensed.push((row, Other::Row(other)));
            } else if relation == Relation::Collide
                && let Some(event) = predict::with_body(row, other, rows, context)
            {
                impacts.queue.push(event);
            }
        }
    }

    #[inline]
    pub(super) fn first_obstacle(&mut self, row: u32, region: Aabb) -> Option<Event> {
        let (impacts, rows, context) = (&mut *self.impacts, &*self.rows, self.context);
        // With the obstacle's serial, which breaks a tie.
        let mut first: Option<(Event, u64)> = None;
        impacts.tests += query_obstacles(context, region, |obstacle| {
            let role = context.columns.role[rows.bodies.slot(row as usize)];
            let (its_role, serial) = (context.state.role(obstacle), context.state.serial(obstacle));
            let relation = role.relation(its_role);
            if relation == Relation::Sense && context.parameters.events {
                impacts.sensed.push((row, Other::Obstacle(obstacle)));
            } else if relation == Relation::Collide
                && role.yields_to(its_role)
                && let Some(event) = predict::with_obstacle(row, obstacle, rows, context)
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
pub(super) fn is_long(body: &Trajectory) -> bool {
    let searched = f64::from(SEARCHED_RADII) * body.radius;
    body.displacement.dot(body.displacement) > searched * searched
}

/// The box around a body and its skin between two times.
#[inline]
pub(super) fn swept_box(body: &Trajectory, from: f64, to: f64) -> Aabb {
    let (from, to, margin) = (
        body.at(from),
        body.at(to),
        body.radius * f64::from(1.0 + SKIN),
    );
    let margin = Precise::new(margin, margin);
    Aabb {
        min: (from.min(to) - margin).rounded(),
        max: (from.max(to) + margin).rounded(),
    }
}
