//! The native half of the Python package. The other half, in `marbles/`, gives a world's arrays their
//! types and shapes first, and is all that users call.

mod arrays;
mod batch;
mod cell;
mod fields;
mod finder;
mod lists;
mod pool;
mod question;
mod race;
mod room;
mod rows;

use std::fmt::Display;
use std::path::PathBuf;

use marbles::lab::CountingAllocator;
use marbles::scene_file::{self, AnyWorld};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// It asks for huge pages.
#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// A world's modules are compiled once for each dimension, against these names.
#[path = "."]
mod two {
    use marbles::{
        Anchor, Body, ContactEvent, ContactForce, Hit, Link, Settings, Shape, Snapshot,
        Vec2 as Vector, World,
    };
    const AXES: usize = 2;
    mod plane;
    use plane as space;
    mod level;
    mod links;
    mod stepping;
    mod touches;
    pub mod world;
}

#[path = "."]
#[allow(clippy::duplicate_mod, reason = "pyo3 has no generic classes")]
mod three {
    use marbles::three::{
        Anchor, Body, ContactEvent, ContactForce, Hit, Link, Settings, Shape, Snapshot,
        Vec3 as Vector, World,
    };
    const AXES: usize = 3;
    mod level;
    mod links;
    mod space;
    mod stepping;
    mod touches;
    pub mod world;
}

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

fn row_error(row: usize, cause: impl Display) -> PyErr {
    value_error(format!("row {row}: {cause}"))
}

/// A scene file's world, its time step, and its warnings.
#[pyfunction]
fn read_scene(py: Python<'_>, path: PathBuf) -> PyResult<(Py<PyAny>, f32, Vec<String>)> {
    let scene = pool::run(py, None, || scene_file::read(path))?.map_err(value_error)?;
    Ok((wrap(py, scene.world)?, scene.dt, scene.warnings))
}

#[pyfunction]
fn read_snapshot(py: Python<'_>, bytes: &[u8]) -> PyResult<Py<PyAny>> {
    room::require(bytes.len(), room::RESTORING)?;
    wrap(
        py,
        pool::run(py, None, || AnyWorld::from_snapshot(bytes))?.map_err(value_error)?,
    )
}

fn wrap(py: Python<'_>, world: AnyWorld) -> PyResult<Py<PyAny>> {
    match world {
        AnyWorld::Two(world) => two::world::World::of(world).into_py_any(py),
        AnyWorld::Three(world) => three::world::World::of(world).into_py_any(py),
    }
}

#[pyfunction]
fn new_world(py: Python<'_>, dimensions: usize) -> PyResult<Py<PyAny>> {
    match dimensions {
        2 => wrap(py, AnyWorld::Two(Box::default())),
        3 => wrap(py, AnyWorld::Three(Box::default())),
        _ => Err(value_error(format!(
            "dimensions must be 2 or 3, not {dimensions}"
        ))),
    }
}

#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let strategies = marbles::broad::Strategy::ALL
        .iter()
        .map(|strategy| strategy.name());
    module.add("STRATEGIES", strategies.collect::<Vec<_>>())?;
    module.add("MAX_BODIES", marbles::broad::MAX_BODIES)?;
    module.add("PAIR_LIMIT", marbles::broad::Pairs::DEFAULT_LIMIT)?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<finder::Finder>()?;
    module.add_class::<race::Results>()?;
    module.add_function(wrap_pyfunction!(finder::find, module)?)?;
    module.add_function(wrap_pyfunction!(batch::find_batch, module)?)?;
    module.add_function(wrap_pyfunction!(new_world, module)?)?;
    module.add_function(wrap_pyfunction!(read_scene, module)?)?;
    module.add_function(wrap_pyfunction!(read_snapshot, module)?)?;
    module.add_function(wrap_pyfunction!(race::race, module)?)
}
