//! Whole steps of the same scenes in each engine, interleaved, with quality beside every time.

use std::time::Instant;

use clap::ValueEnum;
use marbles::World;
use marbles::lab::scenes::{DT, Options, Scene};
use rayon::ThreadPool;
use serde_json::{Value, json};

use crate::box2d::Box2d;
use crate::engine::{Engine, Setup};
use crate::ours::Marbles;
use crate::rapier::Rapier;
use crate::table::Table;
use crate::{Outcome, count, mean, percentile, pool, quality};

/// Each engine takes this many steps before the next has its turn.
const STEPS_A_TURN: usize = 20;
/// The search for the bodies that fit a budget ends once a trial is this close to it.
const CLOSE_ENOUGH: f64 = 0.15;
const MOST_TRIALS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_delimiter = ',', default_value = "gas,pile")]
    scenes: Vec<Scene>,
    #[arg(long, value_delimiter = ',', value_parser = count, default_value = "10k,100k")]
    sizes: Vec<usize>,
    #[arg(long, value_delimiter = ',', value_parser = count, default_value = "1,2")]
    threads: Vec<usize>,
    #[arg(long, value_delimiter = ',', default_value = "marbles,box2d,rapier")]
    engines: Vec<Maker>,
    #[arg(long, value_parser = count, default_value_t = 600)]
    steps: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Also search for how many awake bodies take this long a step
    #[arg(long, value_name = "MS")]
    budget_ms: Option<f64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Maker {
    Marbles,
    Box2d,
    Rapier,
}

/// One engine on one size of a scene, with so many threads.
#[derive(Clone, Copy)]
struct Entry {
    maker: Maker,
    bodies: usize,
    threads: usize,
}

struct Finish {
    entry: Entry,
    step_ms: Vec<f64>,
    stages: Vec<(&'static str, f64)>,
    quality: Value,
    bytes: Option<usize>,
}

struct Runner {
    entry: Entry,
    setup: Setup,
    pool: ThreadPool,
    engine: Box<dyn Engine>,
    step_ms: Vec<f64>,
}

pub fn race(args: &Args) -> Outcome<Vec<Table>> {
    let mut entries = Vec::new();
    for &bodies in &args.sizes {
        for &threads in &args.threads {
            entries.extend(args.engines.iter().map(|&maker| Entry {
                maker,
                bodies,
                threads,
            }));
        }
    }
    let mut tables = Vec::new();
    for &scene in &args.scenes {
        let finishes = heat(args, scene, &entries)?;
        tables.push(Table {
            title: format!("{scene}: {} steps", args.steps),
            rows: finishes
                .iter()
                .map(|finish| row(finish, &finishes))
                .collect(),
            note: quality::NOTE,
        });
        tables.extend(stages(scene, &finishes));
        if let Some(budget_ms) = args.budget_ms {
            tables.push(capacity(args, scene, &finishes, budget_ms)?);
        }
    }
    Ok(tables)
}

/// Steps all the entries in turns, so that a change in the machine's speed meets them alike.
fn heat(args: &Args, scene: Scene, entries: &[Entry]) -> Outcome<Vec<Finish>> {
    let runner = |&entry: &Entry| {
        Runner::new(
            entry,
            &scene.world(&Options::new(entry.bodies).with_seed(args.seed))?,
        )
    };
    let mut runners: Vec<Runner> = entries.iter().map(runner).collect::<Outcome<_>>()?;
    for (turn, done) in (0..args.steps).step_by(STEPS_A_TURN).enumerate() {
        eprint!("\r{scene}: step {done} of {} ", args.steps);
        for place in 0..runners.len() {
            runners[(turn + place) % entries.len()].advance(STEPS_A_TURN.min(args.steps - done))?;
        }
    }
    eprint!("\r{:40}\r", "");
    runners.into_iter().map(Runner::finish).collect()
}

impl Runner {
    fn new(entry: Entry, scene: &World) -> Outcome<Self> {
        let setup = Setup::of(scene)?;
        let engine: Box<dyn Engine> = match entry.maker {
            Maker::Marbles => Box::new(Marbles::new(scene)?),
            Maker::Box2d => Box::new(Box2d::new(&setup, entry.threads)),
            Maker::Rapier => Box::new(Rapier::new(&setup)),
        };
        Ok(Self {
            entry,
            setup,
            pool: pool(entry.threads)?,
            engine,
            step_ms: Vec::new(),
        })
    }

