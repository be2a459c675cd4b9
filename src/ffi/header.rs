//! Holds `include/marbles.h` to these files, and its version to its layout.

use std::fs;

use super::declarations::{Header, comment};
use super::status::STATUSES;
use super::{body, character, finder, level, links, neighbours, query, snapshot, world};

/// A checksum of each layout so far. Their count is the version of the library's file.
const LAYOUTS: [u32; 1] = [4_079_254_044];

const OPENING: &str = "\
// marbles: worlds of circles and spheres, and pair finding in 2D and 3D. MIT OR Apache-2.0.
//
// - A call that can fail returns a MarblesStatus. A refused call changes nothing, not even its
//   outputs, and marbles_last_error says why.
// - A null pointer is an error, except for an array of 0 items, in the _free functions, and where a
//   comment allows it.
// - A call that lists things stores up to `capacity` of them, and sets `count` to how many there
//   are in all, which may be more.
// - A call that passes vectors, or a struct with some, serves one dimension and refuses a world of the
//   other. Those for 3D have _3d, sphere, plane or mesh in their names, and their structs end in 3.
// - Start each struct from its _default function: later releases may add fields.
// - Calls that take a const pointer to an object may run on several threads at once. Any other
//   call must have its object to itself.
//
// Generated from src/ffi by `scripts/check-c.sh --write`. Do not edit.

#ifndef MARBLES_H
#define MARBLES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern \"C\" {
#endif

// A point or a direction.
typedef struct MarblesVec2 { float x, y; } MarblesVec2;
typedef struct MarblesVec3 { float x, y, z; } MarblesVec3;
// A rotation, as a unit quaternion.
typedef struct MarblesQuat { float x, y, z, w; } MarblesQuat;

// MARBLES_OK, or why a call was refused. Later releases may add codes.
typedef int32_t MarblesStatus;
";

fn declarations() -> String {
    let mut header = Header::default();
    for (doc, name, code) in STATUSES {
        header.text += &format!("{}#define {name} {code}\n", comment(doc, ""));
    }
    header.text += "\n";
    let files = [
        world::declare,
        body::declare,
        level::declare,
        links::declare,
        query::declare,
        character::declare,
        snapshot::declare,
        finder::declare,
        neighbours::declare,
    ];
    files.iter().for_each(|declare| declare(&mut header));
    header.text
}

#[test]
fn the_header_is_current() {
    let (path, version) = (
        concat!(env!("CARGO_MANIFEST_DIR"), "/include/marbles.h"),
        LAYOUTS.len(),
    );
    let text = format!(
        "{OPENING}{}// It changes whenever a declaration does, and with it the name libmarbles.so.{version}.\n\
         #define MARBLES_ABI_VERSION {version}\n\n#ifdef __cplusplus\n}}\n#endif\n\n#endif  // MARBLES_H\n",
        declarations()
    );
    if std::env::var_os("MARBLES_WRITE_HEADER").is_some() {
        fs::write(path, &text).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == text,
        "run scripts/check-c.sh --write"
    );
}

#[test]
fn a_new_layout_has_a_new_version() {
    let (text, mut checksum) = (OPENING.to_owned() + &declarations(), flate2::Crc::new());
    let code = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    code.flat_map(str::split_whitespace)
        .for_each(|word| checksum.update(word.as_bytes()));
    let advice = "add it to LAYOUTS, or replace the last if no release has that";
    assert_eq!(LAYOUTS.last(), Some(&checksum.sum()), "{advice}");
}
