//! Each strategy on moving frames of `uniform`, and how they scale.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use marbles::broad::{Boxes, BroadPhase, Pairs, Strategy};
use marbles::lab::scenes::{Options, Scene};
use marbles::lab::{Race, Status};

use crate::{Outcome, flamegraph, is_smoke_test, output_folder};

const FRAMES: usize = 64;
/// The smallest lies below 100 so that the sizes span the crossover with the O(N²) loops.
const SIZES: [usize; 8] = [10, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000];

fn bodies() -> usize {
    if is_smoke_test() { 300 } else { 10_000 }
}

/// Gives whether the filter let all of its benches run.
pub fn bench(criterion: &mut Criterion) -> bool {
    let mut swarm = Scene::Uniform
        .swarm::<2>(&Options::new(bodies()))
        .expect("the options are valid");
    let mut frames = vec![Boxes::new(); FRAMES];
    for frame in &mut frames {
        swarm.fill(frame);
        swarm.advance();
    }
    let mut group = criterion.benchmark_group("pairs");
    group.throughput(Throughput::Elements(bodies() as u64));
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    let mut ran = 0;
    for &strategy in Strategy::ALL {
        let (mut finder, mut pairs) = (None, Pairs::new());
        // Back and forth, so that no frame is a jump from the one before.
        let mut playlist = frames
            .iter()
            .chain(frames[1..FRAMES - 1].iter().rev())
            .cycle();
        group.bench_function(BenchmarkId::new(strategy.name(), bodies()), |bencher| {
            let finder = finder.get_or_insert_with(|| verified(strategy, &frames));
            bencher.iter(|| {
                playlist
                    .next()
                    .map(|frame| finder.find_pairs(frame.view(), &mut pairs))
            });
        });
        ran += usize::from(finder.is_some());
    }
    ran == Strategy::ALL.len()
}

/// An instance that has given the oracle's answer, cold and warm.
fn verified(strategy: Strategy, frames: &[Boxes<2>]) -> Box<dyn BroadPhase<2>> {
    let mut finders = [strategy.build(), Strategy::Brute.build()];
    for frame in frames[..3].iter().rev() {
        let [found, right] = finders.each_mut().map(|finder| {
            let mut pairs = Pairs::new();
            finder
                .find_pairs(frame.view(), &mut pairs)
                .expect("the pairs are few");
            pairs.sort();
            pairs
        });
        assert!(
            found.as_slice() == right.as_slice(),
            "{strategy} differs from brute"
        );
    }
    flamegraph::end_of_set_up();
    let [finder, _] = finders;
    finder
}

pub fn report_scaling() -> Outcome {
    let mut race = Race::default();
    race.inputs = vec![Scene::Uniform.into()];
    race.sizes = SIZES.into();
    race.threads = vec![1];
    race.time_limit = Some(Duration::from_secs(20));
    race.progress = true;
    if is_smoke_test() {
        race.sizes.retain(|&size| size <= bodies());
        race.frames = Some(6);
    }
    let results = race.run()?;
    println!("\n{results}\n");

    let time = |strategy: Strategy| {
        let mut rows = results.rows().iter();
        let row = rows.find(|row| row.strategy == strategy.name() && row.bodies == bodies())?;
        Some(row.timing.as_ref()?.mean_ns_per_body)
    };
    for baseline in [Strategy::SweepScalar, Strategy::Brute] {
        if let (Some(slow), Some(fast)) = (time(baseline), time(Strategy::Sweep)) {
            println!(
                "At {} bodies, sweep is {:.1}× as fast as {baseline}.",
                bodies(),
                slow / fast
            );
        }
    }
    let (folder, shown) = output_folder("scaling")?;
    results.save(&folder)?;
    println!("The log-log plot is {shown}/scaling.svg, and the report is index.html beside it.");
    if results.rows().iter().any(|row| row.status == Status::Wrong) {
        return Err("a strategy gave a wrong answer".into());
    }
    Ok(())
}
