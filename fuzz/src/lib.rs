//! What the fuzz targets share. `scripts/fuzz.sh` runs them.

use marbles::{Snapshot, World};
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

/// A world that a reader accepted must step or refuse to, stay finite, and survive being saved.
pub fn exercise(mut world: World, dt: f32) {
    for _ in 0..3 {
        let mut copy = World::default();
        copy.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap());
        assert_eq!(world.step(dt).is_ok(), copy.step(dt).is_ok());
        assert_eq!(world.hash(), copy.hash());
        for (_, body) in world.bodies() {
            assert!(
                body.position.is_finite() && body.velocity.is_finite() && body.spin.is_finite(),
                "{body:?}"
            );
        }
    }
}
