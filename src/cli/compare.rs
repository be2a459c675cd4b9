//! `marbles compare`: races the strategies and writes the report.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use std::time::Duration;

use clap::Parser;

use super::input::{Input, built_in};
use super::interrupt::{self, Host, STOP};
use super::options::{self, FileOptions, WrapOptions, count, finite, positive, refuse};
use super::outcome::{self, Failure, Outcome, warn};
use super::outputs::Taken;
use super::report::{Output, gate};
use crate::SimdLevel;
use crate::broad::Strategy;
use crate::formats::nearest;
use crate::lab::scenes::{self, Scene};
use crate::lab::{self, Contender, Race, Status};

/// A setting and its values.
type Varied = (String, Vec<String>);

const WHOLE_STEP_SIZES: [usize; 3] = [100, 1_000, 10_000];

/// Race the broad-phase strategies, or whole steps, and write the report
#[derive(Parser)]
pub(super) struct Args {
    /// Built-in scenes, scene files, body files or saved states; `standard`, `hostile`, `dense` and `worlds`
    /// stand for those groups of scenes [default: standard mostly-static; for whole steps, gas pile]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// Race whole steps of worlds, in place of the search for pairs
    #[arg(long)]
    whole_step: bool,
    /// A row for each value of a scene file's setting, or of simd, such as substeps=2,4; it can be repeated
    #[arg(long, value_name = "KEY=A,B", value_parser = varied, requires = "whole_step")]
    vary: Vec<Varied>,
    /// Time the pairs of the circles or spheres, in place of those of their boxes; the search `neighbours` then races too
    #[arg(long, conflicts_with = "whole_step")]
    spheres: bool,
    /// The strategies to race; one named twice shows the noise, and `guests` stands for all that
    /// are not built in [default: all; with --vary, the default one]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    strategies: Vec<String>,
    /// Factors on the bodies of each file, such as 0.1,1,10: it is cropped, or laid side by side
    #[arg(long, value_name = "F,F", value_parser = finite, value_delimiter = ',', default_value = "1")]
    scale: Vec<f32>,
    /// Frames to time after the first [default: a whole recording, otherwise 24 to 1,200 by size];
    /// with --whole-step, the steps to take [default: 600]
    #[arg(long, visible_alias = "steps", value_name = "N", value_parser = count)]
    frames: Option<usize>,
    /// Frames to pass over first, as while a pile settles
    #[arg(long, value_name = "N", value_parser = count, default_value_t = 0)]
    start: usize,
    /// Skip a strategy that would spend longer on one row [default: 3 to 20, or 1 µs a body a frame if more; 5 µs for whole steps]
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    time_limit: Option<f32>,
    /// The most pairs that a frame may have
    #[arg(long, value_name = "N", value_parser = count)]
    pair_limit: Option<usize>,
    /// Thread counts [default: 1, and every core at the largest size]
    #[arg(long, value_name = "N,N", value_parser = options::threads, value_delimiter = ',')]
    threads: Vec<usize>,
    /// Force a lower SIMD level on the built-in strategies: scalar, portable, avx2 or avx512
    #[arg(long, value_name = "LEVEL")]
    simd: Option<SimdLevel>,
    /// The seed of the scenes, and of the order within rounds
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    variations: Variations,
    #[command(flatten)]
    file: FileOptions,
    #[command(flatten)]
    wrap: WrapOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Built-in scenes (every combination is raced)")]
struct Variations {
    /// Numbers of bodies, such as 1k,1M [default: 100,1k,10k,100k; for whole steps, up to 10k]
    #[arg(long, visible_alias = "bodies", value_name = "N,N", value_parser = count, value_delimiter = ',')]
    sizes: Vec<usize>,
    /// 2, 3 or both; among box scenes, a world stays 2D unless whole steps are raced [default: 2]
    #[arg(long, value_name = "D,D", value_delimiter = ',')]
    dimensions: Vec<usize>,
    /// Factors on the bodies per unit of area or volume [default: 1]
    #[arg(long, value_name = "F,F", value_parser = finite, value_delimiter = ',')]
    density: Vec<f32>,
    /// The largest radius over the smallest [default: the scene's own]
    #[arg(long, value_name = "F,F", value_parser = finite, value_delimiter = ',')]
    spread: Vec<f32>,
    /// Factors on the speed of motion [default: 1]
    #[arg(long, value_name = "F,F", value_parser = finite, value_delimiter = ',')]
    speed: Vec<f32>,
}

/// Runs `marbles compare` on the process's arguments, with more strategies beside the built-in
/// ones. It is the whole `main` of a program that races a strategy of its own.
///
/// Ctrl-C ends the race and saves the finished rows, unless the program handles or ignores it.
///
/// ```no_run
/// use marbles::broad::TiledSweep;
/// use marbles::lab::Contender;
///
/// fn main() -> std::process::ExitCode {
///     marbles::cli::compare_with(vec![Contender::new("mine", TiledSweep::<2>::new)])
/// }
/// ```
pub fn compare_with(contenders: Vec<Contender>) -> ExitCode {
    let outcome = execute(Args::parse(), contenders, Host::Program);
    interrupt::release();
    outcome::finish(outcome)
}

pub(super) fn execute(args: Args, custom: Vec<Contender>, host: Host) -> Outcome {
    let mut race = args.race(custom)?;
    race.baseline = args.output.prepare()?;
    if crate::invariant::IS_DEBUG {
        warn("this is a debug build, whose times say little; build with --release");
    }
    interrupt::catch(host);
    let mut results = race.run()?;
    if results.rows().is_empty() {
        return Err(Failure::interrupted(
            "stopped before any row was finished; no file was changed",
        ));
    }
    let comparison = args
        .output
        .deliver(&mut results, race.baseline.as_ref(), &[])?;
    if let Some(row) = results
        .rows()
        .iter()
        .find(|row| row.status == Status::Wrong)
    {
        let (place, reason) = (
            lab::words::place(row),
            row.reason.as_deref().unwrap_or_default(),
        );
        return Err(Failure::check(format!(
            "{} is wrong on {place}: {reason}",
            row.name()
        )));
    }
    if results.interrupted() {
        let rows = results.rows().len();
        return Err(Failure::interrupted(format!(
            "stopped; the {rows} finished rows were kept"
        )));
    }
    comparison.map_or(Ok(()), gate)
}

impl Args {
    fn race(&self, custom: Vec<Contender>) -> Outcome<Race> {
        let (usual, variations) = (Race::default(), &self.variations);
        let (strategies, vary) = self.strategies_and_settings()?;
        let usual_sizes = if self.whole_step {
            &WHOLE_STEP_SIZES[..]
        } else {
            &usual.sizes
        };
        let seconds = |limit: f32| Duration::try_from_secs_f32(limit).unwrap_or(Duration::MAX);
        Ok(Race {
            simd: self.simd.unwrap_or(usual.simd),
            inputs: self.inputs()?,
            contenders: contenders(&strategies, custom, self.spheres)?,
            sizes: given_or(&variations.sizes, usual_sizes),
            dimensions: given_or(&variations.dimensions, &usual.dimensions),
            scales: self.scale.clone(),
            threads: self.threads.clone(),
            seed: self.seed,
            frames: self.frames,
            start: self.start,
            time_limit: self.time_limit.map(seconds),
            pair_limit: self.pair_limit.unwrap_or(usual.pair_limit),
            progress: true,
            stop: Arc::clone(&STOP),
            whole_step: self.whole_step,
            vary,
            spheres: self.spheres,
            baseline: None,
        })
    }

