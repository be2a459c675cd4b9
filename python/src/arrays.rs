//! Arrays in and out. Each that goes out owns its memory, so none can dangle.

use std::array::from_fn;

use numpy::ndarray::ArrayView2;
use numpy::{Element, IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// The rows of an array of `N` columns, at any strides.
pub fn rows<T: Copy, const N: usize>(
    array: ArrayView2<'_, T>,
) -> impl ExactSizeIterator<Item = [T; N]> + Clone {
    assert_eq!(array.ncols(), N, "the caller checks shapes");
    (0..array.nrows()).map(move |row| from_fn(|column| array[[row, column]]))
}

/// An array that `fill` writes without the GIL. It raises `MemoryError` if there is no room.
pub fn filled<T: Element>(
    py: Python<'_>,
    shape: [usize; 2],
    fill: impl FnOnce(&mut [T]) + Send,
) -> PyResult<Py<PyAny>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let array = EMPTY
        .import(py, "numpy", "empty")?
        .call1((shape, T::get_dtype(py)))?;
    let mut borrowed = array.cast::<PyArray2<T>>()?.readwrite();
    let values = borrowed.as_slice_mut()?;
    py.detach(|| fill(values));
    drop(borrowed);
    Ok(array.unbind())
}

/// An array with a row for each item.
pub fn collected<T: Element, const N: usize>(
    py: Python<'_>,
    items: impl ExactSizeIterator<Item = [T; N]> + Send,
) -> PyResult<Py<PyAny>> {
    filled(py, [items.len(), N], |values| {
        let mut rows = values.as_chunks_mut().0.iter_mut();
        // Unlike a zip, a fold has the items' closures inlined.
        items.for_each(move |item| *rows.next().expect("a row for each") = item);
    })
}

/// Pairs as an array of `int64`. They grow in place, since fresh memory costs more than finding them does.
pub fn widened(py: Python<'_>, pairs: Vec<[u32; 2]>) -> PyResult<Py<PyAny>> {
    let (rows, mut words) = (pairs.len(), pairs.into_flattened());
    let mut narrow = words.len();
    words
        .try_reserve_exact(narrow)
        .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
    py.detach(|| {
        let wide = |word: u32| {
            if cfg!(target_endian = "little") {
                [word, 0]
            } else {
                [0, word]
            }
        };
        words.resize(2 * narrow, 0);
        // The upper half of what is still narrow always moves to beyond it.
        while narrow > 1 {
            let half = narrow.div_ceil(2);
            let (from, to) = words.split_at_mut(2 * half);
            to.as_chunks_mut()
                .0
                .iter_mut()
                .zip(&from[half..narrow])
                .for_each(|(to, &word)| *to = wide(word));
            narrow = half;
        }
        if let Some(first) = words.first_chunk_mut() {
            *first = wide(first[0]);
        }
    });
    let array = words
        .into_pyarray(py)
        .call_method1("view", (i64::get_dtype(py),))?;
    Ok(array.call_method1("reshape", (rows, 2))?.unbind())
}
