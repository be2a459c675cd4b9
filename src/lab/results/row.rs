//! One strategy on one input, at one size and thread count.

use serde::{Deserialize, Serialize};

/// The range of a believable time in nanoseconds. Reports take logarithms and ratios of them.
pub(in crate::lab) const TIMES: std::ops::RangeInclusive<f64> = 1e-9..=1e18;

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
    /// The rest of the measurements. Only an `ok` row has them.
    pub timing: Option<Timing>,
}

/// The measurements of a row beside its median. All but `cold` leave out the first frame.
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
    /// Its peak heap beyond input and output, under [`CountingAllocator`](crate::lab::CountingAllocator).
    pub peak_bytes: Option<u64>,
    /// The share of its rounds that its threads spent waiting for a CPU, where the system tells.
    pub waiting_share: Option<f64>,
    /// The time of a fixed calibration loop in the same rounds: how fast the machine was just then.
    pub yardstick_ns: f64,
}

impl Row {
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
        let mut times = self.ns_per_body.iter().chain(&self.expected_ns_per_body);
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
        } else {
            self.timing.as_ref()?.flaw()
        }
    }
}

impl Timing {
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
            .chain(self.phases_ns_per_body.iter().map(|(_, time)| time));
        let mut shares = self.serial_share.iter().chain(&self.waiting_share);
        if self.rounds_ns_per_body.is_empty() {
            Some("it has no rounds")
        } else if !times.all(|time| TIMES.contains(time)) {
            Some("a time is not positive, or is absurdly large")
        } else if !shares.all(|share| (0.0..=1.0).contains(share)) {
            Some("a share must be from 0 to 1")
        } else if self
            .tests_per_pair
            .is_some_and(|tests| !(0.0..=1e20).contains(&tests))
        {
            Some("`tests_per_pair` is out of range")
        } else {
            None
        }
    }
}
