//! Starts each sub-step from the impulses of the last, and each step from the cached loads.

use super::constraint::{Batch, ContactRows, NodeContacts, Opposite, Side};
use super::kernel::{Impulse, Pass, RelativeMotion, run};
use super::rolling;
use crate::count::Components;
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::integrate::FreeFlight;
use crate::engine::step::links::LinkPass;
use crate::engine::step::solver_set::{Motion, SolverRows, Support};
use crate::engine::store::ContactLoad;
use crate::simd::Vector;
use crate::simd::{
    Lanes, MAX_WIDTH, Mask, Packed, RecordColumn, Records, cast_slice_mut, dispatch,
};

/// Takes a block's paths back to their start, and its velocities to the first sub-step's free fall.
/// Its contacts have read the cache by now.
pub(super) fn rewind<S: Space>(
    contacts: &mut NodeContacts<S>,
    rows: &mut ContactRows<'_, S>,
    context: &Context<'_, S>,
) {
    if context.parameters.renews_loads() {
        rows.cached_lens.fill(0);
    }
    // The fold has no early exit, so it runs in lanes.
    let supports = rows.bodies.supports.iter();
    contacts.is_active = supports.fold(false, |any, &support| any | (support != Support::Free));
    if contacts.is_active {
        let (bodies, previous) = (&mut rows.bodies, &mut contacts.previous);
        previous.resize_with(bodies.motions.len(), Packed::default);
        dispatch!(context.parameters.simd, |lanes| rewind_lanes(
            lanes, bodies, previous, context
        ));
    }
}

#[inline(always)]
fn rewind_lanes<L: Records, S: Space>(
    lanes: L,
    bodies: &mut SolverRows<'_, S>,
    previous: &mut [Packed<Motion<S>>],
    context: &Context<'_, S>,
) {
    let parameters = context.parameters;
    let (flight, h) = (
        FreeFlight::new(lanes, bodies.slots.clone(), context),
        lanes.splat(parameters.h),
    );
    let ballast = context.columns.ballast.slice(bodies.slots.clone());
    // A free body starts off by what the sub-steps would miss its free flight by.
    let substeps = 0.5 * (parameters.dt + parameters.h);
    let (len, padded) = (bodies.len(), bodies.motions.len());
    let (motions, previous) = (&mut bodies.motions[..padded], &mut previous[..padded]);
    let (paths, supports) = (&mut bodies.paths[..padded], &bodies.supports[..padded]);
    for row in (0..len).step_by(L::WIDTH) {
        let (mut motion, mut path) = (motions.load(lanes, row), paths.load(lanes, row));
        let flight = flight.at(row);
        let (free, mut acceleration) = (
            Support::Free.mask(lanes, &supports[row..]),
            flight.acceleration,
        );
        // Ballast has no weight.
        if let Some(ballast) = ballast {
            let inertia = lanes.splat(1.0) + lanes.load_or(&ballast[row..], 0.0);
            acceleration = Vector::select(free, acceleration, acceleration / inertia);
        }
        motion.velocity = flight.velocity;
        previous.store(lanes, row, motion);
        motion.velocity = motion.velocity + acceleration * h;
        motions.store(lanes, row, motion);
        let miss = flight.lead - acceleration * lanes.splat(substeps);
        path.displacement = miss * free.select(lanes.splat(parameters.dt), lanes.splat(0.0));
        paths.store(lanes, row, path);
    }
}

/// Applies the impulses that the contacts already hold.
#[derive(Clone, Copy)]
struct WarmStart;

impl Pass for WarmStart {
    #[inline(always)]
    fn impulse<L: Lanes, S: Space, O: Side<S>>(
        self,
        lanes: L,
        batch: &mut Batch<S, O>,
        lane: usize,
        _: RelativeMotion<L, S>,
    ) -> Impulse<L, S> {
        Impulse {
            normal: lanes.load(&batch.normal_impulse[lane..]),
            tangent: Vector::load(lanes, &batch.tangent_impulse, lane),
        }
    }
}

/// Starts the first sub-step.
#[inline(never)]
pub(super) fn apply<S: Space>(
    contacts: &mut NodeContacts<S>,
    rows: &mut ContactRows<'_, S>,
    context: &Context<'_, S>,
) {
    contacts
        .links
        .run(LinkPass::WarmStart, &mut rows.bodies, context.parameters);
    rolling::run(true, contacts, &mut rows.bodies, context.parameters.simd);
    run(
        WarmStart,
        contacts,
        &mut rows.bodies,
        context.parameters.simd,
    );
}

/// Starts a later sub-step of a block. What the last one did to a velocity is its gravity plus the
/// impulses that the contacts now hold, so doing it again warm-starts them without visiting any.
pub(crate) fn repeat<S: Space>(
    contacts: &mut NodeContacts<S>,
    rows: &mut SolverRows<'_, S>,
    context: &Context<'_, S>,
) {
    let motions: &mut [f32] = cast_slice_mut(rows.motions);
    let previous: &mut [f32] = cast_slice_mut(&mut contacts.previous);
    dispatch!(context.parameters.simd, |_lanes| {
        // Every field alike, which leaves the inverse mass as it is.
        for (now, before) in motions.iter_mut().zip(previous) {
            (*now, *before) = (*now + (*now - *before), *now);
        }
    });
}

/// Caches the loads of a node's contacts for the next step.
pub(crate) fn store<S: Space>(
    contacts: &NodeContacts<S>,
    rows: &mut ContactRows<'_, S>,
    context: &Context<'_, S>,
) {
    if !context.parameters.renews_loads() {
        return;
    }
    let obstacle = |index: u32| context.state.serial(contacts.obstacles[index as usize]);
    let serials = &context.columns.serial[rows.bodies.slots.clone()];
    let per_h = 1.0 / context.parameters.h;
    if contacts.count > serials.len() / 2 {
        context.preload(rows.cached);
    }
    for batch in &contacts.with_obstacles {
        store_batch(batch, &batch.side.obstacle, obstacle, per_h, rows);
    }
    for batch in &contacts.with_bodies {
        store_batch(
            batch,
            &batch.side.b,
            |row| serials[row as usize],
            per_h,
            rows,
        );
    }
}

#[inline(always)]
fn store_batch<S: Space, O: Side<S>>(
    batch: &Batch<S, O>,
    others: &[u32; MAX_WIDTH],
    serial: impl Fn(u32) -> u64,
    per_h: f32,
    rows: &mut ContactRows<'_, S>,
) {
    let (mut normals, mut tangents) = ([batch.normal_impulse], batch.tangent_impulse);
    for loads in [&mut normals[..], tangents.as_mut()] {
        for load in loads.as_flattened_mut() {
            *load = (*load * per_h).clamp(-HUGE, HUGE);
        }
    }
    // Against a sleeper the load stays above 0, since at 0 the next step would take the sleeper's stale one.
    if let Opposite::Obstacles(side) = batch.side.opposite() {
        for (load, &share) in normals[0].iter_mut().zip(&side.share) {
            *load = load.max(if share < 1.0 { f32::MIN_POSITIVE } else { 0.0 });
        }
    }
    let lens = &mut *rows.cached_lens;
    let cached = &mut rows.cached[..lens.len()];
    for lane in 0..batch.len().min(MAX_WIDTH) {
        let (row, normal) = (batch.a[lane] as usize, normals[0][lane]);
        let tangent = Components::from_fn(|axis| tangents[axis][lane]);
        let other = serial(others[lane]) as u32;
        cached[row].insert(&mut lens[row], other, ContactLoad { normal, tangent });
    }
}
