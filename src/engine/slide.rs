//! Moving a circle through the world by hand: cast it, stop at the first hit, and go on along
//! the surface.
//!
//! The path is followed in double precision and rounded once, away from what it touches. So no
//! skin is needed, and a circle comes to rest at exactly its radius from a wall.

mod escape;
mod planes;

use super::limits::{FINITE, SHARE};
use super::query::{Filter, Hit, Obstacle, check_circle};
use super::{Error, World};
use crate::geometry::{Arrival, Circle, Precise, Vec2};
use escape::Neighbor;
use planes::{PARALLEL, Plane, nearest_allowed};

/// A move ends after this many hits, wherever it has got to.
const MAX_HITS: usize = 64;
/// A graze shallower than this share of the radius is no hit, so that seams do not catch.
const GRAZE: f64 = 1.0 / 16384.0;
/// The longest move, in radii, that double precision can follow to within a graze.
const MAX_RADII: f64 = (1u64 << 28) as f64;

/// The outcome of [`World::move_and_slide`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where the circle's centre ends.
    pub position: Vec2,
    /// The motion as the surfaces have turned it. Divided by `dt`, it is the new velocity.
    pub motion: Vec2,
    /// What the circle touched, in order. What it started inside comes first, at time 0.
    pub hits: Vec<Hit>,
}

impl World {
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
        FINITE.check_vector("motion", motion)?;
        SHARE.check("bounce", bounce)?;
        let mut mover = Mover::new(self, circle, motion, filter);
        let started_free = mover.leave_overlaps();
        let longest = MAX_RADII * mover.radius;
        let mut motion = motion.precise() * (longest / motion.precise().length()).min(1.0);
        let wish = motion;
        mover.travel(&mut motion, bounce.into());
        let end = mover.settle().unwrap_or(circle.center);

        // Rounding must neither rock a circle in a corner nor make it creep along a surface.
        let shift = end.precise() - circle.center.precise();
        let backward = bounce == 0.0 && shift.dot(wish) <= 0.0;
        let negligible = shift.length() <= 2.0 * rounding(mover.position);
        let at_rest = started_free && !mover.hits.is_empty() && (backward || negligible);
        Ok(Slide {
            position: if at_rest { circle.center } else { end },
            motion: motion.rounded(),
            hits: mover.hits,
        })
    }
}

/// A bound on how far rounding to `f32` moves a point.
fn rounding(point: Precise) -> f64 {
    0.75 * f64::from(f32::EPSILON)
        * point
            .x
            .abs()
            .max(point.y.abs())
            .max(f32::MIN_POSITIVE.into())
}

struct Mover<'a> {
    world: &'a World,
    filter: Filter,
    position: Precise,
    radius: f64,
    /// The depth of a graze, and the gap within which a surface still counts as touched.
    tolerance: f64,
    hits: Vec<Hit>,
}

impl<'a> Mover<'a> {
    fn new(world: &'a World, circle: Circle, motion: Vec2, filter: Filter) -> Self {
        let position = circle.center.precise();
        // A point gets just enough size that rounding cannot carry it through a wall.
        let radius = if circle.radius > 0.0 {
            circle.radius.into()
        } else {
            motion.precise().length() * 16.0 / MAX_RADII
        };
        let radius = radius.max(8.0 * rounding(position));
        let tolerance = (GRAZE * radius).max(3.0 * rounding(position));
        Self {
            world,
            filter: filter.solid_only(),
            position,
            radius,
            tolerance,
            hits: Vec::new(),
        }
    }

    /// Returns whether there were none.
    fn leave_overlaps(&mut self) -> bool {
        let overlaps = self.neighbors(self.position, self.radius, 0.0);
        for overlap in &overlaps {
            self.record(&overlap.obstacle, 0.0, overlap.normal);
        }
        if !overlaps.is_empty() {
            self.position = self.escape(self.position, self.radius, &overlaps);
        }
        overlaps.is_empty()
    }

    /// Follows `motion` and turns it at each hit.
    fn travel(&mut self, motion: &mut Precise, bounce: f64) {
        let wish = *motion;
        let mut touching: Vec<(Obstacle, Precise)> = Vec::new();
        let mut remaining = 1.0;
        for _ in 0..MAX_HITS {
            let delta = *motion * remaining;
            if delta == Precise::ZERO {
                break;
            }
            let Some((obstacle, Arrival { time, normal })) = self.first_hit(delta) else {
                self.position = self.position + delta;
                return;
            };
            self.position = self.position + delta * time;
            remaining *= 1.0 - time;
            self.record(&obstacle, 1.0 - remaining, normal);
            if bounce > 0.0 {
                *motion = *motion - normal * ((1.0 + bounce) * motion.dot(normal));
                continue;
            }
            // Turning the wish, not the last direction, never leads backward, and so cannot rock in a corner.
            touching.retain(|(earlier, _)| {
                earlier.solid.separation(self.position).distance <= self.radius + self.tolerance
            });
            touching.push((obstacle, normal));
            let planes = touching.iter().map(|&(_, normal)| Plane {
                normal,
                offset: 0.0,
            });
            *motion = nearest_allowed(wish, planes).unwrap_or(Precise::ZERO);
        }
    }

    /// The first obstacle that is more than grazed, and when the circle meets the plane of that hit.
    fn first_hit(&self, delta: Precise) -> Option<(Obstacle, Arrival)> {
        let least_approach = PARALLEL * delta.length();
        let approaches = |arrival: &Arrival| -delta.dot(arrival.normal) > least_approach;
        let (obstacle, Arrival { time, normal }) = self.world.first_obstacle(
            self.position,
            delta,
            self.radius - self.tolerance,
            self.filter,
            approaches,
        )?;
        let time = (time + self.tolerance / delta.dot(normal)).max(0.0);
        Some((obstacle, Arrival { time, normal }))
    }

    /// Rounds the position to a point that overlaps nothing, where there is room for one.
    fn settle(&mut self) -> Option<Vec2> {
        let rounded = self.position.rounded();
        if !rounded.is_finite() {
            return None;
        }
        let padded = self.radius + rounding(self.position);
        let near = self.neighbors(self.position, padded, 0.0);
        let radius = self.radius;
        let overlaps = |neighbor: &Neighbor, place: Precise| {
            neighbor.obstacle.solid.separation(place).distance < radius
        };
        let is_free = !near
            .iter()
            .any(|neighbor| overlaps(neighbor, rounded.precise()));
        let end = if is_free {
            rounded
        } else {
            self.escape(self.position, padded, &near).rounded()
        };
        // A motion shorter than a graze meets a surface only here.
        if self.hits.is_empty() {
            let position = self.position;
            for grazed in near.iter().filter(|neighbor| overlaps(neighbor, position)) {
                self.record(&grazed.obstacle, 1.0, grazed.normal);
            }
        }
        (near.is_empty() || !self.crosses_a_wall(self.position, end.precise())).then_some(end)
    }

    /// Notes a hit, unless the same surface of the same thing has been noted already.
    fn record(&mut self, obstacle: &Obstacle, time: f64, normal: Precise) {
        let hit = obstacle.hit(self.position, Arrival { time, normal });
        if !self
            .hits
            .iter()
            .any(|earlier| (earlier.target, earlier.normal) == (hit.target, hit.normal))
        {
            self.hits.push(hit);
        }
    }
}
