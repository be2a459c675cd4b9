//! Sorts a node's pairs into soft contacts, and pairs that are left to the impacts.

use bumpalo::Bump;

use super::constraint::NodeContacts;
use crate::engine::space::Space;
use crate::engine::step::broad_phase::{PairLists, keep_colliding, pad};
use crate::engine::step::context::{Context, Parameters};
use crate::engine::step::scheduler::Node;
use crate::engine::step::solver_set::SolverRows;
use crate::engine::step::tuning::{SCATTERING, SKIN, SLEEP_SPEED};
use crate::simd::{Floats, Indices, Ints, Lanes, Mask, RecordColumn, Records, Vector, dispatch};

/// How two things that were paired stand to each other, in lanes.
pub(super) struct Approach<L: Lanes, S: Space> {
    pub(super) separation: L::Floats,
    /// By how much the separation would shrink in this step.
    pub(super) closing: L::Floats,
    /// The smaller radius.
    pub(super) radius: L::Floats,
    pub(super) restitution: L::Floats,
    pub(super) normal: Vector<L, S>,
    /// In free flight.
    pub(super) acceleration: S::Vector,
}

impl<L: Lanes, S: Space> Approach<L, S> {
    /// Which get a soft contact: those that neither bounce nor are too fast for one.
    #[inline(always)]
    pub(super) fn is_soft(&self, lanes: L, parameters: &Parameters<S>) -> L::Mask {
        let (zero, speed, dt) = (lanes.splat(0.0), self.closing.abs(), parameters.dt);
        let skin = self.radius * lanes.splat(2.0 * SKIN);
        let too_fast = match parameters.settings.continuous {
            true => self.radius,
            false => lanes.splat(f32::INFINITY),
        };
        // An overlap that would take ages to drift apart is pushed out, whatever the threshold.
        let stuck =
            self.separation.lt(-skin) & speed.le(self.radius * lanes.splat(5.0 * SLEEP_SPEED * dt));
        // Two that overlap are being pressed together, from whichever side.
        let pressing = self
            .separation
            .lt(zero)
            .select(lanes.splat(f32::INFINITY), zero);
        let settling =
            speed.le(
                parameters.bounce_speeds(lanes, self.acceleration, self.normal, pressing)
                    * lanes.splat(dt),
            ) & self.separation.le(skin + self.closing.max(zero));
        speed.le(too_fast) & (self.restitution.eq(zero) | settling | stuck)
    }
}

/// Fills `contacts.unconstrained`, and returns the two rows of each pair that gets a soft contact.
pub(super) fn classify<'a, S: Space>(
    contacts: &mut NodeContacts<S>,
    node: Node,
    pairs: &PairLists<S>,
    can_jam: bool,
    rows: &SolverRows<'_, S>,
    context: &Context<'_, S>,
    arena: &'a Bump,
) -> [&'a [u32]; 2] {
    let ([a, b], mut len) = pairs.of(node, arena);
    let [soft_a, soft_b] = [(); 2].map(|()| arena.alloc_slice_fill_copy(a.len(), 0_u32));
    if !context.state.bodies.all_plain() {
        len = keep_colliding([a, b], len, &mut contacts.sensed, rows, context);
    }
    let Counts {
        soft,
        others,
        meeting,
        scattering,
        deep,
    } = dispatch!(context.parameters.simd, |lanes| {
        partition(
            lanes,
            [a, b],
            len,
            [soft_a, soft_b],
            can_jam,
            rows,
            context.parameters,
        )
    });
    contacts.has_deep_overlap = deep > 0;
    (contacts.meeting, contacts.scattering) = (meeting, scattering);
    pad(&mut contacts.unconstrained, [&a[..others], &b[..others]]);
    [&soft_a[..soft], &soft_b[..soft]]
}

#[derive(Default)]
struct Counts {
    soft: usize,
    others: usize,
    /// The others that close their gap within the step.
    meeting: usize,
    scattering: usize,
    deep: usize,
}

/// Writes the soft pairs to `soft`, and the others over `pairs`.
#[inline(always)]
fn partition<L: Records, S: Space>(
    lanes: L,
    pairs: [&mut [u32]; 2],
    len: usize,
    soft: [&mut [u32]; 2],
    can_jam: bool,
    rows: &SolverRows<'_, S>,
    parameters: &Parameters<S>,
) -> Counts {
    let ([a, b], [soft_a, soft_b], mut counts) = (pairs, soft, Counts::default());
    let trajectories = rows.trajectories();
    for first in (0..len).step_by(L::WIDTH) {
        let pair = trajectories.gather(lanes, &a[first..], &b[first..]);
        let distance = pair.relative().offset.length();
        let per_distance = lanes.splat(1.0) / distance.max(lanes.splat(1e-19));
        let approach = Approach::<L, S> {
            separation: distance - pair.reach(),
            closing: pair.relative().approach() * per_distance,
            normal: pair.relative().offset * per_distance,
            acceleration: parameters.settings.gravity,
            radius: pair.smaller_radius(),
            restitution: pair.restitution(lanes),
        };
        let travel = pair.path_a.displacement.length() + pair.path_b.displacement.length();
        let near = approach
            .separation
            .le(travel + pair.reach() * lanes.splat(SKIN));
        let mut is_soft = approach.is_soft(lanes, parameters);
        if can_jam {
            is_soft = is_soft
                | is_absorbed(
                    lanes,
                    [&a[first..], &b[first..]],
                    approach.restitution,
                    rows,
                );
        }
        let (is_soft, real) = (near & is_soft, lanes.first(len - first));
        let (is_soft, is_other) = (real & is_soft, real & !is_soft);
        let (a_rows, b_rows) = (lanes.load_ints(&a[first..]), lanes.load_ints(&b[first..]));
        a_rows.compress(is_soft).store(&mut soft_a[counts.soft..]);
        b_rows.compress(is_soft).store(&mut soft_b[counts.soft..]);
        a_rows.compress(is_other).store(&mut a[counts.others..]);
        b_rows.compress(is_other).store(&mut b[counts.others..]);
        counts.soft += is_soft.count();
        counts.others += is_other.count();
        let gap = approach.separation.max(lanes.splat(0.0));
        let meets = is_other & gap.lt(approach.closing);
        let hard = (approach.radius * lanes.splat(SCATTERING)).max(travel * lanes.splat(0.125));
        counts.deep += (is_soft & approach.separation.lt(-approach.radius)).count();
        counts.meeting += meets.count();
        counts.scattering += (meets & approach.closing.gt(hard)).count();
    }
    counts
}

/// Which pairs have a jammed body, and no other that is light enough to rebound from it.
#[inline(always)]
fn is_absorbed<L: Records, S: Space>(
    lanes: L,
    [a, b]: [&[u32]; 2],
    restitution: L::Floats,
    rows: &SolverRows<'_, S>,
) -> L::Mask {
    let (jammed_a, jammed_b) = (rows.jammed(&a[..L::WIDTH]), rows.jammed(&b[..L::WIDTH]));
    if jammed_a == jammed_b {
        return lanes.mask(jammed_a);
    }
    let len = rows.motions.len();
    let inverse_a = rows
        .motions
        .gather(lanes, &Indices::new(lanes, a, len))
        .inverse_mass;
    let inverse_b = rows
        .motions
        .gather(lanes, &Indices::new(lanes, b, len))
        .inverse_mass;
    let a_stays = jammed_a | (restitution * inverse_a).le(inverse_b).bits();
    let b_stays = jammed_b | (restitution * inverse_b).le(inverse_a).bits();
    lanes.mask(jammed_a & b_stays | jammed_b & a_stays)
}
