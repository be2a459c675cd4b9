//! `marbles run`: steps a world and reports on it.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use indicatif::{ProgressBar, ProgressStyle};

use super::budget::{Budget, Replay};
use super::input::Loaded;
use super::interrupt::{self, Host, STOP};
use super::options::{count, positive};
use super::outcome::{Failure, Outcome, print, print_json};
use super::outputs::{self, Taken};
use super::summary::{Measurements, Summary};
use super::timeline::Timelines;
use super::world::WorldOptions;
use crate::draw::Drawn;
use crate::engine::with_world;
use crate::formats::{self, AtomicFile, BodyFormat, DEFAULT_DT};
use crate::generic::{Dimension, World};
use crate::lab::meter::Meter;
use crate::{Error, StepReport, trace};

const DEFAULT_STEPS: usize = 600;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Write the bodies at the end: as CSV, extended XYZ (.xyz) or a LAMMPS dump (.dump)
    #[arg(long, value_name = "END.csv")]
    pub(super) out: Option<PathBuf>,
    #[command(flatten)]
    pub(super) stepping: Stepping,
    #[command(flatten)]
    pub(super) world: WorldOptions,
}

#[derive(clap::Args)]
pub(super) struct Stepping {
    /// How many steps to take; from a saved state, how many more [default: 600; `view` goes on until closed]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub(super) steps: Option<usize>,
    /// Write the bodies after every step: as CSV with a frame column, extended XYZ (.xyz) or a LAMMPS dump (.dump)
    #[arg(long, value_name = "FRAMES.csv")]
    record: Option<PathBuf>,
    /// Record only steps N, 2N and so on
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true, requires = "record")]
    every: Option<usize>,
    /// Write the contacts at the end as CSV, with their forces
    #[arg(long, value_name = "FILE.csv")]
    contacts: Option<PathBuf>,
    /// Save the world at the end; given as INPUT, it resumes bit for bit
    #[arg(long, value_name = "STATE")]
    save: Option<PathBuf>,
    /// Draw the world at the end
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    /// Write each step's time, counts and stages as CSV
    #[arg(long, value_name = "STEPS.csv")]
    timeline: Option<PathBuf>,
    /// Write each step's stages and each thread's work as trace events, which Perfetto opens
    #[arg(long, value_name = "FILE.json")]
    trace: Option<PathBuf>,
    /// Report the steps that take longer than this, and the stage to blame if they do so again in a replay
    #[arg(long, value_name = "MS", value_parser = positive, allow_hyphen_values = true)]
    budget_ms: Option<f32>,
    /// Step on one thread, but cut the work up for N, to see what they could gain at best
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    as_if_threads: Option<usize>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

pub(super) fn execute(args: Args) -> Outcome {
    let taken = &mut Taken::default();
    let Loaded { world, dt } = args.world.load(taken)?;
    let (input, steps, out) = (
        &args.world.input,
        args.stepping.all_steps(),
        args.out.as_deref(),
    );
    let summary = with_world!(world, mut world => args.stepping.run(input, &mut world, dt, steps, out, taken))?;
    args.stepping.print(summary)
}

/// A run under way: its measurements, and the files that it will write.
pub(super) struct Run {
    input: PathBuf,
    pub(super) dt: f32,
    meter: Meter,
    measurements: Measurements,
    out: Option<BodyOutput>,
    record: Option<BodyOutput>,
    every: usize,
    contacts: Option<AtomicFile>,
    save: Option<AtomicFile>,
    picture: Option<AtomicFile>,
    timelines: Timelines,
}

struct BodyOutput {
    file: AtomicFile,
    format: BodyFormat,
}

impl BodyOutput {
    fn start<S: Dimension>(
        file: Option<AtomicFile>,
        format: Option<BodyFormat>,
        world: &World<S>,
    ) -> Outcome<Option<Self>> {
        let Some((mut file, format)) = file.zip(format) else {
            return Ok(None);
        };
        format
            .write_header(&mut file, world)
            .map_err(|error| file.error(error))?;
        Ok(Some(Self { file, format }))
    }

    fn add<S: Dimension>(&mut self, world: &World<S>, step: usize) -> Outcome {
        let bodies = Vec::from_iter(world.bodies().map(|(id, _)| id));
        let written = self
            .format
            .write_frame(&mut self.file, world, &bodies, step as u64);
        Ok(written.map_err(|error| self.file.error(error))?)
    }
}

impl Stepping {
    pub(super) fn all_steps(&self) -> RangeInclusive<usize> {
        1..=self.steps.unwrap_or(DEFAULT_STEPS)
    }

    /// Takes the steps with these numbers and writes the files, with the bodies at the end in `out`.
    pub(super) fn run<S: Drawn>(
        &self,
        input: &Path,
        world: &mut World<S>,
        dt: f32,
        steps: RangeInclusive<usize>,
        out: Option<&Path>,
        taken: &mut Taken,
    ) -> Outcome<Summary> {
        if let Some(every) = self.every.filter(|every| every > steps.end()) {
            let last = steps.end();
            return Err(Failure::input(format!(
                "--every {every} would record none of {last} steps"
            )));
        }
        let mut run = self.start(input, world, dt, out, taken)?;
        run.measurements.passed_over = steps.start() - 1;
        let style = ProgressStyle::with_template("step {pos} of {len} {wide_bar} {eta} left")?;
        let progress = ProgressBar::new(*steps.end() as u64).with_style(style);
        for step in steps {
            run.step(world)?;
            progress.set_position(step as u64);
        }
        drop(progress);
        run.finish(world)
    }

