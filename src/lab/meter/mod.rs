//! What some work costs the threads of a pool, and what the machine could do at best.

mod bandwidth;
mod counters;
mod running_clock;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Error;
use super::results::Hardware;
use crate::generic::{Dimension, World};
use crate::threads::lock;
use bandwidth::Bandwidth;
use counters::Counters;
pub(super) use counters::{Counts, NAMES as COUNTERS};
use running_clock::RunningClock;

/// The default one watches no thread, and so only reads the wall clock.
#[derive(Default)]
pub(crate) struct Meter {
    clock: Arc<RunningClock>,
    counters: Option<Mutex<Counters>>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// Without the time that was spent waiting for a CPU.
    pub time: Duration,
    pub waited: Duration,
    pub(super) counts: Option<Counts>,
}

impl Meter {
    /// For this thread and those of the current pool, without counters.
    pub(crate) fn of_current_threads() -> Self {
        Self {
            clock: Arc::new(RunningClock::of_current_threads()),
            counters: None,
        }
    }

    pub(crate) fn measure<T>(&self, work: impl FnOnce() -> T) -> (Cost, T) {
        let count = || lock(self.counters.as_ref()?).read();
        let (waited_before, counts_before) = (self.clock.waited(), count());
        let start = Instant::now();
        let result = work();
        let wall = start.elapsed();
        let counts = count().zip(counts_before);
        // A longer wait came just before the work, or just after.
        let waited = Some(self.clock.waited() - waited_before).filter(|&waited| waited < wall);
        let cost = Cost {
            time: wall - waited.unwrap_or_default(),
            waited: waited.unwrap_or_default(),
            counts: counts.map(|(now, before)| std::array::from_fn(|k| now[k] - before[k])),
        };
        (cost, result)
    }

    /// By a clock that stands still while its threads wait for a CPU.
    #[cfg(all(profiler, feature = "cli"))]
    pub(crate) fn now(&self) -> Duration {
        self.clock.now()
    }

    /// Keeps the time spent waiting for a CPU out of a world's stages.
    pub(crate) fn time_stages<S: Dimension>(&self, world: &mut World<S>) {
        let clock = Arc::clone(&self.clock);
        world.set_clock(move || clock.now());
    }
}

/// A pool of threads with its instruments.
pub(super) struct MeteredPool {
    pool: ThreadPool,
    pub meter: Meter,
    bandwidth: Mutex<Bandwidth>,
    /// Why the meter has no counters.
    no_counters: Option<String>,
}

impl MeteredPool {
    pub(super) fn new(threads: usize) -> Result<Self, Error> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool =
            pool.map_err(|error| Error::new(format!("cannot start {threads} threads: {error}")))?;
        let (mut meter, mut no_counters) = (pool.install(Meter::of_current_threads), None);
        match pool.install(Counters::of_pool) {
            Ok(counters) => meter.counters = Some(Mutex::new(counters)),
            Err(error) => no_counters = Some(counters::explain(&error)),
        }
        Ok(Self {
            pool,
            meter,
            bandwidth: Mutex::default(),
            no_counters,
        })
    }

    pub(super) fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    pub(super) fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.pool.install(work)
    }

    /// The bytes that its threads can read or write in a nanosecond, among so many.
    pub(super) fn bandwidth(&self, working_set: f64) -> f64 {
        self.install(|| lock(&self.bandwidth).at(working_set))
    }

    /// With the bandwidth at each size that has been asked for so far, and all below.
    pub(super) fn hardware(&self) -> Hardware {
        Hardware {
            threads: self.threads(),
            bytes_per_ns: lock(&self.bandwidth).curve.clone(),
            cache_bytes: bandwidth::caches(),
            no_counters: self.no_counters.clone(),
        }
    }
}
