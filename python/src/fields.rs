//! The fields of a struct by name, as the columns of arrays.

use marbles::three::{Quat, Vec3};
use marbles::{Combine, Kind, LinkKind, Solver, Vec2};
use numpy::{Element, PyReadonlyArray2};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arrays::{collected, rows};
use crate::{row_error, value_error};

/// A type whose values can be read from a column and written to one.
pub trait Column: Sized {
    fn to_python(
        py: Python<'_>,
        values: impl ExactSizeIterator<Item = Self> + Send,
    ) -> PyResult<Py<PyAny>>;
    fn from_python(column: &Bound<'_, PyAny>) -> PyResult<Vec<Self>>;
}

fn numbers<T: Element + Copy, V, const N: usize>(
    column: &Bound<'_, PyAny>,
    value: impl Fn([T; N]) -> V,
) -> PyResult<Vec<V>> {
    let array: PyReadonlyArray2<'_, T> = column.extract()?;
    Ok(rows(array.as_array()).map(value).collect())
}

macro_rules! numbers {
    ($($type:ty: $to_row:expr, $from_row:expr;)*) => {$(
        impl Column for $type {
            fn to_python(py: Python<'_>, values: impl ExactSizeIterator<Item = Self> + Send) -> PyResult<Py<PyAny>> {
                collected(py, values.map($to_row))
            }

            fn from_python(column: &Bound<'_, PyAny>) -> PyResult<Vec<Self>> {
                numbers(column, $from_row)
            }
        }
    )*};
}
numbers! {
    f32: |value| [value], |[value]| value;
    u32: |value| [value], |[value]| value;
    i64: |value| [value], |[value]| value;
    u64: |value| [value], |[value]| value;
    usize: |value| [value], |[value]| value;
    bool: |value| [value], |[value]| value;
    Vec2: <[f32; 2]>::from, |row: [f32; 2]| row.into();
    Vec3: <[f32; 3]>::from, |row: [f32; 3]| row.into();
    Quat: <[f32; 4]>::from, |row: [f32; 4]| row.into();
}

/// These go as lists of names.
macro_rules! names {
    ($($type:ty),*) => {$(
        impl Column for $type {
            fn to_python(py: Python<'_>, values: impl ExactSizeIterator<Item = Self> + Send) -> PyResult<Py<PyAny>> {
                values.map(Self::name).collect::<Vec<_>>().into_py_any(py)
            }

            fn from_python(column: &Bound<'_, PyAny>) -> PyResult<Vec<Self>> {
                let names: Vec<String> = column.extract()?;
                let parse = |(row, name): (usize, &String)| name.parse().map_err(|error| row_error(row, error));
                names.iter().enumerate().map(parse).collect()
            }
        }
    )*};
}
names!(Combine, Kind, LinkKind, Solver);

/// A struct with fields that Python may name.
pub trait Fields: Sized {
    const NAMES: &[&str];

    fn get(
        py: Python<'_>,
        items: impl ExactSizeIterator<Item = Self> + Send,
        name: &str,
    ) -> PyResult<Py<PyAny>>;
    fn set(items: &mut [Self], name: &str, column: &Bound<'_, PyAny>) -> PyResult<()>;

    fn set_all(items: &mut [Self], columns: &Columns<'_>) -> PyResult<()> {
        columns
            .iter()
            .try_for_each(|(name, column)| Self::set(items, name, column))
    }

    fn unknown(name: &str) -> PyErr {
        PyTypeError::new_err(format!(
            "unknown field `{name}`; expected one of {}",
            Self::NAMES.join(", ")
        ))
    }
}

pub type Columns<'py> = Vec<(String, Bound<'py, PyAny>)>;

/// Writes a value to each item, or the only value to all.
pub fn assign<T, V: Column + Copy>(
    items: &mut [T],
    column: &Bound<'_, PyAny>,
    field: impl Fn(&mut T) -> &mut V,
) -> PyResult<()> {
    let values = V::from_python(column)?;
    if values.len() != 1 && values.len() != items.len() {
        return Err(value_error(format!(
            "{} values for {} rows",
            values.len(),
            items.len()
        )));
    }
    items
        .iter_mut()
        .zip(values.iter().cycle())
        .for_each(|(item, value)| *field(item) = *value);
    Ok(())
}

macro_rules! fields {
    ({} $name:ident $($format:literal { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr $(, $limit:ident)? $(=> $setter:ident)?;)* })*) => {
        fields!(for marbles::$name => $($($field)*)*);
        fields!(for marbles::three::$name => $($($field)*)*);
    };
    (for $type:ty => $($field:ident)*) => {
        impl Fields for $type {
            const NAMES: &[&str] = &[$(stringify!($field)),*];

            fn get(py: Python<'_>, items: impl ExactSizeIterator<Item = Self> + Send, name: &str) -> PyResult<Py<PyAny>> {
                match name {
                    $(stringify!($field) => Column::to_python(py, items.map(|item| item.$field)),)*
                    _ => Err(Self::unknown(name)),
                }
            }

            fn set(items: &mut [Self], name: &str, column: &Bound<'_, PyAny>) -> PyResult<()> {
                match name {
                    $(stringify!($field) => assign(items, column, |item| &mut item.$field),)*
                    _ => Err(Self::unknown(name)),
                }
            }
        }
    };
}
marbles::body_fields!(fields {});
marbles::shape_fields!(fields {});
marbles::link_fields!(fields {});
marbles::settings_fields!(fields {});
