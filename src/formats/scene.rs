//! Scene files: a world described in TOML.

use std::fmt::Display;
use std::path::Path;

use super::error::{Error, Result};
use super::loaded::{DEFAULT_DT, LoadedWorld};
use super::options::ReadOptions;
use super::populate::add_bodies;
use super::scene_keys::{BODY, BODY_OR_DEFAULTS, SETTINGS, SHAPE};
use super::scene_values::{Source, Table, Value};
use crate::{Body, Shape, Vec2, World};

/// The keys at the top of a file, beside the settings and the shapes.
const TOP_KEYS: &[&str] = &[
    "dt",
    "broad_phase",
    "bodies_file",
    "bodies_radius",
    "bodies_columns",
    "defaults",
    "body",
];
const MASS_KEYS: &[&str] = &["density", "mass"];

/// A kind of table in the level.
struct ShapeTable {
    name: &'static str,
    /// Whether it is written in `[[double brackets]]`.
    repeats: bool,
    keys: &'static [&'static str],
    read: fn(&Table<'_>) -> Result<Shape>,
}

/// In the order in which a world gets them.
const SHAPE_TABLES: [ShapeTable; 5] = [
    ShapeTable {
        name: "floor",
        repeats: false,
        keys: &["y"],
        read: |table| {
            Ok(Shape::floor(
                table.optional("y", Value::number)?.unwrap_or(0.0),
            ))
        },
    },
    ShapeTable {
        name: "container",
        repeats: false,
        keys: &["min", "max"],
        read: |table| {
            let min = table.optional("min", Value::vector)?.unwrap_or(Vec2::ZERO);
            Ok(Shape::container(min, table.require("max")?.vector()?))
        },
    },
    ShapeTable {
        name: "segment",
        repeats: true,
        keys: &["from", "to"],
        read: |table| {
            let from = table.require("from")?.vector()?;
            Ok(Shape::segment(from, table.require("to")?.vector()?))
        },
    },
    ShapeTable {
        name: "chain",
        repeats: true,
        keys: &["points"],
        read: |table| Ok(Shape::chain(table.require("points")?.list(Value::vector)?)),
    },
    ShapeTable {
        name: "polygon",
        repeats: true,
        keys: &["points"],
        read: |table| {
            Ok(Shape::polygon(
                table.require("points")?.list(Value::vector)?,
            ))
        },
    },
];

/// `options` apply to the scene's `bodies_file`, and override what the scene says about it.
pub(crate) fn read_scene(path: &Path, options: &ReadOptions) -> Result<LoadedWorld> {
    let shapes = SHAPE_TABLES.map(|table| table.name);
    Source::read(path, [SETTINGS.names, TOP_KEYS, &shapes].concat())?.parse(|scene| {
        let (mut world, mut dt) = (World::default(), DEFAULT_DT);
        apply_settings(&scene, &mut world, &mut dt)?;
        add_shapes(&mut world, &scene)?;
        let mut defaults = Template::plain();
        if let Some(value) = scene.get("defaults") {
            let table = value.table(&[MASS_KEYS, BODY_OR_DEFAULTS.names])?;
            defaults = defaults.with(&table, |cause| value.error(cause))?;
        }
        add_listed_bodies(&mut world, &scene, defaults)?;
        let mut warnings = add_bodies_file(&mut world, &scene, defaults, path, options)?;
        if world.is_empty() && scene.get("bodies_file").is_none() {
            warnings.push(format!("{}: the scene has no bodies", path.display()));
        }
        Ok(LoadedWorld {
            world,
            dt,
            warnings,
        })
    })
}

/// Changes one setting as the line `key = value` of a scene file would. The error is the cause alone.
pub(crate) fn set_key(
    world: &mut World,
    dt: &mut f32,
    key: &str,
    value: &str,
) -> std::result::Result<(), String> {
    let keys = [SETTINGS.names, &["dt"]].concat();
    let source = Source::of_key(Path::new(""), key, value, keys);
    (source.parse(|scene| apply_settings(&scene, world, dt))).map_err(Error::into_cause)
}

