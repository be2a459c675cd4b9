//! Whole steps. Every sample takes the same steps of the same world.

use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use marbles::lab::scenes::{DT, Options, Scene};
use marbles::{Snapshot, Solver, World};

use crate::{Outcome, flamegraph, is_smoke_test};

/// A sample repeats this many steps; the time that criterion shows is their mean.
const WINDOW: u32 = 20;

/// The steps after which the gas has mixed and the pile has landed.
fn lead_in(scene: Scene) -> usize {
    if scene == Scene::Pile { 240 } else { 60 }
}

/// A world, where its window starts, and its hash where the window ends.
struct Replay {
    world: World,
    start: Snapshot,
    end: Option<u64>,
}

pub fn bench(criterion: &mut Criterion) -> Outcome {
    let cores = std::thread::available_parallelism()?.get();
    let [small, large] = if is_smoke_test() {
        [200, 400]
    } else {
        [10_000, 100_000]
    };
    let mut group = criterion.benchmark_group("step");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    for (scene, solver, bodies, threads) in [
        (Scene::Gas, Solver::SinglePass, small, 1),
        (Scene::Gas, Solver::Substep, small, 1),
        (Scene::Pile, Solver::Substep, small, 1),
        (Scene::Gas, Solver::Substep, large, cores),
        (Scene::Pile, Solver::Substep, large, cores),
    ] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()?;
        let name = format!("{scene}-{}-{threads}-thread", solver.name());
        let mut replay = None;
        group.throughput(Throughput::Elements(bodies as u64));
        group.bench_function(BenchmarkId::new(name, bodies), |bencher| {
            let replay = replay.get_or_insert_with(|| {
                let replay = pool.install(|| Replay::new(scene, solver, bodies));
                flamegraph::end_of_set_up();
                replay
            });
            bencher.iter_custom(|steps| pool.install(|| replay.time(steps)));
        });
    }
    Ok(())
}

impl Replay {
    fn new(scene: Scene, solver: Solver, bodies: usize) -> Self {
        let mut world = scene
            .world(&Options::new(bodies))
            .expect("the options are valid");
        let mut settings = *world.settings();
        (settings.solver, settings.sleep) = (solver, false);
        world
            .set_settings(settings)
            .expect("the settings are valid");
        (0..lead_in(scene)).for_each(|_| step(&mut world));
        Self {
            start: world.snapshot(),
            world,
            end: None,
        }
    }

    /// The time of so many steps, at the mean pace of whole windows.
    fn time(&mut self, steps: u64) -> Duration {
        let windows = steps.div_ceil(WINDOW.into());
        let mut time = Duration::ZERO;
        for _ in 0..windows {
            self.world.restore(&self.start);
            let start = Instant::now();
            (0..WINDOW).for_each(|_| step(&mut self.world));
            time += start.elapsed();
        }
        let hash = self.world.hash();
        assert_eq!(
            *self.end.get_or_insert(hash),
            hash,
            "two samples took different steps"
        );
        time.mul_f64(steps as f64 / (windows * u64::from(WINDOW)) as f64)
    }
}

fn step(world: &mut World) {
    world
        .step(DT)
        .expect("the built-in scenes stay within the limits");
}
