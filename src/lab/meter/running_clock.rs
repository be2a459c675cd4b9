//! A clock that stands still while our threads wait for a CPU. Only Linux tells when they do.

use std::fs::File;
use std::io::{Read, Seek};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::threads::lock;

/// A shorter wait is the latency of waking a thread, and not another program's turn.
const LEAST_WAIT: Duration = Duration::from_micros(200);
/// Asking about a thread takes a few microseconds, so it is done once in this time at most.
const PERIOD_A_THREAD: Duration = Duration::from_micros(100);

pub(super) struct RunningClock {
    origin: Instant,
    period: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Each thread's file, and the wait that it last showed.
    threads: Vec<(File, Duration)>,
    /// The wall time of the latest reading, and of the latest one that asked the system.
    read_at: Duration,
    asked_at: Duration,
    waited: Duration,
}

impl Default for RunningClock {
    fn default() -> Self {
        Self::of(Vec::new())
    }
}

impl RunningClock {
    pub(super) fn of_current_threads() -> Self {
        let open = || File::open("/proc/thread-self/schedstat").ok();
        let mut files = rayon::broadcast(|_| open());
        files.extend(rayon::current_thread_index().is_none().then(open));
        Self::of(files.into_iter().flatten().collect())
    }

    fn of(files: Vec<File>) -> Self {
        let watch = |mut file: File| wait_of(&mut file).map(|wait| (file, wait));
        let threads: Vec<_> = files.into_iter().filter_map(watch).collect();
        Self {
            origin: Instant::now(),
            period: LEAST_WAIT.max(PERIOD_A_THREAD * threads.len() as u32),
            state: Mutex::new(State {
                threads,
                ..State::default()
            }),
        }
    }

    /// For use within timed work. It costs little, unless enough time has passed to hold a wait.
    pub(super) fn now(&self) -> Duration {
        let (wall, waited) = self.read(|state| state.read_at);
        wall - waited
    }

    /// The time for which it has stood still.
    pub(super) fn waited(&self) -> Duration {
        self.read(|state| state.asked_at).1
    }

    /// The wall time, and how much of that was waited. The system is asked if a period has passed `since`.
    fn read(&self, since: fn(&State) -> Duration) -> (Duration, Duration) {
        let state = &mut *lock(&self.state);
        let mut wall = self.origin.elapsed();
        let mut is_due = wall - since(state) > self.period;
        while is_due {
            let waits = state.threads.iter_mut().filter_map(|(file, known)| {
                let wait = wait_of(file)?;
                Some(wait.saturating_sub(std::mem::replace(known, wait)))
            });
            let held_up = delay(waits, wall - state.read_at);
            state.waited += held_up;
            (state.read_at, state.asked_at) = (wall, wall);
            // The asking may itself have been interrupted.
            wall = self.origin.elapsed();
            is_due = wall - state.asked_at > self.period;
        }
        state.read_at = wall;
        (wall, state.waited)
    }
}

/// By how much the `waits` of some threads can have held up a `lap`. One that waited for longer did so
/// while earlier laps ended without it, and so held no task.
fn delay(waits: impl Iterator<Item = Duration>, lap: Duration) -> Duration {
    let within = waits.filter(|wait| (LEAST_WAIT..lap + LEAST_WAIT).contains(wait));
    within.max().unwrap_or_default().min(lap)
}

/// How long a thread has been ready to run but without a CPU.
fn wait_of(schedule: &mut File) -> Option<Duration> {
    let mut bytes = [0; 64];
    schedule.rewind().ok()?;
    let len = schedule.read(&mut bytes).ok()?;
    let nanoseconds = str::from_utf8(&bytes[..len]).ok()?.split(' ').nth(1)?;
    nanoseconds.parse().ok().map(Duration::from_nanos)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lap_is_held_up_by_the_longest_wait_within_it() {
        let delay = |waits: &[u64]| {
            delay(
                waits.iter().copied().map(Duration::from_micros),
                Duration::from_millis(5),
            )
            .as_micros()
        };
        assert_eq!(
            [
                delay(&[3_000, 1_000]),
                delay(&[50]),
                delay(&[9_000, 1_000]),
                delay(&[5_100])
            ],
            [3_000, 0, 1_000, 5_000]
        );
    }

    #[test]
    fn the_clock_stands_still_for_as_long_as_the_system_says_that_a_thread_waited() {
        let schedule = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&schedule, "5 1000000 1\n").unwrap();
        let clock = RunningClock::of(vec![schedule.reopen().unwrap()]);
        std::fs::write(&schedule, "5 4000000 2\n").unwrap();
        std::thread::sleep(Duration::from_millis(4));
        let now = clock.now();
        assert_eq!(clock.waited(), Duration::from_millis(3));
        assert!(now + clock.waited() <= clock.origin.elapsed());
    }
}
