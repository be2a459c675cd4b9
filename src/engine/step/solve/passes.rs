//! The impulses of soft contacts, with Coulomb friction.

use crate::engine::step::contacts::{
    Batch, Impulse, NodeContacts, Opposite, Pass, RelativeMotion, Side, run,
};
use crate::engine::step::context::Parameters;
use crate::engine::step::solver_set::SolverRows;
use crate::engine::step::tuning::{DAMPING, STIFFNESS, WALL_STIFFNESS};
use crate::simd::{Floats, Lanes, Mask};

/// Solves the contacts as damped springs, which push overlaps out.
#[inline(never)]
pub(super) fn push(
    contacts: &mut NodeContacts,
    rows: &mut SolverRows<'_>,
    parameters: &Parameters,
) {
    let per_h = 1.0 / parameters.h;
    let [bodies, obstacles] =
        [STIFFNESS, WALL_STIFFNESS].map(|stiffness| Softness::new(stiffness * parameters.brevity));
    run(
        Push {
            per_h,
            bodies,
            obstacles,
        },
        contacts,
        rows,
        parameters.simd,
    );
}

/// Measures the separations after `substep` moves, and solves the contacts with no push.
#[inline(never)]
pub(super) fn relax(
    contacts: &mut NodeContacts,
    rows: &mut SolverRows<'_>,
    substep: u32,
    parameters: &Parameters,
) {
    let (per_h, elapsed) = (1.0 / parameters.h, substep as f32 * parameters.h);
    run(Relax { per_h, elapsed }, contacts, rows, parameters.simd);
}

/// An implicit damped spring, as its effect in one sub-step.
#[derive(Clone, Copy)]
struct Softness {
    /// The share of an overlap that it aims to remove.
    bias_rate: f32,
    /// The share of a rigid contact's impulse that it gives.
    mass_scale: f32,
}

impl Softness {
    /// `stiffness` is in oscillations a sub-step.
    fn new(stiffness: f32) -> Self {
        let angle = std::f32::consts::TAU * stiffness;
        let resistance = 2.0 * DAMPING + angle;
        Self {
            bias_rate: angle / resistance,
            mass_scale: 1.0 - 1.0 / (1.0 + angle * resistance),
        }
    }
}

#[derive(Clone, Copy)]
struct Push {
    per_h: f32,
    bodies: Softness,
    obstacles: Softness,
}

impl Pass for Push {
    #[inline(always)]
    fn impulse<L: Lanes, S: Side>(
        self,
        lanes: L,
        batch: &mut Batch<S>,
        lane: usize,
        relative: RelativeMotion<L>,
    ) -> Impulse<L> {
        let softness = match batch.side.opposite() {
            Opposite::Bodies(_) => self.bodies,
            Opposite::Obstacles(_) => self.obstacles,
        };
        let stopping = lanes.load(&batch.normal_impulse[lane..]) - relative.normal_velocity;
        // The speed that would just close the gap in this sub-step.
        let closing = lanes.load(&batch.separation[lane..]) * lanes.splat(self.per_h);
        let max_push = lanes.load(&batch.max_push_speed[lane..]);
        let bias = (closing * lanes.splat(softness.bias_rate)).max(-max_push);
        let soft = (stopping - bias) * lanes.splat(softness.mass_scale);
        let is_speculative = closing.gt(lanes.splat(0.0));
        let normal = is_speculative.select(stopping - closing, soft);
        accumulate(lanes, batch, lane, normal, relative.tangent_velocity)
    }
}

#[derive(Clone, Copy)]
struct Relax {
    per_h: f32,
    /// Seconds into the step.
    elapsed: f32,
}

impl Pass for Relax {
    const NEEDS_DISPLACEMENT: bool = true;

    #[inline(always)]
    fn impulse<L: Lanes, S: Side>(
        self,
        lanes: L,
        batch: &mut Batch<S>,
        lane: usize,
        relative: RelativeMotion<L>,
    ) -> Impulse<L> {
        let mut parted = relative.normal_displacement;
        if let Opposite::Obstacles(side) = batch.side.opposite() {
            parted = parted + lanes.load(&side.normal_velocity[lane..]) * lanes.splat(self.elapsed);
        }
        let separation = lanes.load(&batch.base_separation[lane..]) + parted;
        separation.store(&mut batch.separation[lane..]);
        let stopping = lanes.load(&batch.normal_impulse[lane..]) - relative.normal_velocity;
        let normal = stopping - separation.max(lanes.splat(0.0)) * lanes.splat(self.per_h);
        accumulate(lanes, batch, lane, normal, relative.tangent_velocity)
    }
}

/// Makes `normal` the accumulated impulse unless it would pull, adds friction, and returns the change.
#[inline(always)]
fn accumulate<L: Lanes, S>(
    lanes: L,
    batch: &mut Batch<S>,
    lane: usize,
    normal: L::Floats,
    tangent_velocity: L::Floats,
) -> Impulse<L> {
    let old_normal = lanes.load(&batch.normal_impulse[lane..]);
    let old_tangent = lanes.load(&batch.tangent_impulse[lane..]);
    let normal = normal.max(lanes.splat(0.0));
    let limit = normal * lanes.load(&batch.friction[lane..]);
    // An impulse changes the sliding of solid discs threefold: once by their centres, twice by spin.
    let tangent = old_tangent - tangent_velocity * lanes.splat(1.0 / 3.0);
    let tangent = tangent.min(limit).max(-limit);
    normal.store(&mut batch.normal_impulse[lane..]);
    tangent.store(&mut batch.tangent_impulse[lane..]);
    Impulse {
        normal: normal - old_normal,
        tangent: tangent - old_tangent,
    }
}
