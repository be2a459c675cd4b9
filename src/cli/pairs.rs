//! `marbles pairs`: the touching pairs of an input's first frame.

use std::fmt::{self, Display};
use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;

use super::input::{INPUT_HELP, Input};
use super::options::{
    self, FileOptions, MachineOptions, SceneOptions, count, non_negative, refuse,
};
use super::outcome::{Failure, Outcome, print, print_json, warn};
use super::outputs;
use crate::SimdLevel;
use crate::broad::{self, Boxes, CircleFinder, Pairs, Stats, Strategy};
use crate::formats::{self, AXES, BodyFile, Frame};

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
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = non_negative, allow_hyphen_values = true)]
    tolerance: f32,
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
    /// Circles (2) or spheres (3), for a box scene [default: 2]
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u8).range(2..=3))]
    dimensions: Option<u8>,
    #[command(flatten)]
    file: FileOptions,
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
    threads: usize,
    simd: &'static str,
    #[serde(skip)]
    axes: Vec<usize>,
    #[serde(skip)]
    boxes_only: bool,
}

pub(super) fn execute(args: Args) -> Outcome {
    let input = Input::resolve(&args.input)?;
    input.refuse_unused(&args.scene, &args.file)?;
    let simd = args.machine.start()?;
    let (frame, axes) = args.first_frame(&input)?;
    let [mut out] = outputs::open(&args.input, [("--out", args.out.as_deref())])?;
    let mut pairs = Pairs::with_limit(args.pair_limit);
    let search = if axes.len() == 2 {
        Args::search::<2>
    } else {
        Args::search::<3>
    };
    let start = Instant::now();
    let (stats, box_pairs) = search(&args, &frame, simd, &mut pairs)
        .map_err(|error| Failure::input(format!("{}: {error}", args.input.display())))?;
    let answer = Answer {
        ms: start.elapsed().as_nanos() as f64 / 1e6,
        bodies: frame.len(),
        dimensions: axes.len(),
        pairs: pairs.len(),
        box_pairs: box_pairs.unwrap_or(pairs.len()),
        tests: stats.tests,
        axis: stats.axis.map(|axis| AXES[axes[axis]]),
        broad_phase: args.broad_phase.name(),
        threads: rayon::current_num_threads(),
        simd: simd.name(),
        axes,
        boxes_only: box_pairs.is_none(),
    };
    if let Some(file) = &mut out {
        pairs.sort();
        formats::write_pairs(file, pairs.as_slice())?;
    }
    outputs::commit([out])?;
    if args.json {
        print_json(&answer)
    } else {
        print(answer)
    }
}

impl Args {
    /// The bodies, and the axes that matter.
    fn first_frame(&self, input: &Input) -> Outcome<(Frame, Vec<usize>)> {
        let box_scene = match input {
            Input::Scene(scene) if !scene.is_world() => Some((*scene, self.scene.of(*scene))),
            _ => None,
        };
        let misplaced = self.dimensions.is_some() && box_scene.is_none();
        refuse(
            &[("--dimensions", misplaced)],
            "it is for a built-in box scene, and this input has its own",
        )?;
        let frame = match (box_scene, input) {
            (Some((scene, options)), _) if self.dimensions == Some(3) => {
                let swarm = scene.swarm::<3>(&options)?;
                return Ok((
                    Frame::of_circles(swarm.centers(), swarm.radii()),
                    vec![0, 1, 2],
                ));
            }
            (Some((scene, options)), _) => {
                let swarm = scene.swarm::<2>(&options)?;
                Frame::of_circles(swarm.centers(), swarm.radii())
            }
            (None, Input::BodyFile(path)) => {
                let (frame, warnings) = BodyFile::first_frame(path, &self.file.read_options())?;
                warnings.iter().for_each(warn);
                frame
            }
            (None, _) => {
                let world = input.world(&self.scene, &self.file)?.world;
                let rows = world
                    .bodies()
                    .map(|(_, body)| (body.position.x, body.position.y, body.radius));
                let (x, y, radius): (Vec<f32>, Vec<f32>, Vec<f32>) = rows.collect();
                Frame::of_circles([&x, &y], &radius)
            }
        };
        let axes = frame.axes();
        Ok((frame, axes))
    }

    /// Also gives the count of box pairs, if the circles were tested after them.
    fn search<const D: usize>(
        &self,
        frame: &Frame,
        simd: SimdLevel,
        pairs: &mut Pairs,
    ) -> Result<(Stats, Option<usize>), broad::Error> {
        let mut strategy = self.broad_phase.build_at::<D>(simd);
        if let Some((center, radius)) = frame.circles::<D>().filter(|_| !self.boxes) {
            let circles =
                (0..frame.len()).map(|row| (center.map(|column| column[row]), radius[row]));
            let stats = CircleFinder::new(strategy).find_pairs(circles, self.tolerance, pairs)?;
            return Ok((stats.broad, Some(stats.box_pairs)));
        }
        let mut boxes = Boxes::new();
        frame.fill_boxes(self.tolerance, &mut boxes)?;
        Ok((strategy.find_pairs(boxes.view(), pairs)?, None))
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axes: Vec<&str> = self.axes.iter().map(|&axis| AXES[axis]).collect();
        writeln!(
            f,
            "{} pairs among {} bodies in {} dimensions ({})",
            self.pairs,
            self.bodies,
            self.dimensions,
            axes.join(", ")
        )?;
        let possible = self.bodies as u64 * (self.bodies as u64).saturating_sub(1) / 2;
        let width = possible.max(self.tests).to_string().len() + 2;
        writeln!(f, "{possible:>width$}  possible pairs")?;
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
