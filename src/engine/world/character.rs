//! A character controller, over casts and slides.

use std::ops::ControlFlow;

use super::World;
use crate::engine::dimension::Dimension;
use crate::engine::model::limits::{DT, FINITE, NON_NEGATIVE, RADIUS, SLOPE};
use crate::engine::model::{Error, Target};
use crate::engine::query::{Filter, Hit};
use crate::engine::store::{Collider, Column, Region, Role};
use crate::geometry::generic::{Aabb, Ball};
use crate::geometry::{Euclidean, Pose, Precise, RoundedBox, Solid, rotation};

/// The radii by which the ball that feels for the ground is smaller, so that it misses the walls beside it.
const PROBE_MARGIN: f32 = 0.02;
/// Radii of gap under a character that are left as they are. Closing them would make it creep downhill.
const RESTING_GAP: f32 = 0.002;
/// The most times that a move stops at the ground or a steep slope, and goes on.
const LEGS: usize = 4;

/// A ball that walks, jumps and rides platforms. It is no body: it changes nothing in the world.
///
/// Up is against the world's gravity. Set its velocity as the player asks, and step it after the world.
///
/// ```
/// use marbles::{Character, Shape, World};
///
/// let mut world = World::default();
/// world.add_shape(Shape::segment([-9.0, -3.0], [9.0, 3.0]))?;
/// let mut hero = Character::new([0.0, 2.0], 0.5);
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
///     hero.step(&world, 1.0 / 60.0)?;
/// }
/// assert!(hero.ground().is_some() && hero.position.x.abs() < 0.001);
/// # Ok::<(), marbles::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character<S: Dimension> {
    /// The centre.
    pub position: S::Vector,
    /// Its own, without that of the ground. On the ground, an upward part is a jump.
    pub velocity: S::Vector,
    /// From 1e-15 to 1e15.
    pub radius: f32,
    /// The steepest slope that it stands on and climbs, in radians up to 1.5. 0.8 by default, or 46 degrees.
    pub max_slope: f32,
    /// The radii of drop that it follows the ground down, beyond what that slope explains. 0.5 by default.
    pub snap: f32,
    /// The highest ledge that it walks up onto, as a length. 0 by default: it then climbs only what its round foot does.
    pub step_height: f32,
    /// What stops it. Leave out the kinematic body that stands for it, if there is one.
    pub filter: Filter,
    pub(crate) ground: Option<Hit<S>>,
    /// Where the ground's own space had the character when it last stood there.
    pub(crate) foothold: S::Vector,
    /// The world's count of steps when it last moved.
    pub(crate) steps: u64,
}

impl<S: Dimension> Character<S> {
    /// At rest, and not yet on the ground.
    pub fn new(position: impl Into<S::Vector>, radius: f32) -> Self {
        Self {
            position: position.into(),
            velocity: S::Vector::ZERO,
            radius,
            max_slope: 0.8,
            snap: 0.5,
            step_height: 0.0,
            filter: Filter::default(),
            ground: None,
            foothold: S::Vector::ZERO,
            steps: u64::MAX,
        }
    }

    /// What it stands on after its latest step.
    pub fn ground(&self) -> Option<Hit<S>> {
        self.ground
    }

    /// Rides the ground, falls or walks for `dt` seconds, and finds the ground again.
    ///
    /// # Errors
    /// If a field or `dt` is out of range. The character is then unchanged.
    pub fn step(&mut self, world: &World<S>, dt: f32) -> Result<(), Error> {
        FINITE.check("position", self.position)?;
        FINITE.check("velocity", self.velocity)?;
        RADIUS.check("radius", self.radius)?;
        SLOPE.check("max_slope", self.max_slope)?;
        NON_NEGATIVE.check("snap", self.snap)?;
        NON_NEGATIVE.check("step_height", self.step_height)?;
        if dt == 0.0 {
            return Ok(());
        }
        DT.check("dt", dt)?;
        let (sine, cosine) = rotation::sin_cos(self.max_slope.into());
        let up = -world.settings().gravity.normalize_or_zero();
        let mut walk = Walk {
            character: *self,
            world,
            up,
            least_rise: cosine as f32,
        };
        walk.step(dt, (sine / cosine) as f32)?;
        *self = walk.character;
        Ok(())
    }
}

