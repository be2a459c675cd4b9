//! Getting a circle out of what it overlaps, by a short way that leads through no wall.
//!
//! Every collider is convex, so it lies wholly behind the plane that touches it nearest to the
//! circle. A move that ends in front of all such planes is therefore safe. Taking the planes
//! again from the new place shortens the move.

use super::Search;
use super::planes::{Plane, nearest_allowed};
use crate::engine::model::Kind;
use crate::engine::space::Space;
use crate::engine::store::Collider;
use crate::geometry::Facet;
use crate::geometry::{Precise, Primitive, Separation, Solid};

const ROUNDS: usize = 8;
/// How far a circle may be moved, in depths of its overlap with the level. This frees it from a
/// corner as sharp as 1 degree.
const LEVEL_DEPTHS: f64 = 128.0;
/// Nor is it moved by more than this many radii beyond the depth. The next call goes on.
const MAX_LEAP: f64 = 8.0;
/// As `LEVEL_DEPTHS`, for moving bodies, beyond a graze. Small, so that a crowd causes no leaps.
const BODY_DEPTHS: f64 = 4.0;

/// A collider as seen from the circle's centre.
pub(super) struct Neighbor<S: Space> {
    pub(super) collider: Collider,
    pub(super) solid: Solid<S>,
    /// Whether it is part of the level or a static body.
    fixed: bool,
    pub(super) normal: Precise<S>,
    /// Negative when there is a gap.
    pub(super) depth: f64,
}

/// How much overlap is put up with where there is no room for less.
#[derive(Clone, Copy)]
struct Squeeze {
    fixed: f64,
    moving: f64,
}

pub(super) struct Escape<'a, S: Space> {
    pub(super) search: Search<'a, S>,
    /// The length below which an overlap or a step does not count.
    pub(super) tolerance: f64,
    /// The motion that was asked for.
    pub(super) heading: Precise<S>,
}

impl<S: Space> Escape<'_, S> {
    /// The colliders less than `reach` from a circle, in a fixed order.
    pub(super) fn neighbors(
        &self,
        center: Precise<S>,
        radius: f64,
        reach: f64,
    ) -> Vec<Neighbor<S>> {
        let mut found = Vec::new();
        self.search
            .for_each_near(center, radius + reach, |collider| {
                let solid = self.search.state.solid(collider);
                let Separation { distance, normal } = solid.separation(center);
                if distance < radius + reach
                    && !self
                        .search
                        .lets_through(collider, center, radius, self.heading)
                {
                    found.push(Neighbor {
                        collider,
                        solid,
                        fixed: self.search.state.role(collider).kind == Kind::Static,
                        normal,
                        depth: radius - distance,
                    });
                }
            });
        found.sort_unstable_by_key(|neighbor| self.search.rank(neighbor.collider));
        found
    }

    /// A place near `start` that is free of the `overlaps` there, or else the least tight one.
    pub(super) fn way_out(
        &self,
        start: Precise<S>,
        radius: f64,
        overlaps: &[Neighbor<S>],
    ) -> Precise<S> {
        let allowance = |overlap: &Neighbor<S>| match overlap.fixed {
            true => (LEVEL_DEPTHS * overlap.depth).min(overlap.depth + MAX_LEAP * radius),
            false => {
                (BODY_DEPTHS * overlap.depth).max(LEVEL_DEPTHS * overlap.depth.min(self.tolerance))
            }
        };
        let limit = overlaps.iter().map(allowance).fold(0.0, f64::max);
        let (place, free) = self.walk(start, start, radius, limit);
        // Exactly between two pillars the planes are parallel, and hide the way out to the side.
        let sideways = overlaps.first().map_or(Precise::zero(), |overlap| {
            overlap.normal.perp() * (radius / 4.0).min(limit)
        });
        if free || self.crosses_a_wall(place, place + sideways) {
            return place;
        }
        match self.walk(start, place + sideways, radius, limit) {
            (place, true) => place,
            _ => place,
        }
    }

    /// Walks from `place` to the best spot within `limit` of `start`, and says if that is free.
    fn walk(
        &self,
        start: Precise<S>,
        mut place: Precise<S>,
        radius: f64,
        limit: f64,
    ) -> (Precise<S>, bool) {
        let (mut reach, mut free) = (self.tolerance, false);
        for _ in 0..ROUNDS {
            let (step, unsqueezed) = loop {
                let (step, unsqueezed) = self.best_step(
                    &self.neighbors(place, radius, reach),
                    start - place,
                    radius,
                    limit,
                );
                if step.length() <= reach {
                    break (step, unsqueezed);
                }
                reach = 1.25 * step.length();
            };
            (place, free) = (place + step, unsqueezed);
            if step.length() <= self.tolerance {
                break;
            }
        }
        (place, free)
    }

    /// The step that ends nearest to `home` and clears every neighbour. Failing that, it gives
    /// way to moving bodies as little as it can, and to the level only when that is not enough.
    fn best_step(
        &self,
        neighbors: &[Neighbor<S>],
        home: Precise<S>,
        radius: f64,
        limit: f64,
    ) -> (Precise<S>, bool) {
        let solve = |squeeze: Squeeze| {
            let planes = neighbors.iter().map(move |neighbor| {
                // However tight it gets, the centre stays on its side of every wall.
                let allowed = match neighbor.fixed {
                    true => squeeze.fixed.min(neighbor.depth.max(radius / 2.0)),
                    false => squeeze.moving,
                };
                Plane {
                    normal: neighbor.normal,
                    offset: neighbor.depth - allowed,
                }
            });
            nearest_allowed(home, planes).filter(|&step| (step - home).length() <= limit)
        };
        if let Some(step) = solve(Squeeze {
            fixed: 0.0,
            moving: 0.0,
        }) {
            return (step, true);
        }
        let deepest = neighbors
            .iter()
            .map(|neighbor| neighbor.depth)
            .fold(0.0, f64::max);
        let fixed = self.least_that_works(deepest, |fixed| {
            solve(Squeeze {
                fixed,
                moving: f64::INFINITY,
            })
            .is_some()
        });
        let moving = self.least_that_works(deepest + limit, |moving| {
            solve(Squeeze { fixed, moving }).is_some()
        });
        (
            solve(Squeeze { fixed, moving }).unwrap_or(Precise::zero()),
            false,
        )
    }

    /// Bisects for the least squeeze up to `most`, and adds a little, so that the circle does not
    /// wander off for a gain that is only rounding.
    fn least_that_works(&self, most: f64, works: impl Fn(f64) -> bool) -> f64 {
        if works(0.0) {
            return 0.0;
        }
        let (mut fails, mut enough) = (0.0, most);
        for _ in 0..f64::MANTISSA_DIGITS {
            let middle = (fails + enough) / 2.0;
            *(if works(middle) {
                &mut enough
            } else {
                &mut fails
            }) = middle;
            if enough - fails <= self.tolerance / 16.0 {
                break;
            }
        }
        enough + self.tolerance / 8.0
    }

    /// Whether a centre that goes straight from one place to the other meets a facet.
    pub(super) fn crosses_a_wall(&self, from: Precise<S>, to: Precise<S>) -> bool {
        let mut crosses = false;
        self.search
            .for_each_near(from, (to - from).length(), |collider| {
                if let Primitive::Facet(wall) = self.search.state.solid(collider).core
                    && !self.search.lets_through(collider, from, 0.0, to - from)
                {
                    crosses |= wall.is_crossed(from, to);
                }
            });
        crosses
    }
}
