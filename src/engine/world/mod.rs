//! The facade: a world, its step, and what it is stepped with.

#[cfg(any(feature = "formats", feature = "ffi"))]
mod any;
mod character;
mod edit;
mod forces;
mod level;
mod links;
mod push;
mod query;
mod read;
mod rows_read;
mod snapshot;
#[cfg(feature = "gpu")]
pub(crate) mod solids;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::advance::Engine;
use super::model::limits::DT;
use super::model::{ContactEvent, Error, Recorder, Settings, Stage, StepReport};
use super::query::{AwakeIndex, ContactForce};
use super::store::{State, Touches};
use super::workspace::PairFinder;
use crate::broad::Strategy;
use crate::clock::Clock;
use crate::engine::dimension::Dimension;
use crate::simd::SimdLevel;
use crate::span::with_slack;
#[cfg(any(feature = "formats", feature = "ffi"))]
pub use any::AnyWorld;
#[cfg(any(feature = "formats", feature = "ffi"))]
pub(crate) use any::with_world;
pub use character::Character;
pub use read::Circles;
#[cfg(feature = "3d")]
pub use read::Spheres;
use rows_read::RowsRead;
pub use snapshot::Snapshot;

/// Circles or spheres, the level that they move in, and the means to step them.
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
pub struct World<S: Dimension> {
    engine: Engine<S>,
    pub(super) awake_index: AwakeIndex<S>,
    rows_read: RowsRead,
    /// Once they have been asked for.
    forces: OnceLock<Vec<ContactForce<S>>>,
    clock: Option<Clock>,
}

impl<S: Dimension> World<S> {
    /// Advances the world by `dt` seconds. A `dt` of 0 moves nothing, and leaves no events or broken links.
    ///
    /// # Errors
    /// If `dt` is out of range, a body is absurdly fast or small for it, the pair limit is passed, or a broad
    /// phase of your own fails.
    pub fn step(&mut self, dt: f32) -> Result<StepReport, Error> {
        let mut recorder = Recorder::start(self.clock.as_ref());
        if dt != 0.0 {
            DT.check("dt", dt)?;
            let (was_asked, layout) = (self.awake_index.forget(), self.engine.state.bodies.layout);
            self.rows_read = RowsRead::default();
            let (outcome, slack) = with_slack(|| S::advance(&mut self.engine, dt, &mut recorder));
            outcome?;
            recorder.report.slack = slack;
            let bodies = &self.engine.state.bodies;
            if bodies.awake() > 0 || bodies.layout != layout {
                self.forces.take();
            }
            if was_asked {
                S::prepare_queries(&self.awake_index, bodies);
                recorder.finish(Stage::Order);
            }
        } else {
            self.engine.forget_events();
        }
        recorder.report.awake = self.engine.state.bodies.awake();
        Ok(recorder.report)
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.engine.state.steps
    }

    /// The `dt` of the latest step.
    pub fn last_dt(&self) -> Option<f32> {
        self.engine.state.last_dt
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings<S> {
        &self.engine.state.settings
    }

    /// The built-in broad phase in use, or `None` if it is your own.
    pub fn strategy(&self) -> Option<Strategy> {
        self.engine.workspace.finder.strategy
    }

    /// Finds pairs with a built-in broad phase.
    pub fn set_strategy(&mut self, strategy: Strategy) {
        self.engine.workspace.finder = PairFinder::built_in(strategy, self.engine.workspace.simd);
    }

    /// The broad phase in use.
    pub fn broad_phase(&self) -> &S::BroadPhase {
        &self.engine.workspace.finder.broad_phase
    }

    /// Finds pairs with a broad phase of your own. A step is refused if it reports a row that
    /// does not exist, pairs one with itself, or repeats a pair.
    pub fn set_broad_phase(&mut self, broad_phase: Box<S::BroadPhase>) {
        self.engine.workspace.finder = PairFinder::custom(broad_phase);
    }

    /// The same without the checks, for the lab's own.
    #[cfg(feature = "lab")]
    pub(crate) fn set_trusted_broad_phase(&mut self, broad_phase: Box<S::BroadPhase>) {
        self.set_broad_phase(broad_phase);
        self.engine.workspace.finder.trusted = true;
    }

    /// The SIMD level in use.
    pub fn simd(&self) -> SimdLevel {
        self.engine.workspace.simd
    }

    /// Uses no instructions above `level`.
    pub fn set_simd(&mut self, level: SimdLevel) {
        self.force_simd(level.min(SimdLevel::detect()));
    }

    /// Kernels still fall to what the CPU has, but unit tests emulate the rest.
    pub(crate) fn force_simd(&mut self, level: SimdLevel) {
        self.engine.workspace.simd = level;
        if let Some(strategy) = self.engine.workspace.finder.strategy {
            self.set_strategy(strategy);
        }
    }

    /// Times the stages of each step by `now`, which gives the time since any fixed moment. It may be called on
    /// any thread of the pool. wasm32 has no clock without this.
    pub fn set_clock(
        &mut self,
        now: impl Fn() -> Duration + Send + Sync + RefUnwindSafe + 'static,
    ) {
        self.clock = Some(Arc::new(now));
    }

    /// Leaves the bodies in the order that they have, so that the lab can measure what sorting buys.
    #[cfg(feature = "lab")]
    pub(crate) fn stop_sorting(&mut self) {
        self.engine.state.bodies.disorder = [f32::NEG_INFINITY; 3];
    }

    /// Turns contact events on or off. They start off, and then cost nothing. While they are on, a body's
    /// or a shape's `event_mask` and the settings' `event_layers` choose what is reported.
    pub fn set_events(&mut self, enabled: bool) {
        if !enabled {
            self.engine.state.touches = Touches::default();
            self.engine.events.clear();
        }
        self.engine.state.touches.enabled = enabled;
    }

    /// The contacts that began or ended in the latest step, sorted by `body`, then `other`.
    pub fn events(&self) -> &[ContactEvent<S>] {
        &self.engine.events
    }

    /// A copy of the state, from which [`restore`](Self::restore) resumes bit for bit.
    pub fn snapshot(&self) -> Snapshot<S> {
        let mut snapshot = Snapshot(State::default());
        self.snapshot_into(&mut snapshot);
        snapshot
    }

    /// The same, into the memory of an earlier snapshot.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot<S>) {
        S::copy(&self.engine.state, &mut snapshot.0);
    }

    /// Returns to a snapshot of this or any other world. Handles mean what they meant then.
    /// It copies into the memory that the world already has.
    pub fn restore(&mut self, snapshot: &Snapshot<S>) {
        S::copy(&snapshot.0, &mut self.engine.state);
        self.engine.forget();
        self.forces.take();
        self.awake_index.forget();
        self.rows_read = RowsRead::default();
    }
}

impl<S: Dimension> fmt::Debug for World<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.engine.state.summary(formatter, "World")
    }
}
