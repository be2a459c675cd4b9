//! What the targets in `fuzz/` check of the private readers. Only `cargo fuzz` builds this.

use std::path::Path;

use super::mesh_file::read_mesh;
use super::{BodyFile, Frame, ReadOptions, Space, Wrap, corners, read_bodies, read_scene};
use crate::broad::Boxes;
use crate::engine::with_world;

/// Reads a body file in every way that the commands do. Whatever is accepted must be valid.
pub fn body_file(path: &Path, radius: Option<f32>, columns: Option<Vec<String>>) {
    let options = ReadOptions {
        radius: radius.map(Into::into),
        columns,
        ..ReadOptions::default()
    };
    let Ok(mut file) = BodyFile::open(path, &options) else {
        return;
    };
    while let Ok(Some(frame)) = file.next_frame() {
        for space in [Wrap::AsStated, Wrap::Never, Wrap::ALWAYS]
            .iter()
            .flat_map(|wrap| frame.space(wrap))
        {
            match space.axes.len() {
                2 => assert_valid::<2>(&frame, &space),
                _ => assert_valid::<3>(&frame, &space),
            }
        }
    }
    if let Ok(scene) = read_bodies(path, &options) {
        assert_eq!(
            with_world!(scene.world, world => world.len()),
            BodyFile::one_frame(path, &options).unwrap().len()
        );
    }
}

fn assert_valid<const D: usize>(frame: &Frame, space: &Space) {
    let narrow =
        |row| corners(row, frame.is_round()).map(|corner: [f64; D]| corner.map(|part| part as f32));
    let mut boxes = Boxes::<D>::new();
    boxes
        .set_boxes(frame.rows(space).map(|row| narrow(row).into()), 0.0)
        .unwrap();
    assert_eq!(boxes.len(), frame.len());
    let _ = space.cell::<D>();
}

/// A snapshot of the world of a scene file, and its time step, if the file is accepted.
pub fn scene_file(path: &Path) -> Option<(Vec<u8>, f32)> {
    let scene = read_scene(path, &ReadOptions::default()).ok()?.loaded;
    Some((
        with_world!(scene.world, world => world.snapshot().to_bytes()),
        scene.dt,
    ))
}

/// The shape of an OBJ or STL file, if it is accepted.
pub fn mesh_file(path: &Path) -> Option<crate::three::Shape> {
    let mesh = read_mesh(path).ok()?;
    Some(crate::three::Shape::mesh(mesh.vertices, mesh.triangles))
}
