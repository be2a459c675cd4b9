//! Whole steps of the same worlds in each engine, with quality beside every time.

use std::ops::Range;

use marbles::lab::scenes::Scene;
use serde_json::{Value, json};

use crate::summary::{self, Raced};
use crate::table::{Table, join};
use crate::world_race::{Class, Entry, Finish, Maker, Order, WorldRace, name};
use crate::{Outcome, box2d, count, percentile, quality, rapier};

/// The search for the bodies that fit a budget ends once a trial is this close to it.
const CLOSE_ENOUGH: f64 = 0.15;
const MOST_TRIALS: usize = 3;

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
    #[arg(long, value_delimiter = ',', default_value = "marbles,box2d,rapier")]
    engines: Vec<Maker>,
    #[arg(long, value_parser = count, default_value_t = 600)]
    steps: usize,
    /// The seed of the --scenes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The peers' sub-steps in every world, to check those that the race would choose
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    peer_substeps: Option<u8>,
    /// Let bodies fall asleep; only with --engines marbles
    #[arg(long)]
    sleep: bool,
    /// Also search for how many awake bodies take this long a step
    #[arg(long, value_name = "MS")]
    budget_ms: Option<f64>,
}

fn range(text: &str) -> Result<Range<u64>, &'static str> {
    let parse = |(first, end): (&str, &str)| Some(first.parse().ok()?..end.parse().ok()?);
    let range = text.split_once("..").and_then(parse);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a rising range, such as 1000..1040")
}

impl Args {
    fn races(&self) -> impl Iterator<Item = WorldRace> {
        let scenes = match (&self.scenes[..], &self.seeds) {
            ([], None) => Scene::BENCHMARK,
            (scenes, _) => scenes,
        };
        let named = scenes.iter().map(|&scene| (scene, self.seed));
        let generated = self
            .seeds
            .clone()
            .into_iter()
            .flatten()
            .map(|seed| (Scene::Ordinary, seed));
        named.chain(generated).map(|(scene, seed)| WorldRace {
            scene,
            seed,
            steps: self.steps,
            peer_substeps: self.peer_substeps,
            sleep: self.sleep,
        })
    }

    fn classes(&self) -> Vec<Class> {
        let mut classes = Vec::new();
        for &bodies in &self.sizes {
            for &threads in &self.threads {
                classes.extend(self.orders.iter().map(|&order| Class {
                    bodies,
                    threads,
                    order,
                }));
            }
        }
        classes
    }
}

pub fn race(args: &Args) -> Outcome<Vec<Table>> {
    let threaded = args.threads.iter().any(|&threads| threads > 1);
    if threaded && args.engines.contains(&Maker::Rapier) && !cfg!(feature = "parallel") {
        return Err("without the feature `parallel` Rapier has one thread; use --threads 1".into());
    }
    if args.sleep && args.engines != [Maker::Marbles] {
        return Err("the peers are raced without sleep; add --engines marbles".into());
    }
    let classes = args.classes();
    let entries: Vec<Entry> = (classes.iter())
        .flat_map(|&class| {
            args.engines
                .iter()
                .map(move |&maker| Entry { maker, class })
        })
        .collect();
    let (mut worlds, mut details) = (Vec::new(), Vec::new());
    for race in args.races() {
        let finishes = race.run(&entries)?;
        details.push(Table {
            title: format!("{race}: {} steps", args.steps),
            rows: finishes
                .iter()
                .map(|finish| row(finish, &finishes))
                .collect(),
            note: quality::NOTE,
        });
        details.extend(stages(&race, &finishes));
        if let Some(budget_ms) = args.budget_ms {
            details.push(capacity(&race, &finishes, budget_ms)?);
        }
        worlds.push((race, finishes));
    }
    let (generated, named): (Vec<&Raced>, _) = worlds
        .iter()
        .partition(|(race, _)| race.choices().is_some());
    let mut tables = summary::tables("Named worlds", &named, &classes);
    tables.extend(summary::tables("Generated worlds", &generated, &classes));
    tables.extend(summary::scaling(&worlds));
    tables.extend(choices(&generated));
    tables.extend(versions(&args.engines));
    tables.extend(details);
    Ok(tables)
}

