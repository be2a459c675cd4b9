//! The tables of a scene file that make the level.

use toml::Spanned;

use super::error::Result;
use super::mesh_file::read_mesh_shape;
use super::scene_keys::{Key, Numbers, Read, Table, keys};
use super::scene_source::Source;
use crate::Combine;
use crate::engine::fields::shape_fields;
use crate::generic::{D2, D3, Dimension, Shape, World};
use crate::geometry::{Euclidean, Spin, Vec2, Vec3};

shape_fields!(keys { struct Floor { y: Key<Numbers>, } });
shape_fields!(keys { struct Container { min: Key<Numbers>, max: Spanned<Numbers>, } });
shape_fields!(keys { struct Segment { from: Spanned<Numbers>, to: Spanned<Numbers>, } });
shape_fields!(keys { struct Points { points: Vec<Spanned<Numbers>>, } });
shape_fields!(keys { struct Plane { point: Key<Numbers>, normal: Spanned<Numbers>, } });
shape_fields!(keys { struct Mesh { file: Spanned<String>, scale: Key<Numbers>, } });

pub(super) fn add<'a, S: Dimension, T: 'a>(
    world: &mut World<S>,
    tables: impl IntoIterator<Item = &'a Spanned<Table<T>>>,
    source: &Source<'_>,
    shape: impl Fn(&T, &Source<'_>) -> Result<Shape<S>>,
) -> Result<()> {
    for table in tables {
        let shape = shape(&table.get_ref().0, source)?;
        world
            .add_shape(shape)
            .map_err(|error| source.error(table, error))?;
    }
    Ok(())
}

pub(super) fn floor<S: Dimension>(keys: &Floor, source: &Source<'_>) -> Result<Shape<S>> {
    keys.set(
        Shape::floor(source.optional(&keys.y)?.unwrap_or(0.0)),
        source,
    )
}

pub(super) fn container<S: Dimension>(keys: &Container, source: &Source<'_>) -> Result<Shape<S>> {
    let min = source.optional(&keys.min)?.unwrap_or(S::Vector::ZERO);
    keys.set(
        Shape::container(min, source.read::<S::Vector>(&keys.max)?),
        source,
    )
}

pub(super) fn segment(keys: &Segment, source: &Source<'_>) -> Result<Shape<D2>> {
    let (from, to): (Vec2, Vec2) = (source.read(&keys.from)?, source.read(&keys.to)?);
    keys.set(Shape::segment(from, to), source)
}

pub(super) fn chain(keys: &Points, source: &Source<'_>) -> Result<Shape<D2>> {
    keys.set(Shape::chain(points(keys, source)?), source)
}

pub(super) fn polygon(keys: &Points, source: &Source<'_>) -> Result<Shape<D2>> {
    keys.set(Shape::polygon(points(keys, source)?), source)
}

fn points(keys: &Points, source: &Source<'_>) -> Result<Vec<Vec2>> {
    keys.points.iter().map(|point| source.read(point)).collect()
}

pub(super) fn plane(keys: &Plane, source: &Source<'_>) -> Result<Shape<D3>> {
    let point = source.optional(&keys.point)?.unwrap_or(Vec3::ZERO);
    keys.set(
        Shape::plane(point, source.read::<Vec3>(&keys.normal)?),
        source,
    )
}

/// Its `offset` moves the vertices, and so not the pivot.
pub(super) fn mesh(keys: &Mesh, source: &Source<'_>) -> Result<Shape<D3>> {
    let scale = match (&keys.scale, source.optional(&keys.scale)?) {
        (Some(value), Some(..=0.0)) => {
            return Err(source.invalid(value, "the number must be above 0"));
        }
        (_, scale) => scale.unwrap_or(1.0_f32),
    };
    let offset = source.optional(&keys.offset)?.unwrap_or(Vec3::ZERO);
    let shape = keys.set(
        read_mesh_shape(&source.file(&keys.file, "mesh")?, scale, offset)?,
        source,
    )?;
    Ok(Shape {
        offset: Vec3::ZERO,
        ..shape
    })
}
