//! The rungs, and their race on one world.

use std::time::{Duration, Instant};

use super::structs::{ColumnLoop, Structs, pairs_among};
use super::work::Work;
use crate::broad::Strategy;
use crate::broad::plain_sweep::PlainSweep;
use crate::lab::Error;
use crate::lab::meter::MeteredPool;
use crate::lab::random::Random;
use crate::lab::scenes::DT;
use crate::{SimdLevel, Vec2, World};

const ROUNDS: usize = 8;
/// A turn ends after this long, or so many steps. A rung whose step outlasts all its turns takes one.
const TURN: Duration = Duration::from_millis(60);
const MOST_STEPS_A_TURN: usize = 200;

/// Each adds one idea to the one before. From `Columns` on, they are the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rung {
    Structs,
    Columns,
    Simd,
    FixedAxis,
    VarianceAxis,
    Tuned,
    Tiles,
    Threads,
}

impl Rung {
    pub(super) const ALL: [Self; 8] = [
        Self::Structs,
        Self::Columns,
        Self::Simd,
        Self::FixedAxis,
        Self::VarianceAxis,
        Self::Tuned,
        Self::Tiles,
        Self::Threads,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Structs => "structs, all pairs",
            Self::Columns => "+ columns",
            Self::Simd => "+ SIMD",
            Self::FixedAxis => "+ sweep along x",
            Self::VarianceAxis => "+ axis by variance",
            Self::Tuned => "+ tuned sweep",
            Self::Tiles => "+ tiles",
            Self::Threads => "+ threads",
        }
    }

    pub(super) fn pool(self, [one, all]: &[MeteredPool; 2]) -> &MeteredPool {
        if self == Self::Threads { all } else { one }
    }

    fn program(self, start: &World) -> Program {
        let mut world = copy(start);
        match self {
            Self::Structs => return Program::Structs(Structs::new(start)),
            Self::Columns => {
                world.set_simd(SimdLevel::Scalar);
                world.set_trusted_broad_phase(Box::new(ColumnLoop));
            }
            Self::Simd => world.set_strategy(Strategy::BruteSimd),
            Self::FixedAxis => world.set_trusted_broad_phase(Box::new(PlainSweep::new(Some(0)))),
            Self::VarianceAxis => world.set_trusted_broad_phase(Box::new(PlainSweep::new(None))),
            Self::Tuned => world.set_strategy(Strategy::Sweep),
            Self::Tiles | Self::Threads => world.set_strategy(Strategy::TiledSweep),
        }
        Program::Engine(Box::new(world))
    }
}

pub(super) fn copy(original: &World) -> World {
    let mut world = World::default();
    world.restore(&original.snapshot());
    world
}

enum Program {
    Structs(Structs),
    Engine(Box<World>),
}

impl Program {
    fn step(&mut self, work: &mut Work) -> Result<(), Error> {
        match self {
            Self::Structs(structs) => {
                structs.step(DT);
                work.tests += pairs_among(structs.motions().count());
            }
            Self::Engine(world) => work.add(&world.step(DT).map_err(Error::new)?),
        }
        work.steps += 1;
        Ok(())
    }

    /// Of every bit of every position and velocity.
    fn hash(&self) -> u64 {
        let add = |hash: u64, vector: Vec2| {
            Random::new(
                hash ^ (u64::from(vector.x.to_bits()) << 32 | u64::from(vector.y.to_bits())),
            )
            .bits()
        };
        match self {
            Self::Structs(structs) => structs.motions().flatten().fold(0, add),
            Self::Engine(world) => world
                .bodies()
                .flat_map(|(_, body)| [body.position, body.velocity])
                .fold(0, add),
        }
    }
}

struct Runner {
    rung: Rung,
    program: Program,
    steps: usize,
    work: Work,
}

