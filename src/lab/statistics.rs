//! Summaries of samples, and comparisons between two series of them.

use crate::invariant::invariant;
use serde::{Deserialize, Serialize};

/// The range of a believable time in nanoseconds. Reports take logarithms and ratios of them.
pub(super) const TIMES: std::ops::RangeInclusive<f64> = 1e-9..=1e18;

/// Ratios of times up to this are noise however steady they look: two copies of one strategy can
/// differ by a few percent for a whole run, through where their memory happens to lie.
const NOISE_FLOOR: f64 = 1.05;
/// Two times tie when their ratio is shown to lie within this factor of 1.
const CLOSE: f64 = 1.1;

/// Milliseconds a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StepTimes {
    /// The mean.
    pub mean: f64,
    /// The median.
    pub median: f64,
    /// The 99th percentile.
    pub p99: f64,
    /// The slowest.
    pub max: f64,
}

impl StepTimes {
    /// All zero without samples.
    pub(crate) fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        Sorted::new(samples).map_or_else(Self::default, |sorted| Self {
            mean: sorted.mean(),
            median: sorted.median(),
            p99: sorted.percentile(99),
            max: sorted.percentile(100),
        })
    }
}

/// Samples in ascending order. There is at least one.
pub(crate) struct Sorted(Vec<f64>);

impl Sorted {
    pub(crate) fn new(samples: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut samples: Vec<f64> = samples.into_iter().collect();
        samples.sort_by(f64::total_cmp);
        (!samples.is_empty()).then_some(Self(samples))
    }

    pub(crate) fn median(&self) -> f64 {
        (self.0[(self.0.len() - 1) / 2] + self.0[self.0.len() / 2]) / 2.0
    }

    pub(crate) fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    /// The least sample that `percent` of the samples do not exceed.
    pub(crate) fn percentile(&self, percent: usize) -> f64 {
        invariant!(percent <= 100);
        self.0[(percent * self.0.len()).div_ceil(100).max(1) - 1]
    }

    /// The two order statistics that hold the true median with 95% confidence, given six
    /// independent samples or more.
    pub(super) fn median_interval(&self) -> [f64; 2] {
        let count = self.0.len() as f64;
        let outside = ((count - 1.0) / 2.0 - 0.98 * count.sqrt()) as usize;
        [self.0[outside], self.0[self.0.len() - 1 - outside]]
    }
}

pub(super) fn median(samples: impl IntoIterator<Item = f64>) -> Option<f64> {
    Sorted::new(samples).map(|sorted| sorted.median())
}

pub(super) fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// One mean time over another, with its 95% confidence interval.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ratio {
    pub estimate: f64,
    pub interval: [f64; 2],
}

/// What a [`Ratio`] shows about the time above its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Slower,
    Tie,
    /// The interval is too wide to tell.
    Undecided,
}

impl Ratio {
    /// From the total times of the rounds that both took part in, so that a drift of the machine
    /// cancels. The interval is the jackknife's, which widens if one round decides the ratio.
    pub(super) fn of(rounds: &[f64], over: &[f64]) -> Self {
        let pairs = || rounds.iter().zip(over);
        let (top, bottom) = pairs().fold((0.0, 0.0), |sums, (a, b)| (sums.0 + a, sums.1 + b));
        let log = |sum: f64| sum.max(f64::MIN_POSITIVE).ln();
        let without_each: Vec<f64> = pairs()
            .map(|(a, b)| log(top - a) - log(bottom - b))
            .collect();
        let count = without_each.len() as f64;
        let mean = without_each.iter().sum::<f64>() / count;
        let squares: f64 = without_each
            .iter()
            .map(|value| (value - mean).powi(2))
            .sum();
        let factor = match without_each.len() {
            ..2 => f64::INFINITY,
            _ => (student_95(count - 1.0) * (squares * (count - 1.0) / count).sqrt()).exp(),
        };
        let estimate = top / bottom;
        Self {
            estimate,
            interval: [estimate / factor, estimate * factor],
        }
    }

    pub(super) fn exactly(estimate: f64) -> Self {
        Self {
            estimate,
            interval: [estimate; 2],
        }
    }

    /// The median of some independent ratios.
    pub(super) fn of_median(ratios: impl IntoIterator<Item = f64>) -> Option<Self> {
        Sorted::new(ratios).map(|ratios| Self {
            estimate: ratios.median(),
            interval: ratios.median_interval(),
        })
    }

    pub(super) fn over(self, other: Self) -> Self {
        Self {
            estimate: self.estimate / other.estimate,
            interval: [0, 1].map(|end| self.interval[end] / other.interval[1 - end]),
        }
    }

