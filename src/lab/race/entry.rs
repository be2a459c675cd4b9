//! One row in the making: a contender at one thread count, through the passes of a benchmark.

use super::samples::{Sample, Samples, per_body};
use crate::lab::Contender;
use crate::lab::meter::MeteredPool;
use crate::lab::results::{Floor, Row, Status};
use crate::lab::words::{count, duration};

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
    pub pool: &'a MeteredPool,
    pub row: Row,
    pub samples: Samples,
    /// Whether it takes part in this pass.
    pub racing: bool,
    allowance: Allowance,
    /// The frames of all passes so far, and their seconds.
    done: usize,
    spent: f64,
}

impl<'a> Entry<'a> {
    pub(super) fn new(
        contender: &'a Contender,
        pool: &'a MeteredPool,
        row: Row,
        allowance: Allowance,
    ) -> Self {
        Self {
            contender,
            pool,
            row: Row {
                strategy: contender.name().to_owned(),
                built_in: contender.built_in().is_some() || contender.is_neighbours(),
                threads: pool.threads(),
                ..row
            },
            samples: Samples::new(allowance.frames - 1),
            racing: true,
            allowance,
            done: 0,
            spent: 0.0,
        }
    }

    /// Whether its next frame follows another on the same instance.
    pub(super) fn is_warm(&self) -> bool {
        !self.done.is_multiple_of(self.allowance.frames)
    }

    /// Takes the next frame's measurements, and leaves the race if the first pass is far too slow.
    pub(super) fn record(&mut self, sample: &Sample<'_>) {
        if self.is_warm() {
            self.samples.add(sample);
        } else {
            self.samples.add_cold(sample);
        }
        self.done += 1;
        self.spent += sample.cost.time.as_secs_f64();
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
        self.pool.install(|| frames(self));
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

    /// The row as it stands, with its times if it is `ok`.
    pub(super) fn summary(&self, whole_step: bool) -> Row {
        let summary = (self.samples.summary()).filter(|_| self.row.status == Status::Ok);
        let (ns_per_body, timing) = summary.unzip();
        Row {
            step_ms: (whole_step && timing.is_some()).then(|| self.samples.step_times()),
            ns_per_body,
            timing,
            ..self.row.clone()
        }
    }

    /// Only an `ok` row keeps what was measured.
    pub(super) fn finish(self, whole_step: bool) -> Row {
        let mut row = self.summary(whole_step);
        let Some(timing) = &row.timing else {
            return Row {
                hash: None,
                quality: None,
                ..row
            };
        };
        let (traffic, bodies) = (&self.samples.traffic, self.samples.bodies());
        if traffic.working_set > 0.0 {
            let working_set_bytes =
                traffic.working_set / (timing.frames * self.samples.passes) as f64;
            let a_body = |&(name, bytes): &(&str, f64)| (name.to_owned(), bytes / bodies);
            let floor = Floor {
                working_set_bytes,
                bytes_per_ns: self.pool.bandwidth(working_set_bytes),
                stage_bytes: traffic.stages.iter().map(a_body).collect(),
            };
            row.set_floor(
                floor.stage_bytes.iter().map(|(_, bytes)| bytes).sum(),
                floor,
            );
        }
        let [timeline, replay] = self.samples.timelines;
        row.replay = Some(replay).filter(|replay| whole_step && !replay.phases.is_empty());
        row.timeline = Some(timeline);
        row
    }
}
