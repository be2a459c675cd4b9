//! The `marbles` command: one file for each subcommand, and the parts that they share.
#![allow(dead_code)]

mod input;
mod list;
mod options;
mod outcome;
mod outputs;
mod pairs;
mod run;
mod summary;
mod view;
mod world;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  marbles run pile --bodies 20000 --steps 600
  marbles pairs grains.csv --out pairs.csv
  marbles compare recording.dump --out report

Exit status: 0 done, 1 a check failed, 2 bad input or usage.";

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
    /// Find the touching pairs of the first frame
    Pairs(pairs::Args),
    /// Watch a world in a window
    View(view::Args),
    /// List the built-in scenes and the broad-phase strategies
    List(list::Args),
}

/// Runs the command that the process's arguments name.
#[doc(hidden)]
pub fn main() -> ExitCode {
    outcome::finish(match Cli::parse().command {
        Command::Run(args) => run::execute(args),
        Command::Pairs(args) => pairs::execute(args),
        Command::View(args) => view::execute(args),
        Command::List(args) => list::execute(args),
    })
}
