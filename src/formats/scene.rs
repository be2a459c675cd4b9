//! Scene files: a world described in TOML.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::error::{Error, Result};
use super::folder;
use super::frame::Frame;
use super::loaded::{DEFAULT_DT, LoadedWorld};
use super::options::ReadOptions;
use super::populate::BodyRows;
use super::scene_keys::SceneKeys;
use super::scene_level::{self, Level};
use super::scene_links::add_links;
use super::scene_values::{Source, Table, Value};
use crate::engine::{AnyWorld, with_world};
use crate::generic::{Body, D2, Dimension, World};
use crate::geometry::Euclidean;

/// The keys at the top of a file, beside the settings and the shapes.
const TOP_KEYS: &[&str] = &[
    "dt",
    "events",
    "broad_phase",
    "bodies_file",
    "bodies_radius",
    "bodies_columns",
    "defaults",
    "body",
    "link",
];
const MASS_KEYS: &[&str] = &["density", "mass"];

/// A scene file, read.
pub(crate) struct Scene {
    pub(crate) loaded: LoadedWorld,
    /// Its bodies, in the files' own numbers.
    pub(crate) frame: Frame,
    /// The other files that it names.
    pub(crate) files: Vec<PathBuf>,
}

/// `options` apply to the scene's `bodies_file`, and override what the scene says about it.
pub(crate) fn read_scene(path: &Path, options: &ReadOptions) -> Result<Scene> {
    let keys = [D2::SETTINGS.names, TOP_KEYS, &scene_level::table_names()].concat();
    Source::read(path, keys)?.parse(|scene| {
        let dimensions = scene_level::dimensions(&scene)?;
        let rows = read_bodies_file(&scene, path, options)?;
        let dimensions = dimensions.or(rows.as_ref().map(BodyRows::dimensions));
        let dimensions = dimensions.unwrap_or(2);
        let (mut world, mut dt) = (AnyWorld::empty(dimensions), DEFAULT_DT);
        let frame = with_world!(&mut world, world => {
            apply_settings(&scene, world, &mut dt)?;
            let frame = fill(world, &scene, rows.as_ref())?;
            add_links(world, &scene)?;
            frame
        });
        let warnings = match rows {
            Some(rows) => rows.remarks(dimensions),
            None if frame.len() == 0 => {
                vec![format!("{}: the scene has no bodies", path.display())]
            }
            None => Vec::new(),
        };
        let files = scene
            .named_files()
            .into_iter()
            .map(|named| folder::files(&named));
        Ok(Scene {
            loaded: LoadedWorld {
                world,
                dt,
                warnings,
            },
            frame,
            files: files.collect::<Result<Vec<_>>>()?.concat(),
        })
    })
}

/// Adds the level and the bodies, and gives those as they are written.
fn fill<S: Level>(
    world: &mut World<S>,
    scene: &Table<'_>,
    rows: Option<&BodyRows>,
) -> Result<Frame> {
    scene_level::add_shapes(world, scene)?;
    let mut defaults = Template::plain();
    if let Some(value) = scene.get("defaults") {
        let table = value.table(&[MASS_KEYS, S::BODY_OR_DEFAULTS.names])?;
        defaults = defaults.with(&table, |cause| value.error(cause))?;
    }
    let mut frame = add_listed_bodies(world, scene, defaults)?;
    if let Some(rows) = rows {
        rows.add_to(world, |position, radius| defaults.body(position, radius))?;
        rows.copy_to(&mut frame)?;
    }
    Ok(frame)
}

/// Changes one setting as the line `key = value` of a scene file would. The error is the cause alone.
pub(crate) fn set_key<S: Dimension>(
    world: &mut World<S>,
    dt: &mut f32,
    key: &str,
    value: &str,
) -> std::result::Result<(), String> {
    let keys = [S::SETTINGS.names, &["dt", "events"]].concat();
    let source = Source::of_key(Path::new(""), key, value, keys);
    (source.parse(|scene| apply_settings(&scene, world, dt))).map_err(Error::into_cause)
}

