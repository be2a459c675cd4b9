//! A body, as a caller describes it and reads it back.

use std::fmt;
use std::str::FromStr;

use super::Error;
use super::limits::{FINITE, MASS, NON_NEGATIVE, RADIUS, SHARE};
use crate::Vec2;

/// What moves a body, and what it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
    /// In the order of their numbers in a snapshot.
    pub(super) const ALL: [Self; 4] = [Self::Dynamic, Self::Static, Self::Kinematic, Self::OneWay];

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
    pub(super) fn is_pushed(self) -> bool {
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

/// A solid disc.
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
#[non_exhaustive]
pub struct Body {
    /// The centre.
    pub position: Vec2,
    /// In lengths a second.
    pub velocity: Vec2,
    /// Anticlockwise, in radians. A step wraps it into -π to π.
    pub angle: f32,
    /// Anticlockwise, in radians a second.
    pub spin: f32,
    /// From 1e-15 to 1e15.
    pub radius: f32,
    /// From 1e-30 to 1e31.
    pub mass: f32,
    /// From 0 to 1. A contact takes the smaller of its two.
    pub restitution: f32,
    /// Coulomb's coefficient. A contact takes the smaller of its two.
    pub friction: f32,
    /// What moves it, and what it moves.
    pub kind: Kind,
    /// The layers that it is on, a bit each.
    pub layers: u32,
    /// The layers that it meets. Two things meet when each is on a layer in the other's mask.
    pub mask: u32,
    /// A sensor reports what it overlaps as events, but neither pushes nor is pushed.
    pub sensor: bool,
    /// Yours. The engine only keeps it.
    pub user: u64,
}

impl Body {
    /// A dynamic body at rest: density 1, restitution 0, friction 0.5, on layer 1, meeting all.
    pub fn new(position: impl Into<Vec2>, radius: f32) -> Self {
        let body = Self {
            position: position.into(),
            velocity: Vec2::ZERO,
            angle: 0.0,
            spin: 0.0,
            radius,
            mass: 0.0,
            restitution: 0.0,
            friction: 0.5,
            kind: Kind::Dynamic,
            layers: 1,
            mask: u32::MAX,
            sensor: false,
            user: 0,
        };
        body.with_density(1.0)
    }

    /// Sets the velocity.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self {
            velocity: velocity.into(),
            ..self
        }
    }

    /// Sets the spin.
    #[must_use]
    pub fn with_spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// Sets the mass.
    #[must_use]
    pub fn with_mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets the mass to `density` times the area.
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        self.with_mass(density * std::f32::consts::PI * self.radius * self.radius)
    }

    /// Sets the restitution.
    #[must_use]
    pub fn with_restitution(self, restitution: f32) -> Self {
        Self {
            restitution,
            ..self
        }
    }

    /// Sets the friction.
    #[must_use]
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets the kind.
    #[must_use]
    pub fn with_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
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

    /// Makes it a sensor, or solid.
    #[must_use]
    pub fn with_sensor(self, sensor: bool) -> Self {
        Self { sensor, ..self }
    }

    /// Sets the user value.
    #[must_use]
    pub fn with_user(self, user: u64) -> Self {
        Self { user, ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        FINITE.check_vector("position", self.position)?;
        FINITE.check_vector("velocity", self.velocity)?;
        FINITE.check("angle", self.angle)?;
        FINITE.check("spin", self.spin)?;
        RADIUS.check("radius", self.radius)?;
        MASS.check("mass", self.mass)?;
        SHARE.check("restitution", self.restitution)?;
        NON_NEGATIVE.check("friction", self.friction)
    }
}
