//! What a run measured, as text and as JSON.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::Serialize;

use super::budget::Budget;
use super::stage_times::{ByStage, millis};
use crate::StepReport;
use crate::count::Components;
use crate::formats::AXES;
use crate::generic::{Body, Dimension, World};
use crate::lab::StepTimes;
use crate::lab::meter::Cost;

/// A world with at most this many bodies is printed in full.
const SMALL_WORLD: usize = 32;

/// The measurements of the steps so far.
#[derive(Default)]
pub(super) struct Measurements {
    /// The steps before the first that is measured.
    pub(super) passed_over: usize,
    step_ms: Vec<f64>,
    worst: Option<Step>,
    impacts: usize,
    refined: Option<Refined>,
    stage_ms: ByStage,
    serial: Duration,
    waited: Duration,
    pub(super) as_if_threads: Option<usize>,
    pairs: usize,
    contacts: usize,
    budget: Option<Budget>,
}

/// The steps that some bodies took in slices.
#[derive(Default, Serialize)]
struct Refined {
    steps: usize,
    /// The most in any step.
    bodies: usize,
    slices: u32,
    /// The index of the body that had those slices, and why.
    body: usize,
    cause: &'static str,
    /// The steps in which `max_slices` left some body with too few.
    capped_steps: usize,
}

/// One step, which JSON gives by its number.
#[derive(Serialize)]
#[serde(transparent)]
struct Step {
    number: usize,
    #[serde(skip)]
    ms: f64,
    #[serde(skip)]
    waiting_ms: f64,
    #[serde(skip)]
    report: StepReport,
}

#[derive(Serialize)]
pub(super) struct Summary {
    bodies: usize,
    dimensions: usize,
    awake: usize,
    pairs: usize,
    contacts: usize,
    impacts: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    refined: Option<Refined>,
    steps: usize,
    total_steps: u64,
    dt: f32,
    solver: &'static str,
    broad_phase: Option<&'static str>,
    kinetic_energy: f64,
    hash: String,
    threads: usize,
    simd: &'static str,
    step_ms: StepTimes,
    worst_step: Option<Step>,
    stage_ms: ByStage,
    /// The mean time that a step's threads were held up by waiting for a CPU.
    waiting_ms: f64,
    serial_share: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    parallelism: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    budget: Option<Budget>,
    /// The position, radius and velocity of each body of a small world.
    #[serde(skip)]
    shown: Vec<Vec<f32>>,
}

impl Measurements {
    pub(super) fn new(budget: Option<Budget>, as_if_threads: Option<usize>) -> Self {
        Self {
            as_if_threads,
            budget,
            ..Self::default()
        }
    }

    /// The number of the latest step.
    pub(super) fn steps(&self) -> usize {
        self.passed_over + self.step_ms.len()
    }

    pub(super) fn add(&mut self, report: &StepReport, cost: Cost) {
        let ms = millis(cost.time + cost.waited);
        self.step_ms.push(ms);
        let number = self.steps();
        if self.worst.as_ref().is_none_or(|worst| ms > worst.ms) {
            self.worst = Some(Step {
                number,
                ms,
                waiting_ms: millis(cost.waited),
                report: *report,
            });
        }
        self.impacts += report.impacts;
        if let Some(finest) = report.finest {
            let refined = self.refined.get_or_insert_default();
            refined.steps += usize::from(report.refined > 0);
            refined.capped_steps += usize::from(report.capped > 0);
            refined.bodies = refined.bodies.max(report.refined);
            if finest.slices > refined.slices {
                (refined.slices, refined.body, refined.cause) =
                    (finest.slices, finest.body.index(), finest.cause.name());
            }
        }
        self.stage_ms.add(report.stages());
        self.waited += cost.waited;
        self.serial += report.serial_time();
        (self.pairs, self.contacts) = (report.pairs, report.contacts);
        if let Some(budget) = &mut self.budget {
            budget.add(number, ms, report);
        }
    }

