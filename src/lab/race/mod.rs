//! Measuring: the same frames for everyone, in interleaved rounds, with every answer verified.

mod feed;
mod forecast;
mod heat;
mod input;
mod lane;
mod referee;
mod scale;
mod yardstick;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};

use feed::SHORT_RECORDING;
pub(super) use feed::Survey;
use heat::{Heat, Size};
pub use input::Input;
use input::Source;

use super::results::{InputNotes, Machine, Picture, Results};
use super::scenes::{Options, Scene};
use super::{Contender, Error};
use crate::SimdLevel;
use crate::broad::{Boxes, Pairs, Strategy};

/// A confidence interval needs six rounds.
const FRAMES: std::ops::RangeInclusive<usize> = 6..=10_000_000;
/// Seconds, shared among the heats: a race with few of them can wait longer for a slow strategy.
const PATIENCE: f64 = 80.0;
const SCALES: std::ops::RangeInclusive<f32> = 0.001..=1_000.0;
const MOST_THREADS: usize = 1024;
/// A scene's picture has this many bodies: enough for its shape, few enough to tell apart.
const PICTURE_BODIES: usize = 1_500;

/// What to race, and how. The default is the race of `marbles compare` with no arguments.
///
/// The [module's page](super) has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Race {
    /// Default: the six standard scenes and the mostly static one.
    pub inputs: Vec<Input>,
    /// Default: every built-in strategy.
    pub contenders: Vec<Contender>,
    /// The bodies in each built-in scene. Default: 100, 1,000, 10,000 and 100,000.
    pub sizes: Vec<usize>,
    /// Factors on the bodies of every other input, from 0.001 to 1,000, reached by cropping it or
    /// by laying copies side by side. Default: 1.
    pub scales: Vec<f32>,
    /// The dimensions of each box scene. Other inputs have their own. Default: 2.
    pub dimensions: Vec<usize>,
    /// The thread counts. Default: none, which means 1, and also every core at the largest size.
    pub threads: Vec<usize>,
    /// The seed of the scenes and of the order within rounds. Default 1.
    pub seed: u64,
    /// The frames to time after the first, at least 6. Default: all of a recording; otherwise
    /// from 24 for a large input to 1,200 for a small one.
    pub frames: Option<usize>,
    /// The frames to pass over first, as while a pile settles. Default 0.
    pub start: usize,
    /// A strategy that would spend longer than this on one row is skipped. Default: from 3 seconds
    /// in a long race to 20 in a short one, or a microsecond for each body of each frame if more.
    pub time_limit: Option<Duration>,
    /// The most pairs in a frame.
    pub pair_limit: usize,
    /// The SIMD level of the built-in strategies. Default: the best that there is.
    pub simd: SimdLevel,
    /// Whether to show progress when standard error is a terminal. Default: no.
    pub progress: bool,
    /// Set it from any thread to end the race with the rows that are finished.
    pub stop: Arc<AtomicBool>,
}

impl Default for Race {
    fn default() -> Self {
        let scenes = Scene::STANDARD.iter().chain([&Scene::MostlyStatic]);
        Self {
            inputs: scenes.map(|&scene| scene.into()).collect(),
            contenders: Strategy::ALL
                .iter()
                .map(|&strategy| strategy.into())
                .collect(),
            sizes: vec![100, 1_000, 10_000, 100_000],
            scales: vec![1.0],
            dimensions: vec![2],
            threads: Vec::new(),
            seed: 1,
            frames: None,
            start: 0,
            time_limit: None,
            pair_limit: Pairs::DEFAULT_LIMIT,
            simd: SimdLevel::detect(),
            progress: false,
            stop: Arc::default(),
        }
    }
}

