//! Asks for memory before large work, since Rust would abort the interpreter without it.
//!
//! The sizes are a little above the peaks that were measured for a million bodies.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

/// A body of a world takes so many times the size of its struct to be stored, stepped or saved.
pub const STORING: usize = 2;
pub const STEPPING: usize = 4;
pub const SAVING: usize = 4;
/// The same for the bytes of a snapshot that is opened.
pub const RESTORING: usize = 7;
/// In bytes: a body of a search, a link, a point or a triangle of a shape, and a pair.
pub const SEARCHED_BODY: usize = 250;
pub const LINK: usize = 250;
pub const FACET: usize = 150;
const PAIR: usize = 20;

/// Raises `MemoryError` unless there is room for `count` items of so many `bytes`.
pub fn require(count: usize, bytes: usize) -> PyResult<()> {
    marbles::require_room(count.saturating_mul(bytes))
        .map_err(|error| PyMemoryError::new_err(error.to_string()))
}

/// Raises `MemoryError` unless a list can take so many `more` items.
pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> PyResult<()> {
    list.try_reserve(more).map_err(|_| {
        PyMemoryError::new_err(format!("there is not enough memory for {more} more rows"))
    })
}

/// The memory that a world or a finder has been promised. It keeps what it has once used.
#[derive(Default)]
pub struct Allowance {
    bodies: usize,
    /// The most pairs that fit, if the bodies could have more.
    pairs: Option<usize>,
}

impl Allowance {
    /// Asks for `bodies` of so many `bytes`, and gives the limit on their pairs: `limit`, or fewer if no more fit.
    pub fn pair_limit(&mut self, bodies: usize, bytes: usize, limit: usize) -> PyResult<usize> {
        if bodies > self.bodies {
            let needed = (bodies - self.bodies).saturating_mul(bytes);
            require(1, needed)?;
            let possible = limit.min(bodies.saturating_mul(bodies) / 2);
            let mut halves = std::iter::successors(Some(possible), |pairs| {
                Some(pairs / 2).filter(|&half| half > 0)
            });
            let fits = |pairs: &usize| {
                require(1, needed.saturating_add(pairs.saturating_mul(PAIR))).is_ok()
            };
            self.pairs = Some(halves.find(fits).unwrap_or(0)).filter(|&pairs| pairs < possible);
            self.bodies = bodies;
        }
        Ok(self.pairs.map_or(limit, |pairs| pairs.min(limit)))
    }

    /// The error for more pairs than `limit`, if memory is what set it. The next call then asks anew.
    pub fn refusal(&mut self, limit: usize) -> Option<PyErr> {
        (self.pairs == Some(limit)).then(|| {
            self.bodies = 0;
            PyMemoryError::new_err(format!(
                "there is not enough memory for more than {limit} pairs"
            ))
        })
    }
}
