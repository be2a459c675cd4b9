//! Whole steps of the same worlds in each engine, as a race of the lab.

use std::fs;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;
use marbles::SimdLevel;
use marbles::broad::Strategy;
use marbles::generic::World;
use marbles::lab::scenes::{Options, Scene};
use marbles::lab::{Contender, Error, Input, Race, Status};

use crate::box2d::Box2d;
use crate::box3d::Box3d;
use crate::rapier::{Rapier, Rapier3d};
use crate::setup::{Raced, Setup};
use crate::tuning::Regime;
use crate::{Outcome, count};

#[derive(clap::Args)]
pub struct Args {
    /// [default: the thirteen benchmark worlds, unless there are --seeds]
    #[arg(long, value_delimiter = ',')]
    scenes: Vec<Scene>,
    /// Generated worlds: `ordinary` with each seed from FIRST to just below END
    #[arg(long, value_name = "FIRST..END", value_parser = range)]
    seeds: Option<Range<u64>>,
    #[arg(long, value_delimiter = ',', value_parser = count, default_value = "10k,100k")]
    sizes: Vec<usize>,
    #[arg(long, value_delimiter = ',', value_parser = count, default_value = "1,2")]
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
    /// Let bodies fall asleep; in 3D only with --engines marbles
    #[arg(long)]
    sleep: bool,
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
    fn inputs(&self) -> Vec<Input> {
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
    fn contender(&self, maker: Maker) -> Option<Contender> {
        let given = self.peer_substeps;
        Some(match (maker, self.dimensions) {
            (Maker::Marbles, _) => Contender::from(Strategy::default()).named("marbles"),
            (Maker::Box2d, 2) => Contender::engine("Box2D", move |world, threads| {
                let (setup, substeps) = prepare(world, given, Regime::box2d_substeps)?;
                Ok(Box2d::new(&setup, substeps, threads))
            }),
            (Maker::Box3d, 3) => Contender::engine_3d("Box3D", move |world, threads| {
                let (setup, substeps) = prepare(world, given, Regime::box2d_substeps)?;
                only_a_box(&setup)?;
                Ok(Box3d::new(&setup, substeps, threads))
            }),
            (Maker::Rapier, 2) => Contender::engine("Rapier", move |world, _| {
                let (setup, substeps) = prepare(world, given, Regime::rapier_substeps)?;
                Ok(Rapier::new(&setup, substeps))
            }),
            (Maker::Rapier, 3) => Contender::engine_3d("Rapier", move |world, _| {
                let (setup, substeps) = prepare(world, given, Regime::rapier_substeps)?;
                Ok(Rapier3d::new(&setup, substeps))
            }),
            #[cfg(feature = "jolt")]
            (Maker::Jolt, 3) => Contender::engine_3d("Jolt", move |world, threads| {
                let (setup, iterations) = prepare(world, given, Regime::jolt_iterations)?;
                only_a_box(&setup)?;
                Ok(crate::jolt::Jolt::new(&setup, iterations, threads))
            }),
            _ => return None,
        })
    }

    fn contenders(&self) -> Outcome<Vec<Contender>> {
        if self.engines.is_empty() {
            return Ok(Maker::value_variants()
                .iter()
                .filter_map(|&maker| self.contender(maker))
                .collect());
        }
        let named: Option<_> = self
            .engines
            .iter()
            .map(|&maker| self.contender(maker))
            .collect();
        Ok(named.ok_or("Box2D races only in 2D, and Box3D and Jolt only with --dimensions 3")?)
    }
}

/// The world as a peer is given it, and the sub-steps to take.
fn prepare<D: Raced>(
    world: &World<D>,
    given: Option<u8>,
    usual: fn(Regime) -> u8,
) -> Result<(Setup<D>, u8), Error> {
    let setup = Setup::of(world).map_err(Error::new)?;
    let substeps = given.unwrap_or(usual(Regime::of(&setup)));
    Ok((setup, substeps))
}

fn only_a_box<D: Raced>(setup: &Setup<D>) -> Result<(), Error> {
    match setup.level.is_empty() {
        true => Ok(()),
        false => Err(Error::new("its adapter takes no mesh")),
    }
}

pub fn race(args: &Args, stem: Option<&Path>) -> Outcome<()> {
    let threaded = args.threads.iter().any(|&threads| threads > 1);
    let has_rapier = args.engines.is_empty() || args.engines.contains(&Maker::Rapier);
    if threaded && has_rapier && !cfg!(feature = "parallel") {
        return Err("without the feature `parallel` Rapier has one thread; use --threads 1".into());
    }
    if args.sleep && args.dimensions == 3 && args.engines != [Maker::Marbles] {
        return Err("in 3D the peers are raced without sleep; add --engines marbles".into());
    }
    let mut race = Race::default();
    (race.whole_step, race.progress) = (true, true);
    race.simd = args.simd.unwrap_or_default();
    race.inputs = args.inputs();
    race.contenders = args.contenders()?;
    race.dimensions = vec![args.dimensions.into()];
    race.vary = vec![("sleep".to_owned(), vec![args.sleep.to_string()])];
    (race.sizes, race.threads) = (args.sizes.clone(), args.threads.clone());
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