impl Race {
    /// Runs it. A wrong answer is a row of the results, not an error.
    ///
    /// # Errors
    /// If a setting is out of range, a name is used twice, or an input cannot be read or has
    /// too many pairs.
    pub fn run(&self) -> Result<Results, Error> {
        self.check()?;
        let surveys = self.inputs.iter().map(Input::survey);
        let surveys: Vec<Survey> = surveys.collect::<Result<_, _>>()?;
        let mut results = Results::new(Machine::detect(self.simd), self.seed);
        let pools = self.pools(results.machine().threads)?;
        let progress = self.progress_bar();

        let mut heats = Vec::new();
        for (input, survey) in self.inputs.iter().zip(&surveys) {
            let sizes = self.sizes_of(input);
            for dimensions in survey
                .dimensions
                .map_or(ascending(&self.dimensions), |own| vec![own])
            {
                for (index, &size) in sizes.iter().enumerate() {
                    let all_pools = !self.threads.is_empty() || index + 1 == sizes.len();
                    let pools = if all_pools { &pools } else { &pools[..1] };
                    let heat = Heat {
                        race: self,
                        input,
                        survey,
                        size,
                        pools,
                        progress: &progress,
                    };
                    heats.push((heat, dimensions, index == 0));
                }
            }
        }
        progress.set_length(heats.len() as u64);
        let patience = (PATIENCE / heats.len() as f64).clamp(3.0, 20.0);
        for (heat, dimensions, opens_input) in heats {
            let (run, notes): (fn(&_, _) -> _, fn(&_) -> _) = match dimensions {
                2 => (Heat::run::<2>, notes::<2>),
                _ => (Heat::run::<3>, notes::<3>),
            };
            let Some(rows) = run(&heat, patience)? else {
                results.0.interrupted = true;
                break;
            };
            // Two scales of a tiny input can come to the same size. The later one stands.
            results
                .0
                .rows
                .retain(|earlier| rows.iter().all(|row| row.field() != earlier.field()));
            results.0.rows.extend(rows);
            if opens_input {
                results.0.inputs.push(notes(&heat)?);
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

    fn check(&self) -> Result<(), Error> {
        check_names("input", self.inputs.iter().map(|input| input.name.as_str()))?;
        check_names("strategy", self.contenders.iter().map(Contender::name))?;
        if self.sizes.is_empty() || self.scales.is_empty() || self.dimensions.is_empty() {
            return Err(Error::new(
                "a race needs a size, a scale and a number of dimensions",
            ));
        }
        if let Some(scale) = self.scales.iter().find(|scale| !SCALES.contains(scale)) {
            let (low, high) = SCALES.into_inner();
            return Err(Error::new(format!(
                "a scale must be from {low} to {high}, not {scale}"
            )));
        }
        if self.simd > SimdLevel::detect() {
            let (asked, best) = (self.simd, SimdLevel::detect());
            return Err(Error::new(format!(
                "the SIMD level is {asked}, but this CPU has nothing above {best}"
            )));
        }
        let frames = self.frames.as_slice();
        for (what, values, range) in [
            ("a size", self.sizes.as_slice(), 1..=Options::MAX_BODIES),
            ("the dimensions", &self.dimensions, 2..=3),
            ("the threads", &self.threads, 1..=MOST_THREADS),
            ("the frames", frames, FRAMES),
        ] {
            if let Some(value) = values.iter().find(|value| !range.contains(value)) {
                let (low, high) = range.into_inner();
                return Err(Error::new(format!(
                    "{what} must be from {low} to {high}, not {value}"
                )));
            }
        }
        Ok(())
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

fn check_names<'a>(what: &str, mut names: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let mut seen = BTreeSet::new();
    match names.find(|&name| !seen.insert(name)) {
        Some(name) => Err(Error::new(format!("the {what} `{name}` is entered twice"))),
        None if seen.is_empty() => Err(Error::new(format!("a race needs at least one {what}"))),
        None => Ok(()),
    }
}

/// The words and the picture that introduce a heat's input.
fn notes<const D: usize>(heat: &Heat<'_>) -> Result<InputNotes, Error> {
    let Heat {
        race,
        input,
        survey,
        ..
    } = *heat;
    let mut frame = Boxes::<D>::new();
    input.feed(survey, PICTURE_BODIES, race.seed, race.start)?(&mut frame)?;
    let description = match (
        &input.source,
        survey.frames.map(|frames| frames - race.start),
    ) {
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
        warnings: survey.warnings.clone(),
        picture: Picture::of(frame.view(), survey.round),
    })
}
