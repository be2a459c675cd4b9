//! How pairs get from lanes, on any number of threads, into one list.
//!
//! Each thread stages its hits in cache, then claims a stretch of the list and copies them there,
//! so no merge follows and the pair limit is seen at once.

use std::sync::Mutex;

use super::columns::ROW;
use super::stats::Tests;
use super::{Error, Pairs};
use crate::invariant::invariant;
use crate::simd::{Ints, Lanes, MAX_WIDTH, Mask, Portable};
use crate::threads::{lock, serve};

pub(super) const BATCH: usize = 1024;

/// Replaces the content of `pairs` by what the workers find in all the tasks, and counts their tests.
pub(super) fn collect<W: Send, T>(
    pairs: &mut Pairs,
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T, &mut Sink<'_, '_>) -> Result<(), Error> + Sync,
) -> Result<Tests, Error> {
    pairs.clear();
    collect_more(pairs, workers, tasks, work)
}

/// As [`collect`], but adds to `pairs`. An error empties it.
pub(super) fn collect_more<W: Send, T>(
    pairs: &mut Pairs,
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T, &mut Sink<'_, '_>) -> Result<(), Error> + Sync,
) -> Result<Tests, Error> {
    let (limit, total) = (pairs.limit(), pairs.len());
    let shared = Mutex::new(SharedList {
        free: pairs.take_spare(),
        spill: Vec::new(),
        total,
        limit,
        tests: Tests::default(),
    });
    serve(workers, tasks, |worker, mut tasks| {
        let mut sink = Sink {
            tags: [[0; BATCH + MAX_WIDTH]; 2],
            len: 0,
            tests: Tests::default(),
            shared: &shared,
        };
        let done = Iterator::try_for_each(&mut tasks, |task| work(worker, task, &mut sink));
        if done.and_then(|()| sink.flush_with(Portable)).is_ok() {
            lock(&shared).tests += sink.tests;
        }
    });
    let (total, tests, spill) = {
        let mut shared = lock(&shared);
        (
            shared.total,
            shared.tests,
            std::mem::take(&mut shared.spill),
        )
    };
    if total > limit {
        return Err(Error::TooManyPairs { limit });
    }
    pairs.commit(total - spill.len(), &spill);
    Ok(tests)
}

/// The list under construction.
struct SharedList<'a> {
    free: &'a mut [[u32; 2]],
    /// What did not fit. The list then grows, so steady frames never get here.
    spill: Vec<[u32; 2]>,
    total: usize,
    limit: usize,
    tests: Tests,
}

/// One thread's way into the list.
pub(super) struct Sink<'a, 'list> {
    tags: [[u32; BATCH + MAX_WIDTH]; 2],
    len: usize,
    pub(super) tests: Tests,
    shared: &'a Mutex<SharedList<'list>>,
}

impl Sink<'_, '_> {
    /// Adds the pair of tags in each lane of `hits`, without a branch on them.
    #[inline(always)]
    pub(super) fn push<L: Lanes>(
        &mut self,
        lanes: L,
        hits: L::Mask,
        a: L::Ints,
        b: L::Ints,
    ) -> Result<(), Error> {
        if self.len > BATCH {
            self.flush_with(lanes)?;
        }
        let len = self.len.min(BATCH);
        a.compress(hits).store(&mut self.tags[0][len..]);
        b.compress(hits).store(&mut self.tags[1][len..]);
        self.len = len + hits.count();
        Ok(())
    }

    /// Sees that `count` more pairs will stay staged, and marks where they start.
    #[inline(always)]
    pub(super) fn make_room<L: Lanes>(&mut self, lanes: L, count: usize) -> Result<usize, Error> {
        invariant!(count <= BATCH);
        if self.len + count > BATCH {
            self.flush_with(lanes)?;
        }
        Ok(self.len)
    }

    /// The first and the second tags of the pairs since a mark, to be rewritten.
    #[inline(always)]
    pub(super) fn staged_since(&mut self, mark: usize) -> impl Iterator<Item = &mut [u32]> {
        let len = self.len;
        self.tags.iter_mut().map(move |tags| &mut tags[mark..len])
    }

    #[cold]
    #[inline(never)]
    fn flush_with<L: Lanes>(&mut self, lanes: L) -> Result<(), Error> {
        lanes.run(
            #[inline(always)]
            |_| self.flush(),
        )
    }

    #[inline(always)]
    fn flush(&mut self) -> Result<(), Error> {
        let len = std::mem::take(&mut self.len);
        let staged = self.tags[0][..len]
            .iter()
            .zip(&self.tags[1][..len])
            .map(|(a, b)| {
                let (a, b) = ((a & ROW) as i32, (b & ROW) as i32);
                [a.min(b) as u32, a.max(b) as u32]
            });
        let mut shared = lock(self.shared);
        shared.total += len;
        if shared.total > shared.limit {
            return Err(Error::TooManyPairs {
                limit: shared.limit,
            });
        }
        match shared.free.split_off_mut(..len) {
            Some(claimed) => {
                drop(shared);
                claimed
                    .iter_mut()
                    .zip(staged)
                    .for_each(|(place, pair)| *place = pair);
            }
            None => {
                let SharedList {
                    spill,
                    total,
                    limit,
                    ..
                } = &mut *shared;
                if spill.capacity() - spill.len() < len {
                    spill.reserve_exact(len + spill.len().min(*limit - *total));
                }
                spill.extend(staged);
            }
        }
        Ok(())
    }
}
