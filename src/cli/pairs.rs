//! `marbles pairs`: the touching pairs of one frame of an input.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::input::{INPUT_HELP, Input};
use super::options::{self, FileOptions, MachineOptions, SceneOptions, WrapOptions, count, length};
use super::outcome::{Failure, Outcome, print, print_json};
use super::outputs::{self, Taken};
use crate::SimdLevel;
use crate::broad::{NeighbourFinder, Pairs, Stats, Strategy};
use crate::formats::{self, AXES, AtomicFile, Frame, Space, Touch};
use crate::lab::Contender;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(help = INPUT_HELP)]
    input: PathBuf,
    /// A strategy in place of the search that suits the input; it never changes the answer
    #[arg(long, value_name = "NAME", value_parser = options::strategy())]
    broad_phase: Option<Strategy>,
    /// Pair the bodies' boxes, and not the circles or spheres themselves
    #[arg(long)]
    boxes: bool,
    /// Also count bodies with a gap of up to this length as touching
    #[arg(long, value_name = "T", default_value = "0", value_parser = length, allow_hyphen_values = true)]
    tolerance: f64,
    /// Write the pairs as CSV: rows of the input counted from 0, sorted
    #[arg(long, value_name = "PAIRS.csv")]
    out: Option<PathBuf>,
    /// The most pairs, or pairs of boxes, to find before giving up
    #[arg(long, value_name = "N", default_value_t = Pairs::DEFAULT_LIMIT, value_parser = count)]
    pair_limit: usize,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneOptions,
    #[command(flatten)]
    file: FileOptions,
    #[command(flatten)]
    wrap: WrapOptions,
    #[command(flatten)]
    machine: MachineOptions,
}

#[derive(Serialize)]
struct Answer {
    bodies: usize,
    dimensions: usize,
    pairs: usize,
    box_pairs: usize,
    tests: u64,
    ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    axis: Option<&'static str>,
    broad_phase: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    adapter: Option<String>,
    threads: usize,
    simd: &'static str,
    /// The axes that wrap, as in `xy`.
    wrapped: String,
    #[serde(skip)]
    axes: Vec<usize>,
    #[serde(skip)]
    boxes_only: bool,
    #[serde(skip)]
    used_boxes: bool,
}

/// What a search found.
struct Found {
    time: Duration,
    stats: Stats,
    pairs: usize,
    /// If circles were tested after their boxes.
    box_pairs: Option<usize>,
    /// Whether a broad phase took part.
    used_boxes: bool,
}

pub(super) fn execute(args: Args) -> Outcome {
    let input = Input::resolve(&args.input)?;
    input.refuse_unused(&args.scene, &args.file)?;
    let simd = args.machine.start()?;
    let adapter = super::options::open_adapter(args.broad_phase.unwrap_or_default())?;
    let (wrap, taken) = (args.wrap.wrap(), &mut Taken::default());
    let frame = input.frame(&args.scene, &args.file, taken)?;
    let space = args
        .touch()
        .check_sides(&frame, &wrap)
        .and_then(|()| frame.space(&wrap));
    let mut space = space.map_err(|cause| args.failure(cause))?;
    if args.scene.dimensions == Some(3) {
        space.axes = vec![0, 1, 2];
    }
    let [mut out] = taken.open([("--out", args.out.as_deref())])?;
    let found = match space.axes.len() {
        2 => args.search::<2>(&frame, &space, simd, &mut out),
        _ => args.search::<3>(&frame, &space, simd, &mut out),
    }?;
    outputs::commit([out])?;
    let answer = Answer {
        ms: found.time.as_nanos() as f64 / 1e6,
        bodies: frame.len(),
        dimensions: space.axes.len(),
        pairs: found.pairs,
        box_pairs: found.box_pairs.unwrap_or(found.pairs),
        tests: found.stats.tests,
        axis: found.stats.axis.map(|axis| AXES[space.axes[axis]]),
        broad_phase: match found.used_boxes {
            true => args.broad_phase.unwrap_or_default().name(),
            false => Contender::NEIGHBOURS,
        },
        adapter,
        threads: rayon::current_num_threads(),
        simd: simd.name(),
        wrapped: space.wrapped_axes(),
        axes: space.axes,
        boxes_only: args.boxes || !frame.is_round(),
        used_boxes: found.used_boxes,
    };
    if args.json {
        print_json(&answer)
    } else {
        print(answer)
    }
}

