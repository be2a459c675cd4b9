//! The floor and the container, which are alike in any dimension.

use crate::count::Components;
use crate::engine::model::Error;
use crate::engine::model::limits::FINITE;
use crate::geometry::{Euclidean, Geometry, Primitive};

const UP: usize = 1;

#[inline]
pub(super) fn floor<S: Geometry>(y: f32) -> Primitive<S> {
    facing(UP, 1.0, y)
}

/// The bottom comes first, then the sides by axis, and last the top.
#[inline]
pub(super) fn container<S: Geometry>(min: S::Vector, max: S::Vector, index: usize) -> Primitive<S> {
    let (axis, is_low) = match index {
        0 => (UP, true),
        _ if index + 1 == 2 * S::LEN => (UP, false),
        _ => (2 * ((index - 1) / 2), index % 2 == 1),
    };
    match is_low {
        true => facing(axis, 1.0, min.at(axis)),
        false => facing(axis, -1.0, max.at(axis)),
    }
}

#[inline]
fn facing<S: Geometry>(axis: usize, sign: f32, place: f32) -> Primitive<S> {
    Primitive::Plane {
        normal: S::Vector::along(axis, sign),
        offset: sign * place,
    }
}

pub(super) fn check_container<V: Euclidean>(min: V, max: V) -> Result<(), Error> {
    check_points(&[min, max])?;
    require(
        min.all(max, |min, max| min < max),
        "a container's min must be below its max on every axis",
    )
}

pub(super) fn check_points(points: &[impl Components]) -> Result<(), Error> {
    (points.iter()).try_for_each(|&point| FINITE.check("a point", point))
}

pub(crate) fn require(holds: bool, cause: &'static str) -> Result<(), Error> {
    holds.then_some(()).ok_or(Error::InvalidShape(cause))
}
