//! Robust summaries of samples. None of them assumes a distribution.

/// Ratios of times up to this are noise however steady they look: two copies of one strategy can
/// differ by a few percent for a whole run, through where their memory happens to lie.
const NOISE_FLOOR: f64 = 1.05;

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
        debug_assert!(percent <= 100);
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

/// Whether one series of rounds is slower than another by more than the noise. Rounds are
/// compared in pairs, so a drift of the machine cancels.
pub(super) fn clearly_slower(rounds: &[f64], than: &[f64]) -> bool {
    let ratios = rounds.iter().zip(than).map(|(slow, fast)| slow / fast);
    Sorted::new(ratios).is_some_and(|ratios| ratios.median_interval()[0] > NOISE_FLOOR)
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
            assert!(!clearly_slower(&one, &same) && !clearly_slower(&one, &slower));
            assert!(clearly_slower(&slower, &one));
        }
    }

    #[test]
    fn power_laws_are_recovered() {
        let square = [[10.0, 300.0], [100.0, 3e4], [1000.0, 3e6]];
        assert!((exponent(&square).unwrap() - 2.0).abs() < 1e-9);
        assert!((power_law_reaches(square[0], square[1], 1200.0) - 20.0).abs() < 1e-9);
        assert_eq!(exponent(&square[..1]), None);
    }
}
