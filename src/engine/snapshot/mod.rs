//! A world's state as bytes: a format version, the state, and a checksum.

mod bytes;
mod decode;
mod encode;
mod hash;

use super::model::{Digest, Error};
use super::store::State;
use bytes::Storable;
pub(super) use hash::hash;

pub(crate) const MAGIC: [u8; 8] = *b"\x89MARBLES";
const VERSION: u32 = 3;

pub(super) fn encode<S: Storable>(state: &State<S>) -> Vec<u8> {
    let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    encode::state(&mut bytes, state);
    bytes.push(S::LEN as u8);
    bytes.extend(Digest::of_bytes(&bytes).to_le_bytes());
    bytes
}

pub(super) fn decode<S: Storable>(bytes: &[u8]) -> Result<State<S>, Error> {
    let Envelope {
        version,
        dimensions,
        payload,
    } = open(bytes)?;
    if dimensions != S::LEN {
        let cause = format!(
            "the snapshot is of a {dimensions}D world, and this one is {}D",
            S::LEN
        );
        return Err(Error::InvalidSnapshot(cause));
    }
    decode::state(payload, version).map_err(damaged)
}

/// Whether the bytes of a snapshot hold a world in 2 or in 3 dimensions.
///
/// # Errors
/// If they are no snapshot, or are damaged.
pub fn snapshot_dimensions(bytes: &[u8]) -> Result<usize, Error> {
    open(bytes).map(|envelope| envelope.dimensions)
}

struct Envelope<'a> {
    version: u32,
    dimensions: usize,
    payload: &'a [u8],
}

fn open(bytes: &[u8]) -> Result<Envelope<'_>, Error> {
    let Some(rest) = bytes.strip_prefix(&MAGIC) else {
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
    if Digest::of_bytes(&bytes[..bytes.len() - checksum.len()]) != u64::from_le_bytes(*checksum) {
        return Err(damaged(
            "its checksum does not match, so it was cut off or altered",
        ));
    }
    let (dimensions, payload) = match (version, payload) {
        (1, payload) => (2, payload),
        (_, [payload @ .., dimensions @ (2 | 3)]) => (usize::from(*dimensions), payload),
        _ => return Err(damaged("its number of dimensions is neither 2 nor 3")),
    };
    Ok(Envelope {
        version,
        dimensions,
        payload,
    })
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::InvalidSnapshot(format!("the snapshot is damaged: {cause}"))
}
