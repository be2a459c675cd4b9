//! Other crates' pair finders, behind the interface that the races need.

pub mod pair_finders;
