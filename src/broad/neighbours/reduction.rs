//! Lattice reduction: shorter, more upright edges for the same periodic space.
//!
//! Each edge loses whole multiples of the others, and of their sum and difference, while that
//! shortens it. In up to three dimensions that comes close to a Minkowski-reduced basis.

use std::array::from_fn;

use super::vectors::{dot, length};

/// An edge is left alone if it leans by less than this share of another. Any value above 0.5 ends the loop.
const LEAN: f64 = 0.6;
/// The most of the given edges that a reduced one may hold, so that shifts fit an `i32`.
const MOST_TERMS: f64 = 1e6;
/// An edge shorter than this share of its terms is taken for their rounding.
const LEAST_REMAINDER: f64 = 1e-9;

/// The reduced edges, and how many of each given edge they hold. Edges of zero stay zero. It gives
/// nothing if the others are in line.
pub(super) fn reduce<const D: usize>(given: [[f64; D]; D]) -> Option<[[[f64; D]; D]; 2]> {
    let unit = |edge: usize| from_fn(|other| f64::from(edge == other && given[edge] != [0.0; D]));
    let (mut edges, mut terms, mut edge, mut settled) = (given, from_fn(unit), 0, 0);
    while settled < D {
        (edge, settled) = ((edge + 1) % D, settled + 1);
        let leans = |side: [f64; D]| dot(edges[edge], side).abs() > LEAN * dot(side, side);
        let Some(choice) = sides(&edges, edge).into_iter().position(leans) else {
            continue;
        };
        let (side, side_terms) = (sides(&edges, edge)[choice], sides(&terms, edge)[choice]);
        let times = (dot(edges[edge], side) / dot(side, side)).round();
        terms[edge] = from_fn(|other| terms[edge][other] - times * side_terms[other]);
        edges[edge] = from_fn(|axis| dot(terms[edge], given.map(|edge| edge[axis])));
        let size = dot(terms[edge].map(f64::abs), given.map(length));
        if !(length(terms[edge]) <= MOST_TERMS && length(edges[edge]) > LEAST_REMAINDER * size) {
            return None;
        }
        settled = 0;
    }
    Some([edges, terms])
}

/// The other rows, their sum and their difference.
#[inline(always)]
fn sides<const D: usize>(rows: &[[f64; D]; D], own: usize) -> [[f64; D]; 4] {
    let (a, b) = (
        rows[(own + 1) % D],
        if D == 3 {
            rows[(own + 2) % D]
        } else {
            [0.0; D]
        },
    );
    [
        a,
        b,
        from_fn(|axis| a[axis] + b[axis]),
        from_fn(|axis| a[axis] - b[axis]),
    ]
}
