//! What an INPUT argument names.

use std::path::{Path, PathBuf};

use super::exhaustion;
use super::options::{FileOptions, SceneOptions, refuse};
use super::outcome::{Failure, Outcome, note};
use super::outputs::Taken;
use crate::engine::{AnyWorld, with_world};
use crate::formats::{self, BodyFile, Frame, LoadedWorld, ReadOptions, Wrap, nearest};
use crate::lab::report::RESULTS_FILE;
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

/// The built-in scene or group that `argument` means, if any. `known` finds one by its name.
pub(super) fn built_in<T>(
    argument: &Path,
    known: impl Fn(&str) -> Option<T>,
) -> Outcome<Option<T>> {
    let name = argument.to_string_lossy();
    if let Some(found) = name.strip_prefix("scene:").and_then(&known) {
        return Ok(Some(found));
    }
    // A report's folder is no input, and is often named for its scene.
    let is_input = || {
        formats::files(argument).is_ok_and(|files| files.iter().any(|file| file.exists()))
            && !argument.join(RESULTS_FILE).exists()
    };
    match known(&name) {
        Some(_) if is_input() => Err(Failure::input(format!(
            "{name} is built in, and is also a file or folder here: write scene:{name} or ./{name}"
        ))),
        found => Ok(found),
    }
}

impl Input {
    pub(super) fn resolve(argument: &Path) -> Outcome<Self> {
        let (path, name) = (argument.to_owned(), argument.to_string_lossy());
        exhaustion::would_name(argument);
        if let Some(scene) = built_in(argument, |name| name.parse().ok())? {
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
        wrap: Wrap,
        stepped: bool,
        taken: &mut Taken,
    ) -> Outcome<lab::Input> {
        let is_recording = matches!(self, Self::BodyFile(_)) && !stepped;
        refuse(
            &[("--wrap or --cell", wrap.is_asked() && !is_recording)],
            "it is for the pairs of a body file; worlds do not wrap",
        )?;
        match self {
            Self::Scene(scene) => Ok((*scene).into()),
            Self::BodyFile(path) if !stepped => {
                taken.read(formats::files(path)?);
                Ok(lab::Input::file_with(
                    path,
                    ReadOptions {
                        wrap,
                        ..file.read_options()
                    },
                ))
            }
            Self::BodyFile(path) | Self::SceneFile(path) | Self::State(path) => {
                let Loaded { world, dt } = self.world(&SceneOptions::default(), file, taken)?;
                let input =
                    with_world!(world, world => lab::Input::of_world(String::new(), &world, dt));
                Ok(input.named_after(path))
            }
        }
    }

    /// The bodies of one frame of any input, in its own numbers.
    pub(super) fn frame(
        &self,
        scene: &SceneOptions,
        file: &FileOptions,
        taken: &mut Taken,
    ) -> Outcome<Frame> {
        Ok(match self {
            Self::Scene(boxes) if !boxes.is_world() && scene.dimensions == Some(3) => {
                let swarm = boxes.swarm::<3>(&scene.of(*boxes))?;
                Frame::of_circles(swarm.centers(), swarm.radii())
            }
            Self::Scene(boxes) if !boxes.is_world() => {
                let swarm = boxes.swarm::<2>(&scene.of(*boxes))?;
                Frame::of_circles(swarm.centers(), swarm.radii())
            }
            Self::BodyFile(path) => {
                taken.read(formats::files(path)?);
                let frame = BodyFile::one_frame(path, &file.read_options())?;
                if frame.len() == 0 {
                    note(format!(
                        "{}: the frame has no bodies; --frame chooses another of a recording",
                        path.display()
                    ));
                }
                frame
            }
            Self::SceneFile(path) => read_scene(path, file, taken)?.1,
            _ => {
                with_world!(self.world(scene, file, taken)?.world, world => Frame::of_world(&world))
            }
        })
    }

    /// Any input as a world. Prints how that differs from a file.
    pub(super) fn world(
        &self,
        scene: &SceneOptions,
        file: &FileOptions,
        taken: &mut Taken,
    ) -> Outcome<Loaded> {
        Ok(match self {
            Self::Scene(built_in) => {
                let options = scene.of(*built_in);
                if let Some(choices) = built_in.choices(scene.dimensions.unwrap_or(2), options.seed)
                {
                    note(format!("seed {} chose {choices}", options.seed));
                }
                Loaded {
                    world: built_in.world_in(scene.dimensions.unwrap_or(2), &options)?,
                    dt: scenes::DT,
                }
            }
            Self::SceneFile(path) => read_scene(path, file, taken)?.0,
            Self::State(path) => {
                taken.read([path.clone()]);
                announce(formats::read_state(path)?)
            }
            Self::BodyFile(path) => {
                taken.read(formats::files(path)?);
                let loaded = announce(formats::read_bodies(path, &file.read_options())?);
                if let Some([min, max]) = container(&loaded.world) {
                    note(format!(
                        "{} holds only bodies, so they get the default settings and a container from ({min}) to ({max}); \
                         a scene file with a bodies_file sets both",
                        path.display(),
                    ));
                }
                loaded
            }
        })
    }
}

fn read_scene(path: &Path, file: &FileOptions, taken: &mut Taken) -> Outcome<(Loaded, Frame)> {
    let scene = formats::read_scene(path, &file.read_options())?;
    taken.read(scene.files.into_iter().chain([path.to_owned()]));
    Ok((announce(scene.loaded), scene.frame))
}

fn announce(
    LoadedWorld {
        world,
        dt,
        warnings,
    }: LoadedWorld,
) -> Loaded {
    warnings.iter().for_each(note);
    Loaded { world, dt }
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
