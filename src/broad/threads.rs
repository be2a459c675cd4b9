//! Sharing tasks among the ambient rayon pool.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

/// How many threads to use for `work`, if each needs `share` of it to repay its waking.
pub(super) fn threads_for(work: usize, share: usize) -> usize {
    match work / share {
        0 | 1 => 1,
        most => most.min(rayon::current_num_threads()),
    }
}

/// Runs `phases` inside the pool, which is dear to enter for each of them.
pub(super) fn enter_pool<R: Send>(threads: usize, phases: impl FnOnce() -> R + Send) -> R {
    if threads > 1 {
        rayon::scope(|_| phases())
    } else {
        phases()
    }
}

/// Tasks that go to whichever thread asks next.
pub(super) struct Queue<I>(Mutex<I>);

impl<I: Iterator> Queue<I> {
    pub(super) fn new(tasks: I) -> Self {
        Self(Mutex::new(tasks))
    }

    pub(super) fn next(&self) -> Option<I::Item> {
        lock(&self.0).next()
    }
}

/// Calls `work` for every worker at once. A single one never enters rayon.
pub(super) fn each_worker<W: Send>(workers: &mut [W], work: impl Fn(&mut W) + Sync) {
    match workers {
        [only] => work(only),
        _ => workers.par_iter_mut().with_max_len(1).for_each(&work),
    }
}

/// Has the workers do all the tasks between them.
pub(super) fn share<W: Send, T>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) + Sync,
) {
    let queue = Queue::new(tasks);
    each_worker(workers, |worker| {
        while let Some(task) = queue.next() {
            work(worker, task);
        }
    });
}

/// Workers that keep nothing. This allocates nothing either.
pub(super) fn stateless(threads: usize) -> Vec<()> {
    vec![(); threads]
}

/// `0..len` in pieces of `size`.
pub(super) fn pieces(
    len: usize,
    size: usize,
) -> impl Iterator<Item = std::ops::Range<usize>> + Clone {
    (0..len)
        .step_by(size)
        .map(move |start| start..len.min(start + size))
}

/// A panic in another thread reaches the caller through rayon, so poison tells nothing new.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
