//! Rolling resistance, for the bodies that creep while in contact.

use crate::engine::model::limits::HUGE;
use crate::engine::step::context::Parameters;
use crate::engine::step::solver_set::{SolverRows, Support};
use crate::engine::step::tuning::{CREEP_SPIN, CREEP_TIME, ROLLING};
use crate::simd::{Floats, Mask, RecordColumn, Records, dispatch};

pub(super) fn resist(rows: &mut SolverRows<'_>, parameters: &Parameters) {
    // Friction passes two thirds of what a rolling rim loses back to it from the centre.
    let most = (3.0 * ROLLING * parameters.settings.gravity.length() * parameters.dt).min(HUGE);
    let creep = CREEP_TIME * parameters.settings.gravity.length();
    dispatch!(parameters.simd, |lanes| slow_rims(lanes, rows, most, creep));
}

#[inline(always)]
fn slow_rims<L: Records>(lanes: L, rows: &mut SolverRows<'_>, most: f32, creep: f32) {
    let most = lanes.splat(most);
    for row in (0..rows.len()).step_by(L::WIDTH) {
        let mut motion = rows.motions.load(lanes, row);
        let (rim_speed, radius) = (motion.rim_speed, rows.discs.load(lanes, row).radius);
        let creeps = !Support::Free.mask(lanes, &rows.supports[row..])
            & rows.paths.load(lanes, row).friction.gt(lanes.splat(0.0))
            & rim_speed
                .abs()
                .lt((radius * lanes.splat(CREEP_SPIN)).min(lanes.splat(creep)));
        motion.rim_speed = creeps.select(rim_speed - rim_speed.min(most).max(-most), rim_speed);
        rows.motions.store(lanes, row, motion);
    }
}
