//! `marbles crossover`: from how many bodies a GPU pays.

use clap::builder::RangedU64ValueParser;

use super::options::{MachineOptions, count, positive};
use super::outcome::{self, Outcome};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Numbers of bodies, in rising order
    #[arg(long, value_name = "N,N", value_parser = count, value_delimiter = ',', default_value = "100,1k,10k,100k,1M,10M")]
    sizes: Vec<usize>,
    /// Circles (2) or spheres (3)
    #[arg(long, value_name = "D", value_parser = RangedU64ValueParser::<usize>::new().range(2..=3), default_value = "2")]
    dimensions: usize,
    /// Skip a row that would take more seconds than this
    #[arg(long, value_name = "S", value_parser = positive, default_value = "300")]
    time_limit: f32,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineOptions,
}

#[cfg(feature = "gpu")]
pub(super) fn execute(args: Args) -> Outcome {
    use crate::lab::crossover::{Crossover, Plan};

    if !args.sizes.is_sorted_by(|a, b| a < b) || args.sizes.contains(&0) {
        return Err(outcome::Failure::input(
            "--sizes: they must rise from 1 or more",
        ));
    }
    let plan = Plan {
        simd: args.machine.start()?,
        sizes: args.sizes,
        dimensions: args.dimensions,
        time_limit: args.time_limit.into(),
    };
    let crossover = Crossover::measure(&plan, &outcome::note)?;
    if args.json {
        outcome::print_json(&crossover)
    } else {
        outcome::print(&crossover)
    }?;
    match crossover.wrong() {
        Some(fault) => Err(outcome::Failure::check(fault)),
        None => Ok(()),
    }
}

#[cfg(not(feature = "gpu"))]
pub(super) fn execute(_: Args) -> Outcome {
    Err(outcome::Failure::input(
        "this build has no GPU; add `--features gpu` to the command that built it",
    ))
}
