//! Whole steps of the same worlds in each engine, as a race of the lab.

use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use marbles::SimdLevel;
use marbles::broad::Strategy;
use marbles::generic::World;
use marbles::lab::scenes::{DT, Options, Scene};
use marbles::lab::{Contender, Error, Input, Race, Status};
use marbles::scene_file::{self, AnyWorld};

use crate::box2d::Box2d;
use crate::box3d::Box3d;
use crate::features::Feature;
use crate::pieces::Raced;
use crate::rapier::{self, Rapier, Rapier3d};
use crate::setup::Setup;
use crate::tuning::Regime;
use crate::{Outcome, count};

const REPORT: &str = "marbles-report";

#[derive(clap::Args)]
pub struct Args {
    /// Scene files or saved states, all of one dimension. Without --out, the report goes to marbles-report
    #[arg(value_name = "FILE", conflicts_with_all = ["scenes", "seeds", "sizes", "orders", "dimensions", "seed"])]
    files: Vec<PathBuf>,
    /// [default: the thirteen benchmark worlds, unless there are --seeds]
    #[arg(long, value_delimiter = ',')]
    scenes: Vec<Scene>,
    /// Generated worlds: `ordinary` with each seed from FIRST to just below END
    #[arg(long, value_name = "FIRST..END", value_parser = range)]
    seeds: Option<Range<u64>>,
    #[arg(long, value_delimiter = ',', value_parser = count, default_value = "10k,100k")]
    sizes: Vec<usize>,
    /// [default: 1,2; for files, 1]
    #[arg(long, value_delimiter = ',', value_parser = count)]
    threads: Vec<usize>,
    /// The orders in which the bodies are added
    #[arg(long, value_delimiter = ',', default_value = "rows")]
    orders: Vec<Order>,
    /// Circles (2) or spheres (3)
    #[arg(long, default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=3))]
    dimensions: u8,
    /// [default: all that have these dimensions]
    #[arg(long, value_delimiter = ',')]
    engines: Vec<Maker>,
    #[arg(long, value_parser = count, default_value_t = 600)]
    steps: usize,
    /// The seed of the --scenes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The peers' sub-steps in every world, to check those that the race would choose
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    peer_substeps: Option<u8>,
    /// A lower SIMD level for marbles, such as avx2, which is the widest that the peers have
    #[arg(long, value_name = "LEVEL")]
    simd: Option<SimdLevel>,
    /// Whether bodies fall asleep [default: false; for files, as they say]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    sleep: Option<bool>,
    /// The time that a step may take; with several sizes, the report gives the bodies that fit
    #[arg(long, value_name = "MS")]
    budget_ms: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Maker {
    Marbles,
    Box2d,
    Box3d,
    Rapier,
    #[cfg(feature = "jolt")]
    Jolt,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Order {
    Rows,
    Shuffled,
}

fn range(text: &str) -> Result<Range<u64>, &'static str> {
    let parse = |(first, end): (&str, &str)| Some(first.parse().ok()?..end.parse().ok()?);
    let range = text.split_once("..").and_then(parse);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a rising range, such as 1000..1040")
}

impl Args {
    /// With their dimensions.
    fn inputs(&self) -> Outcome<(Vec<Input>, u8)> {
        let files = self
            .files
            .iter()
            .map(|path| open(path).map_err(|error| error.to_string()));
        let (inputs, dimensions): (Vec<Input>, Vec<u8>) = files.collect::<Result<_, _>>()?;
        match dimensions[..] {
            [] => Ok((self.scenes(), self.dimensions)),
            [first, ..] if dimensions.iter().all(|&other| other == first) => Ok((inputs, first)),
            _ => Err("some files hold circles and others spheres; race them apart".into()),
        }
    }

    fn scenes(&self) -> Vec<Input> {
        let scenes = match (&self.scenes[..], &self.seeds) {
            ([], None) => Scene::BENCHMARK,
            (scenes, _) => scenes,
        };
        let mut inputs = Vec::new();
        for &order in &self.orders {
            let mut options = Options::new(0);
            options.shuffled = Some(order == Order::Shuffled);
            inputs.extend(scenes.iter().map(|&scene| Input::scene(scene, options)));
            let seeds = self.seeds.clone().into_iter().flatten();
            inputs.extend(seeds.map(|seed| Input::scene(Scene::Ordinary, options).with_seed(seed)));
        }
        inputs
    }

