//! How far a disturbance reaches. Waking and falling asleep must agree on that, or each would undo the other.

use crate::engine::space::Space;
use crate::engine::step::tuning::{REACH, STEEP};
use crate::engine::store::{Column, Columns};
use crate::geometry::Euclidean;

/// Whether a body with this `hold` must be awake if the one that it touches is. That one is so many `hops`
/// from the disturbance.
#[inline]
pub(super) fn is_reached<S: Space>(
    (slot, hold): (usize, f32),
    (touched, hops): (usize, u32),
    columns: &Columns<S>,
    gravity: S::Vector,
) -> bool {
    hold == 0.0 || hops < REACH || {
        let toward = columns.position.at(touched) - columns.position.at(slot);
        let down = columns.gravity(slot, gravity).normalize_or_zero();
        toward.dot(down) > STEEP * toward.length()
    }
}
