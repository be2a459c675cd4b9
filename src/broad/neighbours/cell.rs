//! A periodic cell, upright or triclinic.

use std::array::from_fn;

use super::reduction::reduce;
use super::vectors::{dot, length};
use crate::broad::Error;

/// Reduced edges whose volume is less than this share of an upright cell's, squared, count as in line.
const LEAST_GRAM: f64 = 1e-10;

/// The edges by which space repeats. Where the cell starts makes no difference to any pair, and a
/// very skewed one costs no more than the upright one of the same lattice.
///
/// ```
/// use marbles::broad::Cell;
///
/// let cube = Cell::upright([10.0; 3])?;
/// let sheared_slab = Cell::new([[10.0, 0.0, 0.0], [3.0, 10.0, 0.0], [0.0; 3]], [true, true, false])?;
/// # Ok::<(), marbles::broad::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell<const D: usize> {
    /// Zero where it is not periodic.
    edges: [[f64; D]; D],
    /// How many of those edges each *reduced* one holds. Images are chosen along these.
    terms: [[i32; D]; D],
    /// For each reduced edge, the vector whose product with a point counts that edge.
    duals: [[f64; D]; D],
    /// The squared lengths of the reduced edges.
    squares: [f64; D],
}

impl<const D: usize> Cell<D> {
    /// Space that does not repeat.
    pub const OPEN: Self = Self {
        edges: [[0.0; D]; D],
        terms: [[0; D]; D],
        duals: [[0.0; D]; D],
        squares: [0.0; D],
    };

    /// A cell with these edge vectors, which repeats along those that are `periodic`. The others are ignored.
    ///
    /// # Errors
    /// [`Error::InvalidCell`].
    pub fn new(edges: [[f64; D]; D], periodic: [bool; D]) -> Result<Self, Error> {
        let given = from_fn(|edge| {
            if periodic[edge] {
                edges[edge]
            } else {
                [0.0; D]
            }
        });
        let [edges, terms] = reduce(given).ok_or(Error::InvalidCell)?;
        // Gauss–Jordan elimination solves `gram × duals = edges`.
        let mut gram: [[f64; D]; D] =
            from_fn(|row| from_fn(|column| dot(edges[row], edges[column])));
        let (mut duals, mut squared_volume) = (edges, 1.0);
        for edge in (0..D).filter(|&edge| periodic[edge]) {
            let pivot = gram[edge][edge];
            squared_volume *= pivot / dot(edges[edge], edges[edge]);
            if !(pivot.is_normal() && squared_volume > LEAST_GRAM) {
                return Err(Error::InvalidCell);
            }
            let (unit, dual) = (
                gram[edge].map(|value| value / pivot),
                duals[edge].map(|value| value / pivot),
            );
            for row in 0..D {
                let factor = gram[row][edge];
                gram[row] = from_fn(|axis| gram[row][axis] - factor * unit[axis]);
                duals[row] = from_fn(|axis| duals[row][axis] - factor * dual[axis]);
            }
            (gram[edge], duals[edge]) = (unit, dual);
        }
        Ok(Self {
            edges: given,
            terms: terms.map(|terms| terms.map(|term| term as i32)),
            duals,
            squares: edges.map(|edge| dot(edge, edge)),
        })
    }

    /// A cell with edges of these lengths along the axes, periodic in all.
    ///
    /// # Errors
    /// [`Error::InvalidCell`].
    pub fn upright(lengths: [f64; D]) -> Result<Self, Error> {
        let edges = from_fn(|edge| from_fn(|axis| if axis == edge { lengths[edge] } else { 0.0 }));
        Self::new(edges, [true; D])
    }

    pub(super) fn periodic(&self) -> [bool; D] {
        self.edges.map(|edge| edge != [0.0; D])
    }

    /// A point, moved by so many of each edge.
    #[inline]
    pub(super) fn moved(&self, point: [f64; D], shift: [i32; D]) -> [f64; D] {
        if shift.iter().fold(0, |any, part| any | part) == 0 {
            return point;
        }
        let offset = self.offset(shift);
        from_fn(|axis| point[axis] + offset[axis])
    }

    #[inline]
    pub(super) fn offset(&self, shift: [i32; D]) -> [f64; D] {
        from_fn(|axis| {
            (0..D)
                .map(|edge| f64::from(shift[edge]) * self.edges[edge][axis])
                .sum()
        })
    }

    /// Bounds each term of the [`offset`](Self::offset) of any shift up to `most`.
    pub(super) fn longest_offset(&self, most: [u32; D]) -> f64 {
        dot(most.map(f64::from), self.edges.map(length))
    }

    /// For each reduced edge, the vector whose product with a point is how many of that edge it lies from the origin.
    pub(super) fn duals(&self) -> &[[f64; D]; D] {
        &self.duals
    }

    /// Whether the reduced edges are other than those given.
    pub(super) fn is_reduced(&self) -> bool {
        (0..D).any(|edge| (0..D).any(|other| other != edge && self.terms[edge][other] != 0))
    }

    /// A shift along the reduced edges, as one along those given.
    #[inline]
    pub(super) fn as_given(&self, shift: [i32; D]) -> [i32; D] {
        from_fn(|given| {
            (0..D)
                .map(|edge| shift[edge] * self.terms[edge][given])
                .sum()
        })
    }

    /// The most by which that multiplies a shift.
    pub(super) fn growth(&self) -> f64 {
        let sum = |given: usize| self.terms.iter().map(|terms| terms[given].abs()).sum();
        (0..D).map(sum).fold(1, i32::max).into()
    }

    /// How many of a reduced edge can lie between a point and the nearest image of another. The vector
    /// between them reaches at most halfway along each edge, or a shift would shorten it.
    pub(super) fn nearest_within(&self, edge: usize) -> f64 {
        let halves = self.squares.map(|square| square / 2.0);
        dot(
            self.duals.map(|dual| dot(dual, self.duals[edge]).abs()),
            halves,
        )
    }
}
