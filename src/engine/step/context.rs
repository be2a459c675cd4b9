//! What the stages read: this step's parameters, and all that lies outside one solver set.

use std::slice::Chunks;
use std::sync::MutexGuard;

use bumpalo::Bump;

use super::scheduler::{BLOCK, Scheduler};
use super::solver_set::SolverSet;
use super::tuning::{BOUNCE_STEPS, PUSH_OUT, SIDEWAYS};
use crate::arena::Arena;
use crate::engine::model::Settings;
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::store::{Column, Columns, Region, State};
use crate::geometry::{Euclidean, Precise};
use crate::simd::{Floats, Lanes, MAX_WIDTH, Scalar, SimdLevel, Vector, first};

/// Up to this many awake bodies stay in cache, and are stepped before another thread could help.
const SMALL_WORLD: usize = 2 * BLOCK;

/// Up to this many stay near enough that fetching them ahead costs more than it saves.
const CACHED_WORLD: usize = 16 * BLOCK;

/// Where a slice lies in the caller's step.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    /// That of the step.
    pub(crate) dt: f32,
    /// It is one of so many, counted from 0.
    pub(crate) number: u32,
    pub(crate) count: u32,
}

impl Part {
    /// One of `count` equal parts of it.
    pub(crate) fn cut(self, number: u32, count: u32) -> Self {
        Self {
            number: self.number * count + number,
            count: self.count * count,
            ..self
        }
    }

    /// Its ends, as shares of the step.
    pub(crate) fn span(self) -> [f32; 2] {
        [self.number, self.number + 1].map(|end| end as f32 / self.count as f32)
    }
}

/// The settings, and what follows from them and the length of the step.
pub(crate) struct Parameters<S: Space> {
    pub(crate) settings: Settings<S>,
    pub(crate) simd: SimdLevel,
    pub(crate) threads: usize,
    pub(crate) events: bool,
    pub(crate) part: Part,
    /// That of the part.
    pub(crate) dt: f32,
    /// The step that contacts are tuned to. It is `dt` while steps are even.
    pub(crate) usual_dt: f32,
    /// The length of a sub-step.
    pub(crate) h: f32,
    /// `dt` as a share of the usual step.
    pub(crate) dt_ratio: f32,

    /// The limit on the speed of pushing an overlap out, for a body whose pace comes from gravity.
    pub(crate) push_speed: f32,
}

impl<S: Space> Parameters<S> {
    pub(crate) fn new(state: &State<S>, simd: SimdLevel, part: Part) -> Self {
        let (settings, dt) = (state.settings, part.dt / part.count as f32);
        let usual_dt = state.cadence.dt.max(dt);
        let fall = (settings.gravity.length() * usual_dt).min(HUGE);
        let is_small = state.bodies.awake() <= SMALL_WORLD;
        Self {
            settings,
            simd,
            threads: if is_small { 1 } else { crate::threads::count() },
            events: state.touches.enabled,
            part,
            dt,
            usual_dt,
            h: dt / settings.substeps as f32,
            dt_ratio: dt / usual_dt,

            push_speed: PUSH_OUT * fall,
        }
    }

    /// The slices of this step that are no longer than so many of the usual one.
    pub(crate) fn slices_now(&self, usual: u16) -> u32 {
        ((f32::from(usual) * self.dt_ratio).ceil() as u32).max(1)
    }

    /// The speed above which an impact bounces. Under it, what presses the two together would close their gap
    /// again within a few steps, and nothing would ever rest.
    ///
    /// That is the `acceleration` of free flight along the `normal`, or more of it if contacts turn it that way.
    /// They show in the `lag` of the closing speed over the step behind that at its end.
    #[inline(always)]
    pub(crate) fn bounce_speeds<L: Lanes>(
        &self,
        lanes: L,
        acceleration: S::Vector,
        normal: Vector<L, S>,
        lag: L::Floats,
    ) -> L::Floats {
        let gain = acceleration * (BOUNCE_STEPS * self.usual_dt);
        let (most, along) = (gain.length(), normal.dot(Vector::splat(lanes, gain)).abs());
        let turned =
            (lag.abs() * lanes.splat(2.0 * BOUNCE_STEPS / self.dt_ratio)).min(lanes.splat(most));
        along
            .max(turned)
            .max(lanes.splat(self.settings.bounce_threshold.max(SIDEWAYS * most)))
    }

    /// Whether two things bounce. The `velocity` at the end of the step and the `travel` in it are relative, and
    /// the normal points at the one whose they are.
    #[inline]
    pub(crate) fn bounces(
        &self,
        acceleration: S::Vector,
        normal: Precise<S>,
        velocity: Precise<S>,
        travel: Precise<S>,
    ) -> bool {
        let closing = -velocity.dot(normal);
        let lag = Scalar.splat((closing + travel.dot(normal) / f64::from(self.dt)) as f32);
        let normal = Vector::splat(Scalar, normal.rounded());
        closing > first::<Scalar>(self.bounce_speeds(Scalar, acceleration, normal, lag)).into()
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

    /// What gravity and forces do to a body that yields.
    #[inline]
    pub(crate) fn acceleration(&self, slot: usize) -> S::Vector {
        self.columns.gravity(slot, self.parameters.settings.gravity)
            + self.columns.acceleration.at(slot)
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
