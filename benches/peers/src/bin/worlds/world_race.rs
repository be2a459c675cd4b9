//! One world in every engine, stepped in turns, with its quality sampled between them.

use std::fmt;
use std::time::Instant;

use clap::ValueEnum;
use marbles::lab::scenes::{DT, Options, Scene};
use rayon::ThreadPool;
use serde_json::{Value, json};

use crate::box2d::Box2d;
use crate::engine::Engine;
use crate::ours::Marbles;
use crate::quality::Quality;
use crate::rapier::Rapier;
use crate::setup::Setup;
use crate::tuning::Regime;
use crate::{Outcome, mean, percentile, pool};

/// Each engine takes this many steps before the next has its turn.
const STEPS_A_TURN: usize = 20;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Maker {
    Marbles,
    Box2d,
    Rapier,
}

/// The order in which bodies are added.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Order {
    Rows,
    Shuffled,
}

/// All that must be the same for two times to be compared.
#[derive(Clone, Copy, PartialEq)]
pub struct Class {
    pub bodies: usize,
    pub threads: usize,
    pub order: Order,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub maker: Maker,
    pub class: Class,
}

#[derive(Clone, Copy)]
pub struct WorldRace {
    pub scene: Scene,
    pub seed: u64,
    pub steps: usize,
    /// Overrides the rule of [`Regime`].
    pub peer_substeps: Option<u8>,
    /// For marbles. The peers never sleep.
    pub sleep: bool,
}

pub struct Finish {
    pub entry: Entry,
    pub substeps: u32,
    pub step_ms: Vec<f64>,
    pub stages: Vec<(&'static str, f64)>,
    serial_seconds: Option<f64>,
    pub quality: Quality,
    pub quality_columns: Value,
    pub bytes: Option<usize>,
}

struct Runner {
    entry: Entry,
    substeps: u32,
    setup: Setup,
    pool: ThreadPool,
    engine: Box<dyn Engine>,
    step_ms: Vec<f64>,
    quality: Quality,
}

impl WorldRace {
    /// The entries take turns, so that a change in the machine's speed meets them alike.
    pub fn run(&self, entries: &[Entry]) -> Outcome<Vec<Finish>> {
        let runners = entries.iter().map(|&entry| Runner::new(self, entry));
        let mut runners: Vec<Runner> = runners.collect::<Outcome<_>>()?;
        for (turn, done) in (0..self.steps).step_by(STEPS_A_TURN).enumerate() {
            eprint!("\r{self}: step {done} of {} ", self.steps);
            for place in 0..runners.len() {
                let runner = &mut runners[(turn + place) % entries.len()];
                (runner.take_turn(STEPS_A_TURN.min(self.steps - done)))
                    .map_err(|error| format!("{self}, {}: {error}", name(&runner.entry.maker)))?;
            }
        }
        eprint!("\r{:60}\r", "");
        runners.into_iter().map(Runner::finish).collect()
    }

    /// What the seed chose, if the world is a generated one.
    pub fn choices(&self) -> Option<String> {
        self.scene.choices(self.seed)
    }
}

impl fmt::Display for WorldRace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.choices() {
            Some(_) => write!(formatter, "{} {}", self.scene, self.seed),
            None => self.scene.fmt(formatter),
        }
    }
}

impl Runner {
    fn new(race: &WorldRace, entry: Entry) -> Outcome<Self> {
        let Class {
            bodies,
            threads,
            order,
        } = entry.class;
        let mut options = Options::new(bodies).with_seed(race.seed);
        options.shuffled = Some(order == Order::Shuffled);
        let world = race.scene.world(&options)?;
        let setup = Setup::of(&world)?;
        let regime = Regime::of(&setup);
        let (engine, substeps): (Box<dyn Engine>, u32) = match entry.maker {
            Maker::Marbles => (
                Box::new(Marbles::new(&world, race.sleep)?),
                world.settings().substeps,
            ),
            Maker::Box2d => {
                let substeps = race.peer_substeps.unwrap_or(regime.box2d_substeps());
                (
                    Box::new(Box2d::new(&setup, substeps, threads)),
                    substeps.into(),
                )
            }
            Maker::Rapier => {
                let substeps = race.peer_substeps.unwrap_or(regime.rapier_substeps());
                (Box::new(Rapier::new(&setup, substeps)), substeps.into())
            }
        };
        Ok(Self {
            entry,
            substeps,
            quality: Quality::new(&setup, &engine.motions()),
            setup,
            pool: pool(threads)?,
            engine,
            step_ms: Vec::new(),
        })
    }

    fn take_turn(&mut self, steps: usize) -> Outcome<()> {
        self.pool.install(|| {
            for _ in 0..steps {
                let start = Instant::now();
                self.engine.step(DT)?;
                self.step_ms.push(1e3 * start.elapsed().as_secs_f64());
            }
            self.quality.sample(&self.setup, &self.engine.motions())
        })
    }

    fn finish(self) -> Outcome<Finish> {
        Ok(Finish {
            entry: self.entry,
            substeps: self.substeps,
            step_ms: self.step_ms,
            stages: self.engine.stages().to_vec(),
            serial_seconds: self.engine.serial_seconds(),
            quality_columns: self.quality.columns(&self.setup, &self.engine.motions())?,
            quality: self.quality,
            bytes: self.engine.weigh(),
        })
    }
}

impl Finish {
    pub fn mean_ms(&self) -> f64 {
        mean(&self.step_ms)
    }

    pub fn p99_ms(&self) -> f64 {
        percentile(&self.step_ms, 99)
    }

    /// The share of its time in which it had work for one thread only, if it had more.
    pub fn serial_percent(&self) -> Option<f64> {
        let total_ms: f64 = self.step_ms.iter().sum();
        let percent = self.serial_seconds.map(|seconds| 1e5 * seconds / total_ms);
        percent.filter(|_| self.entry.class.threads > 1)
    }

    /// How many times faster it is than on one thread, if it had more and that was raced.
    pub fn times_one_thread(&self, all: &[Self]) -> Option<f64> {
        let Entry { maker, class } = self.entry;
        let alone = (
            maker,
            Class {
                threads: 1,
                ..class
            },
        );
        let alone = all
            .iter()
            .find(|other| (other.entry.maker, other.entry.class) == alone)?;
        (class.threads > 1).then(|| alone.mean_ms() / self.mean_ms())
    }

    /// The least `measure` among the peers of its class, if this is marbles and it has any.
    pub fn best_peer(&self, all: &[Self], measure: fn(&Self) -> f64) -> Option<f64> {
        let Entry { maker, class } = self.entry;
        let peers = all
            .iter()
            .filter(|other| other.entry.class == class && other.entry.maker != maker);
        peers
            .map(measure)
            .reduce(f64::min)
            .filter(|_| maker == Maker::Marbles)
    }

    /// How many times faster it is than the peer that is fastest by this `time`.
    pub fn lead(&self, all: &[Self], time: fn(&Self) -> f64) -> Option<f64> {
        Some(self.best_peer(all, time)? / time(self))
    }
}

impl Class {
    pub fn columns(&self) -> Value {
        json!({ "bodies": self.bodies, "threads": self.threads, "order": name(&self.order) })
    }
}

/// As the command line spells it.
pub fn name(value: &impl ValueEnum) -> String {
    let value = value.to_possible_value();
    value
        .map(|value| value.get_name().to_owned())
        .unwrap_or_default()
}
