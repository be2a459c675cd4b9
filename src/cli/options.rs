//! The options that several commands share, and the parsers of their values.

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use super::outcome::{Failure, Outcome, note};
use crate::SimdLevel;
use crate::broad::Strategy;
use crate::formats::{AXES, ReadOptions, Which, Wrap};
use crate::lab::scenes::{self, Scene};

const MAX_THREADS: usize = 1024;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Machine")]
pub(super) struct MachineOptions {
    /// Worker threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub(super) threads: Option<usize>,
    /// Force a lower SIMD level: scalar, portable, avx2 or avx512 [default: the best that the CPU has]
    #[arg(long, value_name = "LEVEL")]
    pub(super) simd: Option<SimdLevel>,
}

impl MachineOptions {
    /// Starts the worker threads, and gives the SIMD level to use.
    pub(super) fn start(&self) -> Outcome<SimdLevel> {
        let level = self.simd.unwrap_or_else(SimdLevel::detect);
        level
            .checked()
            .map_err(|cause| Failure::input(format!("--simd {level}: {cause}")))?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        pool.build_global().map_err(|error| {
            Failure::input(format!(
                "cannot start the threads: {error}; ask for fewer with --threads"
            ))
        })?;
        Ok(level)
    }
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Built-in scenes")]
pub(super) struct SceneOptions {
    /// How many bodies, such as 5000 or 100k [default: the scene's own]
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub(super) bodies: Option<usize>,
    /// The seed of the scene's random numbers [default: 1]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// Circles (2) or spheres (3) [default: 2; `export` makes a box scene 3D]
    #[arg(long, value_name = "D", value_parser = RangedU64ValueParser::<usize>::new().range(2..=3))]
    pub(super) dimensions: Option<usize>,
}

impl SceneOptions {
    pub(super) fn of(&self, scene: Scene) -> scenes::Options {
        let options = scenes::Options::new(self.bodies.unwrap_or(scene.default_bodies()));
        self.seed.map_or(options, |seed| options.with_seed(seed))
    }
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Body files")]
pub(super) struct RowOptions {
    /// The radius of every body, in place of a column
    #[arg(long, value_name = "R", value_parser = length, allow_hyphen_values = true)]
    radius: Option<f64>,
    /// The distance within which points are a pair: the same as --radius D/2
    #[arg(long, value_name = "D", value_parser = length, allow_hyphen_values = true, conflicts_with = "radius")]
    cutoff: Option<f64>,
    /// The names of the columns in place of a header, such as x,y,radius; - skips a column
    #[arg(long, value_name = "LIST", value_parser = column, value_delimiter = ',', allow_hyphen_values = true)]
    columns: Option<Vec<String>>,
    /// For a LAMMPS data file that does not name its style, such as full; a hybrid with its sub-styles in order, such as hybrid,bond,sphere
    #[arg(long, value_name = "NAME")]
    atom_style: Option<String>,
}

/// The options of a body file, for a command that may take just one of its frames.
#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Body files")]
pub(super) struct FileOptions {
    #[command(flatten)]
    pub(super) rows: RowOptions,
    /// The frame of a recording to take, counted from 0 [default: 0]
    #[arg(long, value_name = "N|last", value_parser = which, allow_negative_numbers = true)]
    pub(super) frame: Option<Which>,
}

impl FileOptions {
    pub(super) fn read_options(&self) -> ReadOptions {
        ReadOptions {
            radius: self
                .rows
                .radius
                .or(self.rows.cutoff.map(|cutoff| cutoff / 2.0)),
            columns: self.rows.columns.clone(),
            frame: self.frame,
            atom_style: self.rows.atom_style.clone(),
            ..ReadOptions::default()
        }
    }

