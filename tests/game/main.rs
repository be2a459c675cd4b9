//! What a game uses, through the public API.

mod crowds;
mod events;
mod fixed_step;
mod geometry;
mod kinds;
mod level;
mod living;
mod queries;
mod random;
mod slide;
mod slide_proof;
#[cfg(feature = "3d")]
mod space;
mod stage;
#[cfg(feature = "cli")]
mod view;
