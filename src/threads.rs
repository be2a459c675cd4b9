//! Sharing tasks among the ambient rayon pool.
//!
//! rayon is called with `dyn` closures, so that its machinery is compiled once, not for each task.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::clock::Stopwatch;
use crate::span::{add_slack, fork, pretended_threads, span_of, with_slack};
use crate::{pool, trace};

/// The threads to cut work up for.
pub(crate) fn count() -> usize {
    pretended_threads().unwrap_or_else(pool::threads)
}

/// How many threads to use for `work`, if each needs `share` of it to repay its waking.
pub(crate) fn threads_for(work: usize, share: usize) -> usize {
    match work / share {
        0 | 1 => 1,
        most => most.min(count()),
    }
}

/// Runs `phases` inside the pool, which is dear to enter for each of them.
pub(crate) fn enter_pool<R: Send>(threads: usize, phases: impl FnOnce() -> R + Send) -> R {
    let (mut phases, mut result) = (Some(phases), None);
    let mut run = || result = phases.take().map(with_slack);
    if threads > 1 && pretended_threads().is_none() {
        trace::during(false, || pool::enter(&mut || trace::during(true, &mut run)))
    } else {
        run()
    }
    // They may have run on another thread.
    let (result, slack) = result.expect("the phases ran once");
    add_slack(slack);
    result
}

/// Calls both: side by side if `parallel`, and otherwise in order.
#[inline(never)]
pub(crate) fn join(parallel: bool, a: &mut (dyn FnMut() + Send), b: &mut (dyn FnMut() + Send)) {
    if !parallel {
        a();
        return b();
    }
    fork(|| {
        let mut spans = Default::default();
        match pretended_threads() {
            Some(_) => spans = (span_of(a), span_of(b)),
            None => {
                let side = |work: &mut (dyn FnMut() + Send)| trace::during(true, || span_of(work));
                trace::during(false, || {
                    pool::enter(&mut || spans = rayon::join(|| side(a), || side(b)))
                })
            }
        }
        Duration::max(spans.0, spans.1)
    });
}

/// Has each worker take tasks until there are none. A single one never enters rayon.
pub(crate) fn serve<W: Send, T>(
    workers: &mut [W],
    mut tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, &mut dyn Iterator<Item = T>) + Sync,
) {
    fn halve<W: Send>(workers: &mut [W], work: &(dyn Fn(&mut W) + Sync)) {
        if workers.len() < 2 {
            return workers.iter_mut().for_each(work);
        }
        let (low, high) = workers.split_at_mut(workers.len() / 2);
        join(true, &mut || halve(low, work), &mut || halve(high, work));
    }
    let count = workers.len() as u32;
    match workers {
        [only] => work(only, &mut tasks),
        // The first would take them all, so each task is timed.
        [first, ..] if pretended_threads().is_some() => fork(|| {
            let (mut clock, mut longest) = (Stopwatch::start(), Duration::ZERO);
            let mut timed = std::iter::from_fn(|| {
                longest = longest.max(clock.lap());
                tasks.next()
            });
            (span_of(|| work(first, &mut timed)) / count).max(longest)
        }),
        _ => {
            let queue = Mutex::new(tasks);
            halve(workers, &|worker| {
                work(worker, &mut std::iter::from_fn(|| lock(&queue).next()))
            });
        }
    }
}

/// Has the workers do all the tasks between them.
pub(crate) fn share<W: Send, T>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) + Sync,
) {
    serve(workers, tasks, |worker, tasks| {
        tasks.for_each(|task| work(worker, task))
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
