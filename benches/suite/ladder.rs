//! The ladder, which closes the run: a whole step as each idea is added.

use std::fs;

use criterion::Criterion;
use marbles::Solver;
use marbles::lab::Ladder;
use marbles::lab::scenes::{DT, Options, Scene};

use crate::{Outcome, is_smoke_test, output_folder};

/// The top rung on a small world, for criterion's history. Gives whether the filter let it run.
pub fn bench(criterion: &mut Criterion) -> bool {
    let mut world = Scene::Gas
        .world(&Options::new(1_000))
        .expect("the options are valid");
    let mut settings = *world.settings();
    settings.solver = Solver::SinglePass;
    world
        .set_settings(settings)
        .expect("the settings are valid");
    criterion.bench_function("ladder/tiles/1000", |bencher| {
        bencher.iter(|| world.step(DT).expect("the gas stays within the limits"));
    });
    world.steps() > 0
}

pub fn report() -> Outcome {
    let sizes: &[usize] = if is_smoke_test() {
        &[100, 300]
    } else {
        &[100, 1_000, 10_000, 100_000]
    };
    eprintln!("\nClimbing the ladder; the O(N²) rungs take a minute.");
    let ladder = Ladder::climb(sizes)?;
    let (folder, shown) = output_folder("ladder")?;
    fs::write(folder.join("ladder.svg"), ladder.plot())?;
    println!("\n== The ladder ==\n{ladder}\nThe plot is {shown}/ladder.svg.");
    Ok(())
}
