//! Visits each link once.

use std::f64::consts::TAU;

use crate::engine::model::limits::HUGE;
use crate::engine::model::{Anchor, LinkId, LinkKind, Settings};
use crate::engine::space::Space;
use crate::engine::store::{Bodies, Column, LinkLoad, Links};
use crate::geometry::{Euclidean, Precise};

#[inline(never)]
pub(super) fn solve<S: Space>(
    links: &mut Links<S>,
    bodies: &mut Bodies<S>,
    settings: &Settings<S>,
    dt: f32,
    overloaded: &mut Vec<LinkId>,
) {
    let (dt, huge) = (f64::from(dt), f64::from(HUGE));
    for ((id, link), load) in links.links.iter().zip(&mut links.loads) {
        let (a, columns) = (bodies.slot_at(link.a.0.index), &bodies.columns);
        let (b, point) = match link.b {
            Anchor::Point(point) => (None, point),
            Anchor::Body(id) => {
                let b = bodies.slot_at(id.0.index);
                (Some(b), columns.position.at(b))
            }
        };
        let inverse_mass = |own: usize, other: Option<usize>| {
            f64::from(columns.yields(own, other)) / f64::from(columns.mass[own])
        };
        let (of_a, of_b) = (
            inverse_mass(a, b),
            b.map_or(0.0, |b| inverse_mass(b, Some(a))),
        );
        let offset = point.precise() - columns.position.at(a).precise();
        let (axis, stretch) = (
            offset.direction().unwrap_or_else(Precise::right),
            offset.length() - f64::from(link.length),
        );
        let velocity =
            b.map_or(S::Vector::ZERO, |b| columns.velocity.at(b)) - columns.velocity.at(a);
        let (parting, correction) = (
            velocity.precise().dot(axis),
            f64::from(settings.correction) * stretch,
        );
        let (pull, shift) = match link.kind {
            _ if of_a + of_b == 0.0 => continue,
            LinkKind::Rod => (parting, correction),
            LinkKind::Rope if stretch > 0.0 => (parting.max(0.0), correction),
            LinkKind::Rope => (0.0, 0.0),
            LinkKind::Spring => {
                let angle = TAU * f64::from(link.frequency) * dt;
                let resistance = angle * (angle + 2.0 * f64::from(link.damping_ratio));
                (
                    (angle * angle * stretch / dt + resistance * parting) / (1.0 + resistance),
                    0.0,
                )
            }
        };
        let (columns, pull) = (&mut bodies.columns, pull.clamp(-huge, huge));
        for (slot, share) in [(Some(a), of_a), (b, -of_b)] {
            if let Some(slot) = slot.filter(|_| share != 0.0) {
                let direction = axis * (share / (of_a + of_b));
                columns.velocity.set(
                    slot,
                    columns.velocity.at(slot) + (direction * pull).rounded(),
                );
                columns.position.set(
                    slot,
                    columns.position.at(slot) + (direction * shift.clamp(-huge, huge)).rounded(),
                );
            }
        }
        let force = ((pull / dt / (of_a + of_b)) as f32).clamp(f32::MIN, f32::MAX);
        *load = LinkLoad {
            force,
            ..LinkLoad::default()
        };
        overloaded.extend((force.abs() > link.breaking_force).then_some(*id));
    }
}
