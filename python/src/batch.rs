//! The neighbours of many structures in one call. In each round, threads take runs of whole
//! structures, and their pairs then join the lists.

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

/// The bodies of a run, on average. Its pairs should stay in cache.
const RUN: usize = 256;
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

/// Beyond what the first structures suggest, the lists get so much room.
const HEADROOM: f64 = 1.1;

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
        match count.min(self.points.len() / RUN) {
            0 | 1 => pool::run_briefly(py, threads, || self.search_all(1, counts, &mut all)),
            count => pool::run(py, threads, || {
                self.search_all(RUNS_A_THREAD * count, counts, &mut all)
            }),
        }?
        .map_err(|fault| named(py, fault))?;
        (1..starts.len()).for_each(|structure| starts[structure] += starts[structure - 1]);
        let mut arrays = vec![starts.into_pyarray(py).into_any()];
        arrays.extend(all.into_iter().map(|list| list.into_array(py)));
        PyTuple::new(py, arrays)
    }

    /// In rounds of so many `runs`. It fills `counts` with each structure's pairs.
    fn search_all(&self, runs: usize, counts: &mut [i64], all: &mut Lists<D>) -> Result<(), Fault> {
        let size = (RUN * counts.len() / self.points.len().max(1)).max(1);
        let worker = |_| {
            Ok((
                Search::new(None, self.pair_limit),
                lists(self.quantities, self.form.is_narrow)?,
            ))
        };
        let mut workers: Vec<_> = (0..runs)
            .map(worker)
            .collect::<PyResult<_>>()
            .map_err(|error| (error, 0))?;
        for (round, counts) in counts.chunks_mut(size * runs).enumerate() {
            let (first, last) = (round * size * runs, round * size * runs + counts.len() - 1);
            if let [(search, _)] = &mut workers[..] {
                self.search_run(search, first, counts, all)?;
            } else {
                let parts = workers
                    .par_iter_mut()
                    .zip(counts.par_chunks_mut(size))
                    .enumerate();
                let outcomes = parts.map(|(run, ((search, own), counts))| {
                    self.search_run(search, first + run * size, counts, own)
                });
                outcomes.reduce(|| Ok(()), Result::and)?;
                let mut parts = Vec::from_iter(all.iter().map(|_| Vec::new()));
                for (_, own) in &mut workers {
                    parts
                        .iter_mut()
                        .zip(own)
                        .for_each(|(parts, part)| parts.push(part));
                }
                let joined = all.par_iter_mut().zip(parts).try_for_each(|(list, parts)| {
                    parts
                        .into_iter()
                        .try_for_each(|part| list.take_from(&mut **part))
                });
                joined.map_err(|error| (error, last))?;
            }
            if round == 0 && last + 1 < self.structures.len() {
                let factor =
                    HEADROOM * self.points.len() as f64 / self.structures[last].0.end.max(1) as f64;
                all.iter_mut().for_each(|list| list.expect_growth(factor));
            }
        }
        Ok(())
    }

    /// Searches a structure for each of `counts`, from the `first` on.
    fn search_run(
        &self,
        search: &mut Search<D>,
        first: usize,
        counts: &mut [i64],
        lists: &mut Lists<D>,
    ) -> Result<(), Fault> {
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
