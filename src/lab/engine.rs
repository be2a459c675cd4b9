//! Another physics engine, as a race of whole steps drives it.

use super::{CountingAllocator, Error};
use crate::generic::{Body, D2, Dimension};

/// A copy of a world in another engine. [`Contender::engine`](super::Contender::engine) enters one.
pub trait Engine<D: Dimension = D2>: Send {
    /// Its version and settings, for the report.
    fn describe(&self) -> String;

    /// Advances by `dt` seconds. This alone is timed.
    ///
    /// # Errors
    /// Any; the row is then `wrong`.
    fn step(&mut self, dt: f32) -> Result<(), Error>;

    /// Sets the position, velocity and spin of each body, in the order of
    /// [`World::bodies`](crate::World::bodies).
    fn read(&self, bodies: &mut [Body<D>]);

    /// Destroys it, and gives the bytes of heap that it held.
    fn weigh(self: Box<Self>) -> Option<usize> {
        CountingAllocator::freed_by_dropping(self)
    }
}
