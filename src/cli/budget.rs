//! `--budget-ms`: the steps that took too long, and the stage to blame if they do so again in a replay.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::atomic::Ordering::Relaxed;

use serde::Serialize;

use super::interrupt::STOP;
use super::stage_times::{ByStage, millis};
use crate::StepReport;

/// How many of the steps over budget are named.
const NAMED_STEPS: usize = 10;

/// Takes the next step of a fresh copy of the world, as the run took it.
pub(super) type Replay = Box<dyn FnMut() -> Option<StepReport>>;

#[derive(Serialize)]
pub(super) struct Budget {
    ms: f32,
    steps_over: usize,
    first_over: Vec<usize>,
    /// Those whose stages went over in the run and in the replay.
    confirmed_over: usize,
    /// The stage that took most of those steps.
    stage: Option<&'static str>,
    /// The mean over those steps, each in the quicker of its two runs.
    stage_ms: ByStage,
    #[serde(skip)]
    steps: usize,
    /// By their places in the run, the steps that went over even without their waiting for a CPU.
    #[serde(skip)]
    suspects: BTreeMap<usize, StepReport>,
    #[serde(skip)]
    replay: Replay,
}

impl Budget {
    pub(super) fn new(ms: f32, replay: Replay) -> Self {
        Self {
            ms,
            steps_over: 0,
            first_over: Vec::new(),
            confirmed_over: 0,
            stage: None,
            stage_ms: ByStage::default(),
            steps: 0,
            suspects: BTreeMap::new(),
            replay,
        }
    }

    fn is_over(&self, report: &StepReport) -> bool {
        millis(report.time()) > self.ms.into()
    }

    pub(super) fn add(&mut self, number: usize, ms: f64, report: &StepReport) {
        if ms > self.ms.into() {
            self.steps_over += 1;
            self.first_over
                .extend((self.steps_over <= NAMED_STEPS).then_some(number));
        }
        if self.is_over(report) {
            self.suspects.insert(self.steps, *report);
        }
        self.steps += 1;
    }

    /// Replays the run as far as its last slow step.
    pub(super) fn confirm(&mut self) {
        let (mut taken, mut sums) = (0, ByStage::default());
        for (place, first) in std::mem::take(&mut self.suspects) {
            let steps = (taken..=place).take_while(|_| !STOP.load(Relaxed));
            let again = steps.map_while(|_| (self.replay)()).nth(place - taken);
            taken = place + 1;
            // The viewer's mouse can make a run that no replay follows.
            let work = |report: &StepReport| [report.awake, report.pairs, report.contacts];
            let Some(again) = again.filter(|again| work(again) == work(&first)) else {
                break;
            };
            if self.is_over(&again) {
                self.confirmed_over += 1;
                sums.add(
                    (first.stages().zip(again.stages())).map(|(first, again)| first.min(again)),
                );
            }
        }
        self.stage_ms = sums.mean_over(self.confirmed_over);
        self.stage = self.stage_ms.costliest().map(|(stage, _)| stage);
    }
}

impl Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} of {} steps went over {} ms",
            self.steps_over, self.steps, self.ms
        )?;
        if self.steps_over == 0 {
            return Ok(());
        }
        let named: Vec<String> = self.first_over.iter().map(usize::to_string).collect();
        let more = if self.steps_over > named.len() {
            ", ..."
        } else {
            ""
        };
        write!(f, " ({}{more}), ", named.join(", "))?;
        match self.stage_ms.costliest() {
            Some((stage, ms)) => write!(
                f,
                "and {} again in a replay; the stage to blame is {stage}, at {ms:.3} ms in such a step",
                self.confirmed_over
            ),
            None => write!(f, "but none again in a replay, so no stage is to blame"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicU64;
    use std::time::Duration;

    use super::*;
    use crate::World;

    /// Steps whose stages take microseconds in all, but for one that also loses 9 ms.
    fn steps(slow: usize) -> impl FnMut() -> Option<StepReport> {
        let (mut world, micros, mut taken) = (World::default(), Arc::new(AtomicU64::new(0)), 0);
        let (pause, now) = (Arc::new(AtomicU64::new(0)), Arc::clone(&micros));
        let pending = Arc::clone(&pause);
        world.set_clock(move || {
            Duration::from_micros(now.fetch_add(1 + pending.swap(0, Relaxed), Relaxed))
        });
        move || {
            taken += 1;
            pause.store(if taken == slow { 9_000 } else { 0 }, Relaxed);
            world.step(0.01).ok()
        }
    }

    fn blame(first: usize, again: usize) -> (usize, Option<&'static str>) {
        let (mut budget, mut run) = (Budget::new(5.0, Box::new(steps(again))), steps(first));
        for number in 1..=6 {
            let report = run().unwrap();
            budget.add(number, millis(report.time()), &report);
        }
        budget.confirm();
        assert_eq!(budget.first_over, [first]);
        (budget.confirmed_over, budget.stage)
    }

    #[test]
    fn a_stage_is_blamed_only_if_the_same_step_is_slow_again() {
        assert_eq!([blame(4, 4), blame(4, 3)], [(1, Some("level")), (0, None)]);
    }
}
