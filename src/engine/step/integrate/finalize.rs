//! Writes the ends of the paths back to the bodies, and times how long each has been still.

use std::ops::Range;

use super::flight::FallColumns;
use crate::count::{Components, Count};
use crate::engine::space::Space;
use crate::engine::space::{Turning, WideAngle};
use crate::engine::step::context::Parameters;
use crate::engine::step::scheduler::{PerAxis, Rows, rows};
use crate::engine::step::solver_set::{SolverSet, Support};
use crate::engine::step::tuning::{LEAST_DAMPING, SLEEP_SLOPE, SLEEP_SPEED, SLEEP_TIME, pace};
use crate::engine::store::{Columns, Region};
use crate::geometry::Euclidean;
use crate::simd::{Floats, Mask, RecordColumn, Records, Vector};

rows! {
    /// The columns that a step changes.
    pub(super) struct BodyRows<'a, S: Space> {
        position: PerAxis<'a, S>,
        previous: PerAxis<'a, S>,
        residual: PerAxis<'a, S>,
        velocity: PerAxis<'a, S>,
        angle: PerAxis<'a, <S::Angle as Components>::Count>,
        previous_angle: PerAxis<'a, <S::Angle as Components>::Count>,
        spin: PerAxis<'a, S::SpinAxes>,
        sleep_time: &'a mut [f32],
        dissipation: &'a mut [u8],
    }
}

impl<'a, S: Space> BodyRows<'a, S> {
    pub(super) fn new(
        columns: &'a mut Columns<S>,
        slots: Range<usize>,
    ) -> (Self, FallColumns<'a, S>) {
        let fall = FallColumns {
            gravity_scale: &columns.gravity_scale,
            steady_force: &columns.steady_force,
            max_speed: &columns.max_speed,
            mass: &columns.mass,
        };
        let rows = Self {
            previous: PerAxis(columns.previous.slices_mut(slots.clone())),
            residual: PerAxis(columns.residual.slices_mut(slots.clone())),
            position: PerAxis(columns.position.slices_mut(slots.clone())),
            velocity: PerAxis(columns.velocity.slices_mut(slots.clone())),
            angle: PerAxis(columns.angle.slices_mut(slots.clone())),
            previous_angle: PerAxis(columns.previous_angle.slices_mut(slots.clone())),
            spin: PerAxis(columns.spin.slices_mut(slots.clone())),
            sleep_time: &mut columns.sleep_time[slots.clone()],
            dissipation: &mut columns.dissipation[slots],
        };
        (rows, fall)
    }
}

/// `bodies` are the rows of `set` from `start` on.
#[inline(always)]
pub(super) fn finalize_block<L: Records, S: Space>(
    lanes: L,
    bodies: &mut BodyRows<'_, S>,
    fall: &FallColumns<'_, S>,
    set: &SolverSet<S>,
    start: usize,
    region: Region,
    parameters: &Parameters<S>,
) {
    let (zero, dt) = (lanes.splat(0.0), lanes.splat(parameters.dt));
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
    let len = bodies.sleep_time.len();
    let fall = fall.rows(
        region,
        set.slots.start + start..set.slots.start + start + len,
    );
    let mut previous = S::slices_mut(bodies.previous.0.as_mut(), 0..len);
    let mut residuals = S::slices_mut(bodies.residual.0.as_mut(), 0..len);
    let mut positions = S::slices_mut(bodies.position.0.as_mut(), 0..len);
    let mut velocities = S::slices_mut(bodies.velocity.0.as_mut(), 0..len);
    let mut angles = <S::Angle as Components>::Count::slices_mut(bodies.angle.0.as_mut(), 0..len);
    let mut previous_angles =
        <S::Angle as Components>::Count::slices_mut(bodies.previous_angle.0.as_mut(), 0..len);
    let mut spins = S::SpinAxes::slices_mut(bodies.spin.0.as_mut(), 0..len);
    let sleep_times = &mut bodies.sleep_time[..len];
    let rows = start..start + len.next_multiple_of(L::WIDTH);
    let (balls, paths) = (&set.balls[rows.clone()], &set.paths[rows.clone()]);
    let (motions, supports) = (&set.motions[rows.clone()], &set.supports[rows]);

    for row in (0..len).step_by(L::WIDTH) {
        let (ball, path) = (balls.load(lanes, row), paths.load(lanes, row));
        let mut motion = motions.load(lanes, row);
        if let Some(most) = fall.max_speed(lanes, row) {
            motion.velocity = motion.velocity.limited(lanes, most);
        }
        let gained = motion.velocity - Vector::load_or(lanes, &velocities, row, 0.0);
        let travel = path.displacement * (lanes.splat(1.0) - path.start)
            + Vector::load_or(lanes, &residuals, row, 0.0);
        let end = ball.center + travel;
        (travel - (end - ball.center)).store_partial(&mut residuals, row);
        Vector::<L, S>::load_or(lanes, &positions, row, 0.0).store_partial(&mut previous, row);
        end.store_partial(&mut positions, row);
        motion.velocity.store_partial(&mut velocities, row);
        let spin = motion.rim_speed / ball.radius;
        spin.store_partial(&mut spins, row);
        let angle = WideAngle::<L, S>::load_or(lanes, &angles, row, 0.0);
        angle.store_partial(&mut previous_angles, row);
        S::Angle::turned(lanes, angle, spin * dt).store_partial(&mut angles, row);

        let (mut is_falling, mut slope_speed) = (gained.dot(down).gt(falling), slope_speed);
        if fall.has_own_gravity() {
            let usual = Vector::splat(lanes, gravity);
            let own = fall.gravity(lanes, row, usual);
            let (differs, pull) = ((own - usual).max_norm().gt(zero), own.length());
            is_falling = is_falling & !differs
                | gained.dot(own / pull).gt(pull * dt * lanes.splat(0.5)) & differs;
            slope_speed = differs.select(pull * lanes.splat(SLEEP_SLOPE * SLEEP_TIME), slope_speed);
        }
        let slow = (pace(lanes, ball.radius, gravity.length()) * sleep_speed)
            .min((ball.radius * damped_speed).max(slope_speed));
        let moves = motion.velocity.length_squared().gt(slow * slow)
            | motion.rim_speed.max_norm().gt(slow)
            | path.displacement.max_norm().gt(slow * dt)
            | is_falling
            | Support::Carried.mask(lanes, &supports[row..]);
        let time = (lanes.load_or(&sleep_times[row..], 0.0) + dt).min(lanes.splat(SLEEP_TIME));
        moves
            .select(zero, time)
            .store_partial(&mut sleep_times[row..]);
    }
    bodies
        .dissipation
        .copy_from_slice(&set.dissipation[start..][..len]);
}
