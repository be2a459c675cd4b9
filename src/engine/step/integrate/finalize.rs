//! Writes the ends of the paths back to the bodies, and times how long each has been still.

use std::f32::consts::TAU;
use std::ops::Range;

use crate::engine::step::context::Parameters;
use crate::engine::step::scheduler::{Rows, rows};
use crate::engine::step::solver_set::{SolverSet, Support};
use crate::engine::step::tuning::{LEAST_DAMPING, SLEEP_SLOPE, SLEEP_SPEED, SLEEP_TIME};
use crate::engine::store::{Columns, Region};
use crate::simd::{Floats, Mask, RecordColumn, Records, Vector};

rows! {
    /// The columns that a step changes.
    pub(super) struct BodyRows<'a> {
        position: [&'a mut [f32]; 2],
        velocity: [&'a mut [f32]; 2],
        acceleration: [&'a mut [f32]; 2],
        angle: &'a mut [f32],
        spin: &'a mut [f32],
        sleep_time: &'a mut [f32],
        losses: &'a mut [u8],
    }
}

impl<'a> BodyRows<'a> {
    pub(super) fn new(columns: &'a mut Columns, slots: Range<usize>) -> Self {
        Self {
            position: columns.position.slices_mut(slots.clone()),
            velocity: columns.velocity.slices_mut(slots.clone()),
            acceleration: columns.acceleration.slices_mut(slots.clone()),
            angle: &mut columns.angle[slots.clone()],
            spin: &mut columns.spin[slots.clone()],
            sleep_time: &mut columns.sleep_time[slots.clone()],
            losses: &mut columns.losses[slots],
        }
    }
}

/// `bodies` are the rows of `set` from `start` on.
#[inline(always)]
pub(super) fn finalize_block<L: Records>(
    lanes: L,
    bodies: &mut BodyRows<'_>,
    set: &SolverSet,
    start: usize,
    region: Region,
    parameters: &Parameters,
) {
    let (zero, dt, turn) = (
        lanes.splat(0.0),
        lanes.splat(parameters.dt),
        lanes.splat(TAU),
    );
    let is_kinematic = region == Region::Kinematic;
    let sleep_speed = lanes.splat(if is_kinematic { 0.0 } else { SLEEP_SPEED });
    // A large body is still only at a speed that damping soon ends, or that a slope soon adds.
    let damping = parameters.settings.linear_damping.max(LEAST_DAMPING);
    let damped_speed = lanes.splat(SLEEP_SPEED * damping);
    let slope_speed = lanes.splat(SLEEP_SLOPE * SLEEP_TIME * parameters.settings.gravity.length());
    // However weak gravity is, a body that gains most of what it adds is falling.
    let gravity = region.gravity(parameters.settings.gravity);
    let down = Vector::splat(lanes, gravity.normalize_or_zero());
    let falling = lanes.splat(0.5 * gravity.length() * parameters.dt);
    // Cut to known lengths out here, the columns share their bounds checks in the loop.
    let len = bodies.angle.len();
    let mut positions = bodies.position.each_mut().map(|axis| &mut axis[..len]);
    let mut velocities = bodies.velocity.each_mut().map(|axis| &mut axis[..len]);
    let (angles, spins) = (&mut bodies.angle[..len], &mut bodies.spin[..len]);
    let sleep_times = &mut bodies.sleep_time[..len];
    let rows = start..start + len.next_multiple_of(L::WIDTH);
    let (discs, paths) = (&set.discs[rows.clone()], &set.paths[rows.clone()]);
    let (motions, supports) = (&set.motions[rows.clone()], &set.supports[rows]);

    for row in (0..len).step_by(L::WIDTH) {
        let (disc, path) = (discs.load(lanes, row), paths.load(lanes, row));
        let motion = motions.load(lanes, row);
        let gained = motion.velocity - Vector::load_or(lanes, &velocities, row, 0.0);
        let end = disc.center + path.displacement * (lanes.splat(1.0) - path.start);
        end.store_partial(&mut positions, row);
        motion.velocity.store_partial(&mut velocities, row);
        let spin = motion.rim_speed / disc.radius;
        spin.store_partial(&mut spins[row..]);
        let angle = lanes.load_or(&angles[row..], 0.0) + spin * dt;
        let wrapped = angle - (angle * lanes.splat(1.0 / TAU) + lanes.splat(0.5)).floor() * turn;
        let wrapped = wrapped.abs().le(turn).select(wrapped, zero);
        wrapped.store_partial(&mut angles[row..]);

        let slow = (disc.radius * sleep_speed).min((disc.radius * damped_speed).max(slope_speed));
        let moves = motion.velocity.length_squared().gt(slow * slow)
            | motion.rim_speed.abs().gt(slow)
            | path.displacement.max_norm().gt(slow * dt)
            | gained.dot(down).gt(falling)
            | Support::Carried.mask(lanes, &supports[row..]);
        let time = (lanes.load_or(&sleep_times[row..], 0.0) + dt).min(lanes.splat(SLEEP_TIME));
        moves
            .select(zero, time)
            .store_partial(&mut sleep_times[row..]);
    }
    bodies.losses.copy_from_slice(&set.losses[start..][..len]);
    bodies
        .acceleration
        .iter_mut()
        .for_each(|axis| axis.fill(0.0));
}