    /// A scene file's `broad_phase` is a strategy. Settings alone are varied on the default one.
    fn strategies_and_settings(&self) -> Outcome<(Vec<String>, Vec<Varied>)> {
        let (named, settings): (Vec<_>, Vec<_>) = self
            .vary
            .iter()
            .cloned()
            .partition(|(key, _)| key == "broad_phase");
        let named: Vec<String> = named.into_iter().flat_map(|(_, names)| names).collect();
        let twice = !named.is_empty() && !self.strategies.is_empty();
        refuse(
            &[("--strategies", twice)],
            "--vary names the strategies already",
        )?;
        let usual =
            Vec::from_iter((!settings.is_empty()).then(|| Strategy::default().name().to_owned()));
        Ok((
            given_or(&[named, self.strategies.clone()].concat(), &usual),
            settings,
        ))
    }

    fn inputs(&self) -> Outcome<Vec<lab::Input>> {
        let mut named = Vec::new();
        let usual = if self.whole_step {
            ["scene:gas", "scene:pile"]
        } else {
            ["scene:standard", "scene:mostly-static"]
        };
        for argument in given_or(&self.inputs, &usual.map(PathBuf::from)) {
            match built_in(&argument, group)? {
                Some(scenes) => named.extend(scenes.iter().copied().map(Input::Scene)),
                None => named.push(Input::resolve(&argument)?),
            }
        }
        self.refuse_unused(&named)?;
        // A report replaces only an earlier one, which is none of these.
        let (mut inputs, taken) = (Vec::new(), &mut Taken::default());
        for input in &named {
            match input {
                Input::Scene(scene) if !self.wrap.wrap().is_asked() => {
                    inputs.extend(self.variations.of(*scene))
                }
                other => inputs.push(other.raceable(
                    &self.file,
                    self.wrap.wrap(),
                    self.whole_step,
                    taken,
                )?),
            }
        }
        Ok(inputs)
    }

