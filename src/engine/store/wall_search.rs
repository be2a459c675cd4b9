//! Finds the walls near a region or a path.
//!
//! A shape that has been moved is searched in the space of its outline. While it stands at its outline, that finds
//! just what the shared index would, so no result depends on which of the two holds it.

use std::ops::ControlFlow;

use super::level::Level;
use super::shape::{OwnIndex, StoredShape};
use super::wall::WallKey;
use crate::engine::space::{Boundary, Space};
use crate::geometry::generic::{Aabb, Ball};
use crate::geometry::{Euclidean, Pose, Precise, Primitive, RoundedBox};

impl<S: Space> Level<S> {
    /// Visits each wall that may meet `region`.
    pub(crate) fn query(&self, region: Aabb<S>, mut visit: impl FnMut(WallKey)) {
        self.planes_near(region).for_each(&mut visit);
        self.facets_near(RoundedBox::within(region, 0.0), visit);
    }

    /// The planes that may meet `region` in this step.
    #[inline]
    pub(crate) fn planes_near(&self, region: Aabb<S>) -> impl Iterator<Item = WallKey> {
        let near = self
            .planes
            .iter()
            .filter(move |(_, bounds)| bounds.overlaps(region));
        near.map(|&(key, _)| key)
            .filter(move |&key| self.wall(key).may_cross(region))
    }

    /// Visits the facets that may, in no fixed order. Returns the tests made.
    #[inline]
    pub(crate) fn facets_near(&self, region: RoundedBox<S>, mut visit: impl FnMut(WallKey)) -> u64 {
        let mut tests = 0;
        let _ = self.try_facets(region, &mut tests, |key| {
            visit(key);
            ControlFlow::Continue(())
        });
        tests
    }

    /// Whether there is any such facet. It adds to `tests`.
    pub(crate) fn has_facet_near(&self, region: RoundedBox<S>, tests: &mut u64) -> bool {
        self.try_facets(region, tests, |_| ControlFlow::Break(()))
            .is_break()
    }

    /// As [`facets_near`](Self::facets_near), until `visit` breaks off.
    pub(crate) fn try_facets(
        &self,
        region: RoundedBox<S>,
        tests: &mut u64,
        mut visit: impl FnMut(WallKey) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.still.index.try_query(region, tests, |key| {
            let key = self.still.wall(key);
            offer(key, self.wall(key).primitive, region, &mut visit)
        })?;
        let mut within = 0;
        let flow = self.moved.try_query(region, tests, |index| {
            self.at(index).try_facets(region, &mut within, &mut visit)
        });
        *tests += within;
        flow
    }

    /// The shapes with facets that the latest step moved, each with where it would have carried a `point`.
    pub(crate) fn carried(
        &self,
        point: S::Vector,
    ) -> impl Iterator<Item = (&StoredShape<S>, Precise<S>)> {
        let shapes = self
            .departures
            .iter()
            .map(|(id, before)| (self.at(id.0.index), before));
        (shapes.filter(|(stored, _)| stored.has_facets())).map(move |(stored, before)| {
            (
                stored,
                stored.shape.pose().apply(before.undo(point.precise())),
            )
        })
    }

    /// As [`BoxIndex::cast`](crate::spatial::BoxIndex::cast), over the facets, between steps.
    #[inline]
    pub(crate) fn cast(
        &self,
        ball: Ball<S>,
        delta: S::Vector,
        mut limit: f32,
        mut visit: impl FnMut(WallKey) -> f32,
    ) {
        self.still.index.cast(ball, delta, limit, |key| {
            limit = visit(self.still.wall(key));
            limit
        });
        self.moved.cast(ball, delta, limit, |shape| {
            let stored = self.at(shape);
            let (ball, delta) = stored.path_in_outline(ball, delta);
            stored.own().facets.cast(ball, delta, limit, |piece| {
                limit = visit(WallKey { shape, piece });
                limit
            });
            limit
        });
    }
}

impl<S: Space> StoredShape<S> {
    fn own(&self) -> &OwnIndex<S> {
        self.own_index
            .as_ref()
            .expect("a shape that has been moved")
    }

    /// Whether any wall of a shape that moves may meet `region` in this step.
    pub(crate) fn may_touch(&self, region: RoundedBox<S>) -> bool {
        if self.has_facets() {
            return self
                .try_facets(region, &mut 0, &mut |_| ControlFlow::Break(()))
                .is_break();
        }
        let region = self.sweep().map_or(region, |sweep| sweep.reaching(region));
        self.shape
            .primitives()
            .any(|plane| plane.may_cross(region.bounds()))
    }

    /// Visits no more than `most` boxes, which together hold all of a shape that moves, all through this step.
    pub(crate) fn cover(&self, most: usize, mut visit: impl FnMut(Aabb<S>)) {
        match &self.own_index {
            None => visit(Aabb::default().expanded(f32::MAX)),
            Some(own) if own.facets.len() > most => visit(self.place_box(own.bounds)),
            Some(_) => self
                .piece_bounds()
                .for_each(|(_, bounds)| visit(self.place_box(bounds))),
        }
    }

    /// It must have been moved.
    pub(crate) fn try_facets(
        &self,
        mut region: RoundedBox<S>,
        tests: &mut u64,
        visit: &mut impl FnMut(WallKey) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if let Some(sweep) = self.sweep() {
            region = sweep.reaching(region);
        }
        if let Some(pose) = &self.pose {
            region.core = pose.inverse().place_box(region.core);
            region = region.widened(self.rounding(pose));
        }
        self.own().facets.try_query(region, tests, |piece| {
            let key = WallKey {
                shape: self.id.0.index,
                piece,
            };
            offer(key, self.shape.outline.piece(piece as usize), region, visit)
        })
    }

    fn path_in_outline(&self, ball: Ball<S>, delta: S::Vector) -> (Ball<S>, S::Vector) {
        let Some(pose) = &self.pose else {
            return (ball, delta);
        };
        let (center, delta) = (
            pose.undo(ball.center.precise()),
            pose.rotation.inverse().apply(delta.precise()),
        );
        let error =
            self.rounding(pose) + f64::from(f32::EPSILON) * (center.sum_norm() + delta.sum_norm());
        let finite =
            |vector: Precise<S>| vector.rounded().map(|part| part.clamp(f32::MIN, f32::MAX));
        (
            Ball::new(finite(center), (ball.radius + error as f32).next_up()),
            finite(delta),
        )
    }

    /// The most that a corner moves by being rounded where it is placed.
    #[inline]
    fn rounding(&self, pose: &Pose<S>) -> f64 {
        let Aabb { min, max } = self.own().bounds;
        let arm = (min.precise() - pose.pivot)
            .abs()
            .max((max.precise() - pose.pivot).abs());
        f64::from(f32::EPSILON) * ((pose.pivot + pose.offset).sum_norm() + arm.sum_norm())
    }
}

/// Visits a wall unless it lies clear of `region`.
#[inline]
fn offer<S: Space>(
    key: WallKey,
    wall: Primitive<S>,
    region: RoundedBox<S>,
    visit: &mut impl FnMut(WallKey) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if wall.may_touch(region) {
        visit(key)
    } else {
        ControlFlow::Continue(())
    }
}
