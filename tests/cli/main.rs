//! The commands `run`, `pairs` and `list`, through the binary.
#![cfg(feature = "cli")]

mod inputs_kept;
#[cfg(target_os = "linux")]
mod mishaps;
#[cfg(target_os = "linux")]
mod outputs;
mod pairs;
mod run;
mod sandbox;
mod usage;
