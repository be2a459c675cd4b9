//! The calls and structs of 3D worlds, where they differ from those of 2D ones.

mod body;
mod level;
pub(super) mod query;
pub(super) mod values;
mod world;
