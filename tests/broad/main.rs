//! Pair finding, through the public interface.

mod cases;
mod circles;
mod cost;
mod frames;
mod input;
mod memory;
mod properties;
mod support;
mod two_sets;
