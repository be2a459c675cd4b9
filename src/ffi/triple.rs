//! Values of either dimension as those of space, for the calls that serve both.

use super::three::query::MarblesHit3;
use super::three::values::MarblesVec3;
use crate::count::{Components, Count};
use crate::generic::{Dimension, Hit};

/// The first axis that a value has: a spin in the plane is about z.
fn first_axis<V: Components>() -> usize {
    if V::Count::LEN == 1 { 2 } else { 0 }
}

pub(super) fn widen<V: Components>(value: V) -> MarblesVec3 {
    let mut parts = [0.0; 3];
    for (to, part) in parts[first_axis::<V>()..]
        .iter_mut()
        .zip(value.components())
    {
        *to = part;
    }
    let [x, y, z] = parts;
    MarblesVec3 { x, y, z }
}

pub(super) fn narrow<V: Components>(MarblesVec3 { x, y, z }: MarblesVec3) -> V {
    V::from_fn(|index| [x, y, z][first_axis::<V>() + index])
}

pub(super) fn widen_hit<S: Dimension>(
    Hit {
        target,
        time,
        point,
        normal,
    }: Hit<S>,
) -> MarblesHit3 {
    MarblesHit3 {
        found: true,
        time,
        target: target.into(),
        point: widen(point),
        normal: widen(normal),
        reserved: [0; 2],
    }
}
