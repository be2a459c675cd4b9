//! Opening a mesh in OBJ or STL.

use std::io::Cursor;
use std::path::Path;

use super::bytes::{self, has_ending, read_whole};
use super::error::{Error, Result, require_room};
use super::mesh::Mesh;
use super::text::Lines;
use super::{obj, stl};
use crate::three::{Shape, Vec3};

/// About twenty million triangles of binary STL.
const MAX_MESH_BYTES: u64 = 1 << 30;
/// The most memory that reading takes for a byte of the file, as in `f 1 2 3`.
const GROWTH: usize = 3;
/// The most that a world then takes for a triangle.
const TRIANGLE_BYTES: usize = 150;

/// Its vertices are multiplied by `scale`, and then moved by `offset`.
pub(crate) fn read_mesh_shape(path: &Path, scale: f32, offset: Vec3) -> Result<Shape> {
    let Mesh {
        vertices,
        triangles,
        ..
    } = read_mesh(path)?;
    Ok(Shape::mesh(
        vertices
            .into_iter()
            .map(|vertex| Vec3::from(vertex) * scale + offset),
        triangles,
    ))
}

/// The ending of its name gives a file's format.
pub(super) fn read_mesh(path: &Path) -> Result<Mesh> {
    let (opened, is_obj) = (bytes::open(path)?, has_ending(path, ".obj"));
    let fault = |cause: &str| Error::new(path, cause);
    if !is_obj && !has_ending(path, ".stl") {
        return Err(fault(
            "a mesh must be an OBJ or STL file, whose name ends in .obj or .stl",
        ));
    }
    let bytes = read_whole(path, opened.stream, opened.size, MAX_MESH_BYTES)?
        .ok_or_else(|| fault("the mesh is larger than the limit of 1 GiB"))?;
    require_room(bytes.len().saturating_mul(GROWTH)).map_err(|cause| fault(&cause))?;
    let mesh = if !is_obj && stl::is_binary(&bytes) {
        stl::read_binary(&bytes)
            .map_err(|cause| fault(&format!("the STL file is damaged: {cause}")))?
    } else {
        let mut lines = Lines::of(path, Box::new(Cursor::new(bytes)), None)?;
        lines.longest = usize::MAX;
        if is_obj {
            obj::read(lines)
        } else {
            stl::read_text(lines)
        }?
    };
    if mesh.triangles.is_empty() {
        return Err(fault("the mesh has no faces"));
    }
    require_room(mesh.triangles.len().saturating_mul(TRIANGLE_BYTES))
        .map_err(|cause| fault(&cause))?;
    Ok(mesh)
}
