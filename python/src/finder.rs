//! The search for neighbours.

use std::cell::Cell as Slot;

use marbles::broad::{Cell, Error, NeighbourFinder, Neighbours, Strategy};
use numpy::PyUntypedArrayMethods;
use numpy::ndarray::ArrayView2;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arrays::rows;
use crate::lists::{Lists, lists};
use crate::question::{Form, Keywords, Set, Sort};
use crate::room::{self, Allowance};
use crate::{cell, pool, row_error, value_error};

/// A thread keeps its finder after a search of up to so many bodies and pairs, which holds some megabytes.
const MOST_KEPT: [usize; 2] = [1 << 14, 1 << 19];

thread_local! {
    static KEPT: Slot<Option<Box<Finder>>> = const { Slot::new(None) };
}

#[pyclass(module = "marbles._native")]
pub struct Finder {
    two: Search<2>,
    three: Search<3>,
    threads: pool::Threads,
}

pub struct Search<const D: usize> {
    finder: Box<NeighbourFinder<D>>,
    /// The limit that was asked for, and the one in force.
    pair_limits: [usize; 2],
    allowance: Allowance,
}

/// Points, and their upper corners or a column of radii.
type View<'a> = [ArrayView2<'a, f64>; 2];

pub struct Question<'a, const D: usize> {
    pub first: View<'a>,
    pub second: Option<View<'a>>,
    pub are_boxes: bool,
    pub gap: f64,
    pub cell: Cell<D>,
    /// Whether two bodies pair only once.
    pub once: bool,
    pub form: Form,
}

impl<const D: usize> Search<D> {
    pub fn new(strategy: Option<Strategy>, pair_limit: usize) -> Self {
        let finder = strategy.map(|strategy| NeighbourFinder::new(strategy.build()));
        Self {
            finder: finder
                .unwrap_or_default()
                .with_pair_limit(pair_limit)
                .into(),
            pair_limits: [pair_limit; 2],
            allowance: Allowance::default(),
        }
    }

    /// Adds the answer to the `lists`, and counts its pairs. It needs no GIL.
    pub fn run(&mut self, question: &Question<'_, D>, lists: &mut Lists<D>) -> PyResult<usize> {
        let rows =
            [Some(question.first), question.second].map(|set| set.map_or(0, |set| set[0].nrows()));
        let limit = (self.allowance).pair_limit(
            rows[0] + rows[1],
            room::SEARCHED_BODY,
            self.pair_limits[0],
        )?;
        if std::mem::replace(&mut self.pair_limits[1], limit) != limit {
            *self.finder = std::mem::take(&mut *self.finder).with_pair_limit(limit);
        }
        let found = question
            .answer(&mut self.finder)
            .map_err(|error| explain(error, rows[0], &mut self.allowance))?;
        lists.iter_mut().try_for_each(|list| list.append(&found))?;
        Ok(found.pairs().len())
    }
}

impl<const D: usize> Question<'_, D> {
    fn answer<'a>(&self, finder: &'a mut NeighbourFinder<D>) -> Result<Neighbours<'a, D>, Error> {
        let (first, gap, cell) = (self.first, self.gap, &self.cell);
        finder.set_pair_once(self.once);
        let mut found = match (self.second, self.are_boxes) {
            (None, false) => finder.find(spheres(first), gap, cell),
            (None, true) => finder.find_boxes(boxes(first), gap, cell),
            (Some(second), false) => {
                finder.find_between(spheres(first), spheres(second), gap, cell)
            }
            (Some(second), true) => {
                finder.find_boxes_between(boxes(first), boxes(second), gap, cell)
            }
        }?;
        if self.form.is_full {
            found.add_reverses()?;
        }
        match self.form.sort {
            Sort::No => {}
            Sort::ByI => found.group(),
            Sort::Wholly => found.sort(),
        }
        Ok(found)
    }
}

/// The arguments as Python passes them on: the points, the cutoff, the quantities or `None` for each pair once, and the keywords.
type Call<'a, 'py> = (
    &'a Bound<'py, PyAny>,
    Option<f64>,
    Option<&'a str>,
    &'a Bound<'py, PyDict>,
);

