//! The 2D world. Each folder imports only those that are listed before it.

// What callers hold.
mod model;
// What a world remembers between steps.
mod store;
// What both solvers work with.
mod workspace;
// The solvers.
mod single_pass;
mod step;
// Questions about the store, and its saved form.
mod query;
mod snapshot;
// The facade over all of these.
mod world;

pub use model::{
    Body, BodyId, ContactEvent, Error, FixedStep, Kind, Outline, Phase, Settings, Shape, ShapeId,
    Solver, StepReport, Target,
};
pub use query::{Filter, Hit, Slide};
pub use single_pass::integrate_columns;
pub use snapshot::Snapshot;
pub use world::{Circles, World};
