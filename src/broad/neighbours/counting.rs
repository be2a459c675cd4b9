//! A stable counting sort. Each thread reads every key, and moves only the items of its own range of keys.

use std::ops::Range;

use crate::spatial::sort::{counts_to_starts, for_each_key, take_place};
use crate::threads::{pieces, share, stateless, threads_for};

/// The items that make another thread worth waking.
pub(super) const THREAD_SHARE: usize = 1 << 15;

/// Items whose keys have been counted.
pub(super) struct Counted<'a, Key> {
    len: usize,
    key: Key,
    /// Where each key's items will start.
    pub starts: &'a mut [u32],
}

impl<'a, Key: Fn(usize) -> u32 + Copy + Sync> Counted<'a, Key> {
    /// For `len` items. `starts` has a place for each key.
    pub(super) fn new(len: usize, key: Key, starts: &'a mut [u32]) -> Self {
        let threads = threads_for(len, THREAD_SHARE);
        let size = starts.len().div_ceil(threads).max(1);
        let parts = pieces(starts.len(), size).zip(starts.chunks_mut(size));
        share(&mut stateless(threads), parts, |(), (keys, counts)| {
            counts.fill(0);
            for_each_batch(len, key, keys, threads > 1, |_, keys| {
                for_each_key(keys, |&mut key| counts[key as usize] += 1)
            });
        });
        counts_to_starts(starts);
        Self { len, key, starts }
    }

    /// Fills `sorted` with the `value` of each item. Each start becomes an end.
    pub(super) fn place<T: Send>(
        self,
        mut sorted: &mut [T],
        value: impl Fn(usize) -> T + Copy + Sync,
    ) {
        let Self {
            len,
            key,
            mut starts,
        } = self;
        let (threads, mut done) = (threads_for(len, THREAD_SHARE), (0, 0));
        let parts = (1..=threads).map(move |part| {
            let count = starts.partition_point(|&start| start as usize <= len * part / threads);
            let own = starts.split_off_mut(..count).expect("a point within");
            let end = starts.first().map_or(len, |&start| start as usize);
            let (first_key, first_item) = done;
            done = (first_key + count, end);
            let places = sorted
                .split_off_mut(..end - first_item)
                .expect("room for all");
            (first_key..done.0, own, first_item, places)
        });
        share(
            &mut stateless(threads),
            parts,
            |(), (keys, next, first, places)| {
                for_each_batch(len, key, keys, threads > 1, move |items, keys| {
                    for_each_key(keys, |key| {
                        *key = (take_place(&mut next[*key as usize]) - first) as u32
                    });
                    for (&item, &place) in items.iter().zip(&*keys) {
                        places[place as usize] = value(item as usize);
                    }
                });
            },
        );
    }
}

/// Gives `each` some items at a time, with their keys counted from the first of a `range`. That holds them
/// all, unless it `is_part`. A loop that both reads and scatters waits on its own stores.
#[inline(always)]
fn for_each_batch(
    len: usize,
    key: impl Fn(usize) -> u32,
    range: Range<usize>,
    is_part: bool,
    mut each: impl FnMut(&[u32], &mut [u32]),
) {
    const BATCH: usize = 128;
    let [mut items, mut keys] = [[0; BATCH]; 2];
    for batch in pieces(len, BATCH) {
        let mut count = batch.len();
        for ((to, own), item) in keys.iter_mut().zip(&mut items).zip(batch) {
            (*own, *to) = (item as u32, key(item).wrapping_sub(range.start as u32));
        }
        if is_part {
            for index in 0..std::mem::take(&mut count) {
                let is_own = (keys[index] as usize) < range.len();
                (items[count], keys[count]) = (items[index], keys[index]);
                count += usize::from(is_own);
            }
        }
        each(&items[..count], &mut keys[..count]);
    }
}