#[pymethods]
impl Finder {
    #[new]
    fn new(strategy: Option<&str>, pair_limit: usize, threads: pool::Threads) -> PyResult<Self> {
        let strategy = strategy.map(str::parse).transpose().map_err(value_error)?;
        Ok(Self {
            two: Search::new(strategy, pair_limit),
            three: Search::new(strategy, pair_limit),
            threads,
        })
    }

    fn find<'py>(
        &mut self,
        points: &Bound<'py, PyAny>,
        cutoff: Option<f64>,
        quantities: Option<&str>,
        keywords: &Bound<'py, PyDict>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        Ok(self.search((points, cutoff, quantities, keywords))?.0)
    }
}

impl Finder {
    /// An array for each quantity, and the counts of bodies and of pairs.
    fn search<'py>(&mut self, call: Call<'_, 'py>) -> PyResult<(Bound<'py, PyTuple>, [usize; 2])> {
        let keywords = Keywords::read(call.3)?;
        let gap = keywords.gap(call.1)?;
        let sets = keywords.sets(call.0)?;
        match sets.0.points.shape()[1] {
            2 => arrays(&mut self.two, self.threads, &sets, gap, call.2, &keywords),
            _ => arrays(&mut self.three, self.threads, &sets, gap, call.2, &keywords),
        }
    }
}

/// As [`Finder::find`], with the finder that this thread keeps for small searches.
#[pyfunction]
pub fn find<'py>(
    points: &Bound<'py, PyAny>,
    cutoff: Option<f64>,
    quantities: Option<&str>,
    keywords: &Bound<'py, PyDict>,
    threads: pool::Threads,
    pair_limit: usize,
) -> PyResult<Bound<'py, PyTuple>> {
    let kept = KEPT
        .take()
        .filter(|finder| finder.two.pair_limits[0] == pair_limit);
    let mut finder =
        kept.map_or_else(|| Finder::new(None, pair_limit, threads).map(Box::new), Ok)?;
    finder.threads = threads;
    let (arrays, [bodies, pairs]) = finder.search((points, cutoff, quantities, keywords))?;
    if bodies <= MOST_KEPT[0] && pairs <= MOST_KEPT[1] {
        KEPT.set(Some(finder));
    }
    Ok(arrays)
}

fn arrays<'py, const D: usize>(
    search: &mut Search<D>,
    threads: pool::Threads,
    (first, second): &(Set<'py>, Option<Set<'py>>),
    gap: f64,
    quantities: Option<&str>,
    keywords: &Keywords<'py>,
) -> PyResult<(Bound<'py, PyTuple>, [usize; 2])> {
    let question = Question {
        first: first.view(),
        second: second.as_ref().map(Set::view),
        are_boxes: keywords.upper.is_some(),
        gap,
        cell: cell::read(keywords.cell.as_ref(), keywords.periodic.as_ref())?,
        once: quantities.is_none(),
        form: keywords.form()?,
    };
    let (py, mut lists) = (
        first.points.py(),
        lists(quantities.unwrap_or("P"), question.form.is_narrow)?,
    );
    let pairs = pool::run_briefly(py, threads, || search.run(&question, &mut lists))??;
    let arrays = PyTuple::new(py, lists.into_iter().map(|list| list.into_array(py)))?;
    Ok((
        arrays,
        [first.len() + second.as_ref().map_or(0, Set::len), pairs],
    ))
}

fn spheres<const D: usize>([centers, radii]: View<'_>) -> impl Iterator<Item = ([f64; D], f64)> {
    let last = radii.nrows().saturating_sub(1);
    rows(centers)
        .enumerate()
        .map(move |(row, center)| (center, radii[[row.min(last), 0]]))
}

fn boxes<const D: usize>([lower, upper]: View<'_>) -> impl Iterator<Item = ([f64; D], [f64; D])> {
    rows(lower).zip(rows(upper))
}

fn explain(error: Error, first_set: usize, allowance: &mut Allowance) -> PyErr {
    match error {
        Error::InvalidRow { row, fault } if row < first_set => row_error(row, fault),
        Error::InvalidRow { row, fault } => {
            value_error(format!("row {} of others: {fault}", row - first_set))
        }
        Error::TooManyPairs { limit } => allowance.refusal(limit).unwrap_or_else(|| {
            value_error(format!(
                "the search finds more than {limit} pairs; raise pair_limit, or search less far"
            ))
        }),
        error => value_error(error),
    }
}
