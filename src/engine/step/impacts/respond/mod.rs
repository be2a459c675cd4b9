//! What an impact does. [`law`] gives the impulse, which [`bounces`] applies in lanes and [`exact`] one at a
//! time. [`stops`] ends the impacts that would never end, [`held`] tames the bounces of what
//! soft contacts drive, and [`tethers`] shares a bounce with links.

pub(super) mod bounces;
pub(super) mod dissipation;
pub(super) mod exact;
mod held;
mod law;
mod party;
mod stops;
pub(super) mod tethers;
