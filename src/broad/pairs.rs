//! The output buffer.

use super::Error;

/// A reusable list of pairs `[i, j]` of rows, with `i < j`, in no particular order.
///
/// ```
/// let mut pairs = marbles::broad::Pairs::with_limit(1);
/// assert!(pairs.push(7, 3).is_ok());
/// assert!(pairs.push(1, 2).is_err());
/// assert_eq!(pairs.as_slice(), [[3, 7]]);
/// ```
#[derive(Clone, Debug)]
pub struct Pairs {
    /// The pairs, then initialised room that lanes can write into.
    buffer: Vec<[u32; 2]>,
    len: usize,
    limit: usize,
}

impl Pairs {
    /// The limit of [`new`](Self::new): 800 MB of pairs.
    pub const DEFAULT_LIMIT: usize = 100_000_000;

    /// An empty list with the default limit.
    pub fn new() -> Self {
        Self::with_limit(Self::DEFAULT_LIMIT)
    }

    /// An empty list that refuses to hold more than `limit` pairs.
    pub fn with_limit(limit: usize) -> Self {
        Self {
            buffer: Vec::new(),
            len: 0,
            limit,
        }
    }

    /// The most pairs that it will hold.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// The pairs.
    pub fn as_slice(&self) -> &[[u32; 2]] {
        &self.buffer[..self.len]
    }

    pub(crate) fn as_mut_slice(&mut self) -> &mut [[u32; 2]] {
        &mut self.buffer[..self.len]
    }

    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Sorts by `i`, then `j`.
    pub fn sort(&mut self) {
        self.as_mut_slice()
            .sort_unstable_by_key(|&[i, j]| u64::from(i) << 32 | u64::from(j));
    }

    /// Empties the list, and keeps its memory.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds the pair of two different rows, given in either order.
    ///
    /// # Errors
    /// [`Error::TooManyPairs`] if the list is full.
    #[inline]
    pub fn push(&mut self, i: u32, j: u32) -> Result<(), Error> {
        if self.len >= self.limit {
            return Err(Error::TooManyPairs { limit: self.limit });
        }
        if self.len == self.buffer.len() {
            self.grow(2 * self.len);
        }
        self.buffer[self.len] = [i.min(j), i.max(j)];
        self.len += 1;
        Ok(())
    }

    /// Keeps the pairs that pass a test, in order.
    pub fn retain(&mut self, mut keep: impl FnMut([u32; 2]) -> bool) {
        let pairs = self.as_mut_slice();
        let mut kept = 0;
        for next in 0..pairs.len() {
            let pair = pairs[next];
            pairs[kept] = pair;
            kept += usize::from(keep(pair));
        }
        self.len = kept;
    }

    /// Refuses a pair that is not two different rows below `rows`, as a caller's own broad phase
    /// may report.
    pub(crate) fn check_rows(&self, rows: usize) -> Result<(), Error> {
        let end = u32::try_from(rows).unwrap_or(u32::MAX);
        let invalid = |&[i, j]: &[u32; 2]| (i >= j) | (j >= end);
        let pairs = self.as_slice();
        // With no early exit, this pass compiles to SIMD.
        if pairs.iter().fold(false, |any, pair| any | invalid(pair))
            && let Some(pair) = pairs.iter().copied().find(invalid)
        {
            return Err(Error::InvalidPair { pair, rows });
        }
        Ok(())
    }

    /// A list that will never allocate again.
    pub(super) fn with_room(limit: usize) -> Self {
        Self {
            buffer: vec![[0; 2]; limit],
            len: 0,
            limit,
        }
    }

    pub(super) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Gives away the pairs, and the memory with them.
    pub(super) fn take(&mut self) -> Vec<[u32; 2]> {
        self.buffer.truncate(std::mem::take(&mut self.len));
        std::mem::take(&mut self.buffer)
    }

    /// Takes as the list the start of `buffer`, which is at least as long, and leaves the old one there.
    pub(super) fn exchange(&mut self, buffer: &mut Vec<[u32; 2]>) {
        std::mem::swap(&mut self.buffer, buffer);
    }

    /// Adds `[j, i]` for each `[i, j]`.
    pub(super) fn add_reverses(&mut self) -> Result<(), Error> {
        let len = self.len;
        if 2 * len > self.limit {
            return Err(Error::TooManyPairs { limit: self.limit });
        }
        if 2 * len > self.buffer.len() {
            self.grow(2 * len + len / 8);
        }
        let (pairs, reverses) = self.buffer.split_at_mut(len);
        for (reverse, &mut [i, j]) in reverses.iter_mut().zip(pairs) {
            *reverse = [j, i];
        }
        self.len = 2 * len;
        Ok(())
    }

    /// Empties the list, and sees that about `room` pairs will fit.
    pub(super) fn clear_with_room(&mut self, room: usize) {
        self.clear();
        if self.buffer.len() < room.min(self.limit) {
            self.grow(room + room / 8);
        }
    }

    /// Adds pairs, each of which is in order.
    pub(super) fn append(&mut self, pairs: &[[u32; 2]]) -> Result<(), Error> {
        let len = self.len + pairs.len();
        if len > self.limit {
            return Err(Error::TooManyPairs { limit: self.limit });
        }
        if len > self.buffer.len() {
            self.grow(len + len / 2);
        }
        self.buffer[self.len..len].copy_from_slice(pairs);
        self.len = len;
        Ok(())
    }

    /// Gives the room after the pairs. The list is empty until [`commit`](Self::commit).
    pub(super) fn take_spare(&mut self) -> &mut [[u32; 2]] {
        &mut self.buffer[std::mem::take(&mut self.len)..]
    }

    /// Takes as the list the first `written` pairs of the buffer, then those that did not fit.
    pub(super) fn commit(&mut self, written: usize, spill: &[[u32; 2]]) {
        self.len = written;
        if !spill.is_empty() {
            let needed = written + spill.len();
            self.grow(needed + needed / 8 + needed.min(4096));
            self.buffer[written..][..spill.len()].copy_from_slice(spill);
            self.len += spill.len();
        }
    }

    /// Leaves headroom, so that a count which wanders from frame to frame allocates nothing.
    /// Zeroed memory is fresh from the system, and costs nothing until it is written.
    #[cold]
    fn grow(&mut self, room: usize) {
        let mut buffer = vec![[0; 2]; (room + 1024).min(self.limit)];
        buffer[..self.len].copy_from_slice(self.as_slice());
        self.buffer = buffer;
    }
}

impl Default for Pairs {
    fn default() -> Self {
        Self::new()
    }
}
