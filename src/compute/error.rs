//! Why work on a GPU failed.

use std::fmt;

/// Why work on a GPU failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The machine has no adapter for Vulkan, Metal or Direct3D 12.
    NoAdapter,
    /// The device was destroyed, reset or unplugged.
    Lost,
    /// The device has no room for a buffer.
    OutOfMemory,
    /// The adapter or its driver refused the work, in these words.
    Refused(&'static str),
    /// A particle has a number that is NaN or beyond 1e15, or its radius or restitution is out of range, or there is no such row.
    InvalidParticle {
        /// The first such row, counted from 0.
        row: usize,
    },
    /// The time step is negative or not finite.
    InvalidTimeStep,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAdapter => write!(
                formatter,
                "no GPU adapter was found; install a driver for Vulkan, Metal or Direct3D 12"
            ),
            Self::Lost => write!(formatter, "the GPU device was lost, and all that it held"),
            Self::OutOfMemory => write!(
                formatter,
                "the GPU has too little memory for so many bodies"
            ),
            Self::Refused(cause) => write!(formatter, "the GPU refused the work: {cause}"),
            Self::InvalidParticle { row } => write!(
                formatter,
                "particle {row}: it must exist, with numbers within 1e15, a radius above 0 and a restitution from 0 to 1"
            ),
            Self::InvalidTimeStep => write!(formatter, "the time step is negative or not finite"),
        }
    }
}

impl std::error::Error for Error {}
