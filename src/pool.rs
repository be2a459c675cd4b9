//! Pools of threads that belong to this process. A pool's threads do not survive `fork`.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

/// Room for as many counts of threads as a program is likely to use in turn.
const KEPT_POOLS: usize = 4;

struct Kept {
    process: u32,
    threads: usize,
    pool: Arc<ThreadPool>,
}

fn process() -> u32 {
    // Only Unix forks, and not every other system has the id.
    if cfg!(unix) { std::process::id() } else { 0 }
}

/// A pool of so many threads, or of one for each core if that is 0. It is kept for later calls, but a
/// forked child gets a new one. Work that is [installed](ThreadPool::install) in it uses no other threads.
///
/// ```
/// let mut world = marbles::World::default();
/// marbles::thread_pool(2)?.install(|| world.step(1.0 / 60.0))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the system will not start the threads.
pub fn thread_pool(threads: usize) -> Result<Arc<ThreadPool>, ThreadPoolBuildError> {
    static POOLS: Mutex<Vec<Kept>> = Mutex::new(Vec::new());
    let (mut pools, process) = (
        POOLS.lock().unwrap_or_else(PoisonError::into_inner),
        process(),
    );
    if pools.first().is_some_and(|kept| kept.process != process) {
        // Their threads stayed in the parent, and may have held the locks that dropping takes.
        std::mem::forget(std::mem::take(&mut *pools));
    }
    if let Some(kept) = pools.iter().find(|kept| kept.threads == threads) {
        return Ok(kept.pool.clone());
    }
    let pool = Arc::new(ThreadPoolBuilder::new().num_threads(threads).build()?);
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

/// The process in which rayon's global pool was first used.
static GLOBAL_OWNER: OnceLock<u32> = OnceLock::new();

#[cfg(feature = "ffi")]
pub(crate) fn start_global(threads: usize) -> Result<(), ThreadPoolBuildError> {
    GLOBAL_OWNER.get_or_init(process);
    ThreadPoolBuilder::new().num_threads(threads).build_global()
}

/// The threads of the pool that work from here would run in.
pub(crate) fn threads() -> usize {
    if rayon::current_thread_index().is_none() {
        GLOBAL_OWNER.get_or_init(process);
    }
    rayon::current_num_threads()
}

/// Runs `work` in the current pool, or else the global one. In a forked child, a new one stands in for that.
pub(crate) fn enter(work: &mut (dyn FnMut() + Send)) {
    if rayon::current_thread_index().is_some() {
        work();
    } else if *GLOBAL_OWNER.get_or_init(process) == process() {
        rayon::scope(|_| work());
    } else {
        thread_pool(threads())
            .expect("a forked child can start threads")
            .install(work);
    }
}
