//! What each release stored must open whole. See docs/releases.md.

mod describe;
mod record;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use marbles::{Snapshot, World};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/stored");

/// The files of every release that have this ending.
fn stored(extension: &str) -> Vec<PathBuf> {
    let entries = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let files: Vec<_> = (entries(STORED.into()).flat_map(entries))
        .filter(|file| file.extension() == Some(OsStr::new(extension)))
        .collect();
    assert!(!files.is_empty(), "no .{extension} file is stored");
    files
}

fn open(bytes: &[u8]) -> World {
    let mut world = World::default();
    world.restore(&Snapshot::from_bytes(bytes).unwrap());
    world
}

#[cfg(feature = "cli")]
fn open_scene(file: &Path) -> World {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    let done = std::process::Command::new(env!("CARGO_BIN_EXE_marbles"))
        .args(["run", "--steps", "0", "--save"])
        .args([&state, file])
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&done.stderr);
    assert!(done.status.success(), "{}: {errors}", file.display());
    open(&fs::read(state).unwrap())
}

/// Holds a world to what the release saw in the same file. Later releases may describe more.
fn assert_as_released(world: &World, file: &Path) {
    let then = fs::read_to_string(file.with_extension("txt")).unwrap();
    let now = describe::world(world);
    for line in then.lines() {
        let is_kept = now.iter().any(|now| now.starts_with(line));
        assert!(is_kept, "{} has lost: {line}", file.display());
    }
}

#[test]
fn snapshots_open_whole() {
    for file in stored("snapshot") {
        let bytes = fs::read(&file).unwrap();
        let world = open(&bytes);
        assert_as_released(&world, &file);

        // Contact loads and sleep timers show only in the bytes. Later formats add to their end.
        let (again, header) = (world.snapshot().to_bytes(), Snapshot::MAGIC.len() + 4);
        let is_same = again[header..].starts_with(&bytes[header..bytes.len() - 8]);
        assert!(is_same, "{} is not saved as it was", file.display());
    }
}

#[test]
#[cfg(feature = "cli")]
fn scene_files_open_whole() {
    for file in stored("toml") {
        assert_as_released(&open_scene(&file), &file);
    }
}

#[test]
#[cfg(feature = "lab")]
fn results_open_whole() {
    use serde_json::Value;

    fn assert_within(then: &Value, now: &Value, place: &str) {
        match then {
            Value::Object(keys) => (keys.iter().filter(|(key, _)| *key != "format"))
                .for_each(|(key, it)| assert_within(it, &now[key], &format!("{place}.{key}"))),
            Value::Array(items) => (items.iter().enumerate())
                .for_each(|(n, it)| assert_within(it, &now[n], &format!("{place}[{n}]"))),
            _ => assert_eq!(now, then, "{place} is lost"),
        }
    }

    for file in stored("json") {
        let then = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        let again = marbles::lab::Results::load(&file).unwrap().to_json();
        let now = serde_json::from_str(&again).unwrap();
        assert_within(&then, &now, &format!("{}: ", file.display()));
    }
}
