//! A body, as a caller describes it and reads it back.

use super::choice::choice;
use super::fields::body_fields;
use super::limits::{CEILING, FINITE, MASS, NON_NEGATIVE, RADIUS, SHARE, SIGNED, checked_struct};
use super::{Combine, Error};
use crate::engine::space::Space;
use crate::engine::space::Turning;
use crate::geometry::Euclidean;
use crate::geometry::Spin;

choice! {
    /// What moves a body, and what it moves.
    #[derive(Default)]
    pub enum Kind {
        /// Pushes and is pushed.
        #[default]
        Dynamic = "dynamic",
        /// Never moves. Its velocity and spin are held at zero.
        Static = "static",
        /// Moves by its own velocity alone. It pushes and carries others, and is never pushed.
        Kinematic = "kinematic",
        /// Is pushed but never pushes back, and ignores other one-way bodies.
        OneWay = "one-way",
    }
}

impl Kind {
    /// Whether gravity, forces and contacts act on it.
    pub(crate) fn is_pushed(self) -> bool {
        matches!(self, Self::Dynamic | Self::OneWay)
    }
}

body_fields!(checked_struct {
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
    pub struct {}
});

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

    /// Tells whether a world would take it, so that a batch can be refused before any of it is added.
    ///
    /// # Errors
    /// If a field is out of its range.
    pub fn check(&self) -> Result<(), Error> {
        self.check_fields().and_then(|()| self.angle.check())
    }
}
