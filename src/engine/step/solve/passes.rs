//! The impulses of soft contacts, with Coulomb friction.

use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::contacts::{
    Batch, Impulse, NodeContacts, Opposite, Pass, RelativeMotion, Side, run,
};
use crate::engine::step::context::Parameters;
use crate::engine::step::solver_set::{SolverRows, WideSpin};
use crate::engine::step::tuning::{
    DAMPING, DEPTH, HARDENED_LOAD, HARDENING, PUSH_OUT, STIFFNESS, UNLOADING, WALL_STIFFNESS,
};
use crate::geometry::Euclidean;
use crate::simd::{Floats, Lanes, Mask, Vector};

/// Solves the contacts as damped springs, which push overlaps out. `heaviest` is the set's greatest mass.
#[inline(never)]
pub(super) fn push<S: Space>(
    contacts: &mut NodeContacts<S>,
    rows: &mut SolverRows<'_, S>,
    heaviest: f32,
    parameters: &Parameters<S>,
) {
    let per_h = 1.0 / parameters.h;
    let [bodies, obstacles] =
        [STIFFNESS, WALL_STIFFNESS].map(|stiffness| Softness::new(stiffness * parameters.dt_ratio));
    let gravity = parameters.settings.gravity.length();
    let pass = Push {
        per_h,
        push_speed: parameters.push_speed,
        weight: (HARDENED_LOAD * heaviest * gravity * parameters.h).min(HUGE),
        bodies,
        obstacles,
    };
    run(pass, contacts, rows, parameters.simd);
}

/// Measures the separations after `substep` moves, and solves the contacts with no push.
#[inline(never)]
pub(super) fn relax<S: Space>(
    contacts: &mut NodeContacts<S>,
    rows: &mut SolverRows<'_, S>,
    substep: u32,
    parameters: &Parameters<S>,
) {
    let (per_h, elapsed) = (1.0 / parameters.h, substep as f32 * parameters.h);
    run(Relax { per_h, elapsed }, contacts, rows, parameters.simd);
}

/// An implicit damped spring, as its effect in one sub-step.
#[derive(Clone, Copy)]
struct Softness {
    /// The share of an overlap that it aims to remove.
    bias_rate: f32,
    /// The share of a rigid contact's impulse that it holds back.
    compliance: f32,
}

impl Softness {
    /// `stiffness` is in oscillations a sub-step.
    fn new(stiffness: f32) -> Self {
        let angle = std::f32::consts::TAU * stiffness;
        let resistance = 2.0 * DAMPING + angle;
        Self {
            bias_rate: angle / resistance,
            compliance: 1.0 / (1.0 + angle * resistance),
        }
    }
}

#[derive(Clone, Copy)]
struct Push {
    per_h: f32,
    push_speed: f32,
    /// The impulse up to which springs harden.
    weight: f32,
    bodies: Softness,
    obstacles: Softness,
}

impl Pass for Push {
    #[inline(always)]
    fn impulse<L: Lanes, S: Space, O: Side<S>>(
        self,
        lanes: L,
        batch: &mut Batch<S, O>,
        lane: usize,
        relative: RelativeMotion<L, S>,
    ) -> Impulse<L, S> {
        let (mut bias_rate, mut compliance) = (
            lanes.splat(self.bodies.bias_rate),
            lanes.splat(self.bodies.compliance),
        );
        if let Opposite::Obstacles(side) = batch.side.opposite() {
            let is_rigid = lanes.load(&side.share[lane..]).eq(lanes.splat(1.0));
            bias_rate = is_rigid.select(lanes.splat(self.obstacles.bias_rate), bias_rate);
            compliance = is_rigid.select(lanes.splat(self.obstacles.compliance), compliance);
        }
        let separation = lanes.load(&batch.separation[lane..]);
        // The speed that would just close the gap in this sub-step.
        let closing = separation * lanes.splat(self.per_h);
        let radius = lanes.load(&batch.radius[lane..]);
        let max_push = (radius * lanes.splat(PUSH_OUT)).max(lanes.splat(self.push_speed));
        let bias = (closing * bias_rate).max(-max_push);
        let load = lanes.load(&batch.normal_impulse[lane..]) - bias;
        let give = load * compliance;
        // At rest, the spring gives no more than it does at an overlap of `HARDENING`, up to a load
        // that weight can explain. Without that limit, an overfull box would be pressed ever harder.
        // It also gives by as much as it has moved in this step, or a heavy load would gain energy.
        let moved = (separation - lanes.load(&batch.base_separation[lane..])).abs();
        let hardening = bias_rate * lanes.splat(self.per_h * HARDENING);
        let most = radius * hardening + moved * lanes.splat(self.per_h);
        let spared = relative.inverse_mass * (lanes.splat(self.weight) * compliance);
        // A deep overlap bears more, or friction could lock all the strain of a crash into its lightest contacts.
        let spared = spared * (separation / (radius * lanes.splat(-DEPTH))).max(lanes.splat(1.0));
        let give = give.min(most).max(give - spared);
        let is_speculative = closing.gt(lanes.splat(0.0));
        let excess = relative.normal_velocity + is_speculative.select(closing, bias + give);
        accumulate(lanes, batch, lane, excess, relative.tangent_velocity)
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
    fn impulse<L: Lanes, S: Space, O: Side<S>>(
        self,
        lanes: L,
        batch: &mut Batch<S, O>,
        lane: usize,
        relative: RelativeMotion<L, S>,
    ) -> Impulse<L, S> {
        let mut parted = relative.normal_displacement;
        if let Opposite::Obstacles(side) = batch.side.opposite() {
            parted = parted + lanes.load(&side.normal_velocity[lane..]) * lanes.splat(self.elapsed);
        }
        let separation = lanes.load(&batch.base_separation[lane..]) + parted;
        separation.store(&mut batch.separation[lane..]);
        let closing = separation.max(lanes.splat(0.0)) * lanes.splat(self.per_h);
        let excess = relative.normal_velocity + closing;
        accumulate(lanes, batch, lane, excess, relative.tangent_velocity)
    }
}

/// Takes an `excess` of parting speed out of the accumulated impulse unless that would make it
/// pull, adds friction, and returns the change.
#[inline(always)]
fn accumulate<L: Lanes, S: Space, O: Side<S>>(
    lanes: L,
    batch: &mut Batch<S, O>,
    lane: usize,
    excess: L::Floats,
    tangent_velocity: WideSpin<L, S>,
) -> Impulse<L, S> {
    let old_normal = lanes.load(&batch.normal_impulse[lane..]);
    let old_tangent = WideSpin::<L, S>::load(lanes, &batch.tangent_impulse, lane);
    let change = (excess * lanes.splat(-UNLOADING))
        .min(-excess)
        .max(-old_normal);
    let normal = old_normal + change;
    let limit = normal * lanes.load(&batch.friction[lane..]);
    // An impulse changes the sliding once by the centres, and `RIM_GAIN` times by spin.
    let wanted = old_tangent - tangent_velocity * lanes.splat(1.0 / (1.0 + S::RIM_GAIN));
    let sliding = Vector::<L, S>::load(lanes, &batch.normal, lane).without_twist(wanted);
    let tangent = sliding.limited(lanes, limit);
    normal.store(&mut batch.normal_impulse[lane..]);
    tangent.store(&mut batch.tangent_impulse, lane);
    Impulse {
        normal: change,
        tangent: tangent - old_tangent,
    }
}
