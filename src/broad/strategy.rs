//! The built-in strategies by name.

use std::fmt;
use std::str::FromStr;

use super::BroadPhase;
use super::brute::Brute;
use crate::SimdLevel;

/// A built-in way to find pairs. All give the same pairs.
///
/// ```
/// use marbles::broad::Strategy;
///
/// let strategy: Strategy = "brute".parse().unwrap();
/// let finder = strategy.build::<3>();
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The plain O(N²) loop.
    #[default]
    Brute,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &'static [Self] = &[Self::Brute];

    /// The name that `parse` accepts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Brute => "brute",
        }
    }

    /// One line on how it works.
    pub fn description(self) -> &'static str {
        match self {
            Self::Brute => "tests every pair in a plain O(N²) loop; the oracle",
        }
    }

    /// A finder that uses the best instructions this CPU has.
    pub fn build<const D: usize>(self) -> Box<dyn BroadPhase<D>> {
        self.build_at(SimdLevel::detect())
    }

    /// A finder that uses no instructions above `level`.
    pub fn build_at<const D: usize>(self, _level: SimdLevel) -> Box<dyn BroadPhase<D>> {
        match self {
            Self::Brute => Box::new(Brute),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let all = || Self::ALL.iter().copied();
        all()
            .find(|strategy| strategy.name() == name)
            .ok_or_else(|| {
                let known: Vec<&str> = all().map(Self::name).collect();
                format!(
                    "unknown strategy `{name}`; the strategies are {}",
                    known.join(", ")
                )
            })
    }
}
