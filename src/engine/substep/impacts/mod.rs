//! Bounces and continuous collision: paths are broken at their impacts, in the order of time.
//!
//! Impacts that are fast, cross a seam or involve an obstacle go first, in one queue for the whole
//! flock. The others are slow and local, so each block then resolves its own.

mod queue;
mod response;
mod search;

use super::bounds::ones;
use super::flock::Rows;
use super::obstacle::Other;
use super::partition::{Node, Visit, each_block, walk};
use super::scene::Scene;
use crate::engine::ContactEvent;
use crate::engine::bodies::Region;
use crate::engine::tuning::DEPTH;
use crate::simd::{Floats, Mask, Records, dispatch};
use queue::{Due, Event, Queue};

/// A node's part in the impacts of a step.
#[derive(Default)]
pub(super) struct Impacts {
    /// Its finds for the whole flock's queue.
    urgent: Vec<Event>,
    queue: Queue,
    /// The candidates of one search.
    found: Vec<Other>,
    pub(super) count: usize,
    /// With events on: the impacts resolved.
    pub(super) touches: Vec<ContactEvent>,
}

/// Works through one node's queue.
struct Resolver<'a, 'b> {
    node: &'a mut Node,
    rows: &'a mut Rows<'b>,
    scene: &'a Scene<'a>,
}

#[inline(never)]
pub(super) fn resolve(nodes: &mut [Node], rows: &mut Rows<'_>, scene: &Scene<'_>) {
    let whole = nodes.len() == 1;
    walk(nodes, rows, scene, &|visit, node, rows| {
        if visit != Visit::Up {
            // One-way bodies never meet each other, so no order between blocks matters to them.
            let shared = !whole && scene.region == Region::Dynamic;
            Resolver { node, rows, scene }.predict(shared, visit == Visit::Down);
        }
    });
    if !whole {
        let root = nodes.len().div_ceil(2).next_power_of_two() - 1;
        let mut queue = std::mem::take(&mut nodes[root].impacts.queue);
        for node in &mut *nodes {
            node.impacts
                .urgent
                .drain(..)
                .for_each(|event| queue.push(event.shifted(node.start as u32)));
        }
        nodes[root].impacts.queue = queue;
        Resolver {
            node: &mut nodes[root],
            rows,
            scene,
        }
        .run();
    }
    each_block(nodes, rows, scene, |node, rows| {
        Resolver { node, rows, scene }.run()
    });
}

impl Resolver<'_, '_> {
    /// Finds the first impacts. With `shared`, those that are not slow and local become urgent.
    fn predict(&mut self, shared: bool, is_seam: bool) {
        let Self { node, rows, scene } = self;
        let impacts = &mut node.impacts;
        impacts.count = 0;
        impacts.touches.clear();
        impacts.queue.reserve(rows.len);
        impacts.urgent.reserve(if shared { 64 } else { 0 });
        let mut post = |event: Event, local: bool| {
            if shared && !local {
                impacts.urgent.push(event)
            } else {
                impacts.queue.push(event)
            }
        };
        for &[a, b] in &node.watched {
            if let Some(event) = search::strike_peer(a, b, rows, scene) {
                let [a, b] = [a, b].map(|row| rows.flight(row as usize));
                let (travel, radius) = (
                    a.travel.dot(a.travel).max(b.travel.dot(b.travel)),
                    a.radius.min(b.radius),
                );
                post(event, !is_seam && travel <= radius * radius);
            }
        }
        for anchor in &node.anchors {
            if let Some(event) = search::strike_obstacle(anchor.row, anchor.other, rows, scene) {
                post(event, false);
            }
        }
        if !is_seam && scene.rules.settings.continuous && (node.is_active || node.has_bullets) {
            let mut look = |row: usize| {
                post(
                    Event::new(0.0, row as u32, rows, Due::Look { span: 0.0 }),
                    false,
                )
            };
            dispatch!(scene.rules.simd, |lanes| strays(lanes, rows, &mut look));
        }
    }

    fn run(&mut self) {
        while let Some(event) = self.node.impacts.queue.pop() {
            match event.due {
                _ if !event.is_current(self.rows) => {}
                Due::Look { span } => self.look(event.row, event.time, span.into()),
                Due::Hit { other, normal, .. } => {
                    if self.respond(event.row as usize, other, event.time, normal.precise()) {
                        self.look_again(event.row, other);
                    }
                }
            }
        }
    }
}

/// Visits the bodies whose paths end well outside the boxes that their neighbours were sought with.
#[inline(always)]
fn strays<L: Records>(lanes: L, rows: &Rows<'_>, visit: &mut impl FnMut(usize)) {
    let [min_x, min_y, max_x, max_y] = rows.bounds.bodies();
    for row in (0..rows.len).step_by(L::WIDTH) {
        let ([x, y, radius, _], [dx, dy, ..]) = (
            lanes.load_records(&rows.place[row..]),
            lanes.load_records(&rows.path[row..]),
        );
        let core = radius * lanes.splat(1.0 - DEPTH);
        let across = (x + (dx - core)).lt(lanes.load(&min_x[row..]))
            | (x + (dx + core)).gt(lanes.load(&max_x[row..]));
        let along = (y + (dy - core)).lt(lanes.load(&min_y[row..]))
            | (y + (dy + core)).gt(lanes.load(&max_y[row..]));
        for lane in ones(
            ((across | along) & lanes.first(rows.len - row))
                .bits()
                .into(),
        ) {
            visit(row + lane);
        }
    }
}
