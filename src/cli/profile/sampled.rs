//! `marbles profile`, where there is a profiler.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use serde_json::{Value, json};

use super::args::Args;
use crate::cli::input::{Input, Loaded};
use crate::cli::options::refuse;
use crate::cli::outcome::{Failure, Outcome, note, print, print_json, warn};
use crate::cli::outputs::{self, Taken};
use crate::draw::Drawn;
use crate::engine::with_world;
use crate::formats::{AtomicFile, Which};
use crate::generic::{Dimension, Snapshot, World};
use crate::lab::meter::Meter;
use crate::lab::scenes::Options;
use crate::lab::{Difference, ENOUGH, Profile, Profiled, Profiler, Saved, StrategyRun, title};

/// Where rewinding takes far longer than the steps, they are repeated for so many times the usual time at most.
const PATIENCE: u32 = 10;

/// A profile, its title, and what to print before it: as text and as a JSON object.
struct Sampled {
    profile: Profile,
    title: String,
    text: String,
    json: Value,
    streams: Streams,
}

/// Outputs that stay open from the start: the reader of a pipe would otherwise leave.
type Streams = [Option<AtomicFile>; 2];

pub(in crate::cli) fn execute(args: Args) -> Outcome {
    let before = args.diff.as_deref().map(Saved::load).transpose()?;
    let taken = &mut Taken::default();
    taken.read(args.diff.clone());
    if args
        .world
        .input
        .extension()
        .is_some_and(|extension| extension == "pb")
    {
        return between_saved(&args, before, taken);
    }
    if crate::invariant::IS_DEBUG {
        warn("this is a debug build, whose profile says little; build with --release");
    }
    let Sampled {
        profile,
        title,
        text,
        mut json,
        streams: _streams,
    } = if args.pairs {
        search(&args, taken)
    } else {
        run(&args, taken)
    }?;
    json["samples"] = profile.samples().into();
    json["dropped_samples"] = profile.dropped().into();
    json["hottest"] = serde_json::to_value(profile.hottest())?;
    let (text, protobuf) = (format!("{text}\n\n{profile}"), profile.protobuf()?);
    match before {
        Some(before) => {
            let difference = Difference::new(before, Saved::from(&profile));
            deliver_difference(&args, &difference, protobuf, text + "\n\n", json)
        }
        None => deliver(&args, [profile.flamegraph(&title)?, protobuf], &text, &json),
    }
}

fn between_saved(args: &Args, before: Option<Saved>, taken: &mut Taken) -> Outcome {
    let input = args.world.input.display();
    let before = before.ok_or_else(|| {
        Failure::input(format!(
            "{input} is a saved profile; name an earlier one with --diff"
        ))
    })?;
    let options = [
        ("--protobuf", args.protobuf.is_some()),
        ("--range", args.range.is_some()),
        ("--steps", args.stepping.steps.is_some()),
        ("--pairs", args.pairs),
    ];
    refuse(&options, "both profiles are saved ones, so nothing is run")?;
    taken.read([args.world.input.clone()]);
    taken.claim(&paths(args))?;
    let difference = Difference::new(before, Saved::load(&args.world.input)?);
    deliver_difference(args, &difference, Vec::new(), String::new(), json!({}))
}

fn paths(args: &Args) -> [(&str, Option<&Path>); 2] {
    [
        ("--out", Some(args.out.as_path())),
        ("--protobuf", args.protobuf.as_deref()),
    ]
}

/// Tries the outputs before the work. Their drafts go at once, so that Ctrl-C leaves none behind.
fn try_outputs(args: &Args, taken: &mut Taken) -> Outcome<Streams> {
    Ok(taken
        .open(paths(args))?
        .map(|file| file.filter(AtomicFile::is_stream)))
}

fn deliver_difference(
    args: &Args,
    difference: &Difference,
    protobuf: Vec<u8>,
    text: String,
    mut json: Value,
) -> Outcome {
    json["time_ratio"] = difference.time_ratio().into();
    json["changes"] = serde_json::to_value(difference.changes())?;
    let before = args.diff.clone().unwrap_or_default();
    let title = format!("From {} to {}", title(&before), title(&args.world.input));
    deliver(
        args,
        [difference.flamegraph(&title)?, protobuf],
        &format!("{text}{difference}"),
        &json,
    )
}