fn apply_settings<S: Dimension>(
    scene: &Table<'_>,
    world: &mut World<S>,
    dt: &mut f32,
) -> Result<()> {
    *dt = scene.optional("dt", Value::non_negative)?.unwrap_or(*dt);
    // One at a time, so that a setting which the world refuses has a line.
    for (value, set) in S::SETTINGS.given(scene) {
        let mut settings = *world.settings();
        set(&mut settings, value)?;
        world
            .set_settings(settings)
            .map_err(|error| value.error(error))?;
    }
    if let Some(enabled) = scene.optional("events", Value::flag)? {
        world.set_events(enabled);
    }
    if let Some(strategy) = scene.optional("broad_phase", Value::named)? {
        world.set_strategy(strategy);
    }
    Ok(())
}

fn add_listed_bodies<S: Dimension>(
    world: &mut World<S>,
    scene: &Table<'_>,
    defaults: Template<S>,
) -> Result<Frame> {
    let mut frame = Frame::new(S::LEN, false);
    let known = [
        &["position"],
        S::BODY.names,
        &["radius"],
        MASS_KEYS,
        S::BODY_OR_DEFAULTS.names,
    ];
    for (index, value) in scene.repeated("body")?.into_iter().enumerate() {
        let fault = |cause: &dyn Display| value.error(format!("body {index}: {cause}"));
        let table = value.table(&known)?;
        let (position, radius) = (table.require("position")?, table.require("radius")?);
        let body = defaults
            .with(&table, fault)?
            .body(position.vector()?, radius.non_negative()?);
        world
            .add(S::BODY.apply(&table, body)?)
            .map_err(|error| fault(&error))?;
        frame.push(
            position
                .list(Value::precise)?
                .into_iter()
                .chain([radius.precise()?]),
        );
    }
    Ok(frame)
}

fn read_bodies_file(
    scene: &Table<'_>,
    scene_path: &Path,
    options: &ReadOptions,
) -> Result<Option<BodyRows>> {
    let radius = scene.optional("bodies_radius", |value| {
        value.non_negative().and(value.precise())
    })?;
    let columns = scene.optional("bodies_columns", |names| names.list(Value::text))?;
    let options = ReadOptions {
        radius: options.radius.or(radius),
        columns: options.columns.clone().or(columns),
        ..options.clone()
    };
    let Some(name) = scene.get("bodies_file") else {
        if options.radius.is_none()
            && options.columns.is_none()
            && options.frame.is_none()
            && options.atom_style.is_none()
        {
            return Ok(None);
        }
        let cause = "--radius, --columns, --frame, --atom-style, bodies_radius and bodies_columns apply to a bodies_file, and the scene has none";
        return Err(Error::new(scene_path, cause));
    };
    BodyRows::read(&name.file("bodies_file")?, &options).map(Some)
}

/// A body but for its position and radius.
#[derive(Clone, Copy)]
struct Template<S: Dimension> {
    body: Body<S>,
    mass: Mass,
}

#[derive(Clone, Copy)]
enum Mass {
    Default,
    Density(f32),
    Total(f32),
}

impl<S: Dimension> Template<S> {
    fn plain() -> Self {
        Self {
            body: Body::new(S::Vector::ZERO, 1.0),
            mass: Mass::Default,
        }
    }

    /// The same, but for what `table` says. `fault` makes an error about the whole table.
    fn with(self, table: &Table<'_>, fault: impl Fn(&dyn Display) -> Error) -> Result<Self> {
        let given = |key| table.optional(key, Value::non_negative);
        let mass = match (given("density")?, given("mass")?) {
            (Some(_), Some(_)) => return Err(fault(&"give a mass or a density, not both")),
            (Some(density), None) => Mass::Density(density),
            (None, Some(mass)) => Mass::Total(mass),
            (None, None) => self.mass,
        };
        let body = S::BODY_OR_DEFAULTS.apply(table, self.body)?;
        Ok(Self { body, mass })
    }

    fn body(&self, position: S::Vector, radius: f32) -> Body<S> {
        let plain = Body::<S>::new(position, radius);
        let mass = match self.mass {
            Mass::Default => plain.mass,
            Mass::Density(density) => plain.with_density(density).mass,
            Mass::Total(mass) => mass,
        };
        Body {
            position,
            radius,
            mass,
            ..self.body
        }
    }
}
