//! Searching the level, the resting bodies and the awake ones as one.

use std::cell::Cell;

use super::{Filter, Obstacle, Solid};
use crate::engine::{Kind, Target, World};
use crate::geometry::{Aabb, Arrival, Circle, Precise, Vec2};

/// Where something is stored.
#[derive(Clone, Copy)]
enum Place {
    Wall(u32),
    Slot(usize),
}

impl World {
    /// Visits, in no fixed order, at least every obstacle that meets `region`.
    pub(super) fn obstacles_in(
        &self,
        region: Aabb,
        filter: Filter,
        mut visit: impl FnMut(Obstacle),
    ) {
        let bodies = &self.state.bodies;
        let mut offer = |place: Place| {
            self.obstacle(place, filter)
                .into_iter()
                .for_each(&mut visit)
        };
        self.state
            .level
            .query(region, |key| offer(Place::Wall(key)));
        bodies
            .resting
            .query(region, |key| offer(Place::Slot(bodies.slot_at(key))));
        self.awake_index
            .query(bodies, region, |slot| offer(Place::Slot(slot)));
    }

    /// Visits, in no fixed order, at least every obstacle within `reach` of `center`.
    pub(in crate::engine) fn obstacles_near(
        &self,
        center: Precise,
        reach: f64,
        filter: Filter,
        visit: impl FnMut(Obstacle),
    ) {
        self.obstacles_in(covering(center, reach).bounds(), filter, visit);
    }

    /// The first arrival that `counts`, of a circle on its way to `origin + delta`.
    pub(in crate::engine) fn first_obstacle(
        &self,
        origin: Precise,
        delta: Precise,
        radius: f64,
        filter: Filter,
        counts: impl Fn(&Arrival) -> bool,
    ) -> Option<(Obstacle, Arrival)> {
        let (level, bodies) = (&self.state.level, &self.state.bodies);
        let mut first: Option<(Obstacle, Arrival)> = None;
        // The time after which nothing matters any more.
        let limit = Cell::new(1.0);
        let mut offer = |place: Place| {
            if let Some(arrival) = self
                .solid(place)
                .arrival(origin, delta, radius)
                .filter(&counts)
                && arrival.time <= f64::from(limit.get())
                && let Some(obstacle) = self.obstacle(place, filter)
                && first.is_none_or(|(other, earlier)| {
                    (arrival.time, obstacle.rank()) < (earlier.time, other.rank())
                })
            {
                first = Some((obstacle, arrival));
                limit.set((arrival.time as f32).next_up());
            }
            limit.get()
        };
        let (swept, delta) = (covering(origin, radius), finite(delta));
        for &key in &level.planes {
            offer(Place::Wall(key));
        }
        level
            .segments
            .cast(swept, delta, limit.get(), |key| offer(Place::Wall(key)));
        bodies.resting.cast(swept, delta, limit.get(), |key| {
            offer(Place::Slot(bodies.slot_at(key)))
        });
        self.awake_index
            .cast(bodies, swept, delta, limit.get(), |slot| {
                offer(Place::Slot(slot))
            });
        first
    }

    #[inline]
    fn solid(&self, place: Place) -> Solid {
        match place {
            Place::Wall(key) => Solid::Wall(self.state.level.walls[key as usize].form),
            Place::Slot(slot) => Solid::Disc(self.state.bodies.columns.circle(slot)),
        }
    }

    #[inline]
    fn obstacle(&self, place: Place, filter: Filter) -> Option<Obstacle> {
        let (target, part, role) = match place {
            Place::Wall(key) => {
                let wall = &self.state.level.walls[key as usize];
                (Target::Shape(wall.shape), wall.serial, wall.role)
            }
            Place::Slot(slot) => {
                let columns = &self.state.bodies.columns;
                (Target::Body(columns.id[slot]), 0, columns.role[slot])
            }
        };
        filter.admits(target, role).then(|| Obstacle {
            target,
            part,
            solid: self.solid(place),
            fixed: role.kind == Kind::Static,
        })
    }
}

/// A circle that holds the given one, with room for the rounding of the boxes that it is tested on.
#[inline]
fn covering(center: Precise, radius: f64) -> Circle {
    let size = center.x.abs().max(center.y.abs()) + radius;
    Circle::new(
        finite(center),
        (radius + 2.0 * f64::from(f32::EPSILON) * size) as f32,
    )
}

#[inline]
fn finite(vector: Precise) -> Vec2 {
    Aabb::default()
        .expanded(f32::MAX)
        .closest_point(vector.rounded())
}
