//! Stage timing that also builds where there is no clock.

use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Gives the time since any fixed moment.
pub(crate) type Clock = Arc<dyn Fn() -> Duration + Send + Sync + RefUnwindSafe>;

/// Times consecutive stages. On wasm32, where `Instant::now` panics, every lap is zero.
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self((!cfg!(target_arch = "wasm32")).then(Instant::now))
    }

    /// The time since the last lap, or since the start.
    pub(crate) fn lap(&mut self) -> Duration {
        let earlier = std::mem::replace(self, Self::start());
        match (earlier.0, self.0) {
            (Some(start), Some(end)) => end - start,
            _ => Duration::ZERO,
        }
    }
}
