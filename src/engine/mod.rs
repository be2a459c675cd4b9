//! The 2D world.

pub(crate) mod index;
