//! Searching the level, the resting bodies and the awake ones as one.

use std::cell::Cell;

use super::{AwakeIndex, Filter};
use crate::engine::model::{ShapeId, Target};
use crate::engine::space::Space;
use crate::engine::store::{Collider, State, Surface};
use crate::geometry::Euclidean;
use crate::geometry::generic::{Aabb, Ball, Ray};
use crate::geometry::{Arrival, Precise, Solid};

/// A cast that leads into a surface by less than this angle goes along it: that is a few roundings of `f32`.
const ALONG: f64 = 1e-6;

/// Where a ray or a moving circle touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<S: Space> {
    /// What it touches.
    pub target: Target,
    /// The share of the motion that comes before the touch, from 0 to 1.
    pub time: f32,
    /// The point of the target's surface. For a start inside, the nearest one.
    pub point: S::Vector,
    /// The target's outward unit normal there.
    pub normal: S::Vector,
}

/// The colliders of a world that a filter admits.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a, S: Space> {
    pub(crate) state: &'a State<S>,
    pub(crate) awake: &'a AwakeIndex<S>,
    pub(crate) filter: Filter,
}

impl<S: Space> Search<'_, S> {
    /// The first touch of a circle whose centre follows `ray`.
    pub(crate) fn cast(&self, ray: Ray<S>, radius: f32) -> Option<Hit<S>> {
        let (origin, delta) = (ray.origin.precise(), ray.delta.precise());
        let counts = |touch: &Arrival<S>| {
            let enters = || -delta.dot(touch.normal) > ALONG * delta.length();
            !(self.filter.skips_start && touch.time == 0.0)
                && (!self.filter.skips_leaving || enters())
        };
        // A solid that holds the start is touched there or never: its walls are not met from within.
        let (mut holders, mut starts) = (Vec::new(), Vec::new());
        self.for_each_holding(ray.origin, |shape| {
            holders.push(Target::Shape(shape));
            let exit = (self.state.level)
                .way_out(Ball::new(ray.origin, 0.0), |surface| surface.id == shape);
            starts.extend(exit.map(|exit| {
                (
                    Collider::Wall(exit.wall),
                    Arrival {
                        time: 0.0,
                        normal: exit.normal,
                    },
                )
            }));
        });
        let ahead = self.first_touch(origin, delta, radius.into(), |collider, touch| {
            counts(touch)
                && !holders
                    .iter()
                    .any(|&holder| holder == self.state.target(collider))
        });
        let (collider, arrival) = (starts.into_iter().filter(|(_, touch)| counts(touch)))
            .chain(ahead)
            .reduce(|a, b| if self.is_before(b, a) { b } else { a })?;
        Some(self.hit(collider, origin + delta * arrival.time, arrival))
    }

    /// Replaces `targets` by those in `region` that pass an exact test or hold its `point`, in ascending order.
    pub(crate) fn overlapping(
        &self,
        (region, point): (Aabb<S>, S::Vector),
        test: impl Fn(Solid<S>) -> bool,
        targets: &mut Vec<Target>,
    ) {
        targets.clear();
        self.for_each_in(region, |collider| {
            if test(self.state.solid(collider)) {
                targets.push(self.state.target(collider));
            }
        });
        self.for_each_holding(point, |shape| targets.push(Target::Shape(shape)));
        targets.sort_unstable();
        targets.dedup();
    }

    /// Visits, in no fixed order, each solid shape that holds a point.
    fn for_each_holding(&self, point: S::Vector, mut visit: impl FnMut(ShapeId)) {
        self.state
            .level
            .solids_near(Aabb::new(point, point), |stored, key| {
                if self.admits(Collider::Wall(key)) && stored.holds(point.precise()) {
                    visit(stored.id);
                }
            });
    }

    /// Whether a collider is a one-sided wall that lets a ball through which is heading this way.
    #[inline]
    pub(super) fn lets_through(
        &self,
        collider: Collider,
        center: Precise<S>,
        radius: f64,
        heading: Precise<S>,
    ) -> bool {
        let Collider::Wall(key) = collider else {
            return false;
        };
        let wall = self.state.level.wall(key);
        let leaves = || {
            wall.primitive
                .front()
                .is_some_and(|front| front.dot(heading) > ALONG * heading.length())
        };
        wall.is_one_sided() && (wall.lets_through(center, radius) || leaves())
    }

    /// Visits, in no fixed order, at least every collider that meets `region`.
    fn for_each_in(&self, region: Aabb<S>, mut visit: impl FnMut(Collider)) {
        let (level, bodies) = (&self.state.level, &self.state.bodies);
        let mut offer = |collider: Collider| {
            if self.admits(collider) {
                visit(collider);
            }
        };
        level.query(region, |key| offer(Collider::Wall(key)));
        let mut offer_body = |slot: usize| offer(Collider::Body(slot as u32));
        let resting = &bodies.resting;
        resting.query(region, |index| offer_body(bodies.slot_at(index)));
        self.awake.query(bodies, region, offer_body);
    }

    /// Visits, in no fixed order, at least every collider within `reach` of `center`.
    pub(super) fn for_each_near(
        &self,
        center: Precise<S>,
        reach: f64,
        visit: impl FnMut(Collider),
    ) {
        self.for_each_in(covering(center, reach).bounds(), visit);
    }

    /// The first touch that `counts`, of a circle on its way to `origin + delta`.
    pub(super) fn first_touch(
        &self,
        origin: Precise<S>,
        delta: Precise<S>,
        radius: f64,
        counts: impl Fn(Collider, &Arrival<S>) -> bool,
    ) -> Option<(Collider, Arrival<S>)> {
        let (level, bodies) = (&self.state.level, &self.state.bodies);
        let mut first: Option<(Collider, Arrival<S>)> = None;
        // The time after which nothing matters any more.
        let limit = Cell::new(1.0);
        let mut offer = |collider: Collider| {
            let solid = self.state.solid(collider);
            if let Some(touch) = solid.core.first_touch(origin, delta, radius + solid.radius)
                && counts(collider, &touch)
                && touch.time <= f64::from(limit.get())
                && self.admits(collider)
                && !self.lets_through(collider, origin, radius, delta)
                && first.is_none_or(|first| self.is_before((collider, touch), first))
            {
                first = Some((collider, touch));
                limit.set((touch.time as f32).next_up());
            }
            limit.get()
        };
        let (swept, delta) = (covering(origin, radius), delta.saturated());
        for &(key, _) in &level.planes {
            offer(Collider::Wall(key));
        }
        level.cast(swept, delta, limit.get(), |key| offer(Collider::Wall(key)));
        let mut offer_body = |slot: usize| offer(Collider::Body(slot as u32));
        bodies.resting.cast(swept, delta, limit.get(), |index| {
            offer_body(bodies.slot_at(index))
        });
        self.awake
            .cast(bodies, swept, delta, limit.get(), offer_body);
        first
    }

    #[inline]
    fn is_before(
        &self,
        (a, of_a): (Collider, Arrival<S>),
        (b, of_b): (Collider, Arrival<S>),
    ) -> bool {
        (of_a.time, self.rank(a)) < (of_b.time, self.rank(b))
    }

    /// Breaks ties without regard to the order in which an index finds things.
    pub(super) fn rank(&self, collider: Collider) -> (Target, u64) {
        (self.state.target(collider), self.state.serial(collider))
    }

    /// The hit of a circle that has arrived at `center`.
    pub(super) fn hit(&self, collider: Collider, center: Precise<S>, touch: Arrival<S>) -> Hit<S> {
        let point = self
            .state
            .solid(collider)
            .surface_point(center, touch.normal);
        Hit {
            target: self.state.target(collider),
            time: touch.time as f32,
            point: point.rounded(),
            normal: touch.normal.rounded(),
        }
    }

    pub(super) fn admits_surface(&self, surface: &Surface<S>) -> bool {
        self.filter.admits(Target::Shape(surface.id), surface.role)
    }

    #[inline]
    fn admits(&self, collider: Collider) -> bool {
        self.filter
            .admits(self.state.target(collider), self.state.role(collider))
    }
}

/// A circle that holds the given one, with room for the rounding of the boxes that it is tested on.
#[inline]
fn covering<S: Space>(center: Precise<S>, radius: f64) -> Ball<S> {
    let size = center.max_norm() + radius;
    Ball::new(
        center.saturated(),
        (radius + 2.0 * f64::from(f32::EPSILON) * size) as f32,
    )
}
