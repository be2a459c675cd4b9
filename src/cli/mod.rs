//! The `marbles` command: one file for each subcommand, and the parts that they share.

mod budget;
mod compare;
mod crossover;
mod exhaustion;
mod export;
mod input;
mod interrupt;
mod list;
mod options;
mod outcome;
mod outputs;
mod pairs;
mod profile;
mod report;
mod run;
mod stage_times;
mod summary;
mod timeline;
mod view;
mod world;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use compare::compare_with;

const AFTER_HELP: &str = "\
Examples:
  marbles run pile --bodies 20000 --steps 600
  marbles pairs grains.csv --out pairs.csv
  marbles compare recording.dump --out report
  marbles compare drop --whole-step --vary substeps=2,4

Exit status: 0 done, 1 a check failed, 2 bad input or usage, 3 a check could not tell.";

#[derive(Parser)]
#[command(name = "marbles", version, about, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Step a world and print the result
    Run(run::Args),
    /// Find the touching pairs of one frame
    Pairs(pairs::Args),
    /// Watch a world in a window
    View(view::Args),
    /// Race the broad-phase strategies, or whole steps, and write the report
    Compare(compare::Args),
    /// Draw the report again from saved results
    Report(report::Args),
    /// Write the flamegraph of a run, or of one strategy, and print the hottest functions
    Profile(profile::Args),
    /// Race a GPU against every core of the CPU, and say from how many bodies it pays
    Crossover(crossover::Args),
    /// Write an input's frames as a scene for the Broadmark benchmark
    Export(export::Args),
    /// List the built-in scenes and the broad-phase strategies
    List(list::Args),
}

/// Runs the command that the process's arguments name.
#[doc(hidden)]
pub fn main() -> ExitCode {
    exhaustion::catch();
    outcome::finish(match Cli::parse().command {
        Command::Run(args) => run::execute(args),
        Command::Pairs(args) => pairs::execute(args),
        Command::View(args) => view::execute(args),
        Command::Compare(args) => compare::execute(args, Vec::new(), interrupt::Host::Command),
        Command::Report(args) => report::execute(args),
        Command::Profile(args) => profile::execute(args),
        Command::Crossover(args) => crossover::execute(args),
        Command::Export(args) => export::execute(args),
        Command::List(args) => list::execute(args),
    })
}
