//! Sharing tasks among the ambient rayon pool.
//!
//! rayon is called with `dyn` closures, so that its machinery is compiled once, not for each task.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::clock::Stopwatch;
use crate::pool;

thread_local! {
    /// For how long this thread's work has been open to others. It is `None` while that lasts.
    static FORKED: Cell<Option<Duration>> = const { Cell::new(Some(Duration::ZERO)) };
}

/// Also returns for how long `work` offered tasks to other threads. The rest of its time is serial.
pub(crate) fn time_forks<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let outer = FORKED.replace(Some(Duration::ZERO));
    let result = work();
    (result, FORKED.replace(outer).unwrap_or_default())
}

/// How many threads to use for `work`, if each needs `share` of it to repay its waking.
pub(crate) fn threads_for(work: usize, share: usize) -> usize {
    match work / share {
        0 | 1 => 1,
        most => most.min(pool::threads()),
    }
}

/// Runs `phases` inside the pool, which is dear to enter for each of them.
pub(crate) fn enter_pool<R: Send>(threads: usize, phases: impl FnOnce() -> R + Send) -> R {
    let (mut phases, mut result) = (Some(phases), None);
    let mut run = || result = phases.take().map(time_forks);
    if threads > 1 {
        pool::enter(&mut run)
    } else {
        run()
    }
    // They may have run on another thread.
    let (result, forked) = result.expect("the phases ran once");
    FORKED.set(FORKED.get().map(|so_far| so_far + forked));
    result
}

/// Calls both: side by side if `parallel`, and otherwise in order.
#[inline(never)]
pub(crate) fn join(parallel: bool, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
    if !parallel {
        a();
        return b();
    }
    let outermost = FORKED.take().map(|so_far| (so_far, Stopwatch::start()));
    pool::enter(&mut || _ = rayon::join(&mut *a, &mut *b));
    FORKED.set(outermost.map(|(so_far, mut clock)| so_far + clock.lap()));
}

/// Tasks that go to whichever thread asks next.
pub(crate) struct Queue<I>(Mutex<I>);

impl<I: Iterator> Queue<I> {
    pub(crate) fn new(tasks: I) -> Self {
        Self(Mutex::new(tasks))
    }

    pub(crate) fn next(&self) -> Option<I::Item> {
        lock(&self.0).next()
    }
}

/// Calls `work` for every worker at once. A single one never enters rayon.
pub(crate) fn each_worker<W: Send>(workers: &mut [W], work: impl Fn(&mut W) + Sync) {
    fn halve<W: Send>(workers: &mut [W], work: &(impl Fn(&mut W) + Sync)) {
        if workers.len() < 2 {
            return workers.iter_mut().for_each(work);
        }
        let (low, high) = workers.split_at_mut(workers.len() / 2);
        join(true, &mut || halve(low, work), &mut || halve(high, work));
    }
    halve(workers, &work);
}

/// Has the workers do all the tasks between them.
pub(crate) fn share<W: Send, T>(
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
pub(crate) fn stateless(threads: usize) -> Vec<()> {
    vec![(); threads]
}

/// `0..len` in pieces of `size`.
pub(crate) fn pieces(
    len: usize,
    size: usize,
) -> impl Iterator<Item = std::ops::Range<usize>> + Clone {
    (0..len)
        .step_by(size)
        .map(move |start| start..len.min(start + size))
}

/// A panic in another thread reaches the caller through rayon, so poison tells nothing new.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
