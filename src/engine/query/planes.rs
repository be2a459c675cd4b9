//! The nearest point that lies in front of a set of planes.
use crate::engine::space::Space;
use crate::geometry::Precise;

/// Unit normals whose cross product is below this count as parallel: it is the rounding error of
/// `f64`, with room to spare.
pub(super) const PARALLEL: f64 = 1e-13;

/// The points `p` with `p · normal >= offset`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane<S: Space> {
    pub(super) normal: Precise<S>,
    pub(super) offset: f64,
}

/// The point nearest to `wish` that every plane allows, if they allow any.
pub(super) fn nearest_allowed<S: Space>(
    wish: Precise<S>,
    planes: impl Iterator<Item = Plane<S>> + Clone,
) -> Option<Precise<S>> {
    Flat::everywhere().nearest(wish, &planes, usize::MAX)
}

/// What some planes have in common: all of space, a plane, a line or a point.
#[derive(Clone, Copy)]
struct Flat<S: Space> {
    /// Its point that is nearest to zero.
    base: Precise<S>,
    /// Unit vectors that lead out of it, square to each other.
    normals: S::Of<Precise<S>>,
    len: usize,
}

impl<S: Space> Flat<S> {
    fn everywhere() -> Self {
        Self {
            base: Precise::zero(),
            normals: S::repeat(Precise::zero()),
            len: 0,
        }
    }

    /// The part of `vector` that lies within it. A second pass removes the rounding of the first.
    fn along(&self, vector: Precise<S>) -> Precise<S> {
        if self.len == S::LEN {
            return Precise::zero();
        }
        let normals = self.normals.as_ref()[..self.len].iter();
        (normals.clone().chain(normals))
            .fold(vector, |rest, &normal| rest - normal * rest.dot(normal))
    }

    /// Its point that is nearest to `wish`, of those that the first `count` planes allow.
    ///
    /// When a plane rejects the best point so far, the new best lies on that plane.
    fn nearest(
        &self,
        wish: Precise<S>,
        planes: &(impl Iterator<Item = Plane<S>> + Clone),
        count: usize,
    ) -> Option<Precise<S>> {
        let mut best = self.base + self.along(wish);
        for (index, plane) in planes.clone().take(count).enumerate() {
            if best.dot(plane.normal) >= plane.offset {
                continue;
            }
            let across = self.along(plane.normal);
            let (slope, shortfall) = (across.length(), plane.offset - self.base.dot(plane.normal));
            if slope > PARALLEL {
                let (mut flat, normal) = (*self, across.direction()?);
                flat.base = self.base + normal * (shortfall / slope);
                (flat.normals[self.len], flat.len) = (normal, self.len + 1);
                best = flat.nearest(wish, planes, index)?;
            } else if shortfall > PARALLEL * self.base.length() {
                return None;
            }
        }
        Some(best)
    }
}
