//! Copies of a world's state.

use std::fmt;

use crate::engine::dimension::Dimension;
use crate::engine::model::Error;
use crate::engine::model::limits::DT;
use crate::engine::snapshot::MAGIC;
use crate::engine::store::State;

/// All that decides a world's future: bodies, level, settings, handles and contact history.
///
/// The broad phase, the SIMD level and the threads are not part of it, as they affect no result.
///
/// ```
/// use marbles::{Body, Snapshot, World};
///
/// let mut world = World::default();
/// world.add(Body::new([0.0, 3.0], 0.5))?;
/// let bytes = world.snapshot().to_bytes();
/// world.step(0.1)?;
///
/// let mut replay = World::default();
/// replay.restore(&Snapshot::from_bytes(&bytes)?);
/// replay.step(0.1)?;
/// assert_eq!(replay.hash(), world.hash());
/// # Ok::<(), marbles::Error>(())
/// ```
#[derive(Clone)]
pub struct Snapshot<S: Dimension>(pub(super) State<S>);

impl<S: Dimension> Snapshot<S> {
    /// How the bytes of every snapshot begin.
    #[doc(hidden)]
    pub const MAGIC: [u8; 8] = MAGIC;

    /// The snapshot with a format version and a checksum, the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        S::encode(&self.0)
    }

    /// The same with `dt` as its [`last_dt`](super::World::last_dt), at which the command and Python resume
    /// it. A step sets that too, so this is for a world that has taken none.
    ///
    /// # Errors
    /// If no step could be that long.
    pub fn with_dt(mut self, dt: f32) -> Result<Self, Error> {
        self.0.last_dt = (dt != 0.0)
            .then(|| DT.check("dt", dt).map(|()| dt))
            .transpose()?;
        Ok(self)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this or any earlier release.
    ///
    /// # Errors
    /// If the bytes are no snapshot, are damaged, are of the other dimension, or come from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        S::decode(bytes).map(Self)
    }
}

impl<S: Dimension> fmt::Debug for Snapshot<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.summary(formatter, "Snapshot")
    }
}
