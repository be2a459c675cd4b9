//! What a run measured, as text and as JSON.

use std::fmt::{self, Display};
use std::time::Duration;

use serde::{Serialize, Serializer};

use crate::StepReport;
use crate::count::Components;
use crate::formats::AXES;
use crate::generic::{Body, Dimension, World};
use crate::lab::StepTimes;

/// A world with at most this many bodies is printed in full.
const SMALL_WORLD: usize = 32;

/// How many of the steps over budget are named.
const NAMED_STEPS: usize = 10;

/// A number for each stage, in the order of the step.
#[derive(Default)]
struct ByStage(Vec<(&'static str, f64)>);

impl ByStage {
    fn add(&mut self, report: &StepReport) {
        for (name, time) in report.stages() {
            match self.0.iter_mut().find(|stage| stage.0 == name) {
                Some(stage) => stage.1 += millis(time),
                None => self.0.push((name, millis(time))),
            }
        }
    }

    fn mean_over(mut self, steps: usize) -> Self {
        self.0.iter_mut().for_each(|stage| stage.1 /= steps as f64);
        self
    }
}

impl Serialize for ByStage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

fn millis(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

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
    pub(super) as_if_threads: Option<usize>,
    pairs: usize,
    contacts: usize,
    budget: Option<Budget>,
}

#[derive(Default, Serialize)]
struct Budget {
    ms: f32,
    steps_over: usize,
    first_over: Vec<usize>,
    /// The stage that took most of the steps over budget.
    stage: Option<&'static str>,
    /// The mean over those steps.
    stage_ms: ByStage,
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
    pub(super) fn new(budget_ms: Option<f32>, as_if_threads: Option<usize>) -> Self {
        Self {
            as_if_threads,
            budget: budget_ms.map(|ms| Budget {
                ms,
                ..Budget::default()
            }),
            ..Self::default()
        }
    }

    /// The number of the latest step.
    pub(super) fn steps(&self) -> usize {
        self.passed_over + self.step_ms.len()
    }

    pub(super) fn add(&mut self, report: &StepReport, time: Duration) {
        self.step_ms.push(millis(time));
        let (number, ms) = (self.steps(), millis(time));
        if self.worst.as_ref().is_none_or(|worst| ms > worst.ms) {
            self.worst = Some(Step {
                number,
                ms,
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
        self.stage_ms.add(report);
        self.serial += report.serial_time();
        (self.pairs, self.contacts) = (report.pairs, report.contacts);
        if let Some(budget) = self.budget.as_mut().filter(|budget| ms > budget.ms.into()) {
            budget.steps_over += 1;
            budget.stage_ms.add(report);
            if budget.first_over.len() < NAMED_STEPS {
                budget.first_over.push(number);
            }
        }
    }

    pub(super) fn summary<S: Dimension>(self, world: &World<S>, dt: f32) -> Summary {
        let (steps, is_small) = (self.step_ms.len(), world.len() <= SMALL_WORLD);
        let serial_share = (millis(self.serial) / self.step_ms.iter().sum::<f64>()).min(1.0);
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
            budget: self.budget.map(Budget::finish),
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
        let (stage, time) =
            (self.report.stages().max_by_key(|&(_, time)| time)).unwrap_or_default();
        write!(
            f,
            "step {}, at {:.3} ms, with {:.3} in {stage}: {awake} awake, {pairs} pairs, {contacts} contacts, {impacts} impacts",
            self.number,
            self.ms,
            millis(time)
        )
    }
}

impl Budget {
    fn finish(self) -> Self {
        let stage = self
            .stage_ms
            .0
            .iter()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|stage| stage.0);
        Self {
            stage,
            stage_ms: self.stage_ms.mean_over(self.steps_over),
            ..self
        }
    }

    fn describe(&self, steps: usize) -> String {
        let Some((stage, ms)) = self
            .stage_ms
            .0
            .iter()
            .find(|stage| Some(stage.0) == self.stage)
        else {
            return format!(
                "{} of {steps} steps went over {} ms",
                self.steps_over, self.ms
            );
        };
        let named: Vec<String> = self.first_over.iter().map(usize::to_string).collect();
        let more = if self.steps_over > named.len() {
            ", ..."
        } else {
            ""
        };
        format!(
            "{} of {steps} steps went over {} ms ({}{more}); the stage to blame is {stage}, at {ms:.3} ms in such a step",
            self.steps_over,
            self.ms,
            named.join(", ")
        )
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
            write!(f, ", {} with those of the state", self.total_steps)?;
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
            for (name, ms) in &self.stage_ms.0 {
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
            Some(budget) => write!(f, "\nbudget    {}", budget.describe(self.steps)),
            None => Ok(()),
        }
    }
}
