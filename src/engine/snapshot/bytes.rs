//! The little-endian values that a snapshot is made of.

use crate::Vec2;
use crate::engine::Error;

/// What is wrong with a snapshot's content.
pub(super) fn invalid(cause: &str) -> Error {
    Error::InvalidSnapshot(cause.into())
}

pub(super) trait Stored: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    /// Reads from the front of `bytes`, and moves past the value.
    fn take(bytes: &mut &[u8]) -> Result<Self, Error>;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                let (value, rest) = bytes.split_first_chunk().ok_or_else(|| invalid("it ends early"))?;
                *bytes = rest;
                Ok(Self::from_le_bytes(*value))
            }
        }
    )*};
}
numbers!(u8, u32, u64, f32);

impl Stored for bool {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.push((*self).into());
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        choice(bytes, [false, true])
    }
}

impl Stored for Vec2 {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.x.put(bytes);
        self.y.put(bytes);
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        Ok(Self::new(take(bytes)?, take(bytes)?))
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        (self.len() as u64).put(bytes);
        self.iter().for_each(|item| item.put(bytes));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        list(bytes, T::take)
    }
}

pub(super) fn take<T: Stored>(bytes: &mut &[u8]) -> Result<T, Error> {
    T::take(bytes)
}

/// One of `choices`, stored as its place among them.
pub(super) fn choice<T: Copy, const N: usize>(
    bytes: &mut &[u8],
    choices: [T; N],
) -> Result<T, Error> {
    let place = usize::from(u8::take(bytes)?);
    choices
        .get(place)
        .copied()
        .ok_or_else(|| invalid("a choice is out of range"))
}

/// A count, then the items. Memory follows the items really there, whatever the count claims.
pub(super) fn list<T>(
    bytes: &mut &[u8],
    mut item: impl FnMut(&mut &[u8]) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    (0..u64::take(bytes)?).map(|_| item(bytes)).collect()
}
