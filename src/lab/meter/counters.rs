//! The processor's counters of events, where the kernel lends them.

use std::io::{self, ErrorKind};

pub(in crate::lab) const NAMES: [&str; 4] =
    ["cycles", "instructions", "cache_misses", "branch_misses"];

/// Of each of [`NAMES`], outside the kernel.
pub(in crate::lab) type Counts = [u64; NAMES.len()];

pub(super) use system::Counters;

/// Why there are none, as a clause.
pub(super) fn explain(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "the kernel has none, as in many virtual machines".to_owned(),
        ErrorKind::PermissionDenied => {
            "the kernel refuses them unless kernel.perf_event_paranoid is 2 or less".to_owned()
        }
        _ => error.to_string(),
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::io;

    use perf_event::events::{Event, Hardware};
    use perf_event::{Builder, Counter, Group};

    use super::{Counts, NAMES};

    /// A group for each thread.
    pub(in crate::lab::meter) struct Counters(Vec<(Group, Vec<Counter>)>);

    impl Counters {
        pub(in crate::lab::meter) fn of_pool() -> io::Result<Self> {
            let events = [
                Hardware::CPU_CYCLES,
                Hardware::INSTRUCTIONS,
                Hardware::CACHE_MISSES,
                Hardware::BRANCH_MISSES,
            ];
            Self::of(&events.map(Event::from))
        }

        fn of(events: &[Event; NAMES.len()]) -> io::Result<Self> {
            let threads = rayon::broadcast(|_| {
                let mut group = Group::new()?;
                let open =
                    |event: &Event| Builder::new().group(&mut group).kind(event.clone()).build();
                let counters = events.iter().map(open).collect::<io::Result<_>>()?;
                group.enable().map(|()| (group, counters))
            });
            threads.into_iter().collect::<io::Result<_>>().map(Self)
        }

        /// The sums over the threads, unless the kernel has had to share the counters out in turns.
        pub(in crate::lab::meter) fn read(&mut self) -> Option<Counts> {
            let mut sums = Counts::default();
            for (group, counters) in &mut self.0 {
                let counts = group
                    .read()
                    .ok()
                    .filter(|counts| counts.time_running() == counts.time_enabled())?;
                for (sum, counter) in sums.iter_mut().zip(&*counters) {
                    *sum += counts.get(counter)?;
                }
            }
            Some(sums)
        }
    }

    #[cfg(test)]
    mod tests {
        use perf_event::events::Software;

        use super::*;

        /// The kernel's own events stand in for the processor's, which few machines that run tests have.
        #[test]
        fn events_are_added_up_over_the_threads_of_a_pool() {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(2)
                .build()
                .unwrap();
            let events = [
                Software::DUMMY,
                Software::PAGE_FAULTS,
                Software::DUMMY,
                Software::DUMMY,
            ];
            let Ok(mut counters) = pool.install(|| Counters::of(&events.map(Event::from))) else {
                return eprintln!("skipped: the kernel lends no counters at all");
            };
            let before = counters.read().unwrap();
            pool.broadcast(|_| drop(std::hint::black_box(vec![1_u8; 64 << 20])));
            let after = counters.read().unwrap();
            assert!(after[1] - before[1] >= 2 * 32 && after[0] == 0, "{after:?}");
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::io;

    pub(in crate::lab::meter) enum Counters {}

    impl Counters {
        pub(in crate::lab::meter) fn of_pool() -> io::Result<Self> {
            Err(io::Error::other("only Linux lends them"))
        }

        pub(in crate::lab::meter) fn read(&mut self) -> Option<super::Counts> {
            match *self {}
        }
    }
}
