//! What can be set about a world.

use super::Error;
use super::choice::choice;
use super::fields::settings_fields;
use super::limits::{COUNT, FINITE, NON_NEGATIVE, PASSES, SHARE, checked_struct};
use crate::broad::Pairs;
use crate::engine::space::Space;
use crate::geometry::Euclidean;

choice! {
    /// How contacts are resolved.
    #[derive(Default)]
    pub enum Solver {
        /// Visits each pair once. It has no friction, spin, sleep or continuous collision.
        SinglePass = "single-pass",
        /// Holds piles, lets them sleep, and resolves impacts at the time when they happen.
        #[default]
        Substep = "substep",
    }
}

settings_fields!(checked_struct {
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
    pub struct {}
});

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
