//! Arrays in and out. Each that goes out owns its memory, so none can dangle.

use std::array::from_fn;

use marbles::broad::MAX_BODIES;
use numpy::ndarray::ArrayView2;
use numpy::{
    Element, PyArray2, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

/// An argument, if it was given.
pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// An argument as an array of `T`. The Python half converts one of another type, or refuses it by its `name`.
pub fn numbers<'py, T: Element>(
    name: &str,
    given: &Bound<'py, PyAny>,
) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static CONVERT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = given.py();
    let array = match given.is_instance_of::<PyUntypedArray>() {
        true => given.clone(),
        false => AS_ARRAY.import(py, "numpy", "asarray")?.call1((given,))?,
    };
    let is_fit =
        |array: &&Bound<'py, PyArrayDyn<T>>| array.is_aligned() && array.len() <= MAX_BODIES;
    if let Some(array) = array.cast_exact().ok().filter(is_fit) {
        return Ok(array.try_readonly()?);
    }
    let converted =
        CONVERT
            .import(py, "marbles._arrays", "numbers")?
            .call1((name, array, T::get_dtype(py)))?;
    Ok(converted.cast::<PyArrayDyn<T>>()?.try_readonly()?)
}

/// As Python shows it.
pub fn shape(lengths: &[usize]) -> String {
    match lengths {
        [only] => format!("({only},)"),
        _ => format!("{lengths:?}").replace('[', "(").replace(']', ")"),
    }
}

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
