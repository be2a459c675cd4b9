//! A world of either dimension.

use super::World;
use crate::count::Dim;

/// A world whose dimension is known only at run time.
pub(crate) enum AnyWorld {
    Two(Box<World<Dim<2>>>),
    Three(Box<World<Dim<3>>>),
}

/// Evaluates `$body`, which is compiled for each dimension, with `$world` bound to the boxed world.
macro_rules! with_world {
    ($any:expr, $world:pat => $body:expr) => {
        match $any {
            $crate::engine::AnyWorld::Two($world) => $body,
            $crate::engine::AnyWorld::Three($world) => $body,
        }
    };
}
pub(crate) use with_world;

#[cfg(feature = "formats")]
impl AnyWorld {
    /// With the default settings.
    pub(crate) fn empty(dimensions: usize) -> Self {
        match dimensions {
            2 => Self::Two(Box::default()),
            _ => Self::Three(Box::default()),
        }
    }
}
