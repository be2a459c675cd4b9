//! Sorts a node's pairs into soft contacts, and pairs that are left to the impacts.

use bumpalo::Bump;

use super::constraint::NodeContacts;
use crate::buffer::resize;
use crate::engine::step::broad_phase::PairLists;
use crate::engine::step::context::{Context, Parameters};
use crate::engine::step::scheduler::Node;
use crate::engine::step::solver_set::{Other, SolverRows};
use crate::engine::step::tuning::{SKIN, SLEEP_SPEED};
use crate::engine::store::Relation;
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask, Records, dispatch};

/// How two things that were paired stand to each other, in lanes.
pub(super) struct Approach<L: Lanes> {
    pub(super) separation: L::Floats,
    /// By how much the separation would shrink in this step.
    pub(super) closing: L::Floats,
    /// The smaller radius.
    pub(super) radius: L::Floats,
    pub(super) restitution: L::Floats,
}

impl<L: Lanes> Approach<L> {
    /// Which get a soft contact: those that neither bounce nor are too fast for one.
    #[inline(always)]
    pub(super) fn is_soft(&self, lanes: L, parameters: &Parameters) -> L::Mask {
        let (zero, speed, dt) = (lanes.splat(0.0), self.closing.abs(), parameters.dt);
        let skin = self.radius * lanes.splat(2.0 * SKIN);
        let too_fast = match parameters.settings.continuous {
            true => self.radius,
            false => lanes.splat(f32::INFINITY),
        };
        // An overlap that would take ages to drift apart is pushed out, whatever the threshold.
        let stuck =
            self.separation.lt(-skin) & speed.le(self.radius * lanes.splat(5.0 * SLEEP_SPEED * dt));
        let settling = speed.le(lanes.splat(parameters.bounce_speed * dt))
            & self.separation.le(skin + self.closing.max(zero));
        speed.le(too_fast) & (self.restitution.eq(zero) | settling | stuck)
    }
}

/// Fills `contacts.unconstrained`, and returns the two rows of each pair that gets a soft contact.
pub(super) fn classify<'a>(
    contacts: &mut NodeContacts,
    node: Node,
    pairs: &PairLists,
    rows: &SolverRows<'_>,
    context: &Context<'_>,
    arena: &'a Bump,
) -> [&'a [u32]; 2] {
    let room = pairs.of(node).map(<[_]>::len).sum::<usize>() + MAX_WIDTH;
    let [a, b, soft_a, soft_b] = [(); 4].map(|()| arena.alloc_slice_fill_copy(room, 0_u32));
    let (start, mut len) = (node.start as u32, 0);
    for pairs in pairs.of(node) {
        for ((a, b), pair) in a[len..].iter_mut().zip(&mut b[len..]).zip(pairs) {
            (*a, *b) = (pair[0] - start, pair[1] - start);
        }
        len += pairs.len();
    }
    if !context.state.bodies.all_plain() {
        len = keep_colliding(contacts, [a, b], len, rows, context);
    }
    let (soft, others) = dispatch!(context.parameters.simd, |lanes| {
        partition(
            lanes,
            [a, b],
            len,
            [soft_a, soft_b],
            rows,
            context.parameters,
        )
    });
    for (list, rows) in contacts.unconstrained.iter_mut().zip([a, b]) {
        resize(list, others.next_multiple_of(MAX_WIDTH));
        list[..others].copy_from_slice(&rows[..others]);
        list[others..].fill(0);
    }
    [&soft_a[..soft], &soft_b[..soft]]
}

/// Moves the pairs that collide to the front, and returns their count.
fn keep_colliding(
    contacts: &mut NodeContacts,
    [a, b]: [&mut [u32]; 2],
    len: usize,
    rows: &SolverRows<'_>,
    context: &Context<'_>,
) -> usize {
    let (roles, mut kept) = (&context.columns.role[rows.slots.clone()], 0);
    for pair in 0..len {
        match roles[a[pair] as usize].relation(roles[b[pair] as usize]) {
            Relation::Collide => {
                (a[kept], b[kept]) = (a[pair], b[pair]);
                kept += 1;
            }
            Relation::Sense if context.parameters.events => {
                contacts.sensed.push((a[pair], Other::Row(b[pair])));
            }
            Relation::Sense | Relation::Ignore => {}
        }
    }
    kept
}

/// Writes the soft pairs to `soft`, and the others over `pairs`. Returns the two counts.
#[inline(always)]
fn partition<L: Records>(
    lanes: L,
    pairs: [&mut [u32]; 2],
    len: usize,
    soft: [&mut [u32]; 2],
    rows: &SolverRows<'_>,
    parameters: &Parameters,
) -> (usize, usize) {
    let ([a, b], [soft_a, soft_b], mut softs, mut others) = (pairs, soft, 0, 0);
    let trajectories = rows.trajectories();
    for first in (0..len).step_by(L::WIDTH) {
        let pair = trajectories.gather(lanes, &a[first..], &b[first..]);
        let distance = pair.relative().offset.length();
        let approach = Approach::<L> {
            separation: distance - pair.reach(),
            closing: pair.relative().approach() / distance.max(lanes.splat(1e-19)),
            radius: pair.smaller_radius(),
            restitution: pair.a.restitution.min(pair.b.restitution),
        };
        let travel = pair.path_a.displacement.length() + pair.path_b.displacement.length();
        let near = approach
            .separation
            .le(travel + pair.reach() * lanes.splat(SKIN));
        let (is_soft, real) = (
            near & approach.is_soft(lanes, parameters),
            lanes.first(len - first),
        );
        let (is_soft, is_other) = (real & is_soft, real & !is_soft);
        let (a_rows, b_rows) = (lanes.load_ints(&a[first..]), lanes.load_ints(&b[first..]));
        a_rows.compress(is_soft).store(&mut soft_a[softs..]);
        b_rows.compress(is_soft).store(&mut soft_b[softs..]);
        a_rows.compress(is_other).store(&mut a[others..]);
        b_rows.compress(is_other).store(&mut b[others..]);
        softs += is_soft.count();
        others += is_other.count();
    }
    (softs, others)
}
