//! A world's shapes.

use std::path::PathBuf;

use marbles::ShapeId;
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;

use super::world::{World, refusal};
use super::{AXES, Shape, Vector, space};
use crate::fields::{Column, Columns, Fields};
use crate::{arrays, room, value_error};

impl World {
    fn add_with_fields(
        &mut self,
        kind: &str,
        shape: Option<Shape>,
        columns: &Columns<'_>,
    ) -> PyResult<u64> {
        let mut shape =
            [shape.ok_or_else(|| value_error(format!("a world in {AXES}D has no {kind}")))?];
        Shape::set_all(&mut shape, columns)?;
        let [shape] = shape;
        self.world
            .add_shape(shape)
            .map(ShapeId::to_bits)
            .map_err(refusal)
    }
}

#[pymethods]
impl World {
    fn add_shape(
        &mut self,
        kind: &str,
        points: &Bound<'_, PyAny>,
        triangles: PyReadonlyArray2<'_, u32>,
        columns: Columns<'_>,
    ) -> PyResult<u64> {
        room::require(points.len()? + triangles.len()?, room::FACET)?;
        let points = Vector::from_python(points)?;
        let shape = match (kind, &points[..]) {
            ("floor", [point]) => Some(Shape::floor(point.y)),
            ("container", &[min, max]) => Some(Shape::container(min, max)),
            _ => space::shape(kind, points, arrays::rows(triangles.as_array()).collect()),
        };
        self.add_with_fields(kind, shape, &columns)
    }

    fn add_mesh_file(&mut self, path: PathBuf, scale: f32, columns: Columns<'_>) -> PyResult<u64> {
        self.add_with_fields(
            "mesh",
            space::mesh_file(&path, scale)
                .transpose()
                .map_err(value_error)?,
            &columns,
        )
    }

    fn get_shape(&self, py: Python<'_>, handle: u64, name: &str) -> PyResult<Py<PyAny>> {
        let id = ShapeId::from_bits(handle);
        match name {
            "force" => Vector::to_python(
                py,
                [self.world.shape_force(id).map_err(refusal)?].into_iter(),
            ),
            _ => Shape::get(
                py,
                [self.world.shape(id).map_err(refusal)?.clone()].into_iter(),
                name,
            ),
        }
    }

    fn set_shape(&mut self, handle: u64, columns: Columns<'_>) -> PyResult<()> {
        let id = ShapeId::from_bits(handle);
        let mut shape = [self.world.shape(id).map_err(refusal)?.clone()];
        Shape::set_all(&mut shape, &columns)?;
        let [shape] = shape;
        self.world.set_shape(id, shape).map_err(refusal)
    }

    fn remove_shape(&mut self, handle: u64) -> PyResult<()> {
        self.world
            .remove_shape(ShapeId::from_bits(handle))
            .map(drop)
            .map_err(refusal)
    }

    fn shapes(&self) -> Vec<u64> {
        self.world.shapes().map(|(id, _)| id.to_bits()).collect()
    }
}
