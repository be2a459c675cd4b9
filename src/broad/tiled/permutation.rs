//! Where each box's record goes, so that a long neighbour list reads memory in order.
//!
//! Rows carry no spatial order, and fetching records at random from beyond the cache costs more than
//! a whole search. So the list is cut into chunks, and each block of rows is permuted into *slots*
//! by the first chunk that needs them. Writing a block then stays in cache, and reading the list
//! advances through every block in step.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::buffer::resize;
use crate::invariant::invariant;
use crate::simd::{IOTA, Lanes, MAX_WIDTH, prefetch};
use crate::spatial::sort::{counts_to_starts, take_place};
use crate::threads::{share, stateless};

const BLOCK: usize = 8192;
/// The rows or the pairs of a task, where nothing is permuted.
const TASK: usize = 1024;
/// Up to this many records stay near enough in cache to be read in any order.
const MAX_UNPERMUTED: usize = 1 << 17;
/// The most chunks into which the list is cut.
const MAX_CHUNKS: usize = 256;

#[derive(Default)]
pub(super) struct Permutation {
    /// The first chunk that needs each row.
    first_use: Vec<AtomicU8>,
    /// Each row's slot within its block.
    slots: Vec<u16>,
    /// Each slot's row within its block.
    rows: Vec<u16>,
    /// For each block, the slot at which each chunk starts.
    starts: Vec<Starts>,
    /// The pairs in each chunk.
    chunk_len: usize,
}

struct Starts([u32; MAX_CHUNKS + 1]);

impl Default for Starts {
    fn default() -> Self {
        Self([0; MAX_CHUNKS + 1])
    }
}

impl Permutation {
    /// Makes room for `len` rows, or for none if there are too few to gain from it.
    pub(super) fn resize(&mut self, len: usize) {
        let len = if len > MAX_UNPERMUTED {
            len.next_multiple_of(BLOCK)
        } else {
            0
        };
        resize(&mut self.first_use, len);
        resize(&mut self.slots, len);
        resize(&mut self.rows, len);
        resize(&mut self.starts, len / BLOCK);
    }

    /// If not, each record is at its row.
    pub(super) fn is_used(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Permutes `len` rows for `list`, and turns its rows into slots.
    #[inline(never)]
    pub(super) fn rebuild(&mut self, threads: usize, len: usize, list: &mut [[u32; 2]]) {
        if !self.is_used() {
            return;
        }
        let workers = &mut stateless(threads);
        self.chunk_len = BLOCK.max(list.len() / MAX_CHUNKS + 1);
        invariant!(list.len().div_ceil(self.chunk_len) <= MAX_CHUNKS);
        // Backwards, so that a row's first chunk prevails. Any other would only be slower.
        let chunks = list.chunks(self.chunk_len).enumerate().rev();
        share(workers, chunks, |(), (chunk, pairs)| {
            let first_use = &self.first_use[..];
            for &row in pairs.as_flattened() {
                first_use[row as usize].store(chunk as u8, Relaxed);
            }
        });
        let maps = self
            .slots
            .chunks_mut(BLOCK)
            .zip(self.rows.chunks_mut(BLOCK));
        let blocks = self.first_use[..len].chunks(BLOCK).enumerate().zip(maps);
        let tasks = blocks.zip(&mut self.starts);
        share(
            workers,
            tasks,
            |(), (((block, first_use), maps), starts)| {
                *starts = sort_block(block, first_use, maps);
            },
        );
        share(workers, list.chunks_mut(BLOCK), |(), pairs| {
            self.rows_to_slots(pairs)
        });
    }

    /// The length of the chunks in which to read the list.
    pub(super) fn chunk_len(&self) -> usize {
        if self.is_used() {
            self.chunk_len
        } else {
            2 * TASK
        }
    }

    /// The rows whose records lie together.
    #[inline]
    pub(super) fn block_len(&self) -> usize {
        if self.is_used() { BLOCK } else { TASK }
    }

    /// Fetches what a chunk will need into cache, in order and so far faster than on demand.
    pub(super) fn prefetch_chunk(&self, chunk: usize, records: &[f32], size: usize) {
        for (block, starts) in self.starts.iter().enumerate() {
            let chunk = stagger(chunk, block);
            let [start, end] =
                [chunk, chunk + 1].map(|chunk| block * BLOCK + starts.0[chunk] as usize);
            prefetch(&records[start * size..end * size]);
            prefetch(&self.rows[start..end]);
        }
    }

    /// Turns pairs of rows into pairs of slots.
    pub(super) fn rows_to_slots(&self, pairs: &mut [[u32; 2]]) {
        translate(pairs.as_flattened_mut(), &self.slots);
    }

    /// Where the records of a vector of rows are: a slot of their block, and each one's place from it.
    #[inline(always)]
    pub(super) fn slots<'a, L: Lanes>(
        &self,
        first: usize,
        buffer: &'a mut [u32; MAX_WIDTH],
    ) -> (usize, &'a [u32]) {
        let Some(given) = self.slots.get(first..first + L::WIDTH) else {
            return (first % TASK, &IOTA[..L::WIDTH]);
        };
        (buffer.iter_mut().zip(given)).for_each(|(slot, &given)| *slot = given.into());
        (0, &buffer[..L::WIDTH])
    }

    /// Turns slots into rows.
    #[inline(always)]
    pub(super) fn slots_to_rows(&self, slots: &mut [u32]) {
        translate(slots, &self.rows);
    }
}

/// A counting sort of one block by chunk.
fn sort_block(
    block: usize,
    first_use: &[AtomicU8],
    (slots, rows): (&mut [u16], &mut [u16]),
) -> Starts {
    let chunks = first_use
        .iter()
        .map(|chunk| stagger(chunk.load(Relaxed).into(), block));
    let mut starts = Starts::default();
    let next = &mut starts.0[1..];
    chunks.clone().for_each(|chunk| next[chunk] += 1);
    let len = counts_to_starts(next) as usize;
    for (row, chunk) in chunks.enumerate() {
        let slot = take_place(&mut next[chunk]);
        (slots[row], rows[slot]) = (slot as u16, row as u16);
    }
    // The lanes past the last row must not land on its neighbours.
    (len..BLOCK).for_each(|row| slots[row] = row as u16);
    starts
}

/// Blocks that were read in step at one offset would all fall in the same cache sets.
fn stagger(chunk: usize, block: usize) -> usize {
    (chunk + 99 * block) % MAX_CHUNKS
}

/// Moves each index within its block as `map` says, unless that is empty.
#[inline(always)]
fn translate(indices: &mut [u32], map: &[u16]) {
    if !map.is_empty() {
        for index in indices {
            *index = *index & !(BLOCK as u32 - 1) | u32::from(map[*index as usize]);
        }
    }
}
