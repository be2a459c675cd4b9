//! What a game uses, through the public API.

mod fixed_step;
mod geometry;
mod queries;
mod random;
mod slide;
#[allow(dead_code)]
mod stage;
