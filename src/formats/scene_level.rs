//! The tables of a scene file that make the level.

use super::error::Result;
use super::mesh_file::read_mesh;
use super::scene_keys::SceneKeys;
use super::scene_values::{Table, Value};
use crate::generic::{D2, D3, Dimension, Shape, World};
use crate::geometry::{Euclidean, Vec2, Vec3};

/// A kind of table in the level.
pub(super) struct ShapeTable<S: Dimension> {
    name: &'static str,
    /// Whether it is written in `[[double brackets]]`.
    repeats: bool,
    keys: &'static [&'static str],
    read: fn(&Table<'_>) -> Result<Shape<S>>,
}

pub(super) trait Level: Dimension {
    const IN_ANY: [ShapeTable<Self>; 2] = [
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
                let min = table
                    .optional("min", Value::vector)?
                    .unwrap_or(Self::Vector::ZERO);
                Ok(Shape::container(
                    min,
                    table.require("max")?.vector::<Self::Vector>()?,
                ))
            },
        },
    ];
    /// A world gets them in this order, after those of any dimension.
    const OWN: &[ShapeTable<Self>];
}

impl Level for D2 {
    const OWN: &[ShapeTable<Self>] = &[
        ShapeTable {
            name: "segment",
            repeats: true,
            keys: &["from", "to"],
            read: |table| {
                let from: Vec2 = table.require("from")?.vector()?;
                Ok(Shape::segment(from, table.require("to")?.vector::<Vec2>()?))
            },
        },
        ShapeTable {
            name: "chain",
            repeats: true,
            keys: &["points"],
            read: |table| {
                Ok(Shape::chain(
                    table.require("points")?.list(Value::vector::<Vec2>)?,
                ))
            },
        },
        ShapeTable {
            name: "polygon",
            repeats: true,
            keys: &["points"],
            read: |table| {
                Ok(Shape::polygon(
                    table.require("points")?.list(Value::vector::<Vec2>)?,
                ))
            },
        },
    ];
}

impl Level for D3 {
    const OWN: &[ShapeTable<Self>] = &[
        ShapeTable {
            name: "plane",
            repeats: true,
            keys: &["point", "normal"],
            read: |table| {
                let point = table
                    .optional("point", Value::vector)?
                    .unwrap_or(Vec3::ZERO);
                Ok(Shape::plane(
                    point,
                    table.require("normal")?.vector::<Vec3>()?,
                ))
            },
        },
        ShapeTable {
            name: "mesh",
            repeats: true,
            keys: &["file", "scale", "offset"],
            read: |table| {
                let scale = table.optional("scale", Value::positive)?.unwrap_or(1.0);
                let offset = table
                    .optional("offset", Value::vector)?
                    .unwrap_or(Vec3::ZERO);
                let mesh = read_mesh(&table.require("file")?.file("mesh")?)?;
                let placed = mesh
                    .vertices
                    .into_iter()
                    .map(|vertex| Vec3::from(vertex) * scale + offset);
                Ok(Shape::mesh(placed, mesh.triangles))
            },
        },
    ];
}

fn own_names<S: Level>() -> impl Iterator<Item = &'static str> {
    S::OWN.iter().map(|kind| kind.name)
}

/// Those of every dimension.
pub(super) fn table_names() -> Vec<&'static str> {
    let in_any = D2::IN_ANY.map(|kind| kind.name).into_iter();
    in_any
        .chain(own_names::<D2>())
        .chain(own_names::<D3>())
        .collect()
}

/// The dimensions that the scene's vectors and shapes agree on, if they say.
pub(super) fn dimensions(scene: &Table<'_>) -> Result<Option<usize>> {
    let mut dimensions = scene.dimensions()?;
    let flat = own_names::<D2>().map(|name| (name, 2));
    for (name, own) in flat.chain(own_names::<D3>().map(|name| (name, 3))) {
        if let Some(value) = scene.get(name)
            && *dimensions.get_or_insert(own) != own
        {
            return Err(value.error(format!(
                "a {name} is {own}D, but the scene's vectors or other shapes are {}D",
                5 - own
            )));
        }
    }
    Ok(dimensions)
}

pub(super) fn add_shapes<S: Level>(world: &mut World<S>, scene: &Table<'_>) -> Result<()> {
    for kind in S::IN_ANY.iter().chain(S::OWN) {
        let values = match kind.repeats {
            true => scene.repeated(kind.name)?,
            false => Vec::from_iter(scene.get(kind.name)),
        };
        for value in values {
            let table = value.table(&[kind.keys, S::SHAPE.names])?;
            let shape = S::SHAPE.apply(&table, (kind.read)(&table)?)?;
            world.add_shape(shape).map_err(|error| value.error(error))?;
        }
    }
    Ok(())
}
