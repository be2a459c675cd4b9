//! A world of either dimension.

use super::World;
use crate::count::Dim;

/// A world whose dimension is known only at run time.
pub enum AnyWorld {
    /// Of circles.
    Two(Box<World<Dim<2>>>),
    /// Of spheres.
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
    /// The world in the bytes of a snapshot of either dimension.
    ///
    /// # Errors
    /// If they are no snapshot, are damaged, or come from a newer release.
    pub fn from_snapshot(bytes: &[u8]) -> Result<Self, crate::engine::Error> {
        let mut world = Self::empty(crate::engine::snapshot_dimensions(bytes)?);
        with_world!(&mut world, world => world.restore(&super::Snapshot::from_bytes(bytes)?));
        Ok(world)
    }

    /// With the default settings.
    pub(crate) fn empty(dimensions: usize) -> Self {
        match dimensions {
            2 => Self::Two(Box::default()),
            _ => Self::Three(Box::default()),
        }
    }
}
