//! What the user says about a body file.

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// The radius of every body, in place of a column.
    pub(crate) radius: Option<f64>,
    /// The names of the columns, in place of a header. `-` skips one.
    pub(crate) columns: Option<Vec<String>>,
    /// The frame to take where only one is wanted. The first, by default.
    pub(crate) frame: Option<Which>,
    /// For a LAMMPS data file.
    pub(crate) atom_style: Option<String>,
    pub(crate) wrap: Wrap,
    /// Whether the bodies will be stepped. A search for pairs reads less of a file.
    pub(crate) for_world: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Which {
    /// Counted from 0.
    Frame(usize),
    Last,
}

/// Which sides of the cell wrap.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Wrap {
    /// Those that the file calls periodic, if any.
    #[default]
    AsStated,
    Never,
    /// Some must.
    Asked {
        /// In place of those that the file calls periodic.
        axes: Option<[bool; 3]>,
        /// Two or three edges of an upright cell, in place of the file's.
        lengths: Option<Vec<f64>>,
    },
}

impl Wrap {
    /// The periodic sides of the file's cell, or all of them if it does not say.
    pub(crate) const ALWAYS: Self = Self::Asked {
        axes: None,
        lengths: None,
    };

    pub(crate) fn is_asked(&self) -> bool {
        matches!(self, Self::Asked { .. })
    }
}