impl Args {
    fn failure(&self, cause: impl Display) -> Failure {
        Failure::input(format!("{}: {cause}", self.input.display()))
    }

    fn touch(&self) -> Touch {
        Touch {
            as_boxes: self.boxes,
            tolerance: self.tolerance,
        }
    }

    fn search<const D: usize>(
        &self,
        frame: &Frame,
        space: &Space,
        simd: SimdLevel,
        out: &mut Option<AtomicFile>,
    ) -> Outcome<Found> {
        let cell = space.cell::<D>().map_err(|cause| self.failure(cause))?;
        let (round, start) = (frame.is_round(), Instant::now());
        let finder = self
            .broad_phase
            .map(|strategy| NeighbourFinder::new(strategy.build_at(simd)));
        let mut finder =
            (finder.unwrap_or_default().with_simd(simd)).with_pair_limit(self.pair_limit);
        let outcome = self
            .touch()
            .find(&mut finder, frame.rows(space), round, &cell);
        let (mut found, time) = (
            outcome.map_err(|error| self.failure(error))?,
            start.elapsed(),
        );
        if let Some(file) = out {
            found.sort();
            formats::write_neighbours(file, found.pairs(), &space.axes, space.wraps())?;
        }
        let mut found = Found {
            time,
            stats: found.stats,
            pairs: found.pairs().len(),
            box_pairs: found.box_pairs.filter(|_| round && !self.boxes),
            used_boxes: found.box_pairs.is_some(),
        };
        // The JSON counts the boxes too, which the search of spheres never pairs.
        if self.json && !found.used_boxes {
            let touch = Touch {
                as_boxes: true,
                ..self.touch()
            };
            let boxes = touch.find(&mut finder, frame.rows(space), round, &cell);
            found.box_pairs = Some(boxes.map_err(|error| self.failure(error))?.pairs().len());
        }
        Ok(found)
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axes: Vec<&str> = self.axes.iter().map(|&axis| AXES[axis]).collect();
        let wrapped = match self.wrapped.as_str() {
            "" => String::new(),
            axes => format!(", wrapped in {axes}"),
        };
        writeln!(
            f,
            "{} pairs among {} bodies in {} dimensions ({}){wrapped}",
            self.pairs,
            self.bodies,
            self.dimensions,
            axes.join(", ")
        )?;
        let possible = self.bodies as u64 * (self.bodies as u64).saturating_sub(1) / 2;
        let width = possible.max(self.tests).to_string().len() + 2;
        if self.wrapped.is_empty() {
            writeln!(f, "{possible:>width$}  possible pairs")?;
        }
        match self.axis {
            Some(axis) => writeln!(
                f,
                "{:>width$}  candidates in the sweep interval along {axis}",
                self.tests
            )?,
            None => writeln!(f, "{:>width$}  candidates examined", self.tests)?,
        }
        if self.used_boxes {
            writeln!(f, "{:>width$}  boxes overlap or touch", self.box_pairs)?;
        }
        if !self.boxes_only {
            writeln!(
                f,
                "{:>width$}  {} touch",
                self.pairs,
                if self.dimensions == 2 {
                    "circles"
                } else {
                    "spheres"
                }
            )?;
        }
        write!(
            f,
            "{:.3} ms with broad phase {}, threads {}, SIMD {}",
            self.ms, self.broad_phase, self.threads, self.simd
        )
    }
}
