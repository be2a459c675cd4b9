//! Predicts the impacts of a body on its current path.

use super::Resolver;
use super::queue::{Due, Event};
use crate::engine::bodies::Region;
use crate::engine::role::Relation;
use crate::engine::substep::flock::{FREE, Rows};
use crate::engine::substep::obstacle::Other;
use crate::engine::substep::scene::Scene;
use crate::engine::substep::strike;
use crate::engine::tuning::{DEPTH, SKIN, SWEEP};
use crate::geometry::{Aabb, Arrival, Precise};
use crate::simd::dispatch;

impl Rows<'_> {
    /// At the end of the step.
    #[inline]
    pub(super) fn velocity(&self, row: usize) -> Precise {
        let [vx, vy, ..] = self.motion[row].0;
        Precise::new(vx.into(), vy.into())
    }
}

impl Scene<'_> {
    /// The velocity that gravity has yet to add after `time`. Impulses are taken from the velocity
    /// without it, which conserves energy exactly.
    #[inline]
    pub(super) fn fall_after(&self, time: f64) -> Precise {
        self.rules.settings.gravity.precise() * (f64::from(self.rules.dt) * (1.0 - time))
    }
}

#[inline]
pub(super) fn strike_peer(a: u32, b: u32, rows: &Rows<'_>, scene: &Scene<'_>) -> Option<Event> {
    let velocity = || rows.velocity(a as usize) - rows.velocity(b as usize);
    let Arrival { time, normal } = strike::between_bodies(
        &rows.flight(a as usize),
        &rows.flight(b as usize),
        velocity,
        scene.rules,
    )?;
    let (stamp, serial) = (
        rows.tab[b as usize].stamp,
        u64::MAX - (rows.start as u64 + u64::from(b)),
    );
    Some(Event::new(
        time,
        a,
        rows,
        Due::Hit {
            other: Other::Peer(b),
            stamp,
            serial,
            normal: normal.rounded(),
        },
    ))
}

pub(super) fn strike_obstacle(
    row: u32,
    other: Other,
    rows: &Rows<'_>,
    scene: &Scene<'_>,
) -> Option<Event> {
    let obstacle = scene.obstacle(other);
    let velocity = |time: f64| {
        rows.velocity(row as usize) - scene.fall_after(time) - obstacle.velocity.precise()
    };
    let Arrival { time, normal } =
        strike::with_obstacle(&rows.flight(row as usize), &obstacle, velocity, scene.rules)?;
    Some(Event::new(
        time,
        row,
        rows,
        Due::Hit {
            other,
            stamp: 0,
            serial: scene.serial_of(other),
            normal: normal.rounded(),
        },
    ))
}

impl Resolver<'_, '_> {
    /// Searches along the new path that an impact gave a body, unless the block's next scan of its
    /// watched pairs will do.
    #[inline]
    pub(super) fn look_again(&mut self, row: u32, rescans: bool) {
        let (rows, flight) = (&*self.rows, self.rows.flight(row as usize));
        let alone = (rows.support[row as usize] == FREE) & !rows.tab[row as usize].anchored;
        let (end, Aabb { min, max }) = (flight.at(1.0).rounded(), rows.bounds.body(row as usize));
        let room = (end.x - min.x)
            .min(end.y - min.y)
            .min((max.x - end.x).min(max.y - end.y));
        if !(rescans & alone & (room >= (1.0 - DEPTH) * flight.radius as f32)) {
            self.look(row, flight.clock, 0.0);
        }
    }

    /// Searches along a path from `time`, for at least `span` of the step, and queues what it finds.
    ///
    /// Spans double while nothing is hit. So a bullet costs little in a crowd, where it soon hits
    /// something, and little in the open.
    pub(super) fn look(&mut self, row: u32, time: f64, span: f64) {
        let Self { node, rows, scene } = self;
        let (flight, impacts) = (rows.flight(row as usize), &mut node.impacts);
        let (sweep, mut end) = (f64::from(SWEEP) * flight.radius, 1.0);
        if flight.travel.dot(flight.travel) > sweep * sweep {
            let span = span.max(sweep / flight.travel.length());
            end = (time + span).min(1.0);
            if end < 1.0 && scene.rules.settings.continuous {
                impacts.queue.push(Event::new(
                    end,
                    row,
                    rows,
                    Due::Look {
                        span: 2.0 * span as f32,
                    },
                ));
            }
        }
        let (from, to, padded) = (
            flight.at(time),
            flight.at(end),
            flight.radius * f64::from(1.0 + SKIN),
        );
        let (min, max) = (
            Precise::new(from.x.min(to.x), from.y.min(to.y)),
            Precise::new(from.x.max(to.x), from.y.max(to.y)),
        );
        let padding = Precise::new(padded, padded);
        let region = Aabb {
            min: (min - padding).rounded(),
            max: (max + padding).rounded(),
        };

        let found = &mut impacts.found;
        found.clear();
        found.reserve(32);
        if scene.region == Region::Dynamic {
            let mut visit = |peer: usize| found.push(Other::Peer(peer as u32));
            node.tests += dispatch!(scene.rules.simd, |lanes| rows
                .bounds
                .query(lanes, region, &mut visit));
            rows.bounds.replace(row as usize, region);
        }
        found.extend(
            scene
                .planes()
                .filter(|(_, solid)| solid.overlaps(region))
                .map(|(plane, _)| plane),
        );
        if scene.has_scenery() {
            node.tests += scene.query_scenery(region, |other, _| found.push(other));
        }

        let role = || scene.role(rows.start + row as usize);
        for &other in &*found {
            let relation = match other {
                Other::Peer(peer) if peer == row => continue,
                Other::Peer(_) if scene.bodies.all_plain() => Relation::Collide,
                Other::Peer(peer) => role().relation(scene.role(rows.start + peer as usize)),
                _ => role().relation(scene.role_of(other)),
            };
            let event = match (relation, other) {
                (Relation::Collide, Other::Peer(peer)) => strike_peer(row, peer, rows, scene),
                (Relation::Collide, _) if role().yields_to(scene.role_of(other)) => {
                    strike_obstacle(row, other, rows, scene)
                }
                (Relation::Sense, _) if scene.rules.events => {
                    node.sensed.push((row, other));
                    None
                }
                _ => None,
            };
            event
                .into_iter()
                .for_each(|event| impacts.queue.push(event));
        }
    }
}
