//! The engine, through its public API.

mod contacts;
mod continuous;
mod cost;
#[path = "../common/counting.rs"]
mod counting;
mod crowds;
mod determinism;
mod edits;
#[cfg(feature = "lab")]
mod ordinary;
mod own_broad_phase;
mod properties;
#[path = "../game/random.rs"]
#[allow(dead_code, reason = "each test program uses its own part")]
mod random;
mod single_pass;
mod sleep;
mod snapshots;
mod worlds;
