//! `marbles compare`: races the strategies and writes the report.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use std::time::Duration;

use clap::Parser;

use super::input::{Input, Loaded};
use super::interrupt::{self, Host, STOP};
use super::options::{self, FileOptions, SceneOptions, count, finite, positive, refuse};
use super::outcome::{self, Failure, Outcome, warn};
use super::report::Output;
use crate::SimdLevel;
use crate::broad::Strategy;
use crate::formats::nearest;
use crate::lab::scenes::{self, Scene};
use crate::lab::{self, Contender, Race, Status};

/// Race the broad-phase strategies and write the report
#[derive(Parser)]
pub(super) struct Args {
    /// Built-in scenes, scene files, body files or saved states; `standard` and `hostile` stand
    /// for those groups of scenes [default: standard mostly-static]
    #[arg(value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The strategies to race; one named twice shows the noise, and `guests` stands for all that
    /// are not built in [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    strategies: Vec<String>,
    /// Factors on the bodies of each file, such as 0.1,1,10: it is cropped, or laid side by side
    #[arg(long, value_name = "F,F", value_parser = finite, value_delimiter = ',', default_value = "1")]
    scale: Vec<f32>,
    /// Frames to time after the first [default: a whole recording, otherwise 24 to 1,200 by size]
    #[arg(long, value_name = "N", value_parser = count)]
    frames: Option<usize>,
    /// Frames to pass over first, as while a pile settles
    #[arg(long, value_name = "N", value_parser = count, default_value_t = 0)]
    start: usize,
    /// Skip a strategy that would spend longer on one row [default: 3 to 20, or 1 µs a body a frame if more]
    #[arg(long, value_name = "SECONDS", value_parser = positive)]
    time_limit: Option<f32>,
    /// The most pairs that a frame may have
    #[arg(long, value_name = "N", value_parser = count)]
    pair_limit: Option<usize>,
    /// Thread counts [default: 1, and every core at the largest size]
    #[arg(long, value_name = "N,N", value_parser = options::threads, value_delimiter = ',')]
    threads: Vec<usize>,
    /// Force a lower SIMD level on the built-in strategies: portable, avx2 or avx512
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
}

#[derive(clap::Args)]
#[command(next_help_heading = "Built-in scenes (every combination is raced)")]
struct Variations {
    /// Numbers of bodies, such as 1k,1M [default: 100,1k,10k,100k]
    #[arg(long, visible_alias = "bodies", value_name = "N,N", value_parser = count, value_delimiter = ',')]
    sizes: Vec<usize>,
    /// 2, 3 or both, for box scenes [default: 2]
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
    let race = args.race(custom)?;
    let baseline = args.output.prepare()?;
    if cfg!(debug_assertions) {
        warn("this is a debug build, whose times say little; build with --release");
    }
    interrupt::catch(host);
    let results = race.run()?;
    results.warnings().for_each(warn);
    if results.rows().is_empty() {
        return Err(Failure::interrupted(
            "stopped before any row was finished; no file was changed",
        ));
    }
    args.output.deliver(&results, baseline.as_ref(), &[])?;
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
            row.strategy
        )));
    }
    if results.interrupted() {
        let rows = results.rows().len();
        return Err(Failure::interrupted(format!(
            "stopped; the {rows} finished rows were kept"
        )));
    }
    Ok(())
}

impl Args {
    fn race(&self, custom: Vec<Contender>) -> Outcome<Race> {
        let (usual, variations) = (Race::default(), &self.variations);

        let seconds = |limit: f32| Duration::try_from_secs_f32(limit).unwrap_or(Duration::MAX);
        Ok(Race {
            simd: self.simd.unwrap_or(usual.simd),
            inputs: self.inputs()?,
            contenders: contenders(&self.strategies, custom)?,
            sizes: given_or(&variations.sizes, &usual.sizes),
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
            ..usual
        })
    }

