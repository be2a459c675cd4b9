//! Asking a world what is where.

use super::World;
use crate::engine::model::limits::{FINITE, NON_NEGATIVE, SHARE};
use crate::engine::model::{Error, Target};
use crate::engine::query::{Filter, Hit, Search, Slide, move_and_slide};
use crate::geometry::{Aabb, Circle, Ray, Vec2};

impl World {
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
    pub fn cast_ray(&self, ray: Ray, filter: Filter) -> Result<Option<Hit>, Error> {
        FINITE.check("the ray's origin", ray.origin)?;
        FINITE.check("the ray's delta", ray.delta)?;
        Ok(self.search(filter).cast(ray, 0.0))
    }

    /// The first thing that `circle` touches as it is carried along by `motion`. What it touches
    /// at the start is hit at time 0, whichever way it moves.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    pub fn cast_circle(
        &self,
        circle: Circle,
        motion: impl Into<Vec2>,
        filter: Filter,
    ) -> Result<Option<Hit>, Error> {
        let motion = motion.into();
        check_circle(circle)?;
        FINITE.check("motion", motion)?;
        Ok(self
            .search(filter)
            .cast(Ray::new(circle.center, motion), circle.radius))
    }

    /// All that holds or touches `point`, in ascending order.
    ///
    /// # Errors
    /// If the point is not finite.
    pub fn overlap_point(
        &self,
        point: impl Into<Vec2>,
        filter: Filter,
    ) -> Result<Vec<Target>, Error> {
        let point = point.into();
        FINITE.check("point", point)?;
        self.overlap_circle(Circle::new(point, 0.0), filter)
    }

    /// All that overlaps or touches `circle`, in ascending order.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    pub fn overlap_circle(&self, circle: Circle, filter: Filter) -> Result<Vec<Target>, Error> {
        check_circle(circle)?;
        Ok(self
            .search(filter)
            .overlapping(circle.bounds(), |solid| solid.overlaps_circle(circle)))
    }

    /// All that overlaps or touches `region`, in ascending order.
    ///
    /// # Errors
    /// If a number is not finite, or the box is inside out.
    pub fn overlap_box(&self, region: Aabb, filter: Filter) -> Result<Vec<Target>, Error> {
        FINITE.check("the box's min", region.min)?;
        FINITE.check("the box's max", region.max)?;
        for (value, max) in [(region.min.x, region.max.x), (region.min.y, region.max.y)] {
            if value > max {
                return Err(Error::InvalidValue {
                    name: "the box's min",
                    value,
                    expected: "at most its max",
                });
            }
        }
        Ok(self
            .search(filter)
            .overlapping(region, |solid| solid.overlaps_box(region)))
    }

    /// Sweeps `circle` by `motion` through the level and the bodies, and says where it ends and
    /// what it touched. The world is not changed.
    ///
    /// At `bounce` 0 the circle slides along what it hits. Above that it is reflected, and keeps
    /// that share of its motion into the surface. A circle that starts overlapping something is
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
        circle: Circle,
        motion: impl Into<Vec2>,
        bounce: f32,
        filter: Filter,
    ) -> Result<Slide, Error> {
        let motion = motion.into();
        check_circle(circle)?;
        FINITE.check("motion", motion)?;
        SHARE.check("bounce", bounce)?;
        Ok(move_and_slide(self.search(filter), circle, motion, bounce))
    }

    fn search(&self, filter: Filter) -> Search<'_> {
        Search {
            state: &self.state,
            awake: &self.awake_index,
            filter,
        }
    }
}

fn check_circle(circle: Circle) -> Result<(), Error> {
    FINITE.check("the circle's center", circle.center)?;
    NON_NEGATIVE.check("the circle's radius", circle.radius)
}
