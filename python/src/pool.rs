//! Work without the GIL, on as many threads as the caller allows.

use std::sync::Arc;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::ThreadPool;

use crate::value_error;

/// A count as Python gave it, or `None` for one for each core.
pub type Threads = Option<i64>;

const MOST_THREADS: i64 = 1024;

/// The GIL keeps another thread from forking while the pools are locked.
pub fn get(_: Python<'_>, threads: Threads) -> PyResult<Arc<ThreadPool>> {
    if let Some(count) = threads.filter(|count| !(1..=MOST_THREADS).contains(count)) {
        return Err(value_error(format!(
            "threads must be from 1 to {MOST_THREADS}, not {count}"
        )));
    }
    marbles::thread_pool(threads.unwrap_or(0) as usize)
        .map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

pub fn run<R: Send>(
    py: Python<'_>,
    threads: Threads,
    work: impl FnOnce() -> R + Send,
) -> PyResult<R> {
    let pool = get(py, threads)?;
    Ok(py.detach(|| pool.install(work)))
}

/// The same for work that may take less time than a pool takes to wake. It starts on this thread, and
/// enters rayon's own pool if it needs one.
pub fn run_briefly<R: Send>(
    py: Python<'_>,
    threads: Threads,
    work: impl FnOnce() -> R + Send,
) -> PyResult<R> {
    match threads {
        None => Ok(py.detach(work)),
        Some(1) => Ok(py.detach(|| marbles::as_if_threads(1, work))),
        _ => run(py, threads, work),
    }
}