fn deliver(args: &Args, contents: [Vec<u8>; 2], text: &str, json: &Value) -> Outcome {
    let mut files = outputs::create(paths(args))?;
    for (file, bytes) in files.iter_mut().zip(contents) {
        if let Some(file) = file {
            file.write_all(&bytes).map_err(|error| file.error(error))?;
        }
    }
    outputs::commit(files)?;
    note(format!("the flamegraph is {}", args.out.display()));
    if args.stepping.json {
        print_json(json)
    } else {
        print(text)
    }
}

fn run(args: &Args, taken: &mut Taken) -> Outcome<Sampled> {
    refuse(
        &[("--wrap or --cell", args.wrap.wrap().is_asked())],
        "worlds do not wrap; add --pairs",
    )?;
    let Loaded { world, dt } = args.world.load(taken)?;
    with_world!(world, mut world => run_steps(args, &mut world, dt, taken))
}

fn run_steps<S: Drawn>(
    args: &Args,
    world: &mut World<S>,
    dt: f32,
    taken: &mut Taken,
) -> Outcome<Sampled> {
    let streams = try_outputs(args, taken)?;
    let steps = args.range.clone().unwrap_or(args.stepping.all_steps());
    advance(args, world, dt, 1..=steps.start() - 1)?;
    let (snapshot, meter) = (world.snapshot(), Meter::of_current_threads());

    let (profiler, start) = (Profiler::start()?, meter.now());
    let summary = (args.stepping).run(&args.world.input, world, dt, steps.clone(), None, taken)?;
    let (mut passes, mut stepped) = (1, meter.now() - start);
    while !steps.is_empty() && stepped < ENOUGH && meter.now() - start < PATIENCE * ENOUGH {
        rewind(world, &snapshot);
        let before = meter.now();
        advance(args, world, dt, steps.clone())?;
        (passes, stepped) = (passes + 1, stepped + (meter.now() - before));
    }
    let mut profile = profiler.finish_without(|function| function.contains("sampled::rewind"))?;
    let summary = summary.confirmed();
    profile.steps = Some(passes * steps.clone().count());

    let (input, bodies) = (title(&args.world.input), world.len());
    let replays = if passes > 1 {
        format!(", taken {passes} times")
    } else {
        String::new()
    };
    Ok(Sampled {
        profile,
        title: format!(
            "{input}: steps {} to {} of {bodies} bodies{replays}",
            steps.start(),
            steps.end()
        ),
        text: summary.to_string(),
        json: serde_json::to_value(&summary)?,
        streams,
    })
}

/// Takes the steps with these numbers, and measures nothing.
fn advance<S: Dimension>(
    args: &Args,
    world: &mut World<S>,
    dt: f32,
    mut steps: RangeInclusive<usize>,
) -> Outcome {
    steps.try_for_each(|step| {
        let failure = |error| {
            Failure::input(format!(
                "{}, step {step}: {error}",
                args.world.input.display()
            ))
        };
        world.step(dt).map(drop).map_err(failure)
    })
}

/// It keeps its own frame on the stack, by which its samples are left out.
#[inline(never)]
fn rewind<S: Dimension>(world: &mut World<S>, snapshot: &Snapshot<S>) {
    world.restore(snapshot);
    std::hint::black_box(world);
}

fn search(args: &Args, taken: &mut Taken) -> Outcome<Sampled> {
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
        dimensions: world.scene.dimensions,
        pair_limit: world.overrides.pair_limit,
        frames: args.stepping.steps,
        start: world
            .file
            .frame
            .filter(|_| matches!(input, Input::BodyFile(_)))
            .unwrap_or(Which::Frame(0)),
    };
    let source = input.raceable(&world.file, args.wrap.wrap(), false, taken)?;
    let streams = try_outputs(args, taken)?;
    let Profiled {
        mut profile,
        bodies,
        frames,
    } = run.profile(&source)?;
    profile.steps = Some(frames);
    let title = format!(
        "{}: {} on {bodies} bodies",
        title(&world.input),
        run.strategy
    );
    Ok(Sampled {
        profile,
        text: format!("{title}, {frames} frames"),
        title,
        json: json!({ "strategy": run.strategy.name(), "bodies": bodies, "frames": frames }),
        streams,
    })
}
