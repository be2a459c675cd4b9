//! Asking a world what is where.

use super::World;
use crate::count::Components;
use crate::count::Dim;
use crate::engine::dimension::Dimension;
use crate::engine::model::limits::{FINITE, NON_NEGATIVE, SHARE};
use crate::engine::model::{BodyId, Error, Target};
use crate::engine::query::{Filter, Hit, Search, Slide};
use crate::geometry::Coordinates;
use crate::geometry::generic::{Aabb, Ball, Ray};

impl<S: Dimension> World<S> {
    /// The first thing that `ray` touches. A ray that starts in something hits it at time 0.
    /// Of hits at the same time, the least [`Target`] wins.
    ///
    /// ```
    /// use marbles::{Body, Filter, Target, World, geometry::Ray};
    ///
    /// let mut world = World::default();
    /// let shooter = world.add(Body::new([0.0, 0.0], 0.5))?;
    /// let duck = world.add(Body::new([6.0, 0.0], 1.0))?;
    /// let hit = world.cast_ray(Ray::new([0.0, 0.0], [10.0, 0.0]), Filter::default().ignoring(shooter))?;
    /// assert_eq!(hit.map(|hit| (hit.target, hit.time)), Some((Target::Body(duck), 0.5)));
    /// # Ok::<(), marbles::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a number is not finite.
    pub fn cast_ray(&self, ray: Ray<S>, filter: Filter) -> Result<Option<Hit<S>>, Error> {
        FINITE.check("the ray's origin", ray.origin)?;
        FINITE.check("the ray's delta", ray.delta)?;
        Ok(S::cast(self.search(filter)?, ray, 0.0))
    }

    /// `cast_circle` or `cast_sphere`.
    pub(crate) fn cast_ball(
        &self,
        ball: Ball<S>,
        motion: S::Vector,
        filter: Filter,
    ) -> Result<Option<Hit<S>>, Error> {
        check_ball(ball)?;
        FINITE.check("motion", motion)?;
        Ok(S::cast(
            self.search(filter)?,
            Ray::new(ball.center, motion),
            ball.radius,
        ))
    }

    /// All that holds or touches `point`, in ascending order.
    ///
    /// # Errors
    /// If the point is not finite.
    pub fn overlap_point(
        &self,
        point: impl Into<S::Vector>,
        filter: Filter,
    ) -> Result<Vec<Target>, Error> {
        let mut targets = Vec::new();
        self.overlap_point_into(point.into(), filter, &mut targets)
            .map(|()| targets)
    }

    pub(crate) fn overlap_point_into(
        &self,
        point: S::Vector,
        filter: Filter,
        targets: &mut Vec<Target>,
    ) -> Result<(), Error> {
        FINITE.check("point", point)?;
        self.overlap_ball_into(Ball::new(point, 0.0), filter, targets)
    }

    /// `overlap_circle` or `overlap_sphere`.
    pub(crate) fn overlap_ball(&self, ball: Ball<S>, filter: Filter) -> Result<Vec<Target>, Error> {
        let mut targets = Vec::new();
        self.overlap_ball_into(ball, filter, &mut targets)
            .map(|()| targets)
    }

    pub(crate) fn overlap_ball_into(
        &self,
        ball: Ball<S>,
        filter: Filter,
        targets: &mut Vec<Target>,
    ) -> Result<(), Error> {
        check_ball(ball)?;
        S::overlap_ball(self.search(filter)?, ball, targets);
        Ok(())
    }

    /// All that overlaps or touches `region`, in ascending order.
    ///
    /// # Errors
    /// If a number is not finite, or the box is inside out.
    pub fn overlap_box(&self, region: Aabb<S>, filter: Filter) -> Result<Vec<Target>, Error> {
        let mut targets = Vec::new();
        self.overlap_box_into(region, filter, &mut targets)
            .map(|()| targets)
    }

    /// The same, in place of what `targets` held. With a vector that is kept, it allocates nothing.
    ///
    /// # Errors
    /// As for [`overlap_box`](Self::overlap_box).
    pub fn overlap_box_into(
        &self,
        region: Aabb<S>,
        filter: Filter,
        targets: &mut Vec<Target>,
    ) -> Result<(), Error> {
        FINITE.check("the box's min", region.min)?;
        FINITE.check("the box's max", region.max)?;
        for (value, max) in region.min.components().zip(region.max.components()) {
            if value > max {
                return Err(Error::InvalidValue {
                    name: "the box's min",
                    value,
                    expected: "at most its max",
                });
            }
        }
        S::overlap_box(self.search(filter)?, region, targets);
        Ok(())
    }

