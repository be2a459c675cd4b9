//! What every reader of worlds gives.

use crate::generic::{D2, D3, World};

/// The time step of a file that names none.
pub(crate) const DEFAULT_DT: f32 = 1.0 / 60.0;

/// A world whose dimension is known only once its input has been read.
pub(crate) enum AnyWorld {
    Two(Box<World<D2>>),
    Three(Box<World<D3>>),
}

/// Evaluates `$body`, which is compiled for each dimension, with `$world` bound to the boxed world.
macro_rules! with_world {
    ($any:expr, $world:pat => $body:expr) => {
        match $any {
            $crate::formats::AnyWorld::Two($world) => $body,
            $crate::formats::AnyWorld::Three($world) => $body,
        }
    };
}
pub(crate) use with_world;

impl AnyWorld {
    /// With the default settings.
    pub(crate) fn empty(dimensions: usize) -> Self {
        match dimensions {
            2 => Self::Two(Box::default()),
            _ => Self::Three(Box::default()),
        }
    }
}

/// A world as a file describes it.
pub(crate) struct LoadedWorld {
    pub(crate) world: AnyWorld,
    pub(crate) dt: f32,
    pub(crate) warnings: Vec<String>,
}
