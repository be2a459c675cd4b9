//! Where each box's record goes, so that a long list of neighbours reads memory in order.
//!
//! Rows carry no spatial order, and fetching records at random from beyond the cache costs more than
//! a whole search. So each block of rows is seated in the order in which the list needs them: writing
//! a block stays in cache, and reading the list advances through every block in step.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::broad::columns::with_headroom;
use crate::broad::sort::{counts_to_starts, take_place};
use crate::broad::threads::{share, stateless};
use crate::simd::{Ints, Lanes, MAX_WIDTH, prefetch};

pub(super) const BLOCK: usize = 8192;
/// Up to this many records stay near enough in cache to be read in any order.
const MAX_UNSEATED: usize = 1 << 17;
/// The most stretches into which the list is divided to tell when a row is needed.
const TURNS: usize = 256;

#[derive(Default)]
pub(super) struct Seating {
    /// When the list needs each row.
    turns: Vec<AtomicU8>,
    /// Each row's seat within its block.
    seats: Vec<u16>,
    /// Each seat's row within its block.
    rows: Vec<u16>,
    /// For each block, the seat at which each turn starts.
    starts: Vec<Starts>,
    /// The pairs in each turn.
    stretch: usize,
}

struct Starts([u32; TURNS + 1]);

impl Default for Starts {
    fn default() -> Self {
        Self([0; TURNS + 1])
    }
}

impl Seating {
    /// Makes room for `len` rows, or for none if there are too few to need seating.
    pub(super) fn resize(&mut self, len: usize) {
        let len = if len > MAX_UNSEATED {
            len.next_multiple_of(BLOCK)
        } else {
            0
        };
        resize(&mut self.turns, len);
        resize(&mut self.seats, len);
        resize(&mut self.rows, len);
        resize(&mut self.starts, len / BLOCK);
    }

    /// If not, each record is at its row.
    pub(super) fn is_used(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Seats `len` rows for `list`, and turns its rows into seats.
    #[inline(never)]
    pub(super) fn arrange(&mut self, threads: usize, len: usize, list: &mut [[u32; 2]]) {
        if !self.is_used() {
            return;
        }
        let workers = &mut stateless(threads);
        self.stretch = BLOCK.max(list.len() / TURNS + 1);
        // Backwards, so that a row's first turn prevails. Any other would only be slower.
        let stretches = list.chunks(self.stretch).enumerate().rev();
        share(workers, stretches, |(), (turn, pairs)| {
            let turns = &self.turns[..];
            for &row in pairs.as_flattened() {
                turns[row as usize].store(turn as u8, Relaxed);
            }
        });
        let maps = self
            .seats
            .chunks_mut(BLOCK)
            .zip(self.rows.chunks_mut(BLOCK));
        let blocks = self.turns[..len].chunks(BLOCK).enumerate().zip(maps);
        let tasks = blocks.zip(&mut self.starts);
        share(workers, tasks, |(), (((block, turns), maps), starts)| {
            *starts = seat_block(block, turns, maps);
        });
        share(workers, list.chunks_mut(BLOCK), |(), pairs| {
            self.seat(pairs)
        });
    }

    /// The length of the stretches in which to read the list.
    pub(super) fn stretch(&self) -> usize {
        if self.is_used() { self.stretch } else { BLOCK }
    }

    /// Fetches what a stretch will need into cache, in order and so far faster than on demand.
    pub(super) fn prepare(&self, turn: usize, records: &[f32], size: usize) {
        for (block, starts) in self.starts.iter().enumerate() {
            let turn = stagger(turn, block);
            let [start, end] = [turn, turn + 1].map(|turn| block * BLOCK + starts.0[turn] as usize);
            prefetch(&records[start * size..end * size]);
            prefetch(&self.rows[start..end]);
        }
    }

    /// Turns pairs of rows into pairs of seats.
    pub(super) fn seat(&self, pairs: &mut [[u32; 2]]) {
        translate(pairs.as_flattened_mut(), &self.seats);
    }

    /// The seats, within their block, of a vector of rows.
    #[inline(always)]
    pub(super) fn seats<L: Lanes>(&self, lanes: L, first: usize) -> [u32; MAX_WIDTH] {
        let mut seats = [0; MAX_WIDTH];
        match self.seats.get(first..first + L::WIDTH) {
            Some(given) => seats
                .iter_mut()
                .zip(given)
                .for_each(|(seat, &given)| *seat = given.into()),
            None => (lanes.iota() + lanes.splat_int((first % BLOCK) as u32)).store(&mut seats),
        }
        seats
    }

    /// Turns seats into rows.
    #[inline(always)]
    pub(super) fn unseat(&self, seats: &mut [u32]) {
        translate(seats, &self.rows);
    }
}

/// A counting sort of one block by turn.
fn seat_block(block: usize, turns: &[AtomicU8], (seats, rows): (&mut [u16], &mut [u16])) -> Starts {
    let turns = turns
        .iter()
        .map(|turn| stagger(turn.load(Relaxed).into(), block));
    let mut starts = Starts::default();
    let next = &mut starts.0[1..];
    turns.clone().for_each(|turn| next[turn] += 1);
    let len = counts_to_starts(next) as usize;
    for (row, turn) in turns.enumerate() {
        let seat = take_place(&mut next[turn]);
        (seats[row], rows[seat]) = (seat as u16, row as u16);
    }
    // The lanes past the last row must not land on its neighbours.
    (len..BLOCK).for_each(|row| seats[row] = row as u16);
    starts
}

/// Blocks that were read in step at one offset would all fall in the same cache sets.
fn stagger(turn: usize, block: usize) -> usize {
    (turn + 99 * block) % TURNS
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

fn resize<T: Default>(buffer: &mut Vec<T>, len: usize) {
    if len > buffer.capacity() {
        buffer.reserve_exact(with_headroom(len) - buffer.len());
    }
    buffer.resize_with(len, T::default);
}