fn apply_settings(scene: &Table<'_>, world: &mut World, dt: &mut f32) -> Result<()> {
    *dt = scene.optional("dt", Value::non_negative)?.unwrap_or(*dt);
    // One at a time, so that a setting which the world refuses has a line.
    for (value, set) in SETTINGS.given(scene) {
        let mut settings = *world.settings();
        set(&mut settings, value)?;
        world
            .set_settings(settings)
            .map_err(|error| value.error(error))?;
    }
    if let Some(strategy) = scene.optional("broad_phase", Value::named)? {
        world.set_strategy(strategy);
    }
    Ok(())
}

fn add_shapes(world: &mut World, scene: &Table<'_>) -> Result<()> {
    for kind in SHAPE_TABLES {
        let values = match kind.repeats {
            true => scene.repeated(kind.name)?,
            false => Vec::from_iter(scene.get(kind.name)),
        };
        for value in values {
            let table = value.table(&[kind.keys, SHAPE.names])?;
            let shape = SHAPE.apply(&table, (kind.read)(&table)?)?;
            world.add_shape(shape).map_err(|error| value.error(error))?;
        }
    }
    Ok(())
}

fn add_listed_bodies(world: &mut World, scene: &Table<'_>, defaults: Template) -> Result<()> {
    let known = [
        &["position"],
        BODY.names,
        &["radius"],
        MASS_KEYS,
        BODY_OR_DEFAULTS.names,
    ];
    for (index, value) in scene.repeated("body")?.into_iter().enumerate() {
        let fault = |cause: &dyn Display| value.error(format!("body {index}: {cause}"));
        let table = value.table(&known)?;
        let position = table.require("position")?.vector()?;
        let radius = table.require("radius")?.non_negative()?;
        let body = defaults.with(&table, fault)?.body(position, radius);
        world
            .add(BODY.apply(&table, body)?)
            .map_err(|error| fault(&error))?;
    }
    Ok(())
}

/// Gives the file's warnings.
fn add_bodies_file(
    world: &mut World,
    scene: &Table<'_>,
    defaults: Template,
    scene_path: &Path,
    options: &ReadOptions,
) -> Result<Vec<String>> {
    let radius = scene.optional("bodies_radius", Value::non_negative)?;
    let columns = scene.optional("bodies_columns", |names| names.list(Value::text))?;
    let options = ReadOptions {
        radius: options.radius.or(radius.map(Into::into)),
        columns: options.columns.clone().or(columns),
        ..options.clone()
    };
    let Some(name) = scene.get("bodies_file") else {
        if options.radius.is_none()
            && options.columns.is_none()
            && options.frame.is_none()
            && options.atom_style.is_none()
        {
            return Ok(Vec::new());
        }
        let cause = "--radius, --columns, --frame, --atom-style, bodies_radius and bodies_columns apply to a bodies_file, and the scene has none";
        return Err(Error::new(scene_path, cause));
    };
    let path = scene_path.with_file_name("").join(name.text()?);
    if let Err(error) = path.metadata() {
        let cause = format!("the bodies_file {} cannot be read: {error}", path.display());
        return Err(name.error(cause));
    }
    add_bodies(world, &path, &options, |position, radius| {
        defaults.body(position, radius)
    })
}

/// A body but for its position and radius.
#[derive(Clone, Copy)]
struct Template {
    body: Body,
    mass: Mass,
}

#[derive(Clone, Copy)]
enum Mass {
    Default,
    Density(f32),
    Total(f32),
}

impl Template {
    fn plain() -> Self {
        Self {
            body: Body::new(Vec2::ZERO, 1.0),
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
        let body = BODY_OR_DEFAULTS.apply(table, self.body)?;
        Ok(Self { body, mass })
    }

    fn body(&self, position: Vec2, radius: f32) -> Body {
        let plain = Body::new(position, radius);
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
