//! What each release stored must open whole. See docs/releases.md.

#![allow(clippy::duplicate_mod, reason = "once for each dimension")]

mod record;

#[path = "."]
mod two {
    pub mod describe;
    #[cfg(feature = "cli")]
    pub mod past;
    #[path = "space/two.rs"]
    mod space;
}

#[cfg(feature = "3d")]
#[path = "."]
mod three {
    pub mod describe;
    #[cfg(feature = "cli")]
    pub mod past;
    #[path = "space/three.rs"]
    mod space;
}

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use marbles::Snapshot;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/stored");

/// The files of every release that have this ending.
fn stored(extension: &str) -> Vec<PathBuf> {
    let entries = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    let files: Vec<_> = (entries(STORED.into()).flat_map(entries))
        .filter(|file| file.extension() == Some(OsStr::new(extension)))
        .filter(|file| cfg!(feature = "3d") || !is_3d(file))
        .collect();
    assert!(!files.is_empty(), "no .{extension} file is stored");
    files
}

fn is_3d(file: &Path) -> bool {
    file.file_name()
        .unwrap()
        .to_string_lossy()
        .starts_with("spheres")
}

/// The lines that describe the world of a `file`, and its snapshot when it is saved again.
fn describe(snapshot: &[u8], file: &Path) -> (Vec<String>, Vec<u8>) {
    match is_3d(file) {
        #[cfg(feature = "3d")]
        true => three::describe::snapshot(snapshot),
        _ => two::describe::snapshot(snapshot),
    }
}

#[cfg(feature = "cli")]
fn scene_as_snapshot(file: &Path) -> Vec<u8> {
    use marbles::scene_file::{self, AnyWorld};

    match scene_file::read(file).unwrap().world {
        AnyWorld::Two(world) => world.snapshot().to_bytes(),
        AnyWorld::Three(world) => world.snapshot().to_bytes(),
    }
}

/// Holds a world to what the release saw in the same file. Later releases may describe more.
fn assert_as_released(now: &[String], file: &Path) {
    let mut then = fs::read_to_string(file.with_extension("txt")).unwrap();
    // A scene file that sets no threshold gets the default, which the changelog lists as changed.
    if fs::read_to_string(file).is_ok_and(|scene| !scene.contains("bounce_threshold")) {
        then = then.replace("bounce_threshold=1.0", "bounce_threshold=0.0");
    }
    for line in then.lines() {
        let is_kept = now.iter().any(|now| now.starts_with(line));
        assert!(is_kept, "{} has lost: {line}", file.display());
    }
}

#[test]
fn snapshots_open_whole() {
    for file in stored("snapshot") {
        let bytes = fs::read(&file).unwrap();
        let (lines, again) = describe(&bytes, &file);
        assert_as_released(&lines, &file);

        // Contact loads and sleep timers show only in the bytes. Later formats add to their end,
        // which from format 2 on is followed by the number of dimensions.
        let header = Snapshot::MAGIC.len() + 4;
        let end = bytes.len() - 8 - usize::from(bytes[header - 4] > 1);
        let is_same = again[header..].starts_with(&bytes[header..end]);
        assert!(is_same, "{} is not saved as it was", file.display());
    }
}

#[test]
#[cfg(feature = "cli")]
fn scene_files_open_whole() {
    for file in stored("toml") {
        assert_as_released(&describe(&scene_as_snapshot(&file), &file).0, &file);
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
