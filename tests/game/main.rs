//! What a game uses, through the public API.

mod geometry;
mod random;
