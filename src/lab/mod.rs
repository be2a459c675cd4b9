//! Which broad phase or setting is best for some data, and why.
//!
//! A [`Race`] gives each [`Contender`] the same frames of each [`Input`], verifies every answer,
//! and returns [`Results`], from which all the reports are drawn. [`check`] holds a strategy to
//! the hostile cases. With [`Race::whole_step`], it times whole steps of worlds.
//!
//! ```
//! use marbles::broad::Strategy;
//! use marbles::lab::{Race, Status, scenes::Scene};
//!
//! let mut race = Race::default();
//! race.inputs = vec![Scene::Cross.into()];
//! race.contenders = vec![Strategy::Brute.into(), Strategy::default().into()];
//! race.sizes = vec![200];
//! race.frames = Some(12);
//! let results = race.run()?;
//! assert!(results.rows().iter().all(|row| row.status == Status::Ok));
//! println!("{results}");
//! # Ok::<(), marbles::lab::Error>(())
//! ```

mod chart;
mod conformance;
mod contender;
#[cfg(all(feature = "gpu", feature = "cli"))]
pub(crate) mod crossover;
mod engine;
mod error;
mod floor;
mod ladder;
mod memory;
pub(crate) mod meter;
#[cfg(profiler)]
mod profile;
mod race;
mod random;
pub(crate) mod report;
mod results;
pub mod scenes;
pub(crate) mod statistics;
mod verify;
pub(crate) mod words;

pub use conformance::{Counterexample, check};
pub use contender::Contender;
pub use engine::Engine;
pub use error::Error;
pub use ladder::Ladder;
pub use memory::CountingAllocator;
#[cfg(all(profiler, feature = "cli"))]
pub(crate) use profile::{Difference, ENOUGH, Profiled, Saved, StrategyRun};
#[cfg(profiler)]
pub use profile::{Profile, Profiler};
#[cfg(feature = "cli")]
pub(crate) use race::{Bodies, title};
pub use race::{Input, Race};
pub use results::{Comparison, Machine, Results, Row, Status, Timing};
pub use statistics::StepTimes;
