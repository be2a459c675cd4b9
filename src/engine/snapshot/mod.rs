//! Copies of a world's state, in memory and as bytes.

mod bytes;
mod decode;
mod digest;
mod encode;

use super::model::Error;
use super::store::State;
pub(super) use digest::Digest;

const VERSION: u32 = 2;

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
#[derive(Clone, Debug)]
pub struct Snapshot(pub(super) State);

impl Snapshot {
    /// How the bytes of every snapshot begin.
    pub const MAGIC: [u8; 8] = *b"\x89MARBLES";

    /// The snapshot with a format version and a checksum, the same on every platform.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = [&Self::MAGIC[..], &VERSION.to_le_bytes()].concat();
        encode::state(&mut bytes, &self.0);
        bytes.extend(Digest::of_bytes(&bytes).to_le_bytes());
        bytes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote, in this or any earlier release.
    ///
    /// # Errors
    /// If the bytes are no snapshot, are damaged, or come from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let Some(rest) = bytes.strip_prefix(&Self::MAGIC) else {
            return Err(Error::InvalidSnapshot(
                "this is not a snapshot of a world".into(),
            ));
        };
        let (version, rest) = rest
            .split_first_chunk()
            .ok_or_else(|| damaged("it is cut off"))?;
        let version = u32::from_le_bytes(*version);
        match version {
            1..=VERSION => {}
            0 => return Err(damaged("its format version is 0")),
            newer => {
                return Err(Error::InvalidSnapshot(format!(
                    "the snapshot has format version {newer}, newer than the {VERSION} that this \
                     release reads; upgrade marbles to open it"
                )));
            }
        }
        let (payload, checksum) = rest
            .split_last_chunk()
            .ok_or_else(|| damaged("it is cut off"))?;
        if Digest::of_bytes(&bytes[..bytes.len() - checksum.len()]) != u64::from_le_bytes(*checksum)
        {
            return Err(damaged(
                "its checksum does not match, so it was cut off or altered",
            ));
        }
        decode::state(payload, version).map(Self).map_err(damaged)
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::InvalidSnapshot(format!("the snapshot is damaged: {cause}"))
}
