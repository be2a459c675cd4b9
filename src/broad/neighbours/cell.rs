//! A periodic cell, upright or triclinic.

use std::array::from_fn;

use crate::broad::Error;

/// Edges whose volume is less than this share of an upright cell's, squared, count as in line.
const LEAST_GRAM: f64 = 1e-10;

/// The edges by which space repeats. Where the cell starts makes no difference to any pair.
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
    /// For each edge, the vector whose product with a point counts that edge.
    duals: [[f64; D]; D],
}

impl<const D: usize> Cell<D> {
    /// Space that does not repeat.
    pub const OPEN: Self = Self {
        edges: [[0.0; D]; D],
        duals: [[0.0; D]; D],
    };

    /// A cell with these edge vectors, which repeats along those that are `periodic`. The others are ignored.
    ///
    /// # Errors
    /// [`Error::InvalidCell`].
    pub fn new(edges: [[f64; D]; D], periodic: [bool; D]) -> Result<Self, Error> {
        let edges = from_fn(|edge| {
            if periodic[edge] {
                edges[edge]
            } else {
                [0.0; D]
            }
        });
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
        Ok(Self { edges, duals })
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
    fn offset(&self, shift: [i32; D]) -> [f64; D] {
        from_fn(|axis| {
            (0..D)
                .map(|edge| f64::from(shift[edge]) * self.edges[edge][axis])
                .sum()
        })
    }

    /// For each edge, the vector whose product with a point is how many of that edge it lies from the origin.
    pub(super) fn duals(&self) -> &[[f64; D]; D] {
        &self.duals
    }
}

#[inline]
pub(super) fn dot<const D: usize>(a: [f64; D], b: [f64; D]) -> f64 {
    (1..D).fold(a[0] * b[0], |sum, axis| sum + a[axis] * b[axis])
}

/// The sum of the parts' sizes, which bounds the Euclidean length.
#[inline]
pub(super) fn length<const D: usize>(vector: [f64; D]) -> f64 {
    (1..D).fold(vector[0].abs(), |sum, axis| sum + vector[axis].abs())
}
