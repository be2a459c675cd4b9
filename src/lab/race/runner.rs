//! One contender at one thread count, through the frames of a benchmark.

use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::reference::{self, Expected};
use super::{calibration, forecast};
use crate::SimdLevel;
use crate::broad::{Boxes, BroadPhase, Pairs, Stats, Strategy};
use crate::lab::results::{Row, Status, TIMES, Timing};
use crate::lab::statistics::{Sorted, median};
use crate::lab::verify::{self, Fingerprint};
use crate::lab::words::{count, duration};
use crate::lab::{Contender, CountingAllocator};

/// A strategy that the forecast let in is stopped at this many times the limit.
const OVERRUN: f64 = 4.0;

/// A frame with its number in the input and its right answer.
pub(super) struct Frame<const D: usize> {
    pub number: usize,
    pub boxes: Boxes<D>,
    pub expected: Expected,
}

/// What all the runners of a benchmark share.
pub(super) struct Shared<const D: usize> {
    pub simd: SimdLevel,
    /// The frames to time, the first included, and the seconds that a runner may spend on them.
    pub frames: usize,
    pub time_limit: f64,
    /// Each frame is copied here just before its call, so that it is as warm for everyone.
    pub boxes: Boxes<D>,
    pub pairs: Pairs,
}

pub(super) struct Runner<'a, const D: usize> {
    contender: &'a Contender,
    pub pool: &'a ThreadPool,
    /// `None` once it is excluded.
    finder: Option<Box<dyn BroadPhase<D>>>,
    row: Row,
    samples: Samples,
}

/// What has been measured so far. Times are nanoseconds a body.
#[derive(Default)]
struct Samples {
    /// The first is the cold frame.
    frames: Vec<f64>,
    rounds: Vec<f64>,
    phases: Vec<(&'static str, f64)>,
    serial: f64,
    spent: Duration,
    /// The time without a CPU, and the time of the rounds in which that was counted.
    waited: Duration,
    watched: Duration,
    tests: u64,
    pairs: u64,
    references: Vec<Strategy>,
    peak_bytes: Option<u64>,
}

impl<'a, const D: usize> Runner<'a, D> {
    /// Enters a contender, unless it cannot run or would take too long.
    pub(super) fn new(
        contender: &'a Contender,
        pool: &'a ThreadPool,
        input: &str,
        first: &Frame<D>,
        shared: &mut Shared<D>,
    ) -> Self {
        let row = Row {
            input: input.to_owned(),
            strategy: contender.name().to_owned(),
            built_in: contender.built_in().is_some(),
            dimensions: D,
            bodies: first.boxes.len(),
            threads: pool.current_num_threads(),
            pairs: first.expected.pairs() as u64,
            status: Status::Ok,
            reason: None,
            ns_per_body: None,
            expected_ns_per_body: None,
            timing: None,
        };
        let make = || contender.make(shared.simd);
        let finder = pool.install(make);
        let limit = shared.time_limit / shared.frames as f64;
        let forecast =
            pool.install(|| forecast::too_slow(make, &first.boxes, &mut shared.pairs, limit));
        let mut runner = Self {
            contender,
            pool,
            finder,
            row,
            samples: Samples::default(),
        };
        if runner.finder.is_none() {
            runner.exclude(Status::Skipped, format!("it has no {D}D version"));
        } else if let Some((seconds, trial)) = forecast {
            runner.exclude_as_slow(
                seconds,
                &format!("judged from {} bodies", count(trial)),
                shared,
            );
        }
        runner
    }

    /// Times and verifies one frame.
    pub(super) fn run(&mut self, frame: &Frame<D>, shared: &mut Shared<D>) {
        let Some(finder) = &mut self.finder else {
            return;
        };
        shared.boxes.clone_from(&frame.boxes);
        let boxes = shared.boxes.view();
        let (reference, right) = frame.expected.reference_for(self.contender);
        let verified = verify::call(&mut **finder, boxes, &mut shared.pairs).and_then(|measured| {
            let agrees = Fingerprint::of(&shared.pairs) == right;
            let fault = if agrees {
                None
            } else {
                reference::diagnose(reference, boxes, &mut shared.pairs)
            };
            fault.map_or(Ok(measured), Err)
        });
        match verified {
            Ok((time, stats)) => self.samples.add(time, &stats, frame, reference),
            Err(fault) => {
                return self.exclude(Status::Wrong, format!("in frame {}, {fault}", frame.number));
            }
        }
        let (spent, done) = (self.samples.spent.as_secs_f64(), self.samples.frames.len());
        if spent > OVERRUN * shared.time_limit && done < shared.frames {
            self.exclude_as_slow(
                spent / done as f64,
                &format!("stopped after {done}"),
                shared,
            );
        }
    }

    pub(super) fn run_round<'f>(
        &mut self,
        frames: impl Iterator<Item = &'f Frame<D>>,
        shared: &mut Shared<D>,
    ) {
        let (done, start, waited) = (
            self.samples.frames.len(),
            Instant::now(),
            calibration::waited(),
        );
        frames.for_each(|frame| self.run(frame, shared));
        if let Some((before, after)) = waited.zip(calibration::waited()) {
            self.samples.waited += after.saturating_sub(before);
            self.samples.watched += start.elapsed();
        }
        let round = median(self.samples.frames[done..].iter().copied());
        self.samples.rounds.extend(round.map(rounded));
    }