    fn refuse_unused(&self, inputs: &[Input]) -> Outcome {
        let Variations {
            sizes,
            dimensions,
            density,
            spread,
            speed,
        } = &self.variations;
        refuse(
            &[("--scale", self.whole_step && self.scale != [1.0])],
            "whole steps of a file are raced at its own size",
        )?;
        refuse(
            &[("--frame", self.file.frame.is_some() && !self.whole_step)],
            "a race takes all the frames from --start on",
        )?;
        let none = |kind: fn(&Input) -> bool| !inputs.iter().any(kind);
        if none(|input| matches!(input, Input::Scene(_))) {
            let options = [
                ("--dimensions", !dimensions.is_empty()),
                ("--density", !density.is_empty()),
                ("--spread", !spread.is_empty()),
                ("--speed", !speed.is_empty()),
            ];
            refuse(
                &options,
                "it is for built-in scenes, and every input is a file",
            )?;
            refuse(
                &[("--sizes", !sizes.is_empty())],
                "it is for built-in scenes; a file keeps its own size, or takes --scale",
            )?;
        }
        if none(|input| !matches!(input, Input::Scene(_))) {
            let options = [("--scale", self.scale != [1.0])];
            refuse(&options, "it is for files; a built-in scene takes --sizes")?;
        }
        if none(|input| matches!(input, Input::BodyFile(_) | Input::SceneFile(_))) {
            refuse(
                &self.file.given(),
                "it is for a body file, and no input is one",
            )?;
        }
        Ok(())
    }
}

impl Variations {
    fn of(&self, scene: Scene) -> Vec<lab::Input> {
        let usual = scenes::Options::new(0);
        let spreads: Vec<Option<f32>> = self.spread.iter().copied().map(Some).collect();
        let mut inputs = Vec::new();
        for density in given_or(&self.density, &[usual.density]) {
            for spread in given_or(&spreads, &[usual.spread]) {
                for speed in given_or(&self.speed, &[usual.speed]) {
                    let options = scenes::Options {
                        density,
                        spread,
                        speed,
                        ..usual
                    };
                    inputs.push(lab::Input::scene(scene, options));
                }
            }
        }
        inputs
    }
}

fn group(name: &str) -> Option<&'static [Scene]> {
    match name {
        "standard" => Some(Scene::STANDARD),
        "hostile" => Some(Scene::HOSTILE),
        "dense" => Some(Scene::DENSE),
        "worlds" => Some(Scene::BENCHMARK),
        _ => None,
    }
}

/// `KEY=A,B`. A comma within brackets belongs to a vector.
fn varied(text: &str) -> Result<Varied, &'static str> {
    let (key, values) = text
        .split_once('=')
        .ok_or("expected a setting and its values, such as substeps=2,4")?;
    let mut in_brackets = false;
    let values = values.split(|character| {
        in_brackets = character == '[' || (in_brackets && character != ']');
        character == ',' && !in_brackets
    });
    Ok((
        key.trim().replace('-', "_"),
        values.map(str::to_owned).collect(),
    ))
}

fn contenders(names: &[String], custom: Vec<Contender>, spheres: bool) -> Outcome<Vec<Contender>> {
    let expanded = |name: &String| match name.trim() {
        "guests" if !custom.is_empty() => custom
            .iter()
            .map(|contender| contender.name().to_owned())
            .collect(),
        name => vec![name.to_owned()],
    };
    let names: Vec<String> = names.iter().flat_map(expanded).collect();
    let all: Vec<Contender> = Strategy::ALL
        .iter()
        .map(|&strategy| strategy.into())
        .chain(spheres.then(Contender::neighbours))
        .chain(custom)
        .collect();
    let chosen = |(index, name): (usize, &String)| {
        let listed = all
            .iter()
            .find(|contender| contender.name() == name)
            .cloned();
        // It races only if it is named.
        let gpu = (listed.is_none() && name == "gpu")
            .then(|| name.parse::<Strategy>().map(Contender::from));
        let Some(contender) = listed.or(gpu.transpose().map_err(Failure::input)?) else {
            let known: Vec<&str> = all.iter().map(Contender::name).collect();
            let hint = nearest(name, known.iter().copied())
                .map(|guess| format!(" (did you mean {guess}?)"));
            return Err(Failure::input(format!(
                "--strategies: unknown strategy `{name}`{}; the strategies are {}",
                hint.unwrap_or_default(),
                known.join(", ")
            )));
        };
        Ok(
            match names[..index]
                .iter()
                .filter(|earlier| *earlier == name)
                .count()
            {
                0 => contender,
                earlier => contender.named(format!("{name} ({})", earlier + 1)),
            },
        )
    };
    let chosen: Vec<Contender> = names
        .iter()
        .enumerate()
        .map(chosen)
        .collect::<Outcome<_>>()?;
    Ok(given_or(&chosen, &all))
}

fn given_or<T: Clone>(given: &[T], usual: &[T]) -> Vec<T> {
    if given.is_empty() { usual } else { given }.to_vec()
}
