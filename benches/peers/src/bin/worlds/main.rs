//! Whole worlds: marbles against Box2D, Box3D, Rapier and Jolt, and against itself.

mod box2d;
mod box3d;
mod cloth;
mod crowd;
mod features;
mod games;
mod grains;
#[cfg(feature = "jolt")]
mod jolt;
mod pieces;
mod rain;
mod rapier;
mod rays;
mod setup;
mod sleep;
mod steps;
mod table;
mod tuning;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use marbles::SimdLevel;
use marbles::lab::{CountingAllocator, Machine};
use serde_json::json;

use table::Table;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Races whole worlds
#[derive(Parser)]
struct Cli {
    #[command(subcommand)]
    race: Race,
    /// Also save the results as STEM.md and STEM.json; `steps` writes its page as STEM.html
    #[arg(long, value_name = "STEM", global = true)]
    out: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Race {
    /// The time, quality and memory of whole steps, of your world or of ours, against Box2D, Box3D, Rapier and Jolt
    Steps(steps::Args),
    /// What sleeping bodies cost in marbles
    Sleep(sleep::Args),
    /// A ball a second on a sleeping pile, against Box2D and Rapier
    Rain(rain::Args),
    /// Ray casts, against Rapier
    Rays(rays::Args),
    /// Whole frames of a crowd game, against Box2D
    Crowd(crowd::Args),
    /// A cloth of rods, against Box2D's distance joints
    Cloth(cloth::Args),
    /// A simulated second of small spheres, against Rapier at the longest step that is as good
    Grains(grains::Args),
}

fn main() -> ExitCode {
    match run(&Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: &Cli) -> Outcome<()> {
    let machine = Machine::detect(SimdLevel::detect());
    if machine.debug || machine.target_cpu != "native" {
        eprintln!("warning: for a fair race, run `cargo run --release` from benches/peers");
    }
    if let Some(folder) = cli.out.as_ref().and_then(|stem| stem.parent()) {
        fs::create_dir_all(folder)?;
    }
    let tables = match &cli.race {
        Race::Steps(args) => return steps::race(args, cli.out.as_deref()),
        Race::Sleep(args) => sleep::race(args),
        Race::Rain(args) => rain::race(args),
        Race::Rays(args) => rays::race(args),
        Race::Crowd(args) => crowd::race(args),
        Race::Cloth(args) => cloth::race(args),
        Race::Grains(args) => grains::race(args),
    }?;
    let markdown: String = tables.iter().map(Table::markdown).collect();
    let markdown = format!("{markdown}Measured on {machine}.\n");
    if let Some(stem) = &cli.out {
        let tables: Vec<_> = tables.iter().map(Table::json).collect();
        let saved = json!({ "format": 1, "machine": machine, "tables": tables });
        fs::write(stem.with_extension("json"), format!("{saved:#}\n"))?;
        fs::write(stem.with_extension("md"), &markdown)?;
    }
    Ok(io::stdout().write_all(markdown.as_bytes())?)
}

fn pool(threads: usize) -> Outcome<rayon::ThreadPool> {
    Ok(rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?)
}

/// A count from 1 up, as in `5000`, `10k` or `1M`.
fn count(text: &str) -> Result<usize, String> {
    let digits = text.replace('k', "000").replace('M', "000000");
    let count = digits.parse().ok().filter(|&count| count > 0);
    count.ok_or_else(|| "expected a count from 1 up, such as 5000, 10k or 1M".to_owned())
}

fn mean(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |sum, sample| sum + sample) / samples.len().max(1) as f64
}

/// The least sample that `percent` of them do not exceed; 0 if there are none.
fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = (percent * sorted.len()).div_ceil(100).max(1);
    sorted.get(rank - 1).copied().unwrap_or(0.0)
}
