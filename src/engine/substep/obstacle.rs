//! What a body meets outside its own flock. Nothing that it does moves such a thing.

use super::scene::Scene;
use crate::Vec2;
use crate::engine::level::Form;
use crate::engine::role::Role;
use crate::engine::{Kind, Target};
use crate::geometry::{Aabb, Precise, Segment};
use crate::simd::dispatch;

/// The second party of a contact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Other {
    /// A row of the same flock.
    Peer(u32),
    /// The slot of a body that rests, or is in an earlier flock.
    Body(u32),
    /// The key of a wall.
    Wall(u32),
}

/// A wall, or a circle as a point with a radius, on a straight path.
pub(super) struct Obstacle {
    /// At the start of the step.
    pub(super) form: Form,
    pub(super) radius: f64,
    pub(super) travel: Precise,
    pub(super) velocity: Vec2,
    pub(super) rim: f32,
    pub(super) restitution: f32,
    pub(super) friction: f32,
}

impl Obstacle {
    pub(super) fn is_wall(&self) -> bool {
        self.radius == 0.0
    }

    /// The radius by which tolerances scale in a contact with a body of `radius`.
    pub(super) fn smaller(&self, radius: f64) -> f64 {
        if self.is_wall() {
            radius
        } else {
            radius.min(self.radius)
        }
    }
}

impl Scene<'_> {
    /// The slot of a body. A peer's row counts from the start of the flock.
    fn slot_of(&self, other: Other) -> Result<usize, usize> {
        match other {
            Other::Peer(row) => Ok(self.first_slot + row as usize),
            Other::Body(slot) => Ok(slot as usize),
            Other::Wall(key) => Err(key as usize),
        }
    }

    pub(super) fn role_of(&self, other: Other) -> Role {
        self.slot_of(other).map_or_else(
            |key| self.level.walls[key].role,
            |slot| self.bodies.columns.role[slot],
        )
    }

    pub(super) fn serial_of(&self, other: Other) -> u64 {
        self.slot_of(other).map_or_else(
            |key| self.level.walls[key].serial,
            |slot| self.bodies.columns.serial[slot],
        )
    }

    pub(super) fn target_of(&self, other: Other) -> Target {
        match self.slot_of(other) {
            Ok(slot) => Target::Body(self.bodies.columns.id[slot]),
            Err(key) => Target::Shape(self.level.walls[key].shape),
        }
    }

    /// The slot of `other`, if it is a sleeper that a body of this flock would move.
    pub(super) fn sleeper_moved(&self, role: Role, other: Other) -> Option<usize> {
        let slot = self.slot_of(other).ok()?;
        (self.bodies.is_asleep(slot) && self.bodies.columns.role[slot].yields_to(role))
            .then_some(slot)
    }

    /// Whether `other` is awake in a way that wakes what it touches.
    pub(super) fn is_stirring(&self, other: Other) -> bool {
        let columns = &self.bodies.columns;
        self.slot_of(other).is_ok_and(|slot| {
            slot < self.bodies.awake()
                && (columns.role[slot].kind != Kind::Kinematic || columns.still[slot] == 0.0)
        })
    }

    #[inline]
    pub(super) fn obstacle(&self, other: Other) -> Obstacle {
        let at_rest = |form: Form, radius: f32, restitution: f32, friction: f32| Obstacle {
            form,
            radius: radius.into(),
            travel: Precise::ZERO,
            velocity: Vec2::ZERO,
            rim: 0.0,
            restitution,
            friction,
        };
        let slot = match self.slot_of(other) {
            Ok(slot) => slot,
            Err(key) => {
                let wall = &self.level.walls[key];
                return at_rest(wall.form, 0.0, wall.restitution, wall.friction);
            }
        };
        let columns = &self.bodies.columns;
        let start = columns.position(slot);
        let point = Form::Segment(Segment::new(start, start));
        let resting = at_rest(
            point,
            columns.radius[slot],
            columns.restitution[slot],
            columns.friction[slot],
        );
        let Some(flock) = self.ahead.iter().find(|flock| flock.slots.contains(&slot)) else {
            return resting;
        };
        let row = slot - flock.slots.start;
        let [vx, vy, rim, _] = flock.motion[row].0;
        Obstacle {
            travel: flock.flight(row).at(1.0) - start.precise(),
            velocity: Vec2::new(vx, vy),
            rim,
            ..resting
        }
    }

    /// Whether there is anything but planes outside this flock.
    pub(super) fn has_scenery(&self) -> bool {
        self.level.segments.len() + self.bodies.resting.len() > 0
            || self.ahead.iter().any(|flock| !flock.slots.is_empty())
    }

    /// Visits each segment and each body outside this flock whose box meets `region`, in no fixed
    /// order. Returns the tests made.
    pub(super) fn query_scenery(&self, region: Aabb, mut visit: impl FnMut(Other, Aabb)) -> u64 {
        let (bodies, level) = (self.bodies, self.level);
        let mut tests = level.segments.query(region, |key| {
            visit(Other::Wall(key), level.walls[key as usize].bounds)
        });
        tests += bodies.resting.query(region, |index| {
            let slot = bodies.slot_at(index);
            visit(
                Other::Body(slot as u32),
                bodies.columns.circle(slot).bounds(),
            );
        });
        for flock in self.ahead.iter().filter(|flock| !flock.slots.is_empty()) {
            let mut visit = |row: usize| {
                visit(
                    Other::Body((flock.slots.start + row) as u32),
                    flock.bounds.body(row),
                )
            };
            tests += dispatch!(self.rules.simd, |lanes| flock
                .bounds
                .query(lanes, region, &mut visit));
        }
        tests
    }

    pub(super) fn planes(&self) -> impl Iterator<Item = (Other, Aabb)> {
        self.level
            .planes
            .iter()
            .map(|&key| (Other::Wall(key), self.level.walls[key as usize].bounds))
    }
}