    /// Counts the heap of a fresh instance. This is apart from the timing, which it would slow.
    pub(super) fn measure_memory(&mut self, frames: &[Boxes<D>], shared: &mut Shared<D>) {
        if self.finder.take().is_none() {
            return;
        }
        let ((), peak) = CountingAllocator::peak_during(|| {
            if let Some(mut finder) = self.contender.make(shared.simd) {
                for frame in frames {
                    // Its answers to these frames have been verified already.
                    let _ = verify::call(&mut *finder, frame.view(), &mut shared.pairs);
                }
            }
        });
        self.samples.peak_bytes = peak.map(|bytes| bytes as u64);
    }

    pub(super) fn finish(self, yardstick_ns: f64) -> Row {
        let measured = self.samples.summary(yardstick_ns);
        let (ns_per_body, timing) = measured.filter(|_| self.row.status == Status::Ok).unzip();
        Row {
            ns_per_body,
            timing,
            ..self.row
        }
    }

    fn exclude(&mut self, status: Status, reason: String) {
        (self.finder, self.row.status, self.row.reason) = (None, status, Some(reason));
    }

    fn exclude_as_slow(&mut self, seconds_a_frame: f64, basis: &str, shared: &Shared<D>) {
        self.row.expected_ns_per_body = Some(per_body(seconds_a_frame, self.row.bodies));
        let reason = format!(
            "would take about {} for {} frames ({basis}); the time limit is {}",
            duration(1e9 * seconds_a_frame * shared.frames as f64),
            count(shared.frames),
            duration(1e9 * shared.time_limit),
        );
        self.exclude(Status::Skipped, reason);
    }
}

impl Samples {
    fn add<const D: usize>(
        &mut self,
        time: Duration,
        stats: &Stats,
        frame: &Frame<D>,
        reference: Strategy,
    ) {
        let per_body = |time: Duration| per_body(time.as_secs_f64(), frame.boxes.len());
        self.spent += time;
        self.frames.push(per_body(time));
        if !self.references.contains(&reference) {
            self.references.push(reference);
        }
        if self.frames.len() == 1 {
            return;
        }
        self.tests = self.tests.saturating_add(stats.tests);
        self.pairs += frame.expected.pairs() as u64;
        self.serial += per_body(stats.serial);
        for (name, time) in stats.phases() {
            match self.phases.iter_mut().find(|phase| phase.0 == name) {
                Some(phase) => phase.1 += per_body(time),
                None => self.phases.push((name, per_body(time))),
            }
        }
    }

    fn summary(&self, yardstick_ns: f64) -> Option<(f64, Timing)> {
        let (&cold, later) = self.frames.split_first()?;
        let frames = Sorted::new(later.iter().copied())?;
        let median = rounded(frames.median());
        let [low, high] = Sorted::new(self.rounds.iter().copied())?.median_interval();
        let phased: f64 = self.phases.iter().map(|(_, time)| time).sum();
        let mean_phase =
            |&(name, time): &(&str, f64)| (name.to_owned(), rounded(time / later.len() as f64));
        let references: Vec<&str> = self
            .references
            .iter()
            .map(|reference| reference.name())
            .collect();
        let counted = self.tests > 0 && self.pairs > 0;
        let timing = Timing {
            frames: later.len(),
            checked_against: references.join(" and "),
            interval_ns_per_body: [low.min(median), high.max(median)],
            mean_ns_per_body: rounded(frames.mean()),
            cold_ns_per_body: cold,
            worst_ns_per_body: frames.percentile(100),
            p99_ns_per_body: (later.len() >= 100).then(|| frames.percentile(99)),
            rounds_ns_per_body: self.rounds.clone(),
            phases_ns_per_body: self.phases.iter().map(mean_phase).collect(),
            serial_share: (phased > 0.0).then(|| (self.serial / phased).min(1.0)),
            tests_per_pair: counted.then(|| self.tests as f64 / self.pairs as f64),
            peak_bytes: self.peak_bytes,
            waiting_share: (!self.watched.is_zero())
                .then(|| self.waited.div_duration_f64(self.watched).min(1.0)),
            yardstick_ns,
        };
        Some((median, timing))
    }
}

fn per_body(seconds: f64, bodies: usize) -> f64 {
    rounded(1e9 * seconds / bodies.max(1) as f64)
}

/// To six decimals, which keeps saved results short, and never zero.
fn rounded(nanoseconds: f64) -> f64 {
    ((1e6 * nanoseconds).round() / 1e6).clamp(1e-6, *TIMES.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rare_work_shows_in_the_mean_and_the_cold_frame_stays_apart() {
        let later = (1..=100).map(|frame| if frame % 10 == 0 { 110.0 } else { 10.0 });
        let samples = Samples {
            frames: [999.0].into_iter().chain(later).collect(),
            rounds: vec![10.0; 10],
            ..Samples::default()
        };
        let (median, timing) = samples.summary(1.0).unwrap();
        assert_eq!((median, timing.mean_ns_per_body), (10.0, 20.0));
        assert_eq!(
            (timing.cold_ns_per_body, timing.worst_ns_per_body),
            (999.0, 110.0)
        );
        assert_eq!((timing.frames, timing.p99_ns_per_body), (100, Some(110.0)));
    }
}
