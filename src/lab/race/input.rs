//! What a race runs on.

use std::any::Any;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::broad::Boxes;
use crate::engine::{AnyWorld, with_world};
use crate::formats::{ReadOptions, Wrap, read_bodies};
use crate::generic::{D2, D3, Dimension, World};
use crate::lab::Error;
use crate::lab::scenes::{DT, Options, Scene};

/// A source of frames: a built-in scene, a world, a body file, or boxes of your own.
///
/// ```
/// use marbles::broad::Boxes;
/// use marbles::lab::{Input, Race};
///
/// let mut frame = Boxes::new();
/// frame.set_circles((0..40).map(|i| ([i as f32, 0.0], 0.6)), 0.0)?;
/// let mut race = Race::default();
/// race.inputs = vec![Input::frames("beads", vec![frame])];
/// assert_eq!(race.run()?.rows()[0].pairs, 39);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Input {
    pub(super) name: String,
    pub(super) source: Source,
    /// A scene's own seed, in place of the race's.
    pub(super) seed: Option<u64>,
    /// The file that it came from.
    path: Option<PathBuf>,
}

#[derive(Clone)]
pub(super) enum Source {
    Scene(Scene, Options),
    World {
        /// A `Snapshot` in so many `dimensions`.
        start: Arc<dyn Any + Send + Sync>,
        dimensions: usize,
        dt: f32,
    },
    File(PathBuf, ReadOptions),
    Frames {
        /// A `Vec<Boxes<D>>`, where `D` is `dimensions`.
        frames: Arc<dyn Any + Send + Sync>,
        dimensions: usize,
    },
}

impl Input {
    /// A built-in scene with the density, spread and speed of `options`. The race gives it
    /// its sizes and its seed.
    pub fn scene(scene: Scene, options: Options) -> Self {
        let changed = |factor: f32| (factor != 1.0).then_some(factor);
        let variations = [
            ("density", changed(options.density)),
            ("spread", options.spread),
            ("speed", changed(options.speed)),
        ];
        let words =
            (variations.iter()).filter_map(|&(name, value)| Some(format!(" {name}={}", value?)));
        let order = match options.shuffled {
            Some(true) => " shuffled",
            _ => "",
        };
        let name = format!("{scene}{}{order}", words.collect::<String>());
        Self::new(name, Source::Scene(scene, options))
    }

    /// The same scene with a seed of its own, which is added to its name. Other inputs have none.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        if let Source::Scene(..) = self.source {
            (self.name, self.seed) = (format!("{} seed={seed}", self.name), Some(seed));
        }
        self
    }

    /// The frames of a copy of `world`, as it is stepped by `dt`.
    pub fn world(name: impl Into<String>, world: &World<D2>, dt: f32) -> Self {
        Self::of_world(name.into(), world, dt)
    }

    /// The same for a world of spheres.
    pub fn world_3d(name: impl Into<String>, world: &World<D3>, dt: f32) -> Self {
        Self::of_world(name.into(), world, dt)
    }

    pub(crate) fn of_world<S: Dimension>(name: String, world: &World<S>, dt: f32) -> Self {
        let (start, dimensions) = (Arc::new(world.snapshot()), S::LEN);
        Self::new(
            name,
            Source::World {
                start,
                dimensions,
                dt,
            },
        )
    }

    /// A file or folder of bodies, which the race reads a few frames at a time. It wraps on the sides
    /// that it says are periodic. Results name it without its folder.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self::file_with(path.as_ref(), ReadOptions::default())
    }

    pub(crate) fn file_with(path: &Path, options: ReadOptions) -> Self {
        Self::new(String::new(), Source::File(path.to_owned(), options)).named_after(path)
    }

    /// The same file in its periodic cell, as with `--wrap`, or in open space, as with `--no-wrap`.
    #[must_use]
    pub fn with_wrap(mut self, wraps: bool) -> Self {
        if let Source::File(_, options) = &mut self.source {
            options.wrap = if wraps { Wrap::ALWAYS } else { Wrap::Never };
        }
        self
    }

    pub(crate) fn named_after(self, path: &Path) -> Self {
        Self {
            name: title(path),
            path: Some(path.to_owned()),
            ..self
        }
    }

    /// The same inputs, with a number after each file that has the name of another input.
    pub(super) fn named_apart(inputs: &[Self]) -> Vec<Self> {
        let numbered = |(index, input): (usize, &Self)| {
            let comes_first = |&(place, other): &(usize, &Self)| {
                other.name == input.name
                    && other.path != input.path
                    && (place < index || other.path.is_none())
            };
            match inputs.iter().enumerate().filter(comes_first).count() {
                earlier @ 1.. if input.path.is_some() => Self {
                    name: format!("{} ({})", input.name, earlier + 1),
                    ..input.clone()
                },
                _ => input.clone(),
            }
        };
        inputs.iter().enumerate().map(numbered).collect()
    }

    /// Frames that are already in memory. A row should be the same body in each.
    pub fn frames<const D: usize>(name: impl Into<String>, frames: Vec<Boxes<D>>) -> Self {
        let (frames, dimensions) = (Arc::new(frames), D);
        Self::new(name.into(), Source::Frames { frames, dimensions })
    }

    fn new(name: String, source: Source) -> Self {
        Self {
            name,
            source,
            seed: None,
            path: None,
        }
    }

    /// What a built-in scene is, in a line.
    pub(super) fn description(&self, dimensions: usize, seed: u64) -> Option<String> {
        let Source::Scene(scene, options) = self.source else {
            return None;
        };
        Some(scene.describe(dimensions, &options.with_seed(self.seed.unwrap_or(seed))))
    }

    pub(super) fn is_box_scene(&self) -> bool {
        matches!(self.source, Source::Scene(scene, _) if !scene.is_world())
    }

    /// It as a world, and the length of a step. Only a scene heeds `dimensions`, `bodies` and `seed`.
    pub(super) fn to_world(
        &self,
        dimensions: usize,
        bodies: usize,
        seed: u64,
    ) -> Result<(AnyWorld, f32), Error> {
        match &self.source {
            &Source::Scene(scene, options) => {
                let seed = self.seed.unwrap_or(seed);
                let options = Options {
                    bodies,
                    seed,
                    ..options
                };
                Ok((scene.world_in(dimensions, &options)?, DT))
            }
            Source::World {
                start,
                dimensions,
                dt,
            } => {
                let mut world = AnyWorld::empty(*dimensions);
                with_world!(&mut world, world => start.downcast_ref().map(|start| world.restore(start)));
                Ok((world, *dt))
            }
            Source::File(path, options) => {
                let loaded = read_bodies(path, options).map_err(Error::new)?;
                Ok((loaded.world, loaded.dt))
            }
            Source::Frames { .. } => Err(Error::new(format!(
                "{}: frames of boxes cannot be stepped; give a world",
                self.name
            ))),
        }
    }
}

/// What a report calls a file or a folder. Reports get passed around, so it leaves out where that lies.
pub(crate) fn title(path: &Path) -> String {
    let whole = path.canonicalize().unwrap_or_default();
    let name = path.file_name().or(whole.file_name());
    name.map_or("input".into(), |name| name.to_string_lossy().into_owned())
}

impl From<Scene> for Input {
    fn from(scene: Scene) -> Self {
        Self::scene(scene, Options::new(0))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Input").field(&self.name).finish()
    }
}
