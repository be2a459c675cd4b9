//! The search for neighbours.

use marbles::broad::{Cell, Error, NeighbourFinder, Neighbours, Strategy};
use numpy::PyReadonlyArray2;
use numpy::ndarray::ArrayView2;
use pyo3::prelude::*;

use crate::arrays::{collected, rows, widened};
use crate::room::{self, Allowance};
use crate::{pool, row_error, value_error};

/// Centres and a column of radii, or lower and upper corners.
type Set<'py> = [PyReadonlyArray2<'py, f64>; 2];
type SetView<'a> = [ArrayView2<'a, f64>; 2];

#[derive(FromPyObject)]
struct Question<'py> {
    first: Set<'py>,
    second: Option<Set<'py>>,
    are_boxes: bool,
    tolerance: f64,
    /// Zero where they are not periodic.
    edges: PyReadonlyArray2<'py, f64>,
    sort: bool,
    /// Whether the pairs are all that this finder will ever be asked for.
    is_last: bool,
}

#[pyclass(module = "marbles._native")]
pub struct Finder {
    two: Search<2>,
    three: Search<3>,
    threads: pool::Threads,
}

struct Search<const D: usize> {
    finder: Box<NeighbourFinder<D>>,
    /// The limit that was asked for, and the one in force.
    pair_limits: [usize; 2],
    allowance: Allowance,
}

impl<const D: usize> Search<D> {
    fn new(strategy: Option<Strategy>, pair_limit: usize) -> Self {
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

    fn make_room(&mut self, bodies: usize) -> PyResult<()> {
        let limit =
            (self.allowance).pair_limit(bodies, room::SEARCHED_BODY, self.pair_limits[0])?;
        if std::mem::replace(&mut self.pair_limits[1], limit) != limit {
            *self.finder = std::mem::take(&mut *self.finder).with_pair_limit(limit);
        }
        Ok(())
    }
}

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

    /// An array for each letter of `quantities`.
    fn find(
        &mut self,
        py: Python<'_>,
        quantities: &str,
        question: Question<'_>,
    ) -> PyResult<Vec<Py<PyAny>>> {
        match question.edges.as_array().nrows() {
            2 => answer(py, &mut self.two, self.threads, quantities, &question),
            _ => answer(py, &mut self.three, self.threads, quantities, &question),
        }
    }
}

fn answer<const D: usize>(
    py: Python<'_>,
    search: &mut Search<D>,
    threads: pool::Threads,
    quantities: &str,
    question: &Question<'_>,
) -> PyResult<Vec<Py<PyAny>>> {
    fn view<'a>(set: &'a Set<'_>) -> SetView<'a> {
        set.each_ref().map(|array| array.as_array())
    }
    let Question {
        are_boxes,
        tolerance,
        sort,
        ..
    } = *question;
    let (first, second) = (view(&question.first), question.second.as_ref().map(view));
    let edges: [[f64; D]; D] = std::array::from_fn(|edge| {
        std::array::from_fn(|axis| question.edges.as_array()[[edge, axis]])
    });
    let cell = Cell::new(edges, edges.map(|edge| edge != [0.0; D])).map_err(value_error)?;
    search.make_room(first[0].nrows() + second.map_or(0, |set| set[0].nrows()))?;
    let (finder, allowance) = (&mut search.finder, &mut search.allowance);
    let found = pool::run(py, threads, move || {
        let mut found = match (second, are_boxes) {
            (None, false) => finder.find(spheres(first), tolerance, &cell),
            (None, true) => finder.find_boxes(boxes(first), tolerance, &cell),
            (Some(second), false) => {
                finder.find_between(spheres(first), spheres(second), tolerance, &cell)
            }
            (Some(second), true) => {
                finder.find_boxes_between(boxes(first), boxes(second), tolerance, &cell)
            }
        }?;
        if sort {
            found.sort();
        }
        Ok(found)
    })?;
    let found = found.map_err(|error| explain(error, first[0].nrows(), allowance))?;
    if question.is_last {
        return Ok(vec![widened(py, py.detach(|| found.into_rows()))?]);
    }
    quantities
        .chars()
        .map(|letter| quantity(py, &found, letter))
        .collect()
}

fn spheres<const D: usize>([centers, radii]: SetView<'_>) -> impl Iterator<Item = ([f64; D], f64)> {
    rows(centers).zip(rows(radii).map(|[radius]| radius))
}

fn boxes<const D: usize>(
    [lower, upper]: SetView<'_>,
) -> impl Iterator<Item = ([f64; D], [f64; D])> {
    rows(lower).zip(rows(upper))
}

fn quantity<const D: usize>(
    py: Python<'_>,
    found: &Neighbours<'_, D>,
    letter: char,
) -> PyResult<Py<PyAny>> {
    let pairs = found.pairs();
    match letter {
        'P' => collected(py, pairs.map(|pair| [pair.i, pair.j].map(i64::from))),
        'i' => collected(py, pairs.map(|pair| [i64::from(pair.i)])),
        'j' => collected(py, pairs.map(|pair| [i64::from(pair.j)])),
        'S' => collected(py, pairs.map(|pair| pair.shift)),
        'd' => collected(py, found.distances().map(|distance| [distance])),
        'D' => collected(py, found.vectors()),
        _ => Err(value_error(format!(
            "unknown quantity `{letter}`; expected i, j, P, S, d or D"
        ))),
    }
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
