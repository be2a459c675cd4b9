//! What the stages read: this step's parameters, and all that lies outside one solver set.

use std::slice::Chunks;
use std::sync::MutexGuard;

use bumpalo::Bump;

use super::scheduler::{BLOCK, Scheduler};
use super::solver_set::SolverSet;
use super::tuning::{BOUNCE_STEPS, PUSH_OUT_STEPS};
use crate::arena::Arena;
use crate::engine::model::Settings;
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::store::{Columns, Region, State};
use crate::geometry::Euclidean;
use crate::simd::{MAX_WIDTH, SimdLevel};

/// Up to this many awake bodies stay in cache, and are stepped before another thread could help.
const SMALL_WORLD: usize = 2 * BLOCK;

/// Up to this many stay near enough that fetching them ahead costs more than it saves.
const CACHED_WORLD: usize = 16 * BLOCK;

/// The settings, and what follows from them and the length of the step.
pub(crate) struct Parameters<S: Space> {
    pub(crate) settings: Settings<S>,
    pub(crate) simd: SimdLevel,
    pub(crate) threads: usize,
    pub(crate) events: bool,
    pub(crate) dt: f32,
    /// The length of a sub-step.
    pub(crate) h: f32,
    /// `dt` as a share of the step that contacts are tuned to. It is 1 while steps are even.
    pub(crate) dt_ratio: f32,
    /// The speed above which an impact bounces.
    pub(crate) bounce_speed: f32,
    /// The lowest limit on the speed of pushing an overlap out.
    pub(crate) push_speed: f32,
}

impl<S: Space> Parameters<S> {
    pub(crate) fn new(state: &State<S>, simd: SimdLevel, dt: f32) -> Self {
        let settings = state.settings;
        let usual_dt = state.cadence.dt.max(dt);
        let fall = (settings.gravity.length() * usual_dt).min(HUGE);
        let is_small = state.bodies.awake() <= SMALL_WORLD;
        Self {
            settings,
            simd,
            threads: if is_small { 1 } else { crate::pool::threads() },
            events: state.touches.enabled,
            dt,
            h: dt / settings.substeps as f32,
            dt_ratio: dt / usual_dt,
            bounce_speed: settings.bounce_threshold.max(BOUNCE_STEPS * fall),
            push_speed: PUSH_OUT_STEPS * fall,
        }
    }

    /// In a step far shorter than usual, the impulse that stops a slight motion would pass for a huge load.
    pub(crate) fn renews_loads(&self) -> bool {
        self.dt_ratio > 0.25
    }
}

/// The world as one set sees it. The state is that at the start of the step.
pub(crate) struct Context<'a, S: Space> {
    pub(crate) parameters: &'a Parameters<S>,
    pub(crate) state: &'a State<S>,
    pub(crate) columns: &'a Columns<S>,
    /// The sets that this one moves among.
    pub(crate) earlier: &'a [SolverSet<S>],
    pub(crate) region: Region,
    pub(crate) scheduler: Scheduler,
    arenas: &'a [Arena],
}

impl<'a, S: Space> Context<'a, S> {
    pub(crate) fn new(
        state: &'a State<S>,
        parameters: &'a Parameters<S>,
        region: Region,
        earlier: &'a [SolverSet<S>],
        arenas: &'a [Arena],
    ) -> Self {
        Self {
            parameters,
            state,
            columns: &state.bodies.columns,
            earlier,
            region,
            scheduler: Scheduler::new(state.bodies.range(region).len(), parameters.threads),
            arenas,
        }
    }

    /// The same with only the first of the earlier sets, which is the kinematic one.
    pub(crate) fn among_kinematic(&self) -> Self {
        Self {
            earlier: &self.earlier[..1],
            ..*self
        }
    }

    /// This thread's arena, emptied. Hold it only across serial work.
    pub(crate) fn arena(&self) -> MutexGuard<'a, Bump> {
        self.arenas[rayon::current_thread_index().unwrap_or(0) % self.arenas.len()].fresh()
    }

    /// A column in a piece for each of so many `batches` to prefetch, while their arithmetic hides
    /// the wait. There are none if it stays in cache, or if the batches touch little of it.
    #[inline]
    pub(crate) fn spread<'b, T>(&self, column: &'b [T], batches: usize) -> Chunks<'b, T> {
        let size = column.len().div_ceil(batches.max(1)).max(1);
        let pays = self.state.bodies.awake() > CACHED_WORLD && size <= 2 * MAX_WIDTH;
        if pays { column } else { &[] }.chunks(size)
    }

    /// Reads a block's column into cache, in a world too large to stay there. That is quicker than
    /// the scattered reads that follow, and than prefetch instructions, which a burst overflows.
    #[inline]
    pub(crate) fn preload<T: Copy>(&self, column: &[T]) {
        if self.state.bodies.awake() > CACHED_WORLD {
            for &item in column.iter().step_by((64 / size_of::<T>()).max(1)) {
                std::hint::black_box(item);
            }
        }
    }
}