    /// What a body touches now, sensors included, in ascending order. It needs no events.
    ///
    /// Each hit has the point of the other thing's surface, and its normal, which points at the body.
    /// A shape is listed once for each of its surfaces that is touched.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn contacts(&self, id: BodyId) -> Result<Vec<Hit<S>>, Error> {
        Ok(S::contacts(
            self.search(Filter::default().with_sensors(true))?,
            self.engine.state.bodies.slot(id)?,
        ))
    }

    /// Sweeps a circle or a sphere by `motion` through the level and the bodies, and says where it ends and
    /// what it touched. The world is not changed.
    ///
    /// At `bounce` 0 it slides along what it hits. Above that it is reflected, and keeps
    /// that share of its motion into the surface. One that starts overlapping something is
    /// moved out first. Sensors and one-way bodies never stop it.
    ///
    /// ```
    /// use marbles::{Filter, Shape, World, geometry::Circle};
    ///
    /// let mut world = World::default();
    /// world.add_shape(Shape::segment([2.0, -9.0], [2.0, 9.0]))?;
    /// let slide = world.move_and_slide(Circle::new([0.0, 0.0], 0.5), [3.0, 3.0], 0.0, Filter::default())?;
    /// assert_eq!(slide.position, [1.5, 3.0].into());
    /// assert_eq!(slide.hits[0].normal, [-1.0, 0.0].into());
    /// # Ok::<(), marbles::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a number is not finite, the radius is negative, or `bounce` is outside 0 to 1.
    pub fn move_and_slide(
        &self,
        ball: Ball<S>,
        motion: impl Into<S::Vector>,
        bounce: f32,
        filter: Filter,
    ) -> Result<Slide<S>, Error> {
        let motion = motion.into();
        check_ball(ball)?;
        FINITE.check("motion", motion)?;
        SHARE.check("bounce", bounce)?;
        Ok(S::slide(self.search(filter)?, ball, motion, bounce))
    }

    pub(super) fn search(&self, filter: Filter) -> Result<Search<'_, S>, Error> {
        filter.check()?;
        Ok(Search {
            state: &self.engine.state,
            awake: &self.awake_index,
            filter,
        })
    }
}

/// Gives the queries that take a ball the name that it has in one dimension.
macro_rules! ball_queries {
    ($space:ty, $ball:ident, $cast:ident, $overlap:ident, $overlap_into:ident) => {
        impl World<$space> {
            #[doc = concat!("The first thing that `", stringify!($ball), "` touches as it is carried along by `motion`.")]
            /// What it touches at the start is hit at time 0, whichever way it moves.
            ///
            /// # Errors
            /// If a number is not finite, or the radius is negative.
            pub fn $cast(
                &self,
                $ball: Ball<$space>,
                motion: impl Into<<$space as Coordinates>::Vector>,
                filter: Filter,
            ) -> Result<Option<Hit<$space>>, Error> {
                self.cast_ball($ball, motion.into(), filter)
            }

            #[doc = concat!("All that overlaps or touches `", stringify!($ball), "`, in ascending order.")]
            ///
            /// # Errors
            /// If a number is not finite, or the radius is negative.
            pub fn $overlap(&self, $ball: Ball<$space>, filter: Filter) -> Result<Vec<Target>, Error> {
                self.overlap_ball($ball, filter)
            }

            /// The same, in place of what `targets` held. With a vector that is kept, it allocates nothing.
            ///
            /// # Errors
            /// If a number is not finite, or the radius is negative.
            pub fn $overlap_into(&self, $ball: Ball<$space>, filter: Filter, targets: &mut Vec<Target>) -> Result<(), Error> {
                self.overlap_ball_into($ball, filter, targets)
            }
        }
    };
}

ball_queries!(
    Dim<2>,
    circle,
    cast_circle,
    overlap_circle,
    overlap_circle_into
);
#[cfg(feature = "3d")]
ball_queries!(
    Dim<3>,
    sphere,
    cast_sphere,
    overlap_sphere,
    overlap_sphere_into
);

fn check_ball<S: Dimension>(ball: Ball<S>) -> Result<(), Error> {
    let [center, radius] = S::BALL_NAMES;
    FINITE.check(center, ball.center)?;
    NON_NEGATIVE.check(radius, ball.radius)
}
