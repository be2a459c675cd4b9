//! The lab's race, on frames in memory.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use marbles::broad::{Boxes, Strategy};
use marbles::lab::{self, Input, Race};
use numpy::PyReadonlyArray2;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::arrays::rows;
use crate::{pool, room, value_error};

/// How long Ctrl-C may go unseen.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The lower and upper corners of its boxes.
type Frame<'py> = [PyReadonlyArray2<'py, f32>; 2];

#[pyclass(frozen, module = "marbles._native")]
pub struct Results(lab::Results);

#[pymethods]
impl Results {
    fn text(&self) -> String {
        self.0.to_string()
    }

    fn json(&self) -> String {
        self.0.to_json()
    }

    fn html(&self) -> String {
        self.0.html()
    }

    fn save(&self, folder: PathBuf) -> PyResult<()> {
        self.0
            .save(folder)
            .map_err(|error| PyOSError::new_err(error.to_string()))
    }
}

#[pyfunction]
pub fn race(
    py: Python<'_>,
    name: &str,
    frames: Vec<Frame<'_>>,
    strategies: Vec<String>,
    threads: Vec<usize>,
    time_limit: Option<f64>,
) -> PyResult<Results> {
    let bodies = || frames.iter().map(|[lower, _]| lower.as_array().nrows());
    // Each frame is copied, and each strategy on each pool keeps memory of its own. So do two references.
    let kept =
        bodies().max().unwrap_or(0) * (strategies.len() * threads.len() + 2) * room::SEARCHED_BODY;
    room::require(
        1,
        kept + bodies().sum::<usize>() * size_of::<[[f32; 3]; 2]>(),
    )?;
    let mut race = Race::default();
    race.inputs = vec![
        match frames.first().map(|[lower, _]| lower.as_array().ncols()) {
            Some(2) => input::<2>(name, &frames)?,
            _ => input::<3>(name, &frames)?,
        },
    ];
    let contenders = strategies
        .iter()
        .map(|name| name.parse::<Strategy>().map(Into::into));
    race.contenders = contenders.collect::<Result<_, _>>().map_err(value_error)?;
    race.threads = threads;
    race.time_limit = time_limit
        .map(Duration::try_from_secs_f64)
        .transpose()
        .map_err(value_error)?;

    let (pool, stop, (sender, receiver)) =
        (pool::get(py, None)?, race.stop.clone(), mpsc::channel());
    let outcome = py.detach(move || {
        std::thread::scope(|scope| {
            scope.spawn(move || sender.send(pool.install(|| race.run())).is_ok());
            loop {
                match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| stop.store(true, Ordering::Relaxed))?,
                    ended => return ended.map_err(value_error),
                }
            }
        })
    })?;
    outcome.map(Results).map_err(value_error)
}

fn input<const D: usize>(name: &str, frames: &[Frame<'_>]) -> PyResult<Input> {
    let convert = |(index, [lower, upper]): (usize, &Frame<'_>)| {
        let mut boxes = Boxes::<D>::new();
        let outcome = boxes.set_boxes(rows(lower.as_array()).zip(rows(upper.as_array())), 0.0);
        outcome
            .map(|()| boxes)
            .map_err(|error| value_error(format!("frame {index}, {error}")))
    };
    Ok(Input::frames(
        name,
        frames
            .iter()
            .enumerate()
            .map(convert)
            .collect::<PyResult<_>>()?,
    ))
}
