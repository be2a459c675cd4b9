//! What the bodies lost in this step's impacts, which can jam them in the next.
//!
//! The pairs at the start of a step show only each body's next collisions. In a dense crowd, many
//! more follow from those.

use crate::engine::space::Space;
use crate::engine::step::contacts::collision_dissipation;
use crate::engine::step::context::Context;
use crate::engine::step::impacts::rows::ImpactRows;
use crate::engine::step::tuning::LASTING_DISSIPATION;
use crate::simd::{Floats, Ints, MAX_WIDTH, RecordColumn, Records};

/// Replaces a block's dissipation.
#[inline(always)]
pub(crate) fn tally<L: Records, S: Space>(
    lanes: L,
    rows: &mut ImpactRows<'_, S>,
    context: &Context<'_, S>,
) {
    let (bodies, states) = (&mut rows.bodies, &*rows.states);
    let before = &context.columns.dissipation[bodies.slots.clone()];
    for (dissipation, &before) in bodies.dissipation.iter_mut().zip(before) {
        *dissipation = (u32::from(before) * LASTING_DISSIPATION / 16) as u8;
    }
    for row in (0..bodies.len()).step_by(L::WIDTH) {
        // One collision is no crowd.
        let states = &states[row..][..L::WIDTH];
        if states.iter().all(|state| state.with_bodies <= 1) {
            continue;
        }
        let restitution = bodies.balls.load(lanes, row).restitution;
        let (friction, mut each) = (bodies.paths.load(lanes, row).friction, [0; MAX_WIDTH]);
        (collision_dissipation(lanes, restitution.abs(), friction.abs()).truncate())
            .store(&mut each);
        for ((dissipation, state), each) in
            bodies.dissipation[row..].iter_mut().zip(states).zip(each)
        {
            *dissipation = dissipation.saturating_add(
                state
                    .with_bodies
                    .saturating_sub(1)
                    .saturating_mul(each as u8),
            );
        }
    }
}
