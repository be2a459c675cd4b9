//! What can be varied in a scene.

use crate::lab::Error;

/// The size, seed and variations of a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How many moving bodies there are, up to [`Options::MAX_BODIES`].
    pub bodies: usize,
    /// Which of the scene's random arrangements to take. Default 1.
    pub seed: u64,
    /// A factor on the bodies per unit of area or volume, from 0.001 to 1,000. Default 1.
    pub density: f32,
    /// The largest radius over the smallest, from 1 to 10,000. Default: the scene's own.
    pub spread: Option<f32>,
    /// A factor on every speed, from 0 to 1,000. Default 1.
    pub speed: f32,
    /// Whether a world's lattice is added in random order, or row by row. The bodies are the same
    /// either way. Default: the scene's own.
    pub shuffled: Option<bool>,
}

impl Options {
    /// The most bodies that a built-in scene makes.
    pub const MAX_BODIES: usize = 50_000_000;

    /// The scene as described, with this many bodies.
    pub fn new(bodies: usize) -> Self {
        Self {
            bodies,
            seed: 1,
            density: 1.0,
            spread: None,
            speed: 1.0,
            shuffled: None,
        }
    }

    /// The same with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.bodies > Self::MAX_BODIES {
            return Err(Error::new(format!(
                "{} bodies are too many: a built-in scene has at most {}",
                self.bodies,
                Self::MAX_BODIES
            )));
        }
        for (name, value, low, high) in [
            ("density", self.density, 0.001, 1_000.0),
            ("spread", self.spread.unwrap_or(1.0), 1.0, 10_000.0),
            ("speed", self.speed, 0.0, 1_000.0),
        ] {
            if !(low..=high).contains(&value) {
                return Err(Error::new(format!(
                    "the {name} is {value}; it must be from {low} to {high}"
                )));
            }
        }
        Ok(())
    }

    /// The smallest and largest radius of a scene whose own spread is `usual`.
    pub(super) fn radii(&self, usual: f32) -> [f64; 2] {
        [0.5 / f64::from(self.spread.unwrap_or(usual)), 0.5]
    }
}
