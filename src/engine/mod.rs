//! The 2D world.

mod arena;
mod bodies;
mod body;
mod columns;
mod digest;
mod edit;
mod error;
mod events;
mod handles;
pub(crate) mod index;
mod integrate;
mod level;
mod limits;
mod read;
mod report;
mod role;
mod settings;
mod shape;
mod single_pass;
mod snapshot;
mod tuning;
mod warm;
mod world;

pub use body::{Body, Kind};
pub use error::Error;
pub use events::{ContactEvent, Phase};
pub use handles::{BodyId, ShapeId, Target};
pub use integrate::integrate_columns;
pub use read::Circles;
pub use report::StepReport;
pub use settings::{Settings, Solver};
pub use shape::{Outline, Shape};
pub use snapshot::Snapshot;
pub use world::World;
