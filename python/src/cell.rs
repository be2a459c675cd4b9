//! A periodic cell, in the forms that SciPy and ASE give one.

use std::array::from_fn;

use marbles::broad::Cell;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::arrays::{Given, numbers, shape};
use crate::value_error;

/// Without `periodic`, each edge that has a length repeats.
pub fn read<const D: usize>(given: Given<'_, '_>, periodic: Given<'_, '_>) -> PyResult<Cell<D>> {
    let Some(given) = given else {
        let is_asked = periodic.filter(|periodic| !periodic.is_instance_of::<PyBool>());
        return match is_asked.map(flags::<D>).transpose()? {
            Some(flags) if flags.contains(&true) => {
                Err(PyTypeError::new_err("periodic needs a box"))
            }
            _ => Ok(Cell::OPEN),
        };
    };
    let edges = edges::<D>(given)?;
    let has_length = edges.map(|edge| edge != [0.0; D]);
    let periodic = periodic.map_or(Ok(has_length), flags)?;
    if let Some(edge) = (0..D).find(|&edge| periodic[edge] && !has_length[edge]) {
        return Err(value_error(format!(
            "row {edge} of box has no finite length above zero, and so cannot be periodic"
        )));
    }
    Cell::new(edges, periodic).map_err(value_error)
}

fn flags<const D: usize>(periodic: &Bound<'_, PyAny>) -> PyResult<[bool; D]> {
    if let Ok(all) = periodic.cast::<PyBool>() {
        return Ok([all.is_true(); D]);
    }
    let flags = numbers::<bool>("periodic", periodic)?;
    let flags = flags.as_array();
    match *flags.shape() {
        [] => Ok([flags[[]]; D]),
        [count] if count == D => Ok(from_fn(|edge| flags[[edge]])),
        ref other => Err(value_error(format!(
            "periodic must be one value or have the shape ({D},), not {}",
            shape(other)
        ))),
    }
}

fn edges<const D: usize>(given: &Bound<'_, PyAny>) -> PyResult<[[f64; D]; D]> {
    let array = numbers::<f64>("box", given)?;
    let array = array.as_array();
    match *array.shape() {
        [] => upright([array[[]]; D]),
        [count] if count == D => upright(from_fn(|edge| array[[edge]])),
        [6] if D == 3 => {
            let edges = slanted(
                from_fn(|edge| array[[edge]]),
                from_fn(|edge| array[[3 + edge]]),
            );
            Ok(from_fn(|edge| from_fn(|axis| edges[edge][axis])))
        }
        [rows, columns] if [rows, columns] == [D; 2] => {
            Ok(from_fn(|edge| from_fn(|axis| array[[edge, axis]])))
        }
        ref other => Err(value_error(format!(
            "box must be {D} lengths, or as many edge vectors, not of shape {}",
            shape(other)
        ))),
    }
}

/// An endless side has no edge, like one of zero.
fn upright<const D: usize>(lengths: [f64; D]) -> PyResult<[[f64; D]; D]> {
    if let Some(edge) = lengths.iter().position(|&length| length < 0.0) {
        return Err(value_error(format!(
            "row {edge} of box is a length below zero"
        )));
    }
    let lengths = lengths.map(|length| if length.is_infinite() { 0.0 } else { length });
    Ok(from_fn(|edge| {
        from_fn(|axis| if axis == edge { lengths[edge] } else { 0.0 })
    }))
}

/// From the lengths, and the angle in degrees opposite each. The first edge lies along x, and the second in the x-y plane.
fn slanted([a, b, c]: [f64; 3], angles: [f64; 3]) -> [[f64; 3]; 3] {
    // As a sine, the cosine of a right angle is exactly zero.
    let [alpha, beta, gamma] = angles.map(|angle| (90.0 - angle).to_radians().sin());
    let sine = (1.0 - gamma * gamma).sqrt();
    let y = (alpha - beta * gamma) / sine;
    let z = (1.0 - beta * beta - y * y).sqrt();
    [
        [a, 0.0, 0.0],
        [b * gamma, b * sine, 0.0],
        [c * beta, c * y, c * z],
    ]
}
