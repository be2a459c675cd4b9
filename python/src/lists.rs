//! The quantities of pairs, as lists that become arrays without a copy.

use std::any::Any;

use marbles::broad::{Neighbour, Neighbours};
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::{room, value_error};

pub type Lists<const D: usize> = Vec<Box<dyn List<D>>>;

pub trait List<const D: usize>: Any + Send + Sync {
    fn append(&mut self, found: &Neighbours<'_, D>) -> PyResult<()>;

    /// Takes the rows of `parts`, which are of the same quantity, on all threads.
    fn join(&mut self, parts: &[&dyn List<D>]);

    fn into_array(self: Box<Self>, py: Python<'_>) -> Bound<'_, PyAny>;
}

struct Rows<T, Make, const N: usize> {
    rows: Vec<[T; N]>,
    make: Make,
}

impl<T, Make, const N: usize, const D: usize> List<D> for Rows<T, Make, N>
where
    T: Element + Copy + Default + 'static,
    Make: Fn(&Neighbours<'_, D>, Neighbour<D>) -> [T; N] + Copy + Send + Sync + 'static,
{
    fn append(&mut self, found: &Neighbours<'_, D>) -> PyResult<()> {
        let make = self.make;
        room::reserve(&mut self.rows, found.pairs().len())?;
        found.append_to(&mut self.rows, move |pair| make(found, pair));
        Ok(())
    }

    fn join(&mut self, parts: &[&dyn List<D>]) {
        let rows = |&part: &_| {
            &(part as &dyn Any)
                .downcast_ref::<Self>()
                .expect("one quantity")
                .rows[..]
        };
        let parts: Vec<&[[T; N]]> = parts.iter().map(rows).collect();
        self.rows = vec![[T::default(); N]; parts.iter().map(|part| part.len()).sum()];
        let mut rest = &mut self.rows[..];
        let place = |part: &&[_]| rest.split_off_mut(..part.len()).expect("room for all");
        let places: Vec<_> = parts.iter().map(place).collect();
        (places.into_par_iter().zip(parts)).for_each(|(place, part)| place.copy_from_slice(part));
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

fn list<T: Element + Copy + Default + 'static, const N: usize, const D: usize>(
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