    /// `None` if it has no version in the dimensions that are raced.
    fn contender(&self, maker: Maker, dimensions: u8) -> Option<Contender> {
        let given = self.peer_substeps;
        Some(match (maker, dimensions) {
            (Maker::Marbles, _) => Contender::from(Strategy::default()).named("marbles"),
            (Maker::Box2d, 2) => Contender::engine("Box2D", move |world, threads| {
                let (setup, substeps) = prepare(world, given, Regime::box2d_substeps, &[])?;
                Ok(Box2d::new(&setup, substeps, threads))
            }),
            (Maker::Box3d, 3) => Contender::engine_3d("Box3D", move |world, threads| {
                let (setup, substeps) = prepare(world, given, Regime::box2d_substeps, &[])?;
                Ok(Box3d::new(&setup, substeps, threads))
            }),
            (Maker::Rapier, 2) => Contender::engine("Rapier", move |world, _| {
                let (setup, substeps) =
                    prepare(world, given, Regime::rapier_substeps, rapier::LACKS)?;
                Ok(Rapier::new(&setup, substeps))
            }),
            (Maker::Rapier, 3) => Contender::engine_3d("Rapier", move |world, _| {
                let (setup, substeps) =
                    prepare(world, given, Regime::rapier_substeps, rapier::LACKS)?;
                Ok(Rapier3d::new(&setup, substeps))
            }),
            #[cfg(feature = "jolt")]
            (Maker::Jolt, 3) => Contender::engine_3d("Jolt", move |world, threads| {
                let (setup, iterations) = prepare(
                    world,
                    given,
                    Regime::jolt_iterations,
                    crate::jolt::Jolt::LACKS,
                )?;
                Ok(crate::jolt::Jolt::new(&setup, iterations, threads))
            }),
            _ => return None,
        })
    }

    fn contenders(&self, dimensions: u8) -> Outcome<Vec<Contender>> {
        if self.engines.is_empty() {
            return Ok(Maker::value_variants()
                .iter()
                .filter_map(|&maker| self.contender(maker, dimensions))
                .collect());
        }
        let named: Option<_> = self
            .engines
            .iter()
            .map(|&maker| self.contender(maker, dimensions))
            .collect();
        Ok(named.ok_or("Box2D races only in 2D, and Box3D and Jolt only in 3D")?)
    }
}

/// The world as a peer is given it, and the sub-steps to take.
fn prepare<D: Raced>(
    world: &World<D>,
    given: Option<u8>,
    usual: fn(Regime) -> u8,
    lacks: &[Feature],
) -> Result<(Setup<D>, u8), Error> {
    let setup = Setup::of(world);
    setup.features.refuse(lacks)?;
    let substeps = given.unwrap_or(usual(Regime::of(&setup)));
    Ok((setup, substeps))
}

/// A scene file or a state, and its dimensions.
fn open(path: &Path) -> Outcome<(Input, u8)> {
    let (world, dt) = if path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
    {
        scene_file::read(path).map(|scene| (scene.world, Some(scene.dt)))?
    } else {
        let fault = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
        let bytes = fs::read(path).map_err(|error| fault(&error))?;
        (
            AnyWorld::from_snapshot(&bytes).map_err(|error| fault(&error))?,
            None,
        )
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(match world {
        AnyWorld::Two(world) => (
            Input::world(name, &world, dt.or(world.last_dt()).unwrap_or(DT)),
            2,
        ),
        AnyWorld::Three(world) => (
            Input::world_3d(name, &world, dt.or(world.last_dt()).unwrap_or(DT)),
            3,
        ),
    })
}

pub fn race(args: &Args, stem: Option<&Path>) -> Outcome<()> {
    let has_files = !args.files.is_empty();
    let threads = match &args.threads[..] {
        [] if has_files => vec![1],
        [] => vec![1, 2],
        given => given.to_vec(),
    };
    let threaded = threads.iter().any(|&threads| threads > 1);
    let has_rapier = args.engines.is_empty() || args.engines.contains(&Maker::Rapier);
    if threaded && has_rapier && !cfg!(feature = "parallel") {
        return Err("without the feature `parallel` Rapier has one thread; use --threads 1".into());
    }
    let (inputs, dimensions) = args.inputs()?;
    let mut race = Race::default();
    (race.whole_step, race.progress) = (true, true);
    race.simd = args.simd.unwrap_or_default();
    race.inputs = inputs;
    race.contenders = args.contenders(dimensions)?;
    race.dimensions = vec![dimensions.into()];
    let sleep = args.sleep.or((!has_files).then_some(false));
    race.vary
        .extend(sleep.map(|sleep| ("sleep".to_owned(), vec![sleep.to_string()])));
    (race.sizes, race.threads) = (args.sizes.clone(), threads);
    (race.seed, race.frames, race.time_limit) = (args.seed, Some(args.steps), Some(Duration::MAX));
    let mut results = race.run()?;
    args.budget_ms
        .map(|ms| results.set_budget_ms(ms))
        .transpose()?;
    if let Some(stem) = stem {
        for (extension, text) in [
            ("json", results.to_json()),
            ("md", results.markdown()),
            ("html", results.html()),
        ] {
            fs::write(stem.with_extension(extension), text)?;
        }
    } else if has_files {
        results.save(REPORT)?;
        eprintln!("note: the report is {REPORT}/index.html");
    }
    writeln!(io::stdout(), "{results}")?;
    match results
        .rows()
        .iter()
        .find(|row| row.status == Status::Wrong)
    {
        Some(row) => Err(format!("{} is wrong on {}", row.strategy, row.input).into()),
        None => Ok(()),
    }
}
