//! Scenes, races between broad phases, and their reports.

mod error;
mod memory;
mod random;
pub mod scenes;

pub use error::Error;
pub use memory::CountingAllocator;
