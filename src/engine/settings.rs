//! What can be set about a world.

use std::fmt;
use std::str::FromStr;

use super::Error;
use super::limits::{FINITE, NON_NEGATIVE, PASSES, SHARE};
use crate::Vec2;
use crate::broad::Pairs;

/// How contacts are resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Solver {
    /// Visits each pair once. It has no friction, spin, sleep or continuous collision.
    SinglePass,
    /// Holds piles, lets them sleep, and resolves impacts at the time when they happen.
    #[default]
    Substep,
}

impl Solver {
    /// The name used in scene files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::SinglePass => "single-pass",
            Self::Substep => "substep",
        }
    }
}

impl fmt::Display for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Solver {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = [Self::SinglePass, Self::Substep]
            .into_iter()
            .find(|solver| solver.name() == name);
        found.ok_or_else(|| Error::UnknownName {
            name: name.into(),
            expected: "single-pass or substep",
        })
    }
}

/// The physics of a world. Start from the default and change the fields that you need.
///
/// ```
/// use marbles::{Settings, Vec2, World};
///
/// let mut settings = Settings::default();
/// settings.gravity = Vec2::ZERO;
/// settings.linear_damping = 2.0;
/// let top_down = World::new(settings)?;
/// # Ok::<(), marbles::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The acceleration of dynamic and one-way bodies. (0, -10) by default.
    pub gravity: Vec2,
    /// [`Solver::Substep`] by default.
    pub solver: Solver,
    /// Sub-steps in a step, from 1 to 64. More make resting contacts stiffer. 4 by default.
    pub substeps: u32,
    /// Solver passes in a sub-step, from 1 to 64. 1 by default.
    pub iterations: u32,
    /// Whether resting islands leave the step. On by default.
    pub sleep: bool,
    /// Impacts slower than this do not bounce. 1 by default.
    pub bounce_threshold: f32,
    /// Whether fast bodies are followed along their whole path. On by default.
    pub continuous: bool,
    /// The rate, per second, at which velocity decays. 0 by default.
    pub linear_damping: f32,
    /// The rate, per second, at which spin decays. 0 by default.
    pub angular_damping: f32,
    /// The share of an overlap that the single-pass solver removes in a step. 0.8 by default.
    pub correction: f32,
    /// The overlap that the single-pass solver leaves alone. 0.01 by default.
    pub slop: f32,
    /// A step with more pairs than this is refused. 100 million by default.
    pub pair_limit: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            gravity: Vec2::new(0.0, -10.0),
            solver: Solver::default(),
            substeps: 4,
            iterations: 1,
            sleep: true,
            bounce_threshold: 1.0,
            continuous: true,
            linear_damping: 0.0,
            angular_damping: 0.0,
            correction: 0.8,
            slop: 0.01,
            pair_limit: Pairs::DEFAULT_LIMIT,
        }
    }
}

impl Settings {
    pub(super) fn check(&self) -> Result<(), Error> {
        FINITE.check_vector("gravity", self.gravity)?;
        PASSES.check("substeps", self.substeps as f32)?;
        PASSES.check("iterations", self.iterations as f32)?;
        NON_NEGATIVE.check("bounce_threshold", self.bounce_threshold)?;
        NON_NEGATIVE.check("linear_damping", self.linear_damping)?;
        NON_NEGATIVE.check("angular_damping", self.angular_damping)?;
        SHARE.check("correction", self.correction)?;
        NON_NEGATIVE.check("slop", self.slop)
    }

    pub(super) fn allows_sleep(&self) -> bool {
        self.sleep && self.solver == Solver::Substep
    }
}
