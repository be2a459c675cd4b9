//! Measuring: the same frames for everyone, in interleaved rounds, with every answer verified.

mod benchmark;
mod calibration;
mod forecast;
mod frames;
mod input;
mod reference;
mod runner;
mod scale;
mod settings;

use std::collections::BTreeSet;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};

use benchmark::{Benchmark, Size};
pub(super) use frames::InputInfo;
use frames::SHORT_RECORDING;
pub use input::Input;
use input::Source;
pub use settings::Race;

use super::Error;
use super::results::{InputNotes, Machine, Picture, Results};
use crate::broad::Boxes;

/// Seconds, shared among the benchmarks: a race with few of them can wait longer for a slow strategy.
const TIME_BUDGET: f64 = 80.0;
/// A scene's picture has this many bodies: enough for its shape, few enough to tell apart.
const PICTURE_BODIES: usize = 1_500;

impl Race {
    /// Runs it. A wrong answer is a row of the results, not an error.
    ///
    /// # Errors
    /// If a setting is out of range, a name is used twice, or an input cannot be read or has
    /// too many pairs.
    pub fn run(&self) -> Result<Results, Error> {
        self.check()?;
        let infos = self.inputs.iter().map(Input::inspect);
        let infos: Vec<InputInfo> = infos.collect::<Result<_, _>>()?;
        let mut results = Results::new(Machine::detect(self.simd), self.seed);
        let pools = self.pools(results.machine().threads)?;
        let progress = self.progress_bar();

        let mut benchmarks = Vec::new();
        for (input, info) in self.inputs.iter().zip(&infos) {
            let sizes = self.sizes_of(input);
            for dimensions in info
                .dimensions
                .map_or(ascending(&self.dimensions), |own| vec![own])
            {
                for (index, &size) in sizes.iter().enumerate() {
                    let all_pools = !self.threads.is_empty() || index + 1 == sizes.len();
                    let pools = if all_pools { &pools } else { &pools[..1] };
                    let benchmark = Benchmark {
                        race: self,
                        input,
                        info,
                        size,
                        pools,
                        progress: &progress,
                    };
                    benchmarks.push((benchmark, dimensions, index == 0));
                }
            }
        }
        progress.set_length(benchmarks.len() as u64);
        let least_time_limit = (TIME_BUDGET / benchmarks.len() as f64).clamp(3.0, 20.0);
        for (benchmark, dimensions, opens_input) in benchmarks {
            let (run, notes): (fn(&_, _) -> _, fn(&_) -> _) = match dimensions {
                2 => (Benchmark::run::<2>, notes::<2>),
                _ => (Benchmark::run::<3>, notes::<3>),
            };
            let Some(rows) = run(&benchmark, least_time_limit)? else {
                results.0.interrupted = true;
                break;
            };
            // Two scales of a tiny input can come to the same size. The later one stands.
            results
                .0
                .rows
                .retain(|earlier| rows.iter().all(|row| row.group() != earlier.group()));
            results.0.rows.extend(rows);
            if opens_input {
                results.0.inputs.push(notes(&benchmark)?);
            }
            progress.inc(1);
        }
        Ok(results)
    }

    fn sizes_of(&self, input: &Input) -> Vec<Size> {
        if let Source::Scene(..) = input.source {
            return ascending(&self.sizes)
                .into_iter()
                .map(Size::Bodies)
                .collect();
        }
        let mut scales = self.scales.clone();
        scales.sort_by(f32::total_cmp);
        scales.into_iter().map(Size::Scale).collect()
    }

    fn pools(&self, cores: usize) -> Result<Vec<ThreadPool>, Error> {
        let usual = [1, cores];
        let counts = ascending(if self.threads.is_empty() {
            &usual
        } else {
            &self.threads
        });
        let pool = |threads| {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            pool.map_err(|error| Error::new(format!("cannot start {threads} threads: {error}")))
        };
        counts.into_iter().map(pool).collect()
    }

    fn progress_bar(&self) -> ProgressBar {
        let style =
            ProgressStyle::with_template("{spinner} {elapsed:>3} {bar:24} {pos}/{len} {wide_msg}");
        match style {
            Ok(style) if self.progress => {
                let bar = ProgressBar::new(0).with_style(style);
                bar.with_finish(ProgressFinish::AndClear)
            }
            _ => ProgressBar::hidden(),
        }
    }
}

fn ascending(values: &[usize]) -> Vec<usize> {
    BTreeSet::from_iter(values).into_iter().copied().collect()
}

/// The words and the picture that introduce a benchmark's input.
fn notes<const D: usize>(benchmark: &Benchmark<'_>) -> Result<InputNotes, Error> {
    let Benchmark {
        race, input, info, ..
    } = *benchmark;
    let mut frame = Boxes::<D>::new();
    input.frame_source(info, PICTURE_BODIES, race.seed, race.start)?(&mut frame)?;
    let description = match (&input.source, info.frames.map(|frames| frames - race.start)) {
        (Source::Scene(scene, _), _) => scene.description().to_owned(),
        (_, None) => "a world, stepped between frames".to_owned(),
        (_, Some(SHORT_RECORDING..)) => "a recording".to_owned(),
        (_, Some(1)) => "one frame, after which the lab makes each body sway".to_owned(),
        (_, Some(few)) => {
            format!("{few} frames, which the lab then replays with each body swaying")
        }
    };
    Ok(InputNotes {
        name: input.name.clone(),
        dimensions: D,
        description,
        warnings: info.warnings.clone(),
        picture: Picture::of(frame.view(), info.round),
    })
}
