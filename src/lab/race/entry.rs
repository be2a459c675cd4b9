//! One row in the making: a contender at one thread count, through the passes of a benchmark.

use std::time::Instant;

use rayon::ThreadPool;

use super::samples::{Sample, Samples, per_body};
use crate::lab::results::{Row, Status};
use crate::lab::words::{count, duration};
use crate::lab::{Contender, busy};

/// A strategy that the forecast let in is stopped at this many times the limit.
const OVERRUN: f64 = 4.0;

/// The frames of a pass, the first included, and the seconds that one row may spend on them.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub frames: usize,
    pub seconds: f64,
}

pub(super) struct Entry<'a> {
    pub contender: &'a Contender,
    pub pool: &'a ThreadPool,
    pub row: Row,
    pub samples: Samples,
    /// Whether it takes part in this pass. One that has left never returns.
    pub racing: bool,
    allowance: Allowance,
    /// The frames of all passes so far, and their seconds.
    done: usize,
    spent: f64,
}

impl<'a> Entry<'a> {
    pub(super) fn new(
        contender: &'a Contender,
        pool: &'a ThreadPool,
        row: Row,
        allowance: Allowance,
    ) -> Self {
        Self {
            contender,
            pool,
            row: Row {
                strategy: contender.name().to_owned(),
                built_in: contender.built_in().is_some() || contender.is_neighbours(),
                threads: pool.current_num_threads(),
                ..row
            },
            samples: Samples::new(allowance.frames - 1),
            racing: true,
            allowance,
            done: 0,
            spent: 0.0,
        }
    }

    /// Takes the next frame's measurements, and leaves the race if the first pass is far too slow.
    pub(super) fn record(&mut self, sample: &Sample<'_>) {
        if self.done.is_multiple_of(self.allowance.frames) {
            self.samples.add_cold(sample);
        } else {
            self.samples.add(sample);
        }
        self.done += 1;
        self.spent += sample.time.as_secs_f64();
        if self.spent > OVERRUN * self.allowance.seconds && self.done < self.allowance.frames {
            let basis = format!("stopped after {}", self.done);
            self.exclude_as_slow(self.spent / self.done as f64, &basis);
        }
    }

    pub(super) fn checked_against(&mut self, reference: &'static str) {
        if !self.samples.references.contains(&reference) {
            self.samples.references.push(reference);
        }
    }

    /// Runs its frames of one round on its own threads.
    pub(super) fn take_turn(&mut self, frames: impl FnOnce(&mut Self) + Send) {
        self.pool.install(|| {
            let (start, waited) = (Instant::now(), busy::pool_waited());
            frames(self);
            if let Some((before, after)) = waited.zip(busy::pool_waited()) {
                self.samples.waited += after.saturating_sub(before);
                self.samples.watched += start.elapsed();
            }
        });
        self.samples.end_round();
    }

    /// Leaves the race if a forecast, given the seconds that a frame may take, has it over them.
    pub(super) fn heed(&mut self, forecast: impl FnOnce(f64) -> Option<(f64, usize)> + Send) {
        let limit = self.allowance.seconds / self.allowance.frames as f64;
        if let Some((seconds, trial)) = self.pool.install(|| forecast(limit)) {
            self.exclude_as_slow(seconds, &format!("judged from {} bodies", count(trial)));
        }
    }

    pub(super) fn exclude(&mut self, status: Status, reason: String) {
        (self.racing, self.row.status, self.row.reason) = (false, status, Some(reason));
    }

    fn exclude_as_slow(&mut self, seconds_a_frame: f64, basis: &str) {
        let Allowance { frames, seconds } = self.allowance;
        let expected = per_body([1e9 * seconds_a_frame, self.row.bodies as f64]);
        self.row.expected_ns_per_body = Some(expected);
        let reason = format!(
            "would take about {} for {} frames ({basis}); the time limit is {}",
            duration(1e9 * seconds_a_frame * frames as f64),
            count(frames),
            duration(1e9 * seconds),
        );
        self.exclude(Status::Skipped, reason);
    }

    /// The seconds that another pass would take.
    pub(super) fn pass_seconds(&self) -> f64 {
        self.spent / self.done as f64 * self.allowance.frames as f64
    }

    /// Only an `ok` row keeps what was measured.
    pub(super) fn finish(self, whole_step: bool) -> Row {
        match self
            .samples
            .summary()
            .filter(|_| self.row.status == Status::Ok)
        {
            Some((median, timing)) => Row {
                ns_per_body: Some(median),
                timing: Some(timing),
                step_ms: whole_step.then(|| self.samples.step_times()),
                timeline: Some(self.samples.timeline),
                ..self.row
            },
            None => Row {
                hash: None,
                quality: None,
                ..self.row
            },
        }
    }
}
