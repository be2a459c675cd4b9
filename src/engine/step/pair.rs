//! The geometry of two bodies on straight paths, in lanes. Contacts and impacts both judge a pair by it.

use super::solver_set::{SolverRows, Trajectories, WideBall, WidePath};
use crate::engine::model::Combine;
use crate::engine::space::Space;
use crate::engine::store::Columns;
use crate::simd::{Floats, Indices, Lanes, MAX_WIDTH, Mask, RecordColumn, Records, Vector};

impl<S: Space> Trajectories<'_, S> {
    /// The pairs of the first rows of `a` and `b`.
    #[inline(always)]
    pub(crate) fn gather<L: Records>(self, lanes: L, a: &[u32], b: &[u32]) -> WidePair<L, S> {
        let a = &Indices::new(lanes, a, self.balls.len());
        let b = &Indices::new(lanes, b, self.balls.len());
        let a = &a.loaded();
        let (a, path_a) = (self.balls.gather(lanes, a), self.paths.gather(lanes, a));
        let b = &b.loaded();
        let (b, path_b) = (self.balls.gather(lanes, b), self.paths.gather(lanes, b));
        WidePair {
            a,
            b,
            path_a,
            path_b,
        }
    }
}

/// What rounding has left out of the positions of some rows.
#[derive(Clone, Copy)]
pub(crate) struct Residuals<'a, S: Space>(S::Of<&'a [f32]>);

impl<'a, S: Space> Residuals<'a, S> {
    /// `None` where that is too little to disturb a pile.
    #[inline]
    pub(crate) fn of(rows: &SolverRows<'_, S>, columns: &'a Columns<S>) -> Option<Self> {
        (rows.is_far.0.contains(&true)).then(|| Self(columns.residual.slices(rows.slots.clone())))
    }

    /// What to add to the offsets from the first rows of `a` to those of `b`.
    #[inline(always)]
    pub(crate) fn between<L: Lanes>(self, lanes: L, a: &[u32], b: &[u32]) -> Vector<L, S> {
        let mut offset = Vector::<L, S>::zero(lanes);
        for (axis, column) in self.0.as_ref().iter().enumerate() {
            let mut parts = [0.0; MAX_WIDTH];
            for lane in 0..L::WIDTH {
                parts[lane] = column[b[lane] as usize] - column[a[lane] as usize];
            }
            offset.0[axis] = lanes.load(&parts);
        }
        offset
    }
}

/// Two bodies on their paths, in each lane.
pub(crate) struct WidePair<L: Lanes, S: Space> {
    pub(crate) a: WideBall<L, S>,
    pub(crate) b: WideBall<L, S>,
    pub(crate) path_a: WidePath<L, S>,
    pub(crate) path_b: WidePath<L, S>,
}

impl<L: Lanes, S: Space> WidePair<L, S> {
    /// The distance of the centres when the two touch.
    #[inline(always)]
    pub(crate) fn reach(&self) -> L::Floats {
        self.a.radius + self.b.radius
    }

    #[inline(always)]
    pub(crate) fn smaller_radius(&self) -> L::Floats {
        self.a.radius.min(self.b.radius)
    }

    #[inline(always)]
    pub(crate) fn restitution(&self, lanes: L) -> L::Floats {
        Combine::tagged_lanes(lanes, self.a.restitution, self.b.restitution)
    }

    #[inline(always)]
    pub(crate) fn friction(&self, lanes: L) -> L::Floats {
        Combine::tagged_lanes(lanes, self.path_a.friction, self.path_b.friction)
    }

    /// The later start of the two paths, and `b` as seen from `a` from then on.
    #[inline(always)]
    pub(crate) fn since_later_start(&self) -> (L::Floats, RelativePath<L, S>) {
        let (a, b, mut path) = (&self.path_a, &self.path_b, self.relative());
        let start = a.start.max(b.start);
        let since = b.displacement * (start - b.start) - a.displacement * (start - a.start);
        path.offset = path.offset + since;
        (start, path)
    }

