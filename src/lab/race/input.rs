//! What a race runs on.

use std::any::Any;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::broad::Boxes;
use crate::formats::ReadOptions;
use crate::lab::scenes::{Options, Scene};
use crate::{Snapshot, World};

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
}

#[derive(Clone)]
pub(super) enum Source {
    Scene(Scene, Options),
    World {
        start: Arc<Snapshot>,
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
        Self {
            name: scene.name().to_owned() + &words.collect::<String>(),
            source: Source::Scene(scene, options),
        }
    }

    /// The frames of a copy of `world`, as it is stepped by `dt`.
    pub fn world(name: impl Into<String>, world: &World, dt: f32) -> Self {
        Self {
            name: name.into(),
            source: Source::World {
                start: Arc::new(world.snapshot()),
                dt,
            },
        }
    }

    /// A table or a LAMMPS dump, which the race reads a few frames at a time.
    pub fn file(path: impl AsRef<Path>) -> Self {
        Self::file_with(path.as_ref(), ReadOptions::default())
    }

    pub(crate) fn file_with(path: &Path, options: ReadOptions) -> Self {
        Self {
            name: path.display().to_string(),
            source: Source::File(path.to_owned(), options),
        }
    }

    /// Frames that are already in memory. A row should be the same body in each.
    pub fn frames<const D: usize>(name: impl Into<String>, frames: Vec<Boxes<D>>) -> Self {
        Self {
            name: name.into(),
            source: Source::Frames {
                frames: Arc::new(frames),
                dimensions: D,
            },
        }
    }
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
