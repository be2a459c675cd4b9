//! `marbles export`: the frames of an input as a scene for the Broadmark benchmark.

use std::array::from_fn;
use std::path::PathBuf;

use super::input::{INPUT_HELP, Input};
use super::options::{FileOptions, RowOptions, SceneOptions, count};
use super::outcome::{Failure, Outcome, note};
use super::outputs::{self, Taken};
use crate::formats::{AtomicFile, Wrap, aabbs};
use crate::lab::scenes::Options;
use crate::lab::{self, Bodies};

const USUAL_FRAMES: usize = 100;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(help = INPUT_HELP)]
    input: PathBuf,
    /// The scene to write
    #[arg(long, value_name = "FILE.aabbs")]
    out: PathBuf,
    /// The frames to write, which are those that `compare` would race [default: a whole recording, otherwise 100]
    #[arg(long, value_name = "N", value_parser = count)]
    frames: Option<usize>,
    #[command(flatten)]
    scene: SceneOptions,
    #[command(flatten)]
    rows: RowOptions,
}

pub(super) fn execute(args: Args) -> Outcome {
    let input = Input::resolve(&args.input)?;
    let file = FileOptions {
        rows: args.rows.clone(),
        frame: None,
    };
    input.refuse_unused(&args.scene, &file)?;
    if !args.out.to_string_lossy().ends_with(aabbs::ENDING) || args.frames == Some(0) {
        return Err(Failure::input(
            "export writes one frame or more, to a file whose name ends in .aabbs",
        ));
    }
    let options = match input {
        Input::Scene(scene) => args.scene.of(scene),
        _ => Options::new(0),
    };
    let taken = &mut Taken::default();
    let source = input.raceable(&file, Wrap::Never, false, taken)?;
    let info = source.inspect(false)?;
    let recorded = info.frames.map(|frames| frames - info.start(0));
    let frames = args
        .frames
        .or(recorded)
        .unwrap_or(USUAL_FRAMES)
        .min(recorded.unwrap_or(usize::MAX));

    let mut files = taken.open([("--out", Some(&*args.out))])?;
    let write = match info.dimensions.or(args.scene.dimensions) {
        None if matches!(input, Input::Scene(scene) if scene.is_world()) => Args::write::<2>,
        Some(2) => Args::write::<2>,
        _ => Args::write::<3>,
    };
    for file in files.iter_mut().flatten() {
        write(&args, file, &source, &options, frames)?;
    }
    outputs::commit(files)?;
    let written = frames.max(aabbs::LEAST_FRAMES);
    note(format!("wrote {written} frames to {}", args.out.display()));
    Ok(())
}

impl Args {
    /// The header holds the bounds of all the frames, so they are made twice.
    fn write<const D: usize>(
        &self,
        file: &mut AtomicFile,
        input: &lab::Input,
        options: &Options,
        frames: usize,
    ) -> Outcome {
        let (info, name) = (input.inspect(false)?, self.input.display());
        let open = || input.frame_source::<D>(&info, options.bodies, options.seed, info.start(0));
        let (mut source, mut frame, mut objects) = (open()?, Bodies::default(), None);
        let mut world = ([f32::MAX; D], [f32::MIN; D]);
        for _ in 0..frames {
            source(&mut frame)?;
            if *objects.get_or_insert(frame.boxes.len()) != frame.boxes.len()
                || frame.boxes.is_empty()
            {
                return Err(Failure::input(format!(
                    "{name}: a Broadmark scene needs the same count of bodies, above 0, in every frame"
                )));
            }
            for (min, max) in frame.boxes.view().iter() {
                world = (
                    from_fn(|axis| min[axis].min(world.0[axis])),
                    from_fn(|axis| max[axis].max(world.1[axis])),
                );
            }
        }
        let written = frames.max(aabbs::LEAST_FRAMES);
        aabbs::write_header(
            file,
            &lab::title(&self.input),
            [frame.boxes.len(), written],
            world,
        )?;
        let mut source = open()?;
        for number in 0..written {
            // A lone frame is written again.
            if number < frames {
                source(&mut frame)?;
            }
            aabbs::write_boxes(file, frame.boxes.view().iter())?;
        }
        Ok(())
    }
}
