//! The time of each stage, over some steps.

use std::time::Duration;

use serde::{Serialize, Serializer};

/// Milliseconds, in the order of the step.
#[derive(Default)]
pub(super) struct ByStage(pub(super) Vec<(&'static str, f64)>);

impl ByStage {
    pub(super) fn add(&mut self, stages: impl Iterator<Item = (&'static str, Duration)>) {
        for (name, time) in stages {
            match self.0.iter_mut().find(|stage| stage.0 == name) {
                Some(stage) => stage.1 += millis(time),
                None => self.0.push((name, millis(time))),
            }
        }
    }

    pub(super) fn mean_over(mut self, steps: usize) -> Self {
        self.0.iter_mut().for_each(|stage| stage.1 /= steps as f64);
        self
    }

    pub(super) fn costliest(&self) -> Option<(&'static str, f64)> {
        self.0.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl Serialize for ByStage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

pub(super) fn millis(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
