//! How fast the machine is just now.

use std::hint::black_box;
use std::time::Instant;

use crate::lab::random::Random;

/// A trial is far shorter than a turn of the scheduler, so the best of a few has not waited for a CPU.
const TRIALS: usize = 4;
const COUNTED: usize = 200_000;

/// The nanoseconds that the slowest thread of the current pool takes to count random numbers
/// into a table: arithmetic, and loads and stores beyond the first cache. Saved baselines rely
/// on this staying the same work in every release.
pub(super) fn measure() -> f64 {
    let times = rayon::broadcast(|_| {
        let (mut counts, mut random) = (vec![1_u32; 1 << 16], Random::new(0));
        let trial = |_| {
            let start = Instant::now();
            for _ in 0..COUNTED / TRIALS {
                counts[random.bits() as u16 as usize] += 1;
            }
            black_box(&counts);
            start.elapsed().as_nanos()
        };
        (0..TRIALS).map(trial).min()
    });
    TRIALS as f64 * times.into_iter().flatten().max().unwrap_or(0).max(1) as f64
}
