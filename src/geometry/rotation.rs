//! Rotations in double precision, with the same bits on every platform.

use std::f64::consts::TAU;

use super::{Geometry, Precise};

/// The sine and the cosine, by their Taylor series.
pub(crate) fn sin_cos(angle: f64) -> (f64, f64) {
    let angle = wrapped(angle);
    let series = |first: u32| {
        let divisors = (0..14).rev().map(|term| f64::from(first + 2 * term));
        divisors.fold(1.0, |sum, n| 1.0 - angle * angle / (n * (n + 1.0)) * sum)
    };
    (angle * series(2), series(1))
}

/// The same angle, from -π to π.
pub(crate) fn wrapped(angle: f64) -> f64 {
    let near = angle - (angle / TAU + 0.5).floor() * TAU;
    if near.abs() <= TAU { near } else { 0.0 }
}

/// The angle whose tangent is `x`, which is from 0 to 1.
#[cfg(feature = "3d")]
pub(crate) fn arc_tangent(x: f64) -> f64 {
    let halved = |x: f64| x / (1.0 + (1.0 + x * x).sqrt());
    let x = halved(halved(x));
    let divisors = (0..12).rev().map(|term| f64::from(2 * term + 1));
    4.0 * x * divisors.fold(0.0, |sum, n| 1.0 / n - x * x * sum)
}

/// A turn about an axis through zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotation<S: Geometry> {
    /// The axis times the sine of half the angle, and the cosine of that.
    pub(crate) axis: Precise<S::SpinAxes>,
    pub(crate) cosine: f64,
}

impl<S: Geometry> Rotation<S> {
    /// `turn` lies along the axis, and is as long as the angle.
    pub(crate) fn by(turn: Precise<S::SpinAxes>) -> Self {
        let Some(axis) = turn.direction() else {
            return Self {
                axis: turn,
                cosine: 1.0,
            };
        };
        let (sine, cosine) = sin_cos(0.5 * turn.length());
        Self {
            axis: axis * sine,
            cosine,
        }
    }

    pub(crate) fn inverse(self) -> Self {
        Self {
            axis: -self.axis,
            ..self
        }
    }

    #[inline]
    pub(crate) fn apply(self, vector: Precise<S>) -> Precise<S> {
        let twice = vector.combine(0.0, self.axis) * 2.0;
        vector + twice.combine(self.cosine, self.axis)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_series_agree_with_the_library() {
        for angle in (-700..700).map(|step| f64::from(step) * 0.0173) {
            let (sine, cosine) = sin_cos(angle);
            assert!((sine - angle.sin()).abs() + (cosine - angle.cos()).abs() < 1e-13);
            #[cfg(feature = "3d")]
            assert!((arc_tangent(sine.abs()) - sine.abs().atan()).abs() < 1e-14);
        }
    }
}
