//! The values that callers hold, and the ranges that they must keep to.

mod body;
mod choice;
mod combine;
mod digest;
mod error;
mod event;
pub(crate) mod fields;
mod fixed_step;
mod ids;
pub(super) mod limits;
mod link;
mod report;
mod settings;
mod shape;
mod words;

pub use body::{Body, Kind};
pub(crate) use choice::Choice;
pub use combine::Combine;
pub(super) use digest::Digest;
pub use error::Error;
pub use event::{ContactEvent, Phase};
pub use fixed_step::FixedStep;
pub(super) use ids::Handle;
pub use ids::{BodyId, LinkId, ShapeId, Target};
pub use link::{Anchor, Link, LinkKind};
pub use report::{Cause, Refinement, StepReport};
pub(super) use report::{Recorder, Stage};
pub use settings::{Settings, Solver};
pub use shape::Shape;
pub(super) use words::Words;
