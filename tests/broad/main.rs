//! Pair finding, through the public interface.

mod cases;
mod circles;
mod cost;
#[path = "../common/counting.rs"]
mod counting;
mod crowds;
mod frames;
mod input;
mod memory;
mod neighbours;
mod properties;
mod support;
mod two_sets;
