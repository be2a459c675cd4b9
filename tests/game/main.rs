//! What a game uses, through the public API.

mod events;
mod fixed_step;
mod geometry;
mod kinds;
mod level;
mod queries;
mod random;
mod slide;
mod stage;
