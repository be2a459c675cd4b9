//! Wakes sleepers before the bodies move, and puts islands to sleep afterwards.

mod islands;
mod wake;

pub(super) use islands::put_to_sleep;
pub(super) use wake::Waker;
