//! What an INPUT argument names.

use std::path::{Path, PathBuf};

use super::options::{FileOptions, SceneOptions, refuse};
use super::outcome::{Failure, Outcome, note, warn};
use crate::engine::{AnyWorld, with_world};
use crate::formats::{self, BodyFile, ReadOptions, Wrap, nearest};
use crate::lab::scenes::{self, Scene};
use crate::{Outline, lab, three};

pub(super) const INPUT_HELP: &str = "A built-in scene (see `marbles list`), a scene file (.toml), a file or folder of bodies (table, LAMMPS, XYZ or .aabbs), or a saved state";

pub(super) enum Input {
    Scene(Scene),
    SceneFile(PathBuf),
    State(PathBuf),
    BodyFile(PathBuf),
}

/// A world, and the time step that goes with it.
pub(super) struct Loaded {
    pub(super) world: AnyWorld,
    pub(super) dt: f32,
}

impl Input {
    pub(super) fn resolve(argument: &Path) -> Outcome<Self> {
        let (path, name) = (argument.to_owned(), argument.to_string_lossy());
        if let Ok(scene) = name.parse() {
            if path.is_file() {
                warn(format!(
                    "{name} is the built-in scene; write ./{name} for the file of that name"
                ));
            }
            return Ok(Self::Scene(scene));
        }
        let metadata = path.metadata().map_err(|error| {
            let guess = nearest(&name, Scene::ALL.iter().map(|scene| scene.name()));
            Failure::input(match guess {
                _ if name.contains(['.', '/', '\\']) => format!("{name}: cannot be read: {error}"),
                Some(guess) => {
                    format!("{name}: no such file or built-in scene; did you mean {guess}?")
                }
                None => format!(
                    "{name}: no such file or built-in scene; `marbles list` names the scenes"
                ),
            })
        })?;
        // A pipe can be read only once, so its content is left alone.
        let (is_file, is_toml) = (metadata.is_file(), formats::has_ending(&path, ".toml"));
        if metadata.is_dir() {
            Ok(Self::BodyFile(path))
        } else if is_file && formats::is_state(&path) {
            Ok(Self::State(path))
        } else if is_toml && !(is_file && BodyFile::is_dump(&path)) {
            Ok(Self::SceneFile(path))
        } else {
            Ok(Self::BodyFile(path))
        }
    }

    /// Refuses the options that belong to another kind of input.
    pub(super) fn refuse_unused(&self, scene: &SceneOptions, file: &FileOptions) -> Outcome {
        if !matches!(self, Self::Scene(_)) {
            let options = [
                ("--bodies", scene.bodies.is_some()),
                ("--seed", scene.seed.is_some()),
                ("--dimensions", scene.dimensions.is_some()),
            ];
            refuse(
                &options,
                "it is for a built-in scene, and the input is a file",
            )?;
        }
        if matches!(self, Self::Scene(_) | Self::State(_)) {
            refuse(
                &file.given(),
                "it is for a body file, and the input is not one",
            )?;
        }
        Ok(())
    }

    /// It as the lab takes it. A body file is a recording, unless it is to be stepped.
    pub(super) fn raceable(
        &self,
        file: &FileOptions,
        wrap: Option<Wrap>,
        stepped: bool,
    ) -> Outcome<lab::Input> {
        let is_recording = matches!(self, Self::BodyFile(_)) && !stepped;
        refuse(
            &[("--wrap or --cell", wrap.is_some() && !is_recording)],
            "it is for the pairs of a body file; worlds do not wrap",
        )?;
        match self {
            Self::Scene(scene) => Ok((*scene).into()),
            Self::BodyFile(path) if !stepped => Ok(lab::Input::file_with(
                path,
                ReadOptions {
                    wrap,
                    ..file.read_options()
                },
            )),
            Self::BodyFile(path) | Self::SceneFile(path) | Self::State(path) => {
                let Loaded { world, dt } = self.world(&SceneOptions::default(), file)?;
                Ok(
                    with_world!(world, world => lab::Input::of_world(path.display().to_string(), &world, dt)),
                )
            }
        }
    }

    /// Any input as a world. Prints the warnings.
    pub(super) fn world(&self, scene: &SceneOptions, file: &FileOptions) -> Outcome<Loaded> {
        let formats::LoadedWorld {
            world,
            dt,
            warnings,
        } = match self {
            Self::Scene(built_in) => {
                let options = scene.of(*built_in);
                if let Some(choices) = built_in.choices(options.seed) {
                    note(format!("seed {} chose {choices}", options.seed));
                }
                return Ok(Loaded {
                    world: built_in.world_in(scene.dimensions.unwrap_or(2), &options)?,
                    dt: scenes::DT,
                });
            }
            Self::SceneFile(path) => formats::read_scene(path, &file.read_options())?,
            Self::State(path) => formats::read_state(path)?,
            Self::BodyFile(path) => formats::read_bodies(path, &file.read_options())?,
        };
        warnings.iter().for_each(warn);
        if let (Self::BodyFile(path), Some([min, max])) = (self, container(&world)) {
            note(format!(
                "{} holds only bodies, so they get the default settings and a container from ({min}) to ({max}); \
                 a scene file with a bodies_file sets both",
                path.display(),
            ));
        }
        Ok(Loaded { world, dt })
    }
}

/// The corners of a world's first shape, as text, if that is a container.
fn container(world: &AnyWorld) -> Option<[String; 2]> {
    match world {
        AnyWorld::Two(world) => match world.shapes().next()?.1.outline {
            Outline::Container { min, max } => {
                Some([min, max].map(|at| format!("{}, {}", at.x, at.y)))
            }
            _ => None,
        },
        AnyWorld::Three(world) => match world.shapes().next()?.1.outline {
            three::Outline::Container { min, max } => {
                Some([min, max].map(|at| format!("{}, {}, {}", at.x, at.y, at.z)))
            }
            _ => None,
        },
    }
}
