//! What some steps cost, and what they did.

use std::time::Duration;

use crate::StepReport;
use crate::lab::floor::Traffic;
use crate::lab::meter::MeteredPool;

/// Sums over the steps.
#[derive(Clone, Default)]
pub(super) struct Work {
    pub steps: usize,
    pub time: Duration,
    pub serial: Duration,
    pub stages: Vec<(&'static str, Duration)>,
    pub tests: u64,
    pub lanes: [usize; 2],
    pub traffic: Traffic,
}

impl Work {
    pub(super) fn add(&mut self, report: &StepReport) {
        self.stages
            .resize(report.stages().count(), Default::default());
        for (sum, (name, time)) in self.stages.iter_mut().zip(report.stages()) {
            *sum = (name, sum.1 + time);
        }
        self.serial += report.serial_time();
        self.tests += report.tests;
        self.lanes = [0, 1].map(|part| self.lanes[part] + report.lanes[part]);
        self.traffic.add(2, report);
    }

    fn a_step(&self, time: Duration) -> f64 {
        time.as_nanos().max(1) as f64 / self.steps as f64
    }

    pub(super) fn step_ns(&self) -> f64 {
        self.a_step(self.time)
    }

    /// A program that reports no stages does little but search.
    pub(super) fn stage_ns(&self, name: &str) -> f64 {
        let stage = self.stages.iter().find(|stage| stage.0 == name);
        self.a_step(stage.map_or(self.time, |stage| stage.1))
    }

    pub(super) fn serial_share(&self) -> f64 {
        self.serial.div_duration_f64(self.time).min(1.0)
    }

    pub(super) fn floor_ns(&self, pool: &MeteredPool) -> f64 {
        let (bytes, steps) = (
            self.traffic.stages.iter().map(|stage| stage.1),
            self.steps as f64,
        );
        bytes.sum::<f64>() / steps / pool.bandwidth(self.traffic.working_set / steps)
    }
}
