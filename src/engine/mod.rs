//! The world, written once over the dimension. Each part imports only those that are listed before
//! it, but for the errors and limits of `model`, which all may use.

// All that differs between the plane and space.
pub(crate) mod space;
// What callers hold.
mod model;
// What a world remembers between steps.
mod store;
// What both solvers work with.
mod workspace;
// The solvers.
mod single_pass;
mod step;
// Puts bodies out of solid shapes, after a step.
mod eviction;
// One step, by whichever solver is set.
mod advance;
// Questions about the store, and its saved form.
mod query;
mod snapshot;
// The facade over all of these.
mod dimension;
mod world;

pub use dimension::Dimension;
#[cfg(feature = "ffi")]
pub(crate) use model::Choice;
#[cfg(any(feature = "formats", feature = "ffi"))]
pub(crate) use model::fields;
pub use model::{
    Anchor, Body, BodyId, Cause, Combine, ContactEvent, Error, FixedStep, Kind, Link, LinkId,
    LinkKind, Phase, Refinement, Settings, Shape, ShapeId, Solver, StepReport, Target,
};
pub use query::{ContactForce, Filter, Hit, Slide};
pub use single_pass::integrate_columns;
pub use snapshot::snapshot_dimensions;
#[cfg(any(feature = "formats", feature = "ffi"))]
pub use world::AnyWorld;
#[cfg(feature = "3d")]
pub use world::Spheres;
#[cfg(feature = "gpu")]
pub(crate) use world::solids::{Solid, Watcher};
#[cfg(any(feature = "formats", feature = "ffi"))]
pub(crate) use world::with_world;
pub use world::{Character, Circles, Snapshot, World};