    pub(super) fn start<S: Dimension>(
        &self,
        input: &Path,
        world: &mut World<S>,
        dt: f32,
        out: Option<&Path>,
        taken: &mut Taken,
    ) -> Outcome<Run> {
        let every = self.every.unwrap_or(1);
        if every == 0 {
            return Err(Failure::input("--every must be at least 1"));
        }
        let out_format = out.map(BodyFormat::of).transpose()?;
        let record_format = self.record.as_ref().map(BodyFormat::of).transpose()?;
        let paths = [
            ("--out", out),
            ("--record", self.record.as_deref()),
            ("--contacts", self.contacts.as_deref()),
            ("--save", self.save.as_deref()),
            ("--picture", self.picture.as_deref()),
            ("--timeline", self.timeline.as_deref()),
            ("--trace", self.trace.as_deref()),
        ];
        if paths.iter().any(|(_, path)| path.is_some()) {
            // A run that ends between steps removes the drafts of its files.
            interrupt::catch(Host::Command);
        }
        let [out, record, contacts, save, picture, timeline, trace] = taken.open(paths)?;
        let meter = Meter::of_current_threads();
        meter.time_stages(world);
        let budget =
            (self.budget_ms).map(|ms| Budget::new(ms, replay(world, dt, self.as_if_threads)));
        Ok(Run {
            input: input.to_owned(),
            dt,
            meter,
            measurements: Measurements::new(budget, self.as_if_threads),
            out: BodyOutput::start(out, out_format, world)?,
            record: BodyOutput::start(record, record_format.map(BodyFormat::with_frames), world)?,
            every,
            contacts,
            save,
            picture,
            timelines: Timelines::start(timeline, trace)?,
        })
    }

    pub(super) fn print(&self, summary: Summary) -> Outcome {
        let summary = &summary.confirmed();
        if self.json {
            print_json(summary)
        } else {
            print(summary)
        }
    }
}

fn take_step<S: Dimension>(
    world: &mut World<S>,
    dt: f32,
    as_if_threads: Option<usize>,
) -> Result<StepReport, Error> {
    match as_if_threads {
        Some(threads) => crate::as_if_threads(threads, || world.step(dt)),
        None => world.step(dt),
    }
}

fn replay<S: Dimension>(world: &World<S>, dt: f32, as_if_threads: Option<usize>) -> Replay {
    let mut copy = World::default();
    copy.restore(&world.snapshot());
    copy.set_simd(world.simd());
    copy.set_strategy(world.strategy().unwrap_or_default());
    Meter::of_current_threads().time_stages(&mut copy);
    Box::new(move || take_step(&mut copy, dt, as_if_threads).ok())
}

impl Run {
    /// Fails once Ctrl-C has been pressed.
    pub(super) fn check_interrupt(&self) -> Outcome {
        if STOP.load(Ordering::Relaxed) {
            let message = format!(
                "stopped after {} steps; no file was changed",
                self.measurements.steps()
            );
            return Err(Failure::interrupted(message));
        }
        Ok(())
    }

    pub(super) fn step<S: Dimension>(&mut self, world: &mut World<S>) -> Outcome<StepReport> {
        self.check_interrupt()?;
        let step = self.measurements.steps() + 1;
        let mut measure =
            || (self.meter).measure(|| take_step(world, self.dt, self.measurements.as_if_threads));
        let ((cost, outcome), trace) = match self.timelines.has_trace() {
            true => trace::take(measure),
            false => (measure(), Default::default()),
        };
        let report = outcome.map_err(|error| {
            Failure::input(format!("{}, step {step}: {error}", self.input.display()))
        })?;
        self.measurements.add(&report, cost);
        self.timelines.add(step, &report, cost, trace)?;
        if let Some(record) = self
            .record
            .as_mut()
            .filter(|_| step.is_multiple_of(self.every))
        {
            record.add(world, step)?;
        }
        Ok(report)
    }

    pub(super) fn finish<S: Drawn>(mut self, world: &World<S>) -> Outcome<Summary> {
        if let Some(out) = &mut self.out {
            out.add(world, self.measurements.steps())?;
        }
        if let Some(file) = &mut self.contacts {
            formats::write_contacts(file, world)?;
        }
        if let Some(file) = &mut self.save {
            let mut state = world.snapshot();
            if world.last_dt().unwrap_or(DEFAULT_DT) != self.dt {
                state = state.with_dt(self.dt)?;
            }
            file.write_all(&state.to_bytes())
                .map_err(|error| file.error(error))?;
        }
        if let Some(file) = &mut self.picture {
            crate::draw::png(world)
                .and_then(|png| file.write_all(&png))
                .map_err(|error| file.error(error))?;
        }
        let [timeline, trace] = self.timelines.finish()?;
        outputs::commit([
            self.out.map(|out| out.file),
            self.record.map(|record| record.file),
            self.contacts,
            self.save,
            self.picture,
            timeline,
            trace,
        ])?;
        Ok(self.measurements.summary(world, self.dt))
    }
}
