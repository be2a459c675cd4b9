//! When each thread worked, and in which stage. Nothing is noted unless a trace is being taken.

use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

static IS_ON: AtomicBool = AtomicBool::new(false);
static TRACE: Mutex<Trace> = Mutex::new(Trace {
    work: Vec::new(),
    stage_ends: Vec::new(),
});

thread_local! {
    static WORKING_SINCE: Cell<Option<Instant>> = const { Cell::new(None) };
}

#[derive(Default)]
pub(crate) struct Trace {
    /// Each stretch of work, with its thread's number in the pool. The caller's thread has none.
    pub(crate) work: Vec<(Option<usize>, Range<Instant>)>,
    pub(crate) stage_ends: Vec<(Instant, &'static str)>,
}

fn trace() -> MutexGuard<'static, Trace> {
    TRACE.lock().unwrap_or_else(PoisonError::into_inner)
}

#[inline]
fn is_on() -> bool {
    cfg!(feature = "cli") && IS_ON.load(Relaxed)
}

/// Traces all the threads of the process during `work`.
#[cfg(feature = "cli")]
pub(crate) fn take<R>(work: impl FnOnce() -> R) -> (R, Trace) {
    IS_ON.store(true, Relaxed);
    let result = during(true, work);
    IS_ON.store(false, Relaxed);
    (result, std::mem::take(&mut trace()))
}

/// Counts this thread as working, or as waiting for others, until `run` returns.
#[inline]
pub(crate) fn during<R>(is_working: bool, run: impl FnOnce() -> R) -> R {
    let was_working = is_on().then(|| switch(is_working));
    let result = run();
    was_working.map(switch);
    result
}

/// Returns whether this thread was working.
#[cold]
fn switch(is_working: bool) -> bool {
    let now = Instant::now();
    let since = WORKING_SINCE.replace(is_working.then_some(now));
    let stretch = since.map(|since| (rayon::current_thread_index(), since..now));
    trace().work.extend(stretch);
    since.is_some()
}

#[inline]
pub(crate) fn end_stage(name: &'static str) {
    if is_on() {
        trace().stage_ends.push((Instant::now(), name));
    }
}
