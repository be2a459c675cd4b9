//! What a body meets outside its own set. Nothing that it does moves such a thing.

use crate::engine::model::Kind;
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::store::{Collider, Role, State, Wall};
use crate::geometry::Euclidean;
use crate::geometry::Spin;
use crate::geometry::{Precise, Primitive, Sweep};

/// A wall or a body, on a straight path. A wall that turns has one for each point: see [`near`](Self::near).
pub(crate) struct Obstacle<'a, S: Space> {
    wall: Option<Wall<'a, S>>,
    pub(crate) sweep: Option<&'a Sweep<S>>,
    /// At the start of the step.
    pub(crate) core: Primitive<S>,
    pub(crate) radius: f64,
    pub(crate) displacement: Precise<S>,
    pub(crate) velocity: S::Vector,
    rim_speed: Spin<S>,
    /// Each is tagged with its rule.
    pub(crate) restitution: f32,
    pub(crate) friction: f32,
}

impl<'a, S: Space> Obstacle<'a, S> {
    #[inline]
    pub(crate) fn new(collider: Collider, context: &Context<'a, S>) -> Self {
        let at_rest = |core: Primitive<S>, radius: f32, [restitution, friction]: [f32; 2]| Self {
            wall: None,
            sweep: None,
            core,
            radius: radius.into(),
            displacement: Precise::zero(),
            velocity: S::Vector::ZERO,
            rim_speed: Euclidean::ZERO,
            restitution,
            friction,
        };
        let slot = match collider {
            Collider::Body(slot) => slot as usize,
            Collider::Wall(key) => {
                let wall = context.state.level.wall(key);
                return Self {
                    wall: Some(wall),
                    sweep: wall.sweep,
                    ..at_rest(wall.primitive, wall.surface.radius, wall.surface.material)
                };
            }
        };
        let ball = context.columns.ball(slot);
        let mut obstacle = at_rest(
            Primitive::Point(ball.center),
            ball.radius,
            context.columns.material(slot),
        );
        if let Some(set) = context.earlier.iter().find(|set| set.slots.contains(&slot)) {
            let (row, start) = (slot - set.slots.start, ball.center);
            obstacle.displacement = set.trajectory(row).at(1.0) - start.precise();
            obstacle.velocity = set.motions[row].get().velocity;
            obstacle.rim_speed = set.motions[row].get().rim_speed;
        }
        obstacle
    }

    /// Gives a wall that moves the displacement of what is at `point` when the step starts.
    #[inline]
    pub(crate) fn near(mut self, point: Precise<S>, dt: f32) -> Self {
        if let Some(sweep) = self.sweep {
            self.displacement =
                (sweep.until(1.0).apply(point) - point).limited(f64::from(HUGE * dt.min(1.0)));
        }
        self
    }

    /// That of its spin and its surface, where its outward normal is `normal`.
    #[inline]
    pub(crate) fn rim_speed(&self, normal: Precise<S>) -> Precise<S::SpinAxes> {
        match self.wall.map(|wall| wall.surface_velocity()) {
            Some(velocity) if velocity != S::Vector::ZERO => normal.cross(velocity.precise()),
            _ => self.rim_speed.precise(),
        }
    }

    /// In a step of `dt`.
    pub(crate) fn spin(&self, dt: f32) -> Spin<S> {
        match (self.sweep, self.is_wall()) {
            (Some(sweep), _) => (sweep.turn() * (1.0 / f64::from(dt))).rounded(),
            (None, true) => Euclidean::ZERO,
            (None, false) => self.rim_speed / self.radius as f32,
        }
    }

    #[inline]
    pub(crate) fn lets_through(&self, center: Precise<S>, radius: f64) -> bool {
        self.wall
            .is_some_and(|wall| wall.lets_through(center, radius))
    }

    pub(crate) fn is_wall(&self) -> bool {
        self.wall.is_some()
    }

    /// The radius by which tolerances scale in a contact with a body of `radius`.
    pub(crate) fn smaller_radius(&self, radius: f64) -> f64 {
        if self.is_wall() {
            radius
        } else {
            radius.min(self.radius)
        }
    }
}

/// The slot of `collider`, if it is a sleeper that a body with this role would push.
#[inline]
pub(crate) fn pushed_sleeper<S: Space>(
    state: &State<S>,
    collider: Collider,
    role: Role,
) -> Option<usize> {
    let Collider::Body(slot) = collider else {
        return None;
    };
    let yields = state.bodies.is_asleep(slot as usize) && state.role(collider).yields_to(role);
    yields.then_some(slot as usize)
}

/// Whether `collider` moves in a way that keeps what it touches awake.
pub(crate) fn is_moving<S: Space>(state: &State<S>, collider: Collider) -> bool {
    let slot = match collider {
        Collider::Body(slot) => slot,
        Collider::Wall(key) => return state.level.carries(key),
    };
    let (slot, columns) = (slot as usize, &state.bodies.columns);
    slot < state.bodies.awake()
        && (columns.role[slot].kind != Kind::Kinematic || columns.sleep_time[slot] == 0.0)
}
