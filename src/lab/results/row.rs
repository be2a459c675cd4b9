//! One strategy on one input, at one size and thread count.

use serde::{Deserialize, Serialize};

use super::{Floor, Timeline};
use crate::lab::statistics::{StepTimes, TIMES};

/// How a row ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Every frame's answer was right.
    Ok,
    /// An answer was wrong.
    Wrong,
    /// It was not run to the end.
    Skipped,
}

impl Status {
    /// `ok`, `wrong` or `skipped`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Wrong => "wrong",
            Self::Skipped => "skipped",
        }
    }
}

/// One strategy on one input, at one size and thread count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The input's name.
    pub input: String,
    /// The strategy's name.
    pub strategy: String,
    /// Whether the strategy is one of marbles' own.
    pub built_in: bool,
    /// 2 or 3.
    pub dimensions: usize,
    /// The bodies of the first frame.
    pub bodies: usize,
    /// The threads that the strategy was given.
    pub threads: usize,
    /// The pairs of the first frame.
    pub pairs: u64,
    /// How it ended.
    pub status: Status,
    /// Why it is wrong or skipped.
    pub reason: Option<String>,
    /// The median over the frames after the first. Only an `ok` row has it.
    pub ns_per_body: Option<f64>,
    /// The forecast for which a slow strategy was skipped.
    pub expected_ns_per_body: Option<f64>,
    /// The time to read the input and write the output once, at this machine's bandwidth. For a step, it is the sum
    /// over the stages. Another engine's row has none, nor do results of 0.2.0 and before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floor_ns_per_body: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::lab) floor: Option<Floor>,
    /// The rest of the measurements. Only an `ok` row has them.
    pub timing: Option<Timing>,
    /// The settings that were [varied](crate::lab::Race::vary), as in `substeps=2 simd=scalar`.
    #[serde(default)]
    pub variant: String,
    /// The world's hash after the last whole step. Only an `ok` row of marbles has it.
    pub hash: Option<String>,
    /// The times of the whole steps after the first. Only an `ok` row has them.
    pub step_ms: Option<StepTimes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::lab) quality: Option<Quality>,
    /// Another engine's version and settings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::lab) engine: Option<String>,
    /// Kept for the largest size of each input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::lab) timeline: Option<Timeline>,
    /// The same steps, taken again from the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::lab) replay: Option<Timeline>,
    /// What tells it from the other rows of its results.
    #[serde(skip)]
    pub(in crate::lab) label: String,
}

/// How good a run of whole steps was. An overlap is a share of the smaller radius, and a change of
/// energy is a share of the energy at the start, if there was any.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::lab) struct Quality {
    /// The worst of the samples.
    pub overlaps_past_half: usize,
    pub escaped: usize,
    /// The greatest rise above an earlier sample.
    pub energy_growth: Option<f64>,
    /// The greatest change from the start, where all is elastic.
    pub energy_drift: Option<f64>,
    /// The most that a rod or a rope was off its length, as a share of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link_stretch: Option<f64>,
    /// After the last step.
    pub mean_overlap: f64,
    pub p99_overlap: f64,
    pub top_speed: f64,
}

/// The measurements of a row beside its median. All but `cold` leave out the first frame, and all leave out
/// any time that was spent waiting for a CPU.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timing {
    /// The frames that were timed after the first.
    pub frames: usize,
    /// The strategies that its answers were compared with.
    pub checked_against: String,
    /// The 95% confidence interval of the median.
    pub interval_ns_per_body: [f64; 2],
    /// The mean, which shows work that is done only now and then.
    pub mean_ns_per_body: f64,
    /// The first frame, on a fresh instance.
    pub cold_ns_per_body: f64,
    /// The slowest frame.
    pub worst_ns_per_body: f64,
    /// The 99th percentile, given 100 frames or more.
    pub p99_ns_per_body: Option<f64>,
    /// The median of each round.
    pub rounds_ns_per_body: Vec<f64>,
    /// The name and mean time of each phase that the strategy reports.
    pub phases_ns_per_body: Vec<(String, f64)>,
    /// The share of those phases' time that threads cannot share.
    pub serial_share: Option<f64>,
    /// Candidates tested for each pair found, if it counts them and there are pairs.
    pub tests_per_pair: Option<f64>,
    /// Its peak heap beyond input and output, or the heap of a world after its last step, under
    /// [`CountingAllocator`](crate::lab::CountingAllocator).
    pub peak_bytes: Option<u64>,
    /// The share of its rounds that its threads spent waiting for a CPU, where the system tells.
    pub waiting_share: Option<f64>,
    /// The time of a fixed loop in the same rounds: how fast the machine was just then.
    pub yardstick_ns: f64,
    /// The same in each round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::lab) yardsticks_ns: Vec<f64>,
    /// How often it went through the frames, each time in as many rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::lab) passes: Option<usize>,
    /// The share of the SIMD lanes that held a candidate in a search, or a contact in a step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lane_share: Option<f64>,
    /// The processor's `cycles`, `instructions`, `cache_misses` and `branch_misses`, where the kernel counts them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events_per_body: Vec<(String, f64)>,
    /// The total time of each round.
    #[serde(default)]
    pub(in crate::lab) round_totals_ns: Vec<f64>,
    /// The mean over the frames.
    pub(in crate::lab) mean_bodies: Option<f64>,
    /// The share of the frames in which it reused a list, a tree or an order.
    pub(in crate::lab) reused_share: Option<f64>,
}

