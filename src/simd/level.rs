//! The instruction sets that kernels can run on.

use std::fmt;
use std::str::FromStr;

#[cfg(target_arch = "x86_64")]
use super::{Avx2, Avx512};
use super::{Portable, Scalar};

/// A ceiling on the SIMD instructions to use. Every level gives the same results, and a level that
/// the CPU lacks falls to the best one it has.
///
/// ```
/// use marbles::SimdLevel;
///
/// assert!(SimdLevel::detect() >= "portable".parse().unwrap());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SimdLevel {
    /// One lane, to show what the others buy.
    Scalar,
    /// What the build's target guarantees: SSE2, NEON, wasm's simd128, or plain numbers.
    Portable,
    /// Eight lanes, on x86-64.
    Avx2,
    /// Sixteen lanes, on x86-64 with AVX-512 F, DQ, BW and VL.
    Avx512,
}

impl SimdLevel {
    const ALL: [Self; 4] = [Self::Scalar, Self::Portable, Self::Avx2, Self::Avx512];

    /// The level itself, unless this CPU lacks it.
    #[cfg(feature = "lab")]
    pub(crate) fn checked(self) -> Result<Self, String> {
        let best = Self::detect();
        (self <= best)
            .then_some(self)
            .ok_or_else(|| format!("this CPU has nothing above {best}"))
    }

    /// The best level that this CPU has.
    pub fn detect() -> Self {
        match Backend::at_most(Self::Avx512) {
            Backend::Scalar(_) => Self::Scalar,
            Backend::Portable(_) => Self::Portable,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => Self::Avx2,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => Self::Avx512,
        }
    }

    /// The levels that this CPU has, lowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let best = Self::detect();
        Self::ALL.into_iter().filter(move |&level| level <= best)
    }

    /// The name that `parse` accepts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Scalar => "scalar",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }
}

impl Default for SimdLevel {
    fn default() -> Self {
        Self::detect()
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for SimdLevel {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|level| level.name() == name);
        found.ok_or_else(|| {
            let known = Self::ALL.map(Self::name).join(", ");
            format!("unknown SIMD level `{name}`; the levels are {known}")
        })
    }
}

/// A back end that this CPU has.
pub(crate) enum Backend {
    Scalar(Scalar),
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Backend {
    #[inline]
    pub(crate) fn at_most(level: SimdLevel) -> Self {
        #[cfg(target_arch = "x86_64")]
        if level == SimdLevel::Avx512
            && let Some(token) = Avx512::detect()
        {
            return Self::Avx512(token);
        } else if level >= SimdLevel::Avx2
            && let Some(token) = Avx2::detect()
        {
            return Self::Avx2(token);
        }
        match level {
            SimdLevel::Scalar => Self::Scalar(Scalar),
            _ => Self::Portable(Portable),
        }
    }
}
