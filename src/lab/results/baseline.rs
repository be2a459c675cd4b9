//! Regressions against earlier results, on a machine whose speed may have changed.

use std::collections::BTreeMap;

use super::{MIXED, Machine, Results, Row, Status, Timing};
use crate::lab::Error;
use crate::lab::statistics::{Ratio, median};
use crate::lab::words::{place, times};

/// The factor that parts a regression from none. It is the geometric mean of 1 and 1.5.
const SLOWDOWN: f64 = 1.22;
/// If the yardstick's time has changed by a factor, a row's may have changed by this power of it more, or less.
const MACHINE_DOUBT: f64 = 0.5;
/// The factor by which a row may be off on another machine or build, or if it was stopped early as too slow.
const ROUGH: f64 = 2.5;

/// How results stand against a baseline. They have passed if they have no `regressions` and nothing is `undecided`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The rows that were timed in the baseline and run again.
    pub rows: usize,
    /// A sentence for each row that got slower by more than the machine did.
    pub regressions: Vec<String>,
    /// A sentence for each row that may or may not have.
    pub undecided: Vec<String>,
    /// What makes the comparison doubtful.
    pub warnings: Vec<String>,
}

/// What a row shows against its earlier self.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lab) enum Finding {
    Unchanged,
    Undecided,
    Slower,
}

/// Earlier results, ready for the rows of one later race.
pub(in crate::lab) struct Baseline<'a> {
    rows: BTreeMap<Key<'a>, &'a Row>,
    same_machine: bool,
    same_seed: bool,
}

/// An input's name, dimensions, bodies and threads; a strategy and a variant.
type Key<'a> = ((String, usize, usize, usize), &'a str, &'a str);

fn key(row: &Row) -> Key<'_> {
    let ((input, dimensions, bodies, threads), strategy, variant) = row.key();
    // 0.2.0 named a file by its whole path.
    let path = input.replace("/ ", " ");
    let name = path.trim_end_matches('/').rsplit(['/', '\\']).next();
    let name = name.unwrap_or_default().to_owned();
    ((name, dimensions, bodies, threads), strategy, variant)
}

impl Results {
    /// Finds the rows that are slower than in `baseline`, even if all are.
    ///
    /// Each round is held to the same round before, and each time to that of a fixed loop just then, which takes a
    /// change in the machine's speed out. A race that is given its [baseline](crate::lab::Race::baseline) repeats
    /// the rows that look slower, and so leaves fewer undecided.
    ///
    /// # Errors
    /// If the two have no timed row in common, so that nothing could be flagged.
    pub fn against(&self, baseline: &Self) -> Result<Comparison, Error> {
        if self.0.whole_step != baseline.0.whole_step {
            return Err(Error::new(format!("the baseline does not match: {MIXED}")));
        }
        let earlier = Baseline::new(baseline, self.machine(), self.0.seed);
        let mut comparison = Comparison::default();
        for row in self.rows() {
            let Some((finding, change)) = earlier.judge(row) else {
                continue;
            };
            let [low, high] = change.interval.map(times);
            let (name, place, estimate) = (row.name(), place(row), times(change.estimate));
            let words = format!(
                "{name} on {place} takes {estimate} its baseline time, or from {low} to {high}"
            );
            comparison.rows += 1;
            match finding {
                Finding::Slower => comparison.regressions.push(words),
                Finding::Undecided => comparison.undecided.push(words),
                Finding::Unchanged => {}
            }
        }
        if comparison.rows == 0 {
            return Err(Error::new(
                "the baseline has no timed row with the input, size, threads and strategy of one \
                 of these; run with the arguments that made it",
            ));
        }
        if !earlier.same_machine {
            let warning = format!(
                "the baseline comes from another machine or build: {}",
                baseline.machine()
            );
            comparison.warnings.push(warning);
        }
        if !earlier.same_seed {
            let warning = format!("the baseline has another seed, {}", baseline.0.seed);
            comparison.warnings.push(warning);
        }
        Ok(comparison)
    }
}

