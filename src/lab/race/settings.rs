//! What to race, and the ranges that its settings must be in.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::input::Input;
use crate::SimdLevel;
use crate::broad::{Pairs, Strategy};
use crate::lab::scenes::{Options, Scene};
use crate::lab::{Contender, Error, Results};

/// A confidence interval needs six rounds.
const FRAMES: std::ops::RangeInclusive<usize> = 6..=10_000_000;
const SCALES: std::ops::RangeInclusive<f32> = 0.001..=1_000.0;
const MOST_THREADS: usize = 1024;

/// What to race, and how. The default is the race of `marbles compare` with no arguments.
///
/// The [module's page](crate::lab) has an example.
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
    /// The dimensions of each built-in scene. Other inputs have their own, and a world scene stays 2D
    /// in a race of pairs that has box scenes too. Default: 2.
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
    /// Whether to time whole steps of worlds, in place of the search for pairs. `frames` is then
    /// all the steps to take, 600 by default. Default: no.
    pub whole_step: bool,
    /// For whole steps: settings of a scene file, or `simd`, each with the values to race.
    /// Every combination gets a row. Default: none.
    pub vary: Vec<(String, Vec<String>)>,
    /// Whether to time the pairs of circles or spheres, in place of those of their boxes. Default: no.
    pub spheres: bool,
    /// Earlier results, for [`Results::against`]. A row that looks slower than in them is repeated. Default: none.
    pub baseline: Option<Results>,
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
            whole_step: false,
            vary: Vec::new(),
            spheres: false,
            baseline: None,
        }
    }
}

impl Race {
    pub(super) fn check(&self, inputs: &[Input]) -> Result<(), Error> {
        check_names("input", inputs.iter().map(|input| input.name.as_str()))?;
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
        if self.whole_step && self.scales != [1.0] {
            return Err(Error::new(
                "whole steps of a file are raced at its own size",
            ));
        }
        if !self.whole_step && !self.vary.is_empty() {
            return Err(Error::new(
                "settings can be varied only in a race of whole steps",
            ));
        }
        self.simd
            .checked()
            .map_err(|cause| Error::new(format!("the SIMD level is {}, but {cause}", self.simd)))?;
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
}

fn check_names<'a>(what: &str, mut names: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let mut seen = BTreeSet::new();
    match names.find(|&name| !seen.insert(name)) {
        Some(name) => Err(Error::new(format!("the {what} `{name}` is entered twice"))),
        None if seen.is_empty() => Err(Error::new(format!("a race needs at least one {what}"))),
        None => Ok(()),
    }
}
