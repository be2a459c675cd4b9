//! Whether other work kept our threads from the CPUs. Only Linux tells.

use std::fs;
use std::path::Path;
use std::time::Duration;

/// Waiting for more than this share of the time earns a warning.
pub(super) const BUSY: f64 = 0.25;

/// How long a thread has run, and how long it has been ready to but without a CPU.
fn schedule(thread: &Path) -> Option<[Duration; 2]> {
    let statistics = fs::read_to_string(thread.join("schedstat")).ok()?;
    let mut times = statistics
        .split(' ')
        .map(|time| time.parse().ok().map(Duration::from_nanos));
    Some([times.next()??, times.next()??])
}

/// How long the threads of the current pool have waited.
pub(super) fn pool_waited() -> Option<Duration> {
    let waits = rayon::broadcast(|_| Some(schedule(Path::new("/proc/thread-self"))?[1]));
    waits.into_iter().sum()
}

/// The running and waiting of all the threads of the process so far.
#[cfg(feature = "cli")]
#[derive(Clone, Copy, Default)]
pub(crate) struct Load {
    ran: Duration,
    waited: Duration,
}

#[cfg(feature = "cli")]
impl Load {
    /// A shorter wait is a hiccup, however short the work.
    const LEAST_WAIT: Duration = Duration::from_millis(50);

    pub(crate) fn now() -> Self {
        let threads = fs::read_dir("/proc/self/task")
            .into_iter()
            .flatten()
            .flatten();
        let times = threads.filter_map(|thread| schedule(&thread.path()));
        times.fold(Self::default(), |sum, [ran, waited]| Self {
            ran: sum.ran + ran,
            waited: sum.waited + waited,
        })
    }

    /// A warning, if the machine was busy since `earlier`.
    pub(crate) fn warning_since(self, earlier: Self) -> Option<String> {
        let waited = self.waited.saturating_sub(earlier.waited);
        let share = waited.div_duration_f64(waited + self.ran.saturating_sub(earlier.ran));
        (waited > Self::LEAST_WAIT && share > BUSY).then(|| {
            format!(
                "the machine was busy: the threads waited for a CPU {:.0}% of the time, which \
                 stretches the times; close other work, or ask for fewer --threads",
                100.0 * share
            )
        })
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_wait_that_is_a_large_share_earns_a_warning() {
        let load = |ran, waited| Load {
            ran: Duration::from_millis(ran),
            waited: Duration::from_millis(waited),
        };
        let warning =
            |ran: u64, waited: u64| load(ran + 7, waited + 900).warning_since(load(7, 900));
        assert!(
            warning(600, 400)
                .unwrap()
                .contains("waited for a CPU 40% of the time")
        );
        assert_eq!(
            [warning(900, 100), warning(5, 20), warning(0, 0)],
            [None, None, None]
        );
    }
}
