//! What the geometry of the plane and that of space differ in: spins, and the pieces of a wall.

use super::aabb::Aabb;
use super::{Coordinates, Precise};
use crate::count::{Count, Plain, turned_axes};

/// The plane, or space.
pub trait Geometry: Coordinates {
    /// A spin has one component in the plane, and three in space.
    type SpinAxes: Coordinates;
    /// A box has two for each axis.
    type Sides: Count;
    type Facet: Facet<Self>;
}

/// A number in the plane, and a vector in space.
pub type Spin<S> = <<S as Geometry>::SpinAxes as Coordinates>::Vector;

/// How far a point lies from something, and the unit vector that leads away from that thing.
#[derive(Clone, Copy, Debug)]
pub struct Separation<S: Count> {
    pub(crate) distance: f64,
    pub(crate) normal: Precise<S>,
}

impl<S: Count> Separation<S> {
    /// The thing is convex, so the point comes no nearer than this as it moves by `delta`.
    #[inline]
    pub(crate) fn least_along(self, delta: Precise<S>) -> f64 {
        self.distance + self.normal.dot(delta).min(0.0)
    }
}

/// When a moving point reaches something, and the unit normal of that thing there.
#[derive(Clone, Copy, Debug)]
pub struct Arrival<S: Count> {
    pub(crate) time: f64,
    pub(crate) normal: Precise<S>,
}

/// A flat, two-sided piece of a wall: a segment in the plane, and a triangle in space.
pub trait Facet<S: Coordinates>: Plain {
    /// One that is no more than a point.
    fn at_point(point: S::Vector) -> Self;
    fn corners(self) -> impl Iterator<Item = S::Vector>;

    /// With each corner replaced.
    fn map(self, corner: impl Fn(S::Vector) -> S::Vector) -> Self;
    /// At a right angle to its face, and zero if it has none.
    fn face_normal(self) -> Precise<S>;
    fn nearest(self, point: Precise<S>) -> Precise<S>;
    fn separation(self, point: Precise<S>) -> Separation<S>;
    /// When `origin + t * delta` first comes within `reach`, for `t` from 0 to 1. The origin must
    /// start farther away than that.
    fn arrival(self, origin: Precise<S>, delta: Precise<S>, reach: f64) -> Option<Arrival<S>>;
    /// The point of a path that comes nearest, for a path that does not pass through.
    fn nearest_on_path(self, from: Precise<S>, to: Precise<S>) -> Precise<S>;
    fn is_crossed(self, from: Precise<S>, to: Precise<S>) -> bool;
    /// Whether a contact with this normal is with its border, and not with its face.
    fn is_border(self, normal: Precise<S>) -> bool;
    fn overlaps(self, region: Aabb<S>) -> bool;
}

impl<S: Geometry> Precise<S> {
    /// The cross product, which turns `self` toward `other`.
    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Precise<S::SpinAxes> {
        Precise::from_fn(|component| {
            let [i, j] = turned_axes::<S>(component);
            self.0[i] * other.0[j] - self.0[j] * other.0[i]
        })
    }

    /// `self` times `along`, plus the velocity that `spin` gives its tip.
    #[inline(always)]
    pub(crate) fn combine(self, along: f64, spin: Precise<S::SpinAxes>) -> Self {
        let mut sum = self * along;
        for component in 0..S::SpinAxes::LEN {
            let [i, j] = turned_axes::<S>(component);
            sum.0[i] -= spin.0[component] * self.0[j];
            sum.0[j] += spin.0[component] * self.0[i];
        }
        sum
    }

    /// `spin` without its part about this unit vector, which moves no point along it.
    #[inline(always)]
    pub(crate) fn without_twist(self, spin: Precise<S::SpinAxes>) -> Precise<S::SpinAxes> {
        if S::SpinAxes::LEN == 1 {
            return spin;
        }
        let axis = Precise::from_fn(|axis| self.0[axis]);
        spin - axis * axis.dot(spin)
    }
}

/// Of `offset` from zero.
#[inline]
pub(crate) fn separation_from_point<S: Count>(offset: Precise<S>) -> Separation<S> {
    Separation {
        distance: offset.length(),
        normal: offset.direction().unwrap_or_else(Precise::right),
    }
}

/// When `offset + t * delta` first comes within `reach` of zero.
#[inline(always)]
pub(crate) fn arrival_at_point<S: Geometry>(
    offset: Precise<S>,
    delta: Precise<S>,
    reach: f64,
) -> Option<Arrival<S>> {
    // Unlike the textbook discriminant, this one does not cancel for a small, distant ball.
    let (approach, miss) = (-offset.dot(delta), delta.cross(offset));
    let discriminant = reach * reach * delta.dot(delta) - miss.dot(miss);
    if approach <= 0.0 || discriminant < 0.0 {
        return None;
    }
    let root = discriminant.sqrt();
    let time = (offset.dot(offset) - reach * reach).max(0.0) / (approach + root);
    let normal = (delta.combine(-root, miss).direction()).or_else(|| (-delta).direction())?;
    Some(Arrival { time, normal })
}
