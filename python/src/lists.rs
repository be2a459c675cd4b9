//! The quantities of pairs, as lists that become arrays without a copy.

use std::any::Any;

use marbles::broad::{Neighbour, Neighbours};
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::{room, value_error};

/// The rows that are worth handing to another thread.
const LEAST_COPY: usize = 1 << 13;

pub type Lists<const D: usize> = Vec<Box<dyn List<D>>>;

pub trait List<const D: usize>: Any + Send + Sync {
    fn append(&mut self, found: &Neighbours<'_, D>) -> PyResult<()>;

    /// Moves the rows of a `part` of the same quantity to its end, on all threads.
    fn take_from(&mut self, part: &mut dyn List<D>) -> PyResult<()>;

    /// Makes room for a `factor` times its rows, if there is memory for that. Growing step by step costs more.
    fn expect_growth(&mut self, factor: f64);

    fn into_array(self: Box<Self>, py: Python<'_>) -> Bound<'_, PyAny>;
}

struct Rows<T, Make, const N: usize> {
    rows: Vec<[T; N]>,
    make: Make,
}

impl<T, Make, const N: usize, const D: usize> List<D> for Rows<T, Make, N>
where
    T: Element + Copy + 'static,
    Make: Fn(&Neighbours<'_, D>, Neighbour<D>) -> [T; N] + Copy + Send + Sync + 'static,
{
    fn append(&mut self, found: &Neighbours<'_, D>) -> PyResult<()> {
        let make = self.make;
        room::reserve(&mut self.rows, found.pairs().len())?;
        found.append_to(&mut self.rows, move |pair| make(found, pair));
        Ok(())
    }

    fn take_from(&mut self, part: &mut dyn List<D>) -> PyResult<()> {
        let part = (part as &mut dyn Any)
            .downcast_mut::<Self>()
            .expect("one quantity");
        room::reserve(&mut self.rows, part.rows.len())?;
        self.rows
            .par_extend(part.rows.par_drain(..).with_min_len(LEAST_COPY));
        Ok(())
    }

    fn expect_growth(&mut self, factor: f64) {
        let _ = self
            .rows
            .try_reserve((self.rows.len() as f64 * (factor - 1.0)) as usize);
    }

    fn into_array(mut self: Box<Self>, py: Python<'_>) -> Bound<'_, PyAny> {
        self.rows.shrink_to_fit();
        let (len, values) = (self.rows.len(), self.rows.into_flattened());
        if N == 1 {
            return values.into_pyarray(py).into_any();
        }
        let array = Array2::from_shape_vec((len, N), values).expect("whole rows");
        array.into_pyarray(py).into_any()
    }
}

fn list<T: Element + Copy + 'static, const N: usize, const D: usize>(
    make: impl Fn(&Neighbours<'_, D>, Neighbour<D>) -> [T; N] + Copy + Send + Sync + 'static,
) -> Box<dyn List<D>> {
    Box::new(Rows {
        rows: Vec::new(),
        make,
    })
}

/// An empty list for each letter. Indices are `narrow` if they have 32 bits.
pub fn lists<const D: usize>(quantities: &str, narrow: bool) -> PyResult<Lists<D>> {
    let named = |letter: char| {
        Ok(match (letter, narrow) {
            ('i', true) => list(|_, pair| [pair.i as i32]),
            ('j', true) => list(|_, pair| [pair.j as i32]),
            ('P', true) => list(|_, pair| [pair.i as i32, pair.j as i32]),
            ('i', false) => list(|_, pair| [i64::from(pair.i)]),
            ('j', false) => list(|_, pair| [i64::from(pair.j)]),
            ('P', false) => list(|_, pair| [i64::from(pair.i), i64::from(pair.j)]),
            ('S', _) => list(|_, pair| pair.shift),
            ('d', _) => list(|found, pair| [found.distance(pair)]),
            ('D', _) => list(|found, pair| found.vector(pair)),
            _ => {
                return Err(value_error(format!(
                    "unknown quantity '{letter}'; expected i, j, P, S, d or D"
                )));
            }
        })
    };
    quantities.chars().map(named).collect()
}
