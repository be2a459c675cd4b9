//! What the user says about a body file.

#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// The radius of every body, in place of a column.
    pub(crate) radius: Option<Length>,
    /// The names of the columns, in place of a header. `-` skips one.
    pub(crate) columns: Option<Vec<String>>,
    /// The frame to take where only one is wanted. The first, by default.
    pub(crate) frame: Option<Which>,
    /// For a LAMMPS data file.
    pub(crate) atom_style: Option<String>,
    /// Whether to keep positions and sizes in `f64` too.
    pub(crate) double: bool,
    /// Which sides wrap, if any do.
    pub(crate) wrap: Option<Wrap>,
}

/// A number as each width of float reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Length {
    pub(crate) single: f32,
    pub(crate) double: f64,
}

impl From<f32> for Length {
    fn from(single: f32) -> Self {
        Self {
            single,
            double: single.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Which {
    /// Counted from 0.
    Frame(usize),
    Last,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Wrap {
    /// In place of those that the file calls periodic.
    pub(crate) axes: Option<[bool; 3]>,
    /// Two or three edges of an upright cell, in place of the file's.
    pub(crate) lengths: Option<Vec<f64>>,
}