    pub(super) fn widened(self, factor: f64) -> Self {
        Self {
            interval: [self.interval[0] / factor, self.interval[1] * factor],
            ..self
        }
    }

    pub(super) fn standing(self) -> Standing {
        match self.interval {
            [low, _] if low > NOISE_FLOOR => Standing::Slower,
            [low, high] if low >= 1.0 / CLOSE && high <= CLOSE => Standing::Tie,
            _ => Standing::Undecided,
        }
    }
}

/// The two-sided 95% point of Student's distribution, by its Cornish–Fisher series.
fn student_95(freedom: f64) -> f64 {
    1.96 + (2.372 + (2.823 + 2.556 / freedom) / freedom) / freedom
}

/// The least-squares `k` of `y = c * x^k`, given two different `x` or more.
pub(super) fn exponent(points: &[[f64; 2]]) -> Option<f64> {
    let logs = || points.iter().map(|point| point.map(f64::ln));
    let mean_x = logs().map(|[x, _]| x).sum::<f64>() / points.len() as f64;
    let variance: f64 = logs().map(|[x, _]| (x - mean_x).powi(2)).sum();
    let covariance: f64 = logs().map(|[x, y]| (x - mean_x) * y).sum();
    (variance > 1e-9).then(|| covariance / variance)
}

/// The `x` at which the power law through two points reaches `y`.
pub(super) fn power_law_reaches([x0, y0]: [f64; 2], [x1, y1]: [f64; 2], y: f64) -> f64 {
    x0 * (x1 / x0).powf((y / y0).ln() / (y1 / y0).ln())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::random::Random;

    fn one_to(count: u32) -> Sorted {
        Sorted::new((1..=count).rev().map(f64::from)).unwrap()
    }

    #[test]
    fn summaries_of_known_samples() {
        assert_eq!((one_to(5).median(), one_to(4).median()), (3.0, 2.5));
        assert_eq!(one_to(200).percentile(99), 198.0);
        assert_eq!(one_to(200).percentile(100), 200.0);
        assert_eq!((one_to(3).percentile(99), one_to(200).mean()), (3.0, 100.5));
        assert!((geometric_mean(&[2.0, 8.0]) - 4.0).abs() < 1e-12);
        assert!(Sorted::new([]).is_none());
    }

    #[test]
    fn intervals_match_the_binomial_table() {
        for (count, ranks) in [
            (1, [1, 1]),
            (6, [1, 6]),
            (8, [1, 8]),
            (12, [3, 10]),
            (20, [6, 15]),
        ] {
            assert_eq!(one_to(count).median_interval(), ranks.map(f64::from));
        }
    }

    #[test]
    fn equal_speeds_tie_and_a_real_gap_shows_through_a_drifting_machine() {
        let mut random = Random::new(3);
        for _ in 0..200 {
            let drift: Vec<f64> = (0..12).map(|_| random.between(1.0, 2.0)).collect();
            let mut rounds = |cost: f64| -> Vec<f64> {
                let noisy = |drift: &f64| cost * drift * random.between(0.96, 1.04);
                drift.iter().map(noisy).collect()
            };
            let (one, same, slower) = (rounds(10.0), rounds(10.0), rounds(12.0));
            assert_eq!(Ratio::of(&one, &same).standing(), Standing::Tie);
            assert_eq!(Ratio::of(&slower, &one).standing(), Standing::Slower);
        }
    }

    #[test]
    fn a_wide_interval_is_undecided_until_more_rounds_narrow_it() {
        let standing = |rounds: &[f64]| Ratio::of(rounds, &[26.0; 1_000]).standing();
        let uneven = [10.0, 10.0, 10.0, 146.0];
        assert_eq!(standing(&uneven.repeat(3)), Standing::Undecided);
        assert_eq!(standing(&uneven.repeat(30)), Standing::Slower);
        let hiccup = [&[26.0; 11][..], &[1e5]].concat();
        assert_eq!(standing(&hiccup), Standing::Undecided);
        assert_eq!(standing(&[99.0]), Standing::Undecided);
        assert!((student_95(11.0) - 2.201).abs() < 1e-3);
    }

    #[test]
    fn power_laws_are_recovered() {
        let square = [[10.0, 300.0], [100.0, 3e4], [1000.0, 3e6]];
        assert!((exponent(&square).unwrap() - 2.0).abs() < 1e-9);
        assert!((power_law_reaches(square[0], square[1], 1200.0) - 20.0).abs() < 1e-9);
        assert_eq!(exponent(&square[..1]), None);
    }
}
