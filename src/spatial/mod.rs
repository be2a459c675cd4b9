//! Ordering and searching boxes in space, for the broad phases and the engine alike.

mod index;
pub(crate) mod kd;
pub(crate) mod sample;
pub(crate) mod sort;
mod wide_box;

pub(crate) use index::{BoxIndex, Scan};
pub(crate) use wide_box::{FANOUT, WideBox, bound_groups, extremes, extremes_of, larger, smaller};
