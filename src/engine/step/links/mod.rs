//! Rods, ropes and springs, in batches that the sub-steps solve beside the contacts.

mod batch;
mod kernel;
mod plan;

pub(super) use batch::NodeLinks;
pub(super) use kernel::LinkPass;
pub(super) use plan::LinkPlan;
