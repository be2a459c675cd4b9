//! What all the work on a GPU shares: the device, and a tree of boxes that is built on it.

mod device;
mod error;
mod kernel;
mod scale;
mod sort;
mod tree;

pub use device::Gpu;
pub(crate) use device::Storage;
pub use error::Error;
pub(crate) use kernel::{Dispatch, Kernel, MAX_THREADS, run};
pub(crate) use tree::{LEAF, Tree, WALK};
