//! The facade: a world, its step, and what it is stepped with.

mod edit;
mod query;
mod read;

use std::fmt;

use super::model::limits::DT;
use super::model::{ContactEvent, Error, Recorder, Settings, Solver, Stage, StepReport};
use super::query::AwakeIndex;
use super::single_pass;
use super::snapshot::Snapshot;
use super::step::SubstepSolver;
use super::store::{State, Touches};
use super::workspace::{PairFinder, Workspace};
use crate::broad::{BroadPhase, Strategy};
use crate::simd::SimdLevel;
use crate::threads::time_forks;
pub use read::Circles;

/// Circles, the level that they move in, and the means to step them.
///
/// Large worlds use the threads of the current rayon pool. Results never depend on the threads,
/// the broad phase or the SIMD level.
///
/// ```
/// use marbles::{Body, Shape, World};
///
/// let mut world = World::default();
/// world.add_shape(Shape::floor(0.0))?;
/// let ball = world.add(Body::new([0.0, 3.0], 0.5))?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0)?;
/// }
/// assert!((world.body(ball)?.position.y - 0.5).abs() < 0.02);
/// # Ok::<(), marbles::Error>(())
/// ```
#[derive(Default)]
pub struct World {
    state: State,
    workspace: Workspace,
    substep: SubstepSolver,
    events: Vec<ContactEvent>,
    pub(super) awake_index: AwakeIndex,
}

impl World {
    /// Advances the world by `dt` seconds. A `dt` of 0 changes nothing.
    ///
    /// # Errors
    /// If `dt` is out of range, a body is absurdly fast, the pair limit is passed, or a broad
    /// phase of your own fails.
    pub fn step(&mut self, dt: f32) -> Result<StepReport, Error> {
        let mut recorder = Recorder::start();
        if dt != 0.0 {
            DT.check("dt", dt)?;
            let (outcome, forked) = time_forks(|| self.advance(dt, &mut recorder));
            outcome?;
            recorder.report.forked = forked;
        } else {
            self.events.clear();
        }
        recorder.report.awake = self.state.bodies.awake();
        Ok(recorder.report)
    }

    fn advance(&mut self, dt: f32, recorder: &mut Recorder) -> Result<(), Error> {
        let (state, workspace) = (&mut self.state, &mut self.workspace);
        self.awake_index.forget();
        state.level.segments.refresh();
        state.bodies.resting.refresh();
        recorder.finish(Stage::Level);
        match state.settings.solver {
            Solver::SinglePass => single_pass::step(state, workspace, dt, recorder)?,
            Solver::Substep => self.substep.step(state, workspace, dt, recorder)?,
        }
        self.events.clear();
        if state.touches.enabled {
            state
                .touches
                .update(&mut workspace.touches, &mut self.events);
        }
        recorder.finish(Stage::Events);
        state.steps += 1;
        state.last_dt = Some(dt);
        state.cadence.record(dt);
        self.substep.put_to_sleep(state, &workspace.arena);
        recorder.finish(Stage::Sleep);
        Ok(())
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.state.steps
    }

    /// The `dt` of the latest step.
    pub fn last_dt(&self) -> Option<f32> {
        self.state.last_dt
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// The built-in broad phase in use, or `None` if it is your own.
    pub fn strategy(&self) -> Option<Strategy> {
        self.workspace.finder.strategy
    }

    /// Finds pairs with a built-in broad phase.
    pub fn set_strategy(&mut self, strategy: Strategy) {
        self.workspace.finder = PairFinder::built_in(strategy, self.workspace.simd);
    }

    /// The broad phase in use.
    pub fn broad_phase(&self) -> &dyn BroadPhase<2> {
        &*self.workspace.finder.broad_phase
    }

    /// Finds pairs with a broad phase of your own. A step is refused if it reports a row that
    /// does not exist, pairs one with itself, or repeats a pair.
    pub fn set_broad_phase(&mut self, broad_phase: Box<dyn BroadPhase<2>>) {
        self.workspace.finder = PairFinder::custom(broad_phase);
    }

    /// The same without the checks, for the lab's own.
    #[cfg(feature = "lab")]
    pub(crate) fn set_trusted_broad_phase(&mut self, broad_phase: Box<dyn BroadPhase<2>>) {
        self.set_broad_phase(broad_phase);
        self.workspace.finder.trusted = true;
    }

    /// The SIMD level in use.
    pub fn simd(&self) -> SimdLevel {
        self.workspace.simd
    }

    /// Uses no instructions above `level`.
    pub fn set_simd(&mut self, level: SimdLevel) {
        self.force_simd(level.min(SimdLevel::detect()));
    }

    /// Kernels still fall to what the CPU has, but unit tests emulate the rest.
    pub(crate) fn force_simd(&mut self, level: SimdLevel) {
        self.workspace.simd = level;
        if let Some(strategy) = self.workspace.finder.strategy {
            self.set_strategy(strategy);
        }
    }

    /// Leaves the bodies in the order that they have, so that the lab can measure what sorting buys.
    #[cfg(feature = "lab")]
    pub(crate) fn stop_sorting(&mut self) {
        self.state.bodies.disorder = [f32::NEG_INFINITY; 3];
    }

    /// Turns contact events on or off. They start off, and then cost nothing.
    pub fn set_events(&mut self, enabled: bool) {
        if !enabled {
            self.state.touches = Touches::default();
            self.events.clear();
        }
        self.state.touches.enabled = enabled;
    }

    /// The contacts that began or ended in the latest step, sorted by `body`, then `other`.
    pub fn events(&self) -> &[ContactEvent] {
        &self.events
    }

    /// A copy of the state, from which [`restore`](Self::restore) resumes bit for bit.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state.clone())
    }

    /// Returns to a snapshot of this or any other world. Handles mean what they meant then.
    /// It copies into the memory that the world already has.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.state.clone_from(&snapshot.0);
        self.events.clear();
        self.awake_index.forget();
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut world = formatter.debug_struct("World");
        world
            .field("bodies", &self.state.bodies.columns.len())
            .field("steps", &self.steps())
            .field("settings", self.settings());
        world.finish_non_exhaustive()
    }
}
