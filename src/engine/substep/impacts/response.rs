//! What an impact does to its bodies.

use super::Resolver;
use crate::engine::ContactEvent;
use crate::engine::substep::flock::{FREE, HELD};
use crate::engine::substep::obstacle::Other;
use crate::engine::tuning::IMPACTS;
use crate::geometry::Precise;

/// The share of their travel by which two paths part after an impact, so that rounding them to
/// `f32` does not make them meet again.
const PARTING: f64 = 1.0 / (1 << 21) as f64;

/// One side of an impact.
struct Party {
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
        let (scene, a) = (self.scene, self.arrive(row, time));
        let (peer, b) = match other {
            Other::Peer(peer) => (Some(peer as usize), self.arrive(peer as usize, time)),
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
            return self.halt(row, time) | peer.is_some_and(|peer| self.halt(peer, time));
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
        self.deflect(row, &a, a.weight * mass, change, turn, grip);
        if let Some(peer) = peer {
            self.deflect(peer, &b, b.weight * mass, -change, -turn, grip);
        }

        self.node.impacts.count += 1;
        if scene.rules.events {
            let flight = self.rows.flight(row);
            let point = flight.at(flight.clock) - normal * flight.radius;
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

    /// Takes a body along its path to `time`.
    #[inline]
    fn arrive(&mut self, row: usize, time: f64) -> Party {
        let (flight, [_, _, rim, weight]) = (self.rows.flight(row), self.rows.motion[row].0);
        let position = flight.at(time).rounded();
        self.rows.place[row].0[..2].copy_from_slice(&[position.x, position.y]);
        self.rows.path[row].0[2] = time as f32;
        let (restitution, friction) = (flight.restitution, flight.friction);
        Party {
            velocity: self.rows.velocity(row),
            travel: flight.travel,
            rim: rim.into(),
            weight: weight.into(),
            restitution,
            friction,
        }
    }

    fn unmoved(&self, other: Other, time: f64) -> Party {
        let obstacle = self.scene.obstacle(other);
        let velocity = obstacle.velocity.precise() + self.scene.fall_after(time);
        let (restitution, friction) = (obstacle.restitution, obstacle.friction);
        Party {
            velocity,
            travel: obstacle.travel,
            rim: obstacle.rim.into(),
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

    #[inline]
    fn deflect(
        &mut self,
        row: usize,
        party: &Party,
        share: f64,
        change: Precise,
        turn: Precise,
        grip: f64,
    ) {
        let (velocity, rim) = (
            (party.velocity + change * share).rounded(),
            party.rim - 2.0 * grip * share,
        );
        self.rows.motion[row].0[..3].copy_from_slice(&[velocity.x, velocity.y, rim as f32]);
        self.set_travel(row, party.travel + turn * share);
    }

    /// Keeps a body where it is, with the velocity it has, until the next step. Returns whether
    /// it was moving.
    fn halt(&mut self, row: usize, time: f64) -> bool {
        if self.rows.flight(row).travel == Precise::ZERO {
            return false;
        }
        if self.rows.support[row] == FREE {
            let velocity = (self.rows.velocity(row) - self.scene.fall_after(time)).rounded();
            self.rows.motion[row].0[..2].copy_from_slice(&[velocity.x, velocity.y]);
            self.rows.support[row] = HELD;
        }
        self.set_travel(row, Precise::ZERO);
        true
    }

    #[inline]
    fn set_travel(&mut self, row: usize, travel: Precise) {
        let travel = travel.rounded();
        self.rows.path[row].0[..2].copy_from_slice(&[travel.x, travel.y]);
        self.rows.tab[row].stamp = self.rows.tab[row].stamp.wrapping_add(1);
    }
}
