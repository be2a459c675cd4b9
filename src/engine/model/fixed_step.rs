//! Whole steps from uneven frames.

use std::time::Duration;

use super::Error;
use super::limits::DT;

/// Turns uneven frame times into whole steps of one length, and an interpolation factor.
///
/// A frame never asks for more than a set number of steps. Time beyond that is dropped, so a
/// machine that falls behind plays in slow motion instead of falling ever further behind.
///
/// ```
/// use std::time::Duration;
/// use marbles::{FixedStep, World};
///
/// let mut world = World::default();
/// let mut clock = FixedStep::new(0.25)?;
/// for _ in 0..clock.advance(Duration::from_millis(625)) {
///     world.step(clock.dt())?;
/// }
/// assert_eq!((world.steps(), clock.alpha()), (2, 0.5));
/// # Ok::<(), marbles::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedStep {
    dt: f32,
    max_steps: u32,
    /// The part of a step that has passed but has not been taken, from 0 up to 1.
    owed: f64,
    dropped: Duration,
}

impl FixedStep {
    /// A clock for steps of `dt` seconds, at most 4 to a frame.
    ///
    /// # Errors
    /// If `dt` is 0, or is not one that a world can step by.
    pub fn new(dt: f32) -> Result<Self, Error> {
        DT.check("dt", dt).map_err(|_| Error::InvalidValue {
            name: "dt",
            value: dt,
            expected: "positive, from 1e-15 to 1e6",
        })?;
        Ok(Self {
            dt,
            max_steps: 4,
            owed: 0.0,
            dropped: Duration::ZERO,
        })
    }

    /// Sets the most steps that one frame may ask for, which is at least 1.
    #[must_use]
    pub fn with_max_steps(self, max_steps: u32) -> Self {
        Self {
            max_steps: max_steps.max(1),
            ..self
        }
    }

    /// Takes the time since the last frame, and returns the number of steps to run now.
    pub fn advance(&mut self, frame_time: Duration) -> u32 {
        let due = self.owed + frame_time.as_secs_f64() / f64::from(self.dt);
        let steps = due.floor().min(self.max_steps.into());
        let dropped = Duration::try_from_secs_f64((due.floor() - steps) * f64::from(self.dt));
        self.dropped = self
            .dropped
            .saturating_add(dropped.unwrap_or(Duration::MAX));
        self.owed = due - due.floor();
        steps as u32
    }

    /// The length of a step, in seconds.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// How far the frame lies into the next step, from 0 up to but not including 1.
    /// Draw each body at `previous.lerp(current, alpha)`.
    pub fn alpha(&self) -> f32 {
        (self.owed as f32).min(1.0_f32.next_down())
    }

    /// The time given up so far, because frames asked for too many steps.
    pub fn dropped(&self) -> Duration {
        self.dropped
    }
}
