//! How fast the threads of a pool can move bytes, at each size of working set.

use std::fs;
use std::hint::black_box;
use std::time::Instant;

use crate::SimdLevel;
use crate::simd::{Floats, Lanes, MAX_WIDTH, dispatch};

/// In bytes. The largest is far beyond a core's share of any cache.
const SMALLEST: usize = 1 << 12;
const LARGEST: usize = 1 << 29;
/// The best of so many trials counts, each over at least so many bytes a thread.
const TRIALS: usize = 4;
const TRIAL_BYTES: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Bandwidth {
    /// Bytes, which double from point to point, and the bytes read or written in a nanosecond.
    pub(super) curve: Vec<[f64; 2]>,
}

impl Bandwidth {
    /// Measures, on the current pool, what it does not know yet.
    pub(super) fn at(&mut self, working_set: f64) -> f64 {
        let place = (working_set.clamp(SMALLEST as f64, LARGEST as f64) / SMALLEST as f64).log2();
        while self.curve.len() <= place.ceil() as usize {
            let bytes = SMALLEST << self.curve.len();
            self.curve.push([bytes as f64, measure(bytes)]);
        }
        let [below, above] =
            [place.floor(), place.ceil()].map(|point| self.curve[point as usize][1]);
        below * (above / below).powf(place.fract())
    }
}

/// Reads and rewrites each number in place, which is the cheapest way to do both.
fn measure(bytes: usize) -> f64 {
    let share = (bytes / rayon::current_num_threads()).next_multiple_of(SMALLEST);
    let (len, passes) = (share / size_of::<f32>(), TRIAL_BYTES.div_ceil(share));
    let rates = rayon::broadcast(|_| {
        let mut buffer = vec![1.0_f32; len + MAX_WIDTH];
        let line_start = buffer.as_ptr().addr().wrapping_neg() / size_of::<f32>() % MAX_WIDTH;
        let numbers = &mut buffer[line_start..][..len];
        let trial = |_| {
            let start = Instant::now();
            dispatch!(SimdLevel::detect(), |lanes| rewrite(lanes, numbers, passes));
            (2 * share * passes) as f64 / start.elapsed().as_nanos().max(1) as f64
        };
        (0..TRIALS).map(trial).fold(0.0, f64::max)
    });
    rates.into_iter().sum()
}

#[inline(always)]
fn rewrite<L: Lanes>(lanes: L, numbers: &mut [f32], passes: usize) {
    for _ in 0..passes {
        for lines in black_box(&mut *numbers)
            .as_chunks_mut::<{ 4 * MAX_WIDTH }>()
            .0
        {
            for vector in lines.chunks_exact_mut(L::WIDTH) {
                (-lanes.load(vector)).store(vector);
            }
        }
    }
}

/// The bytes in each level of a core's data caches, as far as Linux tells.
pub(super) fn caches() -> Vec<u64> {
    let read = |index: usize, name: &str| {
        fs::read_to_string(format!(
            "/sys/devices/system/cpu/cpu0/cache/index{index}/{name}"
        ))
        .ok()
    };
    let all = (0..).map_while(|index| read(index, "type").zip(read(index, "size")));
    all.filter(|(kind, _)| kind.trim() != "Instruction")
        .filter_map(|(_, size)| size.trim().strip_suffix('K')?.parse().ok())
        .map(|kibibytes: u64| kibibytes << 10)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_working_set_between_two_sizes_gets_a_rate_between_theirs_and_only_what_is_missing_is_measured()
     {
        let mut bandwidth = Bandwidth {
            curve: vec![[4096.0, 100.0], [8192.0, 25.0]],
        };
        assert_eq!(
            [1.0, 8192.0].map(|bytes| bandwidth.at(bytes)),
            [100.0, 25.0]
        );
        assert!((bandwidth.at(4096.0 * 2_f64.sqrt()) - 50.0).abs() < 1e-9);
        bandwidth.at(20_000.0);
        assert_eq!(
            Vec::from_iter(bandwidth.curve.iter().map(|point| point[0])),
            [4096.0, 8192.0, 16384.0, 32768.0]
        );
    }
}