struct Walk<'a, S: Dimension> {
    character: Character<S>,
    world: &'a World<S>,
    up: S::Vector,
    /// The least upward part of the normal of ground.
    least_rise: f32,
}

impl<S: Dimension> Walk<'_, S> {
    /// `grade` is the rise over the run of the steepest ground.
    fn step(&mut self, dt: f32, grade: f32) -> Result<(), Error> {
        let (belt, up) = (self.ride()?, self.up);
        let steps = self.world.steps();
        if std::mem::replace(&mut self.character.steps, steps) < steps {
            self.give_way()?;
        }
        let Character {
            velocity,
            radius,
            snap,
            ground,
            ..
        } = self.character;
        // Rounding leaves a little of a level velocity along a slanted `up`.
        let ground = ground.filter(|_| velocity.dot(up) <= 1e-5 * velocity.length());
        let mut reach = RESTING_GAP * radius;
        if let Some(Hit { normal, point, .. }) = ground {
            self.character.velocity = self.level(velocity);
            let run = (self.character.velocity + self.level(belt)) * dt;
            let start = self.character;
            self.travel(run - up * (run.dot(normal) / up.dot(normal)))?;
            let left = run - self.level(self.character.position - start.position);
            if start.step_height > 0.0
                && left.dot(run) > 0.01 * run.length_squared()
                && self.climb(left, point)?
            {
                self.character.velocity = start.velocity;
                return Ok(());
            }
            reach += snap * radius + grade * run.length();
        } else {
            let gravity = self.world.settings().gravity;
            self.character.velocity = velocity + gravity * dt;
            let flight = (velocity + gravity * (0.5 * dt)) * dt;
            // What is left of the flight takes it off a slope again.
            if self.travel(flight)? {
                reach += grade * self.level(flight).length();
            }
        }
        self.character.ground = None;
        if ground.is_some() || self.character.velocity.dot(up) <= 0.0 {
            self.find_ground(reach)?;
        }
        Ok(())
    }

    /// Goes over what has stopped it short by `left`, if that is a ledge which it can stand on, and low enough
    /// above its `foot`. Returns whether it did.
    fn climb(&mut self, left: S::Vector, foot: S::Vector) -> Result<bool, Error> {
        let (before, up) = (self.character, self.up);
        let Character {
            radius,
            step_height,
            filter,
            ..
        } = before;
        let blocked = self.slide(left, filter)?.hits;
        let Some(ledge) = blocked
            .iter()
            .find(|hit| hit.normal.dot(up) < self.least_rise && hit.normal.dot(left) < 0.0)
        else {
            return Ok(false);
        };
        // It can stand on an edge only with its centre nearly over that.
        let (inward, edge) = (
            -self.level(ledge.normal).normalize_or_zero(),
            self.level(ledge.point - before.position).length(),
        );
        let overhang = 0.9 * radius * (1.0 - self.least_rise * self.least_rise).sqrt();
        let onward = left + inward * (edge - overhang - left.dot(inward)).max(0.0);
        let lift = step_height + (foot - before.position).dot(up) + (1.0 + PROBE_MARGIN) * radius;
        for motion in [up * lift, onward] {
            self.character.position = self.slide(motion, filter)?.position;
        }
        self.character.ground = None;
        let moved = self.character.position - before.position;
        if moved.dot(inward) > 0.5 * onward.dot(inward) {
            self.find_ground(moved.dot(up))?;
        }
        let fits =
            |ground: Hit<S>| (ground.point - foot).dot(up) <= step_height + RESTING_GAP * radius;
        let has_climbed = self.character.ground.is_some_and(fits);
        if !has_climbed {
            self.character = before;
        }
        Ok(has_climbed)
    }

    /// Moves with the ground since the last step, and returns the velocity of its surface.
    fn ride(&mut self) -> Result<S::Vector, Error> {
        let Character {
            position,
            foothold,
            filter,
            ground,
            ..
        } = self.character;
        let Some((ground, pose)) = ground.and_then(|hit| Some((hit, self.pose(hit.target)?)))
        else {
            return Ok(S::Vector::ZERO);
        };
        let (center, reach) = (pose.place(foothold), 1.1 * self.character.radius);
        let mut belt: Option<(f64, u64, S::Vector)> = None;
        let level = &self.world.engine.state.level;
        level.query(Ball::new(center, reach).bounds(), |key| {
            let (wall, serial) = (level.wall(key), level.serial(key));
            let distance = wall.primitive.separation(center.precise()).distance;
            if Target::Shape(wall.surface.id) == ground.target
                && belt.is_none_or(|nearest| (distance, serial) < (nearest.0, nearest.1))
            {
                belt = Some((distance, serial, wall.surface_velocity()));
            }
        });
        // The ground is where it was if that gives the same foothold. If the game has moved the character
        // elsewhere, it rides nothing.
        let is_there = (position - ground.point).length() <= reach;
        if is_there && pose.undo(position.precise()).rounded() != foothold {
            self.character.position = self
                .slide(center - position, filter.also_ignoring(ground.target))?
                .position;
        }
        Ok(belt
            .filter(|_| is_there)
            .map_or(S::Vector::ZERO, |(.., velocity)| velocity))
    }

    /// Lets each shape and kinematic body that has just swept over it push it ahead.
    fn give_way(&mut self) -> Result<(), Error> {
        let Character {
            position,
            radius,
            filter,
            ground,
            ..
        } = self.character;
        let (state, center) = (&self.world.engine.state, position.precise());
        let stops = |target: Target, role: Role| {
            ground.is_none_or(|hit| hit.target != target)
                && filter.solid_only().admits(target, role)
        };
        // Seen from what moved, it has come `from` elsewhere.
        let touch = |other: Collider, from: Precise<S>| {
            let Solid { core, radius: its } = state.solid(other);
            let touch = core.first_touch(from, center - from, f64::from(radius) + its)?;
            let depth = -(center - from).dot(touch.normal) * (1.0 - touch.time);
            (depth > 0.0).then_some((touch.time, state.serial(other), touch.normal * depth))
        };
        let mut pushes = Vec::new();
        for (stored, from) in state.level.carried(position) {
            let (target, mut first) = (Target::Shape(stored.id), None::<(f64, u64, Precise<S>)>);
            if stops(target, Role::of_shape(&stored.shape)) {
                let swept = RoundedBox {
                    core: Aabb::new(from.rounded(), position),
                    radius,
                };
                let _ = stored.try_facets(swept, &mut 0, &mut |key| {
                    let next = touch(Collider::Wall(key), from)
                        .filter(|_| !state.level.wall(key).lets_through(from, radius.into()));
                    first = next
                        .filter(|next| {
                            first.is_none_or(|first| (next.0, next.1) < (first.0, first.1))
                        })
                        .or(first);
                    ControlFlow::Continue(())
                });
            }
            pushes.extend(first.map(|(_, serial, push)| (serial, target, push)));
        }
        let columns = &state.bodies.columns;
        for slot in state
            .bodies
            .range(Region::Kinematic)
            .filter(|&slot| !columns.role[slot].sensor)
        {
            let (target, travel) = (
                Target::Body(columns.id[slot]),
                columns.position.at(slot) - columns.previous.at(slot),
            );
            let first = stops(target, columns.role[slot])
                .then(|| touch(Collider::Body(slot as u32), center + travel.precise()));
            pushes.extend(
                first
                    .flatten()
                    .map(|(_, serial, push)| (serial, target, push)),
            );
        }
        pushes.sort_unstable_by_key(|&(serial, ..)| serial);
        for (_, target, push) in pushes {
            self.character.position = self
                .slide(push.rounded(), filter.also_ignoring(target))?
                .position;
        }
        Ok(())
    }

    /// Slides, but neither up a slope that is too steep nor down one that it lands on. Returns whether it landed.
    fn travel(&mut self, mut motion: S::Vector) -> Result<bool, Error> {
        let (up, filter, mut has_landed) = (self.up, self.character.filter, false);
        for _ in 0..LEGS {
            let slide = self.slide(motion, filter)?;
            // The direction along which a hit ends the rest of the motion, if sliding would not.
            let barrier = |hit: &Hit<S>| {
                let (rise, outward) = (
                    hit.normal.dot(up),
                    self.level(hit.normal).normalize_or_zero(),
                );
                let is_ground = rise >= self.least_rise;
                let (barrier, applies) = if is_ground {
                    (up, self.character.velocity.dot(up) < 0.0)
                } else {
                    (outward, rise > 0.0)
                };
                let enters =
                    motion.dot(hit.normal) < 0.0 && motion.dot(barrier) < -1e-5 * motion.length();
                (applies && enters).then_some((hit.time, barrier))
            };
            let Some((time, barrier)) = slide.hits.iter().find_map(barrier) else {
                let progress = (slide.position - self.character.position).length();
                self.character.position = slide.position;
                for &Hit { normal, .. } in slide.hits.iter() {
                    let rise = normal.dot(up);
                    // On a steep slope the fall goes on, so it slides alike whatever the game does to its level velocity.
                    let slips = rise > 0.0 && progress > 0.25 * motion.length();
                    if rise < self.least_rise && !slips {
                        self.stop_along(normal);
                    }
                }
                break;
            };
            has_landed |= barrier == up;
            self.character.position = self.slide(motion * time, filter)?.position;
            motion = (motion - barrier * motion.dot(barrier)) * (1.0 - time);
            self.stop_along(barrier);
        }
        Ok(has_landed)
    }

    /// Goes down to ground that is within `reach`.
    fn find_ground(&mut self, reach: f32) -> Result<(), Error> {
        let Character {
            position,
            radius,
            filter,
            ..
        } = self.character;
        let margin = PROBE_MARGIN * radius;
        let (probe, depth) = (
            Ball::new(position, radius - margin),
            reach + margin / self.least_rise,
        );
        let hit = self.world.cast_ball(
            probe,
            -self.up * depth,
            filter.solid_only().ignoring_what_it_leaves(),
        )?;
        let Some(hit) = hit.filter(|hit| hit.normal.dot(self.up) >= self.least_rise) else {
            return Ok(());
        };
        let gap = hit.time * depth - margin / hit.normal.dot(self.up);
        if gap > reach {
            return Ok(());
        }
        if gap > RESTING_GAP * radius {
            self.character.position = self.slide(-self.up * gap, filter)?.position;
        }
        let foothold = self
            .pose(hit.target)
            .map(|pose| pose.undo(self.character.position.precise()).rounded());
        self.character.foothold = foothold.unwrap_or_default();
        self.character.ground = Some(Hit { time: 0.0, ..hit });
        self.character.velocity = self.level(self.character.velocity);
        Ok(())
    }

    fn slide(
        &self,
        motion: S::Vector,
        filter: Filter,
    ) -> Result<crate::engine::query::Slide<S>, Error> {
        self.world.move_and_slide(
            Ball::new(self.character.position, self.character.radius),
            motion,
            0.0,
            filter,
        )
    }

    /// Takes out the velocity that leads against a normal.
    fn stop_along(&mut self, normal: S::Vector) {
        let velocity = self.character.velocity;
        self.character.velocity = velocity - normal * velocity.dot(normal).min(0.0);
    }

    /// Without its part along `up`.
    fn level(&self, vector: S::Vector) -> S::Vector {
        vector - self.up * vector.dot(self.up)
    }

    /// `None` for what has been removed. A body carries a character by its centre alone.
    fn pose(&self, target: Target) -> Option<Pose<S>> {
        match target {
            Target::Shape(id) => Some(self.world.shape(id).ok()?.pose()),
            Target::Body(id) => {
                let bodies = &self.world.engine.state.bodies;
                Some(Pose::shift(
                    bodies.columns.position.at(bodies.slot(id).ok()?).precise(),
                ))
            }
        }
    }
}
