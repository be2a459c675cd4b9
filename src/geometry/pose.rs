//! Rigid motions: where a shape is, and how it moves through a step.

use super::aabb::Aabb;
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
        self.apply(point.precise()).rounded().map(finite)
    }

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

    /// A box that holds a facet all the way.
    pub(crate) fn bounds(&self, facet: S::Facet) -> Aabb<S> {
        let arms = facet
            .corners()
            .map(|corner| (corner.precise() - self.whole.pivot).length());
        let bulge = arms.fold(0.0, f64::max) * (self.angle * self.angle / 8.0).min(2.0);
        let start = Primitive::<S>::Facet(facet);
        let Aabb { min, max } = start
            .bounds()
            .union(self.whole.place_primitive(start).bounds())
            .expanded(bulge as f32);
        Aabb {
            min: min.map(finite),
            max: max.map(finite),
        }
    }

    /// A box that holds the start of all that passes through `region`.
    pub(crate) fn reaching(&self, region: Aabb<S>) -> Aabb<S> {
        let Pose { pivot, offset, .. } = self.whole;
        let (min, max) = (region.min.precise(), region.max.precise());
        let (min, max) = (min.min(min - offset), max.max(max - offset));
        let arm = (min - pivot).abs().max((max - pivot).abs()).length();
        let margin = Precise::splat(arm * self.angle.min(2.0));
        Aabb {
            min: (min - margin).rounded().map(finite),
            max: (max + margin).rounded().map(finite),
        }
    }
}
