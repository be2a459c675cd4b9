//! What every reader of worlds gives.

use crate::engine::AnyWorld;

/// The time step of a file that names none.
pub(crate) const DEFAULT_DT: f32 = 1.0 / 60.0;

/// A world as a file describes it.
pub(crate) struct LoadedWorld {
    pub(crate) world: AnyWorld,
    pub(crate) dt: f32,
    pub(crate) warnings: Vec<String>,
}
