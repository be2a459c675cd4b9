//! Regressions against earlier results, on a machine whose speed may have changed.

use std::collections::BTreeMap;

use super::{MIXED, Results, Row, Status, Timing};
use crate::lab::Error;
use crate::lab::statistics::{Ratio, Sorted, median};
use crate::lab::words::place;

/// How much slower a row must be, even at the kind ends of both confidence intervals.
const SLOWDOWN: f64 = 1.3;
/// The same for a row that has only a forecast, because it was skipped as too slow.
const FORECAST_SLOWDOWN: f64 = 3.0;
/// Rows of whole steps share the solver, so they excuse each other by at most this factor.
const SHARED_EXCUSE: f64 = 1.5;

/// How results stand against a baseline.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The rows that were timed in the baseline and run again.
    pub rows: usize,
    /// A sentence for each row that got slower by more than the machine did.
    pub regressions: Vec<String>,
    /// What makes the comparison doubtful.
    pub warnings: Vec<String>,
}

/// A row now over the same row before.
struct Change<'a> {
    row: &'a Row,
    ratio: f64,
    /// What `ratio` must exceed, on a machine of the same speed, to be a regression.
    limit: f64,
    calibration: Option<f64>,
}

impl Results {
    /// Finds the rows that are slower than in `baseline`.
    ///
    /// Time spent waiting for a CPU is left out. The machine is taken to have slowed by as
    /// much as the calibration loop did, or the other strategies on the same frames, whichever is more.
    ///
    /// # Errors
    /// If the two have no timed row in common, so that nothing could be flagged.
    pub fn against(&self, baseline: &Self) -> Result<Comparison, Error> {
        if self.0.whole_step != baseline.0.whole_step {
            return Err(Error::new(format!("the baseline does not match: {MIXED}")));
        }
        let before = baseline.rows().iter().rev().map(|row| (key(row), row));
        let before: BTreeMap<_, _> = before.collect();
        let exact: BTreeMap<_, _> = baseline.rows().iter().map(|row| (row.key(), row)).collect();
        let mut groups: BTreeMap<_, Vec<Change<'_>>> = BTreeMap::new();
        for row in self.rows() {
            let earlier = exact.get(&row.key()).or_else(|| before.get(&key(row)));
            let change = earlier.and_then(|&earlier| Change::new(row, earlier));
            groups.entry(row.group()).or_default().extend(change);
        }
        let mut comparison = Comparison::default();
        for changes in groups.values() {
            comparison.judge(changes, self.0.whole_step);
        }
        if comparison.rows == 0 {
            return Err(Error::new(
                "the baseline has no timed row with the input, size, threads and strategy of one \
                 of these; run with the arguments that made it",
            ));
        }
        let (now, then) = (self.machine(), baseline.machine());
        if (&now.cpu, &now.simd, now.debug) != (&then.cpu, &then.simd, then.debug) {
            let warning = format!("the baseline comes from another machine or build: {then}");
            comparison.warnings.push(warning);
        }
        if self.0.seed != baseline.0.seed {
            let warning = format!("the baseline has another seed, {}", baseline.0.seed);
            comparison.warnings.push(warning);
        }
        Ok(comparison)
    }
}

/// What matches a row to one that 0.2.0 stored, which names a file by its whole path.
fn key(row: &Row) -> impl Ord {
    let ((input, dimensions, bodies, threads), strategy, variant) = row.key();
    let path = input.replace("/ ", " ");
    let name = path
        .trim_end_matches('/')
        .rsplit(['/', '\\'])
        .next()
        .map(str::to_owned);
    (name, dimensions, bodies, threads, strategy, variant)
}

impl<'a> Change<'a> {
    fn new(row: &'a Row, before: &Row) -> Option<Self> {
        let (median_before, earlier) = before.measured()?;
        let Some((median, timing)) = row.measured() else {
            return Some(Self {
                row,
                ratio: row.expected_ns_per_body? / median_before,
                limit: FORECAST_SLOWDOWN,
                calibration: None,
            });
        };
        let (ratio, noise) = match row.step_ms.zip(before.step_ms) {
            // A world's steps differ, so each round is held to the same round before.
            Some((now, then)) if timing.frames == earlier.frames => {
                let paired = Ratio::of(&timing.round_totals(), &earlier.round_totals());
                let running = 1.0 - timing.waiting_share.unwrap_or(0.0) / row.threads as f64;
                (
                    running * now.mean / then.mean,
                    paired.estimate / paired.interval[0],
                )
            }
            Some(_) => return None,
            None => (
                undisturbed(median, timing) / median_before,
                relative_interval(earlier)?[1] / relative_interval(timing)?[0],
            ),
        };
        Some(Self {
            row,
            ratio,
            limit: SLOWDOWN * noise,
            calibration: Some(timing.yardstick_ns / earlier.yardstick_ns),
        })
    }
}

/// A busy machine stretches the frames that outlast a time slice, and leaves shorter ones and the
/// calibration loop alone. The mean is stretched in either case, by the time spent waiting.
fn undisturbed(median: f64, timing: &Timing) -> f64 {
    let running = timing
        .waiting_share
        .map(|share| (1.0 - share) * timing.mean_ns_per_body);
    running.map_or(median, |running| running.min(median))
}

fn relative_interval(timing: &Timing) -> Option<[f64; 2]> {
    let rounds = Sorted::new(timing.rounds_ns_per_body.iter().copied())?;
    Some(rounds.median_interval().map(|end| end / rounds.median()))
}

impl Comparison {
    fn judge(&mut self, changes: &[Change<'_>], whole_step: bool) {
        self.rows += changes.len();
        let calibration =
            median(changes.iter().filter_map(|change| change.calibration)).unwrap_or(1.0);
        let excuse = if whole_step {
            SHARED_EXCUSE
        } else {
            f64::INFINITY
        };
        for change in changes {
            let others = changes.iter().filter(|other| {
                other.row.status == Status::Ok && other.row.key() != change.row.key()
            });
            let machine = median(others.map(|other| other.ratio))
                .unwrap_or(0.0)
                .clamp(calibration, excuse * calibration);
            if change.ratio > change.limit * machine {
                self.regressions.push(format!(
                    "{} on {} takes {:.2}× its baseline time, where the machine explains {machine:.2}×",
                    change.row.name(),
                    place(change.row),
                    change.ratio,
                ));
            }
        }
        let slower = |change: &Change<'_>| change.ratio > change.limit * calibration;
        if changes.len() > 1 && changes.iter().all(slower) {
            self.warnings.push(format!(
                "every strategy is slower on {}, by more than the calibration loop is: either the \
                 machine's memory is busier, or code that they share has regressed",
                place(changes[0].row)
            ));
        }
    }
}