    fn advance(&mut self, steps: usize) -> Outcome<()> {
        let Self {
            pool,
            engine,
            step_ms,
            ..
        } = self;
        pool.install(|| {
            for _ in 0..steps {
                let start = Instant::now();
                engine.step(DT)?;
                step_ms.push(1e3 * start.elapsed().as_secs_f64());
            }
            Ok(())
        })
    }

    fn finish(self) -> Outcome<Finish> {
        Ok(Finish {
            entry: self.entry,
            step_ms: self.step_ms,
            stages: self.engine.stages().to_vec(),
            quality: quality::judge(&self.setup, &self.engine.motions())?,
            bytes: self.engine.weigh(),
        })
    }
}

impl Entry {
    /// A row that opens with who ran what, and goes on with the keys of the `parts`.
    fn row(&self, parts: &[&Value]) -> Value {
        let engine = self
            .maker
            .to_possible_value()
            .map(|value| value.get_name().to_owned());
        let mut row = json!({ "engine": engine, "bodies": self.bodies, "threads": self.threads });
        for (key, value) in parts.iter().filter_map(|part| part.as_object()).flatten() {
            row[key] = value.clone();
        }
        row
    }
}

fn row(finish: &Finish, all: &[Finish]) -> Value {
    let Entry {
        maker,
        bodies,
        threads,
    } = finish.entry;
    let is_rival = |other: &&Finish| {
        let other = other.entry;
        (other.bodies, other.threads) == (bodies, threads) && other.maker != Maker::Marbles
    };
    let best_peer = all
        .iter()
        .filter(is_rival)
        .map(|peer| mean(&peer.step_ms))
        .min_by(f64::total_cmp);
    let mean_ms = mean(&finish.step_ms);
    let cost = json!({
        "mean_ms": mean_ms,
        "median_ms": percentile(&finish.step_ms, 50),
        "p99_ms": percentile(&finish.step_ms, 99),
        "times_the_faster_peer": best_peer.filter(|_| maker == Maker::Marbles).map(|peer| peer / mean_ms),
        "ns_a_body": 1e6 * mean_ms / bodies as f64,
        "bytes_a_body": finish.bytes.map(|bytes| bytes / bodies),
    });
    finish.entry.row(&[&cost, &finish.quality])
}

fn stages(scene: Scene, finishes: &[Finish]) -> Option<Table> {
    let row = |finish: &Finish| {
        let mean_ms = |&(name, seconds): &(&str, f64)| {
            (name.to_owned(), 1e3 * seconds / finish.step_ms.len() as f64)
        };
        finish
            .entry
            .row(&[&finish.stages.iter().map(mean_ms).collect()])
    };
    let rows: Vec<Value> = finishes
        .iter()
        .filter(|finish| !finish.stages.is_empty())
        .map(row)
        .collect();
    let title = format!("{scene}: the stages of a step");
    (!rows.is_empty()).then_some(Table {
        title,
        rows,
        note: "Mean milliseconds.",
    })
}

/// Runs each engine again at the size that its last time suggests, until that is near the budget.
fn capacity(args: &Args, scene: Scene, finishes: &[Finish], budget_ms: f64) -> Outcome<Table> {
    let fitting =
        |&(entry, ms): &(Entry, f64)| ((entry.bodies as f64 * budget_ms / ms) as usize).max(1);
    let trial = |finish: &Finish| (finish.entry, mean(&finish.step_ms));
    let smallest = args.sizes.iter().min().copied();
    let at_smallest = finishes
        .iter()
        .filter(|finish| Some(finish.entry.bodies) == smallest);
    let mut trials: Vec<(Entry, f64)> = at_smallest.map(trial).collect();
    for _ in 0..MOST_TRIALS {
        let far = trials
            .iter_mut()
            .filter(|(_, ms)| (ms / budget_ms - 1.0).abs() > CLOSE_ENOUGH);
        let far: Vec<&mut (Entry, f64)> = far.collect();
        let entries: Vec<Entry> = far
            .iter()
            .map(|last| Entry {
                bodies: fitting(last),
                ..last.0
            })
            .collect();
        for (last, finish) in far.into_iter().zip(heat(args, scene, &entries)?) {
            *last = trial(&finish);
        }
    }
    let row = |last: &(Entry, f64)| {
        last.0
            .row(&[&json!({ "mean_ms": last.1, "bodies_that_fit": fitting(last) })])
    };
    Ok(Table {
        title: format!("{scene}: awake bodies in {budget_ms} ms"),
        rows: trials.iter().map(row).collect(),
        note: "The last trial of a search, and its bodies scaled in proportion to the budget.",
    })
}
