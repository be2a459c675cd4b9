//! A world, and its step.

use std::fmt;

use super::arena::Arena;
use super::bodies::Bodies;
use super::events::Touches;
use super::level::Level;
use super::limits::DT;
use super::query::AwakeIndex;
use super::report::{Stage, Tally};
use super::{ContactEvent, Error, Settings, Solver, StepReport, single_pass, substep};
use crate::SimdLevel;
use crate::broad::{BroadPhase, Pairs, Strategy, TiledSweep};
use crate::geometry::Aabb;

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
    pub(super) state: State,
    pub(super) tools: Tools,
    pub(super) events: Vec<ContactEvent>,
    pub(super) awake_index: AwakeIndex,
}

/// All that decides a world's future, and so all that a snapshot holds.
#[derive(Clone, Debug, Default)]
pub(super) struct State {
    pub(super) settings: Settings,
    pub(super) bodies: Bodies,
    pub(super) level: Level,
    pub(super) touches: Touches,
    /// Where edits have changed what sleepers rest on. The next step wakes them.
    pub(super) disturbed: Vec<Aabb>,
    pub(super) next_serial: u64,
    pub(super) steps: u64,
    pub(super) last_dt: Option<f32>,
}

/// What a step works with. None of it affects a result.
pub(super) struct Tools {
    strategy: Option<Strategy>,
    pub(super) broad_phase: Box<dyn BroadPhase<2>>,
    pub(super) simd: SimdLevel,
    pub(super) pairs: Pairs,
    pub(super) arena: Arena,
    pub(super) substep: substep::Scratch,
    /// The touches found so far in this step, if events are on.
    pub(super) seen: Vec<ContactEvent>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            strategy: Some(Strategy::default()),
            broad_phase: finder(Strategy::default(), SimdLevel::detect()),
            simd: SimdLevel::detect(),
            pairs: Pairs::new(),
            arena: Arena::default(),
            substep: substep::Scratch::default(),
            seen: Vec::new(),
        }
    }
}

fn finder(strategy: Strategy, simd: SimdLevel) -> Box<dyn BroadPhase<2>> {
    match strategy {
        Strategy::TiledSweep => Box::new(TiledSweep::among_awake_threads(simd)),
        _ => strategy.build_at(simd),
    }
}

impl World {
    /// An empty world.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let mut world = Self::default();
        world.set_settings(settings)?;
        Ok(world)
    }

    /// Advances the world by `dt` seconds. A `dt` of 0 changes nothing.
    ///
    /// # Errors
    /// If `dt` is out of range, a body is absurdly fast, or the pair limit is passed.
    pub fn step(&mut self, dt: f32) -> Result<StepReport, Error> {
        let mut tally = Tally::start();
        if dt != 0.0 {
            DT.check("dt", dt)?;
            self.advance(dt, &mut tally)?;
        } else {
            self.events.clear();
        }
        tally.report.awake = self.awake_count();
        Ok(tally.report)
    }

    fn advance(&mut self, dt: f32, tally: &mut Tally) -> Result<(), Error> {
        self.awake_index.forget();
        let Self {
            state,
            tools,
            events,
            ..
        } = self;
        if tools.pairs.limit() != state.settings.pair_limit {
            tools.pairs = Pairs::with_limit(state.settings.pair_limit);
        }
        state.level.segments.refresh();
        state.bodies.resting.refresh();
        tally.finish(Stage::Level);
        match state.settings.solver {
            Solver::SinglePass => single_pass::step(state, tools, dt, tally)?,
            Solver::Substep => substep::step(state, tools, dt, tally)?,
        }
        events.clear();
        if state.touches.enabled {
            state.touches.update(&mut tools.seen, events);
        }
        tally.finish(Stage::Events);
        state.steps += 1;
        state.last_dt = Some(dt);
        substep::put_to_sleep(state, tools);
        tally.finish(Stage::Sleep);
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

    /// Changes the settings. A change of gravity wakes every body, as does turning sleep off.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        if settings.gravity != self.state.settings.gravity || !settings.allows_sleep() {
            self.wake_all();
        }
        self.state.settings = settings;
        Ok(())
    }

    /// The built-in broad phase in use, or `None` if it is your own.
    pub fn strategy(&self) -> Option<Strategy> {
        self.tools.strategy
    }

    /// Finds pairs with a built-in broad phase.
    pub fn set_strategy(&mut self, strategy: Strategy) {
        self.tools.broad_phase = finder(strategy, self.tools.simd);
        self.tools.strategy = Some(strategy);
    }

    /// The broad phase in use.
    pub fn broad_phase(&self) -> &dyn BroadPhase<2> {
        &*self.tools.broad_phase
    }

    /// Finds pairs with a broad phase of your own.
    pub fn set_broad_phase(&mut self, broad_phase: Box<dyn BroadPhase<2>>) {
        self.tools.broad_phase = broad_phase;
        self.tools.strategy = None;
    }

    /// The SIMD level in use.
    pub fn simd(&self) -> SimdLevel {
        self.tools.simd
    }

    /// Uses no instructions above `level`.
    pub fn set_simd(&mut self, level: SimdLevel) {
        self.tools.simd = level.min(SimdLevel::detect());
        if let Some(strategy) = self.tools.strategy {
            self.set_strategy(strategy);
        }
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
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut world = formatter.debug_struct("World");
        world
            .field("bodies", &self.len())
            .field("steps", &self.steps())
            .field("settings", self.settings());
        world.finish_non_exhaustive()
    }
}
