//! Measures the *span* of some work: its longest chain of tasks that must follow each other.
//!
//! The time of the work on one thread, over its span, bounds what any number of threads can gain.

use std::cell::Cell;
use std::time::Duration;

use crate::clock::Stopwatch;

thread_local! {
    /// The time that this thread has spent off the chain that it is measuring.
    static SLACK: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static AS_IF: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `work` on this thread alone, but cut into the tasks that so many `threads` would share. Results are
/// the same. The [`serial_time`](crate::StepReport::serial_time) of a step then shows what a larger machine could gain.
///
/// ```
/// let mut world = marbles::World::default();
/// let report = marbles::as_if_threads(16, || world.step(1.0 / 60.0))?;
/// println!("at best {:.1} times as fast", report.time().div_duration_f64(report.serial_time()));
/// # Ok::<(), marbles::Error>(())
/// ```
pub fn as_if_threads<R>(threads: usize, work: impl FnOnce() -> R) -> R {
    struct Restore(Option<usize>);
    impl Drop for Restore {
        fn drop(&mut self) {
            AS_IF.set(self.0);
        }
    }
    let _outer = Restore(AS_IF.replace(Some(threads.clamp(1, rayon::max_num_threads()))));
    work()
}

/// The count of the innermost [`as_if_threads`].
pub(crate) fn pretended_threads() -> Option<usize> {
    AS_IF.get()
}

/// Also returns the time of `work` that was off its longest chain.
pub(crate) fn with_slack<R>(work: impl FnOnce() -> R) -> (R, Duration) {
    let outer = SLACK.take();
    let result = work();
    (result, SLACK.replace(outer))
}

pub(crate) fn span_of(work: impl FnOnce()) -> Duration {
    let mut clock = Stopwatch::start();
    let ((), slack) = with_slack(work);
    clock.lap().saturating_sub(slack)
}

pub(crate) fn add_slack(slack: Duration) {
    SLACK.set(SLACK.get() + slack);
}

/// Runs tasks side by side. Of all their time, only the span that `tasks` returns is on the chain.
pub(crate) fn fork(tasks: impl FnOnce() -> Duration) {
    let mut clock = Stopwatch::start();
    let (span, _) = with_slack(tasks);
    add_slack(clock.lap().saturating_sub(span));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_longer_side_of_a_fork_is_on_the_chain() {
        let (mut clock, pause) = (Stopwatch::start(), Duration::from_millis(2));
        let side = || span_of(|| std::thread::sleep(pause));
        let span = span_of(|| fork(|| side().max(side())));
        assert!(pause <= span && span + pause <= clock.lap());
    }
}
