//! The neighbours of many structures in one call. Threads take runs of whole structures.

use std::ops::Range;

use marbles::broad::Cell;
use numpy::ndarray::aview2;
use numpy::{IntoPyArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use rayon::prelude::*;

use crate::arrays::rows;
use crate::finder::{Question, Search};
use crate::lists::{Lists, lists};
use crate::question::{Form, Keywords, table, vectors};
use crate::{cell, pool, room};

/// The bodies that make another run worth its lists.
const LEAST_RUN: usize = 512;
/// Structures differ, so each thread gets several.
const RUNS_A_THREAD: usize = 4;

/// Points, a box and its periodic edges, as Python gave them.
type Given<'py> = (
    Bound<'py, PyAny>,
    Option<Bound<'py, PyAny>>,
    Option<Bound<'py, PyAny>>,
);

struct Batch<'a, const D: usize> {
    points: Vec<[f64; D]>,
    structures: Vec<(Range<usize>, Cell<D>)>,
    cutoff: f64,
    quantities: &'a str,
    form: Form,
    pair_limit: usize,
}

/// What stopped a structure, and its number.
type Fault = (PyErr, usize);

/// The first pair of each structure and the count of all, and then an array for each quantity.
#[pyfunction]
pub fn find_batch<'py>(
    structures: Vec<Given<'py>>,
    cutoff: f64,
    quantities: &str,
    keywords: &Bound<'py, PyDict>,
    threads: pool::Threads,
    pair_limit: usize,
) -> PyResult<Bound<'py, PyTuple>> {
    let (py, keywords) = (keywords.py(), Keywords::read(keywords)?);
    let asked = (
        keywords.gap(Some(cutoff))?,
        quantities,
        keywords.form()?,
        pair_limit,
    );
    let first = structures
        .first()
        .map(|(points, ..)| vectors("points", points, None));
    match first.transpose().map_err(|error| named(py, (error, 0)))? {
        Some(points) if points.shape()[1] == 2 => {
            Batch::<2>::read(&structures, asked)?.arrays(py, threads)
        }
        _ => Batch::<3>::read(&structures, asked)?.arrays(py, threads),
    }
}

fn named(py: Python<'_>, (error, structure): Fault) -> PyErr {
    PyErr::from_type(
        error.get_type(py),
        format!("structure {structure}: {}", error.value(py)),
    )
}

impl<'a, const D: usize> Batch<'a, D> {
    fn read(
        given: &[Given<'_>],
        (cutoff, quantities, form, pair_limit): (f64, &'a str, Form, usize),
    ) -> PyResult<Self> {
        let (mut points, mut structures) = (Vec::new(), Vec::new());
        for (number, (own, cell, periodic)) in given.iter().enumerate() {
            let mut add = || {
                let (own, start) = (vectors("points", own, Some(D))?, points.len());
                room::reserve(&mut points, own.shape()[0])?;
                points.extend(rows::<_, D>(table(&own)));
                structures.push((
                    start..points.len(),
                    cell::read(cell.as_ref(), periodic.as_ref())?,
                ));
                Ok(())
            };
            add().map_err(|error| named(own.py(), (error, number)))?;
        }
        Ok(Self {
            points,
            structures,
            cutoff,
            quantities,
            form,
            pair_limit,
        })
    }

    fn arrays<'py>(
        &self,
        py: Python<'py>,
        threads: pool::Threads,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (mut all, mut starts) = (
            lists(self.quantities, self.form.is_narrow)?,
            vec![0; self.structures.len() + 1],
        );
        let (count, counts) = (
            pool::get(py, threads)?.current_num_threads(),
            &mut starts[1..],
        );
        let runs = (self.points.len() / LEAST_RUN).min(RUNS_A_THREAD * count);
        match count.min(runs) {
            0 | 1 => pool::run_briefly(py, threads, || self.search(0, counts, &mut all)),
            _ => pool::run(py, threads, || self.share(runs, counts, &mut all)),
        }?
        .map_err(|fault| named(py, fault))?;
        (1..starts.len()).for_each(|structure| starts[structure] += starts[structure - 1]);
        let mut arrays = vec![starts.into_pyarray(py).into_any()];
        arrays.extend(all.into_iter().map(|list| list.into_array(py)));
        PyTuple::new(py, arrays)
    }

    fn share(&self, runs: usize, counts: &mut [i64], all: &mut Lists<D>) -> Result<(), Fault> {
        let size = counts.len().div_ceil(runs);
        let search = |(run, counts): (usize, &mut [i64])| {
            let mut own =
                lists(self.quantities, self.form.is_narrow).map_err(|error| (error, 0))?;
            self.search(run * size, counts, &mut own).map(|()| own)
        };
        let parts: Vec<_> = counts
            .par_chunks_mut(size)
            .enumerate()
            .map(search)
            .collect();
        let parts: Vec<Lists<D>> = parts.into_iter().collect::<Result<_, _>>()?;
        let pairs = counts.iter().sum::<i64>() as usize;
        for (quantity, list) in all.iter_mut().enumerate() {
            room::require(pairs, size_of::<[f64; D]>())
                .map_err(|error| (error, counts.len() - 1))?;
            list.join(&Vec::from_iter(parts.iter().map(|part| &*part[quantity])));
        }
        Ok(())
    }

    /// Searches a structure for each of `counts`, from the `first` on.
    fn search(&self, first: usize, counts: &mut [i64], lists: &mut Lists<D>) -> Result<(), Fault> {
        let mut search = Search::new(None, self.pair_limit);
        for (number, count) in (first..).zip(counts) {
            let (rows, cell) = &self.structures[number];
            let question = Question {
                first: [aview2(&self.points[rows.clone()]), aview2(&[[0.0]])],
                second: None,
                are_boxes: false,
                gap: self.cutoff,
                cell: *cell,
                once: false,
                form: self.form,
            };
            *count = search
                .run(&question, lists)
                .map_err(|error| (error, number))? as i64;
        }
        Ok(())
    }
}