impl<'a> Baseline<'a> {
    pub(in crate::lab) fn new(results: &'a Results, machine: &Machine, seed: u64) -> Self {
        let timed = results.rows().iter().filter(|row| row.status == Status::Ok);
        let then = results.machine();
        Self {
            rows: timed.rev().map(|row| (key(row), row)).collect(),
            same_machine: (&machine.cpu, machine.debug) == (&then.cpu, then.debug),
            same_seed: seed == results.0.seed,
        }
    }

    pub(in crate::lab) fn has(&self, row: &Row) -> bool {
        self.rows.contains_key(&key(row))
    }

    /// With the row's time over that before, on a machine of the same speed.
    pub(in crate::lab) fn judge(&self, row: &Row) -> Option<(Finding, Ratio)> {
        let (median_before, before) = self.rows.get(&key(row))?.measured()?;
        let Some((_, now)) = row.measured() else {
            let change = Ratio::exactly(row.expected_ns_per_body? / median_before).widened(ROUGH);
            return Some((finding(change), change));
        };
        // Merged results may hold the baseline's own row, which noise cannot part from itself.
        if now == before {
            return Some((Finding::Unchanged, Ratio::exactly(1.0)));
        }
        let [medians, medians_before] =
            [now, before].map(|timing| by_round(timing, &timing.rounds_ns_per_body));
        let same_work =
            self.same_seed && (now.frames, medians.len()) == (before.frames, medians_before.len());
        let machine = (now.yardstick_ns / before.yardstick_ns).ln().abs();
        let doubt = (MACHINE_DOUBT * machine).exp()
            * unseen_wait(now, row.threads)
            * unseen_wait(before, row.threads)
            * if self.same_machine { 1.0 } else { ROUGH };
        let usual = match same_work {
            true => Ratio::of_median(
                medians
                    .iter()
                    .zip(&medians_before)
                    .map(|(now, before)| now / before),
            )?,
            // A world's steps differ too much for others to stand in.
            false if row.step_ms.is_some() && now.frames != before.frames => return None,
            false => Ratio::of_median(medians)?.over(Ratio::of_median(medians_before)?),
        };
        // Work that is done only now and then shows in the totals alone.
        let has_totals = same_work && [now, before].iter().all(|timing| timing.passes.is_some());
        let totals = |timing: &Timing| by_round(timing, &timing.round_totals_ns);
        let mean = has_totals.then(|| Ratio::of(&totals(now), &totals(before)).widened(doubt));
        let change =
            (mean.filter(|&mean| finding(mean) == Finding::Slower)).unwrap_or(usual.widened(doubt));
        Some((finding(change), change))
    }
}

fn finding(change: Ratio) -> Finding {
    match change.interval {
        [low, _] if low > SLOWDOWN => Finding::Slower,
        [_, high] if high < SLOWDOWN => Finding::Unchanged,
        _ => Finding::Undecided,
    }
}

/// One time for each round of a pass, in yardsticks: the median over the passes.
fn by_round(timing: &Timing, times: &[f64]) -> Vec<f64> {
    let rounds = times.len() / timing.passes.unwrap_or(1);
    let in_yardsticks = |index: usize| {
        times[index]
            / timing
                .yardsticks_ns
                .get(index)
                .unwrap_or(&timing.yardstick_ns)
    };
    (0..rounds)
        .filter_map(|round| median((round..times.len()).step_by(rounds).map(in_yardsticks)))
        .collect()
}

/// The factor by which waiting for a CPU may have changed a row's times. On one thread it has been taken out
/// exactly, except in results that do not count their passes.
fn unseen_wait(timing: &Timing, threads: usize) -> f64 {
    match (timing.waiting_share, threads, timing.passes) {
        (None, ..) | (_, 1, Some(_)) => 1.0,
        (Some(share), ..) => (1.0 - share.min(0.9)).powi(-2),
    }
}
