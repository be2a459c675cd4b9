//! What the fuzz targets share. `scripts/fuzz.sh` runs them.

use marbles::generic::{Body, D2, D3, Dimension, Snapshot, World};
use tempfile::NamedTempFile;

pub fn file_with(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    file
}

/// Reads a body file as it is, and as `--radius` and `--columns` would have it.
pub fn read_body_file(bytes: &[u8]) {
    read_named(bytes, "");
}

/// The same for a file whose name has this ending.
pub fn read_named(bytes: &[u8], ending: &str) {
    let file = NamedTempFile::with_suffix(ending).unwrap();
    std::fs::write(&file, bytes).unwrap();
    let columns = ["-", "x", "y", "r"].map(String::from).to_vec();
    marbles::fuzz::body_file(file.path(), None, None);
    marbles::fuzz::body_file(file.path(), Some(0.5), None);
    marbles::fuzz::body_file(file.path(), None, Some(columns));
}

/// Drops a ball on a mesh whose name has this ending, if the mesh is accepted.
pub fn read_mesh(bytes: &[u8], ending: &str) {
    let file = NamedTempFile::with_suffix(ending).unwrap();
    std::fs::write(&file, bytes).unwrap();
    if let Some(shape) = marbles::fuzz::mesh_file(file.path()) {
        let mut world = World::default();
        world.add_shape(shape).unwrap();
        world
            .add(Body::new([0.2, 0.5, 0.2], 0.5).with_velocity([0.0, -9.0, 0.0]))
            .unwrap();
        exercise(world, 1.0 / 60.0);
    }
}

/// Exercises the world of a snapshot in either dimension, and says whether the bytes are one.
pub fn exercise_saved(bytes: &[u8], dt: Option<f32>) -> bool {
    fn open<S: Dimension>(bytes: &[u8], dt: Option<f32>) -> Option<()> {
        let mut world = World::<S>::default();
        world.restore(&Snapshot::from_bytes(bytes).ok()?);
        let dt = dt.or(world.last_dt()).unwrap_or(1.0 / 60.0);
        exercise(world, dt);
        Some(())
    }
    open::<D2>(bytes, dt)
        .or_else(|| open::<D3>(bytes, dt))
        .is_some()
}

/// A world that a reader accepted must step or refuse to, stay finite, and survive being saved.
fn exercise<S: Dimension>(mut world: World<S>, dt: f32) {
    for _ in 0..3 {
        // A snapshot with a number that is not finite does not open.
        let mut copy = World::<S>::default();
        copy.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
        assert_eq!(world.step(dt).is_ok(), copy.step(dt).is_ok());
        assert_eq!(world.hash(), copy.hash());
    }
    Snapshot::<S>::from_bytes(&world.snapshot().to_bytes()).unwrap();
}
