//! What a race needs of an engine.

use marbles::Vec2;

use crate::Outcome;

/// A world in one engine.
pub trait Engine: Send {
    fn step(&mut self, dt: f32) -> Outcome<()>;

    /// In the order of the setup.
    fn motions(&self) -> Vec<Motion>;

    /// The name and total seconds of each stage, if the engine keeps them.
    fn stages(&self) -> &[(&'static str, f64)] {
        &[]
    }

    /// The total seconds in which it had work for one thread only, if the engine knows.
    fn serial_seconds(&self) -> Option<f64> {
        None
    }

    /// Destroys the world, and gives the bytes of heap that it held.
    fn weigh(self: Box<Self>) -> Option<usize>;
}

pub struct Motion {
    pub position: Vec2,
    pub velocity: Vec2,
    pub spin: f32,
}
