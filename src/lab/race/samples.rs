//! What has been measured of one row, and its summary.

use std::time::Duration;

use crate::lab::results::{TIMES, Timeline, Timing};
use crate::lab::statistics::{Sorted, StepTimes, median};

/// One timed frame or step.
#[derive(Default)]
pub(super) struct Sample<'a> {
    /// Its number in the input.
    pub number: usize,
    pub time: Duration,
    pub bodies: usize,
    pub pairs: usize,
    pub tests: u64,
    pub phases: &'a [(&'static str, Duration)],
    pub serial: Duration,
    pub reused: Option<bool>,
    /// What it had to do, for the timeline.
    pub counts: &'a [(&'static str, usize)],
}

/// The samples of every pass through the frames. The first frame of a pass is cold, and kept apart.
#[derive(Default)]
pub(super) struct Samples {
    /// The frames of a pass, after the first.
    frames: usize,
    cold_ns_per_body: Option<f64>,
    /// The nanoseconds and the bodies of each warm frame.
    warm: Vec<[f64; 2]>,
    /// How many of those belong to finished rounds.
    in_rounds: usize,
    round_medians: Vec<f64>,
    pub round_totals: Vec<f64>,
    phases: Vec<(&'static str, Duration)>,
    serial: Duration,
    tests: u64,
    pairs: u64,
    reused: Option<usize>,
    /// The time without a CPU, and the time of the rounds in which that was counted.
    pub waited: Duration,
    pub watched: Duration,
    pub calibrations: Vec<f64>,
    pub references: Vec<&'static str>,
    pub peak_bytes: Option<usize>,
    /// Of the first pass.
    pub timeline: Timeline,
}

impl Samples {
    pub(super) fn new(frames: usize) -> Self {
        Self {
            frames,
            ..Self::default()
        }
    }

    pub(super) fn add_cold(&mut self, sample: &Sample<'_>) {
        let time = per_body([sample.time.as_nanos() as f64, sample.bodies as f64]);
        self.cold_ns_per_body.get_or_insert(time);
    }

    pub(super) fn add(&mut self, sample: &Sample<'_>) {
        let ms = |time: Duration| time.as_nanos() as f64 / 1e6;
        if self.warm.len() < self.frames {
            let point = self.warm.len() / self.frames.div_ceil(Timeline::MOST_POINTS);
            let phases = sample.phases.iter().map(|&(name, time)| (name, ms(time)));
            (self.timeline).offer(point, sample.number, ms(sample.time), phases, sample.counts);
        }
        self.warm
            .push([sample.time.as_nanos().max(1) as f64, sample.bodies as f64]);
        self.tests = self.tests.saturating_add(sample.tests);
        self.pairs += sample.pairs as u64;
        self.serial += sample.serial;
        if let Some(reused) = sample.reused {
            *self.reused.get_or_insert(0) += usize::from(reused);
        }
        for &(name, time) in sample.phases {
            match self.phases.iter_mut().find(|phase| phase.0 == name) {
                Some(phase) => phase.1 += time,
                None => self.phases.push((name, time)),
            }
        }
    }

    pub(super) fn end_round(&mut self) {
        let round = &self.warm[self.in_rounds..];
        if let Some(median) = median(round.iter().copied().map(per_body)) {
            self.round_medians.push(rounded(median));
            self.round_totals
                .push(round.iter().map(|[time, _]| time).sum());
        }
        self.in_rounds = self.warm.len();
    }

    /// The seconds of a mean warm frame.
    pub(super) fn mean_seconds(&self) -> f64 {
        1e-9 * self.round_totals.iter().sum::<f64>() / self.in_rounds as f64
    }

    pub(super) fn step_times(&self) -> StepTimes {
        StepTimes::of(self.warm.iter().map(|[time, _]| time / 1e6))
    }

    /// The median nanoseconds a body, and the rest.
    pub(super) fn summary(&self) -> Option<(f64, Timing)> {
        let frames = Sorted::new(self.warm.iter().copied().map(per_body))?;
        let usual = rounded(frames.median());
        let [low, high] = Sorted::new(self.round_medians.iter().copied())?.median_interval();
        let [time, bodies] =
            [0, 1].map(|part| self.warm.iter().map(|frame| frame[part]).sum::<f64>());
        let phased: Duration = self.phases.iter().map(|(_, time)| time).sum();
        let mean_phase = |&(name, time): &(&str, Duration)| {
            (name.to_owned(), per_body([time.as_nanos() as f64, bodies]))
        };
        let share = |part: Duration, whole: Duration| {
            (!whole.is_zero()).then(|| part.div_duration_f64(whole).min(1.0))
        };
        let (count, counted) = (self.warm.len() as f64, self.tests > 0 && self.pairs > 0);
        let timing = Timing {
            frames: self.frames,
            checked_against: self.references.join(" and "),
            interval_ns_per_body: [low.min(usual), high.max(usual)],
            mean_ns_per_body: per_body([time, bodies]),
            cold_ns_per_body: self.cold_ns_per_body?,
            worst_ns_per_body: frames.percentile(100),
            p99_ns_per_body: (self.frames >= 100).then(|| frames.percentile(99)),
            rounds_ns_per_body: self.round_medians.clone(),
            phases_ns_per_body: self.phases.iter().map(mean_phase).collect(),
            serial_share: share(self.serial, phased),
            tests_per_pair: counted.then(|| self.tests as f64 / self.pairs as f64),
            peak_bytes: self.peak_bytes.map(|bytes| bytes as u64),
            waiting_share: share(self.waited, self.watched),
            yardstick_ns: median(self.calibrations.iter().copied()).unwrap_or(1.0),
            round_totals_ns: self.round_totals.clone(),
            mean_bodies: Some(bodies.max(1.0) / count),
            reused_share: self.reused.map(|reused| reused as f64 / count),
        };
        Some((usual, timing))
    }
}

pub(super) fn per_body([nanoseconds, bodies]: [f64; 2]) -> f64 {
    rounded(nanoseconds / bodies.max(1.0))
}

/// To six decimals, which keeps saved results short, and never zero.
fn rounded(nanoseconds: f64) -> f64 {
    ((1e6 * nanoseconds).round() / 1e6).clamp(1e-6, *TIMES.end())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a cold frame, and then frames with these nanoseconds and bodies.
    fn summary(frames: &[(u64, usize)]) -> (f64, Timing) {
        let sample = |&(time, bodies): &(u64, usize)| Sample {
            time: Duration::from_nanos(time),
            bodies,
            ..Sample::default()
        };
        let mut samples = Samples::new(frames.len());
        samples.add_cold(&sample(&(999, 1)));
        frames.iter().for_each(|frame| samples.add(&sample(frame)));
        samples.end_round();
        samples.summary().unwrap()
    }

    #[test]
    fn rare_work_shows_in_the_mean_and_the_cold_frame_stays_apart() {
        let (median, timing) = summary(&[&[(10, 1); 90][..], &[(110, 1); 10]].concat());
        assert_eq!((median, timing.mean_ns_per_body), (10.0, 20.0));
        assert_eq!(
            (timing.cold_ns_per_body, timing.worst_ns_per_body),
            (999.0, 110.0)
        );
        assert_eq!((timing.frames, timing.p99_ns_per_body), (100, Some(110.0)));
    }

    #[test]
    fn the_mean_gives_the_true_time_of_a_frame_when_the_count_changes() {
        let (_, timing) = summary(&[(500, 1), (1_000, 99), (4_500, 500)]);
        assert_eq!(
            timing.mean_ns_per_body * timing.mean_bodies.unwrap(),
            2_000.0
        );
    }
}
