//! Fills a queue from the obstacles that were listed, and plans searches where those are not enough.

use super::Resolver;
use super::search::is_long;
use crate::engine::space::Space;
use crate::engine::step::box_tree::CLUSTER;
use crate::engine::step::impacts::find::{predict, scan};
use crate::engine::step::impacts::queue::{Event, EventKind};
use crate::engine::step::level::ObstaclePair;
use crate::engine::step::scheduler::Node;
use crate::engine::step::tuning::{DEPTH, SKIN};
use crate::geometry::Euclidean;
use crate::simd::{dispatch, ones};

impl<S: Space> Resolver<'_, '_, S> {
    /// Queues each body's first impact with one of its listed obstacles.
    pub(crate) fn predict_obstacles(&mut self, pairs: &[ObstaclePair<S>]) {
        for of_body in pairs.chunk_by(|a, b| a.row == b.row) {
            self.rows.states[of_body[0].row as usize].near_obstacle = true;
            let predict = |pair: &ObstaclePair<S>| {
                predict::with_obstacle(
                    pair.row,
                    (pair.obstacle, Some(pair.start)),
                    self.rows,
                    self.context,
                )
            };
            let events = of_body.iter().filter_map(predict);
            if let Some(event) = events.min_by(|a, b| a.time.total_cmp(&b.time)) {
                self.rows.states[event.row as usize].obstructed = true;
                self.impacts.queue.push(event, self.rows);
            }
        }
    }

    /// Plans a search for each of a block's bodies whose pairs may not all be listed: because it is
    /// too fast for its box, or because soft contacts have bent its path out of that. Unless
    /// the block `may_stray`, each path lies within the box that it has at rest.
    pub(crate) fn plan_searches(&mut self, block: Node, may_stray: bool, has_bullets: bool) {
        if !self.context.parameters.settings.continuous {
            return;
        }
        let (bodies, mut searchers) = (
            &self.rows.bodies,
            std::mem::take(&mut self.impacts.searchers),
        );
        // Walls are listed for a box with round corners, which a body can leave on all axes at once.
        let slack = match self.context.state.level.has_slants() {
            true => (DEPTH + SKIN) / (S::LEN as f32).sqrt() - SKIN,
            false => DEPTH,
        };
        dispatch!(self.context.parameters.simd, |lanes| {
            for cluster in 0..bodies.len().div_ceil(CLUSTER) {
                let clipped = self.frames.map(|frames| frames.clipped(block)[cluster]);
                let mut unlisted = u32::from(clipped.unwrap_or(0));
                if may_stray {
                    let boxes = (&bodies.boxes.bodies, 0);
                    unlisted |= scan::leaving_boxes(
                        lanes,
                        bodies,
                        cluster,
                        (S::Vector::ZERO, slack),
                        boxes,
                    );
                    if let Some(frames) = self.frames {
                        let (frame, boxes) = (
                            frames.displacements(block)[cluster],
                            (&frames.boxes, block.start),
                        );
                        unlisted |=
                            scan::leaving_boxes(lanes, bodies, cluster, (frame, DEPTH), boxes);
                    }
                }
                searchers.extend(ones(unlisted).map(|lane| (cluster * CLUSTER + lane) as u32));
            }
        });
        searchers.retain(|&row| !self.strikes_nothing(row as usize));
        let is_bullet = |row: &mut u32| has_bullets && is_long(&bodies.trajectory(*row as usize));
        self.impacts
            .bullets
            .extend(searchers.extract_if(.., is_bullet));
        for &row in &self.impacts.bullets {
            self.rows.states[row as usize].obstructed = true;
        }
        searchers
            .drain(..)
            .for_each(|row| self.plan_search(row as usize, 0.0));
        self.impacts.searchers = searchers;
    }

    /// Such a body need not search.
    pub(crate) fn strikes_nothing(&self, row: usize) -> bool {
        let role = self.context.columns.role[self.rows.bodies.slot(row)];
        role.sensor || role.meets_nothing()
    }

    pub(crate) fn plan_search(&mut self, row: usize, time: f64) {
        let search = Event::new(time, row as u32, self.rows, EventKind::Search { span: 0.0 });
        self.rows.states[row].obstructed = true;
        self.impacts.queue.push(search, self.rows);
    }
}
