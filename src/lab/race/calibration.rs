//! How fast the machine is just now.

use std::hint::black_box;
use std::time::Instant;

use crate::lab::random::Random;

/// The nanoseconds that the slowest thread of the current pool takes to count random numbers
/// into a table: arithmetic, and loads and stores beyond the first cache. Saved baselines rely
/// on this staying the same work in every release.
pub(super) fn measure() -> f64 {
    let times = rayon::broadcast(|_| {
        let mut counts = vec![1_u32; 1 << 16];
        let mut random = Random::new(0);
        let start = Instant::now();
        for _ in 0..200_000 {
            counts[random.bits() as u16 as usize] += 1;
        }
        black_box(&counts);
        start.elapsed().as_nanos()
    });
    times.into_iter().max().unwrap_or(0).max(1) as f64
}
