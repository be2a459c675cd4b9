//! `marbles profile`: the flamegraph of a run, or of one strategy on one input.

use std::path::PathBuf;

use super::run::Stepping;
use super::world::{Overrides, WorldOptions};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Where to write the flamegraph
    #[arg(long, value_name = "FILE.svg", default_value = "flamegraph.svg")]
    out: PathBuf,
    /// Also write the stacks for `pprof`
    #[arg(long, value_name = "FILE.pb")]
    protobuf: Option<PathBuf>,
    /// Profile only the --broad-phase, on the frames that `compare` would give it: --steps of
    /// them, or as many as take three seconds
    #[arg(long, conflicts_with_all = ["record", "save", "picture", "budget_ms"], conflicts_with_all = Overrides::of_stepping())]
    pairs: bool,
    #[command(flatten)]
    stepping: Stepping,
    #[command(flatten)]
    world: WorldOptions,
}

#[cfg(not(profiler))]
pub(super) fn execute(_: Args) -> super::outcome::Outcome {
    Err(super::outcome::Failure::input(
        "this build has no profiler; on 64-bit Linux or macOS, install marbles with `--features profile`",
    ))
}

#[cfg(profiler)]
pub(super) use sampled::execute;

#[cfg(profiler)]
mod sampled {
    use std::io::Write;

    use serde_json::{Value, json};

    use super::Args;
    use crate::cli::compare::raceable;
    use crate::cli::input::Input;
    use crate::cli::outcome::{Outcome, note, print, print_json, warn};
    use crate::cli::outputs;
    use crate::formats::AtomicFile;
    use crate::lab::scenes::Options;
    use crate::lab::{Profile, Profiled, Profiler, StrategyRun};

    /// A profile, its title, and what to print before it: as text and as a JSON object.
    struct Taken {
        profile: Profile,
        title: String,
        text: String,
        json: Value,
    }

    pub(in crate::cli) fn execute(args: Args) -> Outcome {
        if cfg!(debug_assertions) {
            warn("this is a debug build, whose profile says little; build with --release");
        }
        let paths = [
            ("--out", Some(args.out.as_path())),
            ("--protobuf", args.protobuf.as_deref()),
        ];
        // Drafts go at once, so that Ctrl-C leaves none behind. A pipe stays open, or its reader would leave.
        let _streams =
            outputs::open(&args.world.input, paths)?.map(|file| file.filter(AtomicFile::is_stream));
        let taken = if args.pairs {
            search(&args)
        } else {
            run(&args)
        }?;
        let Taken {
            profile,
            title,
            text,
            mut json,
        } = taken;

        let mut files = outputs::open(&args.world.input, paths)?;
        for (file, bytes) in files
            .iter_mut()
            .zip([profile.flamegraph(&title)?, profile.protobuf()?])
        {
            if let Some(file) = file {
                file.write_all(&bytes).map_err(|error| file.error(error))?;
            }
        }
        outputs::commit(files)?;
        note(format!("the flamegraph is {}", args.out.display()));
        if !args.stepping.json {
            return print(format!("{text}\n\n{profile}"));
        }
        json["samples"] = profile.samples().into();
        json["dropped_samples"] = profile.dropped().into();
        json["hottest"] = serde_json::to_value(profile.hottest())?;
        print_json(&json)
    }

    fn run(args: &Args) -> Outcome<Taken> {
        let mut loaded = args.world.load()?;
        let profiler = Profiler::start()?;
        let summary = args.stepping.run(&args.world.input, &mut loaded, None)?;
        let (input, bodies) = (args.world.input.display(), loaded.world.len());
        Ok(Taken {
            profile: profiler.finish()?,
            title: format!("{input}: steps of {bodies} bodies"),
            text: summary.to_string(),
            json: serde_json::to_value(&summary)?,
        })
    }

    fn search(args: &Args) -> Outcome<Taken> {
        let world = &args.world;
        let input = Input::resolve(&world.input)?;
        input.refuse_unused(&world.scene, &world.file)?;
        let run = StrategyRun {
            simd: world.machine.start()?,
            strategy: world.overrides.broad_phase.unwrap_or_default(),
            options: match input {
                Input::Scene(scene) => world.scene.of(scene),
                _ => Options::new(0),
            },
            pair_limit: world.overrides.pair_limit,
            frames: args.stepping.steps,
        };
        let Profiled {
            profile,
            bodies,
            frames,
        } = run.profile(&raceable(&input, &world.file)?)?;
        let title = format!(
            "{}: {} on {bodies} bodies",
            world.input.display(),
            run.strategy
        );
        Ok(Taken {
            profile,
            text: format!("{title}, {frames} frames"),
            title,
            json: json!({ "strategy": run.strategy.name(), "bodies": bodies, "frames": frames }),
        })
    }
}
