//! The scenes' names and descriptions.

use std::fmt;
use std::str::FromStr;

use crate::lab::Error;

/// Declares each scene once: its variant, its name, and the line that also documents it. Another line
/// follows if that is not true of its twin in space.
macro_rules! catalogue {
    ($($variant:ident $name:literal $description:literal $($in_space:literal)?,)*) => {
        /// A built-in scene. Radii are uniform in 0.25 to 0.5 unless said, density stays the
        /// same as the bodies grow in number, and ids carry no spatial order unless said.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Scene {
            $(#[doc = $description] $variant,)*
        }

        impl Scene {
            /// Every scene.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that the commands know it by.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What it is, in a line.
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$variant => $description,)*
                }
            }

            pub(super) fn description_in_space(self) -> &'static str {
                match self {
                    $(Self::$variant => [$($in_space,)? $description][0],)*
                }
            }
        }
    };
}

catalogue! {
    Uniform "uniform" "a square, 30% covered" "a cube, 30% filled",
    Packed "packed" "a hexagonal lattice of radius 0.5, overlapping by 1%, with ids in row order",
    Clusters "clusters" "16 Gaussian blobs in a wide, empty square" "16 Gaussian blobs in a wide, empty cube",
    Mixed "mixed" "radii from 0.25 to 25, the large ones rare",
    Corridor "corridor" "a strip 8 wide: the best case of a sweep" "a bar 8 thick: the best case of a sweep",
    Cross "cross" "two strips at right angles: no single axis works" "two bars at right angles: no single axis works",
    MostlyStatic "mostly-static" "as uniform, but only one body in twenty moves",
    Outliers "outliers" "as uniform, with five bodies very far away",
    Giants "giants" "eight giants, each a fifth as wide as the scene, among dust",
    Diagonal "diagonal" "a thin strip along the diagonal" "a thin bar along the diagonal",
    Ring "ring" "a thin ring" "a thin shell",
    Contrast "contrast" "half the bodies in a small patch, the rest 10,000 times sparser",
    Teleport "teleport" "as uniform, but every body jumps to a new place in every frame",
    Patterned "patterned" "lattices that sort ids by their factors, which fools a strided sample",
    Gas "gas" "a world: elastic bodies in a closed box, without gravity or friction",
    Pile "pile" "a world: 50 rows dropped in a closed box" "a world: 20 layers dropped in a closed box",
    Cradle "cradle" "a world: one ball strikes a row, and the last one leaves",
    Galton "galton" "a world: balls fall from a funnel through pegs into bins",
    BouncyPile "bouncy-pile" "a world: pile at restitution 0.6",
    Silo "silo" "a world: up to 250 rows in a box just as wide" "a world: up to 100 layers in a box just as wide",
    Collapse "collapse" "a world: the column of silo at one end of a wide box",
    Drop "drop" "a world: up to 80 rows that fall 200 and bounce" "a world: up to 32 layers that fall 200 and bounce",
    Graded "graded" "a world: a pile with radii from 0.1 to 1",
    Blast "blast" "a world: a pile whose middle starts outward at speed 100",
    Wrecker "wrecker" "a world: a ball of radius 5 strikes grains of radius 0.1" "a world: a ball of radius 2 strikes grains of radius 0.1",
    Convoy "convoy" "a world: a weightless lattice that moves as one at speed 200",
    HotGas "hot-gas" "a world: gas at 15 times the speed",
    DenseGas "dense-gas" "a world: gas with every radius 0.59, so 70% covered" "a world: gas with every radius 0.59, so 44% filled",
    Cooling "cooling" "a world: gas at 5 times the speed and restitution 0.7",
    Ordinary "ordinary" "a world: the seed chooses its speeds, materials, sizes, tilt and unit",
    Dense30 "dense-30" "bodies of radius 0.5, each of which touches 30 others",
    Dense100 "dense-100" "bodies of radius 0.5, each of which touches 100 others",
    Dense300 "dense-300" "bodies of radius 0.5, each of which touches 300 others",
    Funnel "funnel" "a world: balls run through a curved funnel" "a world: balls run through a funnel of triangles",
}

impl Scene {
    /// The six box scenes that the headline figures come from.
    pub const STANDARD: &[Self] = &[
        Self::Uniform,
        Self::Packed,
        Self::Clusters,
        Self::Mixed,
        Self::Corridor,
        Self::Cross,
    ];

    /// Box scenes that each break a common shortcut.
    pub const HOSTILE: &[Self] = &[
        Self::Outliers,
        Self::Giants,
        Self::Diagonal,
        Self::Ring,
        Self::Contrast,
        Self::Teleport,
        Self::Patterned,
    ];

    /// Box scenes with as many neighbours as a molecular simulation has within its cutoff.
    pub const DENSE: &[Self] = &[Self::Dense30, Self::Dense100, Self::Dense300];

    /// The thirteen worlds in which whole steps are raced.
    pub const BENCHMARK: &[Self] = &[
        Self::Gas,
        Self::Pile,
        Self::BouncyPile,
        Self::Silo,
        Self::Collapse,
        Self::Drop,
        Self::Graded,
        Self::Blast,
        Self::Wrecker,
        Self::Convoy,
        Self::HotGas,
        Self::DenseGas,
        Self::Cooling,
    ];

    /// Whether its bodies move by being stepped, and not by drifting.
    #[doc(hidden)]
    pub fn is_world(self) -> bool {
        Self::BENCHMARK.contains(&self)
            || matches!(
                self,
                Self::Cradle | Self::Galton | Self::Funnel | Self::Ordinary
            )
    }

    /// The number of bodies to use when nobody says.
    #[cfg(feature = "cli")]
    pub(crate) fn default_bodies(self) -> usize {
        match self {
            Self::Cradle => 5,
            Self::Galton => 1_000,
            _ => 10_000,
        }
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Scene {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|scene| scene.name() == name);
        found.copied().ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|scene| scene.name()).collect();
            let names = names.join(", ");
            Error::new(format!(
                "no scene is called `{name}`; the scenes are {names}"
            ))
        })
    }
}
