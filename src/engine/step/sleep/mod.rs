//! Wakes sleepers before the bodies move, and puts bodies to sleep afterwards.
//!
//! A sleeper that is wedged among others has a *hold*: the load that it bore. It stands as an obstacle until
//! something moves against it or loads it with more. So a disturbance costs its neighbourhood, not its pile.

mod reach;
mod settle;
mod wake;

pub(super) use settle::put_to_sleep;
pub(super) use wake::Waker;
