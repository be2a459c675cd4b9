//! Bounces and continuous collision: paths are broken at their impacts, in the order of time.
//!
//! Impacts that are fast or involve an obstacle go first, in one queue for the whole flock. The
//! others are slow, so each seam and block then resolves its own. A block takes two rounds: one more
//! scan of its pairs in lanes is cheaper than a search around each deflected body.

mod queue;
mod response;
mod scan;
mod search;

use super::flock::Rows;
use super::obstacle::Other;
use super::partition::{Node, Visit, lower_half, walk};
use super::scene::Scene;
use super::surroundings::Anchor;
use crate::engine::ContactEvent;
use crate::engine::bodies::Region;
use crate::simd::dispatch;
use queue::{Due, Event, Queue};

/// A node's part in the impacts of a step.
#[derive(Default)]
pub(super) struct Impacts {
    /// Its finds for the whole flock's queue.
    urgent: Vec<Event>,
    queue: Queue,
    /// At the root: the whole flock's queue.
    shared: Queue,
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
    // One-way bodies never meet each other, so no order between blocks matters to them.
    let shared = nodes.len() > 1 && scene.region == Region::Dynamic;
    walk(nodes, rows, scene, &|visit, node, rows| {
        if visit == Visit::Block && node.watched[0].len() > rows.len / 8 {
            stream_flights(rows, scene);
        }
        if visit != Visit::Up {
            Resolver { node, rows, scene }.predict(shared, visit == Visit::Down);
        }
    });
    if shared {
        let root = 2 * lower_half(nodes.len().div_ceil(2)) - 1;
        let mut queue = std::mem::take(&mut nodes[root].impacts.shared);
        for node in &mut *nodes {
            node.impacts
                .urgent
                .drain(..)
                .for_each(|event| queue.push(event.shifted(node.start as u32)));
        }
        let node = &mut nodes[root];
        let own = std::mem::replace(&mut node.impacts.queue, queue);
        Resolver { node, rows, scene }.run(false);
        node.impacts.shared = std::mem::replace(&mut node.impacts.queue, own);
    }
    walk(nodes, rows, scene, &|visit, node, rows| {
        if visit == Visit::Block && !node.impacts.queue.is_empty() {
            stream_flights(rows, scene);
            scene.stream(rows.support);
            rows.bounds
                .bodies()
                .iter()
                .for_each(|side| scene.stream(side));
        }
        let mut resolver = Resolver { node, rows, scene };
        resolver.run(shared);
        if shared
            && visit == Visit::Block
            && resolver
                .rows
                .tab
                .iter()
                .fold(false, |any, tab| any | (tab.stamp != 0))
        {
            resolver.scan(false);
            resolver.run(false);
        }
    });
}

fn stream_flights(rows: &Rows<'_>, scene: &Scene<'_>) {
    for records in [&rows.place, &rows.path, &rows.motion] {
        scene.stream(records);
    }
    scene.stream(rows.tab);
}

impl Resolver<'_, '_> {
    /// Finds the first impacts. With `shared`, all but the slow ones between peers are urgent.
    fn predict(&mut self, shared: bool, is_seam: bool) {
        let impacts = &mut self.node.impacts;
        impacts.count = 0;
        impacts.touches.clear();
        impacts
            .queue
            .reserve(if is_seam { 32 } else { self.rows.len / 8 });
        impacts.urgent.reserve(if shared { 32 } else { 0 });
        self.scan(shared);

        let Self { node, rows, scene } = self;
        let impacts = &mut node.impacts;
        let mut post = |event: Event| {
            if shared {
                impacts.urgent.push(event)
            } else {
                impacts.queue.push(event)
            }
        };
        let strike =
            |anchor: &Anchor| search::strike_obstacle(anchor.row, anchor.other, rows, scene);
        node.anchors.iter().filter_map(strike).for_each(&mut post);
        if !is_seam && scene.rules.settings.continuous && (node.is_active || node.has_bullets) {
            let mut look =
                |row: usize| post(Event::new(0.0, row as u32, rows, Due::Look { span: 0.0 }));
            dispatch!(scene.rules.simd, |lanes| scan::strays(
                lanes, rows, &mut look
            ));
        }
    }

    /// Predicts the impacts among the watched pairs. With `shared`, the fast ones are urgent.
    fn scan(&mut self, shared: bool) {
        let Self {
            node: Node {
                watched, impacts, ..
            },
            rows,
            scene,
        } = self;
        let arena = scene.arena();
        let meeting = arena.alloc_slice_fill_copy(watched[0].len(), 0);
        let count = dispatch!(scene.rules.simd, |lanes| scan::converging(
            lanes, watched, rows, meeting
        ));
        for &place in &meeting[..count] {
            let [a, b] = [0, 1].map(|end| watched[end][place as usize]);
            if let Some(event) = search::strike_peer(a, b, rows, scene) {
                let [a, b] = [a, b].map(|row| rows.flight(row as usize));
                let (travel, radius) = (
                    a.travel.dot(a.travel).max(b.travel.dot(b.travel)),
                    a.radius.min(b.radius),
                );
                if shared && travel > radius * radius {
                    impacts.urgent.push(event)
                } else {
                    impacts.queue.push(event)
                }
            }
        }
    }

    /// Empties the queue. With `rescans`, a scan is to follow.
    fn run(&mut self, rescans: bool) {
        while let Some(event) = self.node.impacts.queue.pop() {
            match event.due {
                _ if !event.is_current(self.rows) => {}
                Due::Look { span } => self.look(event.row, event.time, span.into()),
                Due::Hit { other, normal, .. } => {
                    if self.respond(event.row as usize, other, event.time, normal.precise()) {
                        self.look_again(event.row, rescans);
                        if let Other::Peer(peer) = other {
                            self.look_again(peer, rescans);
                        }
                    }
                }
            }
        }
    }
}
