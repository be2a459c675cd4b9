//! Tables, dumps and scene files, read through the binary.
#![cfg(feature = "cli")]

mod atoms;
mod dumps;
mod machines;
mod meshes;
mod parts;
mod periodic;
mod recordings;
#[path = "../cli/sandbox.rs"]
mod sandbox;
mod scenes;
mod spheres;
mod tables;

use sandbox::Sandbox;

/// The named values of the bodies that a file holds.
#[track_caller]
fn bodies(sandbox: &Sandbox, input: &str, columns: &str) -> Vec<Vec<f32>> {
    sandbox.succeeds(&format!("run {input} --steps 0 --out read.csv"));
    sandbox.table("read.csv", columns)
}
