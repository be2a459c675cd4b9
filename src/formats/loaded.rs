//! What every reader of worlds gives.

use crate::engine::AnyWorld;

/// The time step of a file that names none.
pub(crate) const DEFAULT_DT: f32 = 1.0 / 60.0;

/// A world as a file describes it.
#[non_exhaustive]
pub struct LoadedWorld {
    /// Its settings, level, bodies and links.
    pub world: AnyWorld,
    /// The time step.
    pub dt: f32,
    /// What is odd about the file, but no reason to refuse it.
    pub warnings: Vec<String>,
}
