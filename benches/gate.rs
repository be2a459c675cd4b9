//! Measures how often `compare --baseline` errs: `cargo bench --bench gate [-- TRIALS]`.
//!
//! Each race is a process of its own, which this program starts from itself, with or without a planted slowdown.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use marbles::broad::{BoxesRef, BroadPhase, Pairs, Stats, Strategy};
use marbles::lab::{self, Contender, Engine};
use marbles::{Body, World};

/// Set in a race, to the names of the rows that take 1.5 times as long.
const SLOWED: &str = "MARBLES_GATE_SLOWED";
const STRATEGIES: [(&str, Strategy); 3] = [
    ("a", Strategy::TiledSweep),
    ("b", Strategy::Grid),
    ("c", Strategy::SweepScalar),
];
const RACES: [(&str, &str); 2] = [
    (
        "pairs",
        "uniform --sizes 1k,20k --strategies a,b,c --threads 1",
    ),
    (
        "whole steps",
        "gas pile --whole-step --sizes 2k --steps 200 --strategies world --threads 1",
    ),
];
const BUILDS: [(&str, &str); 3] = [
    ("unchanged", ""),
    ("all slower", "a,b,c,world"),
    ("one slower", "b"),
];

/// A strategy or a world, which may spend half as long again on each call.
struct Planted<T> {
    inner: T,
    is_slowed: bool,
}

impl<T> Planted<T> {
    fn new(name: &str, inner: T) -> Self {
        let is_slowed =
            env::var(SLOWED).is_ok_and(|names| names.split(',').any(|slowed| slowed == name));
        Self { inner, is_slowed }
    }

    fn call<R>(&mut self, work: impl FnOnce(&mut T) -> R) -> R {
        let start = cpu_time();
        let result = work(&mut self.inner);
        let spent = cpu_time() - start;
        if self.is_slowed {
            spin(spent / 2);
        }
        result
    }
}

/// This thread's, so that a wait for a CPU does not make the slowdown larger.
fn cpu_time() -> Duration {
    cpu_time::ThreadTime::now().as_duration()
}

/// Runs for so long, not counting the times that another program had the CPU.
fn spin(mut left: Duration) {
    let mut last = Instant::now();
    while !left.is_zero() {
        let now = Instant::now();
        left = left.saturating_sub((now - last).min(Duration::from_micros(1)));
        last = now;
    }
}

impl BroadPhase<2> for Planted<Box<dyn BroadPhase<2>>> {
    fn find_pairs(
        &mut self,
        boxes: BoxesRef<'_, 2>,
        pairs: &mut Pairs,
    ) -> Result<Stats, marbles::broad::Error> {
        self.call(|strategy| strategy.find_pairs(boxes, pairs))
    }
}

impl Engine for Planted<World> {
    fn describe(&self) -> String {
        "marbles".to_owned()
    }

    fn step(&mut self, dt: f32) -> Result<(), lab::Error> {
        self.call(|world| world.step(dt).map(drop))
            .map_err(lab::Error::new)
    }

    fn read(&self, bodies: &mut [Body]) {
        (bodies.iter_mut().zip(self.inner.bodies())).for_each(|(to, (_, body))| *to = body);
    }
}

fn main() -> io::Result<ExitCode> {
    if env::var_os(SLOWED).is_some() {
        let strategies = STRATEGIES.map(|(name, strategy)| {
            Contender::new(name, move || Planted::new(name, strategy.build()))
        });
        let engine = Contender::engine("world", |world, _| {
            let mut copy = World::default();
            copy.restore(&world.snapshot());
            Ok(Planted::new("world", copy))
        });
        return Ok(marbles::cli::compare_with(
            [&strategies[..], &[engine]].concat(),
        ));
    }
    let trials = env::args().find_map(|word| word.parse().ok()).unwrap_or(50);
    println!(
        "| machine | race | build | passed | failed | could not tell |\n|---|---|---|--:|--:|--:|"
    );
    for machine in ["quiet", "busy"] {
        for (race, arguments) in RACES {
            let builds = &BUILDS[..if race == "pairs" { 3 } else { 2 }];
            let counts = measure(arguments, builds, trials, machine == "busy")?;
            for ((build, _), [passed, failed, _, undecided]) in builds.iter().zip(counts) {
                println!("| {machine} | {race} | {build} | {passed} | {failed} | {undecided} |");
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// How often each build ended with each exit status. A busy machine is so during the baseline, the later race, or both.
fn measure(
    arguments: &str,
    builds: &[(&str, &str)],
    trials: usize,
    is_busy: bool,
) -> io::Result<Vec<[usize; 4]>> {
    let (folder, mut counts) = (tempfile::tempdir()?, vec![[0; 4]; builds.len()]);
    for trial in 0..trials {
        let [before, after] = [1, 2].map(|quiet| is_busy && trial % 3 != quiet);
        loaded(before, || {
            race(folder.path(), &format!("{arguments} --out before"), "")
        })?;
        for ((_, slowed), counts) in builds.iter().zip(&mut counts) {
            let arguments = format!("{arguments} --out after --baseline before/results.json");
            counts[loaded(after, || race(folder.path(), &arguments, slowed))?] += 1;
        }
    }
    Ok(counts)
}

fn race(folder: &Path, arguments: &str, slowed: &str) -> io::Result<usize> {
    let mut command = Command::new(env::current_exe()?);
    command
        .args(arguments.split(' '))
        .env(SLOWED, slowed)
        .current_dir(folder);
    let output = command.stdout(Stdio::null()).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    match output.status.code() {
        Some(status @ (0 | 1 | 3)) => {
            if status != i32::from(!slowed.is_empty()) {
                eprintln!("with `{slowed}` slowed: {errors}");
            }
            Ok(status as usize)
        }
        _ => Err(io::Error::other(errors)),
    }
}

/// Runs `work`, if `is_busy` beside a thread for each core and one more. Every other one streams through memory.
fn loaded<R>(is_busy: bool, work: impl FnOnce() -> R) -> R {
    let (cores, is_done) = (
        thread::available_parallelism().map_or(1, usize::from),
        &AtomicBool::new(false),
    );
    thread::scope(|scope| {
        for hog in (0..=cores).filter(|_| is_busy) {
            scope.spawn(move || {
                let mut numbers = vec![1_u32; if hog % 2 == 0 { 1 << 24 } else { 1 << 8 }];
                while !is_done.load(Relaxed) {
                    (black_box(&mut numbers).iter_mut())
                        .for_each(|number| *number = number.wrapping_mul(3));
                }
            });
        }
        let result = work();
        is_done.store(true, Relaxed);
        result
    })
}
