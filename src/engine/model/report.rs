//! What a step did, and how long each stage took.

use std::time::Duration;

use super::BodyId;
use super::choice::choice;
use crate::clock::{Clock, Stopwatch};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Order,
    Integrate,
    Level,
    BroadPhase,
    Contacts,
    Solve,
    Impacts,
    Events,
    Sleep,
}

const STAGE_NAMES: [&str; 9] = [
    "order",
    "integrate",
    "level",
    "broad_phase",
    "contacts",
    "solve",
    "impacts",
    "events",
    "sleep",
];

choice! {
    /// Why a body needs a step to be cut into slices.
    #[derive(Default)]
    pub enum Cause {
        /// Gravity or a force would move it too much of its radius.
        #[default]
        Size = "size",
        /// It runs along a curve of the level.
        Curve = "curve",
        /// It is near a wall that turns.
        TurningWall = "turning-wall",
        /// It swings on a link.
        TurningLink = "turning-link",
        /// Its link would stretch.
        LinkLoad = "link-load",
    }
}

/// A body that was stepped in slices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refinement {
    /// The body.
    pub body: BodyId,
    /// What asked for them.
    pub cause: Cause,
    /// How many it got.
    pub slices: u32,
}

/// The counts and times of one step. The counts add up over its slices.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StepReport {
    /// The movable bodies that are not asleep after the step.
    pub awake: usize,
    /// The candidate pairs: among awake bodies, and of those with resting bodies and the level.
    pub pairs: usize,
    /// The contacts resolved, impacts included.
    pub contacts: usize,
    /// The impacts that were resolved at their own time within the step.
    pub impacts: usize,
    /// The boxes compared, by the broad phase and in the indexes.
    pub tests: u64,
    /// The bodies that were stepped in slices, since the whole step was too coarse for them.
    pub refined: usize,
    /// The body that asked for the most slices.
    pub finest: Option<Refinement>,
    /// The bodies that got fewer slices than they needed, because of `Settings::max_slices`.
    pub capped: usize,
    times: [Duration; STAGE_NAMES.len()],
    pub(crate) slack: Duration,
    /// The soft contacts, and the lanes of the batches that hold them.
    pub(crate) lanes: [usize; 2],
}

impl StepReport {
    /// Keeps the finer of two.
    pub(crate) fn note(&mut self, refinement: Refinement) {
        if self
            .finest
            .is_none_or(|finest| finest.slices < refinement.slices)
        {
            self.finest = Some(refinement);
        }
    }

    /// The name and time of each stage. On wasm32 the times are zero, unless the world has been [given a clock](crate::World::set_clock).
    pub fn stages(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        STAGE_NAMES.into_iter().zip(self.times)
    }

    /// The counts that a timeline shows, by name.
    #[cfg(feature = "lab")]
    pub(crate) fn counts(&self) -> [(&'static str, usize); 4] {
        [
            ("awake", self.awake),
            ("pairs", self.pairs),
            ("contacts", self.contacts),
            ("impacts", self.impacts),
        ]
    }

    /// The time of the whole step.
    pub fn time(&self) -> Duration {
        self.times.iter().sum()
    }

    /// The time of its longest chain of tasks that must follow each other. That is all of it on a single thread,
    /// or in a world too small to share. See [`as_if_threads`](crate::as_if_threads).
    pub fn serial_time(&self) -> Duration {
        self.time().saturating_sub(self.slack)
    }
}

/// A report in the making.
pub(crate) struct Recorder {
    pub(crate) report: StepReport,
    stopwatch: Stopwatch,
    /// The world's own clock, which takes the stopwatch's place, and its latest reading.
    own: Option<(Clock, Duration)>,
}

impl Recorder {
    pub(crate) fn start(clock: Option<&Clock>) -> Self {
        Self {
            report: StepReport::default(),
            stopwatch: Stopwatch::start(),
            own: clock.map(|clock| (clock.clone(), clock())),
        }
    }

    /// Charges the time since the last call to `stage`.
    pub(crate) fn finish(&mut self, stage: Stage) {
        self.report.times[stage as usize] += match &mut self.own {
            Some((clock, latest)) => {
                let earlier = std::mem::replace(latest, clock());
                latest.saturating_sub(earlier)
            }
            None => self.stopwatch.lap(),
        };
        crate::trace::end_stage(STAGE_NAMES[stage as usize]);
    }
}
