//! `marbles view`: a world in a window.

#[cfg(feature = "view")]
mod hud;
#[cfg(feature = "view")]
mod mouse_tool;
#[cfg(feature = "view")]
mod viewer;
#[cfg(feature = "view")]
mod window;

use super::outcome::Outcome;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    /// Start paused
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    run: super::run::Args,
}

#[cfg(feature = "view")]
pub(super) fn execute(args: Args) -> Outcome {
    viewer::show(&args.run, args.paused)
}

#[cfg(not(feature = "view"))]
pub(super) fn execute(_: Args) -> Outcome {
    Err(super::outcome::Failure::input(
        "this build has no window: build or install marbles with `--features view`, \
         or draw the scene with `marbles run INPUT --picture FILE.png`",
    ))
}
