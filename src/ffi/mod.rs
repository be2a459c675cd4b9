//! The C interface. `include/marbles.h` is generated from these files, comments included.
//!
//! A function is written once, in Rust's own types, inside `export!`. That gives it a twin for 3D,
//! checks and converts its arguments, and declares it in the header.
#![allow(unsafe_code)]

mod body;
mod boundary;
mod character;
mod declarations;
mod export;
mod finder;
#[cfg(test)]
mod header;
mod held;
mod level;
mod links;
mod neighbours;
mod query;
mod snapshot;
mod status;
mod values;
mod world;
