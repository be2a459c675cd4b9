//! What one search did.

use std::ops::AddAssign;
use std::time::Duration;

/// The candidates that kernels examined, and the lanes that they spent on them.
#[derive(Clone, Copy, Default)]
pub(super) struct Tests {
    pub(super) made: u64,
    pub(super) lanes: u64,
}

impl Tests {
    #[inline(always)]
    pub(super) fn add(&mut self, made: usize, lanes: usize) {
        self.made += made as u64;
        self.lanes += lanes as u64;
    }
}

impl AddAssign for Tests {
    fn add_assign(&mut self, other: Self) {
        self.made += other.made;
        self.lanes += other.lanes;
    }
}

/// The work of one search. A strategy of your own starts from `Stats::default()`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The candidate pairs examined. For a sweep, those whose intervals overlap on its axis.
    pub tests: u64,
    /// The SIMD lanes that were spent on those tests, full or empty. It is 0 without SIMD.
    pub lanes: u64,
    /// The axis of a strategy that sweeps all of space along one.
    pub axis: Option<usize>,
    /// The time spent in stages that cannot be shared among threads.
    pub serial: Duration,
    /// Whether the list, tree or order of an earlier frame served, for a strategy that keeps one.
    pub reused: Option<bool>,
    phases: [(&'static str, Duration); 8],
}

impl Stats {
    /// The name and time of each phase, in order.
    pub fn phases(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        self.phases.into_iter().filter(|(name, _)| !name.is_empty())
    }

    /// The share of the phases' time that was [`serial`](Self::serial), from 0 to 1. Measured on
    /// one thread, its inverse bounds the speed-up from any number of them.
    pub fn serial_share(&self) -> f64 {
        let total: Duration = self.phases().map(|(_, time)| time).sum();
        if total.is_zero() {
            0.0
        } else {
            self.serial.div_duration_f64(total)
        }
    }

    /// Adds time to a phase that threads can share. The first 8 names are kept.
    pub fn add_phase(&mut self, name: &'static str, time: Duration) {
        let mut phases = self.phases.iter_mut();
        if let Some((known, total)) = phases.find(|(known, _)| *known == name || known.is_empty()) {
            (*known, *total) = (name, *total + time);
        }
    }

    pub(super) fn count(&mut self, tests: Tests) {
        self.tests += tests.made;
        self.lanes += tests.lanes;
    }

    /// Adds a search that was part of this one, and took `time`.
    pub(super) fn absorb(&mut self, part: &Self, time: Duration) {
        self.tests = self.tests.saturating_add(part.tests);
        self.lanes = self.lanes.saturating_add(part.lanes);
        (self.axis, self.reused) = (part.axis, part.reused);
        self.serial += part.serial.min(time);
        self.add_phase("boxes", time);
    }

    /// Adds time to a phase that one thread runs, however many there are.
    pub fn add_serial_phase(&mut self, name: &'static str, time: Duration) {
        self.add_phase(name, time);
        self.serial += time;
    }
}
