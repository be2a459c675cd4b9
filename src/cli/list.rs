//! `marbles list`.

use super::outcome::{Outcome, print_json};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn execute(_args: Args) -> Outcome {
    print_json(&serde_json::json!({ "scenes": [], "strategies": [] }))
}
