//! Rods, ropes and springs, in batches that the sub-steps solve beside the contacts.

mod batch;

mod kernel;
mod plan;

mod direct;
mod trees;

pub(super) use batch::NodeLinks;
pub(super) use direct::Direct;

pub(super) use kernel::LinkPass;
pub(super) use plan::LinkPlan;
pub(super) use trees::{Tie, Trees};