impl Row {
    /// One that has not been measured yet.
    pub(in crate::lab) fn new(input: &str, dimensions: usize, bodies: usize) -> Self {
        Self {
            input: input.to_owned(),
            strategy: String::new(),
            built_in: false,
            dimensions,
            bodies,
            threads: 1,
            pairs: 0,
            status: Status::Ok,
            reason: None,
            ns_per_body: None,
            expected_ns_per_body: None,
            floor_ns_per_body: None,
            floor: None,
            timing: None,
            variant: String::new(),
            hash: None,
            step_ms: None,
            quality: None,
            engine: None,
            timeline: None,
            replay: None,
            label: String::new(),
        }
    }

    /// Sets its floor, from the `bytes` that each body makes it move.
    pub(in crate::lab) fn set_floor(&mut self, bytes: f64, floor: Floor) {
        self.floor_ns_per_body = Some((bytes / floor.bytes_per_ns).max(*TIMES.start()));
        self.floor = Some(floor);
    }

    /// What no two rows share.
    pub(super) fn key(&self) -> ((&str, usize, usize, usize), &str, &str) {
        (self.group(), &self.strategy, &self.variant)
    }

    /// Its strategy and variant.
    pub(crate) fn name(&self) -> String {
        format!("{} {}", self.strategy, self.variant)
            .trim_end()
            .to_owned()
    }

    /// The bodies in a mean frame.
    pub(in crate::lab) fn mean_bodies(&self) -> f64 {
        let counted = self.timing.as_ref().and_then(|timing| timing.mean_bodies);
        counted.unwrap_or(self.bodies as f64)
    }

    /// The median and the other measurements of an `ok` row.
    pub(in crate::lab) fn measured(&self) -> Option<(f64, &Timing)> {
        self.ns_per_body.zip(self.timing.as_ref())
    }

    /// What rows that raced each other have in common.
    pub(in crate::lab) fn group(&self) -> (&str, usize, usize, usize) {
        (&self.input, self.dimensions, self.bodies, self.threads)
    }

    /// Why no race could have written this row.
    pub(super) fn flaw(&self) -> Option<&'static str> {
        let ok = self.status == Status::Ok;
        let steps = self
            .step_ms
            .iter()
            .flat_map(|ms| [&ms.mean, &ms.median, &ms.p99, &ms.max]);
        let mut times = self
            .ns_per_body
            .iter()
            .chain(&self.expected_ns_per_body)
            .chain(&self.floor_ns_per_body)
            .chain(steps);
        if !matches!(self.dimensions, 2 | 3) {
            Some("`dimensions` must be 2 or 3")
        } else if !(1..=crate::broad::MAX_BODIES).contains(&self.bodies) {
            Some("`bodies` is out of range")
        } else if self.threads == 0 {
            Some("`threads` must be at least 1")
        } else if ok != self.ns_per_body.is_some() || ok != self.timing.is_some() {
            Some("`ns_per_body` and `timing` belong to `ok` rows, and only to them")
        } else if !times.all(|time| TIMES.contains(time)) {
            Some("a time is not positive, or is absurdly large")
        } else if !self.floor.as_ref().is_none_or(Floor::is_sound) {
            Some("a number of its `floor` is out of range")
        } else if !self
            .timeline
            .iter()
            .chain(&self.replay)
            .all(Timeline::is_sound)
        {
            Some("the columns of its `timeline` differ in length, or a number is out of range")
        } else {
            self.timing.as_ref()?.flaw()
        }
    }
}

impl Timing {
    /// Numbers in proportion to the total time of each round, for comparing rows of one group.
    /// Results that hold only the rounds' medians get those, scaled to the mean.
    pub(in crate::lab) fn round_totals(&self) -> Vec<f64> {
        if !self.round_totals_ns.is_empty() {
            return self.round_totals_ns.clone();
        }
        let medians = self.rounds_ns_per_body.iter();
        let scale = self.mean_ns_per_body * medians.len() as f64 / medians.clone().sum::<f64>();
        medians.map(|median| scale * median).collect()
    }

    fn flaw(&self) -> Option<&'static str> {
        let single = [
            self.mean_ns_per_body,
            self.cold_ns_per_body,
            self.worst_ns_per_body,
            self.yardstick_ns,
        ];
        let mut times = (single.iter().chain(&self.interval_ns_per_body))
            .chain(&self.p99_ns_per_body)
            .chain(&self.rounds_ns_per_body)
            .chain(&self.round_totals_ns)
            .chain(&self.yardsticks_ns)
            .chain(self.events_per_body.iter().map(|(_, count)| count))
            .chain(self.phases_ns_per_body.iter().map(|(_, time)| time));
        let mut shares = self
            .serial_share
            .iter()
            .chain(&self.waiting_share)
            .chain(&self.lane_share)
            .chain(&self.reused_share);
        if self.rounds_ns_per_body.is_empty() {
            Some("it has no rounds")
        } else if self.passes.is_some_and(|passes| {
            let rounds = self.rounds_ns_per_body.len();
            !rounds.is_multiple_of(passes)
                || [self.round_totals_ns.len(), self.yardsticks_ns.len()] != [rounds; 2]
        }) {
            Some("its rounds do not fit its `passes`")
        } else if !times.all(|time| TIMES.contains(time)) {
            Some("a time is not positive, or is absurdly large")
        } else if !shares.all(|share| (0.0..=1.0).contains(share)) {
            Some("a share must be from 0 to 1")
        } else if self
            .tests_per_pair
            .is_some_and(|tests| !(0.0..=1e20).contains(&tests))
        {
            Some("`tests_per_pair` is out of range")
        } else if self
            .mean_bodies
            .is_some_and(|bodies| !(1e-9..=1e9).contains(&bodies))
        {
            Some("`mean_bodies` is out of range")
        } else {
            None
        }
    }
}
