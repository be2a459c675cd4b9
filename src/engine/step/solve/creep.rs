//! Stops the bodies that spin on the spot, and those that creep while in contact with no rolling resistance of their own.

use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::contacts::{ContactRows, NodeContacts, rolling};
use crate::engine::step::context::Parameters;
use crate::engine::step::solver_set::Support;
use crate::engine::step::tuning::{PATCH, ROLLING, SLEEP_SPEED, creep_speed, pace};
use crate::geometry::Euclidean;
use crate::simd::{Floats, MAX_WIDTH, Mask, RecordColumn, Records, Vector, dispatch, ones};

/// A rim that is this much faster than its centre does not roll on its contacts, but twists on them.
const GEARING: f32 = 2.5;

/// It follows the caching of a block's loads.
pub(super) fn resist<S: Space>(
    contacts: &NodeContacts<S>,
    rows: &mut ContactRows<'_, S>,
    parameters: &Parameters<S>,
) {
    let gravity = parameters.settings.gravity.length();
    let resisted = rolling::resisted(contacts, ROLLING);
    dispatch!(parameters.simd, |lanes| slow_rims(
        lanes,
        rows,
        &resisted,
        gravity,
        parameters.dt
    ));
}

#[inline(always)]
fn slow_rims<L: Records, S: Space>(
    lanes: L,
    rows: &mut ContactRows<'_, S>,
    resisted: &[u64],
    gravity: f32,
    dt: f32,
) {
    // Friction passes most of what a rolling rim loses back to it from the centre.
    let (zero, fall) = (lanes.splat(0.0), (gravity * dt).min(HUGE));
    let rolling = lanes.splat((1.0 + S::RIM_GAIN) * ROLLING);
    for row in (0..rows.bodies.len()).step_by(L::WIDTH) {
        let bodies = &rows.bodies;
        let mut motion = bodies.motions.load(lanes, row);
        let (rim_speed, radius) = (motion.rim_speed, bodies.balls.load(lanes, row).radius);
        let friction = bodies.paths.load(lanes, row).friction.abs();
        let creeps = !Support::Free.mask(lanes, &bodies.supports[row..])
            & !lanes.mask((resisted[row / 64] >> (row % 64)) as u32)
            & friction.gt(zero)
            & rim_speed.is_shorter(creep_speed(lanes, radius, gravity));
        let spins = Support::Held.mask(lanes, &bodies.supports[row..])
            & motion
                .velocity
                .is_shorter(rim_speed.max_norm() * lanes.splat(1.0 / GEARING));
        // One that is wedged bears far more than its weight. That matters only if it could keep a pile awake.
        let still = pace(lanes, radius, gravity) * lanes.splat(0.5 * SLEEP_SPEED);
        let mut pressed = [fall; MAX_WIDTH];
        for lane in ones((creeps & !rim_speed.is_shorter(still)).bits()) {
            pressed[lane] = (rows.greatest_load(row + lane) * dt).clamp(fall, HUGE);
        }
        let loss = creeps.select(rolling * lanes.load(&pressed), zero)
            + spins.select(friction * lanes.splat(S::RIM_GAIN * PATCH * fall), zero);
        motion.rim_speed = Vector::select(
            creeps | spins,
            rim_speed - rim_speed.limited(lanes, loss),
            rim_speed,
        );
        rows.bodies.motions.store(lanes, row, motion);
    }
}
