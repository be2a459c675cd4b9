//! `marbles pairs`: the touching pairs of one frame of an input.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::input::{INPUT_HELP, Input};
use super::options::{self, FileOptions, MachineOptions, SceneOptions, WrapOptions, count, length};
use super::outcome::{Failure, Outcome, print, print_json, warn};
use super::outputs;
use crate::SimdLevel;
use crate::broad::{Boxes, CircleFinder, NeighbourFinder, Pairs, Stats, Strategy};
use crate::engine::with_world;
use crate::formats::{self, AXES, AtomicFile, BodyFile, Frame, Length, ReadOptions, Space};

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(help = INPUT_HELP)]
    input: PathBuf,
    /// The strategy that finds the pairs; it never changes the answer
    #[arg(long, value_name = "NAME", value_parser = options::strategy(), default_value_t)]
    broad_phase: Strategy,
    /// Pair the bodies' boxes, and not the circles or spheres themselves
    #[arg(long)]
    boxes: bool,
    /// Also count bodies with a gap of up to this length as touching
    #[arg(long, value_name = "T", default_value = "0", value_parser = length, allow_hyphen_values = true)]
    tolerance: Length,
    /// Decide by the file's numbers in 64-bit floats, as --wrap always does
    #[arg(long)]
    double: bool,
    /// Write the pairs as CSV: rows of the input counted from 0, sorted
    #[arg(long, value_name = "PAIRS.csv")]
    out: Option<PathBuf>,
    /// The most pairs of boxes to find before giving up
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
}

/// What a search found.
struct Found {
    time: Duration,
    stats: Stats,
    pairs: usize,
    /// If circles were tested after their boxes.
    box_pairs: Option<usize>,
}

pub(super) fn execute(args: Args) -> Outcome {
    let input = Input::resolve(&args.input)?;
    input.refuse_unused(&args.scene, &args.file)?;
    let simd = args.machine.start()?;
    let adapter = super::options::open_adapter(args.broad_phase)?;
    let wrap = args.wrap.wrap();
    let options = ReadOptions {
        double: args.double || wrap.is_some(),
        wrap,
        ..args.file.read_options()
    };
    let frame = args.frame(&input, &options)?;
    let mut space = frame
        .space(options.wrap.as_ref())
        .map_err(|cause| args.failure(cause))?;
    if args.scene.dimensions == Some(3) {
        space.axes = vec![0, 1, 2];
    }
    let [mut out] = outputs::open(&args.input, [("--out", args.out.as_deref())])?;
    let found = match (options.double, space.axes.len()) {
        (false, 2) => args.search::<2>(&frame, simd, &mut out),
        (false, _) => args.search::<3>(&frame, simd, &mut out),
        (true, 2) => args.search_precisely::<2>(&frame, &space, simd, &mut out),
        (true, _) => args.search_precisely::<3>(&frame, &space, simd, &mut out),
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
        broad_phase: args.broad_phase.name(),
        adapter,
        threads: rayon::current_num_threads(),
        simd: simd.name(),
        wrapped: space.wrapped_axes(),
        axes: space.axes,
        boxes_only: found.box_pairs.is_none(),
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

    fn frame(&self, input: &Input, options: &ReadOptions) -> Outcome<Frame> {
        let box_scene = match input {
            Input::Scene(scene) if !scene.is_world() => Some((*scene, self.scene.of(*scene))),
            _ => None,
        };
        Ok(match (box_scene, input) {
            (Some((scene, options)), _) if self.scene.dimensions == Some(3) => {
                let swarm = scene.swarm::<3>(&options)?;
                Frame::of_circles(swarm.centers(), swarm.radii())
            }
            (Some((scene, options)), _) => {
                let swarm = scene.swarm::<2>(&options)?;
                Frame::of_circles(swarm.centers(), swarm.radii())
            }
            (None, Input::BodyFile(path)) => {
                let (frame, warnings) = BodyFile::one_frame(path, options)?;
                warnings.iter().for_each(warn);
                if !options.double && frame.is_rounded(self.tolerance.single) {
                    warn(format!(
                        "{}: the bodies are so far from the origin that 32-bit floats may get close pairs wrong; --double is exact",
                        path.display()
                    ));
                }
                frame
            }
            (None, _) => {
                with_world!(input.world(&self.scene, &self.file)?.world, world => Frame::of_world(&world))
            }
        })
    }

    fn search<const D: usize>(
        &self,
        frame: &Frame,
        simd: SimdLevel,
        out: &mut Option<AtomicFile>,
    ) -> Outcome<Found> {
        let (mut pairs, tolerance) = (Pairs::with_limit(self.pair_limit), self.tolerance.single);
        let (start, mut strategy) = (Instant::now(), self.broad_phase.build_at::<D>(simd));
        let outcome = match frame.circles::<D>().filter(|_| !self.boxes) {
            Some((center, radius)) => {
                let circles =
                    (0..frame.len()).map(|row| (center.map(|column| column[row]), radius[row]));
                let stats = CircleFinder::new(strategy).find_pairs(circles, tolerance, &mut pairs);
                stats.map(|stats| (stats.broad, Some(stats.box_pairs)))
            }
            None => {
                let mut boxes = Boxes::new();
                let filled = frame.fill_boxes(tolerance, &mut boxes);
                filled.and_then(|()| Ok((strategy.find_pairs(boxes.view(), &mut pairs)?, None)))
            }
        };
        let ((stats, box_pairs), time) = (
            outcome.map_err(|error| self.failure(error))?,
            start.elapsed(),
        );
        if let Some(file) = out {
            pairs.sort();
            formats::write_pairs(file, pairs.as_slice())?;
        }
        Ok(Found {
            time,
            stats,
            pairs: pairs.len(),
            box_pairs,
        })
    }

    fn search_precisely<const D: usize>(
        &self,
        frame: &Frame,
        space: &Space,
        simd: SimdLevel,
        out: &mut Option<AtomicFile>,
    ) -> Outcome<Found> {
        let (cell, tolerance) = (
            space.cell::<D>().map_err(|cause| self.failure(cause))?,
            self.tolerance.double,
        );
        let (rows, round, start) = (
            frame.precise::<D>(space),
            frame.circles::<2>().is_some(),
            Instant::now(),
        );
        let mut finder = NeighbourFinder::new(self.broad_phase.build_at(simd))
            .with_simd(simd)
            .with_pair_limit(self.pair_limit);
        let around = |[center, radius]: [[f64; D]; 2]| {
            (center.map(|c| c - radius[0]), center.map(|c| c + radius[0]))
        };
        let outcome = match (round, self.boxes) {
            (true, false) => finder.find(
                rows.map(|[center, radius]| (center, radius[0])),
                tolerance,
                &cell,
            ),
            (true, true) => finder.find_boxes(rows.map(around), tolerance, &cell),
            (false, _) => finder.find_boxes(rows.map(Into::into), tolerance, &cell),
        };
        let (mut found, time) = (
            outcome.map_err(|error| self.failure(error))?,
            start.elapsed(),
        );
        if let Some(file) = out {
            found.sort();
            formats::write_neighbours(
                file,
                found.pairs(),
                &space.axes,
                !space.wrapped_axes().is_empty(),
            )?;
        }
        Ok(Found {
            time,
            stats: found.stats,
            pairs: found.pairs().len(),
            box_pairs: found.box_pairs.filter(|_| round && !self.boxes),
        })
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
        writeln!(f, "{:>width$}  boxes overlap or touch", self.box_pairs)?;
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
