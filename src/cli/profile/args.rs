//! The options of `marbles profile`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::cli::options::{WrapOptions, count};
use crate::cli::run::Stepping;
use crate::cli::world::{Overrides, WorldOptions};

#[derive(clap::Args)]
#[cfg_attr(not(profiler), allow(dead_code))]
pub(in crate::cli) struct Args {
    /// Where to write the flamegraph
    #[arg(long, value_name = "FILE.svg", default_value = "flamegraph.svg")]
    pub(super) out: PathBuf,
    /// Also save the profile, for --diff or `pprof`
    #[arg(long, value_name = "FILE.pb")]
    pub(super) protobuf: Option<PathBuf>,
    /// Profile only these steps, counted from 1, such as 380..420 or 400
    #[arg(long, value_name = "FIRST..LAST", value_parser = range, conflicts_with_all = ["steps", "pairs"])]
    pub(super) range: Option<RangeInclusive<usize>>,
    /// Draw the difference from this saved profile to the run, or to INPUT if that is a .pb file too
    #[arg(long, value_name = "BEFORE.pb")]
    pub(super) diff: Option<PathBuf>,
    /// Profile only the --broad-phase, on the frames that `compare` would give it, or
    /// the first --steps of them
    #[arg(long, conflicts_with_all = ["record", "save", "picture", "timeline", "trace", "budget_ms"], conflicts_with_all = Overrides::of_stepping())]
    pub(super) pairs: bool,
    #[command(flatten)]
    pub(super) stepping: Stepping,
    #[command(flatten)]
    pub(super) world: WorldOptions,
    #[command(flatten)]
    pub(super) wrap: WrapOptions,
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text
        .split_once("..")
        .or(text.split_once('-'))
        .unwrap_or((text, text));
    match (count(first), count(last.trim_start_matches('='))) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err(
            "expected a step or a rising range of them, counted from 1, such as 400 or 380..420",
        ),
    }
}
