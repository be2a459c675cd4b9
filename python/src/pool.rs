//! Work without the GIL, on pools of our own: rayon's global pool does not survive `fork`.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::value_error;

/// A count as Python gave it, or `None` for one for each core.
pub type Threads = Option<i64>;

const MOST_THREADS: i64 = 1024;
/// Room for as many counts of threads as a program is likely to use in turn.
const KEPT_POOLS: usize = 4;

struct Kept {
    process: u32,
    threads: Threads,
    pool: Arc<ThreadPool>,
}

/// It is locked only under the GIL, so never at a `fork`.
static POOLS: Mutex<Vec<Kept>> = Mutex::new(Vec::new());

pub fn get(_: Python<'_>, threads: Threads) -> PyResult<Arc<ThreadPool>> {
    if let Some(count) = threads.filter(|count| !(1..=MOST_THREADS).contains(count)) {
        return Err(value_error(format!(
            "threads must be from 1 to {MOST_THREADS}, not {count}"
        )));
    }
    let (mut pools, process) = (
        POOLS.lock().unwrap_or_else(PoisonError::into_inner),
        std::process::id(),
    );
    if pools.first().is_some_and(|kept| kept.process != process) {
        // Their threads stayed in the parent, and may have held the locks that dropping takes.
        std::mem::forget(std::mem::take(&mut *pools));
    }
    if let Some(kept) = pools.iter().find(|kept| kept.threads == threads) {
        return Ok(kept.pool.clone());
    }
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0) as usize)
        .build();
    let pool = Arc::new(pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?);
    pools.truncate(KEPT_POOLS - 1);
    pools.insert(
        0,
        Kept {
            process,
            threads,
            pool: pool.clone(),
        },
    );
    Ok(pool)
}

pub fn run<R: Send>(
    py: Python<'_>,
    threads: Threads,
    work: impl FnOnce() -> R + Send,
) -> PyResult<R> {
    let pool = get(py, threads)?;
    Ok(py.detach(|| pool.install(work)))
}
