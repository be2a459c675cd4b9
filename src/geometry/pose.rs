//! Rigid motions: where a shape is, and how it moves through a step.

use super::aabb::Aabb;
use super::rounded::{RoundedBox, center_and_half, enclosing};
use super::{Euclidean, Facet, Geometry, Precise, Primitive, Rotation};

/// A turn about a pivot, and then a shift.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose<S: Geometry> {
    pub(crate) pivot: Precise<S>,
    pub(crate) rotation: Rotation<S>,
    pub(crate) offset: Precise<S>,
}

impl<S: Geometry> Pose<S> {
    pub(crate) fn shift(offset: Precise<S>) -> Self {
        Self {
            pivot: Precise::zero(),
            rotation: Rotation::by(Precise::zero()),
            offset,
        }
    }

    #[inline]
    pub(crate) fn apply(&self, point: Precise<S>) -> Precise<S> {
        self.pivot + self.offset + self.rotation.apply(point - self.pivot)
    }

    #[inline]
    pub(crate) fn undo(&self, point: Precise<S>) -> Precise<S> {
        self.pivot
            + self
                .rotation
                .inverse()
                .apply(point - self.offset - self.pivot)
    }

    pub(crate) fn place(&self, point: S::Vector) -> S::Vector {
        self.apply(point.precise()).saturated()
    }

    pub(crate) fn inverse(&self) -> Self {
        Self {
            pivot: self.pivot + self.offset,
            rotation: self.rotation.inverse(),
            offset: -self.offset,
        }
    }

    /// A box that holds `bounds` where this takes it.
    #[inline]
    pub(crate) fn place_box(&self, bounds: Aabb<S>) -> Aabb<S> {
        let [center, half] = center_and_half(bounds);
        let size = [center, half, self.pivot, self.offset].map(Precise::sum_norm);
        let mut reach = Precise::splat(8.0 * f64::EPSILON * size.iter().sum::<f64>());
        for axis in 0..S::LEN {
            let side = Precise::from_fn(|other| if other == axis { half.0[axis] } else { 0.0 });
            reach = reach + self.rotation.apply(side).abs();
        }
        let center = self.apply(center);
        enclosing(center - reach, center + reach)
    }

    #[inline]
    pub(crate) fn place_primitive(&self, primitive: Primitive<S>) -> Primitive<S> {
        match primitive {
            Primitive::Point(point) => Primitive::Point(self.place(point)),
            Primitive::Facet(facet) => Primitive::Facet(facet.map(|corner| self.place(corner))),
            Primitive::Plane { normal, offset } => {
                let turned = self.rotation.apply(normal.precise()).rounded();
                // Through its point that is nearest the pivot, where a rounded normal errs least.
                let height = f64::from(offset) - normal.precise().dot(self.pivot);
                let offset = turned.precise().dot(self.pivot + self.offset) + height;
                Primitive::Plane {
                    normal: turned,
                    offset: finite(offset as f32),
                }
            }
        }
    }
}

fn finite(value: f32) -> f32 {
    value.clamp(f32::MIN, f32::MAX)
}

/// A steady turn about a pivot that moves in a straight line. Times are shares of the whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sweep<S: Geometry> {
    /// Along the axis, and as long as the angle.
    turn: Precise<S::SpinAxes>,
    angle: f64,
    /// From the start to the end.
    whole: Pose<S>,
}

impl<S: Geometry> Sweep<S> {
    pub(crate) fn new(pivot: Precise<S>, turn: Precise<S::SpinAxes>, offset: Precise<S>) -> Self {
        Self {
            turn,
            angle: turn.length(),
            whole: Pose {
                pivot,
                rotation: Rotation::by(turn),
                offset,
            },
        }
    }

    pub(crate) fn angle(&self) -> f64 {
        self.angle
    }

    pub(crate) fn turn(&self) -> Precise<S::SpinAxes> {
        self.turn
    }

    /// A part of it, as a sweep of its own.
    pub(crate) fn between(&self, from: f64, to: f64) -> Self {
        let Pose { pivot, offset, .. } = self.whole;
        Self::new(
            pivot + offset * from,
            self.turn * (to - from),
            offset * (to - from),
        )
    }

    /// From the start to `time`.
    pub(crate) fn until(&self, time: f64) -> Pose<S> {
        if time == 1.0 {
            return self.whole;
        }
        Pose {
            rotation: Rotation::by(self.turn * time),
            offset: self.whole.offset * time,
            ..self.whole
        }
    }

    /// The velocity, for each whole sweep, of what is at `point` at `time`.
    pub(crate) fn velocity(&self, point: Precise<S>, time: f64) -> Precise<S> {
        let Pose { pivot, offset, .. } = self.whole;
        offset + (point - pivot - offset * time).combine(0.0, self.turn)
    }

    /// A box that holds what starts within `start`, all the way.
    pub(crate) fn bounds(&self, start: Aabb<S>) -> Aabb<S> {
        let ends = RoundedBox::within(start.union(self.whole.place_box(start)), 0.0);
        RoundedBox::within(ends.widened(self.bulge(start)).bounds(), 0.0).core
    }

    /// Holds the start of all that passes through `region`.
    #[inline]
    pub(crate) fn reaching(&self, region: RoundedBox<S>) -> RoundedBox<S> {
        let core = region
            .core
            .union(self.whole.inverse().place_box(region.core));
        RoundedBox { core, ..region }.widened(self.bulge(region.core))
    }

    /// How far a point of a box can stray from the chord of its path, whichever of the two is seen to move.
    #[inline]
    fn bulge(&self, bounds: Aabb<S>) -> f64 {
        let ([center, half], shift) = (center_and_half(bounds), self.whole.offset.length());
        let arm = ((center - self.whole.pivot).abs() + half).length() + shift;
        (self.angle * (self.angle * arm + 2.0 * shift) / 8.0).min(2.0 * arm)
    }
}
