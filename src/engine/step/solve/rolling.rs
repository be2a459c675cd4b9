//! Rolling resistance, for the bodies that creep while in contact.

use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::context::Parameters;
use crate::engine::step::solver_set::{SolverRows, Support};
use crate::engine::step::tuning::{CREEP_SPIN, CREEP_TIME, ROLLING};
use crate::geometry::Euclidean;
use crate::simd::{Floats, RecordColumn, Records, Vector, dispatch};

pub(super) fn resist<S: Space>(rows: &mut SolverRows<'_, S>, parameters: &Parameters<S>) {
    // Friction passes most of what a rolling rim loses back to it from the centre.
    let most =
        ((1.0 + S::RIM_GAIN) * ROLLING * parameters.settings.gravity.length() * parameters.dt)
            .min(HUGE);
    let creep = CREEP_TIME * parameters.settings.gravity.length();
    dispatch!(parameters.simd, |lanes| slow_rims(lanes, rows, most, creep));
}

#[inline(always)]
fn slow_rims<L: Records, S: Space>(lanes: L, rows: &mut SolverRows<'_, S>, most: f32, creep: f32) {
    let most = lanes.splat(most);
    for row in (0..rows.len()).step_by(L::WIDTH) {
        let mut motion = rows.motions.load(lanes, row);
        let (rim_speed, radius) = (motion.rim_speed, rows.balls.load(lanes, row).radius);
        let creeps = !Support::Free.mask(lanes, &rows.supports[row..])
            & rows
                .paths
                .load(lanes, row)
                .friction
                .abs()
                .gt(lanes.splat(0.0))
            & rim_speed.is_shorter((radius * lanes.splat(CREEP_SPIN)).min(lanes.splat(creep)));
        motion.rim_speed = Vector::select(
            creeps,
            rim_speed - rim_speed.limited(lanes, most),
            rim_speed,
        );
        rows.motions.store(lanes, row, motion);
    }
}