    pub(super) fn summary<S: Dimension>(self, world: &World<S>, dt: f32) -> Summary {
        let (steps, is_small) = (self.step_ms.len(), world.len() <= SMALL_WORLD);
        let serial_share = (millis(self.serial)
            / (self.step_ms.iter().sum::<f64>() - millis(self.waited)))
        .min(1.0);
        let cells = |body: Body<S>| {
            (body.position.components().chain([body.radius])).chain(body.velocity.components())
        };
        Summary {
            bodies: world.len(),
            dimensions: S::LEN,
            awake: world.awake_count(),
            pairs: self.pairs,
            contacts: self.contacts,
            impacts: self.impacts,
            refined: self.refined,
            steps,
            total_steps: world.steps(),
            dt,
            solver: world.settings().solver.name(),
            broad_phase: world.strategy().map(|strategy| strategy.name()),
            kinetic_energy: world.kinetic_energy(),
            hash: format!("{:016x}", world.hash()),
            threads: self
                .as_if_threads
                .map_or_else(rayon::current_num_threads, |_| 1),
            simd: world.simd().name(),
            serial_share,
            parallelism: self.as_if_threads.map(|_| 1.0 / serial_share),
            step_ms: StepTimes::of(self.step_ms),
            worst_step: self.worst,
            stage_ms: self.stage_ms.mean_over(steps),
            waiting_ms: millis(self.waited) / steps.max(1) as f64,
            budget: self.budget,
            shown: if is_small {
                world
                    .bodies()
                    .map(|(_, body)| cells(body).collect())
                    .collect()
            } else {
                Vec::new()
            },
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let StepReport {
            awake,
            pairs,
            contacts,
            impacts,
            ..
        } = self.report;
        write!(f, "step {}, at {:.3} ms", self.number, self.ms)?;
        if self.waiting_ms > 0.0 {
            write!(f, ", of which {:.3} waiting for a CPU", self.waiting_ms)?;
        }
        write!(
            f,
            ": {awake} awake, {pairs} pairs, {contacts} contacts, {impacts} impacts"
        )
    }
}

impl Summary {
    /// Replays the run, if it went over its budget.
    pub(super) fn confirmed(mut self) -> Self {
        self.budget.iter_mut().for_each(Budget::confirm);
        self
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.shown.is_empty() {
            let axes = &AXES[..self.dimensions];
            let place: String = axes.iter().map(|axis| format!(" {axis:>12}")).collect();
            let motion: String = axes
                .iter()
                .map(|axis| format!(" {:>11}{axis}", "v"))
                .collect();
            writeln!(f, "body{place} {:>12}{motion}", "radius")?;
            for (index, cells) in self.shown.iter().enumerate() {
                write!(f, "{index:>4}")?;
                for value in cells {
                    write!(f, " {value:>12.6}")?;
                }
                writeln!(f)?;
            }
            writeln!(f)?;
        }
        writeln!(
            f,
            "bodies    {}, of which {} awake",
            self.bodies, self.awake
        )?;
        writeln!(
            f,
            "contacts  {}, from {} pairs in the last step",
            self.contacts, self.pairs
        )?;
        writeln!(f, "impacts   {} in all", self.impacts)?;
        if let Some(Refined {
            steps,
            bodies,
            slices,
            body,
            cause,
            capped_steps,
        }) = self.refined
        {
            write!(
                f,
                "refined   up to {bodies} bodies, in {steps} steps; the most slices were {slices}, for body {body} ({cause})"
            )?;
            if capped_steps > 0 {
                write!(f, "; max_slices was too low in {capped_steps} steps")?;
            }
            writeln!(f)?;
        }
        write!(f, "steps     {} of {} s", self.steps, self.dt)?;
        if self.total_steps > self.steps as u64 {
            write!(f, ", {} with those before", self.total_steps)?;
        }
        writeln!(f, "\nenergy    {:.6e}, kinetic", self.kinetic_energy)?;
        writeln!(f, "hash      {}", self.hash)?;
        let (strategy, threads) = (self.broad_phase.unwrap_or("custom"), self.threads);
        write!(
            f,
            "engine    solver {}, broad phase {strategy}, threads {threads}, SIMD {}",
            self.solver, self.simd
        )?;
        if self.steps > 0 {
            let StepTimes {
                mean,
                median,
                p99,
                max,
            } = self.step_ms;
            write!(
                f,
                "\nstep      mean {mean:.3} ms, median {median:.3}, 99th percentile {p99:.3}, worst {max:.3}"
            )?;
            let waiting =
                Some(("without a CPU", self.waiting_ms)).filter(|_| self.waiting_ms > 0.0);
            for (name, ms) in self.stage_ms.0.iter().chain(&waiting) {
                write!(f, "\n  {name:<14} {ms:>9.3} ms {:>4.0}%", 100.0 * ms / mean)?;
            }
            if let Some(parallelism) = self.parallelism {
                write!(
                    f,
                    "\nparallel  that is {parallelism:.1} times its longest chain of dependent tasks"
                )?;
            } else if threads > 1 {
                let percent = 100.0 * self.serial_share;
                write!(
                    f,
                    "\nserial    {percent:.0}% of that was its longest chain of dependent tasks"
                )?;
            }
        }
        if let Some(step) = &self.worst_step {
            write!(f, "\nworst     {step}")?;
        }
        match &self.budget {
            Some(budget) => write!(f, "\nbudget    {budget}"),
            None => Ok(()),
        }
    }
}
