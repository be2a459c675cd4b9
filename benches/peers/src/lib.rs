//! Other pair finders and physics engines, behind the interfaces that the races need.

pub mod pair_finders;