impl Runner {
    fn take_turn(&mut self, pool: &MeteredPool, most_steps: usize) -> Result<(), Error> {
        // The cold step counts only if it is the only one.
        if self.steps == 1 {
            self.work = Work::default();
        }
        let (start, before) = (Instant::now(), self.steps);
        let (cost, outcome) = pool.meter.measure(|| {
            while self.steps == before
                || (self.steps - before < most_steps && start.elapsed() < TURN)
            {
                self.program.step(&mut self.work)?;
                self.steps += 1;
            }
            Ok(())
        });
        self.work.time += cost.time;
        outcome
    }
}

/// The work of each rung, from interleaved turns.
///
/// # Errors
/// If a rung's bodies differ from the engine's after as many steps.
pub(super) fn race(start: &World, pools: &[MeteredPool; 2]) -> Result<[Work; 8], Error> {
    let mut runners = Rung::ALL.map(|rung| Runner {
        rung,
        program: rung.program(start),
        steps: 0,
        work: Work::default(),
    });
    for round in 0..=ROUNDS {
        for runner in
            (runners.iter_mut()).filter(|runner| runner.work.time < 2 * TURN * ROUNDS as u32)
        {
            let pool = runner.rung.pool(pools);
            if let Program::Engine(world) = &mut runner.program {
                pool.meter.time_stages(world);
            }
            pool.install(|| {
                runner.take_turn(pool, if round == 0 { 1 } else { MOST_STEPS_A_TURN })
            })?;
        }
    }
    let work = runners.each_ref().map(|runner| runner.work.clone());
    verify(start, runners.into())?;
    Ok(work)
}

/// Slow rungs take fewer steps, so one more world passes each one's count in turn.
fn verify(start: &World, mut runners: Vec<Runner>) -> Result<(), Error> {
    let mut reference = copy(start);
    reference.set_strategy(Strategy::Grid);
    let (mut reference, mut done) = (Program::Engine(Box::new(reference)), 0);
    runners.sort_by_key(|runner| runner.steps);
    for Runner {
        rung,
        program,
        steps,
        ..
    } in runners
    {
        (done..steps).try_for_each(|_| reference.step(&mut Work::default()))?;
        done = steps;
        if program.hash() != reference.hash() {
            let (name, bodies) = (rung.name(), start.len());
            return Err(Error::new(format!(
                "the rung `{name}` has another hash after {steps} steps of {bodies} bodies"
            )));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;
    use crate::lab::scenes::{Options, Scene, single_pass_gas};

    #[test]
    fn every_rung_counts_its_candidates() {
        let start = single_pass_gas(300, None).unwrap();
        let tests = Rung::ALL.map(|rung| {
            let mut work = Work::default();
            rung.program(&start).step(&mut work).unwrap();
            work.tests
        });
        let (all_pairs, sweeps) = tests.split_at(3);
        assert_eq!(all_pairs, [44_850; 3]);
        assert!(
            sweeps.iter().all(|tests| (1..20_000).contains(tests)),
            "{sweeps:?}"
        );
    }

    #[test]
    fn every_rung_gives_the_same_hash_and_one_that_does_not_is_named() {
        let mut start = Scene::BouncyPile.world(&Options::new(150)).unwrap();
        let mut settings = *start.settings();
        settings.solver = Solver::SinglePass;
        start.set_settings(settings).unwrap();
        let runner = |rung: Rung, taken: usize, claimed| {
            let mut program = rung.program(&start);
            (0..taken).for_each(|_| program.step(&mut Work::default()).unwrap());
            Runner {
                rung,
                program,
                steps: claimed,
                work: Work::default(),
            }
        };
        verify(&start, Rung::ALL.map(|rung| runner(rung, 120, 120)).into()).unwrap();
        let error = verify(
            &start,
            vec![runner(Rung::Structs, 3, 3), runner(Rung::Tiles, 8, 9)],
        )
        .unwrap_err();
        assert!(
            error
                .to_string()
                .contains("`+ tiles` has another hash after 9 steps")
        );
    }
}