    /// Each flag, and whether it was given.
    pub(super) fn given(&self) -> [(&'static str, bool); 5] {
        [
            ("--radius", self.rows.radius.is_some()),
            ("--cutoff", self.rows.cutoff.is_some()),
            ("--columns", self.rows.columns.is_some()),
            ("--frame", self.frame.is_some()),
            ("--atom-style", self.rows.atom_style.is_some()),
        ]
    }
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Periodic cells")]
pub(super) struct WrapOptions {
    /// Pairs meet across the sides of the file's cell, or those named, as in --wrap=xy [default: across those that the file calls periodic]
    #[arg(long, value_name = "AXES", value_parser = axes, num_args = 0..=1, require_equals = true)]
    wrap: Option<Option<[bool; 3]>>,
    /// Open space, even if the file is periodic
    #[arg(long, conflicts_with_all = ["wrap", "cell"])]
    no_wrap: bool,
    /// An upright cell, for an input that has none; it implies --wrap
    #[arg(long, value_name = "LX,LY[,LZ]", value_parser = edge, value_delimiter = ',', allow_hyphen_values = true)]
    cell: Option<Vec<f64>>,
}

impl WrapOptions {
    pub(super) fn wrap(&self) -> Wrap {
        match (self.wrap, &self.cell) {
            _ if self.no_wrap => Wrap::Never,
            (None, None) => Wrap::AsStated,
            (axes, lengths) => Wrap::Asked {
                axes: axes.flatten(),
                lengths: lengths.clone(),
            },
        }
    }
}

fn axes(text: &str) -> Result<[bool; 3], &'static str> {
    let text = text.to_lowercase().replace(',', "");
    let valid = !text.is_empty() && text.chars().all(|letter| "xyz".contains(letter));
    valid
        .then(|| AXES.map(|axis| text.contains(axis)))
        .ok_or("expected some of x, y and z, such as xy")
}

fn edge(text: &str) -> Result<f64, String> {
    positive(text).and(length(text))
}

fn which(text: &str) -> Result<Which, &'static str> {
    match text {
        "last" => Ok(Which::Last),
        _ => count(text)
            .map(Which::Frame)
            .map_err(|_| "expected a frame's number from 0 up, or `last`"),
    }
}

/// A number from 0 up, in `f64`.
pub(super) fn length(text: &str) -> Result<f64, String> {
    non_negative(text)?;
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let [top, bottom] = [top, bottom].map(|text| text.trim().parse::<f64>().unwrap_or(f64::NAN));
    Ok(top / bottom)
}

/// Refuses the first of the options that was given.
pub(super) fn refuse(options: &[(&str, bool)], reason: &str) -> Outcome {
    match options.iter().find(|(_, given)| *given) {
        Some((name, _)) => Err(Failure::input(format!(
            "{} does not apply: {reason}",
            name.replace('_', "-")
        ))),
        None => Ok(()),
    }
}

/// A whole number, as in `10000`, `10_000`, `1e4`, `10k` or `1M`.
pub(super) fn count(text: &str) -> Result<usize, String> {
    let text = text.trim().replace('_', "");
    let scaled = text.replace(['k', 'K'], "e3").replace(['m', 'M'], "e6");
    let whole = scaled
        .parse::<f64>()
        .ok()
        .filter(|value| value.fract() == 0.0 && (0.0..usize::MAX as f64).contains(value));
    (text.parse().ok().or(whole.map(|value| value as usize)))
        .ok_or_else(|| "expected a whole number from 0 up, such as 5000, 100k or 1M".to_owned())
}

pub(super) fn threads(text: &str) -> Result<usize, String> {
    let threads = text
        .trim()
        .parse()
        .ok()
        .filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("expected a number of threads from 1 to {MAX_THREADS}"))
}

/// A finite number, or a fraction such as `1/60`.
pub(super) fn finite(text: &str) -> Result<f32, String> {
    let number = |text: &str| text.trim().parse::<f32>().ok();
    let value = match text.split_once('/') {
        Some((top, bottom)) => number(top)
            .zip(number(bottom))
            .map(|(top, bottom)| top / bottom),
        None => number(text),
    };
    value
        .filter(|value| value.is_finite())
        .ok_or_else(|| "expected a finite number, such as 0.5".to_owned())
}

pub(super) fn non_negative(text: &str) -> Result<f32, String> {
    finite(text).and_then(|value| {
        if value < 0.0 {
            Err("it cannot be negative".to_owned())
        } else {
            Ok(value)
        }
    })
}

pub(super) fn positive(text: &str) -> Result<f32, String> {
    finite(text).and_then(|value| {
        if value > 0.0 {
            Ok(value)
        } else {
            Err("it must be above 0".to_owned())
        }
    })
}

fn column(name: &str) -> Result<String, String> {
    Ok(name.trim().to_owned())
}

pub(super) fn strategy() -> impl TypedValueParser<Value = Strategy> {
    let names = Strategy::ALL
        .iter()
        .map(|strategy| PossibleValue::new(strategy.name()));
    let gpu = PossibleValue::new("gpu").hide(!cfg!(feature = "gpu"));
    PossibleValuesParser::new(names.chain([gpu])).try_map(|name| name.parse::<Strategy>())
}

/// Names the adapter that a strategy needs, or fails for the lack of one.
pub(super) fn open_adapter(strategy: Strategy) -> Outcome<Option<String>> {
    let adapter = strategy.adapter().transpose()?;
    Ok(adapter.inspect(|adapter| note(format_args!("the adapter is {adapter}"))))
}
