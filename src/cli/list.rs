//! `marbles list`: the built-in scenes and strategies.

use serde::Serialize;

use super::options::MachineOptions;
use super::outcome::{Outcome, print, print_json};
use crate::SimdLevel;
use crate::broad::Strategy;
use crate::lab::scenes::Scene;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineOptions,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    description: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<bool>,
}

#[derive(Serialize)]
struct Catalogue {
    scenes: Vec<Entry>,
    strategies: Vec<Entry>,
    threads: usize,
    simd: &'static str,
    simd_levels: Vec<&'static str>,
}

pub(super) fn execute(args: Args) -> Outcome {
    let scenes = Scene::ALL.iter().map(|scene| Entry {
        name: scene.name(),
        description: scene.description(),
        kind: Some(if scene.is_world() { "world" } else { "box" }),
        default: None,
    });
    let strategies = Strategy::built().map(|strategy| Entry {
        name: strategy.name(),
        description: strategy.description(),
        kind: None,
        default: Some(strategy == Strategy::default()),
    });
    let catalogue = Catalogue {
        scenes: scenes.collect(),
        strategies: strategies.collect(),
        simd: args.machine.start()?.name(),
        threads: rayon::current_num_threads(),
        simd_levels: SimdLevel::available().map(SimdLevel::name).collect(),
    };
    if args.json {
        return print_json(&catalogue);
    }
    let groups = [
        (
            "World scenes, to be stepped",
            &catalogue.scenes,
            Some("world"),
        ),
        (
            "Box scenes, for racing broad phases",
            &catalogue.scenes,
            Some("box"),
        ),
        ("Strategies", &catalogue.strategies, None),
    ];
    let sections = groups.map(|(title, entries, kind)| {
        let members = entries.iter().filter(|entry| entry.kind == kind);
        let lines = members.map(|entry| format!("\n  {:<18} {}", entry.name, entry.description));
        format!("{title}:{}", lines.collect::<String>())
    });
    let (threads, simd, levels) = (
        catalogue.threads,
        catalogue.simd,
        catalogue.simd_levels.join(", "),
    );
    print(format!(
        "{}\n\nThis machine: threads {threads}, SIMD {simd} (it has {levels})",
        sections.join("\n\n")
    ))
}
