//! A body, as a caller describes it and reads it back.

use std::fmt;
use std::str::FromStr;

use super::limits::{CEILING, FINITE, MASS, NON_NEGATIVE, RADIUS, SHARE, SIGNED, checked_struct};
use super::{Combine, Error};
use crate::engine::space::Space;
use crate::engine::space::Turning;
use crate::geometry::Euclidean;
use crate::geometry::Spin;

/// What moves a body, and what it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Kind {
    /// Pushes and is pushed.
    #[default]
    Dynamic,
    /// Never moves. Its velocity and spin are held at zero.
    Static,
    /// Moves by its own velocity alone. It pushes and carries others, and is never pushed.
    Kinematic,
    /// Is pushed but never pushes back, and ignores other one-way bodies.
    OneWay,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Dynamic, Self::Static, Self::Kinematic, Self::OneWay];

    /// The name used in scene files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dynamic => "dynamic",
            Self::Static => "static",
            Self::Kinematic => "kinematic",
            Self::OneWay => "one-way",
        }
    }

    /// Whether gravity, forces and contacts act on it.
    pub(crate) fn is_pushed(self) -> bool {
        matches!(self, Self::Dynamic | Self::OneWay)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|kind| kind.name() == name);
        found.ok_or_else(|| Error::UnknownName {
            name: name.into(),
            expected: "dynamic, static, kinematic or one-way",
        })
    }
}

checked_struct! {
    /// A solid disc or sphere.
    ///
    /// ```
    /// use marbles::{Body, World};
    ///
    /// let mut world = World::default();
    /// let id = world.add(Body::new([0.0, 2.0], 0.5).with_mass(3.0).with_restitution(0.8))?;
    /// assert_eq!(world.body(id)?.mass, 3.0);
    /// # Ok::<(), marbles::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(bound = "", default = "Body::plain"))]
    pub struct Body<S: Space> {
        /// The centre.
        position: S::Vector = S::Vector::ZERO, FINITE;
        /// In lengths a second.
        velocity: S::Vector = S::Vector::ZERO, FINITE;
        /// In the plane: anticlockwise, in radians, which a step wraps into -π to π. In space: a
        /// unit quaternion.
        angle: S::Angle = S::Angle::default();
        /// In radians a second. In the plane it is anticlockwise. In space it is a vector along the
        /// axis, by the right hand.
        spin: Spin<S> = Spin::<S>::ZERO, FINITE => with_spin;
        /// From 1e-15 to 1e15.
        radius: f32 = 0.0, RADIUS;
        /// From 1e-30 to 1e31.
        mass: f32 = 0.0, MASS => with_mass;
        /// From 0 to 1.
        restitution: f32 = 0.0, SHARE => with_restitution;
        /// Coulomb's coefficient.
        friction: f32 = 0.5, NON_NEGATIVE => with_friction;
        /// What moves it, and what it moves.
        kind: Kind = Kind::Dynamic => with_kind;
        /// The layers that it is on, a bit each.
        layers: u32 = 1;
        /// The layers that it meets. Two things meet when each is on a layer in the other's mask.
        mask: u32 = u32::MAX;
        /// A sensor reports what it overlaps as events, but neither pushes nor is pushed.
        sensor: bool = false => with_sensor;
        /// Yours. The engine only keeps it.
        user: u64 = 0 => with_user;
        /// How its restitution combines with that of what it touches. The smaller by default.
        restitution_rule: Combine = Combine::Min => with_restitution_rule;
        /// The same for its friction.
        friction_rule: Combine = Combine::Min => with_friction_rule;
        /// The layers whose contacts with it are reported as events, if each side's mask has a layer
        /// of the other. All by default, and 0 opts out.
        event_mask: u32 = u32::MAX => with_event_mask;
        /// The rate, per second, at which its velocity decays, added to the world's.
        linear_damping: f32 = 0.0, NON_NEGATIVE => with_linear_damping;
        /// The same for its spin.
        angular_damping: f32 = 0.0, NON_NEGATIVE => with_angular_damping;
        /// The share of the world's gravity that it feels. 1 by default.
        gravity_scale: f32 = 1.0, SIGNED => with_gravity_scale;
        /// A force that acts in every step. As under gravity, the body can still fall asleep.
        steady_force: S::Vector = S::Vector::ZERO, FINITE;
        /// A dynamic or one-way body is never faster after a step. `f32::MAX` by default.
        max_speed: f32 = f32::MAX, CEILING => with_max_speed;
        /// Whether its spin is held at zero, so that it slides and never rolls.
        fixed_rotation: bool = false => with_fixed_rotation;
    }
}

impl<S: Space> Body<S> {
    /// A dynamic body at rest: density 1, restitution 0, friction 0.5, on layer 1, meeting all.
    pub fn new(position: impl Into<S::Vector>, radius: f32) -> Self {
        let body = Self {
            position: position.into(),
            radius,
            ..Self::plain()
        };
        body.with_density(1.0)
    }

    /// Sets the velocity.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<S::Vector>) -> Self {
        Self {
            velocity: velocity.into(),
            ..self
        }
    }

    /// Sets [`steady_force`](Self::steady_force).
    #[must_use]
    pub fn with_steady_force(self, force: impl Into<S::Vector>) -> Self {
        Self {
            steady_force: force.into(),
            ..self
        }
    }

    /// Sets the mass to `density` times the area, or the volume.
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        self.with_mass((0..S::LEN).fold(density * S::UNIT_BALL, |mass, _| mass * self.radius))
    }

    /// Sets the layers that it is on, and those that it meets.
    #[must_use]
    pub fn with_layers(self, layers: u32, mask: u32) -> Self {
        Self {
            layers,
            mask,
            ..self
        }
    }

    /// Those that the first release did not have.
    pub(crate) fn later_fields(&self) -> ([f32; 4], S::Vector, [u32; 4]) {
        let floats = [
            self.linear_damping,
            self.angular_damping,
            self.gravity_scale,
            self.max_speed,
        ];
        let words = [
            self.restitution_rule as u32,
            self.friction_rule as u32,
            self.event_mask,
            self.fixed_rotation.into(),
        ];
        (floats, self.steady_force, words)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_fields().and_then(|()| self.angle.check())
    }
}
