//! Why pair finding refuses an input.

use std::fmt;

/// Why pair finding refused an input. Rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A row is not a box or a circle.
    InvalidRow {
        /// The first such row.
        row: usize,
        /// What is wrong with it.
        fault: Fault,
    },
    /// The columns differ in length.
    UnequalColumns,
    /// The tolerance is negative or not finite.
    InvalidTolerance,
    /// There are more pairs than the buffer's limit.
    TooManyPairs {
        /// The limit in force.
        limit: usize,
    },
    /// There are more than [`MAX_BODIES`](super::MAX_BODIES) rows.
    TooManyBodies {
        /// The limit in force.
        limit: usize,
    },
    /// A [`BroadPhase`](super::BroadPhase) of your own reported a pair that is not two different
    /// rows of its input, or reported one twice to a world.
    InvalidPair {
        /// The first such pair.
        pair: [u32; 2],
        /// The number of rows in the input.
        rows: usize,
    },
    /// The periodic edges of a cell are not finite, or are zero or nearly in line.
    InvalidCell,
    /// The bodies are so large for their cell that they have too many periodic images.
    TooManyImages {
        /// The limit in force.
        limit: usize,
    },
    /// The `gpu` strategy has no device, or its device failed.
    #[cfg(feature = "gpu")]
    Gpu(crate::compute::Error),
}

#[cfg(feature = "gpu")]
impl From<crate::compute::Error> for Error {
    fn from(error: crate::compute::Error) -> Self {
        Self::Gpu(error)
    }
}

/// What is wrong with a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// A coordinate or the radius is NaN or infinite.
    NotFinite,
    /// The radius is below zero.
    NegativeRadius,
    /// The minimum exceeds the maximum on some axis.
    Inverted,
    /// It lies over 100 million cells from the origin, or beyond the range of `f32`.
    TooFar,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NotFinite => "a number is NaN or infinite",
            Self::NegativeRadius => "the radius is negative",
            Self::Inverted => "the box is inverted: its minimum exceeds its maximum",
            Self::TooFar => "it lies too far from the origin",
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidRow { row, fault } => write!(formatter, "row {row}: {fault}"),
            #[cfg(feature = "gpu")]
            Self::Gpu(error) => error.fmt(formatter),
            Self::UnequalColumns => write!(formatter, "the columns differ in length"),
            Self::InvalidTolerance => write!(formatter, "the tolerance is negative or not finite"),
            Self::TooManyPairs { limit } => write!(
                formatter,
                "more pairs than the pair limit of {limit}; raise it with --pair-limit, \
                 `Settings::pair_limit` or `Pairs::with_limit`"
            ),
            Self::TooManyBodies { limit } => {
                write!(formatter, "more bodies than the limit of {limit}")
            }
            Self::InvalidCell => write!(
                formatter,
                "the cell's periodic edges must be finite, longer than zero, and not in line"
            ),
            Self::TooManyImages { limit } => write!(
                formatter,
                "the bodies reach so far across the cell that they have over {limit} periodic images; \
                 are their size and the cell in one unit?"
            ),
            Self::InvalidPair { pair: [i, j], rows } if i < j && (*j as usize) < *rows => {
                write!(
                    formatter,
                    "the broad phase reported the pair ({i}, {j}) twice"
                )
            }
            Self::InvalidPair { pair: [i, j], rows } => write!(
                formatter,
                "the broad phase reported the pair ({i}, {j}) among {rows} boxes; a pair must be \
                 two different rows below {rows}"
            ),
        }
    }
}

impl std::error::Error for Error {}
