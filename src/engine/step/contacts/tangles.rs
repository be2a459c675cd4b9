//! Parts bodies that were placed deep inside each other, without giving them any speed.
//!
//! Springs would throw such a heap apart. So a *tangled* contact only keeps its overlap from growing, and
//! its bodies are shifted out of it afterwards. Whatever they overlap on the way is tangled too, until it
//! bears a load.

use super::constraint::NodeContacts;
use crate::count::Components;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::scheduler::Visit;
use crate::engine::step::solver_set::SolverSet;
use crate::engine::step::tuning::{PUSH_OUT, TOUCH};
use crate::engine::store::Column;
use crate::geometry::Euclidean;

/// Radii of overlap. A load that would cause less is none.
const ROUNDING: f32 = 1e-5;

#[derive(Default)]
pub(crate) struct Tangles<S: Space> {
    /// By row: how far each tangled body is to be shifted. It is empty if none can be.
    shifts: Vec<Option<S::Vector>>,
}

impl<S: Space> Tangles<S> {
    /// Takes the overlap out of each tangled contact.
    pub(super) fn find(
        &mut self,
        nodes: &mut Vec<NodeContacts<S>>,
        set: &SolverSet<S>,
        context: &Context<'_, S>,
    ) {
        let (columns, start) = (context.columns, set.slots.start);
        self.shifts.clear();
        if !columns.is_tangled.is_used() && !nodes.iter().any(|node| node.has_deep_overlap) {
            return;
        }
        self.shifts.resize(set.slots.len(), None);
        (context.scheduler).walk(
            nodes,
            &mut self.shifts[..],
            &|visit, node, contacts, shifts| {
                if visit != Visit::Up && (contacts.has_deep_overlap || columns.is_tangled.is_used())
                {
                    untangle(contacts, start + node.start, shifts, context);
                }
            },
        );
    }

    /// Adds the shifts to the paths, which soft contacts have bent by now.
    pub(crate) fn shift(&self, set: &mut SolverSet<S>, dt: f32) {
        for (row, shift) in self.rows() {
            let most = f64::from(0.5 * PUSH_OUT * dt * set.balls[row].get().radius);
            set.paths[row]
                .update(|path| path.displacement += shift.precise().limited(most).rounded());
        }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (usize, S::Vector)> {
        (self.shifts.iter().enumerate()).filter_map(|(row, shift)| Some((row, (*shift)?)))
    }
}

/// Does that for a node whose rows begin at the slot `start`.
fn untangle<S: Space>(
    contacts: &mut NodeContacts<S>,
    start: usize,
    shifts: &mut [Option<S::Vector>],
    context: &Context<'_, S>,
) {
    let columns = context.columns;
    for (index, batch) in contacts.with_bodies.iter_mut().enumerate() {
        for lane in 0..batch.len() {
            let rows = [batch.a[lane], batch.side.b[lane]].map(|row| row as usize);
            let depth = -batch.separation[lane] / batch.radius[lane];
            let is_loaded =
                batch.normal_impulse[lane] * context.parameters.h > ROUNDING * batch.radius[lane];
            // One that a crash has driven in needs its spring.
            let is_slow = || {
                let [a, b] = rows.map(|row| columns.velocity.at(start + row));
                (a - b).length() <= PUSH_OUT * batch.radius[lane]
            };
            let is_tangled = match rows.iter().any(|&row| columns.is_tangled.at(start + row)) {
                true => depth > if is_loaded { 1.0 } else { 0.0 },
                false => depth > 1.0 && !is_loaded && is_slow(),
            };
            if !is_tangled {
                continue;
            }
            let filled = lane..if lane + 1 == batch.len() {
                batch.a.len()
            } else {
                lane + 1
            };
            // So that events count it as a touch, though it may never push.
            if let Some(totals) = contacts.total_impulses.get_mut(index) {
                totals[lane] = f32::MIN_POSITIVE;
            }
            batch.base_separation[filled.clone()].fill(0.0);
            batch.separation[filled].fill(0.0);
            let [a, b] = rows.map(|row| start + row);
            let mut away = (columns.position.at(b) - columns.position.at(a)).normalize_or_zero();
            if away == S::Vector::ZERO {
                away = (scattered::<S>(columns.serial[b]) - scattered::<S>(columns.serial[a]))
                    .normalize_or_zero();
            }
            // A little more than is needed, so that it ends.
            let apart = away * ((depth + TOUCH) * batch.radius[lane]);
            let share = 1.0 / (1.0 + columns.mass[a] / columns.mass[b]);
            for (row, share) in rows.into_iter().zip([-share, 1.0 - share]) {
                *shifts[row].get_or_insert_default() += apart * share;
            }
        }
    }
}

/// A point in a box about the origin, which gives bodies on one spot different ways to go.
fn scattered<S: Space>(serial: u64) -> S::Vector {
    let product = u128::from(serial ^ 0x9e37_79b9_7f4a_7c15) * 0xd6e8_feb8_6659_fd93;
    let bits = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    S::Vector::from_fn(|axis| f32::from((bits >> (48 - 16 * axis)) as i16))
}
