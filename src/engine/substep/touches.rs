//! Lists what touched during a step, for contact events.

use super::batch::{Batch, Side};
use super::flock::{Flight, Flock};
use super::obstacle::Other;
use super::partition::Node;
use super::scene::Scene;
use super::strike::arrival;
use crate::Vec2;
use crate::engine::ContactEvent;
use crate::engine::level::Form;
use crate::engine::tuning::TOUCH;
use crate::geometry::{Precise, Segment};
use crate::simd::MAX_WIDTH;

#[inline(never)]
pub(super) fn collect(flock: &Flock, scene: &Scene<'_>, seen: &mut Vec<ContactEvent>) {
    for node in &flock.nodes {
        let witness = Witness { flock, node, scene };
        let (of_pairs, of_surfaces) = node.totals.split_at(node.pairs.len());
        witness.soft(&node.pairs, of_pairs, seen);
        witness.soft(&node.surfaces, of_surfaces, seen);
        seen.extend(&node.impacts.touches);
        let sensed = node
            .sensed
            .iter()
            .filter_map(|&(row, other)| witness.overlap(row, other, true));
        seen.extend(sensed.map(ContactEvent::sensed));
        // Bodies can overlap with neither a soft contact nor an impact, as when they fly apart.
        let watched = node.watched[0]
            .iter()
            .zip(&node.watched[1])
            .filter(|(a, b)| a != b)
            .map(|(&a, &b)| (a, Other::Peer(b)));
        let anchored = node.anchors.iter().map(|anchor| (anchor.row, anchor.other));
        seen.extend(
            watched
                .chain(anchored)
                .filter_map(|(row, other)| witness.overlap(row, other, false)),
        );
    }
}

struct Witness<'a> {
    flock: &'a Flock,
    node: &'a Node,
    scene: &'a Scene<'a>,
}

impl Witness<'_> {
    fn flight(&self, row: u32) -> Flight {
        self.flock.flight(self.node.start + row as usize)
    }

    fn touch(
        &self,
        row: u32,
        other: Other,
        point: Precise,
        normal: Precise,
        impulse: f32,
    ) -> ContactEvent {
        let id =
            self.scene.bodies.columns.id[self.scene.first_slot + self.node.start + row as usize];
        let other = if let Other::Peer(peer) = other {
            Other::Peer(self.node.start as u32 + peer)
        } else {
            other
        };
        ContactEvent::touch(
            id,
            self.scene.target_of(other),
            point.rounded(),
            normal.rounded(),
            impulse,
        )
    }

    /// A soft contact touched if it pushed, or if next to no gap is left.
    fn soft<S: Side>(
        &self,
        batches: &[Batch<S>],
        totals: &[[f32; MAX_WIDTH]],
        seen: &mut Vec<ContactEvent>,
    ) {
        for (batch, totals) in batches.iter().zip(totals) {
            for (lane, &total) in totals.iter().enumerate().take(batch.len) {
                let (row, body) = (batch.a[lane], self.flight(batch.a[lane]));
                if total == 0.0 && batch.gap[lane] > TOUCH * body.radius as f32 {
                    continue;
                }
                let weight = |row: u32| self.flock.motion[self.node.start + row as usize].0[3];
                let (other, others_weight) = match batch.side.bodies() {
                    Ok(partner) => (Other::Peer(partner.b[lane]), weight(partner.b[lane])),
                    Err(surface) => (self.node.anchors[surface.anchor[lane] as usize].other, 0.0),
                };
                let normal = Vec2::new(batch.normal[0][lane], batch.normal[1][lane]).precise();
                let point = body.at(1.0) + normal * body.radius;
                seen.push(self.touch(
                    row,
                    other,
                    point,
                    normal,
                    total / (weight(row) + others_weight),
                ));
            }
        }
    }

    /// The touch of two things that overlap at the end. With `on_the_way`, passing through counts too.
    fn overlap(&self, row: u32, other: Other, on_the_way: bool) -> Option<ContactEvent> {
        let body = self.flight(row);
        // The other is `form` moved by `offset` at `start`, and by `travel` more in a whole step.
        let (form, radius, start, offset, travel) = if let Other::Peer(peer) = other {
            let peer = self.flight(peer);
            let start = body.clock.max(peer.clock);
            (
                Form::Segment(Segment::new(Vec2::ZERO, Vec2::ZERO)),
                peer.radius,
                start,
                peer.at(start),
                peer.travel,
            )
        } else {
            let obstacle = self.scene.obstacle(other);
            (
                obstacle.form,
                obstacle.radius,
                body.clock,
                obstacle.travel * body.clock,
                obstacle.travel,
            )
        };
        let (origin, delta, reach) = (
            body.at(start) - offset,
            (body.travel - travel) * (1.0 - start),
            body.radius + radius,
        );
        let last = form.separation(origin + delta);
        let (time, away) = if last.distance <= reach {
            (1.0, last.normal)
        } else if !on_the_way {
            return None;
        } else {
            let entry = arrival(form, origin, delta, reach)
                .filter(|_| form.separation(origin).distance > reach)?;
            (start + entry.time * (1.0 - start), entry.normal)
        };
        Some(self.touch(row, other, body.at(time) - away * body.radius, -away, 0.0))
    }
}
