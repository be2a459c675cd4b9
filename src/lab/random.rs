//! Random numbers with the same bits on every platform: only `+ - * /` and `sqrt` touch them.

use std::array;
use std::f64::consts::LN_2;

/// The SplitMix64 generator.
#[derive(Clone, Debug)]
pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub(crate) fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// Uniform in `[0, 1)`.
    pub(crate) fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// Log-uniform: each random bit takes or leaves the next square root of the ratio.
    pub(crate) fn log_between(&mut self, low: f64, high: f64) -> f64 {
        let (bits, mut value, mut root) = (self.bits(), low, high / low);
        for bit in 0..24 {
            root = root.sqrt();
            value *= if bits >> bit & 1 == 1 { root } else { 1.0 };
        }
        value
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// Normal with deviation 1, by the polar method.
    pub(crate) fn normal(&mut self) -> f64 {
        let ([x, _], squared) = self.in_ball();
        x * (-2.0 * ln(squared) / squared).sqrt()
    }

    /// A vector of length 1.
    pub(crate) fn direction<const D: usize>(&mut self) -> [f64; D] {
        let (point, squared) = self.in_ball();
        point.map(|part| part / squared.sqrt())
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A point of the unit ball other than its centre, and its squared length.
    fn in_ball<const D: usize>(&mut self) -> ([f64; D], f64) {
        loop {
            let point: [f64; D] = array::from_fn(|_| self.between(-1.0, 1.0));
            let squared: f64 = point.iter().map(|part| part * part).sum();
            if squared > 0.0 && squared < 1.0 {
                return (point, squared);
            }
        }
    }
}

/// The logarithm of a number between 0 and 1, by the series of `atanh` on its mantissa.
fn ln(value: f64) -> f64 {
    let exponent = (value.to_bits() >> 52) as f64 - 1023.0;
    let mantissa = f64::from_bits(value.to_bits() & ((1 << 52) - 1) | 1.0_f64.to_bits());
    let z = (mantissa - 1.0) / (mantissa + 1.0);
    let term = |rest: f64, k: u32| 1.0 / f64::from(2 * k + 1) + z * z * rest;
    (exponent * LN_2 + 2.0 * z * (0..16).rev().fold(0.0, term)).min(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logarithm_agrees_with_the_standard_one() {
        for value in [1e-30, 0.001, 0.37, 0.5, 0.999_999] {
            assert!((ln(value) - value.ln()).abs() < 1e-12, "{value}");
        }
    }
}
