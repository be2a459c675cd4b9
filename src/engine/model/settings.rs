//! What can be set about a world.

use std::fmt;
use std::str::FromStr;

use super::Error;
use super::limits::{FINITE, NON_NEGATIVE, PASSES, SHARE, checked_struct};
use crate::broad::Pairs;
use crate::engine::space::Space;
use crate::geometry::Euclidean;

/// How contacts are resolved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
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

checked_struct! {
    /// The physics of a world.
    ///
    /// ```
    /// use marbles::{Settings, World};
    ///
    /// let top_down = World::new(Settings::default().with_gravity([0.0, 0.0]).with_linear_damping(2.0))?;
    /// # Ok::<(), marbles::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(bound = "", default = "Settings::plain"))]
    pub struct Settings<S: Space> {
        /// The acceleration of dynamic and one-way bodies. 10 down the y axis by default.
        gravity: S::Vector = S::Vector::along(1, -10.0), FINITE;
        /// [`Solver::Substep`] by default.
        solver: Solver = Solver::Substep => with_solver;
        /// Sub-steps in a step, from 1 to 64. More make resting contacts stiffer. 4 by default.
        substeps: u32 = 4, PASSES => with_substeps;
        /// Solver passes in a sub-step, from 1 to 64. 1 by default.
        iterations: u32 = 1, PASSES => with_iterations;
        /// Whether resting islands leave the step. On by default.
        sleep: bool = true => with_sleep;
        /// Impacts slower than this do not bounce. 1 by default.
        bounce_threshold: f32 = 1.0, NON_NEGATIVE => with_bounce_threshold;
        /// Whether fast bodies are followed along their whole path. On by default.
        continuous: bool = true => with_continuous;
        /// The rate, per second, at which velocity decays. 0 by default.
        linear_damping: f32 = 0.0, NON_NEGATIVE => with_linear_damping;
        /// The rate, per second, at which spin decays. 0 by default.
        angular_damping: f32 = 0.0, NON_NEGATIVE => with_angular_damping;
        /// The share of an overlap that the single-pass solver removes in a step. 0.8 by default.
        correction: f32 = 0.8, SHARE => with_correction;
        /// The overlap that the single-pass solver leaves alone. 0.01 by default.
        slop: f32 = 0.01, NON_NEGATIVE => with_slop;
        /// A step with more pairs than this is refused. 100 million by default.
        pair_limit: usize = Pairs::DEFAULT_LIMIT => with_pair_limit;
        /// Only what is on one of these layers has events. All by default.
        event_layers: u32 = u32::MAX => with_event_layers;
    }
}

impl<S: Space> Default for Settings<S> {
    fn default() -> Self {
        Self::plain()
    }
}

impl<S: Space> Settings<S> {
    /// Sets [`gravity`](Self::gravity).
    #[must_use]
    pub fn with_gravity(self, gravity: impl Into<S::Vector>) -> Self {
        Self {
            gravity: gravity.into(),
            ..self
        }
    }

    pub(crate) fn allows_sleep(&self) -> bool {
        self.sleep && self.solver == Solver::Substep
    }
}
