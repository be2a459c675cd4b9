//! What has been measured of one row, and its summary.

use std::time::Duration;

use crate::lab::floor::Traffic;
use crate::lab::meter::{COUNTERS, Cost, Counts};
use crate::lab::results::{Timeline, Timing};
use crate::lab::statistics::{Sorted, StepTimes, TIMES, median};

/// One timed frame or step.
#[derive(Default)]
pub(super) struct Sample<'a> {
    /// Its number in the input.
    pub number: usize,
    pub cost: Cost,
    pub bodies: usize,
    pub pairs: usize,
    pub tests: u64,
    /// The SIMD lanes that were full, and all that were used.
    pub lanes: [u64; 2],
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
    pub passes: usize,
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
    lanes: [f64; 2],
    waited: Duration,
    /// The processor's events, and the bodies of the frames in which they were counted.
    events: (Counts, usize),
    pub traffic: Traffic,
    pub yardsticks: Vec<f64>,
    pub references: Vec<&'static str>,
    pub peak_bytes: Option<usize>,
    /// Of the first two passes.
    pub timelines: [Timeline; 2],
}

impl Samples {
    pub(super) fn new(frames: usize) -> Self {
        Self {
            frames,
            ..Self::default()
        }
    }

    pub(super) fn add_cold(&mut self, sample: &Sample<'_>) {
        let time = per_body([sample.cost.time.as_nanos() as f64, sample.bodies as f64]);
        self.cold_ns_per_body.get_or_insert(time);
        self.passes += 1;
    }

    pub(super) fn add(&mut self, sample: &Sample<'_>) {
        let ms = |time: Duration| time.as_nanos() as f64 / 1e6;
        if let Some(timeline) = self.timelines.get_mut(self.passes - 1) {
            let point = self.warm.len() % self.frames / self.frames.div_ceil(Timeline::MOST_POINTS);
            let phases = sample.phases.iter().map(|&(name, time)| (name, ms(time)));
            timeline.offer(
                point,
                sample.number,
                ms(sample.cost.time),
                phases,
                sample.counts,
            );
        }
        self.warm.push([
            sample.cost.time.as_nanos().max(1) as f64,
            sample.bodies as f64,
        ]);
        self.tests = self.tests.saturating_add(sample.tests);
        self.pairs += sample.pairs as u64;
        self.serial += sample.serial;
        self.lanes = [0, 1].map(|part| self.lanes[part] + sample.lanes[part] as f64);
        self.waited += sample.cost.waited;
        if let Some(counts) = sample.cost.counts {
            let (sums, bodies) = self.events;
            self.events = (
                std::array::from_fn(|k| sums[k] + counts[k]),
                bodies + sample.bodies,
            );
        }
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

    /// The bodies of all the warm frames.
    pub(super) fn bodies(&self) -> f64 {
        self.warm.iter().map(|[_, bodies]| bodies).sum()
    }

    pub(super) fn step_times(&self) -> StepTimes {
        StepTimes::of(self.warm.iter().map(|[time, _]| time / 1e6))
    }

    /// The median nanoseconds a body, and the rest.
    pub(super) fn summary(&self) -> Option<(f64, Timing)> {
        let frames = Sorted::new(self.warm.iter().copied().map(per_body))?;
        let usual = rounded(frames.median());
        let [low, high] = Sorted::new(self.round_medians.iter().copied())?.median_interval();
        let (time, bodies) = (self.warm.iter().map(|[time, _]| time).sum(), self.bodies());
        let (events, counted_bodies) = self.events;
        let event = |(name, count): (&&str, u64)| {
            (
                name.to_string(),
                per_body([count as f64, counted_bodies as f64]),
            )
        };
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
            waiting_share: share(self.waited, self.waited + Duration::from_nanos(time as u64)),
            yardstick_ns: median(self.yardsticks.iter().copied()).unwrap_or(1.0),
            yardsticks_ns: self.yardsticks.clone(),
            passes: Some(self.passes),
            lane_share: (self.lanes[1] > 0.0).then(|| (self.lanes[0] / self.lanes[1]).min(1.0)),
            events_per_body: COUNTERS
                .iter()
                .zip(events)
                .filter(|_| counted_bodies > 0)
                .map(event)
                .collect(),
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
            cost: Cost {
                time: Duration::from_nanos(time),
                counts: Some([3 * time, time, 0, 0]),
                ..Cost::default()
            },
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
        assert_eq!(timing.events_per_body[0], ("cycles".to_owned(), 30.0));
    }
}
