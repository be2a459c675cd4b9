//! The built-in strategies by name.

use std::any::Any;
use std::fmt;
use std::str::FromStr;

use super::brute::{Brute, BruteSimd};
use super::bvh::Bvh;
use super::grid::Grid;
use super::sweep::{ScalarSweep, Sweep};
use super::{BroadPhase, TiledSweep};
use crate::SimdLevel;

/// A built-in way to find pairs. All give the same pairs.
///
/// ```
/// use marbles::broad::Strategy;
///
/// let strategy: Strategy = "sweep".parse().unwrap();
/// let finder = strategy.build::<3>();
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The plain O(N²) loop.
    Brute,
    /// The O(N²) loop in lanes.
    BruteSimd,
    /// Sort and sweep, with a comparison sort and no lanes.
    SweepScalar,
    /// Sort and sweep, tuned.
    Sweep,
    /// The tuned sweep, repairing the last frame's order.
    SweepIncremental,
    /// A hashed grid for each class of sizes.
    Grid,
    /// A bounding-volume tree, refitted between frames.
    Bvh,
    /// Tiles cut to fit the data, each swept on its own axis: [`TiledSweep`].
    #[default]
    TiledSweep,
    /// A tree that is built and searched on the [shared device](crate::gpu::Gpu::open).
    #[cfg(feature = "gpu")]
    Gpu,
}

impl Strategy {
    /// Every strategy that needs only the CPU.
    pub const ALL: &'static [Self] = &[
        Self::Brute,
        Self::BruteSimd,
        Self::SweepScalar,
        Self::Sweep,
        Self::SweepIncremental,
        Self::Grid,
        Self::Bvh,
        Self::TiledSweep,
    ];

    /// Those, and any other that this build has.
    pub(crate) fn built() -> impl Iterator<Item = Self> {
        let others = [
            #[cfg(feature = "gpu")]
            Self::Gpu,
        ];
        Self::ALL.iter().copied().chain(others)
    }

    /// The name that `parse` accepts.
    pub fn name(self) -> &'static str {
        match self {
            Self::Brute => "brute",
            Self::BruteSimd => "brute-simd",
            Self::SweepScalar => "sweep-scalar",
            Self::Sweep => "sweep",
            Self::SweepIncremental => "sweep-incremental",
            Self::Grid => "grid",
            Self::Bvh => "bvh",
            Self::TiledSweep => "tiled-sweep",
            #[cfg(feature = "gpu")]
            Self::Gpu => "gpu",
        }
    }

    /// One line on how it works.
    pub fn description(self) -> &'static str {
        match self {
            Self::Brute => "tests every pair in a plain O(N²) loop; the oracle",
            Self::BruteSimd => "tests every pair, in SIMD lanes",
            Self::SweepScalar => "sorts along the axis of greatest variance and sweeps; plain code",
            Self::Sweep => "the same sweep with a radix sort, sorted columns, lanes and threads",
            Self::SweepIncremental => {
                "the tuned sweep; repairs the last frame's order when little has changed"
            }
            #[cfg(feature = "gpu")]
            Self::Gpu => "builds and searches a tree on the GPU; it races only if it is named",
            Self::Grid => "a hashed grid without bounds for each class of sizes",
            Self::Bvh => "a wide bounding-volume tree, refitted between frames",
            Self::TiledSweep => {
                "cuts space into tiles that fit the data and sweeps each on its own axis; the default"
            }
        }
    }

    /// Opens and describes the adapter that it runs on, if it needs one.
    #[cfg(feature = "lab")]
    pub(crate) fn adapter(self) -> Option<Result<String, super::Error>> {
        #[cfg(feature = "gpu")]
        if self == Self::Gpu {
            return Some(
                crate::compute::Gpu::open()
                    .map(|gpu| gpu.to_string())
                    .map_err(Into::into),
            );
        }
        None
    }

    /// A finder that uses the best instructions this CPU has.
    pub fn build<const D: usize>(self) -> Box<dyn BroadPhase<D>> {
        self.build_at(SimdLevel::detect())
    }

    /// A finder that uses no instructions above `level`.
    pub fn build_at<const D: usize>(self, level: SimdLevel) -> Box<dyn BroadPhase<D>> {
        self.build_with(level, false)
    }

    /// Generic code is compiled in each crate that calls it, with that crate's settings. The dimensions
    /// that worlds have go through plain functions, so that their searches are compiled once, here.
    pub(crate) fn build_with<const D: usize>(
        self,
        level: SimdLevel,
        in_a_step: bool,
    ) -> Box<dyn BroadPhase<D>> {
        #[inline(never)]
        fn flat(strategy: Strategy, level: SimdLevel, in_a_step: bool) -> Box<dyn Any> {
            Box::new(strategy.instantiate::<2>(level, in_a_step))
        }
        #[cfg(feature = "3d")]
        #[inline(never)]
        fn solid(strategy: Strategy, level: SimdLevel, in_a_step: bool) -> Box<dyn Any> {
            Box::new(strategy.instantiate::<3>(level, in_a_step))
        }
        let built = match D {
            2 => flat(self, level, in_a_step),
            #[cfg(feature = "3d")]
            3 => solid(self, level, in_a_step),
            _ => return self.instantiate(level, in_a_step),
        };
        *built.downcast().expect("a finder of this dimension")
    }

    fn instantiate<const D: usize>(
        self,
        level: SimdLevel,
        in_a_step: bool,
    ) -> Box<dyn BroadPhase<D>> {
        match self {
            Self::Brute => Box::new(Brute),
            Self::BruteSimd => Box::new(BruteSimd::new(level)),
            Self::SweepScalar => Box::new(ScalarSweep::default()),
            Self::Sweep => Box::new(Sweep::new(level, false)),
            Self::SweepIncremental => Box::new(Sweep::new(level, true)),
            #[cfg(feature = "gpu")]
            Self::Gpu => Box::new(super::gpu::GpuSearch::shared()),
            Self::Grid => Box::new(Grid::new(level)),
            Self::Bvh => Box::new(Bvh::new(level)),
            Self::TiledSweep if in_a_step => Box::new(TiledSweep::among_awake_threads(level)),
            Self::TiledSweep => Box::new(TiledSweep::with_simd(level)),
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
        Self::built()
            .find(|strategy| strategy.name() == name)
            .ok_or_else(|| {
                let known: Vec<&str> = Self::built().map(Self::name).collect();
                match name {
                    "gpu" => "the strategy `gpu` needs a build with `--features gpu`".to_owned(),
                    _ => format!(
                        "unknown strategy `{name}`; the strategies are {}",
                        known.join(", ")
                    ),
                }
            })
    }
}
