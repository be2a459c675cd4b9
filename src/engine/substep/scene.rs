//! What the stages read: this step's rules, and all that lies outside one flock.

use std::sync::MutexGuard;

use bumpalo::Bump;

use super::FLOCKS;
use super::flock::Flock;
use crate::engine::Settings;
use crate::engine::arena::Arena;
use crate::engine::bodies::{Bodies, Region};
use crate::engine::level::Level;
use crate::engine::limits::HUGE;
use crate::engine::role::Role;
use crate::engine::tuning::{BLOCK, BOUNCE_STEPS, PUSH_OUT_STEPS};
use crate::engine::world::State;
use crate::{SimdLevel, Vec2};

pub(super) struct Rules {
    pub(super) settings: Settings,
    pub(super) simd: SimdLevel,
    pub(super) threads: usize,
    pub(super) events: bool,
    pub(super) dt: f32,
    /// The length of a sub-step.
    pub(super) h: f32,
    /// The speed above which an impact bounces.
    pub(super) bounce_speed: f32,
    /// The lowest limit on the speed of pushing out.
    pub(super) push_out: f32,
}

impl Rules {
    pub(super) fn new(state: &State, simd: SimdLevel, threads: usize, dt: f32) -> Self {
        let settings = state.settings;
        let fall = (settings.gravity.length() * dt).min(HUGE);
        Self {
            settings,
            simd,
            threads,
            events: state.touches.enabled,
            dt,
            h: dt / settings.substeps as f32,
            bounce_speed: settings.bounce_threshold.max(BOUNCE_STEPS * fall),
            push_out: PUSH_OUT_STEPS * fall,
        }
    }

    pub(super) fn gravity(&self, region: Region) -> Vec2 {
        if region == Region::Kinematic {
            Vec2::ZERO
        } else {
            self.settings.gravity
        }
    }

    /// The shares of velocity and spin that damping leaves after a step.
    pub(super) fn undamped(&self, region: Region) -> [f32; 2] {
        let dt = if region == Region::Kinematic {
            0.0
        } else {
            self.dt
        };
        [self.settings.linear_damping, self.settings.angular_damping]
            .map(|rate| 1.0 / (1.0 + rate * dt))
    }
}

/// The world as one flock sees it. Positions in `bodies` are those at the start of the step.
pub(super) struct Scene<'a> {
    pub(super) rules: &'a Rules,
    pub(super) bodies: &'a Bodies,
    pub(super) level: &'a Level,
    /// The flocks that this one moves among.
    pub(super) ahead: &'a [Flock],
    pub(super) region: Region,
    /// The slot of the flock's first row.
    pub(super) first_slot: usize,
    arenas: &'a [Arena],
}

impl<'a> Scene<'a> {
    /// The flock at `place`, and its view.
    pub(super) fn of(
        state: &'a State,
        rules: &'a Rules,
        arenas: &'a [Arena],
        flocks: &'a mut [Flock],
        place: usize,
    ) -> (Self, &'a mut Flock) {
        let ((ahead, rest), region) = (flocks.split_at_mut(place), FLOCKS[place]);
        let (bodies, level) = (&state.bodies, &state.level);
        (
            Self {
                rules,
                bodies,
                level,
                ahead,
                region,
                first_slot: bodies.range(region).start,
                arenas,
            },
            &mut rest[0],
        )
    }

    /// This thread's arena, emptied. Hold it only across serial work.
    pub(super) fn arena(&self) -> MutexGuard<'a, Bump> {
        self.arenas[rayon::current_thread_index().unwrap_or(0) % self.arenas.len()].fresh()
    }

    /// Reads a block's column into cache, in a world too large to stay there. That is quicker than
    /// the scattered reads that follow, and than prefetch instructions, which a burst overflows.
    #[inline]
    pub(super) fn stream<T: Copy>(&self, column: &[T]) {
        if self.bodies.awake() > 2 * BLOCK {
            for &item in column.iter().step_by((64 / size_of::<T>()).max(1)) {
                std::hint::black_box(item);
            }
        }
    }

    pub(super) fn role(&self, row: usize) -> Role {
        self.bodies.columns.role[self.first_slot + row]
    }
}
