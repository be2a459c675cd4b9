//! Moving a circle through the world by hand: cast it, stop at the first hit, and go on along
//! the surface.
//!
//! The path is followed in double precision and rounded once, away from what it touches. So no
//! skin is needed, and a circle comes to rest at exactly its radius from a wall.

use super::escape::{Escape, Neighbor};
use super::planes::{PARALLEL, Plane, nearest_allowed};
use super::{Hit, Search};
use crate::engine::space::Space;
use crate::engine::store::Collider;
use crate::geometry::Euclidean;
use crate::geometry::generic::Ball;
use crate::geometry::{Arrival, Precise};

/// A move ends after this many hits, wherever it has got to.
const MAX_HITS: usize = 64;
/// A graze shallower than this share of the radius is no hit, so that seams do not catch.
const GRAZE: f64 = 1.0 / 16384.0;
/// The longest move, in radii, that double precision can follow to within a graze.
const MAX_RADII: f64 = (1u64 << 28) as f64;

/// The outcome of [`World::move_and_slide`](crate::World::move_and_slide).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide<S: Space> {
    /// Where the circle's centre ends.
    pub position: S::Vector,
    /// The motion as the surfaces have turned it. Divided by `dt`, it is the new velocity.
    pub motion: S::Vector,
    /// What the circle touched, in order. What it started inside comes first, at time 0.
    pub hits: Vec<Hit<S>>,
}

/// See `World::move_and_slide`.
pub(crate) fn move_and_slide<S: Space>(
    search: Search<'_, S>,
    circle: Ball<S>,
    motion: S::Vector,
    bounce: f32,
) -> Slide<S> {
    let mut mover = Mover::new(search, circle, motion);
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
    Slide {
        position: if at_rest { circle.center } else { end },
        motion: motion.rounded(),
        hits: mover.hits,
    }
}

/// A bound on how far rounding to `f32` moves a point.
fn rounding<S: Space>(point: Precise<S>) -> f64 {
    0.75 * f64::from(f32::EPSILON) * point.max_norm().max(f32::MIN_POSITIVE.into())
}

struct Mover<'a, S: Space> {
    search: Search<'a, S>,
    position: Precise<S>,
    radius: f64,
    /// The depth of a graze, and the gap within which a surface still counts as touched.
    tolerance: f64,
    heading: Precise<S>,
    hits: Vec<Hit<S>>,
}

impl<'a, S: Space> Mover<'a, S> {
    fn new(mut search: Search<'a, S>, circle: Ball<S>, motion: S::Vector) -> Self {
        let position = circle.center.precise();
        // A point gets just enough size that rounding cannot carry it through a wall.
        let radius = if circle.radius > 0.0 {
            circle.radius.into()
        } else {
            motion.precise().length() * 16.0 / MAX_RADII
        };
        let radius = radius.max(8.0 * rounding(position));
        let tolerance = (GRAZE * radius).max(3.0 * rounding(position));
        search.filter = search.filter.solid_only();
        Self {
            search,
            position,
            radius,
            tolerance,
            heading: motion.precise(),
            hits: Vec::new(),
        }
    }

    fn escape(&self) -> Escape<'a, S> {
        Escape {
            search: self.search,
            tolerance: self.tolerance,
            heading: self.heading,
        }
    }

    /// Returns whether there were none.
    fn leave_overlaps(&mut self) -> bool {
        let (search, ball) = (
            self.search,
            Ball::new(self.position.rounded(), self.radius as f32),
        );
        if let Some(exit) = search
            .state
            .level
            .way_out(ball, |surface| search.admits_surface(surface))
        {
            self.position = exit.center;
            self.record(Collider::Wall(exit.wall), 0.0, exit.normal);
        }
        let overlaps = self.escape().neighbors(self.position, self.radius, 0.0);
        for overlap in &overlaps {
            self.record(overlap.collider, 0.0, overlap.normal);
        }
        if !overlaps.is_empty() {
            self.position = self.escape().way_out(self.position, self.radius, &overlaps);
        }
        self.hits.is_empty()
    }

    /// Follows `motion` and turns it at each hit.
    fn travel(&mut self, motion: &mut Precise<S>, bounce: f64) {
        let wish = *motion;
        let mut touching: Vec<(Collider, Precise<S>)> = Vec::new();
        let mut remaining = 1.0;
        for _ in 0..MAX_HITS {
            let delta = *motion * remaining;
            if delta == Precise::zero() {
                break;
            }
            let Some((collider, Arrival { time, normal })) = self.first_hit(delta) else {
                self.position = self.position + delta;
                return;
            };
            self.position = self.position + delta * time;
            remaining *= 1.0 - time;
            self.record(collider, 1.0 - remaining, normal);
            if bounce > 0.0 {
                *motion = *motion - normal * ((1.0 + bounce) * motion.dot(normal));
                continue;
            }
            // Turning the wish, not the last direction, never leads backward, and so cannot rock in a corner.
            touching.retain(|&(earlier, _)| {
                self.search
                    .state
                    .solid(earlier)
                    .separation(self.position)
                    .distance
                    <= self.radius + self.tolerance
            });
            touching.push((collider, normal));
            let planes = touching.iter().map(|&(_, normal)| Plane {
                normal,
                offset: 0.0,
            });
            *motion = nearest_allowed(wish, planes).unwrap_or(Precise::zero());
        }
    }

    /// The first collider that is more than grazed, and when the circle meets the plane of that hit.
    fn first_hit(&self, delta: Precise<S>) -> Option<(Collider, Arrival<S>)> {
        let least_approach = PARALLEL * delta.length();
        let approaches = |_, arrival: &Arrival<S>| -delta.dot(arrival.normal) > least_approach;
        let (collider, Arrival { time, normal }) = self.search.first_touch(
            self.position,
            delta,
            self.radius - self.tolerance,
            approaches,
        )?;
        let time = (time + self.tolerance / delta.dot(normal)).max(0.0);
        Some((collider, Arrival { time, normal }))
    }

    /// Rounds the position to a point that overlaps nothing, where there is room for one.
    fn settle(&mut self) -> Option<S::Vector> {
        let rounded = self.position.rounded();
        if !rounded.is_finite() {
            return None;
        }
        let padded = self.radius + rounding(self.position);
        let near = self.escape().neighbors(self.position, padded, 0.0);
        let radius = self.radius;
        let overlaps = |neighbor: &Neighbor<S>, center: Precise<S>| {
            neighbor.solid.separation(center).distance < radius
        };
        let is_free = !near
            .iter()
            .any(|neighbor| overlaps(neighbor, rounded.precise()));
        let end = if is_free {
            rounded
        } else {
            self.escape()
                .way_out(self.position, padded, &near)
                .rounded()
        };
        // A motion shorter than a graze meets a surface only here.
        if self.hits.is_empty() {
            let position = self.position;
            for grazed in near.iter().filter(|neighbor| overlaps(neighbor, position)) {
                self.record(grazed.collider, 1.0, grazed.normal);
            }
        }
        (near.is_empty() || !self.escape().crosses_a_wall(self.position, end.precise()))
            .then_some(end)
    }

    /// Notes a hit, unless the same surface of the same thing has been noted already.
    fn record(&mut self, collider: Collider, time: f64, normal: Precise<S>) {
        let hit = self
            .search
            .hit(collider, self.position, Arrival { time, normal });
        if !self
            .hits
            .iter()
            .any(|earlier| (earlier.target, earlier.normal) == (hit.target, hit.normal))
        {
            self.hits.push(hit);
        }
    }
}
