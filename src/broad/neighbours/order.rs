//! Puts pairs of slots in the order of their rows.

use super::counting::{Counted, THREAD_SHARE};
use super::images::Table;
use crate::broad::Pairs;
use crate::broad::columns::scratch;
use crate::threads::{share, stateless, threads_for};

/// The buffers of the sorts.
#[derive(Default)]
pub(super) struct Order {
    spare: Vec<[u32; 2]>,
    /// A number for each row.
    by_row: Vec<u32>,
}

impl Order {
    /// Sorts by the row on one `SIDE` of each pair, and keeps the order of ties.
    pub(super) fn group<const SIDE: usize, const D: usize>(
        &mut self,
        pairs: &mut Pairs,
        table: Table<'_, D>,
    ) {
        let from = pairs.as_slice();
        let row = move |pair: usize| table.rows_of(from[pair])[SIDE];
        let to = scratch(&mut self.spare, from.len());
        Counted::new(from.len(), row, scratch(&mut self.by_row, table.rows))
            .place(to, move |pair| from[pair]);
        pairs.exchange(&mut self.spare);
    }

    /// Sorts by both rows, and then by the shift if two rows `may_repeat`.
    pub(super) fn sort<const D: usize>(
        &mut self,
        pairs: &mut Pairs,
        table: Table<'_, D>,
        may_repeat: bool,
    ) {
        self.group::<1, D>(pairs, table);
        self.group::<0, D>(pairs, table);
        if may_repeat {
            let rows = |&slots: &[u32; 2]| table.rows_of(slots);
            for same in pairs.as_mut_slice().chunk_by_mut(|a, b| rows(a) == rows(b)) {
                same.sort_by_key(|&slots| table.pair(slots).shift);
            }
        }
    }

    /// Keeps one pair of each two rows, and none of a row with itself.
    pub(super) fn drop_repeats<const D: usize>(&mut self, pairs: &mut Pairs, table: Table<'_, D>) {
        self.group::<0, D>(pairs, table);
        let last_met = &mut self.by_row[..table.rows];
        last_met.fill(u32::MAX);
        pairs.retain(|slots| {
            let [i, j] = table.rows_of(slots);
            (std::mem::replace(&mut last_met[j as usize], i) != i) & (i != j)
        });
    }
}

/// Puts the lower row of each pair first. Between a body and its own image it makes the shift positive,
/// which it is already unless the cell `is_reduced`.
pub(super) fn orient<const D: usize>(
    pairs: &mut [[u32; 2]],
    table: Table<'_, D>,
    locals: usize,
    is_reduced: bool,
) {
    let workers = &mut stateless(threads_for(pairs.len(), 4 * THREAD_SHARE));
    share(workers, pairs.chunks_mut(THREAD_SHARE), move |(), pairs| {
        for pair in pairs.iter_mut().filter(|pair| pair[1] as usize >= locals) {
            let [a, b] = *pair;
            let [i, j] = table.rows_of(*pair);
            *pair = std::hint::select_unpredictable(i > j, [b, a], [a, b]);
            if is_reduced && i == j && table.pair(*pair).shift < [0; D] {
                pair.reverse();
            }
        }
    });
}
