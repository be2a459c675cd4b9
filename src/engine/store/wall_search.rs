//! Finds the walls near a region or a path.
//!
//! A shape with an index of its own is searched in the space of its outline. While it stands at its outline, that finds
//! just what the shared index would, so no result depends on which of the two holds it.

use std::ops::ControlFlow;

use super::level::Level;
use super::shape::StoredShape;
use super::wall::WallKey;
use crate::engine::space::{Boundary, Space, Turning};
use crate::geometry::generic::{Aabb, Ball};
use crate::geometry::{Euclidean, Pose, Precise, Primitive, RoundedBox};
use crate::spatial::BoxIndex;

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
            let wall = self.wall(key);
            offer(
                key,
                (wall.primitive, wall.surface.radius),
                region,
                &mut visit,
            )
        })?;
        let mut within = 0;
        let flow = self.apart.try_query(region, tests, |index| {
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
        self.departures
            .iter()
            .filter_map(move |&(id, (offset, angle))| {
                let stored = self.at(id.0.index);
                let now = stored.shape.pose();
                let before = Pose {
                    rotation: angle.rotation(),
                    offset: offset.precise(),
                    ..now
                };
                (stored.shape.has_facets())
                    .then(|| (stored, now.apply(before.undo(point.precise()))))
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
        self.apart.cast(ball, delta, limit, |shape| {
            let stored = self.at(shape);
            let (ball, delta) = stored.path_in_outline(ball, delta);
            stored.own().cast(ball, delta, limit, |piece| {
                limit = visit(WallKey { shape, piece });
                limit
            });
            limit
        });
    }
}

impl<S: Space> StoredShape<S> {
    fn own(&self) -> &BoxIndex<S> {
        self.own_index
            .as_ref()
            .expect("a shape with an index of its own")
    }

    /// Whether any part of it may meet `region`, in this step if it moves.
    pub(crate) fn may_touch(&self, region: RoundedBox<S>) -> bool {
        let touches = if self.own_index.is_some() {
            (self.try_facets(region, &mut 0, &mut |_| ControlFlow::Break(()))).is_break()
        } else {
            let region = self.sweep().map_or(region, |sweep| sweep.reaching(region));
            (self.shape.primitives())
                .any(|wall| wall.may_touch(region.widened(self.shape.radius.into())))
        };
        touches || self.shape.solid && self.holds(region.core.min.precise())
    }

    /// Visits boxes that together hold all of it, all through this step. Of its facets' boxes, it visits no more than `most`.
    pub(crate) fn cover(&self, most: usize, mut visit: impl FnMut(Aabb<S>)) {
        match self.shape.has_facets() {
            false if self.movement.is_some() => visit(Aabb::default().expanded(f32::MAX)),
            false => self
                .shape
                .primitives()
                .for_each(|plane| visit(plane.bounds())),
            true if self.shape.solid || self.shape.outline.pieces() > most => {
                visit(self.placed_bounds())
            }
            true => self
                .piece_bounds()
                .for_each(|(_, bounds)| visit(self.place_box(bounds))),
        }
    }

    /// It must have an index of its own.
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
        self.own().try_query(region, tests, |piece| {
            let key = WallKey {
                shape: self.id.0.index,
                piece,
            };
            offer(
                key,
                (self.shape.outline.piece(piece as usize), self.shape.radius),
                region,
                visit,
            )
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
        (
            Ball::new(center.saturated(), (ball.radius + error as f32).next_up()),
            delta.saturated(),
        )
    }

    /// The most that a corner moves by being rounded where it is placed.
    #[inline]
    fn rounding(&self, pose: &Pose<S>) -> f64 {
        let Aabb { min, max } = self.bounds;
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
    (wall, radius): (Primitive<S>, f32),
    region: RoundedBox<S>,
    visit: &mut impl FnMut(WallKey) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if wall.may_touch(RoundedBox {
        radius: region.radius + radius,
        ..region
    }) {
        visit(key)
    } else {
        ControlFlow::Continue(())
    }
}
