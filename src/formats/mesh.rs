//! Triangle meshes from OBJ and STL files.

use std::io::Read;
use std::path::Path;

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use obj::{ObjData, ObjError};

use super::bytes::{self, has_ending, unreadable};
use super::error::{Error, Parsed, Result, quote};
use super::text::decode;

/// About twenty million triangles of binary STL.
const MAX_MESH_BYTES: u64 = 1 << 30;

#[derive(Default)]
pub(super) struct Mesh {
    pub(super) vertices: Vec<[f32; 3]>,
    pub(super) triangles: Vec<[u32; 3]>,
}

/// The ending of its name gives a file's format.
pub(super) fn read_mesh(path: &Path) -> Result<Mesh> {
    let (opened, is_obj) = (bytes::open(path)?, has_ending(path, ".obj"));
    if !is_obj && !has_ending(path, ".stl") {
        return Err(Error::new(
            path,
            "a mesh must be an OBJ or STL file, whose name ends in .obj or .stl",
        ));
    }
    let (stream, mut bytes) = (
        if is_obj {
            decode(opened)
        } else {
            opened.stream
        },
        Vec::new(),
    );
    let len = (stream.take(MAX_MESH_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    if len as u64 > MAX_MESH_BYTES {
        return Err(Error::new(
            path,
            "the mesh is larger than the limit of 1 GiB",
        ));
    }
    let mesh = match is_obj {
        true => read_obj(path, &bytes)?,
        false => read_stl(&bytes)
            .map_err(|cause| Error::new(path, format!("the STL file is damaged: {cause}")))?,
    };
    if mesh.triangles.is_empty() {
        return Err(Error::new(path, "the mesh has no faces"));
    }
    Ok(mesh)
}

fn read_obj(path: &Path, bytes: &[u8]) -> Result<Mesh> {
    let text = String::from_utf8_lossy(bytes)
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let fault = |index: usize, cause: &str| {
        let line = quote(text.lines().nth(index).unwrap_or_default());
        Error::at(path, index as u64 + 1, format!("{line}: {cause}"))
    };
    // The reader keeps the order of vertices and of faces, but not their lines.
    let nth_line = |keyword: &str, count: usize| {
        let lines = text.lines().enumerate();
        let mut matching =
            lines.filter(|(_, line)| line.split_whitespace().next() == Some(keyword));
        matching.nth(count).map_or(0, |(index, _)| index)
    };
    let data = ObjData::load_buf(text.as_bytes()).map_err(|error| match error {
        ObjError::MalformedFaceGroup { line_number, .. }
        | ObjError::ZeroVertexNumber { line_number } => fault(
            line_number,
            "a face names its vertices by whole numbers, counted from 1",
        ),
        ObjError::ArgumentListFailure { line_number, .. } => {
            fault(line_number, "a number is missing or unreadable")
        }
        ObjError::UnexpectedCommand { line_number, .. }
        | ObjError::MissingMTLName { line_number } => fault(
            line_number,
            "this is no statement of an OBJ file of polygons",
        ),
        ObjError::Io(error) => unreadable(path, &error),
    })?;
    if let Some(vertex) = first_not_finite(&data.position) {
        return Err(fault(
            nth_line("v", vertex),
            "the numbers must be finite in a 32-bit float",
        ));
    }
    let mut mesh = Mesh {
        vertices: data.position,
        triangles: Vec::new(),
    };
    let groups = data.objects.iter().flat_map(|object| &object.groups);
    for (index, face) in groups.flat_map(|group| &group.polys).enumerate() {
        let corners: Vec<usize> = face.0.iter().map(|corner| corner.0).collect();
        mesh.add_face(&corners)
            .map_err(|cause| fault(nth_line("f", index), &cause))?;
    }
    Ok(mesh)
}

fn read_stl(bytes: &[u8]) -> Parsed<Mesh> {
    let scene = mesh_loader::stl::from_slice(bytes).map_err(|error| error.to_string())?;
    let mesh_loader::Mesh {
        vertices, faces, ..
    } = mesh_loader::Mesh::merge(scene.meshes);
    // The reader goes by the size of a binary file, and would miss a cut between two triangles.
    if bytes.len() == 84 + 50 * faces.len()
        && let Some(&count) = bytes[80..].first_chunk()
        && u32::from_le_bytes(count) as usize > faces.len()
    {
        return Err(format!(
            "it is cut off after {} of its {} triangles",
            faces.len(),
            u32::from_le_bytes(count)
        ));
    }
    match first_not_finite(&vertices) {
        Some(vertex) => Err(format!(
            "triangle {}, counted from 1, has a corner that is not finite",
            vertex / 3 + 1
        )),
        None => Ok(Mesh {
            vertices,
            triangles: faces,
        }),
    }
}

fn first_not_finite(vertices: &[[f32; 3]]) -> Option<usize> {
    vertices
        .iter()
        .position(|vertex| !vertex.iter().all(|part| part.is_finite()))
}

impl Mesh {
    /// A polygon need not be convex. One with no area adds nothing.
    fn add_face(&mut self, corners: &[usize]) -> Parsed<()> {
        if corners.iter().any(|&corner| corner >= self.vertices.len()) {
            return Err(format!(
                "the face names a vertex that is not among the file's {}",
                self.vertices.len()
            ));
        }
        let (mut flat, mut order) = (Vec::new(), Vec::<usize>::new());
        match corners.len() {
            0..3 => return Err("a face needs at least 3 vertices".to_owned()),
            3 => order.extend(0..3),
            len => {
                let points: Vec<[f64; 3]> = corners
                    .iter()
                    .map(|&corner| self.vertices[corner].map(f64::from))
                    .collect();
                if project3d_to_2d(&points, len, &mut flat) {
                    Earcut::new().earcut(flat, &[], &mut order);
                }
            }
        }
        let triangles = order.as_chunks::<3>().0.iter();
        self.triangles
            .extend(triangles.map(|triangle| triangle.map(|index| corners[index] as u32)));
        Ok(())
    }
}