    /// `b` as seen from `a`, if both paths start at one time.
    #[inline(always)]
    pub(crate) fn relative(&self) -> RelativePath<L, S> {
        RelativePath {
            offset: self.b.center - self.a.center,
            displacement: self.path_b.displacement - self.path_a.displacement,
        }
    }
}

/// The point `offset + time * displacement`.
#[derive(Clone, Copy)]
pub(crate) struct RelativePath<L: Lanes, S: Space> {
    pub(crate) offset: Vector<L, S>,
    pub(crate) displacement: Vector<L, S>,
}

impl<L: Lanes, S: Space> RelativePath<L, S> {
    #[inline(always)]
    pub(crate) fn at(self, time: L::Floats) -> Vector<L, S> {
        self.offset + self.displacement * time
    }

    /// In a unit such as the sum of two radii, fourth powers stay in range at any scale.
    #[inline(always)]
    pub(crate) fn in_units_of(self, lanes: L, unit: L::Floats) -> Self {
        let scale = lanes.splat(1.0) / unit;
        Self {
            offset: self.offset * scale,
            displacement: self.displacement * scale,
        }
    }

    /// Its point that is nearest zero, up to the time `end`.
    #[inline(always)]
    pub(crate) fn closest(self, lanes: L, end: L::Floats) -> Vector<L, S> {
        let time = self.approach() / self.displacement.length_squared();
        self.at(time.max(lanes.splat(0.0)).min(end).max(lanes.splat(0.0)))
    }

    /// When it first comes within 1 of zero, or else comes closest. That is 0 if it is within, or moves away.
    #[inline(always)]
    pub(crate) fn first_touch(self, lanes: L) -> L::Floats {
        let (zero, approach, squared) = (
            lanes.splat(0.0),
            self.approach(),
            self.displacement.length_squared(),
        );
        let miss = self.displacement.cross::<S::SpinAxes>(self.offset);
        let (discriminant, excess) = (
            squared - miss.length_squared(),
            self.offset.length_squared() - lanes.splat(1.0),
        );
        let hits = discriminant.gt(zero);
        let time = hits.select(excess, approach)
            / hits.select(approach + discriminant.max(zero).sqrt(), squared);
        (approach.gt(zero) & excess.gt(zero)).select(time, zero)
    }

    /// The distance from zero, times the rate at which that shrinks.
    #[inline(always)]
    pub(crate) fn approach(self) -> L::Floats {
        -self.offset.dot(self.displacement)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generic::D2;
    use crate::geometry::Vec2;
    use crate::simd::{Scalar, first};

    fn path(offset: [f32; 2], displacement: [f32; 2]) -> RelativePath<Scalar, D2> {
        let [offset, displacement] =
            [offset, displacement].map(|part| Vector::splat(Scalar, Vec2::from(part)));
        RelativePath {
            offset,
            displacement,
        }
    }

    #[test]
    fn a_path_first_touches_where_it_enters_or_else_where_it_is_closest() {
        let time =
            |offset, displacement| first::<Scalar>(path(offset, displacement).first_touch(Scalar));
        assert_eq!(time([-3.0, 0.0], [4.0, 0.0]), 0.5);
        assert_eq!(time([-3.0, 2.0], [4.0, 0.0]), 0.75);
        for (offset, displacement) in [
            ([-0.5, 0.0], [4.0, 0.0]),
            ([3.0, 0.0], [4.0, 0.0]),
            ([3.0, 0.0], [0.0, 0.0]),
        ] {
            assert_eq!(time(offset, displacement), 0.0);
        }
    }

    #[test]
    fn the_closest_point_lies_between_the_ends() {
        let closest = |displacement, end| {
            path([-3.0, 2.0], displacement)
                .closest(Scalar, Scalar.splat(end))
                .first::<Vec2>()
                .x
        };
        assert_eq!(
            [
                closest([4.0, 0.0], 1.0),
                closest([4.0, 0.0], 0.5),
                closest([-4.0, 0.0], 1.0),
                closest([0.0, 0.0], 1.0)
            ],
            [0.0, -1.0, -3.0, -3.0]
        );
    }
}