/// A row that opens with who ran what.
fn row_of(entry: Entry, rest: Value) -> Value {
    join([
        json!({ "engine": name(&entry.maker) }),
        entry.class.columns(),
        rest,
    ])
}

fn row(finish: &Finish, all: &[Finish]) -> Value {
    let class = finish.entry.class;
    let cost = json!({
        "substeps": finish.substeps,
        "mean_ms": finish.mean_ms(),
        "median_ms": percentile(&finish.step_ms, 50),
        "p99_ms": finish.p99_ms(),
        "times_the_faster_peer": finish.lead(all, Finish::mean_ms),
        "times_one_thread": finish.times_one_thread(all),
        "serial_percent": finish.serial_percent(),
        "ns_a_body": 1e6 * finish.mean_ms() / class.bodies as f64,
        "bytes_a_body": finish.bytes.map(|bytes| bytes / class.bodies),
    });
    row_of(finish.entry, join([cost, finish.quality_columns.clone()]))
}

fn stages(race: &WorldRace, finishes: &[Finish]) -> Option<Table> {
    let row = |finish: &Finish| {
        let mean_ms =
            |&(name, seconds): &(&str, f64)| (name.to_owned(), 1e3 * seconds / race.steps as f64);
        row_of(finish.entry, finish.stages.iter().map(mean_ms).collect())
    };
    let staged = finishes.iter().filter(|finish| !finish.stages.is_empty());
    Table::unless_empty(
        format!("{race}: the stages of a step"),
        staged.map(row),
        "Mean milliseconds.",
    )
}

fn choices(generated: &[&Raced]) -> Option<Table> {
    let row = |(race, _): &&Raced| json!({ "seed": race.seed, "world": race.choices() });
    let note = "Lengths are in metres, and speeds in metres a second.";
    Table::unless_empty(
        "What each seed chose".into(),
        generated.iter().map(row),
        note,
    )
}

fn versions(engines: &[Maker]) -> Option<Table> {
    let row = |maker: &Maker| {
        let version = match maker {
            Maker::Marbles => return None,
            Maker::Box2d => box2d::version(),
            Maker::Rapier => rapier::version(),
        };
        Some(json!({ "engine": name(maker), "version": version }))
    };
    let note = "The tables below give each one's sub-steps in each world.";
    Table::unless_empty("The peers".into(), engines.iter().filter_map(row), note)
}

/// Runs each engine again at the size that its last time suggests, until that is near the budget.
fn capacity(race: &WorldRace, finishes: &[Finish], budget_ms: f64) -> Outcome<Table> {
    let resized = |&(mut entry, ms): &(Entry, f64)| {
        entry.class.bodies = ((entry.class.bodies as f64 * budget_ms / ms) as usize).max(1);
        entry
    };
    let trial = |finish: &Finish| (finish.entry, finish.mean_ms());
    let smallest = finishes
        .iter()
        .map(|finish| finish.entry.class.bodies)
        .min();
    let at_smallest = finishes
        .iter()
        .filter(|finish| Some(finish.entry.class.bodies) == smallest);
    let mut trials: Vec<(Entry, f64)> = at_smallest.map(trial).collect();
    for _ in 0..MOST_TRIALS {
        let far = trials
            .iter_mut()
            .filter(|(_, ms)| (ms / budget_ms - 1.0).abs() > CLOSE_ENOUGH);
        let far: Vec<&mut (Entry, f64)> = far.collect();
        let entries: Vec<Entry> = far.iter().map(|last| resized(last)).collect();
        for (last, finish) in far.into_iter().zip(race.run(&entries)?) {
            *last = trial(&finish);
        }
    }
    let row = |last: &(Entry, f64)| {
        let fitting = resized(last).class.bodies;
        row_of(
            last.0,
            json!({ "mean_ms": last.1, "bodies_that_fit": fitting }),
        )
    };
    Ok(Table {
        title: format!("{race}: awake bodies in {budget_ms} ms"),
        rows: trials.iter().map(row).collect(),
        note: "The last trial of a search, and its bodies scaled in proportion to the budget.",
    })
}
