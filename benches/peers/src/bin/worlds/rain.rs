//! A ball a second falls on a sleeping pile, with sleep on in every engine.

use std::time::Instant;

use marbles::lab::Engine;
use marbles::lab::scenes::{DT, Options, Scene};
use marbles::{Body, World};
use serde_json::json;

use crate::box2d::Box2d;
use crate::rapier::Rapier;
use crate::setup::Setup;
use crate::table::Table;
use crate::tuning::Regime;
use crate::{Outcome, count, mean, percentile, pool};

const STEPS_TO_SETTLE: usize = 1_200;
const STEPS_A_BALL: usize = 60;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_parser = count, default_value = "50k")]
    bodies: usize,
    #[arg(long, value_parser = count, default_value = "15")]
    balls: usize,
}

enum Runner {
    Marbles(Box<World>),
    Box2d(Box2d),
    Rapier(Box<Rapier>),
}

impl Runner {
    /// Returns its milliseconds.
    fn step(&mut self) -> Outcome<f64> {
        let start = Instant::now();
        match self {
            Self::Marbles(world) => _ = world.step(DT)?,
            Self::Box2d(engine) => engine.step(DT)?,
            Self::Rapier(engine) => engine.step(DT)?,
        }
        Ok(1e3 * start.elapsed().as_secs_f64())
    }

    fn add(&mut self, body: Body) -> Outcome<()> {
        match self {
            Self::Marbles(world) => _ = world.add(body)?,
            Self::Box2d(engine) => engine.add(&body),
            Self::Rapier(engine) => engine.add(&body),
        }
        Ok(())
    }

    fn awake(&self) -> usize {
        match self {
            Self::Marbles(world) => world.awake_count(),
            Self::Box2d(engine) => engine.awake(),
            Self::Rapier(engine) => engine.awake(),
        }
    }
}

pub fn race(&Args { bodies, balls }: &Args) -> Outcome<Vec<Table>> {
    let pile = || Scene::Pile.world(&Options::new(bodies));
    let (setup, mut kept_awake) = (Setup::of(&pile()?), pile()?);
    kept_awake.set_settings(kept_awake.settings().with_sleep(false))?;
    let substeps =
        [Regime::box2d_substeps, Regime::rapier_substeps].map(|usual| usual(Regime::Resting));
    let mut runners = [
        ("marbles", Runner::Marbles(Box::new(pile()?))),
        ("marbles, sleep off", Runner::Marbles(Box::new(kept_awake))),
        ("Box2D", Runner::Box2d(Box2d::new(&setup, substeps[0], 1))),
        (
            "Rapier",
            Runner::Rapier(Box::new(Rapier::new(&setup, substeps[1]))),
        ),
    ]
    .map(|(name, runner)| (name, runner, Vec::new(), Vec::new()));
    let top = (setup.bodies.iter()).fold(0.0, |top, body| body.position.y.max(top));
    let awake_before = pool(1)?.install(|| -> Outcome<Vec<usize>> {
        let mut awake_before = Vec::new();
        for (_, runner, ..) in &mut runners {
            for _ in 0..STEPS_TO_SETTLE {
                runner.step()?;
            }
            awake_before.push(runner.awake());
        }
        for ball in 0..balls {
            // The golden ratio spreads them evenly.
            let across = 0.05 + 0.9 * (0.618_034 * ball as f32).fract();
            let body = Body::new([across * setup.bounds[1].x, top], 0.5);
            for (_, runner, step_ms, awake) in &mut runners {
                runner.add(body.with_friction(setup.bodies[0].friction))?;
                for _ in 0..STEPS_A_BALL {
                    step_ms.push(runner.step()?);
                    awake.push(runner.awake() as f64);
                }
            }
        }
        Ok(awake_before)
    })?;
    let ours = mean(&runners[0].2);
    let rows = runners.iter().zip(awake_before).map(|((name, _, step_ms, awake), before)| {
        json!({
            "engine": name, "awake_before": before, "mean_awake": mean(awake).round() as usize,
            "mean_ms": mean(step_ms), "worst_ms": percentile(step_ms, 100), "times_ours": mean(step_ms) / ours,
        })
    });
    Ok(vec![Table {
        title: format!("{balls} balls, one a second, fall on a pile of {bodies}"),
        rows: rows.collect(),
        note: "One step on one thread, with the engines taking turns. The pile first has 20 seconds to fall asleep.",
    }])
}