    fn inputs(&self) -> Outcome<Vec<lab::Input>> {
        let mut named = Vec::new();
        for argument in given_or(
            &self.inputs,
            &["standard".into(), Scene::MostlyStatic.name().into()],
        ) {
            let scenes = |group: &[Scene]| group.iter().copied().map(Input::Scene).collect();
            let group: Vec<Input> = match argument.to_str() {
                Some("standard") => scenes(Scene::STANDARD),
                Some("hostile") => scenes(Scene::HOSTILE),
                _ => vec![Input::resolve(&argument)?],
            };
            named.extend(group);
        }
        self.refuse_unused(&named)?;
        let mut inputs = Vec::new();
        for input in &named {
            match input {
                Input::Scene(scene) => inputs.extend(self.variations.of(*scene)),
                other => inputs.push(raceable(other, &self.file)?),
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
        let none = |kind: fn(&Input) -> bool| !inputs.iter().any(kind);
        if none(|input| matches!(input, Input::Scene(_))) {
            let options = [
                ("--density", !density.is_empty()),
                ("--spread", !spread.is_empty()),
                ("--speed", !speed.is_empty()),
            ];
            refuse(
                &options,
                "it is for built-in scenes, and every input is a file",
            )?;
            if !sizes.is_empty() {
                warn(
                    "a file keeps its own size; --sizes is for built-in scenes, and --scale for files",
                );
            }
        }
        if none(|input| !matches!(input, Input::Scene(_))) {
            let options = [("--scale", self.scale != [1.0])];
            refuse(&options, "it is for files; a built-in scene takes --sizes")?;
        }
        if none(|input| matches!(input, Input::Scene(scene) if !scene.is_world())) {
            let options = [("--dimensions", !dimensions.is_empty())];
            refuse(
                &options,
                "it is for box scenes; worlds and files have their own",
            )?;
        }
        if none(|input| matches!(input, Input::BodyFile(_) | Input::SceneFile(_))) {
            let options = [
                ("--radius", self.file.radius.is_some()),
                ("--columns", self.file.columns.is_some()),
            ];
            refuse(&options, "it is for a body file, and no input is one")?;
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

/// An input as the lab takes it.
pub(super) fn raceable(input: &Input, file: &FileOptions) -> Outcome<lab::Input> {
    let stepped = |path: &Path| {
        let Loaded { world, dt } = input.world(&SceneOptions::default(), file)?;
        Ok(lab::Input::world(path.display().to_string(), &world, dt))
    };
    match input {
        Input::Scene(scene) => Ok((*scene).into()),
        Input::BodyFile(path) => Ok(lab::Input::file_with(path, file.read_options())),
        Input::SceneFile(path) | Input::State(path) => stepped(path),
    }
}

fn contenders(names: &[String], custom: Vec<Contender>) -> Outcome<Vec<Contender>> {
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
        .chain(custom)
        .collect();
    let chosen = |(index, name): (usize, &String)| {
        let Some(contender) = all.iter().find(|contender| contender.name() == name) else {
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
                0 => contender.clone(),
                earlier => contender.clone().named(format!("{name} ({})", earlier + 1)),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::broad::{BoxesRef, BroadPhase, Error, Pairs, Stats};

    struct FindsNothing;

    impl BroadPhase<2> for FindsNothing {
        fn find_pairs(&mut self, _: BoxesRef<'_, 2>, pairs: &mut Pairs) -> Result<Stats, Error> {
            pairs.clear();
            Ok(Stats::default())
        }
    }

    #[test]
    fn a_wrong_answer_is_saved_and_gives_exit_status_1() {
        let folder = tempfile::tempdir().unwrap();
        let out = format!("--out={}", folder.path().display());
        let args = [
            "compare",
            "packed",
            "--sizes=9",
            "--threads=1",
            "--strategies=guests",
            &out,
        ];
        let outcome = execute(
            Args::parse_from(args),
            vec![Contender::new("idle", || FindsNothing)],
            Host::Command,
        );
        assert_eq!(outcome::finish(outcome), ExitCode::from(1));
        let saved = lab::Results::load(folder.path().join("results.json")).unwrap();
        assert_eq!(saved.rows()[0].status, Status::Wrong);
    }
}
