//! `marbles profile`: the flamegraph of a run, of one strategy on one input, or of a difference.

mod args;
#[cfg(profiler)]
mod sampled;

pub(super) use args::Args;
#[cfg(profiler)]
pub(super) use sampled::execute;

#[cfg(not(profiler))]
pub(super) fn execute(_: Args) -> super::outcome::Outcome {
    Err(super::outcome::Failure::input(
        "this build has no profiler; on 64-bit Linux or macOS, install marbles with `--features profile`",
    ))
}
