//! What an impact does to its bodies.

use super::Resolver;
use crate::engine::ContactEvent;
use crate::engine::substep::flock::{FREE, Flight, HELD};
use crate::engine::substep::obstacle::{Obstacle, Other};
use crate::engine::tuning::IMPACTS;
use crate::geometry::Precise;
use crate::simd::Record;

/// The share of their travel by which two paths part after an impact, so that rounding them to
/// `f32` does not make them meet again.
const PARTING: f64 = 1.0 / (1 << 21) as f64;

/// One side of an impact.
struct Party {
    position: Precise,
    radius: f64,
    velocity: Precise,
    travel: Precise,
    rim: f64,
    /// Inverse mass.
    weight: f64,
    restitution: f32,
    friction: f32,
}

impl Resolver<'_, '_> {
    /// Resolves an impact whose `normal` points from `other` to `row`. Returns whether a path changed.
    pub(super) fn respond(&mut self, row: usize, other: Other, time: f64, normal: Precise) -> bool {
        let (scene, a) = (self.scene, self.party(row, time));
        let (peer, b) = match other {
            Other::Peer(peer) => (Some(peer as usize), self.party(peer as usize, time)),
            _ => (None, self.unmoved(other, time)),
        };
        // A sleeper cannot take its share until the next step has woken it.
        let must_wait = peer.is_none()
            && scene
                .sleeper_moved(scene.role(self.rows.start + row), other)
                .is_some();
        if must_wait
            || !self.charge(row, a.weight >= b.weight)
            || peer.is_some_and(|peer| !self.charge(peer, b.weight >= a.weight))
        {
            return self.halt(row, &a, time) | peer.is_some_and(|peer| self.halt(peer, &b, time));
        }

        let (velocity, tangent) = (a.velocity - b.velocity, normal.perp());
        let closing = (-velocity.dot(normal)).max(0.0);
        let restitution = if closing > scene.rules.bounce_speed.into() {
            a.restitution.min(b.restitution)
        } else {
            0.0
        };
        let kick = closing * (1.0 + f64::from(restitution));
        let limit = kick * f64::from(a.friction.min(b.friction));
        let grip = ((a.rim + b.rim - velocity.dot(tangent)) * (1.0 / 3.0))
            .min(limit)
            .max(-limit);
        let change = normal * kick + tangent * grip;

        // Gravity and soft contacts make a path differ from a velocity, so it is kept from
        // leading inward, and without a bounce from leading outward.
        let turn = change * f64::from(scene.rules.dt);
        let size = |travel: Precise| travel.x.abs() + travel.y.abs();
        let (outward, mass) = (
            (a.travel - b.travel + turn).dot(normal),
            1.0 / (a.weight + b.weight),
        );
        let turn = turn
            - normal
                * if restitution > 0.0 {
                    outward.min(0.0)
                } else {
                    outward
                };
        let parting = PARTING
            * (size(a.travel + turn * (a.weight * mass))
                + size(b.travel - turn * (b.weight * mass)));
        let turn = turn + normal * parting;
        for (row, party, sign) in [(Some(row), &a, 1.0), (peer, &b, -1.0)] {
            let (Some(row), share) = (row, party.weight * mass) else {
                break;
            };
            let (velocity, rim) = (
                party.velocity + change * (sign * share),
                party.rim - 2.0 * grip * share,
            );
            self.set_flight(
                row,
                time,
                &Party {
                    velocity,
                    rim,
                    travel: party.travel + turn * (sign * share),
                    ..*party
                },
            );
        }

        self.node.impacts.count += 1;
        if scene.rules.events {
            let point = a.position - normal * a.radius;
            let id = scene.bodies.columns.id[scene.first_slot + self.rows.start + row];
            let other = scene
                .target_of(peer.map_or(other, |peer| Other::Peer((self.rows.start + peer) as u32)));
            let touch = ContactEvent::touch(
                id,
                other,
                point.rounded(),
                -normal.rounded(),
                (kick * mass) as f32,
            );
            self.node.impacts.touches.push(touch);
        }
        true
    }

    /// A body as it is at `time`.
    #[inline(always)]
    fn party(&self, row: usize, time: f64) -> Party {
        let (flight, [_, _, rim, weight]) = (self.rows.flight(row), self.rows.motion[row].0);
        let Flight {
            travel,
            radius,
            restitution,
            friction,
            ..
        } = flight;
        let (position, velocity) = (flight.at(time), self.rows.velocity(row));
        Party {
            position,
            radius,
            velocity,
            travel,
            rim: rim.into(),
            weight: weight.into(),
            restitution,
            friction,
        }
    }

    fn unmoved(&self, other: Other, time: f64) -> Party {
        let Obstacle {
            radius,
            travel,
            velocity,
            rim,
            restitution,
            friction,
            ..
        } = self.scene.obstacle(other);
        let velocity = velocity.precise() + self.scene.fall_after(time);
        Party {
            position: Precise::ZERO,
            radius,
            velocity,
            travel,
            rim: rim.into(),
            weight: 0.0,
            restitution,
            friction,
        }
    }

    /// Counts an impact against the lighter body, so that dust never uses up a giant's allowance.
    /// Returns whether it is allowed.
    #[inline]
    fn charge(&mut self, row: usize, lighter: bool) -> bool {
        let impacts = &mut self.rows.tab[row].impacts;
        *impacts = impacts.saturating_add(lighter.into());
        *impacts <= IMPACTS
    }

    /// Keeps a body where it is, with the velocity it has, until the next step. Returns whether
    /// it was moving.
    #[cold]
    fn halt(&mut self, row: usize, party: &Party, time: f64) -> bool {
        let was_moving = party.travel != Precise::ZERO;
        if was_moving {
            let support = &mut self.rows.support[row];
            let unfallen = if *support == FREE {
                self.scene.fall_after(time)
            } else {
                Precise::ZERO
            };
            *support = support.max(HELD);
            self.set_flight(
                row,
                time,
                &Party {
                    velocity: party.velocity - unfallen,
                    travel: Precise::ZERO,
                    ..*party
                },
            );
        }
        was_moving
    }

    #[inline(always)]
    fn set_flight(&mut self, row: usize, time: f64, party: &Party) {
        let (position, travel, velocity) = (
            party.position.rounded(),
            party.travel.rounded(),
            party.velocity.rounded(),
        );
        let rows = &mut *self.rows;
        rows.place[row] = Record([
            position.x,
            position.y,
            party.radius as f32,
            party.restitution,
        ]);
        rows.path[row] = Record([travel.x, travel.y, time as f32, party.friction]);
        rows.motion[row] = Record([
            velocity.x,
            velocity.y,
            party.rim as f32,
            party.weight as f32,
        ]);
        rows.tab[row].stamp = rows.tab[row].stamp.wrapping_add(1);
    }
}
