//! Asking a world what is where.

mod awake;
mod obstacle;
mod search;

use super::limits::{FINITE, NON_NEGATIVE};
use super::role::Role;
use super::{BodyId, Error, Kind, Target, World};
use crate::geometry::{Aabb, Circle, Ray, Vec2};
pub(super) use awake::AwakeIndex;
pub(super) use obstacle::{Obstacle, Solid};

/// What a query may find. By default, every body and shape but the sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    mask: u32,
    sensors: bool,
    one_way: bool,
    ignored: Option<BodyId>,
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            sensors: false,
            one_way: true,
            ignored: None,
        }
    }
}

impl Filter {
    /// Finds only what is on one of these layers.
    #[must_use]
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sets whether sensors are found.
    #[must_use]
    pub fn with_sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Leaves out one body, such as the one that is asking.
    #[must_use]
    pub fn ignoring(self, body: BodyId) -> Self {
        Self {
            ignored: Some(body),
            ..self
        }
    }

    /// Leaves out what never pushes back.
    pub(super) fn solid_only(self) -> Self {
        Self {
            sensors: false,
            one_way: false,
            ..self
        }
    }

    #[inline]
    fn admits(self, target: Target, role: Role) -> bool {
        role.layers & self.mask != 0
            && (self.sensors || !role.sensor)
            && (self.one_way || role.kind != Kind::OneWay)
            && self.ignored.map(Target::Body) != Some(target)
    }
}

/// Where a ray or a moving circle touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it touches.
    pub target: Target,
    /// The share of the motion that comes before the touch, from 0 to 1.
    pub time: f32,
    /// The point of the target's surface. For a start inside, the nearest one.
    pub point: Vec2,
    /// The target's outward unit normal there.
    pub normal: Vec2,
}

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
        FINITE.check_vector("the ray's origin", ray.origin)?;
        FINITE.check_vector("the ray's delta", ray.delta)?;
        Ok(self.first_hit(ray, 0.0, filter))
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
        FINITE.check_vector("motion", motion)?;
        Ok(self.first_hit(Ray::new(circle.center, motion), circle.radius, filter))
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
        FINITE.check_vector("point", point)?;
        self.overlap_circle(Circle::new(point, 0.0), filter)
    }

    /// All that overlaps or touches `circle`, in ascending order.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    pub fn overlap_circle(&self, circle: Circle, filter: Filter) -> Result<Vec<Target>, Error> {
        check_circle(circle)?;
        Ok(self.targets_in(circle.bounds(), filter, |solid| {
            solid.overlaps_circle(circle)
        }))
    }

    /// All that overlaps or touches `region`, in ascending order.
    ///
    /// # Errors
    /// If a number is not finite, or the box is inside out.
    pub fn overlap_box(&self, region: Aabb, filter: Filter) -> Result<Vec<Target>, Error> {
        FINITE.check_vector("the box's min", region.min)?;
        FINITE.check_vector("the box's max", region.max)?;
        for (value, max) in [(region.min.x, region.max.x), (region.min.y, region.max.y)] {
            if value > max {
                return Err(Error::InvalidValue {
                    name: "the box's min",
                    value,
                    expected: "at most its max",
                });
            }
        }
        Ok(self.targets_in(region, filter, |solid| solid.overlaps_box(region)))
    }

    fn first_hit(&self, ray: Ray, radius: f32, filter: Filter) -> Option<Hit> {
        let (origin, delta) = (ray.origin.precise(), ray.delta.precise());
        let (obstacle, arrival) =
            self.first_obstacle(origin, delta, radius.into(), filter, |_| true)?;
        Some(obstacle.hit(origin + delta * arrival.time, arrival))
    }

    fn targets_in(
        &self,
        region: Aabb,
        filter: Filter,
        overlaps: impl Fn(Solid) -> bool,
    ) -> Vec<Target> {
        let mut targets = Vec::new();
        self.obstacles_in(region, filter, |obstacle| {
            if overlaps(obstacle.solid) {
                targets.push(obstacle.target);
            }
        });
        targets.sort_unstable();
        targets.dedup();
        targets
    }
}

pub(super) fn check_circle(circle: Circle) -> Result<(), Error> {
    FINITE.check_vector("the circle's center", circle.center)?;
    NON_NEGATIVE.check("the circle's radius", circle.radius)
}
