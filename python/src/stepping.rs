//! A world's steps.

use std::time::Instant;

use marbles::{Error, StepReport};
use pyo3::prelude::*;

use super::world::{BODY, World, refusal};
use crate::race::SIGNAL_INTERVAL;
use crate::{pool, room, row_error, value_error};

/// The counts of the last step, and its finest row with its slices and their cause.
type Report = (
    (usize, usize, usize, usize, usize, usize),
    Option<(usize, u32, &'static str)>,
);

impl World {
    fn set_pair_limit(&mut self, limit: usize) {
        let mut settings = *self.world.settings();
        if std::mem::replace(&mut settings.pair_limit, limit) != limit {
            (self.world.set_settings(settings)).expect("any limit is valid");
        }
    }

    fn explain(&mut self, error: Error) -> PyErr {
        match error {
            Error::TooFast(id) => row_error(
                self.rows.row(id),
                "its speed, or its travel in one step, would pass 1e15",
            ),
            Error::StepTooLong { body, dt, .. } => row_error(
                self.rows.row(body),
                format!("the step is too long for it; take steps of {dt:.1e} s, or set max_slices"),
            ),
            Error::Limit(marbles::broad::Error::TooManyPairs { limit }) => {
                self.allowance.refusal(limit).unwrap_or_else(|| {
                    value_error(format!(
                        "the step has more pairs than the pair_limit of {limit}"
                    ))
                })
            }
            error => refusal(error),
        }
    }
}

#[pymethods]
impl World {
    fn step(
        &mut self,
        py: Python<'_>,
        dt: f32,
        mut steps: u64,
        threads: pool::Threads,
    ) -> PyResult<Report> {
        let mut report = StepReport::default();
        report.awake = self.world.awake_count();
        self.broken.clear();
        self.events.clear();
        let asked = self.world.settings().pair_limit;
        while steps > 0 {
            let limit =
                (self.allowance).pair_limit(self.rows.len(), room::STEPPING * BODY, asked)?;
            self.set_pair_limit(limit);
            let outcome = pool::run(py, threads, || {
                let start = Instant::now();
                while steps > 0 && start.elapsed() < SIGNAL_INTERVAL {
                    (report, steps) = (self.world.step(dt)?, steps - 1);
                    self.broken
                        .extend(self.world.broken_links().iter().map(|&(id, _)| id));
                    self.events.extend(
                        self.world
                            .events()
                            .iter()
                            .map(|&event| (self.world.steps(), event)),
                    );
                }
                Ok(())
            });
            self.set_pair_limit(asked);
            outcome?.map_err(|error| self.explain(error))?;
            py.check_signals()?;
        }
        let StepReport {
            awake,
            pairs,
            contacts,
            impacts,
            refined,
            capped,
            finest,
            ..
        } = report;
        let finest = finest.map(|finest| {
            (
                self.rows.row(finest.body),
                finest.slices,
                finest.cause.name(),
            )
        });
        Ok(((awake, pairs, contacts, impacts, refined, capped), finest))
    }
}
